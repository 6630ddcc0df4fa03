"""Decodes a client's bytes into a request, or raises a GameError that says what is wrong with them."""

import msgspec

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.online import protocol as wire

_decode = msgspec.json.Decoder[wire.Request](wire.Request).decode


class _Typed(msgspec.Struct):
    type: str


def read_request(data: bytes) -> wire.Request:
    try:
        return _decode(data)
    except RecursionError:
        raise malformed("nested too deeply") from None
    except msgspec.MsgspecError as error:
        raise as_refusal(error) from None


def as_refusal(error: msgspec.MsgspecError) -> GameError:
    """Prefer the GameError that a struct's own validation raised, since it is more specific than msgspec's."""
    return error.__cause__ if isinstance(error.__cause__, GameError) else malformed(error)


def malformed(cause: object) -> GameError:
    return GameError("malformed", "That message is malformed: {cause}.", cause=excerpt(cause, 120))


def type_in(data: object) -> str:
    """Return the type of a message that could not be read, or "" if not even that can be."""
    try:
        return excerpt(msgspec.json.decode(str(data), type=_Typed).type)
    except (msgspec.MsgspecError, RecursionError):
        return ""


def subject_of(request: wire.Request) -> str:
    """Return the name by which an error message refers to the request that caused it."""
    return request.question if isinstance(request, wire.Ask) else str(request.__struct_config__.tag)
