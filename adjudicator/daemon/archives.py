"""The archives in a home: making one, and making it again when a restored judge meets the game's removal."""

import logging
from itertools import count
from pathlib import Path

from ..engine import Refused
from ..judge import api
from ..judge.api import Host, described
from ..store.changes import Changes
from ..store.database import read_note, write_note
from ..store.tables import GameRow

log = logging.getLogger(__name__)
ARCHIVE = "archive"


def _note_of(game: int) -> str:
    """It says that the game's archive is in the home, and so is lost with the machine."""
    return f"archived at home {game}"


def _free_folder(home: Path, name: str) -> Path:
    (home / ARCHIVE).mkdir(mode=0o700, exist_ok=True)
    folders = (home / ARCHIVE / (f"{name}~{n}" if n > 1 else name) for n in count(1))
    return next(folder for folder in folders if not folder.exists())


def is_at_home(home: Path, folder: Path) -> bool:
    return folder.resolve().is_relative_to((home / ARCHIVE).resolve())


def archive(host: Host, home: Path, name: str, out: Path | None) -> Path:
    """Gives the folder."""
    with api.view(host, name) as (game, _):
        note, out = _note_of(game.row.id), out or _free_folder(home, game.name)
    with host.database.writing() as db:
        write_note(db, note, "yes" if is_at_home(home, out) else "")
    try:
        api.archive(host, name, out)
    except Exception:
        with host.database.writing() as db:
            write_note(db, note, "")
        raise
    return out


def archive_again(host: Host, home: Path, page: Changes) -> None:
    """Before a page of the journal removes archived games, write the archives that the backup lacked."""
    notes = {row["key"]: row["value"] for row in page.rows.get("notes", [])}
    for (number,) in page.gone.get("games", []):
        with host.database.reading() as db:
            row, note = db.get(GameRow, number), _note_of(number)
            name = row.name if row and notes.get(note, read_note(db, note)) else ""
        if name:
            _write_again(host, home, name)


def _write_again(host: Host, home: Path, name: str) -> None:
    """One game whose rules are missing or broken must not keep the others from coming back."""
    folder = _free_folder(home, name)
    try:
        api.write_casebook(host, name, None, folder)
    except Exception as error:
        if isinstance(error, OSError) or host.database.is_outage(error):
            raise
        cause = error if isinstance(error, Refused) else described(error)
        log.warning("%s was archived after the backup, and cannot be archived again: %s", name, cause)
    else:
        log.info("%s was archived after the backup, and is archived again in %s", name, folder)
