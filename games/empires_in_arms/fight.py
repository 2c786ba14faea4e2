"""A fight in progress, on land or at sea: its sides, their forces and their sealed intentions."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from adjudicator.engine import AnyOrder, Model, Seat, fold

from .powers import SeatId
from .tables import Count, Rating, Terrain

Kind: TypeAlias = Literal[
    "militia",
    "guerrilla",
    "feudal_infantry",
    "infantry",
    "cossack",
    "feudal_cavalry",
    "cavalry",
    "artillery",
    "guard",
]
CHEAPEST_FIRST: tuple[Kind, ...] = (
    *("militia", "guerrilla", "feudal_infantry", "infantry"),
    *("cossack", "feudal_cavalry", "cavalry", "artillery", "guard"),
)
HORSE: tuple[Kind, ...] = ("cossack", "feudal_cavalry", "cavalry")
Outcome: TypeAlias = Literal[
    "", "won", "both broke", "withdrew", "nightfall", "called off", "retired", "abandoned", "fell", "held"
]


def _short(name: str) -> str:
    return " ".join(word for word in fold(name).split() if word not in ("the", "my", "our", "corps", "corp"))


class Corps(Model):
    """A corps or a garrison in a fight."""

    name: str
    nation: str
    seat: SeatId
    factors: dict[Kind, Count]
    flank: bool = False
    garrison: bool = False
    lost: dict[Kind, Count] = {}
    hidden: bool = False
    """In a view: this is another's corps, so its factors are left out (EIA-18)."""

    @property
    def counts(self) -> bool:
        """Garrisons, cossacks and guerrillas fight, but are not corps."""
        return self.hidden or not (self.garrison or set(self.factors) <= {"cossack", "guerrilla"})

    def known_to(self, seat: Seat | None) -> Self:
        if seat == self.seat or not self.counts:
            return self.model_copy(deep=True)
        return type(self)(
            name=self.name, nation=self.nation, seat=self.seat, factors={}, flank=self.flank, hidden=True
        ).hiding("factors")


def called(corps: Iterable[Corps], nation: str, name: str) -> list[Corps]:
    """Either may be empty, and then fits any. A name alone means a power's own corps before its minor's."""
    found = [c for c in corps if nation in ("", c.nation) and _short(name) in ("", _short(c.name))]
    own = [each for each in found if each.nation == each.seat]
    return own if own and name and not nation else found


def strength(corps: Iterable[Corps], *kinds: Kind) -> int:
    return sum(count for each in corps for kind, count in each.factors.items() if kind in kinds or not kinds)


class Leader(Model):
    """A leader in a fight, with his ratings."""

    name: str
    nation: str
    seat: SeatId
    strategic: Rating
    tactical: Rating
    corps: Annotated[int, Field(ge=1, le=20)]
    seniority: Literal["A", "B", "C", "D"] = "D"
    cavalry: bool = False
    months_out: int = 0
    killed: bool = False


class Fleet(Model):
    """A fleet in a sea battle."""

    name: str
    nation: str
    seat: SeatId
    ships: Count


class Army(Model):
    """All that a side has in a fight, afloat too."""

    leaders: list[Leader] = []
    corps: list[Corps] = []
    fleets: list[Fleet] = []
    nelson: bool = False
    guns: Count = 0

    @property
    def seats(self) -> list[Seat]:
        return list(dict.fromkeys([*(c.seat for c in self.corps), *(f.seat for f in self.fleets)]))

    def known_to(self, seat: Seat | None) -> Self:
        """Once it is shown."""
        return type(self)(
            leaders=[leader.model_copy() for leader in self.leaders],
            corps=[corps.known_to(seat) for corps in self.corps],
            fleets=[fleet.model_copy() for fleet in self.fleets],
            nelson=self.nelson,
            guns=self.guns,
        )


class Reserve(Model):
    """A force next door that may roll to join (EIA-19)."""

    seat: SeatId
    terrain: Terrain = "clear"
    army: Army = Army()
    willing: bool | None = None


class Commitment(Model):
    """When a plan commits the guard, and by how much."""

    shift: int
    round: int | None = None
    within: int | None = None
    """Tenths of morale by which the enemy may still be from breaking."""


class Pick(Model):
    """Factors that a player has named to fall first. What is left empty may be any."""

    count: int | None = None
    kind: Kind | None = None
    nation: str = ""
    corps: str = ""


class Intent(Model):
    """A side's battle plan. What is `None` or empty is asked when it arises (EIA-34)."""

    lose: list[Kind] = []
    pay: list[Kind] = []
    picks: list[Pick] = []
    spares: bool = False
    """A corps keeps its last factor while infantry or cheaper can be lost elsewhere."""
    joins: bool | None = None
    guard: list[Commitment] | None = None
    stay: bool | None = None
    stay_with: int = 0
    """The fewest factors with which to stay."""
    pursue: bool | None = None
    retreat: str = ""
    drive: str = ""
    tomorrow: AnyOrder | None = None
    accepts_objections: bool = False
    rethinks: bool = False
    summons: Literal["", "honours", "surrender"] = ""


class Side(Model):
    """The attacker or the defender: its powers, forces, plan and losses."""

    powers: list[SeatId] = Field(min_length=1)
    """The first decides for them all (EIA-16)."""
    nations: list[str] = []
    """Those named when the fight began, minors among them."""
    label: str = ""
    army: Army = Army()
    reserves: list[Reserve] = []
    sealed: dict[Seat, list[AnyOrder]] = {}
    """Orders that state the forces, until those are shown. They open when the game ends (EIA-18)."""
    early: list[AnyOrder] | None = None
    """The answer to `tactics`, if that was asked during an earlier battle."""
    chit: AnyOrder | None = None
    plan: Intent = Intent()
    allied: dict[Seat, Intent] = {}
    """The plans of the other powers, which choose only among their own losses."""
    ready: bool = False

    morale: int = 0
    lost: int = 0
    """Morale and the day's loss of it are in tenths."""
    brought: dict[Seat, int] = {}
    losses: dict[Seat, dict[Kind, int]] = {}
    due: int = 0
    """Losses inflicted and not yet taken."""
    committed: int = 0
    broken: bool = False
    retreat_by: Seat | None = None
    retreat: str = ""
    escaped: list[Corps] = []
    fallen: list[Corps] = []
    """Corps that were destroyed on an earlier day."""
    pursues: bool = False

    @property
    def decider(self) -> Seat:
        return self.powers[0]

    def known_to(self, seat: Seat | None, shown: bool) -> Self:
        mine = seat == self.decider
        hidden = [*(() if shown else ("army",)), *(() if mine else ("chit", "plan"))]
        return type(self)(
            powers=self.powers,
            nations=self.nations,
            label=self.label,
            army=self.army.known_to(seat) if shown else Army(),
            sealed={each: orders for each, orders in self.sealed.items() if each == seat},
            chit=self.chit if mine else None,
            plan=self.plan.model_copy(deep=True) if mine else Intent(),
            morale=self.morale,
            lost=self.lost,
            losses=self.losses,
            due=self.due,
            broken=self.broken,
            retreat_by=self.retreat_by,
            retreat=self.retreat,
        ).hiding(*hidden)


class Fight(Model):
    """A field battle, a sea battle or a siege that is going on."""

    kind: Literal["field", "limited", "trivial", "siege", "sea"] = "field"
    place: str
    terrain: Terrain = "clear"
    river: bool = False
    city: bool = False
    port: bool = False
    fleches: Annotated[int, Field(ge=0, le=9)] = 0
    undermanned: bool = False
    summons: str = ""
    """What a breached city has been offered."""
    attacker: Side
    defender: Side
    day: int = 1
    round: int = 0
    shown: bool = False
    flank_in: bool = False
    announced: bool = False
    """The defender was told of it with the moves, before its turn came."""
    outcome: Outcome = ""

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    @property
    def has_chits(self) -> bool:
        return self.kind in ("field", "limited")

    def enemy(self, side: Side) -> Side:
        return self.defender if side is self.attacker else self.attacker

    def involves(self, seat: Seat) -> bool:
        return seat in self.attacker.powers or seat in self.defender.powers

    def side_of(self, seat: Seat) -> Side:
        return self.attacker if seat in self.attacker.powers else self.defender

    def corps_of(self, seat: Seat) -> list[Corps]:
        """All of one power's that have fought."""
        fought = (corps for side in self.sides for corps in (*side.army.corps, *side.fallen))
        return [corps for corps in fought if corps.seat == seat]

    def engaged(self, side: Side) -> list[Corps]:
        """Until the flank is in, only the pinning force fires and takes losses."""
        return [corps for corps in side.army.corps if self.flank_in or not corps.flank]

    def known_to(self, seat: Seat | None) -> Self:
        return type(self)(
            kind=self.kind,
            place=self.place,
            terrain=self.terrain,
            river=self.river,
            city=self.city,
            port=self.port,
            fleches=self.fleches,
            undermanned=self.undermanned,
            summons=self.summons,
            attacker=self.attacker.known_to(seat, self.shown),
            defender=self.defender.known_to(seat, self.shown),
            day=self.day,
            round=self.round,
            shown=self.shown,
            flank_in=self.flank_in,
            outcome=self.outcome,
        )
