"""The mistakes in loops, and in steps that roll, move cards or change a track."""

from collections.abc import Sequence
from math import prod

from ..chart import DEEDS, ROLLER, UNTIL_ALL_PASS, Box, Chart, first_of_loop
from ..words import amount, dice, key, spaced
from .material import cards
from .wording import Mistakes, Path, StepMistakes, not_among

_MOST_ROUNDS = 100
_OF_QUESTIONS = ("ask", "in_turn", "sealed", "chooses_place", "choices", "if_late")
_FOR_A_ROLL = (("roll",), 'this is for a roll, such as roll = "2d6".')
# Each key that only some steps have: the deeds that it goes with, and what to say to any other step.
_OF_DEEDS = {
    "table": (("roll",), 'a table needs a roll, such as roll = "2d6".'),
    "good": _FOR_A_ROLL,
    "hidden": (("roll", ""), "this is for a roll, or for a step that asks."),
    "modifiers": _FOR_A_ROLL,
    "deck": (("deal", "discard", "reshuffle", "add"), "this goes with deal, discard, reshuffle or add."),
    "openly": (("deal",), "this is for a deal, such as deal = 2."),
    "track": (("roll", "change"), "this needs change = 3, say, or a roll to add to the track."),
}


def stray_keys(chart: Chart, box: Box, given: Sequence[str]) -> StepMistakes:
    for field in given:
        if field in _OF_DEEDS and getattr(box, field) and box.deed not in _OF_DEEDS[field][0]:
            yield field, _OF_DEEDS[field][1]
        elif field in DEEDS and getattr(box, field) and field != box.deed:
            yield field, f"a step does one thing, and this one has {box.deed} too. Make it two steps."
        elif field in _OF_QUESTIONS and box.deed and not (field == "ask" and chart.has_heading(box)):
            does = "rolls" if box.roll else "changes a track" if box.change else "moves cards"
            yield field, f"a step either asks or {does}. Make this two steps."


def deed(chart: Chart, box: Box, *, inner: bool) -> StepMistakes:
    if box.track and key(box.track) not in chart.each_track():
        yield "track", not_among(box.track, "a track", list(chart.each_track()))
    elif box.track and box.hidden and not chart.track(box.track).private:
        yield "track", "a public track would give the hidden roll away. Make the track private."
    if box.roll:
        yield from _roll(chart, box, inner=inner)
    elif not box.change:
        yield from _cards(chart, box)
    elif not box.track:
        yield "change", 'say what changes, such as track = "gold".'


def _roll(chart: Chart, box: Box, *, inner: bool) -> StepMistakes:
    is_asked, table = chart.asks_before_roll(box), chart.table_of(box)
    if box.good and not (box.seats or is_asked):
        yield "good", "this roll is made once, and is nobody's luck. Name the seats that roll."
    if is_asked and not (box.seats or inner or set(map(key, box.modifiers)) - {ROLLER}):
        yield "roll", "somebody must give this roll's column or modifiers. Name the seats that roll."
    if not (thrown := dice(box.roll)):
        yield "roll", f'"{box.roll}" is not a roll. Write, say, "d6", "2d6" or "3d10+1".'
    elif box.table and key(box.table) not in map(key, chart.tables):
        yield "table", not_among(box.table, "a table", list(map(spaced, chart.tables)))
    elif box.table:
        (count, sides, plus), rows = thrown, sorted(table.spans.values(), key=lambda row: row.start)
        total, highest = count + plus, count * sides + plus
        if is_asked and rows:
            total, highest = min(total, rows[0].start), max(highest, rows[-1].start)
        for row in rows:
            total = row.stop if total in row else total
        if total <= highest:
            modified = " with modifiers" if is_asked else ""
            yield "table", f"the table has no row for {total}, which {box.roll} can give{modified}."


def _cards(chart: Chart, box: Box) -> StepMistakes:
    wanted, decks = amount(box.deal or box.discard), list(chart.each_deck())
    if box.deal and not (wanted and wanted.how in ("exactly", "up to")):
        yield "deal", 'write a number of cards, or "up to 7" to fill each hand.'
    elif box.discard and not (wanted and wanted.how != "up to"):
        yield "discard", 'write a number of cards, "down to 5", "2 at random" or "all".'
    yield from (("add", cause) for cause in (cards(box.add) if box.add else ()))
    seats = [seat for name in box.seats if (seat := chart.seat(name))] or chart.spellings
    if not decks:
        yield box.deed, 'there is no deck. Add, say, [decks.events] with cards = ["Storm", "3x Calm"].'
    elif box.deck and key(box.deck) not in map(key, decks):
        yield "deck", not_among(box.deck, "a deck", decks)
    elif not box.deck and not all(chart.deck_for(box, seat) for seat in seats):
        yield box.deed, f'say which deck, such as deck = "{decks[0]}".'


def loops(chart: Chart, boxes: Sequence[Box], path: Path) -> Mistakes:
    spans = {
        last: range(first_of_loop(boxes, last), last + 1) for last, box in enumerate(boxes) if box.repeat
    }
    for last, box in enumerate(boxes):
        if box.back_to and not box.repeat:
            yield (*path, last, "back_to"), f'say how often, with repeat = 3 or repeat = "{UNTIL_ALL_PASS}".'
        elif box.back_to and len(spans[last]) == 1:
            earlier = [each.name for each in boxes[:last]]
            yield (*path, last, "back_to"), not_among(box.back_to, "an earlier step", earlier)
        elif box.repeat and (cause := _loop(chart, boxes, spans, last)):
            yield (*path, last, "repeat"), cause


def _loop(chart: Chart, boxes: Sequence[Box], spans: dict[int, range], last: int) -> str:
    box, inside = boxes[last], spans[last]
    if box.times is None and key(box.repeat) != UNTIL_ALL_PASS:
        return f'write a number of rounds, or "{UNTIL_ALL_PASS}".'
    if box.times is None and not any(
        boxes[at].is_free_text or chart.table_of(boxes[at]).columns for at in inside
    ):
        return "nobody can pass in this loop. It needs a step that takes free text or a table's column."
    if box.times == 0 or prod(boxes[end].times or 1 for end in spans if last in spans[end]) > _MOST_ROUNDS:
        return f"a step may be played from 1 to {_MOST_ROUNDS} times, counting the loops around it."
    crossed = [boxes[end].name for end in spans if end in inside and spans[end].start < inside.start]
    return (
        f'this loop begins inside that of "{crossed[0]}". One must lie wholly in the other.'
        if crossed
        else ""
    )
