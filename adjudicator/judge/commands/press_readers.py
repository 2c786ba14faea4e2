"""Whom press is for, where its writer may have mistyped their names."""

import re
from dataclasses import replace

from ...engine import Refused, fold, listing
from ...engine.grammar.words import slip
from ..game.record import Member, Record
from ..host import split_names
from .asides import MODERATOR
from .base import Found, Request, Unclear
from .contacts import MOST_NAMED, names_in
from .context import Context


def _refuse_run_on(request: Request, name: str) -> None:
    """In `press rebel hello there`, the text has run on from its reader's name."""
    first, _, text = name.partition(" ")
    context, line = Context(request.game), request.line
    if text and fold(first) in ("not", "but", "except"):
        raise Refused("Nothing was sent. Name only those who are to get it.")
    if text and context.seat_named(first) and not context.seat_named(name):
        # In `press to Russia, Britain is lying`, the second seat is spoken of and must not get it.
        narrow = [line.replace(f", {name}", f": {name}", 1)] if f", {name}" in line else []
        openings = [*narrow, line.replace(name, f"{first}: {text}", 1)]
        offers = ["\n".join([opening, *request.block, "done"]) for opening in openings]
        raise Unclear("Nothing was sent. A colon must part the names from the text.", offers)


def readers_named(request: Request, typed: str) -> tuple[list[Member], list[str]]:
    """The readers, and their names. "All but Russia" is not spelt out, since the gap would show who wrote."""
    record, readers = request.game.record, list[Member]()
    if but := re.fullmatch(r"(?:all|everyone) (?:but|except) (.+)", typed, re.I):
        left_out = [request.seat_named(name) for name in names_in([but[1]])]
        readers = [each for each in record.with_role("player") if each.seat not in (request.seat, *left_out)]
        return readers, [f"everyone but {listing([record.name(seat) for seat in left_out])}"]
    for name in names_in([typed]):
        _refuse_run_on(request, name)
        if name.lower().removeprefix("the ") in MODERATOR:
            readers += record.with_role("moderator")
        elif (holder := record.holder(seat := request.seat_named(name))) and holder.confirmed:
            readers.append(holder)
        else:
            raise Refused(f"No player holds {record.name(seat)}, so nothing was sent.")
    return readers, list(dict.fromkeys(map(record.title, readers)))


def _misspelt_seat(record: Record, typed: str) -> str:
    """The name of the one seat that is spelt most like this, if any."""
    slips = {
        (size, seat)
        for seat, names in record.seats.items()
        for name in names
        if (size := slip(fold(typed), fold(name)))
    }
    nearest = [seat for size, seat in slips if size == min(slips)[0]]
    return record.name(nearest[0]) if len(typed) > 3 and len(nearest) == 1 else ""


def to_likely_readers(found: Found, context: Context) -> Found:
    """Press to a misspelt seat is readdressed and shown to its author, who need not type it again."""
    assert context.game
    record = context.game.record
    for typed in split_names((found.words or {}).get("to", ""))[:MOST_NAMED]:
        name = "" if context.seat_named(typed) else _misspelt_seat(record, typed)
        if name and (mended := found.command.read(found.line.replace(typed, name, 1))) and mended.is_exact:
            found = replace(mended, doubt=f'{found.doubt} The judge read "{typed}" as {name}.'.strip())
    return found
