"""On a group's own board, what the rules publish of a ledger is published, and nothing else is."""

import pytest

from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
from adjudicator.games.empires_in_arms.own.publishing import Published

POSITION = 'month = "March 1806"\nphase = "economic"\n[free_states]\nSpain = ["Portugal"]'


def accounts(text):
    play = Play(RULESET, {"position": "file", "stand_ins": "use"}, files={"file": POSITION})
    return play, play.send("spain", f"{text}\ndone")


def published(text):
    play, problems = accounts(text)
    assert problems == []
    play.skip()
    return [line for event in play.events() if isinstance(event, Published) for line in event.orders["spain"]]


@pytest.mark.parametrize(
    ("line", "public"),
    [
        ("40/20 (printed) + 3/2 (a minor) + 4 (trade) = 47/22", "income: 47/22"),
        ("Income: 32/16 + 14 = 46/16", "income: 46/16"),
        ("taxes $32/16 + $6 American trade + $8 British trade - 5 (loss) = $41/16", "income: 41/16"),
        ("Portugal: 4/3 x2 = 8/6", "income of Portugal: 8/6"),
        ("Total income is 47/22", "income: 47/22"),
        ("We collect $47 and 22 manpower", "income: 47/22"),
        ("Building 2 ships at Cadiz", "lay down 2 ships at Cadiz"),
        ("2 ships laid down in Ferrol ($20)", "lay down 2 ships at Ferrol"),
        ("Income 47/22, saved $13 from last quarter", "income: 47/22"),
        ("Building 2 ships at Cadiz ($20), leaving $7 in the treasury", "lay down 2 ships at Cadiz"),
        ("Levies: all guerrillas stand down", "announce: Levies: all guerrillas stand down"),
        ("The Kingdom of the Two Sicilies is formed.", "form the Kingdom of the Two Sicilies"),
        ("We enlarge the Kingdom of Italy with Romagna", "enlarge the Kingdom of Italy with Romagna"),
    ],
)
def test_public_lines_are_published(line, public):
    assert published(line) == [public]


@pytest.mark.parametrize(
    "line",
    [
        "12/8 (infantry) + 15/2 (cavalry) = 27/10",
        "maintenance $9 (6 corps, 1 fleet, 2 depots)",
        "upkeep of ships $5",
        "lend $10 to Austria for the war on France",
        "private: next year I form Poland and need ships",
    ],
)
def test_spending_stays_private(line):
    assert published(f"income: 47/22\n{line}") == ["income: 47/22"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("40/20 + 3/2 = 43/22", '"income: 43/22"'),
        ("40/20 printed\n3/2 Sardinia\nTotal 43/22", "looks like income"),
        ("$30 goes on three more ships, Cadiz I think", "New ships are public"),
        ("Income 8/4 for Portugal", "may limit the order"),
        ("lend $10 to Austria for the war, if she fights", "may limit the order"),
        ("My cossack levy comes back at Kiev", "Levies and new states are public"),
    ],
)
def test_a_line_that_may_be_public_is_asked_about(text, advice):
    play, problems = accounts(text)
    assert advice in " ".join(problems) and "spain" in play.asks


@pytest.mark.parametrize("private", ["left over: $3", "Bribes $3"])
def test_a_private_line_is_not_joined_to_the_public_one_above(private):
    assert published(f"lay down 2 ships at Cadiz\n{private}") == ["lay down 2 ships at Cadiz"]
