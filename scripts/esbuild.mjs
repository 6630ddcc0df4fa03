// How the served page and the offline app are bundled.

import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** Return the script or style sheet at `entry`, a path in the package, with all that it imports. */
export const bundle = (entry, options = {}) =>
  buildSync({
    absWorkingDir: fileURLToPath(new URL("../src/leftrightcenter", import.meta.url)),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: ["chrome80", "firefox78", "safari14.1"],
    // Modules are strict. This also keeps the output independent of tsconfig.json.
    tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
    ...options,
  }).outputFiles[0].text;
