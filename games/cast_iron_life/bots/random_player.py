"""The random player: orders of every kind, with no plan. Some are skipped, which tests that too."""

from collections.abc import Callable
from contextlib import suppress
from typing import get_args

from adjudicator.engine import Ask, Chance, Order, Refused, Seat

from .. import movement_orders as m
from .. import orders as o
from .. import strategic_orders as s
from ..pieces import Deal, Duty, Force, Unit
from ..plans import Always, Lot, Term
from ..state import World
from ..tables import AREAS, SUPPLIES

_DUTIES: tuple[Duty, ...] = get_args(Duty)
_AIMS: tuple[s.Aim, ...] = get_args(s.Aim)


class _RandomPlayer:
    """A maker of random orders for one nation's turn."""

    def __init__(self, view: World, seat: Seat, chance: Chance) -> None:
        self.view, self.rules, self.seat, self.chance, self.pick = view, view.rules, seat, chance, chance.pick
        self.nation = view.nations[seat]
        self.other = chance.pick([each for each in view.nations if each != seat])
        self.land = [place for place, owner in view.owners.items() if owner == seat] or list(view.owners)
        self.cities = view.cities_of(seat) or list(view.cities)
        self.foreign = [force for force in view.forces.values() if force.seat != seat]

    def lots(self, units: list[Unit]) -> tuple[Lot, ...]:
        return (Lot(item=self.pick(units).kind if units else self.pick(list(self.rules.units))),)

    def term(self) -> Term:
        pick, yes, percent = self.pick, not self.chance.below(2), 10 * self.chance.below(11)
        return pick(
            [
                Term(attacking=pick(("attack", "assault", "probe"))),
                Term(attacked=pick(("dig in", "hold"))),
                Term(days=1 + self.chance.below(4)),
                Term(disengage=percent),
                Term(retreat=percent),
                Term(cease_fire=yes),
                Term(reinforce=self.chance.below(7)),
                Term(join_attacks=yes),
                Term(advance=yes),
                Term(return_fire=yes),
                Term(supply=2 * percent),
                Term(forage=percent),
                Term(area=pick(AREAS), units=self.lots([])),
            ]
        )

    def for_force(self, force: Force, forces: list[Force]) -> Order:
        pick, name, grid, sea = self.pick, force.name, self.view.grid, self.rules.land.sea
        near = [place for place in grid.within(force.at, 3) if (place in sea) == (force.at in sea)]
        onset = m.Onset(helpers=(pick(forces).name,)[: self.chance.below(2)], terms=(self.term(),))
        goal = pick([each.at for each in self.foreign if each.at in near] or near)
        makers: list[Callable[[], Order]] = [
            lambda: m.Move(force=name, route=(pick(near),)),
            lambda: m.Move(force=name, route=(pick(near),)),
            lambda: m.Move(force=name, route=(goal,), onset=onset),
            lambda: m.Attack(force=name, onset=onset),
            lambda: m.Transfer(units=self.lots(force.units), force=name, to=pick(grid.neighbours(force.at))),
            lambda: m.Transfer(force=name, to=pick(forces).name),
            lambda: o.Resupply(force=name, level=self.chance.below(self.rules.supply.most_level + 1)),
            lambda: o.Forage(force=name),
            lambda: self.assign(force),
        ]
        return pick(makers)()

    def assign(self, force: Force | None) -> Order:
        duty, ports = self.pick(_DUTIES), self.view.ports_of(self.other)
        port = self.pick(ports) if ports and duty == "blockade" else None
        units = self.lots(force.units if force else self.nation.pool)
        return s.Assign(units=units, force=force.name if force else None, duty=duty, port=port)

    def withdraw(self) -> Order:
        duty, _, port = self.pick([*self.nation.duties, "garrisons"]).partition(" ")
        return s.Withdraw(duty=next(each for each in _DUTIES if each == duty), port=port or None)

    def buy(self, posts: list[str]) -> Order:
        items = [key for key, item in self.rules.items.items() if self.view.has(self.seat, item)]
        post = self.pick(posts) if self.chance.below(3) else None
        return o.Buy(
            count=1 + self.chance.below(3), item=self.pick(items or list(self.rules.items)), force=post
        )

    def national(self, posts: list[str]) -> list[Callable[[], Order]]:
        pick, view, pool, other = self.pick, self.view, self.nation.pool, self.other
        spares = [Lot(item=key) for key in self.nation.spares] or self.lots(pool)
        return [
            o.Repair,
            lambda: o.Depot(deed="build", at=pick(self.land)),
            lambda: o.Depot(deed="disband", at=pick(view.depots or self.land)),
            lambda: o.Fortify(at=pick(self.cities)),
            lambda: o.Station(
                items=pick([self.lots(pool), (pick(spares),)]), at=pick(list(view.forts) or self.cities)
            ),
            lambda: o.Place(items=pick([self.lots(pool), (pick(spares),)]), force=pick(posts)),
            lambda: self.assign(None),
            self.withdraw,
            lambda: s.Privateers(pp=1 + self.chance.below(30)),
            lambda: s.Warfare(restricted=not self.chance.below(2)),
            lambda: s.Spy(target=pick(list(view.names("city, region or foreign force")))),
            lambda: s.Bombard(
                aim=pick(_AIMS), target=pick([*view.cities, *(each.at for each in self.foreign)])
            ),
            lambda: s.Annex(regions=(pick(list(view.regions)),)),
            lambda: s.Research(field=pick(list(self.rules.fields)), pp=1 + self.chance.below(5)),
            lambda: s.Declare(other=other),
            lambda: s.Propose(deal=pick(("armistice", "peace", "alliance")), other=other),
            lambda: s.Trade(other=other, gives=(s.Amount(count=5, good=pick(SUPPLIES)),)),
            lambda: Always(terms=(self.term(),)),
        ]

    def accepts(self, deal: Deal) -> bool:
        """Seldom an end to the fighting, or few games would get far."""
        return not self.chance.below(8 if deal in ("peace", "armistice") else 2)


def random_player(view: World, seat: Seat, ask: Ask, chance: Chance) -> list[Order]:
    player, forces = _RandomPlayer(view, seat, chance), view.forces_of(seat, "army", "fleet")
    posts = [*(force.name for force in forces), chance.pick(player.cities)]
    orders = [player.buy(posts) for _ in range(2)]
    orders += [player.for_force(force, forces) for force in chance.shuffled(forces)[:5]]
    orders += [make() for make in chance.shuffled(player.national(posts))[:4]]
    orders += [
        s.Accept(deal=d.deal, other=d.by) for d in view.offers if d.to == seat and player.accepts(d.deal)
    ]
    readable = []
    for order in orders:
        with suppress(Refused):
            order.check(view, seat, ask)
            readable.append(order)
    return readable
