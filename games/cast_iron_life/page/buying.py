"""The trays: units and upgrades to buy, the pool, forts and depots, and where each can be dropped."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from adjudicator.engine import Order, listing
from adjudicator.engine.page import Fact, Option, Panel

from ..orders import Buy, Depot, Fortify, Place, Station
from ..supply import depot_price
from .rehearsal import Rehearsal, capital, with_one_more


@dataclass
class Shop:
    """Each option adds one to the draft's order for that thing and place."""

    trial: Rehearsal

    def __post_init__(self) -> None:
        self.view, self.seat, self.rules = self.trial.view, self.trial.seat, self.trial.view.rules

    def panels(self) -> Iterator[Panel]:
        yield Panel(
            "Buy",
            "Drag one onto an army, a fleet, a fort or a city, or tap it.",
            options=self._wares(),
            tray=True,
        )
        if stored := self._stored():
            text = "These are paid for, and wait to be placed."
            yield Panel("Pool", text, options=stored, tray=True)

    def _for_sale(self) -> list[str]:
        return [key for key, item in self.rules.items.items() if self.view.has(self.seat, item)]

    def _wares(self) -> list[Option]:
        rules, lacks = self.rules, self.trial.lacks
        wares = [
            Option(
                capital(rules.items[key].name),
                then=partial(self._where, key, buying=True),
                group="Units" if key in rules.units else "Upgrades",
                kind="build",
                cost=f"{rules.items[key].pp} PP",
                barred=lacks(rules.items[key].pp),
            )
            for key in self._for_sale()
        ]
        work = partial(Option, group="Works", kind="build")
        depot_pp = min([rules.supply.far_depot_pp, *(each.pp for each in rules.supply.depot_prices)])
        return [
            *wares,
            work("Fort", then=self._fort_sites, cost=f"{rules.forts.pp} PP", barred=lacks(rules.forts.pp)),
            work("Depot", then=self._depot_sites, cost=f"from {depot_pp} PP", barred=lacks(depot_pp)),
        ]

    def _pool(self) -> Counter[str]:
        return self.trial.whole.nation.stored

    def _stored(self) -> list[Option]:
        return [
            Option(
                capital(self.rules.items[key].name),
                then=partial(self._where, key, buying=False),
                kind="build",
                cost=f"× {count}",
            )
            for key, count in self._pool().items()
        ]

    def _buy(self, key: str, force: str | None = None) -> Buy:
        earlier = self.trial.earlier(order := Buy(item=key, force=force))
        if not earlier:
            return order
        return earlier[0].model_copy(update={"count": 1 + sum(each.count for each in earlier), "echo": ""})

    def _join(self, key: str, force: str, *, buying: bool) -> list[Order]:
        if buying:
            return [self._buy(key, force)]
        earlier = self.trial.earlier(order := Place(items=with_one_more((), key), force=force))
        lots = with_one_more([lot for each in earlier for lot in each.items], key)
        return [order.model_copy(update={"items": lots})]

    def _station(self, key: str, at: str, *, buying: bool) -> list[Order]:
        earlier = self.trial.earlier(Station(items=with_one_more((), key), at=at))
        lots = with_one_more([lot for each in earlier for lot in each.items], key)
        return [*([self._buy(key)] if buying else []), Station(items=lots, at=at)]

    def _elements(self, key: str) -> set[str]:
        """Where a unit serves, or the units that an upgrade fits. `fort` is among them."""
        rules = self.rules
        carriers = [key] if key in rules.units else rules.upgrades[key].fits
        units = [rules.units[kind] for kind in carriers if kind != "fort"]
        mans = "fort" in carriers or any("mans forts" in unit.traits for unit in units)
        return {*(unit.element for unit in units), *(["fort"] if mans else [])}

    def _facts(self, key: str) -> list[Fact]:
        rules = self.rules
        if upgrade := rules.upgrades.get(key):
            fits = [rules.units[kind].name if kind in rules.units else kind for kind in upgrade.fits]
            return [Fact("Attack", f"+{upgrade.attack}"), Fact("Fits", listing(fits, "or"))]
        unit = rules.units[key]
        return [
            Fact("Attack", unit.attack),
            Fact("Defence", unit.defence),
            Fact("Hits", unit.hits),
            Fact("Needs each turn", rules.goods({str(good): n for good, n in unit.needs.items()})),
        ]

    def _berths(self, key: str, *, buying: bool) -> Iterator[Option]:
        state, rules, seat = self.trial.before().state, self.rules, self.seat
        elements, forces = self._elements(key), state.forces_of(seat, "army", "fleet")
        for force in forces:
            if ("sea" if force.role == "fleet" else "land") in elements:
                is_drawn = force.name in self.view.forces
                yield Option(
                    f"{force.role.title()} {force.name}",
                    self._join(key, force.name if is_drawn else force.at, buying=buying),
                    piece=force.name if is_drawn else "",
                    place="" if is_drawn else force.at,
                )
        for at in self.trial.whole.state.forts if "fort" in elements else ():
            if state.owners[at] == seat:
                yield Option(
                    f"Fort at {rules.hex_names[at][0]}", self._station(key, at, buying=buying), place=at
                )
        held = {force.at for force in forces}
        for at in (at for at in state.cities_of(seat) if rules.home_of(at) == seat and key in rules.units):
            spots = rules.land.waters(at) if "sea" in elements else [at] if "land" in elements else []
            if spots and held.isdisjoint(spots):
                label = f"New {'fleet off' if 'sea' in elements else 'army at'} {rules.city_at[at].name}"
                yield Option(label, self._join(key, at, buying=buying), place=at)

    def _where(self, key: str, *, buying: bool) -> Panel:
        options = [replace(self.trial.priced(each), cost="") for each in self._berths(key, buying=buying)]
        if buying:
            note = "To place later, or to send on a duty in Strategic Warfare."
            options.append(
                self.trial.priced(Option("Keep in the pool", [self._buy(key)], kind="build", note=note))
            )
        return Panel(
            f"{'Buy' if buying else 'Place'} {self.rules.items[key].name}",
            "It arrives after this turn's moves and battles.",
            facts=self._facts(key),
            options=options,
            map=0,
        )

    def _fort_sites(self) -> Panel:
        turn, rules = self.trial.whole, self.rules
        most = turn.nation.advances[rules.fort_field] + 1
        levels = {at: fort.level for at, fort in turn.state.forts.items()}
        sites = [
            at for at in turn.territory if levels.get(at, 0) < most and ("fortified", at) not in turn.done
        ]
        options = [
            Option(rules.place(at), [Fortify(at=at)], place=at, kind="build") for at in self._sorted(sites)
        ]
        text = f"Each level adds 1 to Defence, and holds troops and a gun. You can build up to level {most}."
        return Panel("Build a fort", text, options=options, map=0)

    def _depot_sites(self) -> Panel:
        turn, numbers = self.trial.whole, self.rules.supply
        sites = turn.territory - {*turn.state.cities, *turn.state.depots, *self.view.depots}
        options = [
            Option(
                at,
                [Depot(deed="build", at=at)],
                place=at,
                kind="build",
                cost=f"{pp} PP",
                barred=self.trial.lacks(pp),
            )
            for at in self._sorted(list(sites))
            for pp in [depot_price(turn.state, self.seat, at)]
        ]
        text = f"It supplies forces within {numbers.range} hexes, as a city does."
        return Panel("Build a depot", text, options=options, map=0)

    def _sorted(self, sites: list[str]) -> list[str]:
        """Cities first."""
        return sorted(
            (at for at in self.view.grid.places if at in sites), key=lambda at: at not in self.view.cities
        )

    def at_hex(self, at: str) -> Iterator[Option]:
        """What can be built in a hex, and put into its fort."""
        view, priced = self.view, self.trial.priced
        if view.owners.get(at) != self.seat:
            return
        yield priced(
            Option("Raise the fort" if at in view.forts else "Build a fort", [Fortify(at=at)], kind="build")
        )
        if at in view.depots:
            yield priced(Option("Disband the depot", [Depot(deed="disband", at=at)], kind="remove"))
        elif at not in view.cities:
            yield priced(Option("Build a depot", [Depot(deed="build", at=at)], kind="build"))
        pool = self._pool()
        for key in dict.fromkeys([*self._for_sale(), *pool]) if at in self.trial.whole.state.forts else ():
            if "fort" in self._elements(key):
                orders = self._station(key, at, buying=not pool[key])
                name = capital(self.rules.items[key].name)
                yield priced(Option(name, orders, group="Arm the fort", kind="build", again=True))
