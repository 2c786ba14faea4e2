"""What kept letters show of beacon dice: whether each freeze had reached a player before its round."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime

from .faults import harmless
from .rounds import Run

_NEXT_MAIL = re.compile(rb"^From \S+ [^\n]*\d{4}[^\n]*\n(?=[\w-]+:)", re.M)


@dataclass(frozen=True)
class Sighting:
    """A server had taken a letter that signs the log's first `length` entries."""

    length: int
    received: datetime
    by: str


class Late(str):
    """A finding that a run's letter came only after its round."""


def mails_in(raw: bytes) -> list[bytes]:
    """Each mail of an mbox has its own time of arrival."""
    mails = raw.removeprefix(b"\xef\xbb\xbf")
    return list(filter(None, _NEXT_MAIL.split(mails))) if mails.startswith(b"From ") else [mails]


def sightings(raw: bytes, lengths: Iterable[int]) -> list[Sighting]:
    """Only the topmost `Received` is surely by the reader's own provider. The host could write the others."""
    header = " ".join(str(BytesHeaderParser().parsebytes(raw).get("Received", "")).split())
    try:
        received = parsedate_to_datetime(header.rpartition(";")[2].strip())
        received = received.astimezone(UTC) if received.tzinfo else received.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return []
    by = re.search(r"\bby ([^\s;]+)", header)
    return [Sighting(length, received, harmless(by[1]) if by else "a server") for length in lengths]


def verdicts(runs: Sequence[Run], seen: Sequence[Sighting]) -> list[str]:
    """A letter that was written after a run's round was logged says nothing of that run."""
    lines, counts, unchecked = list[str](), {"witnessed": 0, "late": 0}, []
    for run in runs:
        about = [each for each in seen if run.entry <= each.length < (run.last or each.length + 1)]
        if not about:
            unchecked.append(str(run.entry))
            continue
        first = min(about, key=lambda each: each.received)
        times = f"{first.by} had its letter at {_time(first.received)}"
        times += f", and round {run.round} was out at {_time(run.time)}"
        if first.received < run.time:
            counts["witnessed"] += 1
            lines.append(f"The run of entry {run.entry} is witnessed: {times}.")
        else:
            counts["late"] += 1
            doubt = "Unless another player's letter came in time, the host could have chosen those dice."
            lines.append(Late(f"The run of entry {run.entry} is LATE: {times}. {doubt}"))
    if unchecked:
        which = (
            f"The run of entry {unchecked[0]} is"
            if len(unchecked) == 1
            else f"The runs of entries {', '.join(unchecked)} are"
        )
        lines.append(
            f"{which} unchecked. That takes the letter which announced the dice, saved with its headers."
        )
    total = f"Runs: {counts['witnessed']} witnessed, {counts['late']} late, {len(unchecked)} unchecked."
    return [*lines, total] if runs else []


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S} UTC"
