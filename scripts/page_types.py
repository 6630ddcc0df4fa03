"""Write the protocol's types for tsc, which checks the page against them. The page knows them as `wire.Name`."""

import json
from pathlib import Path

from msgspec import NODEFAULT, inspect

from leftrightcenter.narration.rule_words import RuleField
from leftrightcenter.narration.setting_words import SettingField
from leftrightcenter.online import protocol
from leftrightcenter.online.log.schema import FixedNoticeKind, Notice
from leftrightcenter.table.events import TableEvent

# Outside the package, so that it is neither installed nor served.
TARGET = Path(__file__).parents[1] / "build" / "wire.d.ts"

PLAIN = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


class Types:
    """The TypeScript for what one side writes. The page may leave out any field that has a default."""

    def __init__(self, from_page: bool) -> None:
        self._from_page = from_page
        self._structs: dict[type, str] = {}

    def declare(self, **unions: object) -> list[str]:
        """These unions by name, and every struct that they reach."""
        named = [(name, self._of(inspect.type_info(union))) for name, union in unions.items()]
        named += [(struct.__name__, body) for struct, body in self._structs.items()]
        return [f"type {name} = {body};" for name, body in named if name != body]

    def _of(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata(extra={"shape": shape}):
                return self._of(inspect.type_info(shape))
            case inspect.Metadata():
                return self._of(kind.type)
            case inspect.UnionType():
                return " | ".join(map(self._of, kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.ListType() | inspect.VarTupleType():
                return f"Array<{self._of(kind.item_type)}>"
            case inspect.DictType():
                return f"Record<string, {self._of(kind.value_type)}>"
            case inspect.StructType():
                self._structs[kind.cls] = self._struct(kind)
                return kind.cls.__name__
        return PLAIN[type(kind)]

    def _struct(self, struct: inspect.StructType) -> str:
        members = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag_field else []
        members += [self._field(struct.cls, field) for field in struct.fields]
        return ("[{}]" if struct.array_like else "{{ {} }}").format(", ".join(members))

    def _field(self, owner: type, field: inspect.Field) -> str:
        text = "Event" if (owner, field.name) == (protocol.Line, "event") else self._of(field.type)
        if self._from_page:
            optional = not field.required
        else:
            # Of what factories make, msgspec leaves out only an empty list, dict or set.
            omissible = field.default is not NODEFAULT or field.default_factory in (list, dict, set)
            optional = omissible and owner.__struct_config__.omit_defaults
            if optional and field.default is None:
                text = f"NonNullable<{text}>"
        return f"{field.encode_name}{'?' * optional}: {text}"


def declarations() -> str:
    lines = [
        *Types(from_page=True).declare(Request=protocol.Request),
        *Types(from_page=False).declare(
            Response=protocol.Response,
            Event=TableEvent | Notice,
            FixedNoticeKind=FixedNoticeKind,
            RuleField=RuleField,
            SettingField=SettingField,
        ),
    ]
    body = "".join(f"  {line}\n" for line in lines)
    return f"// Written by scripts/page_types.py.\ndeclare namespace wire {{\n{body}}}\n"


if __name__ == "__main__":
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(declarations(), "utf-8")
