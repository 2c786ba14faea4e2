"""Comparing words: their stems, the hedges among them, and the words that a set of orders uses."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..regex import regex
from . import english
from .patterns import Either, Fixed, Form, Nested, Slot, forms, leaves, name_kinds
from .phrase import Phrase, Words
from .words import SOFT, name_key

_CONTRACTIONS = [
    (re.compile(typed, re.I), full)
    for typed, full in (
        (r"\bwon'?t\b", "will not"),
        (r"\bshan't\b", "shall not"),
        (r"\bcan't\b", "can not"),
        (r"\bdont\b", "do not"),
        (r"n't\b", " not"),
        (r"\blet'?s\b", "we will"),
        (r"\blet (?:us|me)\b", "we will"),
        (r"'ll\b", " will"),
        (r"^ill (?=[a-z])", "I will "),
        (r"^im (?=[a-z])", "I am "),
        (r"'re\b", " are"),
        (r"\b(i)'m\b", r"\1 am"),
        (r"\b(i|we)'d\b", r"\1 would"),
        (r"\b(i|we)'ve\b", r"\1 have"),
        (r"\b(it|that)'s\b", r"\1 is"),
    )
]


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of these whole words or phrases, the longest first."""
    longest_first = sorted(set(phrases), key=lambda each: (-len(each), each))
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)"


def spelt_out(line: str) -> str:
    """The line without contractions: `we'll` gives `we will`."""
    line = re.sub("[‘’´`]", "'", line)
    for typed, full in _CONTRACTIONS:
        line = typed.sub(full, line)
    return line


def _words_of(*lists: Iterable[str]) -> frozenset[str]:
    return frozenset(each for phrases in lists for each in phrases if " " not in each)


SMALL = _words_of(english.ARTICLES, english.PREPOSITIONS, english.PRONOUNS, english.SMALL_WORDS) | {"->"}
CHATTY = _words_of(english.ADVERBIALS, english.CLOSERS, english.PRONOUNS, ("because", "since", "will", "is"))
"""Words that are no part of the name of a place or a piece."""
_HEDGING = {
    "denial": english.DENIALS,
    "condition": english.CONDITIONS,
    "time": (
        *english.OTHER_TIMES,
        *(f"{when} {date}" for when in ("in", "in the", "on", "by", "come") for date in english.DATES),
    ),
    "wondering": english.WONDERINGS,
    "hearsay": english.HEARSAY,
}
COMMON = SMALL | CHATTY | _words_of(english.OPENERS, english.INTENTS, english.NUMBERS, *_HEDGING.values())
"""Words that are never the start of a name, nor a misspelling."""
_HEDGE_KINDS = {phrase: kind for kind, phrases in _HEDGING.items() for phrase in phrases}
_HEDGE = regex(rf"(?!(?<=\w )(?-i:May)\b|no\.? ?\d){any_of(_HEDGE_KINDS)}|n['’]t\b", re.I)


class Hedge(NamedTuple):
    """Words that deny, condition or defer what stands beside them, or wonder about it, or report it."""

    kind: str
    words: str


def hedges(text: str) -> list[Hedge]:
    found = (each[0].lower() for each in _HEDGE.finditer(text))
    return [
        Hedge(_HEDGE_KINDS[each], each) if each in _HEDGE_KINDS else Hedge("denial", "not") for each in found
    ]


def _without(word: str, ending: str) -> set[str]:
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 2:
        return set()
    return {stem, f"{stem}e", stem[:-1] if stem[-1] == stem[-2] else stem}


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """The word, and whatever it may be the plural, third person or -ing form of."""
    found = _without(word, "ing")
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        found |= {word[:-1], re.sub("(?<=[hsxzo])es$", "", word), re.sub("ies$", "y", word)}
    return frozenset({word, *(stem for stem in found if stem not in SMALL or stem in ("let", "try", "ask"))})


def past_stems(word: str) -> frozenset[str]:
    """Whatever the word may be the past tense or participle of."""
    if word in english.IRREGULAR:
        return frozenset([english.IRREGULAR[word]])
    return frozenset(_without(word, "ed") | ({f"{word[:-3]}y"} if word.endswith("ied") else set()))


def is_among(word: str, words: Iterable[str]) -> bool:
    return not stems(word).isdisjoint(words)


def _leading(form: Form) -> Iterator[str]:
    """The words that may come before any other of a form's own, and so are likely its verbs."""
    for part in form:
        if isinstance(part, Fixed):
            if word := next((each for each in part.words if each.isalpha() and each not in COMMON), ""):
                yield word
                return
        elif isinstance(part, Either):
            options = [list(_leading(option)) for option in part.options]
            yield from (word for option in options for word in option)
            if not part.optional and all(options):
                return


def _heads(form: Form) -> Iterator[str]:
    """What a form may begin with, which a hasty writer may leave out. A label keeps its colon."""
    first, after = form[0] if form else None, form[1:2]
    colon = ":" if any(isinstance(part, Fixed) and part.words[:1] == (":",) for part in after) else ""
    if isinstance(first, Fixed):
        yield from (word + (":" if first.words[1:2] == (":",) else colon) for word in first.words[:1])
    elif isinstance(first, Either):
        yield from (head + colon for option in first.options[:2] for head in _heads(option))
    elif isinstance(first, Slot) and isinstance(first.holds, Words) and after:
        spelt = [spellings[0] for spellings in first.holds.spellings.values()]
        yield from spelt if any(each in _VERBS for each in spelt) else ()


_SYNONYM_VERBS = _words_of(english.SYNONYMS, *english.SYNONYMS.values()) - {
    "back",
    "gift",
    "position",
    "site",
}
_VERBS = (_SYNONYM_VERBS | _words_of(english.REFLEXIVE, english.UNDOING, ("dig", "fire", "fall"))) - COMMON
_NOUNS = _words_of(english.THINGS, english.TROOPS, english.GOODS)


class Vocabulary:
    """The words of some kinds of order."""

    def __init__(self, kinds: tuple[type[Phrase], ...]) -> None:
        parts = list(leaves(Nested(kinds), set()))
        self.sets = list(dict.fromkeys(part for part in parts if isinstance(part, Words)))
        """The slots that hold one of a few fixed words."""
        spelt = {name_key(each) for part in self.sets for value in part.spellings.values() for each in value}
        self._things = frozenset(word for each in spelt for word in each.split()) | _NOUNS
        fixed = {word for part in parts if isinstance(part, Fixed) for word in part.words if word not in SOFT}
        self.words = frozenset(fixed.union(*(each.split() for each in spelt)))
        self.stems = frozenset(stem for word in self.words for stem in stems(word))
        self.name_kinds = sorted({"seat"}.union(*map(name_kinds, kinds)))
        every_form = [form for kind in kinds for form in forms(kind)]
        self.heads = sorted({head for form in every_form for head in _heads(form)} - COMMON)
        leading = {stem for form in every_form for word in _leading(form) for stem in stems(word)}
        self.own_verbs = frozenset((leading | (self.stems & _VERBS)) - _NOUNS)
        self.verbs = self.own_verbs | (_VERBS - _NOUNS)
        """Its own verbs and the common ones."""
        self._synonyms: dict[str, list[tuple[str, ...]]] = {}
        self._meanings: dict[str, set[str]] = {}
        for meant, phrases in english.SYNONYMS.items():
            if self.stems.issuperset(meant.split()):
                for words in (tuple(each.split()) for each in phrases):
                    if words[0] not in english.LOADED or words[0] not in self.stems:
                        self._synonyms.setdefault(meant, []).append(words)
                        self._meanings.setdefault(words[0], set()).update(meant.split())
        self.synonyms = cache(self._synonyms_of)
        self._by_stem: dict[str, set[str]] = {}
        for word in self.words:
            for stem in stems(word):
                self._by_stem.setdefault(stem, set()).add(word)

    def _synonyms_of(self, words: tuple[str, ...]) -> list[tuple[str, ...]]:
        """What people write for these words of a form."""
        keys = (" ".join((stem, *words[1:])) for stem in sorted(stems(words[0])))
        return [each for key in keys for each in self._synonyms.get(key, ())]

    def is_deed_or_thing(self, word: str) -> bool:
        """Is it one of the forms' own verbs, or something that an order may be about?"""
        return not (stems(word) | past_stems(word)).isdisjoint(self.own_verbs | self._things)

    def meanings(self, word: str) -> set[str]:
        """The forms' words that a typed word may be, or may begin a synonym of."""
        found = set(stems(word)).union(*(self._meanings.get(stem, ()) for stem in stems(word)))
        return set().union(*(self._by_stem.get(stem, ()) for stem in found))


@cache
def vocabulary(kinds: tuple[type[Phrase], ...]) -> Vocabulary:
    return Vocabulary(kinds)
