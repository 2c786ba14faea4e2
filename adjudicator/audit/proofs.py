"""The host's signature on a log's head, as it ends every letter and every export."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from .chain import encode, sha256

SEAL_DIGITS, ROOT_DIGITS = 16, 32
_QUOTE_MARKS = re.compile(r"(?<![^\s>])\w{1,4}>")  # Initials, as in "AB> ", which rewrapping can move.
_PROOF = re.compile(
    r"loglength(?P<length>\d{1,9})head(?P<head>[0-9a-f]{64})(?:"
    r"(?:seat(?P<seat>\d{1,9})receipt(?P<receipt>\d{1,9})"
    r"(?:call(?P<call>\d{1,9})(?:in(?P<agenda>\d{1,9}))?(?:root(?P<root>[0-9a-f]{32}))?)?)?"
    r"(?:seals(?P<seals>(?:[0-9a-f]{16})+))?(?:later(?P<later>(?:[0-9a-f]{16})+))?"
    r")signed(?P<signature>[0-9a-f]{128})"
)
_BEGINNING = re.compile(r"loglength\d{1,9}head[0-9a-f]{4}([0-9a-f]{10})")


def public_key(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def signed_by(key: str, message: bytes, signature: str) -> bool:
    if not re.fullmatch("[0-9a-f]{128}", signature):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True


def grouped(digits: str) -> str:
    return " ".join(digits[at : at + 16] for at in range(0, len(digits), 16))


def shortened(seals: Iterable[str]) -> list[str]:
    """As a receipt's proof gives them."""
    return [seal[:SEAL_DIGITS] for seal in seals]


def _bare(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text)


@dataclass(frozen=True)
class Standing:
    """What a receipt says stands for its seat. In format 1 it has only `seals`, and no `seat`."""

    seat: int = 0
    """Its place, from 1, among the seats of the entry that the proof signs."""
    receipt: int = 0
    call: int = 0
    agenda: int = 0
    root: str = ""
    seals: tuple[str, ...] = ()
    later: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [
            f"seat {self.seat}, receipt {self.receipt}" if self.seat else "",
            f"call {self.call}{f' in {self.agenda}' if self.agenda else ''}" if self.call else "",
            f"root {grouped(self.root)}" if self.root else "",
            f"seals {' '.join(self.seals)}" if self.seals else "",
            f"later {' '.join(self.later)}" if self.later else "",
        ]
        return "".join(f" {part}," for part in parts if part)


@dataclass(frozen=True)
class Proof:
    """The last paragraph of a letter."""

    length: int
    head: str
    standing: Standing = Standing()
    signature: str = ""

    def message(self, game: str) -> bytes:
        version, said = (2, [_bare(str(self.standing))]) if self.standing.seat else (1, self.standing.seals)
        return " ".join([f"adjudicator letter {version}", game, str(self.length), self.head, *said]).encode()

    def signed(self, key: Ed25519PrivateKey, game: str) -> "Proof":
        return replace(self, signature=key.sign(self.message(game)).hex())

    def __str__(self) -> str:
        head, signature = grouped(self.head), grouped(self.signature)
        return f"log length {self.length}, head {head},{self.standing} signed {signature}"


def _letters_of(text: str) -> str:
    return _bare(_QUOTE_MARKS.sub("", text).lower())


def heads_begun_in(text: str) -> set[str]:
    """Ten digits of each head, of clipped proofs too. An encoded space may stand before its first digit."""
    return set(_BEGINNING.findall(_letters_of(text)))


def proofs_in(text: str, game: str = "") -> list[Proof]:
    """Only letters and digits are read, so quoting and rewrapping do no harm.

    With `game`, only those proofs that are headed with its name.
    """
    proofs, bare = [], _letters_of(text)
    heading = _bare(f"proof for {game.lower()}") if game else ""
    for found in _PROOF.finditer(bare):
        if not bare.endswith(heading, 0, found.start()):
            continue
        seat, receipt, call, agenda = (int(found[key] or 0) for key in ("seat", "receipt", "call", "agenda"))
        seals, later = (tuple(grouped(found[key] or "").split()) for key in ("seals", "later"))
        standing = Standing(seat, receipt, call, agenda, found["root"] or "", seals, later if seat else ())
        proofs.append(Proof(int(found["length"]), found["head"], standing, found["signature"]))
    return list(dict.fromkeys(proofs))


def export_message(game: str, length: int, head: str, openings: str) -> bytes:
    return f"adjudicator export 1 {game} {length} {head} {openings}".encode()


def openings_digest(openings: Iterable[str]) -> str:
    return sha256("".join(map(sha256, openings)))


def last_line(game: str, length: int, head: str, openings: str, signature: str) -> str:
    return encode(
        {"game": game, "length": length, "head": head, "openings": openings, "signature": signature}
    )


def export(key: Ed25519PrivateKey, game: str, lines: Sequence[str], openings: Sequence[str]) -> Iterator[str]:
    yield from lines
    yield from openings
    signed = (game, len(lines), sha256(lines[-1]), openings_digest(openings))
    yield last_line(*signed, key.sign(export_message(*signed)).hex())
