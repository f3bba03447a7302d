"""What the records of all formats are made of. Players are keys here, and ids in the engine."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from tournaments.game_settings import (
    MOST_POINTS,
)
from tournaments.log.fields import PlayerReference, field_types, unless_none
from tournaments.log.kinds import Kind

LARGEST_FILE = 16 * 1024 * 1024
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


class HeadShape(Shape):
    short_names: bool = False
    event: str | None = None
    started: Moment | None = None
    names: dict[str, str] | None = None
    actions: list[Any] = []


class ActionShape(Shape):
    do: str
    at: Moment | None = None
    undoes: Count | None = None


@cache
def shape_of(kind: Kind[Any, Any]) -> type[Shape]:
    """Of an action's own fields, which follows from its dataclass."""
    return _model(kind.record_shape, kind.bounds)


def _model(shape: type, bounds: Mapping[str, tuple[int, int]]) -> type[Shape]:
    hints, declared = field_types(shape), dict[str, Any]()
    for field in fields(shape):
        hint = _recorded_type(hints[field.name])
        if field.name in bounds:
            hint = Annotated[hint, Field(ge=bounds[field.name][0], le=bounds[field.name][1])]
        default = list(field.default) if isinstance(field.default, tuple) else field.default
        declared[field.name] = hint, ... if default is MISSING else default
    return create_model(shape.__name__, __base__=Shape, **declared)


def _recorded_type(hint: Any) -> Any:
    if isinstance(hint, type) and is_dataclass(hint):
        return _model(hint, {})
    if get_origin(hint) is tuple:
        return GenericAlias(list, _recorded_type(get_args(hint)[0]))
    if get_origin(hint) is Literal:
        return hint
    if inner := unless_none(hint):
        return _recorded_type(inner) | None
    return {PlayerReference: str, str: str, bool: bool, int: Count, Decimal: Points}[hint]
