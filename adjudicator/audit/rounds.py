"""Checking a log's use of its beacon: each round decides only what was frozen before it was out."""

from dataclasses import dataclass, field
from datetime import datetime

from .beacon import Beacon
from .faults import Entry, Fault, harmless, listed, require, typed
from .files import is_enclosure
from .first_answers import FirstAnswers
from .private import Trails

_PUBLIC_KINDS = ("beacon", "due", "round", "spent", "first")
_CHECKED = (
    "start",
    "beacon",
    "frozen",
    "due",
    "round",
    "spent",
    "event",
    "roll",
    "closed",
    "counted",
    "given",
    "ruled",
)
_NOT_UNTIL_SPENT = ("entropy", "chain", "sealed", "frozen", "due", "first", "end")
_NOT_UNTIL_ROUND = ("asked", "closed", "opened", "link", "roll", "spent", "given", "ruled")
_CHANGING_EVENTS = ("Moderated", "HostSeats", "Shuffled", "Drew", "Returned", "Rolled", "Ordered", "Finished")
_GIVEN_BY_RULES = ("unasked", "computer")


@dataclass
class Run:
    """One freeze, and what became of it."""

    entry: int
    round: int
    time: datetime
    last: int = 0
    """The entry of its round, once that is logged."""


@dataclass
class _Frozen:
    """What the host committed to at a freeze, as far as this export shows it."""

    answers: dict[str, list[list[str]]] = field(default_factory=dict)
    actions: dict[str, list[Entry]] = field(default_factory=dict)
    roots: dict[int, Entry] = field(default_factory=dict)
    hidden_rolls: list[object] | None = None
    open_rolls: list[object] = field(default_factory=list)
    closes: dict[int, int] = field(default_factory=dict)
    """By agenda, the call that is to close first; 0 if none is."""
    has_requests: bool = False
    has_stepped: bool = False
    """The rules have reported something in this run."""
    is_corrected: bool = False
    """A moderator's command that was due is running the rules."""
    enclosed: dict[str, object] = field(default_factory=dict)
    """By its seal, how many rolls each command makes that came with an answer."""
    opening: Entry | None = None
    """The entry that has just opened such a command, whose rolls may follow."""
    rolls_since_opening: int = 0
    unclosed: set[int] = field(default_factory=set)
    """The agendas whose frozen call has yet to close."""


@dataclass
class Rounds:
    """A log's beacon, freezes and rounds so far."""

    trails: Trails
    beacon: Beacon | None = None
    runs: list[Run] = field(default_factory=list)
    pins: list[tuple[int, Beacon]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What an honest host may have had to do, and a dishonest one might have chosen to."""
    unchecked: list[str] = field(default_factory=list)
    """What only a replay can settle."""
    _stage: str = ""
    """`frozen` from a `due` to its `round`, and `running` from there to its `spent`."""
    _frozen: _Frozen = field(default_factory=_Frozen)
    _hosts: list[str] = field(default_factory=list)
    _computers: set[str] = field(default_factory=set)
    _voted: set[str] = field(default_factory=set)
    _first_answers: FirstAnswers = field(default_factory=FirstAnswers)
    _to_count: list[str] = field(default_factory=list)
    """The seats whose answers to the call that has just closed must have been frozen."""

    def check(self, entry: Entry) -> None:
        kind = entry.get("kind")
        require("to" not in entry or kind not in _PUBLIC_KINDS, "this must be public")
        if self._stage:
            barred = kind in _NOT_UNTIL_SPENT or (self._stage == "frozen" and _changes_the_game(entry))
            require(
                not barred,
                f"this cannot follow the freeze at entry {self.runs[-1].entry} until its run is over",
            )
            require(kind != "shut" or self._stage == "frozen", "a round serves only one transaction")
        if self._stage and (kind in ("opened", "spent") or entry.get("step")):
            self._count_enclosed_rolls(entry)
        self.notes += self._first_answers.check(entry)
        if kind in _CHECKED:
            getattr(self, f"_on_{kind}")(entry)

    def finish(self) -> None:
        if self._stage == "running":
            raise Fault(f"entry {self.runs[-1].last}", "this round is never spent")

    def summary(self) -> list[str]:
        lines = [
            f"From entry {number} the dice wait for drand's quicknet."
            if beacon.is_quicknet
            else f"From entry {number} the dice wait for a TEST BEACON, whose owner can foresee them."
            for number, beacon in self.pins
        ]
        if self.pins:
            lines.append(f"Rounds checked: {sum(bool(run.last) for run in self.runs)}.")
        if self._stage:
            lines.append(f"Entry {self.runs[-1].entry} still waits for round {self.runs[-1].round}.")
        return lines + self.unchecked + self.notes

    # Taking up a beacon, and leaving it

    def _on_start(self, entry: Entry) -> None:
        if "beacon" in entry:
            self._pin(entry)

    def _pin(self, entry: Entry) -> None:
        require(not self.beacon, "a beacon is pinned already")
        fields = typed(entry, "beacon", dict)
        numbers = (typed(fields, key, int) for key in ("genesis", "period", "delay"))
        self.beacon = Beacon(typed(fields, "chain", str), typed(fields, "key", str), *numbers)
        self.pins.append((entry["n"], self.beacon))
        self._voted = set()

    def _on_beacon(self, entry: Entry) -> None:
        if entry.get("beacon") is not None:
            self._pin(entry)
            return
        agreed = listed(entry, "agreed", str)
        require(self.beacon and self._stage != "running", "there is no beacon to leave here")
        require(agreed and set(agreed) <= self._voted, "the beacon is left without the votes of these seats")
        waited = (
            f" It was waiting for round {self.runs[-1].round}, which the host may have seen."
            if self._stage
            else ""
        )
        self.notes.append(
            f"Entry {entry['n']} leaves the beacon, as {harmless(', '.join(agreed))} agreed. "
            f"The host could foresee the dice after it.{waited}"
        )
        self.beacon, self._stage, self._frozen = None, "", _Frozen()

    def _on_event(self, entry: Entry) -> None:
        self._frozen.has_stepped |= bool(self._stage and entry.get("step"))
        if "to" in entry or entry.get("step"):
            return
        event, data = entry.get("event"), typed(entry, "data", dict)
        if event == "GameBegan":
            self._computers = {seat for seat, who in typed(data, "seats", dict).items() if who == "computer"}
        elif event == "HostSeats":
            self._hosts = listed(data, "seats", str)
        elif event == "BeaconVoted":
            seat = typed(data, "seat", str)
            self._voted = self._voted | {seat} if typed(data, "leaves", bool) else self._voted - {seat}
        if event == "Moderated" and self._stage:
            require(self._frozen.has_requests, "no command was due in this run")
            self._frozen.is_corrected = True
            self.notes.append(
                f"Entry {entry['n']} is a moderator's command that was given dice of the beacon."
            )

    def _on_ruled(self, entry: Entry) -> None:
        if entry.get("act") == "computer":
            seat = typed(entry, "seat", str)
            self._computers = (self._computers | {seat}) if entry.get("text") else self._computers - {seat}

    # A run

    def _on_frozen(self, entry: Entry) -> None:
        if "seat" not in entry:
            require(self._frozen.hidden_rolls is None, "the hidden rolls are frozen twice")
            self._frozen.hidden_rolls = list(listed(entry, "rolls", list))
            return
        require(typed(entry, "seat", str) not in self._frozen.answers, "this seat is frozen twice")
        self._frozen.answers[entry["seat"]] = listed(entry, "answers", list)
        self._frozen.actions[entry["seat"]] = list(listed(entry, "actions", dict))
        self._frozen.enclosed |= typed(entry, "enclosed", dict)

    def _on_due(self, entry: Entry) -> None:
        if not self.beacon:
            raise ValueError("no beacon is pinned")
        number, at = typed(entry, "round", int), datetime.fromisoformat(typed(entry, "at", str))
        require(
            at.tzinfo and number == self.beacon.round_after(at),
            "this is not the round that its time calls for",
        )
        time = self.beacon.time_of(number)
        if any(run.last and run.time >= time for run in self.runs[-1:]):
            self.notes.append(
                f"Entry {entry['n']} names a round that was out already, so the host could foresee it."
            )
        frozen = self._frozen
        frozen.closes = {
            typed(run, "agenda", int): typed(run, "closes", int) for run in listed(entry, "runs", dict)
        }
        frozen.roots = {run["agenda"]: typed(run, "roots", dict) for run in entry["runs"]}
        frozen.unclosed = {agenda for agenda, call in frozen.closes.items() if call}
        frozen.open_rolls = list(listed(entry, "rolls", list))
        frozen.has_requests = bool(listed(entry, "requests", dict))
        self.runs.append(Run(entry["n"], number, time))
        self._stage = "frozen"

    def _on_round(self, entry: Entry) -> None:
        require(self._stage == "frozen", "no round is due")
        run, signature = self.runs[-1], typed(entry, "signature", str)
        require(
            typed(entry, "round", int) == run.round, f"round {run.round} is due, and any other is a re-roll"
        )
        require(
            self.beacon and self.beacon.signed(run.round, signature), "this is not the beacon's signature"
        )
        run.last, self._stage, self._voted = entry["n"], "running", set()

    def _on_spent(self, entry: Entry) -> None:
        require(self._stage == "running", "no round is in use")
        frozen = self._frozen
        if frozen.open_rolls or frozen.hidden_rolls or frozen.unclosed or any(frozen.actions.values()):
            self.notes.append(
                f"What entry {self.runs[-1].entry} froze was not all done with its round. "
                "Doing it later is a re-roll."
            )
        self._stage, self._frozen = "", _Frozen()

    def _count_enclosed_rolls(self, entry: Entry) -> None:
        """How many cards a draw takes can depend on the run, so another count is no proof of cheating."""
        frozen = self._frozen
        if (opening := frozen.opening) and self.trails.has_all_of(opening["orders"][0]["seat"]):
            planned = frozen.enclosed.get(opening["orders"][0]["seal"])
            if planned != frozen.rolls_since_opening:
                self.notes.append(
                    f"The command of entry {opening['n']} makes other rolls than were frozen for it, "
                    "which changes the dice after it."
                )
        is_enclosed = (
            entry["kind"] == "opened" and not entry.get("step") and any(map(is_enclosure, entry["orders"]))
        )
        frozen.opening, frozen.rolls_since_opening = entry if is_enclosed else None, 0

    def _on_roll(self, entry: Entry) -> None:
        if not self.beacon or entry.get("again"):
            return
        frozen = self._frozen
        require(self._stage == "running", "this roll did not wait for a round of the beacon")
        if entry.get("step"):
            require(
                entry.get("agenda", 0) in frozen.closes or frozen.is_corrected,
                "these rules were not due to run",
            )
            return
        if frozen.opening:
            frozen.rolls_since_opening += 1
            return
        planned = frozen.hidden_rolls if entry.get("hidden") else frozen.open_rolls
        if planned is not None or self.trails.secret:
            rolled = [len(entry["faces"]), entry["sides"], entry.get("purpose"), entry.get("to")]
            require(planned and planned.pop(0) == rolled, "this is not the roll that was frozen")

    def _on_closed(self, entry: Entry) -> None:
        agenda, call, how = entry.get("agenda", 0), entry.get("call"), entry.get("how", {})
        answers, self._to_count = entry.get("roots", {}), []
        frozen = self._frozen
        if self._stage and not frozen.is_corrected:
            require(agenda in frozen.closes, "these rules were not due to run")
            is_frozen_call = frozen.closes[agenda] == call
            frozen.unclosed -= {agenda} if is_frozen_call else set()
            self._to_count = [
                seat
                for seat in answers
                if how.get(seat) not in _GIVEN_BY_RULES and seat not in self._computers
            ]
            if is_frozen_call:
                # An action that ran first may have made an answer unfit, so that the rules gave one instead.
                for seat in [*(() if frozen.has_stepped else frozen.roots[agenda]), *self._to_count]:
                    require(
                        frozen.roots[agenda].get(seat) == answers.get(seat), f"{seat}'s answer was not frozen"
                    )
            else:
                require(
                    not set(self._to_count) & set(self._hosts), "the host's advance answer needs a new round"
                )

    def _on_given(self, entry: Entry) -> None:
        """The computer gives its orders as the rules run, so only a player's must have been frozen."""
        if self._stage and not self._frozen.is_corrected:
            actions = self._frozen.actions.get(seat := typed(entry, "seat", str))
            is_frozen = actions and actions.pop(0) == entry.get("action")
            require(is_frozen or seat in self._computers, "this order was not frozen")

    def _on_counted(self, entry: Entry) -> None:
        if (seat := typed(entry, "seat", str)) in self._to_count:
            seals, frozen = set(listed(entry, "seals", str)), self._frozen.answers.get(seat, [])
            require(any(seals <= set(answer) for answer in frozen), f"{seat}'s answer was not frozen")


def _changes_the_game(entry: Entry) -> bool:
    is_event = entry.get("kind") == "event"
    changes = (
        bool(entry.get("step")) or entry.get("rule") == "cards" or entry.get("event") in _CHANGING_EVENTS
    )
    return entry.get("kind") in _NOT_UNTIL_ROUND or (is_event and changes)
