"""Private entries: how they are numbered, and how the public chain commits to them without counting them."""

from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .chain import ORIGIN, encode, sha256
from .faults import Entry, digest, listed, require, typed

SERIES = 1_000_000
"""Each audience numbers its entries from one above a multiple of this."""
ALL = ""
"""Stands in the place of a seat for the trail of every private entry, whoever may see it."""


def private_line(number: int, after: int, to: Sequence[str], entry: Mapping[str, Any]) -> str:
    return encode({"n": number, "after": after, "to": to, **entry})


def reader_line(seat: str, key: str) -> str:
    return encode({"reader": seat, "key": key})


def reader_key(secret: str, seat: str) -> str:
    return sha256(f"all {secret}" if seat == ALL else f"reader {secret} {seat}")


def follow(trails: MutableMapping[str, str], to: Iterable[str], line: str) -> None:
    """Add a private line to the trail of each seat that may see it, and to that of all."""
    hashed = sha256(line)
    for seat in (ALL, *to):
        trails[seat] = sha256(trails.get(seat, ORIGIN) + hashed)


def shut_digest(key: str, number: int, trail: str) -> str:
    """It differs at every entry, so without the key nobody can tell whether the trail has moved."""
    return sha256(f"{key} {number} {trail}")


def shut_entry(secret: str, number: int, seats: Iterable[str], trails: Mapping[str, str]) -> Entry:
    def digest_for(seat: str) -> str:
        return shut_digest(reader_key(secret, seat), number, trails.get(seat, ORIGIN))

    return {"kind": "shut", "seats": [[seat, digest_for(seat)] for seat in seats], "all": digest_for(ALL)}


@dataclass
class Trails:
    """Checks an export's private entries against the digests of its `shut` entries."""

    secret: str = ""
    """That of the log's `end`, if it has one."""
    reader: tuple[str, str] | None = None
    """Otherwise the seat whose export this is, and its key."""
    _trails: dict[str, str] = field(default_factory=dict)
    _last: dict[tuple[str, ...], int] = field(default_factory=dict)
    _series: set[int] = field(default_factory=set)
    _seats: list[str] = field(default_factory=list)
    _keys: dict[str, str] = field(default_factory=dict)

    def has_all_of(self, seat: str) -> bool:
        return bool(self.secret or (self.reader and self.reader[0] == seat))

    def take(self, entry: Entry, line: str) -> None:
        to, number = tuple(listed(entry, "to", str)), entry["n"]
        require(list(to) == sorted(set(to) - {ALL}), 'its "to" is not sorted, with each seat once')
        require(self.secret or any(map(self.has_all_of, to)), "it is not for this export's reader")
        if to in self._last:
            require(number == self._last[to] + 1, f"entry {self._last[to] + 1} should come before it")
        else:
            is_first = number > SERIES and number % SERIES == 1 and number not in self._series
            require(is_first, "the first entry of its series should come before it")
            self._series.add(number)
        self._last[to] = number
        follow(self._trails, to, line)

    def check_shut(self, entry: Entry) -> None:
        pairs = listed(entry, "seats", list)
        require(all(list(map(type, pair)) == [str, str] for pair in pairs), 'its "seats" is malformed')
        digests = {ALL: digest(entry, "all"), **dict(pairs)}
        seats = [seat for seat, _ in pairs]
        is_whole = seats[: len(self._seats)] == self._seats and self._trails.keys() <= digests.keys()
        require(is_whole and len(digests) == len(seats) + 1, "it does not name each seat once")
        self._seats = seats
        for seat, given in digests.items():
            if key := self._key(seat):
                due = shut_digest(key, entry["n"], self._trails.get(seat, ORIGIN))
                require(given == due, "the private entries before it are not the ones that it commits to")

    def _key(self, seat: str) -> str:
        if not self.secret:
            return self.reader[1] if self.reader and self.reader[0] == seat else ""
        if seat not in self._keys:
            self._keys[seat] = reader_key(self.secret, seat)
        return self._keys[seat]


def reader_of(fields: Entry) -> tuple[str, str]:
    require(typed(fields, "reader", str) != ALL, "it names no seat")
    return fields["reader"], digest(fields, "key")
