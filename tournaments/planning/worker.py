"""The process that simulates one pace. It writes an empty line for each game, and then its forecast."""

import random
import sys
from dataclasses import dataclass
from statistics import mean, median

from pydantic import TypeAdapter

from tournaments.planning.missed_taps import share_shown
from tournaments.planning.question import Question
from tournaments.planning.simulation import Moment, Simulation


@dataclass(frozen=True)
class Forecast:
    median_minutes: int
    low_minutes: int
    high_minutes: int
    """One game in ten is shorter than the low, and one in ten longer than the high."""
    turns: int
    lost_turns: float
    moves: int
    timeline: list[Moment]
    """That of the median game, like `moves`."""
    turns_shown: float
    """The share of the running turns that the app shows rightly, in one game with taps missed."""


def forecast(question: Question) -> Forecast:
    games = []
    for number in range(question.games):
        games.append(Simulation(question, number).play())
        print(flush=True)
    ranked = sorted(range(len(games)), key=lambda number: games[number].seconds)
    typical = Simulation(question, ranked[len(ranked) // 2], in_detail=True).play()
    tenth = len(ranked) // 10
    return Forecast(
        median_minutes=round(median(game.seconds for game in games) / 60),
        low_minutes=round(games[ranked[tenth]].seconds / 60),
        high_minutes=round(games[ranked[-1 - tenth]].seconds / 60),
        turns=round(mean(game.turns for game in games)),
        lost_turns=round(mean(game.lost_turns for game in games), 2),
        moves=typical.moves,
        timeline=typical.moments,
        turns_shown=round(_turns_shown(question), 2),
    )


def _turns_shown(question: Question) -> float:
    if not question.missed_taps:
        return 1
    return share_shown(question.rules, question.players, question.missed_taps, random.Random(question.seed))


if __name__ == "__main__":
    asked = TypeAdapter(Question).validate_json(sys.stdin.read())
    print(TypeAdapter(Forecast).dump_json(forecast(asked)).decode())
