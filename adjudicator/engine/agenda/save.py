"""A game between two mails: its state, its agenda and the answers held in escrow."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, Self, TypeAlias

from pydantic import AliasChoices, Field, SerializeAsAny

from ..grammar.words import bare
from ..model import Frozen, Model, Refused, Seat
from ..orders import AnyOrder, Orders
from ..ruleset import Ruleset
from ..steps import PREPOSITIONS, AnyStep, heading
from . import constants
from .enclosure import AnyEnclosure, Waiting

Manner: TypeAlias = Literal["", "also", "as well", "change", "instead", "rest stands", "mend"]
"""How an order stands to earlier ones. `also` and `change` only suggest `as well` and `instead`.

A `mend` takes the place of one question or order, and leaves the rest of a list alone.
"""


@lru_cache(maxsize=64)
def place(about: str) -> str:
    """What a heading is about, for comparing: `at Ulm` and `ULM` are the same."""
    words = bare(about).split()
    return " ".join(words[1:] if words and words[0] in PREPOSITIONS else words)


class Question(Frozen):
    """A line that the judge will not act on until its author says what it means."""

    line: str
    cause: str
    fixes: tuple[str, ...] = ()
    """The readings that are offered. Each is a line that can be sent as it stands."""
    kind: Literal["line", "doubt", "either", "draft", "private", "whole"] = "line"
    """`doubt` is prose about orders, `either` is "instead or as well?", and `whole` faults the answer."""
    number: int = 0
    at: int = 0
    """How many of the answer's orders stand above it. Its mend takes this place."""
    resembles: str = ""
    """The name of the order type that it was likely meant to be."""
    manner: Manner = ""
    """How its mend stands to the orders of earlier messages."""
    lines: tuple[str, ...] = ()
    """The lines that wait on the answer."""
    doubts: tuple[str, ...] = ()
    """The orders that stand, but that it may take back."""
    lapses: bool = False
    """It only doubts the whole answer, which stands if the deadline comes first."""


class Answer(Model):
    """What stands for one seat and one call, open or still to come."""

    name: str
    about: str = ""
    dated: bool = False
    """Its call may lie in a later turn."""
    orders: list[AnyOrder] = []
    passed: bool = False
    pass_seal: str = ""
    unless: list[AnyOrder] = []
    questions: list[Question] = Field([], validation_alias=AliasChoices("questions", "problems"))
    draft: list[str] = []
    """Free text that its author has not yet closed with `done`."""
    confirmed: list[str] = []
    """The doubtful orders that its author has said are meant."""
    held: bool = False
    review: bool = False
    """Its author has not yet had time to see its receipt."""
    ask_me: bool = False
    withdrawn: list[str] = []
    """Advance orders that were dropped, and `why`."""
    why: str = ""
    how: str = "mail"
    enclosures: list[AnyEnclosure] = []

    @property
    def heading(self) -> str:
        return heading(self.name, self.about)

    @property
    def is_in(self) -> bool:
        return (self.passed or bool(self.orders)) and not self.questions

    @property
    def seals(self) -> list[str]:
        sealed = (*(order.seal for order in self.orders), *(each.seal for each in self.enclosures))
        return [seal for seal in (self.pass_seal, *sealed) if seal]

    def given(self) -> Orders:
        return Orders(self.orders, seal=self.pass_seal, late=self.how == "fallback")

    def wipe(self) -> None:
        self.orders, self.unless, self.questions, self.draft, self.confirmed = [], [], [], [], []
        self.passed, self.pass_seal, self.review, self.enclosures = False, "", False, []

    def withdraw(self, why: str) -> None:
        self.withdrawn, self.why = [order.echo for order in self.orders] or ["pass"], why
        if lost := [each.label for each in self.enclosures if not each.within]:
            self.why += f" This went with them, and must be sent again if it is wanted: {'; '.join(lost)}."
        self.wipe()


class Frame(Model):
    """A step on the agenda and, if it is a call, the answers that it has so far."""

    step: AnyStep
    call: int = 0
    """The call's number, once it has been put."""
    answers: dict[Seat, Answer] = {}


class Put(Frozen):
    """A call of this turn or the last, remembered so that a late answer to it can be told so."""

    turn: str
    asked: dict[Seat, tuple[str, str]]


class Ending(Frozen):
    """How the game ended."""

    winners: list[Seat]
    reason: str


class Save(Model):
    """All that the rules need to go on from where they stopped."""

    version: int
    state: SerializeAsAny[Any]
    agenda: list[Frame]
    """A stack: the last frame is next."""
    ahead: dict[Seat, list[Answer]] = {}
    actions: list[tuple[Seat, AnyOrder]] = []
    questions: dict[Seat, list[Question]] = {}
    """Those that hold up no call."""
    previous: dict[Seat, dict[str, list[str]]] = {}
    """Each seat's last answer to each kind of call, for "same as before"."""
    computers: dict[Seat, str] = {}
    calls: int = 0
    steps: int = 0
    turn_began: int = 0
    """How many calls there had been when this turn began."""
    recent: dict[int, Put] = {}
    signals: list[tuple[int, AnyOrder, tuple[Seat, ...] | None]] = []
    """This turn's conditions that came true: after which call, and for whom."""
    ending: Ending | None = None
    enclosed: list[Waiting] = []
    """What came with answers whose calls have closed, until their orders are published."""

    def answers_of(self, seat: Seat) -> Iterator[Answer]:
        """To open calls, and then to coming ones."""
        yield from (frame.answers[seat] for frame in self.agenda if seat in frame.answers)
        yield from self.ahead.get(seat, ())

    def dump(self) -> str:
        return self.model_dump_json()

    @classmethod
    def load(cls, ruleset: Ruleset[Any], text: str | bytes) -> Self:
        text = text if isinstance(text, str) else text.decode()
        save = cls.from_data(ruleset, constants.parse(ruleset.state, ruleset.version, text))
        constants.keep(save.state)
        return save

    @classmethod
    def from_data(cls, ruleset: Ruleset[Any], raw: dict[str, Any]) -> Self:
        if raw["version"] > ruleset.version:
            raise Refused(f"This game was saved by a later version of {ruleset.name}. Upgrade to open it.")
        while raw["version"] < ruleset.version:
            ruleset.migrate(raw, raw["version"])
            raw["version"] += 1
        context = {"package": ruleset.package}
        raw["state"] = ruleset.state.model_validate(raw["state"], context=context)
        return cls.model_validate(raw, context=context)
