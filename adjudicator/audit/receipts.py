"""Finding the seat and the call that a receipt is for, from its proof and its table of orders."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .calls import Call
from .faults import Fault, agenda_of
from .proofs import Proof, Standing, shortened
from .verify import Verified

_TABLE = re.compile(r"^(?P<margin>[> ]*)Call  +Orders  +Seal\s*\n(?P<rows>(?:.*[^>\s].*\n)+)", re.M)


@dataclass
class Receipt:
    """A receipt, with the seat and the call that it is for."""

    proof: Proof
    seat: str | None
    """`None` where a receipt of format 1 does not show it."""
    call: Call | None
    due: Sequence[str]
    """Its seals for that call."""

    @property
    def order(self) -> tuple[int, int]:
        return self.proof.length, self.proof.standing.receipt

    def is_replaced_by(self, other: "Receipt") -> bool:
        is_same_seat = self.seat == other.seat or None in (self.seat, other.seat)
        return is_same_seat and self.call is other.call and self.order < other.order


def receipts_among(log: Verified, proofs: Sequence[Proof], text: str) -> list[Receipt]:
    """`text` is that of the letters which hold the proofs."""
    return [
        _of_format_2(log, proof) if proof.standing.seat else _of_format_1(log, proof, text)
        for proof in proofs
        if proof.standing != Standing()
    ]


def headings_by_seal(text: str) -> dict[str, str]:
    """The heading under which the receipts' tables list each seal, by its first eight digits."""
    return {seal: heading for table in _tables(text) for seal, heading in table.items()}


def _of_format_2(log: Verified, proof: Proof) -> Receipt:
    standing, seats = proof.standing, log.chain[proof.length - 1].get("seats")
    call = log.claims.calls.calls.get((standing.agenda, standing.call))
    if not isinstance(seats, list) or standing.seat > len(seats) or (standing.call and not call):
        raise Fault(
            f"entry {proof.length}", "the receipt is for a seat or a call that this log does not have"
        )
    return Receipt(proof, seats[standing.seat - 1][0], call, standing.seals)


def _tables(text: str) -> Iterator[dict[str, str]]:
    """For each receipt's table, the heading of each seal. The key "" gives the table's first heading."""
    for table in _TABLE.finditer(text.replace("\r", "")):
        headings, heading = dict[str, str](), ""
        for row in table["rows"].splitlines():
            heading = row[len(table["margin"]) :].partition("  ")[0] or heading
            headings.setdefault("", heading)
            if seal := re.search(r"  ([0-9a-f]{8})\s*$", row):
                headings[seal[1]] = heading
        yield headings


def _first_headings(text: str) -> dict[str, str]:
    """The heading of each seal that a receipt lists under its first call, and "" for those under others."""
    rows = ((seal, heading, table[""]) for table in _tables(text) for seal, heading in table.items())
    return {seal: heading if heading == first else "" for seal, heading, first in rows}


def _of_format_1(log: Verified, proof: Proof, text: str) -> Receipt:
    """Its proof does not say which of its seals answer the open call, so the log or its own table must."""
    seals, entries, calls = proof.standing.seals, log.chain[: proof.length], log.claims.calls.calls
    for entry in reversed(entries):
        if entry.get("kind") == "sealed" and set(seals) & set(shown := shortened(entry["seals"])):
            call = calls.get((agenda_of(entry), entry["call"])) if type(entry.get("call")) is int else None
            listed = _first_headings(text)
            due = [seal for seal in seals if seal in shown or listed.get(seal[:8])]
            return Receipt(proof, entry["seat"], call, due)
    listed = _first_headings(text)
    due = [seal for seal in seals if listed.get(seal[:8], True)]
    for answer in log.claims.seals.answers.values():
        if answer.how != "advance" and set(due) & set(shortened(answer.shown)):
            return Receipt(proof, answer.seat, calls[agenda_of(answer.closed), answer.closed["call"]], due)
    heading = listed.get(due[0][:8]) if due else ""
    for call in calls.values():
        is_its = heading is None or heading in call.asked["headings"].values()
        if due and is_its and _was_open(log, call, proof.length):
            return Receipt(proof, None, call, due)
    return Receipt(proof, None, None, ())


def _was_open(log: Verified, call: Call, length: int) -> bool:
    """The mail of a receipt may itself have closed its call."""
    if call.asked["n"] > length or not call.closed or call.closed[0] > length:
        return bool(call.asked["n"] <= length)
    return all(
        entry.get("at") == log.chain[call.closed[0] - 1].get("at")
        for entry in log.chain[call.closed[0] : length]
        if "kind" in entry
    )
