"""Ruling an order type out from a line's words alone, which is far cheaper than matching it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from .matching import SAME, Matcher
from .patterns import Either, Fixed, Form, Holds, Named, Nested, Number, Several, Text, forms
from .phrase import Phrase, Words
from .words import SOFT, name_key

P = TypeVar("P", bound=Phrase)
Within = tuple[type[Phrase], ...] | None
"""The phrases that have been entered; `None` to look into no list and no inner phrase."""
Needs = list[frozenset[str]]
"""A line must have a word from each of these sets."""
_ANYTHING = Text()


def _needs(form: Form, within: Within) -> Needs:
    needs: Needs = []
    for part in form:
        if isinstance(part, Fixed):
            needs += [
                frozenset((*SAME.get(word, (word,)), f"{word}s")) for word in part.words if word not in SOFT
            ]
        elif isinstance(part, Either):
            needs += [] if part.optional else _one_of([_needs(option, within) for option in part.options])
        else:
            needs += _slot_needs(part.holds, within)
    return needs


def _slot_needs(holds: Holds, within: Within) -> Needs:
    """A phrase that holds itself is not entered again."""
    if isinstance(holds, Words):
        spellings = (each for value in holds.spellings.values() for each in value)
        return [frozenset(name_key(each).partition(" ")[0] for each in spellings)]
    if within is None:
        return []
    if isinstance(holds, Several):
        return _slot_needs(holds.item, within)
    if isinstance(holds, Nested) and set(within).isdisjoint(holds.kinds):
        return _one_of([_needs(form, (*within, kind)) for kind in holds.kinds for form in forms(kind)])
    return []


def _one_of(options: Sequence[Needs]) -> Needs:
    return [frozenset().union(*(option[0] for option in options))] if all(options) else []


@cache
def _alternatives(kind: type[Phrase], exact: bool) -> list[Needs]:
    return [_needs(form, (kind,) if exact else None) for form in forms(kind)]


def may_hold(kind: type[Phrase], words: Iterable[str], *, exact: bool = False) -> bool:
    """False only if no stretch of these words can be that phrase, spelt rightly.

    With `exact` its lists and inner phrases must have their own keywords too.
    """
    present = set(words)
    return any(not any(map(present.isdisjoint, needs)) for needs in _alternatives(kind, exact))


def _leading(form: Form, found: set[str | Holds], within: tuple[type[Phrase], ...]) -> bool:
    """Adds the keywords and plain slots that a form can open with, and says whether it may be empty."""
    for part in form:
        if isinstance(part, Either):
            empty = [_leading(option, found, within) for option in part.options]
            if not (part.optional or any(empty)):
                return False
        elif not isinstance(part, Fixed):
            _leading_in(part.holds, found, within)
            return False
        elif part.words:
            found.add(_ANYTHING if part.words[0] in SOFT else part.words[0])
            return False
    return True


def _leading_in(holds: Holds, found: set[str | Holds], within: tuple[type[Phrase], ...]) -> None:
    if isinstance(holds, Several):
        _leading_in(holds.item, found, within)
    elif isinstance(holds, Nested):
        for kind in (each for each in holds.kinds if each not in within):
            for form in forms(kind):
                if _leading(form, found, (*within, kind)):
                    found.add(_ANYTHING)
    else:
        found.add(holds)


class _Openers:
    """All that one kind of phrase can open with."""

    def __init__(self, kind: type[Phrase]) -> None:
        found: set[str | Holds] = set()
        _leading_in(Nested((kind,)), found, ())
        keywords = (each for each in found if isinstance(each, str))
        self._keywords = {each for word in keywords for each in (*SAME.get(word, ()), word, f"{word}s")}
        self._slots = [each for each in found if isinstance(each, Named | Words | Number)]
        self._anything = any(isinstance(each, Text) for each in found)

    def allow(self, matcher: Matcher, position: int) -> bool:
        typed = matcher.word(position)
        if self._anything or typed in self._keywords:
            return True
        if matcher.guess and any(typed[:1] == word[0] or typed.endswith(word[1:]) for word in self._keywords):
            return True
        return bool(self._slots) and any(matcher.may_begin(each, position) for each in self._slots)


_openers = cache(_Openers)


def opening(kinds: Sequence[type[P]], matcher: Matcher, start: int = 0) -> list[type[P]]:
    """The kinds that can get past their first word here. The others would miss with no evidence at all."""
    position = matcher.skip(start)
    return [kind for kind in kinds if _openers(kind).allow(matcher, position)]
