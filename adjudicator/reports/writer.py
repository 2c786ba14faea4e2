"""Running template macros, the shared ones and a game's own, to fill a page with blocks."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

from ..audit.proofs import grouped
from ..engine.grammar.words import listing
from .blocks import Block, Grid, Heading, Headline, Lines, Page, Paragraph
from .compiling import compiled
from .fields import facts, parts, readable, spaced

SHARED = "adjudicator.templates"
_MARKS = "*+#^~"
# A macro's output is text with a placeholder for each block. No player can type this one.
_PLACEHOLDER = f"\0{secrets.token_hex(8)}"
_BREAK = re.compile(rf"{_PLACEHOLDER}:(\d+):|\n\s*\n")
_NUMBERED = re.compile(r"(bidder|player)(\d+)")
"""What a player went by before the seats were shared out."""
_writer: ContextVar["Writer"] = ContextVar("writer")


class _Environment(Environment):
    """Jinja, with a dictionary's keys taking precedence over its methods."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Stored events are dictionaries, and a field may be called `items` or `values`."""
        return (
            obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)
        )


def _text(value: object) -> str:
    return " ".join(str(value).split()) if value is not None else ""


def _cell(value: object) -> str:
    """A list in a cell is printed one item to a line."""
    return "\n".join(map(_text, value)) if isinstance(value, list | tuple) else _text(value)


def _place(block: Block) -> str:
    held = _writer.get().held
    held.append(block)
    return f"{_PLACEHOLDER}:{len(held) - 1}:"


def _table(rows: Iterable[Iterable[object]], head: Iterable[object] = (), copyable: int | None = None) -> str:
    cells = tuple(tuple(map(_cell, row)) for row in rows)
    return _place(Grid(cells, tuple(map(_text, head)), copyable)) if cells else ""


def _lines(lines: Iterable[object], form: bool = False) -> str:
    texts = tuple(map(_text, lines))
    return _place(Lines(texts, form)) if texts else ""


def _headline(text: object, weight: int = 1) -> str:
    writer = _writer.get()
    writer.page.headlines.append(Headline(weight, _text(text), writer.turn))
    return ""


def _so_far(kind: str, items: Iterable[str]) -> list[str]:
    """These items, after those of their kind that the page has told in this turn. One headline names all."""
    writer = _writer.get()
    told = writer.page.told.setdefault((kind, writer.turn), [])
    told += [item for item in items if item not in told]
    return told


def _note(text: str) -> str:
    notes = _writer.get().page.notes
    return notes.setdefault(text, f"({_MARKS[len(notes) % len(_MARKS)] * (1 + len(notes) // len(_MARKS))})")


def _plural(count: int, word: str, words: str = "") -> str:
    return f"{count} {word if count == 1 else words or word + 's'}"


def size_in_words(size: int) -> str:
    if size < 1000:
        return _plural(size, "byte")
    return f"{round(size / 1000)} kB" if size < 999_500 else f"{-(-size // 100_000) / 10:g} MB"


def _environment() -> Environment:
    environment = _Environment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.do"]
    )
    environment.globals.update(
        heading=lambda text: _place(Heading(_text(text))),
        alert=lambda text: _place(Paragraph(_text(text), "alert")),
        small=lambda text: _place(Paragraph(_text(text), "small")),
        link=lambda url: _place(Paragraph(_text(url), "link")),
        figure=_place,
        table=_table,
        lines=_lines,
        headline=_headline,
        so_far=_so_far,
        note=_note,
    )
    environment.filters.update(
        seat=lambda seat: _writer.get().seat_name(seat),
        listing=lambda items, last="and": listing([str(item) for item in items], last),
        time=lambda moment, year=False: _writer.get().time(moment, year),
        plural=_plural,
        size=size_in_words,
        grouped=grouped,
        facts=facts,
        parts=parts,
        readable=readable,
        spaced=spaced,
        count_in=lambda key, counts: counts[key],
        signed=lambda number: f"{number:+}" if number else "0",
    )
    return environment


@cache
def _macros(package: str, *folder: str) -> Mapping[str, Macro]:
    """Every macro in the folder's templates. They can call each other without importing.

    Each file is compiled by itself: all of them as one would take some 20 MB of memory.
    """
    home = files(package).joinpath(*folder)
    if not home.is_dir():
        return {}
    environment = _environment()
    names = dict(environment.globals)
    for file in sorted((file for file in home.iterdir() if file.name.endswith(".j2")), key=lambda f: f.name):
        template = compiled(environment, file.read_text("utf-8"))
        TemplateModule(template, context := template.new_context(names, shared=True))
        names.update(context.vars)
    return {name: value for name, value in names.items() if isinstance(value, Macro) and name[0] != "_"}


@cache
def _namespaces(package: str | None) -> tuple[Mapping[str, Macro], Mapping[str, Macro]]:
    """The judge's macros and the rules'. A game overrides only those of report.j2."""
    shared, game = _macros(SHARED, "letters"), _macros(package, "templates") if package else {}
    common = re.findall(r"macro (\w+)", files(SHARED).joinpath("letters", "report.j2").read_text("utf-8"))
    rules = {**{name: shared[name] for name in common}, **game}
    return {**shared, **{name: rules[name] for name in common}}, rules


class Writer:
    """Fills one page, with the judge's macros and those of one ruleset's `package`."""

    def __init__(
        self,
        package: str | None,
        seats: Mapping[str, Any],
        failed: Callable[[str, Exception], None] | None = None,
    ) -> None:
        """With `failed`, a fault in a game's template or map costs only its own part of the page."""
        self._failed = failed
        self.turn = ""
        self.time: Callable[..., str] = lambda moment, year=False: str(moment)
        self.page = Page()
        self.held: list[Block] = []
        self.seats = seats
        self.package = package
        self._judges, self._rules = _namespaces(package)

    def seat_name(self, seat: str | None) -> str:
        if seat and seat in self.seats:
            return str(self.seats[seat][0])
        numbered = _NUMBERED.fullmatch(seat or "")
        return f"{numbered[1].title()} {numbered[2]}" if numbered else seat or ""

    def has(self, macro: str) -> bool:
        """Have the rules such a macro?"""
        return macro in self._rules

    def glossary(self) -> dict[str, str]:
        """The judge's own terms, and what each means."""
        lines = str(self._judges["judge_terms"]()).strip().splitlines()
        return {term: meaning for term, _, meaning in (line.partition(": ") for line in lines)}

    def guard(self, part: str, write: Callable[[], None]) -> bool:
        try:
            write()
        except Exception as error:
            if self._failed is None:
                raise
            self._failed(part, error)
            return False
        return True

    def write(self, macro: str, /, *args: object, **kwargs: object) -> None:
        self._run(self._judges[macro], *args, **kwargs)

    def write_for_rules(self, macro: str, /, *args: object) -> None:
        self._run(self._rules[macro], *args)

    def _run(self, macro: Macro, /, *args: object, **kwargs: object) -> None:
        token = _writer.set(self)
        try:
            output = macro(*args, **kwargs)
        finally:
            _writer.reset(token)
        for number, piece in enumerate(_BREAK.split(output)):
            if number % 2 and piece:
                self.add(self.held[int(piece)])
            elif piece and piece.strip():
                self.add(Paragraph(_text(piece)))

    def add(self, block: Block) -> None:
        """Tables of one shape that follow each other become one, so events can add a row each."""
        blocks = self.page.blocks
        last = blocks[-1] if blocks else None
        if isinstance(block, Lines) and isinstance(last, Lines) and not (block.form or last.form):
            blocks[-1] = Lines(last.lines + block.lines)
            return
        if isinstance(block, Grid) and isinstance(last, Grid):
            shapes = [(grid.head, grid.copyable, len(grid.rows[0])) for grid in (last, block)]
            if shapes[0] == shapes[1]:
                blocks[-1] = Grid(last.rows + block.rows, last.head, last.copyable)
                return
        if isinstance(block, Heading):
            if block == next((b for b in reversed(blocks) if isinstance(b, Heading)), None):
                return
            if last == Heading(f"{self.turn} begins") and self.turn in block.text:
                blocks.pop()  # It would head nothing, and this heading names the turn too.
        blocks.append(block)
