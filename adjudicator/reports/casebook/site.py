"""A casebook's files, each made when it is asked for, and writing them all to a folder."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from importlib.resources import files
from itertools import zip_longest
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from ...audit.faults import Fault
from ...audit.verify import verify
from ...engine import Figure, listing
from ..blocks import Block, Grid
from ..luck import luck_of
from ..plain import numeric
from ..writer import SHARED, size_in_words
from .book import Book, Turn
from .charts import charts_of
from .checker import log_script, verifier_script
from .files import files_of
from .folder import Folder
from .material import Material
from .rulings import own_event
from .telling import Gist, Told, tell_turn
from .timeline import timeline_script

Track = Callable[[Sequence[Turn]], Iterable[Turn]]
"""Hands the turns back one by one, and may show progress."""
_ASSETS = {
    "assets/kit.css": "web/kit/kit.css",
    "assets/panzoom.js": "web/kit/panzoom.js",
    "assets/icon.svg": "web/kit/icon.svg",
    "assets/casebook.css": "casebook/casebook.css",
    "assets/search.js": "casebook/search.js",
    "assets/maps.js": "casebook/maps.js",
}
_TURN = re.compile(r"turns/([1-9]\d{0,8})\.html")
_FILE = re.compile(r"files/([0-9]{1,12})/")
_MAP = re.compile(r"maps/(\d{1,9})-[0-9a-f]{20}\.png")
_WIDTHS = (34, 42, 50, 60, 80)
"""A table is put in the first class of these that holds it, in characters. See casebook.css."""
_ALWAYS_FIT = 3
"""So many columns fit any phone."""
_PROSE = 11
"""The narrowest that a column of sentences may be. Only a longer word than this is ever broken."""


def _source(path: str) -> str:
    return files(SHARED).joinpath(*path.split("/")).read_text("utf-8")


def _least_width(grid: Grid, gutter: int) -> int:
    """The class of the room that the table needs, with its words unbroken."""
    if max(map(len, grid.rows)) <= _ALWAYS_FIT:
        return _WIDTHS[0]
    width = gutter
    for at, column in enumerate(zip_longest(*grid.rows, fillvalue="")):
        words = " ".join([*grid.head[at : at + 1], *column]).split()
        width += 2 + max(min(_PROSE, max(map(len, column))), min(_PROSE, max(map(len, words), default=0)))
    return next((each for each in _WIDTHS if width <= each), 2 * _WIDTHS[-1])


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: _source(f"casebook/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        numeric=numeric, least_width=_least_width, kind=lambda block: type(block).__name__
    )
    environment.tests.update(unbreakable=lambda text: any(len(word) > _PROSE for word in text.split()))
    environment.filters.update(thousands="{:,}".format, size=size_in_words)
    return environment


def _map_name(call: int, figure: Figure) -> str:
    """A map is named for what it shows, so it can be kept by a later edition and by a browser."""
    source = figure.drawing if isinstance(figure.drawing, str) else figure.drawing.source
    return f"maps/{call}-{hashlib.sha256(source.encode()).hexdigest()[:20]}.png"


def _drawn(figure: Figure) -> bytes:
    from ...board import png  # Drawing is slow to import, and many games have no map.

    return png(figure.svg)


@dataclass(frozen=True)
class Verdict:
    """The log's fault, or else what the verifier found."""

    fault: str = ""
    findings: Sequence[str] = ()
    caveats: str = ""


@dataclass
class Memory:
    """What has been worked out of one reader's casebook, for its next page and its next edition."""

    edition: str = ""
    book: Book | None = None
    verdict: Verdict | None = None
    gists: dict[int, tuple[object, Gist]] = field(default_factory=dict)
    """Each turn's, with what it was made from."""


class Site:
    """One edition of a casebook. A page costs only what it shows."""

    def __init__(self, material: Material, memory: Memory | None = None, way_back: str = "") -> None:
        """`way_back` is the address of the game's own page, where the casebook is served beside one."""
        self.material, self.memory, self.way_back = material, memory or Memory(), way_back
        self.maps: dict[str, Figure] = {}
        """Those that the pages made so far refer to."""
        if self.memory.edition != material.edition:
            self.memory.edition, self.memory.book, self.memory.verdict = material.edition, None, None
        self._pages: dict[str, Callable[[], str]] = {
            "index.html": self._index,
            "timeline.html": partial(self._page, "timeline"),
            "dice.html": self._dice,
            "rulings.html": partial(self._page, "rulings"),
            "verification.html": lambda: self._page("verification", findings=self.verdict().findings),
            "assets/entries.js": lambda: timeline_script(self.book, self._gists(), self._names),
            "assets/log.js": lambda: log_script(material.export),
            "assets/verify.js": verifier_script,
            f"{material.game}.jsonl": lambda: material.export,
            **{path: partial(_source, source) for path, source in _ASSETS.items()},
        }

    @property
    def book(self) -> Book:
        self.memory.book = self.memory.book or Book(self.material.read_entries())
        return self.memory.book

    @property
    def paths(self) -> list[str]:
        """All but the turns, the maps and the players' files."""
        return list(self._pages)

    def file(self, path: str) -> bytes | None:
        """`None` if the casebook has no such file."""
        if path in self._pages:
            return self._pages[path]().encode(errors="replace")
        if (found := _TURN.fullmatch(path)) and int(found[1]) <= len(self.book.turns):
            return self._turn(self.book.turns[int(found[1]) - 1]).encode(errors="replace")
        if (found := _FILE.match(path)) and (entry := self.book.entries.get(int(found[1]))):
            return next(
                (self.material.read_file(each) for each in files_of([entry]) if each.path == path), None
            )
        return _drawn(figure) if (figure := self.figure(path)) else None

    def figure(self, path: str) -> Figure | None:
        """The map at that path, not yet drawn."""
        if found := _MAP.fullmatch(path):
            self._position(int(found[1]))
        return self.maps.get(path)

    def verdict(self) -> Verdict:
        if self.memory.verdict is None:
            try:
                log = verify(self.material.export)
                self.memory.verdict = Verdict(findings=log.summary(), caveats=log.caveats())
            except Fault as error:
                self.memory.verdict = Verdict(fault=str(error))
        return self.memory.verdict

    @cached_property
    def _names(self) -> dict[str, str]:
        writer = self.material.new_writer()
        return {seat: writer.seat_name(seat) for seat in writer.seats}

    def _made_from(self, turn: Turn) -> object:
        """Later entries change a turn by undoing it, disputing it or opening its seals."""
        book, numbers = self.book, [entry["n"] for entry in turn.entries]
        marked = [number for number in numbers if number in book.void or number in book.disputed]
        calls = [entry for entry in turn.entries if entry["kind"] == "closed"]
        opened = [len(each.lines) for call in calls for each in book.calls.answers(call, None, lambda _: {})]
        return hash((turn.title, *numbers, 0, *marked, 0, *opened))

    def _tell(self, turn: Turn) -> Told:
        told = tell_turn(self.book, self.material, turn)
        self.memory.gists[turn.number] = self._made_from(turn), told.gist
        return told

    def _gist(self, turn: Turn) -> Gist:
        made_from, gist = self.memory.gists.get(turn.number) or (None, None)
        return gist if gist and made_from == self._made_from(turn) else self._tell(turn).gist

    def _gists(self) -> list[Gist]:
        return [self._gist(turn) for turn in self.book.turns]

    def _position(self, call: int | None) -> tuple[list[tuple[str, str]], list[Block]]:
        """Each map's file and title, and the rest."""
        blocks = () if call is None else self.material.position(call)
        maps = {_map_name(call or 0, block): block for block in blocks if isinstance(block, Figure)}
        self.maps |= maps
        rest: list[Block] = [block for block in blocks if not isinstance(block, Figure)]
        return [(name, figure.title) for name, figure in maps.items()], rest

    def _page(self, template: str, **values: Any) -> str:
        book, writer, verdict = self.book, self.material.new_writer(), self.memory.verdict or Verdict()
        return (
            _environment()
            .get_template(f"{template}.html.j2")
            .render(
                material=self.material,
                book=book,
                is_checked=self.memory.verdict is not None,
                fault=verdict.fault,
                caveats=verdict.caveats,
                page=template,
                root="../" if template == "turn" else "",
                way_back=self.way_back,
                written_at=book.turns[-1].entries[-1]["at"],
                said=lambda number: self._gist(book.turn_of[number]).texts.get(number, ""),
                names=self._names,
                name=writer.seat_name,
                seats=lambda seats: listing([writer.seat_name(seat) for seat in seats]),
                time=lambda moment: writer.time(moment, True),
                **values,
            )
        )

    def _turn(self, turn: Turn) -> str:
        position = self._position(self.book.call_after(turn))
        return self._page(
            "turn", turn=turn, told=self._tell(turn), position=position, files=files_of(turn.entries)
        )

    def _index(self) -> str:
        entries = self.book.entries.values()
        return self._page(
            "index",
            headlines=[gist.headline for gist in self._gists()],
            began=next((entry["data"] for entry in entries if own_event(entry) == "GameBegan"), None),
            ending=next((e for e in entries if e.get("event") == "Finished" and "to" not in e), None),
            position=self._position(0),
        )

    def _dice(self) -> str:
        writer, entries = self.material.new_writer(), self.book.entries.values()
        writer.write("luck", luck_of(entries))
        return self._page("dice", charts=charts_of(entries), luck=writer.page.blocks)


def write_site(material: Material, folder: Folder, track: Track = iter) -> str:
    """Gives the log's fault, or "" if it verifies. The pages are written either way, and say which."""
    site = Site(material)
    fault = site.verdict().fault

    def write(path: str) -> None:
        folder.write(path, site.file(path) or b"")
        while site.maps:
            name, figure = site.maps.popitem()
            if not folder.keeps(name):
                folder.write(name, _drawn(figure))

    for turn in track(site.book.turns):
        write(turn.path)
    for path in (*site.paths, *(each.path for each in files_of(site.book.entries.values()))):
        write(path)
    folder.sweep()
    return fault
