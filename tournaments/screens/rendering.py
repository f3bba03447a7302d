"""Rendering a screen's regions, each no more often than it can have changed.

A region is `templates/regions/<name>.html`. Every screen that shows it shares it, so it knows only the scene
and the one thing about its audience that `DEPENDS_ON` allows.
"""

from collections.abc import Callable
from typing import Any

from django.utils.functional import SimpleLazyObject
from django.utils.html import escape

from tournaments.api.shapes import state_text
from tournaments.models import Role
from tournaments.screens.drawing import Drawing
from tournaments.screens.event_scene import EventScene
from tournaments.screens.floor_map import FloorMap
from tournaments.screens.outlook import Outlook
from tournaments.screens.parts import render_part
from tournaments.screens.phones import phone_address
from tournaments.screens.post import post_of
from tournaments.screens.regions import STAGE, STREAM, Audience
from tournaments.screens.scene import Scene
from tournaments.words.phrases import listed

DEPENDS_ON = {
    **dict.fromkeys(STAGE, "wide"),
    **dict.fromkeys(("turns", "toolbar", "alerts", "table_buttons", "judge_buttons"), "role"),
    **dict.fromkeys(("pods/tiles", "pods/pause"), "role"),
    **dict.fromkeys(
        ("follow", "lobby", "address_change", "phone_check", "judge_codes", "table_code"), "origin"
    ),
    **dict.fromkeys(("post", "strip", "me", "my_buttons"), "person"),
}
WAVE_NAMES = "<wave-names>"


def _post(scene: Scene, who: Audience) -> object:
    return scene.cards_by_judge.get(who.judge_id or 0), scene.started and len(scene.playing) == 1


def _strip(scene: Scene, who: Audience) -> object:
    return scene.started and scene.calls


def _me(scene: Scene, who: Audience) -> object:
    player = who.player_id or 0
    return scene.card_of.get(player), scene.turns_until.get(player), player in scene.at_risk


def _my_buttons(scene: Scene, who: Audience) -> object:
    card = scene.card_of.get(who.player_id or 0)
    return card and card.turn, _strip(scene, who)


STEADY = ("announcement", "circle", "floor", "players", "leaders", "feed", "prizes", "judge_buttons")
INPUTS: dict[str, Callable[[Any, Audience], object]] = {
    **dict.fromkeys((*STEADY, "desk_head", "desk", "handouts"), lambda _scene, _who: None),
    "staff": lambda scene, _who: (scene.connected, scene.running and [c.judge for c in scene.cards]),
    "post": _post,
    "strip": _strip,
    "me": _me,
    "my_buttons": _my_buttons,
}
"""All that a region shows and that passing markers on can change. Others are rendered for each scene."""


def render_regions(scene: EventScene, audience: Audience) -> dict[str, str]:
    screen = audience.screen
    scene = scene.for_the_public if screen.role == Role.SPECTATOR else scene
    regions = {}
    for name in screen.regions + screen.when_wide if audience.wide else screen.regions:
        slot = name, _share(audience, DEPENDS_ON.get(name))
        if (html := scene.rendered.get(slot)) is None:
            html = scene.rendered[slot] = _region(scene, audience, name, slot)
        regions[name] = html
    return regions


def _region(scene: EventScene, audience: Audience, name: str, slot: object) -> str:
    if audience.screen is STREAM and isinstance(scene, Scene):
        return state_text(scene)

    def render() -> str:
        context = {"scene": scene, "event": scene.event, **_context(scene, audience, DEPENDS_ON.get(name))}
        return render_part(f"regions/{name}.html", context)

    html = scene.recall(slot, INPUTS[name](scene, audience), render) if name in INPUTS else render()
    return html.replace(WAVE_NAMES, _wave_names(scene)) if name == "post" and WAVE_NAMES in html else html


def _wave_names(scene: Any) -> str:
    """They change with every tap, and nothing else on a waiting judge's phone does."""
    if WAVE_NAMES not in scene.rendered:
        scene.rendered[WAVE_NAMES] = escape(listed((card.name for card in scene.playing), 4))
    return str(scene.rendered[WAVE_NAMES])


def _share(audience: Audience, depends_on: str | None) -> object:
    """The same for all who are shown the same text."""
    if depends_on == "person":
        return audience.screen, audience.judge_id, audience.player_id
    return depends_on and getattr(audience, depends_on)


def _context(scene: Any, audience: Audience, depends_on: str | None) -> dict[str, object]:
    role, wide = audience.role.value, audience.wide
    match depends_on:
        case "wide":
            drawing = scene.recall(("drawing", wide), None, lambda: Drawing(scene, wide))
            tables = scene.recall(
                ("map", wide), None, lambda: scene.floor and FloorMap(scene, scene.floor, wide)
            )
            return {"drawing": drawing, "map": tables}
        case "role":
            return {"role": role}
        case "origin":
            return {"address": SimpleLazyObject(lambda: phone_address(scene.event, audience.origin))}
        case "person" if audience.player_id:
            return {"role": role, "me": Outlook(scene, audience.player_id)}
        case "person":
            return {"role": role, "post": post_of(scene, audience.judge_id)}
    return {"posts": SimpleLazyObject(lambda: [post_of(scene, judge.pk) for judge in scene.judges])}
