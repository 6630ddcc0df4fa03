import asyncio
import contextlib
import gc
import itertools
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.support import programs
from tests.support.devices import Devices
from tests.support.pages import SharedChromium, devices_in, launched_chromium
from tests.support.servers import Postgres, Server, check_log
from tests.support.tunnels import Cloudflared

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These need the signals, file locks or terminals of Unix.
UNIX_ONLY = [
    "app",
    "server/test_durability.py",
    "server/test_password.py",
    "server/tunnel",
    "terminal/test_on_a_terminal.py",
    "test_other_systems.py",
    "web",
]
collect_ignore = UNIX_ONLY if sys.platform == "win32" else []

SLOW_FIXTURES = [{"shared_chromium", "shared_server"}, {"postgres", "serve", "cloudflared"}]  # slowest first


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip what needs a browser, a server or a build")
    parser.addoption("--with-serve", action="store_true", help="with --quick, keep what needs only lrc serve")
    parser.addoption("--all", action="store_true", help="also run the tests that are marked as full")
    parser.addoption(
        "--dice-seed", default="0", help="any text; each test's dice follow from it and the test's id"
    )


def pytest_configure(config):
    programs.quick = config.getoption("--quick")
    programs.with_serve = config.getoption("--with-serve")
    # A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    # The same goes for a hang-up under nohup. A handler that does nothing is not inherited.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_xdist_auto_num_workers():
    """Tests wait a good deal, so two more workers than there are cores keep them all busy."""
    return (os.cpu_count() or 1) + 2


def pytest_collection_modifyitems(config, items):
    """The long tests go first, so that no worker is left to run one alone at the end."""
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]
    items.sort(key=lambda item: [not fixtures & set(item.fixturenames) for fixtures in SLOW_FIXTURES])
    # These are spread out, or all the workers would wait for the one that builds the app.
    longest = [item for item in items if (mark := item.get_closest_marker("timeout")) and mark.args[0] >= 600]
    longest += [item for item in items if "app" in item.fixturenames and item not in longest]
    items[:] = [item for item in items if item not in longest]
    for place, item in enumerate(longest):
        items.insert(6 * place, item)


def pytest_report_header(config):
    return f"dice: --dice-seed={config.getoption('--dice-seed')}"


def pytest_collection_finish():
    """The garbage collector need not go through the tests and their libraries again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def shared_environment(tmp_path_factory):
    """No test sees the developer's language, settings or saved games."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv(programs.DATA_HOME, str(tmp_path_factory.mktemp("data")))
        monkeypatch.setenv("LANG", "C.UTF-8")
        for name in (
            "LANGUAGE",
            "LC_ALL",
            "LC_MESSAGES",
            "LC_MONETARY",
            "NO_COLOR",
            "PYTHONDONTWRITEBYTECODE",
        ):
            monkeypatch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def own_environment(tmp_path, monkeypatch):
    """No test sees another's settings or saved games."""
    monkeypatch.setenv(programs.DATA_HOME, str(tmp_path / "data"))


@pytest.fixture(autouse=True)
async def own_tasks():
    """The event loop outlives a test, but the tasks that the test started do not. Yields the set of those that stay."""
    staying = asyncio.all_tasks()
    yield staying
    if left := asyncio.all_tasks() - staying - {asyncio.current_task()}:
        for task in left:
            task.cancel()
        await asyncio.wait(left, timeout=30)


@pytest.fixture
def dice_seed(request):
    """It does not depend on which worker runs the test, or on what ran before."""
    return f"{request.config.getoption('--dice-seed')} {request.node.nodeid}"


@pytest.fixture
def serve(tmp_path, dice_seed):
    """Starts servers, stops them afterwards, and fails the test if one met an error that it did not expect."""
    servers = []

    def serve(*options, start=True, **settings):
        servers.append(
            server := Server(tmp_path, *options, seed=f"{dice_seed} server {len(servers)}", **settings)
        )
        return server.start() if start else server

    yield serve
    started = [server for server in servers if server.process]
    for server in started:
        server.stop()
    for server in started:
        check_log(server.log)


@pytest.fixture
def cloudflared(monkeypatch, tmp_path):
    return Cloudflared(monkeypatch, tmp_path)


@pytest.fixture(scope="session")
async def shared_chromium():
    shared = SharedChromium()
    yield shared
    await shared.close()


@pytest.fixture
async def chromium(shared_chromium, own_tasks):
    before = asyncio.all_tasks()
    launched = await shared_chromium.running()
    own_tasks |= asyncio.all_tasks() - before  # Playwright's, if it has just started
    return launched


@pytest.fixture
def browser(chromium, dice_seed):
    """`async with browser(*flags, tolerate=...) as device` is the `device` fixture with options.

    Flags get a Chromium of their own. An error of the page fails the test unless it contains `tolerate`.
    """
    seeds = (f"{dice_seed} tab {number}" for number in itertools.count())

    @contextlib.asynccontextmanager
    async def browser(*flags, tolerate=None):
        async with (
            launched_chromium(*flags) if flags else contextlib.nullcontext(chromium) as launched,
            devices_in(launched, seeds, tolerate) as device,
        ):
            yield device

    return browser


@pytest.fixture
async def device(browser):
    async with browser() as device:
        yield device


@pytest.fixture
async def devices():
    async with Devices() as devices:
        yield devices


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    server.start()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "tables.sqlite3")
    return request.getfixturevalue("postgres").new_database()
