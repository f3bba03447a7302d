"""What is asked of the planner, and what it takes for granted."""

from dataclasses import dataclass, field

from seating import Rules

MOST_MARKERS_FOR_A_JUDGE = 4
"""Beyond that, and with no judges, players pass their own flags."""


@dataclass(frozen=True)
class Assumptions:
    """`deadliness` is set so that 40 players with two-minute turns take the five hours that 1994's did.

    The others are guesses.
    """

    turn_seconds: float = 90
    """The median turn, if no limit cuts it short."""
    turn_spread: float = 0.45
    """The standard deviation of the logarithm of a turn's length."""
    deadliness: float = 0.077
    """The chance that a turn takes a player out, once boards are built."""
    build_turns: int = 10
    """That chance rises evenly over each player's first so many turns."""
    judge_seconds: float = 5
    """Added to each turn, for each marker that its judge has."""
    departure_seconds: float = 30
    """Added to a turn in which a player leaves."""

    def built(self, turn: int) -> float:
        """From nought to one, for a player's turn of that number."""
        return min(1, turn / self.build_turns)

    def waiting(self, markers: int, judges: int) -> float:
        each = min(markers / judges, MOST_MARKERS_FOR_A_JUDGE) if judges else MOST_MARKERS_FOR_A_JUDGE
        return self.judge_seconds * max(1, each)


@dataclass(frozen=True)
class Question:
    players: int
    rules: Rules
    turn_limit: int | None
    judges: int
    games: int
    seed: int = 1994
    sealed_boosters: int = 6
    """For each player's deck."""
    assumptions: Assumptions = field(default_factory=Assumptions)


def usual_games(players: int) -> int:
    """Fewer for a large circle, whose games take longer to play through."""
    return max(3, min(200, 3000 // players))
