"""Where the text below a command ends. Where that is not plain, the text waits for its author."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...engine.grammar.words import bare
from ...engine.reading.courtesy import farewell
from ...engine.reading.keywords import keyword
from .base import Found
from .context import Context
from .signatures import is_one_paragraph, is_prose, signature_at

WRAPPED = 55
"""A mail program may have broken a line that is longer than this."""
_NAMED_END = re.compile(r"end ?(?:of )?(?:press|broadcast|diary|message|dispute|ruling|orders|escrow|text)")
_TALK = re.compile(
    r"accept|agree|back(?: \w+)?|help|join|watch|luck|history|resign|(?:i|we|yes to|my new) .*|no draw"
    r"|why(?! roll| entry| .?\d).*|where can .*"
)
_OWN_ORDERS = re.compile(
    r"(?:(?:and|now|here are) )*(?:(?:my|our) )?(?:orders|moves)(?: for [\w ]{1,30})?(?: are)?:", re.I
)
_SIGNED = 'It does not end with a line "done", and your signature may be in it.'


def is_named_end(line: str) -> bool:
    return bool(_NAMED_END.fullmatch(bare(line)))


def is_end(line: str) -> bool:
    return bare(line) in ("done", "end", "signoff", "sign off") or is_named_end(line)


def is_talk(line: str) -> bool:
    """Is it a command that people also say to each other?"""
    return bool(_TALK.fullmatch(bare(line)))


@dataclass
class Below:
    """The lines below a command, to the end of the message."""

    lines: Sequence[str]
    stretch: int
    """How many of them stand in the command's own stretch of the mail."""
    read: Callable[[str], Found | None]
    context: Context
    under_heading: bool = False
    """A call's heading stands above the command."""

    def first(self, wanted: Callable[[str], object], start: int = 0, stop: int | None = None) -> int:
        """The index of the first such line; `stop`, or else the end of the stretch, if there is none."""
        stop = self.stretch if stop is None else stop
        return next((at for at in range(start, stop) if self.lines[at] and wanted(self.lines[at])), stop)

    def ends_at(self, at: int) -> bool:
        return at < len(self.lines) and is_end(self.lines[at])

    def is_command(self, line: str) -> bool:
        found = self.read(line)
        return bool(found and found.is_exact and not found.stays and not is_talk(line))

    def opens_block(self, line: str) -> bool:
        return bool((found := self.read(line)) and found.command.block and not found.stays)

    def _claims_end(self, line: str) -> bool:
        """Does it open a text that the next `done` would close? "Secret plan:" may be a line of a message."""
        found = self.read(line)
        return bool(found and found.command.block != "secret") and self.opens_block(line)

    def next_end(self, start: int = 0) -> int | None:
        """The next `done` that nothing else has a claim to, in this stretch or a later one."""
        at = self.first(lambda line: is_end(line) or self._claims_end(line), start, len(self.lines))
        if not self.ends_at(at):
            return None
        claimed = self.first(self.context.is_heading, start, at) < at and not is_named_end(self.lines[at])
        return None if claimed else at


def message(found: Found, below: Below) -> tuple[Found, int]:
    """Press or a broadcast, and how many lines it has used."""
    lines, context, end = below.lines, below.context, below.next_end()
    beyond = lines[below.stretch : end]
    if end is not None and beyond and all(context.is_order(line) for line in beyond if line):
        end = None
    if end is None:
        end = used = below.first(
            lambda x: below.is_command(x) or below.opens_block(x) or context.is_heading(x)
        )
    else:
        used = end + 1
    is_enclosed = end < below.stretch and is_named_end(lines[end])  # Then an order in it is a proposal.
    cut, doubt = (end, "") if is_enclosed else _stranger(below, end)
    if used == end and context.may_be_signed:
        inline = (found.words or {}).get("text", "")
        text, signed = [inline, *lines[:cut]], signature_at(lines[:cut], begun=bool(inline))
        plain = end < below.stretch or (is_one_paragraph(text) and bool(inline or any(map(is_prose, text))))
        if signed < cut or not plain:
            cut, doubt = signed, doubt or _SIGNED
    doubt = f"{found.doubt} {doubt}".strip()
    return replace(found, block=list(lines[:cut]), left_out=list(lines[cut:end]), doubt=doubt), used


def _stranger(below: Below, end: int) -> tuple[int, str]:
    """The first line that may be no part of the message, and why."""
    stop = min(end, below.stretch)

    def is_strange(line: str) -> bool:
        opens_orders = bool(below.context.seat and _OWN_ORDERS.match(line))
        return opens_orders or below.is_command(line) or below.context.is_for_the_rules(line)

    if (at := below.first(is_strange, 0, stop)) < stop:
        return at, f'"{below.lines[at][:60]}" looks like an order or a command, and may be no part of it.'
    return stop, "It stands on both sides of a quote." if any(below.lines[stop:end]) else ""


def reply(found: Found, below: Below) -> Found:
    """The answer to a press letter, which is all press if that is plain."""
    lines, everything = below.lines, len(below.lines)
    end = below.first(is_end, 0, everything)
    cut, doubt = _stranger(below, end)
    doubt = doubt or _may_be_orders(below, end)
    written = list(lines) if doubt else []
    if end == everything:
        signed = signature_at(lines[:cut], begun=False)
        if signed < cut or not is_one_paragraph(lines[:cut]):
            cut, doubt = signed, doubt or "Your signature may be in it."
    return replace(
        found, block=list(lines[:cut]), left_out=list(lines[cut:end]), doubt=doubt, written=written
    )


def _may_be_orders(below: Below, end: int) -> str:
    lines, context, everything = below.lines, below.context, len(below.lines)

    def answers(line: str) -> bool:
        return context.answers_call(line) or (context.expects_yes and bare(line) in ("yes", "no"))

    if (at := below.first(lambda x: context.resembles_order(x) or answers(x), 0, end)) < end:
        return f'"{lines[at][:60]}" may be meant for the judge.'
    if end < everything and context.takes_text:
        return 'It ends with "done", as your moves would.'
    more = below.first(lambda x: below.is_command(x) or context.is_for_the_rules(x), end, everything)
    return f'"{lines[more][:60]}" stands below its end.' if more < everything else ""


def words(found: Found, below: Below) -> tuple[Found, int]:
    """A dispute, a ruling or a reason, with the lines that carry it on."""
    lines, context = below.lines, below.context
    stop = below.first(lambda x: is_end(x) or below.read(x) or keyword(x) or context.is_for_the_rules(x))
    paragraph = next((at for at in range(stop) if not lines[at]), stop)
    wrapped, above = 0, found.line
    while wrapped < paragraph and (len(above) > WRAPPED or bare(lines[wrapped]).startswith("because")):
        wrapped, above = wrapped + 1, lines[wrapped]
    closed = stop < below.stretch and below.ends_at(stop)
    used = wrapped if not found.command.wordy else stop if closed else paragraph
    cut, doubt = used, ""
    if context.may_be_signed and (cut := signature_at(lines[:used], begun=found.words is not None)) < used:
        doubt = "" if farewell(lines[cut]) and used - cut <= 3 else "Your signature may be in it."
    among_moves = context.takes_text or below.under_heading
    if among_moves and found.words is not None and any(lines[wrapped:cut]):
        cut, doubt = wrapped, "The lines below it may be your moves."
    whole = below.read(" ".join(filter(None, [found.line, *lines[:cut]]))) if cut else found
    found = whole if whole and whole.command is found.command else found
    return replace(found, left_out=list(lines[cut:used]) if doubt else [], doubt=doubt), used


def to_done(found: Found, below: Below) -> tuple[Found, int]:
    """Lines that are nobody's prose: a rules file, or the terms of a new game."""
    end = below.first(is_end)
    if found.command.block == "rest":
        end = below.first(lambda x: below.context.is_heading(x) or below.opens_block(x), 0, end)
    closed = end < below.stretch and below.ends_at(end)
    if not closed and found.is_exact and found.command.block != "rest":
        found = replace(found, refusal='Its lines must end with a line "done". Send it again.')
    return replace(found, block=list(below.lines[:end])), end + 1 if closed else end


def secret(found: Found, below: Below) -> tuple[Found, int]:
    """Every line that may be a part of it is taken away from the rules, which would publish it."""
    lines, end = below.lines, below.first(is_end, 0, len(below.lines))
    own_end = below.first(lambda x: below.opens_block(x) or below.context.is_heading(x), 0, end)
    if (found.words or {}).get("text") and (command := below.first(bool, 0, end)) < end:
        own_end = command if below.is_command(lines[command]) else own_end
    if own_end < end and not any(lines[:own_end]):
        return found, own_end
    if end < len(lines) and below.first(below.opens_block, 0, end) == end:
        return replace(found, block=list(lines[:end])), end + 1
    if any(lines[: below.first(farewell, 0, own_end)]):
        cause = 'Nothing was kept. Its lines must end with a line "done". Send it again.'
        return replace(found, refusal=cause), below.first(below.opens_block, 0, len(lines))
    return found, own_end


def turn(found: Found, below: Below) -> tuple[Found, int]:
    """Orders for another seat, in which a `done` may end only the text under one heading."""
    lines, stop = below.lines, below.first(below.opens_block)
    if (named := below.first(is_named_end, 0, stop)) < stop:
        return replace(found, block=list(lines[:named])), named + 1
    first = end = below.first(is_end, 0, stop)
    while (after := below.first(bool, end + 1, stop)) < stop and below.context.names_call(lines[after]):
        end = below.first(is_end, after, stop)
    if found.is_exact and end == stop:
        found = replace(found, refusal='Its lines must end with a line "done". Send it again.')
    elif found.is_exact and end > first and below.context.seat:
        cause = (
            'The lines below the first "done" may be your own orders. End those for the seat with "end '
            'orders".'
        )
        found = replace(found, refusal=cause)
    return replace(found, block=list(lines[:end])), min(end + 1, stop)
