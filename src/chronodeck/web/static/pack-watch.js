// Under `play --reload`: follows the pack's files, and shows their faults.

import { fill, h } from "./dom.js";
import { load, request } from "./game.js";
import { toast } from "./overlays.js";
import { t } from "./text.js";

const POLL_MS = 1000;

export async function watchPack(known = { edition: null, faults: [] }) {
  const state = await request("/api/pack", {}, 1).catch(() => known);
  if (`${state.faults}` !== `${known.faults}`)
    fill(
      document.getElementById("faults"),
      state.faults.length > 0 &&
        h(
          ".banner",
          {},
          h("strong", {}, t("The saved pack has faults, so the last good one is still running.")),
          h(
            "ul",
            {},
            state.faults.map((fault) => h("li", {}, fault)),
          ),
        ),
    );
  if (state.edition !== (known.edition ?? 0)) {
    await load().catch(() => {});
    if (known.edition !== null) toast(t("The pack was reloaded"), "saved");
  }
  setTimeout(() => watchPack(state), POLL_MS);
}
