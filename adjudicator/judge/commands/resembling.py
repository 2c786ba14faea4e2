"""Lines that only resemble a command. None is carried out, and none is passed over in silence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...engine import fold
from ...engine.grammar.words import slip
from .base import Command, Found, plain_line
from .context import Context

_RULING = re.compile(
    r"(?:extend|redo|force|rewind to) (?:by )?\d+ ?(?:[dhw]|days?|hours?|weeks?)?\W*$|(?:adjust|set) \S+ ?="
    r"|fall ?back for |redo \d+ with |(?:pause|resume|end)(?: the)? game\W*$|replace .+ with \S+@"
    r"|ruling\b.{0,20}:",
    re.I,
)
"""No move reads like this, so it is a moderator's command that lacks its reason."""
_FOR_SEAT = re.compile(r"orders for (?P<seat>[^:]+):?", re.I)


def lacks_reason(line: str, context: Context) -> bool:
    """Among a player's moves, `force: Davout` is no command, and `Orders for Spain` none of Spain's."""
    text = plain_line(line)
    other = (named := _FOR_SEAT.fullmatch(text)) and context.seat_named(named["seat"])
    return bool(_RULING.match(text) or (other and other != context.seat))


def only_the_moderator(found: Found) -> Found:
    """The line may be a move for all that, so it is left for the rules too."""
    stays = not found.command.block
    return replace(found, refusal='Only the moderator can do that. Try "press to moderator".', stays=stays)


def misspelt(
    line: str, commands: Sequence[Command], read: Callable[[str], Found | None], context: Context
) -> Found | None:
    """A command with a slip in its first word: `rol 2d6`, `pres to Russia`."""
    text = plain_line(line)
    if not (word := re.match(r"[^\W\d]+", text)):
        return None
    typed, after = fold(word[0]), text[word.end() :]
    alike = (command.name for command in commands if command.usage[0] == typed[0])
    for verb in dict.fromkeys(name.partition(" ")[0] for name in alike):
        if slip(typed, verb) != 1:
            continue
        if not (after.strip(" .!?") or sorted(typed) == sorted(verb) or len(verb) > 5):
            continue  # "Hell" and "Lucy" are other words.
        if (found := read(verb + after)) and found.is_exact and not context.is_order(line):
            if found.command.block == "message":
                return replace(found, doubt=f'The judge read "{word[0]}" as "{verb}".')
            cause = f'Did you mean "{(verb + after)[:200]}"? If so, send that.'
            return replace(found, line=line, refusal=cause, stays=not found.command.block)
    return None
