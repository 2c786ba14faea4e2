"""What players write and read: orders as typed, the form, receipts, reports and maps."""

import re

import pytest

from adjudicator.board import png
from adjudicator.engine import Event, File, Orders, Refused
from adjudicator.engine.testing import Play
from adjudicator.games.civil_war_strategy import RULESET, events
from adjudicator.games.civil_war_strategy.orders import Retreat
from adjudicator.games.civil_war_strategy.random_events import befall, open_to
from adjudicator.games.civil_war_strategy.synonyms import SYNONYMS
from adjudicator.games.civil_war_strategy.turn import Council
from adjudicator.reports.writer import Writer
from support.reading import report

CAIRO = """
[cities.cairo]
name = "Cairo"
side = "Neutral"
value = 5
at = [-89.2, 37.0]
links = ["St. Louis"]
"""
FOUR_ARMIES = "[recruiting]\nmost_armies = 4\n[sides.union]\narmies = []"


@pytest.fixture
def play():
    play = Play(RULESET)
    play.run()
    play.state.sides["rebel"].offers = ["atlanta", "jackson", "richmond"]
    return play


def understood(play, seat, text):
    assert play.send(seat, text) == []
    answer = play._agenda.answer(seat)
    return Orders([*(answer.orders if answer else ()), *play.state.standing.get(seat, ())])


@pytest.mark.parametrize("kind", [kind for kind in RULESET.orders if kind.example and kind is not Retreat])
def test_every_example_is_read(play, kind):
    seat = "rebel" if "21" in kind.example else "union"
    (order,) = understood(play, seat, kind.example)
    assert isinstance(order, kind) or kind in SYNONYMS


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("Jackson -> Manassas", "march 22 Jackson to Manassas"),
        ("22 Jackson → Manassas", "march 22 Jackson to Manassas"),
        ("22 Jackson: march to Harper's Ferry", "march 22 Jackson to Harpers Ferry"),
        ("Army 24 to Jackson.", "march 24 Pemberton to Jackson"),
        (
            "move AS Johnston from Nashville to Ft. Donelson",
            "march 23 A.S. Johnston from Nashville to Fort Donelson",
        ),
        ("attack harpers with 22", "march 22 Jackson to Harpers Ferry"),
        ("24 Pemberton: rail to Richmond", "rail 24 Pemberton to Richmond"),
        ("Pemberton to Richmond by train", "rail 24 Pemberton to Richmond"),
        ("22 Jackson: fortify", "fortify with 22 Jackson"),
        ("22 Jackson: drill", "drill 22 Jackson"),
        ("22 Jackson: join", "22 Jackson join"),
        ("join 21, 22", "join 21 J.E. Johnston and 22 Jackson"),
        ("replace Pemberton with Lee", "relieve 24 Pemberton with R.E. Lee"),
        ("recruit Atlanta x2", "recruit 2 at Atlanta"),
        ("Recruit two in Jackson", "recruit 2 at Jackson"),
        ("build an ironclad", "build ironclad"),
        ("buy 2 wooden ships at Mobile", "build 2 wooden ships at Mobile"),
        ("fleet: sail to New Orleans", "sail to New Orleans"),
        ("fleet: raid", "raid"),
        ("fleet: bombard", "bombard"),
        ("never withdraw", "never withdraw"),
        ("never raze", "never raze forts"),
        ("always retreat Jackson to Richmond, Manassas", "always retreat 22 Jackson to Richmond, Manassas"),
    ],
)
def test_orders_as_people_type_them(play, typed, echo):
    assert [order.echo for order in understood(play, "rebel", typed)] == [echo]


@pytest.mark.parametrize(
    "typed", ["Johnston to Manassas", "march 21 to Charleston", "march 21 to Richmnod", "fortify Jackson"]
)
def test_a_doubtful_order_waits_for_its_author(play, typed):
    assert play.send("rebel", typed)
    assert "rebel" in play.asks


def test_the_form_sent_back_unchanged_orders_nothing(play):
    forms = {seat: ask.form for seat, ask in play.asks.items()}
    assert "22 Jackson: stay" in forms["rebel"]
    assert max(len(line) for form in forms.values() for line in form) <= 72
    for seat, form in forms.items():
        assert play.send(seat, form) == []
    told = {type(event).__name__ for event in play.events(everything=True)}
    assert told == {"Began", "TurnBegan", "Offered", "Supplied", "Accounts"}
    assert play.state.turn == "May 1861"


def test_the_receipt_warns_of_what_would_be_skipped(play):
    """CWS-51."""
    play.state.armies[22].supply = 1
    play.state.armies[1].city, play.state.cities["manassas"].side = "manassas", "union"
    text = ["detach 23", "recruit 3 at Atlanta", "24 to Mobile", "22 to Manassas", "21 to Norfolk", "bombard"]
    orders, view = understood(play, "rebel", text), play.state.view("rebel")
    assert Council().notes(view, "rebel", orders) == [
        "23 A.S. Johnston would detach 4,200 men as army 25 Beauregard.",
        "Atlanta would raise army 26 R.E. Lee, of 11,500 men.",
        'Would be CUT SHORT: "recruit 3 at Atlanta": cash allows only 2 of the 3.',
        'Would be SKIPPED: "march 24 Pemberton to Mobile": Vicksburg is linked only to Baton Rouge, '
        "Jackson and Memphis.",
        'Would be SKIPPED: "bombard": the fleet is at Mobile, which is no enemy port.',
        "WARNING: 22 Jackson would be out of supply on the march, and fight at half value.",
        "WARNING: your capital would have no army, one march from 1 McDowell.",
        "These orders cost 200 and leave 91. Supply would cost about 166. 22 Jackson, 24 Pemberton and "
        "26 R.E. Lee would buy none.",
    ]
    assert [(t.kind, t.end) for t in Council().preview(view, "rebel", orders).trail] == [
        ("move", "norfolk"),
        ("attack", "manassas"),
    ]
    assert view == play.state.view("rebel")


def test_the_report_gives_the_battle_the_places_and_the_bill(play):
    """CWS-51, CWS-54."""
    play.state.armies[3].supply = 0
    play.send("rebel", "22 attack Harpers Ferry")
    play.send("union", "always retreat anywhere\npass")
    text = report(play, "union")
    for row in (
        "Base +2 +2",
        "Outmanned +5 +2",
        "Supply +5 +1, no supply",
        "Fort, level 1 +2",
        r"Losses +[\d,]+ \(\d+%\)",
    ):
        assert re.search(f"^{row}", text, re.MULTILINE), row
    prose = " ".join(text.split())
    assert "The guide gave the attacker 71%" in prose
    assert f"supply bill is {play.state.supply_bill('union')}" in prose
    assert f"You may recruit at {play.state.name(play.state.sides['union'].offers[0])}" in prose


def test_a_whole_war_renders_within_72_columns():
    play = Play(RULESET, {"events": "on", "end_capital": "off", "end_strength": "off"}, seed=1)
    while play.winners is None:
        play.skip("random")
    text = report(play, "rebel")
    assert max(map(len, text.splitlines())) <= 72
    assert "The final score is" in text
    assert "The position" in report(play)


def test_every_event_has_its_wording(game):
    writer = Writer(RULESET.package, RULESET.seats)
    kinds = [kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__] + [events.Skipped]
    assert [kind for kind in kinds if not writer.has(kind.__name__)] == []
    game.state.year, game.state.month = 1864, 11
    for seat in ("union", "rebel"):
        for kind in open_to(game.state, seat):
            befall(game, seat, kind)
    for event in game.events:
        writer.write_for_rules("Fortune", event.model_dump(mode="json"))
    assert len(set(writer.page.blocks)) == 1 + len(game.events)


def test_between_them_the_maps_name_every_city(play):
    play.send("rebel", "22 attack Harpers Ferry")
    play.send("union", "raid")
    whole, close = RULESET.figures(play.state.view("union"), "union")
    words = set(re.findall(r"[\w.]+", " ".join(re.findall(r">([^<]+)<", whole.svg + close.svg))))
    assert {word for site in play.state.rules.cities.values() for word in site.name.split()} <= words
    assert "Battle" in close.svg
    assert "is raiding" in whole.svg
    assert png(whole.svg).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[navy]\nmost_ships = 0", "line 2: navy.most_ships"),
        ("[navy]\nmost_boats = 3", "no such key"),
        ('[cities.atlanta]\nlinks = ["paris"]', '"paris" is not the key of another city'),
        ('[sides.union]\ncapital = "atlanta"', "not the key of a city of this side"),
        ('[sides.union]\nfleet_at = "atlanta"', "not the key of a sea port"),
        ("[recruiting]\nmost_armies = 21", "numbers overlap"),
        ("[marching]\nforage = 1", "must be able to fail"),
        ("[cities.savannah]\nlinks = []\n[cities.jacksonville]\nlinks = []", "no links join"),
    ],
)
def test_a_faulty_house_rule_is_named(text, complaint):
    with pytest.raises(Refused, match=complaint):
        RULESET.check_file(File(name="house.toml", text=text))


def test_house_rules_amend_a_running_game(play):
    file = File(name="house.toml", text=CAIRO)
    assert RULESET.check_file(file).endswith("They change cities.")
    assert RULESET.check_file(File(name="other.toml", text="[weather]\nrain = 1")) is None
    RULESET.amend(play.state, file)
    play.send("union", "march 4 to Cairo")
    play.skip()
    assert play.state.cities["cairo"].side == "union"
    with pytest.raises(Refused, match="army 5 Pope would lose its number"):
        RULESET.amend(play.state, File(name="house.toml", text=FOUR_ARMIES))


def test_a_train_is_drawn_unlike_a_march(play):
    """CWS-25."""
    orders = understood(play, "union", "rail 4 to Harrisburg\nmarch 2 to Louisville")
    assert [t.kind for t in Council().preview(play.state.view("union"), "union", orders).trail] == [
        "move",
        "rail",
    ]
    play.skip()
    svg = RULESET.figures(play.state.view(None), None)[0].svg
    assert ">By rail<" in svg and ">Move<" in svg


def test_the_position_says_how_near_each_side_is_to_winning(play):
    """CWS-49."""
    text = " ".join(report(play).split())
    assert "Enemy's capital 2 marches off 2 marches off 32 cities 11 23 80% of income 56% 43%" in text
    assert (
        "Over 3 x his men 1.3 x 0.7 x If neither has won by March 1865, the Rebels win. That leaves 24 turns"
        in text
    )
    other = Play(RULESET, {"end_cities": "off"})
    other.run()
    assert "32 cities" not in report(other)


def test_every_roll_that_a_side_hopes_for_says_which_end_is_good():
    play = Play(RULESET, {"end_capital": "off"}, seed=2)
    for _ in range(14):
        play.skip("random")
    rolls = [roll for roll in play.rolls(everything=True) if roll.seat]
    assert {roll.rule for roll in rolls if not roll.good} <= {"CWS-8", "CWS-36", "CWS-45"}
    assert {(r.rule, r.good) for r in rolls} >= {("CWS-38", "low"), ("CWS-39", "low"), ("CWS-9", "high")}
