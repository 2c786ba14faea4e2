"""The pieces of a letter. Templates make them, and the plain and HTML parts both lay them out."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ..engine import Figure


@dataclass(frozen=True)
class Paragraph:
    """Running text, which may be wrapped anywhere."""

    text: str
    tone: str = ""
    """`alert` for what the reader must act on, `small` for notes, `link` for an address of the page."""


@dataclass(frozen=True)
class Heading:
    """The title of the blocks that follow it."""

    text: str


@dataclass(frozen=True)
class Lines:
    """Order text, a line each, which a player may rightly copy."""

    lines: tuple[str, ...]
    form: bool = False


@dataclass(frozen=True)
class Grid:
    """A table, with a row of headings if it has a `head`."""

    rows: tuple[tuple[str, ...], ...]
    head: tuple[str, ...] = ()
    copyable: int | None = None
    """The column that holds order text."""


@dataclass(frozen=True)
class Diagram:
    """Lines that are laid out already, such as a map drawn in characters."""

    lines: tuple[str, ...]


Block: TypeAlias = Paragraph | Heading | Lines | Grid | Diagram | Figure


class Headline(NamedTuple):
    """A bid for a letter's subject."""

    weight: int
    text: str
    turn: str


@dataclass
class Page:
    """A letter or a report, before it is laid out."""

    blocks: list[Block] = field(default_factory=list)
    headlines: list[Headline] = field(default_factory=list)
    told: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    """What several events share one headline for, by its kind and turn."""
    notes: dict[str, str] = field(default_factory=dict)
    """Footnotes, each with its mark."""

    @property
    def headline(self) -> Headline:
        """The weightiest, and of those the last."""
        return max(reversed(self.headlines), key=lambda each: each.weight, default=Headline(0, "", ""))

    def head_at(self, place: int, text: str) -> None:
        """Give the blocks from there on a heading, unless they open with one."""
        if not isinstance(self.blocks[place], Heading):
            self.blocks.insert(place, Heading(text))
