"""The orders that concern another seat: gifts, trades and alliances."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Phrase, Refused, Seat

from .land import GOODS, Good
from .state import Deal, War
from .tables import Goods

FEWEST_FOR_ALLIANCE = 3


class Amount(Phrase):
    """So much of one good."""

    forms = ("{count} {good}",)
    count: int = Field(ge=1, le=100_000)
    good: Good


Amounts = Annotated[tuple[Amount, ...], Joined(" and "), Field(max_length=len(GOODS))]


def total(amounts: Sequence[Amount]) -> Goods:
    return Goods(**{good: sum(each.count for each in amounts if each.good == good) for good in GOODS})


class SeatOrder(Order):
    """An order about another seat, which the setting named in `option` can switch off."""

    option: ClassVar[str] = "trade"
    seat: Annotated[str, Name("seat")]

    def subject(self) -> str:
        return f"{type(self).__name__} {self.seat}"

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        if self.option:
            view.options.require(self.option)
        if self.seat == seat:
            raise Refused(f"You are {seat.title()}. Name another player.")


class Give(SeatOrder):
    """A gift."""

    forms = ("(give|send) {goods} to {seat}", "(give|send) {seat} {goods}")
    example = "give 50 gold to Blue"
    help = "Hand over gold, iron or oil."
    goods: Amounts

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        gold = min(50, view.players[seat].gold)
        gifts = (f"give {gold} gold to {other.title()}" for other in view.rivals(seat))
        return next(gifts, "") if gold and view.options.trade else ""


class Trade(SeatOrder):
    """An offer to trade."""

    forms = (
        "(offer|trade) {seat} {gives} [(in exchange|in return)] for {wants}",
        "(offer|trade) {gives} (to|with) {seat} [(in exchange|in return)] for {wants}",
        "(offer|trade) {gives} for {wants} (to|with) {seat}",
    )
    example = "offer Blue 100 gold for 20 iron"
    help = "Offer a trade in private. It is open in that player's next turn."
    secret = single = True
    gives: Amounts
    wants: Amounts

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        offers = (f"offer {other.title()} 100 gold for 20 iron" for other in view.rivals(seat))
        return next(offers, "") if view.options.trade else ""


class Ally(SeatOrder):
    """An offer of alliance."""

    forms = (
        "(offer|propose) [an] alliance (to|with) {seat}",
        "offer {seat} [an] alliance",
        "ally [with] {seat}",
    )
    example = "offer alliance to Blue"
    help = "Offer an alliance in private, while three or more players are left."
    secret = True
    option = "alliances"

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        others = [other for other in view.rivals(seat) if view.hostile(seat, other)]
        possible = others and view.options.alliances and len(view.active) >= FEWEST_FOR_ALLIANCE
        return f"offer alliance to {others[0].title()}" if possible else ""


class Reply(SeatOrder):
    """An answer to an offer that is open."""

    secret = True
    option = ""
    deal: Deal | None = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        verb = cls.example.split()[0]
        return next((f"{verb} {offer.deal} from {offer.by.title()}" for offer in view.offers_to(seat)), "")

    def subject(self) -> str:
        return f"{self.deal} from {self.seat}"

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        """With the deal named, so that a later answer to the same offer corrects this one."""
        offers = view.offers_to(seat, self.seat, self.deal)
        return [self.model_copy(update={"deal": offers[0].deal}) if len(offers) == 1 else self]

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        """Nobody accepts in advance an offer whose terms are not yet written."""
        super().check(view, seat, ask)
        offers, name = view.offers_to(seat, self.seat, self.deal), self.seat.title()
        if not offers:
            raise Refused(f"{name} has no such offer open to you. Leave this out.")
        if len(offers) > 1:
            verb = self.example.split()[0]
            raise Refused(f'Write "{verb} trade from {name}", "{verb} alliance from {name}", or both.')


class Accept(Reply):
    """Taking up an offer."""

    forms = (
        "accept [the] [{deal}] [offer] (from|of|with) {seat}",
        "accept {seat}['s] [{deal}] [offer]",
    )
    example = "accept trade from Blue"
    help = "Take up a trade or an alliance that is offered to you."


class Decline(Reply):
    """Letting an offer lapse."""

    forms = (
        "(decline|refuse) [the] [{deal}] [offer] (from|of|with) {seat}",
        "(decline|refuse) {seat}['s] [{deal}] [offer]",
    )
    example = "decline trade from Blue"
    help = "Let an offer lapse, as it does if you say nothing."


class Renounce(SeatOrder):
    """Ending an alliance."""

    forms = ("(renounce|break) [(the|my|our)] alliance with {seat}", "(renounce|betray) {seat}")
    example = "renounce alliance with Blue"
    help = "End an alliance. The lines below it may already attack that player."
    option = "alliances"

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        renunciations = (f"renounce alliance with {ally.title()}" for ally in view.allies(seat))
        return next(renunciations, "")
