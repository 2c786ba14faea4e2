"""Which of a section's lines are published as written. The block fails closed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..agenda.save import Question
from ..orders import FreeText
from . import courtesy, cues, labels
from .doubts import Doubter
from .keywords import quoted
from .lines import Fate, Line
from .sections import Section
from .wrapping import FULL_LINE


class Block:
    """A section's free text. It ends at `done`, the next heading, or the end of its stretch of the mail."""

    def __init__(
        self, lines: Sequence[Line], section: Section, doubter: Doubter, text: type[FreeText]
    ) -> None:
        self.section, self.doubter, self.words, self.text = section, doubter, doubter.words, text
        end = next((at for at, line in enumerate(lines) if line.keyword == "done"), len(lines))
        self.inside, self.below, self.has_done = lines[:end], lines[end:], end < len(lines)

    def read(self) -> None:
        if not self.section.seen:
            self._hold_back()
        prose = [line for line in self.inside if line.fate is Fate.PROSE and not line.withheld]
        evident = [line for line in prose if self._evident(line)]
        if not evident and any(line.keyword in ("pass", "ask me") or line.passes for line in self.inside):
            for line in prose:
                self._check_aside(line)
            prose = []
        ends = self._end_is_plain(prose, evident)
        for line in prose:
            if ends:
                line.fate, line.orders = Fate.TAKEN, [self.text(text=quoted(line.text) or line.text)]
            else:
                line.fate = Fate.DRAFT
        self._check_keywords(prose)
        self._below_done()

    def _evident(self, line: Line) -> bool:
        return self.text.evident(line.text) or bool(quoted(line.text))

    def _end_is_plain(self, prose: Sequence[Line], evident: Sequence[Line]) -> bool:
        """Without `done`, the last line must be beyond doubt a move, or stand on or above a heading."""
        if self.has_done or self.section.seen or not prose or (evident and evident[-1] is prose[-1]):
            return True
        on_heading = self.section.inline and prose[-1].row == 0
        return on_heading or (self.section.closed and not prose[-1].text.endswith(":"))

    def _hold_back(self) -> None:
        """Leave out what is no move, and ask about what may be an order, a secret or private."""
        lines = [line for line in self.inside if line.fate is Fate.PROSE and not quoted(line.text)]
        for above, line in pairwise(lines):
            wrapped = line.row == above.row + 1 and len(above.text) >= FULL_LINE
            if wrapped and (question := self.doubter.split_secret(above.text, line.text)):
                line.ask(question)
        for line in (each for each in lines if each.fate is Fate.PROSE):
            if (
                question := self.doubter.about_text(line.text)
                or self._private(line)
                or self._second_thought(line)
            ):
                line.ask(question)
            elif not self._evident(line):
                self._leave_out(line)
        self._private_paragraphs()
        for line in lines:  # What trails off above a quote may be a signature.
            below = [each for each in self.inside if each.row >= line.row]
            if below[-1].stretch != line.stretch:
                line.withheld |= not any(
                    self._evident(each) for each in below if each.stretch == line.stretch
                )

    def _private(self, line: Line) -> Question | None:
        text, has_moves = line.text, any(map(self._evident, self.inside))
        signs = line.may_sign and self.has_done
        private = courtesy.private(text) and self._among_moves(line)
        unclear = courtesy.aside(text) or (courtesy.small_talk(text) and not courtesy.only_small_talk(text))
        if not (
            signs
            or private
            or (unclear and has_moves and not self._evident(line) and not courtesy.private(text))
        ):
            return None
        cause = f"This may be {'your signature' if signs else 'private'}, so it was not taken."
        return Question(line=line.text, cause=cause, fixes=(f'"{line.text}"',), kind="private")

    def _second_thought(self, line: Line) -> Question | None:
        """ "Scratch that" would be published under the move that it takes back."""
        heads = line.text.endswith(":") and (cues.takes_back(line.text) or cues.puts_off(line.text))
        if heads or (cues.holds_back(line.text, self.words.turn) and not self._evident(line)):
            cause = "The lines beside this would be published now. Send again just those that should be."
            return Question(line=line.text, cause=cause, kind="doubt")
        short = len(line.text.split()) <= 10 and not self._evident(line)
        points = re.search(r"\b(?:that|this|it|last|above|no|mind)\b", line.text, re.I)
        if not (short and points and cues.takes_back(line.text)) or re.search(
            r"\bthe (?!last|above)", line.text
        ):
            return None
        cause = 'This seems to take a line back. Write "cancel" and that line, or send the text again.'
        return Question(line=line.text, cause=cause, kind="doubt")

    def _among_moves(self, line: Line) -> bool:
        return any(each.paragraph == line.paragraph and self._evident(each) for each in self.inside)

    def _leave_out(self, line: Line) -> None:
        words = self.words
        first = all(
            each.fate is not Fate.PROSE or each.withheld for each in self.inside if each.row < line.row
        )
        if first and line.text.endswith(":") and labels.is_plain(line.text, words.label_words):
            line.fate = Fate.COURTESY
            return
        greets = first and courtesy.may_greet(line.text) and not words.mentions(line.text)
        if greets or line.may_sign or courtesy.private(line.text) or courtesy.only_small_talk(line.text):
            line.withheld = True

    def _private_paragraphs(self) -> None:
        """A private remark runs on to the end of its paragraph."""
        for above, line in pairwise(self.inside):
            runs_on = above.withheld and above.paragraph == line.paragraph and not self._among_moves(line)
            is_move = courtesy.may_name(line.text) and not courtesy.private(above.text) and not above.may_sign
            line.withheld |= runs_on and line.fate is Fate.PROSE and not (is_move and self._opens(above))

    def _opens(self, line: Line) -> bool:
        """Small talk at the very top of a mail stands above its moves, and hides none of them."""
        return line is next(each for each in self.inside if each.fate is Fate.PROSE)

    def _check_keywords(self, text: Sequence[Line]) -> None:
        for line in self.inside:
            if line.keyword == "hold" and text and text[0].row < line.row < text[-1].row:
                cause = 'Amid the text "hold" is in doubt. Put it last to keep the call open, or in quotes.'
                line.ask(Question(line=line.text, cause=cause))
            elif line.passes and not line.passes.calls and text and not line.passes.keeps:
                line.passes, line.orders = None, [self.text(text=line.text)]  # "Depots: none"

    def _below_done(self) -> None:
        last = max((line.row for line in self.below if line.keyword == "done"), default=0)
        for line in (each for each in self.below if each.fate is Fate.PROSE):
            said = courtesy.postscript(line.text) or line.text
            if line.row < last or self.text.evident(said):
                cause = 'This stands below "done", so it was not taken.'
                line.ask(Question(line=line.text, cause=cause, fixes=(f'as well: "{said}"',)))
            else:
                self._check_aside(line)

    def _check_aside(self, line: Line) -> None:
        """Prose outside the text is passed over only if it neither is an order nor bears on one."""
        said = courtesy.postscript(line.text) or line.text
        if cues.takes_back(said) or (not courtesy.private(said) and self.words.mentions(said).words):
            line.ask(
                self.doubter.about_prose(said)
                or Question(line=said, cause="This may take an order back.", kind="doubt")
            )
