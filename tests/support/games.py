"""Random rules, and games played through the table logic."""

import contextlib

from hypothesis import strategies as st
from msgspec.structs import replace

from leftrightcenter import GameError, Rules
from leftrightcenter.engine.declaration import Die, Switch
from leftrightcenter.engine.rules import RULES
from leftrightcenter.table.dealer import auto_move, deal
from leftrightcenter.table.dice import seeded_dice
from leftrightcenter.table.steps import Plan, Player
from leftrightcenter.table.table import apply

DICE = seeded_dice("test", 1)

dice = st.one_of(
    st.sampled_from(["classic", "wild", "no-centre"]),
    st.tuples(st.sampled_from("LCR"), st.text("LCRW.", min_size=4, max_size=4))
    .flatmap(lambda parts: st.permutations("." + "".join(parts)))
    .map("".join),
)


def small_values(kind):
    """What a switch or a number may be, as far as games stay quick."""
    if isinstance(kind, Switch):
        return [False, True]
    numbers = list(range(kind.lowest, kind.lowest + 5))
    return [None] * len(numbers) * kind.optional + ["auto"] * kind.auto + numbers


def lawful(chosen):
    """The rules, each of which gives way to an earlier one that it conflicts with."""
    rules = Rules()
    for name, value in chosen:
        with contextlib.suppress(GameError):
            rules = replace(rules, **{name: value})
    return rules


@st.composite
def tables(draw):
    """Any of the declared rules, and a number of players. Rules that barely end get a round limit."""
    rules = lawful(
        (name, draw(dice if isinstance(kind, Die) else st.sampled_from(small_values(kind))))
        for name, kind in draw(st.permutations(list(RULES.items())))
    )
    if set(rules.die) == set("C."):  # with a reserve nobody could lose a chip, so every game would be void
        rules = replace(rules, reserve=None)
    if not rules.round_limit and (not rules.has_pot or rules.die.count("W") > 1):
        rules = replace(rules, round_limit=draw(st.integers(1, 9)))
    return rules, draw(st.integers(6, 9) if rules.teams else st.integers(2, 7))


def people(*names):
    return [Player(name) for name in names]


def opened(names=("Ann", "Bob", "Cy"), last=None, dice=DICE, **plan):
    players = [name if isinstance(name, Player) else Player(name) for name in names]
    return apply(last, deal(last, players, Plan(**plan), dice))[0]


def after(table, *steps):
    for step in steps:
        table, _ = apply(table, step)
    return table


def played(table, dice=DICE):
    """The table at the end of its game, and all the game's steps."""
    steps = [table.setup]
    while not table.over:
        steps.append(auto_move(table, dice))
        table = after(table, steps[-1])
    return table, steps
