import scoring
from seating.actions import EndGame
from tournaments.access import Actor
from tournaments.actions.archive import delete_event
from tournaments.actions.play import perform
from tournaments.actions.series import next_game
from tournaments.actions.taps import Decision, Tap
from tournaments.models import Role
from tournaments.practice import demo, simulated_judges
from tournaments.practice.demo_event import demo_event, stage
from tournaments.practice.demo_replay import finished_event


def test_the_demo_plays_a_whole_game_through_the_log_and_then_starts_another(db, monkeypatch):
    monkeypatch.setattr(simulated_judges, "TURN_SECONDS", (0, 0))
    monkeypatch.setattr(demo, "RESULTS_SECONDS", 0)
    monkeypatch.setattr(simulated_judges, "DEADLY_TURNS", 0.4)
    event = stage()
    player = demo.Autoplay(seed=1)
    for _ in range(1000):
        player.tick()
        if (first := event.current_game()).ended_at:
            break
    assert sum(scoring.points(first.snapshot.melee).values()) == 40.5
    assert first.log.filter(kind="out", role="judge").count() == 39
    player.tick()
    assert len(event.current_game().snapshot.melee.circle.running) == 13


def test_a_real_server_has_no_demo_doors(evening, client):
    assert client.get("/demo/console/").status_code == 404


def test_the_demo_goes_on_after_a_visitor_deletes_it_or_adds_a_game(db, monkeypatch):
    monkeypatch.setattr(demo, "RESULTS_SECONDS", 0)
    delete_event(stage())
    (player := demo.Autoplay(seed=1)).tick()
    game = demo_event().current_game()
    perform(Tap(game.event_id, game.pk, Actor(Role.TABLE)), lambda _game: Decision(EndGame()))
    next_game(game.event_id)
    player.tick()
    assert demo_event().current_game().started_at > game.started_at


def test_the_demo_has_a_finished_game_to_replay(db, client):
    assert finished_event() == finished_event() != demo_event()
    assert client.get(f"/e/{finished_event().code}/replay/script/").json()[-1]["in"] == 1
