"""Reading a flowchart file, and the mistakes in its seats, calendar, names and questions."""

import re
from collections.abc import Iterator

from adjudicator.engine import File, Refused, listing

from ..chart import ALL, OTHERS, ROLLER, STARTER, Box, Chart
from ..words import key, seat_id
from . import material, steps
from .wording import Mistakes, Path, StepMistakes, not_among, twice, unreadable

# What the judge takes for its own, as a whole line or as a line's first word.
_OWN_LINE = re.compile(
    r"(please |i |we )?(pass(es)?|none|nothing( visible)?|no (order|move|declaration|change)s?|done"
    r"|end( of form)?|sign ?off|hold( the call)?|ready|clear( all| orders)?|ask me|later|tbd|to follow"
    r"|not yet|(no idea|not sure|don t know)( yet)?|will (send|follow)( later)?"
    r"|status|your orders|more to come)( for now| this (month|turn|time|round|phase))?"
)
_OWN_START = re.compile(
    r"(help|roll|shuffle|draw|press|broadcast|history|resend|map|why|search|vote|resign|away|deputy|dispute"
    r"|agree|cancel|always|unless|start|escrow|set)\b"
)
_HEADING = re.compile(r"(?!(my|our) )[^\W\d_][^\W_]+([ -][^\W_]+){0,2}")
_MOST_LISTED = 20


def read_chart(file: File) -> Chart:
    chart = file.read(Chart)
    found = [
        *_seats(chart),
        *_calendar(chart),
        *_names(chart),
        *material.mistakes(chart),
        *steps.loops(chart, chart.step, ("step",)),
    ]
    for number, procedure in enumerate(chart.procedure):
        found += steps.loops(chart, procedure.step, ("procedure", number, "step"))
    for path, box in _boxes(chart):
        found += [((*path, field), cause) for field, cause in _box(chart, box, inner=path[0] == "procedure")]
    if all(box.deed for box in chart.step):
        found.append((("step",), "no step asks the players anything, so the game would play itself."))
    if found:
        faults = dict.fromkeys(str(file.fault(path, cause)) for path, cause in found)
        raise Refused("\n".join(list(faults)[:_MOST_LISTED]))
    return chart


def _boxes(chart: Chart) -> Iterator[tuple[Path, Box]]:
    for number, box in enumerate(chart.step):
        yield ("step", number), box
    for outer, procedure in enumerate(chart.procedure):
        for number, box in enumerate(procedure.step):
            yield ("procedure", outer, "step", number), box


def _taken(name: str) -> str:
    if _OWN_LINE.fullmatch(key(name)) or _OWN_START.match(key(name)):
        return f'the judge would take "{name}" for one of its own commands. Start it with another word.'
    return ""


def _seats(chart: Chart) -> Mistakes:
    for name in chart.seats:
        if seat_id(name) in (ALL, STARTER, OTHERS):
            yield ("seats",), f'"{name}" has a meaning of its own in a step, so no seat can be called that.'
    yield from (
        (("seats",), cause) for cause in (*map(unreadable, chart.seats), *twice(chart.seats)) if cause
    )
    names = list({key(name): name for name in chart.seats}.values())
    for name, others in chart.nicknames.items():
        if key(name) not in map(key, chart.seats):
            yield ("nicknames", name), not_among(name, "a seat", chart.seats)
        causes = (*map(unreadable, others), *twice([*names, *others]))
        yield from ((("nicknames", name), cause) for cause in causes if cause)
        names += [other for other in others if key(other) not in map(key, names)]


def _calendar(chart: Chart) -> Mistakes:
    calendar = chart.calendar
    yield from ((("calendar", "names"), cause) for cause in twice(calendar.names))
    if not all(map(key, calendar.names)):
        yield ("calendar", "names"), "a turn's name cannot be empty."
    for field, turn in (("first", calendar.first), ("last", calendar.last)):
        if turn and calendar.find(turn) is None:
            number = " and then a number" if calendar.numbered else ', with a number only if "first" has one'
            yield (
                ("calendar", field),
                f'"{turn}" is not a turn. Write {listing(calendar.names, "or")}{number}.',
            )
    if calendar.end is not None and calendar.end < calendar.start:
        yield ("calendar", "last"), "the last turn comes before the first."


def _names(chart: Chart) -> Mistakes:
    """A step's name is its heading in players' mail, so nothing else may be written the same way."""
    headings: dict[str, str] = {}
    for path, box in _boxes(chart):
        if not chart.has_heading(box):
            continue
        if not _HEADING.fullmatch(box.heading) or len(box.heading) > 30:
            cause = f'"{box.name}" cannot be a heading. Use up to three plain words, such as "land moves".'
        elif chart.seat(box.name):
            cause = f'"{box.name}" is a seat, and could not be told from a signature.'
        else:
            cause = _taken(box.name)
        for heading in [box.heading, box.place_heading] if box.chooses_place else [box.heading]:
            if (same := key(heading).removesuffix("s")) in headings:
                cause = (
                    cause or f'"{heading}" cannot be told from the heading "{headings[same]}". Rename one.'
                )
            headings[same] = heading
        if cause:
            yield (*path, "name"), cause
    for path, box in _boxes(chart):
        for choice in box.choices:
            if key(choice).removesuffix("s") in headings:
                yield (*path, "choices"), f'"{choice}" would be read as the heading of a step.'
    for name, track in chart.tracks.items():
        for word in (name, *track.nicknames):
            if key(word).removesuffix("s") in headings or chart.seat(word) or _taken(word):
                yield ("tracks", name), f'"{word}" would be read as a step, a seat or a command. Rename one.'
    for number, procedure in enumerate(chart.procedure):
        earlier = {key(other.name): other.name for other in chart.procedure[:number]}.values()
        if cause := unreadable(procedure.name) or next(twice([*earlier, procedure.name]), ""):
            yield ("procedure", number, "name"), cause


def _box(chart: Chart, box: Box, *, inner: bool) -> StepMistakes:
    roles = (STARTER, OTHERS, ALL) if inner else (ALL,)
    for name in box.seats:
        if key(name) not in roles and not chart.seat(name):
            yield "seats", not_among(name, "a seat", [*chart.seats, *roles])
    for name in box.modifiers:
        if key(name) not in (*roles, ROLLER) and not chart.seat(name):
            yield "modifiers", not_among(name, "a seat", ["true", *chart.seats, *roles])
    yield from (("seats", cause) for cause in twice(chart.seat(name) or name for name in box.seats))
    calendar = chart.calendar
    for turn in box.only_in:
        if key(turn) not in map(key, calendar.names) and calendar.find(turn) is None:
            yield "only_in", not_among(turn, "a turn of the calendar", calendar.names)
    given = [field for field in Box.model_fields if field in box.model_fields_set]
    if inner:
        for field in set(given) & {"only_in", "every", "chooses_place"}:
            yield field, "this is for the steps of the turn, not those of a procedure."
    yield from steps.stray_keys(chart, box, given)
    if box.deed:
        yield from steps.deed(chart, box, inner=inner)
    else:
        yield from _question(chart, box)


def _question(chart: Chart, box: Box) -> StepMistakes:
    if box.in_turn and box.sealed:
        yield "sealed", "seats that move in turn see each other's moves. Leave out sealed or in_turn."
    if box.hidden and not box.is_sealed:
        yield "hidden", "a hidden answer is sealed, and is given together. Leave out in_turn and sealed."
    if box.chooses_place:
        among = [chart.seat(name) for name in box.seats]
        if not box.in_turn:
            yield "chooses_place", "a place can be chosen only with in_turn = true."
        elif not (seat := chart.seat(box.chooses_place)):
            yield "chooses_place", not_among(box.chooses_place, "a seat", chart.seats)
        elif among and None not in among and (seat not in among or len(among) == 1):
            yield "chooses_place", "list this seat among the others in seats, where it moves if it is late."
    if len(box.choices) == 1:
        yield "choices", "give two or more, or none for free text."
    causes = (*(unreadable(choice) or _taken(choice) for choice in box.choices), *twice(box.choices))
    yield from (("choices", cause) for cause in causes if cause)
    if box.if_late and key(box.if_late) not in map(key, box.choices):
        yield "if_late", not_among(box.if_late, "one of the step's choices", box.choices)
