"""Text that waits until its author has seen it: holding it, showing it, and the words that settle it."""

import re
from collections.abc import Iterable, Sequence

from ...engine.grammar.words import bare
from ...engine.reading.courtesy import greeting
from ..game.record import Unsent
from .base import Found, Request
from .context import Context

_THANKS = r"(?: please| thanks| thank you)?"
_YES = r"(?:yes|yep|ok|okay|sure|go ahead|(?:that s |that is |looks )(?:fine|right|good)|fine|correct)"
_ASSENT = rf"(?:(?:{_YES}|please|thanks|and|just) )*"
_DISSENT = r"(?:(?:no|nope|oops|sorry|please|thanks|just) )*"
_WORDS = {
    "send": (
        rf"{_ASSENT}send (?:it|them|that)(?: as (?:it is|is|shown))?",
        rf"{_ASSENT}(?:{_YES}|send|please do)|done",
    ),
    "all": (rf"{_ASSENT}send (?:(?:it |them )?all(?: of it)?|everything)", r"(?!)"),
    "drop": (
        rf"{_DISSENT}(?:drop|don t send|do not send) (?:it|them|that)",
        rf"{_DISSENT}(?:no|nope|(?:don t|do not)(?: send)?|cancel(?: it| that)?|forget it|never mind)",
    ),
    "orders": (r"(?:take (?:it|them) )?as orders", r"(?!)"),
}
"""What always settles it, and what does unless the open call has a use for the word."""


def hold(request: Request, found: Found) -> None:
    member, words = request.me(), found.words or {}
    text = [words.get("text") or words.get("complaint") or "", *found.block]
    held = Unsent(
        line=found.line,
        block=found.block,
        left_out=found.left_out,
        written=found.written,
        doubt=found.doubt,
        call=request.call,
        files=found.files,
    )
    if found.command.block == "message" and not (any(text) or found.files):
        held.block, held.left_out = found.left_out, []
    member.unsent.append(held)


def forget_older(request: Request, commands: Sequence[Found]) -> None:
    """A text that is sent again takes the place of the one that waited, unless the message settles that."""
    member, again = request.me(), {_address(each.line) for each in commands if each.is_exact}
    kept = [each for each in member.unsent if _address(each.line) not in again]
    for old in (each for each in member.unsent if each.files and each not in kept):
        for found in (each for each in commands if _address(each.line) == _address(old.line)):
            found.files = found.files or old.files  # Nobody attaches a file again to mend its text.
    if kept != member.unsent and not any(each.command.name == "send it" for each in commands):
        member.unsent = kept
        request.say("done", text="This takes the place of your earlier text, which was not sent.")


def _address(line: str) -> str:
    return bare(re.split(r":| because ", line[:79])[0])


def ask_about(request: Request) -> None:
    """Every answer to the member shows what still waits, and the words that would settle it now."""
    game, member = request.game, request.me()
    if not member.unsent:
        return
    fresh = any(each.asked is None for each in member.unsent)
    for each in member.unsent:
        each.asked = game.calls(request.agenda_id)
    short = not Context(game, member, request.agenda_id).expects_yes
    request.say("unsent", texts=member.unsent, short=short, fresh=fresh)


def settled_by(lines: Iterable[str], context: Context, call: int | None) -> tuple[int, str] | None:
    """The index of the line that settles what waits, and how. `call` is the one that the message answers."""
    if not (context.member and context.member.unsent):
        return None
    said = [(at, line) for at, line in enumerate(lines) if line and not greeting(line)]
    was_asked = all(each.asked == call for each in context.member.unsent)
    for at, line in said:
        is_answer = was_asked and at == said[0][0] and not context.expects_yes
        for how, (always, short) in _WORDS.items():
            if re.fullmatch(f"(?:{always}|{short if is_answer else always}){_THANKS}", bare(line)):
                return None if line.endswith("?") else (at, how)
    return None
