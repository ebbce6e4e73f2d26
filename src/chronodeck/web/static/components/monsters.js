// Monsters' portraits, and what the codex knows of them.

import { art, h } from "../core/dom.js";
import { skillName, term } from "../core/game.js";
import { showDialog } from "../core/overlays.js";
import { t } from "../core/text.js";
import { monsterTint } from "./looks.js";
import { ownPicture } from "./pictures.js";

const HUES = [0, -28, 24, -52, 46];

/** One with no portrait of its own has its race's figure, in a hue that its id picks. */
export function portrait(monster) {
  const own = ownPicture("monsters", monster.id, "sprite");
  if (own) return own;
  if (monster.art) return art(monster.art, "sprite", "monster-art");
  const figure = art(`race-${monster.race}`, "sprite");
  figure.style.setProperty("--hue", `${HUES[(monster.id ?? 0) % HUES.length]}deg`);
  return figure;
}

export function kindName(kind) {
  return { common: t("Common"), elite: t("Elite"), boss: t("Boss") }[kind];
}

export function inspect(monster) {
  const { mechanic } = monster;
  const names = (elements) => elements.map(term).join(", ");
  const fact = (label, value) => value && [h("dt", {}, label), h("dd", {}, value)];
  showDialog(
    monster.name,
    h(".portrait", { style: monsterTint(monster) }, portrait(monster)),
    h("p.muted", {}, monster.description),
    h(
      "dl",
      {},
      mechanic && [
        fact(`⚠ ${mechanic.name}`, mechanic.hint || "–"),
        fact(t("Answered by"), mechanic.answers.join(", ")),
      ],
      fact(t("Element"), names(monster.elements)),
      fact(t("Weak to"), names(monster.weak_to)),
      fact(t("Found in"), monster.places.join("; ")),
      fact(t("Drops"), monster.drops.map(skillName).join(", ")),
      monster.skills.map((skill) => fact(skill.name, skill.description)),
    ),
  );
}
