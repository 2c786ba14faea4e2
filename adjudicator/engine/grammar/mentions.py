"""Finding the game's names and its orders' words in a line, whatever else the line says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from . import english
from .names import Index, index
from .phrase import Names, Phrase
from .vocabulary import COMMON, Vocabulary, is_among, past_stems, stems, vocabulary
from .words import SOFT, Token, tokens

_LONGEST = 4000
_NOUNS = frozenset(("corps", "fleet", "army", "unit"))


class Span(NamedTuple):
    """A name in a line: its first token, the token after its last, and each kind and id that it may be."""

    first: int
    after: int
    meanings: tuple[tuple[str, str], ...]

    @property
    def kinds(self) -> set[str]:
        return {kind for kind, _ in self.meanings}


@dataclass(frozen=True)
class Mentions:
    """What a line has of the game. It is false if the line has nothing."""

    names: tuple[tuple[str, str], ...] = ()
    """Each as its kind and id. One spelling may be a name of several kinds."""
    words: tuple[str, ...] = ()
    """The orders' verbs and other fixed words, and their synonyms, folded but otherwise as typed."""
    verbs: tuple[str, ...] = ()
    """Those of the words that are verbs."""

    def __bool__(self) -> bool:
        return bool(self.names or self.words)


class Gazetteer:
    """The names that some kinds of order may hold in one view, looked up once for many searches."""

    def __init__(self, words: Vocabulary, names: Names) -> None:
        self.words = words
        self.indexes: dict[str, Index] = {kind: index(names(kind)) for kind in words.name_kinds}
        self._longest = max(each.longest for each in self.indexes.values())

    def spans(self, line: str) -> list[Span]:
        """Every exact spelling of a name, the longest where two overlap."""
        found: list[Span] = []
        parts, at = tokens(line), 0
        while at < len(parts):
            span = self._span(parts, at)
            found += [span] if span else []
            at = span.after if span else at + 1
        return found

    def _span(self, parts: Sequence[Token], first: int) -> Span | None:
        if parts[first].word in SOFT or parts[first].word == "-":
            return None
        if not any(known.may_begin(parts[first].word) for known in self.indexes.values()):
            return None
        best, key = None, ""
        for at in range(first, min(len(parts), first + self._longest + 2)):
            word = parts[at].word
            if word in (",", ";") or (key == "a" and parts[at].start > parts[first].end):
                break
            if word not in SOFT and word != "-":
                key = f"{key} {word}".lstrip()
                meanings = [(kind, each) for kind, known in self.indexes.items() for each in known.exact(key)]
                # A seat may go by its number, but a bare number is seldom one.
                meanings = [each for each in meanings if each[0] != "seat" or not key.isdigit()]
                best = Span(first, at + 1, tuple(meanings)) if meanings else best
        return best

    def evident(self, line: str) -> list[Span]:
        """The names that are not more likely plain words or numbers."""
        parts = tokens(line)
        return [each for each in self.spans(line) if self._is_evident(line, parts, each)]

    def _is_evident(self, line: str, parts: Sequence[Token], span: Span) -> bool:
        token = parts[span.first]
        if span.after > span.first + 1:
            return True
        typed = line[token.start : token.end]
        before = parts[span.first - 1].word if span.first else "."
        after = parts[span.after].word if span.after < len(parts) else ""
        if before == "'":
            return False
        if after == "->" or not _NOUNS.isdisjoint((before, after)):
            return True
        if typed.isdigit():
            return any(_is_verb(word, self.words) for word in (before, after))
        if token.word in ("i", "a"):
            return typed.isupper() and (
                after == "to" or (after.endswith("s") and _is_verb(after, self.words))
            )
        if len(typed) < 3:
            return typed.isupper() or (len(typed) == 2 and token.word in english.ROMANS)
        if token.word in COMMON or token.word in english.EVERYDAY_NAMES:
            return typed[0].isupper() and before not in ".!?:"
        return typed[0].isupper() or token.word not in english.PLAIN_NAMES

    def mentions(self, line: str) -> Mentions:
        spans = self.evident(line)
        named = {at for span in spans for at in range(span.first, span.after)}
        rest = [token.word for at, token in enumerate(tokens(line)) if at not in named]
        words = tuple(dict.fromkeys(word for word in rest if _is_telling(word, self.words)))
        return Mentions(
            tuple(dict.fromkeys(each for span in spans for each in span.meanings)),
            words,
            tuple(word for word in words if _is_verb(word, self.words)),
        )


def _is_telling(word: str, known: Vocabulary) -> bool:
    if len(word) < 3 or not word.isalpha() or word in COMMON:
        return False
    roots = stems(word) | past_stems(word)
    return roots.isdisjoint(english.VAGUE) and any(known.meanings(root) - COMMON for root in roots)


def _is_verb(word: str, known: Vocabulary) -> bool:
    return _is_telling(word, known) and (is_among(word, known.verbs) or bool(past_stems(word) & known.verbs))


def mentions(line: str, kinds: Sequence[type[Phrase]], names: Names) -> Mentions:
    """Which the line has of the seats, the names that these kinds of order can hold, and their words."""
    line = re.sub(r"\S*(?:@|://)\S+", " ", line[:_LONGEST])
    return Gazetteer(vocabulary(tuple(kinds)), names).mentions(line)
