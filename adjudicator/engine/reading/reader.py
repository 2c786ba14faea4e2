"""Reading one seat's message: finding the call that each line is for, and revising those calls' answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..agenda.agenda import Agenda
from ..agenda.save import Question
from ..model import Seat
from ..orders import Condition, FreeText
from . import cues, strays
from .gathering import Gathering
from .keywords import keyword
from .lines import Fate, Line
from .margins import Margins, ask_about
from .revising import Reviser
from .routing import Target
from .sections import Section
from .settling import take_replies
from .submission import Revision, Submission


def read(
    agenda: Agenda, seat: Seat, lines: Sequence[str], call: int | None = None, margins: Margins | None = None
) -> Submission:
    """`call` is the call that the message replies to, by default the open one."""
    gathering, margins = Gathering(agenda, seat, agenda.call if call is None else call), margins or Margins()
    router, sections = gathering.router, gathering.split(lines, margins.breaks)
    take_replies(gathering, sections)
    if router.answered and len(sections) > 1:
        _lift_hold(sections[0], sections[-1])
        sections[0].covering = router.answered in map(router.route, sections[1:])
    _carry_cue(gathering, sections)
    _ask_if_held_back(gathering, sections)
    above: Target | None = None
    for section in sections:
        above = _read_section(gathering, section, above)
    ask_about(margins, gathering)
    strays.ask_if_taken_back(gathering)
    for target, said in gathering.said.items():
        _revise(gathering, target, said)
    # What is said of one place must outlast a pass for every call of its name.
    gathering.submission.revisions.sort(key=lambda revision: not revision.covers)
    return gathering.submission


def _lift_hold(first: Section, last: Section) -> None:
    """A `hold` or `ready` below the last heading's finished answer is for the call that is replied to."""
    words = [keyword(line) for line in last.lines]
    finished = words.index("done") if "done" in words else 0 if last.inline else len(words)
    lifted = {n for n, word in enumerate(words) if n > finished and word in ("hold", "ready")}
    first.lines[:0] = [last.lines[n] for n in sorted(lifted)]
    last.lines = [line for n, line in enumerate(last.lines) if n not in lifted]


def _carry_cue(gathering: Gathering, sections: Sequence[Section]) -> None:
    """ "Add this to what I sent:" above the headings is said of each call that they name."""
    cover, words = sections[0], gathering.words(None)
    for at, line in enumerate(cover.lines if len(sections) > 1 else ()):
        if (cue := cues.on_the_whole_in(line)) and not words.names_in(line):
            cover.lines[at], gathering.submission.inferred = "", True
            for section in sections[1:]:
                section.cue = cue


def _ask_if_held_back(gathering: Gathering, sections: Sequence[Section]) -> None:
    """ "Pencil these in for June:" above the headings is said of each call that they name."""
    cover, turn = sections[0], gathering.words(None).turn
    for at, line in enumerate(cover.lines if len(sections) > 1 else ()):
        is_last = not any(cover.lines[at + 1 :])
        limits = is_last and line.endswith(":") and (cues.puts_off(line) or cues.is_condition(line))
        if not (limits or cues.holds_back(line, turn)) or gathering.words(gathering.router.answered).orders(
            line
        ):
            continue
        cause = "This may say that the orders below it are not to be played as they stand."
        for target in map(gathering.router.route, sections[1:]):
            if isinstance(target, Target):
                cover.lines[at] = ""
                gathering.ask(target, Question(line=line, cause=cause, kind="doubt"))


def _read_section(gathering: Gathering, section: Section, above: Target | None) -> Target | None:
    """Gives the call whose free text is still open at the section's end, if any."""
    target = gathering.router.route(section)
    if isinstance(target, Question):
        strays.read_homeless(gathering, section, target, above)
        return None
    if section.name and not section.about:
        gathering.in_general.add(target)
    lines = gathering.lines_of(section, target)
    for line in lines:
        if strays.redirect(gathering, line, section, target):
            continue
        if line.fate in (Fate.PROSE, Fate.REMARK) or _is_chat(gathering, line, section, target):
            gathering.submission.passed_over.append(line.text)
        elif line.keyword == "same":
            _repeat(gathering, line, target)
        else:
            gathering.add(
                strays.held_up_by(gathering, line.question, target, above) if line.question else target, line
            )
    has_text = any(isinstance(order, FreeText) for line in lines for order in line.orders)
    return target if has_text and all(line.keyword != "done" for line in lines) else None


def _is_chat(gathering: Gathering, line: Line, section: Section, target: Target) -> bool:
    """From a seat that is in, unclosed text with no heading, number or name in it is no further move."""
    answer = gathering.standing(target)
    if line.fate is not Fate.DRAFT or section.name or not (answer and answer.is_in):
        return False
    return not (re.search(r"\d", line.text) or gathering.words(target).names_in(line.text))


def _repeat(gathering: Gathering, line: Line, target: Target) -> None:
    """Read "same as before" as what stands, or what was withdrawn, or else the last answer to such a call."""
    answer, previous = gathering.standing(target), gathering.agenda.save.previous.get(gathering.seat, {})
    if answer and answer.is_in:
        gathering.add(target, replace(line, keyword="ready"))
    elif before := (answer and answer.withdrawn) or previous.get(target.ask.name):
        gathering.submission.inferred |= not (answer and answer.withdrawn)
        again = Section(lines=[part for echo in before for part in (echo, "")], seen=True)
        for each in gathering.lines_of(again, target):
            gathering.add(target, each)
    else:
        gathering.ask(
            target, Question(line=line.text, cause="You have given no earlier answer to such a call.")
        )


def _revise(gathering: Gathering, target: Target, lines: Sequence[Line]) -> None:
    before, submission = gathering.standing(target), gathering.submission
    # Once its call has come, a condition alone says nothing.
    idle = [
        each
        for each in lines
        if target.call and each.orders and all(isinstance(o, Condition) for o in each.orders)
    ]
    settles = before and any(question in gathering.settled for question in before.questions)
    confirms = before and before.is_in and any(line.keyword == "done" for line in lines)
    if not (settles or confirms or any(line.speaks for line in lines if line not in idle)):
        submission.passed_over += [line.text for line in idle]
        return
    reviser = Reviser(gathering.agenda, gathering.seat, target, gathering.words(target), lines)
    revision = reviser.revise(gathering.settled)
    revision.covers &= target in gathering.in_general
    if target is not gathering.router.answered:
        _withdraw_if_overtaken(gathering, revision, lines)
    submission.revisions.append(revision)
    submission.inferred |= reviser.inferred


def _withdraw_if_overtaken(gathering: Gathering, revision: Revision, lines: Sequence[Line]) -> None:
    """Advance orders may cross in the post with the very news that they were to be dropped for."""
    given = [order for line in lines for order in line.orders]
    implied = revision.target.ask.unless if revision.changes and revision.answer.orders else ()
    for condition in gathering.agenda.signalled(gathering.seat, gathering.router.call):
        if condition in (*given, *implied):
            unless = gathering.words(revision.target).echo(condition)
            revision.answer.withdraw(f'They were given "{unless}", in answer to a letter from before that.')
            revision.changes = []
            return
