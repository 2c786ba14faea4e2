"""The computer's politics: wars on the weak and on whoever is winning, alliances, and peace."""

from collections.abc import Iterator

from adjudicator.engine import Order, Refused, Seat

from ...months import later, number_of
from ...politics.allies import Respond, Summon
from ...politics.orders import Access, Ally, FreeState, OfferPeace, Sue, Support
from ...politics.war import Declare
from ...powers import SEATS, pair
from ..terms import Impose, Term
from ..territory import check_cession, influence
from .mind import Mind

_LOWEST_FOR_WAR, _LOWEST_FOR_COALITION, _SUES_AT, _WEARY_AFTER = 24, 21, 4, 15


def _borders(mind: Mind) -> dict[str, int]:
    """Each nation whose land lies within two areas of its own, with how many such areas it has."""
    world, found = mind.world, dict[str, int]()
    own = [
        p for key, places in world.atlas.areas_of.items() if world.holder(key) == mind.seat for p in places
    ]
    for place in dict.fromkeys(near for area in own for near in world.atlas.land.within(area, 2)):
        owner = world.owner_at(place)
        nation = world.ruler(owner) or owner
        found[nation] = found.get(nation, 0) + 1
    return found


def _joins_coalition(mind: Mind) -> bool:
    """Britain fights whoever is winning. The others fall on him once he is at war on land."""
    view, seat = mind.view, mind.seat
    if not mind.one_in(3) or (rival := mind.rival) is None or view.status[seat] < _LOWEST_FOR_COALITION:
        return False
    if rival in mind.enemies or view.truce_until(seat, rival):
        return False
    if seat == "britain":
        return rival == "france" or not mind.enemies
    busy = any(view.at_war(rival, other) for other in SEATS if other not in (rival, "britain"))
    free = set(mind.enemies) <= {"britain"}
    return busy and free and mind.might(seat) > mind.might(rival) / 4 and rival in _borders(mind)


def declarations(mind: Mind) -> Iterator[Order]:
    view, seat = mind.view, mind.seat
    ashore = [enemy for enemy in mind.enemies if "britain" not in (seat, enemy)]
    if _joins_coalition(mind):
        yield Declare(targets=(mind.rival or "",))
        return
    if view.status[seat] < _LOWEST_FOR_WAR or number_of(view.month) in (11, 12, 1) or not mind.one_in(3):
        return
    if ashore or any(seat in each.enemies for each in view.minors.values()):
        return
    borders = _borders(mind)
    free = [
        other for other in SEATS if other not in (seat, *mind.enemies) and not view.truce_until(seat, other)
    ]
    might, rival, appeal = mind.might(seat), mind.rival, {}
    for other in (other for other in free if other in borders and seat != "britain"):
        busy = sum(view.at_war(other, third) for third in SEATS if third not in (other, "britain"))
        odds = min(1.6, might / max(1.0, mind.might(other)))
        appeal[other] = odds + 0.4 * busy + mind.chance.fraction()
        appeal[other] += 0.6 if other == rival else -1.0 if other in mind.allies else 0
    minors = [nation for nation in borders if nation not in SEATS and nation not in view.minors]
    if appeal and max(appeal.values()) > 2.0 and mind.one_in(2):
        yield Declare(targets=(max(appeal, key=lambda other: appeal[other]),))
    elif minors and mind.one_in(2):
        yield Declare(targets=(mind.chance.pick(minors),))


def _peace(mind: Mind, enemy: Seat) -> Iterator[Order]:
    """Both sides weigh the same public facts in the same months, so their offers meet."""
    view, seat = mind.view, mind.seat
    lost, won = mind.losses(seat, enemy), mind.losses(enemy, seat)
    began = mind.eu.since.get(pair(seat, enemy), view.month)
    weary = later(began, _WEARY_AFTER) <= view.month and number_of(view.month) % 6 == 0
    if lost - won >= _SUES_AT or (lost - won >= 2 and mind.might(seat) < mind.might(enemy) / 3):
        yield Sue(powers=(enemy,), any_terms=lost - won >= 2 * _SUES_AT, keeping="corps")
    elif weary and (seat != "britain" or enemy != mind.rival):
        yield OfferPeace(powers=(enemy,))


def diplomacy(mind: Mind) -> Iterator[Order]:
    view, seat, world = mind.view, mind.seat, mind.world
    for enemy in mind.enemies:
        yield from _peace(mind, enemy)
    for other in (other for other in SEATS if other not in (seat, *mind.enemies)):
        comrade = any(view.at_war(other, enemy) for enemy in mind.enemies)
        if comrade and other not in mind.allies:
            yield Ally(powers=(other,))
        if comrade and other not in view.access.get(seat, ()):
            yield Access(powers=(other,), granted=True)
    for key, minor in view.minors.items():
        if not minor.controller and seat not in minor.enemies:
            if not set(minor.enemies) & set(mind.allies) and mind.one_in(
                1 if influence(world, seat, key) else 3
            ):
                yield Support(minor=key)
        elif (
            (minor.controller, minor.kind) == (seat, "conquered")
            and key in view.tables.forces.rows
            and key not in mind.eu.joined
            and mind.one_in(40)
        ):
            yield FreeState(minor=key)


def call_allies(mind: Mind) -> Iterator[Order]:
    """An answer costs the ally status either way, so it is called only against a stronger enemy."""
    if sum(map(mind.might, mind.enemies)) > 1.2 * mind.might(mind.seat):
        yield Summon()


def answer_call(mind: Mind) -> Iterator[Order]:
    yield Respond(honours=len(mind.enemies) < 2)


def dictate(mind: Mind, loser: Seat) -> Impose:
    """The richest land that it holds or borders on, and money."""
    world, lands = mind.world, []
    for key, territory in world.atlas.territories.items():
        try:
            check_cession(world, loser, key)
        except Refused:
            continue
        held = world.ruler(world.city(territory.capital)) == mind.seat
        lands.append((held, influence(world, mind.seat, key), territory.money, key))
    hard = mind.losses(loser, mind.seat) - mind.losses(mind.seat, loser) >= 2 * _SUES_AT
    wanted = tuple(land[-1] for land in sorted(lands, reverse=True)[: 2 if hard else 1])
    money, corps = mind.chance.pick(["reparations", "thirds"]), mind.chance.pick(["corps", "loan"])
    others = mind.chance.shuffled(
        [money, "marriage", corps, "truce", "trade", *(["access", "fleet"] if hard else [])]
    )
    items = [
        *([Term(what="land", lands=wanted)] if wanted else []),
        *(Term(what=what) for what in others[:2]),
    ]
    return Impose(kind="unconditional" if hard else "conditional", loser=loser, items=tuple(items))
