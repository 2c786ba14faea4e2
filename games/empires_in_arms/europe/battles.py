"""Starting fights on land from the real position, and bringing the forces to them (EIA-15, EIA-24)."""

from collections import Counter
from collections.abc import Sequence

from adjudicator.engine import Game, Refused, Seat, Step

from ..combat.engage import Engage, side_of
from ..combat.reserves import can_arrive
from ..combat.retiring import AlwaysRetire, Retire, Retired
from ..conditions import signal_battle
from ..fight import Army, Corps, Fight, Leader, Reserve, Side, strength
from ..pieces.units import Front
from ..powers import pair
from ..state import Campaign
from .callout import depot_corps, garrison_corps, on_call
from .events import Happened
from .garrisons import shelter
from .outcomes import after_fighting, fall_back, retreats_from
from .world import World

_COSSACKS_CAUGHT_ON = 5


def nations_of(world: World, corps: Sequence[str]) -> list[str]:
    """Those of the power with most corps come first, since it decides (EIA-36)."""
    nations = [world.eu.corps[key].nation for key in corps]
    numbers = Counter(map(world.ruler, nations))
    return sorted(
        set(nations), key=lambda each: (-numbers[world.ruler(each)], each in world.state.minors, each)
    )


def partners(world: World, seat: Seat, nation: str) -> bool:
    other = world.ruler(nation) or ""
    return other == seat or world.state.allied(seat, other) or pair(seat, other) in world.state.combined


def _attackers(world: World, seat: Seat, place: str, defenders: Sequence[str]) -> list[str]:
    corps, rulers = world.eu.corps, [world.ruler(nation) for nation in defenders]
    found = [
        key
        for key in world.field(place)
        if partners(world, seat, nation := corps[key].nation)
        and world.ruler(nation) not in rulers
        and any(world.foes(nation, each) for each in defenders)
    ]
    return found if any(world.ruler(corps[key].nation) == seat for key in found) else []


def _all_cossacks(world: World, corps: Sequence[str]) -> bool:
    return bool(corps) and all(world.eu.corps[key].arm == "cossack" for key in corps)


class GiveBattle(Step[Campaign]):
    """Starts the field battle in an area that the seat's corps have entered."""

    seat: Seat
    place: str
    came_from: str = ""
    retired: bool = False
    """The defender has had its chance to go into the city, and only a depot garrison is left."""

    def run(self, game: Game[Campaign]) -> None:
        world, place = World(game.state), self.place
        if not (fight := self.fight(world)):
            return
        attackers, enemies = (world.engaged(fight, side, place) for side in fight.sides)
        slips = _all_cossacks(world, enemies) and self._slip_away(game, world, enemies, attackers)
        if slips or self._habit(game, world, fight):
            signal_battle(game, fight.defender.powers)
            after_fighting(game, world)
            if place in world.eu.depot_garrisons:
                game.next(self.model_copy(update={"retired": not slips}))
            return
        world.eu.front = Front(place=place, came_from=self.came_from)
        world.eu.battles.append(place)
        game.next(Engage(fight=fight))

    def fight(self, world: World) -> Fight | None:
        """The fight as it would begin, before any force is mustered."""
        state, place, corps, area = world.state, self.place, world.eu.corps, world.areas[self.place]
        own = [corps[key].nation for key in world.field(place) if world.ruler(corps[key].nation) == self.seat]
        enemies = list(dict.fromkeys(key for nation in own for key in world.enemies(nation, place)))
        guards = [each for nation in own for each in world.depot_guards(nation, place)]
        defenders = list(dict.fromkeys([*nations_of(world, enemies), *guards]))
        if not (attackers := _attackers(world, self.seat, place, defenders)):
            return None
        fight = Fight(
            place=area.name,
            terrain=area.terrain,
            river=self.came_from in area.rivers,
            attacker=side_of(state, nations_of(world, attackers)),
            defender=side_of(state, defenders),
        )
        trivial = not enemies or _all_cossacks(world, attackers) or _all_cossacks(world, enemies)
        fight.kind = "trivial" if trivial else "limited" if self._relieves(world, defenders) else "field"
        holders = (
            [world.city(place), *world.contingents(place)]
            if world.defender(place)
            else [world.owner_at(place)]
        )
        held = fight.defender.decider in map(world.ruler, holders)
        free = not _all_cossacks(world, enemies) and not any(corps[key].sallied for key in attackers)
        room = bool(enemies) or world.city_room(place) > 0
        may_retire = free and room and not self.retired
        fight.city = bool(area.spires and held and len(fight.defender.powers) == 1 and may_retire)
        return fight

    def _relieves(self, world: World, defenders: Sequence[str]) -> bool:
        held = world.defender(self.place)
        sortie = any(world.eu.corps[key].sallied for key in world.field(self.place))
        return sortie or (bool(held) and world.foes(held, defenders[0]))

    def _slip_away(
        self, game: Game[Campaign], world: World, cossacks: list[str], attackers: list[str]
    ) -> bool:
        nation, name = world.eu.corps[cossacks[0]].nation, world.name(self.place)
        if not (ways := retreats_from(world, nation, self.place, avoid=self.came_from)):
            return False
        if any(world.eu.corps[key].arm == "cavalry" for key in attackers):
            roll = game.roll(
                f"Cossacks at {name}, caught on {_COSSACKS_CAUGHT_ON}",
                seat=self.seat,
                rule="EIA-15",
                good="high",
            )
            roll.outcome = "caught" if roll.total >= _COSSACKS_CAUGHT_ON else "get away"
            if roll.total >= _COSSACKS_CAUGHT_ON:
                return False
        fall_back(world, cossacks, ways[0])
        game.emit(Happened(what="cossacks", place=name, other=world.name(ways[0])), rule="EIA-15")
        return True

    def _habit(self, game: Game[Campaign], world: World, fight: Fight) -> bool:
        seat = fight.defender.decider
        places = [habit.place for habit in game.state.always(seat, AlwaysRetire)]
        if not fight.city or not any(not p or world.geography.named(p) == self.place for p in places):
            return False
        try:
            retire(game, world, fight, self.place, Retire())
        except Refused:
            return False
        return True


class LaySiege(Step[Campaign]):
    """Starts the roll for a breach at a city that the seat besieges."""

    seat: Seat
    place: str
    summons: str = ""

    def run(self, game: Game[Campaign]) -> None:
        state, world, place = game.state, World(game.state), self.place
        if not (held := world.defender(place)) or not world.besieged(place):
            return
        defenders = list(
            dict.fromkeys([held, *world.contingents(place), *nations_of(world, world.inside(place))])
        )
        attackers = _attackers(world, self.seat, place, defenders)
        if not attackers or world.enemies(world.eu.corps[attackers[0]].nation, place):
            return
        area = world.areas[place]
        men = area.spires * state.tables.marching.factors_per_spire - world.city_room(place)
        fight = Fight(
            kind="siege",
            place=area.name,
            fleches=area.fleches,
            undermanned=men < area.spires,
            attacker=side_of(state, nations_of(world, attackers)),
            defender=side_of(state, defenders),
        )
        if self.summons in ("honours", "surrender"):
            fight.attacker.plan.summons = "honours" if self.summons == "honours" else "surrender"
        world.eu.front = Front(place=place)
        game.next(Engage(fight=fight))


def retiring(world: World, fight: Fight, place: str, order: Retire) -> list[str]:
    """The corps that go inside. The strongest stay out."""
    corps = world.eu.corps
    own = [key for key in world.field(place) if corps[key].nation in fight.defender.nations]
    going = sorted(own, key=lambda key: -corps[key].strength)[order.corps :]
    guard = strength(depot_corps(world, fight, fight.defender, place))
    if order.factors > guard:
        raise Refused(
            f"Only a depot garrison stays outside by the factor, and you have {guard} in one there."
        )
    if not going and order.factors == guard:
        raise Refused('Send whole corps inside, like "retire into the city, leaving 1 corps outside".')
    if (men := sum(corps[key].strength for key in going)) > (room := world.city_room(place)):
        raise Refused(f"{fight.place} has room for {max(0, room)} more factors, and these corps have {men}.")
    return going


def retire(game: Game[Campaign], world: World, fight: Fight, place: str, order: Retire) -> None:
    for key in retiring(world, fight, place, order):
        world.change(key, inside=True)
    outside = strength(guards := depot_corps(world, fight, fight.defender, place))
    for guard in guards:
        outside -= shelter(world, guard.nation, place, outside - order.factors)
    label = fight.defender.label or game.state.name_of(fight.defender.nations[0])
    corps = len(world.engaged(fight, fight.defender, place))
    game.emit(Retired(place=fight.place, label=label, corps=corps, factors=outside))
    fight.outcome = "" if corps else "retired"


def army_of(world: World, keys: Sequence[str]) -> Army:
    army = Army()
    for key in keys:
        unit = world.eu.corps[key]
        seat = world.ruler(unit.nation) or ""
        army.corps.append(Corps(name=unit.name, nation=unit.nation, seat=seat, factors=dict(unit.factors)))
    for key in world.leaders_of(keys):
        nation, general = world.tables.forces.officers[key]
        strategic, tactical, most = map(int, general.rating.split("."))
        leader = Leader(
            name=general.name,
            nation=nation,
            seat=world.ruler(nation) or "",
            strategic=strategic,
            tactical=tactical,
            corps=most,
            seniority=general.seniority,
            cavalry=general.cavalry,
        )
        army.leaders.append(leader)
    return army


def muster(world: World, fight: Fight, front: Front) -> None:
    place = front.place
    for side in fight.sides:
        side.army = army_of(world, world.engaged(fight, side, place))
        side.army.corps += depot_corps(world, fight, side, place)
        side.reserves = _reserves(world, fight, side, place) if fight.has_chits else []
        side.army.corps += [
            each for each in on_call(world, fight, side, place) if each.name in front.called_out
        ]
    if fight.kind == "siege":
        fight.defender.army.corps += garrison_corps(world, place)


def _reserves(world: World, fight: Fight, side: Side, place: str) -> list[Reserve]:
    """Friends next door that have no battle or siege of their own."""
    reserves, corps, enemy = [], world.eu.corps, fight.enemy(side)
    barred = [*enemy.powers, *(reserve.seat for reserve in enemy.reserves)]
    for beside in world.areas[place].neighbours:
        groups: dict[Seat, list[str]] = {}
        for key in world.field(beside):
            nation, seat = corps[key].nation, world.ruler(corps[key].nation) or ""
            friend = seat not in barred and any(partners(world, power, nation) for power in side.powers)
            free = (
                not world.enemies(nation, beside)
                and not world.besieged(beside)
                and not world.embattled(nation)
            )
            if friend and free and world.foes(nation, enemy.nations[0]) and world.open_to(nation, place):
                groups.setdefault(seat, []).append(key)
        terrain = world.areas[beside].terrain
        reserves += [
            Reserve(seat=s, terrain=terrain, army=army_of(world, keys)) for s, keys in groups.items()
        ]
    return [reserve for reserve in reserves if can_arrive(world.state, reserve)]
