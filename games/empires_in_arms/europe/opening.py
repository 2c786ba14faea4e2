"""The position of January 1805, the set-up in which players change it, and a minor's call to arms."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Call, Caution, File, Game, Order, Orders, Refused, Seat, Step

from ..months import SET_UP
from ..pieces.factors import cheapest, fits, read, total
from ..pieces.units import Europe, Flotilla, Officer, Purse
from ..powers import SEATS
from ..state import Campaign, Minor, board_of
from ..tables import Country
from .events import Gained
from .piece_file import PieceFile
from .reinforcement import Quartermaster
from .reinforcement_orders import Appoint, Deploy
from .transfers import Transfer, TransferShips, transfer, transfer_ships
from .world import World


def lay_out(state: Campaign, file: File, position: File | None) -> None:
    """Put every piece on a checked map. Minors that a position file has given stay as they are."""
    state.europe = Europe(map=file)
    territories, table = state.europe.geography.atlas.territories, state.tables.minors
    minors = {key: each for key, each in territories.items() if each.is_minor}
    rows = {
        key: Country(names=(each.name, each.name, *each.also)) for key, each in minors.items()
    } | table.rows
    state.tables = state.tables.but(minors=table.model_copy(update={"rows": rows}))
    if strangers := [key for key in state.minors if key not in minors]:
        raise Refused(f"{state.name_of(strangers[0])} is not a minor on the map {file.name}.")
    for key, each in territories.items():
        if each.controller and key in minors:
            kind = "free state" if each.free_state else "conquered"
            state.minors.setdefault(key, Minor.model_validate({"controller": each.controller, "kind": kind}))
        elif each.controller and each.controller != each.home:
            state.europe.ceded[key] = each.controller
    if not position:
        state.wars = list(state.tables.forces.wars)
    state.europe.since = dict.fromkeys(state.wars, state.month)
    if position:
        PieceFile(World(state), position).cede()
    for nation in (*SEATS, *(key for key, minor in state.minors.items() if minor.kind == "free state")):
        take_the_field(World(state), nation)
    _check_house_rules(World(state))
    if position:
        PieceFile(World(state), position).place()


def _check_house_rules(world: World) -> None:
    """A group's own changes to the set-up are never passed over in silence."""
    forces = world.tables.forces
    for path in (cell.split(".") for cell in forces.supplied):
        if len(path) == 5 and path[2] in ("corps", "fleets"):
            key, afloat = f"{path[1]}_{path[3]}", path[2] == "fleets"
            counter = (forces.squadrons if afloat else forces.counters)[key][1]
            piece = world.eu.fleets.get(key) if afloat else world.eu.corps.get(key)
            where = f"House rules, forces.{'.'.join(path[:4])}:"
            if path[4] == "at" and piece and piece.at != counter.at:
                raise Refused(f'{where} "{counter.at}" is not the id of a fitting place in its own land.')
            if (
                not fits(counter.holds, read(counter.has))
                or counter.ships > world.tables.marching.fleet_ships
            ):
                raise Refused(f"{where} it has more than it can hold.")


def take_the_field(world: World, nation: str) -> tuple[int, int]:
    """Open a nation's books and place its forces. Gives their men and ships.

    A piece whose place is not the nation's on this map starts at its capital, or at its first port.
    """
    eu, row, capital = world.eu, world.tables.forces.rows.get(nation), world.capital(nation)
    money = row.money if row else 0
    eu.purses[nation] = Purse(money=money, ledger={"brought forward": money})
    own = [place for place in world.areas if world.ruler(world.owner_at(place)) == world.ruler(nation)]
    ports = [place for place in own if place in world.geography.ports]
    men = ships = 0
    garrisons = dict(row.garrisons) if row else {}
    if world.embattled(nation):
        garrisons[capital] = f"{max(1, world.atlas.territories[nation].manpower)}i"
    for place, text in garrisons.items():
        if place in own and not world.defender(place):
            world.garrison(place, nation, cheapest(read(text), world.city_room(place)))
            men += total(world.garrisoned(place))
    if row is None:
        return men, ships
    for name, corps in row.corps.items():
        if has := read(corps.has):
            world.raise_corps(f"{nation}_{name}", corps.at if corps.at in own else capital, has)
            men += total(has)
    for name, fleet in row.fleets.items():
        if fleet.ships and ports:
            port = fleet.at if fleet.at in ports else ports[0]
            eu.fleets[f"{nation}_{name}"] = Flotilla(
                nation=nation, name=fleet.name, at=port, ships=fleet.ships
            )
            ships += fleet.ships
    for key, general in row.leaders.items():
        officers, posts = (eu.leaders, eu.corps) if general.rating else (eu.admirals, eu.fleets)
        post = f"{nation}_{general.post}"
        officers[key] = Officer(nation=nation, post=post if post in posts else "", back=general.enters)
    return men, ships


def mobilise(game: Game[Campaign], world: World, minor: str) -> None:
    men, ships = take_the_field(world, minor)
    world.eu.mobilised.append(minor)
    world.eu.invaded[minor] = game.state.month
    game.emit(
        Gained(nation=game.state.name_of(minor), cause="mobilised", men=men, ships=ships), rule="EIA-35"
    )


class Planner(Quartermaster):
    """In a set-up, distance does not count."""

    stages: tuple[type[Order], ...] = (Deploy, Transfer, TransferShips, Appoint)
    minors_only = False

    def obey(self, order: Order) -> None:
        match order:
            case Deploy() if order.fleet:
                self._berth(self.own_fleet(order.fleet, off_map=True), order.port)
            case Deploy():
                self._quarter(self.own_corps(order.corps, off_map=True), order.place)
            case Transfer():
                giver = order.source
                self._allow(
                    self.world.defender(giver.city)
                    if giver.city
                    else self.eu.corps[self.own_corps(giver.corps)].nation,
                    order.target.city,
                )
                self.notes.append(transfer(self, order, anywhere=True))
            case TransferShips():
                self._allow(self.eu.fleets[self.own_fleet(order.source)].nation, "")
                self.notes.append(transfer_ships(self, order, anywhere=True))
            case Appoint():
                self.appoint(order)

    def _allow(self, nation: str, place: str) -> None:
        world = self.world
        if self.minors_only and nation not in self.eu.mobilised:
            raise Refused("Only the minor's own forces are set up now.")
        owner = world.owner_at(place) if place else nation
        if owner != nation and (nation not in SEATS or world.ruler(owner) != nation):
            raise Refused(
                f"{world.name(place)} is not in the land of {world.state.name_of(nation or self.seat)}."
            )

    def _quarter(self, key: str, place: str) -> None:
        self._allow(self.tables.forces.counters[key][0], place)
        if key in self.eu.corps:
            self.world.change(key, at=place)
        else:
            self.world.raise_corps(key, place, {})

    def _berth(self, key: str, port: str) -> None:
        nation, counter = self.tables.forces.squadrons[key]
        self._allow(nation, port)
        self.eu.fleets.setdefault(key, Flotilla(nation=nation, name=counter.name, at=port))
        self.world.sail(key, port)

    def summary(self) -> list[str]:
        empty = [key for key, unit in self.world.corps_of(self.seat).items() if not unit.factors]
        return self.notes + [
            Caution(f"{self.world.title(key)} has no factors, and would stay off the map.") for key in empty
        ]

    def close(self) -> None:
        world = self.world
        for key in [key for key, unit in world.corps_of(self.seat).items() if not unit.factors]:
            world.man(key, {})
        for key in [key for key, fleet in self.eu.fleets.items() if not fleet.ships]:
            world.crew(key, 0)


class MinorPlanner(Planner):
    """Carries out the set-up of a minor that has been attacked."""

    stages = (Deploy, Transfer, TransferShips)
    minors_only = True


class Opening(Step[Campaign]):
    """Starts the set-up, before the first month."""

    def run(self, game: Game[Campaign]) -> None:
        game.begin_turn(SET_UP)
        game.next(Deployment())


class Deployment(Call[Campaign]):
    """All set up at once and in secret. A pass keeps the default."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {seat: board_of(state).ask(state, seat, "setup") for seat in SEATS}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).check(view, seat, "setup", orders)

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        return board_of(view).notes(view, seat, "setup", orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        orders = {seat: list(answer) for seat, answer in answers.items()}
        board_of(game.state).carry_out(game, Ask(name="setup"), orders)
