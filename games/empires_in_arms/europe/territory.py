"""Land changing hands: conquest, cession, new states, and minors that break away (EIA-25, EIA-31, EIA-35)."""

from collections.abc import Sequence
from typing import Annotated

from adjudicator.engine import Game, Name, Refused, Seat, listing

from ..display import reading
from ..months import later
from ..pieces.units import Purse
from ..politics.minors import Conquered, conquer
from ..politics.relations import set_access
from ..powers import SEATS, title
from ..state import Campaign, Minor
from ..status import shift
from ..tables import Country
from . import guerrillas
from .events import Happened
from .homecoming import disband, muster_out, repatriate
from .lending import recall
from .opening import mobilise
from .outcomes import after_fighting
from .prisoners import release
from .world import World

Territory = Annotated[str, Name("territory")]


def influence(world: World, seat: Seat, minor: str) -> int:
    """One for a dominant power, and one for a neighbour."""
    beside = {near for place in world.atlas.areas_of[minor] for near in world.atlas.land.neighbours(place)}
    borders = any(world.ruler(world.owner_at(place)) == seat for place in beside)
    return borders + (world.state.status[seat] >= world.tables.statecraft.dominant_from)


def check_cession(world: World, seat: Seat, territory: str) -> None:
    name = world.atlas.territories[territory].name
    if world.holder(territory) != seat or world.embattled(territory):
        raise Refused(f"{name} is not {title(seat)}'s to cede.")
    if any(world.areas[city].territory == territory for city in world.atlas.capitals[seat]):
        raise Refused(f"{name} has the capital of {title(seat)} in it, and cannot be ceded.")


def _give(game: Game[Campaign], world: World, territory: str, seat: Seat | None) -> None:
    """A new state that loses its first territory is no more."""
    state, eu, home = game.state, world.eu, world.atlas.territories[territory].home
    greater = eu.joined.pop(territory, "")
    if territory in eu.purses:
        disband(game, world, territory, state.ruler(territory))
    if greater and world.atlas.combinations[greater].core[0] == territory:
        game.emit(Happened(what="dissolved", place=state.name_of(greater)), rule="EIA-31")
        disband(game, world, greater, state.ruler(greater))
        del state.minors[greater]
        eu.joined = {key: each for key, each in eu.joined.items() if each != greater}
    eu.occupied.pop(territory, None)
    eu.ceded.pop(territory, None)
    if home and seat and seat != home:
        eu.ceded[territory] = seat
    elif not home and seat:
        state.minors[territory] = Minor(controller=seat)
    elif not home:
        del state.minors[territory]


def hand_over(game: Game[Campaign], world: World, territory: str, seat: Seat) -> None:
    former, name = title(world.holder(territory) or seat), world.atlas.territories[territory].name
    game.emit(Happened(what="ceded", place=name, nation=former, other=title(seat)), rule="EIA-31")
    _give(game, world, territory, seat)


def form_state(game: Game[Campaign], world: World, seat: Seat, key: str, lands: Sequence[str]) -> None:
    """Its members' forces become its reinforcements, and their money its money."""
    state, eu, plan = game.state, world.eu, world.atlas.combinations[key]
    names = {each: world.atlas.territories[each].name for each in (*plan.core, *plan.others, *lands)}
    if strangers := [names[each] for each in lands if each not in (*plan.core, *plan.others)]:
        raise Refused(f"{strangers[0]} cannot join {plan.name}.")
    exists = key in state.minors
    new = [
        each for each in dict.fromkeys([*(() if exists else plan.core), *lands]) if eu.joined.get(each) != key
    ]
    if (exists and state.ruler(key) != seat) or not new:
        raise Refused(f"{plan.name} exists already. Its ruler may enlarge it with more territories.")
    for each in new:
        if world.holder(each) != seat or world.embattled(each) or each in eu.joined:
            raise Refused(f"{plan.name} needs {names[each]}, which is not yours to give it.")
    if not exists:
        row, table = state.tables.forces.rows.get(key), state.tables.minors
        rows = {
            key: Country(names=(plan.name, row.people if row else plan.name), infantry=3, cavalry=3)
        } | table.rows
        state.tables = state.tables.but(minors=table.model_copy(update={"rows": rows}))
        state.minors[key], eu.purses[key] = Minor(controller=seat, kind="free state"), Purse()
    for each in new:
        if each in eu.purses:
            eu.purses[key].builds += muster_out(world, each)
            world.book(key, "brought forward", eu.purses.pop(each).money)
            state.minors[each] = Minor(controller=seat)
        eu.joined[each] = key
    members = listing([names[each] for each in new])
    game.emit(
        Happened(what="enlarged" if exists else "formed", place=plan.name, nation=title(seat), other=members),
        rule="EIA-31",
    )
    if not exists:
        gain, trust = state.tables.statecraft.new_state, state.tables.statecraft.trust("new_state")
        shift(game, seat, gain, f"formed {plan.name}", rule="EIA-31", trust=trust)


def tidy(game: Game[Campaign]) -> None:
    """After land or wars have changed: nothing stays where it has no right to be."""
    world = World(game.state)
    repatriate(game, world)
    release(game, world)
    after_fighting(game, world)


def after_politics(game: Game[Campaign]) -> None:
    state, world = game.state, World(game.state)
    eu = world.eu
    eu.moves, eu.battles, eu.mobilised = [], [], []
    eu.since = {war: eu.since.get(war, state.month) for war in state.wars}
    eu.bonds = [b for b in eu.bonds if b.until > state.month and not state.at_war(b.loser, b.winner)]
    for bond in eu.bonds:
        if bond.kind == "access":
            set_access(state, bond.loser, bond.winner, granted=True)
    recall(game, world)
    for seat in SEATS:
        _break_away(game, world, seat)
    for key, minor in state.minors.items():
        if key not in eu.purses and minor.kind == "attacked":
            mobilise(game, world, key)
        elif key not in eu.purses and minor.kind == "free state":
            eu.purses[key] = Purse()
    tidy(game)


def _break_away(game: Game[Campaign], world: World, seat: Seat) -> None:
    """A power in a box with a loss number may lose a conquered minor in which it has no troops."""
    loss, _ = reading(game.state, game.state.status[seat], "loss")
    loose = [
        key
        for key in (game.state.minors if loss else ())
        if key in world.atlas.territories
        and world.owner(key) == seat
        and not any(
            place in world.eu.garrisons or place in world.eu.depot_garrisons or place in world.stacks
            for place in world.atlas.areas_of[key]
        )
    ]
    if loss and loose:
        roll = game.roll(
            f"{title(seat)}, a minor breaks away on {loss} or less", seat=seat, rule="EIA-35", good="high"
        )
        roll.outcome = "breaks away" if roll.total <= loss else "stays"
        if roll.total <= loss:
            key = game.pick("Which minor breaks away", loose, rule="EIA-35")
            game.emit(
                Happened(what="broke away", place=game.state.name_of(key), nation=title(seat)), rule="EIA-35"
            )
            _give(game, world, key, None)


def conquests(game: Game[Campaign]) -> None:
    """A capital that one enemy holds at the end of two months running has been held for a whole month."""
    state, world = game.state, World(game.state)
    before, world.eu.occupied = world.eu.occupied, {}
    for key, territory in world.atlas.territories.items():
        owner = world.owner(key)
        if owner == territory.home or not world.foes(owner, invader := world.city(territory.capital)):
            continue
        seat, former = world.ruler(invader) or "", world.ruler(owner)
        if before.get(key) != seat:
            world.eu.occupied[key] = seat
            continue
        if territory.is_minor:
            # It stays its old ruler's until `conquer`, which reports the change and gives the points.
            _give(game, world, key, former)
            conquer(game, seat, key)
        else:
            _give(game, world, key, seat)
            game.emit(Conquered(land=territory.name, seat=seat, former=former))
        world = World(state)
    _lapses(game, world)
    guerrillas.stir(game, world)
    tidy(game)


def _lapses(game: Game[Campaign], world: World) -> None:
    """A war on a minor that nobody presses ends, and leaves it its controller's free state."""
    state, eu = game.state, world.eu
    for key, minor in state.minors.items():
        if not minor.enemies:
            eu.invaded.pop(key, None)
        elif any(world.enemies(key, p) or world.foes(key, world.city(p)) for p in world.atlas.areas_of[key]):
            eu.invaded[key] = state.month
        elif (
            later(eu.invaded.setdefault(key, state.month), state.tables.statecraft.lapse_months)
            <= state.month
        ):
            state.amend_minor(key, enemies=(), kind="free state")
            ruler = title(minor.controller or "")
            game.emit(Happened(what="lapsed", place=state.name_of(key), nation=ruler), rule="EIA-35")
