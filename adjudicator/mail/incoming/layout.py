"""Sorts a text's lines by shape alone into the author's, the quoted and the client's own furniture."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from . import frames
from .lines import SEAM, Line
from .sent import LETTER_END, words

OLDER = 2
_LAST_WORDS = words(LETTER_END)
_CLOSING_BRACKET = re.compile(r"[^<>]{0,30}:")


@dataclass(slots=True)
class Row:
    """One line of a mail, with what its shape says about whose it is."""

    text: str
    level: int
    """0 for the author's text, 1 for the mail that he answers, more for anything older or forwarded."""
    marked: bool
    """Quoted by marks or a blockquote, rather than by standing below a header block."""
    quote: int
    """Counts the frames above it, and so tells one quoted mail from the next."""
    frame: bool = False
    indented: bool = False
    """Marked only by an HTML blockquote that does not say that it quotes anything."""
    guessed: bool = False
    """In or below a frame that is only half known."""


def lay_out(text: Sequence[Line], *, forwarded: bool, sender: str, addressees: Sequence[str]) -> list[Row]:
    """If the mail is `forwarded`, nothing below a header block is the author's."""
    lines = _rejoined(text)
    rows: list[Row] = []
    history = quote = 0
    had_history = guessed = False
    while (at := len(rows)) < len(lines):
        line = lines[at]
        found = frames.find(lines, at) if line.text and line.depth + history <= 1 else None
        if found:
            guessed = False
        elif line.text and not (line.depth or history) and (found := _guess(lines, at, sender, addressees)):
            guessed = True
        else:
            row = Row(line.text, line.depth + history, line.depth > 0, quote, indented=line.indented)
            row.guessed = guessed and history > 0
            rows.append(row)
            had_history |= bool(history and line.text)
            if history == 1 and not line.depth and ends_letter(lines[max(at - 4, 0) : at + 1]):
                history = 0
            continue
        start, end, attribution = found
        quote += 1
        del rows[start:]
        rows += [
            Row(each.text, OLDER, each.depth > 0, quote, frame=True, guessed=guessed)
            for each in lines[start:end]
        ]
        _claim_rule_above(rows, start)
        foreign = forwarded or (not attribution and frames.is_forward(line.text))
        if line.depth:
            if foreign or (not attribution and _quoted_text_above(rows, start)):
                _deepen(lines, end)
        elif foreign or had_history:
            history = OLDER
        elif attribution:
            history = int(not _marked_quote_follows(lines, end))
        else:
            # Some webmail puts a header block over a marked quote. Another's mail may open with one too.
            below = next((each for each in lines[end : end + 6] if each.text), line)
            head = " ".join(each.text for each in lines[start:end][:3]).lower()
            history = int(not (below.depth and any(address in head for address in addressees)))
    return rows


def _guess(
    lines: Sequence[Line], at: int, sender: str, addressees: Sequence[str]
) -> tuple[int, int, bool] | None:
    """A half-known frame, unless one that is fully known opens inside it."""
    end = frames.half_known(lines, at, sender, addressees)
    if not end or any(frames.find(lines, inside) for inside in range(at + 1, end) if lines[inside].text):
        return None
    return at, end, True


def ends_letter(lines: Sequence[Line | Row]) -> bool:
    """Whether the last of these lines ends with a letter's last words, however they were wrapped."""
    if "letter" not in lines[-1].text[-20:].lower():
        return False
    return [word for line in lines for word in words(line.text[-80:])][-len(_LAST_WORDS) :] == _LAST_WORDS


def _rejoined(text: Sequence[Line]) -> list[Line]:
    """Some attributions only look quoted: >>> banners >>>, or a wrap before the address's last bracket."""
    lines = [
        Line(f"--- {line.text[:-3]}---", line.depth - 3)
        if line.depth >= 3 and line.text.endswith(" >>>") and "@" in line.text
        else line
        for line in text
    ]
    for at in range(1, len(lines)):
        above, line = lines[at - 1], lines[at]
        opened = line.depth == above.depth + 1 and "@" in above.text
        if opened and (above.text.count("<") > above.text.count(">") or above.text.startswith("mailto:")):
            lines[at] = Line(f"> {line.text}", above.depth) if _CLOSING_BRACKET.fullmatch(line.text) else line
    return lines


def _claim_rule_above(rows: list[Row], start: int) -> None:
    for row in reversed(rows[max(start - 3, 0) : start]):
        if row.text:
            row.frame |= bool(frames.RULE.fullmatch(row.text))
            return


def _quoted_text_above(rows: list[Row], start: int) -> bool:
    nearest = next(
        (row for row in reversed(rows[max(start - 6, 0) : start]) if row.text and not row.frame), None
    )
    return nearest is not None and nearest.marked


def _deepen(lines: list[Line], start: int) -> None:
    """What follows a header block inside a marked quote is older than that quote."""
    for at in range(start, len(lines)):
        if lines[at].depth:
            lines[at] = Line(lines[at].text, lines[at].depth + 1)
        elif lines[at].text:
            return


def _marked_quote_follows(lines: Sequence[Line], start: int) -> bool:
    """Whether an attribution belongs to a marked quote, perhaps with the author's lines in between."""
    for at in range(start, len(lines)):
        if lines[at].depth:
            # A quote with an attribution of its own is an older mail, inside an unmarked one.
            return not (any(line.text for line in lines[start:at]) and frames.find(lines, at))
        if (
            lines[at] != SEAM
            and lines[at].text
            and (frames.find(lines, at) or ends_letter(lines[at : at + 1]))
        ):
            return False
    return False
