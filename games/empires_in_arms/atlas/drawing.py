"""Pictures of the map with a position on it: the whole, and a closer view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import cos, radians
from typing import Literal, NamedTuple

from adjudicator.board import Chart, Picture, Sketch

from ..powers import title
from .model import Atlas
from .outlines import chart_of

COLOURS = {
    "france": "#2456c9",
    "britain": "#d55e00",
    "russia": "#009e73",
    "austria": "#f0e442",
    "prussia": "#4d5163",
    "spain": "#cc79a7",
    "turkey": "#e69f00",
}
GROUND = {"clear": "plains", "forest": "forest", "mountain": "mountain", "desert": "desert", "marsh": "swamp"}
SYMBOLS = {"corps": "infantry", "fleet": "ship", "guerrillas": "unknown"}
# The most degrees of longitude between the places of a close view at which a phone can still read it.
WIDEST_FRONT = 8


class Counter(NamedTuple):
    """A piece on the map, with a few characters of text such as `3` or `II`."""

    power: str | None
    kind: Literal["corps", "cavalry", "artillery", "fleet", "leader", "garrison", "guerrillas"] = "corps"
    text: str = ""
    piece: str = ""
    """What the page reports when it is clicked."""


@dataclass(frozen=True)
class Situation:
    """What one seat may see. Everything in it is drawn, so leave secrets out. `None` is neutral."""

    title: str = ""
    subtitle: str = ""
    control: Mapping[str, str | None] = field(default_factory=dict)
    """Who holds each province or minor. One that is left out is held as at the start."""
    cities: Mapping[str, str | None] = field(default_factory=dict)
    """Who occupies a city, where that is not the holder of its territory."""
    counters: Mapping[str, Sequence[Counter]] = field(default_factory=dict)
    """The pieces in each area or sea. Four are shown and the rest counted."""
    depots: Sequence[tuple[str, str]] = ()
    """Each depot's power and place."""
    guards: Mapping[str, int] = field(default_factory=dict)
    """The factors that stand at the depot in a place."""
    costs: Mapping[str, int] = field(default_factory=dict)
    """The movement points to the places that some corps can reach."""
    sieges: Sequence[tuple[str, str]] = ()
    """Each siege's besieger and city."""
    moves: Sequence[tuple[str, Sequence[str]]] = ()
    """Last month's moves: a power and the places passed, from the start."""
    battles: Sequence[str] = ()
    """The places of last month's battles."""


def draw(atlas: Atlas, situation: Situation, around: Iterable[str] = ()) -> Sketch:
    """The whole map or, with `around`, a closer view that a phone can read.

    List the places that matter most first: one that is too far from those before it is left out.
    """
    front, chart = _front(atlas, around), chart_of(atlas)
    picture = _outlined(atlas, chart, situation) if chart else _linked(atlas, situation)
    for power, colour in COLOURS.items():
        picture.side(title(power), colour)
    _pieces(picture, situation)
    _places(picture, atlas, situation, close=bool(front), outlined=bool(chart))
    if front:
        picture.note("After a name: its forage value, and * in the winter zone. In a fortress: its fleches.")
        picture.note("Under a name: its minor country.")
        return picture.sketch(around=front if chart else _with_neighbours(atlas, front))
    picture.note(
        "A star is the capital of a province or minor, and a minor is named under its capital. "
        + ("Paler land is a minor or a ceded province. Coasts from Natural Earth." if chart else "")
    )
    large = chart or len(atlas.areas) > 60
    return picture.sketch(width=1700, scale=0.53) if large else picture.sketch(width=1100)


def _front(atlas: Atlas, around: Iterable[str]) -> list[str]:
    front: dict[str, tuple[float, float]] = {}
    for place in around:
        if place not in atlas.names:
            raise ValueError(f"{place!r} is not a place on the map {atlas.name}")
        x, y = atlas.place(place).at
        tallest = WIDEST_FRONT * 1.3 * cos(radians(y))
        if all(abs(x - a) <= WIDEST_FRONT and abs(y - b) <= tallest for a, b in front.values()):
            front[place] = x, y
    return list(front)


def _with_neighbours(atlas: Atlas, places: list[str]) -> list[str]:
    return [near for place in places for near in (place, *atlas.place(place).neighbours)]


def _outlined(atlas: Atlas, chart: Chart, situation: Situation) -> Picture:
    """Areas with their borders. Where a group has changed who borders on whom, the picture says so."""
    picture = Picture.of_chart(chart, title=situation.title, subtitle=situation.subtitle)
    for one, other in _pairs(atlas, chart):
        area, beside = atlas.areas[one], atlas.areas[other]
        if chart.touch(one, other):
            if other not in area.neighbours:
                picture.border(one, other, "barrier")
            if other in area.rivers:
                picture.border(one, other, "river")
            if area.territory != beside.territory:
                picture.border(one, other, "province")
        elif other in area.neighbours:
            picture.link(one, other, legend="Also neighbours")
        if other in area.crossings:
            picture.border(one, other, "crossing")
    for one, other in combinations(atlas.seas, 2):
        if other in atlas.seas[one].neighbours:
            if not chart.touch(one, other):
                picture.link(one, other, "sea")
        elif chart.touch(one, other):
            picture.border(one, other, "barrier")
    return picture


def _pairs(atlas: Atlas, chart: Chart) -> Iterator[tuple[str, str]]:
    """Each two areas that touch or are joined, once, in the map's order."""
    rank = {place: number for number, place in enumerate(atlas.areas)}
    for one, area in atlas.areas.items():
        near = {*chart.touching(one), *area.neighbours, *area.crossings}
        later = (other for other in near if rank.get(other, 0) > rank[one])
        yield from ((one, other) for other in sorted(later, key=rank.__getitem__))


def _linked(atlas: Atlas, situation: Situation) -> Picture:
    """A map without outlines: its places, joined by lines."""
    places = {place: atlas.place(place).at for place in atlas.names}
    picture = Picture.of_places(places, title=situation.title, subtitle=situation.subtitle, spread=34)
    for one, other in atlas.land.links:
        if other in atlas.areas[one].rivers:
            picture.link(one, other, "river", legend="Over a river")
        elif other in atlas.areas[one].crossings:
            picture.link(one, other, "rail", legend="Crossing")
        else:
            picture.link(one, other, legend="Neighbours")
    for one, other in (*atlas.water.links, *((s, port) for s in atlas.seas for port in atlas.ports_on[s])):
        picture.link(one, other, "sea")
    return picture


def _side(power: str | None) -> str | None:
    return title(power) if power else None


def _places(picture: Picture, atlas: Atlas, situation: Situation, *, close: bool, outlined: bool) -> None:
    capitals = {city for cities in atlas.capitals.values() for city in cities}
    roomy = close and not situation.costs
    for place, area in atlas.areas.items():
        territory = atlas.territories[area.territory]
        holder = situation.control.get(area.territory, territory.holder)
        picture.terrain(place, GROUND[area.terrain], legend=area.terrain.capitalize())
        picture.control(place, _side(holder), pale=holder != territory.home)
        name = f"{area.name}·{area.forage}{'*' if area.winter else ''}" if close else area.name
        names_minor = territory.is_minor and (roomy or place == territory.capital)
        picture.label(place, name, country=territory.name if names_minor else "")
        # Most cities are left plain, so that the counters stand out. Capitals show the holder by shape too.
        is_capital = place in capitals or place == territory.capital
        occupier = _side(situation.cities.get(place, holder if is_capital or not outlined else None))
        if is_capital:
            picture.marker(place, "capital", occupier, legend="Capital")
        elif area.spires:
            picture.marker(place, "city", occupier)
        if area.fleches:
            picture.marker(
                place, "fort", occupier, text=str(area.fleches) if close else "", legend="Fortress"
            )
        if area.port:
            picture.marker(place, "port")
    for place, sea in atlas.seas.items():
        picture.terrain(place, "sea")
        picture.label(place, sea.name)


def _pieces(picture: Picture, situation: Situation) -> None:
    for place, counters in situation.counters.items():
        for power, kind, text, piece in counters:
            symbol = SYMBOLS.get(kind, kind)
            picture.counter(place, _side(power), symbol, text=text, legend=kind.capitalize(), piece=piece)
    for power, place in situation.depots:
        picture.marker(place, "depot", _side(power), text=str(situation.guards.get(place, "")))
    for place, cost in situation.costs.items():
        if cost:
            picture.marker(place, "flag", text=str(cost), legend="In reach, with the MP to get there")
    for power, place in situation.sieges:
        picture.marker(place, "siege", _side(power))
    for power, places in situation.moves:
        picture.move(places, _side(power))
    for place in situation.battles:
        picture.battle(place)
