"""How a seat comes to be the host's, and that it answers first and finally."""

import sys

import pytest

from adjudicator.cli import games
from support.club import SKIRMISH, address
from support.inprocess import cli

PLAYERS = [word for seat in SKIRMISH for word in ("--player", f"{seat}={address(seat)}")]


def new(club, *more, **options):
    club.game = "g"
    words = ["new", "g", "skirmish", "--moderator", "moderator@example.org", *PLAYERS, *more]
    return cli(club.home.path, *words, **options)


def host_seats(club):
    return [entry["data"]["seats"] for entry in club.entries("HostSeats")][-1:]


def test_a_script_is_asked_nothing_and_gets_no_beacon(club):
    assert new(club, typed=["russia"]) == 'g is created. "adjudicator run" sends its first letters.\n'
    assert "beacon" not in club.entries("start")[0] and not host_seats(club)


def test_new_asks_at_a_terminal(monkeypatch):
    typed = iter(["yes", "Tsar"])
    monkeypatch.setattr("typer.prompt", lambda *_, **__: next(typed))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert games._ask_for_host_seat() == ["Tsar"]


@pytest.mark.parametrize("typed", ["Tsar", "Russia@example.org"])
def test_the_flag_takes_a_seat_or_an_address(club, typed):
    assert "test beacon" in new(club, "--host-seat", typed)
    assert host_seats(club) == [["russia"]] and club.entries("start")[0]["beacon"]


def test_a_mistyped_seat_creates_no_game(club):
    assert "rusia" in new(club, "--host-seat", "rusiaa", code=1).lower()
    assert "no games" in cli(club.home.path, "status")


@pytest.mark.parametrize(("setting", "seat", "waits"), [("on", None, True), ("off", "russia", False)])
def test_the_setting_overrides_the_default(club, setting, seat, waits):
    club.new(beacon=setting, host_seat=seat)
    club.send("prussia", "roll d6 for luck")
    assert bool(club.status["beacon"]) == waits != bool(club.entries("roll"))


def test_the_host_is_known_in_a_game_that_is_started_by_mail(make_club, relay):
    club = make_club(beacon=relay.settings, plays_as="Russia@example.org", creators=["moderator@example.org"])
    seats = "\n".join(f"player {seat}={address(seat)}" for seat in SKIRMISH)
    club.confirmed("moderator", f"create g skirmish\n{seats}")
    club.game = "g"
    for seat in SKIRMISH:
        club.post(club.draft(seat, "join"))
    assert host_seats(club) == [["russia"]] and club.entries("beacon")
    assert "answers it first" in club.last("prussia")


def test_a_host_who_plays_in_one_game_is_known_on_taking_a_seat_in_another(club):
    club.new(
        name="first",
        seats={**{seat: address(seat) for seat in SKIRMISH}, "russia": "me@example.org"},
        host_seat="russia",
    )
    club.new()
    assert not host_seats(club)
    club.send(
        "moderator", club.send("moderator", "replace Britain with me@example.org because he has left").code
    )
    club.post(club.draft("me", "yes"))
    assert host_seats(club) == [["britain"]] and club.entries("beacon")


@pytest.mark.parametrize(
    ("who", "words"), [("russia", "I am the host."), ("moderator", "host plays Russia because he does")]
)
def test_a_running_game_takes_up_the_beacon(club, who, words):
    club.new()
    club.send(who, words)
    assert "wait for a beacon" in club.last("prussia") and "TEST BEACON" in club.last("prussia")
    club.send("prussia", "roll d6 for luck")
    assert club.status["beacon"] and host_seats(club) == [["russia"]]


def test_the_others_are_asked_after_the_host_with_its_seal(club):
    club.new(host_seat="britain", deadline="1d", grace="1h", late="fallback")
    assert "you answer first" in club.last("britain")
    assert "answers it first" in club.last("prussia") and "your call" not in club.last("prussia")
    club.send("britain", "declare war on Baden\nhold")
    assert not club.entries("first")
    club.wait(hours=20)
    assert "this answer is final" in club.send("britain", "ready")
    seal = club.entries("first")[0]["seals"]["britain"]
    assert "your call: war" in club.last("prussia") and seal[:16] in club.last("prussia")
    club.wait(hours=20)
    assert club.waiting == ["prussia", "russia"]
    club.send("prussia", "declare war on Britain")
    for change in (
        "declare war on Prussia instead",
        "clear",
        "hold",
        "always cordon",
        "points +1 for nothing",
    ):
        assert "NOT TAKEN" in club.send("britain", change)
    assert "NOT TAKEN" not in club.send("britain", "land:\npass")
    club.send("russia", "pass")
    assert club.entries("Revealed")[0]["data"]["orders"]["britain"] == ["declare war on Baden"]


def test_whoever_answers_before_the_host_is_warned(club):
    club.new(host_seat="britain")
    assert "the host could see it" in club.send("prussia", "declare war on Baden")
    assert club.waiting == ["russia", "britain"]


@pytest.mark.parametrize(
    "how", ["deadline", "force 1 because he is slow", "fall back for Britain because he is away"]
)
def test_a_late_host_costs_the_others_none_of_their_time(club, how):
    club.new(host_seat="britain", deadline="4h", grace="0s", late="fallback")
    club.wait(hours=3)
    if how == "deadline":
        club.wait(hours=2)
    else:
        club.send("moderator", how)
    assert "your call: war" in club.last("prussia")
    club.wait(hours=3)
    assert {"prussia", "russia"} <= set(club.waiting) and club.status["number"] == 1
