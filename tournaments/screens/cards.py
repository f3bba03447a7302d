"""One card for each marker: whose turn it is, or where to go and what is awaited."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import LEFT, RIGHT, Marker, blocker, close_turns
from tournaments.models import Judge
from tournaments.screens.clocks import TurnClock, turn_clock
from tournaments.screens.hall_scene import HallScene
from tournaments.words.changes import extra_turns_owed
from tournaments.words.phrases import named

State = Literal["playing", "up", "held"]


@dataclass(frozen=True)
class TurnCard:
    number: int
    state: State
    label: str
    """The state, in a word or two."""
    order: str
    """What the judge should do about the player: "Stand by", "Walk to"."""
    player: int
    name: str
    place: str
    detail: str
    notes: list[str]
    judge: Judge | None
    retiring: bool
    turn: int | None
    extra: bool
    clock: TurnClock | None
    flag_at: int
    """The player at whom to draw the flag: a raised one stays where its turn was until the wave moves."""


def turn_cards(scene: HallScene) -> list[TurnCard]:
    warnings = _warnings(scene)
    return [_cached_card(scene, marker, warnings.get(marker.number, [])) for marker in scene.circle.in_play]


def _cached_card(scene: HallScene, marker: Marker, warnings: list[str]) -> TurnCard:
    """A card that has not changed stays the same object, so that what shows it need not be drawn again."""
    circle, ended = scene.circle, scene.circle.ended.get(marker.number)
    around = None if marker.turn else (blocker(circle, marker), ended and circle.marker_at(ended.turn.player))
    inputs = marker, ended, circle.tally(marker.player), around, warnings
    return scene.cached(("card", marker.number), inputs, lambda: _card(scene, marker, warnings))


def _card(scene: HallScene, marker: Marker, warnings: list[str]) -> TurnCard:
    game, circle, turn = scene.game, scene.circle, marker.turn
    state, label, order, detail = _playing(scene, marker) if turn else _not_playing(scene, marker)
    ended = circle.ended.get(marker.number)
    finished = ended.turn.player if ended and state == "up" else marker.player
    flag_at = (
        finished if circle.ring.is_living(finished) and not circle.marker_at(finished) else marker.player
    )
    return TurnCard(
        number=marker.number,
        state=state,
        label=label,
        order=order,
        player=marker.player,
        name=scene.names[marker.player],
        place=scene.place(marker.player),
        detail=detail,
        notes=[*warnings[:1], *_notes(scene, marker), *warnings[1:]],
        judge=scene.zone_judge(flag_at) or scene.followers.get(marker.number),
        retiring=bool(marker.retiring),
        turn=turn.id if turn else None,
        extra=turn is not None and turn.kind != "normal",
        clock=turn_clock(game, turn, scene.clock_calls, scene.settings.turn_limit) if turn else None,
        flag_at=flag_at,
    )


def _playing(scene: HallScene, marker: Marker) -> tuple[State, str, str, str]:
    ring = scene.circle.ring
    label = _("Extra turn") if marker.turn and marker.turn.kind != "normal" else _("Playing")
    if ring.is_living(marker.player):
        attacks = scene.can_attack(marker.player)
        sentence = (
            _("Attacks %(player)s") if attacks else _("Attacks nobody: %(player)s is still entering range")
        )
        detail = sentence % {"player": scene.names[ring.neighbour(marker.player, LEFT)]}
    else:
        detail = _("Has left. The turn runs on until it is marked done.")
    return "playing", label, _("Stand by"), detail


def _not_playing(scene: HallScene, marker: Marker) -> tuple[State, str, str, str]:
    circle, names = scene.circle, scene.names
    ended = circle.ended.get(marker.number)
    stays = ended is not None and ended.turn.player == marker.player
    order = _("Stay with") if stays else _("Walk to")
    near = marker.held_by if scene.in_waves else blocker(circle, marker)
    if marker.status == "done":
        ahead = names[next(circle.ring.counting(marker.player, LEFT))]
        return "held", _("Waits"), order, _("Cannot pass yet: %(player)s has a marker") % {"player": ahead}
    if near is not None:
        words = {"player": names[marker.player], "other": names[near]}
        return "held", _("Waits"), order, _("%(player)s waits: too close to %(other)s") % words
    if ended:
        return "up", _("Flag up"), order, _("%(player)s has finished") % {"player": names[ended.turn.player]}
    return (
        "held",
        _("Waits"),
        order,
        _("%(player)s waits for the next wave") % {"player": names[marker.player]},
    )


def _notes(scene: HallScene, marker: Marker) -> list[str]:
    notes = []
    if marker.retiring:
        notes.append(_("This marker drops when the turn ends."))
    elif marker.stops:
        notes.append(_("This marker drops where %(player)s sat.") % {"player": scene.names[marker.stops[0]]})
    elif scene.circle.laps and marker.status != "done" and scene.circle.ring.is_living(marker.player):
        if scene.circle.due(marker.player) == (0 if marker.turn or marker.kept else 1):
            notes.append(_("This is their last turn."))
    elif marker.turns_left == 0:
        notes.append(_("This is the marker's last turn."))
    elif marker.turns_left is not None:
        sentence = ngettext("%(n)d final turn to come.", "%(n)d final turns to come.", marker.turns_left)
        notes.append(sentence % {"n": marker.turns_left})
    if scene.circle.ring.is_living(marker.player) and (owed := extra_turns_owed(scene.circle, marker.player)):
        notes.append(ngettext("%(n)d extra turn to come.", "%(n)d extra turns to come.", owed) % {"n": owed})
    if marker.turn and marker.turn.kind == "saved" and not marker.retiring:
        notes.append(_("Their normal turn is still due."))
    return notes


def _warnings(scene: HallScene) -> dict[int, list[str]]:
    """By marker, for the judges concerned."""
    circle, names = scene.circle, scene.names
    warnings: dict[int, list[str]] = {}
    close: dict[int, list[int]] = {}
    for pair in close_turns(circle):
        for player, other in (pair, pair[::-1]):
            close.setdefault(circle.ring.holders[player], []).append(other)
    for marker, others in close.items():
        sentence = ngettext(
            "Close to %(players)s's turn: watch for spells that reach both.",
            "Close to the turns of %(players)s.",
            len(others),
        )
        warnings[marker] = [sentence % {"players": named(others, names)}]
    for player, attacker in scene.at_risk.items():
        words = _("Tell %(player)s: they will lose a turn.") % {"player": names[player]}
        nearest = next(s for s in [player, *circle.ring.walk(player, RIGHT)] if s in circle.ring.holders)
        warnings.setdefault(circle.ring.holders.get(attacker, circle.ring.holders[nearest]), []).insert(
            0, words
        )
    return warnings
