"""Land orders in the three dialects that a real list's players wrote, wrapped as mail clients wrap them."""

import textwrap

import pytest

from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.own.foragers import forages
from adjudicator.games.empires_in_arms.own.land import Supplied

BRACKETS = """\
Lift all depots except the one at Vilna. New depot at Grodno. ($1)
2 I corps w/Bagration at Vilna [leaves 1 pt. garrison] => Grodno => Bialystok. (F/3)
1 I corps at Riga => Mitau [absorbs 1
pt. garrison] => E of Memel. ($2)*
Sweden at Abo => Viborg. (F/4)
1 C corps at Minsk => Pinsk. (F/auto)
Total expenditure: $3*
* only if the enemy burns his depot"""
ARROWS = """\
Remove all depots
Create depot at Kiev ($1)
3 I at Odessa (w/ Kutuzov & company) --> the marsh NW of Ismail --> Galatz (F 4-)
1 I at Kherson holds (F 7-)
Total cost $1"""
PROSE = """\
Depots Created- Smolensk $1
Depots Destroyed- Tula
I corps in Vitebsk moves to the forest north of Mogilev (w/ Barclay and Tormasov)   f/2
I corps in Tver moves to Moscow   f/a
I corps in Brest beseiges the city   $2"""


def supplied(text):
    play = Play(RULESET, {"position": "file"}, files={"file": 'phase = "land"'})
    assert play.send("russia", f"{text}\ndone") == []
    (event,) = [event for event in play.events() if isinstance(event, Supplied)]
    return event


def wrappings(name, text, *expected):
    """The text at each width that breaks its lines in a new way."""
    widths = {
        "\n".join(textwrap.fill(line, width) for line in text.splitlines()): width
        for width in (200, 76, 72, 66, 60)
    }
    return [pytest.param(wrapped, *expected, id=f"{name}-{width}") for wrapped, width in widths.items()]


@pytest.mark.parametrize(
    ("text", "cost", "rolls"),
    [
        *wrappings("brackets", BRACKETS, 3, [(2, 3), (1, 4)]),
        *wrappings("arrows", ARROWS, 1, [(3, 4)]),
        *wrappings("prose", PROSE, 3, [(1, 2)]),
    ],
)
def test_forage_is_rolled_and_costs_are_added(text, cost, rolls):
    event = supplied(text)
    assert event.cost == cost
    assert [(len(each.dice), each.safe) for each in event.foragers] == rolls
    assert all(each.lost == [max(0, die - each.safe) for die in each.dice] for each in event.foragers)


def test_a_price_for_each_corps_counts_for_them_all():
    assert supplied("I and III corps -> Kiev $1 each\n3 I at Riga hold ($0.5 per corps)").cost == 3.5


def test_what_is_left_in_the_treasury_is_no_cost():
    assert supplied("II corps -> Kiev ($2) (I have $14 left)\nDepot at Kiev $1, leaving $13").cost == 3


def test_a_wrong_total_is_reported():
    event = supplied("Depot at Kiev ($1)\n2 I at Kiev holds ($0.5)\nTotal $2")
    assert (event.cost, event.stated) == (1.5, 2)


@pytest.mark.parametrize("line", ["I at Ulm -> half/4 of the way", "wait until 1/5", "Staff 4 at Metz"])
def test_other_figures_are_not_forage_tags(line):
    assert forages(line) == []
