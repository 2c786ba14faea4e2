"""Finding room for labels and counters near their places, clear of each other."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from math import ceil, cos, dist, hypot, pi, sin
from typing import NamedTuple

from .shapes import Box, Point, towards

CELL = 2
GAPS = (1, 7, 16, 28, 42, 60, 82)
# Right, left, above and below read best; then the slants between them.
BEARINGS = [(cos(pi * n / 8), sin(pi * n / 8)) for n in (0, 8, 12, 4, 14, 10, 2, 6, *range(1, 16, 2))]
ROUNDS = 24
# With more wishes than this there are fewer rounds, to keep a large map quick.
CROWD = 120
LEFT_OUT = 1000


class Wish(NamedTuple):
    """Something to put beside `home`, in one of several sizes, of which the first is best."""

    home: Box
    sizes: Sequence[tuple[float, float]]
    needed: bool
    # How much it matters that this one stands close. Above 1, it always gets a pointer.
    weight: float = 1


class Spot(NamedTuple):
    """Where a wish is met: its box, which of its sizes that is, and whether it needs a pointer."""

    box: Box
    choice: int
    cost: float
    pointer: bool


class Sheet:
    """The covered parts of a page: a row of bits for each row of small cells."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.rows = [0] * ceil(height / CELL)

    def copy(self) -> "Sheet":
        twin = Sheet(self.width, self.height)
        twin.rows = self.rows.copy()
        return twin

    def holds(self, box: Box) -> bool:
        return (
            box.width / 2 + 2 <= box.x <= self.width - box.width / 2 - 2
            and box.height / 2 + 2 <= box.y <= self.height - box.height / 2 - 2
        )

    def cover(self, box: Box) -> None:
        top, foot, bits = self._cells(box)
        self.rows[top:foot] = [row | bits for row in self.rows[top:foot]]

    def cover_line(self, start: Point, end: Point) -> None:
        for length in range(0, ceil(dist(start, end)), CELL):
            self.cover(Box(*towards(start, end, length), 1, 1))

    def covered(self, box: Box) -> int:
        top, foot, bits = self._cells(box)
        return sum((row & bits).bit_count() for row in self.rows[top:foot])

    def free(self, box: Box) -> bool:
        top, foot, bits = self._cells(box)
        return not any(map(bits.__and__, self.rows[top:foot]))

    def _cells(self, box: Box) -> tuple[int, int, int]:
        x, y, width, height = box
        left, right = int((x - width / 2) / CELL), ceil((x + width / 2) / CELL)
        top, foot = int((y - height / 2) / CELL), ceil((y + height / 2) / CELL)
        if left < 0 or top < 0 or right < 0 or foot < 0:
            left, right, top, foot = max(left, 0), max(right, 0), max(top, 0), max(foot, 0)
        return top, foot, (1 << right) - (1 << left)


def arrange(wishes: Sequence[Wish], taken: Sheet, busy: Sheet, towns: Sequence[Box]) -> list[Spot | None]:
    """A spot for each wish, off what is `taken` and if possible off what is `busy`.

    Wishes are met one by one, and those that fared worst go earlier in the next round. One with no
    room is left out, unless it is needed: then it lies where it covers least.
    """
    options = [_Options(wish, taken, busy, towns) for wish in wishes]
    grievance = [0.0] * len(wishes)
    best: tuple[float, list[Spot | None]] | None = None
    for _ in range(ROUNDS if len(wishes) <= CROWD else max(2, ROUNDS * CROWD**2 // len(wishes) ** 2)):
        sheet = taken.copy()
        spots: list[Spot | None] = [None] * len(wishes)
        total = 0.0
        for number in sorted(range(len(wishes)), key=lambda n: -grievance[n] - 30 * wishes[n].weight):
            wish = wishes[number]
            spot = spots[number] = _choose(wish, options[number], sheet)
            cost = (spot.cost if spot else LEFT_OUT) * wish.weight
            grievance[number] += min(cost, 100) / 2
            total += cost
            if spot:
                sheet.cover(spot.box)
                if spot.pointer:
                    sheet.cover_line(*pointer(wish.home, spot.box))
        if best is None or total < best[0]:
            best = total, spots
    return best[1] if best else []


def _beside(home: Box, size: tuple[float, float], gap: float, bearing: Point) -> Box:
    across, down = (home.width + size[0]) / 2 + CELL, (home.height + size[1]) / 2 + CELL
    dx, dy = bearing
    reach = max(abs(dx), abs(dy))
    return Box(home.x + dx * (across / reach + gap), home.y + dy * (down / reach + gap), *size)


@cache
def _tries(sizes: int) -> list[tuple[float, int, int, int]]:
    """Every size, gap and bearing, after the least that it can cost, cheapest first."""
    return sorted(
        (CELL + gap * max(abs(dx), abs(dy)) + rank / 4 + choice * 7, choice, gap, rank)
        for choice in range(sizes)
        for gap in GAPS
        for rank, (dx, dy) in enumerate(BEARINGS)
    )


class _Options:
    """A wish's spots, cheapest first. Most wishes take one of the first, so the rest are priced on demand."""

    def __init__(self, wish: Wish, taken: Sheet, busy: Sheet, towns: Sequence[Box]) -> None:
        self.wish, self.taken, self.busy = wish, taken, busy
        x, y = wish.home[:2]
        self.rivals = [
            town for town in towns if -180 < town[0] - x < 180 and 0 < hypot(town.x - x, town.y - y) < 180
        ]
        self.known: list[Spot] = []
        self.more = self._in_order()

    def __iter__(self) -> Iterator[Spot]:
        yield from self.known
        for spot in self.more:
            self.known.append(spot)
            yield spot

    def _in_order(self) -> Iterator[Spot]:
        home, sizes, taken = self.wish.home, self.wish.sizes, self.taken
        waiting: list[tuple[float, Spot]] = []
        for choice, size in enumerate(sizes):
            centred = Box(home.x, home.y, *size)
            if not home.width and taken.holds(centred) and taken.free(centred):
                heappush(waiting, (choice * 2, Spot(centred, choice, choice * 2, pointer=False)))
        flatness = max(home.width - home.height, 0) / 2
        for least, choice, gap, rank in _tries(len(sizes)):
            while waiting and waiting[0][0] <= least - flatness:
                yield heappop(waiting)[1]
            box = _beside(home, sizes[choice], gap, BEARINGS[rank])
            if taken.free(box) and taken.holds(box):
                spot = self._priced(box, choice, rank)
                heappush(waiting, (spot.cost, spot))
        yield from (spot for _, spot in sorted(waiting))

    def _priced(self, box: Box, choice: int, rank: int) -> Spot:
        away = _gap(self.wish.home, box)
        # Whatever stands as close to another town as to its own would be read as that town's.
        reach = Box(box.x, box.y, box.width + 2 * away + 10, box.height + 2 * away + 10)
        gaps = [_gap(town, box) for town in self.rivals if reach.meets(town)]
        doubt = sum(max(min(away + 5, 18) - gap, 0) for gap in gaps)
        cost = away + 4 * doubt + rank / 4 + choice * 7 + self.busy.covered(box) / 12
        return Spot(box, choice, cost, pointer=away > 9 or doubt > 0 or self.wish.weight > 1)


def _gap(home: Box, box: Box) -> float:
    return dist(home[:2], box.nearest(home[:2])) - home.width / 2


def pointer(home: Box, box: Box) -> tuple[Point, Point]:
    """The line that ties a box to its place. It avoids the box's corners, which letters do not fill."""
    end = Box(box.x, box.y, max(box.width - 10, 0), max(box.height - 4, 0)).nearest(home[:2])
    return towards(home[:2], end, home.width * 0.4), end


def _choose(wish: Wish, options: _Options, sheet: Sheet) -> Spot | None:
    best = None
    for spot in options:
        if best and spot.cost >= best.cost:
            break
        if sheet.free(spot.box):
            cost = spot.cost + (_crossings(wish.home, spot.box, sheet) * 14 if spot.pointer else 0)
            if best is None or cost < best.cost:
                best = spot._replace(cost=cost)
    if best or not wish.needed:
        return best
    boxes = [_beside(wish.home, wish.sizes[0], GAPS[0], bearing) for bearing in BEARINGS]
    box = min(boxes, key=lambda box: (not sheet.holds(box), sheet.covered(box)))
    return Spot(box, 0, 5 * LEFT_OUT, pointer=True)


def _crossings(home: Box, box: Box, sheet: Sheet) -> int:
    """How much of a pointer from a box to its place would run under other things."""
    start, end = pointer(home, box)
    lengths = range(int(home.width * 0.3) + 3, int(dist(start, end)), 5)
    return sum(not sheet.free(Box(*towards(start, end, length), 1, 1)) for length in lengths)
