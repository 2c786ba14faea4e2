"""Answers to the judge's open questions: "yes", "no", a number, "2: yes", or the missing word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..agenda.save import Question
from ..grammar.words import bare
from ..regex import regex
from . import cues
from .choices import yes_or_no
from .keywords import word_set
from .routing import Target

_NUMBERED = [
    regex(each, re.I)
    for each in (
        r"(?:q|question |#)?(?P<numbers>\d{1,2}(?:(?:, ?| and | & )\d{1,2})*)(?:[:.)=-] ?| - "
        r"| )(?P<said>.{1,40})",
        r"(?P<said>yes|no|ignore|skip|drop|forget)(?: (?:to"
        r"|for))?(?: questions?)? #?(?P<numbers>\d{1,2}(?:(?:,? | and | & )\d{1,2})*)\W*",
    )
]
_NUMBER = regex(r"(?:(?:option|choice|number|no|#) )?(\d{1,2})(?: please)?")
_DROPS = regex(
    r"(?:(?:ok|okay|oh|sorry|please|just) )*(?:ignore|skip|drop|forget(?: about)?|never ?mind)"
    r"(?: (?:it|that|them|those|(?:that|the|those) (?:lines?|questions?)|all|both))?(?: please| then)?"
    r"|(?:it|that) (?:was|is) (?:not an order|(?:just|only) (?:chat|talk|a (?:joke|comment|remark)))"
)
_ALL = regex(r"yes to (?:all|both)(?: of them)?")
_MANNERS = {
    "instead": r"instead|replace(?: it| them)?",
    "as well": r"as well|both|also|too|add(?: it| them)?|in addition",
}
_SMALL = word_set("the it is its s a an was in at terrain")


class Open(NamedTuple):
    """A question that is open, and the call that it holds up, if any."""

    question: Question
    target: Target | None


class Reply(NamedTuple):
    """The settling of one question: by the offered `fix`, or with none by dropping its line."""

    to: Open
    fix: str = ""


def _by_word(said: str, question: Question) -> str | None:
    """The offered reading that these few words pick out; empty if they drop the line."""
    words = bare(said)
    if (answer := yes_or_no(said)) and not answer[1]:
        return "" if not answer[0] else question.fixes[0] if len(question.fixes) == 1 else None
    if _DROPS.fullmatch(words):
        return ""
    if (number := _NUMBER.fullmatch(words)) and 0 < int(number[1]) <= len(question.fixes):
        return question.fixes[int(number[1]) - 1]
    for manner, spelt in _MANNERS.items():
        if re.fullmatch(rf"(?:{spelt})(?: please)?", words):
            fixes = [fix for fix in question.fixes if manner in fix]
            return fixes[0] if len(fixes) == 1 else None
    return _completion(said, question)


def _completion(said: str, question: Question) -> str | None:
    """ "The terrain is clear" picks the one reading that has "clear"."""
    if len(question.fixes) < 2 or not question.line or cues.bears_on_an_order(said):
        return None
    shared = set.intersection(*(set(bare(fix[:79]).split()) for fix in question.fixes))
    words = set(bare(said).split()) - _SMALL - shared
    fixes = [fix for fix in question.fixes if words and words <= set(bare(fix[:79]).split())]
    return fixes[0] if len(fixes) == 1 else None


def read_reply(line: str, questions: Sequence[Open], *, call_takes_yes: bool) -> list[Reply]:
    """The questions that a line settles. If the open call waits for a yes or a no, that comes first."""
    if not questions or len(line) > 80:
        return []
    for found in filter(None, (pattern.fullmatch(line) for pattern in _NUMBERED)):
        numbers = {int(number) for number in re.findall(r"\d+", found["numbers"])}
        if replies := _to_each(
            found["said"], [each for each in questions if each.question.number in numbers]
        ):
            return replies
    words, answer = bare(line), yes_or_no(line)
    if _ALL.fullmatch(words) or (answer and not answer[1]):
        agrees = not answer or answer[0]
        offers = [
            each for each in questions if len(each.question.fixes) == 1 and each.question.kind != "private"
        ]
        if agrees:
            return _to_each("yes", offers or questions[: len(questions) == 1])
        return [] if call_takes_yes else _to_each("no", questions)
    if _DROPS.fullmatch(words):
        return _to_each(line, questions)
    if number := _NUMBER.fullmatch(words):
        choosing = [each for each in questions if len(each.question.fixes) > 1]
        named = [each for each in questions if each.question.number == int(number[1])]
        return _to_each(line, choosing[: len(choosing) == 1]) if choosing else _to_each("yes", named)
    replies = [Reply(each, fix) for each in questions if (fix := _by_word(line, each.question))]
    return replies if len(replies) == 1 or all(each.to.question.kind == "either" for each in replies) else []


def names_a_question(line: str) -> bool:
    """ "Ignore 3" is about question 3 even where there is none, and never about army 3."""
    found = next(filter(None, (pattern.fullmatch(line) for pattern in _NUMBERED)), None)
    return bool(found and bare(found["said"]) in ("yes", "no", "ignore"))


def _to_each(said: str, questions: Sequence[Open]) -> list[Reply]:
    """A fault of the whole answer is not settled by dropping it."""
    picked = [(each, _by_word(said, each.question)) for each in questions]
    return [Reply(each, fix) for each, fix in picked if fix or (fix == "" and each.question.kind != "whole")]
