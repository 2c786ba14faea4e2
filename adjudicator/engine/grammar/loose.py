"""Matching forms against plain English: with articles, inflections, nouns beside names, and synonyms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache

from ..regex import regex
from . import english
from .matching import GUESS, NO_MISS, SAME, Chart, Match, Matcher, Miss, add
from .mentions import Gazetteer
from .names import Index
from .patterns import Fixed, Named, Number, Several, Slot, Text, leaves
from .phrase import Names, Words
from .vocabulary import CHATTY, COMMON, hedges, past_stems, stems
from .words import SOFT, listing, name_key, slip

COUNT = "¤"
"""Stands before a number that was written as a count, such as `x2`, which no other slot may take."""
UNFINISHED = 100 * GUESS
"""The cost of a preposition that the line ends before. Such a match only shows which slot is missing."""
_LONGEST_TEXT = 6
_PLACE_NOUNS = frozenset((*english.NOUNS["area"], *english.LANDMARKS))
_NOT_IN_TEXT = CHATTY | {*english.PREPOSITIONS, "and", "&", ",", ";", ":", "!", "?", "my", "our", COUNT}
_NOT_IN_TEXT |= {"are", "has", "have", "does", "shall", "should", "can"}
_ONWARDS = [
    (*comma, *word, "then", to) for comma in ((), (",",)) for word in ((), ("and",)) for to in ("to", "->")
]
_SKIPPED = frozenset((*english.ARTICLES, *english.ADJECTIVES))
_WHOSE = ((), ("'", "s"))
_NUMERAL = regex(r"[ivx]+|\d+")


class Leeway(IntEnum):
    """How far a line may stray from a form. Each step allows all that those before it do."""

    GRAMMAR = 0
    SYNONYMS = 1
    GUESSES = 2
    """Misspellings and the past tense. What is found so is only ever offered."""


@cache
def _nouns(kind: str) -> list[tuple[str, ...]]:
    own = [word for word in re.findall(r"\w+", kind) if word in english.NOUNS]
    found = {*own, *(noun for word in own for noun in english.NOUNS[word])}
    return [tuple(noun.split()) for noun in sorted(found)]


@cache
def _spellings(holds: Words) -> list[tuple[object, tuple[str, ...]]]:
    return [
        (value, tuple(name_key(each).split())) for value, spelt in holds.spellings.items() for each in spelt
    ]


class LooseMatcher(Matcher):
    """A matcher for one clause. Every word must still be part of the order, and no slot takes a hedge."""

    def __init__(self, line: str, names: Names, known: Gazetteer, own: Sequence[str], leeway: Leeway) -> None:
        super().__init__(line, names, guess=leeway == Leeway.GUESSES)
        self.known, self.leeway = known, leeway
        self._own = [tuple(name_key(name).split()) for name in own]
        self._stepped: dict[tuple[tuple[str, ...], int], list[tuple[int, int, int]]] = {}
        self.wanted: dict[str, Words] = {}
        """The slots of fixed words that the line ends before."""

    def _index(self, holds: Named | Words) -> Index:
        return self.known.indexes[holds.kind] if isinstance(holds, Named) else super()._index(holds)

    def _typed(self, position: int) -> str:
        return self.line[self.tokens[position].start : self.tokens[position].end]

    def _starts(self, position: int) -> Iterator[tuple[int, int]]:
        """Where the next word that counts may be, and the cost of the articles before it."""
        cost = 0
        yield (position := self.skip(position)), cost
        while self.word(position) in _SKIPPED:
            cost += 2 if self.word(position) in english.COUNTS else 1  # "A" is a count where one fits.
            yield (position := self.skip(position + 1)), cost

    def _after(self, phrases: Iterable[tuple[str, ...]], position: int) -> list[int]:
        """The end of each of these phrases that stands here, letter for letter."""
        return [position + len(each) for each in phrases if tuple(self.words[position:][: len(each)]) == each]

    def _is(self, position: int, word: str) -> bool:
        typed = self.word(position)
        if typed in SAME.get(word, (word,)) or not stems(typed).isdisjoint(stems(word)):
            return True
        return self.guess and not past_stems(typed).isdisjoint(stems(word))

    def _steps(self, words: tuple[str, ...], position: int) -> Iterator[tuple[int, int, int]]:
        """Each way to read the first of a form's words here: how many it covers, its end and its cost."""
        typed = self.word(position)
        if self._is(position, words[0]):
            yield 1, position + 1, 0
        elif cost := self._slip(typed, words[0]):
            yield 1, position + 1, cost
        if self.leeway >= Leeway.SYNONYMS:
            for size in range(1, min(len(words), 2) + 1):
                for synonym in self.known.words.synonyms(words[:size]):
                    if synonym[0][0] != typed[:1] and not self.guess and synonym[0] not in SAME:
                        continue
                    if all(self._is(position + at, word) for at, word in enumerate(synonym)):
                        yield size, position + len(synonym), 0
                    elif len(synonym) == 1 and len(typed) > 5 and (cost := self._slip(typed, synonym[0])):
                        yield size, position + 1, cost

    def _slip(self, typed: str, word: str) -> int:
        """The cost of taking one word as a misspelling of another; 0 if it is none."""
        if not (self.guess and typed[:1] == word[0] and self._may_be_misspelt(typed)):
            return 0
        return GUESS * (slip(typed, word) or 0)

    def _may_be_misspelt(self, typed: str) -> bool:
        return len(typed) > 2 and typed not in COMMON and typed not in self.known.words.words

    def _run(self, words: tuple[str, ...], position: int) -> Iterator[tuple[int, int]]:
        """Where these words of a form may end, and at what cost."""
        if not words:
            yield position, 0
            return
        if words[0] in SOFT:
            yield from self._run(words[1:], position + 1 if self.word(position) == words[0] else position)
            return
        if words[0] in english.ARTICLES and len(words) > 1:
            yield from ((end, cost + 1) for end, cost in self._run(words[1:], position))
        for start, skipped in self._starts(position):
            if (key := (words[:2], start)) not in self._stepped:
                self._stepped[key] = list(self._steps(*key))
            for size, after, stepped in self._stepped[key]:
                yield from ((end, skipped + stepped + cost) for end, cost in self._run(words[size:], after))

    def _fixed(self, part: Fixed, position: int) -> tuple[Chart, Miss]:
        chart: Chart = {}
        words = [word for word in part.words if word not in SOFT]
        for end, cost in self._run(part.words, position):
            add(chart, end, Match(cost, len(words), ()))
        if chart:
            return chart, NO_MISS
        position = self.skip(position)
        if position == len(self.words) and all(word in (*english.PREPOSITIONS, "->") for word in words):
            return {position: [Match(UNFINISHED, 0, ())]}, NO_MISS
        return {}, Miss(0, position, 0, "")

    def _slot(self, slot: Slot, position: int) -> tuple[Chart, Miss]:
        chart, miss = super()._slot(slot, position)
        position = self.skip(position)
        if isinstance(slot.holds, Words) and position == len(self.words):
            self.wanted[slot.field] = slot.holds
        if isinstance(slot.holds, Number) and slot.field in english.COUNTING_SLOTS:
            for end, count in self._counts(position):
                add(chart, end, Match(1, 0, ((slot.field, count),)))
        return chart, miss

    def _counts(self, position: int) -> Iterator[tuple[int, int]]:
        if self.word(position) == COUNT and re.fullmatch("[0-9]{1,4}", self.word(position + 1)):
            yield position + 2, int(self.word(position + 1))
        for phrase, count in english.COUNTS.items():
            yield from ((end, count) for end in self._after([tuple(phrase.split())], position))

    def _number(self, holds: Number, position: int) -> tuple[Chart, Miss]:
        chart: Chart = {}
        for start, cost in self._starts(position):
            for end, (match,) in super()._number(holds, start)[0].items():
                add(chart, end, match._replace(cost=cost))
            for size in (1, 2):
                number = english.NUMBERS.get(" ".join(self.words[start : start + size]))
                if number is None or start + size > len(self.words):
                    continue
                end = start + size + (1 if self.word(start + size) == "-" else 0)
                units = english.NUMBERS.get(self.word(end), 0)
                if 20 <= number < 100 and 0 < units < 10:
                    add(chart, end + 1, Match(cost, 0, number + units))
                else:
                    add(chart, start + size, Match(cost, 0, number))
        return chart, NO_MISS if chart else self._expected("a number", position)

    def _text(self, position: int) -> Chart:
        """A few words that look like a name, since no list can say that they are one."""
        chart = self._numeral(position)
        if chart:
            return chart
        # Someone who gives names a capital means no name by a word without one.
        capital = any(self._typed(at)[0].isupper() for at in range(1, min(position, len(self.words))))
        for at in range(position, min(len(self.words), position + _LONGEST_TEXT)):
            word, typed = self.words[at], self._typed(at)
            text = self.line[self.tokens[position].start : self.tokens[at].end]
            stop = word == "." and len(self.words[at - 1]) > 2
            if stop or word in _NOT_IN_TEXT or (word == "->" and position) or hedges(text):
                break
            if capital and typed.islower() and word not in english.LINKS and word not in _PLACE_NOUNS:
                break
            capital = capital or typed[0].isupper()
            # A clause that opens with any words at all and "to" is a sentence, not a route.
            if word.isalnum() and word not in ("the", "of") and (position or self.word(at + 1) == "->"):
                chart[at + 1] = [Match(2 * (at + 1 - position), 0, text)]
        return chart

    def _numeral(self, position: int) -> Chart:
        """`the VI fleet` and `corps II` are called `VI` and `II`."""
        start = list(self._starts(position))[-1][0]
        for noun, name in ((start + 1, start), (start, start + 1)):
            if position and self.word(noun) in ("corps", "fleet") and _NUMERAL.fullmatch(self.word(name)):
                return {end: [Match(2, 0, self._typed(name))] for end in (name + 1, start + 2)}
        return {}

    def _prose(self, position: int) -> Chart:
        return {} if self.guess else super()._prose(position)

    def _name(self, holds: Named | Words, position: int) -> tuple[Chart, Miss]:
        chart: Chart = {}
        if isinstance(holds, Words):
            for value, words in _spellings(holds):
                for end, cost in self._run(words, position):
                    add(chart, end, Match(cost, 1, value))
        else:
            nouns = [(*whose, *noun) for noun in _nouns(holds.kind) if len(noun) == 1 for whose in _WHOSE]
            for start, cost in self._name_starts(holds, position):
                for end, match in self._names_at(holds, start):
                    add(chart, end, match._replace(cost=match.cost + cost))
                    for after in self._after(nouns, end):
                        add(chart, after, match._replace(cost=match.cost + cost + 1))
        return chart, NO_MISS if chart else self._no_name(holds, position)

    def _no_name(self, holds: Named | Words, position: int) -> Miss:
        """Its cause is a sentence to follow one that says where the reading stopped."""
        printed = self._index(holds).printed
        what = (
            f"the name of {'an' if holds.kind[0] in 'aeio' else 'a'} {holds.kind}"
            if isinstance(holds, Named)
            else ""
        )
        what = listing(printed, "or") if 1 < len(printed) < 10 else what
        short = len(self.words) - position <= 3
        return Miss(0, position, 2, f"It looks for {what} there." if what and short else "")

    def _name_starts(self, holds: Named, position: int) -> list[tuple[int, int]]:
        """Where a name may begin, past articles, its owner and a noun: `our French corps IV`."""
        starts = list(self._starts(position))
        if any(word in english.PIECE_KINDS for word in holds.kind.split()):
            owned = [(end, cost + 1) for start, cost in starts for end in self._after(self._own, start)]
            starts += [(end + 2 if self._after([("'", "s")], end) else end, cost) for end, cost in owned]
        nouns = _nouns(holds.kind)
        return starts + [(end, cost + 1) for start, cost in starts for end in self._after(nouns, start)]

    def _names_at(self, holds: Named, start: int) -> Iterator[tuple[int, Match]]:
        known = self._index(holds)
        if start >= len(self.words) or self.rest(start).startswith("a "):
            return
        for end, typed in self._stretches(start, known.longest):
            stops = (at for at in range(start + 1, end) if self.words[at] == ".")
            if any(len(self.words[at - 1]) > 1 for at in stops) and not known.exact(typed):
                break
            yield from ((end, Match(cost, 1, value)) for value, cost in self._looked_up(known, typed, start))
        yield from self._ordinal(holds, start)

    def _looked_up(self, known: Index, typed: str, start: int) -> list[tuple[object, int]]:
        if found := known.exact(typed):
            return [(value, 0) for value in found]
        if typed in english.NUMBERS and self.word(start - 1) in english.PIECE_KINDS:
            return [(value, 0) for value in known.exact(str(english.NUMBERS[typed]))]
        words = typed.split()
        if not COMMON.isdisjoint(words) or len(words[-1]) < 3:
            return []
        others = (typed.removesuffix("s"), f"{typed}s", re.sub("ies$", "y", typed))
        if found := [value for other in others if len(other) > 3 for value in known.exact(other)]:
            return [(value, 1) for value in found]
        if not self._may_be_misspelt(typed):
            return []
        if (self.guess or (start and self._typed(start)[0].isupper())) and (found := known.by_prefix(typed)):
            return [(value, 1) for value in found]
        return [(value, GUESS * distance) for value, distance in known.by_slip(typed)] if self.guess else []

    def _ordinal(self, holds: Named, start: int) -> Iterator[tuple[int, Match]]:
        """`the 4th corps` and `Third Army`."""
        word, end = self.word(start), start + 1
        number = english.ORDINALS.index(word) + 1 if word in english.ORDINALS else 0
        if re.fullmatch("[0-9]{1,2}", word) and self.word(end) in ("st", "nd", "rd", "th"):
            number, end = int(word), end + 1
        if number and self.word(end) in ("corps", "army", "fleet"):
            for key in (str(number), *english.ROMANS[number - 1 : number]):
                yield from ((end, Match(1, 1, value)) for value in self._index(holds).exact(key))

    def _after_join(self, at: int, joins: set[str], holds: Several) -> list[int]:
        """A list never runs on into the next sentence, nor a route into the next move."""
        starts = super()._after_join(at, joins if "->" in joins else {*joins, "+"}, holds)
        if any(isinstance(leaf, Text) for leaf in leaves(holds.item, set())) and holds.by.strip() != ";":
            starts = [start for start in starts if start > at]
        between = set(self.words[at : max([at + 1, *starts])])
        if between & {".", "!", "?"}:
            return []
        if "->" in joins and (ends := self._after(_ONWARDS, at)):
            return ends
        if "->" in joins and between & {",", "and", "&"} and not between & {"to", "->"}:
            later = set(self.words[at:])
            return [] if later & {"to", "->", "into"} or between & {"and", "&"} else starts
        return starts
