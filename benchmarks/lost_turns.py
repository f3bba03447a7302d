"""Lost turns per 40-player game under each way of dropping a marker.

Run: .venv/bin/python benchmarks/lost_turns.py [GAMES]
"""

import random
import sys
from dataclasses import replace
from statistics import mean, stdev

import seating
from scoring import PRESETS
from scoring.rules import Preset
from seating import LEFT, Rules
from seating.actions import Depart, EndTurns
from seating.rules import Drop

PLAYERS = 40
DEADLY_TURNS = 0.05
"""The chance that someone leaves before the next turn ends: about 800 turns to a game."""


def lost_turns(rules: Rules, seed: int) -> int:
    """Half of the departures are the attacker's doing, and half strike anyone."""
    dice = random.Random(seed)
    circle, _ = seating.start(rules, range(PLAYERS))
    while not circle.over:
        turn = dice.choice(circle.running)
        if dice.random() >= DEADLY_TURNS:
            circle, _ = seating.apply(circle, EndTurns((turn.player,)))
        elif dice.random() < 0.5:
            circle, _ = seating.apply(circle, Depart((circle.ring.neighbour(turn.player, LEFT),)))
        else:
            circle, _ = seating.apply(circle, Depart((dice.choice(circle.living),)))
    return sum(tally.lost for tally in circle.tallies.values())


def main(games: int) -> None:
    presets: tuple[Preset, ...] = ("radcon", "modern")
    drops: tuple[Drop, ...] = ("prompt", "fair")
    print(f"{games} games of {PLAYERS} players, seeds 0 to {games - 1}")
    for preset in presets:
        for drop in drops:
            lost = [lost_turns(replace(PRESETS[preset], drop=drop), seed) for seed in range(games)]
            error = stdev(lost) / games**0.5
            print(
                f"{preset:7}{drop:7}{mean(lost):5.2f} ± {error:.2f} lost turns per game, at most {max(lost)}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
