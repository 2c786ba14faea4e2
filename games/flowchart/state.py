"""Where a game stands in its flowchart. Only private tracks are secret; sealed answers stay in escrow."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field

from adjudicator.engine import Frozen, Model, Seat, State

from .chart import ALL, OTHERS, STARTER, Box, Chart, Procedure, first_of_loop
from .outline import how_to_win
from .words import key


class Started(Frozen):
    """A procedure that a seat has started."""

    name: str
    starter: Seat
    others: tuple[Seat, ...]
    place: str


class Loop(Model):
    """Steps that are being played again and again."""

    last: int
    """The index of the step that says `repeat`."""
    round: int = 1
    is_quiet: bool = True
    """Nobody has done more than pass in this round."""
    passes: int = 0
    """How many answers in a row have been passes."""

    def goes_on(self, last: Box) -> bool:
        return not self.is_quiet if last.times is None else self.round < last.times


class Progress(State):
    """The flowchart, and how far the game has come in it."""

    chart: Chart
    amended: Chart | None = None
    """The chart that holds from the next turn."""
    date: int = Field(ge=0)
    step: int = Field(0, ge=0)
    """How many of the chart's steps have begun in this turn."""
    to_move: list[Seat] = []
    """The seats whose call in the present step is still to come."""
    started: list[Started] = []
    """The first is being played, and the rest wait for it."""
    loops: list[Loop] = []
    """Those of the turn that are under way, outermost first."""
    procedure_loops: list[Loop] = []
    tracks: dict[str, dict[Seat, int]] = {}
    """Each track's value for each seat. A view lacks those that are private to others."""

    def known_to(self, seat: Seat | None) -> Self:
        return type(self)(
            chart=self.chart,
            amended=self.amended,
            date=self.date,
            step=self.step,
            to_move=list(self.to_move),
            started=list(self.started),
            loops=[loop.model_copy() for loop in self.loops],
            procedure_loops=[loop.model_copy() for loop in self.procedure_loops],
            tracks={
                name: {
                    each: value
                    for each, value in values.items()
                    if each == seat or not self.chart.track(name).private
                }
                for name, values in self.tracks.items()
            },
        )

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        if kind == "choice":
            return {key(choice): (choice,) for box in self.chart.boxes() for choice in box.choices}
        if kind == "procedure":
            return {key(procedure.name): (procedure.name,) for procedure in self.chart.procedure}
        if kind == "step":
            return {box.heading: (box.heading,) for box in self.chart.boxes() if not box.deed}
        if kind in ("public track", "private track"):
            tracks, private = self.chart.each_track().items(), kind == "private track"
            return {name: (name, *track.nicknames) for name, track in tracks if track.private == private}
        return super().names(kind)

    def other_than(self, seat: Seat) -> str:
        """Another seat's name, for an example."""
        return next(names[0] for each, names in self.seats.items() if each != seat)

    def procedure(self, name: str) -> Procedure:
        return next(procedure for procedure in self.chart.procedure if key(procedure.name) == key(name))

    def box(self, heading: str) -> Box:
        return next(
            box for box in self.chart.boxes() if box.heading == heading and self.chart.has_heading(box)
        )

    def to_come(self) -> list[Box]:
        return [box for box in self.chart.step[self.step :] if box.falls_on(self.chart.calendar, self.date)]

    def to_come_again(self) -> list[Box]:
        """The steps that a later round may bring back."""
        steps = self.chart.step
        going_on = [loop for loop in self.loops if loop.round != steps[loop.last].times]
        again = steps[first_of_loop(steps, going_on[0].last) : self.step] if going_on else ()
        return [box for box in again if box.falls_on(self.chart.calendar, self.date)]

    @property
    def private_tracks(self) -> list[str]:
        return [name for name, track in self.chart.each_track().items() if track.private]

    @property
    def how_to_win(self) -> str:
        return how_to_win(self.chart)

    @property
    def present_loops(self) -> list[Loop]:
        return self.procedure_loops if self.started else self.loops

    @property
    def about_round(self) -> str:
        """What follows the name of a step of the turn in its heading."""
        return f"in round {self.loops[-1].round}" if self.loops else ""

    def titled(self, box: Box, place: str = "") -> str:
        """A step's title in the report."""
        loops = self.present_loops
        return box.title + (f" at {place}" if place else "") + (f", round {loops[-1].round}" if loops else "")

    def who(self, box: Box, started: Started | None = None) -> list[Seat]:
        """The step's seats in order. In a procedure, `all` is its parties."""
        return self.named(box.seats or (ALL,), started)

    def named(self, names: Sequence[str], started: Started | None) -> list[Seat]:
        roles: dict[str, Sequence[Seat]] = {ALL: list(self.seats)}
        if started:
            parties = (started.starter, *started.others)
            roles = {ALL: parties, STARTER: parties[:1], OTHERS: parties[1:]}
        named = (roles.get(key(name), [self.chart.seat(name) or ""]) for name in names)
        return list(dict.fromkeys(seat for seats in named for seat in seats if seat))
