"""How the computer judges a position: the odds of battles, and what cities are worth."""

from collections.abc import Sequence

from adjudicator.engine import Seat

from ..combat import steps, true_chance
from ..odds import guessed
from ..state import Army, War, enemy_of

_EXPERIENCE = 2
"""What an enemy army is taken to have."""
_CAPITAL = 150
_CITY = 8
"""What any city is worth beyond its income: a recruiting place, a line of retreat, a step to victory."""


class Appraisal:
    """One side's reading of the position, with the enemy's secrets guessed at."""

    def __init__(self, state: War, seat: Seat) -> None:
        self.state, self.seat, self.enemy = state, seat, enemy_of(seat)
        self.board = state.rules.board()
        self.foes = [
            guessed(state, foe).model_copy(update={"experience": _EXPERIENCE})
            for foe in state.armies_of(self.enemy)
        ]

    def foes_in(self, city: str) -> list[Army]:
        return [foe for foe in self.foes if foe.city == city]

    def foes_near(self, city: str, reach: int = 1) -> list[Army]:
        return [foe for foe in self.foes if 0 < self.board.distance(foe.city, city) <= reach]

    def storms(self, attacker: Army, defenders: Sequence[Army], city: str) -> float:
        """The chance that the attacker beats all of these, one after another."""
        chance, army = 1.0, attacker.model_copy()
        for defender in defenders:
            army.supply = max(0, army.supply - 1)
            fort = self.state.cities[city].fort if defender.city == city else 0
            chance *= true_chance(
                steps(self.state, army, defender)[-1], steps(self.state, defender, army, fort)[-1]
            )
            army.size = max(1, army.size - defender.size // 8)
        return chance

    def danger(self, city: str, garrison: Sequence[Army], reach: int = 1) -> float:
        """The chance that the city falls, if the worst of the armies in reach attacks it."""
        return max((self.storms(foe, garrison, city) for foe in self.foes_near(city, reach)), default=0.0)

    def worth(self, city: str) -> float:
        capitals = [side.capital for side in self.state.sides.values()]
        hostile = self.state.cities[city].side != "neutral"
        prize = _CAPITAL if city in capitals else 0
        return self.state.value(city) * (1.5 if hostile else 1) + _CITY + prize

    def prizes(self, army: Army) -> dict[str, float]:
        """What the army could hope to gain at each city that its side does not hold."""
        return {
            key: self.worth(key) * self.storms(army, self.foes_in(key), key) ** 2
            for key, city in self.state.cities.items()
            if city.side != self.seat
        }

    def pull(self, city: str, prizes: dict[str, float]) -> float:
        """How good a place this is to march on from."""
        return max(
            (
                prize * 0.6 ** self.board.distance(city, goal)
                for goal, prize in prizes.items()
                if goal != city
            ),
            default=0.0,
        )

    def to_front(self, city: str) -> int:
        """Marches to the nearer capital, between which wars are won."""
        capitals = [side.capital for side in self.state.sides.values() if side.capital]
        return min((self.board.distance(city, capital) for capital in capitals), default=0)
