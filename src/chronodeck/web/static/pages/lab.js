// The lab, for a designer who would rather not open a terminal.

import { tabs } from "../components/tabs.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { followEquippedDeck, followPack, pack } from "../lab/draft.js";
import { compare, simulate, sweep, weights } from "../lab/fight-forms.js";
import { bench, refresh } from "../lab/jobs.js";
import { notices } from "../lab/notices.js";
import { Outcome } from "../lab/outcome.js";
import { audit, diff } from "../lab/pack-forms.js";
import { tune } from "../lab/tune-form.js";

const outcomes = {};

export function labPage(wanted) {
  const part = (name, purpose, form) => [name, (kind) => partOf(kind, purpose, form)];
  const parts = {
    simulate: part(t("Simulate"), t("How does a deck do against these foes?"), simulate),
    compare: part(t("Compare"), t("Which deck does better, on the same seeds?"), compare),
    sweep: part(t("Sweep a cell"), t("What does one number do, over a range of values?"), sweep),
    tune: part(t("Tune"), t("Which values meet my targets?"), tune),
    weights: part(t("Stat weights"), t("What is each stat worth to this deck?"), weights),
    diff: part(t("Before and after"), t("What does a change to the pack move?"), diff),
    audit: part(t("Audit"), t("Where is the pack out of balance?"), audit),
  };
  followPack();
  refresh();
  return tabs(t("Lab"), "lab", parts, wanted);
}

function partOf(kind, purpose, form) {
  if (pack.choices === null || bench.jobs === null)
    return pack.fault && h("p.banner", {}, pack.fault);
  followEquippedDeck();
  outcomes[kind] ??= new Outcome(kind, form);
  const outcome = outcomes[kind];
  const onsubmit = (event) => {
    event.preventDefault();
    outcome.run();
  };
  outcome.update();
  return [
    notices(),
    h("form.panel.lab", { onsubmit }, h("h2", {}, purpose), form.fields(), outcome.controls),
    outcome.notices,
    outcome.report,
  ];
}

// The designer may come back from saving the pack in a spreadsheet.
addEventListener("focus", () => location.hash.startsWith("#lab") && refresh());
