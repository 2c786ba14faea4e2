"""Checking that what counted for a seat is what its receipts say stood, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .calls import BY_HAND
from .faults import Entry, Fault, agenda_of, entries_named, harmless, own_event
from .private import SERIES
from .proofs import SEAL_DIGITS, Proof, shortened
from .receipts import Receipt, headings_by_seal, receipts_among
from .seals import Answer
from .verify import Verified


class Unsettled(str):
    """A finding that is right if the player sent a later mail, and otherwise shows that the host cheated."""


class _Mismatch(NamedTuple):
    """A call that closed with another answer than a receipt shows."""

    receipt: Receipt
    closed: Entry
    answer: Answer | None
    cause: str
    is_for_later: bool = False
    """The answer was sent in advance."""


def check_receipts(log: Verified, proofs: Sequence[Proof], text: str, *, are_last: bool) -> list[str]:
    """Says what became of each seal. With `are_last`, the player vouches that no later answer was sent."""
    receipts = receipts_among(log, proofs, text)
    known = {seal for proof in proofs for seal in (*proof.standing.seals, *proof.standing.later)}
    headings, mismatches = headings_by_seal(text), list[_Mismatch]()
    for receipt in receipts:
        is_last = not any(receipt.is_replaced_by(other) for other in receipts)
        has_answered = receipt.due or any(other.due and other.is_replaced_by(receipt) for other in receipts)
        if is_last and has_answered:
            mismatches += _in_its_call(log, receipt)
        if receipt.proof.standing.later:
            mismatches += _in_later_calls(log, receipt, known, headings)
    doubts = dict.fromkeys(_judged(log, each, are_last=are_last) for each in mismatches)
    return [*doubts, *_fates(log, receipts), *_unchecked(log, receipts, known)]


def _in_its_call(log: Verified, receipt: Receipt) -> Iterator[_Mismatch]:
    if not (receipt.call and receipt.call.closed):
        return
    closed, seals = log.chain[receipt.call.closed[0] - 1], log.claims.seals
    if not receipt.seat and set(receipt.due) <= set(shortened(seals.committed)):
        return
    answer = seals.answers.get((closed["n"], receipt.seat or ""))
    if cause := _difference(receipt, answer):
        yield _Mismatch(receipt, closed, answer, cause)


def _difference(receipt: Receipt, answer: Answer | None) -> str:
    shown = shortened(answer.shown) if answer else []
    whose = f"{receipt.seat}'s" if receipt.seat else "your"
    if not receipt.due:
        return f"an answer counted for {whose} empty receipt" if answer and answer.how in BY_HAND else ""
    missing = [seal for seal in receipt.due if seal not in shown]
    if missing and (not answer or answer.counted is not None):
        return f"seal {missing[0]} on {whose} receipt has NOT counted"
    if added := [seal for seal in shown if seal not in receipt.due]:
        return f"seal {added[0]} counted, but is NOT on {whose} receipt"
    if answer and not answer.root.startswith(receipt.proof.standing.root):
        return f"the answer on {whose} receipt has NOT counted"
    return ""


def _in_later_calls(
    log: Verified, receipt: Receipt, known: set[str], headings: dict[str, str]
) -> Iterator[_Mismatch]:
    """The receipt's table tells which calls it answers. Without one, it is taken to answer them all."""
    later, seat = receipt.proof.standing.later, receipt.seat or ""
    for entry in log.chain[receipt.proof.length :]:
        if entry.get("event") == "TurnBegan":
            return
        answer = log.claims.seals.answers.get((entry["n"], seat))
        if not answer or answer.how != "advance":
            continue
        asked = str(log.claims.calls.calls[agenda_of(entry), entry["call"]].asked["headings"].get(seat))
        shown = shortened(answer.shown)
        is_its = any(seal in shown or asked.startswith(headings.get(seal[:8], "")) for seal in later)
        if is_its and (others := [seal for seal in shown if seal not in known]):
            cause = f"seal {others[0]} counted, but is NOT on {seat}'s receipts"
            yield _Mismatch(receipt, entry, answer, cause, is_for_later=True)


def _judged(log: Verified, mismatch: _Mismatch, *, are_last: bool) -> Unsettled:
    """Raises `Fault` unless an honest host could have logged this."""
    where, answer = f"entry {mismatch.closed['n']}", mismatch.answer
    if excuse := _ruling(log, mismatch) or ("" if are_last else _later_mail(log, mismatch)):
        return Unsettled(f"{harmless(f'At {where}, {mismatch.cause}.')} {excuse}")
    if answer and answer.how and answer.how not in BY_HAND:
        why = f'The log says that the answer came by "{answer.how}". Your letters should say why'
    elif are_last:
        why = "You sent no later answer, so the host has changed yours"
    else:
        why = "The log has no later mail of yours that explains this"
    raise Fault(where, f"{mismatch.cause}. {why}")


def _since(log: Verified, mismatch: _Mismatch) -> Iterator[Entry]:
    """The entries from the one that the receipt signs up to the close of the call."""
    has_begun = False
    for entry in log.entries:
        if entry is mismatch.closed:
            return
        if has_begun:
            yield entry
        has_begun |= entry["n"] == mismatch.receipt.proof.length


def _ruling(log: Verified, mismatch: _Mismatch) -> str:
    """A moderator may answer for a seat, and a seat that changes hands loses its orders. Both are public."""
    answer = mismatch.answer
    if not answer or answer.how in BY_HAND:
        return ""
    for entry in _since(log, mismatch):
        is_vacated = own_event(entry) == "SeatChanged" and entry["data"].get("seat") == answer.seat
        if is_vacated or (own_event(entry) == "Moderated" and answer.how in ("moderator", "computer")):
            return f"That is right only if the published act of entry {entry['n']} took the answer's place."
    return ""


def _later_mail(log: Verified, mismatch: _Mismatch) -> str:
    """What the log says of a mail that replaced the receipt's answer; empty if it rules one out."""
    receipt, since = mismatch.receipt, list(_since(log, mismatch))
    standing = receipt.proof.standing
    mails = [
        entry
        for entry in since
        if entry.get("kind") == "sealed" and entry["seat"] == receipt.seat
        if agenda_of(entry) == agenda_of(mismatch.closed)
        if entry["n"] < SERIES or entry["n"] % SERIES > standing.receipt
    ]
    if mails:
        if not _explains(mails, mismatch):
            return ""
        return (
            f"The log says that you replaced it, by the mail of entry {mails[-1]['n']}, at "
            f"{harmless(mails[-1].get('at'))}. If you did, add that mail's receipt. "
            "If you did not, the host has changed your orders, and --last says so."
        )
    if _may_hide_mail(log, receipt, since):
        return (
            "That is right only if you sent a later answer, which this copy of the log does not show. "
            'Add its receipt, or write "log" to the judge and check the copy that it sends you.'
        )
    return ""


def _explains(mails: Sequence[Entry], mismatch: _Mismatch) -> bool:
    """Do these `sealed` entries change the receipt's answer, and to the one that counted?"""
    answer, last = mismatch.answer, mails[-1]
    counted = set(answer.shown) if answer and answer.how in BY_HAND else None
    if mismatch.is_for_later or last.get("call") != mismatch.closed["call"]:
        return {seal for mail in mails for seal in (*mail["seals"], *mail.get("later", ()))} >= (
            counted or set()
        )
    is_changed = shortened(last["seals"]) != list(mismatch.receipt.due)
    return is_changed and counted in (None, set(last["seals"]))


def _may_hide_mail(log: Verified, receipt: Receipt, since: Sequence[Entry]) -> bool:
    if log.claims.trails.has_all_of(receipt.seat or ""):
        return False
    if receipt.proof.standing.seat or log.claims.moved:
        return True
    # In format 1 a seat's export opens all its own mails, and any other leaves a private line for each.
    is_own = any(each.get("kind") == "sealed" and each["seat"] == receipt.seat for each in log.entries)
    return not is_own and any("kind" not in entry for entry in since)


def _fates(log: Verified, receipts: Sequence[Receipt]) -> Iterator[str]:
    seals = log.claims.seals
    whole = {seal[:SEAL_DIGITS]: seal for seal in seals.committed}
    roots = [answer.root for answer in seals.answers.values()]
    fates = {}
    for receipt in receipts:
        standing = receipt.proof.standing
        is_under_root = standing.root and any(root.startswith(standing.root) for root in roots)
        is_shown = not standing.seat or log.claims.trails.has_all_of(receipt.seat or "")
        for short in (*standing.seals, *standing.later):
            if (seal := whole.get(short)) in seals.opened:
                fates[short] = f"was opened: {harmless(seals.opened[seal])}"
            elif seal or (is_under_root and short in standing.seals):
                fates[short] = "counted, and is still shut."
            elif is_shown:
                fates.setdefault(short, "has not counted: it is not yet due, has lapsed or was replaced.")
            else:
                fates.setdefault(
                    short, "is still shut. Only its seat's own log shows whether it has counted."
                )
    return (f"Seal {short} {fate}" for short, fate in fates.items())


def _unchecked(log: Verified, receipts: Sequence[Receipt], known: set[str]) -> Iterator[str]:
    """The log cannot show that a mail was never sent, so only its player can tell that one is missing."""
    if not receipts:
        yield "Not checked, for want of a receipt: whether your own orders counted."
    for seat in dict.fromkeys(receipt.seat for receipt in receipts if receipt.seat):
        checked = {n for each in receipts if each.seat == seat and each.call for n in each.call.closed}
        others = [
            answer
            for (closed, whose), answer in log.claims.seals.answers.items()
            if whose == seat and answer.how in BY_HAND and closed not in checked
            if not (answer.shown and known.issuperset(shortened(answer.shown)))
        ]
        if others:
            is_shut = any(each.how == "advance" and each.counted is None for each in others)
            lack = "a receipt or of that seat's own log" if is_shut else "a receipt"
            where = entries_named([each.closed["n"] for each in others])
            yield harmless(f"Not checked, for want of {lack}: {seat}'s answers at {where}.")
