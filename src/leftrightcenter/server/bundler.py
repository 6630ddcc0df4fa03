"""The page's modules as one script, since over HTTP/1.1 a browser fetches only six files in a round trip.

Nothing is parsed but a comment, `import` or `export` that begins a line. Each module keeps its own scope and
runs once, after those that it imports. Its imports are getters in a `with` block, so that they stay live and
may be circular, as real ones are, without a name being rewritten.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[\w./-]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|let|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r'^export \{([^}]*)\}(?: from "(\.[\w./-]+)")?;', re.MULTILINE)
_NAME = re.compile(r"([\w$]+)(?: as ([\w$]+))?")
_COMMENT = re.compile(r"^ *(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)
_OTHER = re.compile(r"^(?:import|export|await)\b.*|\bimport\.meta\b|\bawait import\(.*", re.MULTILINE)

_SCRIPT = """{{
const $exports = {{}};
const $load = (name) => name in $exports || $modules[name]();
const $modules = {{
{modules}}};
$load("{entry}");
}}
"""
_MODULE = """"{name}"() {{ with ({{ {imports} }}) (function () {{ "use strict";
$exports["{name}"] = {{ {exports} }}; {loads}
{body}
}})(); }},
"""


def join(entry: str, read: Callable[[str], str]) -> str:
    """A classic script that does what the module `entry` does."""
    modules: dict[str, str] = {}
    wanted = [entry]
    for name in wanted:
        if name not in modules:
            modules[name], sources = _wrap(name, _without_comments(read(name)))
            wanted += sources
    return _SCRIPT.format(modules="".join(modules.values()), entry=entry)


def _without_comments(text: str) -> str:
    """They are a fifth of what is sent. After an odd number of backticks, one may be part of a string."""
    return _COMMENT.sub(lambda found: found[0] if text.count("`", 0, found.start()) % 2 else "", text)


def _wrap(name: str, text: str) -> tuple[str, list[str]]:
    """One module as a method, and the modules that it imports."""
    body = _EXPORT.sub(r"\1", _EXPORT_LIST.sub("", _IMPORT.sub("", text)))
    if other := _OTHER.search(body):
        raise ValueError(f"{name} cannot be joined to the other modules, because of: {other[0]}")

    def resolved(lists: list[tuple[str, str]]) -> list[tuple[str, str]]:
        folder = posixpath.dirname(name)
        return [(names, path and posixpath.normpath(posixpath.join(folder, path))) for names, path in lists]

    imports = resolved(_IMPORT.findall(text))
    exports = [
        *resolved(_EXPORT_LIST.findall(text)),
        *((declared, "") for _, declared in _EXPORT.findall(text)),
    ]
    sources = [source for _, source in imports + exports if source]
    loads = " ".join(f'$load("{source}");' for source in sources)
    method = _MODULE.format(
        name=name, imports=_getters(imports), exports=_getters(exports), loads=loads, body=body
    )
    return method, sources


def _getters(lists: list[tuple[str, str]]) -> str:
    """For lists such as "a, b as c", each with the module that has them, or "" for this one."""
    getters = []
    for names, source in lists:
        holder = f'$exports["{source}"].' if source else ""
        getters += [
            f"get {alias or name}() {{ return {holder}{name}; }}" for name, alias in _NAME.findall(names)
        ]
    return ", ".join(getters)
