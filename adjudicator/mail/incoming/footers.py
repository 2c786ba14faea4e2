"""Finds signatures and the footers that phones, scanners and mailing lists add."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...engine.regex import regex
from .frames import RULE
from .layout import Row
from .lines import PGP_END, PGP_SIGNATURE, PGP_SIGNED, SEAM, SIGNATURE

_DEVICE = (
    r"iphone|ipad|android|blackberry|samsung|galaxy|huawei|xiaomi|pixel|xperia|smartphone|phone|mobile"
    r"|tablet|outlook|yahoo|aol|proton ?mail|gmail|mail for windows|windows mail|k-9 mail|thunderbird|gmx"
)
_SENT_FROM = (
    r"(?:sent|envoyé|enviado|inviato|verzonden|verstuurd|sendt|skickat|lähetetty|wysłane|отправлено)"
    r" (?:from|with|via|using|de|depuis|desde|do|da|dal|vanaf|met|fra|från|minun|z|с|из)"
    r"|von meinem|gesendet (?:von|mit)"
)
_GET = r"get|obtenir|télécharger|obtener"
_FILLER = (
    r"my|the|an?|for|on|and|with|via|using|app|e-?mail|mail|device|secure|wireless|network|please|excuse"
    r"|brevity|typos|mon|pour|appareil|mi|para|meu|mio|mijn|min|mojego|моего|meinem|für|gesendet|gerät|ios"
)
_BRAND = r"(?-i:[A-Z0-9])[\w&'’®™+]{0,20}+"
_WORD = rf"(?:(?>(?:{_DEVICE}|{_FILLER})\b|{_BRAND})[ ,./®™-]*+)"
# A footer is a formula and the names of products, so "Get me on the phone" and "Sent from Vienna" are none.
_PHONE = regex(
    rf"(?:{_SENT_FROM}) (?={_WORD}{{0,6}}?(?:{_DEVICE})\b){_WORD}{{1,14}}"
    rf"|(?:{_GET}) (?:\w+ ){{0,2}}(?:for|pour|para) (?:ios|android|mac|windows)\.?",
    re.I,
)
# People add words of their own to a footer, and may open a sentence in the same way.
_LIKE_PHONE = regex(
    rf"(?:{_SENT_FROM})\b[\w &'’-]{{0,30}}?\b(?:{_DEVICE})\b(?: \w+){{0,2}}"
    r"(?:(?: ?[,.;(!–—-]| so )[^:]{0,60})?",
    re.I,
)
_LINK = regex(r"<https?:[^<>]*+>")
_LIST = regex(
    r"[\w.+-]++(?: [\w.+-]++){0,4} mailing list(?: -- \S++)?$"
    r"|you received this message because you are subscribed"
    r"|groups\.io links:|yahoo! groups links|to unsubscribe(?: from this| send an? |, e-?mail|:)",
    re.I,
)
_LIST_DETAIL = regex(r"@|https?:|unsubscribe|subscribed|this (?:group|list)|^\S++ at \S++\.\w++$", re.I)
_ARMOUR = regex(rf"(?:Version|Comment|Charset): .*|[A-Za-z0-9+/=]*+|{PGP_END}")


@dataclass
class Footers:
    """Rows are named by their index."""

    rows: set[int] = field(default_factory=set)
    unsure: set[int] = field(default_factory=set)
    """Those of the rows that the author may have typed for this mail."""


def find(rows: Sequence[Row]) -> Footers:
    found = Footers()
    signature = in_list = in_armour = False
    for at, row in enumerate(rows):
        text = row.text
        if row.level or row.frame or text == SEAM.text:
            signature = False
        if row.frame or row.level > 1:
            continue
        signature |= text in (SIGNATURE, PGP_SIGNATURE) and not row.level
        in_armour = text == PGP_SIGNATURE or (in_armour and bool(_ARMOUR.fullmatch(text)))
        short = _LINK.sub("", text) if len(text) < 400 else ""
        if _opens_list_footer(rows, at, short):
            in_list = True
            found.rows.update(i for i in range(max(at - 2, 0), at) if RULE.fullmatch(rows[i].text))
        elif text and in_list:
            in_list = bool(_LIST_DETAIL.search(text) or RULE.fullmatch(text))
            if in_list and not rows[at - 1].text:
                found.unsure.add(at)
        if in_list or _PHONE.fullmatch(short):
            found.rows.add(at)
        elif signature or (_LIKE_PHONE.fullmatch(short) and _stands_last(rows, at)):
            found.rows.add(at)
            if not in_armour:
                found.unsure.add(at)
        elif text == PGP_SIGNED:
            found.rows.update(
                i for i in range(at, min(at + 2, len(rows))) if i == at or rows[i].text.startswith("Hash:")
            )
        if text == PGP_END:
            signature = in_armour = False
    return found


def _stands_last(rows: Sequence[Row], at: int) -> bool:
    """Whether the row is a paragraph of its own, or the last before a quote or the mail's end."""
    below = [row for row in rows[at + 1 : at + 6] if row.text not in ("", SEAM.text)]
    alone = not any(row.text for row in (*rows[max(at - 1, 0) : at], *rows[at + 1 : at + 2]))
    return alone or not below or below[0].level > 0


def _opens_list_footer(rows: Sequence[Row], at: int, text: str) -> bool:
    if not _LIST.match(text):
        return False
    # "Post this to the mailing list" is a player's line unless a rule stands above it.
    above = rows[max(at - 2, 0) : at]
    return not text.lower().endswith("list") or any(RULE.fullmatch(row.text) for row in above)
