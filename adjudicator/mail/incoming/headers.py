"""Reads header values leniently: the standard parsers of addresses and ids raise on real mail."""

import binascii
import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from .charsets import decode

_LONGEST_TEXT = 4000  # decode_header takes quadratic time
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_PIECE = re.compile(r'\\.?|[()"]|[^\\()"]+', re.S)
_ADDRESS = re.compile(r"[^\s<>()\[\],;:@\"\\]{1,200}@[^\s<>(),;:@\"\\]{1,255}")
_TAG = re.compile(r"\+[^\s@<>]{0,200}+(?=@)")
_ID = re.compile(r"<[^<>\s]{1,900}>")


def values(message: Message, *names: str) -> list[str]:
    """Each value of the named headers, unfolded, topmost first. Encoded words are left alone."""
    return [
        _one_line(value if value.isascii() else decode(value.encode("utf-8", "surrogateescape")))
        for wanted in names
        for name, value in message.raw_items()
        if name.lower() == wanted
    ]


def first(message: Message, *names: str) -> str:
    return next(iter(values(message, *names)), "")


def words(value: str) -> str:
    """A header's text with its encoded words decoded, on one line."""
    try:
        pieces = decode_header(value[:_LONGEST_TEXT])
    except HeaderParseError:
        return value[:_LONGEST_TEXT]
    return _one_line("".join(_piece(text, charset) for text, charset in pieces))


def _piece(text: str | bytes, charset: str | None) -> str:
    if isinstance(text, str):
        return text
    # Text between encoded words comes back in Python's own escapes. A charset may end in "*language".
    return decode(text, charset.partition("*")[0]) if charset else _unescaped(text)


def _unescaped(text: bytes) -> str:
    return text.decode("raw-unicode-escape", "replace").encode(errors="replace").decode()


def base64(data: bytes) -> bytes:
    """Decodes what can be decoded of base64 that was cut short, badly padded or padded midway."""
    chunks = re.sub(rb"[^A-Za-z0-9+/=]+", b"", data).split(b"=")
    return b"".join(binascii.a2b_base64(c[: len(c) - (len(c) % 4 == 1)] + b"==") for c in chunks if c)


def without_comments(value: str) -> str:
    """Drops (comments), and blunts the separators inside "quoted strings"."""
    kept: list[str] = []
    depth, quoted = 0, False
    for piece in _PIECE.findall(value):
        if piece == '"' and not depth:
            quoted = not quoted
            kept.append(piece)
        elif quoted:
            kept.append(re.sub(r"[\s<>,;=@\"\\]", "_", piece))
        elif piece == "(":
            depth += 1
        elif piece == ")" and depth:
            depth -= 1
            kept.append(" ")
        elif not depth:
            kept.append(piece)
    return "".join(kept)


def addresses(message: Message, *names: str) -> tuple[str, ...]:
    """Bare addresses in lower case. One in a display name or a comment is never taken."""
    found: list[str] = []
    for value in values(message, *names):
        plain = without_comments(value)
        if plain.count('"') % 2 or (
            "<" in value and "@" not in plain and value.count("(") > value.count(")")
        ):
            plain = value[max(value.rfind("<"), 0) :]
        for entry in re.split("[,;]", plain):
            bare = entry.rpartition("<")[2].partition(">")[0].rpartition(":")[2].replace('"', "")
            found += [word.lower() for word in bare.split() if _ADDRESS.fullmatch(word)][-1:]
    return tuple(dict.fromkeys(found))


def untagged(text: str) -> str:
    """The text with each address's plus tag taken off: spain+games@ is spain@'s mailbox."""
    return _TAG.sub("", text)


def message_ids(value: str) -> list[str]:
    found = _ID.findall(value) or _ID.findall(value.replace(" ", ""))
    return found or ([f"<{value}>"] if _ADDRESS.fullmatch(value) else [])


def date(message: Message) -> datetime | None:
    try:
        when = parsedate_to_datetime(first(message, "date")[:200])
        when = when if when.tzinfo else when.replace(tzinfo=UTC)
        when.astimezone(UTC)  # Overflows at the calendar's ends: better here than in the caller.
    except (ValueError, OverflowError, IndexError, TypeError):
        return None
    return when


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()
