"""What can be read off a circle: ranges, who waits for whom, and trouble ahead."""

from dataclasses import dataclass
from itertools import chain, islice

from seating.circle import Circle, Marker
from seating.ring import LEFT, RIGHT, PlayerId, Side
from seating.turns import is_unanswered


@dataclass(frozen=True)
class Reach:
    """Other players as one living player sees them. Each is listed once, from right to left."""

    in_range: tuple[PlayerId, ...]
    entering: tuple[PlayerId, ...]
    """In range once a turn next begins near the gap between them."""
    next_in: tuple[PlayerId, ...]
    """One seat beyond range."""


def reach(circle: Circle, player: PlayerId) -> Reach:
    ring, span = circle.ring, circle.rules.range

    def nearest(side: Side, count: int) -> list[PlayerId]:
        return list(islice(ring.living(player, side), count))

    def settled(side: Side) -> list[PlayerId]:
        seats = (seat for seat in ring.walk(player, side) if ring.is_living(seat) or seat in circle.gaps)
        return list(islice(seats, span))

    seen = dict.fromkeys([*reversed(nearest(RIGHT, span + 1)), *nearest(LEFT, span + 1)])
    close = {*nearest(RIGHT, span), *nearest(LEFT, span)}
    firm = {*settled(RIGHT), *settled(LEFT)}
    return Reach(
        in_range=tuple(seat for seat in seen if seat in firm),
        entering=tuple(seat for seat in seen if seat in close and seat not in firm),
        next_in=tuple(seat for seat in seen if seat not in close),
    )


def blocker(circle: Circle, marker: Marker) -> PlayerId | None:
    """The holder of a marker so close on this one's left that it may not begin, or should not have."""
    return circle.ring.crowder(marker.player, LEFT, circle.rules.spacing)


def close_turns(circle: Circle) -> list[tuple[PlayerId, PlayerId]]:
    """Pairs of running turns that departures have brought closer than the spacing, right one first."""
    playing = {turn.player for turn in circle.running}
    pairs: dict[frozenset[PlayerId], tuple[PlayerId, PlayerId]] = {}
    for turn in circle.running:
        for seat in islice(circle.ring.counting(turn.player, LEFT), circle.rules.spacing - 1):
            if seat in playing:
                pairs.setdefault(frozenset((turn.player, seat)), (turn.player, seat))
    return list(pairs.values())


def turns_at_risk(circle: Circle) -> dict[PlayerId, PlayerId]:
    """Who will lose a turn unless someone leaves first, each with the neighbour who attacks twice."""
    if circle.over or circle.time_called or not circle.rules.markers:
        return {}
    at_risk = {}
    living, doomed = circle.living, _doomed(circle)
    for attacker, player in zip(living, living[1:] + living[:1], strict=True):
        if not is_unanswered(circle.tally(attacker).attack, player, circle.tally(player).attack):
            continue
        on_the_way = (circle.marker_at(s) for s in [*circle.ring.between(attacker, player), player])
        own = circle.marker_at(attacker)
        leaving_attacker = own if own and _moves_on(own) else None
        if not any(
            marker and marker.number not in doomed and not _stops_short(circle, marker, player)
            for marker in [leaving_attacker, *on_the_way]
        ):
            at_risk[player] = attacker
    return at_risk


def _moves_on(marker: Marker) -> bool:
    """Whether the marker will pass without giving its holder another normal turn."""
    return marker.turn.kind != "saved" if marker.turn else marker.kept or marker.status == "done"


def _doomed(circle: Circle) -> set[int]:
    """Retiring markers, and the idle ones that will go at once when they inherit a removal."""
    doomed = {marker.number for marker in circle.in_play if marker.retiring}
    for marker in circle.in_play:
        heir = marker
        for _ in range(marker.retiring - 1):
            heir = circle.markers[circle.ring.marker_to_right(heir.player)]
            if not heir.turn:
                doomed.add(heir.number)
    return doomed


def turns_until(circle: Circle, player: PlayerId) -> int | None:
    """How many turns the marker that will reach a living player must finish first. None if none will."""
    return _turns_until(circle, player, _doomed(circle))


def turns_until_each(circle: Circle) -> dict[PlayerId, int | None]:
    """The same for every living player."""
    doomed = _doomed(circle)
    return {player: _turns_until(circle, player, doomed) for player in circle.living}


def _turns_until(circle: Circle, player: PlayerId, doomed: set[int]) -> int | None:
    turns = 0
    for seat in chain([player], circle.ring.walk(player, RIGHT)):
        marker, tally = circle.marker_at(seat), circle.tally(seat)
        if marker and seat == player and marker.status != "done":
            return 0
        if not marker and circle.due(seat) == 0 and seat != player:
            continue
        if seat == player and circle.due(player) == 0:
            return None
        if seat != player and circle.ring.is_living(seat) and not marker:
            turns += 1 + tally.saved
        elif (
            seat != player
            and marker
            and marker.number not in doomed
            and not _stops_short(circle, marker, player)
        ):
            owed = 0 if marker.turn and marker.turn.kind != "saved" else tally.saved + bool(marker.turn)
            turns += 0 if marker.status == "done" else 1 + owed + tally.fresh
            return (
                turns if marker.turns_left is None or turns - bool(marker.turn) < marker.turns_left else None
            )
        elif seat != player and circle.ring.is_living(seat):
            turns += 1
    return None


def turns_near(circle: Circle, player: PlayerId) -> list[PlayerId]:
    """Those who are mid-turn among a player and everyone in their range."""
    seen = reach(circle, player)
    near = [player, *seen.in_range, *seen.entering]
    return [seat for seat in near if (marker := circle.marker_at(seat)) and marker.turn]


def _stops_short(circle: Circle, marker: Marker, player: PlayerId) -> bool:
    return bool(marker.stops) and not set(marker.stops).isdisjoint(circle.ring.between(marker.player, player))
