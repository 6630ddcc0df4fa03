"""An app that was installed from the last release updates itself to this build, and opens its tables."""

import re

import pytest
from playwright.async_api import expect

from tests.support.app import Host, build, gather, newly_installed, until_fetched
from tests.support.clock import expect_load
from tests.support.pages import play_out
from tests.support.programs import ROOT, until
from tests.support.released import V1_2

BUILD = "JSON.parse(document.getElementById('build').textContent).id"


@pytest.fixture
def released_app(app, tmp_path):
    """A release never changes, so its build is kept from one run to the next."""
    kept = ROOT / "build" / f"app-{V1_2.commit}"
    if not kept.exists():
        release = V1_2.unpack(tmp_path / "release")
        # What has been downloaded for this build serves the release too, where the pins are the same.
        for name, pins in (("node_modules", "package-lock.json"), ("build", "scripts/app_build/wheels.txt")):
            if (release / pins).read_bytes() == (ROOT / pins).read_bytes():
                (release / name).symlink_to(ROOT / name)
        build(kept.with_suffix(".partial"), release).rename(kept)
    return kept


async def test_the_released_app_updates_itself_and_keeps_its_table(device, app, released_app, tmp_path):
    host = Host(tmp_path / "host", released_app).start()
    try:
        family = await newly_installed(device, host, clock=True)
        await gather(family, "Bob")
        await family.type("A chip is worth", "$1")
        await family.press("Start")
        await play_out(family)
        old, standings = await family.page.evaluate(BUILD), family.table["standings"]

        host.publish(app)
        loads = family.loads
        await family.page.reload()
        new = re.search(r'"id":"(\w+)"', (app / "index.html").read_text("utf-8"))[1]
        assert new != old
        await until_fetched(family.page, app)
        await expect_load(loads + 2, family)
        assert await family.page.evaluate(BUILD) == new
    finally:
        host.stop()

    await family.page.reload()  # with no network
    await expect(family.button("Play again")).to_be_enabled(timeout=90_000)
    assert (await family.page.evaluate(BUILD), family.table["standings"]) == (new, standings)
    assert "Ann, Bob: are you in?" in await family.page.locator("#ante").inner_text()
    await family.agree()
    await family.press("Play again")
    await until(lambda: family.table["setup"]["number"] == 2)
    await play_out(family)
    assert [[row["played"] for row in family.table[key]] for key in ("standings", "all_time")] == [
        [1, 1],
        [2, 2],
    ]
