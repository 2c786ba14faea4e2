"""Checking that the answer which the host gave first, as final, is the one that counted."""

from collections.abc import Iterator

from .chain import sha256
from .faults import Entry, own_event, require, typed


class FirstAnswers:
    """The host's final answers to the calls that are still open."""

    def __init__(self) -> None:
        self._by_call: dict[tuple[object, object], Entry] = {}
        self._last_ruling = 0

    def check(self, entry: Entry) -> Iterator[str]:
        """Gives a sentence for each change that an honest host may have had to make."""
        kind = entry.get("kind")
        if own_event(entry) in ("Moderated", "SeatChanged"):
            self._last_ruling = entry["n"]
        elif kind == "first":
            call = typed(entry, "agenda", int), typed(entry, "call", int)
            if (earlier := self._by_call.get(call)) and earlier["seals"]:
                yield f"Entry {entry['n']} takes back the host's final answer of entry {earlier['n']}."
            typed(entry, "seals", dict)
            self._by_call[call] = entry
        elif kind == "closed" and (
            first := self._by_call.pop((entry.get("agenda", 0), entry.get("call")), None)
        ):
            yield from self._replaced(first, entry)

    def _replaced(self, first: Entry, closed: Entry) -> Iterator[str]:
        for seat, root in first["seals"].items():
            is_unasked = closed.get("how", {}).get(seat) == "unasked"
            if (sha256("") if is_unasked else closed.get("roots", {}).get(seat)) != root:
                cause = f"this is not the host's final answer of entry {first['n']}"
                require(is_unasked or self._last_ruling > first["n"], cause)
                yield f"Entry {closed['n']} replaces the host's final answer of entry {first['n']}."
