"""Several processes on a real PostgreSQL and Redis, and the HTTPS set-up."""

import asyncio
import time

import httpx
from crowd import Device, Screen, all_right, devices_of
from hall import Organizer, Server, Visitor

from tests.people import FORTY


def health(server, **wanted):
    for _ in range(300):
        if (found := Visitor(server).http.get("/health/").json()) == wanted:
            return
        time.sleep(0.1)
    raise AssertionError(found)


def test_two_processes_serve_one_game_with_redis_without_it_and_when_it_is_back(hosted, redis):
    one, two = hosted
    held = Organizer(one).hold(FORTY[:9], ["Kim", "Lou", "Max"]).start()

    async def play():
        screens = [
            Screen(two.port, held.path, seat) for seat in [Device("watch"), *devices_of(held, "judge")]
        ]
        for screen in screens:
            await screen.open()
        async with asyncio.timeout(30):
            while held.organizer.get(f"{held.path}console/").count("Connected") < 3:
                await asyncio.sleep(0.2)
        for marker, change in [(1, lambda: None), (2, redis.kill), (3, redis.start)]:
            change()
            for server in hosted:
                await asyncio.to_thread(health, server, database=True, live=marker != 2)
            held.done(marker)
            await all_right(screens)
        assert "Wave 2" in screens[0].shows()["status"]

    asyncio.run(play())
    assert len(held.actions()) == 3


def test_while_the_database_is_down_a_tap_is_told_to_come_again(hosted, postgres):
    held = Organizer(hosted[0]).hold(FORTY[:9]).start()
    postgres.stop()
    try:
        assert held.organizer.post(held.taps() + "done/", key="k", turn=1).status_code == 503
        health(hosted[0], database=False, live=False)
    finally:
        postgres.start()
    assert held.organizer.tap(held.taps() + "done/", key="k", turn=1)["result"] == "applied"


def test_behind_https_the_deployment_check_is_clean_and_cookies_are_secure(tmp_path):
    server = Server(tmp_path, MELEE_PUBLIC_URL="https://melee.example.org").start()
    try:
        assert server.melee("check", "--deploy", "--fail-level", "WARNING").returncode == 0
        http = httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False)
        proxied = {"Host": "melee.example.org", "X-Forwarded-Proto": "https"}
        page = http.get("/join/", headers=proxied)
        assert ("Secure" in page.headers["Set-Cookie"], "Strict-Transport-Security" in page.headers) == (
            True,
            True,
        )
        assert "wss://melee.example.org" in page.headers["Content-Security-Policy"]
        assert (http.get("/join/").status_code, http.get("/health/").status_code) == (301, 200)
        assert http.get("/join/", headers={**proxied, "Host": "elsewhere.example.org"}).status_code == 400
    finally:
        server.kill()
