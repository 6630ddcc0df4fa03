"""Names and numbers, as people really type them."""

from playwright.async_api import expect

from tests.support.pages import FIRST_BOT
from tests.support.programs import until

OTHER = "The other player’s name"


async def test_commas_part_names_and_start_waits_for_a_name_that_was_refused(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    await ann.control("Your name").fill("Ann, Mom")
    await ann.press("Pass and play")
    await ann.type(OTHER, "Mia，Tyler,")
    await expect(ann.page.locator("#seats b")).to_have_text(["Ann", "Mom", "Mia", "Tyler"])
    await ann.control(OTHER).fill("mia, Zoe")
    await ann.press("Start")
    await expect(ann.page.get_by_role("alert")).to_contain_text("is taken")
    await expect(ann.control(OTHER)).to_have_value("mia")
    assert "start" not in [message["type"] for message in ann.sent]
    await ann.control(OTHER).fill("Mia B")
    await ann.button("Start").press("Enter")
    await until(lambda: ann.game)
    assert ann.table["setup"]["names"] == ["Ann", "Mom", "Mia", "Tyler", "Zoe", "Mia B"]


async def test_enter_plays_now_at_the_table_of_the_same_person(serve, device):
    person, tables = await device(serve()), []
    for name in ("Zoe", "zoe", FIRST_BOT):
        await person.page.goto(person.origin)
        await person.type("Your name", name)
        await expect(person.roll).to_be_enabled()
        tables.append(person.path)
    assert tables[0] == tables[1] != tables[2]


async def test_a_time_limit_takes_its_unit_and_no_decoder_speaks(serve, device):
    ann = await (await device(serve())).host("Ann")
    await ann.unfold("More rules")
    await ann.type("Seconds for a turn", "30s")
    await until(lambda: ann.table["timer"] == 30)
    await ann.type("Seconds for a turn", "soon")
    await expect(ann.page.get_by_role("alert")).to_contain_text("Type a whole number")
