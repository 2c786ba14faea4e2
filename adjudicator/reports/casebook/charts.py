"""How often each face and total came up, beside what fair dice would give."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...engine import Seat
from ..luck import is_free
from ..story import Entry

_MOST_BARS = 20
_RANGES = 10
"""A die with too many faces is charted in this many ranges."""
_MOST_SIZES, _MOST_TOTALS = 6, 3
_TAIL = 0.025


@dataclass(frozen=True)
class Bar:
    """How often one total came up, beside how often it should."""

    label: str
    seen: int
    expected: float
    low: int
    high: int
    """Fair dice give `low` to `high` at least 19 times in 20."""


@dataclass(frozen=True)
class Chart:
    """The totals of one kind of throw, for one seat or for all."""

    dice: int
    sides: int
    throws: int
    bars: list[Bar]
    seat: Seat | None = None


def usual_range(throws: int, chance: float) -> tuple[int, int]:
    """From the binomial distribution itself, since most games have too few rolls to approximate it."""
    below, low = 0.0, None
    for hits in range(throws + 1):
        ways = math.lgamma(throws + 1) - math.lgamma(hits + 1) - math.lgamma(throws - hits + 1)
        below += math.exp(ways + hits * math.log(chance) + (throws - hits) * math.log1p(-chance))
        if low is None and below > _TAIL:
            low = hits
        if below >= 1 - _TAIL:
            break
    return low or 0, hits


def _bar(label: str, seen: int, throws: int, chance: float) -> Bar:
    return Bar(label, seen, throws * chance, *usual_range(throws, chance))


def _of_faces(sides: int, faces: Sequence[int], seat: Seat | None = None) -> Chart:
    count = sides if sides <= _MOST_BARS else _RANGES
    edges = [sides * at // count for at in range(count + 1)]
    bars = [
        _bar(
            str(last) if last == before + 1 else f"{before + 1}–{last}",
            sum(before < face <= last for face in faces),
            len(faces),
            (last - before) / sides,
        )
        for before, last in pairwise(edges)
    ]
    return Chart(1, sides, len(faces), bars, seat)


def _of_totals(dice: int, sides: int, totals: Sequence[int]) -> Chart:
    ways = Counter({0: 1})
    for _ in range(dice):
        ways = sum(
            (Counter({t + face: n for t, n in ways.items()}) for face in range(1, sides + 1)), Counter()
        )
    bars = [_bar(str(t), totals.count(t), len(totals), ways[t] / sides**dice) for t in sorted(ways)]
    return Chart(dice, sides, len(totals), bars)


def charts_of(entries: Iterable[Entry]) -> list[Chart]:
    """The commonest dice and sums, and then the commonest die seat by seat. A repeated roll counts once."""
    faces: dict[int, list[int]] = defaultdict(list)
    totals: dict[tuple[int, int], list[int]] = defaultdict(list)
    seats: dict[int, dict[Seat, list[int]]] = defaultdict(lambda: defaultdict(list))
    for roll in entries:
        if roll["kind"] != "roll" or roll.get("again") or (sides := roll["sides"]) < 2:
            continue
        faces[sides] += (thrown := roll["faces"])
        if roll["seat"] and not is_free(roll):
            seats[sides][roll["seat"]] += thrown
        if roll["summed"] and len(thrown) > 1 and len(thrown) * (sides - 1) < _MOST_BARS:
            totals[len(thrown), sides].append(sum(thrown))
    sizes = sorted(faces, key=lambda size: -len(faces[size]))[:_MOST_SIZES]
    sums = sorted(totals, key=lambda kind: -len(totals[kind]))[:_MOST_TOTALS]
    return [
        *(_of_faces(size, faces[size]) for size in sizes),
        *(_of_totals(*kind, totals[kind]) for kind in sums),
        *(_of_faces(size, own, seat) for size in sizes[:1] for seat, own in sorted(seats[size].items())),
    ]
