"""The screen and the keyboard: printing a page, drawing its maps to files, and handing over unseen."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from tempfile import mkdtemp

from rich.console import Console
from rich.text import Text

from ..engine import Figure, fold
from ..judge.updates import Attachment
from ..reports.blocks import Block, Grid, Heading, Paragraph
from ..reports.plain import as_text

_WIPE = "\033[H\033[2J\033[3J"  # The last code empties the scrollback too.
_STYLES = {"alert": "yellow", "small": "dim"}
_QUIT = ("quit", "exit")


def _without_empty_columns(grid: Grid) -> Grid:
    used = [any(column) for column in zip_longest(*grid.rows)]
    return replace(
        grid, head=tuple(text if fill else "" for text, fill in zip(grid.head, used, strict=False))
    )


class Screen:
    """What the people at one keyboard see and type. Reading raises `EOFError` when they leave."""

    def __init__(self, people: int) -> None:
        self._console = Console(soft_wrap=True, highlight=False)
        self._maps: list[Path] = []
        self.is_live, self._shared = sys.stdin.isatty(), people > 1
        if self.is_live:
            with suppress(ImportError):
                import readline

                # The arrow keys must not bring back another seat's orders.
                readline.set_auto_history(not self._shared)

    def read(self, prompt: str) -> str:
        line = input(prompt).strip().removeprefix("\ufeff").encode(errors="replace").decode()
        if not self.is_live:
            print(line)
        if fold(line) in _QUIT:
            raise KeyboardInterrupt
        return line

    def hand_over(self, name: str, *, wipe: bool) -> None:
        """Nothing of the last seat's is left for the next to see."""
        if not (self.is_live and self._shared):
            return
        if wipe:
            input("\nPress Enter to clear the screen. ")
            print(_WIPE, end="", flush=True)
            self._drop_maps()
        self.read(f"\nPass the keyboard to {name}, and press Enter. ")

    def show(self, blocks: Sequence[Block]) -> None:
        if any(isinstance(block, Figure) for block in blocks):
            self._drop_maps()
        for block in blocks:
            shown = _without_empty_columns(block) if isinstance(block, Grid) else block
            style = _STYLES.get(block.tone, "") if isinstance(block, Paragraph) else ""
            text = as_text([shown]).rstrip()
            self._console.print(Text(f"\n{text}", style="bold cyan" if isinstance(block, Heading) else style))
            if isinstance(block, Figure):
                print(f"Map: {self._draw(block)}")

    def offer(self, attachment: Attachment) -> None:
        (path := self._folder / attachment.name).write_bytes(attachment.data)
        print(f"File: {path}")

    @cached_property
    def _folder(self) -> Path:
        return Path(mkdtemp(prefix="adjudicator-"))

    def _draw(self, figure: Figure) -> Path:
        """The name stays the same from turn to turn, so an open picture viewer follows the game."""
        from ..board import png

        self._maps.append(self._folder / f"map{len(self._maps) + 1 if self._maps else ''}.png")
        self._maps[-1].write_bytes(png(figure.svg))
        return self._maps[-1]

    def _drop_maps(self) -> None:
        while self._maps:
            self._maps.pop().unlink(missing_ok=True)
