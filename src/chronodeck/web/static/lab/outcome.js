// Under each form: Run or Cancel, the job's progress, and its report.

import { button, download, fill, h, redraw } from "../core/dom.js";
import { game, load } from "../core/game.js";
import { post, request } from "../core/requests.js";
import { percent, t } from "../core/text.js";
import { pack } from "./draft.js";
import { bench, cancel, isRunning, jobChanges, newestJob, refresh, start } from "./jobs.js";
import { tryInDiff } from "./pack-forms.js";
import { section } from "./report.js";

/** Its elements outlast a redraw of the page, so that charts are not drawn again. */
export class Outcome {
  constructor(kind, form) {
    this.kind = kind;
    this.form = form;
    this.progress = h("progress", { "aria-label": t("Working…") });
    this.share = h("span.muted");
    this.controls = h(".row.controls");
    this.notices = h(".notices", { role: "status" });
    this.actions = h(".row");
    this.report = h(".report", { id: "report" });
    this.refusal = null; // of the last thing that was asked for here
    this.shown = null; // the id and the tuned values of the job whose report is on screen
    this.drawn = null;
    this.isAsking = false;
    jobChanges.addEventListener("change", () => this.update());
  }

  get job() {
    return newestJob(this.kind);
  }

  /** A refusal is shown beside the report, and never in its place. */
  async attempt(act) {
    this.refusal = null;
    await act().catch((error) => {
      this.refusal = error.message;
    });
    this.update();
  }

  async run() {
    if (this.isAsking || isRunning(this.job)) return;
    this.isAsking = true;
    await this.attempt(async () => start({ kind: this.kind, ...(await this.form.question()) }));
    this.isAsking = false;
  }

  update() {
    const { job } = this;
    if (job?.progress > 0) this.progress.value = job.progress;
    else this.progress.removeAttribute("value");
    this.share.textContent = job?.progress > 0 ? percent(Math.floor(job.progress * 100) / 100) : "";
    const done = job?.state === "done" ? job : null;
    if ((done?.id ?? null) !== (this.shown?.id ?? null)) this.showReport(done);
    // Buttons are replaced only when they differ, or a click could fall between two polls.
    const { values } = this.shown ?? {};
    const facts = JSON.stringify([{ ...job, progress: 0 }, this.refusal, bench.fault, values]);
    if (facts === this.drawn) return;
    this.drawn = facts;
    redraw(this.controls, () => this.controlsFor(job));
    redraw(this.actions, () => done && values && this.actionsFor(done, values));
    fill(this.notices, this.noticesFor(job));
  }

  controlsFor(job) {
    if (!isRunning(job)) return h("button.primary", { id: "run" }, t("Run"));
    const stop = button("cancel", t("Cancel"), () => this.attempt(() => cancel(job)));
    return [stop, t("Working…"), this.progress, this.share];
  }

  noticesFor(job) {
    const refusal = this.refusal ?? bench.fault ?? job?.refusal;
    const isOutdated = job?.state === "done" && job.is_outdated && !job.written;
    return [
      refusal && h("p.banner.refusal", { id: "refusal" }, refusal),
      job?.written && h("p.banner", { id: "written" }, writtenText(job.written)),
      isOutdated && h("p.banner", { id: "outdated" }, t("The pack has changed since this report.")),
    ];
  }

  actionsFor({ id, is_outdated: isOutdated }, values) {
    const path = `/api/lab/jobs/${id}`;
    const save = (form) => async () =>
      download(`${this.kind}.${form}`, await request(`${path}/report.${form}`));
    const write = async () => {
      await post(`${path}/write`);
      // Under `--reload` the page hears of the new pack by itself.
      await Promise.all([game.site.reloads || load(), refresh()]);
    };
    const action = (name, label, act, more) => button(name, label, () => this.attempt(act), more);
    const hasValues = Object.keys(values).length > 0 && !isOutdated;
    return [
      hasValues &&
        pack.choices.can_write &&
        action("write", t("Write to the pack"), write, { primary: true }),
      hasValues && button("try-in-diff", t("See what else moves"), () => tryInDiff(values)),
      action("save-xlsx", t("Save as a workbook"), save("xlsx")),
      action("save-html", t("Save as a page"), save("html")),
    ];
  }

  showReport(job) {
    const shown = job && { id: job.id };
    const isAwaited = this.progress.isConnected;
    this.shown = shown;
    fill(this.report);
    if (!job) return;
    const show = async () => {
      const { title, sections, values } = await request(`/api/lab/jobs/${job.id}/report`);
      if (this.shown !== shown) return;
      shown.values = values;
      const heading = h(".row.spread", {}, h("h2", {}, title), this.actions);
      fill(this.report, heading, sections.map(section));
      document.getElementById("announcer").textContent = title;
      const isTyping = document.activeElement.matches("input, select");
      if (isAwaited && !isTyping) this.controls.scrollIntoView();
    };
    this.attempt(show);
  }
}

function writtenText({ backups, stale }) {
  const kept = t("The values are in the pack. The old files are kept as {files}.", {
    files: backups.join(", "),
  });
  const formulas = t(
    "Formulas outside the tables use these cells, and need to be worked out again in a spreadsheet program: {cells}",
    { cells: stale.join(", ") },
  );
  return stale.length > 0 ? `${kept}\n${formulas}` : kept;
}
