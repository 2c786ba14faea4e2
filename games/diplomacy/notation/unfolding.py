"""Lines that lean on others, made to stand alone: phases, `IF` blocks, ditto marks and lists of builds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, takewhile

from adjudicator.engine import Doubtful, Seat

from ..state import Europe
from . import words as w
from .drafts import Draft
from .headings import heading_in
from .lines import LineReader, is_bare
from .scanning import Named, Spot

_LONGEST, _WRAPPED, _MOST_WRAPS = 1000, 55, 4
_IF = re.compile(r"(?P<else>(?:else ?|otherwise |el))?if\b ?(?P<test>.+?),?(?: then)?:?", re.I)
_JOINT = re.compile(r"\b(?:and|or|not)$", re.I)
_ELSE = re.compile(r"(?:else|otherwise):?", re.I)
_END_IF = re.compile(r"(?:end ?if|fi)\.?", re.I)
_SIGNOFF = re.compile(r"sign ?off\W*", re.I)
_NO_ORDER = re.compile(r"(?:set (?:no ?)?wait|done|ready)\W*|(?:#|//).*", re.I)
_DITTO = re.compile(
    r"(?P<unit>.{2,60}?) (?P<verb>s|sup\w*|c|convoys?) ?"
    r"(?:[\"“”″〃]|''|ditto|(?:the )?(?:above|same)|it|that)\W*",
    re.I,
)


def _spot_text(spot: Spot) -> str:
    return spot.typed + (f"/{spot.coast.lower()}" if spot.coast else "")


def _unit_text(unit: Named) -> str:
    return f"{unit.kind} {_spot_text(unit.spot)}".strip()


class Unfolder:
    """Goes through one message from top to bottom."""

    def __init__(self, view: Europe, seat: Seat) -> None:
        self.view, self.seat, self.phase = view, seat, view.phase
        self.verb, self.above = "", ""
        self.blocks: list[list[str]] = []
        """For each open `IF`, the tests of its branches so far. That of an `ELSE` is empty."""

    def unfold(self, lines: Sequence[str]) -> list[list[str]]:
        last_end = max((at for at, line in enumerate(lines) if _END_IF.fullmatch(line)), default=0)
        lines = self._unwrapped(_with_otherwise_joined(lines), last_end)
        return [
            self._line(line, is_closed=at < last_end)
            if line and len(line) <= _LONGEST
            else [self._guarded(line)]
            for at, line in enumerate(lines)
        ]

    def _unwrapped(self, lines: list[str], last_end: int) -> list[str]:
        """Join a long line of orders that a mail program has broken in the middle of one."""
        start = 0
        for at in range(1, len(lines)):
            first, second = lines[start], lines[at]
            if at < last_end and _IF.fullmatch(first):
                goes_on = bool(_JOINT.search(first) or _JOINT.fullmatch(second.partition(" ")[0]))
            else:
                may_be_broken = bool(second) and len(first) >= _WRAPPED and len(first + second) < _LONGEST
                goes_on = (
                    may_be_broken
                    and not self._is_whole(first)
                    and self._goes_on(f"{first} {second}", lines[at + 1 :])
                )
            if goes_on:
                lines[start], lines[at] = f"{first} {second}", ""
            else:
                start = at
        return lines

    def _is_whole(self, line: str) -> bool:
        reader = self._reader(line)
        spans = reader.spans(reader.pieces)[1]
        return (bool(spans) and not is_bare(spans[-1])) or self._has_orders(line)

    def _goes_on(self, line: str, below: Sequence[str]) -> bool:
        """Is it whole, or does it become so with the next few lines?"""
        longer = accumulate(takewhile(bool, below[:_MOST_WRAPS]), lambda a, b: f"{a} {b}", initial=line)
        return any(map(self._is_whole, longer))

    def _reader(self, line: str) -> LineReader:
        return LineReader(self.view, self.seat, self.phase, line)

    def _line(self, line: str, *, is_closed: bool) -> list[str]:
        if _SIGNOFF.fullmatch(line):  # It ends the mail, and is no answer to an open question.
            self.blocks = []
            return [""]
        if _NO_ORDER.fullmatch(line):
            return [line]
        if self._follow_block(line, is_closed=is_closed):
            return [""]
        if heading := heading_in(line, self.view, self.seat):
            self.phase, self.verb, self.above = heading.phase or self.phase, heading.verb, ""
            self.blocks = self.blocks if is_closed else []
            return [heading.text, *(self._orders(heading.rest) if heading.rest else [])]
        return self._orders(line)

    def _follow_block(self, line: str, *, is_closed: bool) -> bool:
        """Open, turn or close a block, and say whether the line did so.

        A line that begins with "if" opens a block if it can be tested, or if an `ENDIF` follows.
        """
        if self.blocks and _END_IF.fullmatch(line):
            self.blocks.pop()
        elif self.blocks and _ELSE.fullmatch(line):
            self.blocks[-1].append("")
        elif (found := _IF.fullmatch(line)) and (self.blocks or not found["else"]):
            reader = self._reader(found["test"])
            try:
                is_test = bool(reader.conditions.read(reader.pieces))
            except Doubtful:
                is_test = True
            if not (is_test or (is_closed and not self._has_orders(line))):
                return False
            self.blocks += [] if found["else"] else [[]]
            self.blocks[-1].append(found["test"])
        else:
            return False
        return True

    def _has_orders(self, line: str) -> bool:
        with suppress(Doubtful):
            return bool(self._reader(line).read())
        return True

    def _guarded(self, line: str) -> str:
        tests = []
        for *failed, test in self.blocks:
            tests += [*(f"not ({each})" for each in failed), *([f"({test})"] if test else [])]
        return f"if {' and '.join(tests)}: {line}" if tests and line else line

    def _orders(self, line: str) -> list[str]:
        if (ditto := _DITTO.fullmatch(line)) and (helped := self._helped(self.above)):
            line = f"{ditto['unit']} {ditto['verb']} {helped}"
        self.above = line
        if self.verb:
            reader = self._reader(line)
            spans = reader.spans(reader.pieces)[1]
            line = (
                f"{self.verb} {line}"
                if spans and all(map(is_bare, spans)) and spans[0].ways[0][0].unit
                else line
            )
        return [self._guarded(part) for part in self._parts(line)]

    def _helped(self, line: str) -> str:
        """The order in a line, as a support for it would give it."""
        reader = self._reader(line)
        if not (spans := reader.spans(reader.pieces)[1]):
            return ""
        order: Draft = spans[-1].ways[0][0]
        unit = order.other or order.unit
        if not unit or order.verb not in ("hold", "move", "support", "convoy"):
            return ""
        return _unit_text(unit) + "".join(f"-{_spot_text(spot)}" for spot in order.to)

    def _parts(self, line: str) -> list[str]:
        """A line of several orders is cut up if one is unclear, so that the others can be taken."""
        if not re.search(r"[,;./]| and ", line):
            return [line]
        reader = self._reader(line)
        scan, spans, label = reader.spans(reader.pieces)
        if (
            len(spans) < 2
            or label not in ("", self.seat.upper())
            or any(span.ways[0][0].verb_first or is_bare(span) for span in spans)
        ):
            return [line]
        with suppress(Doubtful):
            reader.read()
            return [line]
        starts = [scan.words[span.start].start for span in spans]
        parts = (line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
        return [re.sub(r"(?:[,;./ ]|\band\b)+$", "", part) for part in parts]


def _with_otherwise_joined(lines: Sequence[str]) -> list[str]:
    """`otherwise A Mun-Sil` belongs to the `if ... then ...` on the line above."""
    joined = list(lines)
    for at in range(len(joined) - 1, 0, -1):
        first, _, rest = joined[at].lower().replace(",", " ").partition(" ")
        if (
            first in w.ELSE
            and rest
            and re.match(r"(?:(?:else|otherwise) )?if .+(?:\bthen|[:,]) \S", joined[at - 1], re.I)
        ):
            joined[at - 1 : at + 1] = [f"{joined[at - 1]} {joined[at]}", ""]
    return joined
