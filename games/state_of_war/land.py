"""The map as the rules see it: terrain, resource tiles and headquarters (SOW-1 to SOW-4)."""

from functools import lru_cache
from typing import Literal

from adjudicator.board import Grid, HexGrid, SquareGrid
from adjudicator.engine import Seat

Shape = Literal["hex", "square"]
Good = Literal["gold", "iron", "oil"]
Colour = Literal["red", "blue", "yellow", "purple"]

COLOURS: tuple[Colour, ...] = ("red", "blue", "yellow", "purple")
GOODS: tuple[Good, ...] = ("gold", "iron", "oil")
_TERRAIN = {"f": "forest", "m": "mountain", "r": "river"}
_RESOURCES = {good[0]: good for good in GOODS}
_HQS = {str(number): seat for number, seat in enumerate(COLOURS, 1)}
# With one letter to a column, no tile can have a unit's name.
_LARGEST = 26


class Land:
    """One map, read from its text."""

    def __init__(self, shape: Shape, text: str) -> None:
        kind: type[Grid] = HexGrid if shape == "hex" else SquareGrid
        self.grid, letters = kind.read(text.upper())
        self.letters = {tile: letter.lower() for tile, letter in letters.items()}
        self._check()
        self.terrain = {tile: _TERRAIN.get(letter, "plains") for tile, letter in self.letters.items()}
        self.resources = {tile: _RESOURCES[x] for tile, x in self.letters.items() if x in _RESOURCES}
        self.hqs: dict[Seat, str] = {_HQS[x]: tile for tile, x in self.letters.items() if x in _HQS}
        self.rivers = frozenset(tile for tile, kind in self.terrain.items() if kind == "river")
        self.names = {tile: (tile,) for tile in self.grid.places}

    def passable(self, tile: str) -> bool:
        return self.terrain.get(tile, "mountain") != "mountain"

    def _check(self) -> None:
        if max(self.grid.columns, self.grid.rows) > _LARGEST:
            raise ValueError(f"a map has at most {_LARGEST} columns and {_LARGEST} rows")
        known = [".", *_TERRAIN, *_RESOURCES, *_HQS]
        for tile, letter in self.letters.items():
            if letter not in known:
                raise ValueError(f'{tile} is "{letter}", but a tile is one of {" ".join(known)} only')
        letters = list(self.letters.values())
        for digit, seat in _HQS.items():
            if letters.count(digit) > 1:
                raise ValueError(f'there is more than one "{digit}", the HQ of {seat}')
        if not _RESOURCES.keys() & letters:
            raise ValueError("a map needs at least one resource tile: i, o or g")


@lru_cache(maxsize=32)
def land_of(shape: Shape, text: str) -> Land:
    return Land(shape, text)
