"""Takes the passwords that other judges want out of a mail, so that none is ever stored or shown."""

import base64
import re
from collections.abc import Callable
from email.header import Header
from email.message import Message
from html import escape

from . import headers, mime
from .charsets import decode
from .limits import PastLimit
from .lines import SEAM, Line
from .parts import Contents

WIPED = "x-adjudicator-password-wiped"
"""The header that marks a stored mail which had a password."""
_HINTS = re.compile(rb"sign(?:on|[^a-z])|password|(?:create|observe|watch|monitor|join|take ?over)[^a-z]")
_SIGNON = re.compile(r"^(\W*signon:? +\S+) +\S.*|^(\W*set +password)\b.+", re.I)
_ANYWHERE = re.compile(r"\b(sign ?on:? +(?P<game>\S+)) +\S+", re.I)
_WHOLE_LINE = re.compile(
    r"^(\W*(?:observe|watch|monitor|join|take ?over|resign|create(?= +\?)) +(?P<game>\S+))"
    r" +(?P<word>(?!please\b|now\b|thanks\b)\S+)\s*$",
    re.I,
)
_NAME = re.compile(r"[a-z0-9_.-]{1,100}")
_WRAPPERS = re.compile(r"tnef|pkcs7-mime|winmail\.dat|smime\.p7m", re.I)
_LONGEST = 2000


class Wiper:
    """`is_game` tells `watch vienna hunter2` from `watch Italy closely`. A ruleset's name is no password."""

    def __init__(self, is_game: Callable[[str], bool], is_ruleset: Callable[[str], bool]) -> None:
        self.is_game, self.is_ruleset = is_game, is_ruleset

    def wiped(self, raw: bytes) -> bytes:
        """The mail as it came if it has no password. Otherwise each part that had one is written anew."""
        lower = raw.lower()
        if not (b"base64" in lower or b"=?" in lower or _has_hint(re.sub(rb"=\r?\n", b"", lower))):
            return raw
        try:
            message = mime.parse(raw)
            if not self._wipe(message):
                return raw
            message[WIPED] = "yes"
            return _as_bytes(message)
        except PastLimit:  # It cannot be taken apart, so only what stands in plain sight is wiped.
            text = raw.decode("latin-1")
            return "\n".join(map(self.line, text.split("\n"))).encode("latin-1")

    def line(self, text: str) -> str:
        if len(text) > _LONGEST:
            return self.line(text[:_LONGEST]) + text[_LONGEST:]
        if found := _SIGNON.match(text):
            return found[1] or found[2]
        if (
            (found := _WHOLE_LINE.match(text))
            and self._names_a_game(found)
            and not self.is_ruleset(found["word"])
        ):
            return found[1]
        return _ANYWHERE.sub(lambda found: found[1] if self._names_a_game(found) else found[0], text)

    def _names_a_game(self, found: re.Match[str]) -> bool:
        """As `vienna`, `Fvienna`, `france@vienna` or `?vienna`."""
        name = found["game"].lower()
        names = (name[1:], name.rpartition("@")[2])
        return name.startswith("?") or any(map(self.is_game, filter(_NAME.fullmatch, names)))

    def _wipe(self, part: Message) -> bool:
        subject = headers.words(headers.first(part, "subject"))
        if changed := self.line(subject) != subject:
            del part["subject"]
            part["Subject"] = Header(self.line(subject), "utf-8").encode()
        if part.is_multipart():
            return any([changed, *map(self._wipe, mime.children(part))])
        kind = part.get_content_type()
        is_text = kind.startswith(("text/", "multipart/")) or mime.filename(part).lower().endswith(".txt")
        if _WRAPPERS.search(f"{kind} {mime.filename(part)}") or (
            is_text and _has_hint(mime.content(part).lower())
        ):
            return self._rewrite(part) or changed
        return changed

    def _rewrite(self, leaf: Message) -> bool:
        contents = Contents(leaf)
        lines = [line for text in (contents.body, *contents.files) for line in text if line != SEAM]
        if contents.unread and not lines and leaf.get_content_maintype() == "text":
            lines = list(map(Line, decode(mime.content(leaf), mime.parameter(leaf, "charset")).splitlines()))
        if all(self.line(line.text) == line.text for line in lines):
            return False
        text = "\n".join(f"{'> ' * line.depth}{self.line(line.text)}" for line in lines)
        is_html, name = leaf.get_content_type() == "text/html", mime.filename(leaf)
        for header in ("content-type", "content-transfer-encoding", "content-disposition"):
            del leaf[header]
        leaf["Content-Type"] = f"text/{'html' if is_html else 'plain'}; charset=utf-8"
        leaf["Content-Transfer-Encoding"] = "base64"
        if name and not _WRAPPERS.search(name):
            leaf.add_header("Content-Disposition", "attachment", filename=("utf-8", "", name))
        body = f"<pre>{escape(text)}</pre>" if is_html else text
        leaf.set_payload(base64.encodebytes(body.encode(errors="replace")).decode())
        return True


def _has_hint(lower: bytes) -> bool:
    return bool(_HINTS.search(lower.replace(b"\0", b"")))


def _as_bytes(part: Message) -> bytes:
    """Headers and untouched parts stay byte for byte. The standard generator refolds them, and may raise."""
    text = "".join(f"{name}: {value}\n" for name, value in part.raw_items()) + "\n"
    head, inside = text.encode("utf-8", "surrogateescape"), [_as_bytes(each) for each in mime.children(part)]
    if not inside:
        return head + str(vars(part).get("_payload") or "").encode("utf-8", "surrogateescape")
    if not (boundary := part.get_boundary()):
        return head + b"\n".join(inside)
    mark = f"--{boundary}".encode("utf-8", "surrogateescape")
    return head + b"".join(mark + b"\n" + each + b"\n" for each in inside) + mark + b"--\n"
