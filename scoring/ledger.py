"""The departures in their order, and who sat next to whom at each, however they came to be recorded."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.rules import Credit
from seating import PlayerId, Reason, Refusal
from seating.actions import Cause


@dataclass(frozen=True)
class Departure:
    player: PlayerId
    order: int
    """Higher is later. Players who left together share it."""
    neighbour: PlayerId
    """On their right, just before they left."""
    scorer: PlayerId | None
    by: PlayerId | None
    cause: Cause
    scores: bool = True
    """False if it was marked as scoring for nobody."""
    reseatings: int = 0
    """How many swaps and latecomers there had been."""


@dataclass(frozen=True)
class Rescored:
    """A departure now counts for the neighbour that it really had."""

    player: PlayerId
    scorer: PlayerId


@dataclass(frozen=True)
class Reseating:
    """A swap, or with no `other`, a latecomer."""

    player: PlayerId
    other: PlayerId | None = None


Departures = Mapping[PlayerId, Departure]


@dataclass(frozen=True)
class Ledger:
    departures: Departures
    seats: Sequence[PlayerId]
    """As they are now."""
    reseatings: Sequence[Reseating]

    def neighbours(self) -> dict[PlayerId, PlayerId]:
        """Who was on each departed player's right as they left."""
        seats, undone, found = list(self.seats), len(self.reseatings), {}
        for departure in sorted(self.departures.values(), key=lambda each: -each.order):
            for change in reversed(self.reseatings[departure.reseatings : undone]):
                swapped = {change.player: change.other, change.other: change.player}
                seats = [seat for each in seats if (seat := swapped.get(each, each)) is not None]
            undone = min(undone, departure.reseatings)
            if departure.player not in seats:
                raise Refusal(Reason.NOT_SEATED_THEN, departure.player)
            place = seats.index(departure.player)
            rightward = (seats[place - step] for step in range(1, len(seats)))
            found[departure.player] = next(
                (s for s in rightward if self._was_in(s, departure.order)), departure.player
            )
        return found

    def _was_in(self, player: PlayerId, order: int) -> bool:
        return player not in self.departures or self.departures[player].order >= order


def scorer_of(departure: Departure, credit: Credit) -> PlayerId | None:
    credited = departure.neighbour if credit == "neighbour" else departure.by
    return credited if departure.scores and credited != departure.player else None


def recount(
    before: Ledger, after: Ledger, changed: Collection[PlayerId], credit: Credit
) -> tuple[dict[PlayerId, Departure], list[Rescored]]:
    """The departures of `after`, with the `changed` ones, and any whose neighbour that changes, scored anew.

    The others stay as they are, since an organizer may have chosen not to rescore them earlier.
    """
    was, now, departures, rescored = before.neighbours(), after.neighbours(), dict(after.departures), []
    for player, old in after.departures.items():
        if player in changed or was.get(player) != now[player]:
            beside = replace(old, neighbour=now[player])
            new = departures[player] = replace(beside, scorer=scorer_of(beside, credit))
            if player not in changed and new.scorer is not None and new.scorer != old.scorer:
                rescored.append(Rescored(player, new.scorer))
    return departures, rescored


def moved_back(
    departures: Departures,
    players: Collection[PlayerId],
    before: PlayerId | None,
    together: bool,
    reseatings: int | None,
) -> dict[PlayerId, Departure]:
    """With those players leaving just before another, or with them, or else after that many reseatings."""
    others = [each for each in departures.values() if each.player not in players]
    with_them = together and before is not None
    if before is None:
        order, count = (
            max(each.order for each in departures.values()) + 1,
            departures[min(players)].reseatings,
        )
        count = count if reseatings is None else reseatings
    elif before in departures and before not in players:
        order, count = departures[before].order, departures[before].reseatings
        count = count if with_them or reseatings is None else min(count, reseatings)
    else:
        raise Refusal(Reason.NAMED_TWICE if before in players else Reason.STILL_IN, before)
    order = min([order, *(each.order for each in others if each.reseatings > count)])
    keys = {p: (order, with_them) if p in players else (each.order, True) for p, each in departures.items()}
    orders = {key: number for number, key in enumerate(sorted(set(keys.values())), start=1)}
    return {
        player: replace(
            each, order=orders[keys[player]], reseatings=count if player in players else each.reseatings
        )
        for player, each in departures.items()
    }
