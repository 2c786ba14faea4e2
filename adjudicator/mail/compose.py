"""Turn a letter into the MIME bytes that are stored, sent and, on a retry, sent again.

The structure is written directly. The standard library's modern policy raises on some headers that
players send, turns long Message-IDs into encoded words that no client threads, and is slow.
"""

import base64
import binascii
import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from email.header import Header
from email.utils import format_datetime
from urllib.parse import quote

_CRLF = "\r\n"
_LONGEST_LINE = 998  # RFC 5322 2.1.1
_LONGEST_SUBJECT = 600
_LONGEST_NAME = 200
_MOST_REFERENCES = 20
# Neither base64 nor quoted-printable can produce this, and a text that holds it gets encoded.
_BOUNDARY = "=_"

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_NOT_SEVEN_BIT = re.compile(r"[^\t\n -~]")
_ADDRESS = re.compile(r"""(?:[\w.!#$%&'*+/=?^`{|}~-]+|"[ !#-\[\]-~]+")@(?:[\w.-]+|\[[\w.:]+\])""", re.ASCII)
_MESSAGE_ID = re.compile(r"<([!-;=?-~]{1,983})>")  # 983 is what fits after "In-Reply-To: "
_MIME_TYPE = re.compile(r"(?!multipart/|message/)[\w.+-]{1,100}/[\w.+-]{1,100}", re.ASCII | re.IGNORECASE)


def compose(
    *,
    sender: str,
    sender_name: str,
    to: str,
    subject: str,
    text: str,
    html: str,
    message_id: str,
    date: datetime,
    reply_to: str = "",
    references: Sequence[str] = (),
    is_reply: bool = False,
    for_list: bool = False,
    alias: str = "",
    images: Sequence[tuple[str, bytes]] = (),
    attachments: Sequence[tuple[str, str, bytes]] = (),
) -> bytes:
    """One letter as 7-bit MIME with CRLF line ends. The same arguments give the same bytes.

    `references` runs oldest first, and the last is the mail being answered. `images` are (content id,
    PNG), shown by the HTML as `cid:ID`. `attachments` are (file name, MIME type, data).
    `alias` ends the References. A letter `for_list` is not marked as automatic, since lists drop those.
    """
    headers = [
        f"From: {_mailbox(sender, sender_name)}",
        f"To: {_mailbox(to)}",
        *([f"Reply-To: {_mailbox(reply_to)}"] if reply_to else []),
        f"Subject: {_subject(subject)}",
        f"Date: {format_datetime(date)}",
        f"Message-ID: {_own_id(message_id)}",
        *_thread(references, alias),
        *([] if for_list else [f"Auto-Submitted: {'auto-replied' if is_reply else 'auto-generated'}"]),
        "X-Auto-Response-Suppress: OOF, AutoReply, RN, NRN",  # not "All": we want to hear of bounces
        "X-Adjudicator: letter",
        "MIME-Version: 1.0",
    ]
    body = _text_part("plain", text)
    if html:
        page = _text_part("html", html)
        if images:
            pictures = [_image_part(name, png) for name, png in images]
            page = _multipart("related", [page, *pictures], '; type="text/html"')
        body = _multipart("alternative", [body, page])
    if attachments:
        body = _multipart("mixed", [body, *(_attachment_part(*each) for each in attachments)])
    return "\n".join([*headers, body]).removesuffix("\n").replace("\n", _CRLF).encode("ascii") + b"\r\n"


def with_image(raw: bytes, content_id: str, png: bytes) -> bytes:
    """Fill in an image that was left empty when the letter was composed."""
    empty, full = (
        f"--{_BOUNDARY}related\n{_image_part(content_id, data)}".replace("\n", _CRLF).encode("ascii")
        for data in (b"", png)
    )
    return raw.replace(empty, full, 1)


def with_ascii_domain(address: str) -> str:
    """The address with an international domain spelt as DNS knows it."""
    local, at, domain = address.rpartition("@")
    if domain.isascii() or not at:
        return address
    # The "idna" codec follows the 2003 rules, which send mail for straße.de to strasse.de.
    labels = unicodedata.normalize("NFC", domain.lower()).split(".")
    spelt = (label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in labels)
    return f"{local}@{'.'.join(spelt)}"


def _one_line(text: str, longest: int) -> str:
    """Text fit for a header. A cut falls in the middle, as tags and extensions sit at the ends."""
    text = _CONTROLS.sub(" ", text).strip().encode(errors="replace").decode()
    return text if len(text) <= longest else f"{text[: longest // 2]}...{text[-longest // 2 + 3 :]}"


def _is_literal(text: str) -> bool:
    return text.isascii() and "=?" not in text


def _encoded_words(text: str) -> str:
    return Header(text, "utf-8", header_name="Reply-To").encode()


def _subject(subject: str) -> str:
    subject = _one_line(subject, _LONGEST_SUBJECT)
    return subject if _is_literal(subject) else _encoded_words(subject)


def _quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def _mailbox(address: str, name: str = "") -> str:
    spelt = with_ascii_domain(address) if len(address) <= 254 else ""
    if len(spelt) > 254 or not _ADDRESS.fullmatch(spelt):
        # RFC 6857 3.1.8: an address that 7 bits cannot hold is shown as an empty group's name.
        return f"{_encoded_words(_one_line(address, _LONGEST_NAME) or 'unknown')} :;"
    name = _one_line(name, _LONGEST_NAME)
    if not name:
        return spelt
    return f"{_quoted(name) if _is_literal(name) else _encoded_words(name)} <{spelt}>"


def _own_id(name: str) -> str:
    return "<" + quote(name.strip("<>"), safe="@!#$%&'*+/=^`{|}", errors="replace") + ">"


def _thread(references: Sequence[str], alias: str) -> list[str]:
    """The threading headers, from ids that other people's software wrote. Unusable ones are left out."""
    found = (_MESSAGE_ID.search(each if "<" in each else f"<{each.strip()}>") for each in references)
    ids = [match[0] for match in found if match and "=?" not in match[0]]
    del ids[1 : -(_MOST_REFERENCES - 1)]  # clients need the root and the nearest ancestors
    chain = [*ids, _own_id(alias)] if alias else ids
    parent = [f"In-Reply-To: {ids[-1]}"] if ids else []
    return [*parent, "References: " + "\n ".join(chain)] if chain else []


def _text_part(subtype: str, text: str) -> str:
    text = text.replace(_CRLF, "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    encoding = "7bit"
    too_long = max(map(len, text.split("\n"))) > _LONGEST_LINE
    if too_long or f"--{_BOUNDARY}" in text or "\nFrom " in f"\n{text}" or _NOT_SEVEN_BIT.search(text):
        encoding = "quoted-printable"
        text = binascii.b2a_qp(text.encode(errors="replace")).decode("ascii")
        # Lists and mailboxes put ">" before such a line. The soft break keeps it within its length.
        text = f"\n{text}".replace("\nFrom ", "\n=46=\nrom ")[1:]
    return f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: {encoding}\n\n{text}"


def _binary_part(headers: Sequence[str], data: bytes) -> str:
    return "\n".join([*headers, "Content-Transfer-Encoding: base64", "", base64.encodebytes(data).decode()])


def _image_part(content_id: str, png: bytes) -> str:
    name = content_id.strip("<>").partition("@")[0].removesuffix(".png") + ".png"
    headers = ["Content-Type: image/png", f"Content-ID: {_own_id(content_id)}", _disposition("inline", name)]
    return _binary_part(headers, png)


def _attachment_part(name: str, mime_type: str, data: bytes) -> str:
    # RFC 2045 6.4 forbids base64 for the message and multipart types.
    mime_type = mime_type.partition(";")[0].strip()
    if not _MIME_TYPE.fullmatch(mime_type):
        mime_type = "application/octet-stream"
    charset = "; charset=utf-8" if mime_type.startswith("text/") else ""
    return _binary_part([f"Content-Type: {mime_type}{charset}", _disposition("attachment", name)], data)


def _disposition(kind: str, name: str) -> str:
    name = re.sub(r"[/\\]", "_", _one_line(name, 80))  # 80 characters fit a line even at 12 bytes each
    value = f"={_quoted(name)}" if _is_literal(name) else f"*=utf-8''{quote(name, safe='')}"
    return f"Content-Disposition: {kind};\n filename{value}"


def _multipart(subtype: str, parts: Sequence[str], parameters: str = "") -> str:
    boundary = _BOUNDARY + subtype
    body = "".join(f"--{boundary}\n{part}\n" for part in parts)
    return f'Content-Type: multipart/{subtype}; boundary="{boundary}"{parameters}\n\n{body}--{boundary}--\n'
