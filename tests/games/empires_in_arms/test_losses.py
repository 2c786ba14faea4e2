"""A player says which factors fall: when asked, in a plan, or afterwards."""

import pytest

from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.combat.events import Survivors
from support.reading import report

POSITION = """phase = "land"
wars = ["Russia v Austria", "Prussia v Austria"]
[free_states]
Russia = ["Bavaria"]
"""
FORCE = "force: Kutuzov 3.4.4; I 10i 4m 2c; Bavarian I 3i"


def battle(orders, prussia=""):
    """Austria's first volley kills three. Then play stops, for Austria is asked about its guard."""
    play = Play(RULESET, {"position": "file"}, files={"file": POSITION})
    play.send("russia", f"attack Austria at Ulm, clear{', with Prussia' if prussia else ''}")
    if prussia:
        assert play.send("prussia", prussia) == []
    play.send("austria", "counterattack\nforce: Charles 4.4.6; I 19i; Guard 1g\nplan: lose infantry first")
    assert play.send("russia", f"assault\n{orders}") == []
    play.load_dice(1, 6)
    play.send("austria", "keep the guard back")
    return play


def report_of(play, seat="russia"):
    *_, last = (event for event in play.events(seat) if isinstance(event, Survivors))
    return {each.name: (each.lost, each.left) for each in last.corps}


def losses(play):
    return [corps.lost for corps in play.state.fight.attacker.army.corps]


@pytest.mark.parametrize(
    ("answer", "fallen"),
    [
        ("-3 M", [{"militia": 3}, {}]),
        ("-1 M, -1 I, -1 C", [{"militia": 1, "cavalry": 1}, {"infantry": 1}]),
        ("-2 M\n-1 C", [{"militia": 2, "cavalry": 1}, {}]),
        ("lose 2 infantry from the Bavarian corps", [{"militia": 1}, {"infantry": 2}]),
        ("lose 1i from Bavarian I and 2 cavalry from Russian I", [{"cavalry": 2}, {"infantry": 1}]),
        ("The Bavarian corps loses 3 infantry.", [{}, {"infantry": 3}]),
        ("lose from the Bavarian corps first", [{}, {"infantry": 3}]),
        ("pass", [{"militia": 3}, {}]),
    ],
)
def test_losses_are_named_when_asked(answer, fallen):
    play = battle(FORCE)
    assert play.asks["russia"].name == "casualties" and play.state.fight.attacker.due == 3
    assert play.send("russia", answer) == []
    assert losses(play) == fallen


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("-4 M", "You lose 3"),
        ("-3 C", "cannot take just those"),
        ("lose 2 militia from the Bavarian corps", "cannot take just those"),
        ("lose 2 infantry from IX", 'no corps "IX"'),
    ],
)
def test_losses_that_cannot_be_taken_are_refused(answer, cause):
    play = battle(FORCE)
    assert cause in play.send("russia", answer)[0]
    assert losses(play) == [{}, {}]


def test_a_plan_names_them():
    play = battle(f"{FORCE}\nplan: lose 2 infantry from the Bavarian corps; lose cavalry first")
    assert losses(play) == [{"cavalry": 1}, {"infantry": 2}]


def test_the_judge_spreads_them_and_empties_no_corps():
    play = battle("force: Kutuzov 3.4.4; I 8i; II 8i; III 2m\nusual plan")
    assert losses(play) == [{"infantry": 1}, {"infantry": 1}, {"militia": 1}]


def test_an_ally_chooses_among_its_own():
    russia = "force: Kutuzov 3.4.4; I 9i 3c\nplan: lose infantry first"
    play = battle(russia, prussia="force: I 9i 3c\nplan: lose cavalry first")
    kinds = {corps.seat: list(corps.lost) for corps in play.state.fight.attacker.army.corps}
    assert kinds == {"russia": ["infantry"], "prussia": ["cavalry"]}


def test_the_owner_shifts_them_afterwards_within_the_totals():
    play = battle("force: Kutuzov 3.4.4; I 12i 1c; II 2i 1m\nusual plan\nplan: lose infantry from I")
    play.load_dice(*[1] * 6)
    play.send("austria", "keep the guard back\nusual plan")
    total = int(report_of(play)["Russian I"][0].partition("i")[0])
    assert play.send("russia", "shift 1 infantry loss from I to II") == []
    assert report_of(play)["Russian I"][1].startswith(f"{13 - total}i")
    assert report_of(play)["Russian II"] == ("1i", "1i 1m")
    assert play.send("russia", f"losses at Ulm: 2i from II, {total - 2}i from I") == []
    assert report_of(play)["Russian II"] == ("2i", "1m")
    assert "cannot bear" in play.send("russia", "shift 1 infantry loss from I to II")[0]
    assert "The totals stand" in play.send("russia", "losses at Ulm: 1m from II")[0]
    assert "Russian II" not in report(play, "austria")


@pytest.mark.parametrize(
    ("force", "row"),
    [
        ("I 10i", "Russia loses "),
        ("Bavarian I 10i", "Bavaria loses "),
        ("I 5i; Bavarian I 5i", "Russia and Bavaria lose "),
    ],
)
def test_losses_are_reported_for_the_nations_that_fought(force, row):
    play = battle(f"force: {force}\nusual plan")
    while play.state.fight:
        play.skip()
    result = " ".join(report(play).split()).partition("Result:")[2]
    assert f". {row}" in result
    assert ("Russia's status" in result) == ("Bavarian" in force)


def test_a_force_that_dies_before_its_morale_is_gone_is_not_said_to_have_lost_it():
    play = battle("force: I 1i\nusual plan")
    assert "WIPED OUT" in report(play) and ": BREAKS" not in report(play)
