"""Open calls for a judge, and whom each goes to."""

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


def open_call(scene: HallScene, cards: list[TurnCard], call: Call) -> OpenCall:
    claimer = next((judge for judge in scene.judges if judge.pk == call.judge_id), None)
    judge = claimer if call.claimed else nearest_judge(scene, cards, call.player_id)
    return OpenCall(
        id=call.pk,
        player=call.player_id,
        name=scene.names[call.player_id],
        place=scene.place(call.player_id),
        opened=round(call.opened_at.timestamp() * 1000),
        claimed=call.claimed,
        judge=judge,
        escalated=not call.claimed and (judge is None or scene.now >= escalates_at(call)),
    )


def nearest_judge(scene: HallScene, cards: list[TurnCard], player: int) -> Judge | None:
    """Looking outward from the player's seat, and passing over judges whose phones are not connected."""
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
    return next((judge for judge in candidates if judge.pk in scene.connected), next(iter(candidates), None))
