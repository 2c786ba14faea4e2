"""Fighting a battle out on a copy of the state, with made-up dice, to estimate odds."""

from adjudicator.engine import Call, Chance, Game, Orders, Step

from ..fight import Fight
from ..state import Campaign
from .sea import Broadsides
from .tactics import ShowChits


class _Rehearsal(Game[Campaign]):
    """A game in which a trial battle is fought, with dice that count for nothing."""

    def __init__(self, state: Campaign, chance: Chance) -> None:
        super().__init__(state, chance)
        self.scheduled: list[Step[Campaign]] = []

    def next(self, *steps: Step[Campaign]) -> None:
        self.scheduled += steps


def rehearse(view: Campaign, fight: Fight, chance: Chance) -> Fight:
    """The fight as it ends. Its sides need their forces and chits; what their plans leave open falls back.

    Stand-in tables decide here, since nobody can be asked to read a card.
    """
    state = view.view(None)
    state.stand_ins, state.fight = "use", fight.model_copy(deep=True)
    for side in state.fight.sides:
        side.ready = True
    game = _Rehearsal(state, chance)
    agenda: list[Step[Campaign]] = [Broadsides() if fight.kind == "sea" else ShowChits()]
    while agenda:
        step = agenda.pop()
        if isinstance(step, Call):
            asks = step.ask(state).items()
            step.resolve(game, {seat: Orders(a.default if a.given is None else a.given) for seat, a in asks})
        else:
            step.run(game)
        agenda += reversed(game.scheduled)
        game.scheduled.clear()
    return state.fight
