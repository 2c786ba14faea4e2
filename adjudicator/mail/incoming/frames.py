"""Finds what clients put above a quote, by its shape: an attribution, a banner, a header block."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from .headers import untagged
from .lines import Line

_LONGEST = 600
_ADDRESS = re.compile(r"[\w\"]@[\w-]++\.\w")
_TIME = re.compile(r"(?<![\d.:])(?:[01]?\d|2[0-3])(?::|\.|h| h |時|时)[0-5]\d(?![\d.]\d|\d)")
# The games are set before 1990 and the mail is written after.
_DATE = re.compile(r"(?<!\d)(?:(?:199|20\d|25[6-9]|14[01])\d|\d\d?([/.-])\d\d?\1\d\d)(?!\d)")
_ZONE = re.compile(r":\d\d [+-]\d{4}(?: \(\w++\))?$")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti|napisał"
    r"|napsal|írta|scris|yazdı|έγραψε|написал|пишет|пише|כתב|كتب)|写道|寫道|작성",
    re.I,
)
_FIELD = re.compile(r"\*{0,2}([^\W\d_][^\d:：*@<>.,!?]{0,24}?)\s?\*{0,2}[:：]\*{0,2}\s*+(.*)")
_COLONS = ":：՝፡፦៖"
_LABEL = re.compile(rf"[^\d{_COLONS}@<>]{{1,30}}[{_COLONS}]")
_FROM = {
    *("from", "von", "de", "da", "van", "fra", "från", "frá", "od", "lähettäjä", "feladó", "kimden", "de la"),
    *("expéditeur", "от", "от кого", "від", "από", "מאת", "من", "发件人", "寄件者", "差出人", "보낸 사람"),
}
_HEADERS = {"from", "to", "cc", "date", "sent", "subject"}
_FORWARDED = re.compile(
    r"forwarded|weitergeleitet|transféré|réexpédié|reenviad|inoltrat|doorgestuurd|encaminhad|vidarebefordr"
    r"|videresend|przekazan|пересыла|переслан|转发|転送",
    re.I,
)
_ORIGINAL = re.compile(
    r"(?:original|reply|forwarded) message|(?:mensaje|mensagem|message) (?:original|d'origine)", re.I
)
_BANNER = re.compile(r"[-—_=]{2,}+\s*+\w.*[-—_=]{2}")
RULE = re.compile(r"[-_=*—–~ ]{2,}")


def is_forward(text: str) -> bool:
    """Whether a banner says that what follows is forwarded."""
    return bool(_FORWARDED.search(text)) and not _ADDRESS.search(text)


def find(lines: Sequence[Line], at: int) -> tuple[int, int, bool] | None:
    """The frame known by line `at`: its first line, the line after it, and whether it is an attribution.

    An attribution may stand over a marked quote; whatever follows the other kinds is history.
    """
    text = lines[at].text
    if len(text) > _LONGEST or text.startswith("#"):
        return None
    if _BANNER.fullmatch(text) or (text.endswith(":") and _FORWARDED.search(text) and len(text) < 50):
        below = _next(lines, at)
        if end := _header_block(lines, below, announced=True):
            return at, end, False
        if _ORIGINAL.search(text):
            return at, at + 1, False
        if text[0] in "-—_=" and (_WROTE.search(text) or (_ADDRESS.search(text) and _TIME.search(text))):
            return at, at + 1, True
    if end := _header_block(lines, at, announced=at > 0 and bool(RULE.fullmatch(lines[at - 1].text))):
        return at, end, False
    start = _attribution(lines, at)
    return None if start is None else (start, at + 1, True)


def half_known(lines: Sequence[Line], at: int, sender: str, addressees: Collection[str]) -> int:
    """Where the frame ends that may start here, in a language that we do not know; or 0.

    The sign is an address that this mail is sent to, below a banner or among foreign labels. The sender's
    counts only below a banner, since a signature holds it too.
    """
    first = lines[at].text
    if len(first) > _LONGEST or first.startswith("#"):
        return 0
    announced = bool(_BANNER.fullmatch(first) or RULE.fullmatch(first))
    if not announced and first.isascii():
        return 0
    addresses = [*addressees, sender] if sender and _BANNER.fullmatch(first) else addressees
    start = _next(lines, at) if announced else at
    below = [line.text for line in lines[start : start + 8]]
    labels = [found[0] for found in takewhile(bool, map(_LABEL.match, below)) if found]
    if any(_names(text, addresses) for text in below[: len(labels)]):
        signs = [announced, not labels[0].isascii(), len(labels) > 1]
        if sum(signs) >= 2:
            return start + len(labels)
    introduces = _BANNER.fullmatch(first) or (first.endswith(tuple(_COLONS)) and "<" in first)
    return at + 1 if introduces and _names(first, addressees) else 0


def _names(text: str, addresses: Collection[str]) -> bool:
    plain = untagged(text[:_LONGEST].lower())
    return any(address in plain for address in addresses)


def _next(lines: Sequence[Line], at: int) -> int:
    """The next line with text, if it is near."""
    return next((i for i in range(at + 1, min(at + 6, len(lines))) if lines[i].text), at)


def _dated(text: str) -> bool:
    return bool(_TIME.search(text) or _DATE.search(text))


def _header_block(lines: Sequence[Line], at: int, *, announced: bool) -> int:
    """Where the block of `Label: value` lines that starts here ends, or 0.

    Orders under headings have this shape too, so it takes a date and a sender to make a block.
    """
    opening = _field(lines[at].text)
    if not opening:
        return 0
    fields, end = [opening], at + 1
    for index in range(at + 1, min(at + 16, len(lines))):
        text, depth, _ = lines[index]
        if depth != lines[at].depth or index > end + 1:
            break
        if found := _field(text):
            # Past a blank line, only a double-spaced block goes on.
            if index > end and not lines[index - 1].text and len(fields) > 1 and lines[at + 1].text:
                break
            fields.append(found)
            end = index + 1
        elif text and index == end and _ADDRESS.search(text[:_LONGEST]) and len(text.split()) < 8:
            fields[-1] = (fields[-1][0], f"{fields[-1][1]} {text}")
            end = index + 1
    dates = [value for _, value in fields if len(value.split()) <= 12 and _DATE.search(value)]
    timed = any(_TIME.search(value) for value in dates)
    addressed = [bool(_ADDRESS.search(value)) for _, value in fields]
    if opening[0].lower() in _FROM:
        return end if len(fields) >= 2 and (timed or addressed[0] or (dates and any(addressed))) else 0
    if len(fields) < 3 or not timed or not any(addressed):
        return 0
    if any(label.lower() in _FROM for label, _ in fields[1:]):
        return end if announced or opening[1] in dates or addressed[0] else 0
    return end if announced or addressed[0] or fields[1][1] in dates else 0


def _field(text: str) -> tuple[str, str] | None:
    found = _FIELD.match(text[:_LONGEST]) if ":" in text or "：" in text else None
    if not found or len(found[1].split()) > 3 or (found[1][0].islower() and found[1] not in _HEADERS):
        return None
    return found[1].strip(), found[2]


def _attribution(lines: Sequence[Line], at: int) -> int | None:
    """Where the attribution that ends on this line starts."""
    text = lines[at].text
    if not text.endswith((":", "：")) and "@" not in text:
        return None
    below = _next(lines, at)
    over_quote = lines[below].depth > lines[at].depth
    if not text.endswith((":", "：")):
        bracketed = text.endswith(">") and _ADDRESS.search(text) and _dated(text)
        return at if over_quote and (bracketed or (_WROTE.search(text) and _ADDRESS.search(text))) else None
    spilt = over_quote and at > 0 and "<" in lines[at - 1].text and _ADDRESS.search(lines[at - 1].text)
    if not (spilt or _WROTE.search(text) or re.search(r"[\d@>]", text)):
        return None  # A heading, whatever stands above it.
    start = at
    for above in range(at - 1, max(at - 5, -1), -1):
        line, rest = lines[above], " ".join(each.text for each in lines[above + 1 : at + 1]).lstrip()
        if line.depth > lines[at].depth or len(line.text) > _LONGEST or not (line.text or rest[0] == "<"):
            break
        joined = f"{line.text} {rest}"
        adds_date = not _DATE.search(text) and _DATE.search(line.text)
        adds_address = not _ADDRESS.search(text) and "<" in line.text and _ADDRESS.search(joined)
        # A wrapped line was full, or broke at the address. The player's last order is neither.
        wrapped = len(line.text) >= 55 or "<" in line.text or rest[0] == "<" or _ZONE.search(line.text)
        if wrapped and (adds_date or adds_address):
            start, text = above, joined
    address, wrote = bool(_ADDRESS.search(text)), _WROTE.search(text)
    stamped = bool(_DATE.search(text) and _TIME.search(text))
    if over_quote or lines[at].depth > lines[max(start - 1, 0)].depth:
        return start if address or wrote or stamped else None
    # With no marks to show for it, "As I wrote on 3 May 2026 at 18:00, my orders are:" is the player's.
    names_author = wrote and not re.search(r"[\d,]", text[wrote.end() :])
    return start if (stamped and (address or names_author)) or (address and wrote and _dated(text)) else None
