"""Drafts and sending, spoken to the board as its scripts would."""

import pytest

from adjudicator.games.civil_war_strategy.page import WarPage
from adjudicator.games.civil_war_strategy.turn import Council


@pytest.fixture
def red(at_home):
    at_home.start("state-of-war", ["red", "blue"], weather="off")
    return at_home.board("red")


@pytest.fixture
def union(at_home):
    at_home.start("civil-war-strategy", ["union", "rebel"])
    return at_home.board("union")


def facts(board):
    return {fact["label"]: fact["value"] for fact in board.shown["resources"]}


def test_a_draft_changes_the_resources_and_the_receipt_but_not_the_game(at_home, red):
    before = at_home.state()
    red.pick("piece:RI1").take("E2", "Move").pick("panel:Build").take("Infantry").take("C2")
    assert red.lines == ["RI1 -> E2", "build infantry at C2"]
    assert (facts(red)["Gold"], facts(red)["Tiles to win"]) == (350, 1)
    assert red.shown["draft"]["notes"][0]["text"] == "RI1 would capture the iron at E2."
    assert red.shown["arrows"][0]["places"] == ["C2", "D2", "E2"]
    assert at_home.state() == before


def test_a_second_move_takes_the_place_of_the_first_and_a_second_purchase_does_not(red):
    red.pick("piece:RI1").take("E2").pick("piece:RT1").take("Upgrade attack").pick("piece:RI1").take("C3")
    red.pick("piece:RT1").take("Upgrade attack")
    assert red.lines == ["RI1 -> C3", "upgrade RT1 attack", "upgrade RT1 attack"]


def test_typed_lines_are_read_as_a_later_mail_would_be(red):
    red.type("Have ri1 walk to E2, and buy a tank").type("RI1 -> C3")
    assert red.lines == ["RI1 -> C3", "build tank"]
    assert red.type("cancel build tank").lines == ["RI1 -> C3"]


@pytest.mark.parametrize("line", ["RI1 -> Z99", "maybe RI2 should fortify", "lovely weather"])
def test_a_line_that_is_not_understood_stays_in_sight_and_holds_up_the_draft(red, line):
    draft = red.type("RT1 -> D1").type(line).shown["draft"]
    assert [entry["line"] for entry in draft["entries"] if entry["problem"]] == [line]
    assert "Nothing was sent" in red.try_to_send()["refused"]


def test_an_order_that_would_be_skipped_is_warned_of_and_needs_no_review(at_home, red):
    assert red.type("RI1 -> J9").shown["draft"]["notes"][0]["caution"]
    assert at_home.state().to_move == "red" and red.send() and at_home.state().to_move == "blue"


def test_standing_orders_are_drafted_sent_and_cancelled(union):
    assert union.type("always retreat anywhere").shown["standing"] == []
    assert union.send().shown["standing"] == ["always retreat anywhere"]
    assert union.shown["header"]["awaited"][0]["you"]
    assert union.type("cancel always retreat anywhere").send().shown["standing"] == []


def test_sending_again_replaces_all_that_was_sent(at_home, union):
    union.type("march 1 to Manassas", "drill 2").send()
    assert (
        union.lines == union.shown["draft"]["sent"] == ["march 1 McDowell to Manassas", "drill 2 McClellan"]
    )
    union.look(lines=["drill 3 Fremont"]).send()
    at_home.board("rebel").look(lines=["pass"]).send()
    armies = at_home.state().armies
    assert (armies[1].city, armies[2].experience, armies[3].experience) == ("washington", 0, 1)


def test_orders_that_came_meanwhile_are_not_replaced_unseen(at_home, union):
    union.type("drill 2")
    at_home.board().type("march 1 to Manassas").send()
    assert "other orders of yours have come in" in union.try_to_send()["refused"]
    assert union.look().send().shown["draft"]["sent"] == ["drill 2 McClellan"]


def test_a_draft_never_goes_to_a_later_call_and_a_repeated_one_counts_once(at_home):
    at_home.start("state-of-war", ["red"], {"blue": "random"})
    board = at_home.board().type("build infantry")
    for _ in range(2):
        assert "refused" not in board.try_to_send(once="0123456789")
    assert "has closed" in board.try_to_send()["refused"]
    assert (at_home.state().round, at_home.state().players["red"].raised["infantry"]) == (2, 3)


def test_a_coming_call_is_answered_ahead_by_clicks(at_home, red):
    blue = at_home.board("blue")
    assert blue.shown["call"] is None
    blue.look(sheet=blue.shown["sheets"][1]["sheet"]).pick("piece:BI1").take("F9").send()
    at_home.board("red").look(lines=["pass"]).send()
    assert (at_home.state().round, at_home.state().units["BI1"].at) == (2, "F9")


def test_a_typed_command_is_answered_and_is_carried_out_once(red):
    assert all(red.ask("click", typed=[word]) == {"command": [word]} for word in ("help", "stauts"))
    assert "would hit BI1" in red.ask("say", typed=["odds RT1 attacks BI1"], once="0123456789")["html"]
    for _ in range(2):
        red.ask("say", typed=["roll 3d20 for luck"], once="0123456789")
    assert red.ask("story", after=0)["html"].count("3d20") == 1


def test_a_form_checks_its_fields(red):
    red.pick("panel:Deals").take("Trade with Blue")
    nothing = {field["name"]: "0" for field in red.menu["form"]["fields"]}
    for wrong, told in (
        ({}, "Give some"),
        ({"give gold": "-1"}, "whole number"),
        ({"ask oil": "x"}, "whole number"),
    ):
        assert told in red.ask("click", path=red.menu["path"], values=nothing | wrong)["refused"]
    assert red.fill(nothing | {"give gold": "100", "ask iron": "20"}).lines == [
        "offer Blue 100 gold for 20 iron"
    ]


@pytest.mark.parametrize(
    "path", [["piece:XX9"], ["place:"], ["nothing"], ["piece:RI1", "Move|J9|J9|", "more"]]
)
def test_a_click_on_what_is_not_there_is_refused(red, path):
    assert "no longer on offer" in red.ask("click", path=path)["refused"]


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"lines": ["a\\nb"]}', b'{"map": -1}', b'{"lines": ["\\ud800"]}']
)
def test_a_request_that_no_page_would_send_is_refused(at_home, red, body):
    assert at_home.client.post(red.address + "look", content=body).status_code == 400


def test_the_sandbox_orders_every_seat_and_changes_nothing(at_home, union, monkeypatch):
    monkeypatch.setattr(WarPage, "sandbox", lambda page: Council())
    before = at_home.state()
    union.look(sandbox={}, stage="Armies").pick("piece:1").take("Manassas").pick("piece:23").take("Tullahoma")
    assert union.shown["sandbox"]["acting"] == "rebel" and len(union.shown["arrows"]) == 2
    assert "1 McDowell marches" in union.ask("resolve")["html"]
    after = union.ask("map", resolved=True)["pieces"]
    assert (after["1"]["place"], after["23"]["place"]) == ("manassas", "tullahoma")
    assert "Nothing was sent" in union.try_to_send()["refused"] and at_home.state() == before
