"""Screens, the regions that they are made of, and who is looking at one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from tournaments.access import Actor, admit, signed_in
from tournaments.models import Role
from tournaments.screens.event_scene import EventScene
from tournaments.screens.parts import render_part


@dataclass(frozen=True)
class Variants:
    """The one thing about its audience that a region may know. Audiences with the same key share its text."""

    key: Callable[["Audience"], object] = lambda _audience: None
    context: Callable[[Any, "Audience"], Mapping[str, object]] = lambda _scene, _audience: {}


PER_ROLE = Variants(lambda audience: audience.role, lambda _scene, audience: {"role": audience.role.value})


def layout_alone(_scene: EventScene, _audience: "Audience") -> None:
    """The inputs of a region that passing markers on cannot change."""


@dataclass(frozen=True, eq=False)
class Region:
    """A part of a page that the server keeps up to date. A page places it with the `region` tag."""

    name: str
    variants: Variants = Variants()
    inputs: Callable[[Any, "Audience"], object] | None = None
    """All that it shows and that passing markers on can change. Without this, each scene renders it."""
    template: str = ""
    """By default `regions/<name>.html`."""

    def text(self, scene: EventScene, audience: "Audience") -> str:
        """Rendered no more often than it can have changed."""
        slot = self, self.variants.key(audience)
        if (text := scene.rendered.get(slot)) is None:
            if self.inputs:
                text = scene.cached(slot, self.inputs(scene, audience), partial(self.render, scene, audience))
            else:
                text = self.render(scene, audience)
            text = scene.rendered[slot] = self.finish(scene, text)
        return text

    def render(self, scene: Any, audience: "Audience") -> str:
        context = {"scene": scene, "event": scene.event, **self.variants.context(scene, audience)}
        return render_part(self.template or f"regions/{self.name}.html", context)

    def finish(self, scene: Any, text: str) -> str:
        """For each scene, even when the text is an earlier one's."""
        return text


@dataclass(frozen=True, eq=False)
class Screen:
    role: Role
    scene: type[EventScene]
    regions: tuple[Region, ...]
    when_wide: tuple[Region, ...] = ()
    """Regions that do not fit on a phone, and are not sent to one."""
    always_wide: bool = False
    on_show: Callable[[Any], None] = lambda _scene: None
    """What it does to the event that people see a scene on it."""

    def has(self, name: str) -> bool:
        return any(region.name == name for region in self.regions + self.when_wide)


@dataclass(frozen=True)
class Audience:
    """Screens that are shown exactly the same thing."""

    screen: Screen
    origin: str
    wide: bool
    judge_id: int | None = None
    player_id: int | None = None
    pass_id: int | None = None
    session_key: str | None = None
    """An organizer's, whose socket lasts no longer than their session."""
    game_id: int | None = None
    """With none, the screen follows the event from one Grand Melee to the next."""

    @classmethod
    def of(
        cls,
        screen: Screen,
        actor: Actor,
        origin: str,
        wide: bool,
        game_id: int | None = None,
        session_key: str | None = None,
    ) -> Self:
        return cls(screen, origin, wide, actor.judge_id, actor.player_id, actor.pass_id, session_key, game_id)

    @property
    def role(self) -> Role:
        return self.screen.role

    def is_admitted(self, scene: EventScene) -> bool:
        """Still, since its socket opened. An organizer can be put out with no change to the scene."""
        if self.role == Role.ORGANIZER:
            return admit(scene.event, self.role, signed_in(self.session_key), {}) is not None
        return self.pass_id is None or self.pass_id in scene.pass_ids


def render_regions(scene: EventScene, audience: Audience) -> dict[str, str]:
    screen = audience.screen
    screen.on_show(scene)
    scene = scene.for_the_public if screen.role == Role.SPECTATOR else scene
    regions = screen.regions + screen.when_wide if audience.wide else screen.regions
    return {region.name: region.text(scene, audience) for region in regions}
