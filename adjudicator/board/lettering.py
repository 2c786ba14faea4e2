"""Text in the one font that maps use: how wide it runs, and its SVG."""

import unicodedata
from functools import lru_cache
from html import escape

from .palette import INK

FAMILY = "Source Sans Pro"

# The font's advance widths from space to tilde, in thousandths of the text size.
_ADVANCES = (
    200, 315, 482, 513, 513, 841, 639, 275, 324, 324, 438, 513, 275, 322, 275, 344, 513, 513, 513, 513,
    513, 513, 513, 513, 513, 513, 275, 275, 513, 513, 513, 444, 875, 558, 597, 576, 625, 538, 510, 628,
    663, 282, 494, 597, 502, 745, 656, 674, 582, 674, 592, 545, 546, 655, 536, 800, 541, 501, 540, 324,
    344, 324, 513, 500, 549, 516, 563, 462, 564, 507, 317, 520, 558, 262, 263, 522, 271, 843, 560, 549,
    564, 564, 373, 431, 361, 556, 495, 748, 481, 495, 443, 324, 255, 324, 513,
)  # fmt: skip


def _plain(words: str) -> str:
    """One line, without the control characters that XML cannot hold."""
    return "".join(letter for letter in " ".join(words.split()) if letter.isprintable())


def text_width(words: str, size: float) -> float:
    """How far text runs. An accent adds nothing, and a letter outside ASCII is taken to be wide."""
    return _advance(words) * size / 1000


@lru_cache(maxsize=1024)
def _advance(words: str) -> int:
    codes = [ord(c) for c in unicodedata.normalize("NFD", _plain(words)) if not unicodedata.combining(c)]
    return sum(_ADVANCES[code - 32] if code < 127 else 800 for code in codes)


def fitted(words: str, size: float, room: float) -> float:
    """The largest size up to `size` at which the words fit the room."""
    return min(size, room / max(text_width(words, 1), 0.01))


def wrapped(words: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def text(
    x: float, y: float, words: str, size: float, fill: str = INK, *, anchor: str = "middle", halo: str = ""
) -> str:
    """Text whose capitals are centred on the height `y`."""
    pen = f' stroke="{halo}" stroke-width="{size / 4.5:.1f}" stroke-linejoin="bevel" paint-order="stroke"'
    outline = pen if halo else ""
    return (
        f'<text x="{x:.1f}" y="{y + size * 0.33:.1f}" font-size="{size:.1f}" text-anchor="{anchor}" '
        f'fill="{fill}"{outline}>{escape(_plain(words))}</text>'
    )
