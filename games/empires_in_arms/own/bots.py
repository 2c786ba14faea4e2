"""The `random` player for the own board. It invents its forces, and tries every kind of order."""

from collections.abc import Callable, Iterable, Iterator

from adjudicator.engine import Ask, Chance, Order, Seat

from ..combat.card import Percent
from ..combat.casualties import Lose
from ..combat.chits import Chit, CorpsName, open_to
from ..combat.plan import Clause, Driving, Guarding, Losing, Plan, Pursuing, Retreating, Staying
from ..combat.reserves import may_join
from ..combat.retiring import Retire
from ..combat.retreat import Retreat
from ..economy import Lend, Manipulate
from ..fight import CHEAPEST_FIRST
from ..phrases import Factors
from ..politics.allies import Respond, Summon
from ..politics.orders import Ally, Combine, OfferPeace, Sue, Support
from ..politics.war import Declare
from ..powers import SEATS
from ..state import Campaign
from ..turns import Place
from .forces import Fleets, Force, Reserves, StatedCorps, StatedFleet, StatedLeader
from .ledger import Income
from .muster import Object
from .orders import Attack, Breach, Conquer, Halt, SeaAttack
from .written import Marching, Placement, Sailing

_PLACES = ("Ulm", "Jena", "Eylau", "Wagram", "Talavera", "Leipzig", "Smolensk", "Toulouse")
_SEAS = ("Cadiz", "Brest", "Toulon", "Copenhagen")
_NUMERALS = ("I", "II", "III", "IV")


class _Player:
    """One seat's random answer to one call."""

    def __init__(self, view: Campaign, seat: Seat, ask: Ask, chance: Chance) -> None:
        self.view, self.seat, self.ask, self.chance = view, seat, ask, chance
        self.others = [other for other in SEATS if other != seat]
        self.enemies = [nation for nation in (*SEATS, *view.minors) if view.hostile(seat, nation)]
        self.friends = [other for other in self.others if view.allied(seat, other)]

    def one_in(self, odds: int) -> bool:
        return self.chance.below(odds) == 0

    def war(self) -> Iterator[Order]:
        view, target = self.view, self.chance.pick(self.others)
        if self.one_in(8) and not view.at_war(self.seat, target) and not view.truce_until(self.seat, target):
            yield Declare(targets=(target,))
        elif self.one_in(10) and (minor := self.chance.pick(list(view.names("minor")))) not in view.minors:
            yield Declare(targets=(minor,))

    def political(self) -> Iterator[Order]:
        other = self.chance.pick(self.others)
        if not self.view.at_war(self.seat, other):
            yield Ally(powers=(other,))
        elif self.one_in(2):
            yield (
                Sue(powers=(other,), any_terms=self.one_in(2))
                if self.one_in(2)
                else OfferPeace(powers=(other,))
            )
        if self.friends and self.one_in(2):
            yield Combine(powers=tuple(self.friends))
        for name, minor in self.view.minors.items():
            if not minor.controller and self.seat not in minor.enemies and self.one_in(4):
                yield Support(minor=name)

    def reinforcement(self) -> Iterator[Order]:
        if self.one_in(4):
            yield Placement(text=f"Add 2i to {self.chance.pick(_PLACES)} garrison")

    def naval(self) -> Iterator[Order]:
        if self.enemies and self.one_in(5):
            enemy, sea = self.chance.pick(self.enemies), self.chance.pick(_SEAS)
            yield Sailing(text=f"I: port -> off {sea}")
            yield Halt(enemy=enemy, place=sea)
            yield SeaAttack(defenders=(enemy,), place=sea, port=self.one_in(4))

    def land(self) -> Iterator[Order]:
        if not self.enemies or self.one_in(2):
            return
        enemy, place = self.chance.pick(self.enemies), self.chance.pick(_PLACES)
        yield Marching(text=f"2 I at home => {place} ({self.chance.pick(['F/3', 'F/auto', '$2'])})")
        if self.one_in(3):
            garrison = (Factors(count=1 + self.chance.below(8), kind="infantry"),)
            yield Breach(owner=enemy, city=place, fleches=self.chance.below(2), garrison=garrison)
        elif enemy not in SEATS and self.one_in(2):
            yield Conquer(minor=enemy)
        else:
            defenders = tuple(dict.fromkeys([enemy, self.chance.pick(self.enemies)]))
            features = self.chance.pick([(), (), (), ("river",), ("limited",), ("trivial",)])
            terrain = self.chance.pick(list(self.view.tables.terrain.rows))
            yield Attack.model_validate(
                {"defenders": defenders, "place": place, "terrain": terrain, "features": features}
            )

    def economic(self) -> Iterator[Order]:
        yield Income(money=20 + self.chance.below(40), manpower=10 + self.chance.below(20))
        if self.one_in(3):
            yield Manipulate(change=self.chance.pick([-1, 1, 2]))
        if self.friends and self.one_in(3):
            yield Lend(money=5, power=self.friends[0])

    def _corps(self, name: str) -> StatedCorps:
        factors = [Factors(count=3 + self.chance.below(12), kind="infantry")]
        for kind in ("militia", "cavalry", "guard", "artillery"):
            if self.one_in(3) and (kind != "artillery" or name == "I"):
                factors.append(Factors.model_validate({"count": 1 + self.chance.below(4), "kind": kind}))
        return StatedCorps(name=name, factors=tuple(factors))

    def _plan(self) -> Plan:
        clauses: list[Clause] = [
            Losing(kinds=("militia", "infantry")),
            Guarding(shift=1 + self.chance.below(2), whole=1),
            Staying(stays=not self.one_in(3)),
            Pursuing(pursues=not self.one_in(4)),
            Retreating(place=self.chance.pick(_PLACES)),
            Driving(goal=self.chance.pick(_PLACES)),
        ]
        return Plan(clauses=tuple(clause for clause in clauses if not self.one_in(3)) or (clauses[0],))

    def fight(self) -> Iterator[Order]:
        kinds = self.ask.kinds
        fight = self.view.fight_of(self.seat) if self.ask.name == "tactics" else self.view.battle
        corps = [self._corps(name) for name in _NUMERALS[: 1 + self.chance.below(4)]]
        rating = 1 + self.chance.below(5)
        leaders = [StatedLeader(name="Marshal", strategic=rating, tactical=rating, corps=3)][
            : self.chance.below(3)
        ]
        side = fight.side_of(self.seat)
        if Retire in kinds and self.one_in(12):
            yield Retire() if self.one_in(2) else Object(terrain="forest")
            return
        if Chit in kinds:
            tactic = self.chance.pick(open_to(fight, side))
            if tactic != "outflank":
                yield Chit(tactic=tactic)
            elif Force in kinds and leaders and len(corps) > 1 and len(side.nations) == 1:
                yield Chit(tactic=tactic, flank=(CorpsName(name="II"),))
            else:
                yield from self.ask.fallback or ()
        if Force in kinds:
            yield from Force(units=(*leaders, *corps)).meant(self.view, self.seat)
        if Reserves in kinds and self.one_in(5):
            enemy = fight.enemy(side)
            free = [
                each for each in self.friends if each not in enemy.powers and may_join(self.view, each, enemy)
            ]
            yield Reserves(ally=free[0]) if free else Reserves(units=(self._corps("V"),))
        if Fleets in kinds:
            for each in corps:
                yield Fleets(units=(StatedFleet(name=each.name, ships=5 + self.chance.below(26)),))
        if Plan in kinds:
            yield self._plan()

    def _has_foe_there(self) -> bool:
        nations = (nation for side in self.view.battle.sides for nation in side.nations)
        return any(self.view.foes(self.seat, nation) for nation in nations)

    def orders(self) -> Iterator[Order]:
        ask, chance = self.ask, self.chance
        if ask.name == "joining" and not self._has_foe_there():
            yield ask.choices[0]  # Only its minor is at war, and this player states no minor's corps.
            return
        if ask.choices:
            yield chance.pick(ask.choices)
        if Place in ask.kinds and self.one_in(4):
            yield Place(rank=1 + chance.below(7))
        routine: dict[str, Callable[[], Iterable[Order]]] = {
            "war": self.war,
            "political": self.political,
            "reinforcement": self.reinforcement,
            "minor setup": self.reinforcement,
            "naval": self.naval,
            "land": self.land,
            "economic": self.economic,
            "call to allies": lambda: [Summon()],
            "call to arms": lambda: [Respond(honours=not self.one_in(3))],
            "peace terms": lambda: ask.default,
            "casualties": lambda: [Lose(kinds=(chance.pick(CHEAPEST_FIRST),))],
            "retreat": lambda: [Retreat(place=chance.pick(_PLACES))],
            "card": lambda: [Percent(percent=15 * chance.below(4))] if Percent in ask.kinds else [],
            **dict.fromkeys(("tactics", "sea battle", "muster", "joining", "summons"), self.fight),
        }
        yield from routine.get(ask.name, tuple)()


def play_at_random(view: Campaign, seat: Seat, ask: Ask, chance: Chance) -> Iterable[Order]:
    return list(_Player(view, seat, ask, chance).orders())
