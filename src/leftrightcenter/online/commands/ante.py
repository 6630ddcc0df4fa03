"""Decides who plays the next game. Nobody plays for a stake without having agreed to it."""

import hashlib
from collections.abc import Callable, Collection

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import encode
from leftrightcenter.online.log.schema import Agreement, Change, Notice, Seat, TableConfig
from leftrightcenter.table.steps import Plan

IDLE_SECONDS = 8 * 3600  # An agreement lapses when no game has started for this long.


def next_game(seat: Seat, plan: Plan, present: Collection[str]) -> wire.NextGame:
    """Say whether a seat plays a game by `plan`. With real dice it need not be connected: phones are in pockets."""
    if seat.out:
        return "out"
    if not (plan.stake and seat.device):
        return "in"
    if not has_agreed(seat, plan):
        return "undecided"
    return "in" if plan.real_dice or seat.device in present else "away"


def dealt_in(config: TableConfig, present: Collection[str]) -> list[Seat]:
    return [seat for seat in config.seats if next_game(seat, config.plan, present) == "in"]


def left_out(config: TableConfig, present: Collection[str]) -> list[str]:
    """The players who would miss the next game without having chosen to."""
    return [seat.name for seat in config.seats if next_game(seat, config.plan, present) not in ("in", "out")]


def key_of(plan: Plan) -> str:
    """Name the terms that a player agrees to. Who starts is not among them, since it changes with each game."""
    terms = (plan.stake, plan.rules, plan.real_dice)
    return hashlib.sha256(encode(terms)).hexdigest()[:12] if plan.stake else ""


def decide(command: wire.Ante, config: TableConfig, now: float) -> Change | None:
    plan, seat = config.plan, config.named(command.name)
    if command.on and plan.stake and command.key != key_of(plan):
        raise GameError("stale", "The terms have changed since then; look at them again.")
    if command.on:
        changed, notice = replace(agreeing(seat, plan, now), out=False), Notice("ante", seat.name)
    else:
        changed, notice = replace(seat, out=True, agreed=None), Notice("sat_out", seat.name)
    seats = tuple(changed if other is seat else other for other in config.seats)
    return None if changed == seat else Change(replace(config, seats=seats), notices=(notice,))


def agreeing(seat: Seat, plan: Plan, now: float) -> Seat:
    if not plan.stake or has_agreed(seat, plan):
        return seat
    return replace(seat, agreed=Agreement(plan, int(now) + IDLE_SECONDS))


def renewed(config: TableConfig, now: float) -> TableConfig:
    """A game is starting, so the agreements of its evening go on."""
    until = int(now) + IDLE_SECONDS
    return _with_agreements(config, lambda agreed: None if agreed.void else replace(agreed, until=until))


def voided(config: TableConfig, void: bool) -> TableConfig:
    """The evening is finished, or that is taken back."""
    return _with_agreements(config, lambda agreed: replace(agreed, void=void))


def lapse(config: TableConfig, now: float) -> Change | None:
    """Drop the agreements whose time is up."""
    if now < config.agreed_until:
        return None
    return Change(_with_agreements(config, lambda agreed: agreed if now < agreed.until else None))


def has_agreed(seat: Seat, plan: Plan) -> bool:
    return seat.agreed is not None and not (seat.agreed.void or plan.risks_more_than(seat.agreed.plan))


def _with_agreements(config: TableConfig, change: Callable[[Agreement], Agreement | None]) -> TableConfig:
    seats = (replace(seat, agreed=seat.agreed and change(seat.agreed)) for seat in config.seats)
    return replace(config, seats=tuple(seats))
