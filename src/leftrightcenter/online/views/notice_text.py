"""Each notice as a sentence."""

import functools
from collections.abc import Collection, Sequence

from leftrightcenter.narration.answers import debt_text
from leftrightcenter.narration.crowds import MOST_NAMED
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase, about
from leftrightcenter.narration.plan_diff import changes
from leftrightcenter.narration.sentences import cleared, listed
from leftrightcenter.narration.setting_words import setting_notice
from leftrightcenter.online.log.schema import Notice, StoredNudge
from leftrightcenter.table.ledger import Result
from leftrightcenter.table.money import Debt
from leftrightcenter.table.settings import SETTING_OF_NOTICE
from leftrightcenter.table.steps import Plan


@functools.cache
def _sentences(lang: Language) -> dict[str, str | tuple[str, str]]:
    """The usual sentence for each kind of notice that has one, with its "you" form if there is one."""
    _ = lang.gettext
    return {
        "joined": (_("{name} takes a seat."), _("You take a seat.")),
        "left": _("{name} leaves the table."),
        "away": (
            _("{name} is away, so the table rolls for them."),
            _("You were away, so the table rolled for you."),
        ),
        "hurried": (_("The host rolls for {name}."), _("The host rolls for you.")),
        "timed_out": (
            _("Time is up, so the table rolls for {name}."),
            _("Time was up, so the table rolled for you."),
        ),
        "banker": (_("Everybody settles with {name}."), _("Everybody settles with you.")),
        "untimed": (_("{name} needs more time, and has no limit."), _("You have no time limit now.")),
        "evening": _("A new evening begins."),
        "finished": _("The evening is finished."),
        "reopened": _("The evening goes on after all."),
        "sits_out": (
            _("This game is played without {name}."),
            _("You were left out of a game, because you were away or had not agreed to its stake."),
        ),
        "ante": (_("{name} is in."), _("You are in.")),
        "sat_out": (_("{name} sits out."), _("You sit out.")),
        "owner": (_("{name} now owns the table."), _("You now own the table.")),
        "chat": (_("{name} says: {text}"), _("You say: {text}")),
        "host": (_("{name} is now the host."), _("You are now the host.")),
        "claim": _("A new device asks the host for the seat of {name}."),
        "overdue": _("The host has not answered, so any player may decide who gets the seat of {name}."),
        "refused": _("The table has not handed over the seat of {name}."),
        "returned": (_("{name} has their seat back."), _("You have your seat back.")),
        "reseated": _("The seats, in turn order: {names}."),
        "unsettled": _("The result of game {n} was taken back."),
        "match_kept": _("The match under way keeps its score. Its length in games is now {n}."),
        "match_dropped": _("The next game will end the match under way with no winner, and drop its score."),
        "recounted": _("The standings did not agree with the games, and are now put right."),
    }


def word(notice: Notice, lang: Language, readers: Collection[str] | None = None) -> Phrase:
    """With `readers`, a notice about many players gets a "you" form only for those names."""
    _, name, text = lang.gettext, notice.name, notice.text
    match notice.kind:
        case kind if kind in SETTING_OF_NOTICE:
            return Phrase(setting_notice(kind, text, lang))
        case "left" if notice.device:
            return Phrase(_("The host takes {name} off the table.").format(name=name))
        case "renamed":
            of_them = _("{old} is now called {name}.")
            return about(text, of_them, _("You are now called {new}."), old=name, new=text)
        case "hurried" if text:
            return about(name, _("{other} rolls for {name}."), _("{other} rolls for you."), other=text)
        case "paid" | "unpaid":
            return _marked(notice, lang, readers)
        case "covered" | "uncovered":
            covers = _("{name} pays for {other}: {amount}.")
            said = covers if notice.kind == "covered" else _("{name} no longer pays for {other}: {amount}.")
            return Phrase(" ".join(debt_text(said, debt, lang) for debt in notice.debts))
        case "banker" if not name:
            return Phrase(_("The players settle with each other again."))
        case "host" if not name:
            return Phrase(_("The host is back."))
        case "handed":
            return Phrase(_whose_device(notice, lang))
        case "took_up":
            said = _("It takes up the wins and the money that stand under that name.")
            return Phrase(f"{_whose_device(notice, lang)} {said}")
        case "rules":
            return Phrase(new_terms(notice.plans[0], notice.plans[1], notice.in_game, lang))
        case "settled":
            assert notice.result
            return _settled(notice.result, lang, readers)
        case "cleared":
            return cleared(name, lang)
    usual = _sentences(lang)[notice.kind]
    if isinstance(usual, tuple):
        return about(name, *usual, text=text)
    return Phrase(usual.format(name=name, names=text, n=text))


def new_terms(old: Plan, new: Plan, in_game: bool, lang: Language) -> str:
    _ = lang.gettext
    if in_game:
        when = _("The rules change from the next game; this one stays as it is.")
    else:
        when = _("The rules change from the next game.")
    return " ".join([when, *changes(old, new, lang)])


def nudged(nudge: StoredNudge, lang: Language) -> Phrase:
    _ = lang.gettext
    said = _("{other} nudges {name}.") if nudge.by else _("A watcher nudges {name}.")
    return about(nudge.name, said, _("It is your turn! The others are waiting."), other=nudge.by)


def listed_debts(debts: Sequence[Debt], lang: Language) -> str:
    """Many debts at once are only counted."""
    if len(debts) > MOST_NAMED:
        return lang.plural("{n} debt", "{n} debts", len(debts))
    return "; ".join(
        debt_text(lang.gettext("{amount} from {payer} to {payee}"), debt, lang) for debt in debts
    )


def _marked(notice: Notice, lang: Language, readers: Collection[str] | None) -> Phrase:
    """If the debts are only counted, each payer is still told their own."""
    _, name = lang.gettext, notice.name or lang.gettext("The host")
    if notice.kind == "paid":
        said = _("{name} marks as paid: {debts}.")
    else:
        said = _("{name} marks as not paid after all: {debts}.")

    def told(debts: Sequence[Debt]) -> str:
        return said.format(name=name, debts=listed_debts(debts, lang))

    payers = {debt.payer for debt in notice.debts if readers is None or debt.payer in readers}
    own = {payer: told([debt for debt in notice.debts if debt.payer == payer]) for payer in sorted(payers)}
    return Phrase(told(notice.debts), own if len(notice.debts) > MOST_NAMED else None)


def _whose_device(notice: Notice, lang: Language) -> str:
    if notice.text:
        said = lang.gettext("The device of {other} now plays the seat of {name}.")
    elif notice.to_host:
        said = lang.gettext("The host’s device now plays the seat of {name}.")
    else:
        said = lang.gettext("A new device now plays the seat of {name}.")
    return said.format(other=notice.text, name=notice.name)


def _settled(result: Result, lang: Language, readers: Collection[str] | None) -> Phrase:
    _, n, yours = lang.gettext, result.number, {}
    won, lost = _("You won {amount} in game {n}."), _("You lost {amount} in game {n}.")
    for name, net in zip(result.names, result.net, strict=True):
        if readers is None or name in readers:
            said = won if net > 0 else lost if net else _("You broke even in game {n}.")
            yours[name] = said.format(n=n, amount=lang.amount(abs(net), result.unit))
    amounts = listed(result.names, result.net, result.unit, lang)
    return Phrase(_("Game {n}: {amounts}.").format(n=n, amounts=amounts), yours)
