"""Reads the compressed rich text in which Outlook keeps a body (MS-OXRTFCP, MS-OXRTFEX).

We find the text ourselves, since striprtf keeps struck-through and hidden words.
"""

import re
from dataclasses import dataclass, replace

import compressed_rtf

from . import limits
from .charsets import decode
from .lines import Line, from_plain
from .markup import from_html

_TOKEN = re.compile(
    rb"\\([a-zA-Z]++)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})++)|\\(.)|([{}])|([^\\{}\r\n]++)", re.S
)
_NOT_TEXT = {b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"object", b"header", b"footer"}
_CHARACTERS = {
    **dict.fromkeys((b"par", b"line", b"row", b"\n", b"\r"), "\n"),
    **dict.fromkeys((b"tab", b"cell", b"~"), " "),
    **dict(zip(b"emdash endash bullet lquote rquote ldblquote rdblquote".split(), "—–•‘’“”", strict=True)),
    **dict(zip(rb"_ { } \ ".split(), "-{}\\", strict=True)),
}
_SWITCHES = {
    b"strike": "struck",
    b"striked": "struck",
    b"deleted": "struck",
    b"v": "hidden",
    b"htmlrtf": "aside",
}


def decompress(data: bytes) -> bytes:
    """Raises ValueError if the stream is damaged."""
    if len(data) > limits.MAX_RICH_TEXT_BYTES:
        raise limits.PastLimit(limits.TOO_MUCH_RICH_TEXT)
    try:
        return bytes(compressed_rtf.decompress(data))
    except Exception as error:  # The library raises nothing narrower.
        raise ValueError(error) from error


@dataclass(slots=True)
class _Group:
    """The state within one pair of braces. `fallback` is the bytes that stand in for a Unicode letter."""

    skipped: bool = False
    struck: bool = False
    hidden: bool = False
    aside: bool = False
    fallback: int = 1


def from_rtf(source: bytes) -> list[Line]:
    """The text of a document, or of the HTML that it wraps."""
    groups = [_Group()]
    pieces: list[str] = []
    charset, starred, to_skip = "cp1252", False, 0
    for token in _TOKEN.finditer(source):
        word, number, escaped, symbol, brace, plain = token.groups()
        group, text = groups[-1], ""
        if brace == b"{":
            if len(groups) > limits.MAX_TEXT_LINES:
                raise ValueError("groups never close")
            groups.append(replace(group))
        elif brace:
            if len(groups) > 1:
                groups.pop()
        elif escaped or plain:
            data = plain or bytes.fromhex(escaped.replace(b"\\'", b"").decode())
            text, to_skip = decode(data[to_skip:], charset), max(to_skip - len(data), 0)
        elif word in _NOT_TEXT or (starred and word != b"htmltag"):
            group.skipped = True
        elif word == b"htmltag":
            group.aside = False
        elif word in _SWITCHES:
            setattr(group, _SWITCHES[word], number != b"0")
        elif word == b"plain":
            group.struck = group.hidden = False
        elif word == b"ansicpg" and number:
            charset = f"cp{int(number)}"
        elif word == b"uc" and number:
            group.fallback = max(int(number), 0)
        elif word == b"u" and number:
            text, to_skip = chr(int(number) % 0x10000), group.fallback
        else:
            text = _CHARACTERS.get(word or symbol, "")
        starred = symbol == b"*"
        if text and not (group.skipped or group.aside or ((group.struck or group.hidden) and text != "\n")):
            pieces.append(text)
    whole = "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return from_html(whole) if b"\\fromhtml" in source[:200] else from_plain(whole)
