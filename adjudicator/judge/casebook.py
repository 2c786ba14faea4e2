"""Gathering what one reader may see of a game, for its casebook on disk or on the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock

from ..audit.chain import sha256
from ..engine import Figure, Seat
from ..reports.blocks import Block
from ..reports.casebook.folder import Folder
from ..reports.casebook.material import Material
from ..reports.casebook.site import Memory, Site, Track, write_site
from ..reports.story import show_position
from .game import checkpoints
from .game.events import NamedFile
from .game.file_names import type_of
from .game.files import load_file
from .game.hosted import HostedGame
from .game.telling import new_writer
from .host import Host
from .hosting import view
from .updates import Attachment

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jsonl": "application/x-ndjson",
}
_CASEBOOKS_KEPT = 3


def _position(game: HostedGame, reader: Seat | None, call: int) -> Sequence[Block]:
    agenda, writer = game.agenda(), new_writer(game, None)
    if agenda and (save := checkpoints.kept(game, call) if call else agenda.save):
        writer.guard(
            "position", lambda: show_position(writer, agenda.ruleset, save.state.view(reader), reader)
        )
    return writer.page.blocks


def _own_orders(game: HostedGame, reader: Seat | None, seals: Sequence[str]) -> dict[str, str]:
    return {
        order["seal"]: order["text"] for order in game.ledger.seals.openings(seals) if order["seat"] == reader
    }


def _material(game: HostedGame, reader: Seat | None) -> Material:
    return Material(
        game=game.name,
        title=game.ruleset.title if game.ruleset else "",
        reader=reader,
        length=game.record.log.length,
        edition=game.record.log.model_dump_json(exclude={"seed", "hidden_secret"}),
        read_entries=lambda: list(game.ledger.entries(reader)),
        read_export=partial(game.ledger.export, reader),
        new_writer=partial(new_writer, game, None),
        own_orders=partial(_own_orders, game, reader),
        position=partial(_position, game, reader),
        read_file=lambda sent: (
            load_file(game, NamedFile(name=sent.name, size=sent.size, sha256=sent.sha256)).data
        ),
    )


def write_casebook(host: Host, name: str, seat: str | None, out: Path, track: Track = iter) -> str:
    """Gives the log's fault, or "" if it verifies."""
    with view(host, name, seat) as (game, reader):
        folder = Folder(out, game.name, reader)
        return write_site(_material(game, reader), folder, track)


@dataclass
class _Kept:
    """A casebook that has been read lately."""

    memory: Memory = field(default_factory=Memory)
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=_CASEBOOKS_KEPT)
def _kept(pin_of_game: str, reader: Seat | None) -> _Kept:
    return _Kept()


def casebook_map(game: HostedGame, reader: Seat | None, path: str) -> Figure | None:
    """One of the live casebook's maps, for the caller to draw once it has let go of the game."""
    return Site(_material(game, reader)).figure(path)


def casebook_file(game: HostedGame, reader: Seat | None, path: str, way_back: str = "") -> Attachment | None:
    """One file of the live casebook, such as `index.html` or `turns/3.html`; `None` if it has no such file.

    With `way_back`, each page links to that address as the game's own page.
    """
    kept = _kept(sha256(f"{game.name} {game.record.log.hidden_secret}"), reader)
    with kept.lock:
        data = Site(_material(game, reader), kept.memory, way_back).file(path)
    mime_type = type_of(path) if path.startswith("files/") else _TYPES.get(Path(path).suffix, type_of(path))
    return None if data is None else Attachment(path, mime_type, data)
