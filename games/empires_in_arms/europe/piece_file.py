"""The `pieces` of a position file: a running game's forces and books (EIA-1)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

from pydantic import BeforeValidator, Field

from adjudicator.engine import File, Frozen, Refused, listing

from ..atlas import key as id_of
from ..fight import Kind
from ..months import Month
from ..phrases import KINDS
from ..pieces.factors import LETTERS, Men, added, total
from ..pieces.geography import box_of
from ..pieces.units import Build, Flotilla, Officer
from ..position import Names
from ..powers import SEATS
from ..tables import Count
from .garrisons import check_garrison, post_at
from .transfers import check_berths, check_foot, check_room
from .world import World

_WORDS: dict[str, Kind] = {id_of(word): kind for kind in LETTERS for word in KINDS[kind]}


def _factors(typed: object) -> object:
    """`12i 2c`, or `12 infantry, 2 cavalry`."""
    men, parts = Men(), re.split(r"(\d+)", str(typed))
    kinds = [_WORDS.get(id_of(word).removesuffix("_and")) for word in parts[2::2]]
    if parts[0].strip() or not kinds or not all(kinds):
        raise ValueError(f'"{typed}" should be factors, such as "12i 2c"')
    for count, kind in zip(parts[1::2], filter(None, kinds), strict=True):
        men = added(men, {kind: int(count)})
    return men


Factors = Annotated[dict[Kind, Count], BeforeValidator(_factors)]


class CorpsLine(Frozen):
    """A corps in a position file."""

    at: str = ""
    aboard: str = ""
    has: Factors
    leaders: Names = []
    inside: bool = False


class FleetLine(Frozen):
    """A fleet in a position file."""

    at: str
    ships: Annotated[int, Field(ge=1, le=999)]
    leaders: Names = []


class BuildLine(Frozen):
    """Factors or ships in a position file that are bought and not yet due."""

    due: Month
    has: Factors = {}
    ships: Count = 0


class Holdings(Frozen):
    """One nation's pieces. What is left out stays as in 1805."""

    money: Annotated[int, Field(ge=0, le=9999)] | None = None
    manpower: Count = 0
    provinces: Names = []
    depots: Names = []
    corps: dict[str, CorpsLine] | None = None
    fleets: dict[str, FleetLine] | None = None
    garrisons: dict[str, Factors] | None = None
    guerrillas: dict[str, Annotated[int, Field(ge=1, le=99)]] = {}
    builds: list[BuildLine] = []


class Pieces(Frozen):
    """The `pieces` tables of a position file."""

    pieces: dict[str, Holdings] = {}


def _find(names: Mapping[str, Sequence[str]], typed: str, what: str) -> str:
    found = [key for key, spellings in names.items() if id_of(typed) in map(id_of, spellings)]
    if not found:
        known = [spellings[0] for spellings in names.values()]
        choices = f" Choose from {listing(known, 'or')}." if 0 < len(known) <= 25 else ""
        raise Refused(f'there is no {what} "{typed.replace("_", " ")}".{choices}')
    return found[0]


class PieceFile:
    """Land is given out before the forces of 1805 are placed, and the file's own forces after."""

    def __init__(self, world: World, file: File) -> None:
        self.world, self.eu, self.file = world, world.eu, file
        self.nations: dict[str, tuple[str, Holdings]] = {}
        for typed, holdings in file.read(Pieces, {"pieces": file.toml().get("pieces", {})}).pieces.items():
            with self._at(typed):
                nation = _find(world.state.names("nation"), typed, "power or minor")
                if nation in self.nations:
                    raise Refused(f"{world.state.name_of(nation)} is given twice.")
                self.nations[nation] = typed, holdings

    @contextmanager
    def _at(self, *path: str) -> Iterator[None]:
        """Give a refusal its line in the file."""
        try:
            yield
        except Refused as refusal:
            raise self.file.fault(("pieces", *path), str(refusal)) from None

    def cede(self) -> None:
        lands = self.world.atlas.territories
        provinces = {k: names for k, names in self.world.state.names("territory").items() if lands[k].home}
        for nation, (typed, holdings) in self.nations.items():
            with self._at(typed, "provinces"):
                for key in (_find(provinces, name, "province") for name in holdings.provinces):
                    capitals = self.world.atlas.capitals[lands[key].home or ""]
                    if nation not in SEATS or any(self.world.areas[c].territory == key for c in capitals):
                        raise Refused(
                            f"{lands[key].name} cannot be ceded to {self.world.state.name_of(nation)}."
                        )
                    if self.eu.ceded.get(key, nation) != nation:
                        raise Refused(f"{lands[key].name} is given twice.")
                    if lands[key].home != nation:
                        self.eu.ceded[key] = nation

    def place(self) -> None:
        for nation, (typed, holdings) in self.nations.items():
            with self._at(typed):
                self._clear(nation, holdings)
        for part in (self._books, self._fleets, self._garrisons, self._corps):
            for nation, (typed, holdings) in self.nations.items():
                part(nation, typed, holdings)
        for typed, holdings in self.nations.values():
            for name, line in (holdings.corps or {}).items():
                with self._at(typed, "corps", name):
                    self._check_inside(line)

    def _clear(self, nation: str, holdings: Holdings) -> None:
        world, eu = self.world, self.eu
        if nation not in eu.purses:
            raise Refused("only a power or a free state has pieces. List it under [free_states].")
        for key in [
            k for k, unit in eu.corps.items() if unit.nation == nation and holdings.corps is not None
        ]:
            world.man(key, {})
        for key in [
            k for k, each in eu.fleets.items() if each.nation == nation and holdings.fleets is not None
        ]:
            world.crew(key, 0)
        for post in world.posts if holdings.garrisons is not None else ():
            world.garrison(post, nation, {})

    def _area(self, nation: str, typed: str) -> str:
        place = _find(self.world.state.names("area"), typed, "area")
        if not self.world.open_to(nation, place):
            host = self.world.state.name_of(self.world.owner_at(place))
            raise Refused(f"{self.world.name(place)} is in the land of {host}, which needs war or access.")
        return place

    def _books(self, nation: str, typed: str, holdings: Holdings) -> None:
        purse, row = self.eu.purses[nation], self.world.tables.forces.rows.get(nation)
        if holdings.money is not None:
            purse.money, purse.ledger = holdings.money, {"brought forward": holdings.money}
        purse.manpower = holdings.manpower
        for line in holdings.builds:
            purse.builds += [Build(kind=kind, count=count, due=line.due) for kind, count in line.has.items()]
            purse.builds += [Build(kind="ship", count=line.ships, due=line.due)] if line.ships else []
        with self._at(typed, "depots"):
            depots = tuple(dict.fromkeys(self._area(nation, name) for name in holdings.depots))
            if len(depots) > (most := row.depots if row else 0):
                raise Refused(f"{self.world.state.name_of(nation)} has only {most} depots.")
            self.eu.depots |= {nation: depots} if depots else {}
        lands = self.world.atlas.territories
        own = {k: names for k, names in self.world.state.names("province").items() if lands[k].home == nation}
        for name, men in holdings.guerrillas.items():
            with self._at(typed, "guerrillas", name):
                self.eu.guerrillas[_find(own, name, "province with guerrillas")] = men

    def _counter(self, nation: str, typed: str, *, afloat: bool) -> str:
        forces = self.world.tables.forces
        names = {}
        for key, (owner, counter) in (forces.squadrons if afloat else forces.counters).items():
            if owner == nation:
                called = self.world.called(nation, key) if nation in SEATS else key
                names[key] = (counter.name, *forces.names["corps"][called])
        return _find(names, typed, "fleet" if afloat else "corps")

    def _fleets(self, nation: str, typed: str, holdings: Holdings) -> None:
        world = self.world
        for name, line in (holdings.fleets or {}).items():
            with self._at(typed, "fleets", name):
                key, port = (
                    self._counter(nation, name, afloat=True),
                    re.sub(r"(?i)\bblockad(e|ing)\b", "", line.at),
                )
                at = _find(
                    world.state.names("sea or port" if port == line.at else "port"),
                    port.strip(),
                    "sea or port",
                )
                if key in self.eu.fleets:
                    raise Refused(f"fleet {world.title(key)} is given twice.")
                check_berths(world, key, line.ships)
                title, at = world.tables.forces.squadrons[key][1].name, at if port == line.at else box_of(at)
                if at in world.areas:
                    self._area(nation, world.name(at))
                self.eu.fleets[key] = Flotilla(nation=nation, name=title, at=at, ships=line.ships)
                self._appoint(nation, key, line.leaders, self.eu.admirals)

    def _garrisons(self, nation: str, typed: str, holdings: Holdings) -> None:
        world = self.world
        for name, men in (holdings.garrisons or {}).items():
            with self._at(typed, "garrisons", name):
                city = name.removesuffix("_depot")
                post = post_at(world, self._area(nation, city), depot=city != name)
                if world.garrisoned(post, nation):
                    raise Refused(f"{world.name(post)} is given twice.")
                check_foot(men)
                check_garrison(world, nation, post, total(men), in_a_siege=True)
                world.garrison(post, nation, men)

    def _corps(self, nation: str, typed: str, holdings: Holdings) -> None:
        world = self.world
        for name, line in (holdings.corps or {}).items():
            with self._at(typed, "corps", name):
                if (key := self._counter(nation, name, afloat=False)) in self.eu.corps:
                    raise Refused(f"{world.title(key)} is given twice.")
                if bool(line.at) == bool(line.aboard) or not line.has:
                    raise Refused('a corps needs factors, and either at = "AREA" or aboard = "FLEET".')
                check_room(world, key, line.has)
                world.raise_corps(key, line.at and self._area(nation, line.at), line.has)
                world.change(key, inside=line.inside, aboard=line.aboard and self._berth(nation, line.aboard))
                self._appoint(nation, key, line.leaders, self.eu.leaders)

    def _berth(self, nation: str, typed: str) -> str:
        fleets = self.world.fleets_of(self.world.ruler(nation) or "")
        free = [key for key in fleets if fleets[key].at not in self.world.areas and not self.world.cargo(key)]
        return _find({key: (self.world.title(key),) for key in free}, typed, "empty fleet at sea called")

    def _check_inside(self, line: CorpsLine) -> None:
        if line.inside:
            place = _find(self.world.state.names("area"), line.at, "area")
            if not self.world.besieged(place) or self.world.city_room(place) < 0:
                raise Refused("a corps is inside only a besieged city that has room for it.")

    def _appoint(self, nation: str, post: str, leaders: Sequence[str], officers: dict[str, Officer]) -> None:
        own = {key: (self.world.leader_name(key),) for key in officers if officers[key].nation == nation}
        for key in (_find(own, name, "leader") for name in leaders):
            if officers[key].post:
                raise Refused(f"{own[key][0]} is given twice.")
            self.world.post(key, post)
