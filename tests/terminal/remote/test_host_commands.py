"""A host who has only a terminal."""

import asyncio
import re

from tests.support.programs import Terminal, lrc, until


def table_of(text):
    return re.search(r"/t/(\d{8})", text)[1]


async def test_a_table_is_opened_set_up_and_played_from_a_pipe(serve, devices, tmp_path, monkeypatch):
    server = serve()
    monkeypatch.chdir(tmp_path)
    lines = [
        "Ann", "bot", "bot", "bot", "remove bot 3", "rename Bot 2, Robbie", "seats Robbie, Ann", "rules --knockout",
        "rules --chips 2 --rolloff", "stake $0.25", "first ann", "timer 30", "pace instant", "rotate off", "match 1",
        "lock", "unlock", "invite", "start", *["r"] * 300,
    ]  # fmt: skip
    done = await asyncio.to_thread(lrc, "join", server.url, typed="\n".join(lines))
    assert (done.returncode, done.stdout.count("/t/"), "The table is locked." in done.stdout) == (0, 2, True)
    assert "Only this computer can reach" in done.stdout
    watcher = devices(server)
    await watcher.connect(code := table_of(done.stdout))
    plan = watcher.table["plan"]
    assert (watcher.names, watcher.table["timer"], watcher.game["phase"]) == (
        ["Robbie", "Ann", "Bot 1"],
        30,
        "over",
    )
    assert (plan["rules"]["chips"], plan["rules"]["rolloff"], "knockout" in plan["rules"]) == (2, True, False)
    assert (plan["stake"]["amount"], plan["starter"], plan["match"]) == (25, "Ann", 1)

    url = f"{server.url}/t/{code}"
    await asyncio.to_thread(lrc, "join", url, typed="paid\ndownload\ndownload\ndownload 1\n")
    await until(lambda: watcher.payments == [])
    assert "paid to" in (tmp_path / f"lrc-{code}-evening.csv").read_text()
    assert (tmp_path / f"lrc-{code}-evening_2.csv").exists(), "a download replaces no earlier one"
    assert lrc("verify", tmp_path / f"lrc-{code}-game-1.jsonl").returncode == 0
    await asyncio.to_thread(lrc, "join", url, typed="unpaid\nclear\nn\n")
    await until(lambda: " pays " in watcher.payments[0])
    gone = await asyncio.to_thread(lrc, "join", url, typed="delete\ny\n")
    assert (gone.returncode, "deleted" in gone.stdout) == (0, True)


async def test_what_a_host_mistypes_is_named_and_stops_a_pipe_and_a_guest_is_refused(serve, devices):
    server = serve()
    wrong = [
        "remove Zed",
        "rules --chips",
        "rules --chips 11",
        "stake 1,000",
        "match many",
        "pace fast",
        "rotate perhaps",
        "paid",
        "start",
    ]
    causes = [
        "Zed",
        "--round-limit",
        "not 11",
        "thousands",
        "many",
        "relaxed",
        "on, off",
        "no such debt",
        "2 to 40",
    ]
    with Terminal("join", server.url, "--name", "Ann") as terminal:
        await asyncio.to_thread(terminal.expect, "As the host")
        for line, cause in zip(wrong, causes, strict=True):
            terminal.press(f"/{line}\r")
            await asyncio.to_thread(terminal.expect, line)
            await asyncio.to_thread(terminal.expect, cause)
    piped = await asyncio.to_thread(
        lrc, "join", server.url, "--name", "Ann", typed="bot\nstake 1,000\nstart\n"
    )
    assert (piped.returncode, "Stopped at line 2" in piped.stderr, "goes first" in piped.stdout) == (
        1,
        True,
        False,
    )
    (bob,) = await devices.seated(server, start=False)
    guest = await asyncio.to_thread(
        lrc, "join", f"{server.url}/t/{bob.code}", "--name", "Cy", typed="bot\nlock\n"
    )
    assert (guest.returncode, guest.stderr) == (
        1,
        "Stopped at line 1 of the input. Only the host can do that.\n",
    )


async def test_a_pipe_stops_at_real_dice_that_cannot_be_read_and_gives_nobody_the_next_roll(serve, devices):
    server = serve()
    lines = ["Ann", "join Bob", "real-dice", "", "start", "dot dot dot.", "1. L C dot", "C C C"]
    done = await asyncio.to_thread(lrc, "join", server.url, typed="\n".join(lines))
    assert (done.returncode, "Stopped at line 7 of the input." in done.stderr) == (1, True)
    await (watcher := devices(server)).connect(table_of(done.stdout))
    assert (watcher.game["actor"], watcher.game["chips"]) == (1, [3, 3])


async def test_on_a_terminal_the_hosts_words_are_lines_and_the_keys_stay_keys(serve, devices):
    server = serve()

    async def types(keys, *expected):
        terminal.press(keys)
        for text in expected:
            await asyncio.to_thread(terminal.expect, text)

    with Terminal("join", server.url, "--brief", "--bell", "--plain") as terminal:
        await types("", "Type your name.")
        await types("Ann\n", "/t/", "As the host")
        await types("bot\nbot\nstake 2 Marbles\n", "Bot 2 takes a seat.", "2 Marbles (before")
        for key in "remove Bot 1":
            await types(key)
            await asyncio.sleep(0.06)
        await types("\n", "Bot 1 leaves")
        await types("rp\n", "Ann, Bot 2")  # a stray R does not swallow the next key
        await types("s\x7fmatch 2\n", "Games in a match: 2")
        await types("sx\x7f\x7f王\x7fmatch 9\x173\n", "Games in a match: 3")
        await types("stake 5\x1b[D2\n", "$25.00")  # typed ahead of the editor
        await types("match 4", "4")
        await types("\x1b[D1\n", "Games in a match: 14")
        await types("add a bot\npace quick\n", '"add a bot" does nothing', "Done")  # and A starts no game
        await types("rules five chips\n", "Chips each: 5")
        await types("a", "\a", "Your turn: roll 3 dice.")
        await types("s", "You have 5 chips.")
        await types("r", "You roll", "Bot 2 rolls", "\a")
        await types("/lock\n", "The table is locked.")
        assert ("Press R" in terminal.text, terminal.text.count("Bot 2 has")) == (False, 1)


def test_brief_wording_halves_a_lap_and_t_answers_once():
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    full, brief = (
        lrc("play", *names, "--seed", 1, *option, typed="r\n" * 8).stdout.partition("the others.")[2].split()
        for option in ([], ["--brief"])
    )
    assert len(brief) < 0.65 * len(full)
    # It is said once as the prompt, and once as the answer.
    assert lrc("play", "Ann", "Bob", typed="t\n").stdout.count("Ann to roll") == 2


def test_o_ranks_the_targets_of_a_wild():
    done = lrc("play", "Ann", "Bob", "Cy", "--die", "wild", "--real-dice", typed="W..\nodds\n")
    assert re.search(
        r"The chance that Ann wins, by whose chip is taken: \w+ [\d.]+%; \w+ [\d.]+%\. It is best",
        done.stdout,
    )
