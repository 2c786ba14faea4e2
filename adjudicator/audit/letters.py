"""Checking kept letters against a log: the head that each signs, and what each receipt says stood."""

from collections.abc import Sequence
from itertools import zip_longest

from .faults import Fault, OtherSigner, Outdated, Unsigned, harmless
from .proofs import Proof, grouped, heads_begun_in, proofs_in, signed_by
from .standing import check_receipts
from .verify import Verified

_OTHERS = (
    "also holds a proof that is clipped, or that this log's key did not sign for this game. It may be "
    "another game's, or a player's imitation, or this game's under an earlier key or name. Check each letter "
    "of this game by itself, and leave the others out."
)


class Unjudged(str):
    """A finding that a kept letter, which may be this game's, could not be held against the log."""


def check_letter(log: Verified, *texts: str, names: Sequence[str] = (), are_last: bool = True) -> list[str]:
    """What kept letters prove of this log. Raises `Fault` if they disagree with it.

    Without `are_last`, a receipt that a later mail may have replaced gives an `Unsettled` line.
    """
    findings, proofs = [], list[Proof]()
    for text, name in zip_longest(texts, names, fillvalue=""):
        where = f"the letter {name}".strip()
        if not (found := proofs_in(text)):
            raise Unsigned(where, 'it holds no whole proof. That is the paragraph which begins "Proof for"')
        # Anyone can put a mock proof in a broadcast, so only those that the key signed say anything.
        if not (genuine := [proof for proof in found if is_genuine(log, proof)]):
            raise _other_signer(log, where)
        for proof in genuine:
            _check_head(log, proof)
        findings.append(_agreement(name, genuine))
        if _has_others(text, found, genuine):
            findings.append(Unjudged(f"NOT JUDGED: {harmless(where)} {_OTHERS}"))
        proofs += genuine
    proofs = list(dict.fromkeys(proofs))
    return findings + check_receipts(log, proofs, "\n".join(texts), are_last=are_last)


def check_signer(log: Verified, text: str, name: str) -> None:
    """For one mail among many, since a host who changed keys could have signed the others."""
    if proofs_in(text, log.claims.game) and not any(is_genuine(log, proof) for proof in proofs_in(text)):
        raise _other_signer(log, f"the letter {name}")


def _other_signer(log: Verified, where: str) -> OtherSigner:
    cause = "it is from another game, or one of them is not genuine"
    return OtherSigner(where, f"this log's key did not sign it for {log.claims.game}: {cause}")


def _has_others(text: str, found: Sequence[Proof], genuine: Sequence[Proof]) -> bool:
    """A mail is read in several ways, so a spoilt copy of a genuine proof is no other proof."""
    signed = {part for proof in genuine for part in grouped(proof.signature).split()}
    heads = " ".join(proof.head for proof in genuine)
    return any(begun not in heads for begun in heads_begun_in(text)) or any(
        not any(part in proof.signature for part in signed) for proof in set(found) - set(genuine)
    )


def _agreement(name: str, genuine: Sequence[Proof]) -> str:
    which = "The letter is" if len(genuine) == 1 else f"The {len(genuine)} proofs are"
    length = max(proof.length for proof in genuine)
    said = f"{which} genuine, and the log's first {length} entries are as the judge then signed them."
    return f"{harmless(name)}: {said}" if name else said


def is_genuine(log: Verified, proof: Proof) -> bool:
    return signed_by(log.claims.key, proof.message(log.claims.game), proof.signature)


def lengths_signed(log: Verified, text: str) -> list[int]:
    """How long this very log was at each genuine proof in the text."""
    return [
        proof.length
        for proof in proofs_in(text)
        if log.heads[proof.length - 1 : proof.length] == [proof.head] and is_genuine(log, proof)
    ]


def _check_head(log: Verified, proof: Proof) -> None:
    claims, length = log.claims, proof.length
    if length > len(log.heads):
        raise Outdated(
            f"entry {len(log.heads) + 1}",
            f"the letter was signed at {length} entries, so this export is older or was cut short",
        )
    if not length or log.heads[length - 1] != proof.head:
        admitted = "".join(
            f"; entry {n} says: {harmless(reason)}" for n, reason in claims.rolls.restores[-1:]
        )
        cause = f"the letter signs another head: the log was rewritten up to here{admitted}"
        raise Fault(f"entry {length}", cause)
    is_in_format_2 = claims.first_format > 1 or 0 < claims.moved <= length
    if is_in_format_2 and log.chain[length - 1].get("kind") != "shut":
        raise Fault(f"entry {length}", "the letter was sent before this transaction was shut")
    for link, last_roll in claims.rolls.spans.items():
        if link <= length < last_roll:
            raise Fault(f"entry {last_roll}", "this roll uses a link that the letter had already published")
