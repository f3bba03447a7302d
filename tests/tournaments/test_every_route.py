"""Every route and socket, against every role and another event's staff."""

import asyncio
import re

import pytest
from asgiref.testing import ApplicationCommunicator
from django.test import Client
from django.urls import get_resolver, resolve

from melee_site.routing import sockets
from scoring.league import LeagueScoring
from tests.people import FORTY, THIRTEEN
from tests.tournaments.evenings import JSON, Evening
from tests.tournaments.friends import Friends
from tournaments.access import pass_cookie
from tournaments.commander.screens import POD_SCREENS
from tournaments.leagues.actions.leagues import create_league
from tournaments.live import lanes
from tournaments.live.viewer import REVOKED
from tournaments.models import Event
from tournaments.models.codes import as_shown
from tournaments.screens.circle_screens import SCREENS
from tournaments.views.serving import serving_of

EVERYONE = {
    "spectator",
    "organizer",
    "judge",
    "table",
    "player",
    "desk",
    "pods",
    "other pods",
    "other organizer",
    "forger",
}
OPEN = {
    *(
        "plan/",
        "plan/fit/",
        "api/v1/events/N/state/",
        "api/v1/events/N/standings/",
        "api/v1/events/N/record/",
    ),
    *("", "health/", "sign-in/", "sign-out/", "join/"),
    *("leagues/", "l/N/", "l/N/players/N/", "l/N/table.undo"),
    # These ask for a secret in the address, or send a stranger to sign in. Each has its own test.
    *(
        "welcome/N/",
        "invitation/N/",
        "j/N/",
        "check/N/",
        "commander/N/",
        "password/",
        "events/new/",
        "events/planned/",
        "events/load/",
    ),
}
PUBLIC = {
    *("", "projector/", "rules-sheet/", "sign-up/", "range/N/", "live/watch/", "live/projector/", "pods/"),
    *("about/", "about/event.ics"),
    *("replay/", "replay/script/", "replay/players/N/", "volunteer/"),
    *("pods/N/", "pods/N/live/watch/", "pods/N/rules-sheet/", "pods/N/emblems/"),
    *("night/", "night/live/projector/"),
}
NARROWED = {
    **dict.fromkeys(["pause/", "resume/", "sheets/menu/", "notes/N/withdraw/"], frozenset({"organizer"})),
    **dict.fromkeys(["hand-over/", "sheets/judges/"], frozenset({"organizer"})),
    **dict.fromkeys(["rest/", "back/"], frozenset({"judge"})),
    **dict.fromkeys(["notes/", "sheets/notes/"], frozenset({"organizer", "judge"})),
}


def patterns(routes=None, above=""):
    for route in get_resolver().url_patterns if routes is None else routes:
        pattern = above + str(route.pattern).replace("^(?P<role>player)", "player")
        yield from patterns(route.url_patterns, pattern) if hasattr(route, "url_patterns") else [pattern]


def filled_in(pattern):
    for hole, values in {
        "<staff:role>": ["organizer", "judge", "table"],
        "<slug:screen>": SCREENS,
        "<slug:name>": POD_SCREENS,
        "<slug:what>.<slug:kind>": ["log.csv"],
        "<slug:kind>": ["undo"],
        "<slug:what>": ["tents"],
    }.items():
        if hole in pattern:
            return [each for value in values for each in filled_in(pattern.replace(hole, value))]
    return [pattern]


def admitted(shape):
    """A route that this does not know is taken to be the organizer's, so a new one is closed until listed."""
    if shape in OPEN or (shape := shape.removeprefix("e/N/")) in PUBLIC:
        return EVERYONE
    if shape == "api/v1/events/N/actions/":
        return {"judge", "table"}
    if shape in ("desk/", "desk/check-in/", "live/desk-volunteer/"):
        return {"desk"}
    owner = re.match("(?:live/)?(judge|table|player|pods)/", shape)
    role = owner.group(1) if owner else "organizer"
    return {role} & NARROWED.get(shape.split("/", 3)[3], {role}) if "/games/" in shape else {role}


def routes(evening, friends):
    holes = {"code": evening.event.code, "game_id": evening.game.pk, "number": friends.game.number, "pod": 0}
    holes["league_code"] = create_league(evening.user, "Winter", LeagueScoring(), [evening.event.pk]).code
    holes["pass_id"] = evening.game.passes.get().pk
    for pattern in (each for general in patterns() for each in filled_in(general)):
        path = re.sub(r"<\w+:(\w+)>", lambda hole: str(holes.get(hole[1], evening.id("Ana"))), pattern)
        yield "/" + path, admitted(re.sub(r"<\w+:\w+>", "N", pattern))


def visitors(evening, friends):
    other = Evening(FORTY[:4], ["Kim"]).start()
    Friends(other.event)
    forger, desk = other.judge("Kim").client, Client()
    other.event.passes.create(role="desk")
    desk.get(f"/j/{evening.event.passes.create(role='desk').token}/")
    for role in ("judge", "table", "player", "pods", "desk"):
        forger.cookies[pass_cookie(evening.event, role)] = other.event.passes.filter(role=role)[0].token
    return {
        "spectator": Client(),
        "organizer": evening.client,
        "judge": evening.judge("Kim").client,
        "table": evening.table().client,
        "player": evening.player("Ana").client,
        "desk": desk,
        "pods": friends.client,
        "other pods": Friends(evening.event).client,
        "other organizer": other.client,
        "forger": forger,
    }


def token_of(client):
    passes = [cookie.value for name, cookie in client.cookies.items() if name.count("_") == 2]
    return next(iter(passes), "")


async def socket_opens(path, client):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    scope = {
        "type": "websocket",
        "path": path,
        "query_string": b"",
        "headers": [(b"cookie", cookies.encode())],
    }
    socket = ApplicationCommunicator(sockets, scope)
    await socket.send_input({"type": "websocket.connect"})
    _accepted, first = [await socket.receive_output(30) for _ in range(2)]
    await socket.send_input({"type": "websocket.disconnect"})
    await socket.wait(30)
    assert "text" in first or first["code"] == REVOKED
    return "text" in first


@pytest.mark.django_db(transaction=True)
def test_every_route_and_socket_admits_its_own_roles_and_nobody_else():
    evening = Evening(FORTY[:12], THIRTEEN[:4]).start()
    friends = Friends(evening.event)
    everyone, every_route = visitors(evening, friends), list(routes(evening, friends))
    version = Event.objects.get(pk=evening.event.pk).version
    data = {"key": "k", "turn": evening.turn("Ana"), "player": evening.id("Ben"), "names": "Eve", "entry": 1}
    assert (set(everyone), len(every_route) > 150) == (EVERYONE, True)
    for path, allowed in every_route:
        for who, client in everyone.items():
            if who not in allowed:
                headers = {**JSON, "Authorization": f"Bearer {token_of(client)}"}
                answers = client.get(path, headers=headers), client.post(path, data, headers=headers)
                assert {answer.status_code for answer in answers} in ({403}, {403, 405}, {401, 405}), (
                    who,
                    path,
                )
            elif not path.endswith(("/backup/", "/plan/")):
                assert client.get(path, headers=JSON).status_code not in (403, 500), (who, path)

    async def knock_everywhere():
        for path, allowed in every_route:
            if "/live/" in path:
                assert {
                    who for who, client in everyone.items() if await socket_opens(path, client)
                } == allowed

    asyncio.run(knock_everywhere())
    assert Event.objects.get(pk=evening.event.pk).version == version


def test_every_view_declares_its_lane_and_none_that_is_open_to_all_is_in_the_staffs(evening):
    for path, allowed in routes(evening, Friends(evening.event)):
        assert "serving" in vars(resolve(path).func), path
        for_the_staff = serving_of(path).lane in (lanes.STAFF, lanes.TAPS)
        if allowed == EVERYONE and not path.startswith("/events/"):
            assert not for_the_staff, path
        elif allowed <= {"organizer", "judge", "table", "pods", "desk"}:
            assert for_the_staff, path


def test_public_routes_take_no_post_and_show_no_secret(evening):
    friends = Friends(evening.event)
    evening.post("event/about/", day="2027-01-08", begins="18:00")
    evening.event.players.update(email="private@example.org")
    secrets = [evening.event.check_token, "sam", "confidential", "private@example.org"]
    for held in evening.event.passes.all():
        secrets += [held.token, as_shown(held.code)]
    evening.organizer.out("Ben")
    evening.organizer.correct("adjust", player=evening.id("Cy"), points=1, reason="confidential")
    evening.organizer.correct("end")
    evening.client.post(f"{evening.path}rehearse/")
    for path in (
        path
        for path, allowed in routes(evening, friends)
        if allowed == EVERYONE and evening.event.code in path
    ):
        if path.endswith("/volunteer/"):
            path = path.replace(evening.event.code, Event.objects.get(rehearsal_of=evening.event).code)
        assert Client().post(path).status_code == 405 or path.endswith(("/sign-up/", "/volunteer/"))
        page = Client().get(path, follow=True)
        assert page.status_code == 200
        assert not [secret for secret in secrets if re.search(rf"\b{secret}\b", page.content.decode())]
