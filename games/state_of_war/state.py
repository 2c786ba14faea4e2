"""The position: players, units, structures, tiles, offers and alliances, and who may see what."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from adjudicator.engine import Frozen, Model, Refused, Seat, State

from .land import Land, Shape, land_of
from .tables import Building, Goods, Kind, Rules

Weather = Literal["clear", "rain", "snow"]
Deal = Literal["trade", "alliance"]
Tally = Annotated[int, Field(ge=0)]

SHORT_NAMES: dict[Kind, tuple[str, ...]] = {
    "infantry": ("infantry", "inf"),
    "tank": ("tank",),
    "artillery": ("artillery", "art", "arty", "gun"),
}
_ORDINALS = {"1": ("first", "1st"), "2": ("second", "2nd"), "3": ("third", "3rd"), "4": ("fourth", "4th")}


class Options(Frozen):
    """The settings that change the rules."""

    grid: Shape = Field("hex", description="The tiles: hex, or square with four neighbours.")
    economy: Literal["lead", "plain"] = Field(
        "lead", description="Winning by gold needs a lead in resource tiles; with plain it does not."
    )
    upgrades: bool = Field(True, description="Units can be upgraded: on or off.")
    fortify: bool = Field(True, description="Infantry can fortify: on or off.")
    charge: bool = Field(True, description="Tanks can charge: on or off.")
    barrage: bool = Field(True, description="Artillery can fire a barrage: on or off.")
    weather: bool = Field(True, description="Rain and snow are rolled for: on or off.")
    trade: bool = Field(True, description="Players can give and trade resources: on or off.")
    alliances: bool = Field(True, description="Three or more players can ally: on or off.")

    def require(self, option: str) -> None:
        if not getattr(self, option):
            raise Refused(f"This game is played with {option}=off. Leave this out.")


class Unit(Model):
    """One piece on the map."""

    seat: Seat
    kind: Kind
    at: str
    health: int = Field(ge=1)
    attack_upgrades: Tally = 0
    defence_upgrades: Tally = 0
    fortified: bool = False


class Structure(Frozen):
    """A barracks or a bunker, and whose it is."""

    seat: Seat
    kind: Building


class Arrow(Frozen):
    """A move or an attack, for the map."""

    tiles: tuple[str, ...]
    attack: bool = False


class Player(Model):
    """A seat's stocks and tallies."""

    gold: Tally
    iron: Tally
    oil: Tally
    kills: Tally = 0
    losses: Tally = 0
    raised: dict[Kind, Tally] = {}
    """How many of each kind the seat has ever had, so that no name is used twice."""
    last_turn: tuple[Arrow, ...] = ()

    @property
    def stock(self) -> Goods:
        return Goods.model_construct(gold=self.gold, iron=self.iron, oil=self.oil)

    def can_pay(self, price: Goods) -> bool:
        return self.gold >= price.gold and self.iron >= price.iron and self.oil >= price.oil

    def receive(self, goods: Goods, times: int = 1) -> None:
        self.gold += goods.gold * times
        self.iron += goods.iron * times
        self.oil += goods.oil * times

    def pay(self, price: Goods) -> None:
        self.receive(price, -1)


class Offer(Frozen):
    """A trade or an alliance that waits for an answer."""

    deal: Deal
    by: Seat
    to: Seat
    gives: Goods = Goods()
    wants: Goods = Goods()


class War(State):
    """The whole position."""

    rules: Rules
    options: Options
    round: Tally = 0
    weather: Weather = "clear"
    to_move: Seat | None = None
    """`None` before the first turn and after the last."""
    players: dict[Seat, Player]
    units: dict[str, Unit] = {}
    """By name, oldest first."""
    structures: dict[str, Structure] = {}
    control: dict[str, Seat] = {}
    alliances: list[tuple[Seat, Seat]] = []
    offers: list[Offer] = []
    viewer: Seat | None = None
    """Whose view this is, so that "tank" in an order can mean that seat's own."""

    @model_validator(mode="after")
    def _fits_the_map(self) -> Self:
        land, taken = self.land, dict[str, str]()
        for name, unit in self.units.items():
            if not land.passable(unit.at):
                raise ValueError(f"{name} cannot stand at {unit.at}, which is a mountain or off the map")
            if taken.setdefault(unit.at, name) != name:
                raise ValueError(f"{taken[unit.at]} and {name} cannot both stand at {unit.at}")
            if unit.health > (most := self.rules.units[unit.kind].health):
                raise ValueError(f"{name} can have at most {most} health")
        if strays := [tile for tile in self.structures if land.terrain.get(tile) != "plains"]:
            raise ValueError(f"the structure at {strays[0]} must stand on plains")
        if strays := [tile for tile in self.control if tile not in land.resources]:
            raise ValueError(f"{strays[0]} is not a resource tile")
        if homeless := [seat for seat in self.players if seat not in land.hqs]:
            raise ValueError(f"the map has no HQ for {homeless[0]}")
        for seat in (
            *(unit.seat for unit in self.units.values()),
            *(structure.seat for structure in self.structures.values()),
            *self.control.values(),
            *(seat for pair in self.alliances for seat in pair),
            *(seat for offer in self.offers for seat in (offer.by, offer.to)),
            *filter(None, [self.to_move]),
        ):
            if seat not in self.players:
                raise ValueError(f'"{seat}" is not a seat in this game')
        return self

    def known_to(self, seat: Seat | None) -> Self:
        """SOW-35: all is public but the open offers."""
        return type(self)(
            rules=self.rules,
            options=self.options,
            round=self.round,
            weather=self.weather,
            to_move=self.to_move,
            players={each: player.model_copy() for each, player in self.players.items()},
            units={name: unit.model_copy() for name, unit in self.units.items()},
            structures=dict(self.structures),
            control=dict(self.control),
            alliances=list(self.alliances),
            offers=[offer for offer in self.offers if seat in (offer.by, offer.to)],
            viewer=seat,
        )

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        if kind == "tile":
            return self.land.names
        if kind in ("unit", "target"):
            return {**{name: self._spellings(name, kind) for name in self.units}, **self.land.names}
        return super().names(kind)

    def owned(self, kind: str, seat: Seat) -> Sequence[str]:
        return list(self.army(seat)) if kind == "unit" else ()

    def _spellings(self, name: str, role: str) -> list[str]:
        unit, number = self.units[name], name[2:]
        if (unit.seat == self.viewer) != (role == "unit"):
            return [name]
        ends = (number, name, unit.at, f"at {unit.at}", f"on {unit.at}")
        owners = ("",) if role == "unit" else ("", f"{unit.seat} ", f"{unit.seat}'s ", "enemy ")
        words = [owner + word for owner in owners for word in SHORT_NAMES[unit.kind]]
        alone = sum(each.kind == unit.kind for each in self.army(unit.seat).values()) == 1
        numbered = [f"{word} {end}" for word in words for end in ends]
        if number in _ORDINALS and role == "unit":
            numbered += [f"{ordinal} {word}" for ordinal in _ORDINALS[number] for word in words]
        return [name, *numbered, *(words if alone else ())]

    @property
    def land(self) -> Land:
        return land_of(self.options.grid, self.rules.map)

    @property
    def active(self) -> list[Seat]:
        """SOW-26: the seats that still have a unit, in seat order."""
        armed = {unit.seat for unit in self.units.values()}
        return [seat for seat in self.players if seat in armed]

    @property
    def tiles_needed(self) -> int:
        """SOW-27."""
        return -(-len(self.land.resources) * self.rules.victory.territory_percent // 100)

    def army(self, seat: Seat) -> dict[str, Unit]:
        return {name: unit for name, unit in self.units.items() if unit.seat == seat}

    def allies(self, seat: Seat) -> list[Seat]:
        return [other for pair in self.alliances if seat in pair for other in pair if other != seat]

    def hostile(self, seat: Seat, other: Seat) -> bool:
        """SOW-25: allies are not enemies for any rule."""
        return other != seat and other not in self.allies(seat)

    def rivals(self, seat: Seat) -> list[Seat]:
        """The other seats that are still in, allies among them."""
        return [other for other in self.active if other != seat]

    def enemies(self, seat: Seat) -> dict[str, Unit]:
        friends = (seat, *self.allies(seat))
        return {name: unit for name, unit in self.units.items() if unit.seat not in friends}

    def occupants(self) -> dict[str, str]:
        return {unit.at: name for name, unit in self.units.items()}

    def tiles(self, seat: Seat) -> list[str]:
        return [tile for tile, owner in self.control.items() if owner == seat]

    def prizes(self, seat: Seat) -> list[str]:
        """The resource tiles that the seat does not control, those nearest to its HQ first."""
        land = self.land
        tiles = [tile for tile in land.resources if self.control.get(tile) != seat]
        return sorted(tiles, key=lambda tile: land.grid.distance(land.hqs[seat], tile))

    def score(self, seat: Seat) -> int:
        """SOW-30, without the winner's bonus."""
        points = self.rules.score
        return self.players[seat].kills * points.kill + len(self.tiles(seat)) * points.tile

    def offers_to(self, seat: Seat, by: Seat | None = None, deal: Deal | None = None) -> list[Offer]:
        return [o for o in self.offers if o.to == seat and by in (None, o.by) and deal in (None, o.deal)]

    def raise_unit(self, seat: Seat, kind: Kind, tile: str) -> str:
        """Put a new unit on the map, and give its name: RT2 is Red's second tank."""
        player, letters = self.players[seat], (seat[0] + kind[0]).upper()
        number = player.raised.get(kind, 0) + 1
        while f"{letters}{number}" in self.units:
            number += 1
        # Views share this table, so it is replaced and never changed.
        player.raised = {**player.raised, kind: number}
        name = f"{letters}{number}"
        self.units[name] = Unit(seat=seat, kind=kind, at=tile, health=self.rules.units[kind].health)
        return name
