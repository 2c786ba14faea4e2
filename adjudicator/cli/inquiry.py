"""Asking a game's log the questions that players can ask by mail."""

from typing import Annotated

import typer

from .app import ForSeat, Game, open_to_read

commands = typer.Typer()
_PANEL = "Settling disputes"


def _ask(context: typer.Context, name: str, question: str, seat: str | None = None) -> None:
    from ..judge import api

    print(api.ask(open_to_read(context).host, name, question.strip(), seat), end="")


@commands.command(rich_help_panel=_PANEL)
def search(
    context: typer.Context,
    name: Game,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="All must occur.")] = None,
    seat: Annotated[str, typer.Option(help="Only entries that name this seat.")] = "",
    turn: Annotated[str, typer.Option(help="Only this turn.")] = "",
    kind: Annotated[str, typer.Option(help="roll, event, asked, closed, or an event's name.")] = "",
    reader: ForSeat = None,
) -> None:
    """Find entries of a game's log."""
    filters = [f'{key}="{value}"' for key, value in (("seat", seat), ("turn", turn), ("kind", kind)) if value]
    _ask(context, name, " ".join(["search log", *filters, *(words or ())]), reader)


@commands.command(rich_help_panel=_PANEL)
def why(
    context: typer.Context,
    name: Game,
    entry: Annotated[
        list[str], typer.Argument(metavar="[roll] NUMBER", help="An entry's number, or a roll's.")
    ],
    reader: ForSeat = None,
) -> None:
    """The orders, rule, figures and rolls behind an entry."""
    _ask(context, name, " ".join(["why", *entry]), reader)


@commands.command(rich_help_panel=_PANEL)
def mails(
    context: typer.Context, name: Game, seat: Annotated[str, typer.Option(help="Only this seat's.")] = ""
) -> None:
    """When each recent mail arrived, how its sender was known, and what became of it."""
    _ask(context, name, f"mails from {seat}" if seat else "mails")


@commands.command(rich_help_panel=_PANEL)
def luck(context: typer.Context, name: Game, reader: ForSeat = None) -> None:
    """Each seat's rolls against expectation."""
    _ask(context, name, "luck", reader)


@commands.command(rich_help_panel=_PANEL)
def state(
    context: typer.Context,
    name: Game,
    path: Annotated[str, typer.Argument(metavar="[PATH]", help="Such as status.france.")] = "",
    reader: ForSeat = None,
    call: Annotated[int, typer.Option(metavar="NUMBER", min=0, help="As that call closed.")] = 0,
) -> None:
    """A game's public state, by the paths that a moderator adjusts."""
    _ask(context, name, f"show state {path} at call {call}" if call else f"show state {path}", reader)
