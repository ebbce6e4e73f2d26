// What the solver has found.

import { button, h } from "../core/dom.js";
import { t } from "../core/text.js";

export function proofReport(proof, watch) {
  const answers = { yes: t("yes"), no: t("no"), unknown: t("unknown") };
  const line = (label, answer) =>
    h(`li.${answer === "yes" ? "good" : "warning"}`, {}, `${label}: ${answers[answer]}`);
  return h(
    ".panel",
    {},
    h(
      "ul",
      {},
      line(t("Solvable"), proof.solvable),
      Object.entries(proof.needs).map(([skill, answer]) =>
        line(t("{skill} is necessary", { skill: proof.names[skill] }), answer),
      ),
      line(t("Playable with late key presses"), proof.playable),
      proof.remarks.map((remark) => h("li.warning", {}, remark)),
      proof.ticks && h("li.muted", {}, t("A plan of {ticks} ticks and {moves} moves", proof)),
    ),
    proof.ticks && button("editor-watch", t("Watch the plan"), watch),
  );
}
