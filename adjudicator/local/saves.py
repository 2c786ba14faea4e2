"""The file that `play --save` keeps: a judge's database that holds one game, and its own key."""

import json
import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..engine import File, Model, Refused, Ruleset, Seat
from ..engine.agenda.save import Save

SUFFIX = ".game"
SECRET = "terminal secret"
"""The note that holds the key. It also tells a saved game from any other database."""
_SQLITE = b"SQLite format 3\0"


class _FirstHeader(Model):
    """What a file of the first format, which is JSON, holds beside the engine's save."""

    format: Literal["adjudicator play 1"]
    ruleset: str
    seed: str
    rolls: int = 0
    hidden_rolls: int = 0
    unread: dict[Seat, list[dict[str, Any]]]


class FirstFormat(NamedTuple):
    """A game from a file of the first format, which has no log."""

    save: Save
    seed: str
    unread: dict[Seat, list[dict[str, Any]]]


def usual_folder() -> Path:
    data = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA") or "~/.local/share"
    return Path(data).expanduser() / "adjudicator" / "games"


def new_file(folder: Path, ruleset: str) -> Path:
    files = (folder / f"{ruleset}-{number}{SUFFIX}" for number in count(1))
    return next(file for file in files if not file.exists())


def damaged(path: Path) -> Refused:
    return Refused(f"{path} is not a saved game, or is damaged. It was left as it is.")


def ruleset_of(path: Path) -> str:
    """The name of a saved game's ruleset, which is found without opening the game."""
    try:
        if not (data := path.read_bytes()).startswith(_SQLITE):
            return str(json.loads(File.decode(path.name, data).text)["ruleset"])
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as saved:
            ((name,),) = saved.execute("SELECT ruleset FROM games, notes WHERE key = ?", (SECRET,))
    except (OSError, ValueError, LookupError, TypeError, RecursionError, sqlite3.Error):
        raise damaged(path) from None
    return str(name)


def require_ruleset(path: Path, found: str, ruleset: Ruleset[Any]) -> None:
    if found != ruleset.name:
        raise Refused(f"{path} holds a game of {found}, not {ruleset.name}.")


def load(path: Path, ruleset: Ruleset[Any], database: Path) -> FirstFormat | None:
    """Copy a saved game to `database`, or else give the game of a file in the first format."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    try:
        if not data.startswith(_SQLITE):
            return _first_format(path, data, ruleset)
        database.write_bytes(data)
        with closing(sqlite3.connect(database)) as copy:
            ((sound,),) = copy.execute("PRAGMA quick_check(1)")
            ((name,),) = copy.execute("SELECT ruleset FROM games, notes WHERE key = ?", (SECRET,))
        if sound != "ok":
            raise damaged(path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, sqlite3.Error):
        raise damaged(path) from None
    require_ruleset(path, name, ruleset)
    return None


def _first_format(path: Path, data: bytes, ruleset: Ruleset[Any]) -> FirstFormat:
    fields = json.loads(File.decode(path.name, data).text)
    raw = fields.pop("save")
    header = _FirstHeader.model_validate(fields)
    require_ruleset(path, header.ruleset, ruleset)
    seed = f"{header.seed} {header.rolls} {header.hidden_rolls}"
    return FirstFormat(Save.from_data(ruleset, raw), seed, header.unread)


def keep(database: Path, path: Path) -> None:
    """The file is replaced whole, so a crash leaves the last save."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(database)) as source:
        source.execute("VACUUM INTO ?", (str(draft),))
    draft.replace(path)
