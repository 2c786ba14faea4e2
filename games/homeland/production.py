"""A nation's production, in the order of HOM-17."""

from contextlib import suppress
from itertools import count

from adjudicator.engine import Game, Illegal, Seat

from .events import Launched, Produced
from .pieces import Nation, Unit, Work
from .routes import find_route
from .standing import paused, rally_tile
from .state import World


def income(state: World, factories: int) -> float:
    """HOM-8. Only factories that are connected and not idle count."""
    economy = state.rules.economy
    extra = factories if state.options.first_factory_bp else max(0, factories - 1)
    return economy.income + economy.factory_income * extra


class Production:
    """One nation's production in one turn, with what it has made and used so far."""

    def __init__(self, game: Game[World], seat: Seat) -> None:
        self.game, self.state, self.seat = game, game.state, seat
        self.rules, self.nation = self.state.rules, self.state.nations[seat]
        self.connected = self.state.connected(seat)
        self.made, self.used = Nation(), Nation()

    def run(self) -> None:
        state, nation = self.state, self.nation
        farms = self._gather()
        factories = state.sites(self.seat, "factory")
        idle = [tile for tile in factories[1:] if not self._draw("minerals", self.rules.economy.upkeep)]
        mouths = len(nation.infantry)
        self._feed(mouths, farms)
        resting = {*idle, *paused(state, self.seat)}
        trained = [] if nation.hungry else self._train([tile for tile in factories if tile not in resting])
        for tile in state.sites(self.seat, "port"):
            self._launch(tile, state.works[tile])
        for ship in nation.ships:
            ship.dry = not self._draw("fuel", self.rules.units[ship.kind].fuel)
        earning = sum(tile in self.connected and tile not in idle for tile in factories)
        self.made.bp += (earned := income(state, earning))
        nation.bp += earned
        event = Produced(
            made=self.made.stock,
            used=self.used.stock,
            stock=nation.stock,
            earning_factories=earning,
            trained=trained,
            idle=idle,
            hungry=nation.hungry,
            infantry=mouths,
            farms=farms,
            dry=[ship.number for ship in nation.ships if ship.dry],
        )
        self.game.emit(event, to=self.seat)

    def _work(self, tile: str, target: int) -> int:
        """One turn's progress, and how many times the building delivers (HOM-10)."""
        work = self.state.works[tile]
        times, work.progress = divmod(work.progress + self.state.rate(tile in self.connected), target)
        return times

    def _draw(self, good: str, amount: int) -> bool:
        """Take the whole amount or nothing."""
        if getattr(self.nation, good) < amount:
            return False
        setattr(self.nation, good, getattr(self.nation, good) - amount)
        setattr(self.used, good, getattr(self.used, good) + amount)
        return True

    def _gather(self) -> int:
        """Mines, camps, wells and farms. Gives the number of farms that produce (HOM-7)."""
        state, farms = self.state, 0
        for kind, output in self.rules.outputs.items():
            tiles = state.sites(self.seat, kind)
            if kind == "farm":
                tiles = [tile for tile in tiles if state.works[tile].built < state.number]
                farms = len(tiles)
            self.made.gain(output, sum(self._work(tile, self.rules.progress.targets[kind]) for tile in tiles))
        self.nation.gain(self.made.stock)
        return farms

    def _feed(self, mouths: int, farms: int) -> None:
        """HOM-13."""
        economy, nation = self.rules.economy, self.nation
        short = nation.food < mouths * economy.ration
        self._draw("food", min(nation.food, mouths * economy.ration))
        nation.hungry = short and mouths > economy.infantry_per_farm * farms

    def _train(self, factories: list[str]) -> list[str]:
        """HOM-11, and the rally tile of HOM-30."""
        target = self.rules.progress.targets["factory"]
        trained = [tile for tile in factories for _ in range(self._work(tile, target))]
        for tile in trained:
            unit = Unit(at=tile)
            if goal := rally_tile(self.state, self.seat, tile):
                with suppress(Illegal):
                    unit.route = find_route(self.state, self.seat, tile, [goal])
            self.nation.units.append(unit)
        return trained

    def _launch(self, tile: str, port: Work) -> None:
        """HOM-14."""
        if not port.ship:
            return
        state, target = self.state, self.rules.progress.targets[port.ship]
        port.progress = min(target, port.progress + state.rate(tile in self.connected))
        if port.progress < target:
            return
        foreign = {s.at for seat, nation in state.nations.items() if seat != self.seat for s in nation.ships}
        berths = [port.launch] if port.launch else state.land.waters(tile)
        at = next((each for each in berths if each not in foreign), "")
        numbers = {ship.number for ship in self.nation.ships}
        number = next(each for each in count(1) if each not in numbers) if at else 0
        self.game.emit(Launched(kind=port.ship, port=tile, at=at, number=number), to=self.seat)
        if at:
            self.nation.units.append(Unit(kind=port.ship, at=at, number=number))
            port.ship, port.launch, port.progress = None, "", 0
