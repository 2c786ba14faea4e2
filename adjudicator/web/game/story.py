"""What happened, step by step: each step's words, its arrows, and the map that they are drawn on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import ValidationError

from ...engine import Event
from ...engine.page import Arrow, Page
from ...judge import api
from ...judge.updates import Entry
from ...reports.story import tell
from ...reports.writer import Writer
from ..rendering import blocks_html
from .showing import Data, arrows
from .sitting import Sitting, page_class

MOST_ENTRIES = 1500
"""Of a longer stretch, only the end is told. The rest can be had turn by turn."""


@dataclass
class _Step:
    """Entries that are told together."""

    before: int
    """The call on whose map it is drawn; 0 is the present map."""
    entries: list[Entry] = field(default_factory=list)
    arrows: Sequence[Arrow] = ()


def _descendants(kind: type[Event]) -> Iterator[type[Event]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def _event_kinds(package: str, name: str) -> list[type[Event]]:
    kinds = (kind for kind in _descendants(Event) if kind.__name__ == name)
    return [kind for kind in kinds if f"{kind.__module__}.".startswith(f"{package}.")]


def _motions(page: Page[Any] | None, package: str, entry: Entry) -> Sequence[Arrow]:
    if page and entry["kind"] == "event" and entry.get("step") and not entry.get("agenda"):
        for kind in _event_kinds(package, entry["event"]):
            try:
                event = kind.model_validate(entry["data"], context={"package": package})
            except ValidationError:  # An earlier release logged it, with other fields.
                continue
            return page.motions(event)
    return ()


def _closes_call(entry: Entry) -> bool:
    """Only the game's own calls count, and not those of an escrow."""
    return entry["kind"] == "closed" and not entry.get("agenda")


def _split(
    entries: Iterable[Entry], package: str, page_at: Callable[[int], tuple[int, Page[Any] | None]]
) -> list[_Step]:
    """An event with arrows begins a step. Rolls go with the event that follows them."""
    steps: list[_Step] = []
    rolls: list[Entry] = []
    before, page = page_at(0)
    for entry in entries:
        if _closes_call(entry):
            before, page = page_at(entry["call"])
        elif entry["kind"] == "roll":
            rolls.append(entry)
        elif api.is_news(entry):
            motions = _motions(page, package, entry)
            if not steps or ((motions or steps[-1].before != before) and steps[-1].arrows):
                steps.append(_Step(before))
            steps[-1].entries += [*rolls, entry]
            rolls = []
            if motions:
                steps[-1].before, steps[-1].arrows = before, motions
    if rolls:
        steps = steps or [_Step(before)]
        steps[-1].entries += rolls
    return steps


def _for_page(writer: Writer, entry: Entry) -> Entry:
    """The rules may tell an event otherwise here than in a letter."""
    name = f"page_{entry.get('event')}"
    return {**entry, "event": name} if entry.get("step") and writer.has(name) else entry


def _told(sitting: Sitting, steps: Sequence[_Step]) -> Data:
    def html(entries: Iterable[Entry]) -> str:
        writer = sitting.writer()
        tell(writer, (_for_page(writer, entry) for entry in entries))
        return blocks_html(writer.page.blocks)

    moves = any(step.arrows for step in steps)
    return {
        "html": html(entry for step in steps for entry in step.entries),
        "steps": [
            {"html": html(step.entries), "arrows": arrows(step.arrows), "before": step.before}
            for step in (steps if moves else ())
        ],
    }


def _turn_began(sitting: Sitting) -> int:
    ledger = sitting.game.ledger
    first = max(0, ledger.log.length - MOST_ENTRIES)
    begun = (
        entry["n"] - 1 for entry in ledger.entries(sitting.seat, first) if entry.get("event") == "TurnBegan"
    )
    return max(begun, default=first)


def since(sitting: Sitting, after: int | None, until: int) -> Data:
    game, main = sitting.game, sitting.main
    start = _turn_began(sitting) if after is None else after
    entries = list(game.ledger.entries(sitting.seat, start, until or None))
    last = next((entry["n"] for entry in reversed(entries) if api.is_news(entry)), start)
    kind = page_class(main.ruleset) if main else Page

    def page_at(call: int) -> tuple[int, Page[Any] | None]:
        save = api.nearest_save(game, call) if call and kind.motions is not Page.motions else None
        if not save:
            return 0, None
        return save.agenda[-1].call, kind(save.state.view(sitting.viewer), sitting.viewer)

    # A stretch may begin amid what one call led to.
    public_start = (game.ledger.entry(sitting.seat, start) or {}).get("after", start) if until else 0
    earlier = game.ledger.entries(sitting.seat, max(0, public_start - MOST_ENTRIES), public_start)
    closed = list(filter(_closes_call, earlier))
    told = [entry for entry in entries[0 if until else -MOST_ENTRIES :] if entry.get("event") != "GameBegan"]
    steps = _split([*closed[-1:], *told], main.ruleset.package if main else "", page_at)
    began = next((entry["call"] for entry in entries if _closes_call(entry)), 0)
    return {**_told(sitting, steps), "after": start, "last": last, "began": began}


def of_sandbox(sitting: Sitting, entries: Sequence[Entry]) -> Data:
    ruleset = sitting.game.main().ruleset
    page = page_class(ruleset)(sitting.view, sitting.viewer)
    return _told(sitting, _split(entries, ruleset.package, lambda call: (0, page)))


def turns(sitting: Sitting) -> list[Data]:
    """Each turn's stretch of the log."""
    found: list[Data] = []
    for entry in filter(api.is_news, sitting.game.ledger.entries(sitting.seat)):
        if entry.get("event") == "TurnBegan" or not found:
            after = found[-1]["until"] if found else 0
            found.append({"turn": entry.get("turn") or "The opening", "after": after})
        found[-1]["until"] = entry["n"]
    return found
