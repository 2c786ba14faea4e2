"""Moves on the group's own board, as free text that is published as it was written (EIA-37)."""

import re
from collections.abc import Sequence

from adjudicator.engine import (
    Ask,
    FreeText,
    Refused,
    Seat,
    plain,
)

from ..foraging import SAFE
from ..phrases import GROUND
from ..powers import SEATS
from ..state import Campaign
from . import tags
from .foragers import forages, speaks_of_forage

_CORPS_MOVES = re.compile(
    rf"\b(?:[ivx]+|\d+\w*) corps(?: (?:at|in) \S+)?(?: will)?(?:{tags.MOVES.pattern}| to \w)"
)
_POSTS = re.compile(
    r"^(?:sorry\W+)?(?:(?:new|no|build|create|place|lift|remove|add|leave) (?:\w+ ){0,3})?"
    r"(?:depot|garrison)s? (?:at|in)\b"
)
_GROUND_IS = re.compile(r"(?:(\w+) (?:is|was|should be)|(terrain):?|it's) (?:actually |really |a |in )*(\w+)")
_PRIVATE = re.compile(
    r"\b(?:private(?:ly)?|secret(?:ly)?|confidential|eyes only|off the record|between (?:us|you and me))\b"
    r"|(?:\bnot|n't) (?:for |to be )?publi|\b(?:judge|moderator|gm|umpire|referee) only\b"
)
_REWORD = "If it is a move, put it in other words."
_CHOOSES_UNDER = {"britain": "reinforcement at sea", "france": "naval"}
_CHOOSES_PLACE = re.compile(
    r"(?:^|[.,;] |\b(?:i|we|britain|gb|england|france)\b(?:'\w+)? (?:\w+ ){0,3})"
    r"(?:mov|go|sail|march)(?:e|es|s|ing)? "
    rf"(?:first|second|third|fourth|fifth|sixth|last|\d(?:st|nd|rd|th)"
    rf"|(?:before|after) (?:{'|'.join(SEATS)}))"
    r"(?:\W*$|[.,;]| (?:at sea|on land|in |this |next |please))"
)
_PUTS_OFF = re.compile(
    r"\bwait(?:ing)? (?:and|to) see\b|\btb[adc]\b|^(?:(?:it|that) )?depends\b"
    r"|^(?:later|not yet|not sure|undecided)\b"
    r"|\b(?:decide|send|orders?|moves?|you know|tell you)\b.{0,20}"
    r"\b(?:later|tomorrow|tonight|to follow|to come)\b"
)


def an_enemy(view: Campaign, seat: Seat) -> str:
    return next((view.name_of(each) for each in (*SEATS, *view.minors) if view.hostile(seat, each)), "")


def stated_terrain(line: str) -> str:
    """The terrain that a line says some place has: `Odessa is marsh`."""
    for found in _GROUND_IS.finditer(plain(line)):
        everyday = found[3] in ("clear", "open") and "terrain" not in found.groups()
        for terrain, words in GROUND.spellings.items():
            if found[3] in words and not everyday:
                return str(terrain)
    return ""


class Written(FreeText):
    """A line that is published as its author wrote it."""

    help = 'Anything else is published as you write it. End with "done".'

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        text = plain(self.text)
        if _PRIVATE.search(text):
            raise Refused(
                "Every line of these orders is published. Leave this one out, or send it without the words "
                "that make it private."
            )
        if seat in _CHOOSES_UNDER and _CHOOSES_PLACE.search(text):
            raise Refused(
                'This would only be published. To choose your place in the sequence, write a line like "move '
                f'first" under "{_CHOOSES_UNDER[seat]}:".'
            )
        if _PUTS_OFF.search(text) and "->" not in text and not tags.tagged(text):
            advice = (
                'To be asked when your turn comes, write "ask me" under this heading.'
                if ask.early
                else 'Your turn has come, so send your orders when you have decided, or write "pass".'
            )
            raise Refused(f"This would be published as your orders, and use up your turn. {advice} {_REWORD}")


class Placement(Written):
    """A line of reinforcements or of a minor's set-up."""

    example = "Add 2i to Vienna garrison (now 6i)"

    @classmethod
    def piece(cls, line: str) -> str:
        return tags.placed(line)

    @classmethod
    def evident(cls, line: str) -> bool:
        return super().evident(line) or bool(re.search(r"\b\d+ ?[imc]\b.*\bgarrison\b", plain(line)))


class Sailing(Written):
    """A line of a naval move."""

    example = "II (w/ Nelson): Brest blockade -> sea off Plymouth"

    @classmethod
    def piece(cls, line: str) -> str:
        return tags.fleet(line)

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        text = plain(self.text)
        if "intercept" in text:
            return ['this stops nothing; to stop and ask, write "intercept? SEAT at PLACE"']
        if "attack" in text:
            return ['this starts no battle; for that, write "attack SEAT at PLACE"']
        return []


class Marching(Written):
    example = "2 I w/Charles at Linz => Munich (F/4)"
    help = 'A land move, published as written. Tags like (F/4) are rolled and ($2) added up. End with "done".'

    @classmethod
    def evident(cls, line: str) -> bool:
        text = plain(line)
        return (
            super().evident(line)
            or tags.tagged(line)
            or text.startswith(("attack ", "breach "))
            or bool(_CORPS_MOVES.search(text) or _POSTS.search(text))
            or (bool(stated_terrain(line)) and "attack" not in text)
            or (speaks_of_forage(line) and "corps" in text)
        )

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        forages(self.text)
        if (terrain := stated_terrain(self.text)) and not (tags.stack(self.text) or tags.tagged(self.text)):
            raise Refused(
                "This would only be published. A battle has the terrain of its attack line, so send that, "
                f'like "attack {an_enemy(view, seat) or "SEAT"} at PLACE, {terrain}".'
            )

    @classmethod
    def piece(cls, line: str) -> str:
        return tags.stack(line)

    @classmethod
    def continues(cls, before: str, line: str) -> bool:
        return super().continues(before, line) or tags.wrapped(before, line)

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        notes = [
            f"{corps} forage {'roll' if corps == 1 else 'rolls'}, safe on {safe} or less"
            if safe < SAFE
            else "forages without risk"
            for corps, safe in forages(self.text)
        ]
        if "attack" in plain(self.text):
            notes.append('this starts no battle; for that, write "attack SEAT at PLACE, TERRAIN"')
        if "breach" in plain(self.text):
            notes.append('this is not rolled; for that, write "breach SEAT at CITY, N fleches, garrison N"')
        return notes
