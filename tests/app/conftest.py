import os
import shutil

import pytest

from tests.support.app import Host, alone, build
from tests.support.programs import ROOT


def once(factory, name, make):
    """One build for all of a run's processes."""
    base = factory.getbasetemp().parent if "PYTEST_XDIST_WORKER" in os.environ else factory.getbasetemp()
    with alone(base / f"{name}-build"):
        if not (base / name / "index.html").exists():
            make(base / name)
    return base / name


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    return once(tmp_path_factory, "app", build)


@pytest.fixture(scope="session")
def next_app(app, tmp_path_factory):
    """A build whose page and whose Python both differ."""

    def make(folder):
        root = tmp_path_factory.mktemp("next")
        for name in ("src", "scripts"):
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("LICENSE", "package-lock.json"):
            shutil.copy(ROOT / name, root)
        for name in ("node_modules", "build"):
            (root / name).symlink_to(ROOT / name)
        package = root / "src" / "leftrightcenter"
        with (package / "app" / "web" / "app.js").open("a") as file:
            file.write("window.upgraded = true;\n")
        with (package / "app" / "handlers.py").open("a") as file:
            file.write("UPGRADED = True\n")
        build(folder, root)

    return once(tmp_path_factory, "next-app", make)


@pytest.fixture
def host(app, tmp_path):
    host = Host(tmp_path / "host", app).start()
    yield host
    host.stop()
