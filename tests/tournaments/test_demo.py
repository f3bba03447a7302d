import scoring
from tournaments.demo import autoplay
from tournaments.demo.cast import stage


def test_the_demo_plays_a_whole_game_through_the_log_and_then_starts_another(db, monkeypatch):
    monkeypatch.setattr(autoplay, "TURN_SECONDS", (0, 0))
    monkeypatch.setattr(autoplay, "RESULTS_SECONDS", 0)
    monkeypatch.setattr(autoplay, "DEADLY_TURNS", 0.4)
    event = stage()
    player = autoplay.Autoplay(event.pk, seed=1)
    for _ in range(1000):
        player.tick()
        if (first := event.current_game()).ended_at:
            break
    assert sum(scoring.points(first.snapshot.melee).values()) == 40.5
    assert first.log.filter(kind="out", role="judge").count() == 39
    player.tick()
    assert len(event.current_game().snapshot.melee.circle.running) == 13


def test_a_real_server_has_no_demo_doors(room, client):
    assert client.get("/demo/console/").status_code == 404
