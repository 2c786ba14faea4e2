"""Taking a city (CWS-29)."""

from .events import Captured
from .standing_orders import AlwaysRaze
from .state import Army, Turn, enemy_of


def capture(game: Turn, army: Army, *, fought: bool) -> None:
    """The army takes the city where it stands, unless its side holds that already."""
    state, seat = game.state, army.side
    city, enemy = state.cities[army.city], state.sides[enemy_of(seat)]
    if city.side == seat:
        return
    before, value, prize = city.fort, state.value(army.city), 0
    razed = bool(before) and not fought and any(order.raze for order in state.always(seat, AlwaysRaze))
    city.side = "union" if seat == "union" else "rebel"
    city.fort = 0 if razed else max(0, before - 1) if fought else before
    if capital := enemy.capital == army.city:
        prize = state.rules.marching.capital_vp
        enemy.capital, enemy.vp = None, enemy.vp - prize
    state.sides[seat].vp += value + prize
    game.emit(
        Captured(
            seat=seat,
            army=army.title,
            city=state.name(army.city),
            value=value,
            fort_before=before,
            fort=city.fort,
            razed=razed,
            capital=capital,
            capital_vp=prize,
        )
    )
