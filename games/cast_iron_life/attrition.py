"""Winter, desertion and recovery (CIL-53), and fresh AP (CIL-19)."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal

from . import muster
from .effectiveness import raw_effectiveness
from .events import Harmed
from .fire import Losses
from .pieces import Unit
from .turn import Turn


def _risk(
    turn: Turn, name: str, units: Sequence[Unit], cause: Literal["winter", "desertion"], percent: int
) -> None:
    units = [unit for unit in units if unit.hits]
    losses, purpose = Losses(turn.rules, units), f"{cause} in {name or 'the units on duty'}"
    struck = turn.game.chances(
        purpose, percent, len(units), seat=turn.seat, to=turn.seat, rule="CIL-53", good="high"
    )
    for unit in compress(units, struck):
        unit.hits -= 1
    if losses.hits:
        turn.tell(Harmed(seat=turn.seat, force=name, cause=cause, hits=losses.hits, lost=losses.dead))


def _desert(turn: Turn, name: str, units: Sequence[Unit], leader: int, level: int) -> None:
    numbers = turn.rules.condition
    if weak := [
        unit for unit in units if raw_effectiveness(unit, leader, level) < numbers.least_effectiveness
    ]:
        _risk(turn, name, weak, "desertion", numbers.desertion_percent)


def wear(turn: Turn) -> None:
    state, rules, numbers = turn.state, turn.rules, turn.rules.condition
    frozen = rules.land.block(rules.severe) if state.season == "winter" else ()
    for force in state.forces_of(turn.seat):
        if force.at in frozen and force.gear <= numbers.winter_gear:
            _risk(turn, force.name, force.units, "winter", numbers.winter_percent)
        _desert(turn, force.name, force.units, force.leader, force.level)
    _desert(turn, "", turn.nation.assigned(), 0, turn.nation.duty_level)
    muster.sweep(state)


def recover(turn: Turn) -> None:
    numbers = turn.rules.condition
    for unit in turn.state.units_of(turn.seat):
        unit.rest = min(numbers.rest, unit.rest + numbers.rest_regained)
        unit.morale += max(-numbers.morale_drift, min(numbers.morale_drift, numbers.morale - unit.morale))
    for force in turn.state.forces_of(turn.seat, "army", "fleet"):
        force.ap = turn.rules.movement.ap
