"""A land turn: the moves, their cost, forage, battles, sieges and claims (EIA-14, EIA-25, EIA-37)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Caution, Event, Frozen, Game, Order, Orders, Refused, Seat

from ..foraging import SAFE, roll_forage
from ..politics.minors import Conquered, conquer
from ..powers import title
from ..state import Campaign
from . import tags
from .attacks import Review, announce, strikes
from .foragers import Forage, cost_of, forages
from .orders import Attack, Breach, Conquer
from .publishing import publish
from .unheeded import NO_BREACH, lays_siege_only
from .written import Marching


class Foraging(Frozen):
    """The forage rolls for one line."""

    line: str
    safe: int
    dice: list[int]
    lost: list[int]


class Supplied(Event):
    """A power's costs and forage rolls in one land turn."""

    rule = "EIA-14"
    seat: Seat
    cost: float
    stated: float | None
    foragers: list[Foraging]


def _lines(orders: Sequence[Order] | Orders) -> list[str]:
    return [order.text for order in orders if isinstance(order, Marching)]


def land_notes(orders: Orders) -> list[str]:
    lines = _lines(orders)
    cost, stated = sum(map(cost_of, lines)), tags.stated_total(lines)
    notes: list[str] = [NO_BREACH] if lays_siege_only(orders) else []
    if stated is not None and stated != cost:
        notes.append(
            Caution(f"Your costs add up to {tags.money(cost)}, but your total says {tags.money(stated)}.")
        )
    elif cost:
        notes.append(f"Your costs add up to {tags.money(cost)}.")
    return notes


def _forage(game: Game[Campaign], seat: Seat, line: str, forage: Forage, before: int) -> Foraging:
    numbers = range(before + 1, before + forage.corps + 1)
    rolls = [roll_forage(game, seat, f"{title(seat)}, forager {number}", forage.safe) for number in numbers]
    return Foraging(line=line, safe=forage.safe, dice=[r.die for r in rolls], lost=[r.lost for r in rolls])


def _rolls(line: str) -> list[Forage]:
    """A line that an earlier release took may be in doubt by today's rule, and then throws no dice."""
    try:
        return [forage for forage in forages(line) if forage.safe < SAFE]
    except Refused:
        return []


def march(game: Game[Campaign], answers: Mapping[Seat, Sequence[Order]]) -> None:
    publish(game, "land", answers, rule="EIA-14")
    for seat, orders in answers.items():
        lines, foragers = _lines(orders), list[Foraging]()
        for line in lines:
            for forage in _rolls(line):
                foragers.append(_forage(game, seat, line, forage, sum(len(f.dice) for f in foragers)))
        cost, stated = sum(map(cost_of, lines)), tags.stated_total(lines)
        if cost or stated or foragers:
            game.emit(Supplied(seat=seat, cost=cost, stated=stated, foragers=foragers))
        game.state.own.claims += [(seat, order) for order in orders if isinstance(order, Conquer)]
    movers = tuple(seat for seat, orders in answers.items() if orders)
    announce(game, strikes(answers, Attack))
    game.next(Review(movers=movers, naval=False), *strikes(answers, Attack, Breach))


def announce_conquests(game: Game[Campaign]) -> None:
    state = game.state
    claims, state.own.claims = state.own.claims, []
    for seat, claim in claims:
        assert isinstance(claim, Conquer)
        if not claim.minor:
            game.emit(Conquered(land=claim.province, seat=seat, former=claim.former))
        elif state.hostile(seat, claim.minor):
            conquer(game, seat, claim.minor)
