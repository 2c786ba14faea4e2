"""Verifying an exported log from the file alone: its lines, their order and signature, and their claims."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .announced import check_announced
from .chain import ORIGIN, sha256
from .claims import Claims
from .decks import check_draws
from .dice import pin
from .enclosed import check_moments
from .faults import (
    Entry,
    Fault,
    NotALog,
    Unsigned,
    blaming,
    counted,
    digest,
    entries_named,
    harmless,
    listed,
    require,
    typed,
)
from .files import check_files
from .private import Trails, reader_of
from .proofs import export_message, last_line, openings_digest, signed_by
from .secrets import check_secrets

_UNREADABLE = "it is not a JSON object in ASCII, with each key once"


def verdict_of(caveats: str) -> str:
    return f"OK, BUT {caveats}." if caveats else "OK."


@dataclass
class Verified:
    """A log that has passed every check."""

    claims: Claims
    entries: list[Entry] = field(default_factory=list)
    """In their order, with the private ones that the export holds."""
    chain: list[Entry] = field(default_factory=list)
    """Those that have a line in the chain, so that entry `n` is at `n - 1`."""
    heads: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        """On the log alone."""
        return verdict_of(self.caveats())

    def caveats(self, *, is_late: bool = False) -> str:
        """`is_late` if a kept letter announced a beacon's round only after it was out.

        A restore cannot be told from a host who wanted other dice, so it is said first.
        """
        rounds, caveats = self.claims.rounds, []
        if places := [restore.entry for restore in self.claims.rolls.restores]:
            where = entries_named(places)
            caveats.append(f"THE HOST RESTORED A BACKUP at {where}, which the log cannot prove")
        if not all(beacon.is_quicknet for _, beacon in rounds.pins):
            caveats.append("ITS DICE WAIT FOR A TEST BEACON")
        if rounds.notes or is_late:
            caveats.append("THE HOST COULD HAVE HAD A CHOICE, as the lines below say")
        return ", AND ".join(caveats)

    def summary(self) -> list[str]:
        claims, entries = self.claims, counted(len(self.chain), "entry", "entries")
        seals, rolls = (
            counted(len(claims.seals.opened), "opened seal"),
            counted(len(claims.rolls.open), "roll"),
        )
        lines = [
            f"{claims.game}: the chain of {entries} is whole and signed by {claims.key}.",
            f"Checked: {seals}, and {rolls} with none skipped.",
        ]
        if claims.disclosed:
            hidden = counted(len(claims.rolls.hidden), "hidden roll")
            lines.append(f"The game has ended: all is open, with {hidden} checked too.")
        else:
            lines.append("Left for the game's end: any sealed orders, private entries and hidden rolls.")
        if claims.moved:
            lines.append(f"Entry {claims.moved} moves the log from format 1 to format {claims.format}.")
        if old := self._rolls_of_format_1():
            lines.append(
                f"Not checked: whether the rules asked for their {counted(old, 'roll')} in format 1. "
                "A roll that they did not ask for would change the dice after it, and that format cannot be "
                "replayed. Compare each report's list of dice with the game's rules."
            )
        lines += claims.rounds.summary()
        lines += [f"Entry {n} resolves a call again, and may repeat its rolls." for n in claims.redone]
        return lines + [
            f"Entry {n} changes all the dice after it, and says: {harmless(reason)} "
            "A host could do this to get other rolls. Check the letters that you have kept with --letter."
            for n, reason in claims.rolls.restores
        ]

    def _rolls_of_format_1(self) -> int:
        claims = self.claims
        old = self.chain[: claims.moved or None] if claims.first_format == 1 else []
        return sum(
            1 for each in old if each.get("kind") == "roll" and each.get("step") and not each.get("again")
        )


class _Line(NamedTuple):
    """A line of the file, and its fields if it is readable."""

    text: str
    fields: Entry | None


def _unique(pairs: list[tuple[str, Any]]) -> Entry:
    """Parsers differ on which of two equal keys counts, so one line could tell two stories."""
    fields = dict(pairs)
    require(len(fields) == len(pairs), _UNREADABLE)
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=lambda _: require(False, _UNREADABLE))


def _parsed(text: str) -> _Line:
    try:
        fields = _DECODER.decode(text) if text.isascii() else None
    except (ValueError, RecursionError):
        fields = None
    return _Line(text, fields if isinstance(fields, dict) else None)


def verify(text: str) -> Verified:
    """Raises `Fault` at the first bad entry."""
    lines = [_parsed(line) for line in re.findall(r"[^\r\n]+", text.removeprefix("\ufeff"))]
    if not lines:
        raise Unsigned("line 1", "the file is empty")
    if not any(line.fields for line in lines):
        raise NotALog("line 1", "this is not a game's log, which is a text file whose name ends in .jsonl")
    # Whatever stands before the last entry is judged as an entry, so that damage there is named as one.
    length = max((at for at, (_, fields) in enumerate(lines, 1) if fields and "prev" in fields), default=1)
    chain, heads = _chained(lines, length)
    trails = Trails()
    with blaming(1):
        log = Verified(Claims(chain[0], trails), heads=heads)
    _signed(log, lines[length:])
    openings, private = _sorted_out(lines[length:-1], length, trails)
    _find_secret(log, chain)
    for number, fields in enumerate(chain, 1):
        with blaming(number):
            log.chain.append(entry := _opened(fields, openings.pop(number, None), log.claims.format))
        log.entries.append(entry)
        log.claims.check(entry)
        for line, entry in private.get(number, ()):
            with blaming(entry["n"]):
                require(log.claims.format > 1, "format 1 has no such private entries")
                typed(entry, "kind", str)
                trails.take(entry, line)
            log.entries.append(entry)
            log.claims.check(entry)
    log.claims.finish()
    if log.claims.format > 1 and chain[-1].get("kind") != "shut":
        raise Fault(f"entry {length}", "the log stops here, with no entry that shuts its last transaction")
    check_announced(log.entries)
    check_draws(log.entries)
    check_files(log.entries)
    check_secrets(log.entries)
    check_moments(log.entries, log.claims)
    return log


def _chained(lines: list[_Line], length: int) -> tuple[list[Entry], list[str]]:
    """The first `length` lines, and the hash of each."""
    chain, heads = [], [ORIGIN]
    for number, (line, fields) in enumerate(lines[:length], 1):
        if fields is None:
            raise Unsigned(f"entry {number}", _UNREADABLE)
        if type(fields.get("n")) is not int or fields["n"] != number:
            raise Unsigned(f"entry {number}", "it is missing or out of place")
        heads.append(sha256(line))
        if fields.get("prev") != heads[-2]:
            # If this line is as its successor remembers it, it is the line before that has changed.
            successor, key = (lines[number], "prev") if number < length else (lines[-1], "head")
            if number == 1 or (successor.fields or {}).get(key) not in (None, heads[-1]):
                raise Unsigned(
                    f"entry {number}", "it does not follow from the line before, so it has been changed"
                )
            raise Unsigned(
                f"entry {number - 1}",
                f"it has been changed, and is not the line whose hash entry {number} holds",
            )
        chain.append(fields)
    return chain, heads[1:]


def _signed(log: Verified, lines: list[_Line]) -> None:
    """`lines` are those after the last public entry: the private ones, and the signed head."""
    length = len(log.heads)
    fields = lines[-1].fields if lines else None
    if not fields or "signature" not in fields:
        raise Unsigned(
            f"entry {length + 1}", "the file is cut short, and does not go on to a whole signed last line"
        )
    if fields.get("length") != length:
        signed_length = fields["length"] if type(fields.get("length")) is int else "not so many"
        raise Unsigned(
            f"entry {length + 1}", f"the log has {length} entries, but {signed_length} were signed"
        )
    if fields.get("head") != log.heads[-1]:
        raise Unsigned(f"entry {length}", "it is not the head that was signed")
    is_readable = all(line.fields is not None for line in lines)
    if not is_readable or fields.get("openings") != openings_digest(line.text for line in lines[:-1]):
        raise Unsigned("the private entries", "they are not the ones that were signed")
    signed, signature = (log.claims.game, length, log.heads[-1], fields["openings"]), fields["signature"]
    sound = isinstance(signature, str) and lines[-1].text == last_line(*signed, signature)
    if not (sound and signed_by(log.claims.key, export_message(*signed), signature)):
        raise Unsigned("the last line", "it is not signed by the key in entry 1")


def _sorted_out(
    lines: list[_Line], length: int, trails: Trails
) -> tuple[dict[int, tuple[str, Entry]], dict[int, list[tuple[str, Entry]]]]:
    """The openings of format 1 by their entries, and the private entries by the public one before each."""
    openings: dict[int, tuple[str, Entry]] = {}
    private = defaultdict[int, list[tuple[str, Entry]]](list)
    reached = (0, 0)
    try:
        for line, fields in lines:
            assert fields is not None
            if "opens" in fields:
                place = (1, number := typed(fields, "opens", int))
                require(place > reached and 0 < number <= length, "they are out of order")
                openings[number] = line, fields
            elif "reader" in fields:
                require((place := (2, 0)) > reached, "they are out of order")
                trails.reader = reader_of(fields)
            else:
                place = (3, after := typed(fields, "after", int))
                require(place >= reached and 0 < after <= length, "they are out of order")
                typed(fields, "n", int)
                private[after].append((line, fields))
            reached = place
    except ValueError as error:
        raise Fault("the private entries", str(error)) from None
    return openings, private


def _find_secret(log: Verified, chain: list[Entry]) -> None:
    """The end's secret is the key to every digest before it."""
    if end := next((entry for entry in chain if entry.get("kind") == "end"), None):
        with blaming(end["n"]):
            is_pinned = pin(digest(end, "secret")) == log.claims.rolls.hidden_pin
            require(is_pinned, "this is not the pinned secret of hidden rolls")
        log.claims.trails.secret = end["secret"]


def _opened(fields: Entry, opening: tuple[str, Entry] | None, log_format: int) -> Entry:
    """A private line of format 1 says nothing itself, or its readers could differ."""
    if "private" not in fields:
        is_plain = not opening and not fields.keys() & {"to", "opens", "after"}
        require(is_plain, "it is public, but has an opening or an audience")
        typed(fields, "kind", str)
        return fields
    require(fields.keys() == {"n", "prev", "private"}, "a private line holds only its digest")
    require(log_format == 1, "only format 1 has private lines in its chain")
    if not opening:
        return fields
    line, entry = opening
    require(sha256(line) == fields["private"], "its opening does not match its digest")
    listed(entry, "to", str)
    typed(entry, "kind", str)
    return {**entry, "n": fields["n"]}
