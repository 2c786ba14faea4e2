"""The leak test: two games that differ only in France's corps, ships and money look the same to others."""

import pytest

from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from support.reading import report

SHUFFLE = """place II at Strasbourg
place VI at Antwerp
Ney joins II
transfer 4i from III to IV
transfer 5 ships from fleet I to fleet II"""
MOVES = (
    "build depot at Strasbourg\nVI -> Stuttgart ($1)\nIII -> Brussels",
    "build depot at Strasbourg\nI at Lille -> Brussels\nII -> Stuttgart ($1)",
)
BUILDS = ("build 2c", "build 9i 5m\nlend $7 to Spain")


def seen_by(play, seat):
    view = play.state.view(seat)
    parts = (
        view.model_dump_json(),
        play.events(seat),
        play.rolls(seat),
        play.asks.get(seat),
        RULESET.ahead(view, seat) if seat else (),
        RULESET.figures(view, seat),
    )
    return " ".join(map(str, parts)) + report(play, seat)


def skip_to(play, seat, call):
    while seat not in play.asks or play.asks[seat].name != call:
        play.skip()


@pytest.fixture
def twins(no_pictures, no_saves):
    games = [Play(RULESET, {"board": "europe-1805"}) for _ in range(2)]
    assert games[0].send("france", "pass") == []
    assert games[1].send("france", SHUFFLE) == []
    for play in games:
        play.skip()
        assert play.send("france", "declare war on Austria") == []
    return games


def alike(twins):
    return {
        seat for seat in ("france", "austria", None) if seen_by(twins[0], seat) == seen_by(twins[1], seat)
    }


def test_set_up_marches_and_spending_show_nothing(twins):
    assert alike(twins) == {"austria", None}
    for play, moves, builds in zip(twins, MOVES, BUILDS, strict=True):
        skip_to(play, "france", "land")
        assert play.send("france", moves) == []
        skip_to(play, "france", "economic")
        assert play.send("france", builds) == []
        play.skip()
    assert alike(twins) == {"austria", None}
    waits = [[], []]
    for play, awaited in zip(twins, waits, strict=True):
        while play.state.phase != "naval":
            awaited.append(list(play.asks))
            play.skip()
    assert waits[0] == waits[1]


def test_a_battle_shows_the_corps_in_it_once_the_chits_are_open(twins):
    for play in twins:
        skip_to(play, "austria", "land")
        assert play.send("austria", "I -> Munich") == []
        skip_to(play, "france", "land")
        assert play.send("france", "I at Strasbourg -> Munich\ntactics: assault") == []
        assert list(play.asks) == ["austria"]
    assert alike(twins) == {"austria", None}
    for play in twins:
        assert play.send("austria", "cordon") == []
    assert alike(twins) == set()
    view = twins[1].state.view("austria").europe
    assert not any(unit.name or unit.factors for unit in view.corps.values() if unit.nation == "france")


def test_a_view_of_a_view_is_the_same_view():
    view = Play(RULESET, {"board": "europe-1805"}).state.view("spain")
    assert view.view("spain") == view and list(view.europe.purses) == ["spain"]
