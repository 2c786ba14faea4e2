"""One logged-in IMAP connection, and the few things that the inbox and the shelf ask of it."""

import logging
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes
from pathlib import Path

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from .contract import Secret, Tokens, TransportError
from .endpoint import Endpoint
from .network import login_refused, no_starttls, require_password, tls_context, token_refused

# At lower levels the library logs whole mails, sealed orders included.
logging.getLogger("imapclient").setLevel(logging.WARNING)

_JUNK_NAME = re.compile(r"(inbox[./])?(junk|junk e-?mail|spam|bulk mail)", re.IGNORECASE)
_UIDS_PER_COMMAND = 500  # servers limit a command's length


class FolderError(TransportError):
    """A folder cannot be opened, though the connection is sound."""


@dataclass(frozen=True)
class FolderState:
    """Differs from an earlier one whenever mail has come in between."""

    validity: int
    next_uid: int | None
    mails: int


@dataclass(frozen=True)
class Listed:
    """A mail that is yet to be downloaded."""

    folder: str
    validity: int
    uid: int
    size: int
    arrived: datetime


class ImapSession:
    """A connection that is logged in, and remembers which folder it has open."""

    def __init__(self, endpoint: Endpoint, password: Secret, ca_file: Path | None, timeout: float) -> None:
        require_password(endpoint, password)
        context = None if endpoint.security == "none" else tls_context(ca_file)
        self._endpoint = endpoint
        self._open: tuple[str, int] | None = None
        self._client = IMAPClient(
            endpoint.host, endpoint.port, ssl=endpoint.security == "tls", ssl_context=context, timeout=timeout
        )
        self._client.normalise_times = False  # or arrival times come as naive local time
        try:
            # The library writes some commands in pieces, each of which would wait for a delayed ACK.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if endpoint.security == "starttls":
                if not self._client.has_capability("STARTTLS"):
                    raise no_starttls(endpoint)
                self._client.starttls(context)
            if endpoint.user and isinstance(password, str):
                self._login(password)
            elif endpoint.user and not isinstance(password, str):
                self._login_by_token(password)
            self.can_idle: bool = self._client.has_capability("IDLE")
        except BaseException:
            self.drop()
            raise

    def _login(self, password: str) -> None:
        # PLAIN carries any password, whereas LOGIN carries only ASCII.
        plain = self._client.has_capability("AUTH=PLAIN")
        try:
            (self._client.plain_login if plain else self._client.login)(self._endpoint.user, password)
        except UnicodeError:
            raise login_refused(self._endpoint, "it takes only ASCII") from None
        except LoginError as error:
            if isinstance(error.__context__, IMAPClientAbortError):
                raise error.__context__ from None
            code = re.search(r"\[([A-Z]+)\]", str(error).replace(password, ""))
            raise login_refused(self._endpoint, code[1] if code else "") from None

    def _login_by_token(self, tokens: Tokens) -> None:
        token = ""
        for _ in range(2):  # a token may be withdrawn before its time
            token = tokens.current(refused=token)
            # A refusal comes as a second challenge, which wants an empty answer.
            answers = iter([f"user={self._endpoint.user}\1auth=Bearer {token}\1\1"])
            try:
                self._client.sasl_login("XOAUTH2", lambda _, answers=answers: next(answers, ""))
                return
            except LoginError as error:
                if isinstance(error.__context__, IMAPClientAbortError):
                    raise error.__context__ from None
        raise token_refused(self._endpoint, "")

    @property
    def socket(self) -> socket.socket:
        sock: socket.socket = self._client.socket()
        return sock

    def junk_folders(self) -> list[str]:
        """Those that the server marks as junk, and those with a usual name for it."""
        found = []
        for flags, _, name in self._client.list_folders():
            marks = {flag.lower() for flag in flags}
            is_junk = b"\\junk" in marks or _JUNK_NAME.fullmatch(str(name))
            if is_junk and not marks & {b"\\noselect", b"\\nonexistent"}:
                found.append(str(name))
        return found

    def examine(self, folder: str) -> FolderState:
        """Open a folder read-only."""
        self._open = None
        try:
            answer = self._client.select_folder(folder, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            hint = "Check its name." if self._endpoint.user else "The URL may need a user name."
            raise FolderError(f"The folder {folder} cannot be opened on {self._endpoint}. {hint}") from None
        state = FolderState(answer[b"UIDVALIDITY"], answer.get(b"UIDNEXT"), answer[b"EXISTS"])
        self._open = folder, state.validity
        return state

    def list_after(self, folder: str, state: FolderState, last: int) -> list[Listed]:
        """The mail above UID `last` in the folder just examined, in UID order."""
        listed = []
        for uid, (date, size) in self._fetch_after(state, last, "INTERNALDATE", "RFC822.SIZE"):
            arrived = date.astimezone(UTC) if isinstance(date, datetime) else datetime.now(UTC)
            listed.append(Listed(folder, state.validity, uid, size if isinstance(size, int) else 0, arrived))
        return listed

    def _fetch_after(self, state: FolderState, last: int, *items: str) -> Iterator[tuple[int, list[object]]]:
        if not state.mails or state.next_uid == last + 1:
            return
        # "N:*" always matches the newest mail, even when its UID is below N.
        uids = sorted(uid for uid in self._client.search(["UID", f"{last + 1}:*"]) if uid > last)
        for start in range(0, len(uids), _UIDS_PER_COMMAND):
            yield from self._fetch(uids[start : start + _UIDS_PER_COMMAND], *items).items()

    def subjects_after(self, state: FolderState, last: int) -> dict[int, str]:
        """By UID, of the mail above `last` in the folder just examined."""
        heads = self._fetch_after(state, last, "BODY.PEEK[HEADER.FIELDS (SUBJECT)]")
        return {
            uid: str(message_from_bytes(head).get("Subject", "")).strip()
            for uid, (head,) in heads
            if isinstance(head, bytes)
        }

    def whole(self, uid: int) -> bytes:
        """A mail of the folder just examined; empty if it has been removed."""
        (body,) = self._fetch([uid], "BODY.PEEK[]").get(uid, [b""])
        return body if isinstance(body, bytes) else b""

    def find_folder(self, name: str) -> str:
        """The server's name for it, or nothing."""
        named = (str(each) for _, _, each in self._client.list_folders(pattern=f"*{name}"))
        return min((each for each in named if re.fullmatch(rf"(?i:inbox[./])?{name}", each)), default="")

    def make_folder(self, name: str) -> str:
        """Some servers allow new folders only below the inbox."""
        spaces = self._client.namespace().personal if self._client.has_capability("NAMESPACE") else None
        self._client.create_folder(name := f"{spaces[0][0] if spaces else ''}{name}")
        return name

    def append(self, folder: str, raw: bytes) -> None:
        try:
            self._client.append(folder, raw, flags=[b"\\Seen"])
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            raise FolderError(
                f"The folder {folder} on {self._endpoint} takes no more. Is the mailbox full?"
            ) from None

    def download(self, mails: Sequence[Listed], limit: int) -> dict[int, bytes]:
        """The first `limit` bytes of mails of one folder, by UID, less any that have been removed."""
        folder, validity = mails[0].folder, mails[0].validity
        if self._open != (folder, validity) and self.examine(folder).validity != validity:
            raise TransportError(f"The folder {folder} on {self._endpoint} was rebuilt while being read.")
        bodies = self._fetch([mail.uid for mail in mails], f"BODY.PEEK[]<0.{limit}>")
        return {uid: body[:limit] if isinstance(body, bytes) else b"" for uid, (body,) in bodies.items()}

    def _fetch(self, uids: list[int], *items: str) -> dict[int, list[object]]:
        """Each mail's items in the order asked. A cursor must not pass a mail that was merely left out."""
        answer = self._client.fetch(uids, items)
        names = [_item_name(item.encode()) for item in items]
        found = {}
        for uid in uids:
            values = {_item_name(key): value for key, value in answer.get(uid, {}).items()}
            if all(values.get(name) is not None for name in names):
                found[uid] = [values[name] for name in names]
                continue
            self._client.noop()  # lets the server admit that the mail was deleted
            if uid in self._client.search(["UID", str(uid)]):
                raise TransportError(
                    f"The mail with UID {uid} is listed by {self._endpoint} but was not handed over. "
                    "If this lasts, move it to another folder."
                )
        return found

    def logout(self) -> None:
        with suppress(IMAPClientError, OSError):
            self.socket.settimeout(0.5)
            self._client.logout()
        self.drop()

    def drop(self) -> None:
        with suppress(IMAPClientError, OSError):
            self._client.shutdown()


def _item_name(item: bytes) -> bytes:
    """BODY.PEEK[]<0.9> is answered as BODY[]<0>, or by some servers as BODY[]."""
    return item.partition(b"[")[0].removesuffix(b".PEEK")
