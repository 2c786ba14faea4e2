"""The refereed set-up and reinforcements: placing pieces, moving troops between them, and leaders."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property, partial

from adjudicator.engine import Order
from adjudicator.engine.page import Fact, Field, Number, Option, Panel, Select

from ..europe.reinforcement import arrived, idle, recruits
from ..europe.reinforcement_orders import Add, AddShips, Appoint, Deploy, Wait
from ..europe.transfers import Body, Transfer, TransferShips
from ..pieces.factors import FOOT, spell
from .menus import Values, asking, troop_fields, troops_in
from .stacks import Stacks


class Shifting(Stacks):
    """Transfers, which several calls take."""

    @property
    def _is_set_up(self) -> bool:
        return self.takes(Deploy)

    def _bodies(self, nation: str, place: str) -> dict[str, tuple[str, Body]]:
        """The corps and garrisons with which a corps may trade troops, each with its name."""
        world = self.drafted.world if self._is_set_up else self.world
        corps = {
            key: (f"{world.title(key)} ({unit.spelt or 'empty'})", Body(corps=self.called(key)))
            for key, unit in world.corps_of(self.seat).items()
            if unit.nation == nation and (self._is_set_up or unit.at == place)
        }
        near = (
            [each for each in world.areas if world.owner_at(each) == nation] if self._is_set_up else [place]
        )
        cities = {
            city: (f"{name} garrison ({spell(world.garrisoned(city, nation)) or 'empty'})", Body(city=city))
            for city, name in self.places(each for each in near if world.areas[each].spires).items()
        }
        has_depot = place in world.eu.depots.get(self.seat, ())
        depots = {"depot": (f"{world.name(place)} depot", Body(city=place, depot=True))} if has_depot else {}
        return corps | cities | depots

    def transfers(self, keys: Sequence[str]) -> list[Option]:
        unit = self.world.eu.corps[keys[0]]
        if not unit.at or len(bodies := self._bodies(unit.nation, unit.at)) < 2:
            return []
        names = {key: name for key, (name, _) in bodies.items()}
        held = [
            kind for key in bodies if key in self.world.eu.corps for kind in self.world.eu.corps[key].factors
        ]

        def write(values: Values) -> Order:
            return Transfer(
                factors=troops_in(values), source=bodies[values["from"]][1], target=bodies[values["to"]][1]
            )

        ends = [
            Select("from", "From", names, keys[0]),
            Select("to", "To", names, next(k for k in names if k != keys[0])),
        ]
        return asking(
            "Transfer troops",
            "",
            [*ends, *troop_fields(dict.fromkeys([*held, "infantry", "militia"], 99))],
            write,
        )

    def appointments(self, key: str, *, afloat: bool) -> list[Option]:
        world = self.world
        officers = {
            name: world.leader_name(name)
            for name, each in (world.eu.admirals if afloat else world.eu.leaders).items()
            if each.nation == self.seat and each.post != key and (each.back or "") <= self.view.month
        }
        if not (self.takes(Appoint) and key.startswith(self.seat)):
            return []
        fields = [Select("leader", "Leader", officers)]
        return asking(
            f"A leader for {world.title(key)}",
            "",
            fields,
            lambda values: Appoint(post=self.called(key), **values),
        )

    def ship_transfers(self, key: str) -> list[Option]:
        world, fleet = self.world, self.world.eu.fleets[key]
        others = {
            self.called(other): f"Fleet {world.title(other)} ({each.ships} ships)"
            for other, each in world.fleets_of(self.seat).items()
            if other != key and each.nation == fleet.nation and (self._is_set_up or each.at == fleet.at)
        }
        fields: list[Field] = [
            Select("target", "To", others),
            Number("ships", "Ships", 1, max(1, fleet.ships)),
        ]
        label = f"Transfer ships from {world.title(key)}"
        return asking(label, "", fields, lambda values: TransferShips(source=self.called(key), **values))


class SettingUp(Shifting):
    """The opening set-up, and that of a minor which takes the field."""

    def _is_movable(self, nation: str) -> bool:
        return self.ask.name == "setup" or nation in self.world.eu.mobilised

    def panels(self) -> list[Panel]:
        text = "To start as the map shows, pass. Or click a counter of yours, and then where it is to stand."
        return [Panel("Your set-up", text, options=[*self.stacks(), *self.squadrons()])]

    def _land_of(self, nations: Set[str]) -> list[str]:
        """A power may set up in its minors too, but a minor only at home."""
        owners = {place: self.world.owner_at(place) for place in self.world.areas}
        return [place for place, owner in owners.items() if nations <= {owner, self.world.ruler(owner)}]

    def for_corps(self, keys: Sequence[str]) -> list[Option]:
        nations = {self.world.eu.corps[key].nation for key in keys}
        if not all(map(self._is_movable, nations)):
            return []
        places = [
            Option(
                name,
                [Deploy(corps=self.called(key), place=place) for key in keys],
                group="Place",
                place=place,
            )
            for place, name in self.places(self._land_of(nations)).items()
        ]
        return [*self.transfers(keys), *self.appointments(keys[0], afloat=False), *places]

    def for_fleets(self, keys: Sequence[str]) -> list[Option]:
        nations = {self.world.eu.fleets[key].nation for key in keys}
        if not all(map(self._is_movable, nations)):
            return []
        ports = [
            Option(
                name, [Deploy(fleet=self.called(key), port=port) for key in keys], group="Place", place=port
            )
            for port, name in self.places(
                p for p in self._land_of(nations) if p in self.world.geography.ports
            ).items()
        ]
        return [*self.ship_transfers(keys[0]), *self.appointments(keys[0], afloat=True), *ports]


class Reinforcing(Shifting):
    """New troops, ships and leaders."""

    def _is_now(self, *, afloat: bool) -> bool:
        return self.ask.about != ("on land" if afloat else "at sea")

    @cached_property
    def _left(self) -> Mapping[str, str]:
        """What each nation has still to place, in words."""
        world, found = self.drafted.world, {}
        for nation in world.nations(self.seat):
            men = spell(recruits(world, nation)) if self._is_now(afloat=False) else ""
            ships = arrived(world, nation, "ship") if self._is_now(afloat=True) else 0
            found[nation] = ", ".join(filter(None, (men, f"{ships} ships" if ships else "")))
        return found

    def panels(self) -> list[Panel]:
        world = self.drafted.world
        facts = [Fact(self.view.name_of(nation), left) for nation, left in self._left.items() if left]
        waiting = [
            key
            for afloat in (False, True)
            if self._is_now(afloat=afloat)
            for key in idle(world, self.seat, admirals=afloat)
        ]
        facts += [Fact("Leaders", ", ".join(map(world.leader_name, waiting)))] if waiting else []
        options = [
            *(self.stacks() if self._is_now(afloat=False) else []),
            *(self.squadrons() if self._is_now(afloat=True) else []),
            self.switch("Keep the rest for next month", Wait()),
        ]
        text = "Click a counter, or a city for a garrison or a new corps. The judge places what you leave."
        return [Panel("Still to place", text, facts=facts, options=options)]

    def _adding(self, label: str, nation: str, target: Body, *, foot: bool = False) -> list[Option]:
        men = {kind: n for kind, n in recruits(self.world, nation).items() if kind in FOOT or not foot}
        whose = nation if foot and nation != self.seat else ""

        def write(values: Values) -> Order:
            return Add(factors=troops_in(values), target=target, nation=whose)

        return (
            asking(label, f"Still to place: {self._left[nation] or 'none'}.", troop_fields(men), write)
            if men
            else []
        )

    def for_corps(self, keys: Sequence[str]) -> list[Option]:
        if not self._is_now(afloat=False):
            return []
        world, options = self.world, []
        for key in keys:
            options += self._adding(
                f"Reinforce {world.title(key)}", world.eu.corps[key].nation, Body(corps=self.called(key))
            )
        here = self.at_place(world.eu.corps[keys[0]].at) if world.eu.corps[keys[0]].at else []
        return [*options, *self.transfers(keys), *self.appointments(keys[0], afloat=False), *here]

    def for_fleets(self, keys: Sequence[str]) -> list[Option]:
        if not self._is_now(afloat=True):
            return []
        world, options = self.world, []
        for key in keys:
            if ships := arrived(world, world.eu.fleets[key].nation, "ship"):
                write = partial(lambda name, values: AddShips(fleet=name, **values), self.called(key))
                options += asking(
                    f"Add ships to {world.title(key)}", "", [Number("ships", "Ships", 1, ships, ships)], write
                )
        return [*options, *self.ship_transfers(keys[0]), *self.appointments(keys[0], afloat=True)]

    def at_place(self, place: str) -> list[Option]:
        world = self.world
        if place not in world.areas or not world.safe_city(self.seat, place):
            return []
        nation = owner if (owner := world.owner_at(place)) in self._left else self.seat
        options = []
        if self._is_now(afloat=False):
            options += self._adding("Reinforce the garrison", nation, Body(city=place), foot=True)
            options += self._new_corps(nation, place) if world.at_home(nation, place) else []
        if (
            self._is_now(afloat=True)
            and place in world.geography.ports
            and (ships := arrived(world, nation, "ship"))
        ):
            fleets = self._spare(self.view.tables.forces.squadrons, world.eu.fleets, nation)
            fields: list[Field] = [
                Select("fleet", "Fleet", fleets),
                Number("ships", "Ships", 1, ships, ships),
            ]
            options += asking(
                "A new fleet", self._price, fields, lambda values: AddShips(port=place, **values)
            )
        return options

    @property
    def _price(self) -> str:
        return f"Its counter costs ${self.view.tables.prices.counter}."

    def _spare(
        self, counters: Mapping[str, tuple[str, object]], used: Mapping[str, object], nation: str
    ) -> dict[str, str]:
        """The nation's counters that are off the map."""
        return {
            self.called(key): self.world.title(key)
            for key, (owner, _) in counters.items()
            if owner == nation and key not in used
        }

    def _new_corps(self, nation: str, place: str) -> list[Option]:
        def write(values: Values) -> Order:
            return Add(factors=troops_in(values), target=Body(corps=values["corps"]), place=place)

        spare = self._spare(self.view.tables.forces.counters, self.world.eu.corps, nation)
        men = recruits(self.world, nation)
        return (
            asking("A new corps", self._price, [Select("corps", "Corps", spare), *troop_fields(men)], write)
            if men
            else []
        )
