"""Noting every row that changes, gathering those rows, and making the same changes in another database.

Triggers do the noting, so no statement anywhere can change a row unnoticed.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, String, Table, cast, exists, func, insert, text, tuple_
from sqlmodel import Session, col, delete, or_, select

from .database import REVISION, NewerDatabase, read_note, write_note
from .tables import ChangeRow, LetterRow, MailRow, NoteRow, PartRow, Row

WATCHED = "journal watches"
"""The note that names the revision whose tables have their triggers."""
_OWN_NOTES = "{0}.key IN ('key', 'oauth', 'fetched', 'failing', 'reading error') OR {0}.key LIKE 'journal %'"
"""These are about one copy of a judge, and must not pass to another."""
_QUIET = "games", "notes"
"""A tick that does nothing rewrites these, so their changes wait for some other."""
_KEYS_AT_ONCE = 200
_ANY_LOUD = select(or_(exists().where(col(ChangeRow.name).not_in(_QUIET)), exists().select_from(PartRow)))

Values = dict[str, Any]


@dataclass
class Changes:
    """By table: the rows as they now are, and the keys of those that are gone."""

    rows: dict[str, Iterable[Values]] = field(default_factory=dict)
    gone: dict[str, list[list[Any]]] = field(default_factory=dict)

    def dump(self) -> bytearray:
        """Deflated JSON. It is made row by row, since letters with maps would take much memory at once."""
        packer, data = zlib.compressobj(1), bytearray()
        for piece in self._pieces():
            data += packer.compress(piece)
        data += packer.flush()
        return data

    def _pieces(self) -> Iterator[bytes]:
        """The JSON of `[REVISION, rows, gone]`."""
        yield f'["{REVISION}", {{'.encode()
        for number, (table, rows) in enumerate(self.rows.items()):
            yield f'{", " if number else ""}"{table}": ['.encode()
            for at, row in enumerate(rows):
                yield f"{', ' if at else ''}{json.dumps(row, default=_as_json)}".encode()
            yield b"]"
        yield f"}}, {json.dumps(self.gone)}]".encode()

    @classmethod
    def load(cls, data: bytes | bytearray) -> "Changes":
        revision, rows, gone = json.loads(zlib.decompress(data), object_hook=_from_json)
        if revision > REVISION:
            raise NewerDatabase
        return cls(rows, gone)


def _as_json(value: bytes | datetime) -> dict[str, str]:
    return (
        {"$time": value.isoformat()} if isinstance(value, datetime) else {"$bytes": b64encode(value).decode()}
    )


def _from_json(value: Values) -> object:
    if "$time" in value:
        return datetime.fromisoformat(value["$time"])
    return b64decode(value["$bytes"]) if "$bytes" in value else value


@cache
def _tables() -> list[Table]:
    return [table for table in Row.metadata.sorted_tables if table.name not in ("changes", "parts")]


def _noting(table: Table, array: str, rows: Sequence[str]) -> str:
    """The statement that notes the key of the `OLD` row, the `NEW` one, or both."""
    selects = []
    for row in rows:
        key = ", ".join(f'{row}."{column.name}"' for column in table.primary_key)
        unless = f" WHERE NOT ({_OWN_NOTES.format(row)})" if table.name == "notes" else ""
        selects.append(f"SELECT '{table.name}', CAST({array}({key}) AS TEXT){unless}")
    return f"INSERT INTO changes (name, key) {' UNION '.join(selects)};"


def _triggers() -> Iterator[tuple[str, Table, str, list[str]]]:
    for table in _tables():
        for event, rows in ("INSERT", ["NEW"]), ("UPDATE", ["OLD", "NEW"]), ("DELETE", ["OLD"]):
            yield f"note_{event.lower()}_{table.name}", table, event, rows


def unwatch(db: Session) -> None:
    connection = db.connection()
    for name, *_ in _triggers():
        is_sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql(
            f"DROP TRIGGER IF EXISTS {name}" if is_sqlite else f"DROP FUNCTION IF EXISTS {name} CASCADE"
        )
    db.exec(delete(NoteRow).where(col(NoteRow.key) == WATCHED))


def is_watched(db: Session) -> bool:
    return read_note(db, WATCHED) == REVISION


def watch(db: Session) -> None:
    """Give every table its triggers. A migration may have added a table, or rebuilt one without them."""
    unwatch(db)
    connection = db.connection()
    for name, table, event, rows in _triggers():
        trigger = f"CREATE TRIGGER {name} AFTER {event} ON {table.name} FOR EACH ROW"
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql(f"{trigger} BEGIN {_noting(table, 'json_array', rows)} END")
        else:
            body = f"BEGIN {_noting(table, 'json_build_array', rows)} RETURN NULL; END"
            connection.execute(
                text(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
            )
            connection.exec_driver_sql(f"{trigger} EXECUTE FUNCTION {name}()")
    write_note(db, WATCHED, REVISION)


def are_waiting(db: Session) -> bool:
    """Is there anything of weight that the mailbox does not yet hold?"""
    return bool(db.connection().scalar(_ANY_LOUD))


def are_waiting_for(db: Session, letters: Collection[int]) -> bool:
    """Could these letters tell of something that the mailbox does not yet hold?"""
    theirs = col(ChangeRow.name) == "letters", col(ChangeRow.key).in_([f"[{each}]" for each in letters])
    return bool(db.connection().scalar(select(or_(exists().where(*theirs), exists().select_from(PartRow)))))


def _in_batches(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (values[start : start + _KEYS_AT_ONCE] for start in range(0, len(values), _KEYS_AT_ONCE))


def in_state(
    db: Session, table: type[MailRow | LetterRow], numbers: Collection[int], state: str
) -> Iterator[int]:
    """Those of the mails, or of the letters, that are in that state."""
    for some in _in_batches(list(numbers)):
        rows = db.connection().execute(select(table.id, table.state).where(col(table.id).in_(some)))
        yield from [number for number, its_state in rows if its_state == state]


def _key(table: Table, row: Values) -> tuple[Any, ...]:
    return tuple(row[column.name] for column in table.primary_key)


def _among(table: Table, keys: Sequence[Sequence[Any]]) -> Any:
    """The first column is named by itself too, or SQLite would read the whole table."""
    first = next(iter(table.primary_key)).in_({key[0] for key in keys})
    return first & tuple_(*table.primary_key).in_(list(map(tuple, keys))) if len(keys[0]) > 1 else first


def noted(db: Session) -> dict[str, list[tuple[Any, ...]]]:
    """By table, the keys of the rows that have changed since the last `take`."""
    keys: dict[str, list[tuple[Any, ...]]] = {}
    for name, key in db.exec(select(ChangeRow.name, ChangeRow.key).distinct()):
        keys.setdefault(name, []).append(tuple(json.loads(key)))
    return keys


def _read(
    db: Session, table: Table, keys: Sequence[Sequence[Any]], columns: Iterable[Any]
) -> Iterator[Values]:
    for some in _in_batches(keys):
        query = table.select().with_only_columns(*columns).where(_among(table, some))
        yield from map(dict, db.connection().execute(query).mappings())


def take(db: Session) -> Changes:
    """All that has changed since the last call. The session must see one moment throughout.

    The rows are read only as they are dumped, which must be done once, and in the same session.
    """
    keys, changes = noted(db), Changes()
    db.exec(delete(ChangeRow))
    for table in (each for each in _tables() if each.name in keys):
        left = {_key(table, row) for row in _read(db, table, keys[table.name], table.primary_key)}
        changes.rows[table.name] = _read(db, table, keys[table.name], table.c)
        changes.gone[table.name] = list(map(list, set(keys[table.name]) - left))
    return changes


def _free_names(connection: Connection, table: Table, keys: Sequence[Sequence[Any]]) -> None:
    """One row may have taken another's unique name, and which was first is not known."""
    number = cast(next(iter(table.primary_key)), String)
    if placeholders := {column.name: "\n" + number for column in table.c if column.unique}:
        for some in _in_batches(keys):
            connection.execute(table.update().where(_among(table, some)).values(placeholders))


def _put(connection: Connection, table: Table, rows: Iterable[Values]) -> None:
    """A row from an earlier revision lacks the columns that were added since, which get their defaults."""
    for row in rows:
        values = {name: value for name, value in row.items() if name in table.c}
        mine = (column == values[column.name] for column in table.primary_key)
        if not connection.execute(table.update().where(*mine), values).rowcount:
            connection.execute(insert(table), values)


def are_covered_by(db: Session, changes: Changes) -> bool:
    """Would they overwrite every row that has changed here? If not, they were made in some other copy."""
    tables = {table.name: table for table in _tables()}
    theirs = {(name, tuple(key)) for name, keys in changes.gone.items() for key in keys}
    theirs |= {(name, _key(tables[name], row)) for name in tables for row in changes.rows.get(name, [])}
    return all(
        (name, tuple(json.loads(key))) in theirs
        for name, key in db.exec(select(ChangeRow.name, ChangeRow.key))
    )


def make(db: Session, changes: Changes) -> None:
    """Rows are put in before those that refer to them, and removed after."""
    connection, tables = db.connection(), _tables()
    for table in tables:
        rows, gone = changes.rows.get(table.name, []), changes.gone.get(table.name, [])
        _free_names(connection, table, [*gone, *(_key(table, row) for row in rows)])
        _put(connection, table, rows)
    for table in reversed(tables):
        for keys in _in_batches(changes.gone.get(table.name, [])):
            connection.execute(table.delete().where(_among(table, keys)))
    db.exec(delete(ChangeRow))


def count_on(db: Session) -> None:
    """After rows are put in with their numbers, PostgreSQL must be told where to count on from."""
    for table in Row.metadata.sorted_tables if db.connection().dialect.name != "sqlite" else ():
        if "id" in table.c:
            counter = func.pg_get_serial_sequence(table.name, "id")
            db.exec(select(func.setval(counter, func.max(table.c.id))))
