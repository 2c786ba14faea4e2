"""Changing the state for a moderator, who must learn nothing hidden from what is refused.

A change is tried on the public view, and only that can refuse it. Whether it fits the hidden state too
is told to those who can see what it changes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...engine import File, Refused, Seat, fold
from ...engine.agenda.agenda import Agenda
from ...engine.edits import edit, look_up, look_up_seen, try_on_view, value_of
from ...engine.sight import HIDDEN, as_seen
from ..game.hosted import HostedGame
from .base import Request, Unclear

_CHANGE = re.compile(r"([\w.-]+) ?(?:=| to ) ?(.+)")
_IN_WORDS = re.compile(r"([\w'’ ]{1,80}?) ?(?:=| to ) ?(.+)")
_SIGNED = re.compile(r"(?P<path>[\w.-]+) ?= ?(?P<sign>[-+−–]) ?(?P<size>\d{1,15}(?:\.\d{1,6})?)")
_THE_JUDGES = ("seats", "standing", "turn", "card_decks")
MOST_CHANGES = 20


def _seen(agenda: Agenda, seat: Seat | None) -> dict[str, Any]:
    return as_seen(agenda.ruleset, agenda.save.state, seat)


def adjust(game: HostedGame, changes: str) -> list[str]:
    """Apply `PATH = VALUE; PATH = VALUE`, and describe it without telling anything that is hidden."""
    typed = list(filter(None, map(str.strip, changes.split(";"))))
    if len(typed) > MOST_CHANGES:
        raise Refused(f"One command may make {MOST_CHANGES} changes.")
    return [_change(game, each) for each in typed]


def paths_in(changes: str) -> list[str]:
    typed = changes.split(";")[:MOST_CHANGES]
    return [found[1] for each in typed if (found := _CHANGE.fullmatch(each.strip()))]


def _change(game: HostedGame, change: str) -> str:
    if not (found := _CHANGE.fullmatch(change)):
        raise Refused(f'"{change[:60]}" is not a change. Write PATH = VALUE; "show state" lists the paths.')
    path, value = found[1], found[2].translate(str.maketrans("“”", '""'))
    if path.split(".")[0].lower() in _THE_JUDGES:
        raise Refused(f"{path} belongs to the judge, and cannot be adjusted.")
    agenda, told = game.main(), f"{path} = {value}"
    before = try_on_view(agenda, _seen(agenda, None), path, value_of(value))
    witnesses = [seat for seat in agenda.save.state.seats if before is HIDDEN and _sees(agenda, seat, path)]
    made = False
    game.log.ruled("adjust", path=path, value=value)
    with suppress(Refused):
        edit(game.escrow(), path, value_of(value))
        made = True
    for holder in filter(None, map(game.record.holder, witnesses)):
        game.update(holder).say("adjusted_unseen", change=told, made=made)
    if before is HIDDEN:
        return f"{told} (hidden: this is made only if it fits, and whoever can see it is told)"
    return f"{told} (was {before})" if made else f"{told} (not made: it does not fit what is hidden)"


def _sees(agenda: Agenda, seat: Seat, path: str) -> bool:
    try:
        return look_up(_seen(agenda, seat), path) is not HIDDEN
    except Refused:
        return False


def _paths_to(data: object, key: str, above: str = "") -> Iterator[str]:
    """Every path that ends in this key, at a single value."""
    for name, value in data.items() if isinstance(data, dict) else ():
        if isinstance(value, dict):
            yield from _paths_to(value, key, f"{above}{name}.")
        elif fold(f".{above}{name}").endswith(f".{key}"):
            yield f"{above}{name}"


def in_full(request: Request) -> str:
    """The changes, each with its whole path: `terrain` is `fight.terrain`, if the public knows no other."""
    public, changes = request.game.main().view(None).model_dump(mode="json", exclude=set(_THE_JUDGES)), []
    as_typed = [change.strip() for change in request.words["changes"].split(";")]
    for change in as_typed:
        _refuse_words(request, public, change)
        typed = found[1] if (found := _CHANGE.fullmatch(change)) else ""
        is_whole = not typed or fold(typed).partition(".")[0] in (*public, *_THE_JUDGES)
        paths = [] if is_whole else sorted(_paths_to(public, fold(typed)), key=lambda path: path.count("."))
        if len(paths) > 1:
            offers = [request.line.replace(change, path + change[len(typed) :], 1) for path in paths[:4]]
            raise Unclear(f'More than one thing is called "{typed}".', offers)
        changes.append(paths[0] + change[len(typed) :] if paths else change)
    _refuse_signed(request, as_typed, changes[:MOST_CHANGES])
    return "; ".join(changes)


def _refuse_words(request: Request, public: dict[str, Any], change: str) -> None:
    """For `France status = 30`, offer the paths that are made of those words."""
    if _CHANGE.fullmatch(change) or not (found := _IN_WORDS.fullmatch(change)):
        return
    words = set(re.sub(r"'s\b|\b(?:the|of|for)\b", "", fold(found[1])).split())
    paths = [
        path
        for word in sorted(words)
        for path in _paths_to(public, word)
        if words <= set(fold(path).split("."))
    ]
    paths.sort(key=lambda path: path.count("."))
    if offers := [request.line.replace(change, f"{path} = {found[2]}", 1) for path in paths[:4]]:
        raise Unclear(f'"{found[1]}" is not a path.', offers)


def _refuse_signed(request: Request, as_typed: list[str], changes: list[str]) -> None:
    """`= +1` may be the new value or a step from the old one. Only the public view is consulted."""
    agenda = request.game.main()
    seen, causes = _seen(agenda, None), []
    stepped: list[str | None] = list(as_typed)
    outright: list[str | None] = list(as_typed)
    for at, change in enumerate(changes):
        if not (found := _SIGNED.fullmatch(change)):
            continue
        path, adds = found["path"], found["sign"] == "+"
        number = float(found["size"]) if "." in found["size"] else int(found["size"])
        number = number if adds else -number
        before = look_up_seen(agenda.view(None), seen, path)
        if before is HIDDEN:
            causes.append(f"{path} is hidden, so the judge cannot work out a change to it.")
            stepped[at] = None
        elif type(before) in (int, float) and (before > 0 or (adds and before < 0)):
            causes.append(f"{path} is {before}.")
            stepped[at] = _offer(agenda, path, round(before + number, 6))
        else:
            continue
        outright[at] = _offer(agenda, path, number)
    if causes:
        offers = [
            request.line.replace(request.words["changes"], "; ".join(filter(None, reading)), 1)
            for reading in (stepped, outright)
            if None not in reading
        ]
        raise Unclear(f"A number with a sign may be the new value, or a change. {' '.join(causes)}", offers)


def _offer(agenda: Agenda, path: str, number: float) -> str | None:
    """A change that has one meaning; `None` if the public can tell that it does not fit."""
    try:
        try_on_view(agenda, _seen(agenda, None), path, number)
    except Refused:
        return None
    return f"{path} to {number}" if number < 0 else f"{path} = {number}"


def amend(game: HostedGame, text: str) -> bool:
    if is_made := lay_over(game.main(), text):
        game.log.ruled("amend", text=text)
    return is_made


def lay_over(agenda: Agenda, text: str) -> bool:
    """Lay house rules over the game's. Gives false, and changes nothing, if what is hidden forbids them."""
    file, state = File(name="the amendment", text=text), agenda.save.state.model_copy(deep=True)
    agenda.ruleset.amend(agenda.view(None).model_copy(deep=True), file)
    try:
        agenda.ruleset.amend(state, file)
    except Refused:
        return False
    agenda.save.state = state
    agenda.changed()
    return True
