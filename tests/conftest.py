import asyncio
import contextlib
import itertools

import pytest
from hypothesis import HealthCheck, settings

from tests.support import programs
from tests.support.devices import Devices
from tests.support.pages import devices_in, launched_chromium
from tests.support.servers import Postgres, Server, check_log

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="skip what needs a browser, database server or build"
    )
    parser.addoption(
        "--dice-seed", default="0", help="any text; each test's dice follow from it and the test's id"
    )


def pytest_configure(config):
    programs.quick = config.getoption("--quick")


def pytest_report_header(config):
    return f"dice: --dice-seed={config.getoption('--dice-seed')}"


@pytest.fixture(scope="session", autouse=True)
def shared_environment(tmp_path_factory):
    """No test sees the developer's language, settings or saved games."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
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
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
async def own_tasks():
    """The event loop outlives a test, but the tasks that the test started do not."""
    before = asyncio.all_tasks()
    yield
    if left := asyncio.all_tasks() - before - {asyncio.current_task()}:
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


@pytest.fixture(scope="session")
async def chromium():
    async with launched_chromium() as launched:
        yield launched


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
