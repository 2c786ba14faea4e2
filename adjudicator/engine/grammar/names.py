"""Looking up typed words among names: exactly, by unique prefix, or as a likely misspelling."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .phrase import Words
from .words import name_key, slip

_SMALL_WORDS = frozenset(["the", "and", "for", "war", "all", "not", "are", "was", "our", "his", "her", "you"])


class Index:
    """The spellings of one kind of name, arranged for looking up."""

    def __init__(self, spellings: tuple[tuple[Any, tuple[str, ...]], ...]) -> None:
        self.printed = [names[0] for _, names in spellings]
        self._values: dict[str, list[Any]] = {}
        for value, names in spellings:
            for key in dict.fromkeys(map(name_key, names)):
                self._values.setdefault(key, []).append(value)
        self._by_start: dict[str, list[str]] = {}
        for key in self._values:
            self._by_start.setdefault(key[:3], []).append(key)
        self._first_words = {key.partition(" ")[0] for key in self._values}
        self.longest = max((key.count(" ") + 1 for key in self._values), default=0)

    def may_begin(self, word: str) -> bool:
        """False only if no name, spelt rightly or cut short, opens with this word."""
        return word.partition(" ")[0] in self._first_words or word[:3] in self._by_start

    def exact(self, key: str) -> list[Any]:
        return self._values.get(key, [])

    def by_prefix(self, key: str) -> list[Any]:
        if len(key) < 3 or not key[-1].isalpha() or key in _SMALL_WORDS:
            return []
        names = (name for name in self._by_start.get(key[:3], ()) if name.startswith(key))
        return list(dict.fromkeys(value for name in names for value in self._values[name]))

    def by_slip(self, key: str) -> list[tuple[Any, int]]:
        """Numbers are never corrected: B3 is not a misspelling of B2."""
        if len(key) < 4 or any(letter.isdigit() for letter in key):
            return []
        return [
            (value, distance)
            for name, values in self._values.items()
            if (distance := slip(key, name)) is not None
            for value in values
        ]


class _Indexed(NamedTuple):
    """A table of spellings, what it held when it was indexed, and that index."""

    table: Mapping[Any, Sequence[str]]
    contents: dict[Any, tuple[str, ...]]
    names: Index


_index = lru_cache(maxsize=256)(Index)
_latest: dict[int, _Indexed] = {}
_MOST_LATEST = 64


@cache
def index_of(words: Words) -> Index:
    return index(words.spellings)


def index(spellings: Mapping[Any, Sequence[str]]) -> Index:
    """Most games give the same table again and again, which is quicker to compare than to look up."""
    known = _latest.get(id(spellings))
    if known and known.table is spellings and known.contents == spellings:
        return known.names
    contents = dict(zip(spellings, map(tuple, spellings.values()), strict=True))
    if len(_latest) >= _MOST_LATEST:
        _latest.clear()
    known = _latest[id(spellings)] = _Indexed(spellings, contents, _index(tuple(contents.items())))
    return known.names
