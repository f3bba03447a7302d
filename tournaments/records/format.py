"""The shape of a record. Players are keys here, and ids in the engine."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from scoring.rules import Credit, Preset
from seating.actions import Cause
from seating.floor import Shape as FloorKind
from seating.rules import Drop, Pace
from tournaments.game_settings import (
    LONGEST_RULE,
    LONGEST_TURN_LIMIT,
    MOST_FINAL_TURNS,
    MOST_LIFE,
    MOST_PLAYERS,
    MOST_POINTS,
)
from tournaments.room import LONGEST_LABEL, MOST_CHAIRS, MOST_TABLES
from tournaments.rosters.names import tidy_name

FORMAT = "grand-melee/1"
LARGEST_FILE = 16 * 1024 * 1024
MOST_ACTIONS = 200_000
MOST_DECIMAL_PLACES = 18


def _exact(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("must be a number")
    if Decimal(value).copy_abs() > MOST_POINTS:
        raise ValueError(f"must be between -{MOST_POINTS} and {MOST_POINTS}")
    if Decimal(value) != round(Decimal(value), MOST_DECIMAL_PLACES):
        raise ValueError(f"must have at most {MOST_DECIMAL_PLACES} decimal places")
    return Decimal(value)


def _whole(value: object) -> object:
    """JSON does not tell 2 from 2.0."""
    is_whole = isinstance(value, Decimal) and value.copy_abs() < 2**31 and value == int(value)
    return int(value) if is_whole and isinstance(value, Decimal) else value


def _moment(value: object) -> datetime:
    try:
        moment = datetime.fromisoformat(value if isinstance(value, str) else "")
    except ValueError:
        raise ValueError("must be an ISO 8601 time, such as 2026-10-03T19:02:00Z") from None
    if not 1900 <= moment.year <= 9000:
        raise ValueError("must be in a year from 1900 to 9000")
    return moment


Points = Annotated[Decimal, BeforeValidator(_exact)]
Count = Annotated[int, BeforeValidator(_whole), Field(le=2**31)]
Moment = Annotated[datetime, BeforeValidator(_moment)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore")


class RulesShape(Shape):
    preset: Preset | None = None
    range: Count | None = None
    spacing: Count | None = None
    pace: Pace | None = None
    drop: Drop | None = None
    markers: bool | None = None
    credit: Credit | None = None
    kill_points: Points | None = None
    survivor_points: Points | None = None
    time_points: Points | None = None
    final_turns: Annotated[Count, Field(ge=0, le=MOST_FINAL_TURNS)] | None = None
    turn_limit: Annotated[Count, Field(ge=1, le=LONGEST_TURN_LIMIT)] | None = None
    starting_life: Annotated[Count, Field(ge=1, le=MOST_LIFE)] | None = None
    mulligans: Annotated[str, AfterValidator(tidy_name), Field(max_length=LONGEST_RULE)] | None = None


ChairCount = Annotated[Count, Field(ge=1, le=MOST_CHAIRS)]


class TableShape(Shape):
    label: Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL)]
    chairs: ChairCount
    row: Count = 1


class FloorShape(Shape):
    shape: FloorKind
    tables: Annotated[Count, Field(ge=1, le=MOST_TABLES)]
    chairs: ChairCount
    slide: bool = False
    seats: list[Count] | None = None
    layout: list[TableShape] | None = None


class HeadShape(Shape):
    event: str | None = None
    started: Moment | None = None
    names: dict[str, str] | None = None


class RecordShape(HeadShape):
    format: Literal["grand-melee/1"]
    seed: Annotated[Count, Field(ge=0, lt=2**31)] | None = None
    rules: RulesShape | None = None
    players: Annotated[list[str], Field(max_length=MOST_PLAYERS)]
    floor: FloorShape | None = None
    actions: Annotated[list[Any], Field(max_length=MOST_ACTIONS)] = []


class ActionShape(Shape):
    do: str
    at: Moment | None = None
    undoes: Count | None = None


class PlayerShape(ActionShape):
    player: str


class PlayersShape(ActionShape):
    players: list[str]


class HowTheyLeft(Shape):
    by: str | None = None
    cause: Cause = "killed"
    scores: bool = True


class OutShape(PlayersShape, HowTheyLeft):
    pass


class AmendShape(PlayerShape, HowTheyLeft):
    pass


class CallTimeShape(ActionShape):
    turns: Count


class ReinstateShape(PlayersShape):
    markers: bool = False
    rescore: bool = False


class PlacementShape(Shape):
    number: Count
    player: str
    playing: bool


class PlaceMarkersShape(ActionShape):
    markers: list[PlacementShape]


class LatecomerShape(PlayerShape):
    left_of: str


class SwapShape(ActionShape):
    first: str
    second: str


class MarkerShape(ActionShape):
    number: Count


class AdjustShape(PlayerShape):
    points: Points
    reason: str


class RenameShape(PlayerShape):
    was: str
    name: str


class ChairShape(Shape):
    table: Count
    number: Count


class MoveShape(Shape):
    player: str
    to: ChairShape


class MovePlayersShape(ActionShape):
    moves: list[MoveShape]
    drop: Count | None = None
    restore: Count | None = None


class AddTimeShape(PlayerShape):
    seconds: Annotated[Count, Field(ge=-LONGEST_TURN_LIMIT, le=LONGEST_TURN_LIMIT)]


class RewindShape(ActionShape):
    to: Count


ACTION_SHAPES: dict[str, type[ActionShape]] = {
    "done": PlayerShape,
    "out": OutShape,
    "extra": PlayerShape,
    "end": ActionShape,
    "call-time": CallTimeShape,
    "call-off-time": ActionShape,
    "pause": ActionShape,
    "resume": ActionShape,
    "reopen": PlayersShape,
    "reinstate": ReinstateShape,
    "take-back-extra": PlayerShape,
    "place-markers": PlaceMarkersShape,
    "latecomer": LatecomerShape,
    "swap": SwapShape,
    "add-marker": PlayerShape,
    "remove-marker": MarkerShape,
    "restore-marker": MarkerShape,
    "amend": AmendShape,
    "adjust": AdjustShape,
    "move": MovePlayersShape,
    "add-time": AddTimeShape,
    "minute": PlayerShape,
    "rename": RenameShape,
    "rewind": RewindShape,
}
PLAYER_FIELDS = {"player", "players", "by", "left_of", "first", "second"}


def translate_players(data: Any, translation: Any, fields: set[str], field: str = "") -> Any:
    """An action's data with `translation` applied to each player in it: keys to ids, or back."""
    if isinstance(data, dict):
        return {name: translate_players(value, translation, fields, name) for name, value in data.items()}
    if isinstance(data, list):
        return [translate_players(item, translation, fields, field) for item in data]
    return translation(data) if field in fields and data is not None else data
