"""A ruleset misbehaves. Its game stops, the others go on, and a mended ruleset carries on from there."""

import pytest

from adjudicator.judge import faults
from support import skirmish
from support.promises import assert_fought_once, assert_nothing_lost, to_the_brink

pytestmark = pytest.mark.faulty


def raises(step, game, answers):
    game.roll("A roll that nobody must see")
    raise KeyError(f"walnutgrove {answers}")


def schedules_for_ever(step, game, answers):
    game.next(Again())


def spins(step, game, answers):
    faults.signal.setitimer(faults.signal.ITIMER_REAL, 0.05)  # as if the time limit were nearly up
    while True:
        pass


class Again(skirmish.Step):
    def run(self, game):
        game.next(Again())


@pytest.mark.parametrize("fault", [raises, schedules_for_ever, spins])
def test_faulty_rules_pause_one_game_and_roll_nothing(club, monkeypatch, caplog, fault):
    club.new(name="other")
    elsewhere = club.draft("britain", "declare war on Baden")
    club.new()
    for mail in (*to_the_brink(club), elsewhere):
        club.put(mail)
    with monkeypatch.context() as patch:
        patch.setattr(skirmish.Battle, "resolve", fault)
        letters = club.run()
    assert club.status["paused"] and not club.entries("roll")
    assert "[other]" in club.last("britain").subject and "Baden" in club.last("britain")
    assert "resume" in club.last("moderator")
    assert "walnutgrove" not in f"{letters} {caplog.text}" and "assault" not in club.last("moderator")
    club.send("moderator", "resume because the rules are mended")
    assert_fought_once(club)
    assert_nothing_lost(club)
