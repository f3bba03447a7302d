"""An event in the test database, with a signed-in client for each role."""

import html
import re
from dataclasses import replace
from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client

import scoring
from tournaments.access import Actor
from tournaments.actions.events import create_event
from tournaments.actions.judges import add_judges
from tournaments.actions.play import start_game
from tournaments.actions.room import describe_room
from tournaments.actions.seats import seat_in_list_order
from tournaments.desk.actions.players import add_players
from tournaments.game_settings import GameSettings
from tournaments.models import Role

JSON = {"Accept": "application/json"}
SHEET = {"HX-Request": "true", "HX-Target": "sheet"}


def text(markup):
    """What a page says, without its tags."""
    markup = markup if isinstance(markup, str) else markup.content.decode()
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def confirmation(response):
    """The fields that a sheet's confirming button would send."""
    form = re.search(r'<form [^>]*?id="confirm".*?</form>', response.content.decode(), re.S)
    assert form, text(response)
    fields = {}
    for name, value in re.findall(r'name="([\w-]+)"(?: value="([^"]*)")?', form.group()):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields


class Staff:
    def __init__(self, evening, role, client):
        self.evening, self.client = evening, client
        self.base = f"{evening.path}{role}/games/{evening.game.pk}/"
        self.screen = "console" if role == "organizer" else role

    def tap(self, route, **data):
        return self.client.post(self.base + route, {"key": uuid4().hex, **data}, headers=JSON)

    def done(self, *names, **data):
        return self.tap("done/", turn=[self.evening.turn(name) for name in names], **data).json()

    def out(self, *names, **data):
        return self.tap("out/", player=[self.evening.id(name) for name in names], **data).json()

    def seen(self, name, **data):
        return self.tap("seen/", player=self.evening.id(name), **data).json()

    def press(self, region, label):
        """Sends the form of the first button with that label."""
        forms = re.findall(r"<form.*?</form>", self.markup(region), re.S)
        form = next(form for form in forms if text(form) == label)
        route = re.search(r'action="([^"]*)"', form)[1].removeprefix(self.base)
        return self.tap(route, **dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))).json()

    def sheet(self, route, **query):
        return self.client.get(f"{self.base}sheets/{route}", query, headers=SHEET)

    def preview(self, kind, **data):
        return self.client.post(f"{self.base}sheets/correct/{kind}/", data, headers=SHEET)

    def correct(self, kind, **data):
        return self.tap(f"correct/{kind}/", **confirmation(self.preview(kind, **data))).json()

    def undo(self):
        return self.tap("correct/undo/", **confirmation(self.sheet("undo/"))).json()

    def markup(self, region):
        return self.client.get(f"{self.evening.path}live/{self.screen}/?wide=1").json()["regions"][region]

    def sees(self, region):
        return text(self.markup(region))


class Evening:
    def __init__(
        self, names, judges=(), preset="radcon", credit="neighbour", tables=None, arranged=True, **rules
    ):
        """`tables` is a room, and without one players only have seat numbers."""
        self.user = User.objects.create_user(f"sam{User.objects.count() or ''}")
        settings = GameSettings(preset, replace(scoring.PRESETS[preset], **rules), scoring.Scoring(credit))
        self.event = create_event(self.user, "Friday", settings)
        self.path = f"/e/{self.event.code}/"
        add_players(self.event.pk, names)
        if arranged:
            seat_in_list_order(self.event.pk)
        describe_room(self.event.pk, tables, uses_tables=tables is not None)
        add_judges(self.event.pk, judges)
        self.client = Client()
        self.client.force_login(self.user)
        self.organizer = Staff(self, "organizer", self.client)

    def start(self):
        start_game(self.event.pk, Actor(Role.ORGANIZER, self.user.username))
        return self

    @property
    def game(self):
        return self.event.current_game()

    @property
    def melee(self):
        return self.game.snapshot.melee

    def post(self, route, **data):
        back = {"Referer": f"http://testserver{self.path}players/"}
        return self.client.post(self.path + route, data, follow=True, headers=back)

    def seats(self):
        return self.named(self.game.seat_order())

    def id(self, name):
        return next(player for player, shown in self.event.player_names().items() if shown == name)

    def named(self, players):
        names = self.event.player_names()
        return [names[player] for player in players]

    def turn(self, name):
        return self.melee.circle.marker_at(self.id(name)).turn.id

    def playing(self):
        return self.named(turn.player for turn in self.melee.circle.running)

    def points(self):
        return {self.named([p])[0]: total for p, total in scoring.points(self.melee).items() if total}

    def wave(self, count=1):
        for _ in range(count):
            assert self.organizer.done(*self.playing())["result"] == "applied"

    def judge(self, name):
        return self._holder(self.event.passes.get(judge__name=name))

    def player(self, name):
        return self._holder(self.event.passes.get(player=self.id(name)))

    def table(self):
        return self._holder(self.game.passes.get())

    def public(self, region, screen="projector"):
        return text(Client().get(f"{self.path}live/{screen}/").json()["regions"][region])

    def _holder(self, held):
        client = Client()
        client.get(f"/j/{held.token}/")
        return Staff(self, held.role, client)
