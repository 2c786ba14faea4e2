"""Rail arrivals and marches (CWS-25 to CWS-28, CWS-43)."""

from adjudicator.engine import Step

from .battle import fight
from .capture import capture
from .events import Marched, Railed
from .headquarters import unseal
from .numbers import TOP
from .orders import March, Rail
from .state import SEATS, Army, Trace, Turn, War, enemy_of


class Trains(Step[War]):
    """The step in which the armies that went by rail arrive."""

    def run(self, game: Turn) -> None:
        state = game.state
        for army in (army for seat in SEATS for army in state.armies_of(seat)):
            if isinstance(order := army.order, Rail):
                unseal(game, army.side, order)
                game.emit(
                    Railed(
                        seat=army.side,
                        army=army.title,
                        start=state.name(army.city),
                        end=state.name(order.city),
                    )
                )
                state.trail.append(Trace(kind="rail", side=army.side, start=army.city, end=order.city))
                army.city, army.order, army.riding, army.moved = order.city, None, False, True
                capture(game, army, fought=False)


def _time(game: Turn, army: Army) -> int:
    """These rolls are hidden: beside the order of march they would give the leader's rating away."""
    rules, seat = game.state.rules.marching, army.side
    modifiers = {"base": rules.time, "large": int(army.size > rules.slow_above)}
    pace = game.roll(
        f"March time of {army.title}",
        sides=4,
        seat=seat,
        modifiers=modifiers,
        to=seat,
        rule="CWS-26",
        good="low",
    )
    dash = game.roll(
        f"{army.leader} hurries, on {army.rating} or less",
        sides=10,
        seat=seat,
        to=seat,
        rule="CWS-26",
        good="low",
    )
    time = max(1, pace.total - (army.rating // 2 if dash.natural <= army.rating else 0))
    pace.outcome, dash.outcome = f"time {pace.total}", f"time {time}"
    return time


class Marches(Step[War]):
    """The step that settles the order in which the armies march."""

    def run(self, game: Turn) -> None:
        marching = [army for _, army in sorted(game.state.armies.items()) if army.order]
        queue = sorted((not army.supply, _time(game, army), army.number) for army in marching)
        game.next(*(SetOut(army=number) for _, _, number in queue))


class SetOut(Step[War]):
    """One army's march, as far as its arrival or its first battle."""

    army: int

    def run(self, game: Turn) -> None:
        state, army = game.state, game.state.armies.get(self.army)
        if army is None or not isinstance(order := army.order, March):
            return
        unseal(game, army.side, order)
        army.order, army.moved, army.supply = None, True, max(0, army.supply - 1)
        attacks = bool(state.armies_in(order.city, enemy_of(army.side)))
        game.emit(
            Marched(
                seat=army.side,
                army=army.title,
                start=state.name(army.city),
                end=state.name(order.city),
                attacks=attacks,
            )
        )
        if attacks:
            state.trail.append(Trace(kind="battle", side=army.side, start=army.city, end=order.city))
            game.next(Assault(army=self.army, city=order.city))
        else:
            _arrive(game, army, order.city, fought=False)


class Assault(Step[War]):
    """One battle, with the lowest-numbered defender. The attacker keeps its own city until it has won."""

    army: int
    city: str

    def run(self, game: Turn) -> None:
        state, army = game.state, game.state.armies[self.army]
        defender, *others = state.armies_in(self.city, enemy_of(army.side))
        if not fight(game, army, defender):
            state.trail.append(Trace(kind="attack", side=army.side, start=army.city, end=self.city))
        elif others:
            game.next(self)
        else:
            game.next(Occupy(army=self.army, city=self.city))


class Occupy(Step[War]):
    """The winner enters the city once its last defender has gone."""

    army: int
    city: str

    def run(self, game: Turn) -> None:
        _arrive(game, game.state.armies[self.army], self.city, fought=True)


def _arrive(game: Turn, army: Army, city: str, *, fought: bool) -> None:
    game.state.trail.append(Trace(kind="move", side=army.side, start=army.city, end=city))
    army.city, found = city, 1
    while game.happens(
        f"{army.title} forages",
        100 * game.state.rules.marching.forage,
        seat=army.side,
        to=army.side,
        rule="CWS-27",
        good="low",
    ):
        found += 1
    army.supply = min(TOP, army.supply + found)
    capture(game, army, fought=fought)
