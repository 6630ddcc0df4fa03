"""All the Python that the app runs, compiled, with its data, in the one file that web/worker.js unpacks."""

import ast
import importlib
import importlib.util
import json
import marshal
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

LIBRARY = PurePosixPath("/pack")  # as in worker.js
ENTRY = "leftrightcenter.app.worker"
# Our own modules import these only on a computer: to make the odds fast, to read a .po file, and on Windows.
UNUSED = ("numba", "numpy", "babel.messages", "ctypes")
# What the libraries import only when they come to need it.
LATE = (
    "encodings.utf_8_sig",
    "encodings.ascii",
    "encodings.latin_1",
    "msgspec._utils",
    "unicodedata",
    "warnings",
)


def pack() -> bytes:
    """The length of an index, the index as JSON, and the files one after another."""
    folders: dict[str, dict[str, bytes]] = {}
    for name, body in [*_modules(), *_data()]:
        path = LIBRARY / name
        folders.setdefault(str(path.parent), {})[path.name] = body
    index = json.dumps(
        [[folder, [[name, len(body)] for name, body in files.items()]] for folder, files in folders.items()]
    ).encode()
    return b"".join(
        [len(index).to_bytes(4), index, *(body for files in folders.values() for body in files.values())]
    )


def _modules() -> Iterator[tuple[str, bytes]]:
    """What Pyodide has loaded by itself, and all that our code can come to import."""
    for name in LATE:
        importlib.import_module(name)
    _import_all(ENTRY, set())
    for name, module in sorted(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if not (spec and spec.has_location and spec.name == name) or name.startswith("app_build"):
            continue
        path, origin = PurePosixPath(*name.split(".")), PurePosixPath(spec.origin)
        if origin.suffix == ".so":
            yield str(path.with_name(origin.name)), Path(origin).read_bytes()
        else:
            file = f"{path}/__init__.py" if spec.submodule_search_locations else f"{path}.py"
            code = compile(spec.loader.get_source(name), file, "exec", dont_inherit=True, optimize=2)
            yield f"{file}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _import_all(name: str, seen: set[str]) -> None:
    """Import a module, and if it is ours, also what its functions would import."""
    if name in seen or name.startswith(UNUSED):
        return
    seen.add(name)
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name in (name, *UNUSED):  # a name within a module, or a kernel
            return
        raise
    if not name.startswith("leftrightcenter"):
        return
    for node in ast.walk(ast.parse(Path(str(module.__file__)).read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = [node.module] if isinstance(node, ast.ImportFrom) else []
            for parts in (source, *([*source, alias.name] for alias in node.names)):
                if parts:
                    _import_all(".".join(parts), seen)


def _data() -> Iterator[tuple[str, bytes]]:
    """Imported here, after the modules have been listed, since it loads some that the app does not."""
    from app_build.locales import locale_files

    from leftrightcenter.narration.i18n.language import available, compiled

    yield "babel/global.dat", Path("/unpacked/babel/global.dat").read_bytes()
    for name, body in locale_files():
        yield f"babel/locale-data/{name}", body
    for code in available()[1:]:
        yield f"leftrightcenter/narration/i18n/locale/{code}.mo", compiled(code)
