"""The rest of a land turn: who is supplied and who forages, and the fights that follow (EIA-14, EIA-15)."""

from functools import cached_property

from adjudicator.engine import Caution, listing

from ..foraging import SAFE, mean_loss
from ..pieces.factors import added, cheapest
from . import supply
from .battles import GiveBattle, LaySiege
from .events import Column, Fed, Lost, Marched
from .land import Marshal, counters
from .land_orders import Pays
from .marches import March, station
from .routes import allowance
from .supply import Ration

_ALIKE = ("lands", "sorties")
"""What is said once of a whole column."""


class Commissary(Marshal):
    """Carries out a whole land answer: after the marches, it feeds the corps and lists the fights."""

    @cached_property
    def _distances(self) -> dict[str, int]:
        return supply.depot_distances(self.world, self.seat)

    @cached_property
    def _breaches(self) -> list[str]:
        """The cities named for a siege that have troops in them, or may have when it comes to it."""
        return [p for p in self.sieges if self.early or self.world.besieged(p) or self._battle_at(p)]

    @cached_property
    def rations(self) -> list[Ration]:
        """Unless told, a corps forages if that is safe or all it can do. The worst off are fed first."""
        world, risks = self.world, []
        for key, unit in world.corps_of(self.seat).items():
            if unit.at and not unit.inside and unit.arm != "cossack":
                unused = 0 if key in self.eu.landed else allowance(world, unit) - self.used.get(key, 0)
                # Corps that roll for a breach have no time left over for foraging.
                unused = min(0, unused) if unit.at in self._breaches else unused
                safe = supply.safe_roll(world, unit.nation, unit.at, len(world.field(unit.at)) - 1, unused)
                risks.append((not isinstance(self.wishes.get(key), Pays), safe, key, unused))
        rations, left = [], 2 * self.eu.purses[self.seat].money
        for unasked, safe, key, unused in sorted(risks):
            place, price = self.eu.corps[key].at, None
            wanted = not unasked or not (safe >= SAFE or self.thrifty or key in self.wishes)
            if wanted and unused >= 0 and place in self._distances:
                price, cap = self._price(key), self._cap(key)
                affordable = price <= left and (cap is None or price <= cap)
                price, left = (price, left - price) if affordable else (None, left)
            rations.append(Ration(key, safe, price))
        return rations

    def _price(self, key: str) -> int:
        place = self.eu.corps[key].at
        return supply.supply_price(self.world, place, self._distances[place])

    def _cap(self, key: str) -> int | None:
        """The most that the corps' line allows for its supply, in half dollars."""
        wish = self.wishes.get(key)
        return wish.half_dollars if isinstance(wish, Pays) else None

    def _unfed(self, ration: Ration) -> str:
        """Why a corps that was to be supplied has to forage at a risk; empty if it does not."""
        key, cap = ration.corps, self._cap(ration.corps)
        if (
            ration.half_dollars is not None
            or ration.safe >= SAFE
            or not isinstance(self.wishes.get(key), Pays)
        ):
            return ""
        if self.eu.corps[key].at not in self._distances:
            return "no depot is in reach"
        if cap is not None and (price := self._price(key)) > cap:
            return f'supply costs ${price / 2:g} and you allow ${cap / 2:g}; "(supply)" pays any price'
        return "you have no money left for supply"

    def _diet(self, ration: Ration) -> str:
        if ration.half_dollars is not None:
            return f"supply ${ration.half_dollars / 2:g}"
        if ration.safe >= SAFE:
            return "forages without risk"
        risk = f"safe on {ration.safe} or less" if ration.safe > 0 else "sure to lose"
        return f"forages, {risk}; mean loss {mean_loss(ration.safe):.1f} each"

    def _together(self) -> list[March]:
        """Corps that go the same way are told as one column, however their lines were written."""
        columns: dict[tuple[object, ...], March] = {}
        for march in self.marches:
            for key in (key for key in march.corps if key in self.eu.corps):
                path = march.path if len(march.path) > 1 else [station(self.world, key)]
                column = columns.setdefault((*path, len(path) > 1 or bool(march.remarks)), March([], path))
                column.corps.append(key)
                column.cost = max(column.cost, march.cost)
                if key == march.corps[0]:
                    column.closed += march.closed
                    column.remarks += [r for r in march.remarks if r not in _ALIKE or r not in column.remarks]
        return list(columns.values())

    def _columns(self) -> list[Column]:
        """Players tend to list their corps by name or by size, so the order of their lines is not shown."""
        world, columns = self.world, []
        for march in self._together():
            if len(march.path) > 1 or march.remarks:
                leaders = listing([world.leader_name(key) for key in world.leaders_of(march.corps)])
                who = counters(world, march.corps) + (f" with {leaders}" if leaders else "")
                route = [world.name(place) for place in march.path]
                columns.append(Column(who=who, route=route, remarks=sorted(march.remarks)))
        return sorted(columns, key=lambda column: column.route)

    def summary(self) -> list[str]:
        world, notes = self.world, list(self.notes)
        diets = {ration.corps: self._diet(ration) for ration in self.rations}
        for march in self._together():
            names, goal = listing([world.title(key) for key in march.corps]), march.path[-1]
            forced = march.cost > min(allowance(world, self.eu.corps[key]) for key in march.corps)
            way = " -> ".join(map(world.name, march.path))
            parts = [
                f"{way}, {march.cost} MP{', FORCED MARCH' if forced else ''}" if march.cost else f"at {way}"
            ]
            parts += [*march.remarks, *dict.fromkeys(diets[key] for key in march.corps if key in diets)]
            if goal in world.areas and self._battle_at(goal):
                parts.append("BATTLE")
            parts += [f"needs war with {host} or access by then" for host in dict.fromkeys(march.closed)]
            notes.append(f"{names}: {'; '.join(parts)}")
        notes += [
            f"{world.title(r.corps)} at {world.name(self.eu.corps[r.corps].at)}: {diets[r.corps]}"
            for r in self.rations
            if r.corps not in self.used and r.safe < SAFE
        ]
        notes += [
            Caution(f"{world.title(ration.corps)} would forage, since {why}.")
            for ration in self.rations
            if (why := self._unfed(ration))
        ]
        notes += [
            Caution(f"No enemy is inside {world.name(p)}, so there is no siege.")
            for p in self.sieges
            if p not in self._breaches
        ]
        linked = supply.chain(world, self.seat)
        notes += [
            f"the depot at {world.name(p)} is cut off" for p in self.eu.depots[self.seat] if p not in linked
        ]
        bill = supply.dollars(sum(ration.half_dollars or 0 for ration in self.rations))
        depots, left = len(self.built) * self.tables.supply.depot, self.eu.purses[self.seat].money - bill
        notes.append(f"depots ${depots}, supply ${bill}, leaving ${left}")
        if self.stated and self.stated.dollars not in (None, depots + bill):
            notes.append(Caution(f"That makes ${depots + bill}, but your total says ${self.stated.dollars}."))
        return notes

    def close(self) -> None:
        game, world, seat = self.game, self.world, self.seat
        lifted, built = ([world.name(place) for place in each] for each in (self.lifted, self.built))
        columns = self._columns()
        if lifted or built or columns:
            game.emit(
                Marched(seat=seat, lifted=lifted, built=built, columns=columns, burnt=sorted(self.burnt))
            )
        self.eu.moves += sorted({(seat, tuple(march.path)) for march in self.marches if len(march.path) > 1})
        bill = supply.dollars(sum(ration.half_dollars or 0 for ration in self.rations))
        world.book(seat, "supply", -bill)
        hunger = supply.forage(game, world, seat, self.rations) + supply.starve(game, world, seat)
        if hunger or bill or built:
            depots, trust = len(built) * self.tables.supply.depot, self.tables.supply.trust()
            game.emit(Fed(seat=seat, depots=depots, supply=bill, hunger=hunger, trust=trust))
        for key, unit in world.corps_of(seat).items():
            if unit.aboard:
                world.man(key, added(unit.factors, cheapest(unit.factors, 1), -1))
                game.emit(Lost(nation=game.state.name_of(unit.nation), cause="kept at sea", men=1))
        self.eu.landed = [
            key for key in self.eu.landed if key in self.eu.corps and key not in world.corps_of(seat)
        ]

    def fights(self) -> tuple[list[GiveBattle], list[LaySiege]]:
        origins = {march.path[-1]: march.path[-2] for march in reversed(self.marches) if len(march.path) > 1}
        ends = [march.path[-1] for march in self.marches]
        places = [p for p in dict.fromkeys([*self.first, *ends, *self.world.stacks]) if self._battle_at(p)]
        return (
            [GiveBattle(seat=self.seat, place=place, came_from=origins.get(place, "")) for place in places],
            [LaySiege(seat=self.seat, place=place, summons=terms) for place, terms in self.sieges.items()],
        )
