"""What the reports tell. Places and lists of units are stored in words, as they read at the time."""

from typing import Literal

from adjudicator import engine
from adjudicator.engine import Event, Frozen, Seat

from .pieces import Deal, Relation


class Briefed(Event):
    """A nation is told of the period, its position and its units."""

    rule = "CIL-2"
    title: str
    paragraphs: list[str]
    units: list[tuple[str, int, int, int, int, dict[str, int], str]]
    """Name, PP, Attack, Defence, hits, needs, and the advance that it waits for."""
    upgrades: list[tuple[str, int, int, list[str], str]]


class PhaseBegan(Event):
    """A part of a nation's turn begins, which the report gives a heading."""

    rule = "CIL-4"
    seat: Seat
    turn: str
    part: Literal["opening", "orders", "closing"]


class Befell(Event):
    """A random event opened the turn."""

    rule = "CIL-6"
    name: str
    ratings: dict[str, int] = {}
    pp: int = 0
    tp: dict[str, int] = {}
    unit: str = ""
    sick: str = ""
    morale: int = 0


class Advanced(Event):
    """A field reached its next stage."""

    rule = "CIL-7"
    field: str
    stage: str


class Produced(Event):
    """One of a turn's two productions."""

    rule = "CIL-8"
    first: bool
    pp: int
    supplies: dict[str, int]
    blockaded: dict[str, int]
    """What each port lost, after the runners."""
    sunk: int


class Bought(Event):
    """Units or upgrades were bought."""

    rule = "CIL-9"
    items: str
    pp: int


class Repaired(Event):
    """Lost hits were restored."""

    rule = "CIL-9"
    hits: int
    pp: int


class DepotChanged(Event):
    """A depot was built or disbanded."""

    rule = "CIL-13"
    at: str
    built: bool
    pp: int = 0


class Issued(Event):
    """The free issue of supplies."""

    rule = "CIL-15"
    levels: dict[str, int]
    """By force; the units on duty are under the empty name."""
    used: dict[str, int]


class Resupplied(Event):
    """A force bought more supplies."""

    rule = "CIL-16"
    force: str
    supplies: int
    pp: int
    level: int
    effectiveness: int | None = None


class Foraged(Event):
    """An army found Food."""

    rule = "CIL-17"
    force: str
    food: int
    level: int


class Marched(Event):
    """A force moved, and `halt` says what stopped it short."""

    rule = "CIL-19"
    force: str
    route: list[str]
    ap: int
    halt: Literal["", "enemy", "ap", "friend"]


class Transferred(Event):
    """Units passed from one force to another."""

    rule = "CIL-20"
    force: str
    to: str
    units: str


class Founded(Event):
    """There is a new army or fleet."""

    rule = "CIL-20"
    force: str
    role: str
    at: str
    leader: int


class Array(Frozen):
    """One side of a battle as it began."""

    force: str
    seat: Seat
    stance: str
    leader: int
    level: int
    areas: dict[str, str]
    effectiveness: int | None = None


class BattleBegan(Event):
    """Two sides drew up for battle."""

    rule = "CIL-21"
    at: str
    attacker: Array
    defender: Array
    fort: int
    cover: list[str]


class Engaged(Event):
    """One engagement was fought."""

    rule = "CIL-28"
    when: str
    foul: bool
    losses: list[tuple[str, int, str]]
    """Each side's force, the hits that it lost, and the units."""


Happening = Literal[
    "called", "arrived", "overrun", "reoccupied", "encircled", "caught", "retreated", "routed",
    "held fast", "disengaged", "moved", "broken", "cannae", "advanced",
]  # fmt: skip


class Incident(Event):
    """Something befell a force in a battle, other than fire."""

    rule = "CIL-30"
    when: str
    force: str
    what: Happening
    detail: str = ""
    hits: int = 0


Ending = Literal["broken", "left", "both broken", "both left", "cease-fire", "stopped"]


class BattleEnded(Event):
    """A battle is over."""

    rule = "CIL-33"
    at: str
    winner: Seat | None
    ending: Ending
    left: dict[str, str]
    """What remains of each force that took part."""


class Assigned(Event):
    """Units went on a duty, or came off it."""

    rule = "CIL-34"
    units: str
    duty: str
    port: str
    withdrawn: bool = False


class PrivateerSought(Event):
    """PP were spent on finding a privateer."""

    rule = "CIL-35"
    pp: int
    found: bool


class WarfareSet(Event):
    """Raiding became restricted or unrestricted."""

    rule = "CIL-39"
    restricted: bool


class Harmed(Event):
    """Units lost hits outside a battle."""

    rule = "CIL-53"
    seat: Seat
    force: str
    port: str = ""
    """For ships on blockade, which are in no force."""
    cause: Literal["mines", "patrols", "guns", "winter", "desertion"]
    hits: int
    lost: str


class MinesLaid(Event):
    """Ships used Ammo to lay mines."""

    rule = "CIL-38"
    ships: int
    ammo: int


class Patrolled(Event):
    """Patrols counted an enemy force."""

    rule = "CIL-41"
    force: str
    at: str
    units: str


class Spied(Event):
    """A spy's report, which may be false."""

    rule = "CIL-44"
    target: str
    pp: int
    failed: bool = False
    output: dict[str, int] = {}
    units: str = ""


class Bombarded(Event):
    """Units on bombardment struck, and were fired on."""

    rule = "CIL-45"
    seat: Seat
    at: str
    aim: str
    units: str
    hits: int
    damage: int
    """Hits, PP or levels lost, according to the aim."""
    destroyed: str
    taken: int
    lost: str


class Annexed(Event):
    """Occupied regions became the nation's own."""

    rule = "CIL-46"
    seat: Seat
    regions: list[str]
    superregion: str


class Offered(Event):
    """A treaty or a trade was offered, or a trade accepted."""

    rule = "CIL-47"
    seat: Seat
    to: Seat
    deal: Deal
    gives: str
    wants: str
    accepted: bool = False


class Declared(Event):
    """War was declared, to begin in the nation's next turn."""

    rule = "CIL-47"
    seat: Seat
    on: Seat


class RelationChanged(Event):
    """Two nations went to war, or made a treaty."""

    rule = "CIL-47"
    seats: tuple[Seat, Seat]
    relation: Relation


class Researched(Event):
    """PP were turned into TP."""

    rule = "CIL-48"
    field: str
    pp: int
    tp: int


class Fortified(Event):
    """A fort was built or raised."""

    rule = "CIL-49"
    seat: Seat
    at: str
    level: int


class Placed(Event):
    """Units or upgrades left the pool for a force or a fort."""

    rule = "CIL-50"
    items: str
    force: str
    fort: bool = False


class Improved(Event):
    """What the unspent PP bought."""

    rule = "CIL-51"
    pp: int
    tech: dict[str, int]
    regions: dict[str, int]
    ratings: dict[str, int]
    cities: dict[str, int]


class Gained(Event):
    """Hexes, cities or regions changed hands."""

    rule = "CIL-52"
    seat: Seat
    hexes: list[str]
    cities: list[str]
    regions: list[str]


class Plundered(Event):
    """A captured city or depot gave up its share of supplies."""

    rule = "CIL-11"
    seat: Seat
    at: str
    depot: bool
    supplies: dict[str, int]


Mood = Literal["won", "lost", "city", "retaken", "capital", "raiding", "home"]


class MoraleMoved(Event):
    """National Morale changed."""

    rule = "CIL-54"
    seat: Seat
    change: int
    morale: int
    why: Mood


class Sued(Event):
    """A nation sued for peace."""

    rule = "CIL-55"
    seat: Seat
    collapsed: bool


class Skipped(engine.Skipped):
    """An order was not carried out, or only in part."""

    rule = "CIL-57"
