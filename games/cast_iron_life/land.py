"""A scale's map: its hexes, their terrain, and the blocks of hexes that a scenario names (CIL-5)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from adjudicator.board import HexGrid

from .tables import Ground

GROUNDS: dict[str, Ground] = {"c": "clear", "f": "forest", "h": "hills", "s": "swamp", "~": "sea"}
LARGEST = 26
"""With one letter to a column, no hex can be mistaken for a force such as US1."""


@dataclass(frozen=True)
class Land:
    """One map, read from its text."""

    grid: HexGrid
    letters: dict[str, str]
    ground: dict[str, Ground]
    sea: frozenset[str]

    def civilized(self, place: str) -> bool:
        return self.letters[place].isupper()

    def waters(self, place: str) -> list[str]:
        return [each for each in self.grid.neighbours(place) if each in self.sea]

    def block(self, spans: Iterable[str]) -> list[str]:
        """The land in blocks such as `A1-D2`, or in single hexes."""
        found: dict[str, None] = {}
        for span in spans:
            first, _, last = span.partition("-")
            columns, rows = zip(self.grid.position(first), self.grid.position(last or first), strict=True)
            for row in range(min(rows), max(rows) + 1):
                for column in range(min(columns), max(columns) + 1):
                    if (place := self.grid.at(column, row)) and place not in self.sea:
                        found[place] = None
        return list(found)


@lru_cache(maxsize=16)
def land_of(text: str) -> Land:
    grid, letters = HexGrid.read(text)
    if max(grid.columns, grid.rows) > LARGEST:
        raise ValueError(f"a map has at most {LARGEST} columns and {LARGEST} rows")
    for place, letter in letters.items():
        if letter.lower() not in GROUNDS:
            raise ValueError(f"{place} is {letter!r}; the letters are {' '.join(GROUNDS)}")
    ground = {place: GROUNDS[letter.lower()] for place, letter in letters.items()}
    return Land(grid, letters, ground, frozenset(place for place in ground if ground[place] == "sea"))


@lru_cache(maxsize=16)
def regions_of(text: str, regions: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, str]:
    """The region of each land hex, in reading order."""
    land = land_of(text)
    found = {place: region for region, spans in regions for place in land.block(spans)}
    return {place: found[place] for place in land.grid.places if place in found}
