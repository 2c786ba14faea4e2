"""Checking that each opened order was sealed, counted for its seat, and printed as it was written."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from .calls import BY_HAND, Call
from .chain import seal_of
from .faults import Entry, Fault, listed, require, typed
from .roots import root_by


@dataclass(eq=False)
class Answer:
    """One seat's part in one `closed`, as far as the export shows it."""

    closed: Entry
    seat: str
    how: str
    root: str = ""
    counted: list[str] | None = None
    opened: list[str] = field(default_factory=list)
    """The seals that have been opened under its root."""

    @property
    def shown(self) -> list[str]:
        return self.opened if self.counted is None else self.counted


@dataclass
class Seals:
    """A log's seals so far."""

    game: str
    has_all_of: Callable[[str], bool]
    """Whether the export holds all of a seat's private entries."""
    answers: dict[tuple[int, str], Answer] = field(default_factory=dict)
    """By the entry that closed the call, and the seat."""
    committed: dict[str, str] = field(default_factory=dict)
    """Each seal that is known to have counted, and its seat."""
    opened: dict[str, str] = field(default_factory=dict)
    """Each opened seal's text."""
    _listed: set[str] = field(default_factory=set)
    """Those that a `closed` of format 1 lists."""
    _sealed: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    _uncounted: list[Answer] = field(default_factory=list)
    _to_print: Entry | None = None

    def seal(self, entry: Entry) -> None:
        later = listed(entry, "later", str) if "later" in entry else []
        self._sealed[typed(entry, "seat", str)].update(listed(entry, "seals", str), later)

    def close_listed(self, entry: Entry, call: Call) -> None:
        """Closes a call of format 1, which lists the seals in public."""
        for seat in entry["seals"]:
            answer, seals = self._answer(entry, seat), listed(entry["seals"], seat, str)
            if answer.how in ("mail", "deputy") and seat in self._sealed and not call.was_interrupted:
                self._require_sealed(seat, [seal for seal in seals if seal not in self.committed])
            self._count(answer, seals)
            self._listed.update(seals)

    def close(self, entry: Entry) -> None:
        for seat in entry["roots"]:
            answer = self._answer(entry, seat)
            answer.root = typed(entry["roots"], seat, str)
            self._uncounted += [answer] if self.has_all_of(seat) else []

    def _answer(self, closed: Entry, seat: str) -> Answer:
        how = typed(closed["how"], seat, str) if "how" in closed else ""
        answer = self.answers[closed["n"], seat] = Answer(closed, seat, how)
        return answer

    def count(self, entry: Entry, *, is_receipted: bool) -> None:
        seat, seals = typed(entry, "seat", str), listed(entry, "seals", str)
        answer = self.answers.get((typed(entry, "closed", int), seat))
        if not answer or answer not in self._uncounted or entry.get("to") != [seat]:
            raise ValueError("no answer is waiting for these seals")
        self._uncounted.remove(answer)
        if is_receipted and answer.how in BY_HAND:
            self._require_sealed(seat, seals)
        self._count(answer, seals)

    def _require_sealed(self, seat: str, seals: list[str]) -> None:
        require(self._sealed[seat].issuperset(seals), f"this counts a seal that {seat} had no receipt for")

    def _count(self, answer: Answer, seals: list[str]) -> None:
        answer.counted = seals
        for seal in seals:
            is_own = self.committed.setdefault(seal, answer.seat) == answer.seat
            require(is_own, "this counts one seal for two seats")

    def require_counted(self) -> None:
        for answer in self._uncounted:
            raise Fault(
                f"entry {answer.closed['n']}", f"the seals of {answer.seat}'s answer do not follow it"
            )

    def open(self, entry: Entry, *, has_end: bool) -> None:
        for order in listed(entry, "orders", dict):
            salt, call, seat, text = (typed(order, key, str) for key in ("salt", "call", "seat", "text"))
            seal = seal_of(salt, self.game, call, seat, text)
            require(seal == order.get("seal"), f"{seat}'s order does not match its seal")
            if "closed" in order:
                is_counted = self._under_root(order, seal, seat)
            else:
                is_counted = self.committed.get(seal) == seat and (has_end or seal in self._listed)
            require(is_counted, f"{seat}'s seal was not in any closed call")
            self.opened[seal] = text
        self._to_print = entry if typed(entry, "printed", bool) else None

    def _under_root(self, order: Entry, seal: str, seat: str) -> bool:
        answer = self.answers.get((typed(order, "closed", int), seat))
        if not answer or root_by(seal, listed(order, "path", str)) != answer.root:
            return False
        answer.opened.append(seal)
        return seal in answer.shown and self.committed.setdefault(seal, seat) == seat

    def check_printing(self, entry: Entry) -> None:
        """A reveal prints just the orders that were opened. An empty list stands for a pass or nothing."""
        if not self._to_print and entry.get("event") != "Revealed":
            return
        opening, self._to_print = self._to_print, None
        cause = "this does not print the orders that were just opened"
        require(entry.get("kind") == "event" and (not opening or opening.get("to") == entry.get("to")), cause)
        opened: dict[str, list[str]] = {}
        for order in opening["orders"] if opening else ():
            opened.setdefault(order["seat"], []).append(order["text"])
        printed = typed(entry["data"], "orders", dict)
        require(
            opened == {s: lines or ["pass"] for s, lines in printed.items() if lines or s in opened}, cause
        )

    def finish(self) -> None:
        self.require_counted()
        if self._to_print:
            raise Fault(f"entry {self._to_print['n']}", "these orders are never printed")
