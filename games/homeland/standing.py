"""Standing orders (HOM-30): rally tiles, repeated ships, pauses, and sitting out some turns."""

from typing import Annotated

from pydantic import Field

from adjudicator.engine import Ask, Game, Order, Refused, Seat, Standing, Words

from .events import Lapsed
from .orders import AT, LAUNCH, Size, Tile, check_ground
from .pieces import Job
from .state import World

_PAUSE = {True: ("pause",), False: ("resume", "unpause", "restart")}


def _check_site(view: World, seat: Seat, thing: str, tile: str) -> None:
    """The building itself may be yet to come."""
    check_ground(view, thing, [tile])
    if view.owners.get(tile) != seat:
        raise Refused(f"{tile} is not yours. Name the tile of your {thing}.")


class Rally(Standing):
    """Where new infantry marches, from one factory or from all."""

    forms = (
        "always rally [{factory} ]-> {goal}",
        "[always] rally [(all|[from] [factory] [at] {factory})] (->|at|on) {goal}",
        "[always] rally [all] [new] (infantry|troops|units) (->|at|on) {goal}",
        "[always] (send|move|march) [all] new (infantry|troops|units) -> {goal}",
        "[set] rally point [(->|at|on|is)] {goal}",
    )
    example = "always rally D5 -> G6"
    help = "New infantry of this factory, or of every factory if you name none, marches to a tile."
    factory: Tile = ""
    goal: Tile

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        offered = view.rules.homes[seat].layout["capital"]
        return f"always rally -> {(view.sites(seat, 'capital') or offered)[0]}"

    def subject(self) -> str:
        return f"rally {self.factory}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.factory:
            _check_site(view, seat, "factory", self.factory)
        if self.goal in view.land.ocean:
            raise Refused(f"{self.goal} is ocean. Name a land tile.")


class Repeat(Standing):
    """A ship to order whenever its port is free."""

    forms = (
        f"always build {{kind}} at {{port}}{LAUNCH}",
        f"(always build|repeat|keep building) [a] {{kind}} {AT} {{port}}{LAUNCH}",
    )
    example = "always build small ship at C2"
    help = "Order this ship whenever the port is free and something is left after the queue."
    kind: Size
    port: Tile
    launch: Tile = ""

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return next((f"always build small ship at {port}" for port in view.sites(seat, "port")), "")

    @property
    def job(self) -> Job:
        return Job(thing=self.kind, at=self.port, launch=self.launch)

    def subject(self) -> str:
        return f"repeat {self.port}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        _check_site(view, seat, "port", self.port)
        check_ground(view, self.kind, [self.port], self.launch)


class Pause(Standing):
    """Whether a factory trains infantry."""

    forms = ("[always] {paused} [[the] factory [at]] {factory}", "{paused} production (at|in) {factory}")
    example = "pause D5"
    help = 'A factory makes no infantry until you write "resume D5". It still earns and costs.'
    paused: Annotated[bool, Words(_PAUSE)]
    factory: Tile

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return next((f"pause {factory}" for factory in view.sites(seat, "factory")), "")

    def subject(self) -> str:
        return f"pause {self.factory}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        _check_site(view, seat, "factory", self.factory)


class Away(Standing):
    """Passing every turn before this one, without being asked."""

    forms = ("always pass (until|till) turn {turn}", "([always] pass|skip) (until|till|to) [turn] {turn}")
    example = "always pass until turn 5"
    help = "Nobody waits for you before that turn, unless another nation holds some of your home zone."
    turn: int = Field(ge=1, le=1001)

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return f"always pass until turn {min(1001, max(view.rules.war.peace_turns + 1, view.number + 2))}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.turn <= view.number:
            raise Refused(f"It is turn {view.number} already. Name a later one.")


STANDING_ORDERS = (Rally, Repeat, Pause, Away)


def paused(state: World, seat: Seat) -> set[str]:
    return {order.factory for order in state.always(seat, Pause) if order.paused}


def rally_tile(state: World, seat: Seat, factory: str) -> str:
    goals = {order.factory: order.goal for order in state.always(seat, Rally)}
    return goals.get(factory) or goals.get("", "")


def away(state: World, seat: Seat) -> bool:
    """Everyone sees who is awaited, so only a public fact may call a leader back."""
    return any(state.number < order.turn for order in state.always(seat, Away)) and all(
        state.owners.get(tile, seat) == seat for tile in state.home(seat)
    )


def lapse(game: Game[World], seat: Seat) -> None:
    """Forget the standing orders that are spent, or whose tile is lost."""
    state = game.state
    kept: list[Order] = []
    for order in state.always(seat, Standing):
        tile = order.port if isinstance(order, Repeat) else getattr(order, "factory", "")
        if tile and state.owners.get(tile) != seat:
            game.emit(Lapsed(order=order.echo), to=seat)
        elif not (
            (isinstance(order, Pause) and not order.paused)
            or (isinstance(order, Away) and order.turn <= state.number)
        ):
            kept.append(order)
    if seat in state.standing:
        state.standing[seat] = kept
