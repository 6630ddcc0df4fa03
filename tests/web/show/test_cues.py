"""Everything that is told is also seen, on a guest's phone and on the television, with no tab open."""

import re
from typing import get_args

import pytest
from msgspec import inspect
from playwright.async_api import expect

from leftrightcenter.online.log.schema import NoticeKind
from leftrightcenter.table.events import TableEvent
from tests.support.bridge import at_table, hold_clock, is_in_view, let_banners_pass, sees
from tests.support.world import GRACE, World, throw

# A view draws these from the state, so each has a scene below. Every other kind must show its own words.
DRAWN = {"skipped", "proposed", "won", "voided", "split", "calledoff", "settled", "matchwon", "awarded"}
SAMPLES = {inspect.IntType: 1, inspect.StrType: ".", inspect.VarTupleType: [], inspect.BoolType: False}


def sample(kind):
    info = inspect.type_info(kind)
    return {"type": info.tag} | {field.name: SAMPLES.get(type(field.type)) for field in info.fields}


EVENTS = [sample(kind) for kind in get_args(TableEvent)]
NOTICES = [{"type": "notice", "kind": kind} for kind in get_args(NoticeKind)]


@pytest.fixture
def evening(serve, device):
    """Gives Ann, who keeps the score for real dice, and the screens of Bob and of the television."""

    async def evening(*others, television=True, **settings):
        world, server = World(), serve()
        ann, bob, *_ = world.seat("Bob", *others, real_dice=True, rotate=False, **settings)
        screens = [await at_table(device, server, bob)]
        if television:
            screens.append(await at_table(device, server, world.phone("TV"), True))
        for screen in screens:
            await hold_clock(screen)
        return ann, *screens

    return evening


async def all_see(screens, *texts):
    for screen in screens:
        for text in texts:
            await sees(screen, text)


async def test_every_kind_that_no_view_draws_shows_its_words(evening):
    ann, *screens = await evening("Cy")
    told = [event for event in [*EVENTS, *NOTICES] if event["type"] not in DRAWN]
    assert {event["type"] for event in EVENTS} > DRAWN
    for number, event in enumerate(told, 10_000):
        text = f"This is line {number}, about {event.get('kind') or event['type']}."
        line = {"id": number, "event": event, "phrases": [{"text": text}]}
        for screen in screens:
            screen.phone.hear({"type": "update", "turn": ann.moment, "lines": [line], "game": ann.game})
        await all_see(screens, text)
        await let_banners_pass(*screens)


async def test_a_skip_a_win_the_money_and_the_match_are_drawn(evening):
    ann, phone, television = await evening("Cy", stake="$2", match=1, rules={"chips": 1})
    throw(ann, "C", ".", ".")
    assert ann.events("skipped")
    for screen in (phone, television):
        await sees(screen, screen.page.locator("[data-seat='0'].empty .count", has_text="0"))
    throw(ann, "C")
    await all_see([phone, television], "Cy wins the match!", "Cy wins the game", "up $4.00", "down $2.00")


async def test_a_prize_a_game_called_off_and_a_void_one_are_drawn(evening, monkeypatch):
    ann, *screens = await evening(prize="the last slice", rules={"chips": 1})
    await all_see(screens, "Prize: the last slice")
    throw(ann, ".", "C")
    await all_see(screens, "Ann wins the prize: the last slice!")
    assert [ann.do("start"), ann.do("call_off")] == [None, None]
    await all_see(screens, "The game is called off.")
    monkeypatch.setattr("leftrightcenter.engine.game.MAX_TURNS", 2)
    ann.do("start")
    throw(ann, ".", ".")
    await all_see(screens, "The game is void")


async def test_an_offer_shows_its_amounts_its_answers_and_its_end(evening):
    ann, phone, television = await evening("Cy", stake="$1")
    throw(ann, "LC.")
    ann.do("propose", kind="equal")
    await all_see([phone, television], "Ann offers an equal split.", *ann.game["amounts"])
    ann.world.phones[2].do("answer", seat=2, agree=True)
    await sees(phone, phone.page.locator("#offer li", has_text="Cy").get_by_text("✔"))
    await sees(television, television.page.locator("#shares .agreed .name", has_text="Cy"))
    await phone.person.press("Agree as Bob")
    await all_see([phone, television], "The game ends in an equal split")


async def test_a_raised_stake_stands_out_until_the_next_game_is_under_way(evening):
    ann, *screens = await evening(stake="$0.25", rules={"chips": 1})

    async def marked(*texts):
        for screen in screens:
            await expect(screen.page.locator("mark")).to_have_text(list(texts))
            assert not texts or await is_in_view(screen.page.locator("mark"))

    ann.do("configure", stake="$1")
    await marked("Next game: $1.00 a chip")
    await all_see(screens, "$0.25 a chip")
    throw(ann, "C")
    await let_banners_pass(*screens)
    ann.do("configure", stake="$5")
    await all_see(screens, "A chip is worth: $5.00")
    await screens[1].page.reload()
    await screens[0].person.open("players")
    await marked("$5.00 a chip")
    screens[0].phone.agree()
    assert ann.do("start") is None
    await sees(screens[0], "This game: $5.00 a chip")
    await marked("$5.00 a chip")
    throw(ann, ".")
    await marked()
    await all_see(screens, "$5.00 a chip")


async def test_comings_and_goings_stay_in_view_after_their_banners(evening, serve, device):
    ann, phone, television = await evening("Cy", "Di")
    cy, di, eve = *ann.world.phones[2:4], ann.world.phone("Eve")
    eve.connect()
    eve.do("join", name="Eve")
    await all_see([phone, television], "Eve takes a seat.")
    late = await at_table(device, serve(), eve)
    cy.do("remove", name="Cy")
    di.disconnect()
    await let_banners_pass(phone, television)
    await all_see([phone, television], "🚪", "💤")
    await sees(television, "⏳ Eve")
    await sees(late, "You are in the next game.")
    for screen in (phone, late):
        await sees(screen, screen.page.locator("#bench .avatar"))
    ann.do("make_host", name="Bob")
    await sees(phone, "You now own the table.")


async def test_a_roll_that_was_made_for_a_player_does_not_say_that_they_rolled(serve, device):
    world = World()
    ann, bob = world.seat("Bob", pace="instant", first="named", starter="Bob", rules={"chips": 9})
    phone = await at_table(device, serve(), bob)
    world.wait(GRACE)
    assert ann.do("roll_for") is None
    for _ in ("as it happens", "after a reload"):
        await sees(phone, "The host rolls for you.")
        await expect(phone.page.locator("#last")).not_to_contain_text("You roll")
        await phone.page.reload()


async def test_a_roll_a_comeback_a_reaction_and_the_result_show_with_a_tab_open(evening):
    ann, phone = await evening("Cy", television=False, rules={"chips": 1})
    await phone.person.open("rules")
    throw(ann, "C")
    await sees(phone, "Ann rolls center.")
    throw(ann, "R")
    await sees(phone, "Ann is back in the game.")
    await let_banners_pass(phone)
    ann.do("react", name="Ann", emoji="🔥")
    await sees(phone, phone.page.locator(".reaction"))
    throw(ann, "C")
    await sees(phone, "Ann wins the game")


async def test_news_that_came_while_the_connection_was_down_is_shown_on_return(evening):
    ann, phone = await evening(television=False)
    phone.phone.disconnect()
    ann.do("chat", text="Where is Bob?")
    phone.phone.connect()
    await sees(phone, "Where is Bob?")


async def test_a_knockout_that_ends_the_game_is_seen_and_outdated_banners_go(evening):
    ann, *screens = await evening(rules={"chips": 1, "knockout": True})
    throw(ann, "C")
    await all_see(screens, "Ann is out of the game.")
    assert [ann.do("configure", rules={"knockout": False, "dot_out": True}), ann.do("start")] == [None, None]
    await let_banners_pass(*screens)
    throw(ann, "C", "L", "L", "L")
    await expect(screens[1].page.locator("#banner")).to_have_text(re.compile("^Only Ann has chips[^.]*.$"))
    throw(ann, ".")
    await expect(screens[1].page.locator("#banner")).to_be_empty()


async def test_seat_orders_that_were_discarded_are_not_shown_once_the_game_has_begun(serve, device):
    ann, bob, _ = World().seat("Bob", "Cy", start=False)
    phone = await at_table(device, serve(), bob)
    await hold_clock(phone)
    for name in ("Bob", "Cy", "Ann"):
        assert ann.do("move", name=name, to=0) is None
    assert [ann.do("start"), ann.do("chat", text="Here we go")] == [None, None]
    await sees(phone, phone.page.locator("#banner").get_by_text("Here we go"))
