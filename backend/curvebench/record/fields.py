"""Field types that records and API bodies share."""

import json
from datetime import UTC, datetime
from typing import Annotated, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    model_validator,
)

MAX_NAME, MAX_TEXT = 255, 20_000
# A reading above five minutes of cycles is a wrapped counter, not a measurement.
MAX_CYCLES = 10**12
# A smaller figure is raised to this, so that no ratio overflows.
MIN_CYCLES = 1e-9


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text must not contain a NUL character")
    return text


def _whole(number: object) -> object:
    """JSON has one kind of number, and some writers give 12 as 12.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise ValueError("the time is out of range") from None


_Item = TypeVar("_Item")

# Reports only its first bad item: a million errors would take a gigabyte.
Many = Annotated[list[_Item], Field(fail_fast=True)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_storable)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_storable)]
BenchmarkId = Annotated[str, Field(max_length=MAX_NAME, pattern=r"^[\w+-]+\.[\w+-]+\.[\w+-]+$")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**31), BeforeValidator(_whole)]
PositiveCount = Annotated[int, Field(strict=True, ge=1, lt=2**31), BeforeValidator(_whole)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Cycles = Annotated[Number, Field(gt=0, lt=MAX_CYCLES)]
Labels = Annotated[dict[Name, Text], Field(max_length=100)]
Parameters = dict[Name, StrictBool | StrictInt | Number | Text]
# Every JSON reader holds integers below 2^53 exactly.
Seed = Annotated[int, Field(strict=True, ge=0, lt=2**53), BeforeValidator(_whole)]
Budget = Annotated[Number, Field(ge=0, le=86_400)]

Origin = Literal["paper", "tuned", "peer", "external"]
Status = Literal["ok", "wrong", "crashed", "timeout", "build-failed", "unsupported"]
Clock = Literal["pmu", "calibrated-tsc", "simulated", "tsc", "unknown"]
Grade = Literal["controlled", "quiet", "contended"]
ControlRequest = Literal["off", "on", "as-is"]
ControlState = Literal["off", "on", "unknown"]

CORE_CYCLE_CLOCKS: tuple[Clock, ...] = ("pmu", "calibrated-tsc")
DEFAULT_BUDGET = 60.0


class RecordModel(BaseModel):
    """Keeps fields that it does not know, so that a newer writer's record loses nothing."""

    model_config = ConfigDict(extra="allow", json_schema_serialization_defaults_required=True)

    @model_validator(mode="after")
    def _unknown_fields_are_json(self) -> Self:
        for name, value in (self.model_extra or {}).items():
            try:
                json.dumps({name: value}, allow_nan=False, ensure_ascii=False).encode()
            except ValueError:
                raise ValueError(f"{name!a} holds a number or text that JSON forbids") from None
        return self
