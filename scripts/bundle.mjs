// Bundles the page's scripts and style sheets into web/bundle/, which is committed so that players need no Node.
// With --debug, nothing is minified, so that a stack trace can be read. With --check in CI, a stale bundle fails.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { bundle } from "./esbuild.mjs";

const ENTRY_POINTS = ["early.js", "main.js", "main.css", "tv.js", "tv.css"];
const { debug, check } = parseArgs({
  options: { debug: { type: "boolean" }, check: { type: "boolean" } },
}).values;

for (const name of ENTRY_POINTS) {
  const path = fileURLToPath(new URL(`../src/leftrightcenter/web/bundle/${name}`, import.meta.url));
  const text = bundle(`web/${name}`, debug ? { minify: false, sourcemap: "inline" } : {});
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (check && process.env.CI) {
    console.error(`web/bundle/${name} is out of date; run "npm run build" and commit the result.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
