"""What the page offers to a table's owner, to a stand-in and to whoever runs the server."""

from playwright.async_api import expect

from tests.support.bridge import at_table, sees
from tests.support.pages import MOVING
from tests.support.programs import until
from tests.support.world import GRACE, World, throw


async def test_a_stand_in_cannot_destroy_and_the_owner_is_told_what_was_done(serve, device):
    world, server = World(), serve()
    ann, bob, cy = world.seat("Bob", "Cy", real_dice=True, stake="$1", rules={"chips": 1})
    throw(ann, "C", ".", "C")  # Ann and Cy each owe Bob a dollar.
    owner, stand_in = await at_table(device, server, ann), await at_table(device, server, bob)
    await expect(owner.page.locator("#result")).to_be_visible()
    await owner.page.goto("about:blank")
    ann.disconnect()
    world.wait(GRACE + 1)
    await stand_in.person.open("players")
    await expect(stand_in.person.button("Remove Cy")).to_be_visible()
    await expect(stand_in.page.locator("#seats li").first).to_contain_text("owner")
    for name in ("Remove Ann", "Rename Ann"):
        await expect(stand_in.person.button(name)).to_be_hidden()
    await stand_in.person.unfold("Manage the table")
    await expect(stand_in.person.button("Delete the table")).to_be_hidden()
    await expect(stand_in.page.get_by_text("Only the owner, Ann, can delete the table")).to_be_visible()
    await expect(stand_in.person.button("Clear the standings")).to_be_hidden()
    await stand_in.person.open("score")
    await stand_in.page.locator("#payments").get_by_label("Paid: Cy pays you $1.00.").check()

    debtor = await at_table(device, server, cy)
    await debtor.person.open("score")
    await expect(debtor.page.locator("#payments")).to_contain_text("Marked by Bob")
    await expect(debtor.page.locator("#payments input")).to_have_count(0)

    await owner.page.go_back()
    await sees(owner, "While you were away")
    await expect(owner.page.locator("#news")).to_contain_text("Bob marks as paid")
    world.wait(1)
    await owner.person.unfold("Manage the table")
    for name in ("Clear the standings", "Delete the table"):
        await owner.person.button(name).press("Enter")
        await expect(owner.person.dialog).to_contain_text("Not paid yet: Ann pays Bob $1.00.")
        await expect(owner.person.dialog).not_to_contain_text("Cy")
        await owner.person.press("Cancel")


async def test_the_owner_is_told_when_ownership_would_go_too(serve, device):
    world = World()
    ann, _ = world.seat("Bob", start=False)
    owner = await at_table(device, serve(), ann)
    await owner.person.open("players")
    await owner.person.press("Make Bob the host")
    await expect(owner.person.dialog).to_contain_text("ownership goes with it")
    await owner.person.press("Cancel")
    for name in ("Bob", "Ann"):
        other = world.phone(name)
        other.connect()
        other.do("claim", name=name)
    claims = owner.page.locator("#claims .card")
    await expect(claims).to_have_count(2)
    await expect(claims.filter(has_text="ownership goes with it")).to_contain_text("the seat of Ann")


async def test_the_operators_key_leaves_the_address_and_lets_a_watcher_name_the_owner(serve, device):
    world = World()
    ann, bob = world.seat("Bob", start=False)
    watcher = world.phone("Operator", operator=True)
    phone = await at_table(device, serve(), watcher)
    table = phone.page.url
    await phone.page.goto(f"{phone.person.origin}/#operator=k-e_y")
    await expect(phone.page).to_have_url(f"{phone.person.origin}/")
    await phone.page.goto(f"{table}/tv")
    await expect(phone.page.locator("body[data-screen]")).to_be_attached()
    await phone.page.goto(table)
    await phone.person.press("Just watch")
    hellos = [message for message in phone.sent if message["type"] == "hello"]
    assert [hello.get("operator") for hello in hellos] == [None, None, "k-e_y"]
    await phone.person.open("players")
    await expect(phone.person.button("Make owner: Ann")).to_be_hidden()
    await phone.person.confirm("Make owner: Bob", "Make owner")
    await until(lambda: ann.table["owner"] == bob.device)


async def test_whoever_is_put_out_while_dice_tumble_is_not_shown_the_table_again(serve, device):
    world, server = World(), serve()
    ann, bob, _ = world.seat("Bob", "Cy", rules={"chips": 9})
    screens = [await at_table(device, server, phone, **MOVING) for phone in (bob, world.phone("Eve"))]
    ann.do("roll")
    assert [ann.do("configure", locked=True), ann.do("remove", name="Bob")] == [None, None]
    for screen in screens:
        await expect(screen.page.get_by_role("alert")).to_contain_text("locked")
        await screen.page.clock.run_for(5000)
        await expect(screen.page.locator("body")).to_have_attribute("data-screen", "front")
        await expect(screen.page.locator("#room")).to_be_hidden()


async def test_a_small_phone_has_room_for_the_news_the_stake_and_the_result(serve, device):
    world = World()
    ann, bob, _ = world.seat("Bob", "Cy", real_dice=True, stake="$150", rules={"chips": 1})
    throw(ann, "C", ".", "C")
    owner = await at_table(device, serve(), ann, size={"width": 360, "height": 640})
    await expect(owner.page.locator("#result")).to_be_visible()
    gaps = await owner.page.locator("#scores tbody tr").evaluate_all(
        """(rows) => rows.flatMap((row) => [...row.children]
          .map((cell) => cell.firstChild.getBoundingClientRect())
          .flatMap((box, at, boxes) => at ? [box.left - boxes[at - 1].right] : []))"""
    )
    assert min(gaps) >= 10
    await owner.page.goto("about:blank")
    ann.disconnect()
    world.wait(GRACE + 1)
    assert [bob.do("configure", stake="$600"), bob.do("rename", name="Cy", to="Cyrus")] == [None, None]
    await owner.page.go_back()
    await sees(owner, "While you were away")
    world.wait(1)
    for part in map(owner.person.button, ("I'm in", "Play again", "Score")):
        await sees(owner, part)
    fits = "document.documentElement.scrollHeight <= innerHeight"
    assert await owner.page.evaluate(fits)
    await owner.person.open("score")
    assert await owner.page.evaluate(fits)
    await owner.person.shut()
    await sees(owner, "While you were away")


async def test_deleting_during_a_game_says_that_it_is_lost(serve, device):
    ann, _ = World().seat("Bob")
    owner = await at_table(device, serve(), ann)
    await owner.person.unfold("Manage the table")
    await owner.person.press("Delete the table")
    await expect(owner.person.dialog).to_contain_text("The game under way is lost too.")
    await expect(owner.page.locator("#dialog-yes")).to_have_class("danger")
