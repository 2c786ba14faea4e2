"""Buying and repairing (CIL-9, CIL-10), and research (CIL-48)."""

from collections import Counter

from adjudicator.engine import Illegal, Seat, require

from .events import Bought, Repaired, Researched
from .muster import raise_unit
from .orders import Buy, Repair
from .state import World
from .strategic_orders import Research
from .turn import Turn


def _most_advanced(state: World, seat: Seat, key: str) -> bool:
    rules, item = state.rules, state.rules.items[key]
    if key in rules.units and "basic" in rules.units[key].traits:
        return False
    rivals = (rules.units if key in rules.units else rules.upgrades).values()
    return not any(
        each.field == item.field and each.stage > item.stage and state.has(seat, each) for each in rivals
    )


def buy(turn: Turn, order: Buy) -> None:
    """As many as the PP allow."""
    state, rules, nation = turn.state, turn.rules, turn.nation
    keys = [order.item, *filter(None, [order.upgrade])]
    for item in (rules.items[key] for key in keys):
        lacking = f"{item.name} needs advance {item.stage} in {rules.fields[item.field].name}"
        require(state.has(turn.seat, item), "CIL-7", lacking)
    price = sum(rules.items[key].pp for key in keys)
    count = max(1, min(order.count, nation.pp // price))
    turn.pay(count * price, "CIL-9")
    for key in keys:
        extra = rules.economy.advanced_tp if _most_advanced(state, turn.seat, key) else 0
        nation.tp[rules.items[key].field] += count * (rules.economy.purchase_tp + extra)
    units, spares = [], Counter[str]()
    if order.item in rules.units:
        units = [raise_unit(state, turn.seat, order.item) for _ in range(count)]
        for unit in units:
            unit.upgrade = order.upgrade or ""
        nation.pool += units
    else:
        spares[order.item] = count
        nation.spares[order.item] = nation.spares.get(order.item, 0) + count
    if order.force:
        turn.deliveries.append((order, order.force, units, spares))
    turn.tell(Bought(items=rules.tally(keys * count), pp=count * price))
    with turn.skipping(f"the rest of {order.echo}"):
        require(count == order.count, "CIL-9", f"your PP paid for only {count} of the {order.count}")


def repair(turn: Turn, order: Repair) -> None:
    rules, nation = turn.rules, turn.nation
    if order.force:
        force = turn.force(order.force)
        require(not turn.cut_off(force), "CIL-9", f"{force.name} is cut off")
        units = force.units
    else:
        forces = [force for force in turn.state.forces_of(turn.seat) if not turn.cut_off(force)]
        units = [*(unit for force in forces for unit in force.units), *nation.pool, *nation.assigned()]
    wounds = [unit for unit in units for _ in range(rules.units[unit.kind].hits - unit.hits)][: order.hits]
    if not wounds:
        raise Illegal("CIL-9", "there is nothing to repair")
    wounds = wounds[: max(1, nation.pp // rules.economy.repair_pp)]
    turn.pay(price := len(wounds) * rules.economy.repair_pp, "CIL-9")
    for unit in wounds:
        unit.hits += 1
    turn.tell(Repaired(hits=len(wounds), pp=price))


def research(turn: Turn, order: Research) -> None:
    limits, spent = turn.rules.research, turn.researched
    within = (spent[order.field] + order.pp) * limits.tp <= limits.most_tp
    require(within, "CIL-48", f"a field takes at most {limits.most_tp} TP of research a turn")
    require(
        spent.total() + order.pp <= limits.most_pp, "CIL-48", f"research takes at most {limits.most_pp} PP"
    )
    turn.pay(order.pp, "CIL-48")
    spent[order.field] += order.pp
    turn.nation.tp[order.field] += order.pp * limits.tp
    turn.tell(Researched(field=turn.rules.fields[order.field].name, pp=order.pp, tp=order.pp * limits.tp))
