"""A turn's orders. A check here refuses what could never work; the rules skip what fails on the day."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Phrase, Refused, Seat, Words, listing

from .land import Ship
from .pieces import Job
from .state import World
from .tables import GOODS, Built, Good, Goods

THINGS: dict[str, Sequence[str]] = {
    "mine": ("mine", "mines"),
    "camp": ("camp", "camps", "logging camp", "logging camps", "lumber camp", "lumber mill", "sawmill"),
    "factory": ("factory", "factories"),
    "well": ("well", "wells", "oil well", "oil wells"),
    "farm": ("farm", "farms", "farm plot", "farm plots"),
    "port": ("port", "ports", "harbour", "harbor", "dock", "shipyard"),
    "road": ("road", "roads"),
}
_SHIPS: dict[str, Sequence[str]] = {
    "small": ("small ship", "small ships", "small"),
    "large": ("large ship", "large ships", "large", "big ship", "big ships"),
}
_GOODS = {good: (good,) for good in GOODS} | {"minerals": ("minerals", "mineral"), "fuel": ("fuel", "oil")}
_USEFUL: tuple[Built, ...] = ("factory", "camp", "farm")

Tile = Annotated[str, Name("tile")]
Tiles = Annotated[tuple[str, ...], Name("tile"), Field(max_length=40)]
Force = Annotated[str, Name("tile or ship")]
"""A ship, or a tile for the units that stand on it as the turn begins."""
Many = Annotated[int | None, Field(ge=1, le=9999)]
Size = Annotated[Ship, Words(_SHIPS)]

AT = "[(at|on|in)]"
LAUNCH = "[, (launch at|launch to|launch on|launch in|launch) {launch}]"
_SOME = "[(all|{count})] [(infantry|inf|i|units|unit|troops|ships)] [(from|at|in|on|of)]"
_BUILD = "(build|make|construct|order|put|place|dig|drill|sink|plant|open)"
_GO = "(move|moves|march|marches|sail|sails|go|goes|attack|attacks|advance|advances)"


def check_ground(view: World, thing: str, tiles: Sequence[str], launch: str = "") -> None:
    land = view.land
    for tile in tiles:
        if why := land.unfit("port" if thing in _SHIPS else thing, tile):
            raise Refused(f"{why[0].upper()}{why[1:]} (HOM-4). Choose another tile.")
        if launch and thing not in _SHIPS:
            raise Refused(f"Only a ship is launched. Name each tile of the {thing}, with commas between.")
        if launch and launch not in land.waters(tile):
            raise Refused(f"A port at {tile} launches at {listing(land.waters(tile), 'or')} (HOM-14).")


def _check_force(view: World, seat: Seat, force: str) -> None:
    nation = view.nations[seat]
    if nation.named(force):
        return
    if force in view.land.names:
        raise Refused(
            f"You have no units at {force}. Yours are at {listing(list(nation.stacks())) or 'no tile'}."
        )
    yours = listing([f"ship {ship.number}" for ship in nation.ships]) or "none"
    raise Refused(f"You have no {force}. You have {yours}.")


def _afloat(view: World, force: str) -> bool:
    return force in view.land.ocean or force not in view.land.names


def _shores(view: World, water: str) -> list[str]:
    return [tile for tile in view.land.grid.neighbours(water) if tile not in view.land.ocean]


def _check_vessel(view: World, seat: Seat, force: str) -> None:
    if view.peace:
        raise Refused(f"Infantry stays on land until turn {view.rules.war.peace_turns + 1} (HOM-18).")
    if not _afloat(view, force):
        raise Refused(f"{force} is land. Name a ship, or the ocean tile that it is on.")
    if force not in view.land.names:
        _check_force(view, seat, force)


class Building(Order):
    """An order that names one thing to build on each of some tiles."""

    thing: Annotated[Literal[Built, Ship], Words(THINGS | _SHIPS)]
    tiles: Tiles
    launch: Tile = ""

    @property
    def jobs(self) -> list[Job]:
        return [Job(thing=self.thing, at=tile, launch=self.launch) for tile in self.tiles]

    def subject(self) -> str:
        return f"{type(self).__name__} {'ship' if self.thing in _SHIPS else 'work'} {' '.join(self.tiles)}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        check_ground(view, self.thing, self.tiles, self.launch)


class Build(Building):
    """Building in this turn."""

    forms = (
        f"build {{thing}} at {{tiles}}{LAUNCH}",
        f"{_BUILD} [(a|an|another)] {{thing}} [(at|on|in|from)] {{tiles}}{LAUNCH}",
        f"{{thing}} {AT} {{tiles}}{LAUNCH}",
        "replace [the] road (at|on) {tiles} with [(a|an)] {thing}",
        "build now: {thing}, [(at|on|in)] {tiles}",
    )
    example = "build factory at E3"
    help = "Build a mine, camp, factory, well, farm, port or road, or a small or large ship at a port."

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        affordable = [thing for thing in _USEFUL if view.nations[seat].can_pay(view.rules.prices[thing])]
        sites = ((thing, tile) for thing in affordable for tile in view.free_sites(seat, thing))
        return next((f"build {thing} at {tile}" for thing, tile in sites), "")


_AFFORDED = "(when|once|as soon as) ((i|we) (can afford it|have the resources|have enough)|possible)"


class Queue(Building):
    """Building as soon as it can be paid for."""

    forms = (
        f"queue {{thing}} at {{tiles}}{LAUNCH}",
        f"queue [(a|an|build)] {{thing}} {AT} {{tiles}}{LAUNCH}",
        f"(build|queue) [(a|an)] {{thing}} {AT} {{tiles}}, {_AFFORDED}",
        f"{_AFFORDED}, (build|queue) [(a|an)] {{thing}} {AT} {{tiles}}",
    )
    example = "queue mine at C6"
    help = "Add to your build queue, which builds each item in turn as soon as it can be paid for."

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        offered = [tile for tiles in view.rules.homes[seat].layout.values() for tile in tiles]
        taken = Build.example_for(view, seat, ask).split() if view.number else offered
        free = [tile for tile in view.free_sites(seat, "factory") if tile not in taken]
        return f"queue factory at {free[0]}" if free else ""


class Unqueue(Order):
    """Dropping items from the queue; with no tiles, all of them."""

    forms = ("unqueue (all|{tiles})", "(unqueue everything|(empty|drop) [(the|my)] queue)")
    example = "unqueue all"
    help = "Empty your build queue, or drop what it has for some tiles."
    tiles: Tiles = ()

    def subject(self) -> str:
        return f"unqueue {' '.join(self.tiles)}"


class Demolish(Order):
    """Pulling down the nation's own buildings or roads."""

    forms = ("demolish {tiles}", f"(demolish|raze|destroy|remove) [{{thing}}] {AT} {{tiles}}")
    example = "demolish D6"
    help = "Pull down your own building or road, for nothing and without refund."
    tiles: Tiles
    thing: Annotated[Built | None, Words(THINGS)] = None

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return next((f"demolish {tile}" for tile in view.sites(seat, "road")), "")

    def subject(self) -> str:
        return f"demolish {' '.join(self.tiles)}"


class Amount(Phrase):
    """So much of one good."""

    forms = ("{count} {good}",)
    count: int = Field(ge=1, le=999_999)
    good: Annotated[Good, Words(_GOODS)]

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return "mineral" if self.good == "minerals" and self.count == 1 else spellings[0]


class Give(Order):
    """A gift to another nation."""

    forms = ("(give|send) {receiver} {amounts}", "(give|send) {amounts} to {receiver}")
    example = "give Blue 4 fuel and 2 food"
    help = "Hand over minerals, lumber, fuel or food, after this turn's building."
    secret = True
    receiver: Annotated[str, Name("seat")]
    amounts: Annotated[tuple[Amount, ...], Joined(" and ")]

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        gifts = [Goods(**{good: 1}) for good in GOODS if getattr(view.nations[seat], good)]
        return next(
            (f"give {other.title()} {gift}" for other in view.active if other != seat for gift in gifts), ""
        )

    @property
    def goods(self) -> Goods:
        return Goods(**{good: sum(a.count for a in self.amounts if a.good == good) for good in GOODS})

    def subject(self) -> str:
        return f"give {self.receiver}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.receiver == seat or self.receiver not in view.active:
            others = [other.title() for other in view.active if other != seat]
            raise Refused(f"You can give to {listing(others, 'or')}.")


class ForceOrder(Order):
    """An order for a tile's units or for a ship."""

    force: Force

    def subject(self) -> str:
        return f"move {self.force}"

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        """A lone ship goes by its number, so that either way to name it corrects the other."""
        units = view.nations[seat].named(self.force)
        alone = len(units) == 1 and units[0].number
        return [self.model_copy(update={"force": f"ship {units[0].number}"}) if alone else self]

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        _check_force(view, seat, self.force)


class Move(ForceOrder):
    """A route, for some or all of the units."""

    forms = (
        "[{count} from ]{force} -> {route}[ via {via}]",
        f"[(move|march|send|sail)] {_SOME} {{force}} (->|{_GO} [->]) {{route}}[ via {{via}}]",
        f"(move|march|sail) {_SOME} {{force}} {{route}}",
        f"(attack|invade|take|raid) {{route}} (from|with) {_SOME} {{force}}",
        "(move|march|send) {count} [(infantry|units|troops)] -> {route} from {force}",
    )
    example = "2 from D4 -> G6"
    help = "Send a tile's units, some of them, or a ship to a tile. A long route goes on in later turns."
    count: Many = None
    route: Annotated[tuple[str, ...], Name("tile"), Joined(" -> "), Field(max_length=20)]
    via: Tiles = ()

    @property
    def stops(self) -> tuple[str, ...]:
        """The tiles that it names, in the order of march. Those after "via" come just before the last."""
        return (*self.route[:-1], *self.via, self.route[-1])

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        for tile in view.nations[seat].stacks():
            near = [each for each in view.land.grid.neighbours(tile) if view.owners.get(each) == seat]
            if near and tile not in view.land.ocean:
                return f"{tile} -> {near[0]}"
        return ""

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        afloat = _afloat(view, self.force)
        for tile in self.stops:
            if afloat and tile not in view.land.ocean:
                raise Refused(
                    f'{tile} is land. To put infantry ashore, write "{self.force} lands at {tile}".'
                )
            if not afloat and tile in view.land.ocean:
                raise Refused(f'{tile} is ocean. To go aboard, write "{self.force} boards {tile}".')


class Stay(ForceOrder):
    """Units give up their route."""

    forms = ("{force} (stays|stay|holds|hold|halts|halt|stops|stop|defends)", "(halt|stop|hold) {force}")
    example = "D4 stays"
    help = "Units give up the route that they were following. Units without one stay anyway."

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return next((f"{force} stays" for force in view.owned("tile or ship", seat)), "")


class Board(ForceOrder):
    """Infantry goes aboard."""

    forms = (
        "[{count} from ]{force} boards {ship}",
        f"{_SOME} {{force}} (boards|board|embarks|embark) [(on|at|onto)] {{ship}}",
        f"(load|embark) {_SOME} {{force}} (on|onto|->) {{ship}}",
    )
    example = "C2 boards ship 1"
    help = "Infantry goes aboard a ship that is next to it once the ships have moved."
    count: Many = None
    ship: Force

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        nation = view.nations[seat]
        ships = [] if view.peace else [ship for ship in nation.ships if view.room(seat, ship)]
        quays = ((tile, ship) for ship in ships for tile in _shores(view, ship.at) if nation.named(tile))
        return next((f"{tile} boards ship {ship.number}" for tile, ship in quays), "")

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        _check_vessel(view, seat, self.ship)
        if _afloat(view, self.force):
            raise Refused("Only infantry on land can board. Name the tile that it stands on.")
        super().check(view, seat, ask)


class Disembark(Order):
    """A ship's passengers go ashore."""

    forms = (
        "{ship} lands [{count} ]at {shore}",
        "{ship} (lands|land|unloads|unload) [(all|{count})] [(infantry|troops)] (at|on|in|->) {shore}",
        f"(land|unload|disembark) {_SOME} {{ship}} (at|on|in|->) {{shore}}",
    )
    example = "ship 1 lands at H2"
    help = "Passengers go ashore on land that is next to their ship once it has moved."
    ship: Force
    count: Many = None
    shore: Tile

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        nation = view.nations[seat]
        laden = [ship for ship in nation.ships if nation.passengers(ship)]
        return next(
            (f"ship {each.number} lands at {at}" for each in laden for at in _shores(view, each.at)), ""
        )

    def subject(self) -> str:
        return f"land {self.ship}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        _check_vessel(view, seat, self.ship)
        if self.shore in view.land.ocean or not view.land.waters(self.shore):
            raise Refused(f"{self.shore} is not on the coast. Name a land tile next to the ship (HOM-21).")


TURN_ORDERS = (Build, Queue, Unqueue, Demolish, Give, Move, Stay, Board, Disembark)
