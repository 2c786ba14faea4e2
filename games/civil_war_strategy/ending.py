"""The end of the war (CWS-49)."""

from adjudicator.engine import Seat

from .events import Decided
from .state import SEATS, Turn, War, date_name, enemy_of


def _claims(state: War, seat: Seat) -> list[tuple[bool, str]]:
    """Lines 1 to 5, each with whether it holds for this side."""
    rules, options, enemy = state.rules.victory, state.options, enemy_of(seat)
    own, other, cities = state.sides[seat], state.sides[enemy], len(state.held_by(seat))
    men, enemy_men = state.strength(seat), state.strength(enemy)
    return [
        (not enemy_men, "the enemy has no army left"),
        (options.end_capital and bool(own.capital) and not other.capital, "the enemy's capital has fallen"),
        (options.end_cities and cities >= rules.cities, f"it holds {cities} cities"),
        (
            options.end_income and own.income >= rules.income_share * (own.income + other.income),
            f"it has an income of {own.income} against {other.income}",
        ),
        (
            options.end_strength and men > rules.strength_ratio * enemy_men,
            f"it has {men * 100:,} men against {enemy_men * 100:,}",
        ),
    ]


def judge(game: Turn) -> bool:
    """End the game if a side has won."""
    state, rules = game.state, game.state.rules.victory
    for line, (union, rebel) in enumerate(zip(*(_claims(state, seat) for seat in SEATS), strict=True), 1):
        if union[0] != rebel[0]:
            seat, reason = ("union", union[1]) if union[0] else ("rebel", rebel[1])
            _finish(game, seat, line, rules.winner_vp + (rules.no_army_vp if line == 1 else 0), reason)
            return True
    if state.date < state.rules.calendar.end:
        if game.is_last_turn:
            _stop_early(game)
        return game.is_last_turn
    for side in state.sides.values():
        side.vp = round(side.vp * rules.vp_at_time)
    _finish(game, "rebel", 6, 0, f"the Rebels have held out until {date_name(state.date)}")
    return True


def _stop_early(game: Turn) -> None:
    """Holding out for a shortened war proves nothing, so victory points decide."""
    points = {seat: game.state.sides[seat].vp for seat in SEATS}
    winners = [seat for seat in SEATS if points[seat] == max(points.values())]
    score = f"the Union has {points['union']} VP against {points['rebel']}"
    game.finish(winners, f"play ends in {date_name(game.state.date)}, and {score}", rule="CWS-49")


def _finish(game: Turn, seat: Seat, line: int, bonus: int, reason: str) -> None:
    game.state.sides[seat].vp += bonus
    game.finish([seat], reason, rule="CWS-49")
    game.emit(
        Decided(seat=seat, line=line, bonus=bonus, vp={each: game.state.sides[each].vp for each in SEATS})
    )
