import asyncio
import re

import pytest

from tests.support.devices import play_out
from tests.support.programs import Terminal, lrc, until


async def test_a_terminal_joins_chats_reconnects_and_plays_to_the_end(serve, devices):
    server = serve()
    # With seven chips each, the game lasts over three rolls.
    (ann,) = await devices.seated(server, start=False, rules={"chips": 7}, stake="1")
    invitation = f"{server.url}/t/{ann.code}"

    def expect(*texts):
        return asyncio.to_thread(terminal.expect, *texts)

    with Terminal("join", invitation) as terminal:
        await expect("The buy-in is $7.00")
        await expect("Type your name")
        terminal.press("Bob\n")
        await expect("You take a seat.")
        terminal.press("m")
        await expect("Type your message.")
        terminal.press("Hello")
        await expect("Hello")
        await ann.do("chat", text="Ready?")
        await expect("Ready?")  # News does not wait for the line's end.
        terminal.press(" all \udcff\n")  # This byte is not UTF-8.
        await until(lambda: ann.events("notice")[-1].get("text") == "Hello all \ufffd")
        await ann.do("start")
        await ann.do("roll")
        await expect("Your turn")
        server.stop()
        await expect("Reconnecting")
        terminal.press("r")
        await asyncio.to_thread(server.start)
        await expect("You roll")
        assert terminal.text.count("Ann rolls") == 1
        terminal.press("q")
        assert await asyncio.to_thread(terminal.process.wait, 30) == 0

    await ann.connect()
    await ann.do("auto_roll", name="Ann", on=True)
    with Terminal("join", invitation) as terminal:  # the seat is still Bob's
        await expect("Keys:")
        terminal.press("s")
        await expect("You have")
        while ann.game["phase"] != "over":
            terminal.press("r")
            await asyncio.sleep(0.4)
            terminal.read(0)
        await expect(" pays ")
    assert terminal.text.count(f"Fingerprint of game 1: {ann.table['setup']['fingerprint']}") == 1


async def test_lines_from_a_pipe(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False)
    done = await asyncio.to_thread(
        lrc, "join", f"{server.url}/t/{ann.code}", typed="Bob\nsay hi there\nplayers\n"
    )
    assert (done.returncode, "You say: hi there" in done.stdout, "Ann, Bob" in done.stdout) == (0, True, True)


@pytest.mark.parametrize(
    ("path", "status", "cause"), [("/table", 2, "nor a table's"), ("/t/1", 1, "no table")]
)
def test_a_wrong_address_gets_a_sentence(serve, path, status, cause):
    server = serve()
    done = lrc("join", server.url + path)
    assert (done.returncode, cause in done.stderr) == (status, True)
    server.stop()
    assert "Cannot reach" in lrc("join", f"{server.url}/t/1").stderr


async def test_piped_rolls_wait_for_their_turns_and_end_with_the_game(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, first="roll")
    url = f"{server.url}/t/{ann.code}"
    playing = asyncio.create_task(asyncio.to_thread(lrc, "join", url, "--name", "Bob", typed="r\n" * 500))
    await until(lambda: len(ann.names) == 2)
    await ann.do("start")
    await play_out(ann)
    assert ((await playing).returncode, (await playing).stderr) == (0, "")
    assert "You play as Bob." in (await asyncio.to_thread(lrc, "join", url)).stdout
    await asyncio.to_thread(lrc, "join", url, "--name", "Cy")
    assert ann.names == ["Ann", "Bob", "Cy"]


async def test_a_terminal_that_is_the_host_hands_a_seat_back(serve, devices):
    server = serve(grace_seconds=0.2)
    (ann,) = await devices.seated(server, start=False)
    await ann.socket.close()
    with Terminal("join", f"{server.url}/t/{ann.code}", "--name", "Bob") as terminal:
        await asyncio.to_thread(terminal.expect, "You are now the host.")
        wiped = devices(server)
        await wiped.connect(ann.code)
        await wiped.do("claim", name="Ann")
        await asyncio.to_thread(terminal.expect, "Hand over the seat of Ann?")
        terminal.press("y")
        await until(lambda: wiped.table["seats"][0]["device"] == wiped.id)


async def test_a_terminal_is_told_once_what_it_missed_and_can_rename(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, stake="$2", real_dice=True, rules={"chips": 1})
    url = f"{server.url}/t/{ann.code}"
    await asyncio.to_thread(lrc, "join", url, "--name", "bob", typed="rename Bob\nin\n")
    for kind, fields in [
        ("start", {}),
        ("roll", {"faces": "C"}),
        ("start", {}),
        ("call_off", {}),
        ("add_bot", {}),
    ]:
        assert await ann.do(kind, **fields) is None
    first, second = [await asyncio.to_thread(lrc, "join", url) for _ in range(2)]
    assert "While you were away\nYou won $2.00 in game 1.\n" in first.stdout
    assert ("game 1" in second.stdout, "owing a bot" in second.stderr) == (False, True)


async def test_the_returning_owner_is_told_what_a_stand_in_did(serve, devices):
    server = serve(grace_seconds=0.2)
    opened = await asyncio.to_thread(lrc, "join", server.url, "--name", "Ann", typed="bot\n")
    url, code = re.search(r"http\S+/t/(\d{8})", opened.stdout).group(0, 1)
    await (bob := devices(server)).connect(code)
    await bob.do("join", name="Bob")
    await until(lambda: bob.table["host"] == bob.id)
    assert await bob.do("remove", name="Bot 1") is None
    for text in "abc":  # The last three lines are printed in any case.
        await bob.do("chat", text=text)
    told = (await asyncio.to_thread(lrc, "join", url)).stdout
    assert "While you were away\nBob is now the host.\nBot 1 leaves the table.\n" in told
    assert "As the host" in told


async def test_a_terminal_claims_its_seat_at_a_locked_table(serve, devices):
    server = serve()
    ann, _ = await devices.seated(server, server, start=False, locked=True)
    url = f"{server.url}/t/{ann.code}"
    assert "Ask for your seat back" in (await asyncio.to_thread(lrc, "join", url)).stderr
    joining = asyncio.create_task(asyncio.to_thread(lrc, "join", url, "--name", "Bob", typed="say hello\n"))
    await until(lambda: ann.table["claims"])
    await ann.do("hand_over", device=next(iter(ann.table["claims"])), allow=True)
    told = (await joining).stdout
    assert (told.count("wait a moment"), "You say: hello" in told) == (1, True)


@pytest.mark.parametrize(
    "typed", [["48271936"], ["4827", "1936"], ["4827-1936"], ["４８２７ １９３６"], ["/t/48271936"]]
)
def test_a_code_alone_is_answered_with_an_address_to_copy(typed):
    done = lrc("join", *typed)
    assert (done.returncode, "whole address" in done.stderr) == (2, True)
    assert done.stderr.endswith(":8527/t/48271936\n")


@pytest.mark.parametrize("form", ["{url}/t/{half} {rest}", "{url} {half}{rest}", "{url}/ {half}-{rest}"])
async def test_a_code_may_follow_the_address_as_it_is_shown(serve, devices, form):
    server = serve()
    (ann,) = await devices.seated(server, start=False)
    typed = form.format(url=server.url, half=ann.code[:4], rest=ann.code[4:]).split()
    await asyncio.to_thread(lrc, "join", *typed, "--name", "Bob", typed="say hello\n")
    await until(lambda: any(event.get("text") == "hello" for event in ann.events("notice")))


async def test_a_terminal_is_told_at_once_that_the_odds_are_coming(serve, devices):
    server = serve()
    ann, _ = await devices.seated(server, server)
    with Terminal("join", f"{server.url}/t/{ann.code}", "--name", "Cy") as terminal:
        await asyncio.to_thread(terminal.expect, "You take a seat.")
        terminal.press("o")
        for text in ("Working out the odds.", "61.8%"):
            assert await asyncio.to_thread(terminal.expect, text)
