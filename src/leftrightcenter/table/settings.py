"""The host's settings, each declared once. docs/architecture.md tells how to add one.

From a declaration follow its field in the `configure` message, the check of its value, the notice of a change,
its word in `lrc join` and its control in the page. Its value is stored in the field of the same name: in `Plan`
if it is one of the terms of a game, and otherwise in the online table's `TableConfig`. The one exception is
`locked`, which is stored as the televisions that were admitted.

The rules, and who starts, are not declared here. The rules have their own declaration, in engine/rules.py,
and the choices for who starts depend on the seats.
"""

from typing import Literal, NamedTuple

from leftrightcenter.table.steps import Plan


def _(text: str) -> str:
    """Mark a text for the catalogs. It is translated where it is shown."""
    return text


class Switch(NamedTuple):
    """On or off."""


class Choice(NamedTuple):
    labels: dict[str, str]  # by value


class Count(NamedTuple):
    """A whole number, or `off` for none. One in the plan needs no range here, since `Plan` checks itself."""

    off: int | None
    allowed: range | None = None
    refusal: str = ""


class Text(NamedTuple):
    """Plain text, or "" for none. A stake and a prize need no limit here, since they have parsers of their own."""

    longest: int = 0
    refusal: str = ""


class Setting(NamedTuple):
    """One setting, with its words in English.

    `section` is the part of the page's form that has it: "basic" is in plain view, "match" and "more" are
    before and after the rules under More rules, and "online" is under Manage the table, on a server only.

    `notices` are the sentences that tell everybody when it is set and when it is switched off; `{n}` stands for
    the value. With None, a change is not told. A term of the plan needs none, since its change is always told.
    """

    name: str
    kind: Switch | Choice | Count | Text
    section: Literal["basic", "match", "more", "online"]
    title: str
    hint: str
    notices: tuple[str, str] | None
    word: str = ""  # in a terminal, if that is not its name with hyphens

    @property
    def in_plan(self) -> bool:
        """Whether it is one of the terms, which may touch money and so change only from the next game."""
        return self.name in Plan.__struct_fields__

    def notice_kind(self, on: bool) -> str:
        """The stored kind of the notice for a change, such as "locked" and "unlocked"."""
        return f"un{self.name}" if isinstance(self.kind, Switch) and not on else self.name


_PACES = {"relaxed": _("Relaxed"), "normal": _("Normal"), "quick": _("Quick"), "instant": _("Instant")}

_DECLARED = (
    Setting("pace", Choice(_PACES), "basic", _("Pace"), "", notices=None),
    Setting(
        "stake",
        Text(),
        "basic",
        _("A chip is worth"),
        _("Leave it empty, or type something like $1, 0.25 or sweets. We only keep the score."),
        notices=None,
    ),
    Setting(
        "rotate",
        Switch(),
        "more",
        _("Take turns at going first"),
        _("The first turn moves one seat left each game."),
        notices=None,
    ),
    Setting(
        "match",
        Count(off=None),
        "match",
        _("Games in a match"),
        _("Leave it empty to play for as long as you like."),
        notices=None,
    ),
    Setting(
        "prize", Text(), "match", _("Prize"), _("One thing to play for, in place of a stake."), notices=None
    ),
    Setting(
        "real_dice",
        Switch(),
        "more",
        _("Real dice"),
        _("You throw your own dice, and tap what they show."),
        notices=None,
    ),
    Setting(
        "timer",
        Count(0, range(5, 601), _("A turn’s time limit is 5 to 600 seconds.")),
        "more",
        _("Seconds for a turn"),
        _("Then the table rolls. Leave it empty for no limit."),
        notices=(
            _("Each turn now has a limit of {n} seconds. You can lift it for your own seat, under Players."),
            _("Turns have no time limit any more."),
        ),
    ),
    Setting(
        "show_odds",
        Switch(),
        "more",
        _("Show chances all the time"),
        _("Everybody sees each player’s chance of winning."),
        notices=None,
    ),
    Setting(
        "locked",
        Switch(),
        "online",
        _("Lock the table"),
        _("Only the players, and a television that is on now, can see it."),
        notices=(_("The table is locked."), _("The table is open again.")),
        word="lock",
    ),
)

SETTINGS = {setting.name: setting for setting in _DECLARED}

SETTING_OF_NOTICE = {
    setting.notice_kind(on): setting for setting in _DECLARED if setting.notices for on in (True, False)
}
"""The setting that each kind of notice is about."""
