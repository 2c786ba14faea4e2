"""The month from its first call to its last, and what a seat can answer ahead of it (EIA-33)."""

from dataclasses import replace

from adjudicator.engine import Ask, Game, Seat, Step

from .combat.engage import fights_ahead
from .display import unread_boxes
from .economy import Collect, card_ask, economic_ask, make_up_drift
from .months import SET_UP, ends_quarter, later, spelt
from .politics.allies import allies_ahead
from .politics.diplomacy import Diplomacy, political_ask
from .politics.peace import terms_ask
from .politics.war import Declarations
from .powers import SEATS
from .state import PHASES, Campaign, Phase, board_of
from .turns import REINFORCEMENT, Begin, Turns, turn_ask
from .victory import judge_victory


class NewMonth(Step[Campaign]):
    """Begins a month, and schedules its phases from this one on."""

    phase: Phase = "political"
    """A game that moves here may start part of the way through a month."""

    def run(self, game: Game[Campaign]) -> None:
        state = game.state
        state.phase, state.begun = self.phase, {}
        state.truces = {each: until for each, until in state.truces.items() if until > state.month}
        game.begin_turn(spelt(state.month))
        make_up_drift(game)
        phases: dict[Phase, list[Step[Campaign]]] = {
            "political": [Declarations(), Begin(seats=tuple(SEATS), heading="political"), Diplomacy()],
            "reinforcement": [Turns(phase="reinforcement")],
            "naval": [Turns(phase="naval")],
            "land": [Turns(phase="land")],
            "economic": [Collect()] if ends_quarter(state.month) else [],
        }
        game.next(
            *(step for phase in PHASES[PHASES.index(self.phase) :] for step in phases[phase]), EndMonth()
        )


class EndMonth(Step[Campaign]):
    """Ends the game if somebody has won, and otherwise starts the next month."""

    def run(self, game: Game[Campaign]) -> None:
        if not judge_victory(game):
            game.state.month, game.state.combined = later(game.state.month), []
            game.next(NewMonth())


def ahead(view: Campaign, seat: Seat) -> list[Ask]:
    if view.turn == SET_UP:
        return []
    routine = [
        political_ask(),
        *(turn_ask(view, seat, "reinforcement", about) for each, about in REINFORCEMENT if each == seat),
        turn_ask(view, seat, "naval"),
        turn_ask(view, seat, "land"),
        *([economic_ask(view, seat)] if ends_quarter(view.month) else []),
    ]
    left = PHASES[PHASES.index(view.phase) :]
    asks = [ask for ask in routine if ask.name in left and ask.heading not in view.begun.get(seat, ())]
    rare: list[Ask] = []
    if view.phase == "political":
        setup = replace(board_of(view).ask(view, seat, "minor setup"), about=Ask.ANYWHERE)
        wars_to_come = "political" not in view.begun.get(seat, ())
        rare += [*(allies_ahead() if wars_to_come else ()), terms_ask(view), setup]
    if view.phase != "economic":
        rare += [*fights_ahead(view, seat), *board_of(view).ahead(view, seat)]
    if ends_quarter(view.month) and unread_boxes(view, seat):
        rare.append(card_ask(()))
    return asks + [replace(ask, listed=False) for ask in rare]
