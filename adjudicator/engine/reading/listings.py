"""An order that ends in a colon and goes on as a list: "Declare war on:", then one target to a line."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from ..grammar.words import fold, unbulleted
from ..orders import Order
from . import courtesy, labels
from .call_words import CallWords
from .keywords import keyword

_LONGEST_ITEM = 3
_NOUNS = {"declarations": "declaration", "declaration": "declaration", "shopping": "buy", "purchases": "buy"}


def spelt_as_orders(texts: Iterable[str], words: CallWords) -> list[str]:
    """The lines, with each such list written out as whole orders. Every item must make one."""
    lines, at = list(texts), 0
    while not words.text and at < len(lines):
        stem, at = lines[at], at + 1
        if not (
            stem.endswith(":") and (words.mentions(stem).words or labels.is_plain(stem, words.label_words))
        ):
            continue
        items = list(takewhile(lambda line: _is_item(line, words), lines[at:]))
        for start in _starts(stem[:-1], words):
            whole = [f"{start} {unbulleted(item)}" for item in items]
            if whole and all(map(words.orders, whole)):
                lines[at - 1 : at + len(items)] = whole
                break
    return lines


def under_a_label(line: str, words: CallWords) -> list[Order]:
    """The same in one line: "Two DoWs from France this month: Baden and Hesse"."""
    label, colon, items = line.partition(": ")
    starts = list(_starts(label, words))[1:] if colon and not words.text else []
    return next(filter(None, (words.orders(f"{start} {items}") for start in starts)), [])


def _starts(stem: str, words: CallWords) -> Iterator[str]:
    """How each order of a list may begin. A label gives it its one word of the game."""
    yield stem
    if labels.is_plain(stem, words.label_words):
        said = [
            word for word in fold(stem).replace(",", " ").split() if words.kinds_with(word) or word in _NOUNS
        ]
        yield from (f"{_NOUNS.get(word, word)}:" for word in said[:1] if len(said) == 1)


def _is_item(line: str, words: CallWords) -> bool:
    """A name that the game does not know is an item too, so that no list is taken in part."""
    short = 0 < len(unbulleted(line).split()) <= _LONGEST_ITEM
    return short and not (words.mentions(line).words or courtesy.polite(line) or keyword(line))
