"""Runs the page's modules in Node, for logic that needs no browser."""

import json
import shutil
import subprocess

from tests.support.programs import ROOT, need


def call(folder, module, function, *arguments):
    """Call `function`, given as JavaScript, with a module of the page and these arguments."""
    web = shutil.copytree(ROOT / "src" / "leftrightcenter" / "web", folder / "web", dirs_exist_ok=True)
    (web / "package.json").write_text('{"type": "module"}')
    # Node 18 has no global crypto, which the device's token is drawn from.
    (web / "call.js").write_text(
        f"""globalThis.crypto ??= (await import("node:crypto")).webcrypto;
        console.log(JSON.stringify(({function})(await import("./{module}"), ...{json.dumps(arguments)})));"""
    )
    done = subprocess.run(
        [need("Node", "node"), web / "call.js"], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
