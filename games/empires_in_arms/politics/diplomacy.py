"""The second political escrow and its steps: peace, alliances, minors, combined movement (EIA-3, EIA-36)."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from adjudicator.engine import AnyOrder, Ask, Attacked, Call, Event, Game, Orders, Seat, Step

from ..powers import SEATS, pair, title
from ..state import Campaign, board_of
from ..status import shift
from .minors import award_control
from .orders import (
    POLITICAL,
    Access,
    Ally,
    BreakAlliance,
    Combine,
    FreeState,
    OfferPeace,
    Overture,
    Sue,
    Support,
)
from .peace import Terms, make_peace
from .relations import break_alliance, set_access

O = TypeVar("O", bound=Overture)  # noqa: E741


class Unmatched(Event):
    """An offer has come to nothing."""

    rule = "EIA-36"
    seat: Seat
    other: Seat
    offer: str
    at_war: bool = False


def political_ask() -> Ask:
    return Ask(name="political", orders=POLITICAL, unless=(Attacked(),))


def _addressed(answers: Mapping[Seat, Orders], kind: type[O]) -> dict[tuple[Seat, Seat], O]:
    return {(seat, to): o for seat, orders in answers.items() for o in orders.all(kind) for to in o.powers}


class Diplomacy(Call[Campaign]):
    """Asks every power for its political orders."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {seat: political_ask() for seat in SEATS}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).check(view, seat, "political", orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        game.reveal("Political orders", answers, rule="EIA-3")
        suits = _addressed(answers, Sue)
        offers = {**_addressed(answers, OfferPeace), **suits}
        for seat, other in offers:
            if (other, seat) in offers and game.state.at_war(seat, other):
                make_peace(game, seat, other)
            elif (other, seat) not in offers and (seat, other) not in suits:
                game.emit(Unmatched(seat=seat, other=other, offer="peace"))
        left = tuple(
            (*key, suit.any_terms, suit.keeping) for key, suit in suits.items() if game.state.at_war(*key)
        )
        game.next(
            Terms(suits=left), Treaties(orders={seat: list(orders) for seat, orders in answers.items()})
        )


class Treaties(Step[Campaign]):
    """What follows the peace step, in the rules' order."""

    orders: dict[Seat, list[AnyOrder]]

    def run(self, game: Game[Campaign]) -> None:
        state = game.state
        answers = {seat: Orders(orders) for seat, orders in self.orders.items()}
        for one, other in _matched(game, answers, Ally, "alliance"):
            state.alliances.append(pair(one, other))
            for seat, ally in ((one, other), (other, one)):
                shift(game, seat, state.tables.politics.alliance, f"allied with {title(ally)}", rule="EIA-36")
        award_control(game, {seat: orders.all(Support) for seat, orders in answers.items()})
        for seat, ally in _addressed(answers, BreakAlliance):
            break_alliance(game, seat, ally, rule="EIA-3")
        for seat, orders in answers.items():
            for order in orders.all(FreeState):
                if state.ruler(order.minor) == seat:
                    state.amend_minor(order.minor, kind="free state")
        state.combined = [pair(*both) for both in _matched(game, answers, Combine, "combined movement")]
        for (host, guest), access in _addressed(answers, Access).items():
            set_access(state, host, guest, granted=access.granted and not state.at_war(host, guest))
            if access.limits and guest in state.access.get(host, ()):
                board_of(state).limit_access(state, host, guest, access.limits)
        board_of(state).after_politics(game)


def _matched(
    game: Game[Campaign], answers: Mapping[Seat, Orders], kind: type[Overture], offer: str
) -> Iterator[tuple[Seat, Seat]]:
    offers = _addressed(answers, kind)
    for seat, other in offers:
        if kind is Ally and game.state.allied(seat, other):
            continue
        at_war = game.state.at_war(seat, other)
        if at_war or (other, seat) not in offers:
            game.emit(Unmatched(seat=seat, other=other, offer=offer, at_war=at_war))
        elif seat < other:
            yield seat, other
