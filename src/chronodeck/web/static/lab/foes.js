// Who is fought. A fight is `["dungeon 1"]`, or the monsters of one battle: `["vs 3", "vs 4"]`.

import { kindName } from "../components/monsters.js";
import { h } from "../core/dom.js";
import { game } from "../core/game.js";
import { t } from "../core/text.js";
import { draft } from "./draft.js";
import { addButton, halfGroup, redrawing, removeButton, selectField } from "./fields.js";

function foeOptions() {
  const monster = (each) => [`vs ${each.id}`, `${each.name} · ${t("Level {level}", each)}`];
  const kinds = Map.groupBy(game.codex.monsters, ({ kind }) => kind);
  return [
    [t("Dungeons"), game.profile.dungeons.map(({ id, name }) => [`dungeon ${id}`, name])],
    ...[...kinds].map(([kind, monsters]) => [kindName(kind), monsters.map(monster)]),
    ["vs dummy", t("Training dummy")],
  ];
}

export function foesOf(fight) {
  const ids = fight.map((foe) => foe.split(" ")[1]);
  return { [fight[0].split(" ")[0]]: ids.join(",") };
}

function fightLine(fight, number) {
  const id = number === 0 ? "foes" : `foes-${number}`;
  const title = number === 0 ? t("Against") : t("Fight {number}", { number: number + 1 });
  const foe = (chosen, place) => {
    const choose = redrawing((value) => {
      fight[place] = value;
      if (!foesOf(fight).vs) fight.length = 1;
    });
    if (place === 0) return selectField(title, id, foeOptions(), chosen, choose);
    const [label, own] = [t("Monster {number}", { number: place + 1 }), `${id}-with-${place}`];
    const monsters = foeOptions().slice(1);
    const remove = removeButton(own, label, fight, place);
    return h(".line", {}, selectField(label, own, monsters, chosen, choose), remove);
  };
  return h(
    ".line.wraps",
    {},
    fight.map(foe),
    foesOf(fight).vs && addButton(`${id}-add`, t("Monster"), fight, fight.at(-1)),
    number > 0 && removeButton(id, title, draft.fights, number),
  );
}

export function foeFields({ manyFights = false } = {}) {
  const { fights } = draft;
  if (!manyFights) return halfGroup(t("Foes"), fightLine(fights[0], 0));
  const another = addButton("add-fight", t("Another fight"), fights, [fights.at(-1)[0]]);
  return halfGroup(t("Foes"), fights.map(fightLine), another);
}
