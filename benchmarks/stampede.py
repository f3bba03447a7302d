"""A thousand spectators who all come back at once. In their own process, so as not to delay the timing."""

import asyncio
import random
import sys
import time

from crowd import Device, Screen


async def main(port: int, path: str, digests: str, over_seconds: int, spectators: int) -> None:
    async def come_back(screen: Screen) -> None:
        await asyncio.sleep(random.random() * over_seconds)
        await screen.open()

    screens = [Screen(port, path, Device("watch"), digests) for _ in range(spectators)]
    print("Go", flush=True)
    began = time.perf_counter()
    await asyncio.gather(*map(come_back, screens))
    print(time.perf_counter() - began, flush=True)
    for screen in screens:
        screen.drop()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2], sys.argv[3], *map(int, sys.argv[4:])))
