"""The committed bundle is kept in step with the page's sources."""

import os
import shutil
import subprocess

from tests.support.programs import ROOT, need


def test_a_stale_bundle_fails_in_ci_and_is_rebuilt_elsewhere(tmp_path):
    web = shutil.copytree(ROOT / "src/leftrightcenter/web", tmp_path / "src/leftrightcenter/web")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    with (web / "tv.js").open("a") as file:
        file.write("window.changed = 1;\n")

    def check(ci):
        command = [need("Node", "node"), tmp_path / "scripts" / "bundle.mjs", "--check"]
        done = subprocess.run(
            command, env=os.environ | {"CI": ci}, capture_output=True, text=True, check=False
        )
        return done.returncode, done.stderr

    status, told = check(ci="true")
    assert (status, 'web/bundle/tv.js is out of date; run "npm run build"' in told) == (1, True)
    assert check(ci="") == check(ci="true") == (0, "")
    assert "window.changed=1" in (web / "bundle" / "tv.js").read_text("utf-8")
    # The output does not depend on where the checkout is.
    assert (web / "bundle/main.js").read_bytes() == (
        ROOT / "src/leftrightcenter/web/bundle/main.js"
    ).read_bytes()
