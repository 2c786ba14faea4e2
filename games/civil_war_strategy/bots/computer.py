"""The `computer` player: guard the capital, buy men, mass them, and attack at good odds."""

from adjudicator.engine import Ask, Chance, Order, Seat

from .. import fleet_orders, orders
from ..state import Army, War
from .appraisal import Appraisal
from .plan import Plan

_SAFE = 0.12
"""The chance of losing the capital to an attack that it will put up with."""
_GOOD_ODDS = 0.6


def computer(view: War, seat: Seat, ask: Ask, chance: Chance) -> list[Order]:
    if view.beaten is not None:
        return [_retreat(view, seat, view.armies[view.beaten])]
    return _Computer(view, seat, chance).orders()


def _retreat(view: War, seat: Seat, army: Army) -> Order:
    """To the capital if it can, and otherwise to where it is safest."""
    appraisal = Appraisal(view, seat)

    def merit(city: str) -> tuple[bool, float]:
        danger = appraisal.danger(city, [*view.armies_in(city, seat), army])
        return city == view.sides[seat].capital, appraisal.worth(city) * (1 - danger)

    return orders.Retreat(army=army.number, city=max(view.ways_out(army), key=merit))


class _Computer:
    """One turn's planning, which keeps track of the capital's guards and the cities already aimed at."""

    def __init__(self, view: War, seat: Seat, chance: Chance) -> None:
        self.plan, self.seat, self.chance = Plan(view, seat), seat, chance
        self.state = self.plan.state
        self.appraisal = Appraisal(self.state, seat)
        self.capital = self.state.sides[seat].capital
        self.guards: set[int] = set()
        self.claimed: set[str] = set()

    def orders(self) -> list[Order]:
        # Resupply costs half as much as the supply that leftover cash buys, so no cash is left over.
        for army in self._by_size():
            self.plan.add(orders.Resupply(army=army.number))
        self._guard_capital()
        self._recruit()
        self._fleet()
        for army in self._by_size():
            if not army.busy and army.number in self.state.armies:
                self._command(army)
        return self.plan.orders

    def _by_size(self) -> list[Army]:
        return sorted(self.plan.idle(), key=lambda army: -army.size)

    def _guard_capital(self) -> None:
        capital, appraisal = self.capital, self.appraisal
        if capital is None or not appraisal.foes_near(capital):
            return
        garrison: list[Army] = []
        for army in sorted(self.plan.idle(), key=lambda army: (army.city != capital, -army.size)):
            if appraisal.danger(capital, garrison) <= _SAFE:
                return
            if (
                army.city == capital
                or self.plan.add(orders.Rail(army=army.number, city=capital))
                or self.plan.add(orders.March(army=army.number, city=capital))
            ):
                garrison.append(army)
                self.guards.add(army.number)
                if army.city == capital and appraisal.danger(capital, garrison) > _SAFE:
                    self.plan.add(orders.Fortify(army=army.number))

    def _recruit(self) -> None:
        """A new army wherever one is of use, since it brings more men; the rest to the army at the front."""
        state, cost = self.state, self.state.rules.recruiting.cost
        places = sorted(state.sides[self.seat].offers, key=self.appraisal.to_front)
        pressed = self.capital in places and self.capital and self.appraisal.foes_near(self.capital)
        for city in [] if pressed else places:
            if not state.armies_in(city, self.seat) and not state.isolated(city):
                self.plan.add(orders.Recruit(city=city))
        for city in sorted(places, key=lambda city: city != self.capital) if pressed else places:
            largest = max(state.armies_in(city, self.seat), key=lambda army: army.size, default=None)
            if times := min(self.plan.hq.spendable // cost, 200):
                self.plan.add(
                    orders.Recruit(city=city, times=times, army=largest.number if largest else None)
                )

    def _fleet(self) -> None:
        state, fleet = self.state, self.state.sides[self.seat].fleet
        rival = state.sides[self.appraisal.enemy].fleet
        if not fleet or self.plan.add(fleet_orders.Invade()):
            return
        if rival and fleet.wooden + 2 * fleet.ironclads >= 2 * (rival.wooden + 2 * rival.ironclads):
            self.plan.add(
                fleet_orders.Sail(port=rival.at) if rival.at in state.cities else fleet_orders.Raid()
            )
        elif fleet.at in state.cities and not (rival and rival.at not in state.cities):
            self.plan.add(fleet_orders.Raid())

    def _command(self, army: Army) -> None:
        prizes = {city: prize for city, prize in self.appraisal.prizes(army).items() if self._open(city)}
        scores = {city: self._score(army, city, prizes) for city in (army.city, *self.state.links(army.city))}
        best = max(scores, key=lambda city: scores[city] + self.chance.fraction())
        if army.number in self.guards:
            self._train(army)
        elif best != army.city and self.state.cities[best].side != self.seat:
            self._march(army, best)
        elif not (self._mass(army) or self._reinforce(army, scores[best]) or self._march(army, best)):
            self._train(army)

    def _open(self, city: str) -> bool:
        return city not in self.claimed or city == self.state.sides[self.appraisal.enemy].capital

    def _score(self, army: Army, city: str, prizes: dict[str, float]) -> float:
        appraisal, foes = self.appraisal, self.appraisal.foes_in(city)
        odds = appraisal.storms(army, foes, city)
        if odds < _GOOD_ODDS and prizes.get(city, 0) < appraisal.worth(city) / 10:
            return -1000.0
        friends = [
            each for each in self.state.armies_in(city, self.seat) if each is not army and not each.order
        ]
        danger = appraisal.danger(city, [*friends, army])
        score = appraisal.pull(city, prizes) - danger * (5 + army.size / 20)
        if city in prizes:
            score += appraisal.worth(city) + sum(foe.size for foe in foes) / 10
        elif city == army.city and appraisal.foes_near(city):
            score += appraisal.worth(city) * max(0.0, appraisal.danger(city, friends) - danger) / 3
        return odds * score - (1 - odds) * (10 + army.size / 8)

    def _march(self, army: Army, city: str) -> bool:
        self.claimed.add(city)
        return city != army.city and self.plan.add(orders.March(army=army.number, city=city))

    def _mass(self, army: Army) -> bool:
        """Join armies that stand together near the enemy, since each fights alone."""
        together = tuple(each.number for each in self.plan.idle() if each.city == army.city)
        return bool(self.appraisal.foes_near(army.city, 2)) and self.plan.add(orders.Join(armies=together))

    def _reinforce(self, army: Army, prospects: float) -> bool:
        """Send an army with little to do towards the main army."""
        armies = self.state.armies_of(self.seat)
        main = max(armies, key=lambda each: each.size / (1 + self.appraisal.to_front(each.city)))
        if main is army or prospects > 10 + army.size / 10:
            return False
        goal: str = getattr(main.order, "city", main.city)
        goal = goal if self.state.cities[goal].side == self.seat else main.city
        if self.appraisal.board.distance(army.city, goal) > 1 and self.plan.add(
            orders.Rail(army=army.number, city=goal)
        ):
            return True
        route = self.appraisal.board.route(
            army.city, goal, lambda _, there: None if self.appraisal.foes_in(there) else 1
        )
        return bool(route and route.steps and self._march(army, route.steps[0]))

    def _train(self, army: Army) -> None:
        if self._mass(army):
            return
        free = self.state.unemployed(self.seat)
        best = max(free, key=lambda leader: free[leader], default=None)
        if best and free[best] - army.rating >= 4:
            self.plan.add(orders.Relieve(army=army.number, leader=best))
        else:
            self.plan.add(orders.Drill(army=army.number))
