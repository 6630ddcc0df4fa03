"""Deciding the host's changes to the settings."""

from collections.abc import Collection

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import VARIATIONS, Rules
from leftrightcenter.narration.briefing import SUGGESTED_ROUND_LIMIT
from leftrightcenter.narration.stakes.parse import parse_stake
from leftrightcenter.online.commands.change_notices import drops_score
from leftrightcenter.online.connection import device_in
from leftrightcenter.online.decoding import as_refusal
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change
from leftrightcenter.online.protocol import Configure
from leftrightcenter.table.names import nobody_called, tidy

SHORTEST_TIMER, LONGEST_TIMER = 5, 600


def configure(
    command: Configure, device: str, journal: Journal, present: Collection[str], currency: str
) -> Change | None:
    """`currency` is the host's own, for a first stake that names none."""
    config = journal.config
    config.require_host(device)

    def given(*names: str) -> dict[str, object]:
        return {name: value for name in names if (value := getattr(command, name)) is not UNSET}

    plan = replace(
        config.plan,
        rules=_rules(command, config.plan.rules),
        **given("first", "starter", "rotate", "match", "real_dice"),
    )
    if plan.first != "named":
        plan = replace(plan, starter="")
    elif not config.seat(plan.starter):
        raise nobody_called(plan.starter)
    if command.stake is not UNSET:
        known = [account.unit for account in journal.table.ledger.accounts] if journal.table else []
        typed = command.stake.strip() and parse_stake(command.stake, None, currency, plan.stake, known)
        plan = replace(plan, stake=typed or None, prize=UNSET if typed else plan.prize)
    if command.prize is not UNSET:
        prize = tidy(command.prize)
        plan = replace(
            plan, prize=prize or UNSET, stake=None if prize and command.stake is UNSET else plan.stake
        )
    if command.timer and not SHORTEST_TIMER <= command.timer <= LONGEST_TIMER:
        raise GameError("timer", "A turn’s time limit is 5 to 600 seconds.")
    changed = replace(config, plan=plan, **given("pace", "show_odds", "timer"))
    if command.locked is not UNSET and command.locked != (config.admitted is not None):
        changed = replace(
            changed,
            admitted=tuple(sorted(set(map(device_in, present)))) if command.locked else None,
            refused={},
        )
    if command.ask_first and plan.match != config.plan.match and drops_score(journal.table, plan.match):
        raise GameError(
            "sure", "That ends the match under way with no winner, and drops its score. Go ahead?"
        )
    return Change(changed) if changed != config else None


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
