"""Made-up names."""

from tournaments.practice.names import JUDGES, PLAYERS

FORTY = list(PLAYERS)
THIRTEEN = list(JUDGES)
SURNAMES = [
    "Muñoz",
    "O'Neil",
    "Wolfeschlegelsteinhausen",
    "Lee",
    "van der Berg",
    "MacWilliam-Womack",
    "王小明",
    "Kim",
]


def long_names(count):
    return [f"{FORTY[n % 40]} {SURNAMES[(n + n // 40) % 8]}" for n in range(count)]


ODD = ["=1+1", "<b>x</b>", "O'Neil, Jr.", "ليلى", "王小明", "👩‍👩‍👧", "@home", "Ana"]


TWELVE = ["Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hana", "Ivy", "Jo", "Kai", "Lea"]
