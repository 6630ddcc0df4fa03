"""A game with a reload in Firefox and in WebKit."""

import os
import shutil

import pytest

from tests.support.other_browsers import firefox, webkit
from tests.support.probing import PROBE, play_with_a_reload
from tests.support.programs import ROOT
from tests.support.seeding import page_script

pytestmark = pytest.mark.full


@pytest.fixture
def probed(tmp_path, dice_seed):
    """The environment of a server whose page runs the probe first."""
    package = shutil.copytree(ROOT / "src" / "leftrightcenter", tmp_path / "probed" / "leftrightcenter")
    (package / "web" / "probe.js").write_text(page_script(dice_seed) + PROBE)
    index = package / "web" / "index.html"
    index.write_text(index.read_text().replace("<title", '<script src="/static/probe.js"></script><title', 1))
    return os.environ | {"PYTHONPATH": str(package.parent)}


@pytest.mark.parametrize("launch", [firefox, webkit])
async def test_a_game_with_a_reload(serve, probed, tmp_path_factory, launch):
    home = tmp_path_factory.mktemp("home")
    async with launch(home) as browser:
        await browser.open(serve(start=False).start(env=probed).url)
        await play_with_a_reload(browser, browser.reload, home)
