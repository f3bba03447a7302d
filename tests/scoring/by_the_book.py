"""The rules for markers, one slow step at a time. It shares no logic with the engine."""

from collections import Counter
from types import SimpleNamespace

from seating.actions import Depart, EndTurns


class ByTheBook:
    def __init__(self, rules, players):
        self.rules, self.size, self.living = rules, players, set(range(players))
        self.markers = [
            SimpleNamespace(number=n + 1, seat=n * rules.spacing, status="waiting", retiring=0, spent=False)
            for n in range(max(1, players // rules.spacing))
        ]
        self.fresh, self.saved, self.lost, self.normal_turns = Counter(), Counter(), Counter(), []
        self.settle()

    def summary(self):
        return [(m.number, m.seat, m.status, m.retiring) for m in self.markers]

    def at(self, seat):
        return next((m for m in self.markers if m.seat == seat), None)

    def around(self, seat, way):
        return [(seat + way * step) % self.size for step in range(1, self.size)]

    def counting(self, seat, way):
        return [s for s in self.around(seat, way) if s in self.living or self.at(s)]

    def neighbour(self, seat, way):
        return next(s for s in self.around(seat, way) if s in self.living)

    def crowded(self, marker, way):
        return any(self.at(s) for s in self.counting(marker.seat, way)[: self.rules.spacing - 1])

    def right_of(self, seat):
        return next(self.at(s) for s in [*self.around(seat, -1), seat] if self.at(s))

    def anyone_playing(self):
        return any(m.status == "playing" for m in self.markers)

    def apply(self, action):
        if isinstance(action, EndTurns):
            self.done(self.at(action.players[0]))
        elif isinstance(action, Depart):
            self.out(action.players)
        elif (marker := self.at(action.player)) and marker.status == "playing":
            self.fresh[action.player] += 1
        else:
            self.saved[action.player] += 1
        if len(self.living) > 1:
            self.settle()

    def done(self, marker):
        seat = marker.seat
        may_stay = seat in self.living and not marker.retiring
        marker.status = "waiting" if may_stay and marker.kind == "saved" else "done"
        if may_stay and marker.kind != "saved" and self.fresh[seat] and not self.crowded(marker, -1):
            self.fresh[seat] -= 1
            marker.status, marker.spent = "waiting", True
        else:
            self.saved[seat] += self.fresh.pop(seat, 0)

    def out(self, players):
        neighbours = [self.neighbour(player, -1) for player in players]
        self.living -= set(players)
        target = max(1, len(self.living) // self.rules.spacing)
        surplus = len(self.markers) - sum(m.retiring for m in self.markers) - target
        if self.rules.drop == "fair":
            for m in self.markers:
                here = m.seat in players or (m.status == "playing" and m.seat in neighbours)
                if surplus > 0 and not m.retiring and here:
                    m.retiring, surplus = 1, surplus - 1
            surplus -= 1
        if surplus > 0:
            min((self.right_of(player) for player in players), key=lambda m: m.number).retiring += surplus

    def retire_one(self):
        for marker in self.markers:
            if marker.retiring and marker.status != "playing":
                self.right_of(marker.seat).retiring += marker.retiring - 1
                self.saved[marker.seat] += marker.spent
                self.markers.remove(marker)
                return True
        return False

    def pass_one(self):
        for marker in self.markers:
            if marker.status == "done" or (marker.status == "waiting" and marker.seat not in self.living):
                ahead = self.counting(marker.seat, 1)[0]
                marker.status, marker.spent = "done", False
                if not self.at(ahead):
                    marker.seat, marker.status = ahead, "waiting"
                    return True
        return False

    def settle(self):
        while self.retire_one() or self.pass_one():
            pass
        if self.rules.pace == "rolling" or not self.anyone_playing():
            for marker in self.markers:
                if marker.status == "waiting" and not self.crowded(marker, 1):
                    self.begin(marker)
        if not self.anyone_playing():
            self.markers[0].retiring = 1
            self.settle()

    def begin(self, marker):
        seat = marker.seat
        marker.kind = "fresh" if marker.spent else "saved" if self.saved[seat] else "normal"
        marker.status, marker.spent = "playing", False
        self.saved[seat] -= marker.kind == "saved"
        if marker.kind == "normal":
            left = self.neighbour(seat, 1)
            earlier = [turn for turn in self.normal_turns if turn[0] in (seat, left)]
            if earlier and earlier[-1] == (seat, left):
                self.lost[left] += 1
            self.normal_turns.append((seat, left))
