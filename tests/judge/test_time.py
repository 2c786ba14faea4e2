"""Deadlines, grace, reminders, absences and deputies, on a clock that the test turns."""

from datetime import UTC, datetime, timedelta

import pytest

from adjudicator.by_mail import clock
from adjudicator.engine import Refused
from adjudicator.judge.game.dates import day_named
from adjudicator.judge.game.terms import Terms
from support import skirmish
from support.club import LIST, SKIRMISH
from support.prepared import prepared

game = prepared(lambda club: club.new())


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize(
    ("settings", "opened", "due"),
    [
        ({"deadline": "90s"}, utc(2027, 3, 1, 12), utc(2027, 3, 1, 12, 1, 30)),
        ({"deadline": "1 day 12 hours"}, utc(2027, 3, 1, 12), utc(2027, 3, 3, 0)),
        ({"deadline": "2d", "skip": "Sat, Sun"}, utc(2027, 3, 5, 12), utc(2027, 3, 9, 12)),
        ({"deadline": "1d", "hour": "9pm"}, utc(2027, 3, 1, 9), utc(2027, 3, 2, 21)),
        ({"deadline": "1d", "hour": "21:00", "skip": "weekend"}, utc(2027, 3, 4, 22), utc(2027, 3, 8, 21)),
        # Paris goes to summer time on 28 March, and back on 31 October.
        (
            {"deadline": "2d", "hour": "21:00", "zone": "europe/paris"},
            utc(2027, 3, 26, 20),
            utc(2027, 3, 28, 19),
        ),
        ({"deadline": "2d", "hour": "21:00", "zone": "Paris"}, utc(2027, 10, 29, 19), utc(2027, 10, 31, 20)),
        ({"deadline": "none"}, utc(2027, 3, 1), None),
    ],
)
def test_deadline(settings, opened, due):
    terms = Terms.model_validate(settings)
    assert terms.deadline_from(opened) == due
    assert Terms.model_validate_json(terms.model_dump_json()) == terms


def test_a_daily_game_keeps_its_hour_whether_calls_close_early_or_late():
    terms, last = Terms.model_validate({"deadline": "24h", "hour": "21:00"}), utc(2027, 3, 1, 21)
    assert terms.deadline_from(utc(2027, 3, 1, 9), last) == utc(2027, 3, 2, 21)
    assert terms.deadline_from(utc(2027, 3, 1, 21, 5), last) == utc(2027, 3, 2, 21)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"deadline": "3"}, "72h"),
        ({"zone": "Europe/Parris"}, "Europe/Paris"),
        ({"late": "skip"}, "fallback"),
        ({"dedline": "3d"}, "deadline"),
        ({"hour": "25:00"}, "hour"),
    ],
)
def test_a_bad_setting_is_explained(club, setting, cause):
    with pytest.raises(Refused, match=cause):
        club.new(**setting)


@pytest.mark.parametrize(
    ("text", "day"),
    [("2027-03-09", 9), ("9 March", 9), ("Mar 9th, 2027", 9), ("Friday", 5), ("Friday 12 March", 12)],
)
def test_dates_as_people_write_them(text, day):
    assert day_named(text, utc(2027, 3, 1).date()) == utc(2027, 3, day).date()


def test_each_player_reads_times_in_his_own_zone(club):
    club.new(zone="Europe/Paris")
    assert "Thursday 4 March, 13:00 CET" in club.last("russia")
    club.send("russia", "time zone America/New_York")
    assert "Thursday 4 March, 07:00 EST" in club.send("russia", "status")


def test_a_late_seat_is_reminded_before_and_after_once_each_and_then_waited_for(club):
    club.new(list_address=LIST, deadline="8h", remind="2h", grace="4h", digest="off")
    club.send("prussia", "pass")
    letters = club.wait(hours=24) + club.run()
    assert [each.subject.split(": ", 1)[1] for each in club.to("britain", letters)] == [
        "Reminder: Britain is awaited",
        "Britain is overdue",
        "Britain is late",
    ]
    assert not club.to("prussia", letters) and "force 1" in club.last("moderator")
    assert "Britain is late with war" in club.last("list")
    assert club.last("list").subject.endswith("Russia and Britain are late")
    club.send("russia", "pass")
    club.send("britain", "declare war on Baden")
    assert "declare war on Baden" in club.last("list")


def test_each_awaited_seat_is_named_with_its_own_heading(club, monkeypatch):
    asks = {"prussia": skirmish.land_ask(), "russia": skirmish.tactics_ask("Ulm", None)}
    monkeypatch.setattr(skirmish.War, "ask", lambda *_: asks)
    club.new()
    assert "Waiting for Prussia: land, and for Russia: tactics at Ulm (call 1)" in club.last("russia")
    assert "Waiting for Prussia: land (call 1)" in club.send("russia", "assault")


def test_with_fallback_the_default_stands_in_after_grace_and_the_report_says_so(club):
    club.new(list_address=LIST, deadline="4h", grace="4h", late="fallback")
    club.send("prussia", "pass")
    club.send("russia", "declare war on Baden\ndeclare war on Orussia")
    club.wait(hours=6)
    assert club.status["call"] == "war"
    club.send("prussia", "declare war on Bavaria")
    club.wait(hours=3)
    report = club.last("list")
    assert "Britain sent no answer in time" in report and "Prussia sent no" not in report
    assert "Prussia declare war on Bavaria Russia declare war on Baden Britain pass" in report
    assert club.status["call"] == "land"


def test_mail_that_reached_the_server_in_time_beats_a_deadline_that_the_judge_sees_late(club):
    club.new(deadline="1h", grace="0s", late="fallback")
    club.inbox.add(club.draft("prussia", "declare war on Baden"))
    club.now += timedelta(days=2)
    clock.tick(club.host)
    assert club.status["call"] == "war"
    club.run()
    assert club.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Baden"]


def test_grace_follows_the_end_of_an_outage(club):
    club.new(deadline="1h", grace="4h", late="fallback")
    club.now += timedelta(days=3)
    club.run()
    club.wait(hours=3)
    assert club.status["call"] == "war"
    club.wait(hours=2)
    assert club.status["call"] == "land"


@pytest.mark.parametrize("first_comes", ["at the deadline", "in the grace"])
def test_each_outage_earns_its_grace(club, first_comes):
    club.new(deadline="1h", grace="4h", late="fallback")
    if first_comes == "in the grace":
        club.wait(minutes=61)
    for hours in (3, 72, 3):
        club.tick(hours=hours)
        club.run()
        club.wait(minutes=230)
        assert club.waiting == ["prussia", "russia", "britain"] and club.status["call"] == "war"
    club.wait(minutes=11)
    assert club.status["call"] == "land"


def test_a_machine_that_keeps_sleeping_does_not_put_off_lateness_for_ever(club):
    club.new(deadline="1h", grace="5h", late="fallback")
    for call in ("war", "war", "war", "land"):
        club.tick(hours=6)
        club.run()
        assert club.status["call"] == call


def test_an_outage_at_a_deadline_that_an_absence_put_off_earns_its_grace(club):
    club.new(deadline="1h", grace="1h", late="fallback")
    club.send("russia", "pass")
    club.send("britain", "pass")
    club.send("prussia", "away 1d")
    club.wait(hours=24)
    club.tick(hours=5)
    club.run()
    assert club.waiting == ["prussia"] and club.status["call"] == "war"
    club.wait(minutes=61)
    assert club.status["call"] == "land"


def test_a_server_that_keeps_failing_for_a_minute_does_not_put_off_lateness_for_ever(club):
    club.new(deadline="1h", grace="4h", late="fallback")
    for _ in range(6):
        club.wait(minutes=60)
        clock.note_reading(club.host, club.tick(minutes=1), whole=False)
        club.run()
    assert len(club.entries("closed")) == 1


def test_the_deadline_ends_a_hold(club):
    club.new(deadline="4h")
    club.send("prussia", "declare war on Baden\nhold")
    club.send("russia", "pass")
    club.send("britain", "pass")
    club.wait(hours=5)
    assert club.status["call"] == "land" and not club.entries("FellBack")


def test_settle_leaves_time_to_correct_after_the_last_answer(club):
    club.new(settle="30m")
    club.all_send("pass")
    assert "may be corrected until" in club.last("britain")
    club.wait(minutes=20)
    club.send("britain", "declare war on Baden")
    club.wait(minutes=20)
    assert club.status["call"] == "war"
    club.wait(minutes=11)
    assert club.entries("Revealed")[0]["data"]["orders"]["britain"] == ["declare war on Baden"]


def test_a_weekly_digest_names_who_is_awaited(club):
    club.new(list_address=LIST, deadline="none")
    club.send("prussia", "pass")
    club.now += timedelta(days=7)
    (digest,) = club.run() + club.run()
    assert digest.to == LIST and "waiting for Russia and Britain" in digest.subject


def test_a_finished_game_marks_nobody_late(club):
    club.new(months=1, deadline="1h")
    club.all_send("pass\nland: pass")
    club.now += timedelta(days=30)
    assert club.run() == []


def test_an_absence_puts_off_the_deadline_within_its_cap(club):
    club.new(list_address=LIST, deadline="4h", grace="0s", late="fallback", absence="5d")
    assert "5 of 5 days" in club.send("britain", "away until 20 March")
    assert "only one way" in club.send("britain", "away until 3/4")
    club.send("britain", "away until 2 March")
    assert "away until Tuesday 2 March" in club.last("list")
    club.wait(hours=38)
    assert (club.status["call"], club.waiting) == ("war", ["britain"])
    club.wait(hours=3)
    assert club.status["call"] == "land"
    assert "3 of 5 days" in club.send("britain", "away for 4d")


def test_a_deputy_answers_only_while_the_player_is_away(game):
    game.confirmed("prussia", "deputy friend@example.net")
    game.send("friend@example.net", "gladly")
    assert "only while the player is away" in game.send("friend@example.net", "declare war on Russia")
    game.send("prussia", "away for 3d")
    assert "your call: war" in game.last("friend@example.net").subject
    game.send("friend@example.net", "declare war on Baden")
    game.all_send("pass")
    assert game.entries("closed")[0]["how"]["prussia"] == "deputy"
    game.send("prussia", "back")
    game.send("friend@example.net", "pass")
    assert game.waiting == ["prussia"]
    game.send("prussia", "no deputy")
    assert "a deputy and are one no more" in game.last("friend@example.net")


def test_a_deputy_is_asked_when_the_player_is_overdue(club):
    club.new(deadline="4h")
    club.confirmed("prussia", "deputy friend@example.net")
    club.send("friend@example.net", "gladly")
    club.wait(hours=5)
    club.send("friend@example.net", "pass")
    assert club.waiting == list(SKIRMISH[1:])


def test_a_punctual_seat_may_still_correct_during_anothers_grace(club):
    club.new(deadline="1h", grace="2h", late="fallback")
    club.send("prussia", "declare war on Baden")
    club.wait(minutes=90)
    club.send("prussia", "declare war on Bavaria instead")
    club.wait(hours=2)
    assert club.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Bavaria"]
