"""A scene as JSON. It holds only what a spectator may see."""

from typing import Any

from tournaments.history.records.json_text import to_json
from tournaments.screens.scene import Scene


def state_text(scene: Scene) -> str:
    """It leaves out the event's version, so it is the same text for as long as the game looks the same."""
    circle = scene.circle if scene.started else None
    markers = [
        {
            "number": m.number,
            "player": m.player,
            "status": m.status,
            "turn": m.turn and m.turn.id,
            "retiring": m.retiring,
            "stops": m.stops,
        }
        for m in (circle.in_play if circle else [])
    ]
    status = (
        "setting-up"
        if circle is None
        else "over"
        if circle.over
        else "paused"
        if circle.paused
        else "running"
    )
    head = {
        "event": {
            "code": scene.event.code,
            "name": scene.event.name,
            "announcement": scene.event.announcement,
        },
        "game": scene.game.number,
        "status": status,
        "wave": circle.wave if circle and scene.in_waves else None,
        "drop": scene.settings.rules.drop,
        "real_markers": scene.real_markers and scene.real_markers.count,
        "last_laps": circle and circle.laps,
        "markers": markers,
    }
    players = scene.cached("api players", None, lambda: to_json(_players(scene)))
    return f'{to_json(head)[:-1]}, "players": {players}}}'


def standings(scene: Scene) -> dict[str, Any]:
    """Over all the games that have started."""
    rows = [
        {
            "place": t.place,
            "player": t.player,
            "name": name,
            "points": t.points,
            "boosters": t.boosters,
            "by_game": t.by_game,
        }
        for name, t in scene.series.rows
    ]
    return {"games": [game.number for game in scene.series.games], "standings": rows}


def _players(scene: Scene) -> list[dict[str, Any]]:
    floor = scene.floor
    return [
        {
            "id": player,
            "name": name,
            "in": not scene.started or scene.circle.ring.is_living(player),
            "points": scene.points[player] if scene.started else 0,
            "table": floor and floor.table(floor.chairs[player].table).label,
            "chair": floor and floor.chairs[player].number,
        }
        for player, name, _place in scene.seating
    ]
