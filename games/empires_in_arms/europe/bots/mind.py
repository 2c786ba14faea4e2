"""What a computer player makes of its view: who its enemies are, how strong, and where to go."""

from collections.abc import Iterable
from functools import cached_property
from heapq import heapify, heappop, heappush

from adjudicator.engine import Chance, Seat

from ...months import FIRST, number_of, year_of
from ...powers import SEATS
from ...state import Campaign
from ..income import final_manpower
from ..world import World

_TYPICAL = {"infantry": 11, "cavalry": 4, "cossack": 1}
_PRIOR_QUARTERS, _MIDDLING_POINTS = 6, 7
_TYPICAL_MINOR, _TYPICAL_FLEET, _LARGER_IN_FRANCE = 7, 17, 4
_RAIDERS, _WITHIN_REACH = 5, 0.92
_OWN_CAPITAL, _CAPITAL, _OWN_GROUND, _MINOR, _LOST_CITY, _PROVINCE = 10, 8, 7, 6, 4, 3
"""How many areas out of its way an army will go for each kind of goal."""


def _quarters(start: str, end: str) -> int:
    return (12 * (year_of(end) - year_of(start)) + number_of(end) - number_of(start)) // 3


class Mind:
    """What a computer player knows and guesses of the position."""

    def __init__(self, view: Campaign, seat: Seat, chance: Chance) -> None:
        self.view, self.seat, self.chance, self.world = view, seat, chance, World(view)
        self.eu = self.world.eu
        self.enemies = [other for other in SEATS if other != seat and view.at_war(seat, other)]
        self.allies = [other for other in SEATS if other != seat and view.allied(seat, other)]

    def one_in(self, odds: int) -> bool:
        return self.chance.below(odds) == 0

    def called(self, key: str) -> str:
        return self.world.called(self.seat, key)

    def worth(self, corps: Iterable[str]) -> float:
        """Factors, weighed by morale and the best leader. Those of hidden corps are guessed."""
        keys, tables, sum_ = list(corps), self.view.tables, 0.0
        for unit in (self.eu.corps[key] for key in keys):
            guess = _TYPICAL[unit.arm] if unit.nation in SEATS else _TYPICAL_MINOR
            if unit.nation == "france" and unit.arm == "infantry":
                guess += _LARGER_IN_FRANCE
            troops = tables.troops.powers.get(unit.nation) or tables.minors.rows[unit.nation]
            sum_ += (unit.strength or guess) * troops.infantry / 3
        ratings = [int(tables.forces.officers[key][1].rating[2]) for key in self.world.leaders_of(keys)]
        return sum_ * (0.85 + 0.08 * max(ratings, default=1))

    def might(self, seat: Seat) -> float:
        return self.worth(self.world.corps_of(seat) if seat == self.seat else self._counters(seat))

    def _counters(self, seat: Seat) -> list[str]:
        return [key for key, unit in self.eu.corps.items() if self.world.ruler(unit.nation) == seat]

    def sea_power(self, fleets: Iterable[str]) -> float:
        return sum(
            (fleet.ships or _TYPICAL_FLEET) * (1.5 if fleet.nation == "britain" else 1)
            for fleet in (self.eu.fleets[key] for key in fleets)
        )

    @cached_property
    def prospects(self) -> dict[Seat, float]:
        """The share of its target that each power would end with, if it went on as it has."""
        view, shares = self.view, {}
        gone, left = _quarters(FIRST, view.month), _quarters(view.month, view.end) + 1
        for seat, points in view.points.items():
            now = view.tables.display.boxes[str(view.status[seat])].points
            rate = (points + _PRIOR_QUARTERS * (now + _MIDDLING_POINTS) / 2) / (
                max(0, gone) + _PRIOR_QUARTERS
            )
            shares[seat] = (points + rate * left + final_manpower(self.world, seat)) / view.target(seat)
        return shares

    @property
    def rival(self) -> Seat | None:
        """The other power that looks most like winning, if any does. Britain fears France before all."""
        if self.seat == "britain" and self.prospects["france"] > _WITHIN_REACH:
            return "france"
        best = max((seat for seat in SEATS if seat != self.seat), key=lambda seat: self.prospects[seat])
        return best if self.prospects[best] > max(1.0, self.prospects[self.seat]) else None

    @cached_property
    def at_war(self) -> bool:
        return bool(self.enemies) or any(self.seat in minor.enemies for minor in self.view.minors.values())

    @cached_property
    def hostile(self) -> dict[str, float]:
        """Each area with enemy corps in the field, and their worth."""
        found = (
            {place: self.world.enemies(self.seat, place) for place in self.world.stacks}
            if self.at_war
            else {}
        )
        return {place: self.worth(keys) for place, keys in found.items() if keys}

    @cached_property
    def threats(self) -> dict[str, float]:
        threats: dict[str, float] = {}
        for place, worth in self.hostile.items():
            for near in self.world.atlas.land.within(place, 2):
                threats[near] = threats.get(near, 0) + worth
        return threats

    @cached_property
    def goals(self) -> dict[str, int]:
        """Capitals that it has yet to garrison or to win back, and invaders."""
        world, seat, goals = self.world, self.seat, {}
        for key, territory in world.atlas.territories.items() if self.at_war else ():
            owner, place = world.owner(key), territory.capital
            if world.foes(seat, owner):
                if world.foes(seat, world.defender(place) or owner):
                    chief = owner in SEATS and place in world.atlas.capitals[owner]
                    goals[place] = _CAPITAL if chief else _MINOR if world.embattled(owner) else _PROVINCE
            elif world.ruler(owner) == seat and world.foes(seat, world.city(place)):
                goals[place] = _OWN_CAPITAL if place in world.atlas.capitals[seat] else _LOST_CITY
        for place, worth in self.hostile.items():
            if worth > _RAIDERS and world.ruler(world.owner_at(place)) == seat:
                goals[place] = max(_OWN_GROUND, goals.get(place, 0))
        for place in world.atlas.capitals[seat]:
            if self.threats.get(place, 0) > _RAIDERS:
                goals[place] = _OWN_CAPITAL
        return goals

    def slope(self, goals: dict[str, int]) -> dict[str, int]:
        """For each open area, the steps to a goal less that goal's worth. Armies march downhill."""
        world, found = self.world, dict[str, int]()
        edge = [(-worth, place) for place, worth in goals.items()]
        heapify(edge)
        while edge:
            height, here = heappop(edge)
            if here not in found:
                found[here] = height
                for there in world.atlas.land.neighbours(here):
                    if there not in found and world.open_to(self.seat, there):
                        heappush(edge, (height + 1, there))
        return found

    def losses(self, seat: Seat, to: Seat) -> int:
        """How much of a power's land another holds: three for a national capital, one for any other."""
        world = self.world
        return sum(
            3 if territory.capital in world.atlas.capitals[seat] else 1
            for key, territory in world.atlas.territories.items()
            if world.owner(key) == seat and world.ruler(world.city(territory.capital)) == to
        )
