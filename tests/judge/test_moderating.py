"""The moderator's commands, and explanations from the log."""

import re

import pytest

from adjudicator.engine import Refused
from adjudicator.judge import api
from support import skirmish
from support.club import LIST
from support.prepared import prepared

game = prepared(lambda club: club.new(list_address=LIST, deadline="4h", grace="0s", late="fallback"))


def battle(club):
    club.send("prussia", "pass\nland: attack Russia at Ulm, clear")
    club.all_send("pass\nland: pass")
    club.send("prussia", "assault")
    club.send("russia", "probe")


def test_a_command_needs_a_reason_and_a_moderator(game):
    assert "because REASON" in game.send("moderator", "extend 2d")
    game.send("prussia", "pause because I say so")
    assert not game.entries("Moderated")


def test_extend_is_published_with_its_reason_even_if_the_reason_was_wrapped(game):
    game.send(
        "moderator", "extend 2d because Britain's player wrote to say that his\nhouse is flooded\n\nRegards"
    )
    assert "Reason: Britain's player wrote to say that his house is flooded." in game.last("list")
    game.wait(hours=50)
    assert game.status["call"] == "war"
    game.wait(hours=3)
    assert game.status["call"] == "land"


def test_a_pause_takes_answers_but_stops_the_rules_and_the_clock(game):
    game.send("moderator", "pause because of the holidays")
    game.wait(hours=8)
    game.all_send("declare war on Baden")
    assert game.status["call"] == "war"
    game.send("moderator", "resume because they are over")
    assert game.status["call"] == "land" and not game.entries("FellBack")


def test_force_closes_the_call_it_names_and_a_late_one_does_nothing(game):
    letter = game.last("moderator")
    game.send("prussia", "declare war on Baden")
    game.send("moderator", "force 1 because the others have gone quiet")
    assert game.status["call"] == "land" and "declare war on Baden" in game.last("list")
    assert "Nothing was forced" in game.send("moderator", "process call 1 because I am impatient")
    assert "Nothing was forced" in game.send("moderator", "force land because I am impatient", letter)
    assert game.waiting == ["prussia"]


def test_replace_voids_the_old_players_keys_and_orders(game):
    old = game.send("prussia", "declare war on Baden")
    game.send("moderator", "extend 9d because of the holidays")
    deadline = game.status["deadline"]
    asked = game.send("moderator", "replace Prussia with new@example.net because he has vanished\nBill Smith")
    assert not game.to("new@example.net")
    game.send("moderator", asked.code)
    assert "The moderator (moderator@example.org) invites you" in game.last("new@example.net")
    assert "You no longer play Prussia" in game.last("prussia")
    assert "new@example.net" not in game.export()
    game.send("prussia", "declare war on Russia", old)
    welcome = game.send("new@example.net", "yes")
    assert "your call: war" in welcome.subject and "no order" not in welcome
    assert game.status["deadline"] == deadline
    game.send("new@example.net", "pass")
    game.all_send("pass")
    assert game.entries("Revealed")[0]["data"]["orders"]["prussia"] == []


def test_a_reply_key_alone_hands_nobody_a_seat_or_the_moderators_powers(game):
    length = game.status["log_length"]
    lines = ["appoint thief@example.net because I say so", "eject Russia because I say so"]
    asked = game.send("moderator", "\n\n".join(lines))
    assert all(line in asked for line in lines) and "not done yet" in asked
    assert game.status["log_length"] == length and not game.to("thief@example.net")
    game.send("moderator", asked.code)
    assert [each["data"]["command"] for each in game.entries("Moderated")] == ["appoint", "eject"]
    assert "not done yet" in game.send("moderator", "invite heir@example.net as Russia")


def test_what_a_refusal_says_to_send_works(game):
    for typed in ("pause the game", "unpause", "force because they are slow"):
        offered = re.findall(r'"([^"]+ because [^"]+)"', game.send("moderator", typed).words)[-1]
        assert "NOT DONE" not in game.send("moderator", offered)
    assert [each["data"]["command"] for each in game.entries("Moderated")] == ["pause", "unpause", "force"]
    assert "The moderator closes a call; Prussia, your call" in game.last("prussia").subject


def test_a_refused_command_changes_nothing(game):
    game.send("prussia", "declare war on Baden")
    game.send("moderator", "invite new@example.net")
    length = game.status["log_length"]
    assert "has had its invitation" in game.send(
        "moderator", "replace Prussia with new@example.net because why not"
    )
    assert game.status["log_length"] == length and "declare war on Baden" in game.send("prussia", "status")


def test_orders_for_a_seat_are_logged_as_the_moderators_and_stay_sealed(game):
    game.send("russia", "declare war on Bavaria\ndeclare war on Orussia\nland: pass")
    answer = game.send("moderator", "orders for Russia because he phoned\ndeclare war on Baden\ndone")
    assert "Bavaria" not in answer and "Baden" not in game.last("list") and "Baden" in game.last("russia")
    assert "not awaited" in game.send("moderator", "orders for Russia because I can\npass\ndone")
    game.all_send("pass\nland: pass")
    assert game.entries("closed")[0]["how"]["russia"] == "moderator" and game.status["turn"] == "Month 2"


def test_adjust_is_validated(game):
    assert "clear" in game.send("moderator", "adjust terrain = swamp because it rained")
    offer = game.send("moderator", "adjust Russia's points = 2 because it is due")
    assert "send it: adjust points.russia = 2 because it is due" in offer
    assert 'mean "russia"' in game.send("moderator", "adjust points.rusia = 2 because it is due")
    game.send("moderator", "adjust points.russia = 2; points.britain = -1 because it is due")
    assert game.state("points") == {"prussia": 0, "russia": 2, "britain": -1}
    assert "points.russia = 2 (was 0)" in game.last("list")


def test_a_setting_can_be_changed(game):
    game.send("moderator", "set late = wait because nobody likes defaults")
    game.wait(hours=6)
    assert game.status["call"] == "war"


def test_redo_uses_the_same_orders_and_rolls_and_keeps_what_came_after(game):
    battle(game)
    game.send("britain", "points +2 for a treaty")
    game.send("russia", "declare war on Baden")
    assert game.state("points") == {"prussia": 1, "russia": 0, "britain": 2}
    game.send("moderator", "redo 3 with terrain = forest because Ulm is wooded")
    first, again = game.entries("roll")
    assert (again["again"], again["number"], again["faces"]) == (True, first["number"], first["faces"])
    assert game.state("points") == {"prussia": 0, "russia": 1, "britain": 2}
    assert (game.status["turn"], game.waiting) == ("Month 2", ["prussia", "britain"])
    game.all_send("pass")
    assert game.entries("Revealed")[-1]["data"]["orders"]["russia"] == ["declare war on Baden"]
    game.send("moderator", "end game because we are done")
    assert game.entries("end")


def test_rewind_asks_again_with_fresh_dice_and_erases_nothing(game):
    battle(game)
    before = game.export().splitlines()[:-1]
    game.send("moderator", "rollback to call 3 because the mail was forged")
    assert (game.status["turn"], game.status["call"]) == ("Month 1", "tactics") and game.status["number"] > 6
    assert game.state("points.prussia") == 0
    game.all_send("cordon")
    assert [roll["number"] for roll in game.entries("roll")] == [1, 2]
    assert game.export().splitlines()[: len(before)] == before
    assert "rewinds to call 3" in game.send("russia", "history month 1")


def test_a_moderator_who_plays_needs_another_player_to_agree(club):
    club.new(list_address=LIST, moderator="prussia@example.org")
    call = next(each for each in club.to("prussia") if "your call" in each.subject)
    club.send("prussia", "adjust points.prussia = 9 because I deserve it", call)
    api.moderate(club.host, "g", ["adjust points.prussia = 8 because I deserve it"])
    first, second = (each["data"]["number"] for each in club.entries("Proposed"))
    club.run()
    assert "does not moderate" in club.send("prussia", f"agree {first}", call)
    assert club.state("points.prussia") == 0
    club.send("russia", f"agree {second}")
    assert club.state("points.prussia") == 8 and "Russia agreed" in club.last("list")
    assert "NOT DONE" in club.send("britain", f"agree {second}")


def test_the_command_line_moderates_as_mail_does(game):
    assert "closes call 1" in api.moderate(game.host, "g", ["force war because it is time"])
    with pytest.raises(Refused, match="because REASON"):
        api.moderate(game.host, "g", ["pause"])
    game.run()
    assert "Reason: it is time." in game.last("list")


def test_a_ruling_links_to_its_dispute_and_why_links_to_both(game):
    battle(game)
    entry = game.entries("Won")[0]["n"]
    game.send("russia", f"dispute {entry}: Ulm is a forest")
    number = game.entries("Disputed")[0]["n"]
    assert f"why {entry}" in game.last("moderator")
    assert f"Dispute {number} is still open" in game.send("moderator", "ruling: I will look at the map")
    game.send("moderator", f"ruling on dispute {number}: it is clear on our map")
    assert f"closes dispute {number}, about entry {entry}" in game.last("list")
    why = game.send("britain", f"why {entry}")
    for part in (
        "SK-3",
        "Battle at Ulm",
        "Prussia assault by mail",
        "Ulm is a forest",
        "is clear on our map",
    ):
        assert part in why


def test_search_and_why_show_only_what_the_asker_may_see(game):
    battle(game)
    assert "1 entry found" in game.send("prussia", "search log kind=roll spy")
    assert "0 entries found" in game.send("russia", "search log kind=roll spy")
    assert "that you may see" in game.send("russia", "why roll H1")
    assert "1 entry found" in game.send("russia", "search log seat=Prussia turn=Month 1 kind=won")


def test_mails_shows_arrival_and_fate_but_not_that_advance_orders_exist(game):
    game.send("prussia", "pass\nland: pass")
    game.fresh("russia", "pass")
    theirs = game.send("britain", "mails")
    assert "Prussia reply key in for call 1" in theirs and "held for" not in theirs
    assert "Russia no key held for" in game.send("moderator", "mails")
    assert "advance" not in theirs and "advance" in game.send("prussia", "mails from Prussia")


@pytest.mark.faulty
def test_an_error_in_the_rules_pauses_the_game_and_rerolls_nothing(game, monkeypatch, caplog):
    resolve, seen = skirmish.Battle.resolve, []

    def broken(self, table, answers):
        seen.append(table.roll("Battle at Ulm").faces)
        raise KeyError("walnut")

    monkeypatch.setattr(skirmish.Battle, "resolve", broken)
    battle(game)
    assert game.status["paused"] and "KeyError" in game.last("moderator") and "probe" in game.last("russia")
    assert "walnut" not in caplog.text and not any("walnut" in each for each in game.letters)
    monkeypatch.setattr(skirmish.Battle, "resolve", resolve)
    game.send("moderator", "resume because it is fixed")
    assert game.entries("roll")[0]["faces"] == list(seen[0]) and game.status["turn"] == "Month 2"


def test_a_playing_moderators_mistake_is_told_to_him_and_never_proposed(club):
    club.new(moderator="prussia@example.org")
    letter = club.to("prussia")[0]
    assert "'clear' or 'forest'" in club.send("prussia", "adjust terrain = swamp because it rained", letter)
    assert "because REASON" in club.send("prussia", "extend 2 days", letter) and not club.entries("Proposed")
    club.send("prussia", "adjust terrain = Forest because it is wooded", club.to("prussia")[1])
    assert club.state("terrain") == "clear"
    club.send("russia", f"I agree with {club.entries('Proposed')[0]['n']}, thanks")
    assert club.state("terrain") == "forest"


@pytest.mark.parametrize(
    ("value", "stepped", "outright", "result"), [("+1", "= 32", "= 1", 1), ("-2", "= 29", "to -2", -2)]
)
def test_a_signed_value_is_asked_about_with_both_readings(game, value, stepped, outright, result):
    game.send("moderator", "adjust points.russia = 31 because it is due")
    refusal = game.send("moderator", f"adjust points.russia = {value} because of a mistake")
    offers = [f"adjust points.russia {each} because of a mistake" for each in (stepped, outright)]
    assert all(offer in refusal for offer in offers) and game.state("points.russia") == 31
    game.send("moderator", offers[1])
    assert game.state("points.russia") == result


def test_a_signed_value_in_a_redo_is_worked_out_from_the_value_at_that_call(game):
    game.send("moderator", "adjust points.britain = 5 because it is due")
    battle(game)
    game.send("moderator", "adjust points.britain = 9 because it is due")
    assert "redo 3 with points.britain = 6 because" in game.send(
        "moderator", "redo 3 with points.britain = +1 because it was missed"
    )
    assert game.state("points.britain") == 9


def test_a_plain_yes_to_a_proposal_is_told_the_word_for_it(club):
    club.new(moderator="prussia@example.org")
    api.moderate(club.host, "g", ["adjust points.prussia = 8 because I deserve it"])
    club.run()
    line = f"agree {club.entries('Proposed')[0]['data']['number']}"
    for words in ("yes", "Fine by me"):
        answer = club.send("russia", words)
        assert line in answer and "agree?" in answer.subject and club.state("points.prussia") == 0
    club.send("russia", "declare war on Bavria")
    assert line in club.send("russia", "I agree") and club.state("points.prussia") == 0
    club.send("russia", "agree")
    assert club.state("points.prussia") == 8
    assert "war on Bavaria" in club.send("russia", "yes") and "russia" not in club.waiting
