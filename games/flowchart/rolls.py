"""A step that rolls: the figures that it asks for, its throw and its table, and that table's odds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from adjudicator.engine import Ask, Event, Game, Order, Orders, Refused, Seat

from .answering import StepCall
from .chart import ROLLER, Box, Chart
from .loops import note_answer
from .modifiers import Column, Modifier, Shift
from .questions import roll_question
from .state import Progress, Started
from .tables import Table
from .tracks import move_track
from .words import dice, key, spaced

_SMALL_WORDS = {"the", "a", "an", "in", "at", "of", "for"}


class Rolled(Event):
    """A step's roll, with the row and the result of its table."""

    rule = "FC-5"
    step: str
    seat: Seat | None
    dice: str
    total: int
    table: str
    row: str
    result: str


class RolledUnseen(Event):
    """What everyone is told of a hidden roll."""

    rule = "FC-10"
    step: str
    seat: Seat | None


class NotRolled(Event):
    """The seat named no column."""

    rule = "FC-5"
    step: str
    seat: Seat


class CountedOnce(Event):
    """A shift or a modifier that two seats gave for one roll."""

    rule = "FC-5"
    order: str


def _is_the_same(one: Order, other: Order) -> bool:
    """Neither seat sees the other's figures, so both may well name the woods."""
    if not (
        isinstance(one, Shift | Modifier) and isinstance(other, type(one)) and one.change == other.change
    ):
        return False
    fewer, more = sorted((set(key(each.reason).split()) - _SMALL_WORDS for each in (one, other)), key=len)
    return bool(fewer) and fewer <= more


def modifying(state: Progress, box: Box, started: Started | None) -> dict[Seat, bool]:
    """Who is asked before the roll, and whether each rolls. A roll that is made once is the starter's."""
    others = state.named([name for name in box.modifiers if key(name) != ROLLER], started)
    rollers = state.who(box, started) if box.seats else [started.starter] if started else others[:1]
    return {seat: seat in rollers for seat in (*rollers, *others)}


def column_of(table: Table, given: Sequence[Order]) -> int | None:
    """After all shifts; `None` if no column was named."""
    named = next((table.column(order.column) for order in given if isinstance(order, Column)), None)
    shift = sum(order.change for order in given if isinstance(order, Shift))
    return None if named is None else table.shifted(named, shift)


def roll(game: Game[Progress], box: Box, seat: Seat | None, place: str, given: Sequence[Order] = ()) -> None:
    """For one seat, or for nobody, with the column, shifts and modifiers that were given."""
    chart, thrown, title = game.state.chart, dice(box.roll), game.state.titled(box, place)
    assert thrown, "the file was checked"
    (count, sides, plus), table = thrown, chart.table_of(box)
    column = column_of(table, given)
    if seat and table.columns and column is None:
        game.emit(NotRolled(step=title, seat=seat))
        return
    modifiers = {"by the flowchart": plus}
    for order in (each for each in given if isinstance(each, Modifier)):
        reason = f"for {order.reason}" if order.reason else "added"
        modifiers[reason] = modifiers.get(reason, 0) + order.change
    to = ([seat] if seat else []) if box.hidden else None
    purpose = f"{title}, {game.state.seats[seat][0]}" if seat else title
    made = game.roll(
        purpose,
        dice=count,
        sides=sides,
        seat=seat,
        modifiers=modifiers,
        to=to,
        rule=Rolled.rule,
        good=box.good,
    )
    row = table.row(made.total) if table.rows else ""
    made.outcome = chart.explained(table.rows[row][column or 0]) if row else ""
    added = made.total - made.natural - plus
    said = f"{box.roll}{added:+}" if added else box.roll
    said += "" if column is None else f" on {table.columns[column]}"
    if box.hidden:
        game.emit(RolledUnseen(step=title, seat=seat))
    event = Rolled(
        step=title,
        seat=seat,
        dice=said,
        total=made.total,
        table=box.table,
        row=spaced(row),
        result=made.outcome,
    )
    game.emit(event, to=to)
    if box.track:
        move_track(game, key(box.track), seat or "", made.total, box.name, None)


class BeforeRoll(StepCall):
    """A roller's figures count for its own roll, and those of a seat that does not roll for every roll."""

    rolls: dict[Seat, bool]
    place: str
    about: str

    def ask(self, state: Progress) -> Mapping[Seat, Ask]:
        box = state.box(self.heading)
        return {
            seat: roll_question(state.chart, box, self.about, rolls=rolls)
            for seat, rolls in self.rolls.items()
        }

    def due(self, view: Progress, seat: Seat, orders: Orders) -> Sequence[Order] | None:
        """A pass that was sent ahead, perhaps for a defence, must not call off the seat's own attack."""
        has_columns = view.chart.table_of(view.box(self.heading)).columns
        has_just_begun = view.started and all(loop.round == 1 for loop in view.procedure_loops)
        return None if not orders and self.rolls[seat] and has_columns and has_just_begun else list(orders)

    def check(self, view: Progress, seat: Seat, orders: Orders) -> None:
        columns = view.chart.table_of(view.box(self.heading)).columns
        if columns and self.rolls[seat] and orders and not orders.first(Column):
            raise Refused(f'The roll needs its column. Add, say, "column {columns[0]}".')

    def notes(self, view: Progress, seat: Seat, orders: Orders) -> Sequence[str]:
        table = view.chart.table_of(view.box(self.heading))
        column = column_of(table, list(orders))
        return [] if column is None else [f"By your figures, the column is {table.columns[column]}."]

    def resolve(self, game: Game[Progress], answers: Mapping[Seat, Orders]) -> None:
        state, box = game.state, game.state.box(self.heading)
        title = state.titled(box, self.place)
        rollers = [seat for seat, rolls in self.rolls.items() if rolls]
        if box.hidden:
            for seat, orders in answers.items():
                readers = [seat] if self.rolls[seat] else [seat, *rollers]
                game.reveal(title, {seat: orders}, to=readers, rule=RolledUnseen.rule)
        else:
            game.reveal(title, answers, rule=Rolled.rule)
        of_others = [order for seat, orders in answers.items() if not self.rolls[seat] for order in orders]
        for seat in rollers:
            repeats = [each for each in of_others if any(_is_the_same(each, own) for own in answers[seat])]
            for order in repeats:
                game.emit(CountedOnce(order=order.echo), to=[seat] if box.hidden else None)
            others = (order for order in of_others if order not in repeats)
            roll(game, box, seat, self.place, [*answers[seat], *others])
            if state.chart.table_of(box).columns:
                note_answer(state.present_loops, is_pass=not answers[seat])


def _totals(count: int, sides: int) -> list[float]:
    """The chance of each total from the lowest up."""
    chances = [1.0]
    for _ in range(count):
        sums = [0.0, *accumulate(chances)]
        chances = [
            (sums[min(n, len(chances))] - sums[max(0, n - sides)]) / sides
            for n in range(1, len(chances) + sides)
        ]
    return chances


def odds(chart: Chart, box: Box) -> Iterator[str]:
    """Before any modifier, and for each column."""
    thrown = dice(box.roll)
    assert thrown, "the file was checked"
    (count, sides, plus), table = thrown, chart.table_of(box)
    if not box.table:
        yield f"{box.title}, {box.roll}: from {count + plus} to {count * sides + plus}, read on no table."
        return
    rows = dict.fromkeys(table.rows, 0.0)
    for total, chance in enumerate(_totals(count, sides), count + plus):
        rows[table.row(total)] += chance
    for at, column in enumerate(table.columns or [""]):
        results = dict[str, float]()
        for row, chance in rows.items():
            results[table.rows[row][at]] = results.get(table.rows[row][at], 0) + chance
        parts = [f"{result.rstrip('.')} ({chance:.1%})" for result, chance in results.items()]
        yield f"{box.title}, {box.roll}{f' on {column}' if column else ''}: {'; '.join(parts)}."
