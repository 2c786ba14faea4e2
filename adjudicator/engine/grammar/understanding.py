"""What one line of plain English orders, if it has exactly one meaning, and otherwise why not."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from typing import Any

from ..regex import regex
from . import english
from .clauses import Clauses, Meaning, TooMuch
from .framing import INTERJECTION, is_harmless, without_request_mark
from .loose import Leeway
from .parsing import CERTAIN, LONGEST_ORDER, Doubt, P, exactly, undressed, whole_line
from .patterns import Nested, Text, leaves, takes_question_mark, texts
from .phrase import Names, Phrase
from .printing import write
from .vocabulary import CHATTY, SMALL, Hedge, hedges, spelt_out, vocabulary
from .words import first_words, last_words, name_key, plain, tokens, unbulleted

_LONGEST = 400
"""A longer line must be exact."""
_FEW_WORDS = 6
_MARK = regex("[~\u0335\u0336\"“„«‘'`]")
_STRUCK = regex(r"^\W*~|~.*~|[\u0335\u0336]")
_QUOTED = regex(r"""[(\[*_ ]*["“„«‘']|.*["“„«](?:[^"”“» ]+ ){2}""")
_TWO_MOVES = regex(r"(?:>|→|\bto\b).*(?:,|&|\band\b).*(?:>|→|\bto\b)", re.I)
_TALK = regex(
    r"[A-Z].* (?:[a-z]+ly\b|(?:in|on|upon|at|with|by|for|during)(?: [a-z0-9]+)+"
    rf"{''.join(f'(?<! {each})' for each in english.LANDMARKS)}$)"
    r"|.*\b(?:turn|month|week|round)\b|I [a-z]{3,}(?<!corps)(?<!fleet)$|[a-z]+:"
)
"""Words in a free-text slot that go on from a name, or are none: `Ulm on my signal`."""
_LIKEWISE = regex(
    r"(?:^|(?<=[.;] ))(?P<first>[\w-]+) (?P<deed>[a-z]+(?: in)?),? "
    r"(?:and )?(?:so does|as does|so will|as will|(?:the )?same for"
    r"|ditto(?: for)?) (?P<other>[\w-]+)(?=[.!]*$)",
    re.I,
)
_HENCEFORTH = regex(r"^(?:from (?:now|here) on|henceforth|going forward),? (?:please )?(?:always )?", re.I)
_COMMENT = regex(r" (?:#|//) .*")
_NO_ORDER = "The judge cannot read this as an order."
_HEDGED = {
    "denial": 'With "{}" in it, this may take an order back or rule it out. Send only what stands.',
    "condition": 'With "{}" in it, this leaves the judge to decide. Send one order, with no condition.',
    "time": 'With "{}" in it, this may be about another turn. If it is for now, send the order alone.',
    "wondering": 'With "{}" in it, this does not sound decided. If you mean it, send the order alone.',
    "hearsay": 'With "{}" in it, this seems to report an order. If you mean it, send the order alone.',
}


class _Want(Enum):
    """How much a caller needs to know of a line."""

    PLAIN = auto()
    """Its orders, if they are beyond doubt."""
    ORDERS = auto()
    """Its orders, or else its several meanings."""
    CAUSE = auto()
    """Those, or why it has no meaning."""


@cache
def _has_text(kind: type[Phrase]) -> bool:
    return any(isinstance(leaf, Text) for leaf in leaves(Nested((kind,)), set()))


def _stray_hedges(line: str, orders: Sequence[Phrase], names: Names) -> list[Hedge]:
    """The hedges in an exact line that are not its orders' own words: "if" in the name of a place."""
    if not hedges(line):
        return []
    line = _COMMENT.sub("", line)
    for order in orders:
        for prose in texts(order, prose=True):
            line = line.replace(_COMMENT.sub("", prose), "")
    swallowed = [hedge for order in orders for text in texts(order, prose=False) for hedge in hedges(text)]
    own = vocabulary(tuple(dict.fromkeys(map(type, orders)))).words
    printed = {token.word for order in orders for token in tokens(write(order, names))}
    return swallowed or [hedge for hedge in hedges(line) if not set(hedge.words.split()) <= own | printed]


def _swallows_talk(line: str, orders: Sequence[Phrase]) -> bool:
    """Has a free-text slot taken words of the sentence: "I would like" as the route of "to attack"?"""
    for text in (text for each in orders if _has_text(type(each)) for text in texts(each, prose=False)):
        if not CHATTY.isdisjoint(token.word for token in tokens(text)) or _TALK.search(text):
            return True
        if text.partition(" ")[0] in ("with", "and"):
            return True
        if re.search(rf"(?:^|\W){re.escape(text)} to ", line) and "->" not in plain(line):
            return unbulleted(line).startswith(text) or line.startswith(("I ", "We "))
    return False


def _may_say_more(line: str, orders: Sequence[Phrase]) -> bool:
    """May plain English read this exact line better: as two moves, or with one verb for two orders?"""
    if len(orders) > line.count(";") + 1 or (len(orders) == 1 and _TWO_MOVES.search(line)):
        return True
    if INTERJECTION.match(line):
        return True
    held = (text for each in orders if _has_text(type(each)) for text in texts(each, prose=False))
    return any(re.search(r"(?i)\b(?:and|to|corps|fleet)\b|\w{3}\. ", text) for text in held)


def _hedged(hedge: Hedge, evidence: int, kind: type[P] | None) -> Doubt[P]:
    return Doubt(_HEDGED[hedge.kind].format(hedge.words), evidence, kind)


class _Line:
    """One line that is not plainly exact."""

    def __init__(self, line: str, kinds: Sequence[type[Phrase]], names: Names, own: Sequence[str]) -> None:
        self.kinds, self.names, self.own = kinds, names, own
        self.clauses = Clauses([kind for kind in kinds if kind.forms != ("{text}",)], names, own)
        line = _COMMENT.sub("", next(undressed(line)))
        self.text = without_request_mark(spelt_out(unbulleted(line)))
        self.text = _LIKEWISE.sub(r"\g<first> \g<deed>; \g<other> \g<deed>", self.text)
        self.text = _HENCEFORTH.sub("always ", self.text)
        words = [token.word for token in tokens(self.text[:_LONGEST])]
        known = self.clauses.known
        self.idle = len(words) > _FEW_WORDS and not (
            any(word not in SMALL and known.words.meanings(word) for word in words)
            or known.evident(self.text[:_LONGEST])
        )
        """It has nothing of the game, and is too long to be all misspelt."""

    def meanings(self, *, guess: bool = False) -> list[Meaning]:
        if self.idle or len(self.text) > _LONGEST:
            return []
        try:
            return self.clauses.meanings(self.text, guess=guess)
        except TooMuch:
            return []

    def decided(self, meanings: Sequence[Meaning]) -> list[Any] | Doubt[Any]:
        first = meanings[0]
        if len(meanings) > 1 or first.doubt:
            doubt = self.offer(first.doubt or "This can be read in more than one way.", meanings)
            sure = "?" not in self.text and not any(meaning.doubt for meaning in meanings)
            return replace(doubt, readings=tuple(meaning.orders for meaning in meanings if sure))
        kinds: list[type[Phrase]] = [type(order) for order in first.orders]
        if "?" in self.text and not any(map(takes_question_mark, kinds)):
            return self.offer("This looks like a question.", meanings)
        return list(first.orders)

    def offer(self, cause: str, meanings: Sequence[Meaning]) -> Doubt[Any]:
        """A doubt whose fixes are those of the meanings that read back as they are printed."""
        fixes = []
        for orders in (list(meaning.orders) for meaning in meanings):
            fix = "; ".join(write(order, self.names) for order in orders)
            if _read(fix, self.kinds, self.names, self.own, want=_Want.PLAIN) == orders:
                fixes.append(fix)
        return Doubt(cause, CERTAIN, type(meanings[0].orders[0]), tuple(fixes), missing=meanings[0].missing)

    def doubt(self) -> Doubt[Any]:
        """Why the line has no meaning."""
        if self.idle:
            return Doubt(_NO_ORDER, 0)
        cores = [core.text for core in self.clauses.framer.cores(self.text[:_LONGEST]) if not core.needs_verb]
        core = cores[-1] if cores else ""
        nearest = [
            (
                *whole_line(matcher := self.clauses.matcher(text, Leeway.SYNONYMS), self.clauses.kinds)[1:],
                matcher,
            )
            for text in dict.fromkeys([core, *cores[:1]])
        ]
        miss, kind, matcher = max(nearest, key=lambda each: each[0].evidence)
        evidence, kind = max(miss.evidence, 0), kind if miss.evidence > 0 else None
        if found := hedges(core):
            own = vocabulary((kind,)).words if kind else frozenset[str]()
            if stray := [hedge for hedge in found if not own.issuperset(hedge.words.split())]:
                return _hedged(stray[0], evidence, kind)
        seat = self.clauses.reworder.seat_at_start(core)
        seat = self.names("seat")[seat][0] if seat else ""
        if seat and name_key(seat) not in map(name_key, self.own) and self.clauses.reworder.verb(core):
            return Doubt(
                f"This seems to say what {seat} does. You can give only your own orders.", evidence, kind
            )
        if not found and (guessed := self.meanings(guess=True)):
            return self.offer(guessed[0].doubt, guessed)
        if not kind or is_harmless(self.text):
            return Doubt(_NO_ORDER, 0)
        if miss.slot:
            cause = f"This order stops short: it lacks the {miss.slot.replace('_', ' ')}."
            return Doubt(cause, evidence, kind, missing=miss.slot)
        if miss.weight > 2:  # A value is out of its bounds.
            return Doubt(miss.cause, evidence, kind)
        cause = _unread(matcher.line, matcher.rest(miss.position))
        return Doubt(f"{cause} {miss.cause}".strip() if miss.weight == 2 else cause, evidence, kind)


def _unread(text: str, rest: str) -> str:
    start = text.removesuffix(rest).strip(" ,")
    if not rest:
        return "This order stops short."
    if not start:
        return _NO_ORDER
    return f'The judge can follow this as far as "{last_words(start)}", but not "{first_words(rest)}".'


def _read(
    line: str, kinds: Sequence[type[P]], names: Names, own: Sequence[str], *, want: _Want
) -> list[P] | Doubt[P]:
    exact = exactly(line, kinds, names)
    if isinstance(exact, Doubt):
        if len(line) > LONGEST_ORDER:
            return Doubt(f"An order may have up to {LONGEST_ORDER} characters.", exact.evidence, exact.kind)
        stray, trusted = [], False
    else:
        stray = _stray_hedges(line, exact, names)
        trusted = not stray and not _swallows_talk(line, exact)
        if trusted and not _may_say_more(line, exact):
            return exact
    plainly = _Line(line, kinds, names, own)
    meanings = plainly.meanings()
    if trusted and (not meanings or (want is _Want.PLAIN and len(meanings) > 1)):
        return exact
    if want is _Want.PLAIN:
        return list(meanings[0].orders) if len(meanings) == 1 and not meanings[0].doubt else Doubt("", 0)
    if meanings:
        return plainly.decided(meanings)
    if want is _Want.ORDERS:
        return Doubt(_NO_ORDER, 0)
    if stray and isinstance(exact, list):
        return _hedged(stray[0], CERTAIN, type(exact[0]))
    if isinstance(exact, Doubt) and exact.evidence == CERTAIN and not hedges(line):
        fixes = [
            fix for fix in exact.fixes if isinstance(_read(fix, kinds, names, own, want=_Want.PLAIN), list)
        ]
        return Doubt(exact.cause, CERTAIN, exact.kind, tuple(fixes))
    return plainly.doubt()


def understand(
    line: str, kinds: Sequence[type[P]], names: Names, own: Sequence[str] = (), *, explain: bool = True
) -> list[P] | Doubt[P]:
    """The line's orders, if it has one meaning and every word is part of an order or harmless.

    `own` is the seat's names. A doubt's fixes read back as they are, but the rules may still refuse them.
    To `explain` why a line has no meaning at all takes as long again as to read it.
    """
    found = _read(line, kinds, names, own, want=_Want.CAUSE if explain else _Want.ORDERS)
    marked = line[:LONGEST_ORDER]
    if not _MARK.search(marked):
        return found
    for order in found if isinstance(found, list) else ():
        for prose in texts(order, prose=True):
            marked = marked.replace(prose, "")
    if _STRUCK.search(marked):
        cause = "This looks struck out. Leave it out, or send it without the marks."
        return (
            Doubt(cause, CERTAIN, type(found[0]))
            if isinstance(found, list)
            else Doubt(cause, found.evidence, found.kind)
        )
    if isinstance(found, Doubt):
        return replace(found, readings=()) if _QUOTED.match(unbulleted(marked)) else found
    if _QUOTED.match(unbulleted(marked)):
        cause = "This is in quotation marks, so it may not be an order of yours."
        return _Line(line, kinds, names, own).offer(cause, [Meaning(tuple(found))])
    return found
