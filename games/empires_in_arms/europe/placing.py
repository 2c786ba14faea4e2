"""A reinforcement turn: the judge places what the player leaves, and tells what can be seen (EIA-4)."""

from collections.abc import Iterator, Sequence

from adjudicator.engine import Order, Seat

from ..pieces.factors import FOOT, Men, added, cheapest, room, total
from .events import Placed, Reinforced
from .land import counters
from .reinforcement import Quartermaster, arrived, idle, recruits
from .world import World


def _in_sight(world: World, seat: Seat) -> list[str]:
    """What anyone can see of a seat's pieces."""
    eu, nations, own = world.eu, world.nations(seat), world.corps_of(seat)
    lines = [
        f"{world.name(post)} garrison: {world.garrison_in_words(post)}" for post in world.garrisons_of(seat)
    ]
    for place in sorted({unit.at for unit in own.values() if unit.at}):
        lines.append(
            f"{world.name(place)}: {counters(world, [key for key in world.stacks[place] if key in own])}"
        )
    lines += [
        f"fleet {world.title(k)} at {world.name(f.at)}" for k, f in eu.fleets.items() if f.nation in nations
    ]
    for officers, posts in ((eu.leaders, own), (eu.admirals, eu.fleets)):
        for key, leader in officers.items():
            if leader.nation == seat and leader.post in posts and posts[leader.post].at:
                lines.append(f"{world.leader_name(key)} at {world.name(posts[leader.post].at)}")
    return lines


class Reinforcer(Quartermaster):
    """Carries out reinforcement orders, and places whatever they leave."""

    def prepare(self, orders: Sequence[Order]) -> None:
        self.before = _in_sight(self.world, self.seat)

    def _place_the_rest(self) -> None:
        for nation in () if self.waits else self.world.nations(self.seat):
            if self.about != "at sea" and recruits(self.world, nation):
                self._place_recruits(nation)
            if self.about != "on land" and arrived(self.world, nation, "ship"):
                self._place_ships(nation)
        for afloat in () if self.waits else (False, True):
            if self.about != ("on land" if afloat else "at sea"):
                self._place_leaders(afloat=afloat)

    def _cities(self, nation: str) -> Iterator[str]:
        capital, geography = self.world.capital(nation), self.world.geography
        home = [place for place in self.world.areas if self._barracks(nation, place)]
        return iter(sorted(home, key=lambda place: geography.apart(capital, place)))

    def _place_recruits(self, nation: str) -> None:
        """Corps on the map are filled first, then new ones are raised, and the rest goes into garrisons."""
        world, corps = self.world, self.eu.corps
        keys = [key for key, (owner, counter) in self.tables.forces.counters.items() if owner == nation]
        for key in sorted(keys, key=lambda key: (key not in corps, not world.leaders_of([key]))):
            has, men, pool = corps[key].factors if key in corps else {}, Men(), recruits(world, nation)
            for kind, count in pool.items():
                men = added(men, {kind: min(count, room(world.counter(key).holds, added(has, men), kind))})
            if men and key in corps and self._reaches(nation, corps[key].at):
                self._fill(nation, key, men, "")
            elif men and key not in corps and self.eu.purses[self.seat].money >= self.tables.prices.counter:
                worth_a_corps = total(men) > 2 or any(kind not in FOOT for kind in men)
                if worth_a_corps and (city := next(self._cities(nation), "")):
                    self._fill(nation, key, men, city)
        for city in self._cities(nation) if cheapest(recruits(world, nation), 1, FOOT) else ():
            men = cheapest(recruits(world, nation), max(0, world.city_room(city)), FOOT)
            if men and world.defender(city) in ("", nation):
                self._wall(nation, city, men)

    def _place_ships(self, nation: str) -> None:
        world, fleets = self.world, self.eu.fleets
        yards = [build.port for build in self.eu.purses[nation].builds if self._dockyard(build.port)]
        yards += [port for port in world.geography.ports if self._dockyard(port)]
        keys = [key for key, (owner, _) in self.tables.forces.squadrons.items() if owner == nation]
        for key in sorted(keys, key=lambda key: key not in fleets) if yards else ():
            space = self.tables.marching.fleet_ships - (fleets[key].ships if key in fleets else 0)
            able = (
                self._dockyard(fleets[key].at)
                if key in fleets
                else self.eu.purses[self.seat].money >= self.tables.prices.counter
            )
            if able and (ships := min(space, arrived(world, nation, "ship"))) > 0:
                self._add_ships(key, ships, yards[0])

    def _place_leaders(self, *, afloat: bool) -> None:
        world = self.world
        for leader in idle(world, self.seat, admirals=afloat):
            if afloat:
                sizes = {k: f.ships for k, f in self.eu.fleets.items() if f.nation == self.seat}
            else:
                free = {k: u for k, u in self.eu.corps.items() if u.nation == self.seat and not u.inside}
                sizes = {k: u.strength - 99 * len(world.leaders_of([k])) for k, u in free.items()}
            if sizes:
                world.post(leader, post := max(sizes, key=lambda key: sizes[key]))
                self.notes.append(f"{world.leader_name(leader)} joins {world.title(post)}")

    def summary(self) -> list[str]:
        ordered = len(self.notes)
        self._place_the_rest()
        rest = [f"the judge will add: {note}" for note in self.notes[ordered:]]
        return [*self.notes[:ordered], *rest, *([f"new counters cost ${self.cost}"] if self.cost else [])]

    def close(self) -> None:
        self._place_the_rest()
        if lines := [line for line in _in_sight(self.world, self.seat) if line not in self.before]:
            self.game.emit(Reinforced(seat=self.seat, lines=lines))
        if self.notes:
            self.game.emit(Placed(lines=self.notes, cost=self.cost), to=self.seat)
