"""A thousand spectators who all come back at once. In their own process, so as not to delay the timing."""

import asyncio
import sys
import time

from crowd import Screen, Seat, fetch

from benchmarks.taps_to_screens import SPECTATORS


async def main(port: int, path: str, have: str) -> None:
    screens = [Screen(port, path, Seat("watch"), have) for _ in range(SPECTATORS)]
    print("Go", flush=True)
    began = time.perf_counter()
    polls = (fetch(port, f"{screen.path}have={have}") for screen in screens)
    await asyncio.gather(*(screen.open() for screen in screens), *polls)
    print(time.perf_counter() - began, flush=True)
    for screen in screens:
        screen.drop()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2], sys.argv[3]))
