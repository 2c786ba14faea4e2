"""What all commands share: the home option, printing, and reading a person's files and settings."""

import json
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..engine import File, Refused

if TYPE_CHECKING:
    from ..daemon.home import Home

Game = Annotated[str, typer.Argument(metavar="NAME", help="The game's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ForSeat = Annotated[str | None, typer.Option("--for", metavar="SEAT", help="Add what this seat may see.")]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting; may be repeated.")
]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("adjudicator"))
        raise typer.Exit


def options(
    context: typer.Context,
    home: Annotated[
        Path, typer.Option(envvar="ADJUDICATOR_HOME", metavar="DIR", help="The judge's folder.")
    ] = Path("~/.adjudicator"),
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A play-by-email referee: sealed orders, provable dice and turn reports."""
    context.obj = home.expanduser().absolute()


def open_home(context: typer.Context, *, to_change: bool = False) -> "Home":
    """With `to_change`, a restored judge catches up first, and what is changed goes into the journal."""
    from ..daemon.home import Home  # The database is slow to import, and several commands need none.
    from ..reports.compiling import kept_on

    home = Home(context.obj)
    context.call_on_close(home.close)
    context.with_resource(kept_on(home.cache))
    if to_change:
        home.journal.catch_up()
        home.journal.check()
        context.call_on_close(home.journal.keep)
    return home


def open_to_read(context: typer.Context) -> "Home":
    """For a command that shows games. It warns if this copy of the judge may not have the latest."""
    home = open_home(context)
    if cause := home.why_out_of_date():
        complain(f"This may be out of date. {cause}")
    return home


def complain(text: str) -> None:
    from rich.console import Console
    from rich.text import Text

    Console(stderr=True, soft_wrap=True).print(Text(text, style="red"))


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(
        *head,
        box=None,
        title=Text(title, style="bold") if title else None,
        title_justify="left",
        pad_edge=False,
    )
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console().print(table)


def read_bytes(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if str(path) == "-" else path.expanduser().read_bytes()
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


def open_file(name: str) -> File:
    return File.decode(Path(name).name, read_bytes(Path(name)))


def pairs(typed: Sequence[str] | None, form: str = "KEY=VALUE") -> dict[str, str]:
    found: dict[str, str] = {}
    for each in typed or ():
        key, equals, value = (part.strip() for part in each.partition("="))
        if not (key and equals):
            raise Refused(f'"{each}" should be written {form}.')
        if found.setdefault(key, value) != value:
            raise Refused(f'"{key}" is given twice.')
    return found
