"""Log entries in plain words: "14:02, judge Kim: Ben left, Ana scores"."""

from collections.abc import Sequence
from datetime import tzinfo

from django.utils.translation import gettext as _

from scoring import Departure, Rescored
from seating import Floor, outcomes
from seating.circle import MarkerOrder
from seating.floor import Moved
from tournaments.models import LogEntry, Role
from tournaments.stored.entries import Rename
from tournaments.words.floor import move_words
from tournaments.words.phrases import Names
from tournaments.words.real_markers import count_words, order_words

MOST_CONSEQUENCES = 6


def who_words(role: str, name: str) -> str:
    return {
        Role.ORGANIZER: _("organizer %(name)s"),
        Role.JUDGE: _("judge %(name)s"),
        Role.TABLE: _("the table"),
        Role.SIDE_TABLE: _("the table"),
        Role.PLAYER: _("player %(name)s"),
    }[Role(role)] % {"name": name}


def who_and_when(entry: LogEntry, zone: tzinfo) -> str:
    return f"{entry.at.astimezone(zone):%H:%M}, {who_words(entry.role, entry.actor)}"


def departure_words(departure: Departure, names: Names) -> str:
    left = {
        "killed": _("%(player)s left"),
        "conceded": _("%(player)s conceded"),
        "no-show": _("%(player)s did not show"),
        "disqualified": _("%(player)s was disqualified"),
    }[departure.cause] % {"player": names[departure.player]}
    if departure.scorer is None:
        return _("%(left)s, nobody scores.") % {"left": left}
    return _("%(left)s, %(scorer)s scores.") % {"left": left, "scorer": names[departure.scorer]}


def rename_words(action: Rename) -> str:
    return _("%(was)s is now called %(name)s.") % {"was": action.was, "name": action.name}


def consequence_words(happened: Sequence[object], names: Names, floor: Floor | None) -> list[str]:
    consequences = [words for outcome in happened if (words := _outcome_words(outcome, names, floor))]
    if len(consequences) > MOST_CONSEQUENCES:
        consequences[MOST_CONSEQUENCES - 2 : -1] = ["…"]
    return consequences


def _outcome_words(outcome: object, names: Names, floor: Floor | None) -> str:
    match outcome:
        case outcomes.WaveBegan(wave):
            return _("Wave %(wave)d began.") % {"wave": wave}
        case outcomes.TurnBegan(player=player, kind="fresh" | "saved"):
            return _("%(player)s began an extra turn.") % {"player": names[player]}
        case outcomes.TurnTakenBack(player=player):
            return _("%(player)s's turn was taken back.") % {"player": names[player]}
        case outcomes.TurnLost(player):
            return _("%(player)s lost a turn.") % {"player": names[player]}
        case outcomes.MarkerRetiring(marker):
            return _("Marker %(marker)d is retiring.") % {"marker": marker}
        case outcomes.MarkerStopping(marker, seat):
            return _("Marker %(marker)d plays on, and drops where %(player)s sat.") % {
                "marker": marker,
                "player": names[seat],
            }
        case outcomes.ExtraTurnSaved(player):
            return _("%(player)s's extra turn is saved, for just before their next turn.") % {
                "player": names[player]
            }
        case MarkerOrder():
            return f"{order_words(outcome, names, floor)} {count_words(outcome.count)}"
        case outcomes.MarkerDropped(marker):
            return _("Marker %(marker)d dropped.") % {"marker": marker}
        case outcomes.MarkerAdded(marker, player):
            return _("Marker %(marker)d is at %(player)s.") % {"marker": marker, "player": names[player]}
        case Rescored(player, scorer):
            return _("%(scorer)s now scores for %(player)s.") % {
                "scorer": names[scorer],
                "player": names[player],
            }
        case Moved() if floor:
            return f"{move_words(outcome, floor, names)}."
        case outcomes.GameEnded():
            return _("The game is over.")
    return ""
