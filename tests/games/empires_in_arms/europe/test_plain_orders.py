"""Orders in players' own words, corrections piece by piece, and the examples that letters offer."""

import pytest

from adjudicator.engine import Caution, Orders
from adjudicator.engine.grammar.parsing import exactly
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.europe.board import CLERKS
from adjudicator.games.empires_in_arms.europe.map_order import MapOrder
from adjudicator.games.empires_in_arms.state import board_of

NAVAL = 'month = "April 1805"\nphase = "naval"\nwars = ["France v Austria"]'


def start(position=NAVAL):
    play = Play(RULESET, {"board": "europe-1805", "position": "p"}, files={"p": position})
    play.run()
    return play


def standing(play, seat, *mails, call="land"):
    """The seat's advance orders after these mails."""
    for mail in mails:
        assert play.send(seat, f"{call}:\n{mail}") == []
    (answer,) = (each for each in play._agenda.save.ahead[seat] if each.name == call)
    return [order.echo for order in answer.orders]


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "Soult -> Strasbourg": ["IV (w/ Soult) -> Strasbourg"],
        "Napoleon marches on Reims": ["Guard (w/ Napoleon) -> Reims"],
        "Ney's corps advances to Ulm": ["VI (w/ Ney) -> Ulm"],
        "Bernadotte at Hanover holds": ["I (w/ Bernadotte) holds"],
        "Soult and Ney -> Ulm": ["IV (w/ Soult) -> Ulm", "VI (w/ Ney) -> Ulm"],
        "Soult and IV -> Ulm": ["IV (w/ Soult) -> Ulm"],
        "V + VI -> Ulm": ["V -> Ulm", "VI -> Ulm"],
        "Move the 4th corps from Nancy to Mainz": ["IV at Nancy -> Mainz"],
        "send the Imperial Guard to Reims": ["Guard -> Reims"],
        "IV marches from Nancy to Mainz": ["IV at Nancy -> Mainz"],
        "IV -> Ulm via Strasbourg": ["IV -> Strasbourg -> Ulm"],
        "VI attacks the Austrians at Munich": ["VI -> Munich, attacks"],
        "attack Munich with V and VI": ["V -> Munich, attacks", "VI -> Munich, attacks"],
        "VIII lays siege to Verona": ["VIII -> Verona, besieges"],
        "VIII besieges Verona, offer honours": ["VIII -> Verona, besieges", "besiege Verona, offer honours"],
        "IV stays at Nancy": ["IV at Nancy holds"],
        "I stays in Hanover": ["I holds"],
        "1 I at Nancy -> Mainz": ["IV at Nancy -> Mainz"],
        "Holland -> Antwerp": ["Dutch I -> Antwerp"],
        "V, VI -> Ulm ($3)": ["V -> Ulm ($1.50)", "VI -> Ulm ($1.50)"],
        "V, VI -> Ulm ($2 each)": ["V -> Ulm ($2)", "VI -> Ulm ($2)"],
        "Cavalry I, IV -> Mainz [leaves 1]": ["Cavalry I -> Mainz", "IV -> Mainz [leaves 1 garrison]"],
        "IV to Ulm, leaving 2 infantry at Nancy": ["IV -> Nancy [leaves 2i garrison] -> Ulm"],
        "IV -> Mainz -> Frankfurt, leaving 1 in Mainz": ["IV -> Mainz [leaves 1 garrison] -> Frankfurt"],
        "the Guard and the cavalry go to Nancy": ["Guard -> Nancy", "Cavalry I -> Nancy"],
        "I attack Munich": ["attack at Munich"],
        "I attacks Cassel": ["I -> Cassel, attacks"],
        "I march to Mainz with Soult": ["IV (w/ Soult) -> Mainz"],
        "4th Corps: Nancy - Strasbourg - Ulm and forages": ["IV at Nancy -> Strasbourg -> Ulm (forage)"],
        "establish depots at Mainz and Nancy": ["build depot at Mainz", "build depot at Nancy"],
    }.items(),
)
def test_a_land_order_in_plain_words(typed, meant):
    assert standing(start(), "france", typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "V + VI -> Channel": ["V: Channel", "VI: Channel"],
        "Nelson sails to Gibraltar": ["III: Gibraltar"],
        "send fleet I to the Channel": ["I: Channel"],
        "blockade Brest with I and II": ["I: blockade Brest", "II: blockade Brest"],
        "I blockades Brest": ["I: blockade Brest"],
        "all fleets stay in port": [f"{name} holds" for name in ("I", "II", "III", "IV", "V", "VI")],
        "I stays in Portsmouth": ["I at Portsmouth holds"],
        "I, II (w/ I, II) -> Channel": ["I (w/ I): Channel", "II (w/ II): Channel"],
    }.items(),
)
def test_a_naval_order_in_plain_words(typed, meant):
    assert standing(start(), "britain", typed, call="naval") == meant


@pytest.mark.parametrize(
    "mail", ["land:\nI march to Mainz", "land:\nI go to Ulm via Mainz", "naval:\nI sail to Biscay"]
)
def test_the_writer_is_not_taken_for_the_first_corps_or_fleet(mail):
    assert "Say which" in start().send("france", mail)[0]


def test_another_powers_leader_names_no_corps_of_yours():
    play = start()
    assert "Charles is not with any corps of yours" in play.send("france", "land:\nCharles -> Reims")[0]
    assert play.send("france", "naval:\nNelson -> Channel")


@pytest.mark.parametrize(
    "first",
    [
        "IV -> Strasbourg\nGuard -> Nancy",
        "1 I at Nancy -> Strasbourg\nNapoleon -> Nancy",
        "IV, Guard -> Strasbourg",
        "IV -> Strasbourg\nall at Paris -> Nancy",
    ],
)
def test_correcting_one_corps_leaves_the_others(first):
    play = start()
    assert standing(play, "france", first, "Guard -> Reims")[1:] == ["Guard -> Reims"]
    while "france" not in play.asks or play.state.turn == "April 1805":
        play.skip()
    corps = play.state.europe.corps
    assert (corps["france_iv"].at, corps["france_guard"].at) == ("strasbourg", "reims")


def test_a_correction_leaves_other_depots_and_fleets():
    play = start()
    assert len(standing(play, "france", "build depot at Mainz", "build depot at Nancy")) == 2
    mails = ("V + VI -> Channel", "V holds")
    assert standing(play, "britain", *mails, call="naval") == ["V holds", "VI: Channel"]


def test_fleets_that_go_the_same_way_sail_together():
    play = start()
    play.state.europe.fleets["britain_ii"] = play.state.europe.fleets["britain_i"].model_copy(
        update={"name": "II"}
    )
    standing(play, "britain", "I -> Channel\nII -> Channel", call="naval")
    while play.state.phase == "naval":
        play.skip()
    assert {event.column.who for event in play.events() if type(event).__name__ == "Voyaged"} == {"I, II"}


def test_a_seat_owns_its_pieces_and_its_free_states():
    view = start().state.view("france")
    assert {"i", "guard", "holland_i"} <= set(view.owned("corps or type", "france"))
    assert set(view.owned("fleet", "france")) == {"i", "ii", "iii", "holland_i"}
    assert "Soult" in view.names("corps")["iv"] and "Charles" not in str(view.names("corps"))


def test_a_price_that_is_too_low_is_a_caution():
    view = start(NAVAL.replace("April", "December")).state.view("france")
    ask = next(ask for ask in RULESET.ahead(view, "france") if ask.name == "land")
    orders = [
        o
        for line in ("build depot at Mainz", "V -> Würzburg ($1)")
        for o in exactly(line, ask.orders, view.names)
    ]
    (caution,) = (n for n in RULESET.forecast(view, "france", ask, Orders(orders)) if isinstance(n, Caution))
    assert "V would forage, since supply costs $4 and you allow $1" in caution


def test_every_example_is_accepted(no_saves):
    play, shown = Play(RULESET, {"board": "europe-1805"}, seed=3), set()
    play.run()
    while play.state.turn != "August 1805":
        for seat, ask in play.asks.items():
            view = play.state.view(seat)
            kinds = [kind for kind in ask.orders if issubclass(kind, MapOrder)] if ask.name in CLERKS else []
            for kind in (kind for kind in kinds if (seat, kind) not in shown):
                if line := kind.example_for(view, seat, ask):
                    shown.add((seat, kind))
                    (order,) = exactly(line, ask.orders, view.names)
                    assert isinstance(order, kind)
                    board_of(view).check(view, seat, ask.name, Orders(order.meant(view, seat)))
        play.skip("computer")
    assert len({kind for _, kind in shown}) >= 12
