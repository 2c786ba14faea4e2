"""The command line."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from itertools import islice

import typer

from ..engine import Refused
from ..mail.transport import TransportError
from .app import complain, options

__all__ = ["main"]

_MODULES = (
    *("demo", "setup", "hosting", "upkeep", "backlog", "removing"),
    *("games", "inquiry", "publishing", "verifying", "checking", "playing"),
)


def _split_home(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words that name the home, wherever they stand, and the others."""
    home, others, left = list[str](), list[str](), iter(words)
    for word in left:
        if word == "--":
            others += [word, *left]
        elif word == "--home":
            home += [word, *islice(left, 1)]
        else:
            (home if word.startswith("--home=") else others).append(word)
    return home, others


def _in_order(words: Sequence[str]) -> list[str]:
    """People write `--home` after the command too, and `help COMMAND` for `COMMAND --help`."""
    home, others = _split_home(words)
    if home[-1:] == ["--home"]:  # It lacks its folder, and must not take the command for one.
        return home
    return [*home, *others[1:], "--help"] if others[:1] == ["help"] else [*home, *others]


def _command(words: Sequence[str]) -> str:
    return next(iter(_split_home(words)[1]), "")


def program(words: Sequence[str] = ()) -> typer.Typer:
    """The commands. A mail server or cron starts `deliver` and `run` all day, so they load no others."""
    # A traceback's local variables could hold sealed orders.
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(options)
    for name in ["hosting"] if _command(words) in ("deliver", "run") else _MODULES:
        app.add_typer(import_module(f".{name}", __package__).commands)
    return app


def main() -> None:
    # Loading makes many objects and a mail many short-lived ones, but there are almost no cycles to collect.
    gc.set_threshold(1_000_000 if _command(sys.argv[1:]) == "deliver" else 20_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):  # A name in a file may not exist in the terminal's charset.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        program(sys.argv[1:])(_in_order(sys.argv[1:]), prog_name="adjudicator")
    except (Refused, TransportError, OSError) as error:
        complain(str(error))
        sys.exit(1)
    except Exception as error:
        from ..store.database import DamagedDatabase, Database, cause_of

        if Database.is_damage(error):
            complain(str(DamagedDatabase(cause_of(error))))
            sys.exit(1)
        if not Database.is_outage(error):
            raise
        complain(f"The database failed: {cause_of(error)}")
        sys.exit(1)
