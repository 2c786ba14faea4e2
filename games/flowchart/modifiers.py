"""What players give just before a roll: the table's column, shifts of it, and modifiers to the dice."""

from typing import Annotated, Literal

from adjudicator.engine import Ask, Order, Prose, Refused, Seat, Signed, listing

from .state import Progress
from .words import key


class Column(Order):
    """The table's column, by its name or by odds or a strength."""

    forms = ("column {column}",)
    help = "Name the table's column, or give the odds or the strength, which are rounded down to one."
    single = True
    column: Annotated[str, Prose()]

    @classmethod
    def example_for(cls, view: Progress, seat: Seat, ask: Ask) -> str:
        asked = [box for box in view.chart.boxes() if box.roll and box.heading == ask.name]
        heads = [head for box in asked or view.chart.boxes() for head in view.chart.table_of(box).columns]
        return f"column {heads[0]}" if heads else ""

    def check(self, view: Progress, seat: Seat, ask: Ask) -> None:
        table = view.chart.table_of(view.box(ask.name))
        if table.column(self.column) is None:
            cause = (
                "no column of the table"
                if table.figure(self.column) is None
                else "below the table's first column"
            )
            raise Refused(
                f"That is {cause}. Its columns are {listing(table.columns)}. "
                f'Write, say, "column {table.columns[0]}", or "pass" for no roll.'
            )


class Shift(Order):
    """A move of the column to the left or the right."""

    forms = ("shift {columns} {side}[ for {reason}]",)
    example = "shift 1 left for the woods"
    help = "Move the table's column, but not past its edge."
    columns: int
    side: Literal["left", "right"]
    reason: Annotated[str, Prose()] = ""

    @property
    def change(self) -> int:
        return self.columns if self.side == "right" else -self.columns

    def subject(self) -> str:
        return f"shift {key(self.reason)}"


class Modifier(Order):
    """A number that is added to the roll."""

    forms = ("modifier {change}[ for {reason}]",)
    example = "modifier +1 for the leader"
    help = "Add to the roll, or take from it."
    change: Annotated[int, Signed()]
    reason: Annotated[str, Prose()] = ""

    def subject(self) -> str:
        return f"modifier {key(self.reason)}"
