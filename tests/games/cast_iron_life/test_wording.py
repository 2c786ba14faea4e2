"""The many ways that players word an order, and the lines that letters offer them."""

import re
import tomllib
from pathlib import Path

import pytest

from adjudicator.engine import Caution, Orders
from adjudicator.engine.grammar.parsing import exactly
from adjudicator.engine.testing import Play
from adjudicator.games.cast_iron_life import RULESET
from adjudicator.games.cast_iron_life.muster import raise_unit
from adjudicator.games.cast_iron_life.seasons import Command

WORDINGS = tomllib.loads((Path(__file__).parent / "wordings.toml").read_text("utf-8"))


@pytest.fixture
def play():
    play = Play(RULESET)
    play.skip()
    play.skip()
    return play


def held(play, *lines):
    """The echoes of all that stands for the USA after this mail."""
    assert play.send("usa", [*lines, "hold"]) == []
    return [order.echo for order in play._agenda.answer("usa").orders]


@pytest.mark.parametrize(
    ("typed", "echo"), [(each, echo) for echo, ways in WORDINGS.items() for each in ways]
)
def test_a_wording_is_taken_as_it_was_meant(play, typed, echo):
    assert held(play, typed) == [echo]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("US2 fortifies", '"fortify Cincinnati"'),
        ("bombard the fort at Washington", "Washington (J3) is yours"),
        ("US2 holds Washington", "US2 is at Cincinnati"),
        ("Move US2 from Washington to E4", "US2 is at Cincinnati"),
        ("always US1: hold ground\nUS1 digs in", '"always US1: dig in"'),
    ],
)
def test_a_wording_that_contradicts_the_position_is_asked_about(play, typed, advice):
    *before, last = typed.splitlines()
    for line in before:
        play.send("usa", line)
    assert advice in " ".join(play.send("usa", last))


def test_a_ship_is_asked_about_once_there_are_two_kinds(play):
    play.state.nations["usa"].advances["naval"] = 1
    assert "buy ironclad" in " ".join(play.send("usa", "buy a ship"))


def test_staying_takes_back_an_attack_and_leaves_the_other_forces(play):
    held(play, "US1 attacks Richmond", "US2 -> E4")
    assert sorted(held(play, "US1 stays")) == ["US1 stays", "US2 -> E4"]


def test_the_form_has_the_defenders_choices_as_they_stand(play):
    """CIL-58: reinforcing, defending and answering a bombardment."""
    play.send("usa", "always hold ground, retreat at 70%\nalways US2: reinforce within 0, do not return fire")
    assert play.asks["usa"].form[-5:] == [
        "# always hold ground, disengage at 40%, retreat at 70%",
        "# always reinforce within 3 hexes",
        "# always return fire",
        "# always US2: reinforce within 0 hexes",
        "# always US2: do not return fire",
    ]


def cautions(view, seat, *lines):
    orders = Orders(
        order.model_copy(update={"echo": line})
        for line in lines
        for order in exactly(line, RULESET.orders, view.names)
    )
    return [note for note in Command(seat=seat).notes(view, seat, orders) if isinstance(note, Caution)]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("US1 stays", "Every force stays"),
        ("US3 -> K1", "it lacks the AP to go on"),
        ("US2 -> Nashville", 'only "attacks" fights him'),
        ("US2 attacks Nashville", 'to march first, write "US2 -> D5, attacks"'),
        ("buy 50 infantry", '"the rest of buy 50 infantry": your PP paid for only'),
        ("US2 -> D5, attacks", ""),
    ],
)
def test_what_would_be_wasted_or_cut_short_is_a_caution(play, line, warning):
    """CIL-57: so that its author sees the receipt before the turn runs."""
    found = cautions(play.state.view("usa"), "usa", line)
    assert [warning in each for each in found] == ([True] if warning else [])


def test_every_example_and_form_line_would_be_carried_out():
    play, offered = Play(RULESET, seed=3), set()
    play.run()
    for number in range(18):
        ((seat, ask),) = play.asks.items()
        view = play.state.view(seat)
        examples = [kind.example_for(view, seat, ask) for kind in ask.orders]
        for line in filter(None, [*examples, *(each[2:] for each in ask.form if re.match("# [a-z]", each))]):
            (order,) = exactly(line, RULESET.orders, view.names)
            order.check(view, seat, ask)
            assert cautions(view, seat, line) == [], line
            offered.add(type(order))
        play.skip("computer" if number % 3 else "random")
    assert len(offered) >= 10


def test_several_purchases_all_go_to_the_force_that_is_named_last(play):
    assert held(play, "Buy 2 infantry, a cavalry and 1 artillery for US1") == [
        "buy 2 infantry for US1",
        "buy cavalry for US1",
        "buy artillery for US1",
    ]


def test_never_is_a_plan(play):
    assert play.send("usa", "US1 never retreats\nalways do not reinforce") == []
    plans = [order.echo for order in play.state.standing["usa"]]
    assert plans == ["always US1: retreat at 100%", "always reinforce within 0"]


def test_a_march_and_an_attack_in_one_mail_both_stand(play):
    assert held(play, "US2 -> D4", "US2 attacks Nashville") == ["US2 -> D4", "US2 attacks Nashville"]


def test_units_that_are_added_come_from_the_pool_first_and_are_otherwise_bought(play):
    usa = play.state.nations["usa"]
    usa.pool = [raise_unit(play.state, "usa", "infantry")]
    assert held(play, "add two infantry and one cavalry to US2") == [
        "buy infantry for US2",
        "buy cavalry for US2",
        "place infantry in US2",
    ]


def test_buying_for_the_pool_and_again_for_a_force_is_a_caution(play):
    view = play.state.view("usa")
    (caution,) = cautions(view, "usa", "buy 2 infantry", "buy 2 infantry for US2")
    assert caution.startswith("2 infantry would wait in the pool")
    assert cautions(view, "usa", "buy 2 infantry", "place 2 infantry in US1", "buy infantry for US2") == []


def test_adding_in_a_later_mail_leaves_the_earlier_purchase(play):
    held(play, "buy 2 infantry for US1")
    assert held(play, "add one infantry to US1") == ["buy 2 infantry for US1", "buy infantry for US1"]
