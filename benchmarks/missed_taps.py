"""How many of the running turns the app shows when taps are missed. An argument sets the number of games."""

import random
import sys
from statistics import mean

from scoring import PRESETS
from tournaments.planning.missed_taps import share_shown


def main(games: int) -> None:
    print("players  missed  without seen  with seen")
    for players in (66, 160):
        for missed in (0.02, 0.1, 0.5):
            without, caught_up = (
                mean(
                    share_shown(PRESETS["modern"], players, missed, random.Random(n), seen)
                    for n in range(games)
                )
                for seen in (False, True)
            )
            print(f"{players:7}  {missed:6.0%}  {without:12.1%}  {caught_up:9.1%}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 24)
