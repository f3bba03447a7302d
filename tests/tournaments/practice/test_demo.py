import scoring
from tournaments.practice import demo, simulated_judges
from tournaments.practice.demo_event import stage


def test_the_demo_plays_a_whole_game_through_the_log_and_then_starts_another(db, monkeypatch):
    monkeypatch.setattr(simulated_judges, "TURN_SECONDS", (0, 0))
    monkeypatch.setattr(demo, "RESULTS_SECONDS", 0)
    monkeypatch.setattr(simulated_judges, "DEADLY_TURNS", 0.4)
    event = stage()
    player = demo.Autoplay(event.pk, seed=1)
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
