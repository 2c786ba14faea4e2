"""Dates, lengths, hours, zones and addresses as people type them. The club's day is Monday 1 March 2021."""

from datetime import UTC, datetime, timedelta

import pytest

from adjudicator.engine import Refused
from adjudicator.judge import api
from adjudicator.judge.game.terms import Terms
from support.prepared import prepared

game = prepared(lambda club: club.new())


def absences(game):
    return [
        (each["data"].get("start", "")[:-11], each["data"]["until"][:-4])
        for each in game.entries()
        if each.get("event") in ("Away", "AbsenceBooked")
    ]


@pytest.mark.parametrize(
    ("typed", "start", "until"),
    [
        ("away until 6 Mar 21", "", "Saturday 6 March, 23:59"),
        ("away until 25/3/2021", "", "Thursday 25 March, 23:59"),
        ("I'll be away till 3/25.", "", "Thursday 25 March, 23:59"),
        ("away until tomorrow", "", "Tuesday 2 March, 23:59"),
        ("away until the 9th", "", "Tuesday 9 March, 23:59"),
        ("away until Thurs at 9 p.m.", "", "Thursday 4 March, 21:00"),
        ("away until Monday 8 March, noon", "", "Monday 8 March, 12:00"),
        ("Sorry, I'll be away until Friday because I am at a wedding", "", "Friday 5 March, 23:59"),
        ("away until 8 March, sorry all", "", "Monday 8 March, 23:59"),
        ("away for a week", "", "Monday 8 March, 12:00"),
        ("away from 27 Feb to 4 March", "", "Thursday 4 March, 23:59"),
        ("away from 10 March to 15 March", "Wednesday 10 March", "Monday 15 March, 23:59"),
        ("away 10-15 April", "Saturday 10 April", "Thursday 15 April, 23:59"),
        ("away April 10-15", "Saturday 10 April", "Thursday 15 April, 23:59"),
        ("away from Friday to Monday", "Friday 5 March", "Monday 8 March, 23:59"),
        ("away for two days from 2021-03-10", "Wednesday 10 March", "Friday 12 March, 00:00"),
        ("away on Friday", "Friday 5 March", "Friday 5 March, 23:59"),
    ],
)
def test_an_absence_is_read_as_it_was_meant(game, typed, start, until):
    game.send("britain", typed)
    assert absences(game) == [(start, until)]


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("away until 04/05", "4 May"),
        ("away until Monday 12 March", "that is Friday 12 March"),
        ("away until next Friday", "5 March or 12 March"),
        ("away until April", "not a date"),
        ("away until 31 April", "not a date"),
        ("away until Friday, so pass for me", "send it: away until Friday Copy"),
        ("away for 1m", "months or minutes"),
        ("away from 10 March", "when it ends"),
        ("away from 15 March to 10 March", "NOT DONE"),
    ],
)
def test_an_absence_that_is_unclear_is_asked_about(game, typed, asked):
    assert asked in game.send("britain", typed) and not absences(game)


def test_a_booked_absence_puts_off_deadlines_only_once_it_begins(club):
    club.new(deadline="2d", late="fallback", grace="0s", absence="6d")
    club.send("britain", "away from 2 March to 5 March")
    club.send("russia", "away from 20 March to 23 March")
    assert "2 of 6 days" in club.send("russia", "away from 1 April to 4 April")
    club.wait(days=2, hours=2)
    assert club.waiting == ["britain"]
    club.send("russia", "away from 1 April to 1 April")
    assert "cancel absence from 20 March 2021" in club.send("russia", "cancel absence")
    answer = club.send("russia", "cancel absence from 20 March 2021")
    assert "was to last until Tuesday 23 March" in answer and "April" not in answer
    assert "was to last until Thursday 1 April" in club.send("russia", "away from 1 April to 2 April")
    assert "called off" in club.send("russia", "cancel absence")


@pytest.mark.parametrize(
    ("typed", "days"),
    [("a month", 30), ("by a day and a half", 1.5), ("for 2 more weeks", 14), ("until Saturday", 2)],
)
def test_a_deadline_is_extended_in_words(game, typed, days):
    before = datetime.fromisoformat(game.status["deadline"])
    game.send("moderator", f"extend {typed} because of the holidays")
    assert datetime.fromisoformat(game.status["deadline"]) - before == timedelta(days=days)


@pytest.mark.parametrize(
    "line",
    [
        "extend 1M because he is ill",
        "set deadline to 1m because slow",
        "extend 2m because slow",
        "extend 1m because he is away for a month",
    ],
)
def test_m_is_not_guessed_to_be_minutes(game, line):
    assert "months or minutes" in game.send("moderator", line) and not game.entries("Moderated")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("UTC+2", "14:00 UTC+2"),
        ("GMT-03:30", "08:30 UTC-3:30"),
        ("CEST", "13:00 CET"),
        ("PST", "04:00 PST"),
        ("Eastern Time", "07:00 EST"),
        ("new york", "07:00 EST"),
        ("IST", "Asia/Kolkata"),
    ],
)
def test_a_players_zone_is_taken_or_one_that_fits_is_offered(game, typed, told):
    assert told in game.send("prussia", f"time zone {typed}\nstatus")


def test_a_moderator_sets_the_games_zone(game):
    game.send("moderator", "set zone = America/New_York because we live there")
    assert "sets zone to America/New_York" in game.last("russia")


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [
        ("zone", "EST", "America/New_York"),
        ("skip", "fri-sun", ["friday", "saturday", "sunday"]),
        ("skip", "Saturdays to Monday, wed", ["monday", "wednesday", "saturday", "sunday"]),
        ("hour", "noon", "12:00"),
        ("hour", "9 p.m.", "21:00"),
        ("hour", "12am", "00:00"),
        ("hour", "2130", "21:30"),
        ("deadline", "a week", "7d"),
        ("grace", "half an hour", "30m"),
        ("grace", "30M", "30m"),
    ],
)
def test_settings_as_people_type_them(key, typed, stored):
    assert Terms.model_validate({key: typed}).model_dump(mode="json")[key] == stored


def test_stored_settings_keep_their_meaning():
    terms = Terms.model_validate_json(
        '{"zone": "EST", "hour": "21:00", "deadline": "1m", "skip": ["friday"]}'
    )
    assert (terms.deadline, terms.skip) == (timedelta(minutes=1), ("friday",))
    assert terms.deadline_from(datetime(2027, 7, 6, 12, tzinfo=UTC)) == datetime(2027, 7, 7, 2, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        ('"Lee, Ann" <ann@example.org>', ["ann@example.org"]),
        ("Ann <ann@example.org>; Ann Lee <lee@example.org>", ["ann@example.org", "lee@example.org"]),
        ("ann@example.org lee@example.org;", ["ann@example.org", "lee@example.org"]),
    ],
)
def test_a_players_addresses_are_all_kept_whole(club, typed, addresses):
    club.new(seats={"prussia": typed, "russia": "r@example.org", "britain": "b@example.org"})
    with api.view(club.host, "g") as (game, _):
        assert game.record.holder("prussia").confirmed == addresses


def test_two_addresses_are_refused_where_one_is_wanted(club):
    with pytest.raises(Refused, match="more than one address"):
        club.new(list_address="A <a@example.org>; B <b@example.org>")


def test_lengths_are_echoed_in_words(game):
    assert "deadline=3 days" in game.last("russia")
    assert "by 30 minutes" in game.send("moderator", "extend 30m because he rang")
    assert "sets deadline to 1 minute " in game.send("moderator", "set deadline to 1 min because we hurry")


@pytest.mark.parametrize(
    ("line", "offer"),
    [("away next week", "8 March to 14 March"), ("I'm away over the weekend", "6 March to 7 March")],
)
def test_a_week_away_is_offered_by_its_days(game, line, offer):
    assert f"away from {offer}" in game.send("prussia", line) and not absences(game)
    game.send("prussia", f"away from {offer}")
    assert absences(game)[0][1].endswith(f"{offer.partition(' to ')[2]}, 23:59")
