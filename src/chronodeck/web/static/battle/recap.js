// After a battle: what did the damage, why it was lost, and the way to its replay.

import { mechanicName } from "../components/mechanics.js";
import { bar, button, h } from "../core/dom.js";
import { copy } from "../core/overlays.js";
import { number, t } from "../core/text.js";

export function whyLost({ recap: { why, lessons } }) {
  const reasons = why.map((reason) => h("li", {}, reason));
  const lesson = (each) =>
    h(
      ".mechanic",
      {},
      mechanicName(each),
      h("span", {}, each.hint),
      each.advice.map((line) => h("span.muted", {}, line)),
    );
  return [
    h(".mechanics", {}, lessons.map(lesson)),
    why.length > 0 && h("ul.why", { "aria-label": t("Why it was lost") }, reasons),
  ];
}

export function recap({ recap: { dealt, taken }, replay }) {
  const most = Math.max(...[...dealt, ...taken].map(([, amount]) => amount));
  const ranking = (title, sources, kind) =>
    h(
      `.${kind}`,
      {},
      h("h2", {}, title),
      sources.map(([name, amount]) => [
        h(".figure-line", {}, h("span", {}, name), number(amount)),
        bar("thin", name, amount, most),
      ]),
    );
  const address = `#replay/${replay}`;
  return h(
    "section.panel.recap",
    { id: "recap" },
    ranking(t("Damage dealt"), dealt, "dealt"),
    ranking(t("Damage taken"), taken, "taken"),
    replay &&
      h(
        ".row",
        {},
        h("a", { id: "replay", href: address }, t("Watch the replay")),
        button("copy-replay", t("Copy its link"), () => copy(new URL(address, location.href).href)),
      ),
  );
}
