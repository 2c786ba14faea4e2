"""Postscripts and asides that may not be meant for all who would read a text. Such a text waits."""

import re
from dataclasses import replace

from ...engine import fold
from ...engine.reading.courtesy import contact, postscript, private
from ..host import split_names
from .base import Found
from .context import Context

MODERATOR = ("moderator", "master", "gm", "umpire")
_THE_TABLE = (*MODERATOR, "mod", "judge", "referee", "gamemaster")
_BEGINS = re.compile(r"(?<=[.!?;])(?<![. ][Ss]\.)(?<!\b[Pp]\.) +| +(?=[(\[]|[-–—]+ |P\.? ?P?\.? ?S\b)")
_OPEN_BRACKET = re.compile(r"[(\[][^()\[\]]*$")
_CONFIDES = re.compile(
    r"\b(?:(?:don't|do not|never) (?:tell|post|publish|share|show|mention|forward|broadcast|pass (?:this|it))"
    r"|between (?:us|you and me|ourselves)(?! and)|off the record|in confidence|confidential\w*|eyes only"
    r"|(?:this|that|it)(?: \w+)?(?: is|'s| stays) (?:a )?(?:private|secret)"
    r"|keep (?:this|it|that)(?: \w+)? (?:quiet|private|secret|to yourself|off the list)"
    r"|not (?:for|to be) (?:publi\w+|the (?:list|others|players)|posted|shared)|(?:just|only) for you)\b"
    r"|^\W*(?:privately|in private|(?:private|secret)(?:ly| note| aside)? ?(?:[:,)\]-]|to\b|for\b))"
)
_WHO = r"(?:the )?(\w{2,})"
_ALSO = r"(?:(?:and|also|now|this|one|is|next|a word),? )*"
_FOR_ONE = re.compile(
    rf"\b(?:for|to) {_WHO}(?:'s)?(?: eyes| ears| information)? (?:only|alone)\b"
    rf"|\b(?:only|just|privately|private|aside|note) (?:for|to) {_WHO}"
    rf"|^\W*(?:{_ALSO}(?:for|to) {_WHO} ?(?:[:,)\]-]|$)|{_WHO} only\b)"
    rf"|^\W*(?:but not|except(?: for)?|not (?:for|to)) {_WHO}\W*$"
    rf"|^\W*(?:dear |hi )?(?:the )?({'|'.join(_THE_TABLE)}) ?[:,]|^[(\[]({'|'.join(_THE_TABLE)}) *$"
)
_HAILS = re.compile(rf"\W*{_ALSO}(?:(?:(?:dear|hi|hello|hey) |(?<=@)){_WHO}\b|{_WHO} ?(?::|[,–—-]* *$))")


def _reader(name: str, context: Context) -> str | None:
    name = fold(name).removeprefix("the ")
    return "moderator" if name in _THE_TABLE else context.seat_named(name) if len(name) > 2 else None


def _is_aside(sentence: str, readers: set[str | None] | None, context: Context, *, is_first: bool) -> bool:
    """`readers` is `None` for a public text. Press is the place for secrets, but only for its own readers."""
    added = postscript(sentence)
    said = fold(sentence if added is None else added)
    named = {_reader("".join(each), context) for each in _FOR_ONE.findall(said)} - {None}
    if named and named != readers:
        return True
    if readers is not None:
        hailed = (hail := _HAILS.match(said)) and _reader(hail[1] or hail[2], context)
        is_for_another = bool(hailed) and hailed not in (*readers, context.seat or "moderator")
        return is_for_another or (added is not None and bool(_CONFIDES.search(said)))
    tells_plans = not is_first and private(sentence) and not contact(sentence)
    return added is not None or tells_plans or bool(_CONFIDES.search(said))


def _readers(found: Found, context: Context) -> set[str | None] | None:
    typed = (found.words or {}).get("to") or "all"
    if fold(typed) in ("all", "everyone"):
        return None
    return {_reader(name, context) for name in split_names(typed)}


def held_for_asides(found: Found, context: Context) -> Found:
    """The command with a doubt, and cut short at the aside where what is left still makes a command."""
    words, is_message = found.words or {}, found.command.block == "message"
    if not (found.is_exact and context.may_be_signed):
        return found
    inline = (words.get("text") if is_message else words.get("reason") or words.get("complaint")) or ""
    readers, is_first = _readers(found, context) if is_message else None, True
    for row, line in enumerate([inline, *found.block] if is_message else [inline]):
        starts = [0, *(each.end() for each in _BEGINS.finditer(line))] if line else []
        for start, end in zip(starts, [*starts[1:], len(line)], strict=False):
            if _is_aside(line[start:end], readers, context, is_first=is_first):
                at = bracket.start() if (bracket := _OPEN_BRACKET.search(line[:start])) else start
                doubt = f'"{line[at:][:60]}" may not be meant for all who would read it.'
                return replace(found if is_first else _cut(found, row, line, at), doubt=doubt)
            is_first = False
    if not is_message and context.may_tell_orders(inline):
        return replace(found, doubt="It would be public, and it may give away your sealed orders.")
    return found


def _cut(found: Found, row: int, line: str, start: int) -> Found:
    """Row 0 is the text on the command's own line."""
    if row:
        kept = [*found.block[: row - 1], line[:start].rstrip()]
        return replace(found, block=kept, left_out=[line[start:], *found.block[row:], *found.left_out])
    above, aside, below = found.line.rpartition(line[start:])
    shorter = found.command.read(above.rstrip())
    if not (shorter and shorter.is_exact) or found.command.block not in ("", "message"):
        return found
    return replace(shorter, left_out=[aside + below, *found.block, *found.left_out])
