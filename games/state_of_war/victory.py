"""Who has won, and the final score (SOW-26 to SOW-30)."""

from typing import NamedTuple

from adjudicator.engine import Game, Seat, listing

from .events import Result, Scored, Way
from .state import War

RULE: dict[Way, str] = {
    "elimination": "SOW-26",
    "territory": "SOW-27",
    "economy": "SOW-28",
    "score": "SOW-29",
}


class Verdict(NamedTuple):
    """How the game is won, and by whom."""

    way: Way
    winners: list[Seat]
    """Several make a draw."""


def _rich(state: War, seat: Seat) -> bool:
    tiles = len(state.tiles(seat))
    leads = all(tiles > len(state.tiles(other)) for other in state.players if other != seat)
    return state.players[seat].gold >= state.rules.victory.gold and (
        leads or state.options.economy == "plain"
    )


def verdict(state: War, *, round_over: bool, last_round: bool = False) -> Verdict | None:
    active = state.active
    if len(active) < 2:
        return Verdict("elimination", active)
    if not round_over:
        return None
    claims: dict[Way, list[Seat]] = {
        "territory": [seat for seat in active if len(state.tiles(seat)) >= state.tiles_needed],
        "economy": [seat for seat in active if _rich(state, seat)],
        "score": active if last_round or state.round >= state.rules.victory.rounds else [],
    }
    for way, seats in claims.items():
        if ranks := {seat: (state.score(seat), state.players[seat].gold) for seat in seats}:
            return Verdict(way, [seat for seat in seats if ranks[seat] == max(ranks.values())])
    return None


def _reason(state: War, way: Way, winners: list[Seat]) -> str:
    names = listing([seat.title() for seat in winners])
    if way == "elimination":
        return "no other army is left"
    if way == "territory":
        count = len(state.tiles(winners[0]))
        return f"{names} held {count} of the {len(state.land.resources)} resource tiles as the round ended"
    if way == "economy":
        return f"{names} held {state.players[winners[0]].gold} gold as the round ended"
    return f"{names} had the best score after round {state.round}, with ties going to gold"


def finish(game: Game[War], ending: Verdict) -> None:
    state, points = game.state, game.state.rules.score
    results = {}
    for seat, player in state.players.items():
        bonus = points.bonus if ending.winners == [seat] and player.losses < points.bonus_losses else 0
        results[seat] = Result(
            kills=player.kills,
            losses=player.losses,
            tiles=len(state.tiles(seat)),
            gold=player.gold,
            bonus=bonus,
            score=state.score(seat) + bonus,
        )
    state.to_move = None
    game.finish(ending.winners, _reason(state, *ending), rule=RULE[ending.way])
    game.emit(Scored(way=ending.way, results=results))
