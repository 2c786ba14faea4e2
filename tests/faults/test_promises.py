"""Seeded histories of mail, time, moderators and crashes, with the design's promises checked throughout."""

import random
import re
from contextlib import suppress

import pytest
from sqlalchemy import event

from support.clients import STYLES
from support.club import LIST, SKIRMISH, address, rewritten
from support.promises import assert_nothing_lost

STEPS = 60
MODERATING = ("pause", "resume", "resume", "extend 1h", "force {call}", "rewind to {before}", "redo {before}")


class PowerCut(BaseException):
    pass


class History:
    def __init__(self, club, seed):
        self.club, self.chance = club, random.Random(seed)
        self.mails, self.log, self.plans, self.rolls_asked = [], [], {}, set()
        club.new(list_address=LIST, deadline="2h", grace="1h", late="fallback", months=1000)

    def post(self, mail):
        """Most mails are judged at once. Some pile up, and some meet a crash."""
        self.mails.append(mail)
        self.club.put(mail)
        self.chance.choices([self.club.run, self.crash, bool], [6, 2, 1])[0]()

    def crash(self):
        """From some commit on, nothing more reaches the disk."""
        club, commits = self.club, iter(range(self.chance.randrange(8)))

        def cut(_):
            if next(commits, None) is None:
                raise PowerCut

        event.listen(club.host.database.engine, "commit", cut)
        with suppress(PowerCut):
            club.daemon.once()
        event.remove(club.host.database.engine, "commit", cut)
        club.home.close()
        club.open()
        club.run()

    def orders(self, seat, call):
        other = self.chance.choice([each for each in SKIRMISH if each != seat])
        self.plans[plan := f"plan{len(self.mails)}walnut"] = address(seat)
        tactics = f"{self.chance.choice(['assault', 'probe'])}\nplan: {plan}"
        return {
            "war": self.chance.choice(["pass", f"declare war on {other}", f"pass\ntactics: {tactics}"]),
            "land": self.chance.choice(["pass", *[f"attack {other} at Ulm, clear"] * 2]),
            "tactics": tactics,
        }[call]

    def answer(self):
        status = self.club.status
        seat = self.chance.choice(status["waiting_for"] or SKIRMISH)
        text, style = self.orders(seat, status["call"] or "war"), self.chance.choice(sorted(STYLES))
        self.post(self.club.draft(seat, text, style=style))

    def roll(self):
        self.rolls_asked.add(purpose := f"omen {len(self.mails)}")
        self.post(self.club.draft(self.chance.choice(SKIRMISH), f"roll 2d6 for {purpose}"))

    def idle_words(self):
        """Small talk, a misspelling, a stranger, a repeat or a stale answer must not move the game."""
        club, seat = self.club, self.chance.choice(SKIRMISH)
        club.run()
        mails = [
            club.draft(seat, "Thanks, will send tonight"),
            club.draft(seat, "declare war on Bavarria"),
            club.draft(seat, "pass", From="stranger@example.net"),
            *(rewritten(mail, X_Again="yes") for mail in self.mails[-1:]),
        ]
        if club.status["number"] > 1:
            mails.append(club.draft(seat, "declare war on Baden", club.to(seat)[0]))
        before = self.closings_and_rolls()
        club.post(self.chance.choice(mails))
        assert self.closings_and_rolls() == before

    def closings_and_rolls(self):
        return [entry for entry in self.club.entries() if entry.get("kind") in ("closed", "roll")]

    def moderate(self):
        call = self.club.status["number"]
        command = self.chance.choice(MODERATING).format(call=call, before=max(call - 1, 1))
        (asked,) = self.club.to("moderator", self.club.fresh("moderator", f"{command} because I must"))[-1:]
        if "confirm " in asked:
            self.post(self.club.draft("moderator", asked.code, asked))

    def wait(self):
        self.club.tick(minutes=self.chance.choice([10, 70, 110]))
        self.chance.choice([self.club.run, self.crash])()

    def step(self):
        moves = {self.answer: 10, self.roll: 1, self.idle_words: 2, self.moderate: 2, self.wait: 2}
        self.chance.choices(list(moves), list(moves.values()))[0]()
        log = self.club.entries()
        assert log[: len(self.log)] == self.log, "the log only grows"
        self.log = log
        status = self.club.status
        assert status["waiting_for"] or status["paused"], "a game that waits for nobody must move"

    def assert_sealed(self):
        public = self.club.export()
        assert "walnut" not in public
        for letter in self.club.letters:
            assert {self.plans[plan] for plan in re.findall(r"plan\d+walnut", letter.text)} <= {letter.to}


@pytest.mark.parametrize("seed", range(2))
def test_the_promises_hold_through_any_history(make_club, seed):
    history = History(club := make_club(), seed)
    for _ in range(STEPS):
        history.step()
    club.run()
    assert_nothing_lost(club, held=True)
    history.assert_sealed()
    asked = [roll["purpose"].partition(": ")[2] for roll in club.entries("roll") if "omen" in roll["purpose"]]
    assert sorted(asked) == sorted(history.rolls_asked), "each mail is obeyed once"
    closed = [entry["call"] for entry in club.entries("closed")]
    redone = [entry for entry in club.entries("Moderated") if "again, with the same" in str(entry)]
    assert len(closed) - len(set(closed)) <= len(redone), "a call closes once, unless it is redone"
    assert club.entries("Won")
    club.confirmed("moderator", "end game because the test is over")
    assert club.entries("end")
