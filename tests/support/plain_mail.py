"""Playing a file of plainly worded mails, and saying whether each was taken, asked about or got wrong.

A case is taken if the seat is in and what counted is what was meant. It is asked if the seat is still
awaited, was told so, and nothing unmeant was published or thrown. Otherwise it is wrong. What counted is
read from the verified log, after the moderator has ended the game and so opened every seal.
"""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from adjudicator.engine import Refused
from support.blank_maps import without_maps
from support.club import LIST, MODERATOR, Club, address

MOST_TRIES = 12
MOST_MAILS = 120
MAILED = ("mail", "advance")
IDLE = re.compile(r": (?:pass|[^,;>]*\b(?:stays?|holds?))$", re.I)


@dataclass
class Case:
    """A seat's mails, the game that they are sent to, and patterns for what they meant."""

    name: str
    ruleset: str
    seats: list
    seat: str
    calls: list
    mails: list
    exact: list
    want: list
    may: list
    never: list
    mends: list
    settings: list = field(default_factory=list)
    position: str = ""
    computers: list = field(default_factory=list)
    has_list: bool = False
    before: list = field(default_factory=list)
    others: dict = field(default_factory=dict)
    ahead: bool = False


@dataclass
class Score:
    """A case's verdict, why it was not taken, the orders that counted, and the author's correspondence."""

    verdict: str
    faults: list
    counted: list
    letters: list


def cases(path):
    """Every table of the file but the scenes, each filled in from its scene."""
    tables = tomllib.loads(Path(path).read_text("utf-8"))
    scenes = tables.pop("scene", {})

    def filled(table):
        own = {key: value for key, value in table.items() if key != "scene"}
        return filled(scenes[table["scene"]]) | own if "scene" in table else own

    def case(name, said):
        said["never"], said["has_list"] = said.pop("not", []), said.pop("list", False)
        for key in ("mails", "exact", "want", "may", "never", "mends"):
            said[key] = [said[key]] if isinstance(said.get(key), str) else said.get(key, [])
        return Case(name=name, **said)

    return [case(name, filled(table)) for group in tables.values() for name, table in group.items()]


class NotReached(RuntimeError):
    """The game does not come to the case's call, which may hang on a roll such as a breach."""


class _Trial:
    """One case's game, in which everyone but the author does as little as the rules allow."""

    def __init__(self, club, case):
        self.club, self.case = club, case
        self.sent, self.earlier, self.letters = 0, set(), []
        self.filled = set()
        """The calls that were answered for the author, since his mail was not about them."""

    def found(self):
        case = self.case
        seats = {seat: address(seat) for seat in case.seats} | dict.fromkeys(case.computers, "computer")
        settings = dict(each.split("=", 1) for each in case.settings)
        settings |= {"position": "position.toml"} if case.position else {}
        game = {"list_address": LIST if case.has_list else "", "files": {"position.toml": case.position}}
        try:
            self.club.new(case.ruleset, seats, **game, **settings, review="0s")
        except Refused as refusal:
            if 'no setting "review"' not in str(refusal):
                raise
            self.club.new(case.ruleset, seats, **game, **settings)

    def nudge(self):
        """Answer for one awaited seat. Where a pass will not do, the moderator closes the call."""
        self.sent += 1
        status = self.club.status
        if self.sent > MOST_MAILS or not status["waiting_for"]:
            raise NotReached(f"{self.case.name}: the game does not come to its call")
        seat = status["waiting_for"][0]
        if seat == self.case.seat:
            self.filled.add(status["number"])
        self.write(seat, "pass" if seat == self.case.seat else self.case.others.get(status["call"], "pass"))
        after = self.club.status
        if after["number"] == status["number"] and seat in after["waiting_for"]:
            self.write(MODERATOR, f"force {status['number']} because nobody answers")

    def write(self, who, text):
        return self.club.to(who, self.club.post(self.club.draft(who, text)))

    def awaited(self, calls):
        status = self.club.status
        return self.case.seat in status["waiting_for"] and status["call"] in calls

    def set_up(self):
        self.found()
        for seat, text in self.case.before:
            if seat not in self.club.waiting and self.awaited(self.case.calls[:1]) and not self.case.ahead:
                break  # The rules have settled for themselves what the rest of the set-up would say.
            while seat not in self.club.waiting:
                self.nudge()
            self.write(seat, text)
        while not self.case.ahead and not self.awaited(self.case.calls[:1]):
            self.nudge()
        self.earlier = {entry["n"] for entry in self.club.entries(seat=self.case.seat)}

    def say(self, text):
        """Send a mail under test. Gives whether it was answered."""
        answers = self.write(self.case.seat, text)
        self.letters += [f"{self.case.seat} writes:\n{text}", *map(repr, answers)]
        return bool(answers)

    def fresh(self):
        """The author's entries of the log since his first mail."""
        return [entry for entry in self.club.entries(seat=self.case.seat) if entry["n"] not in self.earlier]

    def closed(self, entries):
        """The name of each call, by number, that has closed on the author since his first mail."""
        seat, headings, names = self.case.seat, {}, {}
        for entry in entries:
            if entry.get("kind") == "asked" and seat in entry["headings"]:
                headings[entry["call"]] = entry["headings"][seat]
            elif (
                entry.get("kind") == "closed" and entry["n"] not in self.earlier and entry["call"] in headings
            ):
                heading = headings[entry["call"]]
                ours = [call for call in self.case.calls if f"{heading} ".startswith(f"{call} ")]
                if ours or (entry["call"] not in self.filled and entry["how"].get(seat) in MAILED):
                    names[entry["call"]] = max(ours, key=len, default=heading)
        return names

    def play(self, mails, mends):
        """Gives whether the author is in at all his calls, and whether his last mail was answered."""
        told = [self.say(text) for text in mails][-1]
        mends = list(mends)
        while left := set(self.case.calls) - set(self.closed(self.club.entries()).values()):
            if not self.awaited(left):
                self.nudge()
            elif mends:
                told = self.say(mends.pop(0))
            else:
                return False, told
        return True, told

    def counted(self):
        self.write(MODERATOR, "end game because the case is played")
        entries = self.club.entries()
        assert self.club.status["finished"], "the moderator could not end the game"
        names = self.closed(entries)
        texts = {
            order["seal"]: order["text"]
            for entry in entries
            if entry.get("kind") == "opened"
            for order in entry["orders"]
        }
        calls = {entry["n"]: entry["call"] for entry in entries if entry.get("kind") == "closed"}
        orders = [
            f"{names[calls[entry['closed']]]}: {texts[seal]}"
            for entry in entries
            if entry.get("kind") == "counted"
            and entry["seat"] == self.case.seat
            and calls[entry["closed"]] in names
            for seal in entry["seals"]
        ]
        standing = [
            f"standing: {order}"
            for entry in entries
            if entry.get("event") == "StandingSet"
            and entry["data"]["seat"] == self.case.seat
            and entry["n"] not in self.earlier
            for order in entry["data"]["orders"]
        ]
        return [*orders, *standing]


def _whole(order, counted):
    """A force is sealed part by part, so that each can be corrected. This gives it as one line again."""
    if not (label := re.match(r"[^:]+: (?:force|fleets): ", order)):
        return order
    return label[0] + "; ".join(each.removeprefix(label[0]) for each in counted if each.startswith(label[0]))


def _faults(case, is_in, counted, seen):
    def found(pattern):
        wholes = [_whole(order, counted) for order in counted]
        lines = seen if pattern.startswith(("event ", "told ")) else [*counted, *wholes]
        return any(re.search(pattern, line, re.I) for line in lines)

    allowed = [*case.want, *case.may]
    extra = [
        order
        for order in counted
        if not IDLE.search(order)
        and not any(
            re.search(pattern, each, re.I) for pattern in allowed for each in (order, _whole(order, counted))
        )
    ]
    return [
        *(f"lacks {pattern}" for pattern in case.want if is_in and not found(pattern)),
        *(f"has {pattern}" for pattern in case.never if found(pattern)),
        *(f"extra {order}" for order in extra),
    ]


def _played(club, case, exact):
    trial = _Trial(club, case)
    trial.set_up()
    earlier = len(club.letters)
    is_in, told = trial.play(case.exact, ()) if exact else trial.play(case.mails, case.mends)
    entries = trial.fresh()
    seen = [
        *(
            f"event {each['event']} {json.dumps(each['data'], ensure_ascii=False)}"
            for each in entries
            if each.get("kind") == "event"
        ),
        *(
            f"told {each.to}: {each.words}"
            for each in club.letters[earlier:]
            if each.to != address(case.seat)
        ),
    ]
    counted = trial.counted()
    faults = _faults(case, is_in, counted, seen)
    kinds = {each.get("kind") for each in entries}
    if not is_in and not told:
        faults.append("awaited, and not told")
    if not is_in and "closed" not in kinds and kinds & {"roll", "opened"}:
        faults.append("awaited, yet something was published or thrown")
    return Score("wrong" if faults else "taken" if is_in else "asked", faults, counted, trial.letters)


def score(case, *, exact=False):
    """Play one case in a new home. With `exact`, its exact wording is sent in place of its mails."""
    for _ in range(MOST_TRIES - 1):
        with suppress(NotReached):
            return _in_a_new_home(case, exact)
    return _in_a_new_home(case, exact)


def _in_a_new_home(case, exact):
    with TemporaryDirectory() as folder, without_maps():
        club = Club(Path(folder))
        try:
            return _played(club, case, exact)
        finally:
            club.home.close()
