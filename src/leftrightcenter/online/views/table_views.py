"""A table as the protocol shows it, in one language. Only the history depends on who is looking."""

import contextlib
import functools
import math
from collections.abc import Collection, Sequence
from typing import cast

from msgspec import to_builtins
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.events import Rolled, Threw, Transfer
from leftrightcenter.engine.game import chip_of_each_die
from leftrightcenter.engine.suspense import LIKELY, ending_chance, rescuers
from leftrightcenter.narration import answers, briefing
from leftrightcenter.narration.crowds import LARGE_TABLE, MOST_NAMED
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.narration.sentences import gathered_skips, may_be_off, narrate, signed
from leftrightcenter.narration.stakes.parse import parse_stake, stake_text
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import ante, claims, split_votes
from leftrightcenter.online.commands.debts import debt_views
from leftrightcenter.online.commands.nudges import patience
from leftrightcenter.online.commands.play import movers, undoers
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.log.journal import Journal, Numbered
from leftrightcenter.online.log.missed_notices import concerns_everybody, evening_began, original_event
from leftrightcenter.online.log.schema import Notice, TableConfig
from leftrightcenter.online.timers.scheduler import Scheduler
from leftrightcenter.online.views import notice_text, score
from leftrightcenter.online.views.result import result_view
from leftrightcenter.online.views.terms import VARIATION_OF, term_labels
from leftrightcenter.table.debts import has_carried_debts, open_debts
from leftrightcenter.table.events import TableEvent
from leftrightcenter.table.money import Stake
from leftrightcenter.table.pace import seconds_per_roll, tempo
from leftrightcenter.table.settings import SETTINGS
from leftrightcenter.table.steps import Plan
from leftrightcenter.table.table import Table, begun

# These settings have fields of their own in the view, or are always in its plan.
_OWN_FIELDS = {*to_builtins(Plan()), "prize", "pace", "show_odds", "timer", "locked"}
_OTHER_SETTINGS = [setting for name, setting in SETTINGS.items() if name not in _OWN_FIELDS]
_how_to_play = functools.lru_cache(256)(briefing.how_to_play)


def lines(
    events: Sequence[Numbered], journal: Journal, lang: Language, readers: Collection[str] | None = None
) -> list[wire.Line]:
    """Word the events. With `readers`, a notice about many players has only what concerns those names."""
    found, table = [], journal.table
    gathered = gathered_skips([event for _, event in events], table, lang) if table and events[2:] else {}
    for index, (number, event) in enumerate(events):
        if type(event) is Notice:
            phrases = [notice_text.word(event, lang, readers)]
        elif index in gathered:
            phrases = gathered[index]
        else:
            phrases = narrate(cast(TableEvent, event), begun(table), lang)
        found.append(wire.Line(number, event, phrases, dice=dice_of(event)))
    return found


def dice_of(event: object) -> tuple[wire.ThrownDie, ...]:
    if type(event) is Rolled:
        return _rolled_dice(event.faces, event.transfers)
    return (wire.ThrownDie(str(event.pips)),) if type(event) is Threw else ()


@functools.lru_cache(8192)
def _rolled_dice(faces: str, transfers: tuple[Transfer, ...]) -> tuple[wire.ThrownDie, ...]:
    return tuple(map(wire.ThrownDie, faces, chip_of_each_die(faces, transfers)))


def history(journal: Journal, connection: Connection) -> list[wire.Line]:
    """Word the past for one device. It gets the debts and amounts of its own players, and not of all forty.

    Of earlier evenings it gets only the chat, and the news that it has missed.
    """
    config, device, first = journal.config, connection.device, evening_began(journal.news)
    if connection.heard is not None:
        first = min(first, connection.heard + 1)
    past = [
        (number, event)
        for number, event in journal.past()
        if number >= first or (type(event) is Notice and event.kind == "chat")
    ]
    readers = {*config.names_of(device), *(name for name, held in config.holders.items() if device in held)}
    kept = [
        (number, notice.kind)
        for number, notice in journal.news
        if notice.kind not in ("chat", "evening") and (device == config.owner or concerns_everybody(notice))
    ]
    while kept and kept[-1][1] == "host":  # Who stood in is news only if they have done something.
        kept.pop()
    news = dict(kept)
    return [
        replace(line, event=_own_part(original_event(line.event), readers), news=line.id in news)
        for line in lines(past, journal, connection.lang, readers)
    ]


def _own_part(event: object, readers: Collection[str]) -> object:
    if isinstance(event, Notice) and len(event.debts) > MOST_NAMED:
        return replace(event, debts=tuple(debt for debt in event.debts if debt.payer in readers))
    return event


def game_view(
    config: TableConfig, table: Table, present: Collection[str], scheduler: Scheduler, lang: Language
) -> wire.GameView:
    game, stake, grace = table.game, table.setup.plan.stake, scheduler.left("cover")
    ending = ending_chance(game)
    view = wire.GameView(
        game.phase,
        game.turn,
        game.dice,
        game.chips,
        game.pot,
        game.reserve,
        table.faces,
        answers.prompt(table, lang),
        movers(config, table),
        out=game.out,
        binding=table.binding,
        worth=lang.amount(game.pot * stake.amount, stake.unit) if stake and game.pot else "",
        round=game.round if game.rules.round_limit else 0,
        can_end=ending > 0,
        tense=ending >= LIKELY,
        tempo=tempo(table),
        upcoming=game.upcoming if len(game.chips) >= LARGE_TABLE else (),
        waited=0 if game.turn is None else int(scheduler.waited),
        timer=scheduler.left("timeout") if config.timer else None,
    )
    if game.phase == "roll" and not (table.offer or table.before) and grace is None:
        return view  # This is all that most rolls need.
    if offer := table.offer:
        view = replace(
            view,
            waiting=table.waiting,
            offer=narrate(offer, table, lang),
            voices=split_votes.voices(config, table, present),
            amounts=tuple(signed(net, table.plan.unit, lang) for net in offer.net),
            margin=may_be_off(offer.net_margin, table.plan.unit, lang) if offer.net_margin else "",
        )
    if table.before and not table.ledger.evening.finished:
        view = replace(view, can_undo=True, undoers=undoers(config, table, present))
    throws = tuple(map(wire.Throw, game.throwers, game.thrown))
    return replace(view, targets=game.targets, winners=game.winners, throws=throws, grace=grace)


def time_left(table: Table, scheduler: Scheduler, lang: Language) -> list[Phrase]:
    """Say how soon the table rolls for a player who is away or has a time limit. Else say nothing."""
    if (seconds := scheduler.left("cover")) is not None:
        text = lang.gettext("{name} is away. Seconds until the table rolls for them: {n}")
        return [Phrase(text.format(name=table.names[table.seat_to_move()], n=math.ceil(seconds)))]
    if (seconds := scheduler.left("timeout")) is not None:
        return [Phrase(answers.seconds_left(math.ceil(seconds), lang))]
    return []


def table_view(
    journal: Journal, present: Collection[str], scheduler: Scheduler, lang: Language
) -> wire.TableView:
    config, table, grace = journal.config, journal.table, scheduler.grace
    plan, ledger = config.plan, journal.ledger
    debts, hosting = open_debts(ledger), config.display_name(config.host)
    in_teams = ante.dealt_in(config, present) if plan.rules.teams else []
    teams = {seat.name: plan.rules.team_of(index) for index, seat in enumerate(in_teams)}
    return wire.TableView(
        host=config.host,
        locked=config.locked,
        pace=config.pace,
        show_odds=config.show_odds,
        seats=[
            wire.SeatView(
                seat.name,
                seat.device,
                not seat.device,
                seat.auto,
                seat.device in present,
                seat.look,
                teams.get(seat.name, 0),
                seat.name == hosting,
                seat.untimed,
                patience(seat, config, grace),
                ante.next_game(seat, plan, present),
            )
            for seat in config.seats
        ],
        claims=config.claims,
        plan=to_builtins(plan),
        variation=VARIATION_OF.get(plan.rules, ""),
        stake=stake_text(plan.stake) if plan.stake else "",
        how_to_play=_how_to_play(journal.plan_in_force, lang),
        terms=_terms(journal, lang),
        warnings=_warnings(config, lang),
        standings=score.standings(ledger, lang),
        result=result_view(journal, table, lang) if table and table.over else None,
        deciders={device: claims.deciders(device, config, present) for device in config.claims},
        debts=debt_views(journal, lang),
        timer=config.timer,
        grace=grace,
        roll_seconds=round(seconds_per_roll(config.pace, table.setup.players), 1) if table else 0,
        settings={setting.name: config.value_of(setting) for setting in _OTHER_SETTINGS},
        setup=_setup(table, journal) if table else None,
        term_labels=term_labels(journal, lang),
        fewest_players=plan.rules.fewest_players,
        owner=config.owner,
        owner_seat=config.owner_seat,
        ante_key=ante.key_of(plan),
        ante_terms=briefing.stake_terms(plan, lang),
        left_out=_left_out(config, present, lang),
        stake_shown=_stake_shown(plan.stake, lang) if plan.stake else "",
        evening=score.evening_view(journal, scheduler.wall_clock(), lang),
        all_time=score.all_time(ledger, lang),
        banker=ledger.banker,
        dues=score.dues(debts, lang),
        carried=lang.gettext("This includes what was still owed from earlier evenings.")
        if debts and has_carried_debts(ledger)
        else "",
    )


def _setup(table: Table, journal: Journal) -> wire.SetupView:
    setup, plan = table.setup, table.plan
    return wire.SetupView(
        number=setup.number,
        names=table.names,
        rules=to_builtins(plan)["rules"],
        real_dice=plan.real_dice,
        staked=plan.stake is not None,
        teams=tuple(map(plan.rules.team_of, range(len(table.names)))),
        fingerprint=str(journal.fingerprint) if table.over else "",
        rescuers=rescuers(plan.rules, len(table.names)),
        commitment=setup.commitment,
        declarable=table.may_declare,
    )


def _terms(journal: Journal, lang: Language) -> list[str]:
    """The terms in force, how far the match has got, and any change for the next game."""
    in_force, plan, match = journal.plan_in_force, journal.config.plan, journal.ledger.match
    terms = list(briefing.terms(in_force, lang))
    if match and not match.over:
        terms.append(lang.gettext("Games played so far: {n}.").format(n=match.played))
    if plan not in (in_force, in_force.following()):
        terms.append(notice_text.new_terms(in_force.following(), plan, True, lang))
    return terms


def _warnings(config: TableConfig, lang: Language) -> list[str]:
    players = [seat.player for seat in config.seats if not seat.out]
    return [
        *briefing.warnings(config.plan.rules, len(players), lang),
        *briefing.bot_warning(config.plan, players, lang),
    ]


def _left_out(config: TableConfig, present: Collection[str], lang: Language) -> str:
    if not config.plan.stake:
        return ""
    texts = {"undecided": lang.gettext("Not in yet: {names}."), "away": lang.gettext("Away: {names}.")}
    names = {
        why: [seat.name for seat in config.seats if ante.next_game(seat, config.plan, present) == why]
        for why in texts
    }
    return " ".join(text.format(names=lang.join(names[why])) for why, text in texts.items() if names[why])


@functools.lru_cache(256)
def _stake_shown(stake: Stake, lang: Language) -> str:
    text = lang.amount(stake.amount, stake.unit)
    with contextlib.suppress(GameError):
        if parse_stake(text, last=stake) == stake:
            return text
    return stake_text(stake)
