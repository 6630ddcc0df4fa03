"""The page's layers, and that nothing happens merely because a module is imported."""

import re
import shutil
import subprocess

from tests.support.programs import ROOT, need

PACKAGE = ROOT / "src" / "leftrightcenter"
WEB, APP = PACKAGE / "web", PACKAGE / "app" / "web"

# A folder imports only from itself and from the layers before it.
LAYERS = [
    {"core"},
    {"ui"},
    {"board"},
    {"show"},
    {"chat", "device", "fairness", "host", "lobby", "play", "score"},
    {"tv"},
    {"."},
    {"app"},
]
# These are run as they are, and nothing imports them.
ENTRY_POINTS = {"main.js", "tv.js", "early.js", "app.js", "worker.js", "service_worker.js"}
SOURCES = [path for path in [*WEB.rglob("*.js"), *APP.rglob("*.js")] if path.parent != WEB / "bundle"]
MODULES = sorted(path for path in SOURCES if path.name not in ENTRY_POINTS)


def folder(path):
    return "app" if path.is_relative_to(APP) else path.parent.relative_to(WEB).as_posix()


def layer(path):
    (number,) = (number for number, folders in enumerate(LAYERS) if folder(path) in folders)
    return number


def test_each_folder_imports_only_from_the_layers_below_it():
    imports = [
        (path, (path.parent / source).resolve())
        for path in SOURCES
        for source in re.findall(r'\bfrom "(\.[^"]+)";', path.read_text("utf-8"))
    ]
    assert len(imports) > len(MODULES)
    assert [(a, b) for a, b in imports if folder(a) != folder(b) and layer(a) <= layer(b)] == []


def test_a_module_only_declares_and_a_feature_keeps_its_variables_in_its_mount():
    def is_service(path):  # A page has one of each.
        return folder(path) in ("core", "ui") or path.name in ("backend.js", "indexeddb.js")

    declarations = {"import", "export", "const", "function", "async", "class"}
    statements = [
        (path, word)
        for path in MODULES
        for word in re.findall(r"^[A-Za-z]\w*", path.read_text("utf-8"), re.MULTILINE)
        if word not in declarations and not (word == "let" and is_service(path))
    ]
    assert statements == []


def test_the_modules_can_be_imported_where_there_is_no_document(tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    (web / "package.json").write_text('{"type": "module"}')
    paths = [path.relative_to(WEB).as_posix() for path in MODULES if folder(path) != "app"]
    imports = "".join(f'await import("./{path}");' for path in paths)
    # Node 18 has no global crypto, which the device's token is drawn from.
    (web / "all.js").write_text(f'globalThis.crypto ??= (await import("node:crypto")).webcrypto;{imports}')
    done = subprocess.run([need("Node", "node"), web / "all.js"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_every_feature_is_mounted_by_an_entry_point():
    lists = [WEB / "features.js", WEB / "main.js", WEB / "tv.js", WEB / "show" / "show.js", APP / "app.js"]
    mounted = "".join(path.read_text("utf-8").rpartition('.js";')[2] for path in lists)
    declared = "".join(path.read_text("utf-8") for path in MODULES)
    features = set(re.findall(r"^export \w+ (mount\w+)", declared, re.MULTILINE))
    assert features == set(re.findall(r"\bmount[A-Z]\w+", mounted))
