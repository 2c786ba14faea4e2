"""Parses MIME with the standard library, stopping as soon as a limit is passed."""

import binascii
import re
from email.feedparser import BytesFeedParser
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from itertools import count

from . import headers, limits
from .limits import PastLimit

_LONGEST_PARAMETERS = 2000  # get_param takes quadratic time
_HEADER_END = re.compile(rb"\n\r?\n|\r\r")
_CHUNK = 1 << 16


class _Raw(Compat32):
    """What the parser itself sees of a header. Ours are read from `raw_items`."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value.encode("ascii", "replace").decode()


class Part(Message):
    """A MIME part that knows how deeply it is nested."""

    depth = 0

    def attach(self, payload: "Message | str") -> None:
        if self.depth >= limits.MAX_NESTING:
            raise PastLimit(limits.TOO_DEEP)
        if isinstance(payload, Part):
            payload.depth = self.depth + 1
        super().attach(payload)

    def get_boundary(self, failobj: object = None) -> str:
        # The standard method takes quadratic time over a long header, and raises on some.
        return parameter(self, "boundary")[:200].rstrip() or failobj  # type: ignore[return-value]


def parse(raw: bytes) -> Message:
    if len(raw) > limits.MAX_BYTES:
        raise PastLimit(limits.TOO_LARGE)
    if max(raw.count(b"\n"), raw.count(b"\r")) > limits.MAX_RAW_LINES:
        raise PastLimit(limits.TOO_MANY_RAW_LINES)
    if len(raw) > limits.MAX_HEADER_BYTES and not _HEADER_END.search(raw, 0, limits.MAX_HEADER_BYTES):
        raise PastLimit(limits.TOO_MANY_HEADERS)
    made = count()

    def new_part(policy: Compat32) -> Part:
        if next(made) > limits.MAX_PARTS + 1:
            raise PastLimit(limits.TOO_MANY_PARTS)
        return Part(policy)

    parser = BytesFeedParser(new_part, policy=_Raw())  # type: ignore[arg-type]
    raw = _from_first_header(raw)
    for start in range(0, len(raw), _CHUNK):
        parser.feed(raw[start : start + _CHUNK])
    message: Message = parser.close()
    return message


def parse_headers(raw: bytes) -> Message:
    """The top headers alone, of a mail of any size."""
    return BytesHeaderParser(Part, policy=_Raw()).parsebytes(
        _from_first_header(raw[: limits.MAX_HEADER_BYTES])
    )


def _from_first_header(raw: bytes) -> bytes:
    """A mail saved by an editor may open with a byte-order mark or blank lines."""
    return raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")


def parameter(part: Message, name: str, header: str = "content-type") -> str:
    """One parameter of a header, with RFC 2231 continuations joined."""
    if name not in (written := headers.first(part, header)[:_LONGEST_PARAMETERS]).lower():
        return ""
    alone = Message()
    alone[header] = written
    try:
        value = alone.get_param(name, "", header)
        return collapse_rfc2231_value(value).strip('"').encode(errors="replace").decode()
    except (TypeError, ValueError):  # Pieces both numbered and not, or a charset that is none.
        return ""


def filename(part: Message) -> str:
    return headers.words(parameter(part, "filename", "content-disposition") or parameter(part, "name"))


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else None
    return [child for child in payload if isinstance(child, Message)] if isinstance(payload, list) else []


def content(part: Message) -> bytes:
    """A leaf's bytes, with its transfer encoding undone."""
    # get_payload() would decode 8-bit text by the part's charset, or raise over it.
    payload = vars(part).get("_payload")
    data = payload.encode("utf-8", "surrogateescape") if isinstance(payload, str) else b""
    encoding = headers.first(part, "content-transfer-encoding").lower()
    if "quoted-printable" in encoding:
        return binascii.a2b_qp(re.sub(rb"=[ \t]++(?=[\r\n])", b"=", data))
    if "base64" in encoding:
        # A careless list appends its footer, or a gateway decodes and keeps the label.
        plain = re.search(rb"(?m)^[ \t]*+[A-Za-z0-9+/=]*+[ \t]*+[^\sA-Za-z0-9+/=]|^\S++ ++\S", data)
        end = plain.start() if plain else len(data)
        return headers.base64(data[:end]) + (b"\n" + data[end:] if plain else b"")
    return data
