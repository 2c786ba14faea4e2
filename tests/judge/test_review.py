"""An answer that was not exact closes no call until its author has had time to see the receipt."""

import pytest

from adjudicator.mail.transport import TransportError
from adjudicator.mail.transport.maildir_outbox import MaildirOutbox
from support.prepared import prepared

CHATTY = "declare war on Bavaria\n\nI will be back on Monday."


@prepared
def last(club):
    """Prussia's is the last answer awaited."""
    club.new()
    club.send("russia", "pass")
    club.send("britain", "pass")


def test_the_call_closes_thirty_minutes_after_the_receipt(last):
    receipt = last.send("prussia", CHATTY)
    assert "Prussia is in" in receipt.subject and "until 30 minutes after" in receipt
    assert "Passed over, as not being orders: I will be back on Monday." in receipt
    assert "All are in. The call closes at Monday 1 March, 12:30" in last.send("moderator", "status")
    last.wait(minutes=29)
    assert (last.status["call"], last.waiting) == ("war", [])
    last.wait(minutes=2)
    assert last.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Bavaria"]


@pytest.mark.parametrize("then", ["ready", "Looks good, thanks", "declare war on Baden instead"])
def test_ready_or_an_exact_answer_closes_it_at_once(last, then):
    last.send("prussia", CHATTY)
    last.send("prussia", then)
    assert last.status["call"] == "land"


@pytest.mark.parametrize("typed", ["Hi all,\n\ndow Bavaria\n\nThanks,\nAnn Test", f"{CHATTY}\nready"])
def test_an_exact_answer_needs_no_review(last, typed):
    last.send("prussia", typed)
    assert last.status["call"] == "land"


def test_a_group_may_do_without(club):
    club.new(review="0s")
    club.all_send(CHATTY)
    assert club.status["call"] == "land"


def test_the_time_runs_from_when_the_server_took_the_receipt(last, monkeypatch):
    def refuse(*_):
        raise TransportError("not now")

    last.put(last.draft("prussia", CHATTY))
    with monkeypatch.context() as patch:
        patch.setattr(MaildirOutbox, "send", refuse)
        for _ in range(2):
            last.daemon.once()
            last.tick(hours=1)
    last.run()
    last.wait(minutes=29)
    assert last.status["call"] == "war"
    last.wait(minutes=2)
    assert last.status["call"] == "land"


def test_a_correction_that_came_in_time_beats_the_timer_that_is_seen_first(last):
    last.send("prussia", CHATTY)
    last.tick(minutes=29)
    last.put(last.draft("prussia", "declare war on Baden instead"))
    last.tick(minutes=10)
    last.run()
    assert last.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Baden"]


def test_advance_orders_under_review_wait_though_their_call_comes_at_once(club):
    club.new()
    club.all_send("pass")
    club.send("russia", "Greetings from a wet week.\nland:\nI corps => Ulm\ndone")
    club.send("prussia", "pass")
    assert (club.status["call"], club.waiting) == ("land", []) and "Ulm" not in club.export()
    club.wait(minutes=31)
    assert club.waiting == ["britain"] and "Ulm" in club.export()


def test_an_order_that_would_be_skipped_is_a_warning_and_under_review(club):
    club.new("state-of-war", ["red", "blue"])
    receipt = club.send("red", "build 20 tanks")
    assert "!! Would be SKIPPED" in receipt and club.waiting == []
    club.send("red", "ready")
    assert club.waiting == ["blue"]


def test_the_moderator_can_force_a_call_under_review(last):
    last.send("prussia", CHATTY)
    last.send("moderator", "force 1 because we are all at the table")
    assert last.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Bavaria"]


def test_chatting_stalls_no_call_past_its_grace(club):
    club.new(deadline="10m", grace="10m")
    club.send("russia", "pass")
    club.send("britain", "pass")
    for number in range(3):
        club.send("prussia", f"{CHATTY} Have a fine week{'!' * number}")
        club.wait(minutes=25)
    assert club.status["call"] == "land"
