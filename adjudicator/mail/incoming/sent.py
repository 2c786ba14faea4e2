"""Our own letters, indexed so that their words are known when they come back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from .runs import Index, index

FORM_START = "--- your orders ---"
FORM_END = "--- end of form ---"
LETTER_END = "End of the judge's letter."
LETTER_WIDTH = 72


@dataclass(frozen=True)
class Sent:
    """One of our letters, as (text, copyable) passages in reading order.

    Copyable text is what a player may rightly type again: an echoed order, an example, the blank
    form, published moves. The rest is the judge's own voice.
    """

    passages: tuple[tuple[str, bool], ...]


# Accented Latin letters split words, as do the question marks and mojibake that clients make of them.
_WORD = re.compile(r"[a-z0-9]+|[^\W\x00-\u02ff]+")
_BETWEEN = bytes(code if _WORD.fullmatch(chr(code)) else ord(" ") for code in range(256))
"""Turns all that parts the words of ASCII text into spaces, which is quicker than finding the words."""
# What clients add when they turn a link or a picture into text.
_ADDED = re.compile(r"<(?:mailto|https?|tel):[^<>\s]*+>|\[(?:cid|image):[^\[\]]*+\]")


def words(text: str) -> list[str]:
    """The words that count when texts are compared: case, punctuation and spacing do not."""
    lower = _ADDED.sub(" ", text.lower()) if ":" in text else text.lower()
    return lower.encode().translate(_BETWEEN).decode().split() if lower.isascii() else _WORD.findall(lower)


def _cited(voice: str) -> list[str]:
    """What the judge puts in quotes is the player's line, or one for him to send. Empty words part them."""
    return ["", *(word for line in voice.split('"')[1::2] for word in (*words(line), ""))]


class Letters:
    """The words of several letters end to end, with an empty word after each."""

    def __init__(self, sent: Sequence[Sent], mail_size: int) -> None:
        """`mail_size` is the number of characters in the mail that will be compared with them."""
        self.words: list[str] = []
        self.voice: list[int] = []
        """The positions of the words in the judge's voice."""
        self.passage_starts: set[int] = set()
        self.passage_ends: dict[int, str] = {}
        self._sent, self._mail_size = list(dict.fromkeys(sent)), mail_size
        words_of = cache(words)  # A letter comes twice, as plain text and as HTML.
        for letter in self._sent:
            for text, copyable in letter.passages:
                start, found = len(self.words), words_of(text)
                self.words += found
                if found:
                    self.passage_starts.add(start)
                    self.passage_ends[len(self.words)] = text.rstrip()
                    self.voice += () if copyable else range(start, len(self.words))
            self.words.append("")
        self.index = index(self.words, mail_size)

    @cached_property
    def copyable(self) -> Index:
        """The words that a player may rightly type again."""
        passages = (each for letter in self._sent for each in letter.passages)
        found = (words(text) if copyable else _cited(text) for text, copyable in passages if words(text))
        return index([word for each in found for word in each], self._mail_size)
