"""What the refereed board has to say of the orders that both boards share."""

from collections.abc import Sequence

from adjudicator.engine import Action, Order, Refused, Seat, listing

from ..display import ReadBox, ReadGold
from ..economy import Manipulate
from ..politics.minors import HandOver
from ..politics.orders import Support
from ..politics.war import Declare
from ..powers import SEATS
from ..state import Campaign
from ..status import Enter, Reset
from .gazetteer import declaration_in_words
from .world import World


class Told(Action):
    """A line by which a player on a group's own board would tell the judge what it cannot see."""

    forms = ("{order}",)
    order: Enter | Reset | ReadBox | ReadGold | HandOver

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        raise Refused("On this board the judge keeps that itself. If it is wrong, ask the moderator.")


def check_order(view: Campaign, order: Order) -> None:
    match order:
        case Declare():
            for target in order.targets:
                if not (target in SEATS or target in view.minors or target in view.names("territory")):
                    raise Refused(f"{view.name_of(target)} is not a country on the map.")
        case Manipulate():
            settings = view.tables.statecraft.manipulation
            if order.change and str(order.change) not in settings:
                choices = listing([f"{int(n):+}" for n in settings], "or")
                raise Refused(f"Manipulation can be set to {choices}.")


def order_notes(view: Campaign, seat: Seat, order: Order) -> Sequence[str]:
    match order:
        case Declare():
            return list(
                filter(None, (declaration_in_words(World(view), seat, each) for each in order.targets))
            )
        case Support() if order.modifier:
            return ["the judge works out the modifier itself"]
        case Manipulate() if gives := view.tables.statecraft.manipulation.get(str(order.change)):
            return [f"next quarter: money {gives.money:+}, manpower {gives.manpower:+}"]
    return ()
