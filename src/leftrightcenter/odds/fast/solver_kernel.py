"""The solver's kernel: one turn of the Markov chain, for every position at once."""

import numpy as np

from leftrightcenter.engine.rules import MAX_DICE
from leftrightcenter.odds.fast.chain import Chain, Rolls, near_number
from leftrightcenter.odds.fast.scoring import NOBODY, Floats, Ints, Setup, compiled, contested, leader, score

EMPTY_LAYER = 1e-14  # A layer with a lower probability than this is dropped.
# Lower probabilities are set to 0 before they become denormal, which is very slow on some processors.
TINY = 1e-200


@compiled
def roll(setup: Setup, chain: Chain, rolls: Rolls, layers: Floats, before: Floats, after: Floats) -> None:
    """Apply one roll: add the probabilities in `before` to the positions in `after` that they lead to.

    On entry, `layers` holds each layer's probability. On return, it is nonzero for each layer that received
    any.
    """
    starts, runs, players, most = chain.starts, chain.runs, chain.chips.shape[1], len(layers) - 1
    counts, moves, chances = rolls
    for step in range(most + 1):
        # In this order, probability flows only into the current layer and those already visited. So setting
        # `layers` to 1 below never affects the test for an empty layer.
        total = most - step if setup.uses_reserve else step
        if layers[total] < EMPTY_LAYER:
            layers[total] = 0.0
            continue
        for far in range(min(total + 1, len(runs))):
            near, run = total - far, runs[far]
            for pair in range(0 if players > 2 else near, near + 1):
                for own in range(pair + 1):
                    source = np.uint64(starts[total, far] + near_number(own, pair, players) * run)
                    dice = min(own, MAX_DICE)
                    for way in range(counts[dice]):
                        left, right, centres = moves[dice, way, 0], moves[dice, way, 1], moves[dice, way, 2]
                        gain = min(centres, most - total) if setup.uses_reserve else -centres
                        number = near_number(own + gain - left - right, pair + gain - right, players)
                        target = np.uint64(starts[total + gain, far] + number * run)
                        chance = chances[dice, way]
                        layers[total + gain] = 1.0
                        # Unsigned indices spare numba its check for negative ones, so this vectorises.
                        for place in range(np.uint64(run)):
                            after[target + place] += chance * before[source + place]


@compiled
def pass_dice(
    setup: Setup,
    chain: Chain,
    roller: int,
    at_limit: bool,
    layers: Floats,
    rolled: Floats,
    waiting: Floats,
    chips: Ints,
    seats: Floats,
) -> tuple[float, float, float]:
    """Score in `seats` the games that `roller` has ended, and move the rest from `rolled` to `waiting`.

    Returns the probability that the game goes on, the probability that the next seat has dice to roll, and
    the sum of the pots that were won, weighted by their probabilities. On return, `layers` holds each layer's
    probability.
    """
    starts, _, _, held, holders, turned = chain
    players, most = len(chips), len(layers) - 1
    going = rolling = pots = 0.0
    for total in range(most + 1):
        if not layers[total]:
            continue
        pot = setup.pot if setup.uses_reserve else setup.pot + most - total
        layer = 0.0
        for number in range(np.uint64(starts[total, 0]), np.uint64(starts[total + 1, 0])):
            chance = rolled[number] if rolled[number] > TINY else 0.0
            rolled[number] = 0.0
            seated = (holders[number] << roller | holders[number] >> players - roller) & (1 << players) - 1
            if chance and (at_limit or not contested(seated, setup.teams)):
                for place in range(players):
                    chips[(roller + place) % players] = held[number, place]
                winner = leader(chips, setup.teams)
                if winner != NOBODY:
                    score(seats, chips, winner, pot, setup.paid_in, chance)
                    pots += chance * pot
                    chance = 0.0
            waiting[np.uint64(turned[number])] = chance
            layer += chance
            rolling += chance * (holders[number] >> 1 & 1)
        layers[total] = layer
        going += layer
    return going, rolling, pots
