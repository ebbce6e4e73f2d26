// On a published site: the progress that the browser keeps, and moving it as a file.

import { button, download, h } from "../core/dom.js";
import { game, load } from "../core/game.js";
import { closeDialog, showDialog, toast } from "../core/overlays.js";
import { post, request } from "../core/requests.js";
import { t } from "../core/text.js";
import { storage } from "../core/transport.js";

export function storageWarning() {
  return (
    storage.hasFailed &&
    h(
      "p.banner",
      { id: "storage-warning", role: "alert" },
      t("This browser refuses to save, or has no room left. Your progress ends with this tab."),
      " ",
      h("a", { href: "#save" }, t("Export it as a file")),
    )
  );
}

async function exportHero() {
  const { text } = await request("/api/export");
  download(`${game.codex.face.title}.json`, new Blob([text], { type: "application/json" }));
}

function askToImport({ target }) {
  const [file] = target.files;
  const replace = async () => {
    closeDialog();
    try {
      await post("/api/import", { text: await file.text() });
      await load();
      toast(t("Imported"), "saved");
    } catch (error) {
      toast(error.message, "error");
    }
  };
  showDialog(
    t("Replace your hero?"),
    h(
      "p",
      {},
      t("Your level {level} hero gives way to the one in {name}.", {
        level: game.profile.level,
        name: file.name,
      }),
    ),
    h(
      ".row",
      {},
      button("export-first", t("Export mine first"), exportHero),
      button("confirm-import", t("Replace"), replace),
    ),
  );
  target.value = "";
}

export function savePage() {
  const picker = h("input", {
    id: "import-file",
    type: "file",
    hidden: true,
    onchange: askToImport,
  });
  return [
    h("h1", {}, t("Your save")),
    h(
      "section.panel",
      {},
      h(
        "p",
        {},
        t(
          "Your progress is saved in this browser as you play. A file keeps it safe, and takes it to another browser.",
        ),
      ),
      h(
        ".row",
        {},
        button("export", t("Export it as a file"), exportHero, { primary: true }),
        button("import", t("Import a file"), () => picker.click()),
        picker,
      ),
    ),
    h("a", { href: "licences.txt", target: "_blank" }, t("Licences of the software in this game")),
  ];
}
