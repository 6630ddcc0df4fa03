"""Deciding the host's changes to the settings."""

from collections.abc import Collection

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import VARIATIONS, Rules
from leftrightcenter.narration.briefing import SUGGESTED_ROUND_LIMIT
from leftrightcenter.narration.i18n.regions import local_currency
from leftrightcenter.narration.stakes.parse import parse_stake
from leftrightcenter.online.commands import ante
from leftrightcenter.online.commands.change_notices import drops_score
from leftrightcenter.online.connection import Connection, only_screens
from leftrightcenter.online.decoding import as_refusal
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, TableConfig, owner_only
from leftrightcenter.online.protocol import Configure
from leftrightcenter.table.names import has_controls, nobody_called, tidy
from leftrightcenter.table.settings import SETTINGS, Count, Setting, Text
from leftrightcenter.table.steps import Plan

MAX_STAKE_KINDS = 10  # Each currency or thing has its own totals and debts, which every phone is sent.


def configure(
    command: Configure, sender: Connection, journal: Journal, present: Collection[str], now: float
) -> Change | None:
    config, device = journal.config, sender.device
    currency = local_currency(sender.locale)  # for a first stake that names none
    given = {name: value for name in SETTINGS if (value := getattr(command, name)) is not UNSET}

    # These three are not stored as they are given.
    stake, prize, locked = (given.pop(name, None) for name in ("stake", "prize", "locked"))
    plan = _with_stake_and_prize(_with_rules_and_starter(command, config), stake, prize, journal, currency)
    changed = replace(config, plan=plan)
    if locked is not None and locked != config.locked:
        admitted = tuple(sorted(only_screens(present))) if locked else None
        changed = replace(changed, admitted=admitted, refused={})

    for name, value in given.items():
        changed = _with_setting(changed, SETTINGS[name], value)
    plan = changed.plan
    if plan.match != config.plan.match and drops_score(journal.table, plan.match):
        if device != config.owner:
            raise owner_only()
        if command.ask_first:
            raise GameError(
                "sure", "That ends the match under way with no winner, and drops its score. Go ahead?"
            )
    # Setting the stake is agreeing to it, and so is changing the rules of one that was agreed to.
    seats = []
    for seat in config.seats:
        agrees = seat.device == device and (stake or ante.has_agreed(seat, config.plan))
        seats.append(ante.agreeing(seat, plan, now) if agrees else seat)
    if config.timer and not changed.timer:  # Whoever needed more time needed it for that limit.
        seats = [replace(seat, untimed=False) for seat in seats]
    return Change(replace(changed, seats=tuple(seats)))


def _with_setting(config: TableConfig, setting: Setting, value: object) -> TableConfig:
    kind = setting.kind
    if isinstance(kind, Count) and kind.allowed and value != kind.off and value not in kind.allowed:
        raise GameError(setting.name, kind.refusal)
    if isinstance(kind, Text):
        value = tidy(str(value))
        if len(value) > kind.longest or has_controls(value):
            raise GameError(setting.name, kind.refusal)
    if setting.in_plan:
        return replace(config, plan=replace(config.plan, **{setting.name: value}))
    return replace(config, **{setting.name: value})


def _with_rules_and_starter(command: Configure, config: TableConfig) -> Plan:
    plan = config.plan
    rules = _rules(command, plan.rules)
    first = plan.first if command.first is UNSET else command.first
    starter = plan.starter if command.starter is UNSET else command.starter
    if first == "named" and not config.seat(starter):
        raise nobody_called(starter)
    return replace(plan, rules=rules, first=first, starter=starter if first == "named" else "")


def _with_stake_and_prize(
    plan: Plan, stake: str | None, prize: str | None, journal: Journal, currency: str
) -> Plan:
    """A new stake drops the prize, and a new prize drops the stake. None leaves either as it is."""
    if stake is not None:
        known = [account.unit for account in journal.ledger.accounts]
        typed = stake.strip() and parse_stake(stake, None, currency, plan.stake, known)
        in_use = {*known, journal.running and journal.running.plan.unit} - {None}
        if typed and typed.unit not in in_use and len(in_use) >= MAX_STAKE_KINDS:
            raise GameError(
                "full", "The standings have no room for another kind of stake; the owner can clear them."
            )
        plan = replace(plan, stake=typed or None, prize=UNSET if typed else plan.prize)
    if prize is not None:
        prize = tidy(prize)
        plan = replace(plan, prize=prize or UNSET, stake=None if prize and stake is None else plan.stake)
    return plan


def with_limit(rules: Rules) -> Rules:
    return replace(rules, round_limit=SUGGESTED_ROUND_LIMIT) if rules.endless else rules


def _rules(command: Configure, rules: Rules) -> Rules:
    if command.variation is not UNSET:
        if command.variation not in VARIATIONS:
            raise GameError(
                "rules", 'There is no variation "{text}"; type its number.', text=excerpt(command.variation)
            )
        rules = with_limit(VARIATIONS[command.variation])
    if command.rules is UNSET:
        return rules
    try:
        changed = msgspec.convert(asdict(rules) | command.rules, Rules)
    except msgspec.ValidationError as error:
        raise as_refusal(error) from None
    # The limit is filled in as the rules become endless, and goes when they no longer are. The host may change it.
    was_endless, unlimited = replace(rules, round_limit=None).endless, replace(changed, round_limit=None)
    if "round_limit" in command.rules or was_endless == unlimited.endless:
        return changed
    return unlimited if was_endless and changed.round_limit == SUGGESTED_ROUND_LIMIT else with_limit(changed)
