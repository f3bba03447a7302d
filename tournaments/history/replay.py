"""What the replay page shows of a finished game."""

import json
from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.stories import Chapter, Minutes, sitters, story
from tournaments.history.timeline import Still, timeline
from tournaments.log.formats import entry_words
from tournaments.screens.charts import Chart
from tournaments.screens.drawing import Drawing, DrawnSeat
from tournaments.screens.scene import PlayerRow, Scene
from tournaments.words.phrases import named, number, points_words

RACERS = 5
UNTIMED_ENTRY_MINUTES = 0.1


class Replay:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.names, self.stills = scene, scene.names, timeline(scene.game)
        self.drawing = Drawing(scene, wide=True)
        self._places_after: dict[int, dict[int, int]] = {}
        self.minutes = [0.0]
        for before, still in pairwise(self.stills):
            # Corrections may come days after the end, and take no time in the game.
            passed = (
                0 if before.melee.circle.over else (still.entry.at - before.entry.at).total_seconds() / 60
            )
            self.minutes.append(self.minutes[-1] + max(0, passed))
        self.timed = self.minutes[-1] > 0
        if not self.timed:  # A record with no times.
            self.minutes = [UNTIMED_ENTRY_MINUTES * (still.entry.number - 1) for still in self.stills]

    @cached_property
    def script(self) -> str:
        """For static/js/replay.js, which knows seats by their place in the drawing."""
        stills, melee, states, sitting = [], None, dict[int, object](), dict[int, int | None]()
        for still, minute in zip(self.stills, self.minutes, strict=True):
            shown: dict[str, object] = {}
            if still.melee is not melee:
                melee, seat = still.melee, self._places(len(still.melee.reseatings))
                now = {place: self._seat(still, player) for player, place in seat.items()}
                who = {place: p if p in melee.circle.ring.position else None for p, place in seat.items()}
                shown["seats"] = {place: state for place, state in now.items() if state != states.get(place)}
                shown["sitters"] = {place: p for place, p in who.items() if p != sitting.get(place, 0)}
                states, sitting = dict(now), who
            markers = sorted((seat[player], playing) for player, playing in still.markers if player in seat)
            shown |= {
                "minute": round(minute, 2),
                "time": self.clock(minute),
                "words": entry_words(still.entry, self.names, public=True),
                "playing": [place for place, playing in markers if playing],
                "waiting": [place for place, playing in markers if not playing],
                "in": still.melee.circle.ring.living_count,
            }
            stills.append(shown)
        return json.dumps(stills, ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def seats(self) -> list[DrawnSeat]:
        """The final ones, and then those that players had before they swapped."""
        counts = range(len(self.scene.melee.reseatings))
        earlier = {seat for count in counts for seat in self._places(count).items()}
        final = self.drawing.index.items()
        return [self.drawing.seat(place, player) for player, place in [*final, *sorted(earlier - final)]]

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
        return story(self.scene.melee, player, self.names, self._recorded)

    @cached_property
    def _recorded(self) -> Minutes:
        final, timed = self.scene.melee, list(zip(self.stills, self.minutes, strict=True))
        numbers, end = [still.entry.number for still in self.stills], self.minutes[-1]

        def first_with(name: str, index: int) -> float:
            return next((minute for still, minute in timed if len(getattr(still.melee, name)) > index), end)

        left_in = self.scene.game.snapshot.left_in.items()
        return Minutes(
            {player: self.minutes[bisect_right(numbers, number) - 1] for player, number in left_in},
            [first_with("reseatings", index) for index in range(len(final.reseatings))],
            [first_with("adjustments", index) for index in range(len(final.adjustments))],
            end,
        )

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

    def _places(self, reseatings: int) -> dict[int, int]:
        """By player, after that many swaps and latecomers."""
        if reseatings not in self._places_after:
            seats = sitters(self.scene.melee, reseatings)
            self._places_after[reseatings] = {player: place for place, player in enumerate(seats)}
        return self._places_after[reseatings]

    def _seat(self, still: Still, player: int) -> list[object]:
        """Whether they are out, their points, and where whoever scored them sat at the time."""
        departure, points = still.melee.departures.get(player), still.points.get(player)
        scorer = self._places(departure.reseatings).get(departure.scorer or 0) if departure else None
        return [departure is not None, number(points) if points else "", scorer]

    def clock(self, minute: float) -> str:
        return _("%(h)dh%(m)02d") % {"h": minute // 60, "m": minute % 60}
