"""The one error that every layer raises when it refuses a request."""


class GameError(ValueError):
    """A refusal, with a stable `code` for programs and a sentence for people.

    The sentence stays apart from its values so that it can be translated where it is shown.
    """

    def __init__(self, code: str, template: str, /, **values: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


_JOINERS = "\u200c\u200d"  # Persian names and emoji need them.


def game_over() -> GameError:
    return GameError("over", "The game is over.")


def excerpt(text: object, limit: int = 40) -> str:
    """Make a user's input short and safe to quote in a message."""
    shown = str(text)
    clipped = "".join(char if char.isprintable() or char in _JOINERS else "?" for char in shown[:limit])
    return clipped + "..." if len(shown) > limit else clipped
