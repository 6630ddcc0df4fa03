"""The types that are stored have not changed since their format got its version.

If this fails, give the format a new version with a migration (see docs/architecture.md). Then replace the
snapshot, by running `python -m tests.released.test_stored_types`. A version's snapshot never changes.
"""

import json

import pytest
from msgspec import NODEFAULT, inspect, to_builtins

from leftrightcenter.app import store as app
from leftrightcenter.engine.rules import Rules
from leftrightcenter.online.log.journal import Archived
from leftrightcenter.online.log.schema import Entry, Notice, TableConfig
from leftrightcenter.storage import postgres, record, sqlite
from leftrightcenter.table.ledger import Result
from leftrightcenter.table.settings import SETTING_OF_NOTICE, SETTINGS
from leftrightcenter.table.steps import Plan, Step
from tests.support.programs import FIXTURES

SNAPSHOTS = FIXTURES / "stored-types"
TABLE = {"config": TableConfig, "entry": Entry, "result": Archived}
# These stand in many places, so each is outlined once, under a name of its own.
SHARED = {Plan: "(plan)", Notice: "(notice)", Result: "(result)"}
FORMATS = {
    f"record-v{record.VERSION}": {"header": record.Header, "check": record.Check, "step": Step},
    # Both databases and the app store the same JSON, so their versions rise together.
    f"table-sqlite-v{len(sqlite.MIGRATIONS)}-postgres-v{len(postgres.MIGRATIONS)}-app-v{app.VERSION}": TABLE
    | {"table": app.SavedTable},
}


def outline(path, kind):
    """Yield a line for all that decides the stored JSON. The names of Python's classes and attributes do not."""
    match kind:
        case inspect.Metadata():
            yield from outline(path, kind.type)
        case inspect.UnionType():
            for member in kind.types:
                yield from outline(path, member)
        case inspect.LiteralType():
            yield from (f"{path}: {json.dumps(value)}" for value in kind.values)
        case inspect.ListType() | inspect.VarTupleType():
            yield from outline(f"{path}[]", kind.item_type)
        case inspect.DictType():
            yield from outline(f"{path}{{}}", kind.value_type)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from outline(f"{path}[{index}]", item)
        case inspect.StructType():
            yield from _struct_outline(path, kind)
        case _:
            yield f"{path}: {type(kind).__name__}"


def _struct_outline(path, kind):
    if name := SHARED.get(kind.cls):
        yield f"{path}: {name}"
        path = name
    path += f"<{kind.tag}>" if kind.tag else ""
    config = kind.cls.__struct_config__
    options = [name for name in ("array_like", "forbid_unknown_fields") if getattr(config, name)]
    yield f"{path}: object {' '.join(options)}".strip()
    for field in kind.fields:
        if field.default is not NODEFAULT or field.default_factory is not NODEFAULT:
            default = field.default_factory() if field.default is NODEFAULT else field.default
            # Of what a factory makes, msgspec leaves out only an empty collection.
            omitted = config.omit_defaults and (field.default is not NODEFAULT or default in ([], {}))
            yield f"{path}.{field.encode_name} = {json.dumps(to_builtins(default))}{' left out' * omitted}"
        yield from outline(f"{path}.{field.encode_name}", field.type)


def snapshot(types):
    return {line for name, kind in types.items() for line in outline(name, inspect.type_info(kind))}


def changes(name):
    """The lines in which a format differs from its snapshot.

    A new rule or setting makes no difference if it is left out while it has its default, and nor do its notices.
    """
    stored, now = set((SNAPSHOTS / f"{name}.txt").read_text("utf-8").splitlines()), snapshot(FORMATS[name])
    declared = {f"(plan).rules.{rule}" for rule in Rules.__struct_fields__}
    declared |= {
        f"{'(plan)' if setting.in_plan else 'config'}.{setting.name}" for setting in SETTINGS.values()
    }
    new = declared & {_path(line) for line in now if line.endswith(" left out")} - set(map(_path, stored))
    notices = {f'(notice)<notice>.kind: "{kind}"' for kind in SETTING_OF_NOTICE}
    return (stored - now) | {line for line in now - stored - notices if _path(line) not in new}


def _path(line):
    return line.split()[0].rstrip(":")


@pytest.mark.parametrize("name", FORMATS)
def test_a_stored_type_changes_only_with_its_version(name):
    assert changes(name) == set()


if __name__ == "__main__":
    for path in [path for path in SNAPSHOTS.iterdir() if path.stem not in FORMATS]:
        path.unlink()
    for name, types in FORMATS.items():
        if not (path := SNAPSHOTS / f"{name}.txt").exists():
            path.write_text("".join(f"{line}\n" for line in sorted(snapshot(types))), "utf-8")
