"""Dice are exact or not thrown, and every refusal offers lines that work."""

import pytest

from adjudicator.audit.verify import verify
from support.club import LIST
from support.depth import sample


@pytest.fixture
def game(club):
    club.new(list_address=LIST)
    return club


def thrown(game):
    return [
        (len(roll["faces"]), roll["sides"], sum(change for _, change in roll["modifiers"]))
        for roll in game.entries("roll")
    ]


def first_offer(letter):
    below = "\n".join(map(str.strip, letter.text.splitlines())).partition("send it:")[2]
    return below.strip().partition("\n\n")[0]


TWO_READINGS = [
    ("roll d66 for the event", [(1, 6, 0)] * 2),
    ("roll 2d6 for the ambush, hidden from Russia", [(2, 6, 0)]),
    ("roll 2d6 +1 leader -2 river for the assault on Ulm", [(2, 6, -1)]),
    ("roll 2d6 for Ulm, +1 for the leader", [(2, 6, 1)]),
    ("roll 2d6 for Ulm\n+1 leader\n-2 river", [(2, 6, -1)]),
    ("roll 2d6 plus 2 for Ulm", [(2, 6, 2)]),
    ("roll 2d6 1d10 for the storm", [(2, 6, 0), (1, 10, 0)]),
    ("roll 1d6 for Ulm and 1d6+1 for Linz", [(1, 6, 0), (1, 6, 1)]),
    ("roll 2d6+1d4", [(2, 6, 0), (1, 4, 0)]),
    ("roll 1d6 - 2 corps foraging at Ulm", [(1, 6, -2)]),
    ("roll 1d6 for each of 3 corps", [(1, 6, 0)] * 3),
    ("roll 1d6x2 for gold", [(1, 6, 0)] * 2),
    ("roll a d6 for Minsk and another for Kiev", [(1, 6, 0)] * 2),
    ("roll 2d6 for Minsk, one for Kiev and the same for Riga", [(2, 6, 0)] * 3),
    ("roll 1d6 for Minsk\nand again for Kiev", [(1, 6, 0)] * 2),
    ("roll 1d6 for both corps", [(1, 6, 0)] * 2),
    ("roll 3 d6 for forage", [(3, 6, 0)]),
    ("roll two dice for the weather", [(2, 6, 0)]),
    ("roll a ten-sided die for Ulm and another for Linz", [(1, 10, 0)] * 2),
    ("roll 2d6 if they resist", [(2, 6, 0)]),
    ("roll 1d8 for Ulm\n\n1d6 - 2 corps at Linz", [(1, 8, 0), (1, 6, -2)]),
]
ONE_READING = [
    ("roll 1d6 for Ulm\n\n1d6 for Linz\n\n1d6 for Graz", [(1, 6, 0)] * 3),
    ("roll:\n- 1d6 for Ulm\n- and 1d8 for Linz", [(1, 6, 0), (1, 8, 0)]),
    ("#S 10\n#C the battle of the three\nemperors, second round\n#D 2\n#R 3", [(2, 10, 0)] * 3),
    ("roll 1d6 3 times for forage", [(1, 6, 0)] * 3),
    ("Could you roll 2d6+1 for the 3-1 attack on D4?", [(2, 6, 1)]),
    ("roll 1d6 to see if it rains", [(1, 6, 0)]),
    ("Sorry, I didn't have time.\nroll 2d6 for Ulm\nIf it rains, so be it.", [(2, 6, 0)]),
]
IN_DOUBT = [
    "roll 4dF",
    "roll for the weather",
    "If Russia stands:\nroll 2d6 for Ulm",
    "Don't roll this yet\nroll 2d6 for Ulm",
    "roll 2d6 for Ulm\nbut only if he stands",
    "roll 2d6 for Ulm\n\nP.S. Never mind, he withdrew.",
    "~roll 2d6 for Ulm~",
    "roll 1d6 for Ulm\nand for the other one\n1d6 for Linz",
    "I need you to roll 2d6 for Ulm",
    "#S 10\n\nthat is, ten sides\n\n#D 2",
    "#S 6\n#D 2\n#C Ulm\n#S 6\n#D 2\n#C Linz",
    "#S 10\n#C Ulm #D 2",
]
OFFERS = [
    ("roll 4d6 drop lowest", "roll 4d6 keep best 3"),
    ("roll 4d6 for the general, drop the highest", 'roll 4d6 keep lowest 3 for "the general"'),
    ("roll 3 d6 for forage", "roll 3d6 for forage"),
    ("roll 2d6/2 for forage", ""),
    ("roll the dice", ""),
]


def test_a_request_with_two_readings_is_not_thrown_and_the_offer_works(game):
    for mail, _ in (cases := sample(TWO_READINGS, 2)):
        refusal = game.send("prussia", mail)
        assert "No dice were thrown" in refusal and "Prussia rolls" not in refusal, mail
        game.send("prussia", first_offer(refusal))
    assert thrown(game) == [dice for _, offered in cases for dice in offered]


def test_a_request_with_one_reading_is_thrown_whole(game):
    for mail, _ in (cases := sample(ONE_READING, 2)):
        game.send("prussia", mail)
    assert thrown(game) == [dice for _, wanted in cases for dice in wanted]


def test_dice_that_are_in_doubt_are_neither_thrown_nor_passed_over(game):
    for mail in sample(IN_DOUBT, 2):
        assert "NOT DONE" in game.send("prussia", mail), mail
    assert not thrown(game)


def test_an_offer_is_made_of_the_request_and_never_of_an_example(game):
    for mail, offer in (cases := sample(OFFERS, 2)):
        refusal = game.send("prussia", mail)
        assert "No dice were thrown" in refusal and first_offer(refusal) == offer
        if offer:
            game.send("prussia", offer)
    assert len(thrown(game)) == sum(bool(offer) for _, offer in cases)


def test_a_move_below_a_roll_is_no_roll(game):
    game.all_send("pass")
    game.send("prussia", "roll 1d6 for Ulm\nD4 -> E5\ndone")
    assert thrown(game) == [(1, 6, 0)] and "D4 -> E5" in game.export()


def test_a_modifier_reads_as_it_is_spoken(game):
    told = game.send("prussia", "roll 1d6-1 for Kiev")
    (face,) = game.entries("roll")[0]["faces"]
    assert f"{face}, minus 1 = {face - 1}" in told


def test_closing_a_dice_log_lets_its_secret_draws_be_checked(make_club):
    host = make_club(users=["*@example.org"])
    host.confirmed("ann", "shuffle cup: A, B, C\ndraw 2 from cup")
    (log,) = host.send("ann", "close dice log").parts("application/x-ndjson")
    assert len(verify(log.decode()).claims.rolls.hidden) == 2
    assert "write a new mail" in host.send("ann", "roll d6")


def test_a_misspelt_line_opens_no_escrow(game):
    for line, meant in (
        ("adress Russia", "address Russia"),
        ("mail to Russia", "mailto Russia"),
        ("cc: Russia", "address Russia"),
    ):
        assert f'a slip for "{meant}"' in game.send("prussia", f"escrow\naddress Prussia\n{line}")
    assert not game.entries("EscrowOpened")
