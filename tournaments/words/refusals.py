"""Why the engine refused an action."""

from collections.abc import Mapping

from django.utils.translation import gettext, gettext_noop

from seating import Reason, Refusal
from tournaments.words.phrases import Names

_ = gettext_noop

SENTENCES = {
    Reason.TOO_FEW_PLAYERS: _("A game needs at least two players."),
    Reason.NOBODY_NAMED: _("No player was named."),
    Reason.NAMED_TWICE: _("%(player)s is named twice."),
    Reason.NOT_SEATED: _("%(player)s has no seat in this game."),
    Reason.ALREADY_SEATED: _("%(player)s already has a seat."),
    Reason.HAS_LEFT: _("%(player)s has already left."),
    Reason.STILL_IN: _("%(player)s is still in the game."),
    Reason.NOT_PLAYING: _("%(player)s's turn is not running."),
    Reason.NO_EXTRA_TURN: _("%(player)s has no extra turn to take back."),
    Reason.CANNOT_REOPEN: _("%(player)s's turn cannot be reopened, because the markers have moved on."),
    Reason.CANNOT_RESTORE: _("Marker %(marker)s is not one that can be brought back."),
    Reason.GAME_OVER: _("The game is over."),
    Reason.PAUSED: _("The game is paused."),
    Reason.NOT_PAUSED: _("The game is not paused."),
    Reason.TIME_ALREADY_CALLED: _("Time has been called already."),
    Reason.TIME_NOT_CALLED: _("Time has not been called."),
    Reason.NEGATIVE_TURNS: _("The number of final turns cannot be negative."),
    Reason.TOO_FEW_LAPS: _("The last laps must be one or more."),
    Reason.NO_TURN_DUE: _("%(player)s has had their last turn."),
    Reason.SCORES_ONLY: _("The room passes real markers, so the app does not track turns."),
    Reason.NO_SUCH_MARKER: _("There is no marker %(marker)s."),
    Reason.MARKER_TWICE: _("Marker %(marker)s is placed twice."),
    Reason.SEAT_HAS_MARKER: _("Two markers cannot both be at %(player)s."),
    Reason.WOULD_CROWD: _("A marker at %(player)s would be too close to another."),
    Reason.NO_TABLES: _("This game has no tables."),
    Reason.NO_SUCH_TABLE: _("That table is not there to be taken away or brought back."),
    Reason.TABLE_IN_USE: _("Someone still sits at that table."),
    Reason.CHAIR_NOT_FREE: _("The chair for %(player)s is not free."),
    Reason.OUT_OF_ORDER: _("That would change the order of the circle."),
    Reason.MINUTE_TAKEN: _("%(player)s has taken this turn's minute already."),
    Reason.NO_TURN_TO_COME: _("The final turns end before a marker reaches %(player)s."),
    Reason.CANNOT_TAKE_BACK: _("Those markers have moved again since. Say who is playing now instead."),
    Reason.TURNS_TRACKED: _("The app is tracking turns already."),
    Reason.HAS_PLAYED: _(
        "%(player)s has dealt a blow, swapped seats or had points adjusted. Record them as out."
    ),
    Reason.NOT_SEATED_THEN: _("%(player)s had no seat yet at that time."),
    Reason.NOBODY_LEFT_AFTER: _("That would leave a survivor. Bring that player back instead."),
    Reason.LAST_MARKER: _("The game needs at least one marker."),
}


def refusal_words(refusal: Refusal, names: Names, sentences: Mapping[Reason, str]) -> str:
    player = names.get(refusal.player) if refusal.player is not None else None
    words = {"player": player or gettext("That player"), "marker": refusal.marker}
    return gettext(sentences[refusal.reason]) % words
