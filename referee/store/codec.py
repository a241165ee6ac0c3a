"""Events as JSON, the same in the database and in an export."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import msgspec

from referee.game import events as e
from referee.rules.agreement import Agreement, OwnCard
from referee.rules.house import HouseRules
from referee.rules.scoring import Result

# These names are stored. A class may be renamed; its name here may not.
EVENT_TYPES: Mapping[str, type[e.Event]] = {
    "started": e.Started,
    "round-scored": e.RoundScored,
    "round-corrected": e.RoundCorrected,
    "adjusted": e.Adjusted,
    "ruling-recorded": e.RulingRecorded,
    "deleted": e.Deleted,
    "renamed": e.Renamed,
    "reseated": e.Reseated,
    "dealer-picked": e.DealerPicked,
    "joined": e.Joined,
    "presence-changed": e.PresenceChanged,
    "amended": e.Amended,
    "finished": e.Finished,
    "decider-called": e.DeciderCalled,
    "discarded": e.Discarded,
    "undone": e.Undone,
    "redone": e.Redone,
    "handicap-set": e.HandicapSet,
    "past-result": e.PastResult,
}
TYPE_NAMES = {event_type: name for name, event_type in EVENT_TYPES.items()}

# The last field that each of these had in the first format. Any later one is written only when
# it is used, so an event that needs nothing new keeps its bytes, and an agreement its fingerprint.
_FIRST_FORMAT_ENDS_AT: Mapping[type, str] = {
    e.Started: "totals",
    e.RoundScored: "result",
    e.RoundCorrected: "result",
    e.Renamed: "name",
    e.Joined: "after",
    e.Amended: "this_round",
    e.HandicapSet: "handicap",
    e.PastResult: "places",
    Agreement: "own_rules",
    OwnCard: "points",
    HouseRules: "teams",
    Result: "mixed_decks",
}


def _later_fields(stored: type, last: str) -> dict[str, Any]:
    """Each with its default."""
    every = [(field.name, field.default) for field in fields(stored)]
    return dict(every[list(dict(every)).index(last) + 1 :])


_LATER = {stored: _later_fields(stored, last) for stored, last in _FIRST_FORMAT_ENDS_AT.items()}


def encode(value: Any) -> str:
    return msgspec.json.encode(as_stored(value)).decode()


def as_stored(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(as_stored, value))
    if (later := _LATER.get(type(value))) is None:
        return value
    parts = ((field.name, getattr(value, field.name)) for field in fields(value))
    return {key: as_stored(part) for key, part in parts if key not in later or part != later[key]}


def decode_event(type_name: str, data: str | bytes) -> e.Event:
    return msgspec.json.decode(data, type=EVENT_TYPES[type_name])
