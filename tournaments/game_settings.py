"""Everything an organizer decides about a game before it starts."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Self

from scoring import PRESETS, Scoring
from scoring.rules import Preset
from seating import Rules

MOST_PLAYERS = 5000
MOST_FINAL_TURNS = 99
MOST_LAPS = 99
USUAL_LAPS = (1, 2, 3)
LONGEST_TURN_LIMIT = 3600
MOST_LIFE = 9999
LONGEST_RULE = 200
LONGEST_HOUSE_RULES = 1500
MOST_COMBO_LOOPS = 1_000_000
MOST_POINTS = 1_000_000
HOUSE_RULES = ("deck_format", "banned_cards", "extra_turns", "combo_cap", "house_rules")
"""Settings that are for people to read, and that the engine never sees."""


@dataclass(frozen=True)
class GameSettings:
    preset: Preset = "radcon"
    rules: Rules = field(default_factory=Rules)
    scoring: Scoring = field(default_factory=Scoring)
    final_turns: int = 2
    turn_limit: int | None = None
    """In seconds. It only warns."""
    starting_life: int = 20
    mulligans: str = ""
    """The organizer's own rule for the rules sheet. Empty means the preset's."""
    last_laps: int | None = None
    """How many are offered when time is called. With none, it is `final_turns`."""
    deck_format: str = ""
    banned_cards: str = ""
    extra_turns: bool = True
    combo_cap: int | None = None
    """How often a loop may be repeated in a turn."""
    house_rules: str = ""
    """Any others, one on each line."""

    def flat(self) -> dict[str, Any]:
        """Every setting by its name, as forms and records have them."""
        own = asdict(self)
        return {"preset": own.pop("preset"), **own.pop("rules"), **own.pop("scoring"), **own}

    def changed(self, values: Mapping[str, Any]) -> Self:
        """With those of the values that are settings. The other settings stay as they are."""

        def among(part: Any) -> Any:
            return replace(part, **{f.name: values[f.name] for f in fields(part) if f.name in values})

        changed: Self = among(self)
        return replace(changed, rules=among(self.rules), scoring=among(self.scoring))


def for_new_event(preset: Preset) -> GameSettings:
    """A 1994 event starts with the fair drop, which the preset itself does not have, and two-minute turns."""
    settings = GameSettings(preset, PRESETS[preset], Scoring(time_award="leaders"), last_laps=1)
    return settings.changed({"drop": "fair", "turn_limit": 120}) if preset == "radcon" else settings
