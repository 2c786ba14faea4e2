"""Joining again the lines that a mail client, or the writer, broke in mid-order."""

from collections.abc import Iterator, Sequence

from ..grammar.parsing import LONGEST_ORDER
from ..grammar.phrase import Phrase
from ..grammar.words import fold
from ..orders import Order
from ..regex import regex
from .call_words import CallWords
from .courtesy import farewell
from .keywords import keyword, word_set

FULL_LINE = 55
"""Clients wrap at about 72 columns, and a heading may have stood in front."""
_OPENS_A_SENTENCE = word_set(
    "nothing no none pass we the my our that this don't please sorry thanks also let's there it's"
)
_HANGING = regex(
    r"(?:\b(?:not|never|cannot|might|may|could|would|should|will|shall|to|if|whether|probably|maybe|perhaps"
    r"|just|am|is|are|be|nearly|almost)|n't|'m|'ll)$"
)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Phrase | tuple | list):
        for part in dict(value).values() if isinstance(value, Phrase) else value:
            yield from _texts(part)


class Joiner:
    """Tells a wrapped line from two lines, by what they read as."""

    def __init__(self, words: CallWords) -> None:
        self.words, self.parse, self.text, self.signed = words, words.parse, words.text, words.is_own_name

    def joined(self, lines: Sequence[str]) -> list[str]:
        joined: list[str] = []
        at = 0
        while at < len(lines):
            line, at = lines[at], at + 1
            while line and (more := self._more(line, lines[at : at + 3])):
                line, at = " ".join([line, *lines[at : at + more]]), at + more
            joined.append(line)
        return joined

    def _is_order(self, line: str) -> bool:
        return bool(self.words.exact(line)) or self.words.is_any_order(line)

    def _more(self, line: str, following: Sequence[str]) -> int:
        """How many of the following lines belong to this one."""
        if not following or not following[0] or keyword(line) or len(line) > LONGEST_ORDER:
            return 0
        first = self.parse(line)
        if isinstance(first, list):
            return self._completed(line, following[: 3 if len(line) >= FULL_LINE else 1], whole=True)
        if self.text and self.text.continues(line, following[0]) and not keyword(following[0]):
            return 1
        completed = self._completed(line, following, whole=False) if first.evidence else 0
        return completed or self._runs_on(line, following[0]) or self._in_mid_sentence(line, following[0])

    def _completed(self, line: str, following: Sequence[str], *, whole: bool) -> int:
        for count, extra in enumerate(following, 1):
            if not extra or self._is_order(extra) or keyword(extra) not in ("", "clear") or farewell(extra):
                break
            together = self.parse(" ".join([line, *following[:count]]))
            if isinstance(together, list) and not (whole and self._swallows(line, extra, together)):
                return count
        return 0

    def _swallows(self, line: str, extra: str, together: Sequence[Order]) -> bool:
        """A whole order that ends in plain text would take any line, and a list of seats a signature."""
        before = tuple(f"{text} " for text in _texts(self.parse(line)))
        if any(text.endswith(f" {extra}") or text.startswith(before) for text in _texts(together[-1])):
            runs_on = line[-1] not in ".!" and extra[0].islower() and ":" not in extra
            return not (len(line) >= FULL_LINE and runs_on)
        return self.signed(extra) and line[-1] not in ",;"

    def _in_mid_sentence(self, line: str, extra: str) -> int:
        """Prose that a mail program broke at the margin."""
        broken = len(line) >= FULL_LINE and line[-1] not in ".!?:" and not self.text
        opening = fold(extra).partition(" ")[0].rstrip(",")
        broken &= not (extra[0].isupper() and opening in _OPENS_A_SENTENCE)
        return int(
            broken and not self._is_order(extra) and not keyword(extra) and not self.words.orders(extra)
        )

    def _runs_on(self, line: str, extra: str) -> int:
        """A sentence such as "I had better not" takes the order or keyword that it was wrapped before."""
        word = keyword(extra)
        if not _HANGING.search(fold(line)) or (word and len(line) < FULL_LINE):
            return 0
        return int(extra[0].islower() and bool(word or self._is_order(extra)))
