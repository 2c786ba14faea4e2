"""A naval move, published as far as each chance of interception (EIA-9, EIA-10, EIA-38)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import AnyOrder, Ask, Call, Game, Order, Orders, Seat, Step

from ..combat.engage import Engage, sea_fight
from ..combat.interception import interception_ask, intercepts
from ..state import Campaign
from .attacks import Review, strikes
from .orders import Halt, SeaAttack
from .publishing import publish
from .written import Sailing


def naval_ask(about: str = "") -> Ask:
    return Ask(name="naval", about=about, orders=(SeaAttack, Halt), text=Sailing, sealed=False)


class Sail(Step[Campaign]):
    """Publishes a naval move as far as its next `intercept?` line."""

    left: dict[Seat, list[AnyOrder]]
    """The lines that are still sealed."""
    attacks: dict[Seat, list[AnyOrder]] = {}
    """Those announced so far, to be fought when the moves are done."""
    resumed: bool = False

    def run(self, game: Game[Campaign]) -> None:
        shown: dict[Seat, Sequence[Order]] = {}
        left, attacks = dict(self.left), dict(self.attacks)
        halt: tuple[Seat, Halt] | None = None
        for seat, orders in self.left.items():
            stop = next((n for n, order in enumerate(orders) if isinstance(order, Halt)), len(orders))
            shown[seat], left[seat] = orders[: stop + 1], orders[stop + 1 :]
            attacks[seat] = [*attacks.get(seat, ()), *(o for o in shown[seat] if isinstance(o, SeaAttack))]
            if found := Orders(shown[seat]).first(Halt):
                halt = seat, found
                break
        if any(shown.values()) or not self.resumed:
            publish(game, "naval", {s: o for s, o in shown.items() if o or not self.resumed}, rule="EIA-7")
        if halt:
            place = halt[1].where(game.state, shown[halt[0]])
            then = Sail(left=left, attacks=attacks, resumed=True)
            game.next(Interception(mover=halt[0], enemy=halt[1].enemy, place=place, then=then))
        elif self.resumed or any(shown.values()):
            game.next(Review(movers=tuple(self.left), naval=True), *strikes(attacks, SeaAttack))


class Interception(Call[Campaign]):
    """Asks the enemy that an `intercept?` line names."""

    mover: Seat
    enemy: str
    place: str
    then: Sail

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        seat = state.ruler(self.enemy)
        if seat is None or seat == self.mover:
            return {}
        return {seat: interception_ask(state, seat, self.mover, f"at {self.place}")}

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        if any(intercepts(game, seat, self.mover, self.place, orders) for seat, orders in answers.items()):
            fight = sea_fight(game.state, self.place, [self.enemy], [self.mover])
            game.next(Engage(fight=fight), Resume(mover=self.mover, place=self.place, then=self.then))
        else:
            game.next(self.then)


class Resume(Call[Campaign]):
    """A beaten fleet cannot sail on as written, so the rest of the move is dropped and asked for afresh."""

    mover: Seat
    place: str
    then: Sail

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        stopped = self.mover in state.own.beaten and self.then.left[self.mover]
        return {self.mover: naval_ask(f"from {self.place}")} if stopped else {}

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        left = {**self.then.left, **{seat: list(orders) for seat, orders in answers.items()}}
        game.next(self.then.model_copy(update={"left": left}))
