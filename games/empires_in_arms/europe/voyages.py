"""Fleets under way: a move stops wherever an enemy could intercept, and then goes on (EIA-9 to EIA-11)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudicator.engine import Ask, Call, Frozen, Game, Orders, Seat, Step, listing

from ..combat.engage import Engage, sea_fight
from ..combat.interception import Intercept, interception_ask, intercepts, roll_needed
from ..fight import Army, Fight, Fleet, Side
from ..pieces.geography import box_of, is_box, place_of
from ..pieces.units import Front
from ..state import Campaign
from .battles import partners
from .events import Column, Voyaged
from .outcomes import surrender
from .routes import Lanes
from .world import World


class Voyage(Frozen):
    """Fleets that sail together, and what is left of their route."""

    fleets: tuple[str, ...]
    path: tuple[str, ...]
    """From where the fleets now are."""
    cargo: dict[str, str] = {}
    target: str = ""
    passed: tuple[str, ...] = ()
    """The enemy fleets that have had their chance."""

    def named(self, world: World) -> list[str]:
        """The boxes that it only passes through are left out."""
        ends = (self.path[0], self.path[-1])
        return [world.name(at) for at in self.path if not is_box(at) or at in ends]


def watchers(world: World, nation: str, sea: str) -> dict[str, list[str]]:
    """The enemy fleets that could intercept in a sea, by station. Blockaders and blockaded cannot."""
    if sea not in world.atlas.seas:
        return {}
    found: dict[str, list[str]] = {}
    for key, fleet in world.eu.fleets.items():
        near = fleet.at == sea or fleet.at in world.atlas.seas[sea].neighbours
        ready = fleet.at in world.atlas.ports_on[sea] and not world.blockaded(fleet.nation, fleet.at)
        if (near or ready) and world.foes(nation, fleet.nation):
            found.setdefault(fleet.at, []).append(key)
    return found


def engage(game: Game[Campaign], world: World, attackers: Sequence[str], defenders: Sequence[str]) -> None:
    fleets = world.eu.fleets
    station = fleets[defenders[0]].at
    nations = [sorted({fleets[key].nation for key in side}) for side in (attackers, defenders)]
    fight = sea_fight(game.state, world.name(station), *nations)
    fight.port = station in world.areas
    world.eu.front = Front(place=station, fleets=(*attackers, *defenders))
    world.eu.battles.append(place_of(station))
    game.next(Engage(fight=fight))


def _own_fleets(world: World, seat: Seat, station: str, enemy: str) -> list[str]:
    return [
        key for key in world.enemy_fleets(enemy, station) if world.ruler(world.eu.fleets[key].nation) == seat
    ]


class Voyaging(Step[Campaign]):
    """Sails a voyage as far as the next chance of interception."""

    seat: Seat
    voyage: Voyage

    def run(self, game: Game[Campaign]) -> None:
        world, voyage = World(game.state), self.voyage
        # Fleets that were beaten, or that pursued, are no longer where the voyage left them.
        fleets = [key for key in voyage.fleets if key in world.fleets_at(voyage.path[0])]
        if not fleets:
            return
        for fleet, corps in voyage.cargo.items():
            if fleet in fleets and corps in world.stacks.get(voyage.path[0], ()):
                world.change(corps, at="", aboard=fleet, inside=False)
        nation, who = world.eu.fleets[fleets[0]].nation, self._who(world, fleets)
        for number, station in enumerate(voyage.path):
            blockaders = world.enemy_fleets(nation, station) if number and is_box(station) else []
            watching = self._watching(world, nation, number)
            if blockaders or watching or number == len(voyage.path) - 1:
                break
        if number:
            for key in fleets:
                world.sail(key, station)
            way = voyage.model_copy(update={"path": voyage.path[: number + 1]})
            game.emit(Voyaged(seat=self.seat, column=Column(who=who, route=way.named(world))))
            world.eu.moves.append((self.seat, way.path))
        passed = (*voyage.passed, *watching)
        rest = Voyage(fleets=tuple(fleets), path=voyage.path[number:], passed=passed)
        if blockaders:
            engage(
                game,
                world,
                _own_fleets(world, self.seat, station, world.eu.fleets[blockaders[0]].nation),
                blockaders,
            )
        elif watching:
            game.next(Sighted(mover=self.seat, sea=station, fleets=tuple(watching)))
        if blockaders or watching:
            game.next(Voyaging(seat=self.seat, voyage=rest))

    def _watching(self, world: World, nation: str, number: int) -> list[str]:
        """One stack has one chance: in its own sea if the voyage comes there, else at the first."""
        path, passed = self.voyage.path, self.voyage.passed
        for station, keys in watchers(world, nation, path[number]).items() if number or passed else ():
            fresh = [key for key in keys if key not in passed]
            if fresh and station not in path[number + 1 :]:
                seat = world.ruler(world.eu.fleets[fresh[0]].nation)
                return [key for key in fresh if world.ruler(world.eu.fleets[key].nation) == seat]
        return []

    def _who(self, world: World, fleets: Sequence[str]) -> str:
        aboard = [
            world.leader_name(key) for key, admiral in world.eu.admirals.items() if admiral.post in fleets
        ]
        cargo = sum(len(world.cargo(key)) for key in fleets)
        if cargo:
            aboard.append(f"{cargo} corps")
        return ", ".join(map(world.title, fleets)) + (f" with {listing(aboard)}" if aboard else "")


class Sighted(Call[Campaign]):
    """Asks an enemy whether these fleets of its try to intercept."""

    mover: Seat
    sea: str
    fleets: tuple[str, ...]

    def _best_try(self, world: World) -> Intercept:
        nelson = any(admiral.post in self.fleets for admiral in world.eu.admirals.values())
        return Intercept(own_area=world.eu.fleets[self.fleets[0]].at == self.sea, nelson=nelson)

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        world, table = World(state), state.tables.interception
        fleet, best = world.eu.fleets[self.fleets[0]], self._best_try(world)
        seat = world.ruler(fleet.nation) or ""
        needs = roll_needed(table, best)
        names = ", ".join(map(world.title, self.fleets))
        form = (
            f"# {names} at {world.name(fleet.at)}, on {needs} or less:",
            '# "intercept" or "let them pass"',
        )
        return {
            seat: replace(interception_ask(state, seat, self.mover, f"at {world.name(self.sea)}"), form=form)
        }

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        world = World(game.state)
        ((seat, orders),) = answers.items()
        game.reveal("", answers)
        tries = Orders([self._best_try(world)] if orders.first(Intercept) else [])
        if intercepts(game, seat, self.mover, world.name(self.sea), tries):
            for key in self.fleets:
                world.sail(key, self.sea)
            nation = world.eu.fleets[self.fleets[0]].nation
            engage(game, world, self.fleets, _own_fleets(world, self.mover, self.sea, nation))


class Grapple(Step[Campaign]):
    """An attack, once all the mover's fleets have sailed (EIA-10)."""

    seat: Seat
    target: str

    def run(self, game: Game[Campaign]) -> None:
        world = World(game.state)
        fleets, station = world.eu.fleets, box_of(self.target) if self.target in world.areas else self.target
        own = [key for key in world.fleets_at(station) if world.ruler(fleets[key].nation) == self.seat]
        enemies = list(
            dict.fromkeys(e for key in own for e in world.enemy_fleets(fleets[key].nation, self.target))
        )
        if enemies:
            rulers = [world.ruler(fleets[key].nation) for key in enemies]
            friends = [
                key
                for key in world.enemy_fleets(fleets[enemies[0]].nation, station)
                if partners(world, self.seat, fleets[key].nation)
                and world.ruler(fleets[key].nation) not in rulers
            ]
            engage(game, world, friends, enemies)


def fleets_of(world: World, side: Side, front: Front) -> list[str]:
    return [
        key for key in front.fleets if key in world.eu.fleets and world.eu.fleets[key].nation in side.nations
    ]


def muster_at_sea(world: World, fight: Fight, front: Front) -> None:
    for side in fight.sides:
        keys = fleets_of(world, side, front)
        side.army = Army(nelson=any(admiral.post in keys for admiral in world.eu.admirals.values()))
        for fleet in (world.eu.fleets[key] for key in keys):
            seat = world.ruler(fleet.nation) or ""
            side.army.fleets.append(Fleet(name=fleet.name, nation=fleet.nation, seat=seat, ships=fleet.ships))
    if fight.port and world.manned(front.place):
        fight.defender.army.guns = world.geography.ports[front.place].guns


def havens(world: World, side: Side, front: Front) -> list[str]:
    """The nearest unblockaded friendly ports in reach; failing those, the seas next door."""
    nation, start = side.nations[0], box_of(front.place) if front.place in world.areas else front.place
    stations = world.geography.stations
    reach = stations.reachable(start, Lanes(world, nation, start), budget=world.tables.marching.fleet_points)
    ports = [
        at
        for at in reach
        if at in world.areas
        and all(world.harbours(each, at) for each in side.nations)
        and (box_of(at) == front.place or not world.blockaded(nation, at))
    ]
    nearest = [port for port in ports if reach[port] == reach[ports[0]]]
    return nearest or [at for at in stations.neighbours(start) if at in world.atlas.seas]


def settle_at_sea(game: Game[Campaign], world: World, fight: Fight, front: Front) -> None:
    haven = next((world.geography.named(side.retreat) for side in fight.sides if side.retreat), "")
    for side in fight.sides:
        for key, fleet in zip(fleets_of(world, side, front), side.army.fleets, strict=True):
            if not fleet.ships:
                surrender(game, world, world.cargo(key), "drowned")
            world.crew(key, fleet.ships)
        for key in fleets_of(world, side, front) if haven else ():
            if side.retreat:
                world.sail(key, haven)
            elif side.pursues:
                world.sail(key, box_of(haven) if haven in world.areas else haven)
