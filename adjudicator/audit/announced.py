"""Checking that the totals and shuffles which the judge announces are what its rolls gave."""

from collections.abc import Sequence

from .faults import Entry, Fault, blaming, listed, own_event, require


def _rolls_from(entries: Sequence[Entry], place: int, count: int) -> Sequence[Entry]:
    rolls = entries[place : place + count]
    to = entries[place - 1].get("to")
    follow = all(
        roll.get("kind") == "roll" and not roll.get("step") and roll.get("to") == to for roll in rolls
    )
    require(follow and 0 < count == len(rolls), "its rolls do not follow it")
    return rolls


def check_announced(entries: Sequence[Entry]) -> None:
    """Each total or open shuffle is an event that its rolls follow. Any other own roll must draw a card."""
    announced, deck_rules, is_format_1 = 0, set[str](), entries[0]["format"] == 1
    for place, entry in enumerate(entries, 1):
        event, data = own_event(entry), entry.get("data", {})
        if entry.get("kind") == "format":
            is_format_1 = False
        elif entry.get("kind") == "roll" and not entry.get("step"):
            if place > announced and str(entry.get("rule")) not in deck_rules:
                raise Fault(f"entry {entry['n']}", "this roll belongs to no event")
        elif _makes_deck(entry):
            deck_rules.add(f"deck {data.get('deck')}")
        elif event in ("Rolled", "Ordered"):
            with blaming(entry["n"]):
                require(is_format_1 or event == "Rolled" or "things" in data, "it does not list its things")
                announced = place + _announced(entries, place, str(event), data)


def _makes_deck(entry: Entry) -> bool:
    is_made = (entry.get("event"), entry.get("rule")) == ("DeckMade", "cards")
    return entry.get("kind") == "event" and (is_made or own_event(entry) == "Shuffled")


def _announced(entries: Sequence[Entry], place: int, event: str, data: Entry) -> int:
    """Checks the event against the rolls that follow it, and gives their number."""
    if event == "Rolled":
        said = [total for _, rows in data["results"] for row in rows for total in row]
        rolls = _rolls_from(entries, place, len(said))
        due = [sum(roll["faces"]) + sum(change for _, change in roll["modifiers"]) for roll in rolls]
    else:
        said = listed(data, "order", str)[:-1]
        rolls = _rolls_from(entries, place, len(said))
        due = [roll["outcome"] for roll in rolls]
        _check_shuffle(data, rolls)
    require(said == due, "this does not announce what was rolled")
    return len(said)


def _check_shuffle(data: Entry, rolls: Sequence[Entry]) -> None:
    """Each face picks among the things that are left, in the order in which they were listed."""
    left = list(listed(data, "things", str)) if "things" in data else None
    for count, roll in zip(range(len(rolls) + 1, 1, -1), rolls, strict=True):
        require(roll["sides"] == count and len(roll["faces"]) == 1, "this does not announce what was rolled")
        if left is not None:
            require(left[roll["faces"][0] - 1] == roll["outcome"], "this is not what the roll picked")
            left.remove(roll["outcome"])
    require(left in (None, data["order"][-1:]), "this does not announce what was rolled")
