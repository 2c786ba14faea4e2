"""One file that holds a whole judge, and bringing a judge back from it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomli_w
from sqlalchemy import StaticPool, delete, insert, text
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine, select

from ..engine import File, Refused
from ..judge.api import Host, Transaction, wall_clock
from ..store import changes, postgres
from ..store.database import REVISION, Database, check_pages, naming_damage, read_note, write_note
from ..store.tables import ChangeRow, GameRow, MailRow, NoteRow, PartRow, Row
from . import backup_file
from .archives import ARCHIVE
from .damage import damaged_rows
from .home import CONFIG, DATABASE, KEY, Home, make_folder, open_host, read_config, write_secret
from .journal import FAULT, LONGEST_WAIT, RESTORED, Superseded, position_of

_TABLES = "tables.db"
"""A SQLite file whichever database it came from, so that a later release can migrate it."""
_BYTES_AT_ONCE = 4_000_000
LAST_BACKUP = "journal page of last backup"


@dataclass
class BackedUp:
    """What the host should know of a backup that has been made."""

    left_out: list[Path]
    """The files that the configuration names outside the home."""
    damage: list[str]
    last_kept_as: Path | None
    """Where the backup from before that damage is."""


@dataclass
class Restored:
    """What came back from a backup."""

    unfinished: int
    """How many games were in play."""
    damage: list[str]
    missing: list[Path] = field(default_factory=list)
    """The files that the configuration names, and that this machine lacks."""


class _Snapshot(NamedTuple):
    """One moment's rows as a SQLite file that is made in memory, their damage, and their journal's page."""

    tables: bytes
    damage: list[str]
    mark: str


def _copy(source: Session, target: Session) -> None:
    for table in Row.metadata.sorted_tables:
        batch, size = [], 0
        query = table.select().execution_options(yield_per=20 if "sealed" in table.c else 1000)
        for row in source.connection().execute(query).mappings():
            batch.append(dict(row))
            size += 500 + len(row.get("sealed") or b"")
            if size > _BYTES_AT_ONCE:
                target.connection().execute(insert(table), batch)
                batch, size = [], 0
        if batch:
            target.connection().execute(insert(table), batch)


@contextmanager
def _scratch_folder(folder: Path) -> Iterator[Path]:
    """A private folder on the same disk as `folder`, so that finished files can be moved into place."""
    with TemporaryDirectory(prefix=".adjudicator-", dir=folder) as name:
        yield Path(name)


def _put(draft: Path, place: Path) -> None:
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(place)
    folder = os.open(place.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _snapshot(home: Home) -> _Snapshot:
    with closing(sqlite3.connect(":memory:")) as memory:
        engine = create_engine(
            "sqlite://", creator=lambda: memory, poolclass=StaticPool, hide_parameters=True
        )
        Row.metadata.create_all(engine)
        with Session(engine) as copy, copy.begin():
            copy.connection().execute(text("CREATE TABLE alembic_version (version_num TEXT PRIMARY KEY)"))
            copy.connection().execute(text("INSERT INTO alembic_version VALUES (:it)"), {"it": REVISION})
            with home.host.database.reading() as source, naming_damage():
                with home.lock("journal", LONGEST_WAIT) as mine:  # The moment must not fall inside a page.
                    if not mine:
                        raise Refused("Another process has been using the journal for too long. Try again.")
                    read_note(source, RESTORED)
                check_pages(source)
                _copy(source, copy)
            damage = damaged_rows(copy, home.host.vault)
            mark = position_of(copy).mark
        return _Snapshot(memory.serialize(), damage, mark)


def _require_free(home: Home, file: Path, passphrase: str) -> None:
    """Only an older backup of this judge may be written over."""
    if not file.parent.is_dir():
        raise Refused(f"There is no folder {file.parent}.")
    if file.is_dir():
        raise Refused(f"{file} is a folder. Name a file, such as {file / 'judge.zip'}.")
    own = (home.path / CONFIG, home.path / KEY, home.path / DATABASE, *home.config.named_files(home.path))
    if file.resolve() in [path.resolve() for path in own]:
        raise Refused(f"The judge needs {file}. Name a new file to hold the backup, such as judge.zip.")
    if file.exists():
        try:
            is_ours = backup_file.read(file, lambda: passphrase).get(KEY) == (home.path / KEY).read_bytes()
        except Refused as refusal:
            raise Refused(f"{refusal} It is left alone: move it away, or name another file.") from None
        if not is_ours:
            raise Refused(f"{file} is another judge's backup, so it is left alone.")


def _is_in(home: Home, path: Path) -> bool:
    return path.is_relative_to(home.path) and ".." not in path.relative_to(home.path).parts and path.is_file()


def _is_shut_archive(home: Home, path: Path) -> bool:
    return path.is_relative_to(home.path / ARCHIVE) and not os.access(path, os.R_OK | os.X_OK)


def back_up(home: Home, file: Path, passphrase: str) -> BackedUp:
    """Sound games are saved even if others are damaged, but never over the backup that could mend those."""
    if home.why_out_of_date() == str(Superseded()):
        raise Refused(
            "Another copy of this judge has taken over, and a backup of this one could not catch up with it. "
            "Nothing is saved. Back up the judge that now runs."
        )
    _require_free(home, file, passphrase)
    if shut := next((path for path in home.owned_by_others() if _is_shut_archive(home, path)), None):
        raise Refused(f'{shut} cannot be read, so nothing is saved. "adjudicator health" says what to do.')
    tables, damage, mark = _snapshot(home)  # First, so that a game which is archived meanwhile is not missed.
    named = home.config.named_files(home.path)
    archived = (path for path in (home.path / ARCHIVE).rglob("*") if path.resolve() != file.resolve())
    kept = [path for path in (home.path / CONFIG, home.path / KEY, *named, *archived) if _is_in(home, path)]
    files = {path.relative_to(home.path).as_posix(): path.read_bytes() for path in kept} | {_TABLES: tables}
    sound = file.with_name(f"{file.name}.before-damage")
    keeps_last = damage and file.exists() and not sound.exists()
    backup_file.write(file, files, passphrase, sound if keeps_last else None)
    with suppress(DBAPIError), home.host.database.writing(anyway=True) as db:  # The home's disk may be full.
        write_note(db, LAST_BACKUP, mark)
    left_out = [path for path in named if path not in kept]
    return BackedUp(left_out, damage, sound if damage and sound.exists() else None)


def _make_parents(folder: Path, name: str) -> None:
    for parent in reversed(Path(name).parents):
        (folder / parent).mkdir(0o700, exist_ok=True)


def _unpack(file: Path, folder: Path, passphrase: Callable[[], str]) -> list[str]:
    files = backup_file.read(file, passphrase)
    if not {_TABLES, CONFIG, KEY} <= set(files):
        raise Refused(f"{file} is damaged, or is not a backup of a judge.")
    for name, data in files.items():
        _make_parents(folder, name)
        (folder / name).touch(0o600)
        (folder / name).write_bytes(data)
    return [name for name in files if name != _TABLES]


def _would_replace_archive(unpacked: Path, home: Path, name: str) -> bool:
    is_there = name.startswith(f"{ARCHIVE}/") and (home / name).exists()
    return is_there and (home / name).read_bytes() != (unpacked / name).read_bytes()


def _name_database(folder: Path, url: str) -> None:
    try:
        if url:
            postgres.parse(url)
    except ValueError as error:
        raise Refused(f"--database: {error}") from None
    settings = File.decode(CONFIG, (folder / CONFIG).read_bytes()).toml()
    (folder / CONFIG).unlink()
    write_secret(folder / CONFIG, tomli_w.dumps(settings | {"database": url}))


def _load(host: Host, tables: Path) -> Restored:
    """One transaction: no worker can see these games without the note that they must catch up."""
    with closing(Database(tables)) as backup, backup.reading() as source, host.database.writing() as db:
        if db.exec(select(GameRow.id).limit(1)).first() or db.exec(select(MailRow.id).limit(1)).first():
            raise Refused(
                "That database is in use. Name an empty one with --database URL, or --database sqlite."
            )
        changes.unwatch(db)
        for table in NoteRow, ChangeRow, PartRow:
            db.exec(delete(table))
        _copy(source, db)
        changes.count_on(db)
        for note in changes.WATCHED, FAULT, LAST_BACKUP:
            write_note(db, note, "")
        write_note(db, RESTORED, host.clock().isoformat())
        games = Transaction(host, db).peek_at_sound(db.exec(select(GameRow.id)).all())
        unfinished = sum(game.record.phase != "finished" for game in games)
        return Restored(unfinished, damaged_rows(source, host.vault))


def restore(
    file: Path,
    home: Path,
    passphrase: Callable[[], str],
    database: str | None = None,
    clock: Callable[[], datetime] = wall_clock,
) -> Restored:
    """`database` replaces the backup's setting. The next run catches up."""
    if any((home / name).exists() for name in (CONFIG, DATABASE, f"{DATABASE}-wal")):
        raise Refused(
            f"There is a judge in {home} already. Stop it and move that folder away, or use --home."
        )
    make_folder(home)
    with _scratch_folder(home) as unpacked:
        names = _unpack(file, unpacked, passphrase)
        if (home / KEY).exists() and (home / KEY).read_bytes() != (unpacked / KEY).read_bytes():
            raise Refused(f"{home / KEY} is another judge's key. Move it away first.")
        if taken := next((name for name in names if _would_replace_archive(unpacked, home, name)), None):
            raise Refused(f"{home / taken} is not the one in the backup. Move its folder away first.")
        if database is not None:
            _name_database(unpacked, database)
        config = read_config(unpacked)
        if not config.database:
            (unpacked / DATABASE).touch(0o600)
            names.append(DATABASE)
        host = open_host(unpacked, config, clock, is_new=True)
        with closing(host.database):
            done = _load(host, unpacked / _TABLES)
        # The configuration goes last, since it is what makes the folder a judge.
        for name in sorted(names, key=lambda name: name == CONFIG):
            _make_parents(home, name)
            _put(unpacked / name, home / name)
    done.missing = [path for path in config.named_files(home) if not path.is_file()]
    return done
