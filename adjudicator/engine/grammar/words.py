"""A line as people type it, cut into words that can be compared."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from ..regex import regex

_CITED = 40
_DASHES = "‐‑‒–—―−"
_ARROWS = "→⇒⟶⟹➔➜➝➞➡⇨⇾➙➛➤⮕↦⭢🡪🡺\uf0e0\uf0e8"  # The last two are Word's Wingdings arrows.
_ARROW = regex(rf"(?<![-={_DASHES}])[-={_DASHES}]*(?:>+|[{_ARROWS}])")
_TOKEN = regex(rf"{_ARROW.pattern}|\d+|(?:[^\W\d_][\u0300-\u036f]*)+|[-{_DASHES}]+|\S")
_SIGNS = str.maketrans(
    dict.fromkeys(_DASHES, "-") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’‚´`", "'") | {"×": "x"}
)
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_UNSEEN = regex(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff]"
)
_BULLET = regex(
    r"(?:[-–—*+•◦▪▫●○■□‣⁃·§\uf0b7\uf0a7o]|[(\[]?\d{1,2}[.)\]]|#\d{1,2}[.:]?|\(?[a-zA-Z]\))\s+"
    r"|[•◦▪●‣·]|(?:[-–—]|\d{1,2}[.)])(?=[^\W\d_]{2})"
)

SOFT = frozenset(",:.()[]?!\"'*_…~")
"""Punctuation that may be left out or put in without changing an order."""


class Token(NamedTuple):
    """A folded word, number or sign, and where it stands in its line."""

    word: str
    start: int
    end: int


def tidy(line: str) -> str:
    """The line without invisible characters, and with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", line)).split())


def unbulleted(line: str) -> str:
    found = _BULLET.match(line)
    return line[found.end() :] if found else line


def fold(text: str) -> str:
    """Text without case, accents or typographic signs."""
    if text.isascii():
        return " ".join(text.lower().replace("`", "'").split())
    letters = unicodedata.normalize("NFKD", tidy(text).translate(_SIGNS).casefold().translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def plain(line: str) -> str:
    """Folded text in which every kind of arrow is `->`."""
    return fold(_ARROW.sub("->", line))


def _word(text: str) -> str:
    if _ARROW.fullmatch(text):
        return "->"
    word = fold(text)
    return "-" if not word.strip("-") else "." if word == "..." else word


@lru_cache(maxsize=64)
def tokens(line: str) -> tuple[Token, ...]:
    """Digits and letters part, so that `10i` and `10 I` are the same two words."""
    return tuple(Token(_word(found[0]), *found.span()) for found in _TOKEN.finditer(line))


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    return " ".join(word for word, _, _ in tokens(name) if word not in SOFT and word != "-")


@lru_cache(maxsize=64)
def bare(line: str) -> str:
    """A short line's words alone, for comparing with a keyword: `* Pass! *` gives `pass`."""
    return name_key.__wrapped__(unbulleted(line)) if len(line) < 80 else line


def slip(typed: str, meant: str) -> int | None:
    """How many letters a likely misspelling is out by; `None` if it is another word."""
    allowed = 0 if len(meant) < 3 else 1 if len(meant) < 6 else 2
    distance = OSA.distance(typed, meant, score_cutoff=allowed)
    return distance if distance <= allowed else None


def listing(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def suggest(typed: str, known: Sequence[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    near = process.extractOne(typed, known, scorer=fuzz.ratio, processor=fold, score_cutoff=70)
    if near:
        return f'Did you mean "{near[0]}"?'
    return f"Choose from: {', '.join(known[:30])}." if known else "There are none."


def first_words(text: str) -> str:
    """Enough of a line to know it by, with no word cut in two."""
    if len(text) <= _CITED:
        return text
    return f"{text[: _CITED + 1].rpartition(' ')[0] or text[:_CITED]}..."


def last_words(text: str) -> str:
    return first_words(text[::-1])[::-1]
