"""Mail that a careless reader would carry out, lose or publish, in the real games."""

import pytest

from adjudicator.demo.script import SEATS
from adjudicator.engine.catalog import find_ruleset
from adjudicator.engine.testing import Play
from support.club import LIST

BAVARIA, SAXONY = "declare war on Bavaria", "declare war on Saxony"
MOVES = ["2 I at Madrid => Burgos (F/4)", "1 I at Cadiz => Seville (F/4)", "1 C at Leon => Lugo (F/3)"]


def spain_is_last():
    play = Play(find_ruleset("empires-in-arms"))
    for seat in SEATS:
        if seat != "spain":
            play.send(seat, "pass")
    return play


def orders_of(play, seat):
    shown = [event.orders for event in play.events() if type(event).__name__ == "Revealed"]
    return [line for orders in shown for line in orders.get(seat, ())]


@pytest.mark.parametrize(
    "mail",
    [
        f"{BAVARIA}\n\nI thought about this too but decided against it:\n{SAXONY}",
        f"{BAVARIA}\n\nActually no, scratch that. I'll wait a month.",
        f"{BAVARIA}\n\nNext month:\n{SAXONY}",
        f"~{BAVARIA}~\n{SAXONY}",
        "if France declares war on Austria",
    ],
)
def test_what_was_not_meant_is_asked_about_and_never_offered(mail):
    play = spain_is_last()
    assert play.send("spain", mail) and play.send("spain", "Hm.") == []
    play.send("spain", "yes")
    assert set(play.asks) == {"spain"} and not orders_of(play, "spain")


@pytest.mark.parametrize(
    ("mails", "counted"),
    [
        ([f"{BAVARIA}\nhold", f"Also:\n{SAXONY}\nready"], [BAVARIA, SAXONY]),
        ([f"{BAVARIA}\n\nI will be back on Monday."], [BAVARIA]),
        ([f"{BAVARIA}\u061c"], [BAVARIA]),
    ],
)
def test_what_was_meant_counts(mails, counted):
    play = spain_is_last()
    assert not any(play.send("spain", mail) for mail in mails)
    assert orders_of(play, "spain") == counted


@pytest.mark.parametrize(
    "mails",
    [
        ["land:\n" + "\n".join(MOVES), "done"],
        ["land:\n" + "\n".join([*MOVES, "The rest stay."]), "done"],
        [
            f"land:\n{MOVES[0]}\n1 I at Cadiz => Malaga (F/4)\n{MOVES[2]}\ndone",
            f"the rest is unchanged\nland:\n{MOVES[1]}\ndone",
        ],
    ],
)
def test_advance_moves_are_closed_and_corrected_without_loss(mails):
    play = Play(find_ruleset("empires-in-arms"))
    complaints = [play.send("spain", mail) for mail in mails]
    while play.state.turn == "January 1805":
        play.skip()
    published = repr(play.events())
    places = [published.index(move) for move in MOVES]
    assert complaints[-1] == [] and places == sorted(places) and "Malaga" not in published


@pytest.mark.parametrize(
    ("ruleset", "seat", "mail", "counted"),
    [
        (
            "state-of-war",
            "red",
            "RI1 -> E2\nHave RI2 walk to C3\nPurchase a tank",
            ["RI2 -> C3", "build tank"],
        ),
        ("state-of-war", "red", "RI1 and RI2 fortify", ["RI1 fortifies", "RI2 fortifies"]),
        (
            "cast-iron-life",
            "usa",
            "US2 -> E4\nCreate supply depot at E4\nInvest 5 PP in naval research",
            ["build depot at E4", "research naval with 5 PP"],
        ),
    ],
)
def test_orders_in_plain_english_are_taken(ruleset, seat, mail, counted):
    play = Play(find_ruleset(ruleset))
    assert play.send(seat, f"{mail}\nhold") == []
    assert [order.echo for order in play._agenda.answer(seat).orders][-2:] == counted


def test_a_mended_line_runs_in_its_own_place():
    play = Play(find_ruleset("state-of-war"), seats=["red", "blue"])
    assert play.send("red", "RI2 -> C33\nRA1 -> B3")
    assert play.send("red", "RI2 -> C3") == []
    assert (play.state.units["RI2"].at, play.state.units["RA1"].at) == ("C3", "B3")


@pytest.fixture
def spain(club):
    club.new("empires-in-arms", SEATS, list_address=LIST, review="0s")
    for seat in SEATS:
        if seat != "spain":
            club.send(seat, "pass")
    return club


def test_an_order_below_a_signature_is_offered_and_yes_takes_it(spain):
    receipt = spain.send("spain", f"{BAVARIA}\n\n-- \nAnn\n\nP.S.\n{SAXONY}")
    assert 'reply "yes"' in receipt and spain.waiting == ["spain"]
    spain.send("spain", "yes")
    assert spain.entries("Revealed")[0]["data"]["orders"]["spain"] == [BAVARIA, SAXONY]


def test_a_call_opens_with_its_question_and_its_subject_names_the_news(spain):
    spain.send("spain", BAVARIA)
    letter = spain.last("france")
    assert letter.subject.endswith("war is declared; France, your call: political")
    parts = ["France, your call", "--- your orders ---", "Declarations of war", "Position,", "Proof for g"]
    places = [letter.words.index(part) for part in parts]
    assert places[0] == 0 and places == sorted(places) and letter.words.count("Position,") == 1


def test_the_number_of_a_question_that_is_not_open_cancels_no_armys_order():
    play = Play(find_ruleset("civil-war-strategy"))
    assert play.send("union", "march 3 to Baltimore\nI am worried about Washington")
    assert play.send("union", "ignore 1\nignore 3") == []
    assert len(play._agenda.answer("union").orders) == 1


def ahead_of(play, seat):
    """Each advance answer's orders, or "pass", or the fixes of its open questions."""
    return {
        answer.heading: [fix for question in answer.questions for fix in question.fixes]
        or [order.echo for order in answer.orders]
        or "pass"
        for answer in play._agenda.save.ahead.get(seat, ())
    }


@pytest.mark.parametrize(
    "mail",
    [
        "pass\nnaval: pass\nmove first",
        "pass\nnaval:\nmove first\npass",
        "pass\nnaval: pass\nnaval: move first",
    ],
)
def test_a_place_in_the_sequence_stands_beside_a_pass(mail):
    play = Play(find_ruleset("empires-in-arms"))
    play.send("france", mail)
    assert ahead_of(play, "france") == {"naval": ["move first"]}


def test_a_place_without_its_heading_joins_a_call_that_is_answered():
    play = Play(find_ruleset("empires-in-arms"))
    play.send("britain", "pass on everything this month\nmove first")
    assert list(ahead_of(play, "britain").values()).count(["move first"]) == 1


@pytest.mark.parametrize(
    ("seat", "mail", "fix"),
    [
        ("france", "pass\nmove first", "naval: move first"),
        ("britain", "pass\nnaval: pass\nmove first", "reinforcement at sea: move first"),
    ],
)
def test_a_place_alone_never_answers_a_call_unasked(club, seat, mail, fix):
    club.new("empires-in-arms", SEATS)
    (letter,) = club.post(club.draft(seat, mail))
    assert fix in letter.text
    assert "your whole answer to that call" in " ".join(letter.text.split())


@pytest.mark.parametrize(
    "mail",
    [
        "Hi, could you tell me the status please? Thanks",
        "What's the status?",
        "Who are we waiting for?",
        "When is the deadline?",
        "Did you get my orders?",
    ],
)
def test_a_plain_question_gets_the_status_and_leaves_the_seat_in(club, mail):
    club.new("empires-in-arms", SEATS)
    club.post(club.draft("spain", "pass"))
    (letter,) = club.post(club.draft("spain", mail))
    assert "Status: January 1805" in letter.text
    assert "QUESTION" not in letter.text


@pytest.mark.parametrize("place", ["at sea", "on land"])
@pytest.mark.parametrize("first", [True, False])
def test_an_order_for_one_place_outlasts_a_pass_for_all(place, first):
    play, parts = (
        Play(find_ruleset("empires-in-arms")),
        [f"reinforcement {place}: move third", "reinforcement: pass"],
    )
    play.send("britain", "\n".join(["pass", *(parts if first else parts[::-1])]))
    assert ahead_of(play, "britain")[f"reinforcement {place}"] == ["move third"]


def stands(ruleset, seat, *mails, **game):
    """What stands for the open call after these mails, and the open questions' fixes."""
    play = Play(find_ruleset(ruleset), **game)
    for mail in mails:
        play.send(seat, f"hold\n{mail}")
    answer = play._agenda.answer(seat)
    return [order.echo for order in answer.orders], [question.fixes for question in answer.questions]


@pytest.mark.parametrize(
    ("later", "orders"),
    [
        ("build 1 more ship", ["build 2 wooden ships", "build wooden ship"]),
        ("build another ship", ["build 2 wooden ships", "build wooden ship"]),
        ("build 2 extra ships", ["build 2 wooden ships", "build 2 wooden ships"]),
        ("Add a ship to the fleet", ["build 2 wooden ships", "build wooden ship"]),
        ("build 2 ships\nbuild another ship", ["build 2 wooden ships", "build wooden ship"]),
        ("build 1 ship", ["build wooden ship"]),
        ("Please disregard the previous orders and use these:\n1 drills", ["drill 1 McDowell"]),
    ],
)
def test_more_never_means_fewer(later, orders):
    assert stands("civil-war-strategy", "union", "build 2 ships", later) == (orders, [])


def test_a_count_is_no_army_when_everyone_else_drills():
    orders, _ = stands("civil-war-strategy", "union", "1 -> Manassas\nbuild 3 ships\nEveryone else drills")
    assert [order.split()[1] for order in orders if order.startswith("drill")] == ["2", "3", "4", "5"]


AT_WAR = {"files": {"p": 'month = "May 1805"\nphase = "land"\nwars = ["Russia v Turkey"]'}}


@pytest.mark.parametrize(
    "move", ["2 corps at St Petersburg -> Riga", "2 corps on St Petersburg road", "1 I St Petersburg -> Riga"]
)
def test_a_move_is_never_taken_for_a_street_address(move):
    mail = f"I corps Kiev -> Minsk\n{move}\ndone"
    orders, _ = stands("empires-in-arms", "russia", mail, settings={"position": "p"}, **AT_WAR)
    assert orders == ["I corps Kiev -> Minsk", move]


@pytest.mark.parametrize("later", ["Cancel the attack", "cancel attack", "cancel attack at Odessa"])
def test_an_order_is_cancelled_by_its_verb(later):
    mail = "I corps Kiev -> Odessa\nattack Turkey at Odessa, clear\ndone"
    found = stands("empires-in-arms", "russia", mail, later, settings={"position": "p"}, **AT_WAR)
    assert found == (["I corps Kiev -> Odessa"], [])


@pytest.mark.parametrize(
    "later", ["Oops, not Bavaria, I meant Baden.", "Baden (not Bavaria)", "Baden (was Bavaria)"]
)
def test_one_name_of_a_list_is_corrected(later):
    orders, _ = stands("empires-in-arms", "spain", "declare war on Austria and Bavaria", later)
    assert orders == ["declare war on Austria and Baden"]


@pytest.mark.parametrize("later", ["cancel ally with Prussia", "cancel Prussia", "Forget Prussia"])
def test_an_advance_order_is_cancelled_without_its_heading(later):
    play = Play(find_ruleset("empires-in-arms"))
    play.send("spain", "pass\npolitical: ally with Russia and Prussia")
    play.send("spain", later)
    assert ahead_of(play, "spain") == {"political": ["ally with Russia"]} and "spain" not in play.asks


def test_a_vague_cancellation_of_an_advance_order_is_asked_about():
    play = Play(find_ruleset("empires-in-arms"))
    play.send("spain", "pass\npolitical: ally with Russia")
    play.send("spain", "cancel that")
    assert play._agenda.answer("spain").questions[0].fixes == ("political: cancel ally with Russia",)
    play.send("spain", "yes")
    assert ahead_of(play, "spain") == {} and "spain" not in play.asks


def test_a_pass_on_everything_may_except_a_call():
    play = Play(find_ruleset("empires-in-arms"))
    play.send("spain", "pass on everything this month except naval")
    assert sorted(ahead_of(play, "spain")) == ["land", "political", "reinforcement"]


def test_a_line_that_the_judge_has_cited_can_be_sent_again(club):
    club.new("civil-war-strategy", ("union", "rebel"))
    line = "Send the whole of army 1 over to Atlantis"
    club.post(club.draft("union", line))
    club.post(club.draft("union", "ignore 1"))
    (letter,) = club.post(club.draft("union", line))
    assert "QUESTION" in letter and line in letter


def test_an_apology_does_not_hide_a_move_for_a_later_call():
    _, fixes = stands("empires-in-arms", "spain", "pass", "Sorry, I corps stays in Madrid")
    assert fixes == [("land: Sorry, I corps stays in Madrid",)]
