"""`lrc play`: turn the options into a new or a resumed table, and play it."""

import contextlib
import os
import shlex
from pathlib import Path
from typing import Any, cast

import click
from msgspec import UNSET, Struct
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.rules import Rules
from leftrightcenter.narration import answers, briefing
from leftrightcenter.narration.i18n.language import from_environment, regional_locale
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.narration.i18n.regions import local_currency
from leftrightcenter.storage.record import Record, final_table
from leftrightcenter.storage.record_file import RecordFile, latest_record
from leftrightcenter.table.money import Stake
from leftrightcenter.table.names import find_name, tidy
from leftrightcenter.table.pace import PAUSES, Pace
from leftrightcenter.table.steps import Begin, First, Plan
from leftrightcenter.table.table import apply
from leftrightcenter.terminal.io.keyboard import Keyboard
from leftrightcenter.terminal.io.screen import Screen
from leftrightcenter.terminal.local.session import Session, opening
from leftrightcenter.terminal.local.setup_questions import SetupQuestions, seat_players, split_names
from leftrightcenter.terminal.local.table import LocalTable
from leftrightcenter.terminal.prompts import Prompts
from leftrightcenter.terminal.rule_options import flag_of, rule_options


class Options(Struct):
    """The options that describe the table itself. One that was not given is None or empty."""

    names: tuple[str, ...]
    bots: int | None
    rules: dict[str, Any]
    first: str | None
    real_dice: bool
    seed: int | None
    match: int | None
    stake: str | None
    prize: str | None
    currency: str | None
    record: Path | None

    @property
    def people(self) -> list[str]:
        """The names, which may have been typed with commas between them. An empty one is kept, to be refused."""
        return [name for text in self.names for name in (split_names(text) if text.strip() else [text])]


@click.command()
@click.argument("names", nargs=-1)
@click.option("--bots", type=click.IntRange(min=0), metavar="N", help="Bots, seated after the named players.")
@rule_options
@click.option("--first", metavar="NAME|random|roll|winner", help="Who starts.  [default: the first seat]")
@click.option("--real-dice", is_flag=True, help="Keep score for physical dice.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
@click.option("--match", type=int, metavar="N", help="Play N games; most wins takes the match.")
@click.option("--stake", metavar="AMOUNT|THING", help="What a chip is worth: 1, $0.25, sweets, none.")
@click.option("--prize", metavar="TEXT", help="One prize to play for, in place of a stake.")
@click.option("--currency", metavar="CODE", help="The stake's currency, such as EUR.")
@click.option("--record", type=click.Path(path_type=Path), metavar="FILE", help="Where to save the game.")
@click.option(
    "--resume", is_flag=False, flag_value="", metavar="[FILE]", help="Go on with FILE, or the latest game."
)
@click.option(
    "--pace", type=click.Choice(list(PAUSES)), default="quick", help="How fast bots move.  [default: quick]"
)
@click.option("--show-odds", is_flag=True, help="Tell the chances before each person's turn.")
@click.option("--plain", is_flag=True, help="No pictures of dice and chips; for screen readers.")
@click.option("--brief", is_flag=True, help="Tell only the dice, and who is skipped, back or has won.")
@click.option("--bell", is_flag=True, help="Ring the terminal's bell on each person's turn.")
@click.option("--json", "as_json", is_flag=True, help="Print events as JSON Lines.")
def play(
    resume: str | None,
    pace: Pace,
    show_odds: bool,
    plain: bool,
    brief: bool,
    bell: bool,
    as_json: bool,
    **given: Any,  # noqa: ANN401
) -> None:
    """Play in this terminal. With no names, it asks."""
    options, keyboard = Options(**given), Keyboard()
    screen = Screen(from_environment(), as_json=as_json, pictures=not plain, brief=brief, bell=bell)
    prompts = Prompts(screen, keyboard)
    if resume is None:
        session = _start(options, screen, SetupQuestions(prompts), pace)
    else:
        session = _resume(Path(resume) if resume else options.record or latest_record(), options, screen)
    table = LocalTable(session, prompts, PAUSES[pace] if screen.live and not as_json else 0, show_odds)
    by_key = session.table.people and not session.table.plan.real_dice
    stopped = None
    with (
        contextlib.closing(session.file),
        contextlib.suppress(EOFError, KeyboardInterrupt),
        keyboard.single_keys() if by_key else contextlib.nullcontext(),
    ):
        try:
            table.run()
        except GameError as error:
            if error.code != "input":
                raise
            stopped = error
    _say_where_saved(session, screen, named=bool(resume or options.record))
    screen.state(session.table)
    if stopped:
        raise stopped


def _start(options: Options, screen: Screen, questions: SetupQuestions, pace: Pace) -> Session:
    rules = Rules(**options.rules)
    prize = UNSET if options.prize is None else tidy(options.prize)
    terms = Plan(stake=_stake(options, None), prize=prize, match=options.match, real_dice=options.real_dice)
    try:
        if options.names or options.bots is not None:
            players = seat_players(options.people, options.bots or 0, rules)
        else:
            players = questions.players(rules)
            rules = rules if options.rules else questions.variation(len(players))
        first, starter = _first(options.first, [player.name for player in players])
        rules = questions.brief(rules, players, pace)
    except EOFError:
        raise GameError(
            "usage", "The input ended before the game began; name the players, as in: lrc play Ann Bob"
        ) from None
    plan = replace(terms, rules=rules, first=first, starter=starter)
    screen.warn(*briefing.bot_warning(plan, players, screen.lang))
    seed = None if options.seed is None else str(options.seed)
    begin = opening(None, players, plan, seed)
    table, events = apply(None, begin)
    file = RecordFile.create(options.record, seed)
    file.append(begin, table, sync=False)
    screen.chatter(
        *briefing.seating(table.names, rules.teams, screen.lang), *briefing.terms(plan, screen.lang)
    )
    if screen.live and not rules.drags(len(players)):
        screen.say(questions.length(rules, players, pace))
    screen.tell(events, table)
    return Session(file, screen, table)


def _resume(path: Path, options: Options, screen: Screen) -> Session:
    _ = screen.lang.gettext
    file, record = RecordFile.reopen(path)
    table = final_table(record)
    _refuse_contradiction(options, record, table.setup)
    file.mend(record)
    if record.torn:
        screen.warn_of_torn_line()
    if not table.over:
        screen.chatter(_("Game {n} goes on.").format(n=table.setup.number))
    for question in ("last", "chips", "pot"):
        screen.chatter(say(answers.answer(question, table, screen.lang)))
    return Session(file, screen, table)


def _stake(options: Options, recorded: Stake | None) -> Stake | None:
    if options.stake is None:
        if options.currency and not recorded:
            raise GameError("usage", "--currency needs --stake, to say what a chip is worth.")
        return recorded
    from leftrightcenter.narration.stakes.parse import parse_stake

    local = local_currency(regional_locale("LC_MONETARY"))
    return parse_stake(options.stake, options.currency, local, recorded)


def _first(text: str | None, names: list[str]) -> tuple[First, str]:
    if text is None:
        return "next", ""
    name = None if text in ("random", "roll") else find_name(text, names)
    if name is None and text.lower() in ("random", "roll", "winner"):
        return cast(First, text.lower()), ""
    return "named", name or text


def _refuse_contradiction(options: Options, record: Record, setup: Begin) -> None:
    plan, seats = setup.plan, len(setup.players)
    opened = record.lines[0].step
    assert isinstance(opened, Begin)  # Otherwise replaying the record would have failed.
    first, starter = _first(options.first, [player.name for player in opened.players])
    started = None if opened.first is None else opened.players[opened.first].name
    people = [player.name for player in setup.players if not player.bot]
    agrees = {
        "NAME": not options.names or [find_name(name, people) for name in options.people] == people,
        "--bots": options.bots in (None, seats - len(people)),
        "--first": starter == started if starter else first in ("next", opened.plan.first),
        "--real-dice": plan.real_dice or not options.real_dice,
        "--seed": options.seed is None or str(options.seed) == record.header.seed,
        "--match": options.match in (None, plan.match),
        "--stake": _stake(options, plan.stake) == plan.stake,
        "--prize": options.prize is None or tidy(options.prize) == plan.prize,
        "--currency": not (options.currency and plan.stake)
        or options.currency.upper() == plan.stake.unit.name,
        "--record": options.record is None or options.record.resolve() == record.path.resolve(),
    }
    asked = Rules(**options.rules)
    for name in options.rules:
        agrees[flag_of(name)] = getattr(asked, name) == getattr(plan.rules, name)
    if asked.reserve is not None and plan.rules.reserve is not None:
        agrees["--reserve"] = asked.reserve_for(seats) == plan.rules.reserve_for(seats)
    for option, agreed in agrees.items():
        if not agreed:
            raise GameError(
                "usage",
                "{option} contradicts the game in {path}; leave it out to resume.",
                option=option,
                path=record.path,
            )


def _say_where_saved(session: Session, screen: Screen, named: bool) -> None:
    _, path = screen.lang.gettext, session.file.path
    if screen.live:
        screen.say(_("The game is saved in {path}.").format(path=path))
    if not session.table.over:
        # In a clone there is no lrc, so scripts/run gives its own name.
        program = os.environ.get("LRC_PROGRAM", "lrc")
        command = shlex.join([program, "play", "--resume", *([str(path)] if named else [])])
        screen.chatter(_("To go on with it, run: {command}").format(command=command))
