"""Every order's example reads back, and the sample month's advance orders stand."""

import pytest

from adjudicator.engine.grammar.parsing import exactly
from adjudicator.engine.grammar.printing import write
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.combat.plan import Plan
from adjudicator.games.empires_in_arms.own.forces import Force
from adjudicator.games.empires_in_arms.own.written import Marching, Placement, Sailing

VIEW = Play(RULESET, {"board": "europe-1805"}).state.view("france")


def read(line, kind):
    found = exactly(line, [kind], VIEW.names)
    assert isinstance(found, list), found
    return found[0]


@pytest.mark.parametrize("kind", [kind for kind in RULESET.orders if kind.example], ids=lambda k: k.__name__)
def test_an_example_survives_printing_and_saving(kind):
    order = read(kind.example, kind)
    assert read(write(order, VIEW.names), kind) == order
    assert kind.model_validate_json(order.model_dump_json()) == order


def test_every_clause_of_a_plan_survives_saving():
    plan = read(
        "plan: lose militia first, then cavalry; pay pursuit in infantry; commit the guard +2 if the enemy "
        "is within 1.5 of breaking; stay at nightfall with 20 factors; do not pursue; retreat to Metz; "
        "drive them to Ulm; tomorrow outflank with II, III; accept objections",
        Plan,
    )
    assert len(plan.clauses) == 9
    assert Plan.model_validate_json(plan.model_dump_json()) == plan


def test_units_without_names_survive_saving():
    force = read(
        "Force: Napoleon 5.5.6, I corps: 20 inf, 3 cav, Guard 10g, Polish 5i 2c, Cossacks 1ck", Force
    )
    assert [(unit.nation, unit.name) for unit in force.units[1:4]] == [
        ("", "I"),
        ("", "Guard"),
        ("poland", ""),
    ]
    assert Force.model_validate_json(force.model_dump_json()) == force


def test_a_whole_month_in_one_mail_with_one_line_to_fix():
    play = Play(RULESET, {"position": "file", "stand_ins": "use"}, files={"file": 'month = "March 1806"'})
    (problem,) = play.send(
        "austria",
        "war: declare war on Bavaria\npolitical: ally with Orussia\n"
        "reinforcement: Add 2i to Vienna garrison (now 6i)\nnaval: pass\nland: unless attacked\n"
        "2 I w/Charles at Linz => Munich (F/4)\ndone\neconomic: ask me",
    )
    assert "ally with Prussia" in problem and "ally with Russia" in problem
    assert play.send("austria", "political: ally with Prussia") == []
    asked = set()
    while play.state.turn == "March 1806":
        asked |= {ask.name for seat, ask in play.asks.items() if seat == "austria"}
        play.skip()
    assert asked == {"economic"}
    assert len([roll for roll in play.rolls() if "forager" in roll.purpose]) == 2


def test_a_chit_sent_for_an_attack_is_not_played_in_defence():
    play = Play(RULESET, {"position": "file"}, files={"file": 'phase = "land"\nwars = "France v Russia"'})
    ahead = "land: attack Russia at Ulm, clear\ntactics: outflank with II\nforce: Ney 2.4.2; I 9i; II 4i"
    assert play.send("france", ahead) == []
    assert play.send("russia", "attack France at Jena, clear\ntactics: probe\nforce: I 9i") == []
    assert {seat: ask.heading for seat, ask in play.asks.items()} == {"france": "tactics at Jena"}


def test_a_signature_is_not_taken_for_part_of_a_place():
    play = Play(RULESET, {"position": "file"}, files={"file": 'phase = "land"\nwars = "France v Russia"'})
    play.send("russia", "attack France at Jena, clear")
    play.send("russia", "probe\nplan: lose militia first; stay at nightfall; retreat to Erfurt\nAlexander")
    play.send("france", "defend")
    assert play.state.fight.attacker.plan.retreat == "Erfurt"


@pytest.mark.parametrize(
    ("kind", "line", "piece"),
    [
        (Marching, "1 I at Kiev => Odessa (F/4)", "1 i at kiev"),
        (Marching, "1 I corps w/Ney at Metz [leaves 1 pt. garrison] => Mainz. (F/auto)", "1 i at metz"),
        (Marching, "3 I at Turin (w/ Soult & company) --> Milan (F 4-)", "3 i at turin"),
        (Marching, "I corps in Posen moves to north of Warsaw (w/ Blucher)   f/a", "i at posen"),
        (Marching, "1 I at Dijon holds (F 7-)", "1 i at dijon"),
        (Marching, "Create depot at Lyon ($1)", ""),
        (Sailing, "II (w/ Nelson): Brest blockade ---> sea off Plymouth", "ii"),
        (Sailing, "The Portuguese I fleet sails to Lisbon", "portuguese i"),
        (Sailing, "Fair winds to all: see you at Cadiz", ""),
        (Placement, "Add 2i Bav to Munich garrison (now 6i Bav, 1m)", "munich garrison"),
    ],
)
def test_a_line_of_free_text_names_its_piece(kind, line, piece):
    assert kind.piece(line) == piece


def test_the_terrain_of_an_attack_may_follow_in_plain_words():
    play = Play(RULESET, {"position": "file"}, files={"file": 'phase = "land"\nwars = "Austria v Russia"'})
    assert "needs the terrain" in play.send("russia", "We attack the Austrians at Munich.")[0]
    assert play.send("russia", "The terrain is forest.") == []
    assert play.state.fight.terrain == "forest"
