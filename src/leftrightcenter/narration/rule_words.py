"""What each rule and each named variation is called, in forms, menus and `--help`."""

from msgspec import Struct
from msgspec.structs import replace

from leftrightcenter.engine.declaration import Kind
from leftrightcenter.engine.rules import CLASSIC, RULES, VARIATIONS, Rules
from leftrightcenter.narration.i18n.language import Language


class RuleWords(Struct, frozen=True):
    """`empty` says what an empty box means. A rule that is on without a number has a second box, called `amount`."""

    title: str
    line: str
    empty: str = ""
    amount: str = ""


class RuleField(Struct, frozen=True):
    """All that a form needs to know of a rule."""

    name: str
    kind: Kind
    default: int | str | bool | None
    words: RuleWords


def rule_words(lang: Language) -> dict[str, RuleWords]:
    """In the order in which a form shows them."""
    _ = lang.gettext
    return {
        "chips": RuleWords(_("Chips each"), _("From 1 to 10.")),
        "die": RuleWords(
            _("The die"), _("Six faces for the pips 1 to 6: L, C, R, W for wild, and a period for a dot.")
        ),
        "round_limit": RuleWords(
            _("Round limit"), _("After this many rounds, the most chips decide."), _("Empty means no limit.")
        ),
        "dot_out": RuleWords(_("Dot-out"), _("The last player with chips must still roll nothing but dots.")),
        "knockout": RuleWords(_("Knockout"), _("A player with no chips is out for good.")),
        "rolloff": RuleWords(_("Roll-off"), _("At the end, everybody throws a die for the pot.")),
        "teams": RuleWords(_("Teams"), _("Two teams in alternate seats, for six or more.")),
        "reserve": RuleWords(
            _("Reserve"),
            _("Center draws a bonus chip instead of losing one."),
            _("Empty means one for each player."),
            _("Chips in the reserve"),
        ),
    }


def rule_form(lang: Language) -> list[RuleField]:
    return [
        RuleField(name, RULES[name], getattr(CLASSIC, name), words)
        for name, words in rule_words(lang).items()
    ]


def variations(lang: Language) -> dict[str, tuple[str, str]]:
    """The title and the one-line explanation of each named variation."""
    _, rule = lang.gettext, {name: (words.title, words.line) for name, words in rule_words(lang).items()}
    return {
        "classic": (_("Classic"), _("Three chips each; the last player with chips takes the pot.")),
        "five-chips": (_("Five chips"), _("The classic game, a little longer.")),
        "wild": (_("Wild"), _("A wild takes a chip from anyone; three take the pot.")),
        "dot-out": rule["dot_out"],
        "roll-off": rule["rolloff"],
        "no-center": (_("No center"), _("There is no pot; chips only go left and right.")),
        "teams": rule["teams"],
        "reserve": rule["reserve"],
        "knockout": rule["knockout"],
    }


def rules_label(rules: Rules, lang: Language) -> str:
    """Name a combination of rules by its parts, each as the variation that it is on its own, if there is one."""
    titles = {VARIATIONS[key]: title for key, (title, _) in variations(lang).items()}
    parts = []
    for name, words in ((name, words) for name, words in rule_words(lang).items() if name in rules.changed):
        value = getattr(rules, name)
        plain = words.title if value is True else f"{words.title}: {value}"
        parts.append(titles.get(replace(CLASSIC, **{name: value}), plain))
    return lang.series(parts)
