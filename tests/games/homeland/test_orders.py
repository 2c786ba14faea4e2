"""Orders as people type them, house-rules files, and the limits on a moderator's adjustments."""

import pytest

from adjudicator.engine import Caution, File, Orders, Refused
from adjudicator.engine.edits import edit
from adjudicator.engine.reading.reader import read
from adjudicator.engine.testing import Play, self_play
from adjudicator.games.homeland import RULESET, receipts
from adjudicator.games.homeland.orders import Move
from adjudicator.games.homeland.pieces import Unit

STRAIT = '''map = """
~ ~ ~ ~ ~ ~ ~ ~ ~
. . f . ~ . f . .
m . . o ~ o . . m
. . . . ~ . . . .
"""
victory.last_turn = 8
[homes.red]
zone = ["a2", "D4"]
layout = { capital = ["B3"], mine = ["A2"], camp = ["C2"], factory = ["C3"], well = ["D3"], farm = ["B4", "C4"], port = ["B2"], road = [] }
[homes.blue]
zone = ["F2", "I4"]
layout = { capital = ["H3"], mine = ["I2"], camp = ["G2"], factory = ["G3"], well = ["F3"], farm = ["H4", "G4"], port = ["H2"], road = [] }
'''  # noqa: E501


def house(text):
    return File(name="house.toml", text=text)


@pytest.fixture
def play():
    play = Play(RULESET, seats=("red", "blue"))
    play.skip()
    play.state.number = 5
    play.state.nations["red"].units += [Unit(kind="small", at="C1", number=1), Unit(at="C2")]
    return play


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("d4-g6", "D4 -> G6"),
        ("Move 2 infantry from D4 to G6.", "2 from D4 -> G6"),
        ("D4 attacks G6 via E4", "D4 -> G6 via E4"),
        ("hold D4", "D4 stays"),
        ("sail ship1 to F1", "ship 1 -> F1"),
        ("load C2 onto ship 1", "C2 boards ship 1"),
        ("unload ship 1 at D2", "ship 1 lands at D2"),
        ("Build a lumber mill on e3", "build camp at E3"),
        ("roads G4 and G5", "build road at G4, G5"),
        ("build big ship at C2 launch C1", "build large ship at C2, launch at C1"),
        ("put a camp at E2", "build camp at E2"),
        ("drill a well at B7", "build well at B7"),
        ("build road from G4 to G6", "build road at G4, G5, G6"),
        ("road between D6 and G6", "build road at E6, F6, G6"),
        ("queue a road from D4 to G4", "queue road at G4"),
        ("build a large ship", "build large ship at C2"),
        ("attack H4 from D4", "D4 -> H4"),
        ("C2 -> my capital", "C2 -> D4"),
        ("C2 attacks the enemy capital", "C2 -> K11"),
        ("replace the road at E4 with a factory", "build factory at E4"),
        ("C1 -> F1", "ship 1 -> F1"),
        ("send 4 oil to seat 2", "give Blue 4 fuel"),
        ("give Blue 1 minerals", "give Blue 1 mineral"),
        ("Pave G4 and G5", "build road at G4, G5"),
        ("Build now: farm, E6", "build farm at E6"),
    ],
)
def test_an_order_is_read_as_meant(play, typed, echo):
    (answer,) = play._runner.escrow.hold(read(play._agenda, "red", [typed])).answered
    assert [order.echo for order in answer.orders] == [echo]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("build road from G4 to F6", "may meet at F4 or G6"),
        ("build road from D4 to F4", "No tile from D4 to F4 needs a road"),
        ("E3 -> G6", "You have no units at E3. Yours are at D4, C1 and C2"),
        ("ship 2 -> F1", "You have ship 1"),
        ("C2 attacks the capital", "C2 -> K11"),
        ("C2 boards D2", "D2 is land"),
        ("ship 1 lands at D4", "not on the coast"),
        ("give Red 1 fuel", "You can give to Blue"),
        ("pause K10", "K10 is not yours"),
        ("always rally -> A1", "A1 is ocean"),
        ("always pass until turn 5", "It is turn 5 already"),
    ],
)
def test_an_order_that_could_never_work_is_sent_back(play, typed, cause):
    (complaint,) = play.send("red", typed)
    assert cause in complaint


def test_a_map_of_ones_own_is_played():
    assert "9 by 4 tiles and homes for red and blue" in RULESET.check_file(house(STRAIT))
    played = self_play(
        RULESET, RULESET.settings(rules=house(STRAIT)), {"red": "computer", "blue": "random"}, 1
    )
    assert (played.error, played.reason[:27]) == ("", "the best score after turn 8")
    with pytest.raises(Refused, match=r"homes\.yellow\.zone"):
        Play(RULESET, {"rules": "house"}, files={"house": STRAIT})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[war]\nrounds = 0", "line 2: war.rounds"),
        ("[war]\nspeed = 3", "no such key"),
        ("prices.road.bp = 0.1", "multiple of 0.25"),
        ('map = "~ x"', "B1 is 'x'"),
        ('homes.red.zone = ["B2", "Z9"]', "Z9 is not on the map"),
        ('homes.red.zone = ["B2", "H8"]', "overlaps red's zone"),
        ('homes.red.layout.well = ["G4"]', "a well needs an oil spot"),
    ],
)
def test_a_mistake_in_the_file_is_named(text, cause):
    with pytest.raises(Refused, match=f"house.toml.*{cause}"):
        RULESET.check_file(house(text))


def test_another_games_file_is_left_to_it():
    assert RULESET.check_file(house("[calendar]\nyear = 1805")) is None


def test_an_amendment_changes_numbers_and_never_the_ground(play):
    RULESET.amend(play.state, house("outputs.well.fuel = 9"))
    for text in (STRAIT, 'homes.red.zone = ["B2", "G6"]'):
        with pytest.raises(Refused, match="cannot change once a game has begun"):
            RULESET.amend(play.state, house(text))
    play.skip()
    assert play.state.nations["blue"].fuel == 9


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("nations.red.units.0.at", "A1", "A1 is no land tile"),
        ("nations.red.units.0.at", "K11", "two nations cannot both have units at K11"),
        ("nations.red.units.1.number", 0, "each ship needs a number"),
        ("nations.red.units.0.number", 2, "infantry has none"),
        ("nations.red.units.0", {"at": "D1", "aboard": 1}, "no ship 1 at D1"),
        ("nations.red.out", True, "none once it is out"),
        ("nations.red.bp", 0.1, "multiple of 0.25"),
        ("nations.red.queue", [{"thing": "farm", "at": "Z9", "launch": "A1"}], "Z9 is no tile"),
        ("owners.D4", "blue", "must have one capital"),
        ("owners.G7", "green", "green is no nation"),
        ("works.C2.launch", "D2", "D2 is no ocean next to C2"),
    ],
)
def test_a_senseless_adjustment_is_refused(play, path, value, cause):
    with pytest.raises(Refused, match=cause):
        edit(play._runner.escrow, path, value)


def test_a_tile_after_via_comes_just_before_the_last(play):
    assert play.send("red", "D4 -> D5 -> F6 via F5") == []
    play.skip()
    marcher = play.state.nations["red"].units[0]
    assert (marcher.at, marcher.route) == ("E5", ("F5", "F6"))


@pytest.mark.parametrize(("foe_at", "is_held_for_review"), [("F5", True), ("K11", False)])
def test_a_move_that_empties_the_capital_is_pointed_out(play, foe_at, is_held_for_review):
    play.state.nations["blue"].units = [Unit(at=foe_at)]
    view, orders = play.state.view("red"), Orders([Move(force="D4", route=("D3",))])
    note = receipts.turn_notes(view, "red", orders)[0]
    assert note == 'Your capital would have no guard. To keep one there, write "D4 stays".'
    assert isinstance(note, Caution) == is_held_for_review
    assert "no guard" not in " ".join(receipts.turn_notes(view, "red", Orders()))
