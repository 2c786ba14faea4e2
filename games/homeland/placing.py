"""The set-up's orders, which change the layout that a nation is offered (HOM-28)."""

from collections.abc import Sequence
from typing import Annotated

from adjudicator.engine import Ask, Order, Refused, Seat, Words, listing

from .land import Thing
from .orders import AT, THINGS, Tile, Tiles, check_ground
from .state import World

Placed = Annotated[Thing, Words({"capital": ("capital", "capitol"), **THINGS})]


def _unused(view: World, seat: Seat, thing: Thing) -> list[str]:
    """The tiles that could take this thing, and are free in the offered layout."""
    offered = [tile for tiles in view.rules.homes[seat].layout.values() for tile in tiles]
    return [tile for tile in view.free_sites(seat, thing) if tile not in offered]


class Place(Order):
    """Where all of one kind of thing stand."""

    forms = (f"[(place|put)] [(a|an|my)] {{thing}} {AT} {{tiles}}",)
    example = "capital D4"
    help = "In the set-up: where your capital, a kind of building or your roads stand."
    thing: Placed
    tiles: Tiles

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return f"capital {view.rules.homes[seat].layout['capital'][0]}"

    def subject(self) -> str:
        return f"place {self.thing}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        check_ground(view, self.thing, self.tiles)
        if abroad := [tile for tile in self.tiles if view.owners.get(tile) != seat]:
            corners = " to ".join(view.rules.homes[seat].zone)
            raise Refused(f"Your home zone is {corners}, without {listing(abroad, 'or')} (HOM-3).")


class Shift(Order):
    """Moving one thing of the layout, or with no goal removing it."""

    forms = (
        "move {thing} [from {start} ]to {goal}",
        "(move|swap) [(the|my)] {thing} [[(from|at|on)] {start}] (->|for) {goal}",
        "{thing} [(at|on)] {goal} (instead of|in place of) {start}",
        "remove {thing} at {start}",
        "(remove|drop|no) [the] {thing} [(at|on|from)] {start}",
    )
    example = "move farm from D6 to E6"
    help = 'In the set-up: move one thing of the layout. "remove road at F4" drops a road.'
    thing: Placed
    start: Tile = ""
    goal: Tile = ""

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        farms, free = view.rules.homes[seat].layout.get("farm", ()), _unused(view, seat, "farm")
        return next((f"move farm from {start} to {goal}" for start in farms for goal in free), "")

    def subject(self) -> str:
        return f"move {self.thing} {self.start}"

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        offered = view.rules.homes[seat].layout.get(self.thing, ())
        if self.goal and len(offered) == 1 and self.start in ("", *offered) and self.thing != "road":
            return [Place(thing=self.thing, tiles=(self.goal,))]
        if not self.start:
            lines = [f'"move {self.thing} from {tile} to {self.goal}"' for tile in offered]
            raise Refused(f"Which {self.thing}? Write {listing(lines, 'or') or 'its tile'}.")
        return [self]

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.goal:
            Place(thing=self.thing, tiles=(self.goal,)).check(view, seat, ask)
        elif self.thing != "road":
            raise Refused(f"A layout needs its {self.thing} (HOM-3). Say where it should stand.")


class Roads(Order):
    """Adding roads to the layout, or with no tiles dropping those that are offered."""

    forms = (
        "add road at {tiles}",
        "no roads",
        f"add [(a|another)] (road|roads) {AT} {{tiles}}",
        "remove all roads",
    )
    example = "add road at G4"
    help = 'In the set-up: add to the layout\'s roads. "no roads" drops those that you were offered.'
    tiles: Tiles = ()

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        room = len(view.rules.homes[seat].layout.get("road", ())) < view.rules.start.pieces["road"]
        return next((f"add road at {tile}" for tile in _unused(view, seat, "road") if room), "")

    def subject(self) -> str:
        return f"roads {' '.join(self.tiles)}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        Place(thing="road", tiles=self.tiles).check(view, seat, ask)


PLACINGS = (Place, Shift, Roads)
