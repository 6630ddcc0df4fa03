"""An evening from a terminal."""

import asyncio

from tests.support.programs import lrc, state


async def test_an_evening_is_played_finished_and_settled_from_a_pipe(serve):
    lines = [
        "Ann", "join Bob", "join Cy", "real-dice on", "stake $1", "start", "winner bob", "start", "winner Cy", "undo",
        "winner Bob", "finish", "reopen", "finish", "pay-for cy", "bank Bob", "bank off",
        "summary", "unpaid Cy", "paid Cy",
    ]  # fmt: skip
    done = await asyncio.to_thread(lrc, "join", serve().url, typed="\n".join(lines))
    assert done.returncode == 0, done.stderr
    told = iter(done.stdout.splitlines())
    for line in (
        "Type finish to end the evening.",
        "The win is taken back, and the game goes on.",
        "First place: Bob (2 wins, up $12.00).",
        "Most wins in a row (2): Bob.",
        "Well played, Ann and Cy!",
        "The evening goes on after all.",
        "Ann pays for Cy: $6.00.",
        "Settle up",
        "Everybody settles with Bob.",
        "Ann and Cy: down $6.00 each",
        "Ann pays Bob $12.00.",
        "Ann no longer pays for Cy: $6.00.",
        "Ann marks as paid: $6.00 from Cy to Bob.",
    ):
        assert line in told, line


def test_a_local_game_with_real_dice_ends_by_naming_its_winner(tmp_path):
    options = ("--real-dice", "--stake", "$1", "--json", "--record", tmp_path / "game")
    done = lrc("play", "Ann", "Bob", *options, typed="winner bob\n")
    assert state(done)["net"] == {"Ann": "-3.00", "Bob": "3.00"}
    assert "The rolls that led there were not kept." in lrc("verify", tmp_path / "game").stdout
