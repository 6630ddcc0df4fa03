"""Each notice as a sentence."""

from collections.abc import Collection, Sequence

from leftrightcenter.narration.crowds import MOST_NAMED
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase, about
from leftrightcenter.narration.plan_diff import changes
from leftrightcenter.narration.sentences import cleared, listed
from leftrightcenter.narration.setting_words import setting_notice
from leftrightcenter.online.log.schema import Notice, StoredNudge
from leftrightcenter.table.ledger import Debt, Result
from leftrightcenter.table.settings import SETTING_OF_NOTICE
from leftrightcenter.table.steps import Plan


def word(notice: Notice, lang: Language, readers: Collection[str] | None = None) -> Phrase:
    """With `readers`, a notice about many players gets a "you" form only for those names."""
    _, name, text = lang.gettext, notice.name, notice.text
    if notice.kind in SETTING_OF_NOTICE:
        return Phrase(setting_notice(notice.kind, text, lang))
    match notice.kind:
        case "joined":
            return about(name, _("{name} takes a seat."), _("You take a seat."))
        case "left" if notice.device:
            return Phrase(_("The host takes {name} off the table.").format(name=name))
        case "left":
            return Phrase(_("{name} leaves the table.").format(name=name))
        case "renamed":
            return about(
                text, _("{old} is now called {name}."), _("You are now called {new}."), old=name, new=text
            )
        case "away":
            return about(
                name,
                _("{name} is away, so the table rolls for them."),
                _("You were away, so the table rolled for you."),
            )
        case "hurried" if text:
            return about(name, _("{other} rolls for {name}."), _("{other} rolls for you."), other=text)
        case "hurried":
            return about(name, _("The host rolls for {name}."), _("The host rolls for you."))
        case "timed_out":
            of_them = _("Time is up, so the table rolls for {name}.")
            return about(name, of_them, _("Time was up, so the table rolled for you."))
        case "paid" | "unpaid":
            return _marked(notice, lang, readers)
        case "covered" | "uncovered":
            said = (
                _("{name} pays for {other}: {amount}.")
                if notice.kind == "covered"
                else _("{name} no longer pays for {other}: {amount}.")
            )
            return Phrase(
                " ".join(
                    said.format(name=debt.payee, other=debt.payer, amount=lang.amount(debt.amount, debt.unit))
                    for debt in notice.debts
                )
            )
        case "banker" if name:
            return about(name, _("Everybody settles with {name}."), _("Everybody settles with you."))
        case "banker":
            return Phrase(_("The players settle with each other again."))
        case "untimed":
            return about(
                name, _("{name} needs more time, and has no limit."), _("You have no time limit now.")
            )
        case "evening":
            return Phrase(_("A new evening begins."))
        case "finished":
            return Phrase(_("The evening is finished."))
        case "reopened":
            return Phrase(_("The evening goes on after all."))
        case "sits_out":
            return about(
                name,
                _("This game is played without {name}."),
                _("You were left out of a game, because you were away or had not agreed to its stake."),
            )
        case "ante":
            return about(name, _("{name} is in."), _("You are in."))
        case "sat_out":
            return about(name, _("{name} sits out."), _("You sit out."))
        case "owner":
            return about(name, _("{name} now owns the table."), _("You now own the table."))
        case "chat":
            return about(name, _("{name} says: {text}"), _("You say: {text}"), text=text)
        case "host" if not name:
            return Phrase(_("The host is back."))
        case "host":
            return about(name, _("{name} is now the host."), _("You are now the host."))
        case "claim":
            return Phrase(_("A new device asks the host for the seat of {name}.").format(name=name))
        case "overdue":
            said = _("The host has not answered, so any player may decide who gets the seat of {name}.")
            return Phrase(said.format(name=name))
        case "refused":
            return Phrase(_("The table has not handed over the seat of {name}.").format(name=name))
        case "returned":
            return about(name, _("{name} has their seat back."), _("You have your seat back."))
        case "handed":
            return Phrase(_whose_device(notice, lang))
        case "took_up":
            said = _("It takes up the wins and the money that stand under that name.")
            return Phrase(f"{_whose_device(notice, lang)} {said}")
        case "rules":
            return Phrase(new_terms(notice.plans[0], notice.plans[1], notice.in_game, lang))
        case "reseated":
            return Phrase(_("The seats, in turn order: {names}.").format(names=text))
        case "unsettled":
            return Phrase(_("The result of game {n} was taken back.").format(n=text))
        case "match_kept":
            return Phrase(
                _("The match under way keeps its score. Its length in games is now {n}.").format(n=text)
            )
        case "match_dropped":
            return Phrase(_("The next game will end the match under way with no winner, and drop its score."))
        case "recounted":
            return Phrase(_("The standings did not agree with the games, and are now put right."))
        case "settled":
            assert notice.result
            return _settled(notice.result, lang, readers)
        case "cleared":
            return cleared(name, lang)


def new_terms(old: Plan, new: Plan, in_game: bool, lang: Language) -> str:
    _ = lang.gettext
    when = (
        _("The rules change from the next game; this one stays as it is.")
        if in_game
        else _("The rules change from the next game.")
    )
    return " ".join([when, *changes(old, new, lang)])


def nudged(nudge: StoredNudge, lang: Language) -> Phrase:
    _ = lang.gettext
    said = _("{other} nudges {name}.") if nudge.by else _("A watcher nudges {name}.")
    return about(nudge.name, said, _("It is your turn! The others are waiting."), other=nudge.by)


def listed_debts(debts: Sequence[Debt], lang: Language) -> str:
    """Many debts at once are only counted."""
    if len(debts) > MOST_NAMED:
        return lang.ngettext("{n} debt", "{n} debts", len(debts)).format(n=len(debts))
    one = lang.gettext("{amount} from {payer} to {payee}")
    return "; ".join(
        one.format(amount=lang.amount(debt.amount, debt.unit), payer=debt.payer, payee=debt.payee)
        for debt in debts
    )


def _marked(notice: Notice, lang: Language, readers: Collection[str] | None) -> Phrase:
    """If the debts are only counted, each payer is still told their own."""
    _, name = lang.gettext, notice.name or lang.gettext("The host")
    said = (
        _("{name} marks as paid: {debts}.")
        if notice.kind == "paid"
        else _("{name} marks as not paid after all: {debts}.")
    )

    def told(debts: Sequence[Debt]) -> str:
        return said.format(name=name, debts=listed_debts(debts, lang))

    payers = {debt.payer for debt in notice.debts if readers is None or debt.payer in readers}
    own = {payer: told([debt for debt in notice.debts if debt.payer == payer]) for payer in sorted(payers)}
    return Phrase(told(notice.debts), own if len(notice.debts) > MOST_NAMED else None)


def _whose_device(notice: Notice, lang: Language) -> str:
    _ = lang.gettext
    if notice.text:
        return _("The device of {other} now plays the seat of {name}.").format(
            other=notice.text, name=notice.name
        )
    said = (
        _("The host’s device now plays the seat of {name}.")
        if notice.to_host
        else _("A new device now plays the seat of {name}.")
    )
    return said.format(name=notice.name)


def _settled(result: Result, lang: Language, readers: Collection[str] | None) -> Phrase:
    _, n = lang.gettext, result.number
    won, lost, even = (
        _("You won {amount} in game {n}."),
        _("You lost {amount} in game {n}."),
        _("You broke even in game {n}."),
    )
    yours = {
        name: (won if net > 0 else lost if net else even).format(
            n=n, amount=lang.amount(abs(net), result.unit)
        )
        for name, net in zip(result.names, result.net, strict=True)
        if readers is None or name in readers
    }
    return Phrase(
        _("Game {n}: {amounts}.").format(n=n, amounts=listed(result.names, result.net, result.unit, lang)),
        yours,
    )
