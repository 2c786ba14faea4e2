"""The start and the end of any fight, and the fight's calls that can be answered ahead."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine import Ask, Game, Seat, Step

from ..conditions import signal_battle
from ..fight import Fight, Side
from ..powers import title
from ..state import Campaign, board_of
from .describe import party
from .events import FightBegan
from .intent import habits
from .reserves import joining_ask
from .sea import SeaBattle, sea_ask
from .siege import TryBreach, capitulation_ask
from .tactics import AlwaysDelegate, Tactics, tactics_ask


def side_of(state: Campaign, nations: Sequence[str]) -> Side:
    powers = [ruler for nation in nations if (ruler := state.ruler(nation))]
    return Side(powers=list(dict.fromkeys(powers)), nations=list(dict.fromkeys(nations)))


def sea_fight(state: Campaign, place: str, attackers: Sequence[str], defenders: Sequence[str]) -> Fight:
    return Fight(
        kind="sea", place=place, attacker=side_of(state, attackers), defender=side_of(state, defenders)
    )


def _label(state: Campaign, side: Side, enemy: Side) -> str:
    """A power with its minors goes by its own name. "The Allies" are never France, nor on both sides."""
    if len(side.powers) == 1:
        return state.name_of(side.nations[0] if len(side.nations) == 1 else side.decider)
    if "france" in side.powers:
        return "France's side"
    coalition = len(enemy.powers) == 1 or "france" in enemy.powers
    return "Allies" if coalition else f"{title(side.decider)}'s side"


def take_sides(state: Campaign, fight: Fight) -> None:
    """Settle who decides for each side, and what it is called."""
    for side in fight.sides:
        deputies = [order.ally for order in state.always(side.decider, AlwaysDelegate)]
        side.powers.sort(key=lambda seat: seat not in deputies)
        side.label = _label(state, side, fight.enemy(side))


class Engage(Step[Campaign]):
    """Fight this out, and hand the result to the board."""

    fight: Fight

    def run(self, game: Game[Campaign]) -> None:
        state = game.state
        fight = state.fight = self.fight.model_copy(deep=True)
        take_sides(state, fight)
        for side in fight.sides:
            side.plan = habits(state, side.decider, side.plan.summons)
            side.allied = {seat: habits(state, seat) for seat in side.powers[1:]}
        if not fight.announced:
            signal_battle(game, fight.defender.powers)
        if fight.kind == "siege":
            game.next(TryBreach(), Disengage())
            return
        attacker, defender = (party(state, side) for side in fight.sides)
        began = FightBegan(
            kind=fight.kind,
            place=fight.place,
            terrain=fight.terrain,
            river=fight.river,
            attacker=attacker,
            defender=defender,
        )
        game.emit(began, rule="EIA-10" if fight.kind == "sea" else "")
        game.next(SeaBattle() if fight.kind == "sea" else Tactics(), Disengage())


class Disengage(Step[Campaign]):
    """Hands a finished fight's results to the board, and clears the fight."""

    def run(self, game: Game[Campaign]) -> None:
        board_of(game.state).settle(game)
        game.state.fight = None


def fights_ahead(view: Campaign, seat: Seat) -> list[Ask]:
    asks = [ask(view, None, seat) for ask in (tactics_ask, sea_ask, joining_ask, capitulation_ask)]
    return [replace(ask, about=Ask.ANYWHERE) for ask in asks]
