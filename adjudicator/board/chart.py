"""A map of areas that fit together: their outlines, the borders between them, and a view of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from .frames import Frame, mercator
from .shapes import Box, Line, Point

BEYOND = ""
"""The name of land that belongs to no place."""
OPEN = "~"
"""What lies across a border with nothing on its other side."""
NARROWEST_VIEW = 9

Degrees = Sequence[float]


class Chart:
    """Places with outlines that are cut to the coast and share their corners. Build it once and keep it.

    A ring inside another of the same place is a hole. `beyond` is land that is out of play, and `view` is
    the west, south, east and north of the whole map. On a `flat` chart a point is not degrees but a distance
    to the right and a distance down, and `view` is the left, top, right and foot.
    """

    def __init__(
        self,
        places: Mapping[str, Degrees],
        outlines: Mapping[str, Iterable[Iterable[Degrees]]],
        *,
        view: Sequence[float],
        beyond: Iterable[Iterable[Degrees]] = (),
        flat: bool = False,
    ) -> None:
        if odd := sorted(places.keys() ^ outlines.keys()):
            raise ValueError(f"{odd[0]!r} needs both a position and an outline")
        if {BEYOND, OPEN} & places.keys():
            raise ValueError(f"a place cannot be named {BEYOND!r} or {OPEN!r}")
        west, south, east, north = view
        if west >= east or south >= north:
            raise ValueError(f"the view {view!r} is not west, south, east and north")
        self.places: tuple[str, ...] = tuple(places)
        drawn = {
            place: [list(map(_point, ring)) for ring in rings]
            for place, rings in {**outlines, BEYOND: beyond}.items()
        }
        self._given = {
            "places": {place: tuple(degrees) for place, degrees in places.items()},
            "outlines": {place: drawn[place] for place in outlines},
            "view": tuple(view),
            "beyond": drawn[BEYOND],
            "flat": flat,
        }
        project = _as_it_is if flat else mercator
        self._centres = {place: project((x, y)) for place, (x, y) in places.items()}
        self._view = Box.around([project((west, south)), project((east, north))])
        self._rings = {
            place: _clockwise([list(map(project, ring)) for ring in rings]) for place, rings in drawn.items()
        }
        self._boxes = {
            place: Box.around(point for ring in rings for point in ring)
            for place, rings in self._rings.items()
            if rings
        }
        self._borders = _borders(self._rings)
        self._touching: dict[str, list[str]] = {place: [] for place in places}
        for one, other in self._borders:
            if one in places and other in places:
                self._touching[one].append(other)

    def touching(self, place: str) -> tuple[str, ...]:
        """The places that share a border with this one."""
        return tuple(self._touching[place])

    def touch(self, one: str, other: str) -> bool:
        """Whether two places share a border. A corner is not enough."""
        return (one, other) in self._borders


def _point(given: Degrees) -> Point:
    """A tuple is shared, since a map has tens of thousands."""
    x, y = given
    return given if isinstance(given, tuple) else (x, y)


def _as_it_is(point: Point) -> Point:
    return point


def _clockwise(rings: list[list[Point]]) -> list[Line]:
    """The rings, turned so that on the page the place lies to their right."""
    turned: list[Line] = []
    rings = [ring for ring in rings if len(ring) > 2]
    for ring in rings:
        area = sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise([*ring, ring[0]]))
        middle = (ring[0][0] + ring[1][0]) / 2, (ring[0][1] + ring[1][1]) / 2
        others = [other for other in rings if other is not ring]
        hole = any(left < middle[0] < right for left, right in spans(others, middle[1]))
        turned.append(ring if (area > 0) != hole else ring[::-1])
    return turned


def spans(rings: Iterable[Line], y: float) -> list[Point]:
    """The stretches of a level line that lie inside some rings, each from left to right."""
    cuts = sorted(
        ax + (bx - ax) * (y - ay) / (by - ay)
        for ring in rings
        for (ax, ay), (bx, by) in pairwise([*ring, ring[0]])
        if (ay > y) != (by > y)
    )
    return list(zip(cuts[::2], cuts[1::2], strict=True))


def _borders(outlines: Mapping[str, list[Line]]) -> dict[tuple[str, str], list[Line]]:
    rings = [(place, list(pairwise([*ring, ring[0]]))) for place in outlines for ring in outlines[place]]
    owners = {edge: place for place, edges in rings for edge in edges}
    found: dict[tuple[str, str], list[Line]] = {}
    for place, edges in rings:
        for other, group in groupby(edges, key=lambda edge: owners.get(edge[::-1], OPEN)):
            run = list(group)
            if other != place:
                found.setdefault((place, other), []).append([run[0][0], *(end for _, end in run)])
    return found


def _window(chart: Chart, around: Collection[str]) -> Box:
    """The part of the chart to show: some places with the country round them, kept inside the whole."""
    whole = chart._view
    if not around:
        return whole
    box = Box.around(chart._centres[place] for place in around)
    width = min(max(box.width + 4, (box.height + 4) / 1.3, NARROWEST_VIEW), whole.width)
    height = min(max(box.height + 4, width * 0.85), whole.height)
    room = Box(whole.x, whole.y, whole.width - width, whole.height - height)
    return Box(*room.nearest((box.x, box.y)), width, height)


def chart_frame(chart: Chart, width: int, around: Collection[str]) -> Frame:
    window = _window(chart, around)
    scale = width / window.width
    left, top = window.x - window.width / 2, window.y - window.height / 2

    def on_page(lines: Iterable[Line]) -> list[Line]:
        return [[((x - left) * scale, (y - top) * scale) for x, y in line] for line in lines]

    near = {place for place, box in chart._boxes.items() if box.meets(window)}
    return Frame(
        width,
        window.height * scale,
        centres={place: ((x - left) * scale, (y - top) * scale) for place, (x, y) in chart._centres.items()},
        shown=[place for place, centre in chart._centres.items() if window.nearest(centre) == centre],
        outlines={place: on_page(rings) for place, rings in chart._rings.items() if place in near},
        borders={pair: on_page(lines) for pair, lines in chart._borders.items() if pair[0] in near},
    )
