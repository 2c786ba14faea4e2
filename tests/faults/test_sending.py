"""The SMTP server misbehaves."""

import threading
from contextlib import closing

import pytest

from adjudicator.daemon.backlog import retry_letters
from adjudicator.daemon.health import check
from adjudicator.store.tables import LetterRow
from support.promises import assert_fought_once, assert_nothing_lost, copies, rows, to_the_brink

REFUSALS = [
    (451, "RCPT", "4.3.0 Try again later"),
    (452, "DATA", "4.3.1 Out of storage"),
    (421, "MAIL", "4.3.2 Shutting down"),
    (550, "DATA", "5.4.5 Daily user sending quota exceeded"),
    (554, "RCPT", "5.7.1 Relay access denied"),
    (554, "DATA", "5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
    (550, "RCPT", "5.7.0 Konto vorlaeufig gesperrt"),
]


def test_letters_wait_out_each_refusal_and_the_roll_stands(club, servers):
    club.new()
    for mail in to_the_brink(club):
        club.put(mail)
    rolls = []
    for code, at, text in REFUSALS:
        servers.refuse(code, times=100, at=at, text=text)
        for _ in range(2):
            club.daemon.once()
            club.tick(hours=11)
        rolls.append(club.entries("roll"))
        assert len(servers.smtp.faults[at]) < 100 and club.collect() == [], text
        assert {row.state for row in rows(club, LetterRow)} == {"sent", "queued"}, text
        servers.smtp.faults[at].clear()
    club.run()
    assert rolls == [club.entries("roll")] * len(REFUSALS)
    assert_fought_once(club)
    assert_nothing_lost(club)


def test_a_refused_login_is_named_and_the_deadline_runs_from_the_day_it_is_mended(club, servers):
    club.new(deadline="1h", grace="0s", late="fallback")
    for seat in club.waiting:
        club.put(club.draft(seat, "pass"))
    servers.smtp.password = b"changed"
    for _ in range(3):
        (error,) = club.daemon.once().errors
        club.tick(hours=1)
    assert "Login" in error and servers.password not in error
    servers.smtp.password = servers.password.encode()
    club.run()
    club.wait(minutes=50)
    assert club.waiting == ["prussia"] and not club.entries("FellBack")
    club.wait(minutes=15)
    assert club.entries("FellBack")
    assert_nothing_lost(club)


def test_an_address_refused_for_good_holds_up_nobody_and_is_reported(club, servers):
    servers.refuse(550, text="5.1.1 No such user")
    club.new(deadline="1h", grace="0s", late="fallback")
    (failed,) = [row for row in rows(club, LetterRow) if row.state == "failed"]
    assert failed.recipient == "prussia@example.org" and club.to("russia") and club.to("britain")
    assert "A letter to Prussia bounced" in club.last("moderator").subject
    club.wait(minutes=61)
    assert club.waiting == ["prussia"]


def test_a_drop_after_data_sends_the_same_letter_again(club, servers):
    club.new()
    for mail in to_the_brink(club):
        club.put(mail)
    servers.drop_after_data()
    club.daemon.once()
    club.run()
    assert sorted(map(len, copies(club.letters).values()))[-2:] == [1, 2]
    assert_fought_once(club)
    assert_nothing_lost(club)


def test_a_refusal_in_new_words_keeps_every_letter_backs_off_and_fails_health(club, servers):
    servers.refuse(554, times=200, at="DATA", text="5.9.9 Not today")
    with pytest.raises(AssertionError):
        club.new(deadline="1h", grace="0s", late="fallback")
    assert "554 5.9.9" in check(club.home)["causes"][0]
    with club.home.lock("send"), closing(club.home.outbox()) as outbox:
        for _ in range(3):
            club.daemon.sender.send(outbox)
    assert len(servers.smtp.faults["DATA"]) == 196
    club.wait(hours=4)
    club.tick(days=6)
    for _ in range(20):
        club.run()
    assert {row.state for row in rows(club, LetterRow)} == {"queued"} and not club.entries("FellBack")
    servers.smtp.faults["DATA"].clear()
    retry_letters(club.host, [])
    club.run()
    assert check(club.home)["healthy"]
    assert_nothing_lost(club)


def test_one_letter_that_is_always_refused_holds_up_no_other_reader(club, servers):
    servers.refuse(554, at="DATA", text="5.7.1 Looks like spam")
    assert len(club.new()) == 3 and not check(club.home)["healthy"]


def test_queue_retry_ends_a_running_judges_pause(club):
    pause = threading.Thread(target=club.daemon._pause_sending, args=(300,))
    pause.start()
    for _ in range(100):
        retry_letters(club.host, [])
        pause.join(0.2)
    ended = not pause.is_alive()
    club.daemon.stop()
    assert ended
