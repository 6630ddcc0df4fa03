"""The questions asked before a game. Enter takes the default, and a person who answers badly is asked again."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import VARIATIONS, Rules
from leftrightcenter.narration import briefing
from leftrightcenter.narration.rule_words import variations
from leftrightcenter.odds.live.length import typical_length
from leftrightcenter.table.name_matching import name_key
from leftrightcenter.table.names import bot_name, clean_names
from leftrightcenter.table.pace import Pace, seconds_per_roll
from leftrightcenter.table.steps import Player
from leftrightcenter.terminal.prompts import Prompts

T = TypeVar("T")


def seat_players(people: Sequence[str], bots: int, rules: Rules) -> list[Player]:
    """Return the players in seat order: the people first, then the bots."""
    rules.check_players(len(people) + bots)
    players = [Player(name) for name in clean_names(people)]
    for _ in range(bots):
        players.append(Player(bot_name([player.name for player in players]), bot=True))
    return players


def split_names(text: str) -> list[str]:
    return [name.strip() for name in re.split("[,;，、،]", text) if name.strip()]


class SetupQuestions:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts, self._screen, self._lang = prompts, prompts.screen, prompts.screen.lang

    def ask(self, question: str, read: Callable[[str], T]) -> T:
        while True:
            try:
                return read(self._prompts.line(question))
            except GameError as error:
                self._prompts.refuse(error)

    def players(self, rules: Rules) -> list[Player]:
        _ = self._lang.gettext

        def read_people(text: str) -> tuple[str, ...]:
            names = split_names(text) or [_("Player")]
            Rules().check_players(max(len(names), 2))
            return clean_names(names)

        people = self.ask(
            _("Who is playing? Type names with commas between, or press Enter to play against bots."),
            read_people,
        )
        bots = max(0, 6 - len(people)) if rules.teams else 2 if len(people) == 1 else 0
        question = _("How many bots join in? Enter means {n}.").format(n=bots)
        return self.ask(
            question, lambda text: seat_players(people, whole_number(text) if text else bots, rules)
        )

    def variation(self, players: int) -> Rules:
        _ = self._lang.gettext
        choices: dict[str, Rules] = {"": VARIATIONS["classic"]}
        for number, (key, (title, line)) in enumerate(variations(self._lang).items(), 1):
            self._screen.chatter(f"{number}. {title}. {line}")
            choices |= dict.fromkeys((str(number), loosely(key), loosely(title)), VARIATIONS[key])

        def read(text: str) -> Rules:
            if loosely(text) not in choices:
                raise GameError(
                    "rules", 'There is no variation "{text}"; type its number.', text=excerpt(text)
                )
            choices[loosely(text)].check_players(players)
            return choices[loosely(text)]

        return self.ask(_("Which variation? Type its number; Enter means 1."), read)

    def brief(self, rules: Rules, players: Sequence[Player], pace: Pace) -> Rules:
        """Print any warnings about the rules, and offer a round limit if games would drag on.

        Return the rules, with the limit if the players accept one.
        """
        _ = self._lang.gettext
        self._screen.warn(*briefing.warnings(rules, len(players), self._lang))
        if not rules.drags(len(players)):
            return rules
        self._screen.warn(self.length(rules, players, pace))
        limit = briefing.SUGGESTED_ROUND_LIMIT
        if not self._prompts.keyboard.live:
            self._screen.warn(_("To set a round limit, add --round-limit {n}.").format(n=limit))
            return rules

        def read(text: str) -> Rules:
            if text.lower() in ("0", "n", "no", "none"):
                return rules
            return replace(
                rules, round_limit=limit if text.lower() in ("", "y", "yes") else whole_number(text)
            )

        return self.ask(
            _("Set a round limit? Enter means {n} rounds; or type a number, or 0 for none.").format(n=limit),
            read,
        )

    def length(self, rules: Rules, players: Sequence[Player], pace: Pace) -> str:
        length = typical_length(rules, len(players))
        return briefing.game_length(
            length.rolls, length.at_least, seconds_per_roll(pace, players), self._lang
        )


def loosely(text: str) -> str:
    return name_key(text).replace("-", "").replace("centre", "center")


def whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise GameError("usage", '"{text}" is not a whole number; type digits only.', text=excerpt(text))
    return int(text)
