"""Combat values, odds and rates of loss, with no dice (CWS-30 to CWS-39)."""

from decimal import Decimal

from .numbers import Combat, Losses
from .state import Army, War


def outmanned_row(rules: Combat, attackers: int, defenders: int) -> int:
    """The row of the table in CWS-33."""
    slight, clear, heavy, extreme = rules.ratios
    if attackers * extreme <= defenders:
        return 1
    if attackers >= defenders * extreme:
        return 8
    behind = sum(attackers * ratio < defenders for ratio in (slight, heavy))
    return 4 - behind + sum(attackers > defenders * ratio for ratio in (slight, clear, heavy))


def _outmanned(rules: Combat, value: int, row: int, *, defending: bool) -> int:
    up, down, top = value + rules.outmanned, value - rules.outmanned, rules.highest
    column = (top, up, up, value, down, down, 1, 1) if defending else (1, 1, down, value, value, up, up, top)
    return column[row - 1]


def _base(state: War, size: int, *, defending: bool) -> int:
    rules, realism = state.rules.combat, state.rules.realism
    plain = -(-size // rules.men_per_point)
    if not defending:
        return plain
    rate, plus = (realism.defence, realism.defence_plus) if state.options.realism else (rules.defence, 1)
    return max(plain + 1, round(rate * size + plus))


def steps(state: War, army: Army, foe: Army, fort: int | None = None) -> list[int]:
    """The army's value after each step. A defender is given the fort level that counts for it."""
    rules, defending, lean = state.rules.combat, fort is not None, state.options.balance - 3
    values: list[int] = []

    def step(value: int | Decimal) -> int:
        values.append(min(rules.highest, max(1, round(value))))
        return values[-1]

    value = step(_base(state, army.size, defending=defending))
    skill = 0 if foe.size > rules.overwhelmed * army.size else rules.skill * (army.rating + army.experience)
    value = step(value + skill + (army.experience >= rules.elite))
    value = step(Decimal(value) / 2 if army.size < rules.small else value)
    row = outmanned_row(rules, *((foe.size, army.size) if defending else (army.size, foe.size)))
    value = step(_outmanned(rules, value, row, defending=defending))
    value = step(value if army.supply else Decimal(value) / 2)
    value = step(value + state.rules.balance.combat * max(0, lean if army.side == "union" else -lean))
    if fort is not None:
        step(value * (1 + fort))
    return values


def guide(attack: int, defence: int) -> int:
    return max(1, 100 * attack // (attack + defence))


def die(attack: int, defence: int) -> int:
    return 2 * (max(attack, defence) + 1)


def scores_on(value: int) -> int:
    return 2 * value + 1


def true_chance(attack: int, defence: int) -> float:
    """How often the attacker really wins under CWS-38."""
    sides = die(attack, defence)
    wins = scores_on(attack) * (sides - scores_on(defence))
    return wins / (wins + scores_on(defence) * (sides - scores_on(attack)))


def loss_rates(rules: Losses, attacker: Army, defender: Army, fort: int, *, won: bool) -> list[Decimal]:
    """What the attacker and then the defender lose, as shares of the other's size (CWS-39)."""
    rates = (
        (rules.attacker + rules.attacker_per_fort * fort) * (1 if won else rules.attacker_beaten),
        (rules.defender - rules.defender_per_fort * fort) * (rules.defender_beaten if won else 1),
    )
    return [
        min(Decimal(1), max(Decimal(0), rate * (rules.large if army.size > rules.large_above else 1)))
        for army, rate in zip((attacker, defender), rates, strict=True)
    ]


def blended(rules: Losses, attacker: tuple[Army, int], defender: tuple[Army, int]) -> tuple[int, int]:
    """The attacker's and the defender's losses, from each army and its raw loss (CWS-39)."""
    (attacking, attacker_raw), (defending, defender_raw) = attacker, defender
    attacker_lost = max(1, round((1 - rules.blend) * attacker_raw + rules.blend * defender_raw))
    defender_lost = max(1, round((1 - rules.blend) * defender_raw + rules.blend * attacker_lost))
    attacker_lost = min(attacker_lost, rules.attacker_cap * defender_lost)
    defender_lost = min(defender_lost, rules.defender_cap * attacker_lost)
    return min(attacker_lost, attacking.size - 1), min(defender_lost, defending.size - 1)
