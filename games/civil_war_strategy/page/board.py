"""The board: trains first, then the armies one at a time, and last the recruits and the fleet."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from adjudicator.engine import Event, Figure, Seat
from adjudicator.engine.page import Arrow, Badge, Fact, Option, Page, Panel, Scenario, Stage

from .. import events, maps
from ..fleet_orders import Bombard, Invade, Sail
from ..numbers import TOP
from ..orders import Drill, Fortify, Join, March, MoveCapital, Rail, Relieve, Retreat, Stay
from ..state import SEATS, Army, War, enemy_of
from .armies import may_ride, men, orders_for, tasks_of, trains
from .supplies import fleet_orders, found_fleet, recruit
from .trial import Trial

TRAINS, ARMIES, PURCHASES = "Trains", "Armies", "Buy, sail"
_IN_CAMP = (Stay, Drill, Fortify, Join, Relieve)


class WarPage(Page[War]):
    """Marches are sealed and simultaneous, so they show as arrows, and only purchases change the map."""

    blurb = "The American Civil War, two months at a turn. Both sides plan in secret, and then march at once."
    scenarios = (
        Scenario("The standard war", "Even sides, and no surprises.", {}),
        Scenario(
            "The hard war",
            "Stronger defence, recruits by city, and random events.",
            {"realism": "on", "events": "on"},
        ),
    )

    @classmethod
    def about_seat(cls, settings: Any, seat: Seat) -> str:
        if seat == "union":
            return "More money, ships and railways, but poor generals at first."
        return "The better generals, and armies that can split."

    @cached_property
    def trial(self) -> Trial | None:
        is_council = self.ask and self.ask.name == "orders"
        return Trial(self.view, self.seat, list(self.draft)) if is_council and self.seat else None

    @property
    def state(self) -> War:
        return self.trial.state if self.trial else self.view

    def maps(self) -> Sequence[Figure]:
        return [maps.for_page(self.state, self.seat)]

    def resources(self) -> Sequence[Fact]:
        state, view, seat = self.state, self.view, self.seat
        points = [Fact(f"{each.title()} VP", state.sides[each].vp, view.sides[each].vp) for each in SEATS]
        if not seat:
            return points
        cash, bill = state.sides[seat].cash, state.supply_bill(seat)
        return [
            Fact("Cash", cash, view.sides[seat].cash),
            Fact("Supply bill", bill, view.supply_bill(seat), tone="bad" if bill > cash else ""),
            Fact("Income", state.sides[seat].income),
            Fact("Men", state.strength(seat) * 100, view.strength(seat) * 100),
            Fact("Cities", len(state.held_by(seat))),
            *points,
        ]

    def stages(self) -> Sequence[Stage]:
        if not (trial := self.trial):
            return ()
        armies = [army for army in trial.state.armies_of(trial.seat) if not army.busy]
        waiting = [str(army.number) for army in armies if not tasks_of(trial.draft, army.number)]
        most = men(self.view.rail_capacity(trial.seat))
        return [
            Stage(TRAINS, f"One army of up to {most} may go by rail. Pick one, or go on."),
            Stage(ARMIES, "Each army has one task." if waiting else "Every army has its task.", waiting),
            Stage(PURCHASES, "Keep enough cash for the supply bill."),
        ]

    def panels(self) -> Sequence[Panel]:
        if not (trial := self.trial):
            return [self._retreats()] if self.ask and self.view.beaten else []
        if self.stage == TRAINS:
            riders = [
                Option(
                    army.title,
                    then=partial(trains, trial, army.number),
                    note=f"{men(army.size)} at {self.view.name(army.city)}",
                )
                for army in self.view.armies_of(trial.seat)
                if may_ride(self.view, army) and army.number in trial.state.armies
            ]
            return [Panel("By rail", "" if riders else "No army can take the train now.", options=riders)]
        if self.stage == ARMIES:
            return ()
        side = trial.state.sides[trial.seat]
        navy = (
            partial(self._fleet, trial.seat)
            if self.view.sides[trial.seat].fleet
            else partial(found_fleet, trial)
        )
        return [
            Panel("Recruits", options=[recruit(trial, city) for city in side.offers]),
            Panel("Navy", options=[Option("Order the fleet" if side.fleet else "Found a fleet", then=navy)]),
        ]

    def _retreats(self) -> Panel:
        assert self.ask and self.view.beaten
        army, view = self.view.armies[self.view.beaten], self.view
        ways = [
            Option(view.name(way.city), [way], place=way.city, route=(army.city, way.city))
            for way in self.ask.choices
            if isinstance(way, Retreat)
        ]
        return Panel(
            f"{army.title} is beaten at {view.name(army.city)}", "Where does it fall back?", options=ways
        )

    def piece(self, piece: str) -> Panel | None:
        if not piece.isdecimal():
            return self._fleet(piece.removesuffix(" fleet"))
        if not (army := self.state.armies.get(int(piece))):
            return None
        title, facts = f"Army {army.title}", self._facts(army)
        if not (self.trial and army.side == self.seat):
            return Panel(title, facts=facts)
        if (
            self.stage == TRAINS
            and army.number in self.view.armies
            and may_ride(self.view, self.view.armies[army.number])
        ):
            rail = trains(self.trial, army.number)
            other = Option("Other orders", then=lambda: self._army(army))
            return Panel(rail.title, rail.text, facts=facts, options=[other, *rail.options])
        return self._army(army)

    def _army(self, army: Army) -> Panel:
        assert self.trial
        task = next((order.echo for order in tasks_of(self.trial.draft, army.number)), "")
        options = orders_for(self.trial, army.number) if task or not army.busy else []
        text = f"Ordered: {task}." if task else "" if options else "It is newly raised, and cannot act yet."
        return Panel(f"Army {army.title}", text, facts=self._facts(army), options=options)

    def _facts(self, army: Army) -> list[Fact]:
        facts = [
            Fact("Side", army.side.title()),
            Fact("Men", army.size * 100),
            Fact("At", self.state.name(army.city)),
        ]
        # An enemy's figures are secret, and a new army's are still to be rolled.
        if army.side != self.seat or army.number not in self.view.armies:
            return facts
        return [
            *facts[1:],
            Fact("Leader", army.rating, most=TOP),
            Fact("Experience", army.experience, most=TOP),
            Fact("Supply", army.supply, most=TOP),
        ]

    def _fleet(self, seat: Seat) -> Panel:
        fleet = self.state.sides[seat].fleet
        assert fleet
        facts = [
            Fact("Wooden ships", fleet.wooden),
            Fact("Ironclads", fleet.ironclads),
            Fact("At", self.state.name(fleet.at)),
        ]
        options = fleet_orders(self.trial) if self.trial and seat == self.seat else []
        return Panel(f"The {seat.title()} fleet", facts=facts, options=options)

    def place(self, place: str) -> Panel | None:
        state, city, trial = self.state, self.state.cities[place], self.trial
        is_capital = any(side.capital == place for side in state.sides.values())
        facts = [
            Fact("Held by", city.side.title(), note="the capital" if is_capital else ""),
            Fact("Value", state.value(place)),
            Fact("Fort", city.fort, self.view.cities[place].fort),
            Fact("Roads to", ", ".join(map(state.name, state.links(place)))),
        ]
        options = []
        if trial and place in state.sides[trial.seat].offers:
            options.append(recruit(trial, place))
        if trial and city.side == trial.seat and not is_capital:
            unmoved = trial.without([order for order in trial.draft if isinstance(order, MoveCapital)])
            options.append(unmoved.offer(Option("Move the capital here", [MoveCapital(city=place)])))
        return Panel(state.name(place), facts=facts, options=options)

    def arrows(self) -> Sequence[Arrow]:
        state, found = self.state, []
        fleet = state.sides[self.seat].fleet if self.seat else None
        for order in self.draft:
            if isinstance(order, March | Rail | Retreat) and (army := state.armies.get(order.army or 0)):
                opposed = state.armies_in(order.city, enemy_of(army.side))
                found.append(
                    Arrow(
                        (army.city, order.city),
                        "rail" if isinstance(order, Rail) else "attack" if opposed else "move",
                    )
                )
            elif isinstance(order, _IN_CAMP):
                found += [
                    Arrow((state.armies[n].city,), "hold") for n in order.armies_named() if n in state.armies
                ]
            elif isinstance(order, Sail) and fleet:
                found.append(Arrow((fleet.at, order.port), "convoy"))
            elif isinstance(order, Bombard | Invade) and fleet:
                found.append(Arrow((fleet.at,), "attack"))
        return found

    def badges(self) -> Sequence[Badge]:
        offers = self.view.sides[self.seat].offers if self.seat and self.stage == PURCHASES else ()
        return [Badge(city, "recruits", "good") for city in offers]

    @cached_property
    def _stands_at(self) -> dict[str, str]:
        """Where the events so far have left each army, since a retreat tells only where it ends."""
        return {str(number): army.city for number, army in self.view.armies.items()}

    def _travels(self, army: str, city: str, *, by_rail: bool = False) -> list[Arrow]:
        number, end = army.split()[0], self._cities[city]
        start, self._stands_at[number] = self._stands_at.get(number, end), end
        return [Arrow((start, end), "rail" if by_rail else "move", piece=number)]

    @cached_property
    def _cities(self) -> dict[str, str]:
        """Events name cities as players read them."""
        return {site.name: key for key, site in self.view.rules.cities.items()}

    def motions(self, event: Event) -> Sequence[Arrow]:
        at = self._cities
        match event:
            case events.Marched(attacks=True):
                return [Arrow((at[event.start], at[event.end]), "attack")]
            case events.Marched() | events.Railed():
                return self._travels(event.army, event.end, by_rail=isinstance(event, events.Railed))
            case events.Battle():
                start = self._stands_at.get(event.attacker.army.split()[0], at[event.city])
                return [Arrow((start, at[event.city]), "attack", f"{event.winner.title()} wins")]
            case events.Retreated():
                return self._travels(event.army, event.city)
            case events.Captured() if self._stands_at.get(event.army.split()[0]) != at[event.city]:
                return self._travels(event.army, event.city)
            case events.Surrendered() if (number := event.army.split()[0]) in self._stands_at:
                return [Arrow((self._stands_at[number],), "remove", piece=number)]
            case events.Recruited():
                return [Arrow((at[event.city],), "build", f"+{event.added * 100:,}")]
            case events.Sailed() if event.start in at and event.end in at:
                return [Arrow((at[event.start], at[event.end]), "convoy", piece=f"{event.seat} fleet")]
            case events.SeaBattle() if event.place in at:
                return [Arrow((at[event.place],), "attack", "sea battle")]
            case events.Shelled() | events.FortShelled() | events.TownShelled() | events.Landed():
                return [Arrow((at[event.city],), "attack")]
        return ()
