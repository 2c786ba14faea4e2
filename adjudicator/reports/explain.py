"""Reading the log for an argument: finding entries, summing one up, and quoting its rule."""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import zip_longest

from ..engine import fold
from .blocks import Block, Grid, Heading, Lines, Paragraph
from .fields import texts
from .plain import passages
from .story import Entry, tell_event
from .writer import Writer

_TOLD = ("event", "roll", "asked", "closed", "chain")
_LONGEST_SUMMARY = 240


def matches(
    entry: Entry,
    seats: Mapping[str, Sequence[str]],
    words: Sequence[str],
    *,
    seat: str | None,
    turn: str,
    kind: str,
) -> bool:
    """`kind` is an entry's kind, or a part of an event's name."""
    if entry["kind"] not in _TOLD or not set(fold(turn).split()) <= set(fold(entry.get("turn", "")).split()):
        return False
    if kind and fold(kind).removesuffix("s") not in fold(f"{entry['kind']} {entry.get('event', '')}"):
        return False
    said = [
        entry.get(key)
        for key in ("data", "purpose", "outcome", "seat", "headings", "how", "rule", "turn", "event")
    ]
    values = list(texts(said))
    text = fold(" ".join([*values, *(name for each in values for name in seats.get(each, ()))]))
    if seat and seat not in values and not re.search(rf"\b{re.escape(fold(seats[seat][0]))}\b", text):
        return False
    return all(word in text for word in words)


def _in_a_line(block: Block) -> str:
    """Without its columns, a figure needs its name beside it."""
    if isinstance(block, Heading):
        return block.text.rstrip(":") + ":"
    if isinstance(block, Lines):
        rows = list(block.lines)
    elif isinstance(block, Grid):
        named = (zip_longest(block.head, row, fillvalue="") for row in block.rows)
        rows = [", ".join(f"{name} {cell}".strip() for name, cell in row if cell) for row in named]
    else:
        return " ".join(text for text, _ in passages([block]) if text)
    return " ".join("; ".join(filter(None, rows)).replace("\n", "; ").split()).rstrip(".") + "."


def summary(writer: Writer, entry: Entry) -> str:
    """The entry as its report told it, on one line. `writer` must be fresh."""
    if entry["kind"] == "event":
        tell_event(writer, entry)
    if not writer.page.blocks:
        writer.write("entry_in_brief", entry)
    blocks = writer.page.blocks
    if any(isinstance(block, Paragraph) for block in blocks):  # A table would crowd out what they say.
        blocks = [block for block in blocks if not (isinstance(block, Grid) and block.head)]
    text = " ".join(filter(None, map(_in_a_line, blocks))).removesuffix(":")
    return text if len(text) <= _LONGEST_SUMMARY else f"{text[: _LONGEST_SUMMARY - 3]}..."


def rule_text(package: str, rule: str) -> str:
    """The list item or table row of the game's manual that starts with this rule: `EIA-19`, or `19-23`."""
    manual, numbered = files(package) / "MANUAL.md", re.fullmatch(r"([A-Z]+)-(\d+)", rule)
    if not (numbered and manual.is_file()):
        return ""
    number = rf"(?:{numbered[1]}-)?\d+"
    start = rf"^[-*|] *\**(?P<rules>{number}(?:(?:, |-|–| to ){number})*)\b(?P<text>.*(?:\n +\S.*)*)"
    text = manual.read_text("utf-8")
    section = re.search(r"^#+ .*\brules\b.*\b(?:number|brief)|^#+ (?:the )?rules$", text, re.MULTILINE | re.I)
    for found in re.finditer(start, text[section.start() if section else 0 :], re.MULTILINE):
        for each in found["rules"].replace(f"{numbered[1]}-", "").split(", "):
            ends = [int(end) for end in re.findall(r"\d+", each)]
            if ends[0] <= int(numbered[2]) <= ends[-1] and (section or numbered[1] in found["rules"]):
                return " ".join(re.sub(r"[*`|]", " ", found["text"]).split()).lstrip(".:, ")
    return ""


def call_before(entries: Sequence[Entry], target: Entry) -> list[Entry]:
    """The closing of the call whose answers led to this entry, if there is one."""
    earlier = entries[: entries.index(target) + 1] if target.get("step") else ()
    return [e for e in earlier if e["kind"] == "closed" and e.get("agenda") == target.get("agenda")][-1:]


def seals_by_call(entries: Iterable[Entry]) -> dict[int, dict[str, list[str]]]:
    """For each entry that closed a call, the seals of each seat's answer that these entries show."""
    shown: dict[int, dict[str, list[str]]] = {}
    for entry in entries:
        if entry["kind"] == "closed":  # Only in format 1 does it list them.
            shown[entry["n"]] = {seat: list(seals) for seat, seals in entry.get("seals", {}).items()}
        elif entry["kind"] == "counted":
            shown[entry["closed"]][entry["seat"]] = list(entry["seals"])
        elif entry["kind"] == "opened":
            for order in (each for each in entry["orders"] if "closed" in each):
                seals = shown[order["closed"]].setdefault(order["seat"], [])
                seals += [] if order["seal"] in seals else [order["seal"]]
    return shown
