"""Orders as the list wrote them, and what their receipts say."""

import pytest

from adjudicator.engine import Caution, Orders
from adjudicator.engine.grammar.parsing import exactly
from adjudicator.engine.grammar.printing import write
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.europe.board import CLERKS

VIEW = Play(RULESET, {"board": "europe-1805"}).state.view("france")


def read(call, line):
    found = exactly(line, CLERKS[call].stages, VIEW.names)
    assert isinstance(found, list), found
    return found


def forecast(call, *lines):
    ask = next(ask for ask in RULESET.ahead(VIEW, "france") if ask.name == call)
    return RULESET.forecast(VIEW, "france", ask, Orders(o for line in lines for o in read(call, line)))


@pytest.mark.parametrize(
    ("call", "typed", "printed"),
    [
        (
            "land",
            "1 I corps w/Ney at Nancy [leaves 1 pt. garrison] => Mainz. (F/auto)",
            "1 I at Nancy [leaves 1 garrison] (w/ Ney) -> Mainz (forage)",
        ),
        (
            "land",
            "1 I corps at Lille => Brussels [absorbs 1 pt. garrison] => E of Liege. ($2)*",
            "1 I at Lille -> Brussels [absorbs 1 garrison] -> E of Liège ($2)",
        ),
        ("land", "Holland at Breda => Cologne. (F/4)", "Holland at Breda -> Cologne (F/4)"),
        ("land", "Total expenditure: $3*", "total cost: $3"),
        ("land", "Create depot at Lyon ($1)", "build depot at Lyon ($1)"),
        (
            "land",
            "3 I at Turin (w/ Soult & company) --> Milan (F 4-)",
            "3 I at Turin (w/ Soult) -> Milan (F/4)",
        ),
        ("land", "1 I at Dijon holds (F 7-)", "1 I at Dijon holds (F/7)"),
        ("land", "Depots Created- Thorn $1", "build depot at Thorn ($1)"),
        ("land", "Depots Destroyed- Breslau", "remove depot at Breslau"),
        (
            "land",
            "I corps in Posen moves to north of Warsaw (w/ Blucher)   f/a",
            "I at Posen (w/ Blücher) -> N of Warsaw (forage)",
        ),
        ("land", "I corps in Kovno beseiges the city   $2", "I at Kovno besieges ($2)"),
        (
            "land",
            "II, Cavalry I and Dutch I to the forest NW of Ulm",
            "II and Cavalry I and Dutch I -> forest NW of Ulm",
        ),
        (
            "naval",
            "II (w/ Nelson): Brest blockade ---> attack Spanish I fleet at Corunna",
            "II (w/ Nelson): blockade Brest -> attack Spanish I at Corunna",
        ),
        ("land", "Cav I at Reims -> Nancy", "Cavalry I at Reims -> Nancy"),
        ("land", "cavalry 1 -> Nancy", "Cavalry I -> Nancy"),
        ("land", "V corps force marches to Ratisbon", "V -> Ratisbon"),
        ("land", "I at Milan => Mantua => Verona, attacks", "I at Milan -> Mantua -> Verona, attacks"),
        ("land", "II corps stays put", "II holds"),
        ("land", "II lands at Boulogne", "II -> Boulogne"),
        ("land", "Charles and 2 I at Vienna -> Linz", "2 I at Vienna (w/ Charles) -> Linz"),
        ("setup", "VII at Brest", "place VII at Brest"),
        ("setup", "Napoleon with IV", "Napoleon joins IV"),
        ("naval", "VI: blockade Toulon", "VI: blockade Toulon"),
        ("naval", "I -> Malta Channel", "I: Malta Channel"),
    ],
)
def test_a_line_is_read_as_it_was_meant(call, typed, printed):
    (order,) = read(call, typed)
    assert write(order, VIEW.names) == printed
    assert read(call, printed) == [order] == [type(order).model_validate_json(order.model_dump_json())]


@pytest.mark.parametrize(("call", "kind"), [("land", "area"), ("naval", "sea or port")])
def test_every_name_of_several_words_is_one_place(call, kind):
    for place, names in VIEW.names(kind).items():
        for name in (name for name in names if not name.isalpha()):
            assert [stop.place for stop in read(call, f"II -> {name}")[0].route] == [place]


def test_advance_orders_are_told_their_cost_and_forage_risk():
    notes = forecast("land", "build depot at Mainz", "V -> Würzburg (forage)", "VI -> Stuttgart", "total: $9")
    assert notes == [
        "V: Mainz -> Karlsruhe -> Würzburg, 2 MP; forages, safe on 4 or less; mean loss 0.5 each",
        "VI: Strasbourg -> Karlsruhe -> Stuttgart, 2 MP; supply $4",
        "depots $1, supply $4, leaving $50",
        "That makes $5, but your total says $9.",
    ]
    assert [isinstance(note, Caution) for note in notes] == [False, False, False, True]


def test_advance_orders_may_count_on_a_war_and_are_warned_of_what_cannot_be():
    warning, march, _ = forecast("land", "I -> Magdeburg", "Guard -> Vienna")
    assert isinstance(warning, Caution) and "movement points" in warning
    assert "needs war with Prussia or access by then" in march


def test_a_landing_may_be_ordered_before_the_voyage():
    view = Play(RULESET, {"board": "europe-1805"}).state.view("britain")
    ask = next(ask for ask in RULESET.ahead(view, "britain") if ask.name == "land")
    note = RULESET.forecast(view, "britain", ask, Orders(read("land", "I -> Boulogne")))[0]
    assert note.startswith("I: Portsmouth -> Boulogne, 3 MP; needs a fleet to carry it")


def test_a_voyage_is_told_who_may_intercept_it():
    (note,) = forecast("naval", "I -> Channel")
    assert "Brest -> Ushant -> Channel, 2 MP; may be intercepted from Portsmouth and Plymouth" in note


def test_a_defender_is_told_why_its_standing_order_to_retire_did_nothing():
    position = 'phase = "land"\nwars = "France v Austria"\n[places]\nfrance = 1'
    play = Play(RULESET, {"board": "europe-1805", "position": "p"}, files={"p": position})
    assert play.send("austria", "always retire into the city at Verona") == []
    assert play.send("france", "VIII -> Verona") == []
    assert "cannot all retire into the city. Verona has room" in " ".join(play.asks["austria"].form)
