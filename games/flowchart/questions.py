"""The question that a step puts to a seat, and the sentence that explains it."""

from collections.abc import Sequence

from adjudicator.engine import Ask, FreeText, Order, Seat, listing

from .chart import ROLLER, Box, Chart
from .modifiers import Column, Modifier, Shift
from .orders import Always, Choose, Place
from .state import Progress
from .tracks import changes_in
from .words import key


def question(
    state: Progress, box: Box, seat: Seat, about: str = "", extra: Sequence[type[Order]] = ()
) -> Ask:
    choices = [Choose(choice=key(choice)) for choice in box.choices]
    always = [
        Choose(choice=order.choice) for order in state.always(seat, Always) if order.step == box.heading
    ]
    return Ask(
        name=box.heading,
        about=about,
        sealed=box.is_sealed,
        choices=choices,
        orders=(*(() if choices else extra), *changes_in(state.chart)),
        text=None if choices else FreeText,
        given=[order for order in always if order in choices and box not in state.chart.step] or None,
        fallback=[Choose(choice=key(box.if_late))] if box.if_late else None,
        form=[f"# {listing(box.choices, 'or')}"] if choices else (),
        listed=about != Ask.ANYWHERE,
    )


def roll_question(chart: Chart, box: Box, about: str, *, rolls: bool) -> Ask:
    """Only the seat that rolls names the column."""
    columns = chart.table_of(box).columns
    return Ask(
        name=box.heading,
        about=about,
        sealed=box.hidden,
        orders=(*([Column] if columns and rolls else []), *([Shift] if columns else []), Modifier),
        form=[f"# column {listing(columns, 'or')}"] if columns and rolls else ["# modifiers, or pass"],
        listed=about != Ask.ANYWHERE,
    )


def _before_roll(chart: Chart, box: Box) -> str:
    table, ask = chart.table_of(box), box.ask or f"The judge is about to roll {box.roll} for {box.name}."
    if not table.columns:
        return f'{ask} Give each modifier, such as "+1 for the leader", or write "pass" if you have none.'
    strengths = ' or strengths such as "14:5",' if table.has_odds else ""
    others = (
        ' The other seats give only shifts and modifiers, or "pass".' if set(box.modifiers) - {ROLLER} else ""
    )
    return (
        f"{ask} The seat that rolls writes a column "
        f'such as "column {table.columns[len(table.columns) // 2]}",{strengths} and any lines such as '
        f'"shift 1 left for the woods" and "+1 for the leader". If it passes, there is no roll.{others}'
    )


def place_question(state: Progress, box: Box, seat: Seat) -> Ask:
    order = state.who(box)
    others = [other for other in order if other != seat]
    at = order.index(seat)
    return Ask(
        name=box.place_heading,
        sealed=False,
        choices=[
            Place(where="first"),
            Place(where="last"),
            *(Place(where="after", seat=other) for other in others),
            *(Place(where="before", seat=other) for other in others),
        ],
        fallback=[Place(where="after", seat=order[at - 1]) if at else Place(where="first")],
        form=["# first, last, or after a seat"],
    )


def sentences(state: Progress) -> dict[str, str]:
    said = {}
    for box in state.chart.boxes():
        if state.chart.asks_before_roll(box):
            said[box.heading] = _before_roll(state.chart, box)
        elif box.chooses_discards:
            said[box.heading] = (
                f'{box.ask or f"You must discard {box.discard}."} Write "discard" and the cards. '
                'If you write "pass", the dice pick them.'
            )
        if box.deed:
            continue
        how = "Use your own words."
        if quoted := [f'"{choice}"' for choice in box.choices]:
            how = f"Write {listing(quoted, 'or')}."
        if box.hidden:
            how += " Nobody else sees your answer before the game ends."
        said[box.heading] = f"{box.ask or f'Your answer for {box.name}.'} {how}"
        if box.chooses_place:
            chooser = state.chart.seat(box.chooses_place)
            others = [state.seats[seat][0] for seat in state.who(box) if seat != chooser]
            said[box.place_heading] = (
                f"Where will you move in {box.name}? The others move in the order {', '.join(others)}. "
                f'Write "first", "last" or, say, "after {others[0]}".'
            )
    return said
