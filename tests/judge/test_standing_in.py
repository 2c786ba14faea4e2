"""The moderator's work made short: loose corrections, proposals, and seats whose players are absent."""

import pytest

from adjudicator.engine import Refused
from adjudicator.judge import api
from support.club import address
from support.prepared import prepared

game = prepared(lambda club: club.new())


@pytest.fixture
def won(game):
    """The entry of a battle that Prussia has won in call 3."""
    game.all_send("pass")
    game.send("prussia", "attack Russia at Ulm, clear")
    game.all_send("probe")
    return game.entries("Won")[0]["n"]


def offered(letter):
    return letter.text.partition("send it:")[2].strip().splitlines()[0]


def test_redo_takes_an_entrys_number(game, won):
    game.send("moderator", f"redo {won} with terrain = forest because Ulm is wooded")
    assert "resolves call 3 again" in game.last("russia") and game.state("points.russia") == 1


def test_a_rewind_to_an_entry_is_only_offered(game, won):
    answer = game.send("moderator", f"rewind to {won} because the mail was forged")
    assert offered(answer) == "rewind to 3 because the mail was forged" and not game.entries("Moderated")


@pytest.mark.parametrize(
    "line", ["extend by 2 days, Russia is ill", "extend 2 days for Russia because Russia is ill"]
)
def test_an_extension_in_other_words_is_offered_as_it_works(game, line):
    game.send("moderator", offered(game.send("moderator", line)))
    assert "extends call 1 by 2 days" in game.last("britain") and "Reason: Russia is ill." in game.last(
        "britain"
    )


def test_orders_that_run_on_from_the_reason_are_not_published(game):
    answer = game.send(
        "moderator", "orders for Russia because he said declare war on Baden\nland: pass\ndone"
    )
    assert "may hold an order" in answer and "Baden" not in game.export()


def test_several_seats_fall_back_by_one_command(game):
    game.send("moderator", "fall back for Britain and Russia because they are silent")
    assert "Prussia, your call: land" in game.send("prussia", "pass")


def test_a_bare_field_is_given_its_path(game):
    game.send("moderator", "adjust russia = 4 because it is due")
    assert "points.russia = 4 (was 0)" in game.last("russia")


def test_a_dispute_without_a_number_is_offered_one(game, won):
    game.send("russia", offered(game.send("russia", "dispute: Prussia won only since Ulm was clear")))
    assert game.entries("Disputed")[0]["data"]["entry"] == won


@pytest.mark.parametrize(
    "line", ["withdraw {}", "withdraw my proposal", "cancel proposal {} because I erred"]
)
def test_a_proposal_can_be_withdrawn_by_the_moderator_alone(club, line):
    club.new(moderator=address("prussia"))
    club.send("prussia", "pause because I say so", club.to("prussia")[0])
    number = club.entries("Proposed")[0]["n"]
    assert "Only the moderator" in club.send("russia", line.format(number))
    club.send("prussia", line.format(number))
    assert "Waiting for agreement: nothing" in club.send("russia", f"agree {number}")
    assert club.entries("ProposalWithdrawn") and not club.status["paused"]


TURN = "orders for Prussia because he phoned\npass\nland:\nI -> Ulm\ndone\ntactics: cordon\ndone"


def test_orders_for_a_seat_take_its_whole_turn(game):
    game.send("moderator", TURN)
    assert "I -> Ulm" in game.last("prussia") and "Ulm" not in game.export()
    game.all_send("pass")
    game.send("russia", "attack Prussia at Jena, clear")
    assert "I -> Ulm" in game.export() and game.waiting == ["russia"]
    assert [each["how"]["prussia"] for each in game.entries("closed")[:2]] == ["moderator"] * 2


def test_a_seats_own_advance_orders_prevail_and_the_moderator_cannot_tell(game):
    game.send("prussia", "land:\nII -> Linz\ndone")
    answer = game.send("moderator", TURN)
    assert "answers call 1, land and tactics for Prussia" in answer
    assert "land I -> Ulm" in answer and "Linz" not in answer
    game.all_send("pass")
    assert "II -> Linz" in game.export() and "Ulm" not in game.export()


@pytest.mark.parametrize(
    ("good", "bad"), [("cordon", "cordn"), ("land:", "lnad:"), ("pass", "pass\nalways cordn")]
)
def test_a_turn_with_a_bad_line_is_not_taken_at_all(game, good, bad):
    assert (
        "Nothing was taken" in game.send("moderator", TURN.replace(good, bad)) and "prussia" in game.waiting
    )


def test_an_absent_seat_falls_back_until_its_next_mail(game):
    game.send("moderator", "let Prussia fall back because he is at sea")
    assert "Any reply of yours ends that" in game.last("prussia")
    game.send("russia", "pass")
    game.send("britain", "pass")
    assert game.waiting == ["russia"] and len(game.entries("FellBack")) == 2
    game.send("prussia", "I am home again.")
    game.send("russia", "pass")
    game.send("britain", "pass")
    game.send("russia", "pass")
    game.send("britain", "pass")
    assert game.waiting == ["prussia"] and len(game.entries("FellBack")) == 2


def test_somebody_must_be_left_to_wait_for(game):
    game.send("moderator", "fall back for Prussia because he is ill\n\nfall back for Russia because so is he")
    assert "No player would be left" in game.send("moderator", "fall back for Britain because why not")
    assert "waits for Russia again" in game.send("moderator", "wait for Russia because he is well")


def test_another_games_list_cannot_be_given_a_seat(game):
    game.new(name="other", list_address=address("list"))
    with pytest.raises(Refused, match="mailing list"):
        game.new(name="third", seats={"prussia": address("list"), "russia": address("russia")})
    with pytest.raises(Refused, match="mailing list"):
        api.moderate(game.host, "g", [f"replace Russia with {address('list')} because he left"])
