"""Commands that publish a game."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ..engine import Refused
from .app import ForSeat, Game, open_to_read

commands = typer.Typer()


@commands.command(rich_help_panel="Settling disputes")
def casebook(
    context: typer.Context,
    name: Game,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="A new or empty folder, or the one used for it before.")
    ],
    seat: ForSeat = None,
) -> None:
    """Write a game as a site that opens from disk: turns, maps, timeline, dice and rulings."""
    from rich.progress import track

    from ..judge.api import write_casebook

    out, console = out.expanduser(), Console(stderr=True)
    bar = partial(
        track, description="Turns", console=console, transient=True, disable=not console.is_terminal
    )
    fault = write_casebook(open_to_read(context).host, name, seat, out, bar)
    print(f"The casebook is written. Open {out / 'index.html'}")
    if seat:
        print("It holds that seat's secrets, so give it to that player only.")
    if fault:
        raise Refused(f"The log FAILED verification at {fault}. The casebook says so on every page.")
