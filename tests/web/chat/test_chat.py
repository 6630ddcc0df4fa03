"""The chat loses nothing, shows what is unread, and knows who speaks."""

from playwright.async_api import expect

from tests.support.bridge import person_at, table_of
from tests.support.programs import until


async def ann_and_bob(server, device):
    """Ann at her page, and Bob's phone."""
    ann, bob = table_of("Bob", start=False)
    return await person_at(device, server, ann), bob


async def write(person, text):
    await person.unfold("Chat")
    await person.type("Message", text)


async def test_a_message_on_a_stalled_connection_shows_as_unsent_and_arrives_once(serve, device):
    server = serve()
    ann = await (await device(server)).host("Ann")
    bob = await device(server)
    await bob.page.clock.install()
    stalled, chats = set(), []

    def relay(page_end):
        server_end = page_end.connect_to_server()

        def up(text):
            if '"chat"' in text:
                chats.append(text)
                if len(chats) <= 2:
                    stalled.add(page_end)
            # The first try is lost on its way, and the second is only not confirmed.
            if page_end not in stalled or len(chats) == 2:
                server_end.send(text)

        page_end.on_message(up)
        server_end.on_message(lambda text: page_end in stalled or page_end.send(text))

    await bob.page.route_web_socket("**/ws", relay)
    await bob.join(ann, "Bob")
    await write(bob, "hello")
    await expect(bob.page.locator("#chat")).to_have_text("Not sent yet: hello")
    for tries in (2, 3):
        await bob.page.clock.fast_forward(3000)  # The page waits so long for an answer.
        await until(lambda: len(chats) >= tries)  # noqa: B023
    await write(bob, "there")
    await expect(bob.page.locator("#chat p")).to_have_text(["You say: hello", "You say: there"])
    await expect(ann.page.locator("#chat p")).to_have_text(["Bob says: hello", "Bob says: there"])


async def test_a_refused_message_comes_back_to_the_box(serve, device):
    ann, _ = await ann_and_bob(serve(), device)
    await write(ann, "ring \a")
    await expect(ann.page.get_by_role("alert")).to_contain_text("plain text")
    await expect(ann.control("Message")).to_have_value("ring \a")
    await expect(ann.page.locator("#chat p")).to_have_count(0)


async def test_chat_outlasts_a_new_game_and_a_reload(serve, device):
    ann, bob = await ann_and_bob(serve(), device)
    await write(ann, "good luck")
    await until(lambda: "good luck" in bob.said())
    await ann.page.reload()
    await ann.press("Start")
    await until(lambda: bob.game)
    assert bob.world.play_out(bob)
    await ann.press("Play again")
    await until(lambda: ann.game["phase"] != "over")
    await ann.page.reload()
    await expect(ann.page.locator("#chat p")).to_have_text(["You say: good luck"])


async def test_the_mark_for_unread_stays_until_the_chat_is_opened(serve, device):
    server = serve()
    ann, phone = await ann_and_bob(server, device)
    bob = await person_at(device, server, phone)
    mark = ann.page.locator("#chat-tab[data-unread]")
    await write(bob, "hello")
    await expect(mark).to_have_count(1)
    await expect(bob.page.locator("#chat-tab[data-unread]")).to_have_count(0)
    await ann.page.reload()
    await expect(mark).to_have_count(1)
    await ann.unfold("Chat")
    await expect(mark).to_have_count(0)
    await ann.page.reload()
    await expect(ann.page.locator("#chat")).to_contain_text("hello")
    await expect(mark).to_have_count(0)


async def test_only_a_shared_phone_asks_who_is_writing(serve, device):
    server = serve()
    ann, phone = await ann_and_bob(server, device)
    assert phone.do("join", name="Cy") is None
    bob = await person_at(device, server, phone)
    await write(bob, "one")
    await bob.control("Who is writing").select_option("Cy")
    await write(bob, "two")
    await expect(ann.page.locator("#chat p")).to_have_text(["Bob says: one", "Cy says: two"])
    await ann.unfold("Chat")
    await expect(ann.control("Message")).to_be_visible()
    await expect(ann.control("Who is writing")).to_have_count(0)


async def test_arriving_lines_leave_the_box_where_it_is(serve, device):
    ann, bob = await ann_and_bob(serve(), device)
    await ann.page.evaluate("document.body.style.overflowAnchor = 'none'")  # as in Safari
    await ann.unfold("Chat")
    await ann.control("Message").click()
    before = await ann.control("Message").bounding_box()
    for word in ("one", "two", "three"):
        assert bob.do("chat", text=f"{word} " * 30) is None
    await expect(ann.page.locator("#chat p")).to_have_count(3)
    assert await ann.control("Message").bounding_box() == before
    await ann.control("Message").fill("hi")
    await ann.press("Send")
    await expect(ann.control("Message")).to_be_focused()
