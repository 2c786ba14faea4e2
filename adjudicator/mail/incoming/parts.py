"""Walks a mail's parts: which hold its text, which are files to pass on, and which cannot be read."""

import re
import struct
from dataclasses import dataclass, field
from email.message import Message

from . import headers, limits, mime, pictures, rtf, smime, tnef
from .charsets import decode
from .lines import SEAM, Line, from_plain
from .markup import from_html

_WINMAIL = {"application/ms-tnef", "application/vnd.ms-tnef"}
_FURNITURE_TYPE = re.compile(r"font/|.*(?:signature|pgp-keys|vcard|calendar|applefile)|text/directory")
_FURNITURE_NAME = re.compile(r"\.(?:p7s|sig|vcf|ics|[ew]mz|mso)$|^(?:signature|openpgp_\w+)(?:\.asc)?$")
"""What mail programs add by themselves."""
_PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|gif|bmp|webp)$")
_STRIKES = re.compile(rb"<(?:s|strike|del)[\s>]|line-through", re.I)
_MOST_SIGNATURES = 3  # Each wraps parts of its own, to which the limits apply afresh.
_ARMOURED = "-----BEGIN PGP MESSAGE-----"
_RETYPE = "If it holds orders, type or paste them into your reply."
_ENCRYPTED = (
    "This mail is encrypted or wrapped in a signature that the judge cannot open. Send it as plain mail."
)
_ATTACHED = f"An attached message was not read: orders are never taken from one. {_RETYPE}"
_DAMAGED = (
    f"The attachment winmail.dat is damaged and was not read. {_RETYPE} Choose plain text or HTML in Outlook."
)


@dataclass(frozen=True)
class File:
    """A file that a mail's author attached, or pasted in. Its name is as it came."""

    name: str
    data: bytes = field(repr=False)


class Contents:
    """The text and the files of one mail. Raises PastLimit."""

    def __init__(self, message: Message) -> None:
        self.body: list[Line] = []
        self.files: list[list[Line]] = []
        self.other_text: list[str] = []
        self.unread: list[str] = []
        self.attached: list[File] = []
        self.text_files: list[File] = []
        """Those whose lines are in `files`."""
        self.has_small_picture = False
        self._pictures: list[pictures.Picture] = []
        self._html: list[str] = []
        self._bytes = self._lines = self._signatures = 0
        self._walk(message)
        if self._pictures:
            self._sort_pictures(message)

    def _sort_pictures(self, message: Message) -> None:
        sender = headers.untagged("".join(headers.addresses(message, "from")[:1]))
        addressees = [headers.untagged(each) for each in headers.addresses(message, "to", "cc")[:5]]
        html = "".join(self._html)
        places = (
            pictures.places_in(html, sender=sender, addressees=addressees) if "cid:" in html.lower() else {}
        )
        for picture in self._pictures:
            shown = places.get(picture.content_id.lower(), [])
            if pictures.travels(picture, shown, has_html=bool(html)):
                self.attached.append(File(picture.name, picture.data))
            else:
                self.has_small_picture |= pictures.may_be_meant(picture, shown)

    def _walk(self, part: Message) -> None:
        kind, inside = part.get_content_type(), mime.children(part)
        if kind == "multipart/encrypted":
            self.unread.append(_ENCRYPTED)
        elif kind.endswith("pkcs7-mime") or mime.filename(part).lower() == "smime.p7m":
            self._signed(part)
        elif kind.startswith("message/"):
            if kind in ("message/rfc822", "message/global", "message/partial"):
                self.unread.append(_ATTACHED)
        elif kind == "multipart/alternative" and inside:
            self._choose(inside)
        elif inside:
            for child in inside:
                self._walk(child)
        else:
            self._leaf(part, "text/plain" if kind.startswith("multipart/") else kind)

    def _signed(self, part: Message) -> None:
        self._signatures += 1
        content = smime.signed_content(mime.content(part)) if self._signatures <= _MOST_SIGNATURES else None
        if content is None:
            self.unread.append(_ENCRYPTED)
        else:
            self._walk(mime.parse(content))

    def _choose(self, versions: list[Message]) -> None:
        """HTML if it has text: only there is struck-through text marked, and no order wrapped."""
        chosen = False
        for version in sorted(versions, key=_preference):
            kind = version.get_content_type()
            if not chosen or mime.filename(version):
                start = len(self.body)
                self._walk(version)
                chosen |= any(line.text and line != SEAM for line in self.body[start:])
                # A body whose every word is struck through must not return as plain text.
                chosen = chosen or (kind == "text/html" and bool(_STRIKES.search(mime.content(version))))
            elif kind == "text/plain":
                self.other_text.append(
                    decode(self._counted(mime.content(version)), mime.parameter(version, "charset"))
                )

    def _leaf(self, part: Message, kind: str) -> None:
        name = mime.filename(part)
        if kind in _WINMAIL or name.lower() == "winmail.dat":
            self._winmail(mime.content(part))
        elif _is_text(kind, name):
            lines = self._text(
                mime.content(part),
                html=kind == "text/html" or name.lower().endswith((".htm", ".html")),
                charset=mime.parameter(part, "charset"),
                flowed=mime.parameter(part, "format").lower() == "flowed",
                delsp=mime.parameter(part, "delsp").lower() == "yes",
            )
            attached = headers.first(part, "content-disposition").lower().startswith("attachment")
            # Exchange turns the rest of a body, after an inline picture, into ATT00001.txt.
            if (name or attached) and not re.match(r"ATT\d{5}\.", name):
                self.files.append(lines)
                self.text_files.append(File(name or "file.txt", mime.content(part)))
            else:
                self.body += [SEAM, *lines] if self.body else lines
        elif not _FURNITURE_TYPE.match(kind):
            content_id = headers.first(part, "content-id").strip("<> ")
            attached = headers.first(part, "content-disposition").lower().startswith("attachment")
            self._file(name, kind, mime.content(part), content_id, is_attached=attached)

    def _file(self, name: str, kind: str, data: bytes, content_id: str, *, is_attached: bool) -> None:
        if _FURNITURE_NAME.search(name.lower()):
            return
        if name.lower().endswith((".eml", ".emlx", ".msg")):  # It may be a letter of ours, with its key.
            self.unread.append(_ATTACHED)
        elif kind.startswith("image/") or _PICTURE_NAME.search(name.lower()):
            name = name or f"picture.{kind.partition('/')[2]}"
            self._pictures.append(pictures.Picture(name, content_id, is_attached, data))
        elif name or is_attached:
            self.attached.append(File(name or "file", data))
        else:
            self.unread.append(f"A part of this mail ({kind[:80]}) was not read. {_RETYPE}")

    def _text(
        self, data: bytes, *, html: bool = False, charset: str = "", flowed: bool = False, delsp: bool = False
    ) -> list[Line]:
        text = decode(self._counted(data), charset, html=html)
        if text.lstrip().startswith(_ARMOURED):
            self.unread.append(_ENCRYPTED)
            return []
        self._html += [text] if html else []
        return self._within_limit(from_html(text) if html else from_plain(text, flowed=flowed, delsp=delsp))

    def _winmail(self, data: bytes) -> None:
        try:
            winmail = tnef.unpack(data)
            if winmail.rtf and not winmail.html:
                lines = self._within_limit(rtf.from_rtf(self._counted(rtf.decompress(winmail.rtf))))
            else:
                lines = self._text(
                    (winmail.html or winmail.plain).encode(), html=bool(winmail.html), charset="utf-8"
                )
        except (ValueError, struct.error):
            self.unread.append(_DAMAGED)
            return
        if _same_text(lines, self.body):
            self.other_text += [line.text for line in self.body]
            self.body = lines
        else:
            self.files.append(lines)
        for file in winmail.files:
            if file.name.lower().endswith(".txt"):
                self.files.append(self._text(file.data))
                self.text_files.append(File(file.name, file.data))
            elif file.data:
                self._file(file.name, "", file.data, file.content_id, is_attached=not file.content_id)
            else:
                self.unread.append(_ATTACHED)

    def _counted(self, data: bytes) -> bytes:
        self._bytes += len(data)
        if self._bytes > limits.MAX_TEXT_BYTES:
            raise limits.PastLimit(limits.TOO_MUCH_TEXT)
        return data

    def _within_limit(self, lines: list[Line]) -> list[Line]:
        self._lines += len(lines)
        if self._lines > limits.MAX_TEXT_LINES + 1:
            raise limits.PastLimit(limits.TOO_MANY_LINES)
        return lines


def _preference(version: Message) -> int:
    kind = version.get_content_type()
    return 0 if kind == "text/html" or kind.startswith("multipart/") else 1 if kind == "text/plain" else 2


def _is_text(kind: str, name: str) -> bool:
    name = name.lower()
    if name.endswith((".txt", ".text")):
        return True
    # Clients label any file that looks like text as text/plain: a saved mail, a log, a table.
    return kind in ("text/plain", "text/html") and (
        "." not in name or name.endswith((".htm", ".html", ".md"))
    )


def _same_text(rich: list[Line], plain: list[Line]) -> bool:
    """Whether winmail.dat repeats the mail's plain part, as it usually does."""
    ours, theirs = ({word for line in lines for word in line.text.split()} for lines in (rich, plain))
    return bool(ours) and len(ours & theirs) >= 0.8 * len(ours)
