"""Telling a picture that its author pasted in from a signature's logo, and from one that is only quoted."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from urllib.parse import unquote

from ...engine.reading.courtesy import contact, farewell
from ...engine.regex import regex
from . import footers
from .layout import lay_out
from .lines import Line
from .markup import Shown, from_html

_OURS = regex(r".*@adjudicator|judges-map\d+\.png")
_LOGO = regex(
    r"logo|signature|banner|\bicon|avatar|emoji|facebook|twitter|linkedin|instagram|youtube|^outlook-|~wrd",
    re.I,
)
_PASTED = regex(r"screen ?(?:shot|cap)|bildschirmfoto|capture|\bmap|\bboard|^(?:img|pxl|dsc)_|\bturn", re.I)
_NUMBERED = regex(r"image\d{3}\.\w+")
"""Outlook's name for any picture in the text, which stays when a gateway has taken the HTML away."""
_END = regex(r"\W*(?:done|end)\W*", re.I)
_MOST_PLACED = 200


@dataclass(frozen=True)
class Picture:
    """An image part of a mail."""

    name: str
    content_id: str
    is_attached: bool
    """Its sender's program calls it an attachment."""
    data: bytes

    @property
    def is_ours(self) -> bool:
        return bool(_OURS.fullmatch(self.content_id) or _OURS.fullmatch(self.name))


@dataclass
class Place:
    """Where the HTML shows a picture."""

    shown: Shown
    is_quoted: bool
    is_in_signature: bool
    is_below_sign_off: bool
    is_amid_text: bool
    """The author's sign-off, or `done`, is still to come."""


def places_in(html: str, *, sender: str, addressees: Sequence[str]) -> dict[str, list[Place]]:
    """By content id."""
    shown: list[Shown] = []
    numbers = count()

    def mark(picture: Shown) -> str:
        shown.append(picture)
        return f"\u241a{next(numbers)}" if len(shown) <= _MOST_PLACED else ""

    lines: list[Line] = from_html(html, mark)
    rows = lay_out(lines, forwarded=False, sender=sender, addressees=addressees)
    signed, places = footers.find(rows).rows, dict[str, list[Place]]()
    own = [
        (at, row.text)
        for at, row in enumerate(rows)
        if not row.level and row.text and "\u241a" not in row.text
    ]
    own = [(at, text) for at, text in own if at not in signed]
    closings = [at for at, text in own if len(text) < 200 and (farewell(text) or contact(text))]
    ends = [at for at, text in own if _END.fullmatch(text[:20])]
    closings += [at for at, _ in own if ends and at > ends[-1]][:1]
    for at, row in enumerate(rows):
        if (found := re.fullmatch(r"(?:- |\d+\. )?\u241a(\d{1,3})", row.text)) and int(found[1]) < len(shown):
            picture, signs_off = shown[int(found[1])], any(each < at for each in closings)
            is_amid = not signs_off and any(
                each > at for each in (*ends, *closings) if _closes(rows[each].text)
            )
            place = Place(picture, row.level > 0, picture.is_in_signature or at in signed, signs_off, is_amid)
            places.setdefault(unquote(picture.content_id).lower(), []).append(place)
    return places


def _closes(text: str) -> bool:
    return bool(_END.fullmatch(text[:20]) or farewell(text))


def _pixels(data: bytes) -> tuple[int, int] | None:
    """Only the file's header is read."""
    from PIL import Image  # Slow to import, and few mails need it.

    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF")) as image:
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        return None


def _is_at_least(picture: Picture, shown: Shown | None, width: int, height: int) -> bool:
    """As it is shown. One that cannot be measured goes by its bytes."""
    if not (size := _pixels(picture.data)):
        return len(picture.data) >= width * height // 3
    scale = min(1.0, shown.width / size[0]) if shown and shown.width and size[0] else 1.0
    return size[0] * scale >= width and size[1] * scale >= height


def _is_pasted(picture: Picture, place: Place | None) -> bool:
    shown = place.shown if place else None
    if place and (place.is_quoted or place.is_in_signature):
        return False
    if _LOGO.search(picture.name) or (shown and (shown.is_link or _LOGO.search(shown.alt))):
        return False
    if _PASTED.search(picture.name):
        return True
    if place and place.is_amid_text:
        return not (shown and 0 < shown.width <= 32)
    if place and not place.is_below_sign_off:
        return _is_at_least(picture, shown, 150, 150)
    return _is_at_least(picture, shown, 400, 280)


def travels(picture: Picture, places: Sequence[Place], *, has_html: bool) -> bool:
    """`places` are where the HTML shows it."""
    if picture.is_ours:
        return False
    if places:
        return any(_is_pasted(picture, place) for place in places)
    if _NUMBERED.fullmatch(picture.name):
        return (picture.is_attached or not has_html) and _is_pasted(picture, None)
    # Apple Mail calls every picture inline, and gives an id only to those that its HTML shows.
    return picture.is_attached or not ((picture.content_id and has_html) or _LOGO.search(picture.name))


def may_be_meant(picture: Picture, places: Sequence[Place]) -> bool:
    """Was it taken for a logo only because of its size?"""
    is_own = any(not (each.is_quoted or each.is_in_signature or each.shown.is_link) for each in places)
    return is_own and not (picture.is_ours or _LOGO.search(picture.name))
