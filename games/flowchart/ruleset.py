"""The flowchart as the judge sees it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import count
from typing import TYPE_CHECKING

from pydantic import Field

from adjudicator.engine import (
    Ask,
    Attacked,
    Caution,
    Figure,
    File,
    Game,
    Moves,
    Notation,
    Order,
    Orders,
    Refused,
    Ruleset,
    Seat,
    Settings,
    Setup,
    Step,
    listing,
)

from .answering import tracks_after
from .bots import at_random
from .chart import Chart
from .mistakes import read_chart
from .modifiers import Column, Modifier, Shift
from .notation import Figures
from .orders import Always, Choose, More, Place
from .outline import outline
from .procedures import Start, unstarted
from .questions import sentences
from .rolls import odds
from .state import Progress
from .tracks import Change, PrivateChange, changes_in, finish, lay_out_tracks
from .turn import BeginTurn, ahead
from .words import key

if TYPE_CHECKING:
    from adjudicator.engine.page import Page

FIRST_EXAMPLE = "coalitions"
_OURS = re.compile(r"^\W*\[\[?\s*(steps?|procedure)\s*\]|^\W*seats\s*=", re.I | re.M)


class FlowchartSettings(Settings):
    """Which flowchart a game is played by."""

    flowchart: File | None = Field(
        None,
        description="Your flowchart file, or an example: coalitions (the default), river-crossing, "
        "pretenders or mill-ridge.",
    )

    @property
    def chart(self) -> Chart:
        if self.flowchart:
            return read_chart(self.flowchart)
        example = files(__package__) / "data" / f"{FIRST_EXAMPLE}.toml"
        return read_chart(File.decode(example.name, example.read_bytes()))


class Flowchart(Ruleset[Progress]):
    """The ruleset that follows a group's own sequence of play."""

    name = "flowchart"
    title = "Flowchart"
    seats = FlowchartSettings().chart.spellings
    state = Progress
    settings = FlowchartSettings
    public_files = ("flowchart",)
    orders = (Choose, Place, Start, More, Change, PrivateChange, Always, Attacked, Moves)
    glossary = {
        "flowchart": "Your group's sequence of play. The judge follows it, and knows no other rule.",
        "step": "One part of a turn or of a procedure: a question to some seats, a roll, or a deal of cards.",
        "procedure": "Steps that a seat may start at any time, such as a battle. The turn waits (FC-6).",
        "in turn": "The seats answer one after another, and each sees the moves before its own (FC-3).",
        "yet to move": "The seats whose move in the present step is still to come, in their order (FC-3).",
        "place": "Where a seat comes in the order of a step, if the flowchart lets it choose (FC-4).",
        "table": "A result for each total of a roll. The players apply it on their own board (FC-5).",
        "column": "The part of a table for some odds or a strength. The seat that rolls names it (FC-5).",
        "round": "One time through steps that are repeated: so many times, or until all pass (FC-8).",
        "track": 'A number that the judge keeps, such as money. A line like "gold -3" changes it (FC-11).',
        "amended": "The moderator has given a new flowchart, which holds from the next turn (FC-7).",
    }
    battles = (Start,)
    bots = {"random": at_random}

    def seats_for(self, settings: FlowchartSettings) -> Mapping[Seat, Sequence[str]]:
        return settings.chart.spellings

    def start(self, settings: FlowchartSettings, setup: Setup) -> tuple[Progress, Sequence[Step[Progress]]]:
        chart = settings.chart
        state = Progress(chart=chart, date=chart.calendar.start)
        lay_out_tracks(state)
        return state, [BeginTurn()]

    def orders_in(self, view: Progress) -> Sequence[type[Order]]:
        """A roll's figures are orders only where a step asks for them; elsewhere a "column" marches."""
        asks_figures = any(map(view.chart.asks_before_roll, view.chart.boxes()))
        kinds = [
            kind for kind in self.orders if not issubclass(kind, Change) or kind in changes_in(view.chart)
        ]
        return [*kinds, Column, Shift, Modifier] if asks_figures else kinds

    def notation(self, view: Progress, seat: Seat) -> Notation | None:
        return Figures(view) if view.chart.tracks or Modifier in self.orders_in(view) else None

    def forecast(self, view: Progress, seat: Seat, ask: Ask, orders: Orders) -> Sequence[str]:
        try:
            return [
                *tracks_after(view, seat, orders),
                *(unstarted(view, seat, orders) if Start in ask.orders else ()),
            ]
        except Refused as refusal:
            return [Caution(f"As things stand, {refusal}")]

    def conclude(self, game: Game[Progress], winners: Sequence[Seat], reason: str) -> None:
        finish(game, list(winners), reason)

    def calls_in(self, view: Progress) -> Mapping[str, str]:
        return sentences(view)

    def ahead(self, view: Progress, seat: Seat) -> Sequence[Ask]:
        return ahead(view, seat)

    def odds(self, view: Progress, seat: Seat, order: Order) -> Sequence[str]:
        assert isinstance(order, Start)
        procedure = view.procedure(order.procedure)
        rolls = [line for box in procedure.step if box.roll for line in odds(view.chart, box)]
        return rolls or [f"The flowchart has no roll in {procedure.name}."]

    def page(self) -> "type[Page[Progress]]":
        from .page import FlowchartPage

        return FlowchartPage

    def calendar(self, state: Progress) -> Iterable[str]:
        dates = state.chart.calendar
        return map(dates.name, count(dates.start) if dates.end is None else range(dates.start, dates.end + 1))

    def amend(self, state: Progress, rules: File) -> None:
        chart = read_chart(rules)
        if set(chart.spellings) != set(state.seats):
            names = listing([names[0] for names in state.seats.values()])
            raise rules.fault(("seats",), f"a running game keeps its seats: {names}.")
        if chart.calendar.find(state.turn) is None:
            raise rules.fault(("calendar",), f"the calendar must have the present turn, {state.turn}.")
        for name, track in chart.tracks.items():
            old = state.chart.each_track().get(key(name), track)
            if (old.private, old.shared) != (track.private, track.shared):
                raise rules.fault(("tracks", name), "a track in play stays as private or as shared as it is.")
        state.amended = chart

    def check_file(self, file: File) -> str | None:
        return outline(read_chart(file)) if _OURS.search(file.text) else None

    def draw_file(self, file: File) -> Figure | None:
        from .drawing import draw

        return draw(read_chart(file))


RULESET = Flowchart()
