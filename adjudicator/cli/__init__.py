"""The command line."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

import typer

from ..engine import Refused
from ..mail.transport import TransportError
from .app import complain, options

__all__ = ["main"]

_MODULES = (
    *("demo", "setup", "hosting", "upkeep", "backlog", "removing"),
    *("games", "inquiry", "publishing", "verifying", "checking", "playing"),
)


def _command(words: Sequence[str]) -> str:
    first, *rest = words or [""]
    return (
        _command(rest[1:]) if first == "--home" else _command(rest) if first.startswith("--home=") else first
    )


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
        program(sys.argv[1:])(prog_name="adjudicator")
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
