"""The actions of Strategic Warfare: duties, spies, bombardment, annexation, research and privateers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from adjudicator.engine import Order
from adjudicator.engine.page import Fact, Form, Number, Option, Panel

from ..duties import suits
from ..pieces import Duty
from ..strategic_orders import Aim, Annex, Assign, Bombard, Privateers, Research, Spy, Warfare, Withdraw
from ..turn import kinds
from .rehearsal import Rehearsal, capital, with_one_more


@dataclass
class Strategy:
    """The panels beside the map of regions, and the actions against one place or force."""

    trial: Rehearsal

    def __post_init__(self) -> None:
        self.view, self.seat, self.rules = self.trial.view, self.trial.seat, self.trial.view.rules
        self.foreign_cities = [at for at in self.view.cities if self.view.owners[at] != self.seat]

    def panels(self) -> list[Panel]:
        text = "Units on a duty leave the map, and serve until you withdraw them."
        return [
            Panel("Actions", options=list(self._actions())),
            Panel("Duties", text, options=self._duties()),
        ]

    def _peaceful(self) -> str:
        if self.view.enemies(self.seat):
            return ""
        return "The war has not begun." if self.view.quiet else "You are fighting nobody."

    def _uses(self) -> dict[Duty, str]:
        sea, patrol = self.rules.sea, self.rules.intelligence.patrol_percent
        return {
            "blockade": f"Each ship takes {sea.blockade_pp} PP from a port.",
            "raiding": f"Each ship sinks {sea.raid_pp} of the enemy's PP a turn.",
            "convoys": f"Each ship saves {sea.convoy_pp} PP from raiders.",
            "mine-laying": f"Harms ships off your coast, for {sea.mine_ammo} Ammo a ship.",
            "patrols": f"Each unit adds {patrol}% to the chance of counting an invader.",
            "garrisons": "Troops are shared among your forts and occupied cities.",
            "bombardment": "Artillery strikes a city, a fort or an army near your land.",
        }

    def _duties(self) -> list[Option]:
        serving = self.trial.whole.nation.duties
        options = []
        for duty, use in self._uses().items():
            count = sum(len(units) for key, units in serving.items() if key.split()[0] == duty)
            options.append(
                Option(
                    capital(duty),
                    then=self._ports if duty == "blockade" else partial(self._duty, duty),
                    cost=f"{count} on duty" if count else "",
                    note=use,
                    barred=self._peaceful() if duty in ("blockade", "raiding") and not count else "",
                )
            )
        return options

    def _is_port(self, at: str) -> bool:
        """One that the seat's ships blockade counts even if it has since changed hands."""
        serving = self.view.nations[self.seat].on("blockade", at)
        return bool(serving or (at in self.foreign_cities and self.rules.land.waters(at)))

    def _ports(self) -> Panel:
        options = [
            Option(
                city.name,
                then=partial(self._duty, "blockade", at),
                place=at,
                kind="attack",
                cost=f"{city.pp} PP",
            )
            for at, city in self.rules.city_at.items()
            if self._is_port(at)
        ]
        return Panel("Blockade", "Which port? Each shows what it makes.", options=options)

    def _duty(self, duty: Duty, port: str | None = None) -> Panel:
        turn, rules, trial = self.trial.before(), self.rules, self.trial
        forces = [f for f in turn.state.forces_of(self.seat, "army", "fleet") if f.name in self.view.forces]
        options = []
        for name, units in [(None, turn.nation.pool), *((force.name, force.units) for force in forces)]:
            earlier = trial.earlier(order := Assign(duty=duty, port=port, force=name))
            lots = [lot for each in earlier for lot in each.units]
            for kind in dict.fromkeys(kind for kind in kinds(units) if suits(rules.units[kind], duty)):
                option = Option(
                    f"{capital(rules.units[kind].name)} from {name or 'the pool'}",
                    [order.model_copy(update={"units": with_one_more(lots, kind)})],
                    again=True,
                    cost=f"{kinds(units).count(kind)} left",
                )
                options.append(trial.priced(option))
        text = self._uses()[duty] + (
            " Each click assigns one." if options else " You have no more units that suit it."
        )
        if self.view.nations[self.seat].on(duty, port or "") or duty == "garrisons":
            options.append(
                trial.priced(Option("Withdraw all", [Withdraw(duty=duty, port=port)], kind="remove"))
            )
        serving = rules.roll_call(turn.nation.on(duty, port or ""))
        return Panel(
            f"Blockade of {rules.city_at[port].name}" if port else capital(duty),
            text,
            facts=[Fact("On this duty", serving or "nobody")],
            options=options,
            about=port or "",
        )

    def _actions(self) -> Iterator[Option]:
        view, rules, trial = self.view, self.rules, self.trial
        nation, spy_pp = trial.whole.nation, rules.intelligence.spy_pp
        no_spies = self._peaceful() if view.quiet else trial.lacks(spy_pp)
        yield Option("Research", then=self._research)
        yield Option("Spy", then=self._spying, cost=f"{spy_pp} PP", barred=no_spies)
        if not self._peaceful():
            yield Option("Privateers", then=self._privateers)
        if nation.on("bombardment"):
            yield Option("Bombard", then=self._bombarding, kind="attack", barred=self._peaceful())
        for key in view.annexable(self.seat):
            yield self._annex(key)
        if not view.nations[self.seat].restricted:
            yield Option("Restricted warfare", [Warfare(restricted=True)])
        elif nation.on("raiding"):
            pp, morale = rules.sea.unrestricted_pp, rules.sea.unrestricted_morale
            note = f"Each raider sinks {pp} PP, for {morale} National Morale a turn."
            yield Option("Unrestricted warfare", [Warfare(restricted=False)], note=note)

    def _annex(self, key: str) -> Option:
        note = "It then yields in full."
        return Option(f"Annex {self.rules.regions[key].name}", [Annex(regions=(key,))], note=note)

    def _research(self) -> Panel:
        limits, turn, options, facts = self.rules.research, self.trial.whole, [], []
        for key, field in self.rules.fields.items():
            stage, name = turn.nation.advances[key], capital(field.name)
            if stage < len(field.above):
                was, note = self.view.nations[self.seat].tp[key], f"for {field.stages[stage + 1]}"
                facts.append(
                    Fact(
                        name,
                        f"{turn.nation.tp[key]} of {field.above[stage] + 1} TP",
                        note=note,
                        tone="good" if turn.nation.tp[key] > was else "",
                    )
                )
                order = Research(field=key, pp=turn.researched[key] + 1)
                options.append(self.trial.priced(Option(name, [order], again=True)))
        text = (
            f"Each click turns 1 PP into {limits.tp} technology points (TP), up to {limits.most_tp} a field."
        )
        return Panel("Research", text, facts=facts, options=options)

    def _privateers(self) -> Panel:
        def write(values: Mapping[str, Any]) -> list[Order]:
            return [Privateers(pp=values["pp"])]

        text = f"Each PP gives a {self.rules.sea.privateer_percent}% chance of one more raider for a turn."
        return Panel("Privateers", text, form=Form([Number("pp", "PP to spend", 1, 100)], write))

    def spy_on(self, target: str, name: str) -> Option:
        return self.trial.priced(Option(f"Spy on {name}", [Spy(target=target)], kind="support"))

    def _spying(self) -> Panel:
        view, rules = self.view, self.rules
        seen = {
            name: last.at
            for name, last in view.nations[self.seat].sightings.items()
            if last.role != "garrison"
        }
        spy = partial(Option, kind="support")
        options = [
            *(spy(name, [Spy(target=name)], group="Forces", place=at) for name, at in seen.items()),
            *(
                spy(rules.city_at[at].name, [Spy(target=at)], group="Cities", place=at)
                for at in self.foreign_cities
            ),
            *(
                spy(rules.regions[key].name, [Spy(target=key)], group="Regions")
                for key, region in view.regions.items()
                if region.holder != self.seat
            ),
        ]
        return Panel(
            "Spy", "A third of spies fail, and a third bring figures that are false.", options=options
        )

    def strikes(self, at: str) -> Iterator[Option]:
        view = self.view
        is_foreign = view.owners.get(at, self.seat) != self.seat
        aims: dict[Aim, bool] = {
            "army": any(force.seat != self.seat and force.role != "fleet" for force in view.forces_at(at)),
            "city": is_foreign and at in view.cities,
            "fort": is_foreign and at in view.forts,
        }
        for aim in (aim for aim in aims if aims[aim] and self.trial.whole.nation.on("bombardment")):
            label = f"Bombard the {aim} at {self.rules.hex_names[at][0]}"
            yield self.trial.priced(Option(label, [Bombard(aim=aim, target=at)], kind="attack"))

    def _bombarding(self) -> Panel:
        strikes = (replace(each, place=at) for at in self.view.owners for each in self.strikes(at))
        text = f"Choose one target within {self.rules.strikes.reach} hexes of your land."
        return Panel("Bombard", text, options=[each for each in strikes if not each.barred])

    def at_hex(self, at: str) -> Iterator[Option]:
        view, rules = self.view, self.rules
        if self._is_port(at):
            yield Option("Blockade", then=partial(self._duty, "blockade", at), barred=self._peaceful())
        if at in self.foreign_cities:
            yield self.spy_on(at, rules.city_at[at].name)
        if (key := rules.region_of.get(at)) and view.regions[key].holder != self.seat:
            yield self.spy_on(key, rules.regions[key].name)
        if key and key in view.annexable(self.seat):
            yield self._annex(key)
        yield from self.strikes(at)
