"""What `scripts/bench` runs. docs/performance.md explains each figure."""

import argparse
import asyncio
import gc
import json
import platform
import resource

import psutil

from benchmarks import arrival, growth, in_the_browser, long_jobs, taps_to_screens, wrong_file
from benchmarks.load import Figures, Options

PARTS = {
    "hall": taps_to_screens.full_hall,
    "burst": taps_to_screens.burst,
    "storm": taps_to_screens.storm,
    "arrival": arrival.arrival,
    "long-jobs": long_jobs.long_jobs,
    "upload": wrong_file.upload,
    "players": growth.players,
    "long-game": growth.long_game,
    "memory": growth.memory,
    "browser": in_the_browser.browser,
    "processes": growth.processes,
}
HEADLINES = ("times_faster_than_render_once", "times_faster_than_textbook", "times_the_limit", "phone_bytes")


def main() -> int:
    """The exit status is 1 if any tap failed or any screen was wrong."""
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--quick", action="store_true", help="the first target alone, in about a minute")
    parser.add_argument("--only", action="append", choices=PARTS, help="this part; may be repeated")
    parser.add_argument("--players", type=int, default=Options.players, help="a third as many judge")
    parser.add_argument("--spectators", type=int, default=Options.spectators)
    options = parser.parse_args()
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240) if hard > 0 else 10_240, hard))
    gc.set_threshold(100_000)  # This process's pauses would count against whichever server it was timing.
    print(f"{psutil.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    summary: Figures = {"errors": 0}
    for name in options.only or (["hall"] if options.quick else PARTS):
        print(f"\n{name}", flush=True)
        figures = asyncio.run(PARTS[name](Options(options.quick, options.players, options.spectators)))
        print("\n".join(f"  {label}: {json.dumps(figure)}" for label, figure in figures.items()), flush=True)
        summary.update({label: figures[label] for label in HEADLINES if label in figures})
        summary["errors"] += figures.get("errors", 0)
    print(json.dumps(summary))
    return 1 if summary["errors"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
