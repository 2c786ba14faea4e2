"""Taking the lines that settle open questions out of a message, and reading what they stand for."""

from collections.abc import Sequence

from ..grammar.words import bare
from ..regex import regex
from . import courtesy, cues
from .choices import agreeing
from .gathering import Gathering
from .keywords import keyword
from .lines import Fate, Line
from .replies import Open, Reply, names_a_question, read_reply
from .routing import Target
from .sections import Section

_NUMBERED = regex(r"(?:[Qq](?:uestion )?)?(?P<number>[0-9]{1,2}): (?P<said>.+)")


def take_replies(gathering: Gathering, sections: Sequence[Section]) -> None:
    """Under a heading, a reply is only for that call's questions."""
    router = gathering.router
    questions = [Open(each, None) for each in gathering.agenda.save.questions.get(gathering.seat, ())]
    for target in router.targets():
        if answer := gathering.standing(target):
            questions += [Open(each, target) for each in answer.questions]
    takes_yes = _waits_for_yes_or_no(gathering)
    for section in sections:
        route = router.route(section) if section.name else None
        for at, line in enumerate(section.lines):
            mine = [q for q in questions if route in (None, q.target) and q.question not in gathering.settled]
            lone_done = mine and _is_lone_done(section.lines, at)
            replies = _done(mine) if lone_done else read_reply(line, mine, call_takes_yes=takes_yes)
            replies = replies or _mend_by_number(gathering, line, mine)
            if replies or (route in (None, router.answered) and _take_number(gathering, line)):
                section.lines[at] = ""
            elif (
                names_a_question(line)
                and not gathering.words(router.answered).exact(line)
                and (questions or line[0].isalpha())
            ):
                gathering.submission.passed_over.append(line)
                section.lines[at] = ""
            for reply in replies:
                _settle(gathering, reply)
            _name_what_is_dropped(gathering, replies, by_done=bool(lone_done))


def _name_what_is_dropped(gathering: Gathering, replies: Sequence[Reply], *, by_done: bool) -> None:
    """The orders that a line had put in doubt go with it, and a lone `done` names no line."""
    for question in (each.to.question for each in replies if not each.fix):
        if question.kind == "doubt":
            gathering.submission.passed_over += question.lines
        elif question.kind == "line" and by_done:
            gathering.submission.passed_over.append(question.line)


def _mend_by_number(gathering: Gathering, line: str, questions: Sequence[Open]) -> list[Reply]:
    """In "2: ally with Spain", the order takes the place of that question's line."""
    if not (numbered := _NUMBERED.fullmatch(line)):
        return []
    said = cues.manner_of(numbered["said"])[1]
    for each in questions:
        words = gathering.words(each.target)
        is_meant = each.question.number == int(numbered["number"]) and each.question.kind == "line"
        if is_meant and not words.exact(line) and words.orders(said):
            gathering.submission.inferred = True
            return [Reply(each, said)]
    return []


def _waits_for_yes_or_no(gathering: Gathering) -> bool:
    target = gathering.router.answered
    answer = gathering.standing(target)
    chosen = target and answer and any(order in target.ask.choices for order in answer.orders)
    return bool(target and not chosen and agreeing(gathering.words(target), False))


def _is_lone_done(lines: Sequence[str], at: int) -> bool:
    def idle(line: str) -> bool:
        return not line or keyword(line) in ("hold", "ready") or courtesy.polite(line)

    return keyword(lines[at]) == "done" and all(map(idle, lines[:at]))


def _closes_text(fix: str) -> bool:
    return keyword(fix.rpartition(":")[2]) == "done"


def _done(questions: Sequence[Open]) -> list[Reply]:
    """A lone `done` closes the text that waits for one. Where there is none, it drops the unread lines."""
    drafts = [each for each in questions if any(map(_closes_text, each.question.fixes))]
    kinds = ("private",) if drafts else ("private", "line", "doubt", "either")
    return [
        *(Reply(each, "done") for each in drafts),
        *(Reply(q) for q in questions if q.question.kind in kinds),
    ]


def _take_number(gathering: Gathering, line: str) -> bool:
    """A number alone takes that one of the open call's choices."""
    target, number = gathering.router.answered, bare(line).removeprefix("option ").removeprefix("# ")
    if not (target and number.isascii() and number.isdigit() and len(number) < 4):
        return False
    if gathering.words(target).exact(line) or not 0 < int(number) <= len(target.ask.choices):
        return False
    gathering.add(target, Line(line, Fate.TAKEN, orders=[target.ask.choices[int(number) - 1]]))
    return True


def _settle(gathering: Gathering, reply: Reply) -> None:
    (question, target), fix = reply
    gathering.settled.append(question)
    gathering.submission.settles = True
    if target:
        gathering.said.setdefault(target, [])
    if not fix:
        return
    answer, router = gathering.standing(target), gathering.router
    for section in gathering.split(answer.draft if answer and _closes_text(fix) else [fix, *question.lines]):
        route = router.route(section) if section.name else target or router.answered
        home = route if isinstance(route, Target) else None
        # Under a mended heading stand lines that nobody has read yet.
        section.seen, section.closed = not fix.endswith(":"), True
        for line in gathering.lines_of(section, home):
            line.settles = question if home is target else None
            line.manner = line.manner or question.manner
            gathering.add(home, line)
