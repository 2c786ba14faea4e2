"""Postscripts and asides that may not be meant for all who would read a text. Such a text waits."""

import re
from dataclasses import replace

from ...engine import fold
from ...engine.reading.courtesy import contact, postscript, private
from ...engine.regex import regex
from ..host import split_names
from .base import Found
from .context import Context

MODERATOR = ("moderator", "master", "gm", "umpire")
_THE_TABLE = (*MODERATOR, "mod", "judge", "referee", "gamemaster")
_LONGEST = 300
_BEGINS = re.compile(r"(?<=[.!?;])(?<![. ][Ss]\.)(?<!\b[Pp]\.) +| +(?=[(\[]|[-–—]+ |P\.? ?P?\.? ?S\b)")
_OPEN_BRACKET = re.compile(r"[(\[][^()\[\]]*$")
_CONFIDES = re.compile(
    r"\b(?:(?:don't|do not|never) (?:tell|post|publish|share|show|mention|forward|broadcast|pass (?:this|it))"
    r"|between (?:us|you and me|ourselves)(?! and)|off the record|in confidence|confidential\w*|eyes only"
    r"|(?<=[:,] )(?:secretly|privately)"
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
_NAME = r"(?:the )?\w{2,}(?: \w{2,})??"
_NAMES = rf"({_NAME}(?:(?:,| and| &|, and) {_NAME}){{0,5}}?)"
_THEN = r"\W*(?:(?:and|also|now|this|one|bit|part|is|next|ok|okay|so|then|finally|lastly|meanwhile),? ){0,4}"
_TURNS = (
    r"(?:(?:as|over|on|turning|moving on|switching|(?:a |my )?(?:word|message|note|press|letter)) )?"
    r"(?:for|to)"
)
_SPEAKS = r"(?:i|we|you|your|let's|let us|please|if you|(?:shall|can|could|will|would|do|are) (?:we|you))\b"
_GOES_ON = r"[^,]*,|(?:\w+ ){1,2}(?:and|or|&) |(?:and|or|but|not|who|whose|which|with|being|having|\w+ing)\b"
"""After a name and a comma: the rest of a list, or a remark about that seat."""
_INITIAL = regex(rf"{_THEN}(?:{_TURNS} )?([a-z]) ?:")
_ADDRESSES = [
    regex(pattern)
    for pattern in (
        rf"{_THEN}(?:(?:my )?dear |hi |hello |hey |greetings,? |attn:? |(?<=@)){_WHO}\b",
        rf"{_THEN}(?:{_TURNS} )?{_NAMES} ?(?:[:)\]]|[-–—] |\W*$)",
        rf"\W*(?:(?:\w+,? ){{0,4}}(?:to|tell) (?=[^:]*:)|to: ?|(?:the )?same to ){_NAMES} ?(?::|\W*$)",
        rf"{_THEN}(?:(?:{_TURNS}|what about|how about) )?you,? {_NAMES}(?: ?[,:;]|\W*$)",
        rf"{_THEN}(?:{_NAMES},|(?:to|for(?= \w+,)) {_NAMES},?) {_SPEAKS}",
        rf"{_THEN}({_NAME}), (?!{_GOES_ON})",
        rf".*\byour?\b[^,]*, ({_NAME})\W*$",
    )
]
"""The ways to speak to someone. `As for Germany, he is weak` only speaks of him."""


def _reader(name: str, context: Context) -> str | None:
    name = fold(name).removeprefix("the ")
    return "moderator" if name in _THE_TABLE else context.seat_named(name) if len(name) > 2 else None


def _addressed(said: str, context: Context) -> set[str | None]:
    """Those to whom the sentence turns."""
    if context.game and (initial := _INITIAL.match(said)):
        seats = context.game.record.seats
        return {seat for seat, names in seats.items() if fold(names[0]).startswith(initial[1])}
    for found in filter(None, (pattern.match(said[:_LONGEST]) for pattern in _ADDRESSES)):
        names = re.split(r",? and |, | & ", "".join(found.groups("")))
        if all(hailed := {_reader(name, context) for name in names}):
            return hailed
    return set()


def _is_aside(sentence: str, readers: set[str | None] | None, context: Context, *, is_first: bool) -> bool:
    """`readers` is `None` for a public text. Press is the place for secrets, but only for its own readers."""
    added = postscript(sentence)
    said = fold(sentence if added is None else added)
    named = {_reader("".join(each), context) for each in _FOR_ONE.findall(said)} - {None}
    if named and named != readers:
        return True
    if readers is not None:
        hailed = _addressed(said, context) - {context.seat or "moderator"}
        is_apart = added is not None or (bool(hailed) and hailed != readers)
        return bool(hailed - readers) or (is_apart and bool(_CONFIDES.search(said)))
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
