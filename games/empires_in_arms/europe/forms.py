"""Each call's blank form, filled with the seat's pieces. Sent back as it stands, it changes nothing."""

from collections.abc import Callable
from textwrap import wrap

from adjudicator.engine import Refused, Seat

from ..combat.retiring import Retire
from ..fight import Fight
from ..pieces.factors import LETTERS, spell
from ..pieces.geography import is_box
from ..pieces.units import lender_of
from ..powers import SEATS
from . import income
from .battles import retiring
from .examples import example
from .guerrillas import bands_of
from .land import Marshal
from .land_orders import Depots, Infiltrate
from .marches import of_type
from .reinforcement import arrived, idle, recruits
from .routes import allowance, costs_in_words
from .world import World

_WIDTH = 58


def _hints(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, _WIDTH)]


def reach_question(world: World, seat: Seat) -> str:
    """It names the First Corps only if there is no other, since that reads as "where can I go"."""
    titles = sorted((world.title(key) for key in world.corps_of(seat)), key=lambda title: title == "I")
    return f"where can {titles[0]} go" if titles else ""


def _land(world: World, seat: Seat) -> list[str]:
    lines = ['# Change "holds" to "-> PLACE".', *_hints(costs_in_words(world))]
    if question := reach_question(world, seat):
        lines.append(f'# Ask "{question}" for its routes.')
    for key, unit in sorted(world.corps_of(seat).items(), key=lambda each: each[1].at):
        leaders = ", ".join(map(world.leader_name, world.leaders_of([key])))
        where = f" at {world.name(unit.at)}" if unit.at else ""
        facts = "aboard" if unit.aboard else "besieged" if unit.inside else f"{allowance(world, unit)} MP"
        line = f"{world.title(key)}{where} holds # {unit.spelt}, {facts}"
        if world.called(seat, key) == "i" and unit.at and len(of_type(world, seat, "i", unit.at)) > 1:
            line = f"I holds #{where}, {unit.spelt}, {facts}"  # With its place, it could be any of them.
        lines.append(f"{line}, {leaders}" if leaders and len(line + leaders) < _WIDTH else line)
    lands = world.atlas.territories
    lines += [f"# Guerrillas in {lands[k].name}: {world.eu.guerrillas[k]}" for k in bands_of(world, seat)]
    offers = [offer for kind in (Depots, Infiltrate) if (offer := example(world, seat, Marshal, kind))]
    return [*lines, *(["# You might add:"] if offers else []), *(f"# {offer}" for offer in offers)]


def retiring_hints(world: World, fight: Fight) -> list[str]:
    """A defender is told that the city is too small, since a standing order to retire then does nothing."""
    try:
        retiring(world, fight, world.geography.named(fight.place), Retire())
    except Refused as refusal:
        return _hints(f"You cannot all retire into the city. {refusal}")
    return ['# Or "retire into the city".']


def _naval(world: World, seat: Seat) -> list[str]:
    lines = [
        '# Change "holds" to "-> PLACE", "-> blockade PORT" or',
        '# "-> attack at PLACE". "(w/ CORPS)" after its name carries one.',
        *_hints(f"A fleet has {world.tables.marching.fleet_points} MP. A sea, port or blockade costs 1."),
    ]
    for key, fleet in world.eu.fleets.items():
        if fleet.nation in world.nations(seat):
            shut = not is_box(fleet.at) and world.blockaded(fleet.nation, fleet.at)
            facts = f"{fleet.ships} ships{', blockaded' if shut else ''}"
            lines.append(f"{world.title(key)} at {world.name(fleet.at)} holds # {facts}")
    return lines


def _reinforcement(world: World, seat: Seat) -> list[str]:
    lines = []
    for nation in world.nations(seat):
        ships = arrived(world, nation, "ship")
        if due := f"{spell(recruits(world, nation))} {f'{ships} ships' if ships else ''}".strip():
            lines.append(f"# To place for {world.state.name_of(nation)}: {due}")
    leaders = [*idle(world, seat, admirals=False), *idle(world, seat, admirals=True)]
    lines += [f"# Without a command: {world.leader_name(key)}" for key in leaders]
    return [
        *lines,
        "# The judge places whatever you do not." if lines else '# Nothing arrives. Write "pass".',
    ]


def _economic(world: World, seat: Seat) -> list[str]:
    lines, due = [], world.state.phase == "economic"
    traded = {} if due else income.trade(world)
    for nation in (nation for nation in world.nations(seat) if not lender_of(nation)):
        purse, name = world.eu.purses[nation], world.state.name_of(nation)
        money, manpower = purse.money, purse.manpower
        if not due:
            coming = income.revenue(world, nation, traded.get(nation, 0))
            money, manpower = (
                max(0, money + coming.money - income.bill(world, nation)),
                manpower + coming.manpower,
            )
        lines.append(f"# {name} {'has' if due else 'should have'} ${money} and {manpower} manpower.")
        lines.append("build 0i 0m 0c" + ("" if nation in SEATS else f" for {name}"))
    letters = {str(kind): letter for kind, letter in LETTERS.items()}
    prices = [f"{letters.get(k, k)} {p.money}/{p.manpower}" for k, p in world.tables.prices.builds.items()]
    return [*lines, f"# $/manpower: {', '.join(prices)}", "manipulation: 0"]


def _setup(world: World, seat: Seat, nations: list[str]) -> list[str]:
    lines = ["# Change any place."]
    for key, unit in world.eu.corps.items():
        if unit.nation in nations:
            lines.append(f"place {world.title(key)} at {world.name(unit.at)} # {unit.spelt}")
    for key, fleet in world.eu.fleets.items():
        if fleet.nation in nations:
            lines.append(f"place fleet {world.title(key)} at {world.name(fleet.at)} # {fleet.ships} ships")
    return lines


FORMS: dict[str, Callable[[World, Seat], list[str]]] = {
    "land": _land,
    "naval": _naval,
    "reinforcement": _reinforcement,
    "economic": _economic,
    "setup": lambda world, seat: _setup(world, seat, world.nations(seat)),
    "minor setup": lambda world, seat: _setup(
        world, seat, [n for n in world.nations(seat) if n in world.eu.mobilised]
    ),
    "peace terms": lambda world, seat: [
        "# Up to three, the best first, of: cede LAND; reparations;",
        "# reparations in thirds; remove corps; lend corps; long truce;",
        "# trade ban; royal marriage. If unconditional, also: access;",
        "# remove fleet; remove leader NAME; colonial trade.",
    ],
}
