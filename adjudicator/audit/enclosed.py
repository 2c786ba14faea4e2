"""Checking that a roll which was sealed with an answer was thrown as soon as that answer was published.

A host who has seen a round of the beacon could otherwise hold such a roll back, and so choose other dice.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .claims import Claims
from .faults import Entry, agenda_of, blaming, entries_named, harmless, own_event
from .files import is_enclosure
from .seals import Answer


class _Command(NamedTuple):
    """A command that came with an answer, and throws dice."""

    answer: Answer
    opening: Entry | None
    """The entry that carries it out, if any has."""


def check_moments(entries: Sequence[Entry], claims: Claims) -> None:
    """Adds what it finds to the beacon's lines in the verdict."""
    rounds = claims.rounds
    if not rounds.runs:
        return
    places = {entry["n"]: place for place, entry in enumerate(entries)}
    planned = {
        seal: rolls
        for entry in entries
        if entry.get("kind") == "frozen" and "seat" in entry
        for seal, rolls in entry["enclosed"].items()
    }
    undecided = []
    for answer, opening in _commands(entries, claims, planned):
        with blaming(answer.closed["n"]):
            waited = entries[places[answer.closed["n"]] : places[opening["n"]] if opening else None]
            orders = None if answer.counted is None else set(answer.counted) - planned.keys()
            if overdue := _overdue_at(waited, orders):
                rounds.notes.append(
                    f"A roll that came with {harmless(answer.seat)}'s answer of entry {answer.closed['n']} "
                    f"was due before entry {overdue['n']}, and was held back. That changes the dice after it."
                )
            elif opening and _next_step(waited[_last_opening(waited, answer) :]):
                undecided.append(opening["n"])
    if undecided:
        rounds.unchecked.append(
            f"The sealed rolls of {entries_named(undecided)} came later than their published orders. That is "
            "right only if they waited for a secret order, which --replay checks once the game has ended."
        )


def _commands(entries: Sequence[Entry], claims: Claims, planned: Entry) -> Iterator[_Command]:
    """Those that a freeze lists or that are seen to roll in a run, each with its first answer."""
    rolling = {seal for seal, rolls in planned.items() if rolls}
    openings: dict[str, Entry] = {}
    seal, is_in_run = "", False
    for entry in entries:
        kind = entry.get("kind")
        is_in_run = kind == "round" or (is_in_run and kind != "spent")
        if kind == "opened" or entry.get("step") or not is_in_run:
            seal = ""
        if kind == "opened" and len(entry["orders"]) == 1 and is_enclosure(order := entry["orders"][0]):
            if "closed" in order:
                openings.setdefault(seal := order["seal"], entry)
        elif kind == "roll" and seal:
            rolling.add(seal)
    for answer in claims.seals.answers.values():
        for seal in (each for each in answer.shown if each in rolling):
            rolling.remove(seal)
            yield _Command(answer, openings.get(seal))


def _overdue_at(waited: Sequence[Entry], orders: set[str] | None) -> Entry | None:
    """The first entry that cannot come before the roll. `waited` begins with the close of its call.

    The roll is due once all its answer's `orders` are opened, and at the latest when a new turn begins.
    """
    for place, entry in enumerate(waited):
        if own_event(entry) == "Moderated" and entry["data"].get("command") in ("redo", "rewind"):
            return None
        if not entry.get("step") or agenda_of(entry) != agenda_of(waited[0]):
            continue
        if orders and entry["kind"] == "opened":
            orders = orders - {order["seal"] for order in entry["orders"]}
            if not orders:
                return _next_step(waited[place:])
        elif entry.get("event") == "TurnBegan":
            return _next_step(waited[place:])
    return None


def _last_opening(waited: Sequence[Entry], answer: Answer) -> int:
    """The place of the last entry that publishes any of the answer's orders, or else that of its close."""
    places = (
        place
        for place, entry in enumerate(waited)
        if entry.get("kind") == "opened" and entry.get("step")
        if any(order["seal"] in answer.shown for order in entry["orders"])
    )
    return max(places, default=0)


def _next_step(entries: Sequence[Entry]) -> Entry | None:
    """The first entry which shows that the first one's step is over. Only public steps are told apart."""
    first = entries[0]
    for entry in entries:
        is_of_rules = entry.get("step") and "to" not in entry and agenda_of(entry) == agenda_of(first)
        if entry.get("kind") == "spent" or (is_of_rules and entry["step"] != first.get("step")):
            return entry
    return None
