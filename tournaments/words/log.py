"""Log entries in plain words: "14:02, judge Kim: Ben left, Ana scores"."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import AdjustPoints, AmendDeparture, Departure, Rescored
from seating import Floor, actions, outcomes
from seating.floor import Moved
from seating.moves import MovePlayers
from tournaments.log.entries import AddTime, Happened, Logged, Rename, Rewind, Start, TakeMinute
from tournaments.models import LogEntry, Role
from tournaments.words.floor import move_words
from tournaments.words.phrases import Names, minutes, named, points_words

MOST_CONSEQUENCES = 6


def who_words(role: str, name: str) -> str:
    return {
        Role.ORGANIZER: _("organizer %(name)s"),
        Role.JUDGE: _("judge %(name)s"),
        Role.TABLE: _("the table"),
        Role.PODS: _("the table"),
        Role.PLAYER: _("player %(name)s"),
    }[Role(role)] % {"name": name}


def who_and_when(entry: LogEntry, zone: tzinfo) -> str:
    return f"{entry.at.astimezone(zone):%H:%M}, {who_words(entry.role, entry.actor)}"


def entry_words(entry: LogEntry, names: Names) -> str:
    if isinstance(entry.action, Rewind):
        return aside_words(entry.action, entry.undoes)
    return action_words(
        entry.action, entry.outcomes, names, entry.game.snapshot.floor if entry.kind == "move" else None
    )


def action_words(action: Logged, happened: Sequence[Happened], names: Names, floor: Floor | None) -> str:
    """What was done, and then whatever came of it that is worth saying."""
    consequences = [words for outcome in happened if (words := _outcome_words(outcome, names, floor))]
    if len(consequences) > MOST_CONSEQUENCES:
        consequences[MOST_CONSEQUENCES - 2 : -1] = ["…"]
    return " ".join([_what_was_done(action, happened, names, floor), *consequences])


def aside_words(action: Rename | Rewind, undoes: int | None = None) -> str:
    """The entries that both formats have."""
    if isinstance(action, Rename):
        return _("%(was)s is now called %(name)s.") % {"was": action.was, "name": action.name}
    if undoes:
        return _("Undid entry %(number)d.") % {"number": undoes}
    return _("The game was rewound to just after entry %(number)d.") % {"number": action.to}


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


def final_turns_words(turns: int) -> str:
    if turns == 0:
        return _("Running turns finish, and no more begin.")
    return ngettext(
        "Running turns finish, then each marker plays %(count)d more turn.",
        "Running turns finish, then each marker plays %(count)d more turns.",
        turns,
    ) % {"count": turns}


def _what_was_done(action: Logged, happened: Sequence[Happened], names: Names, floor: Floor | None) -> str:
    match action:
        case Start():
            return _("The game started with %(count)d players.") % {"count": len(action.seats)}
        case actions.EndTurns((player,)):
            return _("%(player)s's turn ended.") % {"player": names[player]}
        case actions.EndTurns():
            return _("%(count)d turns ended.") % {"count": len(action.players)}
        case actions.Depart():
            return " ".join(departure_words(each, names) for each in happened if isinstance(each, Departure))
        case actions.GainExtraTurn(player):
            return _("%(player)s gained an extra turn.") % {"player": names[player]}
        case actions.CallTime(turns):
            return _("Time was called.") + " " + final_turns_words(turns)
        case actions.EndGame():
            return _("Play was stopped.")
        case actions.Pause():
            return _("The game was paused.")
        case actions.Resume():
            return _("The game was resumed.")
        case actions.ReopenTurns((player,)):
            return _("%(player)s's turn was reopened.") % {"player": names[player]}
        case actions.ReopenTurns():
            return _("%(count)d turns were reopened.") % {"count": len(action.players)}
        case actions.RestoreMarker(number):
            return _("Marker %(marker)d was put back into play.") % {"marker": number}
        case AmendDeparture():
            amended = next(each for each in happened if isinstance(each, Departure))
            return _("Corrected: %(departure)s") % {"departure": departure_words(amended, names)}
        case actions.Reinstate(players):
            sentence = ngettext("%(who)s is back in the game.", "%(who)s are back in the game.", len(players))
            return sentence % {"who": named(players, names)}
        case actions.TakeBackExtraTurn(player):
            return _("%(player)s's extra turn was taken back.") % {"player": names[player]}
        case actions.CallOffTime():
            return _("Time was called off, and play goes on.")
        case actions.PlaceMarkers():
            return _("The flags were set to where they really are.")
        case actions.SeatLatecomer(player, left_of):
            return _("%(player)s was seated on the left of %(other)s.") % {
                "player": names[player],
                "other": names[left_of],
            }
        case actions.SwapSeats(first, second):
            return _("%(players)s swapped seats.") % {"players": named((first, second), names)}
        case actions.AddMarker():
            return _("A marker was added.")
        case actions.RemoveMarker(number):
            return _("Marker %(marker)d was taken out of play.") % {"marker": number}
        case AdjustPoints(player, points, reason):
            sentence = _("%(player)s gained %(points)s: %(why)s")
            if points < 0:
                sentence = _("%(player)s lost %(points)s: %(why)s")
            return sentence % {"player": names[player], "points": points_words(abs(points)), "why": reason}
        case MovePlayers():
            if floor and (table := action.drop or action.restore):
                sentence = _("Table %(table)s went.") if action.drop else _("Table %(table)s came back.")
                return sentence % {"table": floor.table(table).label}
            return _("Players moved.")
        case AddTime(player, seconds):
            sentence = (
                _("%(player)s got %(time)s more.") if seconds > 0 else _("%(player)s got %(time)s less.")
            )
            return sentence % {"player": names[player], "time": minutes(abs(seconds))}
        case TakeMinute(player):
            return _("%(player)s took a minute for after combat.") % {"player": names[player]}
        case Rename() | Rewind():
            return aside_words(action)
        case _:
            assert_never(action)


def _outcome_words(outcome: Happened, names: Names, floor: Floor | None) -> str:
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
