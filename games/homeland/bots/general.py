"""Where the computer sends its infantry: a guard for the capital, raids, and waves at the enemy's."""

from functools import partial
from math import ceil

from adjudicator.engine import Chance, Seat

from ..orders import Move, Stay
from ..routes import bogs
from ..state import World

_SPOILS = {"factory": 3.0, "mine": 2.5, "camp": 1.5, "farm": 1.5, "well": 0.5, "port": 0.5, "capital": 50.0}
_MUSTER, _ALARM, _HOME = 3, 4, 6
"""Steps from the capital: where a wave gathers, where an enemy is a threat, and how far defence reaches."""
_GUARD = 0.9
"""Defenders for each attacker. The capital's cover makes up the rest."""


class General:
    """One turn's planning for the infantry, which keeps track of the units already sent to each tile."""

    def __init__(self, view: World, seat: Seat, chance: Chance) -> None:
        self.view, self.seat, self.chance = view, seat, chance
        self.distance = view.land.grid.distance
        self.roads = view.roads(seat)
        (self.capital,) = view.sites(seat, "capital")
        self.mine = self._stacks(seat)
        rivals = [other for other in view.active if other != seat]
        self.foes = {tile: count for other in rivals for tile, count in self._stacks(other).items()}
        capitals = chance.shuffled(tile for other in rivals for tile in view.sites(other, "capital"))
        lead = max(self.mine, key=self.mine.__getitem__, default=self.capital)
        self.target = min(capitals, key=lambda t: self.distance(lead, t) + self.distance(self.capital, t))
        self.coming: dict[str, int] = {}

    def _stacks(self, seat: Seat) -> dict[str, int]:
        stacks = self.view.nations[seat].stacks()
        return {tile: len(units) for tile, units in stacks.items() if tile not in self.view.land.ocean}

    def ways(self, start: str) -> list[tuple[str, ...]]:
        """A way to each tile that infantry can reach in this turn, each beginning with its start."""
        view, land = self.view, self.view.land
        steps, road_steps = view.rules.units["infantry"].steps, view.rules.war.road_steps
        home = view.home(self.seat) if view.peace else land.order
        seen = {start}
        found: list[tuple[str, ...]] = [(start,)]
        for way in found:
            if way[1:] and (way[-1] in self.foes or bogs(view, way[-1])):
                continue
            for tile in land.grid.neighbours(way[-1]):
                paved = len(way) <= road_steps and tile in self.roads and self.roads.issuperset(way)
                if (
                    (len(way) <= steps or paved)
                    and tile not in seen
                    and tile not in land.ocean
                    and tile in home
                ):
                    seen.add(tile)
                    found.append((*way, tile))
        return found

    def merit(self, tile: str, count: int, goal: str) -> float:
        """Nearness to the goal, company, spoils and good odds. A little chance keeps it hard to foresee."""
        view = self.view
        force = count + self.coming.get(tile, 0)
        merit = self.chance.fraction() - self.distance(tile, goal) * 1.5
        if tile in self.coming:
            merit += 1
        if view.owners.get(tile) != self.seat:
            work = view.works.get(tile)
            spoil = 0.3 + (_SPOILS.get(work.kind, 0) if work else 0)
        else:
            spoil = 0
        if foe := self.foes.get(tile, 0):
            covered = tile in view.land.rough or tile == self.target
            if force < foe * (1.35 if covered else 1.05):
                return merit - 20
            merit += 1 + 5 * foe / force
        if tile != self.capital and any(
            foe > 1.3 * force and self.distance(tile, at) <= 2 for at, foe in self.foes.items()
        ):
            merit -= 3
        return merit + spoil

    def send(self, start: str, count: int, goal: str) -> list[Move]:
        way = max(self.ways(start), key=lambda each: self.merit(each[-1], count, goal))
        self.coming[way[-1]] = self.coming.get(way[-1], 0) + count
        if not way[1:]:
            return []
        return [Move(force=start, count=None if count == self.mine[start] else count, route=way[1:])]

    def guard(self, free: dict[str, int]) -> list[Move]:
        """The nearest units match the threat to the capital, and are taken out of `free`."""
        away = partial(self.distance, self.capital)
        threat = sum(count for tile, count in self.foes.items() if away(tile) <= _ALARM)
        wanted, moves = max(1, ceil(_GUARD * threat)), []
        for tile in sorted(free, key=away):
            if not wanted or away(tile) > _HOME:
                break
            count = min(wanted, free[tile])
            wanted, free[tile] = wanted - count, free[tile] - count
            if tile == self.capital:
                self.coming[tile] = count
            else:
                moves += self.send(tile, count, self.capital)
        return moves

    def raids(self, start: str, count: int) -> list[Move]:
        """One infantry for each open building in reach, while the stack can spare them."""
        view = self.view
        danger = sum(foe for tile, foe in self.foes.items() if self.distance(tile, start) <= _ALARM)
        ways = [
            way
            for way in self.ways(start)[1:]
            if (work := view.works.get(tile := way[-1]))
            and work.kind not in ("road", "capital")
            and view.owners.get(tile) != self.seat
            and tile not in self.foes
            and tile not in self.coming
        ][: max(0, count - max(1, danger // 2))]
        self.coming |= {way[-1]: 1 for way in ways}
        return [Move(force=start, count=1, route=way[1:]) for way in ways]

    def goal(self, start: str, count: int, wave: int) -> str:
        """A weaker invader, or else the enemy's capital once a wave has gathered."""
        distance, capital = self.distance, self.capital
        prey = [
            tile
            for tile, foe in self.foes.items()
            if foe < count and distance(tile, capital) <= _HOME and distance(tile, start) <= _ALARM
        ]
        if prey:
            return max(prey, key=self.foes.__getitem__)
        return self.target if count >= wave or distance(start, capital) > _MUSTER else capital

    def advance(self, free: dict[str, int]) -> list[Move]:
        """The largest stack chooses first, so that the smaller ones can join it."""
        wave, moves = 3 + self.chance.below(max(1, sum(self.mine.values()) // 5)), []
        for tile in sorted(free, key=lambda each: (-free[each], self.chance.fraction())):
            if count := free[tile]:
                raids = self.raids(tile, count)
                moves += [*raids, *self.send(tile, count - len(raids), self.goal(tile, count, wave))]
        return moves

    def halts(self) -> list[Stay]:
        """Routes left by a rally tile, or by the player whom it replaces, are given up."""
        stacks = self.view.nations[self.seat].stacks()
        return [Stay(force=tile) for tile in self.mine if any(unit.route for unit in stacks[tile])]
