"""Sealed means sealed."""

import base64
import logging

import pytest

from adjudicator.judge import api
from support.club import LIST
from support.prepared import prepared

MARKER = "walnutgrove"

game = prepared(lambda club: club.new())


def places_showing(club, marker, caplog, but):
    """Everywhere that the marker can be found, other than in one seat's own mail."""
    found = [
        each.to
        for each in club.letters
        if each.to != f"{but}@example.org" and marker in f"{each.subject} {each.text} {each.html}"
    ]
    found += [f"export for {seat}" for seat in (None, "russia", "britain") if marker in club.export(seat)]
    questions = ("status", "history", "search log", "mails", "show state")
    found += [each for each in questions if marker in api.ask(club.host, "g", each, "russia")]
    found += ["log"] * (marker in caplog.text) + ["status"] * (marker in str(club.status))
    forms = [marker.encode(), *(base64.b64encode(b"x" * n + marker.encode())[4:-4] for n in range(3))]
    files = [file for file in club.home.path.rglob("*") if file.is_file()]
    assert any(file.suffix == ".db" for file in files)
    return found + [file.name for file in files if any(form in file.read_bytes() for form in forms)]


def test_a_sealed_order_shows_nowhere_before_its_reveal_and_a_plan_nowhere_after(club, caplog):
    caplog.set_level(logging.DEBUG)
    club.new(list_address=LIST)
    receipt = club.send(
        "prussia",
        f"pass\nland:\n2 I at {MARKER} => Ulm\nattack Russia at Ulm, clear\ndone\n"
        f"tactics: assault\nplan: hide in the hazelcopse\nforce: {MARKER} 4i\nforce: nonsense {MARKER}",
    )
    assert MARKER in receipt and "hazelcopse" in receipt
    club.send("russia", "pass")
    for who in ("russia", "britain", "moderator"):
        club.send(who, "status\nhistory\nlog\nmails\nsearch log Ulm")
    assert places_showing(club, MARKER, caplog, but="prussia") == []

    club.send("britain", "pass")
    club.send("prussia", "ignore 1")
    club.send("russia", "probe")
    assert club.entries("Won") and LIST in places_showing(club, MARKER, caplog, but="prussia")
    club.send("russia", "why roll 1\nresend")
    assert places_showing(club, "hazelcopse", caplog, but="prussia") == []


def test_private_events_and_hidden_rolls_reach_only_their_seat(club):
    club.new(list_address=LIST)
    club.send("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics: assault")
    club.all_send("pass\ntactics: probe")
    assert [each.to for each in club.letters if "Spied" in each] == ["prussia@example.org"]
    assert (
        club.entries("Spied", "prussia") and not club.entries("Spied", "russia") and not club.entries("Spied")
    )


def test_the_public_log_does_not_tell_how_many_orders_a_seat_has_sealed(make_club):
    sizes = []
    for orders in ("pass", "declare war on Baden\ndeclare war on Bavaria\nland: pass"):
        club = make_club()
        club.new()
        club.send("prussia", orders)
        sizes.append(len(club.export()))
    assert sizes[0] == sizes[1]


def test_the_homes_secrets_are_for_its_owner_alone(game):
    assert {file.name: file.stat().st_mode & 0o077 for file in game.home.path.iterdir()} == dict.fromkeys(
        (file.name for file in game.home.path.iterdir()), 0
    )


@pytest.mark.parametrize("order", ["declare war on Russia", "2 I => Ulm", "Land: let us talk"])
@pytest.mark.parametrize("command", ["press to Russia: Happy Christmas!\n", "broadcast\nGood luck"])
def test_orders_below_a_message_that_was_not_ended_go_to_nobody(game, command, order):
    (refusal,) = game.post(game.draft("prussia", f"{command}\n{order}\ndone"))
    assert "Nothing was sent" in refusal and refusal.to == "prussia@example.org"
    game.send("prussia", 'press to Russia\n"declare war on Britain"\ndone')
    assert "declare war on Britain" in game.last("russia")


def test_a_complaint_runs_on_to_the_next_order_and_no_further(game):
    game.send("prussia", "dispute 2: The settings are wrong.\nWe voted for 2d.\ndeclare war on Russia")
    assert "We voted for 2d" in game.last("russia") and "war on Russia" not in game.export()
    assert "prussia" not in game.waiting


def test_a_conditional_roll_inside_a_sealed_text_is_only_a_part_of_it(game):
    game.post(game.draft("prussia", "escrow\naddress Russia\naddress Britain"))
    receipt = game.send("russia", "I march on Vienna.\nroll 2d6 if they resist\ndone\nroll 1d6 for luck")
    assert "if they resist" in receipt and "resist" not in game.export()
    assert not game.entries("roll")
    game.send("russia", "ready")
    game.send("britain", "pass")
    assert "No dice were thrown" in receipt and not game.entries("roll")
    assert "roll 2d6 if they resist" in game.last("prussia")


def test_an_order_below_a_list_of_cards_is_no_card(game):
    first = game.send("prussia", "shuffle cup: red, blue,\ngreen, white\nland: attack Russia at Ulm, clear")
    second = game.send("russia", "shuffle tin: A, B\ndeclare war on Baden,")
    assert "not before: shuffle cup: red, blue, green, white Added" in first
    assert "not before: shuffle tin: A, B Added" in second
    assert "Ulm" not in game.export() and "Baden" not in game.export()
