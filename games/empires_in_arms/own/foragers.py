"""The forage rolls that a free-text move asks for. Dice are thrown only if all is certain (EIA-14)."""

import re
from typing import NamedTuple

from adjudicator.engine import Refused, plain

from ..foraging import SAFE
from . import tags

_ROMANS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ROMAN = rf"(?:{'|'.join(_ROMANS)})"
_ORDINAL = r"(?:\d{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)"
_PEOPLE = r"(?:[a-z]+(?:an|ish|ch|ese|ss|on) )"
_ARM = r"(?:inf|infantry|cav|cavalry|guards?|grenadiers?|artillery|janissary|feudal)"
_CORPS = re.compile(
    rf"(?<![\w/'])(?:corps )?(?:(?P<first>{_ROMAN})(?:-| to | through )(?P<last>{_ROMAN})"
    rf"|(?P<count>\d{{1,2}}(?!st|nd|rd|th)|both|{'|'.join(_NUMBERS)}) ?x? ?(?:{_PEOPLE}|of (?:my|the) )?"
    rf"(?:i|c|{_ARM}|corps?|cossacks?)"
    rf"|(?:{_ARM} )?(?:{_ROMAN}|{_ORDINAL})(?: {_PEOPLE}?{_ARM})?|{_ARM}|cossack"
    rf"|(?:{_PEOPLE}|[a-z]+'s |a )corps?(?! [ivx]+\b)|corps \d{{1,2}}"
    r")(?: corps?)?(?![\w'])"
)
_AND = r" ?(?:,? and |[&+]) ?"
_JOIN = re.compile(rf"(?:{_AND}| ?[,/] ?)(?:the )?{_PEOPLE}?")
_PRONOUN = re.compile(r"\b(?:i|we) (?=(?:will|shall|am|move|march|send|have|want|order|forage)\b)")
_UNCOUNTED = re.compile(
    r"\b(?:all|every\w*|rest|others?|remaining|several|some|army|armies|stack|cossacks|corps?|both|each)\b"
    r"|\bx ?\d|\b\d ?x\b"
)
_FURTHER = re.compile(
    rf"\bcorps?\b|\b(?!i\b){_ROMAN}\b|\bx ?\d|\b\d ?x\b|\btwice\b|->.*[,;].*->"
    rf"|(?:\band|\bwith|\bw/|[&+]) ?(?:the )?(?:\d ?[ic]|(?:\d )?{_ARM}|(?:\d )?cossacks?|{_ORDINAL})\b"
)
_ALTERED = re.compile(
    r" ?(?:\+|[-,] ?\d+(?![\w.])|\)? ?(?:plus|minus|or (?:\d|more|over)|[+-]\d))|\) ?\+ ?\d"
)
_SPEAKS = re.compile(r"\bforag|(?<![\w/])f ?/|\(f(?![a-z.])")
_NO_ROLL = re.compile(r"(?:\b(?:no|not|without|instead of|than)|n't) (?:need to |\w+ )?forag")


class Forage(NamedTuple):
    """How many corps roll, and the highest die that costs them nothing."""

    corps: int
    safe: int


def speaks_of_forage(line: str) -> bool:
    text = plain(line)
    return bool(_SPEAKS.search(text)) and not _NO_ROLL.search(text)


def _size(found: re.Match[str]) -> int:
    if found["first"]:
        return _ROMANS.index(found["last"]) - _ROMANS.index(found["first"]) + 1
    count = found["count"] or "one"
    return int(count) if count.isdigit() else 2 if count == "both" else _NUMBERS.index(count) + 1


def _sizes(text: str) -> tuple[list[int], str, str]:
    """The first list of corps in a move, with what stands before it and after it."""
    found = _CORPS.search(text)
    if not found or tags.MOVES.search(text[: found.start()].strip()):
        return [], tags.MOVES.split(text)[0], text
    sizes, before = [_size(found)], text[: found.start()]
    while (join := _JOIN.match(text, found.end())) and (following := _CORPS.match(text, join.end())):
        found = following
        sizes.append(_size(found))
    return sizes, before, text[found.end() :]


def _corps(move: str) -> int | None:
    """How many corps a move is for, if that is certain. A lone name, such as `Sweden`, is one."""
    text = _PRONOUN.sub("", tags.BULLET.sub("", move))
    asides = " ".join(tags.ASIDES.findall(text))
    sizes, before, after = _sizes(" ".join(tags.ASIDES.sub(" ", text).split()))
    if sizes:
        listed_with = re.search(rf"\d|{_AND}$", before) or re.match(rf"{_AND}|[,/] ?\d", after)
    else:
        listed_with = re.search(rf"^\d|{_AND}", tags.LEADERS.sub("", before))
    if listed_with or _UNCOUNTED.search(before) or _FURTHER.search(f"{after} {asides}"):
        return None
    return sum(sizes or [1]) if all(0 < size <= len(_ROMANS) for size in sizes) else None


def cost_of(line: str) -> float:
    """What a move spends. `$1 each` counts for every corps, and once if their number is in doubt."""
    return tags.cost(line, _corps(tags.FORAGE.sub(" ", plain(line)).partition("$")[0].rstrip(" (")) or 1)


def forages(line: str) -> list[Forage]:
    """One tag holds for all the line's corps, and several for a corps each. Refuses what is in doubt."""
    text = plain(line)
    found = list(tags.FORAGE.finditer(text))
    if any(_ALTERED.match(text, tag.end()) for tag in found) or (not found and speaks_of_forage(line)):
        raise Refused(
            "The judge cannot tell what this must roll to forage. Give the highest safe die, with all "
            'modifiers worked in, like "(F/4)"; or "(F/auto)" for no roll.'
        )
    values = [int(tag["value"]) if tag["value"].isdigit() else SAFE for tag in found]
    if min(values, default=SAFE) >= SAFE:
        return [Forage(1, safe) for safe in values]
    corps = _corps(tags.FORAGE.sub(" ", text))
    if len(values) == 1 and corps:
        return [Forage(corps, values[0])]
    moves = tags.FORAGE.sub("\n", text).split("\n")[:-1]
    if len(values) > 1 and (corps == len(values) or all(_is_for_one(move) for move in moves)):
        return [Forage(1, safe) for safe in values]
    raise Refused(
        "The judge cannot tell how many corps forage here. Start the line with their number, and name no "
        'other corps in it, like "2 corps Kiev -> Odessa (F/4)"; or give each corps a line.'
    )


def _is_for_one(move: str) -> bool:
    """Does the stretch before one of several tags name one corps of its own?"""
    move = re.sub(r"^[\s)\],;.-]*(?:and )?|[\s(\[]*$", "", move)
    return bool(_sizes(move)[0]) and _corps(move) == 1
