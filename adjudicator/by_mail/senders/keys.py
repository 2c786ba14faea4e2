"""Reply keys: each names a game, a member and a call, and only this host can make one."""

import base64
import hmac
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ...judge.api import HostedGame, Member
from ...mail.incoming import Mail
from ...store.vault import Vault

_TAG_BYTES = 9
_KEY = re.compile(r"(?<![a-z0-9])k([a-z2-7]{26,56})(?![a-z0-9])")
_MOST_TRIED = 50
SHORTEST_KEY, _LONGEST_TAG = 27, 40
"""A key grows with its game's numbers: after years of play it has about 37 characters."""
_LONGEST_LOCAL_PART = 64  # RFC 5321 4.5.3.1.1
_INVITED = 2**21
"""The epoch of every invitation. No member's is as high."""
_ADDRESSING = re.compile(rb"^(?:delivered-to|to|cc|subject):.*(?:\n[ \t].*)*", re.I | re.M)


@dataclass(frozen=True)
class Key:
    """What a reply key says: whose it is, and which call it answers."""

    game: int
    member: int
    epoch: int
    agenda: int
    call: int
    turn: int
    restores: int
    rolls: int
    """With `restores`, this shows a key that comes from a future which a restored backup has lost."""

    @classmethod
    def for_member(cls, game: HostedGame, member: Member, agenda_id: int) -> "Key":
        record, log = game.record, game.record.log
        call = game.calls(agenda_id)
        return cls(
            game.row.id, member.id, member.epoch, agenda_id, call, record.turns, len(log.restores), log.rolls
        )

    @classmethod
    def for_invitation(cls, game: HostedGame, member: Member) -> "Key":
        """It may go to a mistyped address, so it is good for accepting and for nothing else."""
        return cls(game.row.id, member.id, _INVITED, 0, 0, 0, 0, 0)

    @property
    def invites(self) -> bool:
        return self.epoch == _INVITED

    def text(self, vault: Vault) -> str:
        data = b"".join(map(_packed, vars(self).values()))
        return "k" + base64.b32encode(data + vault.tag("key", data)[:_TAG_BYTES]).decode().rstrip("=").lower()


def room_for_key(address: str) -> int:
    """The longest key that may follow a plus in this address. A longer one goes in the subject."""
    return min(_LONGEST_TAG, _LONGEST_LOCAL_PART - len(f"{address.partition('@')[0]}+".encode()))


def _packed(number: int) -> bytes:
    """Seven bits to a byte, so that the key fits an address."""
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _packed(number >> 7)


def _unpacked(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield number
            number = shift = 0


def keys_in(vault: Vault, text: str) -> Iterator[Key]:
    for found in islice(_KEY.finditer(text.lower()), _MOST_TRIED):
        try:
            raw = base64.b32decode(found[1].upper() + "=" * (-len(found[1]) % 8))
        except ValueError:
            continue
        data, tag = raw[:-_TAG_BYTES], raw[-_TAG_BYTES:]
        if hmac.compare_digest(tag, vault.tag("key", data)[:_TAG_BYTES]):
            yield Key(*_unpacked(data))


def keys_of(vault: Vault, mail: Mail) -> Iterator[Key]:
    """The best first: the address that it was sent to, then the subject, then the quoted letter."""
    for text in (*mail.delivered_to, *mail.recipients, mail.subject, mail.full_text):
        yield from keys_in(vault, text)


def keys_on(vault: Vault, raw: bytes) -> Iterator[Key]:
    """The keys in the headers of a mail that may not be safe to parse."""
    head = raw[:100_000].replace(b"\r", b"").partition(b"\n\n")[0]
    return keys_in(vault, b" ".join(_ADDRESSING.findall(head)).decode("latin-1"))


def is_from_lost_future(game: HostedGame, key: Key) -> bool:
    record, log = game.record, game.record.log
    member = record.member(key.member)
    if key.member > record.last_member:
        return True
    if not member or member.epoch != key.epoch:
        return False
    rolls = [*log.restores, log.rolls]
    agenda = game.agenda(key.agenda)
    return (
        key.restores >= len(rolls)
        or key.rolls > rolls[key.restores]
        or key.agenda > record.last_agenda
        or key.call > (agenda.save.calls if agenda else key.call)
    )


def is_current(game: HostedGame, key: Key, member: Member) -> bool:
    """A key is good in its turn and the next, and for as long as its call stays open."""
    agenda = game.agenda(key.agenda)
    fresh = game.record.turns - key.turn <= 1 or bool(agenda and agenda.frame(key.call))
    return member.epoch == key.epoch and (fresh or not member.confirmed)
