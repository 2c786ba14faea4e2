"""Following a click from its piece, place or panel: it ends in another panel, or in a new draft."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ...engine import Ask, FreeText, Order, Refused
from ...engine.page import Field, Form, Line, Number, Option, Panel, Select, Tick
from ...judge import api
from . import maps
from .desk import Desk

_GONE = "That is no longer on offer. Pick again."
_EMPTY = (api.PASS, "ask me")


class Clicked(NamedTuple):
    """The draft after a click, and the panel that is then open, with the way to it."""

    desk: Desk
    path: Sequence[str] = ()
    panel: Panel | None = None
    command: Sequence[str] = ()
    """What was written in a form, if it is a command that belongs in no draft, such as a secret."""


def keyed(options: Sequence[Option]) -> dict[str, Option]:
    """A key outlasts changes to the draft, so that a late click never lands on another option."""
    found, seen = {}, Counter[str]()
    for option in options:
        key = "|".join((option.group, option.label, option.place, option.piece))
        found[f"{key}|{seen[key]}" if seen[key] else key] = option
        seen[key] += 1
    return found


def _piece_panel(desk: Desk, piece: str) -> Panel | None:
    return desk.page.piece(piece) if maps.place_of(desk.maps, desk.look.map, piece) else None


def _place_panel(desk: Desk, place: str) -> Panel | None:
    if not (shown := maps.contents(desk.maps, desk.look.map, place)):
        return None
    panel = desk.page.place(place) or Panel(desk.page.place_names().get(place, shown.name), facts=shown.facts)
    listed = {option.piece for option in panel.options}
    pieces = [
        Option(found.title, then=partial(lambda each: each, found))
        for piece in shown.pieces
        if piece not in listed and (found := desk.page.piece(piece))
    ]
    labels = {option.label for option in panel.options}
    return replace(panel, options=[*panel.options, *(each for each in pieces if each.label not in labels)])


def _root(desk: Desk, root: str) -> Panel | None:
    kind, _, name = root.partition(":")
    if kind == "piece":
        return _piece_panel(desk, name) or _place_panel(desk, maps.place_of(desk.maps, desk.look.map, name))
    if kind == "place":
        return _place_panel(desk, name)
    return next((panel for panel in (*desk.panels, desk.all_orders) if panel and panel.title == name), None)


def _gives_orders(panel: Panel | None) -> bool:
    return bool(panel and (panel.form or any(option.give or option.group for option in panel.options)))


def _owner(desk: Desk, root: str) -> Desk:
    """In the sandbox, picking a piece turns to the seat that can order it."""
    if not desk.sandbox or root.startswith("panel:"):
        return desk
    desks = [desk, *(desk.acting_as(seat) for seat in desk.sandbox.asks() if seat != desk.seat)]
    panels = [(each, _root(each, root)) for each in desks]
    return max(panels, key=lambda each: (_gives_orders(each[1]), len(each[1].options) if each[1] else 0))[0]


def follow(desk: Desk, path: Sequence[str], values: Mapping[str, str | bool] | None = None) -> Clicked:
    desk = _owner(desk, path[0]) if len(path) == 1 else desk
    panel, option = _root(desk, path[0]), None
    for key in path[1:]:
        option = keyed(panel.options).get(key) if panel else None
        if option and option.barred:
            raise Refused(option.barred)
        panel = option.then() if option and option.then else None
    if values is not None and panel and (form := panel.form):
        given = form.write(_checked(form, values))
        written = [line for line in given if isinstance(line, str)]
        if not desk.commands_among(written).may_go_with_orders:
            return Clicked(desk, command=written)
        return Clicked(_give(desk, given, form))
    if panel and values is None:
        return Clicked(desk, path, panel)
    if not option or values is not None:
        raise Refused(_GONE)
    desk = _give(desk, option.give, option)
    return _again(desk, path[:-1]) if option.again else Clicked(desk)


def _again(desk: Desk, path: Sequence[str]) -> Clicked:
    panel = _root(desk, path[0])
    for key in path[1:]:
        option = keyed(panel.options).get(key) if panel else None
        panel = option.then() if option and option.then and not option.barred else None
    is_beside_map = len(path) == 1 and path[0].startswith("panel:")
    return Clicked(desk, path, panel) if panel and not is_beside_map else Clicked(desk)


def _value(field: Field, given: str | bool) -> Any:
    if isinstance(field, Tick):
        return given is True
    text = given.strip() if isinstance(given, str) else ""
    if isinstance(field, Select) and text not in field.choices:
        raise Refused(f"{field.label}: choose one from the list.")
    if isinstance(field, Number):
        whole = text.removeprefix("-").isdecimal() and len(text) < 12
        if not (whole and field.least <= int(text) <= field.most):
            raise Refused(f"{field.label}: give a whole number from {field.least} to {field.most}.")
        return int(text)
    return text


def _checked(form: Form, values: Mapping[str, str | bool]) -> dict[str, Any]:
    return {field.name: _value(field, values.get(field.name, "")) for field in form.fields}


def _corrects(desk: Desk, new: Line, old: Order) -> bool:
    if isinstance(new, str | FreeText):
        return False
    choices = desk.drafter.ask.choices if desk.drafter and desk.drafter.ask else ()
    if new == old or (new in choices and old in choices):
        return True
    return new.subject() == old.subject() and (new.single or new.subject() != type(new).__name__)


def _is_an_answer(ask: Ask | None, given: Sequence[Line]) -> bool:
    """An answer to the call replaces a pass, and a standing order does not."""
    return ask is not None and any(
        isinstance(new, str) or type(new) in (*ask.kinds, ask.text) for new in given
    )


def _give(desk: Desk, given: Sequence[Line], how: Option | Form) -> Desk:
    """Each new line stands where the first order that it replaces stood, or else last."""
    if not desk.drafter:
        raise Refused("You can give no orders in this game now.")
    slots = [[entry.line] for entry in desk.draft.entries]
    old = {at: entry.order for at, entry in enumerate(desk.draft.entries) if entry.order}
    dropped = []
    for order in how.drop:
        if places := [at for at, each in old.items() if each == order]:
            dropped.append(places[-1])
            slots[places[-1]] = []
            del old[places[-1]]
    for number, new in enumerate(given):
        replaced = [] if how.as_well else [at for at, each in old.items() if _corrects(desk, new, each)]
        for at in replaced:
            slots[at] = []
            del old[at]
        if places := [*replaced, *(dropped if number == 0 else ())]:
            slots[min(places)].append(desk.line(new))
        else:
            slots.append([desk.line(new)])
    answers = _is_an_answer(desk.drafter.ask, given)
    lines = [line for slot in slots for line in slot if not (answers and line in _EMPTY)]
    return desk.with_lines([*lines, *(word for word in _EMPTY if word in given)])
