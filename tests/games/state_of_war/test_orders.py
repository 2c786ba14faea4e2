"""Orders as people type them, the form, and what a receipt says."""

from copy import deepcopy

import pytest

from adjudicator.engine import Caution, Orders, Refused
from adjudicator.engine.grammar.parsing import exactly
from adjudicator.engine.grammar.printing import write
from adjudicator.engine.testing import Play
from adjudicator.games.state_of_war import RULESET
from adjudicator.games.state_of_war.events import Moved, Skipped
from adjudicator.games.state_of_war.rounds import Command

VIEW = Play(RULESET).state.view("red")


def read(line, view=VIEW):
    found = exactly(line, RULESET.orders, view.names)
    assert isinstance(found, list), found
    return [order.model_copy(update={"echo": write(order, view.names)}) for order in found]


@pytest.mark.parametrize("kind", [kind for kind in RULESET.orders if kind.example], ids=lambda k: k.__name__)
def test_an_example_reads_as_itself(kind):
    assert [(type(order), order.echo) for order in read(kind.example)] == [(kind, kind.example)]


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("move ri1 to d3", "RI1 -> D3"),
        ("RI1: D2, E2", "RI1 -> D2 -> E2"),
        ("c2-d2", "C2 -> D2"),
        ("Move infantry at C2 to D3 using oil.", "RI1 -> D3 with oil"),
        ("inf 2 → C3 (oil)", "RI2 -> C3 with oil"),
        ("tank moves to E2", "RT1 -> E2"),
        ("RT1 charges to E2 with oil", "RT1 -> E2 charging with oil"),
        ("charge RT1 to E2", "RT1 -> E2 charging"),
        ("RT1 -> E2 with oil, charging", "RT1 -> E2 charging with oil"),
        ("RI1 -> D3 and attack E3 or BT1", "RI1 -> D3, attacks E3 or BT1"),
        ("RI1 to D3 then fortify", "RI1 -> D3, fortifies"),
        ("attack blue tank with artillery", "RA1 attacks BT1"),
        ("gun fires at the tank at H10", "RA1 attacks BT1"),
        ("dig in RI2", "RI2 fortifies"),
        ("second infantry to C3 and dig in", "RI2 -> C3, fortifies"),
        ("RT1 vs BT1", "RT1 attacks BT1"),
        ("RI1 falls back to B1", "RI1 -> B1"),
        ("RT1 -> E1 spending 1 oil", "RT1 -> E1 with oil"),
        ("buy an attack upgrade for RT1", "upgrade RT1 attack"),
        ("build a bunker with RI2", "build bunker at RI2"),
        ("build 2 infantry at my HQ", "build 2 infantry"),
        ("offer Blue 5 gold in exchange for 1 oil", "offer Blue 5 gold for 1 oil"),
        ("fortify B3", "B3 fortifies"),
        ("barrage with RA1", "RA1 fires a barrage"),
        ("buy a tank", "build tank"),
        ("build two tanks", "build 2 tanks"),
        ("build barracks D3", "build barracks at D3"),
        ("upgrade defense of tank", "upgrade RT1 defence"),
        ("give player 2 10 iron, 1 oil", "give 10 iron and 1 oil to Blue"),
        ("trade 1 oil for 30 gold with 3", "offer Yellow 1 oil for 30 gold"),
        ("accept Blue’s alliance", "accept alliance from Blue"),
        ("RI1 -> D3 # infantry at C2, 3 MP", "RI1 -> D3"),
    ],
)
def test_what_people_type(typed, echo):
    assert [order.echo for order in read(typed)] == [echo]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("BT1 -> H8", "BT1 is Blue's"),
        ("RI1 -> K3", "tile"),
        ("infantry -> D3", "two ways"),
        ("build bunker", "Name the tile"),
        ("build 2 infantry at B2", "only one"),
        ("build tank at RI1", "RI1 is a unit"),
        ("give Red 5 gold", "You are Red"),
        ("give Blue -5 gold", "-5 gold"),
        ("biuld tank", "build tank"),
    ],
)
def test_a_mistake_holds_the_turn_and_names_its_cause(line, cause):
    play = Play(RULESET)
    (complaint,) = play.send("red", line)
    assert cause in complaint
    assert list(play.asks) == ["red"]


def test_the_form_plays_once_it_is_filled_in_and_not_before():
    play = Play(RULESET)
    play.run()
    form = list(play.asks["red"].form)
    assert [line.split()[0] for line in form if line[0] != "#"] == ["RI1", "RI2", "RT1", "RA1"]
    assert 'write "pass"' in play.send("red", form)[0]
    assert play.send("red", [line.replace("RI2 stays", "RI2 -> C3") for line in form]) == []
    assert play.state.control == {"C3": "red"}


def test_a_corrected_move_is_never_lost_behind_its_own_attack():
    play = Play(RULESET)
    play.state.units["BI1"].at = "E2"
    assert play.send("red", ["RI1 -> D22", "RI1 attacks BI1", "build tank"])
    assert play.send("red", "RI1 -> D2") == []
    assert (play.state.units["BI1"].health, play.state.units["RT2"].at) == (83, "B2")


def test_a_receipt_dry_runs_the_turn_and_changes_nothing():
    play = Play(RULESET)
    play.state.units["BI1"].at = "D3"
    play.run()
    view = play.state.view("red")
    before = view.model_dump()
    lines = ["RI2 -> C3, attacks BI1", "RA1 -> D2", "RT1 -> B1, attacks BT1", "build 2 tanks"]
    orders = Orders(order for line in lines for order in read(line, view))
    assert Command(seat="red").notes(view, "red", orders) == [
        'Would be SKIPPED: "RA1 -> D2": the way to D2 costs 3 MP, and RA1 has 2 (SOW-12).',
        'Would be SKIPPED: "RT1 attacks BT1": H10 is 11 tiles from B1, and the range is 1 (SOW-16).',
        'Would be SKIPPED: "the rest of build 2 tanks": it takes 300 gold and 50 iron,'
        " and Red has 150 gold, 10 iron and 2 oil (SOW-7).",
        "RI2 would hit BI1 for 17, leaving 83.",
        "RI2 would capture the oil at C3.",
        "You would be left with 150 gold, 10 iron and 2 oil.",
    ]
    preview = Command(seat="red").preview(view, "red", orders)
    assert view.model_dump() == before
    play.send("red", lines)
    assert preview.units == play.state.units


def test_hold_keeps_the_turn_open_until_ready():
    play = Play(RULESET)
    play.send("red", ["RI1 -> D2", "RI2 -> C3", "hold"])
    assert list(play.asks) == ["red"]
    play.send("red", ["RI1 stays", "ready"])
    assert [play.state.units[name].at for name in ("RI1", "RI2")] == ["C2", "C3"]


@pytest.mark.parametrize("line", ["XQ9 -> C3", "XQ9 => Z77", "XQ9 to C3"])
def test_a_move_with_a_wrong_name_keeps_the_seat_out(line):
    play = Play(RULESET)
    (problem,) = play.send("red", f"RI1 -> D3\n{line}\nGood luck to you")
    assert "looks like a move" in problem and "red" in play.asks


@pytest.mark.parametrize(
    ("typed", "route"),
    [
        ("RI1 -> E2 and capture the iron", ("C2", "D2", "E2")),
        ("take the oil at C3 with RI2", ("B3", "C3")),
        ("RI2 grabs A3", ("B3", "A3")),
        ("C2 goes to C3 to capture it", ("C2", "C3")),
    ],
)
def test_a_capture_is_a_move(typed, route):
    play = Play(RULESET)
    assert play.send("red", typed) == []
    assert [event.route for event in play.events() if isinstance(event, Moved)] == [route]
    assert play.state.control == {route[-1]: "red"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("RI1 -> E2 and capture the oil", "E2 has no oil"),
        ("RT1 captures E2", "Only your infantry captures"),
        ("RI2 captures the oil", '"RI2 -> A3" or "RI2 -> C3"'),
        ("RT1 fortifies", "RT1 is no infantry"),
        ("RI1 fires a barrage", "RI1 is no artillery"),
    ],
)
def test_what_could_never_be_meant_is_sent_back(typed, cause):
    (complaint,) = Play(RULESET).send("red", typed)
    assert cause in complaint


def test_a_move_is_corrected_under_either_of_the_units_names():
    play = Play(RULESET)
    play.send("red", ["C2 -> D2", "RI2 -> C3", "hold"])
    play.send("red", ["RI1 -> E2", "ready"])
    assert [play.state.units[name].at for name in ("RI1", "RI2")] == ["E2", "C3"]


def test_declining_takes_back_an_acceptance():
    play = Play(RULESET)
    play.send("red", "offer Blue 5 gold for 1 oil")
    play.send("blue", ["accept Red's offer", "hold"])
    assert play.send("blue", ["decline trade from Red", "ready"]) == []
    assert (play.state.players["blue"].oil, play.state.offers) == (2, [])


def test_orders_ahead_are_warned_of_with_the_income_still_to_come():
    play = Play(RULESET)
    play.state.players["blue"].gold = 50
    play.run()
    view = play.state.view("blue")
    orders = Orders(order for line in ("build infantry", "BA1 -> A1") for order in read(line, view))
    (note,) = RULESET.forecast(view, "blue", None, orders)
    assert isinstance(note, Caution) and '"BA1 -> A1"' in note


@pytest.mark.parametrize("turns", [0, 8])
def test_each_example_and_form_line_is_carried_out(turns):
    play = Play(RULESET, seats=("red", "blue", "yellow"))
    for _ in range(turns):
        play.skip("quick")
    play.run()
    ((seat, ask),) = play.asks.items()
    view = play.state.view(seat)
    lines = [kind.example_for(view, seat, ask) for kind in ask.orders]
    lines += [line[2:] for line in ask.form if line.startswith("# build")]
    assert len(list(filter(None, lines))) > 5
    for line in filter(None, lines):
        trial = deepcopy(play)
        assert trial.send(seat, line) == []
        assert not [event for event in trial.events(everything=True) if isinstance(event, Skipped)]


def odds(line):
    play = Play(RULESET)
    play.state.units["BI1"].at, play.state.units["BI2"].at = "E1", "A4"
    play.state.units["BI2"].health = 30
    view = play.state.view("red")
    return " ".join(RULESET.odds(view, "red", *read(line, view)))


def test_odds_give_the_damage_and_what_stands_in_the_way():
    assert "RT1 would hit BI1 for 34, leaving 66; 3 such hits destroy it" in odds("RT1 attacks BI1")
    assert "could hit back for 14" in odds("RT1 attacks E1")
    assert "and the range is 1 (SOW-16). It could first move to D1" in odds("RT1 attacks BI1")
    assert "for 17, leaving 83" in odds("RT1 -> D1 charging, attacks BI1")
    assert "RA1 would hit BI2 for 41, destroying it." in odds("RA1 fires a barrage")


@pytest.mark.parametrize(
    "line", ["BI1 attacks RT1", "RT1 attacks J5", "RT1 -> J10", "RA1 -> A3, attacks BI2"]
)
def test_there_are_no_odds_on_what_cannot_be_done(line):
    with pytest.raises(Refused):
        odds(line)


def test_a_capture_needs_no_tile_where_only_one_is_in_reach():
    play = Play(RULESET)
    play.state.units["RI2"].at = "A3"
    assert "no gold to capture within its move" in play.send("red", "RI2 captures the gold")[0]
    play = Play(RULESET)
    assert play.send("red", "RI1 captures the gold") == []
    assert play.state.control == {"D5": "red"}


@pytest.mark.parametrize("line", ["RI1 and RI2 fortify", "All infantry dig in", "everyone fortifies"])
def test_several_units_fortify_on_one_line(line):
    play = Play(RULESET)
    assert play.send("red", line) == []
    assert [name for name, unit in play.state.units.items() if unit.fortified] == ["RI1", "RI2"]
