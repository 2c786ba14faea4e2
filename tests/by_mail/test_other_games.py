"""Civil War Strategy, State of War and a flowchart, through real mail."""

import pytest

from adjudicator.reports.writer import Writer
from support.club import LIST


@pytest.mark.thorough
def test_civil_war_strategy_is_played_to_its_end_with_a_map_in_each_report(club):
    club.new("civil-war-strategy", ["union", "rebel"], last_turn="4")
    for _ in range(2):
        turn = club.status["turn"]
        for seat in club.waiting:
            club.send(seat, club.advice(seat, "computer"), style="outlook")
        while club.status["call"].startswith("retreat"):
            club.send(club.waiting[0], club.advice(club.waiting[0], "computer"))
        assert club.status["turn"] != turn
    report = club.last("union")
    assert report.parts("image/png")[0].startswith(b"\x89PNG") and 'src="cid:' in report.html
    assert any("As ordered" in letter.html for letter in club.to("union")) and "As ordered" not in report.html
    assert "Washington" in report.text and max(map(len, report.text.splitlines())) <= 72
    for seat in ("union", "rebel"):
        club.send("moderator", f"replace {seat} with computer because the player has had enough")
    assert club.status["finished"] and club.entries("end") and club.entries("roll")


def test_state_of_war_is_played_against_the_computer(club):
    club.new("state-of-war", {"red": "red@example.org", "blue": "computer:quick"}, list_address=LIST)
    first = club.last("red")
    assert first.parts("image/png") and "RI1" in first
    club.send("red", "RI1 -> C3\nbuild infantry at B1")
    assert club.waiting == ["red"] and "C3" in club.last("list") and club.last("red").parts("image/png")
    assert club.send("red", "map").parts("image/png")
    club.send("moderator", "replace red with computer:random because it is hopeless")
    assert club.status["winners"] == ["blue"] and club.entries("end")


def test_a_flowchart_game_has_deadlines_advance_orders_and_a_log(club):
    chart = """
title = "Two Emperors"
seats = ["North", "South"]

[calendar]
last = 2

[[step]]
name = "plot"
choices = ["feint", "strike"]

[[step]]
name = "march"
in_turn = true
"""
    club.new(
        "flowchart",
        ["north", "south"],
        list_address=LIST,
        files={"f": chart},
        flowchart="f",
        deadline="4h",
        grace="0s",
        late="fallback",
    )
    club.send("north", "strike\nmarch:\nGuard => the bridge\ndone")
    assert "bridge" not in club.export("south")
    club.wait(hours=5)
    assert "North strike" in club.last("list") and "Guard => the bridge" in club.last("list")
    club.send("moderator", f"force {club.status['number']} because South is asleep")
    assert club.status["turn"] == "Turn 2" and len(club.entries("FellBack")) == 2


def test_a_games_event_may_share_its_name_with_one_of_the_judges(club):
    club.new("flowchart", ["france", "britain", "austria", "russia"])
    assert Writer("adjudicator.games.flowchart", {}).has("Rolled")
    assert "France rolls" in club.send("france", "roll 2d6 for luck")
