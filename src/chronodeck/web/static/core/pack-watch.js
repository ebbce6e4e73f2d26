// Under `play --reload`: follows the pack's files, and shows their faults.

import { fill, h } from "./dom.js";
import { load } from "./game.js";
import { toast } from "./overlays.js";
import { request } from "./requests.js";
import { t } from "./text.js";

const POLL_MS = 1000;

function listing(heading, findings) {
  const items = findings.map((finding) => h("li", {}, finding));
  return items.length > 0 && h(".banner", {}, h("strong", {}, heading), h("ul", {}, items));
}

export async function watchPack(known = { edition: null, faults: [], warnings: [] }) {
  const state = await request("/api/pack", {}, false).catch(() => known);
  if (`${[state.faults, state.warnings]}` !== `${[known.faults, known.warnings]}`)
    fill(
      document.getElementById("faults"),
      listing(
        t("The saved pack has faults, so the last good one is still running."),
        state.faults,
      ) || listing(t("The pack is running, with warnings."), state.warnings),
    );
  if (state.edition !== (known.edition ?? 0)) {
    await load().catch(() => {});
    if (known.edition !== null) toast(t("The pack was reloaded"), "saved");
  }
  setTimeout(() => watchPack(state), POLL_MS);
}
