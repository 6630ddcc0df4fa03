"""The recipes of docs/architecture.md work: each is followed here, in a copy of the source."""

import asyncio
import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.support.programs import ROOT, lrc


@pytest.fixture
def edit(tmp_path):
    """Adds lines to a file of the copy, after the line that ends in `after`. `edit.env` runs the copy."""
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("*.nb?"))

    def edit(name, after, lines):
        path = tmp_path / "src" / "leftrightcenter" / name
        text = path.read_text("utf-8")
        assert text.count(f"{after}\n") == 1
        path.write_text(text.replace(f"{after}\n", f"{after}\n{lines}\n"), "utf-8")

    edit.env = {"PYTHONPATH": f"{tmp_path / 'src'}{os.pathsep}{ROOT}"}
    return edit


def run(edit, code):
    """The JSON that a script prints, when it runs against the copy."""
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=os.environ | edit.env))


def add_pause(edit):
    edit("online/log/schema.py", "    timer: int = 0", "    paused: bool = False")
    edit(
        "table/settings.py",
        "_DECLARED = (",
        '    Setting("paused", Switch(), "more", "Pause", "Have tea.", ("Paused for tea.", "Tea is over.")),',
    )


async def test_a_new_setting_gets_its_control_its_word_and_its_notices(edit, serve, device):
    add_pause(edit)
    server = serve(start=False).start(env=os.environ | edit.env)
    typed = await asyncio.to_thread(
        lrc, "join", server.url, typed="Bob\nhelp\npaused\npaused off\n", env=edit.env
    )
    assert ("Paused for tea.\nTea is over." in typed.stdout, ", paused, " in typed.stdout) == (True, True)

    ann = await (await device(server)).host("Ann")
    await ann.unfold("More rules")
    await expect(ann.control("Pause")).to_have_accessible_description("Have tea.")
    await ann.control("Pause").check()
    await expect(ann.log).to_contain_text("Paused for tea.")
    await ann.page.reload()
    await ann.unfold("More rules")
    await expect(ann.control("Pause")).to_be_checked()


def test_settings_of_every_kind_are_checked_told_and_kept_from_old_clients(edit):
    edit(
        "table/steps.py",
        "    prize: str | UnsetType = UNSET",
        '    payout: str = "all"\n    double: bool = True',
    )
    edit("online/log/schema.py", "    timer: int = 0", '    motto: str = ""\n    jokes: int | None = None')
    edit(
        "table/settings.py",
        "_DECLARED = (",
        """    Setting("payout", Choice({"all": "All", "two": "Top two"}), "more", "Payout", "", None),
    Setting("double", Switch(), "more", "Double", "", ("Doubled.", "Single.")),
    Setting("motto", Text(9, "Too long."), "more", "Motto", "", ("Motto: {n}.", "No motto.")),
    Setting("jokes", Count(None, range(9), "Too many."), "more", "Jokes", "", ("{n} jokes.", "Any jokes.")),""",
    )
    evening = """
import json
from tests.support.world import World
world = World()
(ann,), old = world.seat(start=False), world.phone("Old", tolerant=False)
old.connect()
found = {"plan": list(ann.table["plan"]), "defaults": ann.table["settings"]}
found["refused"] = [ann.do("configure", **bad) for bad in ({"motto": "a" * 10}, {"motto": "\\x1b[2J"}, {"jokes": 9})]
ann.do("configure", payout="two", double=False, motto=" Be  kind ", jokes=0)
found |= {"said": ann.said(), "old": list(old.table["plan"])}
ann.do("configure", payout="all", double=True)
print(json.dumps(found | {"again": list(ann.table["plan"])}))
"""
    found = run(edit, evening)
    assert found["defaults"] == {"payout": "all", "double": True, "motto": "", "jokes": None}
    assert found["refused"] == ["motto", "motto", "jokes"]
    assert found["said"].endswith(
        "Payout: Top two (before: All). Double: no (before: yes). Single. Motto: Be kind. 0 jokes."
    )
    assert found["plan"] == found["old"] == found["again"]
    assert "double" not in found["plan"]


UNVERSIONED = """
import json
from tests.released.test_stored_types import FORMATS, changes
print(json.dumps({name.partition("-")[0]: sorted(changes(name)) for name in FORMATS}))
"""


def test_a_new_setting_needs_a_new_version_of_what_stores_it(edit):
    add_pause(edit)
    added = [
        '(notice)<notice>.kind: "paused"',
        '(notice)<notice>.kind: "unpaused"',
        "config.paused = false",
        "config.paused: BoolType",
    ]
    assert run(edit, UNVERSIONED) == {"record": [], "sqlite": added, "postgres": added, "app": added}


def test_a_new_way_to_win_is_seen_coming_and_needs_no_new_version(edit):
    edit("engine/rules.py", "    ] = False", "    three_cs: Annotated[bool, Switch()] = False")
    edit(
        "engine/game.py",
        "        return _win(replace(game, turns=game.turns + 1), (seat,), events)",
        '    if game.rules.three_cs and faces == "CCC":\n        return _win(game, (seat,), events)',
    )
    can_end = """
import json
from leftrightcenter import Game, Rules
from leftrightcenter.engine.suspense import ending_chance
games = [Game.start(6, Rules(three_cs=on, chips=n)) for on, n in ((0, 3), (1, 3), (1, 2))]
print(json.dumps([ending_chance(game) > 0 for game in games]))
"""
    assert run(edit, can_end) == [False, True, False]
    assert not any(run(edit, UNVERSIONED).values())
