"""A page as plain text, 72 columns wide."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..engine import Figure
from .blocks import Block, Diagram, Grid, Heading, Lines, Paragraph

WIDTH = 72
_GAP = "  "
_REFUSED = re.compile(r'(NOT DONE:) (".*?"\.) (.*)', re.S)
"""The line that a refusal quotes is its reader's own, and may be sent again."""
_NUMBER = re.compile(r"(?!\d{8})[-+$]?\d[\d.,]*%?|-?")
"""Eight digits in a row are a seal that happens to have no letter."""


def _wrap(text: str, width: int = WIDTH, first: str = "", rest: str = "") -> list[str]:
    if len(first) + len(text) <= width:
        return [first + text]
    return textwrap.wrap(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def numeric(grid: Grid) -> list[bool]:
    """Which columns hold only numbers, and so stand to the right."""
    columns = zip_longest(*grid.rows, fillvalue="")
    return [any(column) and all(_NUMBER.fullmatch(cell) for cell in column) for column in columns]


def _widths(grid: Grid) -> list[int]:
    columns = zip_longest(grid.head, *grid.rows, fillvalue="")
    widths = [min(WIDTH, max(len(line) for cell in each for line in cell.split("\n"))) for each in columns]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH and max(widths) > 3:
        widths[widths.index(max(widths))] -= 1
    return widths


def _folded(row: Sequence[str], widths: Sequence[int], orders: int | None) -> Iterator[tuple[str, ...]]:
    """The lines that a row takes up, each with one piece for every column. Wrapped `orders` are indented."""
    cells = []
    for column, (cell, width) in enumerate(zip(row, widths, strict=False)):
        indent = _GAP if ("\n" in cell or column == orders) and width > 9 else ""
        cells.append([piece for line in cell.split("\n") for piece in _wrap(line, width, rest=indent)])
    return zip_longest(*cells, fillvalue="")


def _grid(grid: Grid) -> Iterator[str]:
    widths = _widths(grid)
    right = [*numeric(grid), *[False] * len(widths)]
    for row in (grid.head, *grid.rows):
        for pieces in _folded(row, widths, grid.copyable):
            laid = zip(pieces, widths, right, strict=False)
            yield _GAP.join(p.rjust(w) if r else p.ljust(w) for p, w, r in laid if w).rstrip()


def _block(block: Block) -> Sequence[str]:
    match block:
        case Paragraph(tone="alert"):
            return _wrap(block.text, first="!! ", rest="   ")
        case Paragraph(tone="link"):
            return [block.text]
        case Paragraph():
            return _wrap(block.text)
        case Heading():
            return [*_wrap(block.text), "=" * min(len(block.text), WIDTH)]
        case Lines():
            indent = "" if block.form else "    "
            return [
                piece.rstrip()
                for line in block.lines
                for piece in _wrap(
                    line, first=indent, rest="# " if block.form and line[:1] == "#" else indent + _GAP
                )
            ]
        case Grid():
            return list(_grid(block))
        case Diagram():
            return block.lines
        case Figure():
            return [block.title, *block.text.splitlines()] if block.text else []


def as_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(lines) for block in blocks if (lines := _block(block))) + "\n"


def passages(blocks: Sequence[Block], *, folded: bool = False) -> list[tuple[str, bool]]:
    """The page's text in reading order, each piece with whether a player may rightly type it again.

    A table reads cell by cell in HTML. As plain text it is `folded`, and reads across its wrapped cells.
    """
    found: list[tuple[str, bool]] = []
    for block in blocks:
        match block:
            case Paragraph(tone="alert") if refused := _REFUSED.fullmatch(block.text):
                found += [(refused[1], False), (refused[2], True), (refused[3], False)]
            case Paragraph() | Heading():
                found.append((block.text, False))
            case Lines():
                found += [(line, True) for line in block.lines]
            case Diagram():
                found.append(("\n".join(block.lines), False))
            case Figure():
                found.append((f"{block.title}\n{block.text}", False))
            case Grid():
                widths = _widths(block) if folded else []
                for row in (block.head, *block.rows):
                    found += [
                        (line, row is not block.head and column == block.copyable)
                        for pieces in (_folded(row, widths, block.copyable) if folded else [row])
                        for column, cell in enumerate(pieces)
                        for line in cell.split("\n")
                        if line
                    ]
    return found
