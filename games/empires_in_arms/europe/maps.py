"""A seat's pictures: the whole map, and a closer view of each of its fronts."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal

from adjudicator.engine import Figure, Seat

from ..atlas import Counter, Situation, draw
from ..pieces.factors import total
from ..pieces.geography import is_box, place_of
from .world import World

_MOST_FRONTS = 2
_KINDS = ("corps", "cavalry", "fleet", "garrison", "guerrillas")
_ONE_VIEW = 5.5
"""Degrees within which places count as one front."""


def piece_id(station: str, seat: Seat | None, kind: str) -> str:
    """A counter stands for all of one power's corps, cavalry or fleets there, and names none of them."""
    return f"{station}/{seat}/{kind}"


def _counters(world: World, *, close: bool) -> dict[str, list[Counter]]:
    """Garrisons would crowd the whole map, so only a close view has them."""
    eu, found = world.eu, dict[str, list[Counter]]()
    for place, keys in world.stacks.items():
        for (seat, horse), count in Tally(
            (world.ruler(eu.corps[k].nation), eu.corps[k].arm != "infantry") for k in keys
        ).items():
            kind: Literal["cavalry", "corps"] = "cavalry" if horse else "corps"
            found.setdefault(place, []).append(Counter(seat, kind, str(count), piece_id(place, seat, kind)))
    for (at, seat), count in Tally(
        (fleet.at, world.ruler(fleet.nation)) for fleet in eu.fleets.values()
    ).items():
        counter = Counter(seat, "fleet", f"{count}{'B' if is_box(at) else ''}", piece_id(at, seat, "fleet"))
        found.setdefault(place_of(at), []).append(counter)
    for place, garrison in eu.garrisons.items() if close else ():
        men = Tally[Seat | None]()
        for nation, part in garrison.parts.items():
            men[world.ruler(nation)] += total(part)
        found.setdefault(place, []).extend(Counter(seat, "garrison", str(n)) for seat, n in men.items())
    for key, count in eu.guerrillas.items():
        land = world.atlas.territories[key]
        found.setdefault(land.capital, []).append(Counter(land.home, "guerrillas", str(count)))
    # Each seat's view lists the corps in another order, and all must get the very same map.
    return {place: sorted(found[place], key=_rank) for place in sorted(found)}


def _rank(counter: Counter) -> tuple[int, str, str]:
    return _KINDS.index(counter.kind), counter.power or "", counter.text


def _situation(world: World) -> Situation:
    eu = world.eu
    holders = {place: world.ruler(world.city(place)) for place in (*eu.garrisons, *world.stacks)}
    return Situation(
        title=f"Europe, {world.state.turn}" if world.state.turn else "Europe",
        subtitle="A counter gives the number of corps or fleets. B: blockading.",
        control={key: world.holder(key) for key in world.atlas.territories},
        cities={p: seat for p, seat in holders.items() if seat != world.ruler(world.owner_at(p))},
        counters=_counters(world, close=False),
        depots=[(seat, place) for seat, places in eu.depots.items() for place in places],
        sieges=[
            (world.ruler(eu.corps[world.invaders(world.defender(place), place)[0]].nation) or "", place)
            for place in sorted(world.stacks)
            if world.besieged(place)
        ],
        moves=[
            (seat, way) for seat, path in eu.moves if len(way := list(dict.fromkeys(map(place_of, path)))) > 1
        ],
        battles=list(dict.fromkeys(eu.battles)),
    )


def fronts(world: World, seat: Seat) -> Iterator[list[str]]:
    """Where its corps are near an enemy's; with none, round its largest army."""
    strength = Tally[str]()
    for unit in world.corps_of(seat).values():
        strength[unit.at or world.capital(seat)] += unit.strength
    hostile = [
        p for p, keys in world.stacks.items() if any(world.foes(seat, world.eu.corps[k].nation) for k in keys)
    ]
    hot = [
        place
        for place, _ in strength.most_common()
        if world.foes(seat, world.owner_at(place))
        or any(near in hostile for near in world.atlas.land.within(place, 3))
    ]
    left = hot or [place for place, _ in strength.most_common(1)] or [world.capital(seat)]
    for _ in range(_MOST_FRONTS):
        if left:
            yield [p for p in (*left, *hostile) if world.geography.apart(left[0], p) <= _ONE_VIEW]
            left = [place for place in left if world.geography.apart(left[0], place) > _ONE_VIEW]


def _close(world: World, title: str) -> Situation:
    guards = {place: garrison.strength for place, garrison in world.eu.depot_garrisons.items()}
    pieces = _counters(world, close=True)
    return replace(_situation(world), title=title, subtitle=world.state.turn, counters=pieces, guards=guards)


def for_page(world: World, *, garrisons: bool) -> Situation:
    """Without the month's moves, which would be mistaken for a draft's."""
    return replace(_close(world, "") if garrisons else _situation(world), title="", subtitle="", moves=())


def close_view(world: World, name: str, places: Iterable[str]) -> Figure:
    situation = _close(world, f"Close view: {name}")
    return Figure(situation.title, draw(world.atlas, situation, around=places))


def reach_view(world: World, title: str, costs: Mapping[str, int]) -> Figure:
    """A close view with the movement points to each place, of which the first is the start."""
    situation = replace(_situation(world), title=title, subtitle=world.state.turn, costs=costs, moves=())
    return Figure(title, draw(world.atlas, situation, around=costs))


def figures(world: World, seat: Seat | None) -> list[Figure]:
    situation = _situation(world)
    views = [
        close_view(world, world.name(front[0]), front) for front in (fronts(world, seat) if seat else ())
    ]
    return [Figure(situation.title, draw(world.atlas, situation)), *views]
