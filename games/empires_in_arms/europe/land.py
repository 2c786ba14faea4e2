"""Carrying out land orders: access, depots and marches (EIA-14)."""

from collections import Counter
from collections.abc import Sequence

from adjudicator.engine import Caution, Game, Order, Refused, Seat

from ..combat.describe import people
from ..pieces.geography import depot_of
from ..politics.relations import set_access
from ..powers import title
from ..state import Campaign
from ..status import shift
from .clerk import Clerk
from .garrisons import shelter
from .guerrillas import slip_over
from .land_orders import (
    Assail,
    Besiege,
    Depots,
    Forages,
    Infiltrate,
    Move,
    Pays,
    RestForage,
    Send,
    Total,
    Trespass,
)
from .marches import March, pick_corps, plan_march
from .routes import allowance
from .transfers import Transfer, transfer
from .world import World


def counters(world: World, corps: Sequence[str]) -> str:
    """A stack as others see it: `2 I, 1 C, Dutch I`."""
    units = sorted((world.eu.corps[key].nation, world.eu.corps[key].arm) for key in corps)
    letters = {"infantry": "I", "cavalry": "C", "cossack": "cossacks"}
    return ", ".join(
        f"{count} {people(world.state, nation) + ' ' if nation in world.state.minors else ''}{letters[arm]}"
        for (nation, arm), count in sorted(Counter(units).items(), key=lambda each: each[0][1] != "infantry")
    )


class Marshal(Clerk):
    """Carries out a land answer as far as the marches."""

    stages = (Trespass, Depots, Transfer, Move, Infiltrate, Assail, Besiege, RestForage, Total)
    synonyms = (Send,)

    def __init__(self, game: Game[Campaign], seat: Seat, *, early: bool = False) -> None:
        super().__init__(game, seat, early=early)
        self.marches: list[March] = []
        self.used: dict[str, int] = {}
        self.wishes: dict[str, Forages | Pays] = {}
        self.named: set[str] = set()
        self.lifted: list[str] = []
        self.built: list[str] = []
        self.burnt: list[str] = []
        self.first: list[str] = []
        self.sieges: dict[str, str] = {}
        self.moved_bands: Counter[str] = Counter()
        self.thrifty = False
        self.stated: Pays | None = None

    def prepare(self, orders: Sequence[Order]) -> None:
        """A line that goes by type leaves alone the corps that other lines name."""
        moves = [order for order in orders if isinstance(order, Move)]
        self.named = {self.key(name) for move in moves for name in move.corps if not move.is_type(name)}
        own = self.eu.depots.get(self.seat, ())
        for order in (order for order in orders if isinstance(order, Depots)):
            self.lifted += [p for p in own if order.lifts(p)]
        self.lifted = list(dict.fromkeys(self.lifted))
        self.eu.depots[self.seat] = tuple(place for place in own if place not in self.lifted)

    def obey(self, order: Order) -> None:
        match order:
            case Trespass():
                self._trespass(order.host)
            case Depots():
                self._depots(order)
            case Transfer():
                self.notes.append(transfer(self, order))
            case Move():
                self._move(order)
            case Infiltrate():
                self.notes.append(slip_over(self.game, self.world, self.seat, order, self.moved_bands))
            case Assail():
                if not self._battle_at(order.place) and not self.early:
                    raise Refused(
                        f"No corps of yours meets an enemy corps at {self.world.name(order.place)}."
                    )
                self.first.append(order.place)
            case Besiege():
                self._check_siege(order.city, self._mine(order.city))
                self.sieges[order.city] = order.summons or ""
            case Total():
                self.stated = order.price
            case _:
                self.thrifty = True

    def finish(self, orders: Sequence[Order]) -> None:
        """A garrison that is left at a lifted depot goes into the city. If it cannot, the depot stays."""
        world = self.world
        for place in list(self.lifted):
            depot, name = depot_of(place), world.name(place)
            if place in self.built or depot not in world.garrisons_of(self.seat):
                continue
            own = [nation for nation in world.contingents(depot) if world.ruler(nation) == self.seat]
            if men := sum(shelter(world, nation, place) for nation in own):
                self.notes.append(f"{men} of the depot's garrison go into {name}")
            if depot in world.garrisons_of(self.seat):
                self.lifted.remove(place)
                self.eu.depots[self.seat] += (place,)
                with self.trying(next(o for o in orders if isinstance(o, Depots) and o.lifts(place))):
                    raise Refused(
                        f"{name} depot has a garrison with no city to go into. A corps must take it."
                    )

    def _mine(self, place: str) -> list[str]:
        return [
            key for key in self.world.field(place) if self.world.ruler(self.eu.corps[key].nation) == self.seat
        ]

    def _battle_at(self, place: str) -> bool:
        nations = {self.eu.corps[key].nation for key in self._mine(place)}
        return any(
            self.world.enemies(each, place) or self.world.depot_guards(each, place) for each in nations
        )

    def _trespass(self, host: Seat) -> None:
        state = self.game.state
        free = self.seat in state.access.get(host, ()) and self.seat not in self.eu.limits.get(host, {})
        if host == self.seat or state.at_war(self.seat, host) or free:
            raise Refused(f"The land of {title(host)} is open to you already.")
        set_access(state, host, self.seat, granted=True)
        table = self.tables.marching
        reason, trust = f"forced access through {title(host)}", table.trust("forced_access")
        shift(self.game, self.seat, table.forced_access, reason, rule="EIA-14", trust=trust)
        self.world = World(state)
        self.notes.append(f"forcing access changes your status by {table.forced_access}")

    def _depots(self, order: Depots) -> None:
        world, own, new = self.world, self.eu.depots[self.seat], list(dict.fromkeys(order.build))
        for place in (*order.lift, *order.keep):
            if place not in (*own, *self.lifted):
                raise Refused(f"You have no depot at {world.name(place)}.")
        for place in new:
            if place in own:
                raise Refused(f"You have a depot at {world.name(place)} already.")
            ours = world.ruler(world.city(place)) == self.seat or self._mine(place)
            if not ours or world.enemies(self.seat, place) or world.depot_guards(self.seat, place):
                raise Refused(
                    f"A depot at {world.name(place)} needs your own land, garrison or corps there before you "
                    "march, and no enemy corps."
                )
        if len(own) + len(new) > (most := self.tables.forces.rows[self.seat].depots):
            raise Refused(f'You have only {most} depots. Add "remove depot at PLACE".')
        self.afford(len(new) * self.tables.supply.depot)
        world.book(self.seat, "depots", -len(new) * self.tables.supply.depot)
        self.eu.depots[self.seat] = (*own, *new)
        self.built += new

    def _check_siege(self, place: str, corps: Sequence[str]) -> None:
        world, name = self.world, self.world.name(place)
        nations = [self.eu.corps[key].nation for key in corps if self.eu.corps[key].arm != "cossack"]
        if not nations or not world.areas[place].spires:
            raise Refused(f"A siege of {name} needs a city there, and a corps of yours before it.")
        holders = (world.city(place), world.owner_at(place))
        if not self.early and not any(world.foes(nation, each) for nation in nations for each in holders):
            raise Refused(f"No enemy of yours holds {name}.")

    def _move(self, order: Move) -> None:
        world = self.world
        corps = pick_corps(self, order, self.used, self.named)
        march = plan_march(self, order, corps)
        goal = march.path[-1]
        if isinstance(order.tag, Pays) and march.cost > min(
            allowance(world, self.eu.corps[k]) for k in corps
        ):
            raise Refused("This is a forced march, after which they must forage. Leave out the price.")
        if order.deed == "besieges" and goal in world.areas:
            self._check_siege(goal, corps)
        inside = all(self.eu.corps[key].inside for key in corps)
        if order.deed == "sorties" and not self.early and not inside:
            raise Refused('Only a corps inside a besieged city sorties. Write "holds", or "-> PLACE".')
        posts = {leader: self._post_for(leader, corps) for leader in order.leaders}
        for leader, post in posts.items():
            world.post(leader, post)
        self._carry_out(march, sortie=inside and order.deed in ("sorties", "attacks"))
        if isinstance(order.tag, Pays):
            self.wishes |= zip(corps, order.tag.shares(len(corps)), strict=True)
        elif order.tag:
            self.wishes |= dict.fromkeys(corps, order.tag)
        if order.deed == "attacks" and not self.early and goal in world.areas and not self._battle_at(goal):
            self.notes.append(Caution(self._no_battle(goal)))
        if order.deed == "besieges" and goal in world.areas:
            self.sieges.setdefault(goal, "")

    def _no_battle(self, place: str) -> str:
        name = self.world.name(place)
        siege = f' For its garrison, add "besiege {name}".' if self.world.besieged(place) else ""
        return f"No enemy corps is in the field at {name}, so there is no battle.{siege}"

    def _post_for(self, leader: str, corps: Sequence[str]) -> str:
        officer, units = self.eu.leaders.get(leader), self.eu.corps
        if officer and officer.post in corps:
            return officer.post
        if officer and officer.post in units and officer.post not in self.used:
            for key in corps:
                if (units[key].nation, units[key].at) == (officer.nation, units[officer.post].at):
                    return key
        raise Refused(f"{self.world.leader_name(leader)} is not there to go with them.")

    def _carry_out(self, march: March, *, sortie: bool) -> None:
        world = self.world
        for key, men in march.men.items():
            world.man(key, men)
        for (post, nation), men in march.garrisons.items():
            world.garrison(post, nation, men)
        for key in march.corps:
            self.used[key] = march.cost
            if len(march.path) > 1 or (sortie and self.eu.corps[key].at):
                sallied = self.eu.corps[key].inside
                world.change(key, at=march.path[-1], aboard="", inside=False, sallied=sallied)
        self.marches.append(march)
        nation = self.eu.corps[march.corps[0]].nation
        for place in march.path[1:]:
            if not world.enemies(nation, place) and not world.foes(nation, world.defender(place) or nation):
                self.burnt += [world.name(place)] * world.burn_depots(nation, place)
        if sortie:
            march.remarks.append("sorties")
