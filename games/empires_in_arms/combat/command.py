"""Who commands a side, what that does to its dice, and its morale."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine import Seat

from ..fight import HORSE, Army, Corps, Kind, Side, strength
from ..months import year_of
from ..state import Campaign
from .chits import matchup


class Commander(NamedTuple):
    """Who commands a side, and with what ratings."""

    name: str
    """Empty if the corps lead themselves."""
    seat: Seat
    strategic: int
    tactical: int


def own_ratings(state: Campaign, corps: Corps) -> tuple[int, int]:
    """A leaderless corps' strategic and tactical ratings."""
    if not corps.counts:
        return 0, 0
    troops = state.tables.troops.powers[corps.seat]
    return troops.strategic + (year_of(state.month) >= troops.reformed), troops.tactical


def commander(state: Campaign, army: Army) -> Commander:
    """The senior leader of the power with most corps. His rating falls if he has too many."""
    counted = [corps for corps in army.corps if corps.counts]
    numbers = Counter(corps.seat for corps in counted or army.corps)
    if army.leaders:
        leader = min(army.leaders, key=lambda each: (-numbers[each.seat], each.seniority))
        name, seat, most = leader.name, leader.seat, leader.corps
        strategic, tactical = leader.strategic, leader.tactical
    else:
        name, seat, most = "", numbers.most_common(1)[0][0], 1
        strategic, tactical = max(own_ratings(state, corps) for corps in army.corps if corps.seat == seat)
    drop = (len(counted) > most) + (len(counted) > 2 * most)
    return Commander(name, seat, strategic, max(0, tactical - drop))


def die_modifiers(state: Campaign, side: Side) -> dict[str, int]:
    fight, rows, tables = state.battle, matchup(state), state.tables
    if not fight.has_chits:
        return {}
    leaders = [commander(state, each.army) for each in fight.sides]
    mine = int(side is fight.defender)
    modifiers = {}
    if not rows.says("NT"):
        cell = tables.commanders.rows[str(leaders[0].tactical)][leaders[1].tactical]
        modifiers["leader"] = int(cell.split("/")[mine])
    horse, theirs = (strength(each.army.corps, *HORSE) for each in (side, fight.enemy(side)))
    all_horse = horse + theirs == sum(strength(each.army.corps) for each in fight.sides)
    modifiers["cavalry"] = int(horse > 0 and horse >= 2 * theirs and not all_horse)
    modifiers["Austrian"] = int(rows.says("AU") and leaders[mine].seat == "austria")
    modifiers["cap"] = min(0, tables.arms.most_bonus - sum(modifiers.values()))
    return {reason: change for reason, change in modifiers.items() if change}


def _factor_morale(state: Campaign, nation: str, kind: Kind) -> int:
    troops = state.tables.troops
    soldiers = troops.powers.get(nation) or state.tables.minors.rows[nation]
    return round(10 * troops.morale.get(kind, soldiers.cavalry if kind == "cavalry" else soldiers.infantry))


def morale_sum(state: Campaign, corps: Sequence[Corps]) -> int:
    return sum(
        n * _factor_morale(state, each.nation, kind) for each in corps for kind, n in each.factors.items()
    )


def starting_morale(state: Campaign, side: Side) -> int:
    """In tenths: the mean of the factors, rounded up, and lower on each further day."""
    fight, rows = state.battle, matchup(state)
    mean = -(-morale_sum(state, side.army.corps) // strength(side.army.corps))
    seat = commander(state, side.army).seat
    stirred = (rows.says("TU") and seat == "turkey") or (
        rows.says("RU") and seat == "russia" and side is fight.defender
    )
    weary = round(10 * state.tables.battle.morale_lost_each_day) * (fight.day - 1)
    return max(1, mean + 10 * stirred - weary)
