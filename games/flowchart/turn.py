"""A turn: its steps from top to bottom, and the calendar's next page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudicator.engine import Ask, Call, Caution, Event, Game, Moves, Orders, Seat, Step

from .answering import StepCall, note_passes, publish, put
from .cards import make_decks
from .chart import Box, first_of_loop
from .deeds import do
from .loops import next_index, note_answer
from .orders import More, Place
from .procedures import Start, unstarted
from .questions import place_question, question, roll_question
from .rolls import modifying
from .state import Progress
from .tracks import Change, finish, lay_out_tracks, winners


class Amended(Event):
    """The moderator's new flowchart has come into force."""

    rule = "FC-7"
    steps: list[str]


class Placed(Event):
    """A seat has chosen its place in the order of a step."""

    rule = "FC-4"
    step: str
    seat: Seat
    order: list[Seat]


def turn_question(state: Progress, box: Box, seat: Seat) -> Ask:
    """A mover's procedures belong to its move, so that the move is published first."""
    extra = (Start, More) if state.chart.procedure else (More,)
    return question(state, box, seat, state.about_round, extra if box.in_turn else ())


def ahead(state: Progress, seat: Seat) -> list[Ask]:
    """A step in a loop may be answered for its next round, or for one that is named."""
    chart, steps, asks = state.chart, state.chart.step, dict[str, Ask]()
    looped = [
        box
        for last, end in enumerate(steps)
        if end.repeat
        for box in steps[first_of_loop(steps, last) : last + 1]
    ]
    later = [*([steps[state.step - 1]] if seat in state.to_move else []), *state.to_come()]
    for box in (*later, *state.to_come_again()):
        about = Ask.ANYWHERE if box in looped else ""
        is_under_way = state.step > 0 and box is steps[state.step - 1]
        if chart.asks_before_roll(box) and seat in (givers := modifying(state, box, None)):
            asks.setdefault(box.heading, roll_question(chart, box, about, rolls=givers[seat]))
        elif not box.deed and seat in state.who(box):
            if chart.seat(box.chooses_place) == seat and (box in looped or not is_under_way):
                asks.setdefault(box.place_heading, place_question(state, box, seat))
            ask = turn_question(state, box, seat)
            asks.setdefault(box.heading, replace(ask, about=about, listed=box in later, recurs=box in looped))
    for box in (box for procedure in chart.procedure for box in procedure.step):
        if chart.asks_before_roll(box):
            asks[box.heading] = roll_question(chart, box, Ask.ANYWHERE, rolls=True)
        elif not box.deed:
            asks[box.heading] = question(state, box, seat, Ask.ANYWHERE)
    return list(asks.values())


class BeginTurn(Step[Progress]):
    """Names the turn, and makes any deck that is new."""

    def run(self, game: Game[Progress]) -> None:
        game.state.step = 0
        game.begin_turn(game.state.chart.calendar.name(game.state.date))
        make_decks(game)
        game.next(NextStep())


class NextStep(Step[Progress]):
    """Begins the turn's next step, or ends the turn."""

    def run(self, game: Game[Progress]) -> None:
        state = game.state
        state.step = next_index(state.chart.step, state.step, state.loops)
        if state.step >= len(state.chart.step):
            game.next(EndTurn())
            return
        box = state.chart.step[state.step]
        state.step += 1
        if box.falls_on(state.chart.calendar, state.date):
            if box.deed:
                do(game, box, None)
            elif box.in_turn:
                state.to_move = state.who(box)
                if box.chooses_place and (chooser := state.chart.seat(box.chooses_place)):
                    game.next(ChoosePlace(heading=box.heading, seat=chooser))
                game.next(NextSeat(heading=box.heading))
            else:
                put(game, Together(heading=box.heading), state.who(box))
        game.next(NextStep())


class Together(StepCall):
    """A step that its seats answer at the same time."""

    def ask(self, state: Progress) -> Mapping[Seat, Ask]:
        box = state.box(self.heading)
        return {seat: turn_question(state, box, seat) for seat in state.who(box)}

    def resolve(self, game: Game[Progress], answers: Mapping[Seat, Orders]) -> None:
        box = game.state.box(self.heading)
        publish(game, box, answers, "FC-2")
        if box.is_free_text:
            note_passes(game.state, answers)


class ChoosePlace(Call[Progress]):
    """Asks a seat where in the order of a step it will move."""

    heading: str
    seat: Seat

    def ask(self, state: Progress) -> Mapping[Seat, Ask]:
        return {self.seat: place_question(state, state.box(self.heading), self.seat)}

    def resolve(self, game: Game[Progress], answers: Mapping[Seat, Orders]) -> None:
        box, place = game.state.box(self.heading), answers[self.seat].one(Place)
        order = [seat for seat in game.state.who(box) if seat != self.seat]
        if place.seat:
            order.insert(order.index(place.seat) + (place.where == "after"), self.seat)
        else:
            order.insert(0 if place.where == "first" else len(order), self.seat)
        game.state.to_move = order
        game.reveal("", answers)
        game.emit(Placed(step=box.name, seat=self.seat, order=list(order)))


class NextSeat(Step[Progress]):
    """Calls the next seat of a step that is played in turn."""

    heading: str

    def run(self, game: Game[Progress]) -> None:
        state, box = game.state, game.state.box(self.heading)
        is_its_own_loop = box.repeat and box.times is None and not box.back_to
        if is_its_own_loop and state.loops[-1].passes >= len(state.who(box)):
            state.to_move, state.loops[-1].is_quiet = [], True
        if state.to_move:
            seat = state.to_move.pop(0)
            put(game, Move(heading=self.heading, seat=seat), [seat])
            game.next(self)


class Move(StepCall):
    """One seat's answer to a step that is played in turn."""

    seat: Seat
    is_the_rest: bool = False
    """The seat has made a part of this move already."""

    def ask(self, state: Progress) -> Mapping[Seat, Ask]:
        return {self.seat: turn_question(state, state.box(self.heading), self.seat)}

    def notes(self, view: Progress, seat: Seat, orders: Orders) -> Sequence[str]:
        notes = [
            *super().notes(view, seat, orders),
            *(() if self.is_the_rest else unstarted(view, seat, orders)),
        ]
        if orders and len(orders.all(Change)) == len(orders):
            notes.append(
                Caution('This is your whole move. If it should not be, add the rest, or "more to come".')
            )
        return notes

    def resolve(self, game: Game[Progress], answers: Mapping[Seat, Orders]) -> None:
        state, box = game.state, game.state.box(self.heading)
        orders = answers[self.seat].seen()
        publish(game, box, answers, "FC-3")
        if box.is_free_text and (orders or not self.is_the_rest):
            note_answer(state.loops, is_pass=not orders)
        if orders:
            game.signal(Moves(seat=self.seat))
        for start in (starts := orders.all(Start)):
            start.run(game, self.seat)
        if orders.all(More) or 0 < len(starts) == len(orders):
            game.next(self.model_copy(update={"is_the_rest": True}))


class EndTurn(Step[Progress]):
    """Brings in an amendment, and then ends the game or begins the next turn."""

    def run(self, game: Game[Progress]) -> None:
        state = game.state
        if amended := state.amended:
            state.date = amended.calendar.find(state.turn) or 0
            state.chart, state.amended = amended, None
            state.seats = {seat: (*amended.spellings[seat], seat) for seat in state.seats}
            lay_out_tracks(state)
            game.emit(Amended(steps=[box.name for box in amended.step]))
        last = state.chart.calendar.end
        if ending := winners(
            state, is_last_turn=game.is_last_turn or (last is not None and state.date >= last)
        ):
            finish(game, *ending, rule="FC-12" if state.chart.winner else "FC-1")
        else:
            state.date += 1
            game.next(BeginTurn())
