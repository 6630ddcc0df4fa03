"""A game with a reload in Firefox and in WebKit, after the host has gone."""

import pytest

from tests.support.app import READY
from tests.support.other_browsers import firefox, webkit
from tests.support.probing import PROBE, play_with_a_reload, wait_for


@pytest.mark.full
@pytest.mark.parametrize("launch", [firefox, webkit])
async def test_a_game_offline(host, tmp_path_factory, launch):
    home = tmp_path_factory.mktemp("home")
    async with launch(home) as browser:

        async def reload():
            await browser.reload()
            await browser.evaluate(f"(() => {{ {PROBE} }})()")

        await browser.open(host.url)
        await wait_for(browser, f"document.body.textContent.includes('{READY}')")
        host.stop()
        await reload()
        await play_with_a_reload(browser, reload, home)
        await wait_for(browser, "document.getElementById('chart-text').textContent")  # from the odds' worker
