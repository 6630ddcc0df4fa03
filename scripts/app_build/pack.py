"""Packs the app's compiled Python and its data into one file, which app/web/python/worker.js unpacks."""

import ast
import importlib
import importlib.util
import json
import marshal
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

LIBRARY = PurePosixPath("/pack")  # This must match the path in worker.js.
ENTRY = "leftrightcenter.app.worker"
# Our modules import these only outside the browser: for fast odds, to read a .po file, or on Windows.
UNUSED = ("numba", "numpy", "babel.messages", "ctypes")
# The libraries import these lazily, so they must be listed to be packed.
LAZY_IMPORTS = (
    "encodings.utf_8_sig",
    "encodings.ascii",
    "encodings.latin_1",
    "msgspec._utils",
    "unicodedata",
    "warnings",
)


def pack() -> bytes:
    """Return the pack: the length of the index in four bytes, the index as JSON, then the files in order."""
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
    """Yield the path and contents of each module that Pyodide has loaded itself, or that our code may import."""
    for name in LAZY_IMPORTS:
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
    """Import a module. If it is ours, also import everything that it imports, even inside functions."""
    if name in seen or name.startswith(UNUSED):
        return
    seen.add(name)
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        # Either the name is an attribute and not a module, or the module is a kernel that needs numba or
        # numpy.
        if error.name in (name, *UNUSED):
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
    """Yield the path and contents of each data file.

    The imports are made here, after the modules have been listed, because they load modules that the app does
    not need.
    """
    from app_build.locales import locale_files

    from leftrightcenter.narration.i18n.language import available, compiled

    yield "babel/global.dat", Path("/unpacked/babel/global.dat").read_bytes()
    for name, body in locale_files():
        yield f"babel/locale-data/{name}", body
    for code in available()[1:]:
        yield f"leftrightcenter/narration/i18n/locale/{code}.mo", compiled(code)
