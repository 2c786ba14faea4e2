"""The journal's pages as the mailbox holds them: their labels, their parts, and the order they follow in."""

import hmac
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..mail.transport import Shelf, Shelved
from ..store.changes import Changes
from ..store.vault import Damaged, Vault

PART_BYTES = 1_000_000
"""Servers limit the size of a mail, and putting one in a folder takes eight times its size in memory."""
_LABEL = re.compile(r"((\d+)\.(\w+)\.(\w+)\.(\d+)of(\d+))\.(\w+)", re.ASCII)


@dataclass
class Page:
    """All that changed between two moments of one judge."""

    number: int
    """It is higher than that of any page before it."""
    mark: str
    """Random, since two judges could give their pages one number."""
    follows: str
    """The mark of the page before."""
    count: int = 0
    """How many parts it was written in."""
    parts: dict[int, Shelved] = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        return len(self.parts) >= self.count


def _tag(vault: Vault, text: str) -> str:
    return vault.tag("journal", text).hex()[:16]


def as_parts(vault: Vault, page: Page, changes: Changes) -> Iterator[dict[str, object]]:
    """The values of each `PartRow`."""
    data = memoryview(changes.dump())
    starts = range(0, len(data), PART_BYTES)
    for part, start in enumerate(starts, 1):
        text = f"{page.number}.{page.mark}.{page.follows}.{part}of{len(starts)}"
        label = f"{text}.{_tag(vault, text)}"
        sealed = vault.seal(bytes(data[start : start + PART_BYTES]), f"journal {label}")
        yield {"label": label, "sealed": sealed}


def pages_among(vault: Vault, files: Iterable[Shelved]) -> list[Page]:
    """Oldest first. A label that this judge's key did not make is passed over: anyone may mail a folder."""
    pages: dict[str, Page] = {}
    for file in files:
        if (found := _LABEL.fullmatch(file.label)) and hmac.compare_digest(found[7], _tag(vault, found[1])):
            page = pages.setdefault(found[3], Page(int(found[2]), found[3], found[4], int(found[6])))
            page.parts[int(found[5])] = file
    return sorted(pages.values(), key=lambda page: page.number)


def following(pages: list[Page], mark: str) -> list[Page]:
    """The pages that lead from that one to the latest that can be reached, in order."""
    reached: dict[str, Page] = {}
    last = mark
    for page in pages:
        if page.follows == mark or page.follows in reached:
            reached[last := page.mark] = page
    way = []
    while last in reached:
        way.append(reached[last])
        last = reached[last].follows
    return way[::-1]


def read(vault: Vault, shelf: Shelf, page: Page) -> Changes | None:
    """`None` if a part is missing or damaged."""
    if not page.is_whole:
        return None
    try:
        parts = [
            vault.open(shelf.read(file), f"journal {file.label}") for _, file in sorted(page.parts.items())
        ]
    except Damaged:
        return None
    return Changes.load(b"".join(parts))
