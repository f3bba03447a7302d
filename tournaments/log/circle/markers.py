"""Putting markers right by hand."""

from django.utils.translation import gettext as _

from seating import actions
from seating.outcomes import MarkerAdded
from tournaments.log.circle.kinds import KINDS
from tournaments.log.kinds import Kind, Telling, Undoing
from tournaments.stored.snapshot import Snapshot


@KINDS.declare("place-markers")
class MarkersPlaced(Kind[actions.PlaceMarkers, Snapshot]):
    def words(self, action: actions.PlaceMarkers, told: Telling) -> str:
        return _("The flags were set to where they really are.")

    def opposite(self, action: actions.PlaceMarkers, undoing: Undoing[Snapshot]) -> None:
        return None


@KINDS.declare("add-marker")
class MarkerPutIn(Kind[actions.AddMarker, Snapshot]):
    def words(self, action: actions.AddMarker, told: Telling) -> str:
        return _("A marker was added.")

    def opposite(self, action: actions.AddMarker, undoing: Undoing[Snapshot]) -> actions.RemoveMarker:
        return actions.RemoveMarker(undoing.of_type(MarkerAdded)[0].marker)


@KINDS.declare("remove-marker")
class MarkerTakenOut(Kind[actions.RemoveMarker, Snapshot]):
    def words(self, action: actions.RemoveMarker, told: Telling) -> str:
        return _("Marker %(marker)d was taken out of play.") % {"marker": action.number}

    def opposite(self, action: actions.RemoveMarker, undoing: Undoing[Snapshot]) -> actions.RestoreMarker:
        return actions.RestoreMarker(action.number)


@KINDS.declare("restore-marker")
class MarkerRestored(Kind[actions.RestoreMarker, Snapshot]):
    def words(self, action: actions.RestoreMarker, told: Telling) -> str:
        return _("Marker %(marker)d was put back into play.") % {"marker": action.number}

    def opposite(self, action: actions.RestoreMarker, undoing: Undoing[Snapshot]) -> None:
        return None
