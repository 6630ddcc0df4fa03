"""The recipes of docs/architecture.md work: each is followed here, in a copy of the source."""

import asyncio
import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import expect

from leftrightcenter import GameError
from leftrightcenter.online.log.load import load
from tests.support.programs import ROOT, lrc
from tests.support.world import CODE, Disk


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


def test_settings_of_every_kind_are_checked_and_told_and_need_no_new_version(edit):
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
(ann,) = world.seat(start=False)
found = {"plan": list(ann.table["plan"]), "defaults": ann.table["settings"]}
found["refused"] = [ann.do("configure", **bad) for bad in ({"motto": "a" * 10}, {"motto": "\\x1b[2J"}, {"jokes": 9})]
ann.do("configure", payout="two", double=False, motto=" Be  kind ", jokes=0)
found |= {"said": ann.said()}
ann.do("configure", payout="all", double=True)
print(json.dumps(found | {"again": list(ann.table["plan"])}))
"""
    found = run(edit, evening)
    assert found["defaults"] == {"payout": "all", "double": True, "motto": "", "jokes": None}
    assert found["refused"] == ["motto", "motto", "jokes"]
    assert found["said"].endswith(
        "Payout: Top two (before: All). Double: no (before: yes). Single. Motto: Be kind. 0 jokes."
    )
    assert found["plan"] == found["again"]
    assert "double" not in found["plan"]
    assert not any(run(edit, UNVERSIONED).values())


UNVERSIONED = """
import json
from tests.released.test_stored_types import FORMATS, changes
print(json.dumps({name.partition("-")[0]: sorted(changes(name)) for name in FORMATS}))
"""


def test_a_stored_field_that_is_no_setting_needs_a_new_version(edit):
    edit("online/log/schema.py", "    timer: int = 0", "    paused: bool = False")
    assert run(edit, UNVERSIONED) == {
        "record": [],
        "table": ["config.paused = false left out", "config.paused: BoolType"],
    }


STORED = """
import json
from tests.support.world import World
world, found = World(), []
(ann,) = world.seat(start=False)
for paused in (False, True, False):
    ann.do("configure", paused=paused)
    found.append([world.disk.config.decode(), [entry.decode() for entry in world.disk.log]])
print(json.dumps(found))
"""


def test_a_table_is_too_new_for_this_release_only_once_it_has_used_a_later_setting(edit):
    add_pause(edit)
    outcomes = []
    for config, log in run(edit, STORED):
        disk = Disk(config.encode())
        disk.log = [entry.encode() for entry in log]
        try:
            outcomes.append(disk.run(load(CODE)).config.seats[0].name)
        except GameError as error:
            outcomes.append(error.code)
    assert outcomes == ["Ann", "newer", "newer"]


def test_a_new_way_to_be_out_is_told_and_shown_once_the_engine_says_who_is(edit):
    edit("engine/rules.py", "    ] = False", "    first_out: Annotated[bool, Switch(puts_out=True)] = False")
    edit(
        "engine/game.py",
        '        """The seats that are out for good. No chip is passed to them."""',
        "        if self.rules.first_out and not self.chips[0]:\n            return (0,)",
    )
    game = """
import json
from leftrightcenter import Rules
from tests.support.world import World, throw
ann, *_ = World().seat("Bob", "Cy", "Di", real_dice=True, rules={"chips": 1, "first_out": True})
throw(ann, "C", "C", ".", "L")
print(json.dumps([ann.game["out"], ann.game["chips"], ann.said(), Rules(die="no-center", first_out=True).endless]))
"""
    add_words = '        "first_out": RuleWords("First out", "The first seat has one life."),'
    edit("narration/rule_words.py", '_("A player with no chips is out for good.")),', add_words)
    out, chips, said, endless = run(edit, game)
    assert (out, chips, endless, "skipped" in said) == ([0], [0, 1, 1, 0], False, False)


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
