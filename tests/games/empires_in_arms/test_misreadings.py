"""On a group's own board, a line is taken as it was meant or is asked about."""

import pytest

from adjudicator.engine.grammar.patterns import texts
from adjudicator.engine.grammar.understanding import understand
from adjudicator.engine.reading.reader import read
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.own.land import Supplied, land_notes
from adjudicator.games.empires_in_arms.own.unheeded import NO_BREACH

FORCE = ["force: Pechlivan 1.2.2", "force: I 12i 2c", "force: II 10i 3m"]
MARCH = "I corps Kiev -> Odessa (F/4)"


def game(phase):
    position = f'month = "March 1806"\nphase = "{phase}"\nwars = ["Russia v Turkey"]'
    play = Play(RULESET, {"position": "file", "stand_ins": "use"}, files={"file": position})
    play.run()
    return play


def reading(play, seat, text):
    """The orders that would stand after this mail, and the causes of its questions."""
    (revision,) = read(play._agenda, seat, text.splitlines()).revisions
    answer = revision.answer
    return [order.echo for order in answer.orders], " ".join(each.cause for each in answer.questions)


@pytest.fixture(scope="module")
def battle():
    play = game("land")
    play.send("russia", "attack Turkey at Jassy, clear")
    assert play.send("turkey", "defend\nforce: Pechlivan 1.2.2; I 12i 2c; II 10i 3m") == []
    return play


@pytest.mark.parametrize("board", ["own", "europe-1805"])
def test_no_order_takes_a_line_as_prose_without_its_own_word(board):
    names = Play(RULESET, {"board": board}).state.view("france").names
    kinds = [kind for kind in RULESET.orders if kind.forms != ("{text}",)]
    for line in (MARCH, "II corps is 8i, not 10i", "2 infantry to II corps at Ulm", "I has 14i not 12i"):
        found = understand(line, kinds, names)
        orders = found if isinstance(found, list) else []
        assert [text for order in orders for text in texts(order, prose=True)] == []


@pytest.mark.parametrize(
    ("line", "force"),
    [
        ("cancel II", FORCE[:2]),
        ("cancel Pechlivan", FORCE[1:]),
        ("II corps is 8i, not 10i", [*FORCE[:2], "force: II 8i 3m"]),
        ("cancel Pechlivan\nforce: Kushanz 1.3.3", [*FORCE[1:], "force: Kushanz 1.3.3"]),
        ("Retreat to Munich if I lose.", [*FORCE, "plan: retreat to Munich"]),
        ("plan: lose cavalry last", [*FORCE, "plan: lose cavalry last"]),
    ],
)
def test_a_later_line_changes_only_what_it_names(battle, line, force):
    assert reading(battle, "turkey", line) == (["defend", *force], "")


@pytest.mark.parametrize(
    "line",
    [
        "Kushanz instead of Pechlivan",
        "The leader is Kushanz, not Pechlivan",
        "Sorry, Kushanz not Pechlivan",
        "Oops, sorry, Kushanz - not Pechlivan please",
        "Pechlivan was a typo, I meant Kushanz",
        "replace Pechlivan with Kushanz",
        "Sorry, I has 14i not 12i",
        "I corps has 14 infantry, not 12",
        "Actually I corps has 14 infantry",
        "2 infantry to II corps at Ulm",
        "Sorry, the terrain is marsh",
    ],
)
def test_a_doubtful_correction_leaves_the_force_and_is_asked_about(battle, line):
    orders, asked = reading(battle, "turkey", line)
    assert orders == ["defend", *FORCE] and asked


def test_the_usual_plan_has_no_clause_of_the_refereed_board(battle):
    form = " ".join(battle.asks["russia"].form)
    assert "usual plan: " in form and "march to the guns" not in form


@pytest.mark.parametrize(
    ("line", "dice", "safe"),
    [
        ("I and II corps Kiev -> Odessa (F/4)", 2, 4),
        ("I & II corps Kiev -> Odessa (F/4)", 2, 4),
        ("III, IV corps Kiev -> Odessa (F/4)", 2, 4),
        ("I-III corps Kiev -> Odessa (F/4)", 3, 4),
        ("1st and 2nd corps Kiev -> Odessa (F/4)", 2, 4),
        ("Both corps Kiev -> Odessa (F/4)", 2, 4),
        ("2 corps and 1 cav corps Kiev -> Odessa (F/4)", 3, 4),
        ("Kutuzov with I and II corps Kiev -> Odessa (F/4)", 2, 4),
        ("I move II corps to Kiev (F/2)", 1, 2),
        ("III corps to Kiev, forages on a 3", 1, 3),
        ("V corps, forage a 4", 1, 4),
    ],
)
def test_each_corps_forages(line, dice, safe):
    play = game("land")
    assert play.send("russia", f"{line}\ndone") == []
    (event,) = [event for event in play.events() if isinstance(event, Supplied)]
    assert [(len(each.dice), each.safe) for each in event.foragers] == [(dice, safe)]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("All corps Kiev -> Odessa (F/4)", "how many corps"),
        ("1 and 2 corps hold (F/4)", "how many corps"),
        ("I corps Kiev -> Odessa with II corps (F/4)", "how many corps"),
        ("I corps Kiev -> Odessa (F/4) -> Jassy (F/3)", "how many corps"),
        ("IV corps forage at Riga, needs 2", "highest safe die"),
        ("I corps Kiev -> Odessa (F/4+1)", "highest safe die"),
        ("IV corps to Jassy and fights the Turks there", "attack Turkey at PLACE"),
        ("IV corps to Jassy, where it gives battle", "attack Turkey at PLACE"),
        ("IV corps storms Jassy", "breach Turkey at CITY"),
    ],
)
def test_a_move_whose_dice_are_in_doubt_is_asked_about(line, advice):
    play = game("land")
    assert advice in " ".join(play.send("russia", f"{line}\ndone"))
    assert "russia" in play.asks and not play.rolls()


@pytest.mark.parametrize(
    "line", ["Sorry, the terrain is marsh", "Sorry, Odessa is marsh", "I corps stays in Kiev after all"]
)
def test_a_second_thought_on_a_move_is_not_passed_over(line):
    play = game("land")
    assert play.send("russia", f"hold\n{MARCH}\nattack Turkey at Odessa, clear\ndone") == []
    assert play.send("russia", line)


def test_an_unheaded_reinforcement_is_not_passed_over():
    play = game("political")
    play.send("russia", "reinforcement: Add 2i to Kiev garrison (now 6i)")
    assert "reinforcement: Add 3i" in " ".join(play.send("russia", "Add 3i to Kiev garrison (now 7i)"))


def test_a_status_with_no_sign_is_offered_both_ways():
    play = game("political")
    before = play.state.status["turkey"]
    (problem,) = play.send("russia", "status Turkey 24 for the correction")
    assert "Turkey +24 for" in problem and "Turkey = 24 for" in problem
    assert play.state.status["turkey"] == before != 24
    assert play.send("russia", "status Turkey = 24 for the correction") == []
    assert play.state.status["turkey"] == 24


def test_a_suit_for_peace_goes_to_the_only_enemy():
    play = game("political")
    assert reading(play, "russia", "political: sue for peace") == (["sue Turkey for peace"], "")
    assert "Say whom" in reading(play, "spain", "political: sue for peace")[1]


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("I besieges Jassy", True),
        ("I besieges Jassy\nbreach Turkey at Jassy, 1 fleche, garrison 2i", False),
        (MARCH, False),
    ],
)
def test_a_siege_that_rolls_nothing_gets_a_note(text, noted):
    (revision,) = read(game("land")._agenda, "russia", f"{text}\ndone".splitlines()).revisions
    assert (NO_BREACH in land_notes(revision.answer.given())) == noted
