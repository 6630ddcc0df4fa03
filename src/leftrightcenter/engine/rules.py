"""Every variation, declared once. docs/architecture.md tells how to add one."""

import functools
import math
from typing import Annotated, Literal, SupportsIndex, TypeVar, get_type_hints

from msgspec import Struct, field
from msgspec.structs import force_setattr

from leftrightcenter.engine.declaration import DICE, Die, Kind, Number, Switch, whole
from leftrightcenter.engine.errors import GameError, excerpt

MIN_PLAYERS = 2
MAX_PLAYERS = 40
MIN_TEAM_PLAYERS = 6
MAX_DICE = 3
MAX_RESERVE = 1000
MAX_TURNS = 100_000
LONG_GAME = 500  # rolls; about the most that a game with a pot takes

T = TypeVar("T")


def always_written(default: T) -> T:
    """The default of a field that stored games always have, and so their fingerprints too.

    Unlike a plain default, it is not left out of JSON.
    """
    return field(default_factory=lambda: default)


class Rules(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True
):
    """The house rules. The defaults are the classic game.

    `die` is a name or six faces in the order of the pips. `reserve` is a number of chips,
    "auto" for one a player, or None to play with a pot.
    """

    chips: Annotated[int, Number("Each player starts with 1 to 10 chips, not {n}.", 1, 10)] = always_written(
        3
    )
    die: Annotated[str, Die()] = always_written(DICE["classic"])
    teams: Annotated[
        bool,
        Switch(
            "Teams cannot play with the roll-off or dot-out; choose one or the other.", ("rolloff", "dot_out")
        ),
    ] = always_written(False)
    reserve: Annotated[
        int | Literal["auto"] | None,
        Number("The reserve holds 0 to 1000 chips, not {n}.", 0, MAX_RESERVE, optional=True, auto=True),
    ] = always_written(None)
    rolloff: Annotated[bool, Switch()] = always_written(False)
    dot_out: Annotated[bool, Switch()] = always_written(False)
    round_limit: Annotated[
        int | None, Number("A round limit is 1 to 100000 rounds, not {n}.", 1, MAX_TURNS, optional=True)
    ] = always_written(None)
    knockout: Annotated[
        bool,
        Switch(
            "Knockout cannot be played with dot-out; choose one or the other.", ("dot_out",), puts_out=True
        ),
    ] = False

    def __post_init__(self) -> None:
        for name, kind in RULES.items():
            force_setattr(self, name, kind.check(getattr(self, name), self))

    @property
    def changed(self) -> frozenset[str]:
        """The names of the rules that differ from the classic game."""
        return _changed(self)

    @property
    def has_pot(self) -> bool:
        """Whether any chip can ever leave play."""
        return "C" in self.die and self.reserve is None

    @property
    def puts_out(self) -> bool:
        """Whether a player can be out for good. `Game.out` says who is."""
        return any(isinstance(kind := RULES[name], Switch) and kind.puts_out for name in self.changed)

    @property
    def winner_takes_all(self) -> bool:
        """Whether it is certain that the winners end with all that was paid in, whatever was rolled."""
        return self.changed <= {"chips", "die", "teams", "reserve", "knockout"}

    @property
    def endless(self) -> bool:
        """Whether nothing drives a game to its end: no chip or player leaves play, and no round limit steps in."""
        players_leave = self.puts_out and not set(self.die) <= set("C.")
        return not (self.has_pot or players_leave) and self.round_limit is None

    def drags(self, players: int) -> bool:
        """Whether a game of so many would last so long that they should be warned, and offered a round limit."""
        if self.has_pot or self.round_limit:
            return False
        if self.endless:
            return _log_rolls(self, max(players, self.fewest_players)) > math.log(LONG_GAME)
        # Chips wander until one player has them all, which takes rolls in proportion to their square. Wilds
        # take from the leader, and so draw it out. The factors are fitted to simulated games.
        chips, wilds = self.chips * players + self.reserve_for(players), self.die.count("W")
        return 2 * chips**2 << wilds > LONG_GAME * sum(map(self.die.count, "LRW"))

    @property
    def fewest_players(self) -> int:
        return MIN_TEAM_PLAYERS if self.teams else MIN_PLAYERS

    def check_players(self, players: SupportsIndex) -> int:
        """Refuse a number of players that these rules cannot seat. Returns it as a plain int."""
        if (count := whole(players, MIN_PLAYERS, MAX_PLAYERS)) is None:
            raise GameError("players", "A game needs 2 to 40 players, not {n}.", n=excerpt(players))
        if count < self.fewest_players:
            raise GameError("players", "Teams need at least 6 players, not {n}.", n=count)
        return count

    def team_of(self, seat: int) -> int:
        """1 or 2, or 0 without teams."""
        return seat % 2 + 1 if self.teams else 0

    def reserve_for(self, players: int) -> int:
        """The chips in the reserve when a game begins."""
        return players if self.reserve == "auto" else self.reserve or 0


def _log_rolls(rules: Rules, players: int) -> float:
    """Estimate the logarithm of a game's rolls under endless rules. The factors are fitted to simulated games.

    The chips wander until they happen to lie with one side, so what counts most is how rare that is among all
    the ways in which they can lie. A wild never brings a player back, but it keeps the leader from pulling away.
    """
    passes, wilds, dots = (sum(map(rules.die.count, faces)) for faces in ("LR", "W", "."))
    if not passes + wilds:
        return math.inf
    chips = rules.chips * players + rules.reserve_for(players) * ("C" in rules.die)
    side = (players + 1) // 2 if rules.teams else 1
    rarity = math.log(math.comb(chips + players - 1, chips)) - math.log(math.comb(chips + side - 1, chips))
    wandering = 2.62 + 1.01 * rarity + 0.64 * math.log(chips) - 1.96 * math.log(passes + 1)
    taking = (2.75 if rules.teams else 0.56 * chips * (1 - 2 / players)) - 4.59 * math.log(players)
    if rules.dot_out:
        wandering, taking = wandering + 2.38 * math.log(6 / dots), taking - 1.63
    return wandering + taking * wilds / (passes + wilds)


@functools.lru_cache(256)
def _changed(rules: Rules) -> frozenset[str]:
    return frozenset(name for name in RULES if getattr(rules, name) != getattr(CLASSIC, name))


RULES: dict[str, Kind] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Rules, include_extras=True).items()
}
CLASSIC = Rules()

VARIATIONS = {
    "classic": CLASSIC,
    "five-chips": Rules(chips=5),
    "wild": Rules(die="wild"),
    "dot-out": Rules(dot_out=True),
    "roll-off": Rules(rolloff=True),
    "no-center": Rules(die="no-center"),
    "teams": Rules(teams=True),
    "reserve": Rules(reserve="auto"),
    "knockout": Rules(knockout=True),
}
