"""Finds the lines of a mail that are our own words coming back."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, islice

from .layout import OLDER, Row
from .runs import Run
from .sent import LETTER_WIDTH, Letters, words

VOICE_NEARBY = 3
VOICE_ALONE = 6
_NARROWEST_WRAP = 56
_LONG_WORD = 20
_CONTEXT = 6
_LOOK = 64
_HEADING = re.compile(r"[^:]{1,40}:")
_INITIALS = re.compile(r"([^\W\d_]{1,12})>|([A-Z]{2,3})[:|](?= |$)")


class Echoes:
    """Compares the words of `rows`, as one stream, with the letters. Rows are named by their index."""

    def __init__(self, rows: Sequence[Row], letters: Letters) -> None:
        self._rows, self._letters = rows, letters
        self.ours: set[int] = set()
        self.at_edge: set[int] = set()
        """Rows of ours at the edge of an unmarked piece of a letter, which the author may have typed."""
        self._stream: list[str] = []
        self._spans: dict[int, tuple[int, int]] = {}
        self._headings: set[int] = set()
        for at, row in enumerate(rows):
            # Older history matters only around a tail that lost its marks.
            around = rows[max(at - 4, 0) : at + 3]
            if row.text and not row.frame and any(near.level < OLDER for near in around):
                self._take(at, row.text)
        self._runs = list(letters.index.runs(self._stream))
        self._run_ends = [end for _, end, _ in self._runs]
        self._run_starts = [start for start, _, _ in self._runs]
        self.added: set[int] = set()
        """Quoted rows that are not in our letter at that place."""
        order = list(self._spans)
        group: list[int] = []
        for place, at in enumerate([*order, -1]):
            if at >= 0 and rows[at].level == 0:
                group.append(place)
                continue
            if group:
                self._judge_unmarked(order, group[0], group[-1] + 1)
                group = []
            if at >= 0 and rows[at].level == 1:
                self._judge_quoted(order, place)

    def _take(self, at: int, text: str) -> None:
        prefix = _INITIALS.match(text)
        if prefix and (prefix[1] or not self._letters.index.holds([prefix[2].lower()])):
            text = text[prefix.end() :]
            if not words(text):
                self.ours.add(at)
        start = len(self._stream)
        self._stream += words(text)
        if len(self._stream) > start:
            self._spans[at] = (start, len(self._stream))
            if heading := _HEADING.match(text):
                count = len(words(heading[0]))
                self._headings.update(range(start, start + count) if count <= 4 else ())

    def _judge_quoted(self, order: list[int], place: int) -> None:
        at = order[place]
        if self._is_ours(order, place, 0, len(self._stream)):
            self.ours.add(at)
        elif (
            not self._covering(*self._spans[at])
            or self._inserted(order, place)
            or self._outside_letter(order, place)
        ):
            self.added.add(at)

    def _judge_unmarked(self, order: list[int], first: int, stop: int) -> None:
        """Unmarked rows stand or fall by their own words: a quote beside them proves nothing."""
        tails = self._tails(order, first, stop)
        self.ours.update(order[first : first + tails])
        low, high = self._spans[order[first]][0], self._spans[order[stop - 1]][1]
        for place in range(first + tails, stop):
            if self._is_ours(order, place, low, high):
                self.ours.add(order[place])
        self.at_edge.update(at for at in order[first:stop] if at in self.ours and self._is_at_edge(at))

    def _is_at_edge(self, at: int) -> bool:
        """Whether the copy that holds this row breaks off, above or below it, before our voice is heard."""
        start, end = self._spans[at]
        text, voice = self._letters.words, self._letters.voice
        for run_start, run_end, shift in self._covering(start, end):
            first, inside, after, last = (
                bisect_left(voice, edge + shift) for edge in (run_start, start, end, run_end)
            )
            above = inside - first >= VOICE_NEARBY or not text[run_start + shift - 1]
            below = last - after >= VOICE_NEARBY or not text[run_end + shift]
            if (above and below) or self._is_voice_alone(at, after - inside):
                return False
        return True

    def _is_voice_alone(self, at: int, spoken: int) -> bool:
        """`spoken` is the number of the row's words that are in our voice."""
        found = self._words(at)
        return spoken == len(found) >= VOICE_ALONE and not self._letters.copyable.holds(found)

    def _covering(self, start: int, end: int) -> list[Run]:
        """The runs that hold these words and reach furthest back and furthest on."""
        first, last = bisect_left(self._run_ends, end), bisect_left(self._run_starts, start + 1) - 1
        return [self._runs[index] for index in sorted({first, last})] if first <= last else []

    def _is_ours(self, order: list[int], place: int, low: int, high: int) -> bool:
        """Whether the row is in our voice, or runs on into it between words `low` and `high`."""
        at = order[place]
        start, end = self._spans[at]
        voice = self._letters.voice
        for run_start, run_end, shift in self._covering(start, end):
            first, inside, after, last = (
                bisect_left(voice, edge + shift)
                for edge in (max(run_start, low), start, end, min(run_end, high))
            )
            # "naval: pass" is the player's, though a receipt's table has the same words in a row.
            beyond = chain(range(max(first, inside - _LOOK), inside), range(after, min(last, after + _LOOK)))
            spoken = (index for index in beyond if voice[index] - shift not in self._headings)
            if len(list(islice(spoken, VOICE_NEARBY))) == VOICE_NEARBY and not self._inserted(order, place):
                return True
            if self._is_voice_alone(at, after - inside):
                return True
        return False

    def _words(self, at: int) -> list[str]:
        start, end = self._spans[at]
        return self._stream[start:end]

    def _joins(self, above: int, below: int) -> bool:
        """Whether a letter reads straight on from one row to the other. Short rows borrow some context."""
        (first, end), (start, last) = self._spans[above], self._spans[below]
        first, last = min(max(first, end - _CONTEXT), end - 3), max(min(last, start + _CONTEXT), start + 3)
        return first >= 0 and self._letters.index.holds(self._stream[first:end] + self._stream[start:last])

    def _inserted(self, order: list[int], place: int) -> bool:
        """Whether the letter reads on without this row, and not with it."""
        if not 0 < place < len(order) - 1:
            return False
        above, below = order[place - 1], order[place + 1]
        return not self._covering(self._spans[above][0], self._spans[below][1]) and self._joins(above, below)

    def _outside_letter(self, order: list[int], place: int) -> bool:
        """Whether this row stands just before a letter's first words or just after its last."""
        text = self._letters.words
        for near, side in ((place - 1, 1), (place + 1, 0)):
            if 0 <= near < len(order):
                span = self._spans[order[near]]
                if any(not text[span[side] + shift + side - 1] for _, _, shift in self._covering(*span)):
                    return True
        return False

    def _tails(self, order: list[int], first: int, stop: int) -> int:
        """How many of these unmarked rows are the wrapped end of the quoted line above them."""
        head = order[first - 1] if first else -1
        if head < 0 or not self._rows[head].marked:
            return 0
        start, count = self._spans[head][0], 0
        for place in range(first, stop):
            between = self._rows[order[place - 1] + 1 : order[place]]
            # An indented word that is too long for its line leaves the quote mark standing alone.
            overflowed = len(self._rows[order[place]].text.split()[0]) >= _LONG_WORD
            if not all(row.text or (row.marked and overflowed) for row in between) or not self._covering(
                start, self._spans[order[place]][1]
            ):
                break
            count += 1
        if not count:
            return 0
        end = self._spans[order[first + count - 1]][1]
        shift = self._covering(start, end)[0][2]
        if not self._letters.words[end + shift]:
            return count
        if stop < len(order):
            below = order[stop]
            if first + count == stop and self._covering(start, self._spans[below][1]):
                return count
            if self._joins(head, below):
                return 0
            for fewer in range(count, 0, -1):
                if self._joins(order[first + fewer - 1], below):
                    return fewer
        return int(self._looks_wrapped(head, order[first], shift))

    def _looks_wrapped(self, head: int, tail: int, shift: int) -> bool:
        """The quote was cut here, so only the wrapping can tell its last words from a typed answer."""
        above, text = self._rows[head].text, self._rows[tail].text
        start, end = self._spans[tail]
        if (
            start + shift in self._letters.passage_starts
            or len(above) + len(text.split()[0]) < _NARROWEST_WRAP
        ):
            return False
        one_line = len(above) + 1 + len(text) <= LETTER_WIDTH
        return one_line or self._letters.passage_ends.get(end + shift, "").endswith(text)
