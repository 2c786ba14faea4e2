"""Whole turns for the search to choose among: each gives every unit its best order under one stance."""

from collections import Counter
from typing import NamedTuple

from adjudicator.engine import Seat

from .. import diplomacy, economy, fire
from ..deals import Accept, Renounce
from ..mobility import allowance, reach
from ..orders import Attack, Barrage, Build, Fortify, Move, Upgrade
from ..state import Unit, War
from ..tables import KINDS, Kind
from .draft import Draft
from .judgement import FAR, OIL, harm, harvest, march, price


class Stance(NamedTuple):
    """A style of play, as the weights by which a unit chooses its move."""

    aggression: float
    caution: float
    haste: float
    """What one movement point nearer to its goal is worth to a unit."""
    hunters: tuple[Kind, ...]
    """These seek the enemy, instead of resource tiles."""
    buys: tuple[Kind, ...] = ("infantry",)


_HEAVY: tuple[Kind, ...] = ("tank", "artillery")
STANCES = (
    Stance(aggression=1.0, caution=0.3, haste=9, hunters=()),
    Stance(aggression=2.0, caution=0.1, haste=9, hunters=_HEAVY),
    Stance(aggression=1.5, caution=1.0, haste=3, hunters=_HEAVY, buys=("artillery", "infantry")),
    Stance(aggression=1.0, caution=2.5, haste=5, hunters=()),
    Stance(aggression=4.0, caution=0.5, haste=9, hunters=KINDS),
)
_FIRST_TO_ACT = ("artillery", "tank", "infantry")
_CAPTURE, _IN_THE_WAY = 130, -50
"""What a tile still to be taken is worth to infantry, and to a unit that would only keep infantry off it."""
_LARGEST_ARMY = 16


def plan(view: War, seat: Seat, stance: Stance) -> Draft:
    """The draft's state is the position after the turn."""
    draft = Draft(view, seat)
    state = draft.state
    for ally in state.allies(seat):
        if not state.enemies(seat) or len(state.tiles(ally)) >= state.tiles_needed - 2:
            draft.add(Renounce(seat=ally))
    goals, danger = _goals(state, seat, stance), _danger(state, seat)
    for name in sorted(goals, key=lambda name: _FIRST_TO_ACT.index(state.units[name].kind)):
        _move(draft, name, stance, march(state, goals[name]), danger)
        _strike(draft, name, danger)
    economy.capture(draft)
    _deal(draft)
    _buy(draft, stance)
    diplomacy.lapse(draft)
    return draft


def _goals(state: War, seat: Seat, stance: Stance) -> dict[str, str]:
    """Infantry shares out the tiles still to be taken, nearest first. The rest hunt or go to collect."""
    army, resources = state.army(seat), state.land.resources
    wanted = {tile: march(state, tile) for tile in resources if state.control.get(tile) != seat}
    infantry = [
        name for name, unit in army.items() if unit.kind == "infantry" and unit.kind not in stance.hunters
    ]
    goals: dict[str, str] = {}
    for _, name, tile in sorted((wanted[t][army[n].at], n, t) for n in infantry for t in wanted):
        if name not in goals and tile not in goals.values():
            goals[name] = tile
    enemies = [enemy.at for enemy in state.enemies(seat).values()]
    for name, unit in army.items():
        if name not in goals:
            mines = [t for t, good in resources.items() if good != "oil" and t not in goals.values()]
            places = (enemies if unit.kind in stance.hunters else mines) or enemies or [unit.at]
            goals[name] = min((march(state, tile)[unit.at], tile) for tile in places)[1]
    return goals


def _danger(state: War, seat: Seat) -> Counter[str]:
    """Roughly how much attack the enemy could bring against each tile in one turn."""
    danger: Counter[str] = Counter()
    for enemy in state.enemies(seat).values():
        kind, attack = state.rules.units[enemy.kind], fire.attack_of(state, enemy)
        radius = kind.range + (0 if enemy.kind == "artillery" else kind.movement)
        danger.update(dict.fromkeys(state.land.grid.within(enemy.at, radius), attack))
    return danger


def _gain(state: War, unit: Unit, target: Unit, *, charged: bool = False) -> float:
    """Wounded targets and those on resource tiles come first."""
    dealt = fire.damage(state, unit, target, charged=charged)
    urgency = 1 + dealt / max(dealt, target.health) + 0.5 * (target.at in state.land.resources)
    return harm(state, target, dealt) * urgency


def _shots(state: War, unit: Unit, tiles: dict[str, int]) -> dict[str, float]:
    """The best attack that the unit could make from each of these tiles."""
    best: dict[str, float] = {}
    grid, radius = state.land.grid, state.rules.units[unit.kind].range
    for enemy in state.enemies(unit.seat).values():
        near = [tile for tile in grid.within(enemy.at, radius) if tile in tiles]
        gain = _gain(state, unit, enemy) if near else 0
        for tile in near:
            if gain > best.get(tile, 0) and not fire.obstacle(state, tile, enemy.at, radius):
                best[tile] = gain
    return best


def _move(draft: Draft, name: str, stance: Stance, steps: dict[str, int], danger: Counter[str]) -> None:
    state, unit, land = draft.state, draft.state.units[name], draft.state.land
    can_charge = state.options.charge and unit.kind == "tank"
    plain = allowance(state, unit.kind)
    dry = allowance(state, unit.kind, charge=can_charge)
    tiles = reach(state, unit, allowance(state, unit.kind, oil=draft.player.oil > 0, charge=can_charge))
    shots = _shots(state, unit, tiles)
    exposure = 1 - fire.defence_of(state, unit) / 100
    fear = stance.caution * exposure * harm(state, unit, unit.health) / unit.health / 2

    def value(tile: str) -> float:
        shot = stance.aggression * shots.get(tile, 0)
        if unit.kind == "artillery" and tile != unit.at:
            shot /= 3
        elif can_charge and tiles[tile] > plain:
            shot /= 2
        risk = fear * min(danger[tile], 2 * unit.health) * (0.8 if land.terrain[tile] == "forest" else 1)
        total = shot - risk - stance.haste * steps[tile] - OIL / 2 * (tiles[tile] > dry)
        if good := land.resources.get(tile):
            total += 2 * harvest(state, draft.player, good)
            if state.control.get(tile) != draft.seat:
                total += _CAPTURE if unit.kind == "infantry" else _IN_THE_WAY
        return total

    if (best := max(tiles, key=value)) != unit.at:
        draft.add(
            Move(unit=name, route=(best,), oil=tiles[best] > dry, charge=can_charge and tiles[best] > plain)
        )


def _strike(draft: Draft, name: str, danger: Counter[str]) -> None:
    state, unit = draft.state, draft.state.units[name]
    if not danger[unit.at] and unit.kind != "artillery":
        return
    charged = name in draft.charged
    gains = {t: _gain(state, unit, state.units[t], charged=charged) for t in fire.in_range(state, unit)}
    if gains and unit.kind == "artillery" and state.options.barrage:
        caught = fire.in_range(state, unit, barrage=True)
        if sum(gains.get(target, 0) for target in caught) > max(gains.values()):
            draft.add(Barrage(unit=name))
            return
    if gains:
        draft.add(Attack(unit=name, targets=(max(gains, key=gains.__getitem__),)))
    elif unit.kind == "infantry" and state.options.fortify:
        draft.add(Fortify(unit=name))


def _deal(draft: Draft) -> None:
    """Take a trade that pays and hands nobody the win, and an alliance with a seat that is not ahead."""
    state = draft.state
    for offer in state.offers_to(draft.seat):
        if offer.deal == "trade":
            enriches = state.players[offer.by].gold + offer.wants.gold > 0.8 * state.rules.victory.gold
            welcome = price(offer.gives) > price(offer.wants) and not (offer.wants.gold and enriches)
        else:
            welcome = len(state.tiles(offer.by)) <= len(state.tiles(draft.seat))
        if welcome:
            draft.add(Accept(seat=offer.by, deal=offer.deal))


def _buy(draft: Draft, stance: Stance) -> None:
    state, seat = draft.state, draft.seat
    leads = all(len(state.tiles(seat)) > len(state.tiles(other)) for other in state.active if other != seat)
    if draft.player.gold > 0.6 * state.rules.victory.gold and (leads or state.options.economy == "plain"):
        return
    wanted = [march(state, tile) for tile in state.land.resources if state.control.get(tile) != seat]
    for kind in stance.buys:
        while draft.player.can_pay(state.rules.prices[kind]) and len(state.army(seat)) < _LARGEST_ARMY:
            free = economy.sites(state, seat)
            site = min(
                free, key=lambda tile: min((steps[tile] for steps in wanted), default=FAR), default=None
            )
            if not draft.add(Build(kind=kind, place=site)):
                break
    if len(state.army(seat)) >= _LARGEST_ARMY and state.options.upgrades:
        healthiest = max(state.army(seat), key=lambda name: state.units[name].health)
        draft.add(Upgrade(unit=healthiest, stat="attack"))
