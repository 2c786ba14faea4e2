"""The rows of a letter's position: a seat's pieces and ledger, and what it sees of the others."""

from dataclasses import dataclass, field

from adjudicator.engine import Seat, listing

from ..months import spelt
from ..pieces.factors import spell
from ..powers import SEATS, title
from . import dominance, gazetteer, supply
from .access import limits_in_words
from .forms import reach_question
from .land import counters
from .world import World

Rows = list[list[object]]
_BONDS = {
    "reparations": "reparations to",
    "trade": "trade ban by",
    "access": "access for",
    "loan": "a corps lent to",
    "colonies": "half its colonial trade to",
}


@dataclass
class Sheet:
    """The rows of a letter's position: the seat's own forces and books, and what all can see."""

    corps: Rows = field(default_factory=list)
    fleets: Rows = field(default_factory=list)
    spare: Rows = field(default_factory=list)
    ledgers: list[tuple[str, Rows]] = field(default_factory=list)
    seen: list[tuple[Seat, Rows]] = field(default_factory=list)
    lands: Rows = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def _filled(rows: dict[str, list[str]]) -> Rows:
    return [[label, "; ".join(items)] for label, items in rows.items() if items]


def _leader(world: World, key: str) -> str:
    general = world.tables.forces.officers[key][1]
    return f"{general.name} {general.rating}".strip()


def _aboard(world: World, fleet: str) -> list[str]:
    admirals = [world.leader_name(key) for key, admiral in world.eu.admirals.items() if admiral.post == fleet]
    return admirals + [
        world.title(key) if world.eu.corps[key].name else "a corps" for key in world.cargo(fleet)
    ]


def _own(world: World, seat: Seat, sheet: Sheet) -> None:
    eu, nations = world.eu, world.nations(seat)
    for key, unit in world.corps_of(seat).items():
        place = world.name(unit.at) + (" (inside)" if unit.inside else "") if unit.at else "aboard"
        leaders = [_leader(world, leader) for leader in world.leaders_of([key])]
        sheet.corps.append([world.title(key), place, unit.spelt, world.counter(key).holds, leaders])
    for key, fleet in eu.fleets.items():
        if fleet.nation in nations:
            sheet.fleets.append([world.title(key), world.name(fleet.at), fleet.ships, _aboard(world, key)])
    unused = [
        key
        for key, (nation, _) in world.tables.forces.counters.items()
        if nation in nations and key not in eu.corps
    ]
    away = {
        key: each for key, each in (eu.leaders | eu.admirals).items() if each.nation == seat and not each.post
    }
    sheet.spare = _filled(
        {
            "Corps off the map": [f"{world.title(key)} ({world.counter(key).holds})" for key in unused],
            "Leaders to come": [
                _leader(world, k) + (f", {spelt(each.back)}" if each.back else "") for k, each in away.items()
            ],
        }
    )
    for nation in nations:
        purse = eu.purses[nation]
        rows: Rows = [
            [entry.capitalize(), f"{'-' if money < 0 else '+'}${abs(money)}"]
            for entry, money in purse.ledger.items()
            if money
        ]
        rows.append(["Treasury", f"${purse.money}"])
        if purse.manpower:
            rows.append(["Manpower", purse.manpower])
        for due in sorted({build.due for build in purse.builds}):
            rows.append(
                [f"Due {spelt(due)}", ", ".join(f"{b.count} {b.kind}" for b in purse.builds if b.due == due)]
            )
        if nation == seat or len(rows) > 1:
            sheet.ledgers.append((world.state.name_of(nation), rows))


def _visible(world: World, power: Seat, *, pieces: bool) -> Rows:
    eu, stacks = world.eu, []
    for place, keys in sorted(world.stacks.items()) if pieces else ():
        if own := [key for key in keys if world.ruler(eu.corps[key].nation) == power]:
            leaders = "".join(f", {world.leader_name(key)}" for key in world.leaders_of(own))
            inside = " (inside)" if any(eu.corps[key].inside for key in own) else ""
            stacks.append(f"{world.name(place)} {counters(world, own)}{leaders}{inside}")
    fleets = [
        ", ".join([f"{world.title(key)} {world.name(fleet.at)}", *_aboard(world, key)])
        for key, fleet in eu.fleets.items()
        if pieces and world.ruler(fleet.nation) == power
    ]
    linked = supply.chain(world, power)
    return _filled(
        {
            "Corps": stacks,
            "Fleets": fleets,
            "Garrisons": [
                f"{world.name(post)} {world.garrison_in_words(post)}"
                + (" (besieged)" if world.besieged(post) else "")
                for post in sorted(world.garrisons_of(power))
            ],
            "Depots": [
                world.name(place) + ("" if place in linked else " (cut off)")
                for place in eu.depots.get(power, ())
            ],
        }
    )


def _dominance(world: World, seat: Seat | None) -> list[str]:
    if (dominant := world.eu.dominant) is None:
        return []
    lines = [listing([title(each) for each in dominant]) or "nobody"]
    if seat and (row := world.tables.statecraft.dominance.get(seat)):
        need = f"${row.keeps_with} keeps it" if seat in dominant else f"${row.gains_with} gains it"
        lines.append(f"your lands yield ${dominance.wealth(world, seat)}, and {need}")
    return lines


def sheet_for(world: World, seat: Seat | None) -> Sheet:
    sheet, eu, lands = Sheet(), world.eu, world.atlas.territories
    if seat:
        _own(world, seat, sheet)
        sheet.questions = [
            *filter(None, [reach_question(world, seat)]),
            f"map {world.name(world.capital(seat))}",
            "help forage",
        ]
    sheet.seen = [(power, _visible(world, power, pieces=power != seat)) for power in SEATS]
    sheet.lands = _filled(
        {
            "Neutrals beside you": [
                f"{lands[key].name} ({', '.join(map(world.name, world.atlas.areas_of[key]))})"
                for key in (
                    gazetteer.neutrals_beside(world, seat)
                    if seat and world.state.phase == "political"
                    else ()
                )
            ],
            "Ceded": [f"{lands[key].name} to {title(holder)}" for key, holder in eu.ceded.items()],
            "In new states": [
                f"{lands[key].name} in {world.state.name_of(each)}" for key, each in eu.joined.items()
            ],
            "Falls this month": [f"{lands[key].name} to {title(each)}" for key, each in eu.occupied.items()],
            "Terms in force": [
                f"{title(b.loser)}, {_BONDS[b.kind]} {title(b.winner)}, until {spelt(b.until)}"
                for b in eu.bonds
            ],
            "Limited access": [
                f"{title(host)} admits {title(guest)} {limits_in_words(world, host, guest)}"
                for host, guests in eu.limits.items()
                for guest in guests
            ],
            "Prisoners": [
                f"{spell(each.factors)} of {world.state.name_of(each.nation)}, held by {title(each.captor)}"
                for each in eu.prisoners
            ],
            "Guerrillas": [f"{lands[key].name} {count}" for key, count in eu.guerrillas.items()],
            "Dominant": _dominance(world, seat),
        }
    )
    return sheet
