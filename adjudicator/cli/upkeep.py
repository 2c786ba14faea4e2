"""Looking after a judge: trying it, watching it, and backing it up."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..engine import Refused
from .app import Json, complain, open_file, open_home, print_json

commands = typer.Typer()
_PANEL = "Looking after a judge"
Archive = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, which is encrypted.")]
_PASSPHRASE = "ADJUDICATOR_BACKUP_PASSPHRASE"
PassphraseFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help=f"Its first line is the passphrase. Otherwise {_PASSPHRASE} is, or it is asked for.",
    ),
]


def _passphrase(file: Path | None, *, is_new: bool) -> str:
    if file:
        passphrase = next(iter(open_file(str(file)).text.splitlines()), "")
    elif not (passphrase := os.environ.get(_PASSPHRASE, "")) and sys.stdin.isatty():
        passphrase = typer.prompt("The backup's passphrase", hide_input=True, confirmation_prompt=is_new)
    passphrase = passphrase.strip()  # Nobody would know to type a space that an editor had left.
    if file and not passphrase:
        raise Refused(f"The first line of {file} is empty. It should be the passphrase.")
    if not passphrase:
        raise Refused(
            f"A backup is encrypted, so it needs a passphrase. Set {_PASSPHRASE}, "
            "name a file that holds it with --passphrase-file, or run this at a terminal to be asked."
        )
    if not passphrase.isprintable():
        raise Refused("The passphrase has a character that cannot be typed, such as a line break.")
    return passphrase


@commands.command(rich_help_panel=_PANEL)
def doctor(
    context: typer.Context,
    wait: Annotated[
        int, typer.Option(min=0, metavar="SECONDS", help="How long a test mail may take to arrive.")
    ] = 120,
) -> None:
    """Test the login, TLS, the journal and a round trip, and say what to fix. Exits 1 on a fault."""
    from ..daemon.doctor import examine

    passed = True
    for finding in examine(open_home(context), wait):
        print(f"{'ok' if finding.passed else 'FAIL':<5} {finding.subject}: {finding.text}", flush=True)
        passed &= finding.passed
    raise typer.Exit(0 if passed else 1)


@commands.command(rich_help_panel=_PANEL)
def health(context: typer.Context, as_json: Json = False) -> None:
    """Is the judge reading, judging and sending? Exits 1 if not. Contacts no mail server."""
    from ..daemon.health import check

    found = check(open_home(context))
    if as_json:
        print_json(found)
    elif found["healthy"]:
        print(f"Healthy. The mailbox was read at {found['last_read']}. Letters queued: {found['queued']}.")
    else:
        print("\n".join(found["causes"]))
    raise typer.Exit(0 if found["healthy"] else 1)


@commands.command(rich_help_panel=_PANEL)
def backup(context: typer.Context, file: Archive, passphrase_file: PassphraseFile = None) -> None:
    """Save the games, the mail, the settings and the key in one encrypted file. Safe while the judge runs."""
    from ..daemon.backups import back_up

    done = back_up(open_home(context), file.expanduser(), _passphrase(passphrase_file, is_new=True))
    print(f"The backup is in {file}. Nothing opens it but its passphrase, so keep that somewhere else.")
    for path in done.left_out:
        print(f"{path} is not in the home, and is left out. Keep a copy of it too.")
    for damage in done.damage:
        complain(damage)
    if done.last_kept_as:
        complain(f"The backup from before the damage is kept as {done.last_kept_as}.")


@commands.command(rich_help_panel=_PANEL)
def restore(
    context: typer.Context,
    file: Archive,
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", help='An empty PostgreSQL database, or "sqlite". Default: as it was.'),
    ] = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Make a home from a backup. Each game then catches up, and publicly pins a new dice chain."""
    from ..daemon import backups

    place = "" if database and database.strip().lower() == "sqlite" else database
    done = backups.restore(
        file.expanduser(), context.obj, lambda: _passphrase(passphrase_file, is_new=False), place
    )
    print(f"The judge is restored in {context.obj}. Games in play: {done.unfinished}.")
    for damage in done.damage:
        complain(damage)
    for path in done.missing:
        complain(f"config.toml names {path}, which is not on this machine. Put it there, or edit that line.")
    print('"adjudicator doctor" checks that this backup can catch up, and disturbs no judge that is running.')
    print('"adjudicator run" catches up from the mailbox and takes over. The old judge then stops for good.')
