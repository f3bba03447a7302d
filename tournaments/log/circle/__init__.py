"""Grand Melee's kinds of action. Importing a module here declares its kinds."""

from tournaments.log.circle import clocks, departures, markers, seats, turns
from tournaments.log.circle.kinds import KINDS

__all__ = ["KINDS", "clocks", "departures", "markers", "seats", "turns"]
