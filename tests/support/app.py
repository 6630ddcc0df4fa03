"""The app of scripts/app, on a plain file server under a sub-path."""

import asyncio
import contextlib
import fcntl
import functools
import http.server
import itertools
import json
import re
import shutil
import subprocess
import threading

from playwright.async_api import expect

from tests.support.clock import with_clock
from tests.support.pages import devices_in
from tests.support.programs import ROOT, need, not_quick

PATH = "/games/dice/"
CACHE = "await caches.open((await caches.keys())[0])"
READY = "Ready to play without a network."

# Passes on what the table says, as a server's socket would, and lets a test speak to it.
TAP = """
window.Worker = class extends Worker {
  postMessage(message) {
    if (message.role === "table") {
      window.table = this;
      this.addEventListener("message", ({ data }) => data.startsWith('[0,"say"') && noteSaid(JSON.parse(data)[3]));
    }
    super.postMessage(message);
  }
};
"""

# After two starts of the odds' worker that were killed, the app does not start it unasked for the day.
NO_ODDS = """
if (location.protocol === "http:")
  localStorage["lrc.v1.crashes.odds"] = JSON.stringify({ [new Date().toDateString()]: 2 });
"""

SAVE_IMAGE = f"""async () => {{
  const cache = {CACHE};
  const key = (await cache.keys()).find(({{ url }}) => url.includes("?image="));
  const href = URL.createObjectURL(await (await cache.match(key)).blob());
  Object.assign(document.createElement("a"), {{ href, download: "image" }}).click();
  return new URL(key.url).search;
}}"""
RESTORE_IMAGE = """async ([home, query]) =>
  (await caches.open(`lrc ${home}`)).put(home + query, await fetch("/image", { cache: "no-store" }))"""


@contextlib.contextmanager
def alone(path):
    """Keep the run's other processes waiting while this one makes `path`."""
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def build(folder, root=ROOT):
    not_quick("a build")
    need("Node", "npm")
    done = subprocess.run([root / "scripts" / "app", folder], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return folder


class Host:
    """Python's own file server. It can be stopped and started again, and `spoil` may change what it sends."""

    def __init__(self, folder, app):
        self.folder, self.port, self.asked, self._server = folder, 0, [], None
        self.spoil = lambda name, body: body
        self.publish(app)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{PATH}"

    def publish(self, app):
        self.app = app
        shutil.rmtree(self.folder / PATH[1:], ignore_errors=True)
        shutil.copytree(app, self.folder / PATH[1:])

    def start(self):
        host = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def copyfile(self, source, outputfile):
                name = self.path.removeprefix(PATH)
                host.asked.append(name)
                outputfile.write(host.spoil(name, source.read()))

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", self.port), functools.partial(Handler, directory=self.folder)
        )
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if server := self._server:
            self._server = None
            server.shutdown()
            server.server_close()


async def kept(page):
    """The addresses in the app's cache."""
    return await page.evaluate(f"async () => (await ({CACHE}).keys()).map(({{ url }}) => url)")


async def until_imaged(page):
    """Wait until the image of Python's memory is kept, which the next start begins from."""
    async with asyncio.timeout(90):
        while not any("?image=" in url for url in await kept(page)):
            await asyncio.sleep(0.1)


async def until_fetched(page, app):
    """Wait until every file of the build in the folder `app` is in the cache."""
    build = json.loads(
        re.search(r'id="build"[^>]*>(.*?)</script>', (app / "index.html").read_text("utf-8"), re.S)[1]
    )
    wanted = {file["url"] for file in build["files"].values()}
    async with asyncio.timeout(90):
        while wanted - {url.rpartition("/")[2] for url in await kept(page)}:
            await asyncio.sleep(0.1)


async def owner(device, host, clock=False, odds=True, **options):
    """Somebody with the app's address, which they have not opened yet. The `odds` cost a second Python."""
    person = await device(host, **options)
    if clock:
        await with_clock(person)
    if not odds:
        await person.page.add_init_script(NO_ODDS)
    person.origin = host.url
    await person.page.expose_function("noteSaid", lambda text: person.received.append(json.loads(text)))
    await person.page.add_init_script(TAP)
    return person


async def _open(person, host):
    await person.page.goto(host.url)
    await expect(person.page.locator("footer")).to_contain_text(READY, timeout=90_000)
    return person


async def newly_installed(device, host, **options):
    """Somebody on their first visit, whose Python has started from nothing."""
    return await _open(await owner(device, host, **options), host)


async def _shared_image(browser, host):
    """The image of Python's memory from one installation for the whole run, and the query that it is kept under."""
    image, query = host.app.with_suffix(".image"), host.app.with_suffix(".query")
    with alone(image):
        if not query.exists():
            async with devices_in(browser, itertools.repeat("image")) as device:
                page = (await newly_installed(device, host)).page
                await until_imaged(page)
                async with page.expect_download() as download:
                    kept_under = await page.evaluate(SAVE_IMAGE)
                await (await download.value).save_as(image)
                query.write_text(kept_under)
    return image, query.read_text()


async def installed(device, host, **options):
    """Somebody who has had the app for a while, so that Python starts from its image, which is much quicker."""
    person = await owner(device, host, **options)
    image, query = await _shared_image(person.page.context.browser, host)
    if not (host.folder / "image").exists():
        (host.folder / "image").symlink_to(image)
    await person.page.goto(f"{host.url}manifest.json")  # any page of that origin but the app
    await person.page.evaluate(RESTORE_IMAGE, [host.url, query])
    return await _open(person, host)


async def gather(person, *others, bots=0):
    """Ann opens a table, at the instant pace. An open front page is not loaded again, as that restarts Python."""
    if person.page.url != person.origin:
        await person.page.goto(person.origin)
    await person.page.get_by_role("textbox", name="Your name").fill("Ann")
    await person.press("New table")
    for _ in range(bots):
        await person.button("Add bot").press("Enter")
    await expect(person.page.locator("#seats li")).to_have_count(bots + 1)
    for name in others:
        await person.type("The other player’s name", name)
        await expect(person.page.locator("#seats")).to_contain_text(name)
    await person.open("rules")
    await person.control("Pace").select_option("instant")
