"""Orders for units, and purchases. A check here refuses what could never work; the rules skip the rest."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Refused, Seat, Standing, Words, listing

from .deals import Accept, Ally, Decline, Give, Renounce, Trade
from .fire import in_range
from .land import Good
from .mobility import allowance, reach
from .state import SHORT_NAMES, War
from .tables import KINDS, Building, Kind, Stat

Piece = Annotated[str, Name("unit")]
"""A unit's name, or a tile for the unit that stands on it."""
Targets = Annotated[tuple[str, ...], Name("target"), Joined(" or ")]

_ATTACK = "(attacks|attack|fires at|fire at|fires on|fire on|shoots|shoot|hits|hit|bombards|bombard|x|vs)"
_THEN = f"[, [and] [then] {_ATTACK} {{targets}}][, [and] [then] {{fortify}}]"
_HOW = "[ {charge}][ {oil}]"
_GO = "(move|moves|go|goes|march|marches|advance|advances|retreat|retreats|fall back|falls back)"
_TAKE = "(captures|capture|takes|take|grabs|grab|claims|claim|capturing|taking)"
_FIELD = "(tile|field|mine|well|deposit)"
_Spellings = dict[object, Sequence[str]]
_CHARGE: _Spellings = {True: ("charging", "charge", "charges", "with charge", "with a charge", "and charge")}
_OIL: _Spellings = {
    True: (
        "with oil",
        "oil",
        "+oil",
        "using oil",
        "use oil",
        "with 1 oil",
        "and oil",
        "using 1 oil",
        "spending oil",
        "spending 1 oil",
    )
}
_BUILT: _Spellings = {kind: (*names, f"{names[0]}s") for kind, names in SHORT_NAMES.items()}
_BUILT |= {"barracks": ("barracks", "barrack"), "bunker": ("bunker",)}


def _first(view: War, seat: Seat, kind: Kind) -> str:
    return next((name for name, unit in view.army(seat).items() if unit.kind == kind), "")


def _in_reach(view: War, name: str) -> list[str]:
    """Where the unit can go without oil or a charge, the cheapest first."""
    unit = view.units[name]
    return list(reach(view, unit, allowance(view, unit.kind)))[1:]


def _prizes(view: War, name: str) -> list[str]:
    """The resource tiles that this unit could capture in one move."""
    unit = view.units[name]
    tiles = _in_reach(view, name) if unit.kind == "infantry" else []
    return [tile for tile in tiles if tile in view.land.resources and view.control.get(tile) != unit.seat]


class UnitOrder(Order):
    """An order for one unit. A later one in the same `role` corrects it."""

    role: ClassVar[str] = "action"
    unit: Piece

    def subject(self) -> str:
        return f"{self.role} {self.unit}"

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        if self.unit in view.units and (owner := view.units[self.unit].seat) != seat:
            raise Refused(f"{self.unit} is {owner.title()}'s. Yours are {', '.join(view.army(seat))}.")

    def require_kind(self, view: War, kind: Kind, why: str) -> None:
        if self.unit in view.units and view.units[self.unit].kind != kind:
            raise Refused(f"{why}, and {self.unit} is no {kind}.")

    def by_name(self, view: War, seat: Seat) -> Self:
        """A unit moves once, so in a move a tile can only mean the unit that begins the turn there."""
        name = view.occupants().get(self.unit)
        return self.model_copy(update={"unit": name}) if name in view.army(seat) else self


class Attack(UnitOrder):
    """An attack on the first of several targets that can be hit."""

    forms = (f"{{unit}} {_ATTACK} {{targets}}", "(attack|fire at|shoot) {targets} (with|from) {unit}")
    example = "RT1 attacks BI1 or BI2"
    help = "Attack the first of these targets that can be hit."
    targets: Targets

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        shots = ((name, foe) for name, unit in view.army(seat).items() for foe in in_range(view, unit))
        return next((f"{name} attacks {foe}" for name, foe in shots), "")


class Fortify(UnitOrder):
    """Infantry digs in."""

    forms = ("{unit} (fortifies|fortify|digs in|dig in)", "(fortify|dig in) [with] {unit}", "dig {unit} in")
    example = "RI2 fortifies"
    help = "Infantry doubles its defence until your next turn, instead of attacking."

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        name = _first(view, seat, "infantry")
        return f"{name} fortifies" if name and view.options.fortify else ""

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        view.options.require("fortify")
        super().check(view, seat, ask)
        self.require_kind(view, "infantry", "Only infantry can fortify (SOW-20)")


class FortifyAll(Order):
    """Another way to fortify each infantry."""

    forms = (
        "all infantry fortifies",
        "(all|both|every) [[of] (the|my)] infantry (fortifies|fortify|digs in|dig in)",
        "(fortify|dig in) (all|both|every) [[of] (the|my)] infantry",
    )
    example = "all infantry fortifies"
    help = "Each of your infantry fortifies."

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        return cls.example if Fortify.example_for(view, seat, ask) else ""

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        if not _first(view, seat, "infantry"):
            raise Refused("You have no infantry. Leave this out.")
        return [Fortify(unit=name) for name, unit in view.army(seat).items() if unit.kind == "infantry"]


class Barrage(UnitOrder):
    """Artillery fires on every enemy near it."""

    forms = (
        "{unit} (fires a barrage|barrage|barrages|fires barrage)",
        "[fire] [a] barrage [(with|from)] {unit}",
    )
    example = "RA1 fires a barrage"
    help = "Artillery that has not moved hits every enemy near it."

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        guns = [name for name, unit in view.army(seat).items() if unit.kind == "artillery"]
        ready = [name for name in guns if in_range(view, view.units[name], barrage=True)]
        return f"{ready[0]} fires a barrage" if ready and view.options.barrage else ""

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        view.options.require("barrage")
        super().check(view, seat, ask)
        self.require_kind(view, "artillery", "Only artillery fires a barrage (SOW-22)")


class Move(UnitOrder):
    """A move, perhaps with an attack or fortifying after it."""

    forms = (
        f"[move] {{unit}} [{_GO}] (->|via) {{route}}{_HOW}{_THEN}",
        f"[move] {{unit}} [{_GO}] {{leaving}} {{route}}{_HOW}{_THEN}",
        f"[move] {{unit}} [{_GO}] {{route}}{_HOW}{_THEN}",
        f"[move] {{unit}} [{_GO}] -> {{route}} {{oil}} {{charge}}{_THEN}",
        f"({{unit}} {{charge}}|{{charge}} {{unit}}) [->] {{route}}[ {{oil}}]{_THEN}",
    )
    example = "RI1 -> E2"
    help = 'Move to a tile, or along a route. Add "with oil" or, for a tank, "charging" to go further.'
    role = "move"
    route: Annotated[tuple[str, ...], Name("tile"), Joined(" -> ")]
    oil: Annotated[bool, Words(_OIL)] = False
    charge: Annotated[bool, Words(_CHARGE)] = False
    leaving: Annotated[bool, Words({True: ("from",)})] = False
    targets: Targets = ()
    fortify: Annotated[bool, Words({True: ("fortifies", "fortify", "digs in", "dig in")})] = False

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        moves = (
            (name, tile)
            for find in (_prizes, _in_reach)
            for name in view.army(seat)
            for tile in find(view, name)
        )
        return next((f"{name} -> {tile}" for name, tile in moves), "")

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        if self.leaving and len(self.route) < 2:
            raise Refused('This says where the unit comes from. Say where it goes, like "RI1 -> E2".')
        return [self.model_copy(update={"leaving": False}).by_name(view, seat)]

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        for option in ("charge", "fortify"):
            if getattr(self, option):
                view.options.require(option)

    def sequels(self, unit: str) -> list[Order]:
        """What the same line tells the unit to do after its move."""
        found: list[Order] = []
        if self.targets:
            echo = f"{unit} attacks {' or '.join(self.targets)}"
            found.append(Attack(unit=unit, targets=self.targets, echo=echo))
        if self.fortify:
            found.append(Fortify(unit=unit, echo=f"{unit} fortifies"))
        return found


class Capture(UnitOrder):
    """Another way to move infantry to a resource tile."""

    forms = (
        "{unit} captures the {good}[ at {tile}]",
        f"{{unit}} {_TAKE} [the] {{good}} [{_FIELD}] [(at|on|in) {{tile}}]",
        f"{{unit}} {_TAKE} {{tile}}",
        f"{_TAKE} ([the] {{good}} [{_FIELD}] [(at|on|in) {{tile}}]|{{tile}}) with {{unit}}",
        f"[move] {{unit}} [{_GO}] -> {{tile}} [(and|to|then|and then)] {_TAKE}"
        f" (it|[the] {{good}} [{_FIELD}] [there]|)",
    )
    example = "RI1 captures the iron at E2"
    help = "Move infantry to a resource tile. Ending the turn there is what captures it."
    role = "move"
    good: Good | None = None
    tile: Annotated[str, Name("tile")] = ""

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        prizes = ((name, tile) for name in view.army(seat) for tile in _prizes(view, name))
        return next((f"{name} captures the {view.land.resources[at]} at {at}" for name, at in prizes), "")

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        name, army, resources = self.by_name(view, seat).unit, view.army(seat), view.land.resources
        if name not in army or army[name].kind != "infantry":
            raise Refused(f"Only your infantry captures (SOW-10), and {name} is none.")
        tile = self.tile or self._only_prize(view, name)
        if tile not in resources or self.good not in (None, resources[tile]):
            raise Refused(
                f'{tile} has no {self.good or "resource"}. To move there, write "{name} -> {tile}".'
            )
        return [Stay(unit=name) if tile == army[name].at else Move(unit=name, route=(tile,))]

    def _only_prize(self, view: War, name: str) -> str:
        tiles = [tile for tile in _prizes(view, name) if view.land.resources[tile] == self.good]
        if not tiles:
            raise Refused(f"{name} has no {self.good} to capture within its move. Name the tile.")
        if len(tiles) > 1:
            raise Refused(
                "Which one? Write " + listing([f'"{name} -> {tile}"' for tile in tiles], "or") + "."
            )
        return tiles[0]


class Stay(UnitOrder):
    """A unit does not move."""

    forms = (
        "{unit} (stays|stay|holds|hold|waits|wait)",
        "{unit} (holds|hold|stands|stand) [(its|their)] ground",
    )
    example = "RA1 stays"
    help = "No move. This takes back a move that you sent before."
    role = "move"

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        return next((f"{name} stays" for name in view.army(seat)), "")

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        return [self.by_name(view, seat)]


class Upgrade(UnitOrder):
    """Buying a unit more attack or defence."""

    forms = (
        "upgrade {unit}['s] {stat}",
        "upgrade {stat} [(of|for|on)] {unit}",
        "{unit} upgrade {stat}",
        "(buy|build) [(a|an)] {stat} upgrade (for|on) {unit}",
        "give {unit} [(a|an)] {stat} upgrade",
    )
    example = "upgrade RT1 attack"
    help = "Raise one unit's attack or defence."
    stat: Annotated[
        Stat,
        Words({"attack": ("attack", "att"), "defence": ("defence", "defense", "def", "armour", "armor")}),
    ]

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        rules, player = view.rules, view.players[seat]
        names = [name for name, unit in view.army(seat).items() if unit.attack_upgrades < rules.upgrades.most]
        possible = names and view.options.upgrades and player.can_pay(rules.prices["attack"])
        return f"upgrade {names[0]} attack" if possible else ""

    def subject(self) -> str:
        return f"upgrade {self.unit} {self.stat}"

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        view.options.require("upgrades")
        super().check(view, seat, ask)


class Build(Order):
    """Buying units or a structure."""

    forms = (
        "(build|buy|recruit) [(a|an)] [{count}] {kind}[ (at|on|in) {place}]",
        "build {kind} {place}",
        "build [(a|an)] {kind} with {place}",
        "(build|buy|recruit) [(a|an)] [{count}] {kind} at [(the|my)] (HQ|headquarters)",
    )
    example = "build infantry at B2"
    help = "Buy a unit at your HQ or barracks, or a barracks or bunker where your infantry stands."
    kind: Annotated[Literal[Kind, Building], Words(_BUILT)]
    count: int = Field(1, ge=1, le=20)
    place: Piece | None = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        return "build infantry" if view.players[seat].can_pay(view.rules.prices["infantry"]) else ""

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return "tanks" if field == "kind" and self.kind == "tank" and self.count > 1 else spellings[0]

    def subject(self) -> str:
        return f"build {self.place or self.kind}"

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        if self.kind not in KINDS and not self.place:
            raise Refused(f'Name the tile of one of your infantry: "build {self.kind} at D3".')
        if self.kind in KINDS and self.place in view.units:
            raise Refused(f"{self.place} is a unit. Name an empty tile, or leave the place out.")
        if self.count > 1 and self.place:
            raise Refused("A tile takes only one. Give each a line of its own, or leave the tile out.")


class AlwaysFortify(Standing):
    """The standing order for idle infantry to dig in."""

    forms = ("always fortify [idle] [infantry]",)
    example = "always fortify"
    help = "Infantry that did nothing in your turn fortifies."

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        return cls.example if view.options.fortify else ""

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        view.options.require("fortify")


class AlwaysAttack(Standing):
    """The standing order for idle units to attack."""

    forms = ("always (attack|fire) [[the] weakest] [when idle]",)
    example = "always attack"
    help = "A unit that did nothing in your turn attacks the weakest enemy in range."


TURN_ORDERS = (
    Move,
    Attack,
    Fortify,
    Barrage,
    Stay,
    Build,
    Upgrade,
    Give,
    Trade,
    Ally,
    Accept,
    Decline,
    Renounce,
)
SYNONYMS = (Capture, FortifyAll)
