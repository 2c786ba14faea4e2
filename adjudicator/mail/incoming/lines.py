"""Splits text into clean lines, each with the depth at which it is quoted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import limits

SIGNATURE = "-- "
PGP_SIGNED, PGP_SIGNATURE, PGP_END = (
    f"-----{name}-----" for name in ("BEGIN PGP SIGNED MESSAGE", "BEGIN PGP SIGNATURE", "END PGP SIGNATURE")
)


class Line(NamedTuple):
    """One line of text, and how deeply it is quoted."""

    text: str
    depth: int = 0
    indented: bool = False
    """Its depth comes only from HTML blockquotes that do not say that they quote anything."""


# Stands between two inline parts, and so ends a signature. No cleaned line can equal it.
SEAM = Line("\f")

_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Controls, and all that Unicode calls a format character or lets a program leave unseen.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufeff\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a]"
)
# Those that shape the sign before them, in Persian or an emoji. After a Latin letter they do nothing.
_SHAPING = (
    r"[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u180b-\u180f\u200c\u200d\ufe00-\ufe0f"
    r"\U000110bd\U000110cd\U00013430-\U0001343f\U000e0000-\U000e0fff]"
)
_IDLE_SHAPING = re.compile(rf"(?<![^\x00-\u02ff\u1e00-\u1eff\u2010-\u205f]){_SHAPING}++")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_STRUCK = re.compile(r"[^\u0335\u0336][\u0335\u0336]+|(?<!~)~~[^\s~][^~]{0,500}+(?<!\s)~~(?!~)")
# Word turns --> and ==> into these Wingdings characters.
_ARROWS = re.compile("[\uf0e0\uf0e8]")
_MARKS = re.compile(r"[ \t]*+>[> \t]*+")
_INITIALS = re.compile(r"[ \t]*+([^\W\d_]{1,12})>(?=[> \t]|$)")


def split(text: str) -> list[str]:
    found = _BREAK.split(text, limits.MAX_TEXT_LINES + 1)
    if len(found) > limits.MAX_TEXT_LINES + 1:
        raise limits.PastLimit(limits.TOO_MANY_LINES)
    return found


def from_plain(text: str, *, flowed: bool = False, delsp: bool = False) -> list[Line]:
    rows = split(text)
    return tidy(_unflow(rows, delsp) if flowed else map(Line, rows))


def tidy(lines: Iterable[Line]) -> list[Line]:
    """Cleans each line and moves the quote marks that it opens with into its depth."""
    cleaned = [Line(_clean(text), depth, indented) for text, depth, indented in _unescaped(lines)]
    uses = Counter(found[1] for line in cleaned if (found := _INITIALS.match(line.text)))
    # Once may be an arrow, as in "Ulm> Munich".
    initials = {name for name, count in uses.items() if count >= (2 if name.isupper() else 4)}
    bars = sum(line.text.startswith("|") and line.text.count("|") == 1 for line in cleaned)
    result = []
    for index, (text, depth, indented) in enumerate(cleaned):
        if initials and (found := _INITIALS.match(text)) and found[1] in initials:
            text = text[found.end(1) :]
        elif text.startswith("|") and _barred(cleaned, index, bars):
            text = ">" + text[1:]
        elif text.startswith(">From ") and not any(
            near.text.startswith(">") for near in _around(cleaned, index)
        ):
            text = text[1:]  # A mailbox's escape, not a quote.
        if marks := _MARKS.match(text):
            text, depth, indented = text[marks.end() :], depth + marks[0].count(">"), False
        result.append(Line(text if text == SIGNATURE else text.strip(), depth, indented))
    return result


def _unescaped(lines: Iterable[Line]) -> Iterator[Line]:
    """RFC 9580 7.2: in signed text, "- " is put before each line that opens with a dash."""
    signed = False
    for line in lines:
        if line.text.startswith((PGP_SIGNED, PGP_SIGNATURE)) and not line.depth:
            signed = line.text.startswith(PGP_SIGNED)
        elif signed and line.text.startswith("- "):
            line = line._replace(text=line.text[2:])
        yield line


def _around(lines: list[Line], index: int) -> list[Line]:
    return lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]


def _barred(lines: list[Line], index: int, bars: int) -> bool:
    """Bars down the left mark a quote; further bars make a table."""
    in_company = bars > 3 or any(near.text.startswith("|") for near in _around(lines, index))
    return lines[index].text.count("|") == 1 and in_company


def visible(text: str) -> str:
    """The text without the characters that its author could not see."""
    text = _INVISIBLE.sub("", text)
    return text if text.isascii() else _IDLE_SHAPING.sub("", _SPACE.sub(" ", text))


def _clean(text: str) -> str:
    text = visible(text)
    if not text.isascii():
        # In slices, because normalising an endless run of accents takes quadratic time.
        text = "".join(unicodedata.normalize("NFC", text[at : at + 1000]) for at in range(0, len(text), 1000))
        text = _ARROWS.sub("→", text)
    elif "~~" not in text:
        return text
    return _STRUCK.sub("", text)


def _unflow(rows: list[str], delsp: bool) -> Iterable[Line]:
    """RFC 3676: a line that ends in a space runs on into the next of the same depth."""
    pieces: list[str] = []
    open_depth = 0
    for row in rows:
        text = row.lstrip(">")
        depth = len(row) - len(text)
        text = text.removeprefix(" ")
        if pieces and (depth != open_depth or text in ("", SIGNATURE)):
            yield Line("".join(pieces), open_depth)
            pieces = []
        if text.endswith(" ") and text != SIGNATURE and text.strip():
            pieces.append(text[:-1] if delsp else text)
            open_depth = depth
        else:
            yield Line("".join([*pieces, text]), depth)
            pieces = []
    if pieces:
        yield Line("".join(pieces), open_depth)
