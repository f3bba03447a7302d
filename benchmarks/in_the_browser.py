"""What a phone downloads, and how smoothly a slow computer draws the projector, with 300 players."""

import asyncio
from typing import Any

from hall import PHONE, PROJECTOR, launch_browser
from playwright.sync_api import Browser, sync_playwright

from benchmarks.load import Figures, Hall, Options, running, spread

WATCH_FRAMES = """() => {
    window.gaps = [];
    let last = performance.now();
    const frame = (now) => { gaps.push((now - last) / 1000); last = now; requestAnimationFrame(frame); };
    requestAnimationFrame(frame);
}"""


async def browser(options: Options) -> Figures:
    return await asyncio.to_thread(_measure, options.players)


def first_page(chromium: Browser, url: str) -> dict[str, int]:
    """Everything over the network until the page is live, with an empty cache."""
    page, sizes = chromium.new_context(**PHONE).new_page(), []
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sizes.append(len(data))))
    page.goto(url, wait_until="networkidle")
    page.wait_for_selector('[data-connection="live"]')
    page.context.close()
    return {
        "kb": round(float(sum(sizes)) / 1000),
        "requests": sum(url.startswith("http") for url in requests),
    }


def _measure(players: int) -> Figures:
    with running() as server, sync_playwright() as playwright:
        held, chromium = Hall(server, players).held, launch_browser(playwright)
        paths = {"judge": held.judge_paths()[0], "player": held.player_paths()[0], "spectator": held.path}
        paths["table"] = held.table_path()
        figures: dict[str, Any] = {
            f"{role}_first_page": first_page(chromium, server.origin + path) for role, path in paths.items()
        }
        page = chromium.new_context(**PROJECTOR).new_page()
        page.goto(held.url + "projector/")
        page.wait_for_selector('[data-connection="live"]')
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        turns = list(held.turns().values())
        for name, taps in [("taps", [[turn] for turn in turns[:30]]), ("new_wave", [turns[30:]])]:
            page.evaluate(WATCH_FRAMES if name == "taps" else "gaps.length = 0")
            for tapped in taps:
                held.apply("done/", turn=tapped)
                page.wait_for_timeout(500 if name == "taps" else 1500)
            gaps = page.evaluate("gaps")
            figures[f"projector_frame_ms_during_{name}"] = {**spread(gaps), "worst": round(1000 * max(gaps))}
        return figures
