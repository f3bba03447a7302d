class Refused(Exception):
    """Something that the user can put right, in words for them. Nothing was changed."""


class Outdated(Refused):
    """The game moved on, and a tap would now do something other than what its screen said."""


class TooMany(Refused):
    """One of the limits in `tournaments.limits` has been reached."""


class Gone(Exception):
    """The event or game that was asked for is not there, or has just been deleted."""
