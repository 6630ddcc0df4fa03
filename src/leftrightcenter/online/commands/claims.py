"""Deciding claims, by which a player gets a seat back on another device, and who stands in as host.

Nobody may be left without a way back in, and every handover is announced to the table.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import MAX_PLAYERS
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import ownership
from leftrightcenter.online.commands.seats import is_bot, names_in_use, without
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, TableConfig, locked_out
from leftrightcenter.table.names import find_name, nobody_called

MAX_CLAIMS = MAX_PLAYERS  # Every seat may be claimed at once, as when a family's browsers were wiped.


def claim(text: str, device: str, journal: Journal) -> Change | None:
    config, name = journal.config, _claimable(text, journal)
    if name is None:
        raise nobody_called(text)
    if name == config.claims.get(device) or name in config.names_of(device):
        return None
    config = _without_claim(device, config)
    if device == config.owner and name in config.lent:
        return ownership.return_to_owner(config)
    claims = _latest(config.claims | {device: name})
    return Change(replace(config, claims=claims), notices=(Notice("claim", name),))


def answer(command: wire.HandOver, device: str, journal: Journal, present: Collection[str]) -> Change | None:
    config, claimant = journal.config, command.device
    if claimant not in config.claims:
        return None
    seat = config.seat(config.claims[claimant])
    if not command.allow:
        return _refuse(claimant, config)
    if device == claimant and seat and seat.device != device and seat.device in present:
        raise GameError(
            "name", "{name} is still connected; close the page on that device first.", name=seat.name
        )
    if seat and seat.device == device:  # Giving away one's own seat also gives up its vote on a split.
        earlier = tuple(other for other in config.holders.get(seat.name, ()) if other != device)
        config = replace(config, holders=config.holders | {seat.name: earlier})
    return _grant(claimant, config, journal, by_owner=device == config.owner)


def claim_from_outside(text: str, device: str, journal: Journal) -> Change | None:
    """Decide a claim from a device outside a locked table. The device repeats it until it is granted or refused."""
    config, name = journal.config, _claimable(text, journal)
    if name is None and device in config.removed:
        raise locked_out(removed=True)
    if name is None:
        raise GameError(
            "locked",
            'This table is locked, and has no seat for "{name}". Check the spelling, or ask the host to unlock it.',
            name=excerpt(text),
        )
    if device in config.refused:  # The device is told of the refusal once, and may then claim again.
        return Change(replace(config, refused=without(config.refused, device)))
    return claim(name, device, journal)


def outside_claim_error(text: str, device: str, journal: Journal) -> GameError:
    config = journal.config
    if device in config.claims or journal.admits(device):  # The claim may have been granted meanwhile.
        return GameError("claimed", "This table is locked. It has been asked for your seat; wait a moment.")
    return GameError(
        "refused",
        "The table has not handed over the seat of {name}.",
        name=find_name(text, (seat.name for seat in config.seats)) or excerpt(text),
    )


def deciders(claimant: str, config: TableConfig, present: Collection[str]) -> list[str]:
    """Return the devices that may answer a claim.

    They are the host, the owner and the seat's holder. If the host is away or has not answered in time, every seated
    device may.
    """
    anybody = claimant in config.claims and (config.host not in present or claimant in config.overdue)
    seated = (seat.device for seat in config.seats if anybody or seat.name == config.claims.get(claimant))
    others = (device for device in seated if device and device != claimant)
    return list(dict.fromkeys([config.host, config.owner, *others]))


def mark_overdue(claimant: str, config: TableConfig) -> Change:
    notice = Notice("overdue", config.claims[claimant])
    return Change(replace(config, overdue=(*config.overdue, claimant)), notices=(notice,))


def settle_host(journal: Journal, present: Collection[str]) -> Change | None:
    """Move the host's role, if it has to move."""
    config = journal.config
    if is_owner_waiting(config, present):
        return ownership.return_to_owner(config)
    device = successor(config, present)
    if device and config.names_of(device):
        return ownership.pass_role(device, config)
    return grant_unopposed(device, journal) if device else None


def successor(config: TableConfig, present: Collection[str]) -> str:
    """The device that would replace an absent host, or "".

    That is a connected player's or, failing that, at an unlocked table, a connected one that has a claim.
    """
    devices = (*(seat.device for seat in config.seats), *(() if config.locked else config.claims))
    return "" if config.host in present else next((device for device in devices if device in present), "")


def is_owner_waiting(config: TableConfig, present: Collection[str]) -> bool:
    """Whether the owner is here while another stands in.

    An owner's device that let its seat go while it was connected is taken to be lost, until it arrives again.
    """
    return config.owner in present and config.host != config.owner and not config.lent


def is_unopposed(claimant: str, config: TableConfig, present: Collection[str]) -> bool:
    """Whether the claim is for the host's own seat, and no other player is connected to decide it.

    That happens when the host's phone is lost but still online. It never applies to a locked table.
    """
    others = any(seat.device in present and seat.device != config.host for seat in config.seats)
    own = config.claims[claimant] in config.names_of(config.host)
    return own and claimant in present and not config.locked and not others


def grant_unopposed(claimant: str, journal: Journal) -> Change:
    """Grant a claim that nobody opposed. The claimant is taken to replace a lost device, and gets all its seats."""
    config = journal.config
    lost = config.seat(config.claims[claimant])
    if not lost and len(config.seats) >= MAX_PLAYERS:
        return _refuse(claimant, config)
    return _grant(claimant, config, journal, others=config.names_of(lost.device) if lost else ())


def _claimable(text: str, journal: Journal) -> str | None:
    name = find_name(text, names_in_use(journal))
    return None if name is None or is_bot(name, journal) else name


def _grant(
    claimant: str, config: TableConfig, journal: Journal, others: Sequence[str] = (), by_owner: bool = False
) -> Change:
    name = _claimable(config.claims[claimant], journal)  # the seats may have changed since
    if not name:
        return _refuse(claimant, config)
    names = [other for other in dict.fromkeys((name, *others)) if other not in config.names_of(claimant)]
    config = _without_claim(claimant, config)
    if claimant == config.owner and name in config.lent:
        return ownership.return_to_owner(config)
    return ownership.hand_over(names, claimant, config, by_owner=by_owner)


def _refuse(claimant: str, config: TableConfig) -> Change:
    name = config.claims[claimant]
    config = replace(_without_claim(claimant, config), refused=_latest(config.refused | {claimant: name}))
    return Change(config, notices=(Notice("refused", name),))


def _without_claim(claimant: str, config: TableConfig) -> TableConfig:
    claims = without(config.claims, claimant)
    overdue = tuple(device for device in config.overdue if device in claims)
    return replace(config, claims=claims, overdue=overdue)


def _latest(claims: dict[str, str]) -> dict[str, str]:
    return dict(list(claims.items())[-MAX_CLAIMS:])
