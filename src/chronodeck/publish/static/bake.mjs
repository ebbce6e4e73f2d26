// Runs `baking.py` in Pyodide. The argument is the runtime's folder; all else is in the current one.

import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const runtime = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: runtime + sep });
try {
  python.unpackArchive(new Uint8Array(readFileSync("sources.zip")), "zip", { extractDir: "/game" });
  python.runPython(`
import sys
from pathlib import Path
sys.path.insert(0, "/game/lib")
from chronodeck.publish.baking import bake
bake(Path("/tmp"))`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
for (const name of ["game.zip", "python_stdlib.zip"])
  writeFileSync(name, python.FS.readFile(`/tmp/${name}`));
