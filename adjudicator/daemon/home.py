"""A judge's home folder: its configuration, its key and its database."""

import os
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import tomli_w
from sqlalchemy.exc import DBAPIError

from ..audit.proofs import public_key
from ..by_mail.letters.notifier import ByLetter
from ..engine import File, Refused
from ..judge.api import Host, wall_clock
from ..mail.transport import Endpoint, Inbox, Outbox, Secret, Shelf, open_inbox, open_outbox, open_shelf
from ..store.cache import Cache
from ..store.database import DamagedDatabase, Database, cause_of, read_note, write_note
from ..store.vault import Vault, WrongKey
from .archives import ARCHIVE, archive_again
from .config import Account, Config
from .damage import opens_something
from .journal import FAULT, LONGEST_WAIT, Journal, Superseded
from .locks import HomeDatabase, lock

if TYPE_CHECKING:
    from .oauth import StoredTokens

CONFIG, KEY, DATABASE = "config.toml", "secret.key", "adjudicator.db"
_NO_PRIVILEGE = "42501"
_KEY_BYTES = 32
_QUOTED_LINE = re.compile(r" in `.*`")
_ADVICE = """\
# Who may create games by mail, and who else may use dice and escrows outside a game.
# creators = ["moderator@example.org"]
# users = ["*@club.example.org"]

# If you play in games here, your own addresses. Their dice then wait for a public beacon.
# plays_as = ["me@example.org"]

# Set this to false if mail to NAME+anything@DOMAIN does not reach the mailbox.
# plus_addressing = true

# Where your TLS proxy serves the judge's page. Without this, the judge opens no port.
# page_url = "https://judge.example.org"

"""


def write_secret(path: Path, text: str) -> None:
    """A new file that only its owner can read, safely on disk."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def read_config(home: Path) -> Config:
    if not (home / CONFIG).is_file():
        raise Refused(f'There is no judge in {home}. Run "adjudicator init", or name its folder with --home.')
    try:
        return File.decode(str(home / CONFIG), (home / CONFIG).read_bytes()).read(Config)
    except Refused as refusal:
        # The line may hold a password, and a mail server passes what `deliver` says on to the mail's sender.
        raise Refused(_QUOTED_LINE.sub("", str(refusal))) from None


def open_host(home: Path, config: Config, clock: Callable[[], datetime], *, is_new: bool) -> Host:
    try:
        secret = bytes.fromhex((home / KEY).read_text().strip())
    except (FileNotFoundError, ValueError):
        secret = b""
    if len(secret) != _KEY_BYTES:
        raise Refused(f"{home / KEY} is missing or damaged. Nothing opens without it: restore it.")
    if not config.database and not (home / DATABASE).is_file():
        raise Refused(f'{home / DATABASE} is missing. "adjudicator restore" brings back a backup.')
    try:
        place = config.database or home / DATABASE
        database = HomeDatabase(
            home, place, config.database_password(home), config.authorities(home), may_be_new=is_new
        )
    except DBAPIError as error:
        if Database.is_damage(error):
            raise DamagedDatabase(cause_of(error)) from None
        denied = getattr(error.orig, "sqlstate", None) == _NO_PRIVILEGE
        advice = '. The judge\'s role must own it: make it with "createdb -O ROLE NAME".' if denied else ""
        raise Refused(f"The database cannot be opened: {cause_of(error)}{advice}") from None
    return Host(
        config, Vault(secret), database, clock, [ByLetter()], config.smtp.per_day, beacon=config.beacon.pinned
    )


def require_vacant(home: Path) -> None:
    if (home / CONFIG).exists():
        raise Refused(f"There is a judge in {home} already. To change it, edit {CONFIG} there.")


def make_folder(home: Path) -> None:
    home.mkdir(0o700, parents=True, exist_ok=True)
    if not any(home.iterdir()) and home.stat().st_uid == os.getuid():
        home.chmod(0o700)


class Home:
    """An open home: the judge in it, its journal, its locks and the way to its mailbox."""

    def __init__(
        self, path: Path, clock: Callable[[], datetime] = wall_clock, *, is_new: bool = False
    ) -> None:
        self.path, self.config = path, read_config(path)
        self.host = open_host(path, self.config, clock, is_new=is_new)
        self.cache = Cache(path / "cache", self.host.vault.tag("cache", ""))
        self.journal = Journal(
            self.host,
            self.shelf,
            lambda: self.lock("journal", LONGEST_WAIT),
            partial(archive_again, self.host, path),
        )
        try:
            self._check_key(is_new=is_new)
            self.journal.begin()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(
        cls, path: Path, settings: Mapping[str, object], passwords: Mapping[str, str] | None = None
    ) -> "Home":
        """`passwords` are written to files of those names."""
        require_vacant(path)
        text = _ADVICE + tomli_w.dumps(settings)
        try:
            config = File(name="", text=text).read(Config)
        except Refused as refusal:
            raise Refused("\n".join(line.partition(": ")[2] for line in str(refusal).splitlines())) from None
        make_folder(path)
        new = [name for name in (CONFIG, KEY, *(passwords or ())) if not (path / name).exists()]
        if not (path / KEY).exists():
            write_secret(path / KEY, secrets.token_hex(_KEY_BYTES) + "\n")
        for name, password in (passwords or {}).items():
            (path / name).unlink(missing_ok=True)
            write_secret(path / name, password + "\n")
        if not config.database:
            (path / DATABASE).touch(0o600)
        write_secret(path / CONFIG, text)
        try:
            return cls(path, is_new=True)
        except Refused:
            for name in new:  # So that init can be run again, with the database's URL put right.
                (path / name).unlink()
            raise

    def _check_key(self, *, is_new: bool) -> None:
        key = public_key(self.host.vault.signing_key)
        with self.host.database.reading() as db:
            known = read_note(db, "key")
        if is_new and not known:
            with self.host.database.writing() as db:
                self.host.database.take_turns(db, "key")
                write_note(db, "key", known := read_note(db, "key") or key)
        if known != key:
            with self.host.database.writing() as db:
                if not opens_something(db, self.host.vault):
                    raise WrongKey if known else DamagedDatabase("it is empty")
                write_note(db, "key", key)  # It was the note that was damaged.

    @cached_property
    def tokens(self) -> "StoredTokens":
        from .oauth import StoredTokens  # Most judges need no HTTP library.

        if not self.config.oauth:
            raise Refused(f"This judge logs in with a password: {CONFIG} has no [oauth] table.")
        ca_file = self.config.authorities(self.path)
        return StoredTokens(self.host, self.config.oauth, ca_file, lambda: self.lock("oauth", wait=60))

    def _secret(self, account: Account, protocol: Literal["imap", "smtp"], endpoint: Endpoint) -> Secret:
        if not endpoint.user:
            return ""
        if self.config.oauth and not account.has_password(protocol):
            return self.tokens
        return account.password(protocol, self.path)

    def inbox(self) -> Inbox:
        endpoint = self.config.imap.endpoint
        secret = self._secret(self.config.imap, "imap", endpoint)
        return open_inbox(endpoint, password=secret, ca_file=self.config.authorities(self.path))

    def shelf(self) -> Shelf:
        endpoint = self.config.imap.endpoint
        secret = self._secret(self.config.imap, "imap", endpoint)
        return open_shelf(endpoint, password=secret, ca_file=self.config.authorities(self.path))

    def outbox(self) -> Outbox:
        endpoint = self.config.smtp.endpoint
        secret = self._secret(self.config.smtp, "smtp", endpoint)
        return open_outbox(endpoint, password=secret, ca_file=self.config.authorities(self.path))

    def exposed(self) -> list[Path]:
        """The secrets that someone other than their owner may read or change."""
        names = CONFIG, KEY, DATABASE, f"{DATABASE}-wal"
        files = [*(self.path / name for name in names), *self.config.password_files(self.path)]
        masks = {self.path: 0o022} | dict.fromkeys(files, 0o077)
        found = []
        for path, mask in masks.items():
            with suppress(OSError):
                if path.stat().st_mode & mask:
                    found.append(path)
        return found

    def owned_by_others(self) -> list[Path]:
        """What a command that was run as root has left here, and the judge's own user cannot open."""
        made = (
            *self.path.glob("*.lock"),
            self.path / "cache",
            self.path / ARCHIVE,
            *self.path.glob(f"{ARCHIVE}/*"),
        )
        owner = (self.path / KEY).stat().st_uid
        return [path for path in made if path.exists() and path.stat().st_uid != owner]

    def why_out_of_date(self) -> str:
        """Why the games here may not be the latest, as far as is known without asking the mailbox."""
        with self.host.database.reading() as db:
            fault = read_note(db, FAULT)
        return fault if fault == str(Superseded()) else self.host.database.refusal

    def lock(self, name: str, wait: float = 0) -> AbstractContextManager[bool]:
        return lock(self.path, self.host.database, name, wait)

    def close(self) -> None:
        self.journal.close()
        self.host.database.close()
