"""Running a judge: its log, and stopping it cleanly."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from ..engine import Refused
from ..mail.transport import TransportError
from .app import complain, open_home

commands = typer.Typer()
log = logging.getLogger(__name__)
_TRY_AGAIN_LATER = 75  # EX_TEMPFAIL: the mail server keeps the mail.
_BAD_MAIL = 65  # EX_DATAERR: it returns the mail to its sender, with our words.


def _log_to_stderr(level: int) -> None:
    stamp = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s "  # systemd adds its own.
    formatter = logging.Formatter(f"{stamp}%(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler])
    logging.getLogger("adjudicator").setLevel(level)


@contextmanager
def _on_signals(stop: Callable[[], None]) -> Iterator[None]:
    def handle(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A second Ctrl-C need not wait for a stalled server.
        threading.Thread(target=stop).start()  # The interrupted thread may hold a lock that `stop` needs.

    before = {number: signal.signal(number, handle) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@commands.command(rich_help_panel="Hosting")
def run(
    context: typer.Context,
    once: Annotated[
        bool, typer.Option("--once", help="Fetch, judge, fire deadlines, send, and exit.")
    ] = False,
    without_journal: Annotated[
        bool,
        typer.Option(
            "--without-journal", help="After a restore: go on though the journal cannot be followed."
        ),
    ] = False,
) -> None:
    """Read the mailbox, judge, and send letters, until stopped."""
    from ..daemon.damage import survey
    from ..daemon.health import home_faults
    from ..daemon.recovering import accept_break
    from ..daemon.running import Daemon
    from ..judge.api import described

    _log_to_stderr(logging.INFO)
    daemon = Daemon(open_home(context))
    database = daemon.host.database
    if without_journal:
        accept_break(daemon.host)
    with database.reading() as db:
        # A single round, which cron may start every minute, reads only what it needs.
        for fault in home_faults(daemon.home) + ([] if once else survey(db, daemon.host.vault)):
            log.warning("%s", fault)
    try:
        with _on_signals(daemon.stop):
            if not once:
                return daemon.run()
            done = daemon.once()
    except Exception as error:
        if (
            isinstance(error, Refused | TransportError | OSError)
            or database.is_outage(error)
            or database.is_damage(error)
        ):
            raise
        # A traceback ends with the error's own words, which could quote a sealed order.
        raise Refused(f"The judge stopped on a fault of its own: {described(error)}") from None
    print(f"Mails judged: {done.judged}. Letters sent: {done.sent}.")
    if done.errors:
        raise Refused("\n".join(done.errors))
    return None


@commands.command(rich_help_panel="Hosting")
def deliver(context: typer.Context) -> None:
    """Take one mail from standard input, judge it, and send. Exits 0 once the mail is stored."""
    from ..daemon.running import Daemon
    from ..judge.api import described
    from ..mail.incoming.limits import MAX_BYTES, TOO_LARGE

    _log_to_stderr(logging.WARNING)
    raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        complain(TOO_LARGE)
        raise typer.Exit(_BAD_MAIL)
    try:
        done = Daemon(open_home(context)).deliver(raw)
    except Exception as error:
        complain(f"The mail was not stored: {error if isinstance(error, Refused) else described(error)}")
        raise typer.Exit(_TRY_AGAIN_LATER) from None
    for text in done.errors:
        complain(text)
