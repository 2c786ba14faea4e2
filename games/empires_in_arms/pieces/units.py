"""The pieces and books of the refereed board, and the part of them that one seat knows."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from adjudicator.engine import File, Frozen, Model, Seat

from ..fight import Kind
from ..months import Month
from ..powers import SEATS, SeatId
from .factors import spell, total
from .geography import Geography, geography_of
from .tables import Forces

Arm: TypeAlias = Literal["infantry", "cavalry", "cossack"]
Factors = dict[Kind, Annotated[int, Field(ge=1, le=999)]]
_LENT = "_auxiliaries"


def auxiliaries_of(lender: Seat) -> str:
    """A lent corps is kept as a minor with no land, so that it has its own men and morale."""
    return lender + _LENT


def lender_of(nation: str) -> Seat:
    return nation.removesuffix(_LENT) if nation.endswith(_LENT) else ""


class Unit(Frozen):
    """A corps. Other seats see its counter, which has no name and no factors."""

    nation: str
    arm: Arm
    at: str
    """Its area; empty while it is aboard a fleet."""
    inside: bool = False
    """It has retired into the city."""
    aboard: str = ""
    name: str = ""
    factors: Factors = {}
    sallied: bool = False
    """It has come out of a besieged city to fight, and goes back in if it fails."""

    @property
    def strength(self) -> int:
        return sum(self.factors.values())

    @property
    def spelt(self) -> str:
        return spell(self.factors)


class Flotilla(Frozen):
    """A fleet. Other seats see its name, but not its ships."""

    nation: str
    name: str
    at: str
    """A sea, a port, or a port's blockade box such as `brest:blockade`."""
    ships: Annotated[int, Field(ge=0, le=999)] = 0


class Garrison(Frozen):
    """The factors in a city or at a depot, with those of allies as its `guests`."""

    nation: str
    factors: Factors
    guests: dict[str, Factors] = {}
    """The factors there of other nations under its ruler or an ally."""

    @property
    def parts(self) -> dict[str, Factors]:
        return {self.nation: self.factors} | self.guests

    @property
    def strength(self) -> int:
        return sum(map(total, self.parts.values())) if self.guests else total(self.factors)


class Officer(Frozen):
    """Where a leader is, or when he comes back."""

    nation: str
    post: str = ""
    """The corps or fleet that he goes with; empty while he is off the map."""
    back: Month | None = None
    """The month in which he enters play, or returns to it."""


class Build(Frozen):
    """Factors or ships that are paid for, and due in some month."""

    kind: Kind | Literal["ship"]
    count: Annotated[int, Field(ge=1)]
    due: Month
    port: str = ""


class Purse(Model):
    """The secret books of a power, or of a minor with forces of its own."""

    money: Annotated[int, Field(ge=0)] = 0
    manpower: Annotated[int, Field(ge=0)] = 0
    builds: list[Build] = []
    ledger: dict[str, int] = {}
    """Each kind of receipt and payment since the last collection of taxes, with the balance then."""


class Bond(Frozen):
    """A term of peace that lasts."""

    kind: Literal["reparations", "trade", "access", "loan", "colonies"]
    loser: SeatId
    winner: SeatId
    until: Month
    money: int = 0


class Front(Frozen):
    """Where the present fight is."""

    place: str
    came_from: str = ""
    fleets: tuple[str, ...] = ()
    called_out: tuple[str, ...] = ()
    """`garrison` and `guerrillas`, if a side has called on them. It is in no view."""


class Captives(Frozen):
    """One nation's factors that another holds prisoner."""

    nation: str
    captor: SeatId
    factors: Factors


@lru_cache(maxsize=2048)
def _counter(nation: str, at: str, inside: bool, aboard: str, arm: Arm) -> Unit:
    return Unit(nation=nation, arm=arm, at=at, inside=inside, aboard=aboard)


@lru_cache(maxsize=512)
def _sail(nation: str, name: str, at: str) -> Flotilla:
    return Flotilla(nation=nation, name=name, at=at)


@lru_cache(maxsize=2048)
def _posted(nation: str, post: str) -> Officer:
    return Officer(nation=nation, post=post)


class Europe(Model):
    """The map, the pieces and the books of the refereed board."""

    map: File
    corps: dict[str, Unit] = {}
    fleets: dict[str, Flotilla] = {}
    leaders: dict[str, Officer] = {}
    admirals: dict[str, Officer] = {}
    garrisons: dict[str, Garrison] = {}
    depots: dict[Seat, tuple[str, ...]] = {}
    depot_garrisons: dict[str, Garrison] = {}
    purses: dict[str, Purse] = {}
    landed: list[str] = []
    """Corps that came into port this month, and so cannot march."""

    ceded: dict[str, Seat] = {}
    """The provinces that are not held by their home power."""
    joined: dict[str, str] = {}
    """The territories that are part of a new state."""
    occupied: dict[str, Seat] = {}
    """Minors and ceded provinces whose capital an enemy held when last month ended (EIA-25)."""
    claims: dict[str, Seat] = {}
    """For each open city with an invader before it, the power that was there first."""
    invaded: dict[str, Month] = {}
    """When each minor at war last had an enemy on its soil."""
    mobilised: list[str] = []
    """The minors that took the field this month, until they are set up."""
    since: dict[str, Month] = {}
    """When each war began."""
    bonds: list[Bond] = []
    limits: dict[Seat, dict[Seat, tuple[str, ...]]] = {}
    """By host and guest, the only territories that a limited grant of access opens."""
    prisoners: list[Captives] = []
    guerrillas: dict[str, int] = {}
    dominant: list[SeatId] | None = None
    """The dominant powers; `None` in a game where dominance does not change."""

    moves: list[tuple[Seat, tuple[str, ...]]] = []
    battles: list[str] = []
    front: Front | None = None

    @property
    def geography(self) -> Geography:
        return geography_of(self.map.text)

    @model_validator(mode="after")
    def _on_the_map(self) -> Self:
        geography = self.geography
        places = {unit.at for unit in self.corps.values() if unit.aboard not in self.fleets}
        places.update(self.garrisons, self.depot_garrisons, *self.depots.values())
        lost = places.difference(geography.atlas.areas)
        lost.update(fleet.at for fleet in self.fleets.values() if fleet.at not in geography.stations)
        if lost:
            raise ValueError(f'"{min(lost)}" is no place on the map for such a piece')
        return self

    def with_leaders(self, forces: Forces, *, afloat: bool) -> dict[str, tuple[str, ...]]:
        """The names of corps or fleets. In a seat's view, its own also go by their leaders."""
        names = dict(forces.names["fleet" if afloat else "corps"])
        powers = [nation for nation in self.purses if nation in SEATS]
        for key, officer in (self.admirals if afloat else self.leaders).items():
            if powers == [officer.nation] and officer.post:
                leader = forces.officers[key][1].name
                names[officer.post.removeprefix(f"{officer.nation}_")] += (leader, f"{leader}'s")
        return names

    def with_places(
        self, names: Mapping[str, tuple[str, ...]], *, afloat: bool
    ) -> dict[str, tuple[str, ...]]:
        """In a seat's view, a corps or fleet is also "the corps at Rennes". Several may share that name."""
        powers, found = [nation for nation in self.purses if nation in SEATS], dict(names)
        pieces: Mapping[str, Unit | Flotilla] = self.fleets if afloat else self.corps
        own = {key: each for key, each in pieces.items() if each.nation in self.purses and len(powers) == 1}
        areas = self.geography.names["area"]
        for key, piece in own.items():
            name = key.removeprefix(f"{powers[0]}_")
            name = "first" if name == "i" and not afloat else name
            if piece.at in areas and name in found:
                place = areas[piece.at][0]
                nouns = ("fleet",) if afloat else ("corps", "army")
                found[name] += tuple(f"{noun} {word} {place}" for noun in nouns for word in ("at", "in"))
                found[name] += (f"{place} fleet", f"{place} squadron") if afloat else ()
        return found

    def known_to(self, mine: Callable[[str], bool]) -> Self:
        """Others' corps are numbered by where they stand, so that no counter can be followed by its key."""
        own = {nation for nation in self.purses if mine(nation)}
        corps = {key: unit for key, unit in self.corps.items() if unit.nation in own}
        others = [
            (u.nation, u.at, u.inside, u.aboard, u.arm) for u in self.corps.values() if u.nation not in own
        ]
        stacks: dict[tuple[object, ...], str] = {}
        for number, seen in enumerate(sorted(others)):
            key = f"?{number}"
            corps[key] = _counter(*seen)
            stacks.setdefault(seen[:4], key)
        leaders = dict(self.leaders)
        for key, leader in self.leaders.items():
            if leader.nation not in own and (unit := self.corps.get(leader.post)):
                leaders[key] = _posted(leader.nation, stacks[unit.nation, unit.at, unit.inside, unit.aboard])
        return type(self)(
            map=self.map,
            corps=corps,
            fleets={
                k: f if f.nation in own else _sail(f.nation, f.name, f.at) for k, f in self.fleets.items()
            },
            leaders=leaders,
            admirals=self.admirals,
            garrisons=self.garrisons,
            depots=self.depots,
            depot_garrisons=self.depot_garrisons,
            purses={
                nation: Purse(money=p.money, manpower=p.manpower, builds=p.builds, ledger=p.ledger)
                for nation, p in self.purses.items()
                if nation in own
            },
            landed=[key for key in self.landed if key in corps],
            ceded=self.ceded,
            joined=self.joined,
            occupied=self.occupied,
            claims=self.claims,
            invaded=self.invaded,
            mobilised=self.mobilised,
            since=self.since,
            bonds=self.bonds,
            limits=self.limits,
            prisoners=[each for each in self.prisoners if each.nation in own or each.captor in own],
            guerrillas=self.guerrillas,
            dominant=self.dominant,
            moves=self.moves,
            battles=self.battles,
            front=self.front
            and Front(place=self.front.place, came_from=self.front.came_from, fleets=self.front.fleets),
        )
