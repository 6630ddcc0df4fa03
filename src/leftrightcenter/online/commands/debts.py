"""Settling up: marking debts as paid, paying for another player, and settling through one."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.debts import open_debts, owed_by
from leftrightcenter.table.ledger import Ledger, Paid
from leftrightcenter.table.money import Debt
from leftrightcenter.table.table import begun


def debt_views(journal: Journal, lang: Language) -> list[wire.DebtView]:
    """List paid and open debts, the latest game's first.

    Marking a debt does not change the order, so the list does not move under a player's finger.
    """
    ledger = journal.ledger
    if not (ledger.accounts or ledger.marks):
        return []
    key = _keys(journal)
    listed = [(mark, True) for mark in ledger.marks] + [(mark, False) for mark in _open(ledger)]
    listed.sort(key=lambda item: (-item[0].games, item[0].debt.payee, item[0].debt.payer))
    return [
        wire.DebtView(
            key(mark.unsigned),
            mark.debt.payer,
            mark.debt.payee,
            lang.amount(mark.debt.amount, mark.debt.unit),
            paid,
            earlier=mark.games < ledger.games,
            by=mark.by,
            markers=markers(mark, journal.config),
            cover=mark.cover,
        )
        for mark, paid in listed
    ]


def markers(mark: Paid, config: TableConfig) -> tuple[str, ...]:
    """The devices that may mark a debt, or take that back. Either side may end an offer to pay for another."""
    debt = mark.debt
    sides = [seat.device for seat in config.seats if mark.cover and seat.name in (debt.payer, debt.payee)]
    return tuple(filter(None, dict.fromkeys((config.owner, _creditor(debt, config), *sides))))


def meant(command: wire.Mark, journal: Journal) -> tuple[Paid, ...]:
    """The debts to mark. Those that are already in the requested state are skipped, so a repeat does nothing."""
    ledger, key_of = begun(journal.table).ledger, _keys(journal)
    unpaid, paid = ({key_of(mark): mark for mark in marks} for marks in (_open(ledger), _paid(ledger)))
    if any(key not in unpaid and key not in paid for key in command.keys):
        raise _changed()
    return tuple(mark for key, mark in (unpaid if command.paid else paid).items() if key in command.keys)


def decide(command: wire.Mark, device: str, journal: Journal) -> Change | None:
    if not (marks := meant(command, journal)):
        return None
    config, debts = journal.config, tuple(mark.debt for mark in marks)
    if any(mark.cover for mark in marks):
        _check_cancelling(marks, begun(journal.table).ledger)
        by = config.display_name(device)
        return Change(steps=(steps.Mark(marks, False, by),), notices=(Notice("uncovered", by, debts=debts),))
    # The owner signs as the creditor only where anybody else with that seat could.
    by = debts[0].payee if all(_creditor(debt, config) == device for debt in debts) else config.owner_seat
    notice = Notice("paid" if command.paid else "unpaid", by, debts=debts)
    return Change(steps=(steps.Mark(marks, command.paid, by),), notices=(notice,))


def cover(command: wire.Cover, device: str, journal: Journal) -> Change:
    """Take over all that one player owes. Nothing that is owed to them goes with it, so they need not be asked."""
    ledger, key_of = _ledger_for_offer(command.name, journal), _keys(journal)
    unpaid = {key_of(mark): mark.debt for mark in _open(ledger)}
    payer = next((debt.payer for key, debt in unpaid.items() if key in command.keys), "")
    if not payer or set(command.keys) != {key for key, debt in unpaid.items() if debt.payer == payer}:
        raise _changed()
    if payer == command.name or any(debt.payee == payer for debt in unpaid.values()):
        raise GameError("debt", "You cannot pay for yourself, or for somebody who is also owed money.")
    # A debtor who has taken over another player's seat must not hand it their own debts.
    had_payer = _ever_held(payer, journal.config)
    if device in had_payer and not had_payer >= set(journal.config.former.get(command.name, ())):
        raise _not_own_seat()
    debts = tuple(Debt(payer, command.name, n, unit) for unit, n in owed_by(payer, unpaid.values()).items())
    marks = tuple(_numbered(debts, ledger, cover=True))
    notice = Notice("covered", command.name, debts=debts)
    return Change(steps=(steps.Mark(marks, True, command.name),), notices=(notice,))


def bank(command: wire.Bank, journal: Journal) -> Change | None:
    banker = (_ledger_for_offer(command.name, journal) if command.on else begun(journal.table).ledger).banker
    if (banker == command.name) == command.on:
        return None
    if banker and command.on:
        raise GameError("debt", "Everybody already settles with {name}.", name=banker)
    name = command.name if command.on else ""
    return Change(steps=(steps.Bank(name),), notices=(Notice("banker", name),))


def _ledger_for_offer(name: str, journal: Journal) -> Ledger:
    """Refuse an offer in a name that is not in the standings, or whose seat has only just come to its device.

    Anybody can take up the seat of somebody who has left, and could then give that player's money away.
    """
    config, table = journal.config, begun(journal.table)
    device = config.named(name).device
    moved = set(config.former.get(name, ())) - {device}
    has_played = table.result and name in table.names and config.dealt_to(name) == device
    if name not in table.ledger.played or (moved and not has_played):
        raise _not_own_seat()
    return table.ledger


def _not_own_seat() -> GameError:
    return GameError("debt", "Only somebody who has played in that seat, on this device, can offer that.")


def _check_cancelling(marks: Sequence[Paid], ledger: Ledger) -> None:
    """If a third player has since taken over all that the payer owes, cancelling would pay the payer twice."""
    if not all(mark.cover for mark in marks):
        raise _changed()
    paid = _paid(ledger)
    for mark in marks:
        later = (other for other in paid[paid.index(mark) :] if other.cover and other not in marks)
        if any(other.debt.payer == mark.debt.payee for other in later):
            raise GameError("debt", "First cancel the offer to pay for {name}.", name=mark.debt.payee)


def _changed() -> GameError:
    return GameError("debt", "What is owed has changed since then; look at it again.")


def _creditor(debt: Debt, config: TableConfig) -> str:
    """The device of the seat that is owed, or "" if there is none or it has ever had the payer's seat."""
    device = seat.device if (seat := config.seat(debt.payee)) else ""
    return "" if device in _ever_held(debt.payer, config) else device


def _ever_held(name: str, config: TableConfig) -> set[str]:
    """The devices that have this seat or have had it."""
    return {*config.former.get(name, ()), *(seat.device for seat in config.seats if seat.name == name)}


def _paid(ledger: Ledger) -> list[Paid]:
    return [mark.unsigned for mark in ledger.marks]


def _open(ledger: Ledger) -> list[Paid]:
    return _numbered(open_debts(ledger), ledger)


def _numbered(debts: Iterable[Debt], ledger: Ledger, cover: bool = False) -> list[Paid]:
    """Give each debt the first `twin` that no mark has."""
    paid = set(_paid(ledger))
    twins = ((Paid(debt, ledger.games, twin, cover=cover) for twin in itertools.count()) for debt in debts)
    return [next(mark for mark in each if mark not in paid) for each in twins]


def _keys(journal: Journal) -> Callable[[Paid], str]:
    """Return the function that gives a debt its key.

    The same debt can arise again after the standings are cleared, so the key also covers the last clearing.
    """
    clearings = [b"%d" % number for number, notice in journal.news if notice.kind == "cleared"]
    return lambda mark: hashlib.sha256(b"".join([encode(mark), *clearings[-1:]])).hexdigest()[:12]
