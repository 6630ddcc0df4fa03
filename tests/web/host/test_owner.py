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
    await stand_in.person.open("score")
    await expect(stand_in.person.button("Clear the standings")).to_be_hidden()
    await stand_in.page.locator("#payments").get_by_label("Paid: Cy pays you $1.00.").check()

    debtor = await at_table(device, server, cy)
    await expect(debtor.page.locator("#own-debts")).to_contain_text("Marked by Bob")
    await expect(debtor.page.locator("#own-debts input")).to_have_count(0)

    await owner.page.go_back()
    await sees(owner, "While you were away")
    await expect(owner.page.locator("#news")).to_contain_text("Bob marks as paid")
    world.wait(1)
    for fold, name in (("Standings", "Clear the standings"), ("Manage the table", "Delete the table")):
        await owner.person.unfold(fold)
        await owner.person.press(name)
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
