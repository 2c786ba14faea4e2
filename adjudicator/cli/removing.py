"""Commands that remove things for good: a finished game, and an address."""

from pathlib import Path
from typing import Annotated

import typer

from .app import Game, open_home

commands = typer.Typer()
_PANEL = "Looking after a judge"


@commands.command(rich_help_panel=_PANEL)
def archive(
    context: typer.Context,
    name: Game,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new or empty folder. Default: archive/GAME in the home."),
    ] = None,
) -> None:
    """Write a finished game's log and casebook to a folder, and remove the game, freeing its name."""
    from ..daemon import archives
    from ..store.removal import compact

    home = open_home(context, to_change=True)
    home.journal.keep()  # A restore must have the whole game before it meets the removal.
    folder = archives.archive(home.host, home.path, name, out and out.expanduser())
    print(f"{name} is archived in {folder}, and its name is free.")
    if archives.is_at_home(home.path, folder):
        print("Your next backup will hold that folder. A restore from an earlier one writes it again.")
    else:
        print("No backup holds that folder, so keep a copy.")
    home.journal.keep()
    compact(home.host.database)


@commands.command(rich_help_panel=_PANEL)
def forget(
    context: typer.Context, address: Annotated[str, typer.Argument(metavar="ADDRESS", help="A mail address.")]
) -> None:
    """Remove an address from every game, with its mail and its letters."""
    from ..daemon import discarding
    from ..store.removal import compact

    home = open_home(context, to_change=True)
    host = home.host
    address = host.policy.outsider(address)
    gone = discarding.forget(host, address)
    if gone.mails or gone.letters:
        print(f"{address} is forgotten. Mails removed: {gone.mails}. Letters removed: {gone.letters}.")
    else:
        print(f"{address} is in no game now, but no mail or letter of it was stored. Check the spelling.")
    if gone.logs:
        print(f'These signed logs name it until you "archive" them: {", ".join(gone.logs)}.')
    if address in (*host.policy.creators, *host.policy.users):
        print("config.toml still names it.")
    print("The mailbox with its journal, earlier backups and archives are not changed.")
    home.journal.keep()  # Until then the database lists the rows that went.
    compact(host.database)
