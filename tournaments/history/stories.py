"""One player's game as the ledger finally has it, so that it agrees with the results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from django.utils.translation import gettext as _

from scoring import Departure, Melee
from scoring.ledger import Reseating
from seating import LEFT, RIGHT
from seating.ring import Ring
from tournaments.words.phrases import CAUSES, Names, points_words


@dataclass(frozen=True)
class Chapter:
    minute: float
    words: str
    points: Decimal = Decimal(0)


@dataclass(frozen=True)
class Minutes:
    """When each was recorded."""

    departures: dict[int, float]
    reseatings: Sequence[float]
    adjustments: Sequence[float]
    end: float


def sitters(melee: Melee, reseatings: int) -> list[int]:
    """Who had each of the final seats after that many swaps and latecomers, or would come to have it."""
    seats = list(melee.circle.seats)
    for change in reversed(melee.reseatings[reseatings:]):
        if change.other is not None:
            other = {change.player: change.other, change.other: change.player}
            seats = [other.get(seat, seat) for seat in seats]
    return seats


def story(melee: Melee, player: int, names: Names, minutes: Minutes) -> list[Chapter]:
    chapters, scoring = [], melee.scoring
    neighbours: tuple[int, int] | None = None
    for minute, ring, departures in _moments(melee, minutes):
        for each in (each for each in departures if each.scorer == player):
            chapters.append(
                Chapter(minute, _("Scored %(player)s.") % {"player": names[each.player]}, scoring.kill_points)
            )
        chapters += [Chapter(minute, _fate(each, names)) for each in departures if each.player == player]
        if ring.is_living(player) and ring.living_count > 1:
            was, neighbours = neighbours, (ring.neighbour(player, RIGHT), ring.neighbour(player, LEFT))
            chapters += [Chapter(minute, words) for words in _new_neighbours(was, neighbours, names)]
    if melee.circle.ring.is_living(player):
        on_time = melee.circle.ending == "time"
        words = _("Was still in at time.") if on_time else _("Was the last one in.")
        chapters.append(
            Chapter(minutes.end, words, scoring.time_points if on_time else scoring.survivor_points)
        )
    return sorted([*chapters, *_adjustments(melee, player, minutes)], key=lambda chapter: chapter.minute)


def _moments(melee: Melee, minutes: Minutes) -> Iterator[tuple[float, Ring, list[Departure]]]:
    """The start and each change, in the true order. One that was recorded late is as early as the next."""
    changes: list[tuple[float, int, list[Departure]]] = [(0, 0, [])]
    for _order, group in groupby(sorted(melee.departures.values(), key=lambda d: d.order), lambda d: d.order):
        together = list(group)
        count = max(changes[-1][1], together[0].reseatings)
        changes += [(minutes.reseatings[n], n + 1, []) for n in range(changes[-1][1], count)]
        changes.append((min(minutes.departures[each.player] for each in together), count, together))
    changes += [(minutes.reseatings[n], n + 1, []) for n in range(changes[-1][1], len(melee.reseatings))]
    departed: list[int] = []
    for index, (_minute, count, departures) in enumerate(changes):
        departed += [each.player for each in departures]
        seats = [seat for seat in sitters(melee, count) if Reseating(seat) not in melee.reseatings[count:]]
        yield min(change[0] for change in changes[index:]), Ring(seats, departed, {}), departures


def _fate(departure: Departure, names: Names) -> str:
    scorer = names.get(departure.scorer or 0)
    scored = _("%(scorer)s scored.") % {"scorer": scorer} if scorer else _("Nobody scored.")
    return f"{CAUSES[departure.cause]}. {scored}"


def _new_neighbours(was: tuple[int, int] | None, now: tuple[int, int], names: Names) -> Iterator[str]:
    words = {"right": names[now[0]], "left": names[now[1]]}
    if was is None:
        yield _("Sat down between %(right)s and %(left)s, attacking %(left)s.") % words
        return
    if was[1] != now[1]:
        yield _("Now attacks %(left)s.") % words
    if was[0] != now[0]:
        yield _("Now attacked by %(right)s.") % words


def _adjustments(melee: Melee, player: int, minutes: Minutes) -> list[Chapter]:
    """Without their reasons, which are for the staff, or those that a later one took back."""
    chapters: list[Chapter] = []
    for each, minute in zip(melee.adjustments, minutes.adjustments, strict=True):
        if each.player != player:
            continue
        if taken_back := next((chapter for chapter in chapters if chapter.points == -each.points), None):
            chapters.remove(taken_back)
        else:
            words = (
                _("A ruling gave %(points)s.") if each.points >= 0 else _("A ruling took %(points)s away.")
            )
            chapters.append(Chapter(minute, words % {"points": points_words(abs(each.points))}, each.points))
    return chapters
