"""Supply, income and victory points (CWS-45 to CWS-47)."""

from adjudicator.engine import Seat

from .events import Account, Accounts, Deserted, Ration, Supplied
from .state import SEATS, Army, Turn, War, enemy_of


def feed(state: War, army: Army) -> Ration:
    side, before, price = state.sides[army.side], army.supply, state.supply_price(army)
    paid = price is not None and price <= side.cash
    side.cash -= price if price and paid else 0
    used = state.month not in state.rules.upkeep.harvest_months and army.city not in state.sea_ports()
    blockaded = state.fleet_lies(enemy_of(army.side), army.city)
    army.supply = max(0, before + paid - used - blockaded)
    return Ration(
        army=army.title,
        before=before,
        cost=price or 0,
        paid=paid,
        used=int(used),
        blockaded=blockaded,
        supply=army.supply,
    )


def supply(game: Turn, seat: Seat) -> None:
    state, rules, armies = game.state, game.state.rules.upkeep, game.state.armies_of(seat)
    if not armies:
        return
    game.emit(Supplied(seat=seat, armies=[feed(state, army) for army in armies]), to=seat)
    # Every army has a die, so that the count of hidden rolls does not tell how many are starving.
    purpose = f"Desertion if unsupplied, on {rules.desertion_percent} or less"
    roll = game.roll(purpose, dice=len(armies), sides=100, seat=seat, to=seat, rule="CWS-45")
    at_risk = [
        (army, face)
        for army, face in zip(armies, roll.faces, strict=True)
        if not army.supply and army.size > rules.desertion_above
    ]
    deserting = [army for army, face in at_risk if face <= rules.desertion_percent]
    roll.summed, roll.good = False, "high" if at_risk else ""
    roll.outcome = ", ".join(army.title for army in deserting) or "none"
    for army in deserting:
        left = max(1, round(army.size * rules.after_desertion))
        game.emit(Deserted(seat=seat, army=army.title, lost=army.size - left))
        army.size = left


def income_parts(state: War, seat: Seat) -> tuple[int, int, int]:
    """From cities, from the capital, and from off the map."""
    return (
        sum(map(state.value, state.held_by(seat))),
        state.rules.upkeep.capital_income if state.sides[seat].capital else 0,
        state.rules.sides[seat].off_map_income * state.options.balance,
    )


def _account(state: War, seat: Seat) -> Account:
    rules, side = state.rules.upkeep, state.sides[seat]
    parts, cities, before, raided = income_parts(state, seat), len(state.held_by(seat)), side.vp, side.raided
    bonus = sum(vp for least, vp in rules.city_bonuses if cities >= least)
    side.income, side.raided = sum(parts), 0
    side.cash = max(0, min(side.cash, rules.most_cash) + side.income - raided)
    side.vp = max(0, round(rules.vp_kept * before + rules.vp_gained * (side.income + cities)) + bonus)
    return Account(
        seat=seat,
        cities=cities,
        city_income=parts[0],
        capital_income=parts[1],
        off_map_income=parts[2],
        income=side.income,
        raided=raided,
        cash=side.cash,
        vp_before=before,
        city_bonus=bonus,
        vp=side.vp,
    )


def settle_accounts(game: Turn) -> None:
    game.emit(Accounts(sides=[_account(game.state, seat) for seat in SEATS]))
