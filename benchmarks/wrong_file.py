"""Other people's requests, and the server's memory, while someone sends a file of 100 MB."""

import asyncio
import statistics
import sys
import time

from crowd import fetch

from benchmarks.load import Figures, Hall, Options, running, spread

SEND = """
import sys, httpx
content = b"--b\\r\\nContent-Disposition: form-data; name=record; filename=film\\r\\n\\r\\n"
content += b"frame\\r\\n" * (100 * 2**20 // 7) + b"\\r\\n--b--\\r\\n"
pieces = (content[start : start + 2**16] for start in range(0, len(content), 2**16))
client = httpx.Client(trust_env=False, timeout=120)
client.headers["Content-Type"] = "multipart/form-data; boundary=b"
print(flush=True)
print(client.post(sys.argv[1], content=pieces if sys.argv[2] == "chunked" else content).status_code)
"""
"""Run in a process of its own, so that sending does not delay the requests that are timed."""
QUIET_REQUESTS = 200


async def upload(options: Options) -> Figures:
    with running() as server:
        hall = Hall(server, options.players)

        async def wait_for_a_page() -> float:
            began = time.perf_counter()
            status, _body = await fetch(server.port, f"{hall.held.path}live/judge/", hall.judges[0].cookie)
            hall.errors += status != 200
            waited = time.perf_counter() - began
            await asyncio.sleep(0.01)
            return waited

        await wait_for_a_page()
        quiet = [await wait_for_a_page() for _ in range(QUIET_REQUESTS)]
        figures: Figures = {"quiet_ms": _waits(quiet)}
        for way in ("stated", "chunked"):
            url, memory, waits = f"http://127.0.0.1:{server.port}/plan/fit/", [hall.megabytes()], []
            sender = await asyncio.create_subprocess_exec(
                sys.executable, "-c", SEND, url, way, stdout=asyncio.subprocess.PIPE
            )
            assert sender.stdout
            await sender.stdout.readline()
            while sender.returncode is None:
                waits.append(await wait_for_a_page())
                memory.append(hall.megabytes())
            hall.errors += (await sender.stdout.read()).strip() != b"413"
            figures[f"length_{way}"] = {
                "wait_ms": _waits(waits),
                "worst_times_the_quiet_median": round(max(waits) / statistics.median(quiet), 1),
                "memory_growth_mb": max(memory) - memory[0],
            }
    return {**figures, "errors": hall.errors}


def _waits(seconds: list[float]) -> dict[str, float]:
    return {**spread(seconds), "worst": round(1000 * max(seconds), 1), "requests": len(seconds)}
