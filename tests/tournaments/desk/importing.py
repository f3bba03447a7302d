"""Reading a roster as the command does, and importing it as the desk does."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.desk.rosters.merging import merge
from tournaments.desk.rosters.reading import Choices, read_roster
from tournaments.errors import Refused

FOLDER = Path(__file__).parents[2] / "rosters"
MARKS = {"waiting": "*", "checked-in": "+"}


def names_in(content, marked=False, **choices):
    """What `melee roster` would print, or the refusal. `marked` adds the `MARKS` of their statuses."""
    try:
        roster = read_roster(content.encode() if isinstance(content, str) else content, Choices(**choices))
    except Refused as refused:
        return str(refused)
    merged = merge(roster.entries)
    added = [
        verdict.entry.name + MARKS.get(verdict.entry.status, "") * marked
        for verdict in merged.verdicts
        if verdict.outcome == "added"
    ]
    return " ".join(roster.questions or merged.questions) or added


def preview(evening, content, name="list.csv"):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return evening.client.post(f"{evening.path}players/import/", {"file": file}, follow=True)


def accept(evening, page, **sent):
    address = f"{page.request['PATH_INFO']}?{page.request.get('QUERY_STRING', '')}"
    return evening.client.post(address, {"digest": page.context["digest"], **sent}, follow=True)


def roster_of(evening):
    return list(evening.event.players.order_by("pk").values_list("name", "email", "checked_in", "waiting"))
