"""Rounds of the daemon in a process of their own, which is killed outright at a chosen point."""

import imaplib
import itertools
import os
import signal
import traceback

from aiosmtplib.protocol import SMTPProtocol
from sqlalchemy import Engine, event

from adjudicator.by_mail import stored
from adjudicator.daemon.home import Home
from adjudicator.daemon.running import Daemon
from adjudicator.mail.transport.imap_shelf import ImapShelf
from support import forking, skirmish

KILLED = -signal.SIGKILL
POISON = b"X-Poison"


def _die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def _before(owner, name, hook):
    original = getattr(owner, name)

    def hooked(*arguments, **options):
        hook(*arguments)
        return original(*arguments, **options)

    setattr(owner, name, hooked)


def _is_listing_the_journal():
    """That changes nothing, so to die in it is to die at the step after it."""
    return any(frame.f_code is ImapShelf.labels.__code__ for frame, _ in traceback.walk_stack(None))


def _at_each_step(hook):
    """A step is a commit, or a write to a server. To die just before one is to die just after the last."""
    event.listen(Engine, "commit", lambda _: hook("commit"))
    _before(imaplib.IMAP4, "send", lambda *_: _is_listing_the_journal() or hook("imap"))
    _before(SMTPProtocol, "write", lambda *_: hook("smtp"))


def listing_steps(file):
    """Die nowhere, and write each step's kind on a line of the file."""
    lines = file.open("w", buffering=1)
    _at_each_step(lambda kind: print(kind, file=lines))


def at_step(wanted, number):
    """Die just before the step of that kind and number, counted from 0."""
    steps = itertools.count()
    _at_each_step(lambda kind: kind == wanted and next(steps) == number and _die())


def on_poison():
    _before(stored, "read", lambda raw: POISON in raw and _die())


def in_battle():
    _before(skirmish.Battle, "resolve", _die)


def _round(home, now, trap, arguments):
    trap(*arguments)
    assert not Daemon(Home(home, lambda: now)).once().errors


def round_with(club, trap, *arguments):
    """Gives the process's exit code."""
    process = forking.start(_round, club.home.path, club.now, trap, arguments)
    process.join()
    return process.exitcode
