"""The host's configuration file."""

import os
import re
import shlex
import subprocess
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, field_validator, model_validator

from ..engine import File, Frozen, Refused
from ..judge.api import Policy, Span
from ..mail.transport import Endpoint
from ..store import postgres
from .relays import BeaconConfig
from .turns import Limits

LOOPBACK = "127.0.0.1"
_COMMAND_SECONDS = 60
_USUAL_PORTS = {"http": 80, "https": 443}
_PAGE_PORT = 8420


def _first_line(path: Path) -> str:
    return File.decode(path.name, path.read_bytes()).text.partition("\n")[0]


class Account(Frozen):
    """One side of the mail account, and where its password comes from."""

    url: str
    password_file: Path | None = None
    password_command: str = ""

    @model_validator(mode="before")
    @classmethod
    def _holds_no_stray(cls, table: object) -> object:
        for key in table if isinstance(table, dict) else ():
            if key in Config.model_fields:
                raise ValueError(f"{key} belongs at the top of the file, above the first [table].")
            if key == "password":
                raise ValueError(
                    "a password does not belong here. Name a password_file or a password_command."
                )
        return table

    @field_validator("password_command")
    @classmethod
    def _is_a_command(cls, command: str) -> str:
        return command if shlex.split(command) else ""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.password_file and self.password_command:
            raise ValueError("give password_file or password_command, not both.")
        return self

    def has_password(self, protocol: Literal["imap", "smtp"]) -> bool:
        in_environment = f"ADJUDICATOR_{protocol.upper()}_PASSWORD" in os.environ
        return bool(in_environment or self.password_file or self.password_command)

    def has_spaces_in_file(self, home: Path) -> bool:
        """Does the password in the file begin or end with a space, as an editor or a paste may leave?"""
        with suppress(OSError):
            line = _first_line(home / self.password_file.expanduser()) if self.password_file else ""
            return line != line.strip()
        return False

    def password(self, protocol: Literal["imap", "smtp"], home: Path) -> str:
        variable = f"ADJUDICATOR_{protocol.upper()}_PASSWORD"
        if variable in os.environ:
            return os.environ[variable]
        try:
            if self.password_file:
                if password := _first_line(file := home / self.password_file.expanduser()):
                    return password
                raise ValueError(f"the first line of {file} is empty.")
            if self.password_command:
                words = shlex.split(self.password_command)
                done = subprocess.run(
                    words, capture_output=True, text=True, check=True, timeout=_COMMAND_SECONDS
                )
                return done.stdout.partition("\n")[0]
        except subprocess.SubprocessError:  # Its text repeats the command, which may hold a secret.
            raise Refused(f"The password_command under [{protocol}] failed, or took too long.") from None
        except (OSError, ValueError) as error:
            raise Refused(f"The {protocol.upper()} password could not be read: {error}") from None
        raise Refused(
            f"{protocol.upper()} needs a password. Set {variable}, "
            f"or password_file or password_command under [{protocol}] in config.toml."
        )


class Incoming(Account):
    """The table [imap]."""

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint.parse(self.url, "in")

    @field_validator("url")
    @classmethod
    def _parses(cls, url: str) -> str:
        Endpoint.parse(url, "in")
        return url


def _has_no_point(number: object) -> object:
    """Many write two thousand as 2.000."""
    if isinstance(number, float | str) and "." in str(number):
        raise ValueError("write a whole number with no point, such as 2000.")
    return number


class Outgoing(Account):
    """The table [smtp]."""

    per_minute: Annotated[int, BeforeValidator(_has_no_point)] = Field(0, ge=0)
    per_day: Annotated[int, BeforeValidator(_has_no_point)] = Field(0, ge=0)

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint.parse(self.url, "out")

    @property
    def limits(self) -> Limits:
        return Limits(self.per_minute, self.per_day)

    @field_validator("url")
    @classmethod
    def _parses(cls, url: str) -> str:
        Endpoint.parse(url, "out")
        return url


class OAuth(Frozen):
    """The table [oauth]."""

    client_id: str = Field(min_length=1)
    authorize_url: str
    token_url: str
    scope: str

    @field_validator("authorize_url", "token_url")
    @classmethod
    def _is_encrypted(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme != "https" or not parts.hostname or parts.port == 0 or not url.isascii():
            raise ValueError("this must be an https:// address.")
        return url


def _never_months(length: object) -> object:
    """A game's settings refuse `1M` as ambiguous. Between two rounds it can only be a minute."""
    return length.lower() if isinstance(length, str) else length


class Config(Policy):
    """All of `config.toml`."""

    imap: Incoming
    smtp: Outgoing
    oauth: OAuth | None = None
    beacon: BeaconConfig = BeaconConfig()
    database: str = ""
    database_password_file: Path | None = None
    ca_file: Path | None = None
    poll: Annotated[Span, BeforeValidator(_never_months)] = Field(
        timedelta(seconds=60), ge=timedelta(seconds=1)
    )

    page_port: int | None = Field(None, ge=1, le=65535)

    @field_validator("page_url")
    @classmethod
    def _is_a_site(cls, url: str) -> str:
        """Gives it as a browser would write it in an Origin header."""
        if not url.strip():
            return ""
        parts = urlsplit(url.strip())
        name = (parts.hostname or "").encode("idna").decode()
        is_safe = parts.scheme == "https" or (parts.scheme == "http" and name in (LOOPBACK, "localhost"))
        if not is_safe or not re.fullmatch(r"[\w.-]+", name) or parts.port == 0:
            raise ValueError(
                f"write it as https://judge.example.org. Plain http:// works only for {LOOPBACK}."
            )
        if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
            raise ValueError("the page needs a host name of its own, with nothing after it but a port.")
        port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
        return f"{parts.scheme}://{name}{port}"

    @property
    def listens_on(self) -> int:
        """The page's port on loopback. A plain http:// page has no proxy, so its address names the port."""
        parts = urlsplit(self.page_url)
        return self.page_port or (
            (parts.port or _USUAL_PORTS["http"]) if parts.scheme == "http" else _PAGE_PORT
        )

    @field_validator("creators", "users", mode="before")
    @classmethod
    def _are_patterns(cls, value: object) -> object:
        """One that could match no address would shut people out unnoticed."""
        texts = [value] if isinstance(value, str) else value
        if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
            return value
        patterns = [each.strip() for text in texts for each in re.split("[,;]", text) if each.strip()]
        for pattern in patterns:
            if not re.fullmatch(r"[^\s<>@:]+@[^\s<>@]+|\*[^\s<>@]*", pattern):
                raise ValueError(f'"{pattern[:80]}" is neither an address nor a pattern like *@example.org.')
        return [pattern.lower() for pattern in patterns]

    @field_validator("plays_as")
    @classmethod
    def _are_no_patterns(cls, addresses: tuple[str, ...]) -> tuple[str, ...]:
        """A pattern would match no seat, and the host would play without the beacon."""
        if any("*" in address for address in addresses):
            raise ValueError("give each of your addresses in full. A pattern does not work here.")
        return addresses

    @field_validator("database")
    @classmethod
    def _parses(cls, url: str) -> str:
        if url:
            postgres.parse(url)
        return url

    def database_password(self, home: Path) -> str:
        file = self.database_password_file
        if postgres.PASSWORD_VARIABLE in os.environ or not file:
            return os.environ.get(postgres.PASSWORD_VARIABLE, "")
        try:
            return _first_line(home / file.expanduser())
        except OSError as error:
            raise Refused(f"The database's password could not be read: {error}") from None

    def password_variables(self) -> list[str]:
        """The mail passwords that can only come from the environment."""
        return [
            account.endpoint.password_variable
            for account in (self.imap, self.smtp)
            if account.endpoint.user and not (self.oauth or account.password_file or account.password_command)
        ]

    def password_files(self, home: Path) -> list[Path]:
        files = self.imap.password_file, self.smtp.password_file, self.database_password_file
        return [home / file.expanduser() for file in files if file]

    def named_files(self, home: Path) -> list[Path]:
        """Every file that the settings name, each once."""
        return list(dict.fromkeys(filter(None, [*self.password_files(home), self.authorities(home)])))

    def authorities(self, home: Path) -> Path | None:
        return self.ca_file and home / self.ca_file.expanduser()
