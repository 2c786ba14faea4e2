"""What one line is: orders, a problem, or prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..regex import regex
from .matching import NO_MISS, Match, Matcher, Miss
from .patterns import takes_question_mark
from .phrase import Names, Phrase
from .printing import write
from .sieve import may_hold, opening
from .words import first_words, unbulleted

P = TypeVar("P", bound=Phrase)
LONGEST_ORDER = 1000
LONGEST_LINE = 4000
CERTAIN = 99
"""The evidence of a line that is beyond doubt meant as an order."""
_LEAD_IN = regex(r"(?:(?:i|we)(?:['’]ll| will| shall| hereby| also)?|please|also|and|then),? +", re.I)
_SEAL = regex(r" ?\(seal [0-9a-f ]{4,80}\)$")
_AFTERTHOUGHT = regex(r"(?: (?:#|//) .*|,? please\W*|;)$", re.I)


@dataclass(frozen=True)
class Doubt(Generic[P]):
    """A line that is not an order, but has something of one."""

    cause: str
    evidence: int
    """How many keywords and names were found in their places."""
    kind: type[P] | None = None
    fixes: tuple[str, ...] = ()
    missing: str = ""
    """The slot that should follow, if the line is an order that merely stops short."""
    readings: tuple[tuple[P, ...], ...] = ()
    """Every meaning of a line whose only fault is to have several."""


def undressed(line: str) -> Iterator[str]:
    """The line as typed, then without each of the things that people put around an order."""
    yield (line := _SEAL.sub("", line))
    for strip in (
        unbulleted,
        lambda s: _AFTERTHOUGHT.sub("", s),
        lambda s: s[m.end() :] if (m := _LEAD_IN.match(s)) else s,
    ):
        if (shorter := strip(line)) != line:
            yield (line := shorter)


def whole_line(matcher: Matcher, kinds: Sequence[type[P]]) -> tuple[list[Match], Miss, type[P] | None]:
    """The equally good readings of the whole line, and the nearest miss."""
    whole: list[Match] = []
    nearest: tuple[Miss, type[P] | None] = (NO_MISS, None)
    for kind in kinds:
        chart, miss = matcher.phrase(kind, 0)
        for end, matches in chart.items():
            if (after := matcher.skip(end)) == len(matcher.words):
                whole += matches
            else:
                cause = f'The order ends before "{first_words(matcher.rest(after))}".'
                miss = max(miss, Miss(matches[0].evidence, after, 1, cause))
        if miss > nearest[0]:
            nearest = (miss, kind)
    cheapest = min((match.cost for match in whole), default=0)
    best = {match.value: match for match in whole if match.cost == cheapest}
    return list(best.values()), *nearest


def _printed(matches: Sequence[Match], names: Names) -> tuple[str, ...]:
    return tuple(sorted({write(match.value, names) for match in matches}))


def _meant(line: str, match: Match, kinds: Sequence[type[P]], names: Names) -> list[P] | Doubt[P]:
    """The line's one reading, unless the way it is written says otherwise."""
    kind: type[P] = type(match.value)
    if "~~" in line:
        return Doubt("This looks struck out. Leave it out, or send it without the marks.", CERTAIN, kind)
    if line.rstrip("*_!) ").endswith("?") and not takes_question_mark(kind):
        return Doubt("This looks like a question.", CERTAIN, kind, _printed([match], names))
    if (match.cost, match.evidence) == (1, 1) and line.istitle():  # "Max" may be a signature.
        return Doubt("This is only the start of a name.", CERTAIN, kind, _printed([match], names))
    if match.cost and (shorter := unbulleted(line)) != line:  # A bullet is no part of the first name.
        others = whole_line(Matcher(shorter, names), kinds)[0]
        if len(others) == 1 and others[0].cost < match.cost:
            return [others[0].value]
    return [match.value]


def exactly(line: str, kinds: Sequence[type[P]], names: Names) -> list[P] | Doubt[P]:
    """The line's orders, or why it has none. Nothing is guessed."""
    doubt: Doubt[P] = Doubt("", 0)
    if not kinds:
        return doubt
    for variant in undressed(line[:LONGEST_ORDER]):
        matcher = Matcher(variant, names)
        begun = opening(kinds, matcher)
        matches, miss, kind = whole_line(
            matcher, [kind for kind in begun if may_hold(kind, matcher.words, exact=True)]
        )
        if not matches:
            _, miss, kind = whole_line(matcher, begun)
        if matches and len(line) > LONGEST_ORDER:
            return Doubt(f"An order may have up to {LONGEST_ORDER} characters.", matches[0].evidence)
        if len(matches) == 1:
            return _meant(variant, matches[0], kinds, names)
        if matches:
            return Doubt(
                "This can be read in two ways.", CERTAIN, type(matches[0].value), _printed(matches, names)
            )
        if miss.evidence > doubt.evidence:
            doubt = Doubt(miss.cause, miss.evidence, kind)
    for separator in (r"; ?", r"[;.,] (?:and |then )?| and | then "):
        parts = [part for part in re.split(separator, line) if part.strip()]
        if 1 < len(parts) <= 20 and len(line) <= LONGEST_ORDER:
            orders: list[P] = []
            for part in parts:
                if not isinstance(found := exactly(part, kinds, names), list):
                    break
                orders += found
            else:
                return orders
    return doubt
