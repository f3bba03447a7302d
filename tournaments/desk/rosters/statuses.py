"""What a status, or an answer to an invitation, means."""

import re
from itertools import pairwise
from typing import Literal

from tournaments.desk.rosters.lexicon import STATUSES, UNKNOWN

Status = Literal["registered", "unsure", "absent", "checked-in", "waiting", "gone"]
"""`unsure` has not said yes or no, and `absent` is expressly not checked in. Both are on the list."""
Answer = Status | Literal["yes", "no"]
"""What a yes or a no means depends on its heading."""

TICK = re.compile("[✅✔✓☑👍]\ufe0f?")
CROSS = re.compile("[❌✗✘✖❎🚫👎☐]\ufe0f?")


def answer_of(cell: str) -> Answer | None:
    """None if its words are not known."""
    tags = [tag for tag in STATUSES.tags(CROSS.sub(" no ", TICK.sub(" yes ", cell))) if tag != "filler"]
    if "but" in tags and "coming" in tags[: tags.index("but")] and not {"gone", "sorry"} & set(tags):
        # "Coming, but not on time" comes, and "I booked, but cannot come" does not.
        head, tail = tags[: tags.index("but")], tags[tags.index("but") :]
        tags = tail if "coming" in tail else head
    denied = {tag for before, tag in pairwise(tags) if before == "not"}
    said, negative = set(tags) - denied, bool({"no", "not"} & set(tags))
    if "gone" in said:
        return "registered" if "partly" in said else "unsure" if "maybe" in said else "gone"
    if "waiting" in said:
        return "waiting"
    if "maybe" in said:
        return "unsure"
    if "arrived" in tags:
        return "absent" if negative else "checked-in"
    if tags[:1] == ["yes"]:
        return "yes"
    if "coming" in tags:
        # In "Confirmed, not paid", the "not" is the payment's.
        return "gone" if negative and "kept" not in denied else "registered"
    if denied & {"gone", "waiting"} or "kept" in tags:
        return "registered"
    if tags[:1] == ["no"] or (UNKNOWN not in tags and said & {"out", "not"}) or {"sorry", "not"} <= said:
        return "no"
    return None
