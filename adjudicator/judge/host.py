"""The judge's surroundings: its address, whom it serves, its keys, its database and its clock."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Any

from pydantic import field_validator

from ..audit.beacon import QUICKNET, Beacon
from ..engine import Frozen, Refused
from ..store.database import Database
from ..store.vault import Vault
from .updates import Notifier

_ADDRESS = re.compile(r"[^\s@<>(),;:\"\\\[\]]{1,64}@[\w-]+(?:\.[\w-]+)*")
_MAILTO = re.compile(r"\s*[<(]mailto:[^<>()]*[>)]")
"""The link that some mail programs add after an address."""
_QUOTED = r"""["“][^"“”]*["”]"""


def address_in(text: str) -> str:
    """The bare address in `a@b.org`, `<a@b.org>`, `Name <a@b.org>` or `a@b.org<mailto:a@b.org>`."""
    typed = _MAILTO.sub("", text).strip()
    if found := re.search(r"<([^<>]*)>$", typed):
        if set(_ADDRESS.findall(re.sub(_QUOTED, "", typed[: found.start()]).lower())) - {found[1].lower()}:
            raise Refused(f'"{text[:80]}" is more than one address. Give one.')
        typed = found[1]
    typed = typed.removeprefix("mailto:").rstrip(".,").lower()
    if len(typed) > 254 or not typed.isprintable() or not _ADDRESS.fullmatch(typed):
        raise Refused(f'"{text[:80]}" is not a mail address.')
    return typed


def split_names(text: str) -> list[str]:
    """Names or addresses, parted at commas, semicolons and "and", but not inside quotes or brackets."""
    text = _MAILTO.sub("", text)
    parts = re.findall(rf"(?:{_QUOTED}|<[^<>]*>|(?! and )[^,;])+| and ", text)
    pieces = (piece for part in parts if part != " and " for piece in _side_by_side(part.strip()))
    return list(filter(None, pieces))


def _side_by_side(text: str) -> list[str]:
    """Several addresses with only spaces between them."""
    return text.split() if all("@" in word for word in text.split()) else re.split(r"(?<=>) +", text)


def among(address: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(address, pattern.lower()) for pattern in patterns)


class Policy(Frozen):
    """The judge's address, and whom it serves."""

    address: str
    plus_addressing: bool = True
    trust_authentication: str = ""
    creators: tuple[str, ...] = ()
    users: tuple[str, ...] = ()
    strangers: bool = False
    plays_as: tuple[str, ...] = ()
    """The host's own addresses. A seat that one of them holds, in any game, is the host's."""
    page_url: str = ""
    """Where the hosted page is reached, if there is one."""

    @field_validator("address")
    @classmethod
    def _is_address(cls, address: str) -> str:
        try:
            return address_in(address)
        except Refused as refusal:
            raise ValueError(str(refusal)) from None

    @field_validator("plays_as", mode="before")
    @classmethod
    def _are_addresses(cls, typed: object) -> object:
        texts = [typed] if isinstance(typed, str) else typed
        if not isinstance(texts, list | tuple):
            return typed
        return [cls._is_address(each) for text in texts for each in split_names(str(text))]

    def is_ours(self, address: str) -> bool:
        local, _, domain = self.address.partition("@")
        return address == self.address or (address.startswith(f"{local}+") and address.endswith(f"@{domain}"))

    def outsider(self, text: str) -> str:
        """The address in `text`, which must not be the judge's own: it would write to itself."""
        if self.is_ours(address := address_in(text)):
            raise Refused(f"{address} is the judge's own address.")
        return address


def stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass
class Host:
    """All that the judge works with, beyond one game."""

    policy: Policy
    vault: Vault
    database: Database
    clock: Callable[[], datetime] = wall_clock
    notifiers: Sequence[Notifier[Any]] = ()
    letters_a_day: int = 0
    """The most that the mail server takes; 0 is no limit."""
    is_local: bool = False
    """Everyone sits at this machine: nobody can be invited, and a fault in the rules is not contained."""
    beacon: Beacon = QUICKNET
    """The one that a game pins when it takes up a beacon."""
