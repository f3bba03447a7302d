"""Reading a game's past: which entries still stand, and how the game stood at any of them."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from django.db.models import Q, QuerySet

from seating.outcomes import TurnEnded
from tournaments.log import codec
from tournaments.log.entries import ASIDES, Rewind, Start
from tournaments.log.patches import apply_patch
from tournaments.log.snapshot import Snapshot
from tournaments.models import Game, LogEntry

NOT_MOVES = [codec.KINDS.names[shape] for shape in (*ASIDES, Start)]
SEARCHED_FOR_A_TURN = 400

S = TypeVar("S")


class History:
    def __init__(self, game: Game) -> None:
        self.game = game

    def entries(self) -> QuerySet[LogEntry]:
        """Newest first."""
        return self.game.log.defer("back_patch").order_by("-number")

    @cached_property
    def rewound(self) -> list[range]:
        """The runs of entry numbers that rewinds have taken out of the game, newest first."""
        runs: list[range] = []
        for entry in self.entries().filter(kind=codec.KINDS.names[Rewind]):
            if isinstance(entry.action, Rewind) and (not runs or entry.number < runs[-1].start):
                runs.append(range(entry.action.to + 1, entry.number))
        return runs

    def is_rewound(self, number: int) -> bool:
        return any(number in run for run in self.rewound)

    def undone(self, entries: Iterable[LogEntry]) -> set[int]:
        """The numbers of those entries that have been rewound, or put right by a correction that stands."""
        moves = [entry.number for entry in entries if entry.kind not in NOT_MOVES]
        corrections = self.game.log.filter(undoes__in=moves).exclude(kind__in=NOT_MOVES)
        corrected = {n for by, n in corrections.values_list("number", "undoes") if not self.is_rewound(by)}
        return {number for number in moves if number in corrected or self.is_rewound(number)}

    def moves(self, most: int, among: Q | None = None) -> list[LogEntry]:
        """The latest moves that have not been rewound, newest first."""
        found: list[LogEntry] = []
        entries = self.entries().exclude(kind__in=NOT_MOVES).filter(among or Q())
        newest = self.game.version
        for run in [*self.rewound, range(1)]:
            if newest >= run.stop and len(found) < most:
                found += entries.filter(number__range=(run.stop, newest))[: most - len(found)]
            newest = run.start - 1
        return found

    def ending_of(self, turn: int) -> tuple[LogEntry, TurnEnded] | None:
        """The entry that ended a turn, if that was recently."""
        for entry in self.moves(SEARCHED_FOR_A_TURN, Q(kind="done")):
            for outcome in entry.outcomes:
                if isinstance(outcome, TurnEnded) and outcome.turn == turn:
                    return entry, outcome
        return None

    def after_entry(self, number: int) -> Snapshot:
        return self.stored_after(Snapshot, number)

    def stored_after(self, shape: type[S], number: int) -> S:
        """`shape` is the game's format's snapshot."""
        data = json.loads(self.game.snapshot_data)
        later = self.game.log.filter(number__gt=number, number__lte=self.game.version).order_by("-number")
        for patch in later.values_list("back_patch", flat=True).iterator():
            apply_patch(data, patch)
        return codec.load(shape, data)
