"""The same game for a player who is blind, or has no mouse."""

import re

import pytest
from playwright.async_api import expect

from leftrightcenter.engine.rules import VARIATIONS
from tests.support.bridge import person_at, table_of, with_bots
from tests.support.pages import DESKTOP, FIRST_BOT, PHONE, SECOND_BOT, Person, axe_findings, play_out
from tests.support.programs import until


def wording(line, name, brief=False):
    phrases = [(phrase.get("you", {}).get(name), phrase) for phrase in line["phrases"]]
    return " ".join(
        mine or phrase["text"] for mine, phrase in phrases if mine or not (brief and phrase.get("detail"))
    )


async def tab_to(person, name):
    for _ in range(80):
        if (
            await person.page.evaluate(
                "(node => node.ariaLabel ?? node.labels?.[0]?.innerText ?? node.innerText)(document.activeElement)"
            )
            == name
        ):
            return
        await person.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


async def test_a_game_by_keyboard_alone_with_focus_on_roll_throughout(serve, device):
    ann = await device(serve(), DESKTOP)
    keys = ann.page.keyboard
    await ann.page.goto(ann.origin)
    await expect(ann.control("Your name")).to_be_visible()
    await tab_to(ann, "Your name")
    await keys.type("Carlos")  # its letters are keys too
    await tab_to(ann, "New table")
    await keys.press("Enter")
    await expect(ann.button("Add bot")).to_be_visible()
    await tab_to(ann, "Add bot")
    await keys.press("Enter")
    await expect(ann.button("Start")).to_be_visible()
    await keys.press("Shift+Tab")
    await keys.press("Enter")
    await expect(ann.roll).to_be_focused()
    await ann.roll.evaluate("node => node.addEventListener('blur', () => { window.blurred = true })")
    answers = {
        "c": "The pot is empty.",
        "s": "You have 3 chips.",
        "t": "Your turn",
        "l": "Nobody has",
        "?": "Keys: R",
    }
    for key, answer in answers.items():
        await keys.press(key)
        await expect(ann.page.locator("#answer")).to_contain_text(answer)
    await play_out(ann, move=lambda person: keys.press("r"))
    await expect(ann.button("Play again")).to_be_visible()
    assert await ann.page.evaluate("[document.activeElement.id, window.blurred]") == ["roll", None]


async def test_a_game_by_buttons_alone_with_the_keys_turned_off(serve, device):
    (phone,) = table_of(bots=2, rules={"die": "wild", "round_limit": 4})
    ann = await person_at(device, serve(), phone)
    await expect(ann.roll).to_be_enabled()
    await ann.unfold("Add a player on this device")
    await ann.control("The other player’s name").press_sequentially("rcs?")
    await ann.unfold("On this device")
    await ann.control("Single-key shortcuts").uncheck()
    await ann.roll.press("r")
    answers = {
        "Pot": "pot is empty",
        "Chips": f"{SECOND_BOT} has 3",
        "Whose turn": "Your turn",
        "Last dice": "Nobody",
        "Help": "A wild",
    }
    await ann.shut()
    for name, answer in answers.items():
        await ann.ask(name)
        await expect(ann.page.locator("#answer")).to_contain_text(answer)
    assert [message["type"] for message in ann.sent].count("roll") == 0
    assert len(await ann.heard("answer")) == len(answers)
    await play_out(ann, move=with_bots(phone.world, Person.tap))
    await expect(ann.log.locator("p").last).to_contain_text(re.compile("wins|You win"))


@pytest.mark.parametrize("brief", [False, pytest.param(True, marks=pytest.mark.full)])
async def test_announcements_equal_events_for_a_whole_game(serve, device, brief):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    await ann.unfold("On this device")
    await ann.control("Brief wording").set_checked(brief)
    await ann.control("Announce every roll in full").check()
    await ann.host("Ann", bots=4)
    await ann.open("rules")
    await ann.control("Variation").select_option("roll-off")
    await ann.press("Start")
    await play_out(ann)
    await expect(ann.button("Play again")).to_be_visible()
    updates = [message for message in ann.received if message["type"] == "update"]
    lines = [wording(line, "Ann", brief) for update in updates for line in update["lines"]]
    assert len(set(lines)) < len(lines)  # some were identical
    assert any(text.startswith("You roll ") for text in lines)
    expected = ["Invite somebody, or add a bot."]
    for update in updates:
        expected += [wording(line, "Ann", brief) for line in update["lines"]]
        if update["game"] and update["game"]["actor"] == 0:
            expected.append(update["game"]["prompt"][0]["you"]["Ann"])
    told = await ann.told()
    assert told == " ".join(expected)
    assert told.count("Your turn") == sum(message["type"] == "roll" for message in ann.sent)
    assert {region for region, _ in await ann.page.evaluate("heard")} == {"announcer"}
    assert await ann.log.locator("p").all_text_contents() == lines

    await ann.page.reload()
    await expect(ann.log.locator("p").last).to_have_text(lines[-1])
    assert (
        await ann.told() == " ".join(await ann.page.locator("#headline, #outcome").all_inner_texts()).strip()
    )


async def test_no_announcement_is_the_same_text_as_the_last_which_orca_would_drop(serve, device):
    ann = await person_at(device, serve(), *table_of(bots=1, start=False))
    await ann.press("Start")
    await ann.told()
    for _ in range(3):
        await ann.ask("Pot")
    await ann.page.wait_for_function("() => heard.filter(([region]) => region === 'answer').length >= 3")
    await ann.told()
    first, second, third = await ann.heard("answer")
    assert first != second != third
    assert {text.strip() for text in (first, second, third)} == {"The pot is empty."}
    assert not set(await ann.heard("announcer")) & set(await ann.log.locator("p").all_text_contents())


async def test_a_reload_returns_to_roll_which_has_no_description_to_chatter(serve, device):
    ann = await person_at(device, serve(), *table_of(bots=1))
    await expect(ann.roll).to_be_enabled()
    await ann.page.reload()
    await expect(ann.roll).to_be_focused()
    await expect(ann.roll).to_have_accessible_description("")
    assert await ann.told() == "Your turn: roll 3 dice."


async def test_pictures_made_of_text_are_not_read_out(serve, device):
    (phone,) = table_of(bots=5, start=False)
    assert [phone.do("configure", rules={"teams": True}), phone.do("start")] == [None, None]
    assert phone.world.play_out(phone)
    ann = await person_at(device, serve(), phone)
    await expect(ann.page.locator("#result")).to_contain_text(re.compile("🏆.* win", re.DOTALL))
    assert not re.search("[🏆🤖]", await ann.page.locator("#result").aria_snapshot())
    await ann.open("rules")
    await ann.control("Variation").select_option(next(key for key in VARIATIONS if VARIATIONS[key].endless))
    await expect(ann.control("Round limit")).to_have_value("15")
    await ann.type("Round limit", "")
    await expect(ann.page.locator("#warnings")).to_contain_text("⚠")
    await ann.customize()
    await ann.control("Teams").check()
    await expect(ann.page.locator("#seats")).to_contain_text("team 2")
    await ann.open("players")
    for part in ("#room", "#seats .who >> nth=0"):
        assert not re.search("[🏆⚠▲■👑🤖]", await ann.page.locator(part).aria_snapshot())


async def test_nobody_elses_action_disturbs_focus_or_a_half_made_choice(serve, device):
    server, (phone,) = serve(), table_of(bots=1, start=False)
    ann = await person_at(device, server, phone)
    await ann.open("rules")
    await ann.control("A chip is worth").press_sequentially("0.2")
    bob = await person_at(device, server, phone.world.phone("Bob"))
    await bob.type("Your name", "Bob")
    await expect(ann.page.locator("#seats li")).to_have_count(3)
    await expect(ann.control("A chip is worth")).to_be_focused()
    await ann.page.keyboard.type("5\n")
    await expect(bob.page.locator("#ante")).to_contain_text("Each chip is worth $0.25.")
    await bob.agree()
    await bob.open("players")
    await bob.control("Auto-roll").focus()
    await ann.open("players")
    await ann.press("Seat as in the room")
    for name in ("Ann", "Bob"):
        await ann.page.locator("#order button", has_text=name).press("Enter")
    await ann.button("Done").press("Enter")
    await expect(bob.page.locator("#seats li").nth(1)).to_contain_text("Bob")
    await expect(ann.button("Seat as in the room")).to_be_focused()
    await ann.press("Start")
    await expect(bob.log).to_contain_text("begins")
    await expect(bob.control("Auto-roll")).to_be_focused()


@pytest.mark.parametrize(
    ("theme", "size", "only"),
    [("light", PHONE, None), pytest.param("dark", DESKTOP, "color-contrast", marks=pytest.mark.full)],
)
async def test_axe_finds_nothing_on_any_screen(serve, device, pytestconfig, theme, size, only):
    async def check(person, sheets=False):
        """The full run checks the sheets over every screen, and the default run where they hold the most."""
        assert await axe_findings(person, only, sheets or pytestconfig.getoption("--all")) == []

    server = serve()
    ann, bob = [await device(server, size, color_scheme=theme) for _ in range(2)]
    await ann.page.goto(ann.origin + "/t/1")
    await expect(ann.page.get_by_role("alert")).not_to_be_empty()
    await check(ann)
    await ann.host("Ann")
    await bob.page.goto(ann.page.url)
    await bob.type("Your name", "ann")
    await bob.press("That is me: ask for my seat back")
    await expect(ann.button("Refuse")).to_be_visible()
    await check(bob)
    await check(ann)
    await ann.press("Refuse")
    await bob.type("Your name", "Bob")
    await ann.share_with("Cy")
    await ann.open("rules")
    await ann.unfold("More rules")
    await ann.control("Variation").select_option("wild")
    await ann.control("Real dice").check()
    await ann.control("Show chances all the time").check()
    await ann.type("A chip is worth", "1")
    await bob.agree()
    await ann.press("Start")
    for face in ("wild", "center", "dot"):
        await ann.press(face)
    await expect(ann.button("Take from Bob (3)")).to_be_visible()
    await check(ann)
    await ann.press("Take from Bob (3)")
    await bob.unfold("End the game early")
    await bob.button("Offer the equal split").click(timeout=90_000)
    await expect(ann.button("Agree as Cy")).to_be_visible()
    await check(ann, sheets=not only)
    for name in ("Ann", "Cy"):
        await tab_to(ann, f"Agree as {name}")
        await ann.page.keyboard.press("Enter")
        await expect(bob.log).to_contain_text(f"{name} agrees")
    await ann.open("score")
    await expect(ann.page.locator("#story")).to_be_visible(timeout=90_000)
    await check(ann, sheets=True)
    await ann.open("rules")
    await ann.control("Real dice").uncheck()
    await ann.press("Play again")
    await until(lambda: bob.game["phase"] == "roll")
    await check(bob, sheets=not only)
    await check(ann)


async def test_spoken_narration_says_what_the_log_says(serve, device):
    ann = await person_at(device, serve(), *table_of(start=False))
    await ann.page.evaluate(
        """() => {
          window.spoken = [];
          window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
          speechSynthesis.getVoices = () => [{ lang: "en-US", localService: true }];
          speechSynthesis.speak = (u) => spoken.push([u.text, u.lang]);
        }"""
    )
    await ann.press("Add bot")
    await expect(ann.log).to_contain_text(FIRST_BOT)
    await ann.unfold("On this device")
    await ann.control("Read the game aloud").check()
    await ann.press("Add bot")
    await expect(ann.log).to_contain_text(SECOND_BOT)
    assert await ann.page.evaluate("spoken") == [
        ["Read the game aloud", "en-US"],
        ["", "en-US"],  # for an iPhone, in case its voices had not been listed at the first touch
        [f"{SECOND_BOT} takes a seat.", "en-US"],
    ]
