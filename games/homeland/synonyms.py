"""Other ways to say an order, which take the position to understand."""

from collections.abc import Sequence
from typing import Annotated

from adjudicator.engine import Ask, Order, Refused, Seat, Words, listing

from . import layout
from .land import ROAD_LIKE
from .orders import Build, Queue, Size, Tile, Tiles
from .placing import Place, Roads
from .state import World


class KeepLayout(Order):
    """The offered layout, said in a word."""

    forms = (
        "default layout",
        "[(take|use|keep|accept)] [the] (default|standard|offered) [(layout|set-up|setup)] [is fine]",
        "(take|use|keep|accept) the (layout|set-up|setup) [as it (is|stands)]",
    )
    example = "default layout"
    help = "In the set-up: take the layout that you are offered, as it is."

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return layout.default(view.rules, seat)


class Pave(Order):
    """Roads, said with the two ends of a straight line."""

    forms = (
        "(build|{queued}) road from {start} to {end}",
        "[({queued}|build|pave|run)] [a] (road|roads) ([from] {start} ->|between {start} and) {end}",
    )
    example = "build road from G4 to G6"
    help = "Build or queue a road on every tile of a straight line that lacks one."
    queued: Annotated[bool, Words({True: ("queue",)})] = False
    start: Tile
    end: Tile

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        if not view.number or not view.nations[seat].can_pay(view.rules.prices["mountain_road"]):
            return ""
        free = [tile for tile in view.free_sites(seat, "road") if tile not in view.land.rough]
        pairs = ((one, other) for one in free for other in view.land.grid.neighbours(one) if other in free)
        return next((f"build road from {one} to {other}" for one, other in pairs), "")

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        """A building at either end is what the road is to join, and is left standing."""
        grid, ends = view.land.grid, (self.start, self.end)
        (x, y), (to_x, to_y) = map(grid.position, ends)
        if x != to_x and y != to_y:
            corners = [grid.at(to_x, y) or "", grid.at(x, to_y) or ""]
            raise Refused(
                f"{self.start} and {self.end} share no row or column. Send two straight roads, which may meet"
                f" at {listing(corners, 'or')}, or name every tile."
            )
        line = grid.route(*ends, lambda here, there: 1)
        tiles = [self.start, *(line.steps if line else ())]
        if not view.number and not self.queued:
            return [Place(thing="road", tiles=tuple(tiles))]
        standing = [tile for tile, work in view.works.items() if work.kind in ROAD_LIKE or tile in ends]
        if not (bare := tuple(tile for tile in tiles if tile not in standing)):
            raise Refused(f"No tile from {self.start} to {self.end} needs a road. Leave this out.")
        return [(Queue if self.queued else Build)(thing="road", tiles=bare)]


class PaveTiles(Order):
    """Roads, said with "pave" and their tiles."""

    forms = ("pave {tiles}",)
    help = "Build a road on each of these tiles."
    tiles: Tiles

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return [Build(thing="road", tiles=self.tiles) if view.number else Roads(tiles=self.tiles)]


class Commission(Order):
    """A ship, said without its port."""

    forms = ("build {kind}", "(build|launch|order) [(a|another)] {kind}")
    example = "build small ship"
    help = "Order a ship at your only port."
    kind: Size

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        free = [not view.works[port].ship for port in view.sites(seat, "port")]
        return (
            cls.example if free == [True] and view.nations[seat].can_pay(view.rules.prices["small"]) else ""
        )

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        ports = view.sites(seat, "port")
        if not ports:
            raise Refused("You have no port yet. Build one, and name its tile in the ship's order (HOM-14).")
        if len(ports) > 1:
            lines = [f'"build {self.kind} ship at {port}"' for port in ports]
            raise Refused(f"At which port? Write {listing(lines, 'or')}.")
        return [Build(thing=self.kind, tiles=(ports[0],))]


SYNONYMS = (KeepLayout, Pave, PaveTiles, Commission)
