"""What a picture holds, before any of it has a position on the page."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .palette import NEUTRAL


class Side(NamedTuple):
    """An owner of pieces and land, with the colour and the shape that mark them."""

    name: str
    colour: str
    shape: int


NOBODY = Side("Neutral", NEUTRAL, 7)


class Piece(NamedTuple):
    """A counter or a marker."""

    side: Side
    symbol: str
    text: str = ""
    bar: float | None = None
    id: str = ""
    """What the page tells the ruleset when it is clicked."""


ArrowKind = Literal["move", "rail", "attack"]


class Arrow(NamedTuple):
    """A move, a journey by rail or an attack, from its first place to its last."""

    places: tuple[str, ...]
    side: Side
    kind: ArrowKind


class Token(NamedTuple):
    """A piece that stands exactly on its place, with marks such as `dislodged`."""

    place: str
    piece: Piece
    marks: tuple[str, ...]


class Tag(NamedTuple):
    """A short name at a fixed distance from its place's point, after a star if it has one."""

    text: str
    right: float
    down: float
    star: Side | None
    small: bool


OrderKind = Literal["move", "retreat", "support", "convoy", "hold"]
Fate = Literal["done", "failed", "void"]


class Order(NamedTuple):
    """What the token in the first place was told to do, and how that went."""

    kind: OrderKind
    places: tuple[str, ...]
    side: Side
    fate: Fate


class Region(NamedTuple):
    """Tiles with a border round them, and the lines that are written among them."""

    places: tuple[str, ...]
    caption: tuple[str, ...]


@dataclass
class Scene:
    """Everything that one picture shows, by the names of its places."""

    title: str
    subtitle: str
    sides: dict[str, Side] = field(default_factory=dict)
    terrain: dict[str, str] = field(default_factory=dict)
    control: dict[str, Side] = field(default_factory=dict)
    links: list[tuple[str, str, str]] = field(default_factory=list)
    markers: dict[str, list[Piece]] = field(default_factory=dict)
    counters: dict[str, list[Piece]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    countries: dict[str, str] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    battles: list[str] = field(default_factory=list)
    fog: set[str] = field(default_factory=set)
    borders: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    pale: set[str] = field(default_factory=set)
    regions: list[Region] = field(default_factory=list)
    hatched: set[str] = field(default_factory=set)
    hatching_name: str = ""
    notes: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    tags: dict[str, Tag] = field(default_factory=dict)
    orders: list[Order] = field(default_factory=list)
    star_name: str = ""
    side_names: dict[str, str] = field(default_factory=dict)
    # What the legend calls each symbol and each kind of link, in order of first use.
    terrain_names: dict[str, str] = field(default_factory=dict)
    symbol_names: dict[tuple[str, str], None] = field(default_factory=dict)
    link_names: dict[tuple[str, str], None] = field(default_factory=dict)
