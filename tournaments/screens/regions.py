"""Which regions each screen has, and rendering them.

A region is `templates/regions/<name>.html`. It is sent whole when it changes, and is shared by every screen
that shows it, so it depends only on the scene and on the one thing that `DEPENDS_ON` allows it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString, mark_safe

from tournaments.access import Actor
from tournaments.models import Event, Game, Role
from tournaments.screens.drawing import Drawing
from tournaments.screens.event_scene import EventScene
from tournaments.screens.floor_map import FloorMap
from tournaments.screens.outlook import Outlook
from tournaments.screens.phones import phone_address
from tournaments.screens.post import post_of
from tournaments.screens.scene import Scene

Regions = dict[str, str]


@dataclass(frozen=True)
class Screen:
    role: Role
    regions: tuple[str, ...]
    when_wide: tuple[str, ...] = ()
    """Regions that a phone has no room for, and is not sent."""
    always_wide: bool = False
    scene: Callable[[Event, Game], EventScene] = Scene


STAGE = ("circle", "flags", "floor", "floor_flags")
COMMON = ("status", "announcement")
GAME = ("notices", "moves", "prizes")
SCREENS = {
    "watch": Screen(Role.SPECTATOR, (*COMMON, *STAGE, *GAME, "waiting", "feed", "players")),
    "projector": Screen(
        Role.SPECTATOR,
        (*COMMON, *STAGE, *GAME, "waiting", "leaders", "feed", "follow", "lobby"),
        always_wide=True,
    ),
    "player": Screen(Role.PLAYER, (*COMMON, "me", "my_buttons")),
    "judge": Screen(Role.JUDGE, (*COMMON, "strip", "post", "judge_buttons"), (*STAGE, "moves", "feed")),
    "table": Screen(Role.TABLE, (*COMMON, *GAME, "strip", "turns", "leaders", "table_buttons"), STAGE),
    "console": Screen(
        Role.ORGANIZER,
        (*COMMON, *STAGE, *GAME, "toolbar", "alerts", "turns", "waiting", "staff", "leaders", "recent"),
    ),
    "desk": Screen(Role.ORGANIZER, ("desk_head", "desk")),
    "handouts": Screen(Role.ORGANIZER, ("handouts",)),
    "codes": Screen(Role.ORGANIZER, ("phone_check", "judge_codes", "table_code", "countdown")),
}
DEPENDS_ON = {
    **dict.fromkeys(STAGE, "wide"),
    **dict.fromkeys(("turns", "toolbar", "alerts", "table_buttons", "judge_buttons"), "role"),
    **dict.fromkeys(("pods/tiles", "pods/pause"), "role"),
    **dict.fromkeys(("follow", "lobby", "phone_check", "judge_codes", "table_code"), "origin"),
    **dict.fromkeys(("post", "strip", "me", "my_buttons"), "person"),
}


@dataclass(frozen=True)
class Audience:
    """Screens that are shown exactly the same thing."""

    screen: Screen
    origin: str
    wide: bool
    judge_id: int | None = None
    player_id: int | None = None
    pass_id: int | None = None
    user_id: int | None = None
    game_id: int | None = None
    """With none, the screen follows the event from one Grand Melee to the next."""

    @classmethod
    def of(
        cls, screen: Screen, actor: Actor, origin: str, wide: bool, game_id: int | None = None
    ) -> "Audience":
        return cls(
            screen, origin, wide, actor.judge_id, actor.player_id, actor.pass_id, actor.user_id, game_id
        )

    @property
    def role(self) -> Role:
        return self.screen.role

    @property
    def is_staff(self) -> bool:
        return self.role not in (Role.SPECTATOR, Role.PLAYER)

    def is_admitted(self, scene: EventScene) -> bool:
        if self.user_id is not None:
            return self.user_id in scene.organizer_ids
        return self.pass_id is None or self.pass_id in scene.pass_ids

    def context(self, scene: Any, depends_on: str | None) -> tuple[object, dict[str, object]]:
        """What a region may know of this audience, and a key that is the same for all who share that."""
        match depends_on:
            case "wide":
                drawing = SimpleLazyObject(lambda: Drawing(scene, self.wide))
                floor_map = SimpleLazyObject(lambda: scene.floor and FloorMap(scene, scene.floor, self.wide))
                return self.wide, {"drawing": drawing, "map": floor_map}
            case "role":
                return self.role, {"role": self.role.value}
            case "origin":
                return self.origin, {
                    "address": SimpleLazyObject(lambda: phone_address(scene.event, self.origin))
                }
            case "person":
                post = SimpleLazyObject(lambda: post_of(scene, self.judge_id))
                me = Outlook(scene, self.player_id) if self.player_id else None
                return (self.role, self.judge_id, self.player_id), {
                    "role": self.role.value,
                    "post": post,
                    "me": me,
                }
        posts = SimpleLazyObject(lambda: [post_of(scene, judge.pk) for judge in scene.judges])
        return None, {"posts": posts}


def render_regions(scene: EventScene, audience: Audience) -> Regions:
    screen = audience.screen
    scene = scene.for_the_public if screen.role == Role.SPECTATOR else scene
    names = screen.regions + (screen.when_wide if audience.wide else ())
    return {name: _render(scene, audience, name) for name in names}


def _render(scene: EventScene, audience: Audience, name: str) -> SafeString:
    key, context = audience.context(scene, DEPENDS_ON.get(name))
    if (name, key) not in scene.rendered:
        html = render_to_string(f"regions/{name}.html", {"scene": scene, "event": scene.event, **context})
        scene.rendered[name, key] = " ".join(html.split())
    return mark_safe(scene.rendered[name, key])
