"""Dice from a secret that was pinned before anyone knew what it would be used for."""

import hashlib
import hmac
from collections.abc import Sequence
from itertools import count

from .chain import ORIGIN, sha256

CHAIN_LENGTH = 4096
FIRST_START = ORIGIN
USED_UP = "The last one is used up."
RESTORED = "The host has restored a backup."
ROLLS_LOST = "Rolls were made that this log has lost."


def pin(secret: str) -> str:
    """What is published of a secret. Each link of a chain is the pin of the next."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def link(seed: str, number: int) -> str:
    """One secret of the dice chain. Link 0 is pinned, and knowing link n tells nothing of link n + 1."""
    value = bytes.fromhex(seed)
    for _ in range(CHAIN_LENGTH - number):
        value = hashlib.sha256(value).digest()
    return value.hex()


def stirred(start: str, digest: str) -> str:
    """The start value after one more input that the host did not choose alone."""
    return sha256(start + digest)


def hidden_secret(secret: str, to: Sequence[str]) -> str:
    """Each audience has dice and a count of its own, so no roll's number tells of another's rolls."""
    return sha256(" ".join(["dice", secret, *to]))


def computer_seed(secret: str) -> str:
    return sha256(f"computer {secret}")


def faces(secret: str, game: str, number: int, start: str, dice: int, sides: int) -> tuple[int, ...]:
    """Values in the last, incomplete run of `sides` are thrown away, so that every face is as likely."""
    if not 1 <= sides <= 2**64:
        raise ValueError("a die has 1 to 2**64 sides")
    limit = 2**64 - 2**64 % sides
    key = bytes.fromhex(secret)
    thrown: list[int] = []
    for block in count():
        digest = hmac.digest(key, f"{game} {number} {start} {block}".encode(), "sha256")
        values = (int.from_bytes(digest[at : at + 8]) for at in range(0, 32, 8))
        thrown += [value % sides + 1 for value in values if value < limit]
        if len(thrown) >= dice:
            break
    return tuple(thrown[:dice])
