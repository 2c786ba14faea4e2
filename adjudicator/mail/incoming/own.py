"""Decides which lines of a mail its author wrote."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import footers, forms, quotes
from .echoes import Echoes
from .headers import untagged
from .layout import OLDER, Row, ends_letter, lay_out
from .lines import SEAM
from .message import Mail
from .sent import LETTER_END, Letters, Sent, words

_FEW_LINES = 20
_FORWARD = re.compile(r"(?:\[[^\]]{0,40}\] ?)?(?:fwd?|wg|tr|rv|enc|doorst|vb|pd|转发) ?:", re.I)


@dataclass(frozen=True)
class Own:
    """The lines of a mail that are its author's, and those that might be."""

    lines: tuple[str, ...]
    """What the author wrote, in order. Blank lines between are kept."""
    doubtful: tuple[str, ...]
    """Typed inside a quote of our letter but outside its form: not ours, not clearly his."""
    dropped: tuple[str, ...] = ()
    """Left out with no proof that it is ours or older mail: a signature, a postscript, a bare quote.

    `LETTER_END` is among them if some stood above the end of a pasted letter whose words are not known.
    """
    breaks: tuple[int, ...] = ()
    """Each index in `lines` at which a separate stretch begins: past a quote or a form, or in a file."""


def own_lines(mail: Mail, sent: Sequence[Sent] = (), *, read_form: bool = True) -> Own:
    """The author's lines: by the mail's shape, and by the words of the letters that we `sent` him."""
    size = sum(len(line.text) for text in mail.texts for line in text)
    letters, blanks = Letters(sent, size), forms.blanks(sent)
    forwarded = bool(_FORWARD.match(mail.subject))
    addressees = [untagged(address) for address in mail.recipients[:5]]
    lines: list[str] = []
    doubtful: list[str] = []
    dropped: list[str] = []
    breaks: list[int] = []
    for text in mail.texts:
        rows = lay_out(text, forwarded=forwarded, sender=untagged(mail.sender), addressees=addressees)
        reading = _Reading(rows, letters)
        if reading.read_forms(blanks, quoted=read_form):
            read_form = False
        reading.keep_headings()
        reading.set_old_letters_aside()
        found, starts = reading.lines()
        if lines and found:
            lines.append("")
            breaks.append(len(lines))
        breaks += [len(lines) + start for start in starts]
        lines += found
        typed_in = reading.doubtful()
        doubtful += reading.text_of(typed_in)
        dropped += reading.text_of(reading.dropped() - typed_in)
        dropped += [LETTER_END] if reading.in_old_letter else []
    return Own(tuple(lines), tuple(doubtful), tuple(dropped), tuple(breaks))


class _Reading:
    """One text. Rows are named by their index."""

    def __init__(self, rows: list[Row], letters: Letters) -> None:
        self.rows, self.letters = rows, letters
        self.ours: set[int] = set()
        self.added: set[int] = set()
        self.at_edge: set[int] = set()
        self.in_old_letter: set[int] = set()
        if letters.words:
            echoes = Echoes(rows, letters)
            self.ours, self.added, self.at_edge = echoes.ours, echoes.added, echoes.at_edge
        self.footers = footers.find(rows)
        self.added -= self.footers.rows
        self.forms = list(forms.find(rows))
        self.in_form = {at: form for form in self.forms for at in form}
        self.his = {at for at, row in enumerate(rows) if not row.level and self._may_be_his(at)} - self.ours

    def _may_be_his(self, at: int) -> bool:
        row = self.rows[at]
        furniture = row.frame or self._is_fixed(at) or at in self.footers.rows
        return row.text not in ("", SEAM.text) and not furniture

    def _is_fixed(self, at: int) -> bool:
        """Whether the row is one that every letter of ours may hold."""
        row = self.rows[at]
        return forms.is_marker(row.text) or (len(row.text) < 40 and ends_letter([row]))

    def read_forms(self, blanks: Sequence[forms.Blank], *, quoted: bool) -> bool:
        """Reads pasted forms, and the first quoted one if `quoted`. Says whether there was a quoted one."""
        seen = False
        for form in self.forms:
            level = self.rows[form.start - 1].level
            wanted = not level or (level == 1 and quoted and not seen)
            seen |= level > 0
            self.added.difference_update(form)
            if not wanted:
                continue
            typed = forms.filled_in(self.rows, form, blanks) - self.footers.rows
            headings = {
                at for at in form if self.rows[at].level < OLDER and forms.is_heading(self.rows[at].text)
            }
            self.his.difference_update(form)
            if typed:
                self.his |= typed | headings
        return seen

    def keep_headings(self) -> None:
        """Keeps a quoted heading that he answered directly below."""
        above = None
        for at, row in enumerate(self.rows):
            if not row.text or (row.level and row.text.startswith("#")):
                continue
            answers = at in self.his and not row.level
            if answers and above is not None and self._is_form_heading(self.rows[above].text):
                self.his.add(above)
            above = at if row.level == 1 and row.marked and not row.frame else None

    def _is_form_heading(self, text: str) -> bool:
        if not forms.is_heading(text):
            return False
        if self.letters.index.holds(words(text)):
            return self.letters.copyable.holds(words(text))
        return text[0].islower() and len(text.split()) <= 5

    def set_old_letters_aside(self) -> None:
        """Nothing shows where a pasted letter begins if it is unknown, so all above its end may be ours."""
        above: list[int] = []
        for at, row in enumerate(self.rows):
            if row.frame:
                above = []
            elif not row.level and words(row.text):
                above.append(at)
                if ends_letter([self.rows[each] for each in above[-5:]]):
                    self.in_old_letter.update(self.his.intersection(above) if self._is_unknown(above) else ())
                    above = []
        self.his -= self.in_old_letter

    def _is_unknown(self, copy: Sequence[int]) -> bool:
        """Whether the words just above a letter's last ones, which are its proof, pass for the author's."""
        count = 0
        for at in reversed(copy):
            if (count := count + len(words(self.rows[at].text))) > len(words(LETTER_END)):
                return at in self.his
        return False

    def lines(self) -> tuple[list[str], list[int]]:
        """His lines, and the index among them of each stretch but the first."""
        kept = self.his - set(self._stray_punctuation())
        result: list[str] = []
        starts: list[int] = []
        blanks, cut, last = 0, False, 0
        for at, row in enumerate(self.rows):
            if at in kept:
                if result:
                    result += [""] * (min(blanks, 1) if cut else blanks)
                    if self._are_apart(last, at):
                        starts.append(len(result))
                result.append(row.text)
                blanks, cut, last = 0, False, at
            elif row.text and row.text != SEAM.text:
                cut = True
            else:
                blanks += not row.level
        return result, starts

    def _are_apart(self, above: int, below: int) -> bool:
        """Whether two of his lines, with none between them, stand in separate stretches of the mail."""
        if above in self.in_form or below in self.in_form:
            return self.in_form.get(above) != self.in_form.get(below)
        between = [row for row in self.rows[above + 1 : below] if row.text not in ("", SEAM.text)]
        if self.rows[below].level or any(row.frame or forms.is_marker(row.text) for row in between):
            return True
        return not all(row.text.startswith("#") for row in between)

    def _stray_punctuation(self) -> Iterable[int]:
        """Wordless rows with none of his words beside them, such as the rules of our tables."""
        pending: list[int] = []
        after_his = after_any = False
        for at, row in enumerate(self.rows):
            if any(map(str.isalnum, row.text)):
                if not after_his and at not in self.his:
                    yield from pending
                pending, after_his, after_any = [], at in self.his, True
            elif at in self.his:
                pending.append(at)
        if after_any and not after_his:
            yield from pending

    def doubtful(self) -> set[int]:
        rows = self.rows
        of_our_letter = {rows[at].quote for at in self.ours if rows[at].level == 1}
        # He may have deleted the whole letter and typed below what was left of its frame.
        unmarked = Counter(rows[at].quote for at in self.added if not rows[at].marked)
        of_our_letter |= {quote for quote, count in unmarked.items() if count <= _FEW_LINES}
        return {at for at in self.added - self.his if rows[at].quote in of_our_letter}

    def dropped(self) -> set[int]:
        signed = {at for at in self.footers.unsure if not self.rows[at].level}
        quoted = quotes.unproved(self.rows, self.letters, ours=self.ours, his=self.his)
        left_out = (signed | (quoted - self.in_form.keys() - self.footers.rows)) - self.ours - self.his
        left_out |= self.in_old_letter | (self.at_edge - self.in_form.keys() - self.his)
        return {at for at in left_out if words(self.rows[at].text) and not self._is_fixed(at)}

    def text_of(self, rows: Iterable[int]) -> list[str]:
        return [self.rows[at].text for at in sorted(rows)]
