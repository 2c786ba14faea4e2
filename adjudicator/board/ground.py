"""The layers under the pieces: water, land, terrain, territory, links and fog."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from .countries import countries
from .frames import Frame
from .grids import HexGrid
from .lettering import text
from .palette import FOG, INK, LAND, PAPER, SHORE, TERRAIN, WATER
from .scene import Scene, Side
from .shapes import Box, Line, clipped, path, rectangle, trace
from .symbols import GROUND, symbol

# The strokes of each kind of link, lowest first: colour, width and dashes.
LINKS = {
    "road": [(PAPER, 4.6, "none"), ("#96805f", 2.4, "none")],
    "rail": [("#4a4a4a", 4.4, "none"), (PAPER, 2, "7 7")],
    "river": [("#5f9fc4", 3.4, "none")],
    "sea": [("#3f7ca3", 2.4, "2 7")],
}


def ground(scene: Scene, frame: Frame) -> str:
    paint = _tiles if frame.grid else _globe if frame.borders is None else countries
    layers = [paint(scene, frame)]
    for kind in LINKS:
        lines = [(frame.centres[a], frame.centres[b]) for a, b, its_kind in scene.links if its_kind == kind]
        is_paved = frame.grid and kind == "road"
        drawn = tile_roads(lines, frame.tile) if is_paved else links(kind, lines, max(1, frame.tile / 30))
        layers.append(on_tiles(frame, drawn, f"{kind}-links"))
    fogged = trace(frame.polygons(place for place in frame.centres if place in scene.fog), closed=True)
    spots = [frame.centres[place] for place in frame.shown if place in scene.fog - frame.outlines.keys()]
    fogged += "".join(f"M{x:.1f},{y - 20:.1f}a20,20 0 1 0 .01,0Z" for x, y in spots)
    return "".join(layers) + fog(fogged)


def tile_roads(lines: Iterable[Line], tile: float) -> str:
    """Wide and dark enough to show between buildings. A road from a tile to itself is a stroke across it."""
    reach = 0.28 * tile
    data = trace(
        ((start[0] - reach, start[1]), (start[0] + reach, start[1])) if start == end else (start, end)
        for start, end in lines
    )
    return path(data, stroke=PAPER, width=0.24 * tile) + path(data, stroke="#6b4f2a", width=0.14 * tile)


def on_tiles(frame: Frame, content: str, name: str) -> str:
    """Keep lines that leave a close view of a grid off its coordinates."""
    if not content or len(frame.shown) == len(frame.centres) or not frame.grid:
        return content
    return clipped(content, name, trace(frame.polygons(frame.shown), closed=True))


def links(kind: str, lines: Iterable[Line], scale: float = 1) -> str:
    data = trace(lines)
    return "".join(
        path(data, stroke=colour, width=width * scale, stroke_dasharray=dashes)
        for colour, width, dashes in LINKS[kind]
    )


def fog(data: str) -> str:
    return path(data, FOG, fill_opacity=0.33)


def hatching(polygons: list[Line], name: str) -> str:
    if not polygons:
        return ""
    x, y, width, height = Box.around(corner for polygon in polygons for corner in polygon)
    left, top = x - width / 2, y - height / 2
    stripes = [
        ((left + along, top), (left + along - height, top + height))
        for along in range(0, int(width + height), 9)
    ]
    lines = path(trace(stripes), stroke="#6b4f2a", width=1.8, stroke_opacity=0.42)
    return clipped(lines, name, trace(polygons, closed=True))


def region_border(lines: Iterable[Line]) -> str:
    return path(trace(lines), stroke="#3d434c", width=3.2)


def _tiles(scene: Scene, frame: Frame) -> str:
    svg = _terrain(scene, frame, frame.shown)
    svg += hatching(frame.polygons(place for place in frame.shown if place in scene.hatched), "hatched")
    svg += _territory(scene, frame, frame.shown, "tiles")
    for region in scene.regions:
        svg += region_border(_border(frame.polygons(region.places)))
    # A column of hexes zigzags, so the letters at the edge are hard to follow to a tile.
    # The names of regions would run into the tiles' own.
    if isinstance(frame.grid, HexGrid) and frame.tile >= 48 and not scene.regions:
        for place in frame.shown:
            if place not in scene.counters and place not in scene.markers:
                x, y = frame.centres[place]
                svg += text(x, y + frame.tile * 0.33, place, frame.tile * 0.22, "#5d6857")
    return svg


def _globe(scene: Scene, frame: Frame) -> str:
    page = rectangle(Box(frame.width / 2, frame.height / 2, frame.width, frame.height))
    seas = [place for place in frame.outlines if scene.terrain.get(place) == "sea"]
    dry = [place for place in frame.outlines if scene.terrain.get(place) != "sea"]
    coast = trace(frame.land, closed=True)
    areas = _terrain(scene, frame, dry) + _territory(scene, frame, dry, "land")
    return "".join(
        [
            path(page, WATER if frame.wet else LAND),
            _terrain(scene, frame, seas),
            _territory(scene, frame, seas, "sea"),
            path(coast, LAND, "#d3e7ee", 9, paint_order="stroke"),
            clipped(areas, "coast", coast) if coast and areas else areas,
            path(coast, stroke=SHORE, width=1.2),
            path(trace(frame.rivers), stroke="#93bfd6", width=2),
            path(trace(frame.lakes, closed=True), WATER, SHORE, 1.2),
        ]
    )


def _terrain(scene: Scene, frame: Frame, places: list[str]) -> str:
    parts = []
    for kind in (None, *TERRAIN):
        polygons = frame.polygons(place for place in places if scene.terrain.get(place) == kind)
        # Areas are read by owner first, so their terrain is paler than a tile's.
        strength = 1 if frame.grid else 0.55
        parts.append(path(trace(polygons, closed=True), TERRAIN[kind][0] if kind else LAND, opacity=strength))
    parts.append(
        path(
            trace(frame.polygons(places), closed=True),
            stroke=INK,
            width=1.1,
            stroke_opacity=0.24 if frame.grid else 0.36,
        )
    )
    for place in places:
        kind = scene.terrain.get(place, "")
        if kind in GROUND and (frame.grid or place not in scene.markers):
            size = frame.tile * 0.5 or 16
            x, y = frame.centres[place]
            parts.append(symbol(GROUND[kind], x, y - size * 0.08, size, TERRAIN[kind][1]))
    return "".join(parts)


def _territory(scene: Scene, frame: Frame, places: list[str], name: str) -> str:
    held: dict[Side, list[Line]] = {}
    for place in places:
        if place in scene.control:
            held.setdefault(scene.control[place], []).extend(frame.outlines[place])
    parts = []
    for side, polygons in held.items():
        inside = trace(polygons, closed=True)
        # Only the inner half of the border is kept, so that two sides' borders lie next to each other.
        border = path(trace(_border(polygons)), stroke=side.colour, width=7 if frame.grid else 5)
        parts.append(path(inside, side.colour, fill_opacity=0.12 if frame.grid else 0.26))
        parts.append(clipped(border, f"{name}-{side.shape}", inside))
    return "".join(parts)


def _border(polygons: list[Line]) -> list[Line]:
    """The edges that no two of the polygons share."""
    edges: Counter[Line] = Counter()
    for polygon in polygons:
        # The nudge keeps a corner that lies on a rounding boundary from falling both ways.
        corners = [(round(x + 1e-6, 1), round(y + 1e-6, 1)) for x, y in polygon]
        edges.update(tuple(sorted(edge)) for edge in pairwise([*corners, corners[0]]))
    return [edge for edge, count in edges.items() if count == 1 and edge[0] != edge[1]]
