"""Checking that each roll which was sealed with an answer is thrown just where the rules release it.

Under a beacon, a host who could move such a roll within its run could choose between several sets of dice.
"""

from collections.abc import Iterable, Mapping

from ...audit.faults import Entry
from ...engine import Seat
from ...engine.agenda.enclosure import Enclosure, Waiting
from ...engine.agenda.save import Answer
from .evidence import Differs, Evidence


class SealedRoll(Enclosure):
    """Stands in for a command that throws dice, so that the rules say when it is due."""


class SealedRolls:
    """One agenda's sealed rolls, from the close of their calls until they are thrown."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._waiting: dict[str, Entry] = {}
        """By its seal, the entry that closed each one's call."""
        self._released: list[Waiting] = []

    def enclose(self, closed: Entry, answers: Mapping[Seat, Answer]) -> None:
        evidence = self._evidence
        for seat, answer in answers.items() if evidence.frozen_rolls else ():
            for seal in evidence.counted[closed["n"], seat]["seals"]:
                if seal in evidence.frozen_rolls:
                    evidence.frozen_rolls.remove(seal)
                    answer.enclosures = [*answer.enclosures, SealedRoll(text=evidence.texts[seal], seal=seal)]
                    self._waiting[seal] = closed

    def forget(self) -> None:
        """A ruling that takes the game back, or ends it, drops those that wait."""
        self._waiting = {}

    def release(self, waiting: Waiting) -> None:
        self._released.append(waiting)

    def check(self, last: Entry, coming: Iterable[Entry]) -> None:
        """Those that a step has released come in order, after its `last` entry and before the next step."""
        places, released, self._released = self._evidence.places, self._released, []
        for waiting in released:
            if not (closed := self._waiting.pop(waiting.enclosure.seal, None)):
                continue
            opening = self._evidence.carried_out.get(waiting.enclosure.seal)
            following = next((entry for entry in coming if entry.get("step")), self._evidence.entries[-1])
            if not (opening and places[last["n"]] < places[opening["n"]] < places[following["n"]]):
                cause = (
                    f'"{waiting.enclosure.text}", sealed with {waiting.seat}\'s answer of entry {closed["n"]}'
                )
                raise Differs(following, f"{cause}, should be carried out just before this")
            last = opening
