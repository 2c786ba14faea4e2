"""The opening position, computer players, and the audit of men and money."""

import re
from collections import Counter
from importlib.resources import files

import pytest

from adjudicator.engine import Refused
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.europe.audit import Audit
from adjudicator.games.empires_in_arms.europe.board import ORDERS
from support.reading import report

EUROPE = {"board": "europe-1805"}
WARS = """month = "May 1805"
wars = ["FR v GB", "FR v AU", "FR v PR", "SP v GB", "TU v RU", "SP v FR"]"""


@pytest.mark.parametrize(
    ("power", "figures"),
    {
        "france": (123, 17, 5, 49, 55),
        "britain": (19, 6, 0, 100, 5),
        "russia": (91, 15, 5, 49, 45),
        "austria": (103, 16, 5, 0, 27),
        "spain": (80, 6, 2, 57, 17),
        "prussia": (80, 16, 0, 0, 35),
        "turkey": (28, 4, 0, 22, 7),
    }.items(),
)
def test_each_power_starts_with_its_infantry_cavalry_guard_ships_and_money(power, figures):
    europe, men = Play(RULESET, EUROPE).state.europe, Counter()
    for piece in (*europe.corps.values(), *europe.garrisons.values()):
        men.update(piece.factors if piece.nation == power else {})
    ships = sum(fleet.ships for fleet in europe.fleets.values() if fleet.nation == power)
    assert (men["infantry"], men["cavalry"], men["guard"], ships, europe.purses[power].money) == figures


def test_a_set_up_may_be_changed_within_ones_own_land():
    play = Play(RULESET, EUROPE)
    assert "not in the land of France" in play.send("france", "place I at Berlin")[0]
    mended = "place I at Hanover\nplace IX at Lyon\ntransfer 5i from I to IX\nplace fleet III at Brest"
    assert play.send("france", mended) == []
    play.skip()
    europe = play.state.europe
    assert (europe.corps["france_ix"].at, europe.corps["france_i"].spelt) == ("lyon", "7i 1c")
    assert (europe.fleets["france_iii"].at, play.state.turn) == ("brest", "January 1805")


def test_house_rules_change_the_set_up_and_a_wrong_place_is_refused():
    def start(line):
        return Play(RULESET, {**EUROPE, "rules": "r"}, files={"r": f"[forces.rows.france.corps.i]\n{line}"})

    assert start('at = "lyon"').state.europe.corps["france_i"].at == "lyon"
    with pytest.raises(Refused, match="Lyons"):
        start('at = "Lyons"')
    with pytest.raises(Refused, match="more than it can hold"):
        start('has = "40i"')


def test_every_form_can_be_sent_back_as_it_stands(no_saves):
    play, twin, answered = Play(RULESET, EUROPE), Play(RULESET, EUROPE), set()
    play.run()
    while play.state.turn != "April 1805":
        call = play._agenda.call
        for seat, ask in play.asks.items():
            assert max(map(len, ask.form), default=0) <= 68
            if lines := [line for line in ask.form if not line.startswith("#")]:
                assert play.send(seat, lines) == []
                answered.add(ask.name)
        if play._agenda.call == call:
            play.skip()
    while twin.state.turn != "April 1805":
        twin.skip()
    assert answered == {"setup", "naval", "land", "economic"}
    assert play.state.europe.corps == twin.state.europe.corps
    assert play.state.europe.purses == twin.state.europe.purses


@pytest.mark.parametrize(("bot", "end"), [("computer", "June 1806"), ("random", "September 1805")])
@pytest.mark.thorough
def test_computers_fight_a_general_war_with_all_accounted_for(bot, end, no_pictures, no_saves):
    play = Play(RULESET, {**EUROPE, "position": "p", "end": end}, files={"p": WARS}, seed=4)
    audit, told, questions = Audit(play.state), 0, set()
    while play.winners is None:
        play.skip(bot)
        events = play.events(everything=True)
        assert audit.faults(play.state, events[told:]) == []
        told = len(events)
        for seat, ask in play.asks.items():
            if ask.name not in questions:
                questions.add(ask.name)
                assert max(map(len, report(play, seat).splitlines())) <= 72
    kinds = {type(event).__name__ for event in play.events()}
    assert kinds >= {"FightOver", "BreachTried", "Voyaged", "Collected", *["PeaceMade"] * (bot == "computer")}


def test_the_audit_notices_a_man_or_a_dollar_from_nowhere():
    state = Play(RULESET, EUROPE).state
    audit = Audit(state)
    assert audit.faults(state, []) == []
    state.europe.purses["spain"].money += 1
    assert len(audit.faults(state, [])) == 2
    state.europe.purses["spain"].money -= 1
    del state.europe.garrisons["paris"]
    assert len(audit.faults(state, [])) == 1


def test_the_manual_shows_every_order_and_names_every_table():
    manual = files(RULESET.package).joinpath("EUROPE.md").read_text("utf-8")
    tables = re.findall(r"^\[(\w+)\]", files(RULESET.package).joinpath("data/europe.toml").read_text(), re.M)
    wanted = [*(kind.example for kind in ORDERS if kind.example), *tables, "forces"]
    assert [each for each in wanted if f"`{each}`" not in manual] == []
