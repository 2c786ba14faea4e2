"""The campaign as the judge keeps it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from adjudicator.engine import Frozen, Seat, State

from .board import Board
from .books import Books
from .fight import Fight
from .months import FIRST, LAST, Month, spelt
from .pieces.units import Europe
from .powers import SEATS, Pair, SeatId, pair
from .rulebook import Tables
from .tables import Box, Change, Count, Trust

Phase: TypeAlias = Literal["political", "reinforcement", "naval", "land", "economic"]
PHASES: tuple[Phase, ...] = ("political", "reinforcement", "naval", "land", "economic")
_STRENGTHS = (f"{count}{kind}" for count in range(1, 31) for kind in ("i", "m", "c", "g"))
_BATTLE_WORDS = {word: (word,) for word in (*_STRENGTHS, "terrain", "forest", "mountain", "desert", "marsh")}
"""During a fight on the group's own board, a line with one of these in it is never passed over."""


class Minor(Frozen):
    """A minor country that is no longer neutral."""

    controller: SeatId | None = None
    kind: Literal["attacked", "conquered", "free state"] = "conquered"
    enemies: tuple[SeatId, ...] = ()


class Campaign(State):
    """The whole state of a game."""

    constants = ("tables",)

    tables: Tables
    board: Literal["own", "europe-1805"] = "own"
    stand_ins: Literal["card", "use"] = "card"
    month: Month = FIRST
    end: Month = LAST
    phase: Phase = "political"
    begun: dict[Seat, list[str]] = {}
    """The headings of this month's routine calls that each seat has been put."""

    status: dict[SeatId, Box]
    points: dict[SeatId, Annotated[int, Field(ge=-999, le=9999)]]
    bids: dict[SeatId, Count] = {}
    manipulation: dict[SeatId, Change] = {}
    """The change of status that each power has set for the next economic phase (EIA-28)."""
    owed: dict[SeatId, dict[str, int]] = {}
    """How many quarters each power has spent in each box whose points nobody has yet read off the card."""
    drifts_owed: dict[SeatId, list[int]] = {}
    """The box in which each power ended each quarter whose drift nobody has yet read off the card."""

    boxes_asked: list[Box] = []
    """The boxes that a player has been asked to read off the card, and is never asked for again."""
    wars: list[Pair] = []
    alliances: list[Pair] = []
    truces: dict[Pair, Month] = {}
    """The first month in which the two may go to war again."""
    access: dict[SeatId, list[SeatId]] = {}
    """Whom each power lets through its lands."""
    minors: dict[str, Minor] = {}
    combined: list[Pair] = []
    places: dict[SeatId, Annotated[int, Field(ge=1, le=7)]] = {"britain": 7, "france": 7}
    """Britain's place in the naval sequence and France's in the land sequence."""

    fight: Fight | None = None
    coming: list[Fight] = []
    """The field battles that have been announced and are still to be fought."""
    own: Books = Field(default_factory=Books)
    europe: Europe | None = None

    @staticmethod
    def board_named(name: str) -> "Board[Campaign]":
        """The ruleset's subclass gives the boards, so that the shared rules import neither."""
        raise NotImplementedError

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if len(self.status) < len(SEATS) or len(self.points) < len(SEATS):
            raise ValueError("status and points need a figure for each of the seven powers")
        if both := [each for each in self.wars if each in self.alliances]:
            raise ValueError(f"{both[0]} cannot be both a war and an alliance")
        if unknown := [minor for minor in self.minors if minor not in self.tables.minors.rows]:
            raise ValueError(f'there is no minor called "{unknown[0]}"')
        return self

    def known_to(self, seat: Seat | None) -> Self:
        return type(self)(
            tables=self.tables,
            board=self.board,
            stand_ins=self.stand_ins,
            month=self.month,
            end=self.end,
            phase=self.phase,
            begun={each: list(headings) for each, headings in self.begun.items()},
            status=self.status,
            points=self.points,
            bids=self.bids,
            manipulation=self.manipulation,
            owed=self.owed,
            drifts_owed=self.drifts_owed,
            boxes_asked=self.boxes_asked,
            wars=self.wars,
            alliances=self.alliances,
            truces=self.truces,
            access=self.access,
            minors=self.minors,
            combined=self.combined,
            places=self.places,
            fight=self.fight.known_to(seat) if self.fight else None,
            coming=[fight.known_to(seat) for fight in self.coming],
            own=self.own.known_to(seat),
            europe=self.europe
            and self.europe.known_to(lambda nation: bool(seat) and self.ruler(nation) == seat),
        )

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        if kind in ("power", "seat"):
            return SEATS
        if self.europe and kind in ("corps", "fleet"):
            names = self.europe.with_leaders(self.tables.forces, afloat=kind == "fleet")
            return self.europe.with_places(names, afloat=True) if kind == "fleet" else names
        if self.europe and kind == "corps or type":
            return self.europe.with_places(self.tables.names[kind], afloat=False)
        if kind == "battle word":
            return _BATTLE_WORDS if self.fight and not self.europe else {}
        if kind == "corps or admiral":
            return {**self.names("corps"), **self.tables.forces.names["admiral"]}
        if kind in self.tables.names:
            return self.tables.names[kind]
        return self.europe.geography.names[kind] if self.europe else {}

    def owned(self, kind: str, seat: Seat) -> Sequence[str]:
        if not self.europe or kind not in ("corps", "corps or type", "fleet"):
            return ()
        pieces = self.europe.fleets if kind == "fleet" else self.europe.corps
        return [key.removeprefix(f"{seat}_") for key in pieces if self.ruler(pieces[key].nation) == seat]

    def name_of(self, nation: str) -> str:
        return SEATS[nation][0] if nation in SEATS else self.tables.minors.rows[nation].names[0]

    @property
    def battle(self) -> Fight:
        """The fight that is going on, for the steps that only run during one."""
        assert self.fight is not None
        return self.fight

    def fight_of(self, seat: Seat) -> Fight:
        """The fight for which a seat is asked its tactics: this one, or else the next that it defends."""
        if self.battle.involves(seat):
            return self.battle
        return next(fight for fight in self.coming if fight.defender.decider == seat)

    @property
    def refereed(self) -> bool:
        """For the templates, which can reach nothing but a view."""
        return board_of(self).refereed

    def sheet(self, seat: Seat | None) -> object | None:
        """For the templates too."""
        return board_of(self).sheet(self, seat)

    def amend_minor(self, key: str, **fields: object) -> None:
        self.minors[key] = self.minors[key].model_copy(update=fields)

    def at_war(self, one: Seat, other: Seat) -> bool:
        return pair(one, other) in self.wars

    def allied(self, one: Seat, other: Seat) -> bool:
        return pair(one, other) in self.alliances

    def enemies(self, seat: Seat) -> list[Seat]:
        return [other for other in SEATS if other != seat and self.at_war(seat, other)]

    def friends(self, seat: Seat) -> list[Seat]:
        """The powers at peace with this one, allies first."""
        at_peace = [other for other in SEATS if other != seat and not self.at_war(seat, other)]
        return sorted(at_peace, key=lambda other: not self.allied(seat, other))

    def minors_of(self, seat: Seat) -> list[str]:
        return [key for key, each in self.minors.items() if each.controller == seat and not each.enemies]

    def neutrals(self) -> list[str]:
        """The minors that war could be declared on, on either board."""
        return [
            key
            for key in self.names("territory") or self.names("minor")
            if key in self.names("minor") and key not in self.minors
        ]

    def truce_until(self, one: Seat, other: Seat) -> str:
        """The month in which their truce is over, spelt out; empty if they have none."""
        until = self.truces.get(pair(one, other), "")
        return spelt(until) if until > self.month else ""

    def ruler(self, nation: str) -> Seat | None:
        """The seat that gives this nation's orders."""
        return (
            nation if nation in SEATS else self.minors[nation].controller if nation in self.minors else None
        )

    def hostile(self, seat: Seat, nation: str) -> bool:
        """May this power attack that nation's forces?"""
        ruler = self.ruler(nation)
        if ruler is None or ruler == seat:
            return False
        own_minors = [minor for minor in self.minors.values() if minor.controller == seat]
        return (
            self.at_war(seat, ruler)
            or (nation in self.minors and seat in self.minors[nation].enemies)
            or any(nation in minor.enemies for minor in own_minors)
        )

    def foes(self, one: str, other: str) -> bool:
        """Are these nations at war? A minor may be at war with a power with which its controller is not."""
        mine, theirs = self.ruler(one), self.ruler(other)
        if not mine or not theirs or mine == theirs:
            return False
        return (
            self.at_war(mine, theirs)
            or (one in self.minors and theirs in self.minors[one].enemies)
            or (other in self.minors and mine in self.minors[other].enemies)
        )

    def target(self, seat: Seat) -> int:
        return self.tables.campaign.targets[seat] + self.bids.get(seat, 0)

    def decides(self, trust: Trust) -> bool:
        """May a table of this standing settle a result (EIA-39)?"""
        return trust != "stand-in" or self.stand_ins == "use"


def board_of(state: Campaign) -> Board[Campaign]:
    return state.board_named(state.board)
