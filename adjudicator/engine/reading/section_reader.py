"""Giving every line of one section its fate."""

from collections.abc import Sequence

from ..agenda.save import Answer, Question
from ..grammar.words import bare
from ..orders import Action
from ..steps import Ask
from . import courtesy
from .call_words import CallWords
from .corrections import Corrector
from .doubts import Doubter
from .free_text import Block
from .lines import Fate, Line, cue_line
from .neighbours import Bearing, mark_signature, spread_manner
from .passes import Pass
from .sections import Section
from .sentences import Sentences


def read_section(
    section: Section, words: CallWords, asks: Sequence[Ask], answer: Answer | None
) -> list[Line]:
    """`asks` are all the seat's calls, and `answer` is what stands for this section's."""
    standing = answer.orders if answer else []
    lines = Sentences(words, asks, Corrector(words, standing)).read(section.lines)
    _take_no_for_a_pass(lines, section, words)
    if section.cue:
        lines.insert(0, cue_line(section.cue, section.cue))
    remarks = [line for line in lines if line.fate is Fate.REMARK]
    lines = [line for line in lines if line not in remarks]
    _check_keywords(lines, section, words)
    spread_manner(lines)
    doubter = Doubter(words, asks, lines)
    if not section.seen:
        mark_signature(lines, words)
        Bearing(lines, words, standing, later=bool(standing or (answer and answer.questions))).weigh()
    if words.text and not section.covering:
        Block(lines, section, doubter, words.text).read()
    else:
        for line in (each for each in lines if each.fate is Fate.PROSE):
            if question := doubter.about_prose(courtesy.postscript(line.text) or line.text):
                line.ask(question)
    if words.ask and words.ask.early:
        _keep_actions_back(lines, words)
    return [*remarks, *lines]


def _take_no_for_a_pass(lines: Sequence[Line], section: Section, words: CallWords) -> None:
    """As in "war: nope", where the call offers no choice that a "no" could be."""
    if section.inline and words.ask and not words.ask.choices and lines and not lines[0].answers:
        alone = all(each.row > lines[0].row for each in lines[1:])
        if alone and bare(lines[0].text) in ("no", "nope", "nah"):
            lines[0].fate, lines[0].passes, lines[0].manner = Fate.TAKEN, Pass(), ""


def _check_keywords(lines: Sequence[Line], section: Section, words: CallWords) -> None:
    written = False
    for line in lines:
        if line.keyword == "later":
            heads = section.name and line is lines[0]
            line.keyword, line.fate, line.withheld = (
                ("ask me", line.fate, False) if heads else ("", Fate.PROSE, True)
            )
        elif line.keyword == "clear" and written:
            cause = 'After other lines "clear" is in doubt. Put it first, or on the line that it ends.'
            line.ask(Question(line=line.text, cause=cause))
        written |= any(type(order) in words.asked for order in line.orders)
        written |= bool(words.text and words.text.evident(line.text))


def _keep_actions_back(lines: Sequence[Line], words: CallWords) -> None:
    """An action is public at once, so among advance orders it would give them away."""
    if any(line.keyword in ("pass", "ask me") for line in lines):
        return
    for line in lines:
        if line.keyword == "done":
            return
        if any(isinstance(order, Action) and type(order) not in words.asked for order in line.orders):
            cause = (
                "This would be carried out now, not with these advance orders. If you mean now, send it "
                "in a mail by itself."
            )
            line.ask(Question(line=line.text, cause=cause))
