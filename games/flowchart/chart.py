"""A flowchart file's tables, as models. What must hold between them is in `mistakes`."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from adjudicator.engine import Frozen, Seat, fold

from .tables import Table
from .words import ENDLESS, Cells, Text, Texts, amount, key, seat_id, spaced

ALL, STARTER, OTHERS, ROLLER = "all", "starter", "others", "roller"
UNTIL_ALL_PASS = "until all pass"
SHARED = ""
"""Who holds a track that belongs to no seat."""
DEEDS = ("roll", "deal", "discard", "reshuffle", "add", "change")
"""The keys that make a step do something, where it would otherwise ask."""


def _word(value: Any) -> Any:
    return key(value) if isinstance(value, str) else value


def _who_modifies(value: Any) -> Any:
    return ([ROLLER] if value else []) if isinstance(value, bool) else value


def _for_each(value: Any) -> Any:
    return value if isinstance(value, dict) else {ALL: value}


class Calendar(Frozen):
    """A date is a count of turns. With a number in `first` the names come round again; without, once."""

    names: Texts = Field(("Turn",), min_length=1)
    first: Text = ""
    last: Text = ""

    @property
    def numbered(self) -> bool:
        return len(self.names) == 1 or (bool(self.first) and key(self.first) not in map(key, self.names))

    def find(self, turn: str) -> int | None:
        names, wanted = [key(name) for name in self.names], key(turn)
        if not self.numbered:
            return names.index(wanted) if wanted in names else None
        name, _, number = wanted.rpartition(" ")
        name = name or (names[0] if len(names) == 1 else "")
        known = name in names and re.fullmatch("[0-9]{1,6}", number)
        return int(number) * len(names) + names.index(name) if known else None

    @property
    def start(self) -> int:
        return (self.find(self.first) or 0) if self.first else int(self.numbered)

    @property
    def end(self) -> int | None:
        return self.find(self.last) if self.last else None if self.numbered else len(self.names) - 1

    def name(self, date: int) -> str:
        number, index = divmod(date, len(self.names))
        return f"{self.names[index]} {number}" if self.numbered else self.names[index]


class Box(Frozen):
    """One step of the flowchart: a question, or one of `DEEDS`."""

    name: Text
    ask: Text = ""
    seats: Texts = ()
    in_turn: bool = False
    sealed: bool | None = None
    chooses_place: Text = ""
    only_in: Texts = ()
    every: int = Field(1, ge=1, le=100)
    choices: Texts = ()
    if_late: Text = ""
    roll: Text = ""
    table: Text = ""
    good: Annotated[Literal["", "high", "low"], BeforeValidator(_word)] = ""
    hidden: bool = False
    modifiers: Annotated[Texts, BeforeValidator(_who_modifies)] = ()
    repeat: Text = ""
    back_to: Text = ""
    deck: Text = ""
    deal: Text = ""
    openly: bool = False
    discard: Text = ""
    reshuffle: bool = False
    add: Texts = ()
    track: Text = ""
    change: int = Field(0, gt=-ENDLESS, lt=ENDLESS)

    @property
    def deed(self) -> str:
        """Empty for a question."""
        return next((deed for deed in DEEDS if getattr(self, deed)), "")

    @property
    def is_free_text(self) -> bool:
        return not (self.deed or self.choices)

    @property
    def chooses_discards(self) -> bool:
        wanted = amount(self.discard)
        return wanted is not None and wanted.how in ("exactly", "down to")

    @property
    def times(self) -> int | None:
        """How often the loop that it ends is played; `None` if no number says."""
        found = re.fullmatch("([0-9]{1,6})(?: times| rounds)?", fold(self.repeat))
        return int(found[1]) if found else None

    @property
    def heading(self) -> str:
        return fold(self.name)

    @property
    def place_heading(self) -> str:
        return f"{self.heading} place"

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    @property
    def is_sealed(self) -> bool:
        return not self.in_turn if self.sealed is None else self.sealed

    def falls_on(self, calendar: Calendar, date: int) -> bool:
        named = {key(calendar.name(date)), key(calendar.names[date % len(calendar.names)])}
        listed = any(key(turn) in named or calendar.find(turn) == date for turn in self.only_in)
        return (listed or not self.only_in) and (date - calendar.start + 1) % self.every == 0


def first_of_loop(boxes: Sequence[Box], last: int) -> int:
    """Where the loop that ends with that step begins."""
    named = (at for at in reversed(range(last)) if key(boxes[at].name) == key(boxes[last].back_to))
    return next(named, last) if boxes[last].back_to else last


class Cards(Frozen):
    """A deck as the game begins."""

    cards: Texts = Field(min_length=1)
    owner: Text = ""


class Track(Frozen):
    """A number that the judge keeps for each seat, or one that they share."""

    start: Annotated[dict[str, int], BeforeValidator(_for_each)] = {}
    private: bool = False
    shared: bool = False
    min: int = 0
    max: int | None = None
    nicknames: Texts = ()

    def within_ends(self, value: int) -> int:
        return max(self.min, value if self.max is None else min(value, self.max))


class Winner(Frozen):
    """The seats' own tracks win by `at` and `ties`, and a shared one by `sudden` and `final`."""

    track: Text
    at: int | None = None
    ties: Text = ""
    sudden: dict[str, Text] = {}
    final: dict[str, Text] = {}


class Procedure(Frozen):
    """Steps that a seat may start at any time, such as a battle."""

    name: Text
    step: tuple[Box, ...] = Field(min_length=1)


class Chart(Frozen):
    """A whole flowchart file."""

    title: Text = "Flowchart"
    rules: str = Field("", max_length=5000)
    seats: Texts = Field(min_length=2, max_length=30)
    nicknames: dict[str, Texts] = {}
    calendar: Calendar = Calendar()
    step: tuple[Box, ...] = Field(min_length=1, max_length=60)
    procedure: tuple[Procedure, ...] = Field((), max_length=20)
    tables: dict[str, dict[str, Cells]] = {}
    legend: dict[str, Text] = {}
    decks: dict[str, Cards] = Field({}, max_length=50)
    tracks: dict[str, Track] = Field({}, max_length=20)
    winner: Winner | None = None

    @property
    def spellings(self) -> dict[Seat, tuple[str, ...]]:
        nicknames = {key(name): others for name, others in self.nicknames.items()}
        return {seat_id(name): (name, *nicknames.get(key(name), ())) for name in self.seats}

    def seat(self, typed: str) -> Seat | None:
        return next((seat for seat, names in self.spellings.items() if key(typed) in map(key, names)), None)

    def table_of(self, box: Box) -> Table:
        """An empty one if the step has none."""
        named = (cells for name, cells in self.tables.items() if box.table and key(name) == key(box.table))
        return Table(next(named, {}))

    def explained(self, result: str) -> str:
        meaning = next((text for code, text in self.legend.items() if fold(spaced(code)) == fold(result)), "")
        return f"{result}: {meaning}" if meaning else result

    def each_track(self) -> dict[str, Track]:
        return {key(name): track for name, track in self.tracks.items()}

    def track(self, name: str) -> Track:
        return self.each_track()[key(name)]

    def each_deck(self) -> dict[str, Cards]:
        return {fold(spaced(name)): deck for name, deck in self.decks.items()}

    def deck_for(self, box: Box, seat: Seat) -> str:
        """The deck that a step means for this seat: the one named, its own, or the shared one. Or none."""
        owners = {
            name: self.seat(deck.owner)
            for name, deck in self.each_deck().items()
            if not box.deck or key(name) == key(box.deck)
        }
        found = [name for name in owners if owners[name] == seat] or [
            name for name in owners if not owners[name]
        ]
        if box.deck and box.seats and not found:
            found = list(owners)
        return found[0] if len(found) == 1 else ""

    def asks_before_roll(self, box: Box) -> bool:
        return bool(box.roll and (box.modifiers or self.table_of(box).columns))

    def has_heading(self, box: Box) -> bool:
        """May the step put a question?"""
        return not box.deed or box.chooses_discards or self.asks_before_roll(box)

    def boxes(self) -> Iterator[Box]:
        yield from self.step
        for procedure in self.procedure:
            yield from procedure.step
