"""Joins the page's modules into one script, since over HTTP/1.1 a browser fetches only six files at a time.

The wheel must work without Node, so this is not a JavaScript parser. It finds the strings, comments and regular
expressions, and reads only the `import` and `export` statements in what is left. Each module then becomes a
function that returns its exports, and runs once, after the modules that it imports.

That is the same as real modules only for the forms below, with no circular imports. Everything else is refused.

    import { a, b as c } from "../folder/module.js";
    export const name = ...;
    export function name() {}          (also `async function` and `class`)
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

# A comment, a string, or a character that needs a closer look. Each begins with one literal, which keeps this fast.
_LITERAL = re.compile(
    r"""//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]+|\\(?s:.))*+"|'(?:[^'\\\n]+|\\(?s:.))*+'|`|/|"|\'"""
)
_LITERAL_OR_BRACE = re.compile(_LITERAL.pattern + r"|\{|\}")
_TEMPLATE_TEXT = re.compile(r"(?s).(?:[^`\\$]|\\.|\$(?!\{))*(?:`|\$\{)")
_REGEXP = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/")
_OPERAND_END = re.compile(r"""(?:[\w$"\]]|\+\+|--)\Z""")
_OPERATOR_WORD = re.compile(
    r"(?<![\w$.])(?:await|case|delete|do|else|in|instanceof|new|of|return|throw|typeof|void|yield)\Z"
)
_CONDITION = re.compile(r"(?<![\w$.])(?:if|for|while)\s*\Z")
_INDENT = re.compile(r"\n\s+")

_KEYWORD = re.compile(r"(?:import|export|await)(?![\w$])(?!\s*:)")
_IMPORT = re.compile(r'import\s*\{([\w$\s,]*)\}\s*from\s*"(\.\.?/[\w./-]+)";')
_IMPORTED_NAME = re.compile(r"([\w$]+)(?:\s+as\s+([\w$]+))?")
_EXPORT = re.compile(r"export\s+(?=(?:const\s+([\w$]+)\s*=|(?:class|(?:async\s+)?function\*?)\s+([\w$]+)))")
_PUNCTUATION = re.compile(r"[(\[{}\]),;]")


class BundleError(ValueError):
    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path} cannot be bundled: {cause}")


class _Module(NamedTuple):
    imports: list[tuple[str, list[tuple[str, str]]]]  # each module's path, with the names and their aliases
    exports: list[str]
    body: str


class Bundler:
    def __init__(self, read: Callable[[str], str]) -> None:
        """`read` gives the text of a module by its path, which has forward slashes."""
        self._read = read
        self._parsed: dict[str, _Module] = {}

    def bundle(self, entry: str) -> str:
        """Return a classic script that does what the module `entry` does."""
        numbers: dict[str, int] = {}
        parts = []

        def add(path: str, importers: tuple[str, ...]) -> None:
            if path in importers:
                raise BundleError(path, f"it imports itself, through {', '.join(importers)}")
            if path in numbers:
                return
            module, head = self._module(path, importers), ""
            for source, names in module.imports:
                add(source, (*importers, path))
                if missing := [name for name, _ in names if name not in self._parsed[source].exports]:
                    raise BundleError(path, f"{source} does not export {missing[0]}")
                pattern = ",".join(f"{name}:{alias}" if alias else name for name, alias in names)
                head += f"const {{{pattern}}} = $module{numbers[source]};"
            numbers[path] = len(numbers)
            exports = ",".join(module.exports)
            parts.append(
                f"const $module{numbers[path]} = (() => {{{head}{module.body}\nreturn {{{exports}}};}})();"
            )

        add(entry, ())
        return "\n".join(['(function () {"use strict";', *parts, "})();\n"])

    def _module(self, path: str, importers: tuple[str, ...]) -> _Module:
        if path not in self._parsed:
            try:
                text = self._read(path)
            except (KeyError, OSError):
                raise BundleError(importers[-1] if importers else path, f"there is no {path}") from None
            self._parsed[path] = _parse(path, text)
        return self._parsed[path]


def _parse(path: str, text: str) -> _Module:
    code, syntax = _scan(path, text)
    imports, exports, body, kept_from = [], [], [], 0
    for keyword in _KEYWORD.finditer(syntax):
        at = keyword.start()
        if re.search(r"(?:[\w$#]|(?<!\.)\.)\Z", syntax[max(at - 2, 0) : at]):
            continue  # It is a property, or the end of a longer name.
        if keyword[0] == "await" and _is_in_function(syntax, at):
            continue
        if found := _IMPORT.match(code, at):
            source = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            imports.append((source, _IMPORTED_NAME.findall(found[1])))
        elif (found := _EXPORT.match(code, at)) and not (found[1] and _declares_more(syntax, at)):
            exports.append(found[1] or found[2])
        else:
            raise BundleError(path, "this form is not supported: " + code[at:].partition("\n")[0])
        body.append(code[kept_from:at])
        kept_from = found.end()
    return _Module(imports, exports, "".join([*body, code[kept_from:]]))


def _scan(path: str, text: str) -> tuple[str, str]:
    """Return the code without its comments and indentation, which are a third of it, and a copy for searching.

    In the copy, each character of a string, of a template's text or of a regular expression is a quote mark.
    """
    code: list[str] = []
    syntax: list[str] = []
    braces: list[str] = []  # the "${" and "{" that are open inside templates
    between, at = "", 0
    while found := (_LITERAL_OR_BRACE if braces else _LITERAL).search(text, at):
        between += text[at : found.start()]
        token, at = found[0], found.end()
        if token.startswith(("//", "/*")):
            between += "\n" if "\n" in token else " "
            continue
        code.append(_INDENT.sub("\n", between))
        syntax.append(code[-1])
        between, literal = "", None
        if token == "`" or (token == "}" and braces.pop() == "${"):
            literal = _TEMPLATE_TEXT
        elif token == "{":
            braces.append(token)
        elif token == "/" and _begins_regexp(path, "".join(syntax)):
            literal = _REGEXP
        whole = literal.match(text, found.start()) if literal else found
        if not whole or token in ('"', "'"):
            raise BundleError(path, "this is never closed: " + text[found.start() :].partition("\n")[0])
        token, at = whole[0], whole.end()
        masked = token if len(token) == 1 else '"' * len(token)
        if literal is _TEMPLATE_TEXT:  # The code inside "${" and "}" counts as being in brackets.
            masked = (")" if token[0] == "}" else '"') + masked[2:] + ("(" if token[-1] == "{" else '"')
            braces += ["${"] if token[-1] == "{" else []
        code.append(token)
        syntax.append(masked)
    rest = _INDENT.sub("\n", between + text[at:])
    return "".join(code) + rest, "".join(syntax) + rest


def _begins_regexp(path: str, before: str) -> bool:
    """Tell whether a slash that follows the code `before` begins a regular expression, or else divides."""
    before = before.rstrip()
    if before.endswith("}"):
        raise BundleError(path, "a slash after a closing brace is ambiguous; add parentheses")
    if before.endswith(")"):
        opening = next(_unclosed(before[:-1]), 0)
        return bool(_CONDITION.search(before, max(opening - 10, 0), opening))
    return not _OPERAND_END.search(before[-2:]) or bool(_OPERATOR_WORD.search(before[-12:]))


def _unclosed(syntax: str) -> Iterator[int]:
    """Yield the places of the brackets that are still open at the end of `syntax`, the innermost first."""
    depth = 0
    for mark in _PUNCTUATION.finditer(syntax[::-1]):
        depth += (mark[0] in ")]}") - (mark[0] in "([{")
        if depth < 0:
            depth = 0
            yield len(syntax) - mark.end()


def _is_in_function(syntax: str, at: int) -> bool:
    """Tell whether the `await` at this place is in a top-level statement that has an async function before it."""
    outermost = min(_unclosed(syntax[:at]), default=at)
    start = max(syntax.rfind(end, 0, outermost) for end in (";", "}\n"))
    return bool(re.search(r"\basync\b", syntax[start + 1 : at]))


def _declares_more(syntax: str, at: int) -> bool:
    """Tell whether the `const` statement at this place goes on to a second name."""
    depth = 0
    for mark in _PUNCTUATION.finditer(syntax, at):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if not depth and mark[0] in ",;":
            return mark[0] == ","
    return False
