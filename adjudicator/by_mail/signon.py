"""The envelope of a mail that was written for njudge or DPjudge: `SIGNON` above, and `SIGNOFF` below."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..mail.incoming import Own

SIGNON = re.compile(r"sign ?on:? +\S+", re.I)
_SIGNOFF = re.compile(r"sign ?off\W*", re.I)
_REQUESTS = [
    (re.compile(pattern, re.I), ours)
    for pattern, ours in (
        (r"(?:sign ?on|join) +\?([\w.-]+)", r"join \1"),
        (r"(?:join|take ?over) +(\w+)@([\w.-]+)", r"join \2 as \1"),
        (r"create +\?([\w.-]+)", r"create \1 diplomacy"),
    )
]
_LONGEST = 200


def _in_our_words(line: str) -> str:
    found = ((pattern.fullmatch(line), ours) for pattern, ours in _REQUESTS if len(line) < _LONGEST)
    return next((match.expand(ours) for match, ours in found if match), line)


def unwrapped(own: Own) -> Own:
    """What follows a `SIGNOFF` is set aside like a signature, and what is for another game is left out."""
    if not any("?" in line or "@" in line or SIGNON.fullmatch(line) for line in own.lines):
        return own
    lines, dropped, first, is_on = list[str](), list(own.dropped), "", True
    for line in own.lines:
        if SIGNON.fullmatch(line):
            first, is_on = first or line.lower(), True
            if line.lower() != first:
                dropped.append(line)
                break
        lines.append(_in_our_words(line) if is_on else "")
        dropped += [line] if line and not is_on else []
        is_on = is_on and not (first and _SIGNOFF.fullmatch(line))
    breaks = tuple(at for at in own.breaks if at < len(lines))
    return replace(own, lines=tuple(lines), dropped=tuple(dropped), breaks=breaks)


def left_behind(dropped: Sequence[str]) -> list[str]:
    """A sentence for a `SIGNON` that was not followed."""
    cause = "since a mail speaks for one seat in one game. Send it by itself."
    signon = next(filter(SIGNON.fullmatch, dropped), "")
    return [f'All from "{signon[:60]}" on was left out, {cause}'] if signon else []
