"""Which regions each screen has, and who is looking at one."""

from collections.abc import Callable
from dataclasses import dataclass

from tournaments.access import Actor, admit, signed_in
from tournaments.models import Event, Game, Role
from tournaments.screens.event_scene import EventScene
from tournaments.screens.scene import Scene


@dataclass(frozen=True, eq=False)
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
        (
            *COMMON,
            *STAGE,
            *GAME,
            "toolbar",
            "finish",
            "address_change",
            "alerts",
            "turns",
            "waiting",
            "staff",
            "leaders",
            "recent",
        ),
    ),
    "desk": Screen(Role.ORGANIZER, ("desk_head", "desk")),
    "handouts": Screen(Role.ORGANIZER, ("handouts",)),
    "codes": Screen(
        Role.ORGANIZER, ("address_change", "phone_check", "judge_codes", "table_code", "countdown")
    ),
}


STREAM = Screen(Role.SPECTATOR, ("state",))
"""The API's live stream, whose one region is JSON."""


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
    ) -> "Audience":
        return cls(screen, origin, wide, actor.judge_id, actor.player_id, actor.pass_id, session_key, game_id)

    @property
    def role(self) -> Role:
        return self.screen.role

    def is_admitted(self, scene: EventScene) -> bool:
        """Still, since its socket opened. An organizer can be put out with no change to the scene."""
        if self.role == Role.ORGANIZER:
            return admit(scene.event, self.role, signed_in(self.session_key), {}) is not None
        return self.pass_id is None or self.pass_id in scene.pass_ids
