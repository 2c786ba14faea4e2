"""Fighting one battle: the winner, the losses and surrender (CWS-36 to CWS-44, CWS-54)."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from . import events
from .combat import blended, die, guide, loss_rates, outmanned_row, scores_on, steps
from .luck import uniform
from .numbers import TOP
from .retreat import fall_back, lose_march, retreat
from .state import Army, Turn


class RawLoss(NamedTuple):
    """One army's losses before they are blended with the other's."""

    rate: Decimal
    mean: int
    raw: int


def fight(game: Turn, attacker: Army, defender: Army) -> bool:
    """Whether the attacker wins. The loser leaves the field or the game before any later step."""
    state, rules, city = game.state, game.state.rules.losses, defender.city
    fort = state.cities[city].fort
    sheltered = _sheltered(game, defender)
    attack = steps(state, attacker, defender)
    defence = steps(state, defender, attacker, fort if sheltered else 0)
    won, tries = _contest(game, ((attacker, attack[-1]), (defender, defence[-1])), state.name(city))
    rates = loss_rates(rules, attacker, defender, fort, won=won)
    defender_raw = _raw_loss(game, defender, attacker, rates[1])
    attacker_raw = _raw_loss(game, attacker, defender, rates[0])
    attacker_lost, defender_lost = blended(rules, (attacker, attacker_raw.raw), (defender, defender_raw.raw))
    winner, loser = (attacker, defender) if won else (defender, attacker)
    game.emit(
        events.Battle(
            city=state.name(city),
            fort=fort,
            attacker=_fighter(attacker, attack, attacker_raw, attacker_lost),
            defender=_fighter(defender, defence, defender_raw, defender_lost),
            row=outmanned_row(state.rules.combat, attacker.size, defender.size),
            fort_bonus=sheltered,
            guide=guide(attack[-1], defence[-1]),
            die=die(attack[-1], defence[-1]),
            tries=tries,
            winner=winner.side,
            vp=rules.victory_vp,
        )
    )
    for army, loss in ((attacker, attacker_lost), (defender, defender_lost)):
        army.size, army.supply, army.fought = army.size - loss, max(0, army.supply - 1), True
    winner.experience = min(TOP, winner.experience + 1)
    state.sides[winner.side].vp += rules.victory_vp
    if loser.size < rules.shattered_below or (won and not state.ways_out(loser)):
        _surrender(game, loser, winner)
    elif won:
        retreat(game, defender)
    else:
        fall_back(game, attacker, attacker.city)
    if not won:
        _rally(game, defender)
    return won


def _sheltered(game: Turn, army: Army) -> bool:
    """CWS-36. Every leader rolls, even one who cannot succeed, or the roll itself would tell on him."""
    if army.moved or not game.state.cities[army.city].fort:
        return False
    if not army.fought:
        return True
    most = max(0, army.rating - game.state.rules.combat.outstanding_above)
    purpose = f"{army.leader} mans the fort again, on {most} or less"
    roll = game.roll(
        purpose, sides=10, seat=army.side, to=army.side, rule="CWS-36", good="low" if most else ""
    )
    roll.outcome = "yes" if roll.natural <= most else "no"
    return roll.natural <= most


def _contest(game: Turn, values: Sequence[tuple[Army, int]], place: str) -> tuple[bool, int]:
    """Whether the attacker, who is named first, wins, and at which try (CWS-38)."""
    sides, tries = die(*(value for _, value in values)), 0
    while True:
        tries += 1
        hit, held = [_scores(game, army, scores_on(value), sides, place) for army, value in values]
        if hit != held:
            return hit, tries


def _scores(game: Turn, army: Army, most: int, sides: int, place: str) -> bool:
    purpose = f"{army.title} at {place}, on {most} or less"
    roll = game.roll(purpose, sides=sides, seat=army.side, rule="CWS-38", good="low")
    roll.outcome = "scores" if roll.natural <= most else "fails"
    return roll.natural <= most


def _raw_loss(game: Turn, army: Army, foe: Army, rate: Decimal) -> RawLoss:
    mean = round(rate * foe.size)
    luck, roll = uniform(game, f"Losses of {army.title}", army.side, "CWS-39", "low", count=12)
    raw = round(mean + (luck - Decimal("5.5")) * Decimal(round(mean * (1 - rate))).sqrt())
    roll.outcome = f"{max(0, raw) * 100:,} men before blending"
    return RawLoss(rate, mean, raw)


def _fighter(army: Army, values: list[int], raw: RawLoss, loss: int) -> events.Fighter:
    return events.Fighter(
        seat=army.side,
        army=army.title,
        size=army.size,
        steps=values,
        out_of_supply=not army.supply,
        rate=f"{raw.rate.normalize():f}",
        mean=raw.mean,
        raw=raw.raw,
        loss=loss,
        percent=100 * loss // army.size,
    )


def _surrender(game: Turn, loser: Army, winner: Army) -> None:
    state, rules = game.state, game.state.rules.losses
    del state.armies[loser.number]
    if loser.leader in dict(state.rules.sides[loser.side].leaders):
        state.sides[loser.side].lost_leaders.append(loser.leader)
    state.sides[winner.side].vp += rules.surrender_vp
    winner.supply = min(TOP, winner.supply + loser.supply)
    shattered = loser.size < rules.shattered_below
    game.emit(
        events.Surrendered(
            seat=loser.side, army=loser.title, size=loser.size, shattered=shattered, vp=rules.surrender_vp
        )
    )


def _rally(game: Turn, army: Army) -> None:
    if army.order:
        purpose = f"{army.leader} still marches, on {army.rating} or less"
        roll = game.roll(purpose, sides=11, seat=army.side, to=army.side, rule="CWS-44", good="low")
        roll.outcome = "yes" if roll.natural <= army.rating else "no"
        if roll.natural > army.rating:
            lose_march(game, army, "CWS-44")
