"""Opening the database at its newest schema, its transactions, and the locks that workers share."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Insert, event, inspect, text
from sqlalchemy.exc import DBAPIError, InterfaceError, NoResultFound, OperationalError
from sqlmodel import Session, create_engine

from ..engine import Refused
from . import postgres
from .times import forgive_damaged_times

REVISION = "0007"
_BUSY_SECONDS = 120
_LOCK_POLL = 0.05
_DEADLOCK, _STALE_SNAPSHOT = "40P01", "40001"
_CORRUPT = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
_CORRUPT_OR_MISSING = "XX001", "XX002", "42P01"
_NOTE = text("SELECT value FROM notes WHERE key = :name")
_PUT_NOTE = text(
    "INSERT INTO notes (key, value) VALUES (:name, :value) "
    "ON CONFLICT (key) DO UPDATE SET value = excluded.value WHERE notes.value <> excluded.value"
)
MEND = 'To mend it, move the home away and "adjudicator restore" a backup from before the damage.'


class NewerDatabase(Refused):
    """The tables are of a revision that this release does not know."""

    def __init__(self) -> None:
        super().__init__("This database was written by a later release of adjudicator. Upgrade to open it.")


class DamagedDatabase(Refused):
    """The file or the tables are damaged, and not merely a value in them."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The database is damaged: {cause}. {MEND}")


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.text_factory = lambda data: data.decode(errors="replace")  # Or damage passes for an outage.
    # The driver's own transactions leave reads and DDL outside them, so we issue BEGIN ourselves.
    connection.isolation_level = None
    # Each connection has a cache of its own, which another's commit empties. The system's cache serves all.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "cache_size=-500"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(
        "BEGIN" if connection.get_execution_options().get("reading") else "BEGIN IMMEDIATE"
    )


def _call_lock(connection: Connection, function: str, name: str) -> bool:
    number = int.from_bytes(hashlib.sha256(f"adjudicator {name}".encode()).digest()[:8], signed=True)
    return bool(connection.scalar(text(f"SELECT {function}(:number)"), {"number": number}))


class Database:
    """A home's SQLite file or PostgreSQL database, which is migrated when it is opened."""

    def __init__(
        self, place: Path | str, password: str = "", ca_file: Path | None = None, *, may_be_new: bool = True
    ) -> None:
        """`place` is a SQLite file or a PostgreSQL URL."""
        self.is_sqlite = isinstance(place, Path)
        if isinstance(place, Path):
            url, arguments = URL.create("sqlite", database=str(place)), {"timeout": _BUSY_SECONDS}
            self.engine = create_engine(url, connect_args=arguments, hide_parameters=True)
            forgive_damaged_times(self.engine)
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
            self._reader = self.engine.execution_options(reading=True)
        else:
            self.engine = postgres.open_engine(place, password, ca_file)
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")
        self.refusal = ""
        """Why nothing may be written yet."""
        self._locks: dict[str, Connection] = {}
        if (revision := self._revision()) is None and not may_be_new:
            self.close()
            raise DamagedDatabase("it is empty")
        if revision != REVISION:
            self._migrate()

    @contextmanager
    def writing(self, *, anyway: bool = False) -> Iterator[Session]:
        """One transaction. On SQLite it holds the only write lock: never wait on a network inside it."""
        if self.refusal and not anyway:
            raise Refused(self.refusal)
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def writing_at_one_moment(self) -> Iterator[Session]:
        """A transaction that sees nothing of what others commit meanwhile."""
        with Session(self.engine if self.is_sqlite else self._reader) as session, session.begin():
            yield session

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One snapshot, which holds up no writer."""
        with Session(self._reader, autoflush=False) as session:
            yield session

    @staticmethod
    def is_outage(error: BaseException) -> bool:
        """Is the database itself at fault: full, locked or unreachable?"""
        return isinstance(error, OperationalError | InterfaceError) and not Database.is_damage(error)

    @staticmethod
    def is_damage(error: BaseException) -> bool:
        """Has the database found its own pages unsound, or a table gone?"""
        cause = getattr(error, "orig", error)
        return (
            getattr(cause, "sqlite_errorcode", 0) & 0xFF in _CORRUPT
            or getattr(cause, "sqlstate", None) in _CORRUPT_OR_MISSING
            or (isinstance(cause, sqlite3.OperationalError) and str(cause).startswith("no such "))
        )

    @staticmethod
    def is_conflict(error: BaseException) -> bool:
        """Was a transaction undone to let another worker's through? Then it need only be run again."""
        return getattr(getattr(error, "orig", None), "sqlstate", None) in (_DEADLOCK, _STALE_SNAPSHOT)

    def take_turns(self, db: Session, name: str) -> None:
        """Wait for, and then hold up, other transactions that give this name. SQLite's do so anyway."""
        if not self.is_sqlite:
            _call_lock(db.connection(), "pg_advisory_xact_lock", name)

    @contextmanager
    def lock(self, name: str, wait: float = 0) -> Iterator[bool]:
        """PostgreSQL's lock across transactions. It lasts only as long as its connection: see `holds`."""
        end = time.monotonic() + wait
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            while not (mine := _call_lock(connection, "pg_try_advisory_lock", name)):
                if time.monotonic() >= end:
                    break
                time.sleep(_LOCK_POLL)
            if not mine:
                yield False
                return
            self._locks[name] = connection
            try:
                yield True
            finally:
                if self._locks.get(name) is connection:
                    del self._locks[name]
                try:
                    if not connection.invalidated:
                        _call_lock(connection, "pg_advisory_unlock", name)
                except DBAPIError:
                    connection.invalidate()

    def holds(self, name: str) -> bool:
        """Is a lock that was taken still ours?"""
        if self.is_sqlite:
            return True
        connection = self._locks.get(name)
        try:
            return bool(connection and not connection.invalidated and connection.scalar(text("SELECT 1")))
        except DBAPIError:
            return False

    def close(self) -> None:
        self.engine.dispose()

    def _revision(self) -> str | None:
        with self._reader.connect() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]

    def _migrate(self) -> None:
        from alembic import command  # Slow to import, and needed once per release.
        from alembic.config import Config

        if (self._revision() or "") > REVISION:
            raise NewerDatabase
        config = Config()
        config.set_main_option("script_location", str(files(__package__) / "migrations").replace("%", "%%"))
        with self.engine.connect() as connection:
            if self.is_sqlite:  # Rebuilding a table that others refer to fails while foreign keys are on.
                connection.connection.execute("PRAGMA foreign_keys=OFF")
            with connection.begin():
                if not self.is_sqlite:
                    _call_lock(connection, "pg_advisory_xact_lock", "migration")
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                if self.is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise RuntimeError("a migration broke a foreign key, and was undone")
            connection.invalidate()


def cause_of(error: BaseException) -> str:
    """The first line of the driver's own words on an outage. Later ones can quote a row."""
    return str(getattr(error, "orig", "")).partition("\n")[0]


@contextmanager
def naming_damage() -> Iterator[None]:
    """For a block that only reads rows, so that a value which cannot be read can only be damage."""
    try:
        yield
    except (ValueError, TypeError, NoResultFound):
        raise DamagedDatabase("a row cannot be read") from None
    except DBAPIError as error:
        if Database.is_damage(error):
            raise DamagedDatabase(cause_of(error)) from None
        raise


def check_pages(session: Session) -> None:
    """Raises if a SQLite file is unsound. PostgreSQL checks each page as it reads it."""
    connection = session.connection()
    with naming_damage():
        if connection.dialect.name != "sqlite":
            return
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise DamagedDatabase("some of its pages are unsound")
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise DamagedDatabase("some of its rows are missing")


def inserted(session: Session, statement: Insert, values: Mapping[str, Any]) -> int:
    """The new row's number."""
    key = session.connection().execute(statement, values).inserted_primary_key
    assert key
    return int(key[0])


def read_note(session: Session, key: str) -> str:
    return session.connection().scalar(_NOTE, {"name": key}) or ""


def write_note(session: Session, key: str, value: str) -> None:
    session.connection().execute(_PUT_NOTE, {"name": key, "value": value})
