"""The circle's regions, each declared once, and the screens that show them."""

from functools import partial

from django.utils.functional import SimpleLazyObject
from django.utils.html import escape

from tournaments.actions.publishing import publish
from tournaments.models import Role
from tournaments.registry import Registry
from tournaments.screens.advice import Advice
from tournaments.screens.big_screen import BigScreen
from tournaments.screens.drawing import Drawing
from tournaments.screens.floor_map import FloorMap
from tournaments.screens.needs import Need
from tournaments.screens.phones import phone_address
from tournaments.screens.post import post_of
from tournaments.screens.regions import PER_ROLE, Audience, Region, Screen, Variants, layout_alone
from tournaments.screens.scene import Scene
from tournaments.words.answers import answers
from tournaments.words.phrases import listed

WAVE_NAMES = "<wave-names/>"


def _drawings(scene: Scene, audience: Audience) -> dict[str, object]:
    wide = audience.wide
    return {
        "drawing": scene.cached(("drawing", wide), None, lambda: Drawing(scene, wide)),
        "map": scene.cached(("map", wide), None, lambda: scene.floor and FloorMap(scene, scene.floor, wide)),
    }


PER_WIDTH = Variants(lambda audience: audience.wide, _drawings)
PER_ADDRESS = Variants(
    lambda audience: audience.origin,
    lambda scene, audience: {
        "address": SimpleLazyObject(lambda: phone_address(scene.event, audience.origin))
    },
)
PER_POST = Variants(
    lambda audience: (audience.screen, audience.judge_id),
    lambda scene, audience: {"role": audience.role.value, "post": post_of(scene, audience.judge_id)},
)
PER_PLAYER = Variants(
    lambda audience: audience.player_id,
    lambda scene, audience: {"role": audience.role.value, "me": Advice(scene, audience.player_id or 0)},
)
ON_THE_BIG_SCREEN = Variants(context=lambda scene, _audience: {"big": BigScreen(scene)})
WITH_ALL_POSTS = Variants(
    context=lambda scene, _audience: {"posts": [post_of(scene, j.pk) for j in scene.judges]}
)


class PostRegion(Region):
    def finish(self, scene: Scene, text: str) -> str:
        """Whom the wave waits for changes with every tap, unlike the rest of a waiting judge's phone."""
        if WAVE_NAMES not in text:
            return text
        if WAVE_NAMES not in scene.rendered:
            scene.rendered[WAVE_NAMES] = escape(listed((card.name for card in scene.playing), 4))
        return text.replace(WAVE_NAMES, scene.rendered[WAVE_NAMES])


class ButtonsRegion(Region):
    def render(self, scene: Scene, audience: Audience) -> str:
        """Everyone who has no turn and has called no judge gets the same buttons."""
        me, render = Advice(scene, audience.player_id or 0), partial(super().render, scene, audience)
        if not me.seated or me.call or (me.card and me.card.turn):
            return render()
        return scene.cached((self, "idle", me.is_in), None, render)


def _own_cards(scene: Scene, audience: Audience) -> object:
    return scene.cards_by_judge.get(audience.judge_id or 0), scene.started and len(scene.playing) == 1


def _needs(scene: Scene, audience: Audience) -> list[Need]:
    return scene.needs_of(audience.role, scene.judges_by_id.get(audience.judge_id or 0))


def _own_prospects(scene: Scene, audience: Audience) -> object:
    player = audience.player_id or 0
    return (
        scene.card_of.get(player),
        scene.turns_until.get(player),
        player in scene.at_risk,
        scene.reports,
        player in scene.step_of,
        scene.started and (scene.circle.tally(player).saved, scene.circle.due(player)),
        scene.stop_passed,
    )


def _own_turn(scene: Scene, audience: Audience) -> object:
    card = scene.card_of.get(audience.player_id or 0)
    return card and card.turn, scene.calls


def _cover(scene: Scene, _audience: Audience) -> object:
    return scene.connected, scene.running and [card.judge for card in scene.cards]


def _publish_seating(scene: Scene) -> None:
    if scene.chart and not scene.published:
        publish(scene.event.pk)


# Those that several screens show. The others are declared in their screen.
ANNOUNCEMENT = Region("announcement", inputs=layout_alone)
HEAD = (Region("status"), ANNOUNCEMENT)
STAGE = (
    Region("circle", PER_WIDTH, layout_alone),
    Region("flags", PER_WIDTH),
    Region("floor", PER_WIDTH, lambda scene, _audience: scene.checklist is None),
    Region("floor_flags", PER_WIDTH),
)
MOVES = Region("moves")
REAL_MARKERS = Region("real_markers", inputs=layout_alone)
NEWS = (Region("notices"), MOVES, REAL_MARKERS, Region("prizes", inputs=layout_alone))
WAITING = Region("waiting")
FEED = Region("feed", inputs=layout_alone)
LEADERS = Region("leaders", inputs=layout_alone)
WITH_NEEDS = Variants(
    PER_POST.key, lambda scene, who: {**PER_POST.context(scene, who), "needs": _needs(scene, who)}
)
STRIP = Region("strip", WITH_NEEDS, _needs)
ROSTER = Region("roster", PER_ROLE, layout_alone)
TURNS = Region("turns", PER_ROLE)
ANSWERS = Region(
    "answers", Variants(context=lambda scene, _who: {"answers": answers(scene.settings)}), layout_alone
)
ADDRESS_CHANGE = Region("address_change", PER_ADDRESS)

SCREENS = Registry(
    watch=Screen(
        Role.SPECTATOR,
        Scene,
        (
            *HEAD,
            *STAGE,
            *NEWS,
            WAITING,
            LEADERS,
            FEED,
            Region("players", inputs=layout_alone),
            Region("story", inputs=layout_alone),
        ),
        on_show=_publish_seating,
    ),
    projector=Screen(
        Role.SPECTATOR,
        Scene,
        (
            *HEAD,
            *STAGE,
            *NEWS,
            WAITING,
            LEADERS,
            FEED,
            Region("moment", ON_THE_BIG_SCREEN),
            Region("sections", ON_THE_BIG_SCREEN, layout_alone),
            Region("holders", ON_THE_BIG_SCREEN),
            Region("finale", ON_THE_BIG_SCREEN, layout_alone),
            Region("follow", PER_ADDRESS),
            Region("lobby", PER_ADDRESS, layout_alone),
        ),
        always_wide=True,
        on_show=_publish_seating,
    ),
    player=Screen(
        Role.PLAYER,
        Scene,
        (*HEAD, Region("me", PER_PLAYER, _own_prospects), ButtonsRegion("my_buttons", PER_PLAYER, _own_turn)),
        on_show=_publish_seating,
    ),
    judge=Screen(
        Role.JUDGE,
        Scene,
        (
            *HEAD,
            STRIP,
            ROSTER,
            PostRegion("post", PER_POST, _own_cards),
            ANSWERS,
            Region("judge_buttons", PER_ROLE, layout_alone),
        ),
        when_wide=(*STAGE, MOVES, FEED),
    ),
    table=Screen(
        Role.TABLE,
        Scene,
        (*HEAD, *NEWS, STRIP, ROSTER, TURNS, LEADERS, ANSWERS, Region("table_buttons", PER_ROLE)),
        when_wide=STAGE,
    ),
    console=Screen(
        Role.ORGANIZER,
        Scene,
        (
            *(*HEAD, *STAGE, *NEWS, ADDRESS_CHANGE, TURNS, WAITING, LEADERS),
            Region("toolbar", PER_ROLE),
            Region("finish"),
            Region("alerts", WITH_NEEDS),
            ROSTER,
            Region("staff", WITH_ALL_POSTS, _cover),
            Region("recent"),
        ),
    ),
    codes=Screen(
        Role.ORGANIZER,
        Scene,
        (
            ADDRESS_CHANGE,
            Region("phone_check", PER_ADDRESS),
            Region("judge_codes", PER_ADDRESS),
            Region("table_code", PER_ADDRESS),
            Region("countdown"),
            Region("start_head"),
            Region("start_list"),
            Region("roll_call", PER_ROLE),
        ),
    ),
    seating=Screen(Role.ORGANIZER, Scene, (Region("layout_version"),)),
)
"""Those at an event's `live/<name>/`. Features add their own."""
