"""A keyed reply counts though it looks automatic, or comes from its address without the plus tag."""

import pytest

FORWARDED = {"Auto_Submitted": "auto-generated", "Resent_From": "<judge@example.net>"}
UNDELIVERED = {"Subject": "Undelivered orders, second try"}


@pytest.mark.parametrize("headers", [UNDELIVERED, FORWARDED], ids=["subject", "forwarder"])
def test_a_keyed_reply_that_only_looks_automatic_counts(club, headers):
    club.new()
    letters = club.post(club.draft("prussia", "declare war on Russia", **headers))
    assert [each.to for each in letters] == ["prussia@example.org"]
    assert "declare war on Russia" in letters[0] and "prussia" not in club.waiting


@pytest.mark.parametrize(
    "headers",
    [
        {**FORWARDED, "Auto_Submitted": "auto-replied"},
        {**FORWARDED, "From": "server@example.net"},
        {"Subject": "Automatic reply: [g]"},
    ],
    ids=["a responder's mark", "another sender", "a responder's subject"],
)
def test_a_key_does_not_make_a_machines_mail_count(club, headers):
    club.new()
    assert club.post(club.draft("prussia", "pass", **headers)) == []
    assert "prussia" in club.waiting


def test_a_bounce_known_only_by_its_subject_is_still_noted(club):
    club.new()
    club.post(club.draft("prussia", "No such user.", From="server@example.net", Subject="Undeliverable: [g]"))
    assert "prussia@example.org" in club.last("moderator") and "prussia" in club.waiting


SEATS = {"prussia": "ann+games@example.org", "russia": "ann+east@example.org", "britain": "bob@example.org"}


@pytest.mark.parametrize(
    ("seat", "sender"), [("prussia", "ann@example.org"), ("britain", "bob+x@example.org")]
)
def test_a_keyed_reply_counts_with_a_plus_tag_taken_off_or_put_on(club, seat, sender):
    club.new(seats=SEATS)
    letters = club.post(club.draft(sender, "pass", club.last(SEATS[seat])))
    assert [each.to for each in letters] == [SEATS[seat]]
    assert set(club.waiting) == set(SEATS) - {seat}


def test_a_held_mail_is_confirmed_from_the_address_without_its_tag(club):
    club.new(seats=SEATS)
    (asked,) = club.post(club.draft("ann+east@example.org", "pass", club.last(SEATS["prussia"])))
    assert "not one of your addresses" in asked and "prussia" in club.waiting
    club.post(club.draft("ann@example.org", asked.code, asked))
    assert "prussia" not in club.waiting


def test_the_yes_to_an_invitation_answers_nothing_else(club):
    club.new()
    club.send("prussia", "declare war on Bdaen")
    club.send("prussia", club.send("prussia", "change address to new@example.net").code)
    answer = club.send("new@example.net", "Yes, thanks!")
    assert "counts yet" not in answer and "prussia" in club.waiting
    assert "declare war on Baden" in club.send("new@example.net", "declare war on Baden")


def test_a_judge_that_polls_seldom_still_finds_a_seat_late(make_club):
    club = make_club(poll="6h")
    club.new(deadline="1h", grace="8h", late="fallback")
    for _ in range(3):
        club.tick(hours=6)
        club.run()
    assert club.entries("closed")
