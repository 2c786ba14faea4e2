"""A flowchart in words, for `adjudicator check`."""

import textwrap
from collections.abc import Iterator, Sequence

from adjudicator.engine import listing

from .chart import ALL, OTHERS, ROLLER, STARTER, Box, Chart
from .words import each_card, key, spaced

_ROLES = {ALL: "everyone", STARTER: "the starter", OTHERS: "the seats named", ROLLER: "the seat that rolls"}


def _named(chart: Chart, names: Sequence[str], everyone: str) -> list[str]:
    roles = _ROLES | {ALL: everyone}
    return [chart.spellings[seat][0] if (seat := chart.seat(name)) else roles[key(name)] for name in names]


def _roll(chart: Chart, box: Box, who: str, everyone: str) -> Iterator[str]:
    is_for_each = box.track and not chart.track(box.track).shared and not chart.asks_before_roll(box)
    who = who or (everyone if is_for_each else "")
    yield f"roll {box.roll}" + (f" for {who}" if who else " once") + (", hidden" if box.hidden else "")
    if box.table:
        columns = chart.table_of(box).columns
        yield f"on the table {box.table}" + (f", columns {columns[0]} to {columns[-1]}" if columns else "")
    if chart.asks_before_roll(box):
        givers = dict.fromkeys(_named(chart, [ROLLER, *box.modifiers], everyone))
        yield f"modifiers from {listing(list(givers))}"
    if box.track:
        yield f"added to {box.track}"


def _deed(chart: Chart, box: Box, who: str) -> str:
    decks = list(dict.fromkeys(filter(None, (chart.deck_for(box, seat) for seat in chart.spellings))))
    deck = listing(decks, "or")
    if box.deal:
        return f"deal {box.deal} from {deck} to {who}" + (", openly" if box.openly else "")
    if box.discard:
        return f"discard {box.discard} from {deck}, for {who}" + (
            ", by choice" if box.chooses_discards else ""
        )
    if box.change:
        return f"{box.track} {box.change:+}" + ("" if chart.track(box.track).shared else f" for {who}")
    if box.add:
        return f"add {len(list(each_card(box.add)))} to the cards of {deck}"
    return f"shuffle the discards into {deck}"


def _question(box: Box, who: Sequence[str]) -> Iterator[str]:
    yield "hidden" if box.hidden else "sealed" if box.is_sealed else "open"
    yield f"in turn: {', '.join(who)}" if box.in_turn else f"from {listing(who)}"
    if box.chooses_place:
        yield f'{box.chooses_place} first chooses its place, under "{box.place_heading}:"'
    yield f"one of {listing(box.choices, 'or')}" if box.choices else "free text"
    if box.choices:
        yield f"if late, {box.if_late or box.choices[0]}"


def how_often(box: Box) -> str:
    return "until all pass" if box.times is None else f"{box.times} rounds"


def said(chart: Chart, box: Box, everyone: str) -> Iterator[str]:
    """What a step does, but for its loop."""
    who = _named(chart, box.seats, everyone)
    if box.roll:
        yield from _roll(chart, box, listing(who), everyone)
    elif box.deed:
        yield _deed(chart, box, listing(who) or everyone)
    else:
        yield from _question(box, who or [everyone])
    if box.only_in:
        dates = chart.calendar
        turns = [turn if (date := dates.find(turn)) is None else dates.name(date) for turn in box.only_in]
        yield f"only in {listing(turns)}"
    if box.every > 1:
        yield f"every {box.every} turns, from {chart.calendar.name(chart.calendar.start + box.every - 1)}"


def _steps(chart: Chart, boxes: tuple[Box, ...], everyone: str) -> Iterator[str]:
    for number, box in enumerate(boxes, 1):
        parts = list(said(chart, box, everyone))
        if box.repeat:
            parts.append(f"{f'back to {box.back_to}' if box.back_to else 'repeated'}, {how_often(box)}")
        yield f"{number:3}. {box.heading if chart.has_heading(box) else box.name}: {'; '.join(parts)}."


def how_to_win(chart: Chart) -> str:
    if not (winner := chart.winner):
        return ""
    if chart.track(winner.track).shared:
        sudden, final = (
            listing([f"{seat} wins at {spaced(row)}" for row, seat in rows.items()])
            for rows in (winner.sudden, winner.final)
        )
        parts = [
            f"The {winner.track} track decides.",
            sudden and f"As any turn ends, {sudden}.",
            final and f"After the last turn, {final}; anything else is a draw.",
        ]
    else:
        parts = [
            f"The highest {winner.track} track wins after the last turn"
            + ("." if winner.at is None else f", or after a turn in which it ends at {winner.at} or more."),
            f"{winner.ties} wins a tie." if winner.ties else "A tie is a draw.",
        ]
    return " ".join(filter(None, parts))


def _material(chart: Chart) -> Iterator[str]:
    for name, deck in chart.each_deck().items():
        owner = f"for {deck.owner}" if deck.owner else "shared"
        yield f"Deck {name}: {len(list(each_card(deck.cards)))} cards, {owner}."
    for name, track in chart.each_track().items():
        yield f"Track {name}: {'shared' if track.shared else 'private' if track.private else 'public'}."
    if chart.winner:
        yield how_to_win(chart)


def outline(chart: Chart) -> str:
    calendar = chart.calendar
    seats = [
        f"{names[0]} ({', '.join(dict.fromkeys([seat, *names[1:]]))})"
        for seat, names in chart.spellings.items()
    ]
    end = "until the players end it" if calendar.end is None else f"to {calendar.name(calendar.end)}"
    lines = [chart.title, f"Seats: {listing(seats)}.", f"Turns: from {calendar.name(calendar.start)} {end}."]
    lines += [*_material(chart), "", "Each turn", *_steps(chart, chart.step, "everyone")]
    for procedure in chart.procedure:
        lines += ["", f'At any time: "start {procedure.name} with SEAT at PLACE"']
        lines += _steps(chart, procedure.step, "each party")
    return "\n".join(textwrap.fill(line, 72, subsequent_indent=" " * 5) for line in lines)
