"""Orders for buying, supplying and building. A check refuses only what could never work."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Ask, Name, Order, Refused, Seat, Words, listing

from .pieces import Force
from .plans import Level, Lots
from .state import World

Hex = Annotated[str, Name("hex")]
Own = Annotated[str, Name("force or hex")]
"""A force's name, or a hex for the force that stands there when the order runs."""

BUY = "(buy|purchase|recruit|raise|build|train|produce|launch)"
_AT = "(at|in|on)"
_STRENGTHEN = "(build|construct|throw up|upgrade|improve|strengthen|raise|expand)"
_FORT = "[(a|the|my|our)] (fort|fortress|fortification|fortifications|defences|defenses)"
_MAKE = ("build", "buy", "make", "create", "construct", "establish", "set up", "put", "place", "open", "new")
_UNMAKE = ("disband", "remove", "close", "destroy", "abandon", "dismantle")


class SealedOrder(Order):
    """No order is published before the game ends (CIL-59)."""

    secret = True

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        """A letter offers only the common orders, and those only where they can be carried out."""
        return ""


class ForceOrder(SealedOrder):
    """An order with a `force` field, and perhaps a `to`."""

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        yours = view.names("force of yours")
        for name in (value for field, value in self if field in ("force", "to")):
            if name and name not in yours and name not in view.grid:
                raise Refused(
                    f"You have no force {name}; yours are {listing(list(yours)) or 'gone'}."
                    " Name one that this mail founds by its hex."
                )


def supplied_armies(view: World, seat: Seat) -> list[Force]:
    """Those that are not cut off, for an example to name."""
    territory = view.territory(seat)
    return [army for army in view.forces_of(seat, "army") if army.at in territory]


def check_land(view: World, place: str) -> None:
    if place in view.rules.land.sea:
        raise Refused(f"{place} is sea. Name a land hex.")


class Buy(ForceOrder):
    """A purchase, for the pool or for a force."""

    forms = (
        f"{BUY} [(a|an|another)] [{{count}}] [(more|new)] {{item}}[ with {{upgrade}}]"
        f"[ (for|at|in) {{force}}]",
        f"{BUY} [(a|an)] [{{count}}] {{item}}[ with {{upgrade}}]"
        f" and (put|place|add) (it|them) (in|at|to) {{force}}",
        f"({BUY}|found|form) (a|an) [new] (army|fleet) (of|with) [{{count}}] {{item}} (at|in) {{force}}",
    )
    example = "buy 2 infantry for US1"
    help = "Buy units or upgrades. They wait in the pool unless you name a force or a home city."
    count: int = Field(1, ge=1, le=100)
    item: Annotated[str, Name("unit or upgrade")]
    upgrade: Annotated[str | None, Name("unit or upgrade")] = None
    force: Own | None = None

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        rules, pp = view.rules, view.nations[seat].pp
        troops = [u for u in rules.units.values() if u.element == "land" and u.pp <= pp and view.has(seat, u)]
        if not troops:
            return ""
        unit = min(troops, key=lambda each: "basic" in each.traits)
        count = min(2, pp // unit.pp)
        roomy = [a for a in supplied_armies(view, seat) if len(a.units) + count <= rules.movement.most_units]
        where = f" for {roomy[0].name}" if roomy else ""
        return f"buy {count} {unit.plural if count > 1 and unit.plural else unit.name}{where}"

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return spellings[1 if field != "force" and self.count > 1 else 0]

    def subject(self) -> str:
        return f"buy {self.item} {self.force}"

    def notes(self, view: World, seat: Seat) -> Sequence[str]:
        lone = self.item in view.rules.upgrades and self.count == 1
        return ("this arms one unit; give a number to buy more",) if lone else ()

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        rules = view.rules
        fitting = [key for key, upgrade in rules.upgrades.items() if self.item in upgrade.fits]
        if self.upgrade and self.upgrade not in fitting:
            names = " or ".join(rules.upgrades[key].name for key in fitting) or "no upgrade"
            raise Refused(f"{rules.items[self.item].name.capitalize()} can carry {names} (CIL-10).")


class Repair(ForceOrder):
    """Restoring lost hits, in one force or in all."""

    forms = (
        "repair[ {hits} (hits|hit) (in|of)] {force}",
        "repair (all|everything|all [(my|our|damaged)] (units|forces|damage))[ up to {hits} (hits|hit)]",
    )
    example = "repair US1"
    help = 'Restore lost hits as far as your PP go. "repair all" covers every unit that is not cut off.'
    hits: Annotated[int, Field(ge=1)] | None = None
    force: Own | None = None

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        units = (unit for army in supplied_armies(view, seat) for unit in army.units)
        hurt = any(unit.hits < view.rules.units[unit.kind].hits for unit in units)
        return "repair all" if hurt and view.nations[seat].pp >= view.rules.economy.repair_pp else ""

    def subject(self) -> str:
        return f"repair {self.force}"


class Depot(SealedOrder):
    """Building or disbanding a depot."""

    forms = (
        "{deed} depot at {at}",
        f"{{deed}} [(a|the)] [new] [supply] (depot|dump) [{_AT}] {{at}}",
    )
    example = "build depot at G4"
    help = 'Make a depot. "disband depot at G4" removes one.'
    deed: Annotated[Literal["build", "disband"], Words({"build": _MAKE, "disband": _UNMAKE})]
    at: Hex

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        """Under an army that has no city or depot near enough for oversupply."""
        numbers = view.rules.supply
        far = [army for army in supplied_armies(view, seat) if view.ceiling(army) < numbers.most_level]
        sites = [army.at for army in far if army.at not in (*view.cities, *view.depots)]
        return f"build depot at {sites[0]}" if sites and view.nations[seat].pp >= numbers.far_depot_pp else ""

    def subject(self) -> str:
        return f"depot {self.at}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        check_land(view, self.at)
        if self.at in view.cities:
            raise Refused("A city supplies like a depot and can hold none (CIL-13). Name another hex.")


class Resupply(ForceOrder):
    """Buying supplies for a force, beyond the free issue."""

    forms = (
        "(supply|oversupply|resupply|top up) {force} ([up] to|at|)"
        " [[supply] level] {level}[(%|percent)] [supply]",
        "(bring|raise) {force} [up] to ({level}[%] supply|supply [level] {level}[%])",
        "(bring|raise|increase|top up) ({force}['s] supply|[the] supply of {force})"
        " [level] [up] to {level}[%]",
    )
    example = "supply US1 to 200"
    help = "Buy supplies up to this level: 250 at most, or 100 beyond 2 hexes from a city or depot."
    force: Own
    level: Level

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        for name, outlook in view.outlooks(seat).items():
            if view.forces[name].role == "army" and 0 < outlook.pp <= view.nations[seat].pp:
                return f"supply {name} to {outlook.ceiling}"
        return ""

    def subject(self) -> str:
        return f"supply {self.force}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        if self.level > (most := view.rules.supply.most_level):
            raise Refused(f"The highest supply level is {most} (CIL-16). Name that or less.")


class Forage(ForceOrder):
    """An army looks for Food."""

    forms = (
        "{force} (forages|forage) [for food]",
        "forage [for food] [with] {force}",
        "{force} (lives|live) off the land",
    )
    example = "US2 forages"
    help = "Spend AP to find the Food that the army lacks."
    force: Own

    def subject(self) -> str:
        return f"forage {self.force}"


class Fortify(SealedOrder):
    """Building or raising a fort."""

    forms = (
        f"(fortify [{_AT}]|{_STRENGTHEN} {_FORT} ({_AT}|of|around)) {{at}}",
        f"{_STRENGTHEN} [the] {{at}}['s] {_FORT}",
        f"[(a|new)] (fort|forts): [{_AT}] {{at}}",
    )
    example = "fortify Cincinnati"
    help = "Build a fort, or raise it by a level."
    at: Hex

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        bare = [at for at in view.settled(seat) if at not in view.forts]
        bare.sort(key=lambda at: not view.forces_at(at))
        able = bare and view.nations[seat].pp >= view.rules.forts.pp
        return f"fortify {view.rules.city_at[bare[0]].name}" if able else ""

    def subject(self) -> str:
        return f"fortify {self.at}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        check_land(view, self.at)


class Station(SealedOrder):
    """Putting troops and guns from the pool into a fort."""

    forms = (f"station {{items}} {_AT} [[the] fort [{_AT}]] {{at}}",)
    example = "station 2 militia and naval gun at Washington"
    help = "Put troops and guns from the pool into a fort for good."
    items: Lots
    at: Hex

    def subject(self) -> str:
        return f"station {self.at}"


class Place(ForceOrder):
    """Putting units and upgrades from the pool into a force."""

    forms = (
        "(place|put|deploy) {items} [from [the] pool] (in|at|with|into|to) {force}",
        "add {items} from [the] pool (in|at|with|into|to) {force}",
        "reinforce {force} with {items} from [the] pool",
    )
    example = "place 2 infantry and 3 rifled muskets in US1"
    help = "Add units and upgrades from the pool to a force, or found one in a home city or off a home port."
    items: Lots
    force: Own

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        kinds = [view.rules.units[unit.kind] for unit in view.nations[seat].pool]
        troops = [kind.name for kind in kinds if kind.element == "land"]
        roomy = [a for a in supplied_armies(view, seat) if len(a.units) < view.rules.movement.most_units]
        return f"place 1 {troops[0]} in {roomy[0].name}" if troops and roomy else ""

    def subject(self) -> str:
        return f"place {self.force}"
