"""Opens Outlook's winmail.dat (MS-OXTNEF): the body and the files inside it.

We open it ourselves, since tnefparse gives altered text or none for a damaged file, and does not raise.
"""

import struct
from dataclasses import dataclass, field

from . import limits
from .charsets import decode

_SIGNATURE = b"\x78\x9f\x3e\x22"
_BODY, _FILE_DATA, _FILE_TITLE = 0x800C, 0x800F, 0x8010
_NEW_FILE, _PROPERTIES, _FILE_PROPERTIES, _CODE_PAGE = 0x9002, 0x9003, 0x9005, 0x9007
_PLAIN, _RTF, _HTML, _LONG_NAME, _HTML_CODE_PAGE = 0x1000, 0x1009, 0x1013, 0x3707, 0x3FDE
_CONTENT_ID = 0x3712
_UNICODE, _MANY = 0x1F, 0x1000
_COUNTED = {0x0D, 0x1E, _UNICODE, 0x102}
_WIDTHS = {1: 4, 2: 4, 3: 4, 4: 4, 5: 8, 6: 8, 7: 8, 0x0A: 4, 0x0B: 4, 0x14: 8, 0x40: 8, 0x48: 16}
_MAX_FIELDS = 100_000


@dataclass
class File:
    """A file inside winmail.dat."""

    name: str = ""
    data: bytes = b""
    content_id: str = ""


@dataclass
class Winmail:
    """The body, in each form that winmail.dat has it, and the files."""

    plain: str = ""
    html: str = ""
    rtf: bytes = b""
    files: list[File] = field(default_factory=list)


class _Reader:
    """Takes fields from some bytes in order, and raises ValueError if they run out."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, size: int, *, padded: bool = False) -> bytes:
        if self.at + size > len(self.data):
            raise ValueError("cut short")
        start, self.at = self.at, self.at + size + (-size % 4 if padded else 0)
        return self.data[start : start + size]

    def number(self) -> int:
        return int.from_bytes(self.take(4), "little")


def unpack(data: bytes) -> Winmail:
    """Raises ValueError if the file is damaged."""
    reader, found, charset = _Reader(data), Winmail(), ""
    if reader.take(6)[:4] != _SIGNATURE:
        raise ValueError("not TNEF")
    for _ in range(_MAX_FIELDS):
        if len(data) - reader.at <= 2:  # Some servers add a line end.
            return found
        _, kind, _, size = struct.unpack("<BHHI", reader.take(9))
        value, checksum = reader.take(size), int.from_bytes(reader.take(2), "little")
        if kind in (_BODY, _PROPERTIES, _FILE_DATA) and sum(value) % 0x10000 != checksum:
            raise ValueError("wrong checksum")
        if kind == _CODE_PAGE:
            charset = f"cp{int.from_bytes(value[:4], 'little')}"
        elif kind == _BODY:
            found.plain = decode(value.rstrip(b"\0"), charset)
        elif kind == _PROPERTIES:
            properties = _properties(value)
            page = int.from_bytes(properties.get(_HTML_CODE_PAGE, b"")[:4], "little")
            found.plain = decode(properties.get(_PLAIN, b"").rstrip(b"\0"), charset) or found.plain
            found.html = decode(properties.get(_HTML, b"").rstrip(b"\0"), f"cp{page}" if page else charset)
            found.rtf = properties.get(_RTF, b"")
        elif kind == _NEW_FILE:
            found.files.append(File())
            if len(found.files) > limits.MAX_PARTS:
                raise limits.PastLimit(limits.TOO_MANY_PARTS)
        elif found.files and kind == _FILE_DATA:
            found.files[-1].data = value
        elif found.files and kind in (_FILE_TITLE, _FILE_PROPERTIES):
            file, properties = (
                found.files[-1],
                {_LONG_NAME: value} if kind == _FILE_TITLE else _properties(value),
            )
            file.name = decode(properties.get(_LONG_NAME, b"").rstrip(b"\0"), charset) or file.name
            file.content_id = decode(properties.get(_CONTENT_ID, b"").rstrip(b"\0"), charset)
    raise ValueError("too many fields")


def _properties(data: bytes) -> dict[int, bytes]:
    """MAPI properties by number, with Unicode strings as UTF-8."""
    reader = _Reader(data)
    found: dict[int, bytes] = {}
    for _ in range(reader.number()):
        kind, key = struct.unpack("<HH", reader.take(4))
        if key >= 0x8000:  # A named property: a GUID, then a number or a string.
            reader.take(16)
            by_name, size = reader.number(), reader.number()
            reader.take(size if by_name else 0, padded=True)
        single = kind & ~_MANY
        if single not in _COUNTED and single not in _WIDTHS:
            raise ValueError("unknown property type")
        for _ in range(reader.number() if kind & _MANY or single in _COUNTED else 1):
            value = reader.take(_WIDTHS.get(single) or reader.number(), padded=True)
            found[key] = value.decode("utf-16-le", "replace").encode() if single == _UNICODE else value
    return found
