"""The `computer` player: minimax with alpha-beta pruning over whole turns.

A ply is one seat's turn, and its branches are the plans of the stances. With more than two seats, all the
others are taken to play against this one. Future weather is taken to be clear.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from adjudicator.engine import Ask, Chance, Game, Order, Seat

from .. import phases
from ..state import War
from ..victory import verdict
from .draft import NO_DICE, Draft
from .judgement import WON, evaluate
from .plans import STANCES, plan

_WHIM = 8.0
"""Plans that are this close in value are chosen among by chance, so that games differ."""


class Spent(Exception):
    """The search has used all its nodes."""


class Search:
    """One seat's look ahead, with a count of the nodes that it has used."""

    def __init__(self, seat: Seat, nodes: float) -> None:
        self.seat, self.limit, self.nodes = seat, nodes, 0

    def plans(self, state: War, mover: Seat) -> Iterator[Draft]:
        """The distinct plans, each made only when the search asks for it."""
        seen: list[list[Order]] = []
        for stance in STANCES:
            self.nodes += 1
            if self.nodes > self.limit:
                raise Spent
            draft = plan(state, mover, stance)
            if draft.orders not in seen:
                seen.append(draft.orders)
                yield draft

    def value(
        self, played: Draft, depth: int, alpha: float = -inf, beta: float = inf, so_far: float = 0
    ) -> float:
        """What a turn is worth to the searching seat, looking `depth` more turns ahead.

        It is the sum over every position on the way, so that a gain put off is worth less than one taken now.
        """
        state, active = played.state, played.state.active
        later = active[active.index(played.seat) + 1 :]
        if self.seat not in active:
            return -WON - depth
        if ending := verdict(state, round_over=not later):
            return -WON - depth if self.seat not in ending.winners else WON / len(ending.winners) + depth
        so_far += evaluate(state, self.seat)
        if not depth:
            return so_far
        state, mover = state.known_to(self.seat), (later or active)[0]
        if not later:
            state.round, state.weather = state.round + 1, "clear"
        phases.begin(Game(state, NO_DICE), mover)
        for reply in self.plans(state, mover):
            value = self.value(reply, depth - 1, alpha, beta, so_far)
            if mover == self.seat:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if mover == self.seat else beta


@dataclass(frozen=True)
class Searcher:
    """A computer player that searches ever deeper until its effort is spent."""

    depth: int
    """Turns searched, the seat's own among them."""
    effort: int = 2500
    """The limit on nodes, times the units on the map: a node costs more in a crowded game."""

    def __call__(self, view: War, seat: Seat, ask: Ask, chance: Chance) -> list[Order]:
        search = Search(seat, max(len(STANCES), self.effort // len(view.units)))
        options = [(draft, _WHIM * chance.fraction()) for draft in search.plans(view, seat)]
        for depth in range(self.depth if len(options) > 1 else 0):
            best, alpha = 0, -inf
            try:
                for number, (draft, whim) in enumerate(options):
                    if (value := search.value(draft, depth, alpha - whim)) > alpha - whim:
                        best, alpha = number, value + whim
            except Spent:
                break
            # The best plan so far is searched first, which prunes most.
            options.insert(0, options.pop(best))
        return options[0][0].orders
