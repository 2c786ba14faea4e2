"""Sharing the parts of a state that many saves have alike, such as a game's tables, between those saves."""

from collections import deque
from typing import Any, NamedTuple

from pydantic_core import from_json

from ..state import State

_MOST_KEPT = 8
_STAND_IN = "(a constant)"


class _Constant(NamedTuple):
    """One field's value, and the text that stands for that field in a save."""

    kind: type[State]
    field: str
    text: str
    value: object


_kept: deque[_Constant] = deque(maxlen=_MOST_KEPT)


def parse(kind: type[State], version: int, text: str) -> Any:
    """A save's data. Where it spells a constant exactly as an earlier save did, it holds that one's value."""
    rest, found = text, dict[str, object]()
    for constant in tuple(_kept):
        if constant.kind is kind and constant.field not in found and constant.text in rest:
            rest = rest.replace(constant.text, f'"{constant.field}":"{_STAND_IN}"', 1)
            found[constant.field] = constant.value
    raw = from_json(rest)
    if not found:
        return raw
    if raw["version"] != version or any(raw["state"].get(field) != _STAND_IN for field in found):
        return from_json(text)
    raw["state"].update(found)
    return raw


def keep(state: State) -> None:
    """Remember the constants of a state that has just been loaded."""
    kind = type(state)
    for field in kind.constants:
        value = getattr(state, field)
        if not any(constant.value is value for constant in tuple(_kept)):
            _kept.append(_Constant(kind, field, state.model_dump_json(include={field})[1:-1], value))
