// Runs files.py under Pyodide, since only that Python can compile for itself, and does for it what needs Node.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { bundle } from "../esbuild.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const HASHED = /\.[0-9a-f]{12}\.\w+$/;
const [folder, wheels] = process.argv.slice(2);

/** @param {string} reason */
function refuse(reason) {
  console.error(reason);
  process.exit(1);
}

/** The names in the folder. Somebody's own index.html must not be overwritten. */
function prepareFolder() {
  try {
    mkdirSync(folder, { recursive: true });
    const index = join(folder, "index.html");
    if (existsSync(index) && !readFileSync(index, "utf8").includes('id="build"'))
      refuse(`${index} is not from an earlier build; name another folder, or move that file.`);
    return existsSync(index) ? readdirSync(folder) : [];
  } catch (error) {
    return refuse(`The folder ${folder} cannot be used (${error.code}); name another.`);
  }
}

// Node would print the line that raised, which is all of Pyodide.
process.on("uncaughtException", (error) => refuse(`The build failed.\n${error.message}`));

const before = prepareFolder();
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
for (const [path, root] of Object.entries({
  "/project": ROOT,
  "/npm": realpathSync(join(ROOT, "node_modules")),
  "/wheels": wheels,
})) {
  python.FS.mkdir(path);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, path);
}
python.registerJsModule("node", {
  bundle,
  gzip: (bytes) => new Uint8Array(gzipSync(bytes, { level: 9 })),
});
python.runPython(`
import pathlib, sys, zipfile
for wheel in pathlib.Path("/wheels").glob("*.whl"):
    zipfile.ZipFile(wheel).extractall("/unpacked")
sys.path += ["/unpacked", "/project/src", "/project/scripts"]
`);
const files = python.pyimport("app_build.files").build().toJs();

// index.html is the last, so that a folder which is being served never names a file that is not there yet.
for (const [name, body] of files) writeFileSync(join(folder, name), body);
for (const name of before)
  if (HASHED.test(name) && !files.some(([built]) => built === name)) rmSync(join(folder, name));
const megabytes = files.reduce((sum, [, body]) => sum + body.length, 0) / 1e6;
console.log(`The app is in ${folder}: ${files.length} files, ${megabytes.toFixed(1)} MB.`);
console.log("Put these files on a web site, and open it on the phone. docs/app.md says how.");
