"""The two maps, the nation's stocks, and the panel of each force and place."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial

from adjudicator.engine import Event, Figure, Seat
from adjudicator.engine.page import Arrow, Badge, Fact, Option, Page, Panel, Stage

from .. import loading, maps, strategic_map
from ..movement_orders import Stay
from ..pieces import Force, Sighting
from ..settings import LifeSettings, rules_of
from ..state import World
from ..tables import SUPPLIES
from . import details, marks, tending, treaties
from .buying import Shop
from .marching import Marches
from .rehearsal import Rehearsal
from .strategy import Strategy

_REGIONS = 1
_BUY = Stage("Buy", map=0)
_MOVE = Stage("Move", "Click a force for its marches, attacks and supply.", map=0)
_STRATEGY = Stage(strategic_map.TITLE, "PP that you leave unspent improve your nation.", map=_REGIONS)


class LifePage(Page[World]):
    """The counters stay where the turn found them, since an unseen enemy may halt any march."""

    blurb = "Run a nation at war: buy and supply its armies, blockade the enemy, and fight its battles."
    first_settings = ("timeframe", "scale")

    @classmethod
    def setting_choices(cls) -> Mapping[str, Sequence[str]]:
        shipped = loading.timeframes()
        scales = {scale for files in shipped.values() for scale in files} - {"timeframe"}
        return {"timeframe": sorted(shipped), "scale": sorted(scales)}

    @classmethod
    def about_seat(cls, settings: LifeSettings, seat: Seat) -> str:
        return rules_of(settings).nations[seat].briefing

    @cached_property
    def trial(self) -> Rehearsal | None:
        return Rehearsal(self.view, self.seat, self.draft) if self.ask and self.seat else None

    def maps(self) -> Sequence[Figure]:
        regions = strategic_map.figure(self.view, self.seat).drawing
        return [maps.plain(self.view, self.seat), Figure(strategic_map.TITLE, regions)]

    def place_names(self) -> Mapping[str, str]:
        return {at: self.view.rules.place(at) for at in self.view.cities}

    def stages(self) -> Sequence[Stage]:
        return (_BUY, _MOVE, _STRATEGY) if self.ask else ()

    def resources(self) -> Sequence[Fact]:
        view, nations = self.view, self.view.rules.nations
        morale = [
            Fact(f"{each.names[0]} morale", view.nations[who].morale, note=f"loses at {each.threshold}")
            for who, each in nations.items()
            if who in view.active
        ]
        if self.seat not in view.nations:
            return morale
        was, trial = view.nations[self.seat], self.trial
        after = trial.whole.state if trial else view
        now, needs = after.nations[self.seat], after.needs_of(self.seat)
        issued = trial.issued if trial else {}
        stocks = [
            Fact(
                good.title(),
                now.stock[good] + issued.get(good, 0),
                was.stock[good],
                note=f"uses {needs[good]}",
            )
            for good in SUPPLIES
            if needs[good] or was.stock[good]
        ]
        return [Fact("PP", now.pp, was.pp), *morale, *stocks]

    def panels(self) -> Sequence[Panel]:
        if not (trial := self.trial):
            return ()
        offers = treaties.offers(self.view, trial.seat)
        if self.map == _REGIONS or self.stage == _STRATEGY.name:
            return [*offers, *Strategy(trial).panels(), treaties.diplomacy(self.view, trial.seat)]
        return [*offers, *([self._forces(trial)] if self.stage == _MOVE.name else Shop(trial).panels())]

    def _forces(self, trial: Rehearsal) -> Panel:
        rules, after = self.view.rules, trial.whole.state.forces
        options = [
            Option(
                f"{force.name} at {rules.hex_names[force.at][0]}",
                then=partial(self._own, force),
                cost=f"{after[force.name].ap} AP" if force.name in after else "",
                note=rules.roll_call(force.units),
            )
            for force in self.view.forces_of(trial.seat, "army", "fleet")
        ]
        return Panel(
            "Your forces", "" if options else "You have none. Buy a unit for a city.", options=options
        )

    def _title(self, name: str, force: Force | Sighting) -> str:
        nation = self.view.rules.nations[force.seat].names[0]
        return (
            f"{nation} garrison at {force.at}"
            if force.role == "garrison"
            else f"{nation} {force.role} {name}"
        )

    def _orders(self, trial: Rehearsal, force: Force) -> Iterator[Option]:
        if force.role != "garrison":
            yield from Marches(trial, force.name).options()
        if self.view.forces_at(force.at)[0] is force:  # A garrison goes by its hex, unless an army is there.
            yield from tending.supplies(trial, force)
        if force.role != "garrison":
            yield from tending.reorganising(trial, force)
        if given := trial.on_subject(Stay(force=force.name)):
            yield Option("Take back its move", drop=given)

    def _own(self, force: Force) -> Panel:
        trial = self.trial
        now = trial.whole.state.forces.get(force.name) if trial else force
        text = "Each number on the map is a cost in AP." if trial and force.role != "garrison" else ""
        return Panel(
            self._title(force.name, force),
            text if now else "Your orders take all its units elsewhere.",
            facts=details.of_own(self.view, force, now or force),
            options=[*(self._orders(trial, force) if trial else ()), self._ground(force.at)],
            about=force.at,
        )

    def _ground(self, at: str) -> Option:
        """A counter covers most of its hex."""
        label = f"About {self.view.rules.hex_names[at][0]}"
        return Option(label, then=partial(self._hex, at))

    def piece(self, piece: str) -> Panel | None:
        view, force = self.view, self.view.forces.get(piece)
        if force and force.seat == self.seat:
            return self._own(force)
        if not (self.seat and (last := view.nations[self.seat].sightings.get(piece))):
            return None
        options = []
        if self.trial and last.role != "garrison":
            options.append(Strategy(self.trial).spy_on(piece, piece))
        text = "To attack it, click a force of yours first." if self.trial and force else ""
        facts = details.of_foreign(view, piece, last)
        return Panel(self._title(piece, last), text, facts=facts, options=[*options, self._ground(last.at)])

    def _hex(self, at: str) -> Panel:
        trial = self.trial
        options = [*Shop(trial).at_hex(at), *Strategy(trial).at_hex(at)] if trial else []
        facts = details.of_hex(trial.whole.state if trial else self.view, self.seat, at)
        return Panel(self.view.rules.place(at), facts=facts, options=options)

    def place(self, place: str) -> Panel | None:
        rules = self.view.rules
        if self.map != _REGIONS or not (key := rules.region_of.get(place)):
            return self._hex(place)
        city = f"{rules.city_at[place].name}, " if place in rules.city_at else ""
        options = list(Strategy(self.trial).at_hex(place)) if self.trial else []
        facts = details.of_region(self.view, self.seat, key)
        return Panel(f"{city}{rules.regions[key].name}", facts=facts, options=options)

    def arrows(self) -> Sequence[Arrow]:
        return list(marks.arrows(self.trial)) if self.trial else ()

    def badges(self) -> Sequence[Badge]:
        return list(marks.badges(self.trial)) if self.trial else ()

    @cached_property
    def _motions(self) -> marks.Motions:
        return marks.Motions(self.view)

    def motions(self, event: Event) -> Sequence[Arrow]:
        return self._motions.of(event)
