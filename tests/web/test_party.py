"""Forty seats, a television, and a guest who does not roll."""

import collections
import csv
import re
import time
from decimal import Decimal

import pytest
from playwright.async_api import expect

from leftrightcenter.storage.sqlite import SqliteStore
from tests.support.bridge import at_table, person_at, table_of
from tests.support.devices import play_out
from tests.support.pages import DESKTOP, MOVING, axe_findings, downloaded
from tests.support.programs import until
from tests.support.television import FULL_HD, HD, MISFITS
from tests.support.world import CODE, World

FIRST = (
    "Maximiliane",
    "Bartholomew",
    "Anastasia",
    "Jo",
    "Konstantin",
    "Wilma",
    "Al",
    "Gwendolyn",
    "Eve",
    "Zoë",
)
LAST = ("Featherstonehaugh", "Oyelaran-Whitmore", "Wu", "W" * 18)
NAMES = [f"{first} {last}" for last in LAST for first in FIRST]


async def seat_guests(devices, server, code, names):
    guests = [devices(server) for _ in names]
    for guest, name in zip(guests, names, strict=True):
        await guest.connect(code)
        assert await guest.do("join", name=name, key=guest.table["ante_key"]) is None
    return guests


async def television(device, server, code, size=HD, **options):
    screen = await device(server, size, **options)
    await screen.page.goto(f"{screen.origin}/t/{code}/tv")
    return screen


@pytest.mark.full
async def test_a_game_of_forty_begins_with_a_guest_who_does_not_roll(serve, device):
    server, (host, slow, *guests) = serve(), table_of("Idle", *NAMES[:37], start=False)
    world = host.world
    ann = await person_at(device, server, host, size=DESKTOP)
    await expect(ann.page.get_by_role("link", name="Show on a television")).to_have_attribute(
        "href", f"/t/{CODE}/tv"
    )
    screen = (await at_table(device, server, world.phone("TV"), television=True)).person
    idle = await person_at(device, server, slow)
    await expect(screen.page.locator("#circle .name")).to_have_text(["Ann", "Idle", *NAMES[:37]])
    assert await screen.page.evaluate(MISFITS) == []
    await ann.open("rules")
    await ann.type("A chip is worth", "$1")
    await ann.control("Who goes first").select_option("winner")
    await ann.customize()
    await ann.type("Chips each", "1")
    await until(lambda: host.table["plan"]["rules"]["chips"] == 1)
    await expect(screen.page.locator("#next-seats")).to_have_text("In the next game: Ann.")
    await idle.agree()
    for guest in guests:
        guest.agree()
    await expect(ann.page.locator("#lineup")).to_have_text("In the next game: 39 of 39.")
    await ann.press("Start")

    # The idle guest is warned, nudged and rolled for.
    await expect(idle.page.locator("#in-line")).to_have_text("You are next.")
    assert "You are next." in await idle.told()
    await expect(idle.page.locator(".place")).to_have_count(4)
    await idle.press("Show the whole circle")
    await expect(idle.page.locator(".place")).to_have_count(39)
    await idle.press("Show the whole circle")
    await ann.roll.click()
    await until(lambda: slow.may_move)
    await ann.caught_up()
    world.wait(world.limits.grace_seconds)
    await ann.page.clock.fast_forward(int(world.limits.grace_seconds * 1000))
    await ann.press("Nudge Idle")
    await expect(idle.page.locator("#nudged")).to_contain_text("The others are waiting")
    await ann.press("Roll for Idle")
    await expect(idle.log).to_contain_text("The host rolls for you.")
    assert not refusals(ann, idle)


def refusals(*clients):
    errors = [message for each in clients for message in each.received if message["type"] == "error"]
    return {(error["code"], error["request"]) for error in errors if error["code"] != "stale"}


async def stored_late_in_a_game(path):
    """The phones of a game of 39 for a stake, which a fortieth is waiting to follow. It is stored at `path`."""
    world, writes = World(), []
    world.slept, world.disk.on_write, config = time.time(), writes.append, world.disk.config
    ann, *_ = world.seat("Idle", *NAMES[:37], pace="instant", stake="$1", first="winner", rules={"chips": 1})
    late = world.phone(NAMES[37])
    assert [late.connect(), late.do("join", name=late.name)] == [None, None]
    while sum(map(bool, ann.game["chips"])) > 2:
        world.play_out(ann, most_moves=1)
        world.settle()
    store = SqliteStore(path)
    await store.create(CODE, config)
    for write in writes:
        assert await store.append(write)
    await store.close()
    return world.phones


async def test_an_evening_of_forty(serve, device, devices, tmp_path, pytestconfig):
    phones = await stored_late_in_a_game(tmp_path / "tables.sqlite3")
    server, net, before = serve(grace_seconds=600), collections.Counter(), phones[0].game["chips"]
    guests = [devices(server) for _ in phones]
    for guest, phone in zip(guests, phones, strict=True):
        guest.token = phone.hello.token
        await guest.connect(CODE)
    host = guests[0]
    assert (host.game["chips"], host.events("rolled")[-1]) == (before, phones[0].events("rolled")[-1])
    ann = await (await device(server, DESKTOP)).resume(CODE, host.token)
    idle = await (await device(server)).resume(CODE, guests[1].token)
    screen = await television(device, server, CODE)
    await expect(screen.page.locator("#circle b")).to_have_text([str(count) for count in before])
    await expect(screen.page.locator("#pot")).to_contain_text(f"${39 - sum(before)}.00")
    assert await screen.page.evaluate(MISFITS) == []

    async def finish(names):
        """Returns the winner, by the chips alone."""
        await play_out(*guests)
        (winner,) = (name for name, count in zip(names, host.game["chips"], strict=True) if count)
        net.subtract(dict.fromkeys(names, 1))
        net[winner] += len(names)
        return winner

    leader = screen.page.locator("#standings li").nth(1)
    winner = await finish(["Ann", "Idle", *NAMES[:37]])
    await expect(leader).to_contain_text(f"{winner}1up $38.00")
    own = "Ann pays you $1.00." if winner == "Idle" else f"You pay {winner} $1.00."
    await idle.open("score")
    await expect(idle.page.locator("#payments .debt").first).to_contain_text(own)
    await ann.open("score")
    await ann.page.locator("#payments").get_by_role("button", name="Mark all as paid").click()
    await expect(idle.page.locator("#payments .own.paid").first).to_be_visible()
    unpaid = ann.table["debts"][5]["payer"]
    await (
        ann.page.locator("#payments .debt")
        .filter(has=ann.page.locator(f"bdi:text-is('{unpaid}')"))
        .get_by_role("checkbox")
        .press("Space")
    )
    await until(lambda: [debt["payer"] for debt in ann.table["debts"] if not debt.get("paid")] == [unpaid])
    owed = collections.Counter({unpaid: -1, winner: 1})
    first = net.copy()

    await ann.press("Play again")
    await expect(screen.page.locator("#prompt")).to_contain_text(f"{winner} to roll")
    await until(lambda: all(guest.game["phase"] != "over" for guest in guests))
    for person in (ann, idle, screen):  # Three pages would take long to draw a whole game.
        await person.page.goto("about:blank")
    winner = await finish(["Ann", "Idle", *NAMES[:38]])
    for person in (ann, idle, screen):
        await person.page.go_back()
    await expect(screen.page.locator("#takings")).to_have_text(f"{winner} takes $40.00")
    owed.update({name: net[name] - first[name] for name in net})
    for debt in host.table["debts"]:
        amount = 0 if debt.get("paid") else Decimal(debt["amount"][1:])
        owed.update({debt["payer"]: amount, debt["payee"]: -amount})
    assert set(owed.values()) == {0}
    await expect(screen.page.locator("#standings li:not(.heads)")).to_have_count(len(set(net.values())))
    for size in (HD, FULL_HD):
        await screen.page.set_viewport_size(size)
        assert await screen.page.evaluate(MISFITS) == []
    await expect(idle.page.locator("#own-line")).to_be_visible()
    sheets = pytestconfig.getoption("--all")  # With forty seats, they take axe as long as all the rest.
    assert await axe_findings(screen) == await axe_findings(idle, sheets=sheets) == []

    await ann.open("score")
    sheet = await downloaded(ann, "Download for a spreadsheet", tmp_path / "evening.csv")
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert {row["player"]: Decimal(row["total net"]) for row in rows if row["net"]} == dict(net)
    assert sum(Decimal(row["paid"] or 0) for row in rows) == 37
    assert not refusals(ann, idle, *guests)


async def test_the_last_few_get_the_stage_and_a_locked_table_shows_nothing(serve, device, devices):
    server = serve()
    (ann,) = await devices.seated(
        server, start=False, real_dice=True, rotate=False, rules={"chips": 1}, prize="the last slice"
    )
    await seat_guests(devices, server, ann.code, NAMES[:11])
    screen = await television(device, server, ann.code, FULL_HD, locale="de-DE", **MOVING)
    await expect(screen.page.locator("#qr")).to_be_visible()
    await ann.do("start")
    await ann.do("call_off")
    await expect(screen.page.locator("#circle .seat:visible")).to_have_count(12)
    await ann.do("start")
    for faces in ".." + "C" * 9:
        await ann.do("roll", faces=faces)
    await expect(screen.page.locator("#finalists .name")).to_have_text(["Ann", NAMES[0], NAMES[10]])
    await ann.do("react", name="Ann", emoji="🔥")
    await expect(screen.page.locator(".reaction")).to_contain_text("🔥")
    assert await screen.page.evaluate(MISFITS) == await axe_findings(screen) == []

    await ann.do("configure", locked=True)
    await expect(screen.page.locator("#qr")).to_be_hidden()
    outside = await television(device, server, ann.code)
    await expect(outside.page.get_by_role("status")).to_contain_text("locked")
    assert "Ann" not in await outside.page.content()
    await ann.do("configure", locked=False)
    await expect(outside.page.locator("#finalists")).to_contain_text("Ann")


async def test_the_host_seats_the_room_in_one_pass_and_a_guest_lifts_the_timer(serve, device):
    server, phones = serve(), table_of("Bob", "Cy", "Di", "Ed", start=False)
    ann, bob = [await person_at(device, server, phone) for phone in phones[:2]]
    await ann.open("players")
    await ann.press("Seat as in the room")
    order = ["Bob", "Ed", "Ann", "Di", "Cy"]
    for name in ["Cy", "Cy", *order]:  # a mistake is tapped again
        await ann.page.locator("#order button", has_text=name).press("Enter")
    await expect(bob.page.locator("#seats b")).to_have_text(order)
    await ann.unfold("More rules")
    await ann.type("Seconds for a turn", "600")
    await ann.press("Start")
    await expect(bob.page.locator("#grace")).to_contain_text("seconds are left for this turn")
    assert "seconds are left for this turn" in await bob.told()
    clock = (await at_table(device, server, phones[0].world.phone("TV"), television=True)).page.get_by_role(
        "timer"
    )
    await expect(clock).to_have_text(re.compile(r"⏱ (5\d\d|600)"))
    await bob.press("I need more time")
    await expect(clock).to_be_empty()
    await expect(bob.page.locator("#grace")).to_be_empty()
    await bob.open("players")
    await expect(bob.control("No time limit for Bob")).to_be_checked()
