"""Which judge covers what: markers to follow, or zones of tables. Call these inside `changing`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from seating import Circle, Floor, share_posts
from seating.judges import Post
from tournaments.models import Cover, Game, Judge
from tournaments.presence import connected


def rebalance(game: Game) -> None:
    """Give every marker or table a judge, disturbing as few as possible."""
    if not game.started_at:
        return
    circle, floor, judges = game.snapshot.melee.circle, game.snapshot.floor, _on_duty(game)
    if judges and (game.zones is None or game.own_turns is None):
        # Settled once, so that nobody's job changes just because the circle has shrunk.
        game.zones, game.own_turns = game.staffing(len(judges), len(circle.markers))
        game.save(update_fields=["zones", "own_turns"])
    if floor and game.zones:
        _cover_tables(game, floor, judges, len(circle.markers))
    else:
        _cover_markers(game, circle, judges)


def followers(game: Game, circle: Circle) -> set[str]:
    """The judges who would have a marker to follow in that circle. This one changes nothing."""
    if game.zones:
        return set()
    shared = set(share_posts(_in_seat_order(circle), _on_duty(game), _marker_cover(game)).values())
    return {str(judge) for judge in Judge.objects.filter(event=game.event_id) if judge.pk in shared}


def _on_duty(game: Game) -> list[int]:
    """Those whose phones are connected come first, so that a spare post goes to someone who is there."""
    judges = list(Judge.objects.filter(event=game.event_id, resting=False).values_list("pk", flat=True))
    present = connected(judges) if game.covers.exists() else frozenset()
    return sorted(judges, key=lambda judge: judge not in present)


def _share(posts: Sequence[Post], judges: list[int], cover: Mapping[Post, int]) -> dict[Post, int]:
    """What a judge gives up goes to someone whose phone is connected, if anyone's is."""
    shared, present = share_posts(posts, judges, cover), connected(judges)
    for index, post in enumerate(posts if present else ()):
        if post in cover and cover[post] not in judges and shared[post] not in present:
            load = Counter(shared.values())
            beside = {shared[each] for each in posts[max(0, index - 1) : index + 2]}
            shared[post] = min(
                present, key=lambda judge: (load[judge] > 0, judge not in beside, load[judge], judge)
            )
    return shared


def _in_seat_order(circle: Circle) -> list[int]:
    markers = sorted(circle.markers, key=lambda number: circle.ring.position[circle.markers[number].player])
    first = markers.index(min(markers)) if markers else 0
    return markers[first:] + markers[:first]


def _marker_cover(game: Game) -> dict[int, int]:
    return {cover.marker: cover.judge_id for cover in game.covers.all() if cover.marker is not None}


def _cover_markers(game: Game, circle: Circle, judges: list[int]) -> None:
    shared = _share(_in_seat_order(circle), judges, _marker_cover(game))
    game.covers.exclude(marker__in=circle.dropped).delete()
    Cover.objects.bulk_create(
        Cover(game=game, marker=marker, judge_id=judge) for marker, judge in shared.items()
    )


def _cover_tables(game: Game, floor: Floor, judges: list[int], markers: int) -> None:
    """With more judges than tables, and work for them, each side of a table is a post of its own."""
    old = {(cover.table, cover.side): cover.judge_id for cover in game.covers.all()}
    sides = [(table.number, side) for table in floor.standing for side in range(len(table.sides))]
    split = min(len(judges), markers) > len(floor.standing)
    shared = _share(
        [post for post in sides if split or post[1] == 0], judges, {p: old[p] for p in sides if p in old}
    )
    game.covers.all().delete()
    Cover.objects.bulk_create(
        Cover(game=game, table=table, side=side, judge_id=shared[table, side if split else 0])
        for table, side in (sides if shared else [])
    )
