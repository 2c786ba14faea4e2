"""The position file, with which a running game moves to the judge (EIA-1)."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from adjudicator.engine import File, Frozen, Seat, fold

from .months import FIRST, Month, ends_quarter, spelt
from .powers import SeatId, pair, power_named
from .state import Campaign, Minor, Phase
from .tables import Box, Change, Count

_BETWEEN = re.compile(r"\s*(?:[-–—,/&+]|(?<![a-z])(?:and|vs?\.?|versus|against|with)(?![a-z]))\s*")


def _two(typed: object) -> str:
    """`France v Austria`, `GB-Russia` or a list of two names."""
    parts = typed if isinstance(typed, list) else _BETWEEN.split(fold(str(typed).replace("_", " ")))
    if len(parts) == 1:
        parts = str(parts[0]).split()
    seats = [power_named(str(part)) for part in parts]
    if len(seats) != 2 or seats[0] == seats[1]:
        raise ValueError(f'"{typed}" should be two powers, such as "France v Austria"')
    return pair(*seats)


def _listed(typed: object) -> object:
    return [typed] if isinstance(typed, str) else typed


def _names(typed: object) -> object:
    return re.split(r"\s*(?:,|;|\band\b)\s*", typed.strip()) if isinstance(typed, str) else typed


Two = Annotated[str, BeforeValidator(_two)]
Pairs = Annotated[list[Two], BeforeValidator(_listed)]
Names = Annotated[list[str], BeforeValidator(_names)]


class Position(Frozen):
    """A position file as it is written."""

    month: Month = FIRST
    phase: Annotated[Phase, BeforeValidator(lambda typed: fold(str(typed)).removesuffix(" phase"))] = (
        "political"
    )
    wars: Pairs = []
    alliances: Pairs = []
    combined: Pairs = []
    truces: dict[Two, Month] = {}
    access: dict[SeatId, Annotated[list[SeatId], BeforeValidator(_names)]] = {}
    status: dict[SeatId, Box] = {}
    points: dict[SeatId, Count] = {}
    bids: dict[SeatId, Count] = {}
    manipulation: dict[SeatId, Change] = {}
    places: dict[SeatId, Annotated[int, Field(ge=1, le=7)]] = {}
    conquered: dict[SeatId, Names] = {}
    free_states: dict[SeatId, Names] = {}
    pieces: dict[str, Any] = {}
    """For the refereed board, which reads them."""


def take_position(state: Campaign, file: File) -> None:
    tables = file.toml()
    position = file.read(Position)
    if not tables:
        raise file.fault((), 'this file is empty. It needs at least a line like month = "March 1806".')
    _check(position, tables, file)
    state.month, state.phase = position.month, position.phase
    state.wars, state.alliances = list(dict.fromkeys(position.wars)), list(dict.fromkeys(position.alliances))
    state.combined, state.truces, state.access = position.combined, position.truces, position.access
    state.status |= position.status
    state.points |= position.points
    state.bids |= position.bids
    state.places |= position.places
    state.manipulation = position.manipulation
    for table, held in (("conquered", position.conquered), ("free_states", position.free_states)):
        for seat, names in held.items():
            for name in names:
                key = _minor(state, name, file, (table, _as_typed(tables[table], seat)))
                kind = "conquered" if table == "conquered" else "free state"
                state.minors[key] = Minor.model_validate({"controller": seat, "kind": kind})


def _as_typed(table: dict[str, Any], seat: Seat) -> str:
    return next(key for key in table if power_named(key) == seat)


def _check(position: Position, tables: dict[str, Any], file: File) -> None:
    if position.phase == "economic" and not ends_quarter(position.month):
        raise file.fault(("phase",), f"{spelt(position.month)} has no economic phase.")
    for name in ("alliances", "combined", "truces"):
        if clash := [each for each in getattr(position, name) if each in position.wars]:
            raise file.fault((name,), f"{clash[0].title().replace('-', ' and ')} are at war.")
    if set(position.places) - {"britain", "france"}:
        raise file.fault(("places",), "only Britain and France choose a place.")
    for name, table in tables.items():
        if isinstance(table, dict) and len(table) != len(getattr(position, name)):
            raise file.fault((name,), "a power is given twice here, under two of its names.")


def _minor(state: Campaign, typed: str, file: File, path: tuple[str, ...]) -> str:
    known, wanted = state.names("minor"), fold(typed)
    found = [key for key, names in known.items() if wanted in map(fold, names)]
    found = found or [
        key for key, names in known.items() if len(wanted) > 2 and fold(names[0]).startswith(wanted)
    ]
    if len(found) != 1:
        raise file.fault(path, f'there is no minor "{typed}". A house-rules file can add one.')
    if found[0] in state.minors:
        raise file.fault(path, f"{state.name_of(found[0])} is given twice.")
    return found[0]


def open_as_in_1805(state: Campaign, file: File | None) -> None:
    """The wars and minors with which the campaign begins, unless the file has its own or a later month."""
    given = file.toml() if file else {}
    if state.month != FIRST:
        return
    if "wars" not in given:
        at_peace = {*state.alliances, *state.truces, *state.combined}
        state.wars = [war for war in state.tables.forces.wars if war not in at_peace]
    if not given.keys() & {"conquered", "free_states"}:
        from .atlas import europe

        for key, land in europe().territories.items():
            if land.is_minor and land.controller:
                kind: Literal["free state", "conquered"] = "free state" if land.free_state else "conquered"
                state.minors[key] = Minor(controller=land.controller, kind=kind)
