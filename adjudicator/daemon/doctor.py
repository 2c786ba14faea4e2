"""Trying a judge's home and mail account. It changes no game, and a running judge ignores its probes."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from ..by_mail.senders.keys import SHORTEST_KEY, room_for_key
from ..engine import Refused
from ..judge.api import wall_clock
from ..mail.blame import account_fault
from ..mail.compose import with_ascii_domain
from ..mail.incoming import Mail, read
from ..mail.transport import Endpoint, Fetched, Inbox, Outbox, Rejected, TransportError
from .config import Account
from .findings import Finding, of_provider, of_verdicts
from .health import home_faults
from .home import CONFIG, Home
from .journal_probe import of_journal
from .page_probe import of_page
from .relays import NoRound
from .rounds import beacons_in_use, fetch_from, overdue_rounds

_SKEW = timedelta(minutes=5)
_RELAYS_LAG = timedelta(seconds=30)
_NO_PLUS = f"Turn plus addressing on at the provider, or set plus_addressing = false in {CONFIG}."


@dataclass
class _Probe:
    """One test mail. `subject` names its finding."""

    subject: str
    to: str
    mark: str
    sent: datetime | None = None

    def raw(self, sender: str) -> bytes:
        mail = EmailMessage(SMTP.clone(utf8=not sender.partition("@")[0].isascii()))
        mail["From"], mail["To"] = with_ascii_domain(sender), with_ascii_domain(self.to)
        mail["Subject"], mail["Date"] = f"Adjudicator test {self.mark}", format_datetime(wall_clock())
        mail["Message-ID"] = f"<{self.mark}@{with_ascii_domain(sender).partition('@')[2]}>"
        mail["Auto-Submitted"] = "auto-generated"
        mail.set_content('"adjudicator doctor" sent this to test the mail account. It can be deleted.')
        return mail.as_bytes()


def _reached(endpoint: Endpoint) -> str:
    if endpoint.protocol == "maildir":
        return f"Opened {endpoint}."
    how = (
        "without TLS, on this machine" if endpoint.security == "none" else "over TLS, with a good certificate"
    )
    return f"{'Logged in to' if endpoint.user else 'Reached'} {endpoint} {how}."


def _failed_login(subject: str, error: Exception, home: Home, account: Account) -> Finding:
    hint = f" The password in {account.password_file} begins or ends with a space, which counts."
    return Finding(subject, False, f"{error}{hint if account.has_spaces_in_file(home.path) else ''}")


def _probes(home: Home) -> list[_Probe]:
    address = home.config.address
    probes = [_Probe("round trip", address, secrets.token_hex(12))]
    if home.config.plus_addressing and (room := room_for_key(address)) >= SHORTEST_KEY:
        # As long as a reply key can grow, since a server may limit a tag's length.
        tag = f"test{secrets.token_hex(room)}"[:room]
        tagged = address.replace("@", f"+{tag}@")
        probes.append(_Probe("plus addressing", tagged, secrets.token_hex(12)))
    return probes


def _send(home: Home, outbox: Outbox, endpoint: Endpoint, probes: list[_Probe]) -> Iterator[Finding]:
    for probe in probes:
        plain = probe.to == home.config.address
        try:
            outbox.send(home.config.address, probe.to, probe.raw(home.config.address))
        except Rejected as error:
            yield Finding(probe.subject, False, f"{error} {'Check the address.' if plain else _NO_PLUS}")
        else:
            probe.sent = wall_clock()
            if plain:
                yield Finding("sending", True, _reached(endpoint))


def _arrived(home: Home, probe: _Probe, fetched: Fetched, mail: Mail, inbox: str) -> Iterator[Finding]:
    plain = probe.subject == "round trip"
    if mail.bounce and (fault := account_fault(mail.bounce.reason)):
        yield Finding(probe.subject, False, f"The test mail came back: {fault}.")
    elif mail.bounce:
        yield Finding(
            probe.subject, False, f"The test mail bounced. {'Check the address.' if plain else _NO_PLUS}"
        )
    elif not plain and with_ascii_domain(probe.to) not in (*mail.delivered_to, *mail.recipients):
        yield Finding(probe.subject, False, f"The test mail arrived without its tag. {_NO_PLUS}")
    else:
        junk = "" if fetched.folder == inbox else f" It went to {fetched.folder}, which the judge reads too."
        yield Finding(probe.subject, True, f"A test mail to {probe.to} arrived.{junk}")
        if plain:
            yield from of_verdicts(home.config, mail)
    if plain and probe.sent and not probe.sent - _SKEW < fetched.arrived < wall_clock() + _SKEW:
        text = "This machine's clock and the mail server's differ by minutes, and deadlines go by both."
        yield Finding("clock", False, f"{text} Turn on time synchronisation.")


def _await(
    home: Home, inbox: Inbox, folder: str, cursors: dict[str, str], probes: list[_Probe], seconds: float
) -> Iterator[Finding]:
    """Never calls `stored`, so the judge's own reading is left as it was."""
    end, awaited = time.monotonic() + seconds, [probe for probe in probes if probe.sent]
    while awaited:
        for fetched in (each for batch in inbox.fetch(dict(cursors)) for each in batch):
            cursors[fetched.folder] = fetched.cursor
            for probe in [each for each in awaited if each.mark.encode() in fetched.raw]:
                awaited.remove(probe)
                yield from _arrived(home, probe, fetched, read(fetched.raw), folder)
        if not awaited or (left := end - time.monotonic()) <= 0:
            break
        inbox.wait(min(left, 5), threading.Event())
    lost = f"No test mail arrived within {seconds:g} s."
    if any(probe.subject == "round trip" for probe in awaited):
        fix = "Check that [imap] is this address's mailbox and that no filter moves mail, or --wait longer."
        yield Finding("round trip", False, f"{lost} {fix}")
    elif awaited:
        yield Finding(
            "plus addressing", False, f"{lost} {_NO_PLUS} A filter may also be filing it elsewhere."
        )


def _of_beacons(home: Home) -> Iterator[Finding]:
    """A judge that has no use for a beacon asks no relay."""
    yield from (Finding("beacon", False, text) for text in overdue_rounds(home))
    for beacon in beacons_in_use(home):
        number = beacon.round_at(home.host.clock() - _RELAYS_LAG)
        try:
            fetch_from(home, beacon, number)
        except NoRound as error:
            text = f"Round {number} of {beacon.name} cannot be had, so dice would wait: {error}."
            yield Finding("beacon", False, f"{text} Check the network, the clock and [beacon] in {CONFIG}.")
        else:
            yield Finding("beacon", True, f"Round {number} of {beacon.name} was fetched, and is genuine.")


def examine(home: Home, seconds: float) -> Iterator[Finding]:
    faults = home_faults(home)
    yield from (Finding("home", False, fault) for fault in faults)
    if not faults:
        yield Finding("home", True, "The key opens the database, and only their owner can read the secrets.")
    yield from of_provider(home.config)
    yield from _of_beacons(home)
    yield from of_page(home)
    source, sink = home.config.imap.endpoint, home.config.smtp.endpoint
    with ExitStack() as stack:
        cursors, probes = None, _probes(home) if sink.protocol == "smtp" else []
        try:
            inbox = stack.enter_context(closing(home.inbox()))
            cursors = inbox.ends()
            yield Finding("reading", True, _reached(source))
        except (TransportError, Refused) as error:
            yield _failed_login("reading", error, home, home.config.imap)
        try:
            yield from _send(home, stack.enter_context(closing(home.outbox())), sink, probes)
            if not probes:
                yield Finding("sending", True, f"{_reached(sink)} No mail leaves it, so none was tried.")
        except (TransportError, Refused) as error:
            yield _failed_login("sending", error, home, home.config.smtp)
        if cursors is not None:
            yield of_journal(home)
            try:
                folder = source.path if source.protocol == "imap" else "INBOX"
                yield from _await(home, inbox, folder, cursors, probes, seconds)
            except TransportError as error:
                yield Finding("round trip", False, str(error))
