"""What keeps a tap cheap must never make a screen wrong."""

import random

import pytest
from django.db import connection
from django.template import Context, Template, TemplateSyntaxError
from django.test.utils import CaptureQueriesContext

from tests.people import FORTY, THIRTEEN
from tests.tournaments.any_tap import any_pod_tap, any_tap, until_every_kind
from tests.tournaments.evenings import Evening
from tests.tournaments.friends import Friends
from tournaments.actions.circle_format import CIRCLE
from tournaments.api.stream import STREAM
from tournaments.commander import starting
from tournaments.commander.format import PODS
from tournaments.commander.screens import POD_SCREENS
from tournaments.models import Event
from tournaments.room.tables import even_room, suggested_room
from tournaments.screens import finish_by
from tournaments.screens.circle_screens import SCREENS
from tournaments.screens.current import current_scene
from tournaments.screens.regions import Audience, render_regions
from tournaments.screens.scene import Scene


@pytest.fixture(autouse=True)
def no_kept_estimate(monkeypatch):
    """The time to the end is kept for some seconds on purpose, which shows at the turn of a minute."""
    monkeypatch.setattr(finish_by, "WORKED_OUT_EVERY", 1e-6)


def audiences_of(event):
    return [
        Audience(STREAM, "", False),
        *(Audience(SCREENS[name], "http://hall.test", True) for name in set(SCREENS) - {"judge", "player"}),
        *(Audience(SCREENS["judge"], "", False, judge.pk) for judge in event.judges.all()),
        *(Audience(SCREENS["player"], "", False, None, player.pk) for player in event.players.all()),
    ]


def check_against_a_fresh_scene(event, audiences):
    """Returns whether the current scene had inherited from the one before."""
    event, first = Event.objects.get(pk=event.pk), audiences[0]
    scene, fresh = current_scene(event, first), first.screen.scene.read(event, first.game_id)
    fresh.now = scene.now
    inherited = bool(scene.layout_cache.keys() - fresh.layout_cache.keys())
    with CaptureQueriesContext(connection) as queries:
        for audience in audiences:
            assert render_regions(scene, audience) == render_regions(fresh, audience)
    # A later query of anything that changes could disagree with what the scene has read.
    assert [each["sql"] for each in queries if 'FROM "tournaments_logentry"' not in each["sql"]] == []
    return inherited


@pytest.mark.parametrize(
    ("judges", "rules"),
    [(5, {}), (2, {"drop": "fair"}), (4, {"preset": "modern"}), (1, {"preset": "modern", "drop": "fair"})],
)
@pytest.mark.slow
def test_a_scene_that_inherits_shows_what_a_fresh_one_does(db, judges, rules):
    dice, inherited = random.Random(judges), 0
    evening = Evening(FORTY[:16], THIRTEEN[:judges], tables=suggested_room(16), **rules).start()
    Event.objects.update(short_names=judges == 2)
    audiences = audiences_of(evening.event)
    for _ in range(70):
        circle, roll = evening.melee.circle, dice.random()
        someone = evening.named([dice.choice(circle.living)])[0]
        if circle.over:
            break
        if roll < 0.8:
            evening.organizer.done(*dice.sample(evening.playing(), 1 if roll < 0.6 else len(circle.running)))
        elif roll < 0.91:
            evening.organizer.out(someone)
        elif roll < 0.95:
            evening.organizer.correct("extra", player=evening.id(someone))
        else:
            evening.player(someone).tap("call/")
        inherited += check_against_a_fresh_scene(evening.event, audiences)
    assert inherited > 20


@pytest.mark.slow
def test_and_after_every_kind_of_action_in_the_circle(db):
    dice = random.Random(3)

    def start():
        return Evening(FORTY[:10], THIRTEEN[:3], tables=even_room("row", 6, 1)).start()

    for evening in until_every_kind(CIRCLE.kinds, lambda evening: any_tap(dice, evening), start):
        check_against_a_fresh_scene(evening.event, audiences_of(evening.event))


def test_and_after_every_kind_of_action_in_the_pods(evening, monkeypatch):
    monkeypatch.setattr(starting, "dice", dice := random.Random(3))
    for friends in until_every_kind(
        PODS.kinds, lambda each: any_pod_tap(dice, each), lambda: Friends(evening.event)
    ):
        audiences = [Audience(screen, "", False, game_id=friends.game.pk) for screen in POD_SCREENS.values()]
        check_against_a_fresh_scene(evening.event, audiences)
        check_against_a_fresh_scene(evening.event, [Audience(SCREENS["desk"], "", False)])


def test_a_departure_after_a_scene_is_read_shows_in_no_part_of_it(evening):
    scene = Scene.read(evening.event)
    evening.organizer.out("Ben")
    regions = render_regions(scene, Audience(SCREENS["watch"], "", False))
    assert ("12 of 12 still in" in regions["status"], "Everyone is still in" in regions["feed"]) == (
        True,
        True,
    )


def test_a_page_cannot_place_a_region_that_its_screen_lacks():
    page = Context({"screen": SCREENS["judge"], "regions": {}})
    assert 'data-region="circle"' in Template('{% region "circle" %}').render(page)
    with pytest.raises(TemplateSyntaxError, match="no region called cirlce"):
        Template('{% region "cirlce" %}').render(page)
