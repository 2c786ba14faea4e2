"""The first turn that each of these manuals opens with is taken as written, and is carried out."""

import re

import pytest

from adjudicator.engine import Skip
from adjudicator.engine.catalog import find_ruleset
from adjudicator.engine.testing import Play
from support.manuals import manual


@pytest.mark.parametrize(
    ("name", "seat", "enemy"),
    [
        ("civil-war-strategy", "union", "rebel"),
        ("state-of-war", "red", "blue"),
        ("cast-iron-life", "usa", "csa"),
        ("homeland", "red", "blue"),
    ],
)
def test_a_manuals_first_turn_is_played_with_nothing_skipped(name, seat, enemy):
    ruleset = find_ruleset(name)
    section = re.search(r"^## Your first turn\n(.*?)^To start such a game", manual(ruleset), re.M | re.S)[1]
    play = Play(ruleset, seats=(seat, enemy))
    play.run()
    mails = re.findall(r"^```\n(.*?)^```", section, re.M | re.S)
    assert mails
    for mail in mails:
        turn = play.state.turn
        assert play.send(seat, [line for line in mail.splitlines() if line != "hold"]) == []
        assert play.send(enemy, "pass") == []
        assert play.state.turn != turn
    assert [event for event in play.events(seat) if isinstance(event, Skip)] == []
