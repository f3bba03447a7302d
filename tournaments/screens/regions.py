"""Which regions each screen has, and rendering them.

A region is `templates/regions/<name>.html`. It is sent whole when it changes, and is shared by every screen
that shows it, so it depends only on the scene and on what `Audience.facet` allows it.
"""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString, mark_safe

from tournaments.access import Actor
from tournaments.models import Role
from tournaments.screens.drawing import Drawing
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


CIRCLE = ("circle", "flags")
SCREENS = {
    "watch": Screen(Role.SPECTATOR, ("status", *CIRCLE, "waiting", "notices", "prizes", "feed", "players")),
    "projector": Screen(
        Role.SPECTATOR, ("status", *CIRCLE, "waiting", "notices", "prizes", "leaders", "feed", "follow")
    ),
    "judge": Screen(Role.JUDGE, ("status", "post", "judge_buttons"), (*CIRCLE, "feed")),
    "table": Screen(Role.TABLE, ("status", "turns", "notices", "prizes", "leaders", "table_buttons"), CIRCLE),
    "console": Screen(
        Role.ORGANIZER,
        ("status", "toolbar", "turns", *CIRCLE, "waiting", "notices", "prizes", "leaders", "recent"),
    ),
    "codes": Screen(Role.ORGANIZER, ("phone_check", "judge_codes", "table_code")),
}


@dataclass(frozen=True)
class Audience:
    """Screens that are shown exactly the same thing."""

    screen: str
    origin: str
    wide: bool
    judge_id: int | None = None
    pass_id: int | None = None

    @classmethod
    def of(cls, screen: str, actor: Actor, origin: str, wide: bool) -> "Audience":
        return cls(screen, origin, wide, actor.judge_id, actor.pass_id)

    @property
    def role(self) -> Role:
        return SCREENS[self.screen].role

    @property
    def is_staff(self) -> bool:
        return self.role != Role.SPECTATOR

    def is_admitted(self, scene: Scene) -> bool:
        return self.pass_id is None or self.pass_id in scene.pass_ids

    def facet(self, region: str) -> tuple[str, object] | None:
        """The one thing about an audience that a region may depend on."""
        if region in CIRCLE:
            return "wide", self.wide
        if region in ("turns", "toolbar", "table_buttons", "judge_buttons"):
            return "role", self.role.value
        if region in ("follow", "phone_check", "judge_codes", "table_code"):
            return "origin", self.origin
        return ("judge", self.judge_id) if region == "post" else None


def render_regions(scene: Scene, audience: Audience) -> Regions:
    screen = SCREENS[audience.screen]
    names = screen.regions + (screen.when_wide if audience.wide else ())
    return {name: _render(scene, audience, name) for name in names}


def _render(scene: Scene, audience: Audience, name: str) -> SafeString:
    facet = audience.facet(name)
    if (name, facet) not in scene.rendered:
        allowed: dict[str, dict[str, object]] = {
            "wide": {"drawing": SimpleLazyObject(lambda: Drawing(scene, audience.wide))},
            "role": {"role": audience.role.value},
            "origin": {"address": SimpleLazyObject(lambda: phone_address(scene.event, audience.origin))},
            "judge": {"post": SimpleLazyObject(lambda: post_of(scene, audience.judge_id)), "role": "judge"},
        }
        context = {"scene": scene, "event": scene.event, **(allowed[facet[0]] if facet else {})}
        html = render_to_string(f"regions/{name}.html", context)
        scene.rendered[name, facet] = " ".join(html.split())
    return mark_safe(scene.rendered[name, facet])
