"""Empires in Arms as the judge sees it: seats, settings, calls and orders."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, model_validator

from adjudicator.engine import (
    Ask,
    Auction,
    Chance,
    Figure,
    File,
    Inquiry,
    Order,
    Orders,
    Refused,
    Ruleset,
    Seat,
    Settings,
    Setup,
    Step,
)

from .boards import EUROPE, OWN, CampaignOnBoards, board_named, opening_state, orders_on
from .combat.chits import Chit
from .display import pay_arrears
from .glossary import GLOSSARY
from .house_rules import amended, shipped
from .migration import take_found_tables
from .month import NewMonth, ahead
from .months import FIRST, LAST, Month, later, spelt
from .odds import odds_of
from .position import open_as_in_1805, take_position
from .powers import SEATS
from .state import Campaign, board_of

if TYPE_CHECKING:
    from adjudicator.engine.page import Page

_CALLS_OF_ONE_BOARD = {"setup": EUROPE, "review": OWN, "muster": OWN, "objection": OWN, "card": OWN}


class Options(Settings):
    """The settings of one game."""

    board: Literal["own", "europe-1805"] = Field(
        "own", description="Who keeps the map: own, the group itself; europe-1805, the judge."
    )
    map: File | None = Field(None, description="With board=europe-1805: a map file to play on instead.")
    stand_ins: Literal["card", "use"] = Field(
        "card",
        description="Where the judge's table is made up: a player reads the group's card, or it is used.",
    )
    dominance: Literal["fixed", "changes"] = Field(
        "fixed",
        description="With board=europe-1805: whether powers gain and lose dominance with their lands.",
    )
    position: File | None = Field(None, description="A position file, to move a running game here.")
    rules: File | None = Field(None, description="A house-rules file that replaces tables or single cells.")
    end: Month = Field(LAST, description='The last month to be played, such as "December 1807".')

    @model_validator(mode="before")
    @classmethod
    def _no_card_when_refereed(cls, given: dict[str, object]) -> dict[str, object]:
        """The refereed board always plays on its stand-ins, and the settings must say so."""
        return {**given, "stand_ins": "use"} if given.get("board") == "europe-1805" else given


def _play_at_random(view: Campaign, seat: Seat, ask: Ask, chance: Chance) -> Iterable[Order]:
    if view.refereed:
        from .europe.bots import play_wildly

        return play_wildly(view, seat, ask, chance)
    from .own.bots import play_at_random

    return play_at_random(view, seat, ask, chance)


def _play_well(view: Campaign, seat: Seat, ask: Ask, chance: Chance) -> Iterable[Order]:
    """On a group's own board the computer cannot see the map, so it plays at random there."""
    if view.refereed:
        from .europe.bots import play

        return play(view, seat, ask, chance)
    return _play_at_random(view, seat, ask, chance)


def _start_on_own_board(state: Campaign, settings: Options) -> list[Step[Campaign]]:
    if settings.position and "pieces" in settings.position.toml():
        raise settings.position.fault(("pieces",), "only board=europe-1805 keeps the pieces.")
    if settings.dominance == "changes":
        raise Refused("Only board=europe-1805 can follow changes of dominance. Use house rules instead.")
    if settings.map:
        raise Refused("A map is for board=europe-1805. On its own board a group keeps the map itself.")
    open_as_in_1805(state, settings.position)
    return [NewMonth(phase=state.phase)]


def _start_on_map(state: Campaign, settings: Options) -> list[Step[Campaign]]:
    from . import atlas
    from .europe import dominance
    from .europe.opening import Opening, lay_out
    from .europe.world import World

    if settings.map:
        atlas.read(settings.map)
    lay_out(state, settings.map or atlas.europe_file(), settings.position)
    if settings.dominance == "changes":
        dominance.begin(World(state))
    return [NewMonth(phase=state.phase)] if settings.position else [Opening(), NewMonth()]


class EmpiresInArms(Ruleset[Campaign]):
    """The ruleset, for both boards."""

    name = "empires-in-arms"
    title = "Empires in Arms"
    seats = SEATS
    auction = Auction(
        order=("britain", "france", "russia", "austria", "prussia", "spain", "turkey"), highest=30
    )
    state = CampaignOnBoards
    settings = Options
    version = 2
    glossary = GLOSSARY
    bots = {"random": _play_at_random, "computer": _play_well}
    calls = {
        "setup": "Where your forces start, if not where the campaign puts them.",
        "war": "Your declarations of war.",
        "political": "Your other political orders: peace, alliances, minors, combined movement, access.",
        "reinforcement": "The reinforcements that others can see.",
        "naval": "Your naval moves and attacks.",
        "land": "Your land moves, supply, attacks and sieges.",
        "economic": "Your income, new ships and manipulation.",
        "tactics": "Your tactic, force and plan for a battle.",
        "call to allies": "Whether you call your allies into a war declared on you.",
        "call to arms": "Whether you honour an ally's call.",
        "peace terms": "Your terms for a power that sues for peace.",
        "minor setup": "Where the forces of a minor that you now control stand.",
        "interception": "Whether you try to intercept a fleet.",
        "sea battle": "Your fleets and plan for a sea battle.",
        "review": "A look at an enemy's moves, as you asked.",
        "muster": "Your force in a fight, which nobody has stated yet.",
        "objection": "Your answer to the defender's objection.",
        "commitment": "Whether you commit the guard this round.",
        "casualties": "The order in which your side takes its losses.",
        "joining": "Whether your force next door tries to join a battle.",
        "nightfall": "Whether you stay for another day of battle.",
        "pursuit": "Whether you pursue.",
        "retreat": "Where the retreat goes.",
        "summons": "What you offer a breached city.",
        "capitulation": "Whether your garrison gives up or fights.",
        "card": "What the group's own card gives for the judge's roll.",
    }
    size_unit = "victory points"

    # These three import both boards. Judging a mail needs only `orders_in` and `inquiries_in`.

    @cached_property
    def orders(self) -> Sequence[type[Order]]:  # type: ignore[override]
        return orders_on(OWN, EUROPE)

    @cached_property
    def battles(self) -> Sequence[type[Order]]:  # type: ignore[override]
        return (*board_named(EUROPE).battles, *board_named(OWN).battles, Chit)

    @cached_property
    def inquiries(self) -> Sequence[type[Inquiry]]:  # type: ignore[override]
        return board_named(EUROPE).inquiries

    def start(self, settings: Options, setup: Setup) -> tuple[Campaign, Sequence[Step[Campaign]]]:
        state = opening_state(amended(shipped(), settings.rules) if settings.rules else shipped())
        state.board, state.stand_ins, state.end = settings.board, settings.stand_ins, settings.end
        state.bids = dict(setup.bids)
        if settings.position:
            take_position(state, settings.position)
        if state.end < state.month:
            raise Refused(
                f"The game would end in {spelt(state.end)}, before it starts in {spelt(state.month)}."
            )
        start = _start_on_own_board if settings.board == OWN else _start_on_map
        return state, start(state, settings)

    def calls_in(self, view: Campaign) -> Mapping[str, str]:
        return {
            name: sentence
            for name, sentence in self.calls.items()
            if _CALLS_OF_ONE_BOARD.get(name, view.board) == view.board
        }

    def orders_in(self, view: Campaign) -> Sequence[type[Order]]:
        return orders_on(view.board)

    def inquiries_in(self, view: Campaign) -> Sequence[type[Inquiry]]:
        return board_of(view).inquiries

    def ahead(self, view: Campaign, seat: Seat) -> Sequence[Ask]:
        return ahead(view, seat)

    def forecast(self, view: Campaign, seat: Seat, ask: Ask, orders: Orders) -> Sequence[str]:
        return board_of(view).forecast(view, seat, ask.name, orders)

    def odds(self, view: Campaign, seat: Seat, order: Order) -> Sequence[str]:
        return odds_of(view, seat, order)

    def figures(self, view: Campaign, seat: Seat | None) -> Sequence[Figure]:
        return board_of(view).figures(view, seat)

    def page(self) -> "type[Page[Campaign]]":
        from .page import CampaignPage

        return CampaignPage

    def sizes(self, state: Campaign) -> Mapping[Seat, int]:
        return state.points

    def calendar(self, state: Campaign) -> Iterable[str]:
        month = min(FIRST, state.month)
        while month <= state.end:
            yield spelt(month)
            month = later(month)

    def amend(self, state: Campaign, rules: File) -> None:
        state.tables = amended(state.tables, rules)
        pay_arrears(state)

    def migrate(self, save: dict[str, Any], version: int) -> None:
        take_found_tables(save["state"]["tables"])

    def check_file(self, file: File) -> str | None:
        from .checking import checked

        return checked(file, self.title)


RULESET = EmpiresInArms()
