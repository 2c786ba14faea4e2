"""Finding the runs of words that two texts share. The two ways give the same results, at different costs."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import count, repeat
from typing import NamedTuple, TypeAlias

_MOST_SCANNED = 100_000_000
"""The words to look in, times the characters to look for. Past this, scanning could take a second."""


class Run(NamedTuple):
    """A longest shared run. Within it, word i is first found in the index at i + `shift`."""

    start: int
    end: int
    shift: int


class Scan:
    """Writes each word as one character and searches that string. It costs next to nothing to build."""

    def __init__(self, text: Sequence[str]) -> None:
        self._signs = dict(zip(set(text), map(chr, count(1)), strict=False))
        self._text = self._coded(text)

    def _coded(self, text: Sequence[str]) -> str:
        return "".join(map(self._signs.get, text, repeat("\0")))

    def holds(self, run: Sequence[str]) -> bool:
        return self._coded(run) in self._text

    def runs(self, text: Sequence[str]) -> Iterator[Run]:
        ours, theirs = self._text, self._coded(text)
        start = place = 0
        for end, sign in enumerate(theirs):
            if ours.startswith(sign, place + end - start):
                continue
            if (later := ours.find(theirs[start : end + 1], place)) >= 0:
                place = later
                continue
            if start < end:
                yield Run(start, end, place - start)
            start = self._earliest_start(theirs, start + 1, end + 1)
            place = ours.find(theirs[start : end + 1])
        if start < len(theirs):
            yield Run(start, len(theirs), place - start)

    def _earliest_start(self, theirs: str, low: int, end: int) -> int:
        return bisect_left(range(end), True, low, key=lambda start: theirs[start:end] in self._text)


class Automaton:
    """A suffix automaton over words: finds every shared run in one pass, however repetitive."""

    def __init__(self, text: Sequence[str]) -> None:
        steps: list[dict[str, int]] = [{}]
        links, lengths, ends, last = [-1], [0], [0], 0
        for end, word in enumerate(text, 1):
            state, last = last, len(steps)
            steps.append({})
            links.append(0)
            lengths.append(end)
            ends.append(end)
            while state >= 0 and word not in steps[state]:
                steps[state][word] = last
                state = links[state]
            if state < 0:
                continue
            target = links[last] = steps[state][word]
            if lengths[state] + 1 < lengths[target]:
                clone = len(steps)
                steps.append(steps[target].copy())
                links.append(links[target])
                lengths.append(lengths[state] + 1)
                ends.append(ends[target])
                while state >= 0 and steps[state].get(word) == target:
                    steps[state][word] = clone
                    state = links[state]
                links[target] = links[last] = clone
        self._steps, self._links, self._lengths, self._ends = steps, links, lengths, ends

    def holds(self, run: Sequence[str]) -> bool:
        state = 0
        return all(state := self._steps[state].get(word, 0) for word in run)

    def runs(self, text: Sequence[str]) -> Iterator[Run]:
        steps, state, length = self._steps, 0, 0
        for at, word in enumerate(text):
            if length and word not in steps[state]:
                yield Run(at - length, at, self._ends[state] - at)
                while state and word not in steps[state]:
                    state = self._links[state]
                    length = self._lengths[state]
            state = steps[state].get(word, 0)
            length = length + 1 if state else 0
        if length:
            yield Run(len(text) - length, len(text), self._ends[state] - len(text))


Index: TypeAlias = Scan | Automaton


def index(text: Sequence[str], sought: int) -> Index:
    """`sought` is the number of characters in all that will be looked for."""
    return Scan(text) if len(text) * max(sought, 100) <= _MOST_SCANNED else Automaton(text)
