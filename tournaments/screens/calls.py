"""Open calls for a judge, and whom each goes to."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.models import Call, Judge
from tournaments.screens.cards import TurnCard
from tournaments.screens.hall_scene import HallScene

ESCALATE_AFTER = timedelta(seconds=60)


@dataclass(frozen=True)
class OpenCall:
    id: int
    player: int
    name: str
    place: str
    opened: int
    """In the server's milliseconds."""
    claimed: bool
    judge: Judge | None
    """Who claimed it, or else the nearest."""
    escalated: bool
    """Nobody has answered, so the organizer and every judge are asked."""


def escalates_at(call: Call) -> datetime:
    return call.opened_at + ESCALATE_AFTER


def open_calls(scene: HallScene, cards: list[TurnCard]) -> list[OpenCall]:
    """A call whose judge has gone offline is everyone's again, once it is old enough to escalate."""
    calls, found = [call for call in scene.clock_calls if call.closed is None], []
    busy = {call.judge_id for call in calls if call.claimed}
    for call in calls:
        overdue = scene.now >= escalates_at(call)
        claimed = call.claimed and not (overdue and call.judge_id and call.judge_id not in scene.connected)
        judge = (
            scene.judges_by_id.get(call.judge_id or 0)
            if claimed
            else nearest_judge(scene, cards, call.player_id, busy)
        )
        busy.add(judge.pk if judge else None)
        found.append(
            OpenCall(
                id=call.pk,
                player=call.player_id,
                name=scene.names[call.player_id],
                place=scene.place(call.player_id),
                opened=round(call.opened_at.timestamp() * 1000),
                claimed=claimed,
                judge=judge,
                escalated=not claimed and (judge is None or overdue),
            )
        )
    return found


def nearest_judge(
    scene: HallScene, cards: list[TurnCard], player: int, busy: Container[int | None] = ()
) -> Judge | None:
    """Looking outward from the player's seat, and passing over judges who are offline or busy, if it can."""
    ring = scene.circle.ring
    if player not in ring.position:
        return None
    here, size = ring.position[player], len(ring.seats)
    seats = sorted(
        ring.seats, key=lambda s: min((ring.position[s] - here) % size, (here - ring.position[s]) % size)
    )
    at = {card.player: card.judge for card in cards}
    near = [judge for seat in seats if (judge := scene.zone_judge(seat) or at.get(seat))]
    candidates = [*near, *(judge for judge in scene.judges if not judge.resting)]
    return min(
        candidates, key=lambda judge: (judge.pk not in scene.connected, judge.pk in busy), default=None
    )
