"""What a replay takes from a log, and what it has to say of it."""

from collections import defaultdict
from dataclasses import dataclass, field

from ...audit.dice import computer_seed
from ...audit.faults import Entry, Fault, harmless
from ...audit.files import is_enclosure
from ...audit.verify import Verified
from ...engine import Seat


class Differs(Fault):
    """An entry that the rules do not give."""

    def __init__(self, entry: Entry, cause: str) -> None:
        super().__init__(f"entry {entry['n']}", cause)
        self.entry, self.cause = entry, cause


class StillShut(Exception):
    """The replay cannot go on without a secret. Its message says which."""


@dataclass
class Replayed:
    """What a replay that found no fault has to say."""

    agreed: int = 0
    """How many entries of the rules it gave again."""
    notes: list[str] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        lines = [f"Replayed: {self.agreed} of the rules' entries came out the same.", *self.notes]
        lines += [f"NOT JUDGED: {each}" for each in self.unjudged]
        return [harmless(line) for line in lines]


class Evidence:
    """A verified log, indexed for a replay."""

    def __init__(self, log: Verified) -> None:
        self.log, self.found = log, Replayed()
        self.is_whole = log.claims.disclosed
        """Before the end, only the public entries are used."""
        self.entries = [
            each for each in log.entries if "kind" in each and (self.is_whole or "to" not in each)
        ]
        self.places = {entry["n"]: place for place, entry in enumerate(self.entries)}
        self.seed = computer_seed(log.claims.trails.secret)
        self.texts = log.claims.seals.opened
        self.counted: dict[tuple[int, Seat], Entry] = {}
        self.opened = defaultdict[tuple[int, Seat], dict[str, Entry]](dict)
        """Both are by the entry that closed the call, and the seat."""
        self.enclosed: set[str] = set()
        """The seals of files and commands that came with answers. The rules never see those."""
        self.carried_out: dict[str, Entry] = {}
        """By its seal, the entry that opens each of those when its time has come."""
        self.frozen_rolls: set[str] = set()
        """The seals of those that were to throw dice with a round of the beacon."""
        for entry in self.entries:
            if entry["kind"] == "frozen" and "seat" in entry:
                self.frozen_rolls.update(seal for seal, rolls in entry["enclosed"].items() if rolls)
            elif entry["kind"] == "counted":
                self.counted[entry["closed"], entry["seat"]] = entry
            elif entry["kind"] == "opened":
                self._index_opening(entry)

    def _index_opening(self, entry: Entry) -> None:
        for order in entry["orders"]:
            if is_enclosure(order):
                self.enclosed.add(order["seal"])
            if "closed" in order and is_enclosure(order):
                self.carried_out.setdefault(order["seal"], entry)
            elif "closed" in order:
                self.opened[order["closed"], order["seat"]][order["seal"]] = order

    def counted_before(self, entry: Entry) -> list[str]:
        answers = self.log.claims.seals.answers.values()
        return [seal for each in answers if each.closed["n"] <= entry["after"] for seal in each.shown]
