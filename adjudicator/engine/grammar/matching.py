"""Matching one line's words against forms, keeping the two best readings of each stretch.

Keeping two is enough to notice an ambiguous line, and keeps the work polynomial.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from pydantic import ValidationError

from ..effort import spend
from ..model import complaint
from .names import Index, index, index_of
from .patterns import Either, Fixed, Form, Holds, Named, Number, Several, Slot, Text, forms
from .phrase import Names, Phrase, Words
from .words import SOFT, first_words, listing, slip, tokens

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SAME = {"->": ("->", "-", "to"), "to": ("to", "->", "-"), "and": ("and", "&", "+"), "at": ("at", "@")}
_LONGEST_TEXT = 12
GUESS = 1000
"""The cost of one corrected letter. A reading that costs this much is only ever a suggestion."""


class Match(NamedTuple):
    """One way to read a stretch of words."""

    cost: int
    """Words taken as plain text, prefixes and guesses: of two readings the cheaper is meant."""
    evidence: int
    """Keywords and names found, which tell an order from prose."""
    value: Any


class Miss(NamedTuple):
    """Where a form failed, and why. The greatest miss is the one that got furthest."""

    evidence: int
    position: int
    weight: int
    cause: str
    slot: str = ""
    """The slot that the line ends before, if it does."""


Chart: TypeAlias = dict[int, list[Match]]
NO_MISS = Miss(-1, -1, 0, "")


def add(chart: Chart, end: int, match: Match) -> None:
    if not (kept := chart.get(end)):
        chart[end] = [match]
        return
    kept[:] = [other for other in kept if other.value != match.value or other.cost <= match.cost]
    if all(other.value != match.value for other in kept):
        kept.append(match)
        kept.sort(key=lambda each: each.cost)
        del kept[2:]


class Matcher:
    """One line's words, and the phrases that can be found in them.

    With `guess` it allows misspellings, and with `told` a keyword's third person: `declares`.
    """

    def __init__(self, line: str, names: Names, *, guess: bool = False, told: bool = False) -> None:
        self.line, self.names, self.guess, self.told = line, names, guess, told
        self.tokens = tokens(line)
        spend(len(self.tokens))
        self.words = [token.word for token in self.tokens]
        self._memo: dict[tuple[Holds, int], tuple[Chart, Miss]] = {}
        self._phrases: dict[tuple[type[Phrase], int], tuple[Chart, Miss]] = {}
        self._indexes: dict[str, Index] = {}

    def skip(self, position: int) -> int:
        while position < len(self.words) and self.words[position] in SOFT:
            position += 1
        return position

    def word(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def rest(self, position: int) -> str:
        return self.line[self.tokens[position].start :] if position < len(self.words) else ""

    def may_begin(self, holds: Named | Words | Number, position: int) -> bool:
        """False only if the slot can hold nothing here. It costs far less than reading it."""
        word = self.word(position)
        if isinstance(holds, Number):
            return word.isdigit() or word in _NUMBERS or word in ("+", "-")
        return word == "the" or (self.guess and not word.isdigit()) or self._index(holds).may_begin(word)

    def phrase(self, kind: type[Phrase], position: int) -> tuple[Chart, Miss]:
        if (kind, position) not in self._phrases:
            self._phrases[kind, position] = self._phrase(kind, position)
        return self._phrases[kind, position]

    def _phrase(self, kind: type[Phrase], position: int) -> tuple[Chart, Miss]:
        chart: Chart = {}
        miss = NO_MISS
        for form in forms(kind):
            ends, form_miss = self._form(form, {position: [Match(0, 0, ())]})
            miss = max(miss, form_miss)
            for end, matches in ends.items():
                for match in matches:
                    try:
                        add(chart, end, match._replace(value=kind.model_validate(dict(match.value))))
                    except ValidationError as error:
                        first = error.errors()[0]
                        field = f"The {first['loc'][0]} ".replace("_", " ") if first["loc"] else ""
                        miss = max(miss, Miss(match.evidence + 1, end, 3, field + complaint(first)))
        return chart, miss

    def _form(self, form: Form, chart: Chart) -> tuple[Chart, Miss]:
        miss = NO_MISS
        spend(len(chart))
        for part in form:
            after: Chart = {}
            if isinstance(part, Either):
                after = {end: list(matches) for end, matches in chart.items()} if part.optional else {}
                for option in part.options:
                    ends, option_miss = self._form(option, chart)
                    miss = max(miss, option_miss)
                    for end, matches in ends.items():
                        for match in matches:
                            add(after, end, match)
            else:
                for position, befores in chart.items():
                    found = (
                        self._fixed(part, position) if isinstance(part, Fixed) else self._slot(part, position)
                    )
                    miss = max(miss, self._extend(after, befores, *found))
            if not after:
                return {}, miss
            chart = after
        return chart, miss

    @staticmethod
    def _extend(after: Chart, befores: list[Match], ends: Chart, miss: Miss) -> Miss:
        for end, matches in ends.items():
            for left in befores:
                for right in matches:
                    evidence = left.evidence + right.evidence
                    add(after, end, Match(left.cost + right.cost, evidence, left.value + right.value))
        if miss is NO_MISS or not befores[0].evidence:
            return miss
        return Miss(miss.evidence + befores[0].evidence, *miss[1:])

    def _fixed(self, part: Fixed, position: int) -> tuple[Chart, Miss]:
        cost = evidence = 0
        for word in part.words:
            if word in SOFT:
                if self.word(position) == word:
                    position, evidence = position + 1, evidence + (word in ":?")
                continue
            position = self.skip(position)
            typed = self.word(position)
            if typed not in SAME.get(word, (word,)) and not (self.told and typed == f"{word}s"):
                near = typed[:1] == word[0] or (len(word) > 5 and typed.endswith(word[1:]))
                distance = slip(typed, word) if self.guess and near else None
                if distance is None:
                    return {}, self._expected(f'"{word}"', position, evidence, 0)
                cost += GUESS * distance
            position, evidence = position + 1, evidence + 1
        return {position: [Match(cost, evidence, ())]}, NO_MISS

    def _expected(self, what: str, position: int, evidence: int = 0, weight: int = 1) -> Miss:
        rest = first_words(self.rest(position))
        cause = f'Expected {what} at "{rest}".' if rest else f"It stops short: {what} should follow."
        return Miss(evidence, position, weight, cause)

    def _slot(self, slot: Slot, position: int) -> tuple[Chart, Miss]:
        chart, miss = self._holds(slot.holds, position)
        if not chart and isinstance(slot.holds, Text | Number):
            miss = self._expected(f"the {slot.field.replace('_', ' ')}", self.skip(position))
        if miss.position >= len(self.words) and not miss.slot:
            miss = miss._replace(slot=slot.field)
        named = {end: [r._replace(value=((slot.field, r.value),)) for r in rs] for end, rs in chart.items()}
        return named, miss

    def _holds(self, holds: Holds, position: int) -> tuple[Chart, Miss]:
        if (holds, position) not in self._memo:
            self._memo[holds, position] = self._read(holds, position)
        return self._memo[holds, position]

    def _read(self, holds: Holds, position: int) -> tuple[Chart, Miss]:
        if isinstance(holds, Text) and holds.prose:
            return self._prose(position), NO_MISS
        position = self.skip(position)
        if isinstance(holds, Number):
            return self._number(holds, position)
        if isinstance(holds, Text):
            return self._text(position), NO_MISS
        if isinstance(holds, Named | Words):
            return self._name(holds, position)
        if isinstance(holds, Several):
            return self._several(holds, position)
        chart: Chart = {}
        found = [self.phrase(kind, position) for kind in holds.kinds]
        for ends, _ in found:
            for end, matches in ends.items():
                for match in matches:
                    add(chart, end, match)
        return chart, max(miss for _, miss in found)

    def _number(self, holds: Number, position: int) -> tuple[Chart, Miss]:
        sign = self.word(position) if holds.signed and self.word(position) in ("+", "-") else ""
        word = self.word(position + bool(sign))
        if word in _NUMBERS:
            word = str(_NUMBERS.index(word))
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            return {}, self._expected("a number", position)
        return {position + bool(sign) + 1: [Match(0, 0, int(sign + word))]}, NO_MISS

    def _text(self, position: int) -> Chart:
        chart: Chart = {}
        count = 0
        for end in range(position, len(self.words)):
            if self.words[end] in (",", ";") or count == _LONGEST_TEXT:
                break
            if self.words[end] not in SOFT:
                count += 1
                text = self.line[self.tokens[position].start : self.tokens[end].end]
                if text.count("(") > text.count(")") and self.word(end + 1) == ")":
                    text += ")"
                chart[end + 1] = [Match(2 * count, 0, text)]
        return chart

    def _prose(self, position: int) -> Chart:
        text = self.rest(position).lstrip(",:; ")
        return {len(self.words): [Match(2 * (len(self.words) - position), 0, text)]} if text else {}

    def _stretches(self, position: int, longest: int) -> Iterator[tuple[int, str]]:
        for start in (position, position + 1) if self.word(position) == "the" else (position,):
            words: list[str] = []
            for end in range(start, len(self.words)):
                word = self.words[end]
                if len(words) == longest or word in (",", ";", "->") or (word == "-" and not words):
                    break
                if word not in SOFT and word != "-":
                    words.append(word)
                    yield end + 1, " ".join(words)

    def _index(self, holds: Named | Words) -> Index:
        if isinstance(holds, Words):
            return index_of(holds)
        if holds.kind not in self._indexes:
            self._indexes[holds.kind] = index(self.names(holds.kind))
        return self._indexes[holds.kind]

    def _name(self, holds: Named | Words, position: int) -> tuple[Chart, Miss]:
        known = self._index(holds)
        chart: Chart = {}
        for end, typed in self._stretches(position, known.longest):
            found: Iterable[tuple[Any, int]] = [(value, 0) for value in known.exact(typed)]
            if not found and isinstance(holds, Named):
                found = [(value, 1) for value in known.by_prefix(typed)]
            if not found and self.guess:
                found = [(value, GUESS * distance) for value, distance in known.by_slip(typed)]
            for value, cost in found:
                add(chart, end, Match(cost, 1, value))
        return chart, NO_MISS if chart else self._no_name(holds, position)

    def _no_name(self, holds: Named | Words, position: int) -> Miss:
        known = self._index(holds)
        what = "another word"
        if isinstance(holds, Named):
            what = f"the name of {'an' if holds.kind[0] in 'aeio' else 'a'} {holds.kind}"
        return self._expected(
            listing(known.printed, "or") if 0 < len(known.printed) < 10 else what, position, 0, 2
        )

    def _several(self, holds: Several, position: int) -> tuple[Chart, Miss]:
        joins = {
            ",",
            "and",
            "&",
            *(word for token in tokens(holds.by) for word in SAME.get(token.word, token[:1])),
        }
        chart: Chart = {}
        miss = NO_MISS
        for at in range(position, len(self.words) + 1):
            starts = [at] if at == position else self._after_join(at, joins, holds) if at in chart else []
            for start in starts:
                ends, item_miss = self._holds(holds.item, start)
                items = {
                    end: [r._replace(value=(r.value,)) for r in rs] for end, rs in ends.items() if end > at
                }
                befores = [Match(0, 0, ())] if at == position else list(chart[at])
                if start == at != position and (isinstance(holds.item, Named) or holds.by != " "):
                    # Words that make one name are that name, not two names run together.
                    befores = [each._replace(cost=each.cost + 1) for each in befores]
                item_miss = self._extend(chart, befores, items, item_miss)
                if start < len(self.words) or at == position:
                    miss = max(miss, item_miss)
        return chart, miss

    def _after_join(self, at: int, joins: set[str], holds: Several) -> list[int]:
        """Where the next item may start. Items of plain text need something between them."""
        starts = [] if isinstance(holds.item, Text) else [at]
        joined = False
        while self.word(at) in joins or self.word(at) in SOFT:
            joined = joined or self.word(at) in joins
            at += 1
            if joined and self.word(at) not in SOFT:
                starts.append(at)
        return starts
