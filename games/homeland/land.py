"""The map's tiles (HOM-1, HOM-2), the things that stand on them, and the ground each needs (HOM-4, HOM-5)."""

from functools import lru_cache
from typing import Literal

from adjudicator.board import SquareGrid

Thing = Literal["capital", "mine", "camp", "factory", "well", "farm", "port", "road"]
Ship = Literal["small", "large"]
Kind = Literal["infantry", Ship]

COLOURS = ("red", "blue", "yellow", "purple")
ROAD_LIKE = frozenset(["capital", "mine", "factory", "well", "port", "road"])
TERRAIN = {"~": "sea", ".": "plains", "f": "forest", "m": "mountain", "o": "plains"}
LARGEST = 26
_BESIDE = {"mine": ("m", "a mountain"), "camp": ("f", "a forest"), "port": ("~", "the ocean")}


class Land:
    """One map, read from its text."""

    def __init__(self, text: str) -> None:
        self.grid, self.letters = SquareGrid.read(text)
        self.letters = {tile: letter.lower() for tile, letter in self.letters.items()}
        if max(self.grid.columns, self.grid.rows) > LARGEST:
            raise ValueError(f"a map has at most {LARGEST} columns and {LARGEST} rows")
        for tile, letter in self.letters.items():
            if letter not in TERRAIN:
                raise ValueError(f"{tile} is {letter!r}; write one of {' '.join(TERRAIN)}")
        self.ocean = frozenset(tile for tile, letter in self.letters.items() if letter == "~")
        self.rough = frozenset(tile for tile, letter in self.letters.items() if letter in "fm")
        self.names = {tile: (tile,) for tile in self.grid.places}
        self.order = {tile: number for number, tile in enumerate(self.grid.places)}

    def between(self, one: str, other: str) -> frozenset[str]:
        """The land in the rectangle that has these corners."""
        (left, right), (top, bottom) = map(sorted, zip(*map(self.grid.position, (one, other)), strict=True))
        tiles = (self.grid.at(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return frozenset(filter(None, tiles)) - self.ocean

    def waters(self, tile: str) -> list[str]:
        """The ocean north, east, south and west of a tile, in that order (HOM-14)."""
        x, y = self.grid.position(tile)
        around = (self.grid.at(x + dx, y + dy) for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)))
        return [each for each in around if each and each in self.ocean]

    def unfit(self, thing: str, tile: str) -> str:
        """Why the ground can never take this thing, or nothing if it can."""
        letter = self.letters[tile]
        if letter == "~":
            return f"{tile} is ocean"
        if letter == "o" and thing not in ("well", "road"):
            return f"{tile} is an oil spot, which takes only a well or a road"
        if thing == "well" and letter != "o":
            return f"a well needs an oil spot, and {tile} is none"
        if thing == "farm" and letter == "m":
            return f"a farm cannot stand on the mountain at {tile}"
        if thing in _BESIDE:
            wanted, words = _BESIDE[thing]
            if all(self.letters[each] != wanted for each in self.grid.within(tile, 1)):
                return f"a {thing} must share a side with {words}, and {tile} does not"
        return ""


land_of = lru_cache(maxsize=16)(Land)


@lru_cache(maxsize=64)
def home_of(land: Land, corners: tuple[str, str]) -> frozenset[str]:
    """A home zone with the ocean next to it: where a nation's units stay in peace (HOM-18)."""
    zone = land.between(*corners)
    return zone.union(*map(land.waters, zone))
