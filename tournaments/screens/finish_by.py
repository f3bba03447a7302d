"""When to call time, so that the hall is done when it must be."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tournaments.laps import PRIZE_SECONDS, Length, Tempo, assumed_tempo, final_turns_length, laps_length
from tournaments.screens.hall_scene import HallScene

WARNING = timedelta(minutes=15)
WORKED_OUT_EVERY = 20
"""Seconds. In a large game it takes some milliseconds."""


@dataclass(frozen=True)
class FinishBy:
    stop_at: datetime
    call_at: datetime

    @property
    def warn_at(self) -> datetime:
        return self.call_at - WARNING


def finish_by(scene: HallScene) -> FinishBy | None:
    """None unless a running game has a hard stop, and time is yet to be called."""
    if not scene.running or scene.circle.time_called or (stop_at := scene.game.stop_at) is None:
        return None
    needed = time_to_end(scene).at_most + PRIZE_SECONDS
    return FinishBy(stop_at, (stop_at - timedelta(seconds=needed)).replace(second=0, microsecond=0))


def time_to_end(scene: HallScene) -> Length:
    """Once time is called, or if it were called now in the event's own way."""
    return scene.cached("time to end", scene.now.timestamp() // WORKED_OUT_EVERY, lambda: _time_to_end(scene))


def time_for_laps(scene: HallScene, laps: int) -> Length:
    return laps_length(scene.circle, _tempo(scene), laps)


def is_measured(scene: HallScene) -> bool:
    """Otherwise the lengths are guesses."""
    return scene.game.snapshot.tempo.is_known and not scene.real_markers


def _tempo(scene: HallScene) -> Tempo:
    return scene.game.snapshot.tempo if is_measured(scene) else assumed_tempo(scene.settings.turn_limit)


def _time_to_end(scene: HallScene) -> Length:
    circle, settings = scene.circle, scene.settings
    if laps := circle.laps if circle.time_called else settings.last_laps:
        return time_for_laps(scene, laps)
    return (
        Length(0, 0)
        if scene.real_markers
        else final_turns_length(circle, _tempo(scene), settings.final_turns)
    )
