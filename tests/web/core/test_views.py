"""Views draw all that has changed and nothing else, in any order, and one that fails costs a frame."""

import asyncio
import subprocess

from playwright.async_api import expect

from tests.support.pages import MOVING, play_out
from tests.support.programs import ROOT, need, until

# The board's view looks this element up last, and the roll's animation looks up the other.
BREAK = """(id) => {
  const find = document.getElementById.bind(document);
  window.failures = 0;
  document.getElementById = (wanted) => {
    if (wanted !== id || window.mended) return find(wanted);
    window.failures++;
    throw new Error("broken on purpose");
  };
}"""


async def test_a_failing_view_or_animation_stops_neither_the_others_nor_the_updates(serve, browser, devices):
    server = serve()
    ann, bob = await devices.seated(server, server, start=False, rules={"chips": 9}, pace="quick")
    async with browser(tolerate="broken on purpose") as device:
        watchers = {"felt": await device(server, **MOVING), "board": await device(server, **MOVING)}
        errors = []
        for broken, watcher in watchers.items():
            watcher.page.on("pageerror", errors.append)
            await watcher.page.goto(f"{watcher.origin}/t/{ann.code}")
            await watcher.press("Just watch")
            await watcher.page.evaluate(BREAK, broken)
        await ann.do("start")
        for person in (ann, bob):  # The second update waits while the first is shown.
            await until(lambda: person.my_turn)  # noqa: B023
            assert await person.do("roll") is None
        for watcher in watchers.values():
            await expect(watcher.log).to_contain_text("Bob rolls")
            await expect(watcher.page.locator("#prompt")).to_contain_text("Ann")
            await watcher.page.evaluate("window.mended = true")
        assert await ann.do("roll") is None
        for watcher in watchers.values():
            await expect(watcher.page.locator(".place .count")).to_have_text(
                list(map(str, ann.game["chips"]))
            )
        assert await watchers["felt"].page.evaluate("window.failures") >= 3
        assert errors, "the failure must reach the console"


async def test_a_finalist_who_changes_picture_changes_in_the_middle_of_the_television(serve, device, devices):
    server = serve()
    ann, bob, _ = await devices.seated(
        server, server, server, real_dice=True, start=False, rules={"chips": 1}
    )
    for number in range(6):
        await ann.do("join", name=f"Guest {number}")
    await ann.do("start")
    screen = await device(server, {"width": 1280, "height": 720})
    await screen.page.goto(f"{screen.origin}/t/{ann.code}/tv")
    for face in "C..CCCCCC":
        assert await ann.do("roll", faces=face) is None
    await expect(screen.page.locator("#finalists .avatar")).to_have_text(["🐱", "🐸"])
    assert await bob.do("dress", name="Bob", look=9) is None
    await expect(screen.page.locator("#finalists .avatar")).to_have_text(["🐙", "🐸"])


def unminified(entry):
    script = f"""import {{ bundle }} from "./scripts/esbuild.mjs";
    process.stdout.write(bundle("{entry}", {{ minify: false }}));"""
    command = [need("Node", "node"), "--input-type=module", "--eval", script]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


async def test_the_views_draw_the_same_page_in_the_opposite_order(serve, device):
    async def reverse_views(route):
        script = await asyncio.to_thread(unminified, "web/main.js")
        assert script.count("views.push(view)") == 1
        await route.fulfill(
            body=script.replace("views.push(", "views.unshift("), content_type="text/javascript"
        )

    async def assert_alike(ready):
        # What tells of the past, or of a tap, differs between the two tabs for other reasons.
        outline = """() => [...document.querySelectorAll("#cards, #places, #play, #seats, #settings")]
          .map((node) => [node.hidden, node.innerText, node.querySelectorAll("[hidden]").length])"""
        for tab in (ann, other):
            await expect(tab.page.locator(ready)).to_be_visible()
        seen = await other.page.evaluate(outline), await ann.page.evaluate(outline)
        assert seen[0] == seen[1]

    server = serve()
    ann = await (await device(server)).host("Ann")
    await ann.share_with("Bob")
    other = await device(server, tab_of=ann)
    await other.page.route("**/bundle/main.js*", reverse_views)
    await other.page.goto(ann.page.url)
    await assert_alike("#terms >> text=/minute|second/")
    await other.button("Start").press("Enter")
    await assert_alike("#roll[aria-disabled=false]")
    await expect(other.roll).to_be_focused()
    await play_out(other)
    await assert_alike("#result")


async def test_drawing_keeps_what_is_unchanged_and_a_view_cannot_act(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    found = await ann.page.evaluate(
        """async () => {
          const [{ button, draw, el, keyedList }, { drawFrame, mount }, { send }, { setState }, { on }] =
            await Promise.all(
              ["dom", "views", "socket", "state", "events"].map((name) => import(`/static/core/${name}.js`)));
          const [box, list, found] = [el("div"), el("div"), { refused: [] }];
          document.body.append(box, list);

          draw(box, [button(["Go"], () => (found.handler = "old"))]);
          const first = box.firstChild;
          draw(box, [button(["Go"], () => (found.handler = "new"))]);
          found.kept = box.firstChild === first;
          first.click();
          draw(box, [button(["Stop"], () => {})]);
          found.changed = box.textContent;

          const drawRows = keyedList(() => list, (key) => ({ node: button([key], () => {}), draw() {} }), {
            onFocusLost: () => (found.lost = true),
          });
          drawRows(["a", "b", "c"]);
          list.lastChild.focus();
          drawRows(["c", "d", "a"]);
          found.rows = [list.textContent, document.activeElement.textContent];
          drawRows(["a"]);

          const attempt = (act) => () => () => {
            try { act(); } catch (error) { found.refused.push(error.message.split(";")[0]); }
          };
          mount([attempt(() => send({ type: "ping" })), attempt(() => setState({ online: true }))]);
          on("change", attempt(() => setState({ online: true }))());
          drawFrame({});
          return found;
        }"""
    )
    frozen = 'A view or a listener for "change" must not change the state'
    assert found == {
        "kept": True,
        "handler": "new",
        "changed": "Stop",
        "rows": ["cda", "c"],
        "lost": True,
        "refused": [frozen, "A view must not send a command", frozen],
    }
