"""Comparing what the rules give with what the log has, and handing them the log's rolls."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from ...audit.faults import Entry
from ...engine import Game
from ...engine.agenda.agenda import Agenda
from ...engine.entries import as_entry
from ...engine.events import Audience, Given, Opened, Record
from ...engine.runner import Runner
from ..game.old_rolls import OldRolls
from .evidence import Differs, Evidence, StillShut

_OF_THE_ESCROW = ("FellBack", "StandingSet")
"""Events that tell of what was given to the rules, and do not come from them."""


def is_compared(entry: Entry, *, is_whole: bool) -> bool:
    """Before the end, an `opened` entry may be any part of what the rules open."""
    is_seen = is_whole or ("to" not in entry and entry["kind"] != "opened")
    return is_seen and entry.get("event") not in _OF_THE_ESCROW


def _named(entry: Entry) -> str:
    if entry["kind"] == "roll":
        return f'a roll for "{entry.get("purpose")}"'
    return f"the event {entry.get('event')}" if entry["kind"] == "event" else f'an entry "{entry["kind"]}"'


def _difference(due: Any, logged: Any, path: str) -> str:
    """Where two values first part. Their types count too, since Python takes `true` for 1."""
    if isinstance(due, dict) and isinstance(logged, dict) and due.keys() == logged.keys():
        parts = (_difference(due[key], logged[key], f"{path}.{key}".lstrip(".")) for key in due)
    elif isinstance(due, list) and isinstance(logged, list) and len(due) == len(logged):
        parts = (_difference(*pair, f"{path}.{at}") for at, pair in enumerate(zip(due, logged, strict=True)))
    elif due == logged and type(due) is type(logged):
        return ""
    else:
        return f"its {path} is {json.dumps(logged)[:100]}, but the rules give {json.dumps(due)[:100]}"
    return next(filter(None, parts), "")


class LoggedDice:
    """The faces of one agenda's logged rolls, in their order. They have been checked already."""

    def __init__(self, evidence: Evidence, entries: Iterable[Entry]) -> None:
        self._evidence = evidence
        self._rolls = deque(entry for entry in entries if entry["kind"] == "roll")
        self._old, self._redo = OldRolls(()), {"at": None}

    def begin_redo(self, ruled: Entry, old: OldRolls) -> None:
        self._old, self._redo = old, ruled

    def throw(
        self, count: int, sides: int, *, to: Audience, purpose: str = ""
    ) -> tuple[int, tuple[int, ...]]:
        if to is not None and not self._evidence.is_whole:
            raise StillShut("the rules make a hidden roll")
        roll = self._rolls.popleft() if self._rolls else None
        if not roll or (len(roll["faces"]), roll["sides"]) != (count, sides):
            return 0, (1,) * count  # Comparing this step's entries will show the difference.
        old = self._old.take(count, sides, to, purpose) if roll.get("at") == self._redo["at"] else None
        if roll.get("again") and (not old or old["number"] != roll["number"]):
            raise Differs(roll, "this is not the roll that the redo should repeat")
        if old and not roll.get("again"):
            self._evidence.found.unjudged.append(
                f"whether entry {roll['n']} came after the redo of entry {self._redo['n']}. "
                f"If not, it should have repeated entry {old['n']}."
            )
        return roll["number"], tuple(roll["faces"])


class CheckedRunner(Runner):
    """A runner that takes each step's entries off the front of `entries`, or else raises `Differs`."""

    def __init__(self, agenda: Agenda, dice: LoggedDice, evidence: Evidence, entries: deque[Entry]) -> None:
        super().__init__(agenda, dice)
        self._evidence, self._entries = evidence, entries
        self.is_main = True
        self.last: Entry = evidence.entries[0]
        """The latest entry that the rules have given again."""
        self.after_step: Callable[[], None] = lambda: None
        self.on_open = lambda frame: self._compare()

    def do(self, step: Callable[[Game[Any]], object]) -> None:
        self._compare()
        super().do(step)
        self._compare()
        self.after_step()

    def _compare(self) -> None:
        for record in self.agenda.records:
            due = self._as_logged(record)
            is_logged = not isinstance(record, Given) and (self.is_main or due.get("event") != "Finished")
            if is_logged and is_compared(due, is_whole=self._evidence.is_whole):
                self._take(due)
        self.agenda.records.clear()

    def _as_logged(self, record: Record) -> Entry:
        due = as_entry(record) | ({} if record.to is None else {"to": sorted(set(record.to))})
        del due["step"]
        if not self.is_main:
            del due["turn"]
        if isinstance(record, Opened):
            due["orders"] = list(dict.fromkeys(record.seals))
        fields: Entry = json.loads(json.dumps(due))
        return fields

    def _take(self, due: Entry) -> None:
        if not self._entries:
            raise Differs(self._evidence.entries[-1], f"the log stops, but the rules go on to {_named(due)}")
        entry = self._entries[0]
        if (entry["kind"], entry.get("event")) != (due["kind"], due.get("event")):
            raise Differs(entry, f"this is {_named(entry)}, but the rules give {_named(due)}")
        keys = [key for key in ("to", "purpose", "sides") if key in due or key in entry] + list(due)
        logged = {key: entry.get(key) for key in keys}
        if entry["kind"] == "opened":
            logged["orders"] = [order["seal"] for order in entry["orders"]]
        elif entry["kind"] == "roll" and len(entry["faces"]) != len(due["faces"]):
            raise Differs(entry, f"the rules throw {len(due['faces'])}d{due['sides']} for this")
        if difference := _difference({key: due.get(key) for key in keys}, logged, ""):
            raise Differs(entry, f"in {_named(entry)}, {difference}")
        self.last = self._entries.popleft()
        self._evidence.found.agreed += 1
