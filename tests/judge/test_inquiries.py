"""Questions that change nothing: a game's own, `odds`, and `help` on a term."""

import pytest

from adjudicator.reports.luck import luck_of
from support.prepared import prepared

game = prepared(lambda club: club.new())


def test_an_inquiry_is_answered_to_its_asker_alone_and_not_logged(game):
    game.send("prussia", "status")
    log = game.export("prussia")
    for line in ("how is Russia doing", "How is the Tsar doing?", "map Russia"):
        (letter,) = game.post(game.draft("prussia", line))
        assert "It has 0 points, prussia." in letter and letter.parts("image/png")
    assert game.export("prussia") == log and "prussia" in game.waiting


def test_an_inquiry_with_a_wrong_name_is_mended_and_a_moderator_may_ask(game):
    assert 'mean "how is Russia doing"' in game.send("prussia", "how is Rusia doing")
    assert "0 points, None" in game.send("moderator", "map Russia")


def test_questions_among_moves_are_never_published_and_order_nothing(game):
    game.all_send("pass")
    lines = "I -> Ulm\nodds attack Russia at Jena, forest?\nodds attack Rusia at Jena\nmap Russia\ndone"
    answer = game.send("prussia", lines)
    assert "You would lose at Jena." in answer and "NOT DONE" in answer
    assert game.waiting == ["russia"] and "I -> Ulm" in game.export() and "Jena" not in game.export("prussia")


def test_odds_in_a_line_of_free_text_stay_text(game):
    game.all_send("pass")
    game.send("prussia", "I -> Ulm\nodds 3:1 on the table\ndone")
    assert "odds 3:1 on the table" in game.export()


def test_odds_need_a_seat_and_an_order(game):
    assert "hold none" in game.send("moderator", "odds attack Russia at Ulm, clear")
    assert '"odds attack Russia at Ulm, clear"' in game.send("prussia", "odds")


def test_a_question_beside_orders_is_answered_from_the_position_that_its_writer_had(game):
    game.send("moderator", "set last turn = 1 because we are short of time")
    game.send("russia", "pass\nland: pass")
    game.send("britain", "pass\nland: pass")
    answer = game.send("prussia", "odds attack Russia at Jena, forest\npass\nland: pass")
    assert "The game is over" in answer and "You would lose at Jena." in answer


def test_help_explains_the_terms_of_the_game_and_of_the_judge(game):
    for line, said in [
        ("help cordon", "A thin line of outposts."),
        ("help seals", "commits the judge to your order"),
        ("What is grace?", "overdue, but not yet late"),
        ("help grace", "A setting."),
        ("help terms", "Opening the seals"),
        ("help questoin", 'Did you mean "question"'),
    ]:
        assert said in game.send("prussia", line)


def test_luck_leaves_out_free_rolls_and_parts_those_that_do_not_say_what_was_good(game):
    game.send("prussia", "roll 60d6 for practice")
    assert "rolled nothing yet. Left out: 1 roll" in game.send("russia", "luck")
    game.all_send("pass")
    game.send("prussia", "attack Russia at Ulm, clear")
    game.all_send("probe")
    answer = game.send("prussia", "luck")
    assert "Luckier than Prussia 1 " in answer and "does not say" in answer and "No seat 1 " in answer


@pytest.mark.parametrize(("good", "percentile"), [("low", 100), ("high", 0)])
def test_low_rolls_are_lucky_where_low_was_good(good, percentile):
    roll = {"kind": "roll", "step": 1, "seat": "red", "sides": 6, "faces": [1] * 9, "good": good}
    assert luck_of([roll]).hoped[0].percentile == percentile
