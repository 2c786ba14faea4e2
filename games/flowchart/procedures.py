"""Procedures: a seat starts one at any time, and the turn waits until it has been played."""

import re
from collections.abc import Mapping
from typing import Annotated

from adjudicator.engine import (
    Action,
    Ask,
    Attacked,
    Caution,
    Event,
    FreeText,
    Game,
    Joined,
    Name,
    Orders,
    Refused,
    Seat,
    Step,
)

from .answering import StepCall, note_passes, publish, put
from .chart import ALL, OTHERS
from .deeds import do
from .loops import next_index
from .questions import question
from .state import Progress, Started
from .words import key

MOST_WAITING = 20
_FIGHT = re.compile(r"\b(?:[0-9]{1,3}:[0-9]{1,3}|(?:attack|fight)(?:s|ing)?)\b", re.I)


class ProcedureBegan(Event):
    """A procedure is now being played."""

    rule = "FC-6"
    name: str
    starter: Seat
    others: list[Seat]
    place: str


class Start(Action):
    """Starts a procedure, or queues it behind the one in play."""

    forms = (
        "start [(a|an) ]{procedure}[ (with|against|vs) {others}][ (at|in|for) {place}]",
        "{procedure} (with|against|vs) {others}[ (at|in|for) {place}]",
    )
    help = "Start one of the flowchart's procedures, even when it is not your call."
    procedure: Annotated[str, Name("procedure")]
    others: Annotated[tuple[str, ...], Name("seat"), Joined(" and ")] = ()
    place: str = ""

    @classmethod
    def example_for(cls, view: Progress, seat: Seat, ask: Ask) -> str:
        other = view.other_than(seat)
        return next((f"start {procedure.name} with {other}" for procedure in view.chart.procedure), "")

    def subject(self) -> str:
        return f"start {self.procedure} {key(self.place) or ' '.join(self.others)}"

    def check(self, view: Progress, seat: Seat, ask: Ask) -> None:
        procedure = view.procedure(self.procedure)
        if seat in self.others or len(set(self.others)) < len(self.others):
            raise Refused("Name each of the other seats once, and not yourself.")
        needs_others = any(
            {ALL, OTHERS} & set(map(key, (*box.seats, *box.modifiers))) or not (box.seats or box.deed)
            for box in procedure.step
        )
        if needs_others and not self.others:
            at = f" at {self.place}" if self.place else ""
            raise Refused(f'Say who it is with: "start {procedure.name} with {view.other_than(seat)}{at}".')
        if len(self.place) > 40 or ":" in self.place:
            raise Refused("The place goes into headings, so keep it to 40 characters and no colon.")
        if len(view.started) >= MOST_WAITING and not ask.early:
            raise Refused(
                f"{MOST_WAITING} procedures are waiting already. Send it when some have been played."
            )

    def run(self, game: Game[Progress], seat: Seat) -> None:
        name = game.state.procedure(self.procedure).name
        game.state.started.append(Started(name=name, starter=seat, others=self.others, place=self.place))
        if len(game.state.started) == 1:
            game.next(Proceed())


def unstarted(view: Progress, seat: Seat, orders: Orders) -> list[Caution]:
    """A move that only tells of a battle would pass to the next seat with the battle unplayed."""
    if orders.all(Start):
        return []
    told, procedures = " ".join(line.text for line in orders.all(FreeText)), view.chart.procedure
    named = (
        each
        for each in procedures
        if re.search(rf"\b{key(each.name).removesuffix('e')}(?:e|e?s|ed|ing)?\b", key(told))
    )
    fights = (each for each in procedures if _FIGHT.search(told) and any(box.roll for box in each.step))
    if not (procedure := next(named, None) or next(fights, None)):
        return []
    return [
        Caution(
            f"Your move seems to call for the procedure {procedure.name}, but does not start it. "
            f'If it should, reply with a line such as "start {procedure.name} with {view.other_than(seat)}".'
        )
    ]


class Proceed(Step[Progress]):
    """The next step of the first procedure that has been started."""

    done: int = 0

    def run(self, game: Game[Progress]) -> None:
        state, started = game.state, game.state.started[0]
        boxes = state.procedure(started.name).step
        if self.done == 0:
            game.emit(ProcedureBegan(**started.model_dump()))
            game.signal(Attacked(), to=started.others)
        index = next_index(boxes, self.done, state.procedure_loops)
        if index == len(boxes):
            del state.started[0]
            if state.started:
                game.next(Proceed())
            return
        box = boxes[index]
        seats = state.who(box, started)
        if box.deed:
            do(game, box, started)
        else:
            for group in [(seat,) for seat in seats] if box.in_turn else [tuple(seats)]:
                put(game, Parties(heading=box.heading, seats=group, place=started.place), group)
        game.next(Proceed(done=index + 1))


class Parties(StepCall):
    """A procedure's question to some of its seats."""

    seats: tuple[Seat, ...]
    place: str

    def ask(self, state: Progress) -> Mapping[Seat, Ask]:
        return {seat: question(state, state.box(self.heading), seat, self.place) for seat in self.seats}

    def resolve(self, game: Game[Progress], answers: Mapping[Seat, Orders]) -> None:
        box = game.state.box(self.heading)
        if answers:
            publish(game, box, answers, "FC-6", self.place)
        if box.is_free_text:
            note_passes(game.state, answers)
