"""What the replay page shows of a finished game."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seating import LEFT, RIGHT
from tournaments.history.timeline import Still, timeline
from tournaments.log.formats import entry_words
from tournaments.screens.charts import Chart
from tournaments.screens.drawing import Drawing
from tournaments.screens.scene import PlayerRow, Scene
from tournaments.words.phrases import CAUSES, named, number, points_words

RACERS = 5
UNTIMED_ENTRY_MINUTES = 0.1


@dataclass(frozen=True)
class Chapter:
    time: str
    words: str


class Replay:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.names, self.stills = scene, scene.names, timeline(scene.game)
        self.drawing = Drawing(scene, wide=True)
        self.minutes = [0.0]
        for still in self.stills[1:]:
            self.minutes.append(
                max(self.minutes[-1], (still.entry.at - self.stills[0].entry.at).total_seconds() / 60)
            )
        self.timed = self.minutes[-1] > 0
        if not self.timed:  # A record with no times.
            self.minutes = [UNTIMED_ENTRY_MINUTES * (still.entry.number - 1) for still in self.stills]

    @cached_property
    def script(self) -> str:
        """For static/js/replay.js, which knows players by their place in the drawing."""
        seat, stills, before = self.drawing.index, [], None
        for still, minute in zip(self.stills, self.minutes, strict=True):
            markers = sorted((seat[player], playing) for player, playing in still.markers if player in seat)
            shown = {
                "minute": round(minute, 2),
                "time": self._clock(minute),
                "words": entry_words(still.entry, self.names, public=True),
                "playing": [place for place, playing in markers if playing],
                "waiting": [place for place, playing in markers if not playing],
                "in": still.melee.circle.ring.living_count,
            }
            if before is None or before.melee is not still.melee:
                shown["seats"] = {
                    place: state
                    for player, place in seat.items()
                    if (state := self._seat(still, player)) != (before and self._seat(before, player))
                }
            stills.append(shown)
            before = still
        return json.dumps(stills, ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def race(self) -> Chart:
        series = {}
        for row in self.scene.standings[:RACERS]:
            readings = [
                (m, float(f.points.get(row.id, 0))) for m, f in zip(self.minutes, self.stills, strict=True)
            ]
            series[row.name] = readings[:1] + [
                reading for last, reading in pairwise(readings) if reading[1] != last[1]
            ]
        return Chart(_("The points race"), series, self.minutes[-1])

    @cached_property
    def scorers(self) -> list[tuple[PlayerRow, str]]:
        departures = sorted(self.scene.melee.departures.values(), key=lambda departure: departure.order)
        return [
            (row, named((d.player for d in departures if d.scorer == row.id), self.names))
            for row in self.scene.standings
            if row.standing.boosters
        ]

    def story(self, player: int) -> list[Chapter]:
        chapters, before = [], None
        for still, minute in zip(self.stills, self.minutes, strict=True):
            if before is None or before.melee is not still.melee:
                chapters += [
                    Chapter(self._clock(minute), words) for words in self._news(player, before, still)
                ]
            before = still
        return chapters

    def summary(self, player: int) -> str:
        row, tally = self.scene.rows[player], self.scene.circle.tally(player)
        words = {
            "place": row.standing.place,
            "all": len(self.scene.seats),
            "points": points_words(row.standing.points),
        }
        parts = [_("Place %(place)d of %(all)d, with %(points)s.") % words]
        if tally.taken:
            parts.append(ngettext("Took %(n)d turn.", "Took %(n)d turns.", tally.taken) % {"n": tally.taken})
        if tally.lost:
            parts.append(_("Lost %(n)d to dropped markers.") % {"n": tally.lost})
        return " ".join(parts)

    def _news(self, player: int, before: Still | None, still: Still) -> list[str]:
        names, circle, departures = self.names, still.melee.circle, still.melee.departures
        was, earlier = (before.melee.circle.ring, before.melee.departures) if before else (None, {})
        if player not in circle.ring.position:
            return []
        news = [
            _("Scored %(player)s.") % {"player": names[each.player]}
            for each in departures.values()
            if each.scorer == player and (each.player not in earlier or earlier[each.player].scorer != player)
        ]
        right, left = (circle.ring.neighbour(player, side) for side in (RIGHT, LEFT))
        words = {"right": names[right], "left": names[left]}
        if player in departures and player not in earlier:
            scorer = departures[player].scorer
            scored = _("%(scorer)s scored.") % {"scorer": names[scorer]} if scorer else _("Nobody scored.")
            news.append(f"{CAUSES[departures[player].cause]}. {scored}")
        elif player in departures:
            pass
        elif circle.over:
            news.append(_("Was still in at time.") if circle.ending == "time" else _("Was the last one in."))
        elif was is None or not was.is_living(player):
            sentence = (
                _("Came back, attacking %(left)s.")
                if player in earlier
                else _("Sat down between %(right)s and %(left)s, attacking %(left)s.")
            )
            news.append(sentence % words)
        else:
            news += [_("Now attacks %(left)s.") % words] if was.neighbour(player, LEFT) != left else []
            news += [_("Now attacked by %(right)s.") % words] if was.neighbour(player, RIGHT) != right else []
        return list(dict.fromkeys(news))

    def _seat(self, still: Still, player: int) -> list[object]:
        """Whether they are out, their points, and the place of whoever scored them."""
        departure, points = still.melee.departures.get(player), still.points.get(player)
        scorer = self.drawing.index.get(departure.scorer) if departure and departure.scorer else None
        return [not still.melee.circle.ring.is_living(player), number(points) if points else "", scorer]

    def _clock(self, minute: float) -> str:
        return _("%(h)dh%(m)02d") % {"h": minute // 60, "m": minute % 60}
