"""What a fight on land leaves on the map: losses, retreats, fallen cities (EIA-20, EIA-23, EIA-24)."""

from collections.abc import Sequence

from adjudicator.engine import Game, Seat

from ..fight import Fight, Side
from ..months import later
from ..pieces.factors import Men, added, cheapest, total
from ..pieces.geography import depot_of
from ..pieces.units import Front, Officer
from ..state import Campaign
from .callout import DEPOT_GARRISON
from .events import Happened, Lost
from .garrisons import shelter
from .guerrillas import rise
from .homecoming import clear_garrisons, corps_home, garrison_home
from .prisoners import capture
from .world import World


def retreats_from(world: World, nation: str, place: str, *, avoid: str = "", towards: str = "") -> list[str]:
    """The free areas next door that are nearest the nation's depots, or its capital if it has none there."""
    land, area = world.atlas.land, world.areas[place]
    ways = [
        there
        for there in land.neighbours(place)
        if world.open_to(nation, there)
        and not world.enemies(nation, there)
        and not (there in area.crossings and world.enemy_fleets(nation, area.crossings[there]))
    ]
    if world.embattled(nation):
        ways = [there for there in ways if world.owner_at(there) == nation] or ways
    if towards in ways:
        return [towards]
    ways = [there for there in ways if there != avoid] or ways
    steps = land.reachable(place)
    depots = [depot for depot in world.eu.depots.get(world.ruler(nation) or "", ()) if depot != place]
    goals = [goal for goal in depots if goal in steps] or [g for g in [world.capital(nation)] if g in steps]
    distances = {there: min((land.distance(goal, there) for goal in goals), default=0) for there in ways}
    return [there for there in ways if distances[there] == min(distances.values())]


def ways_out(world: World, fight: Fight, side: Side, front: Front) -> list[str]:
    """An attacker goes back the way it came, even into a city, and a defender any other way."""
    if not world.engaged(fight, side, front.place):
        return []
    if side is fight.attacker:
        if all(world.eu.corps[key].sallied for key in world.engaged(fight, side, front.place)):
            return [front.place]
        return retreats_from(world, side.nations[0], front.place, towards=front.came_from)
    return retreats_from(world, side.nations[0], front.place, avoid=front.came_from)


def fall_back(world: World, corps: Sequence[str], place: str) -> None:
    for key in corps:
        world.change(key, at=place)


def surrender(
    game: Game[Campaign], world: World, corps: Sequence[str], cause: str, captor: Seat = ""
) -> None:
    """With no captor they are gone for good."""
    lost: dict[str, Men] = {}
    for key in corps:
        unit = world.eu.corps[key]
        lost[unit.nation] = added(lost.get(unit.nation, {}), unit.factors)
        world.man(key, {})
    for nation, men in lost.items():
        if captor:
            capture(game, world, nation, men, captor, cause)
        else:
            game.emit(Lost(nation=game.state.name_of(nation), cause=cause, men=total(men)), rule="EIA-20")


def _survivors(world: World, side: Side, place: str) -> list[str]:
    """Write back what the fight left. Reinforcers that arrived now stand on the field."""
    keys = {(unit.nation, unit.name): key for key, unit in world.eu.corps.items()}
    for corps in (*side.army.corps, *side.escaped, *side.fallen):
        if corps.garrison:
            post = depot_of(place) if corps.name == DEPOT_GARRISON else place
            world.garrison(post, corps.nation, corps.factors)
        elif "guerrilla" in corps.factors:
            territory = world.areas[place].territory
            world.eu.guerrillas[territory] = corps.factors["guerrilla"]
            if not corps.factors["guerrilla"]:
                del world.eu.guerrillas[territory]
        else:
            world.change(keys[corps.nation, corps.name], at=place)
            world.man(keys[corps.nation, corps.name], corps.factors)
    for leader in side.army.leaders:
        key = next(key for key in world.eu.leaders if world.leader_name(key) == leader.name)
        if leader.killed:
            del world.eu.leaders[key]
        elif leader.months_out:
            back = later(world.state.month, leader.months_out + 1)
            world.eu.leaders[key] = Officer(nation=leader.nation, back=back)
    stood = (keys.get((corps.nation, corps.name), "") for corps in (*side.army.corps, *side.escaped))
    return [key for key in stood if key in world.eu.corps]


def _captor(world: World, side: Side, nation: str) -> Seat:
    return next((seat for seat in side.powers if world.foes(seat, nation)), side.decider)


def _retreat(
    game: Game[Campaign], world: World, fight: Fight, side: Side, front: Front, corps: list[str]
) -> None:
    ways = [world.geography.named(side.retreat), *ways_out(world, fight, side, front)]
    outside = [key for key in corps if not world.eu.corps[key].sallied]
    for key in corps:
        world.change(key, inside=key not in outside)
    if way := next((way for way in ways if way not in ("", front.place)), ""):
        fall_back(world, outside, way)
    elif side.broken:
        captor = _captor(world, fight.enemy(side), side.nations[0])
        surrender(game, world, outside, f"surrounded at {fight.place}", captor)


def _overrun(game: Game[Campaign], world: World, fight: Fight, place: str) -> None:
    """A depot garrison does not retreat. It gets into the city, or is taken."""
    depot = depot_of(place)
    for nation in (each for each in world.contingents(depot) if each in fight.defender.nations):
        if men := shelter(world, nation, place):
            game.emit(Happened(what="sheltered", place=fight.place, nation=str(men)), rule="EIA-20")
        if left := world.garrisoned(depot, nation):
            world.garrison(depot, nation, {})
            captor = _captor(world, fight.attacker, nation)
            capture(game, world, nation, left, captor, f"taken at {world.name(depot)}")


def settle_on_land(game: Game[Campaign], world: World, fight: Fight, front: Front) -> None:
    left = [_survivors(world, side, front.place) for side in fight.sides]
    if fight.kind == "siege":
        _settle_siege(game, world, fight, front.place)
    for side, corps in zip(fight.sides, left, strict=True):
        if side.retreat_by and corps:
            _retreat(game, world, fight, side, front, corps)
    if fight.kind != "siege" and fight.defender.retreat_by and not fight.attacker.retreat_by:
        _overrun(game, world, fight, front.place)
    for key in (key for key in world.stacks.get(front.place, ()) if world.eu.corps[key].sallied):
        world.change(key, sallied=False)
    territory = world.areas[front.place].territory
    for side in fight.sides:
        home = world.atlas.territories[territory].home
        if (
            side.broken
            and fight.has_chits
            and world.atlas.territories[territory].guerrillas
            and home in side.nations
        ):
            rise(game, world, territory, 1)
    after_fighting(game, world)


def _settle_siege(game: Game[Campaign], world: World, fight: Fight, place: str) -> None:
    if fight.attacker.due:
        key = max(world.engaged(fight, fight.attacker, place), key=lambda each: world.eu.corps[each].strength)
        unit = world.eu.corps[key]
        world.man(key, added(unit.factors, cheapest(unit.factors, 1), -1))
        game.emit(Lost(nation=game.state.name_of(unit.nation), cause="sortie", men=1), rule="EIA-24")
    if fight.outcome != "fell":
        return
    world.eu.battles.append(place)
    if not fight.shown and fight.attacker.plan.summons == "honours":
        corps_home(game, world, world.inside(place))
        garrison_home(world, place)
        return
    cause, captor = f"taken at {fight.place}", _captor(world, fight.attacker, fight.defender.nations[0])
    surrender(game, world, world.inside(place), cause, captor)
    for nation, men in world.contingents(place).items():
        world.garrison(place, nation, {})
        capture(game, world, nation, men, captor, cause)


def after_fighting(game: Game[Campaign], world: World) -> None:
    """Corps come out of a city that is relieved, unguarded depots burn, and fleets flee a lost port."""
    clear_garrisons(game, world)
    for place in list(world.stacks):
        if not world.besieged(place):
            for key in world.inside(place):
                world.change(key, inside=False)
    holders = {place: world.city(place) for place in sorted(world.stacks) if not world.defender(place)}
    world.eu.claims = {p: world.ruler(held) or "" for p, held in holders.items() if held != world.owner_at(p)}
    for seat, depots in list(world.eu.depots.items()):
        for place in depots:
            raiders = world.enemies(seat, place)
            nation = world.eu.corps[raiders[0]].nation if raiders else ""
            if nation and not world.enemies(nation, place) and world.burn_depots(nation, place):
                game.emit(Happened(what="burnt", place=world.name(place), nation=game.state.name_of(seat)))
    for key, fleet in list(world.eu.fleets.items()):
        if fleet.at not in world.areas or world.harbours(fleet.nation, fleet.at):
            continue
        # An open port is not lost while a battle for it is still to be fought.
        if world.defender(fleet.at) or not world.enemies(world.city(fleet.at), fleet.at):
            world.sail(key, world.geography.ports[fleet.at].seas[0])
            name = game.state.name_of(fleet.nation)
            game.emit(Happened(what="forced out", place=world.name(fleet.at), nation=name))
