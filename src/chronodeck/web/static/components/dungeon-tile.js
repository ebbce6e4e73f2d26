// A dungeon to choose: its depths, what each pays, and who waits there.

import { art, button, fill, h } from "../core/dom.js";
import { game, QUIET, send } from "../core/game.js";
import { t } from "../core/text.js";
import { mechanicNote } from "./mechanics.js";
import { kindName, portrait } from "./monsters.js";
import { dungeonScene } from "./pictures.js";
import { themeNote } from "./theme.js";

// By dungeon and its deepest depth, so that a choice stands until a deeper one opens.
const chosen = new Map();

export function dungeonTile(dungeon) {
  const { offers, next } = dungeon;
  const key = `${dungeon.id}:${offers.length}`;
  const offer = () => offers[chosen.get(key) ?? offers.length - 1] ?? next;
  const [backdrop, pay, foes] = [h(".backdrop"), h("small.gold"), h(".mechanics")];
  const show = () => {
    const keeper = game.monsters.get(offer().boss);
    fill(backdrop, dungeonScene(dungeon.id, dungeon.theme), keeper && portrait(keeper));
    fill(pay, t("A clear pays about {gold} {currency} and {experience} experience.", offer()));
    fill(foes, threats(offer().threats.map((id) => game.monsters.get(id))));
  };
  const onchange = ({ target }) => {
    chosen.set(key, dungeon.open_depths.indexOf(Number(target.value)));
    show();
  };
  const option = ({ level }) =>
    h("option", { value: level, selected: level === offer().level }, t("Depth {level}", { level }));
  const enter = () => send({ type: "enter", dungeon: dungeon.id, depth: offer().level }, QUIET);
  show();
  return h(
    "article.tile",
    {},
    backdrop,
    h("h2", {}, dungeon.name),
    h("p.muted", {}, dungeon.description),
    dungeon.time && themeNote(dungeon.time),
    offers.length > 0 && [
      h(
        ".row",
        {},
        h(
          "select",
          { id: `depth-${dungeon.id}`, "aria-label": t("Depth"), onchange },
          offers.toReversed().map(option),
        ),
        button(`enter-${dungeon.id}`, t("Enter"), enter, { primary: true }),
        dungeon.cleared !== null &&
          h("small.good", {}, t("Cleared at depth {level}", { level: dungeon.cleared })),
      ),
      pay,
    ],
    next && h("small.muted.next-depth", {}, art("ui-lock"), next.text),
    foes,
  );
}

/** The boss cannot be avoided, so its mechanic stands open; the others are folded. */
function threats(monsters) {
  const note = ({ mechanic, kind, name }) =>
    mechanicNote(mechanic, game.profile.deck, `${name} (${kindName(kind)})`);
  const others = monsters.filter(({ kind }) => kind !== "boss");
  const names = others.map(({ mechanic }) => mechanic.name).join(", ");
  return [
    monsters.filter(({ kind }) => kind === "boss").map(note),
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, h("small", {}, t("On the way: {names}", { names }))),
        h(".mechanics", {}, others.map(note)),
      ),
  ];
}
