"""The whole page: title, map, legend and notes."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from . import countries, orders, pieces, tokens
from .frames import Frame
from .ground import fog, ground, hatching, links, region_border, tile_roads
from .layout import Layout
from .lettering import FAMILY, fitted, text, text_width, wrapped
from .palette import FAINT, INK, LAND, PAPER, TERRAIN
from .pieces import Figure, Placed
from .scene import NOBODY, ArrowKind, Piece, Scene
from .shapes import Box, moved, path, rectangle
from .symbols import GROUND, UNITS, symbol

MARGIN = 18
KEY_SIZE = 21
KEY_ROW = 36
_SWATCH = rectangle(Box(0, 0, 26, 26))
_ARROWS: dict[ArrowKind, str] = {"move": "Move", "rail": "By rail", "attack": "Attack"}
_KEY_SIDES = {"rail": NOBODY._replace(colour=FAINT)}
"""White bars would not show on the pale sample."""


class Page(NamedTuple):
    """A picture in two layers: the ground, and all that lies over it."""

    pixels: int
    width: float
    height: float
    foot: float
    """Where the ground ends and the legend begins."""
    ground: str
    over: list[Placed]
    lasting: bool
    """The ground is slow to draw and seldom changes, so it is worth keeping as a bitmap."""

    @property
    def rows(self) -> int:
        return round(self.height * self.pixels / self.width)

    def svg(self) -> str:
        return self._on_paper(self.ground + "".join(each.svg() for each in self.over), self.rows, self.height)

    def ground_svg(self) -> str:
        """It leaves out the legend's room, which changes with the pieces."""
        rows = ceil(self.foot * self.pixels / self.width) + 1
        return self._on_paper(self.ground, rows, rows * self.width / self.pixels)

    def _on_paper(self, content: str, rows: int, height: float) -> str:
        paper = f'<rect width="{self.width}" height="{height}" fill="{PAPER}"/>'
        return document(paper + content, (self.pixels, rows), (self.width, height))


def document(content: str, pixels: tuple[int, int], units: tuple[float, float]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels[0]}" height="{pixels[1]}" '
        f'viewBox="0 0 {units[0]} {units[1]}" font-family="{FAMILY}, sans-serif" font-weight="600" '
        f'stroke-linejoin="round" stroke-linecap="round">{content}</svg>'
    )


def page(scene: Scene, frame: Frame, pixels: int) -> Page:
    width = frame.width
    heading, top = _heading(scene, width)
    legend, depth = _legend(scene, frame)
    foot = top + frame.height
    under = moved(ground(scene, frame) + frame.coordinates, 0, top)
    over = [each._replace(y=each.y + top) for each in Layout(scene, frame).placed()]
    # The title bar and the legend's paper hide what spills over the map's edge: a clip would be slow.
    if heading:
        over.append(Placed.within(Box(width / 2, top / 2, width, top), heading))
    if legend:
        box = Box(width / 2, depth / 2 + 2, width + 4, depth + 4)
        over.append(Placed.within(box, path(rectangle(box), PAPER) + legend)._replace(y=foot + box.y))
    return Page(pixels, width, round(foot + depth), foot, under, over, lasting=frame.borders is not None)


class Bare(NamedTuple):
    """A map without its title, and its legend apart, for a screen on which places are clicked."""

    svg: str
    keys: list[tuple[str, str]]
    """Each entry of the legend: a small SVG, and its name."""


def bare(scene: Scene, frame: Frame) -> Bare:
    size = round(frame.width), round(frame.height)
    paper = f'<rect width="{size[0]}" height="{size[1]}" fill="{PAPER}"/>'
    over = "".join(each.svg() for each in Layout(scene, frame).placed())
    over = f'<g class="over">{over}</g>'
    keys = [(document(figure.at(21, 16), (32, 24), (42, 32)), name) for figure, name in _keys(scene, frame)]
    return Bare(document(paper + ground(scene, frame) + frame.coordinates + over, size, size), keys)


def _heading(scene: Scene, width: float) -> tuple[str, float]:
    """The title bar and its height. The subtitle takes a second line if it must."""
    if not scene.title and not scene.subtitle:
        return "", 0
    room = width - 2 * MARGIN
    one_line = text_width(scene.title, 30) + text_width(scene.subtitle, 22) + 24 <= room
    height = 56 if one_line or not scene.subtitle else 84
    x, y, anchor = (width - MARGIN, 30, "end") if one_line else (MARGIN, 62, "start")
    return (
        path(rectangle(Box(width / 2, height / 2 - 1, width + 4, height + 2)), "#2c3743")
        + text(MARGIN, 28, scene.title, fitted(scene.title, 30, room), PAPER, anchor="start")
        + text(x, y, scene.subtitle, fitted(scene.subtitle, 22, room), "#d5d9d6", anchor=anchor)
    ), height


def _legend(scene: Scene, frame: Frame) -> tuple[str, float]:
    room = frame.width - 2 * MARGIN
    svg, x, y = "", 0.0, 0.0
    for figure, name in _keys(scene, frame):
        size = fitted(name, KEY_SIZE, room - figure.width - 7)
        length = figure.width + 7 + text_width(name, size)
        if not svg or x + length > room:
            x, y = 0, y + KEY_ROW
        svg += figure.at(MARGIN + x + figure.width / 2, y - 10)
        svg += text(MARGIN + x + figure.width + 7, y - 10, name, size, anchor="start")
        x += length + 20
    for note in scene.notes:
        for line in wrapped(note, 20, room):
            y += 27
            svg += text(MARGIN, y - 4, line, fitted(line, 20, room), FAINT, anchor="start")
    return svg, y + 18 if svg else 0


def _keys(scene: Scene, frame: Frame) -> Iterator[tuple[Figure, str]]:
    """A sample and a name for each kind of thing in the picture."""
    for keys in (_side_keys, _piece_keys, _ground_keys, _line_keys):
        yield from keys(scene, frame)
    yield from tokens.keys(scene)
    yield from orders.keys(scene)
    if scene.battles:
        yield pieces.burst(), "Battle"
    if scene.fog:
        yield Figure(path(_SWATCH, LAND) + fog(_SWATCH), 26, 26), "Out of sight"


def _side_keys(scene: Scene, frame: Frame) -> Iterator[tuple[Figure, str]]:
    for side in scene.sides.values():
        yield pieces.plate(side, 24, 24), scene.side_names.get(side.name, side.name)
    unowned = [piece for stack in scene.counters.values() for piece in stack if piece.side == NOBODY]
    towns = (
        [] if frame.grid else [[p for p in ps if p.symbol in pieces.TOWN] for ps in scene.markers.values()]
    )
    if scene.sides and (unowned or any(town and all(p.side == NOBODY for p in town) for town in towns)):
        yield pieces.plate(NOBODY, 24, 24), NOBODY.name


def _piece_keys(scene: Scene, frame: Frame) -> Iterator[tuple[Figure, str]]:
    for kind, name in sorted(scene.symbol_names, key=lambda entry: entry[0] not in UNITS):
        piece = Piece(NOBODY, kind)
        if kind in UNITS:
            yield Figure(symbol(UNITS[kind], 0, 0, 24, INK), 28, 24), name
        elif frame.grid:
            yield Figure(pieces.marker(piece).at(0, 0, 0.9), 28, 28), name
        else:
            yield pieces.town([piece]) if kind in pieces.TOWN else pieces.small_marker(piece), name


def _ground_keys(scene: Scene, frame: Frame) -> Iterator[tuple[Figure, str]]:
    for kind, (fill, detail) in TERRAIN.items():
        if kind not in scene.terrain.values() or not (name := scene.terrain_names[kind]):
            continue
        if frame.borders is None:
            sample = symbol(GROUND[kind], 0, 0, 18, detail) if kind in GROUND else ""
            yield Figure(path(_SWATCH, fill, FAINT, 0.8) + sample, 26, 26), name
        elif kind in countries.SCATTER:
            yield Figure(countries.scatter(kind, [(-6, 5), (7, -1)]), 28, 26), name
    if scene.hatched:
        stripes = hatching([[(-13, -13), (13, -13), (13, 13), (-13, 13)]], "hatched-key")
        yield Figure(path(_SWATCH, LAND, FAINT, 0.8) + stripes, 26, 26), scene.hatching_name


def _line_keys(scene: Scene, frame: Frame) -> Iterator[tuple[Figure, str]]:
    stroke = [(-16.0, 0.0), (18.0, 0.0)]
    if scene.regions:
        yield Figure(region_border([stroke]), 38, 8), "Region"
    for kind in countries.BORDERS:
        if kind in scene.borders:
            yield Figure(countries.border(kind, [stroke]), 38, 8), kind.capitalize()
    for kind, name in scene.link_names:
        is_paved = frame.grid and kind == "road"
        yield Figure(tile_roads([stroke], 44) if is_paved else links(kind, [stroke], 1.3), 38, 8), name
    for arrow, name in _ARROWS.items():
        if any(each.kind == arrow for each in scene.arrows):
            yield Figure(pieces.arrow(stroke, _KEY_SIDES.get(arrow, NOBODY), arrow), 38, 18), name
