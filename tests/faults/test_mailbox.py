"""The IMAP server misbehaves."""

from functools import partial

import pytest

from adjudicator.daemon import home
from adjudicator.mail.transport import open_inbox
from adjudicator.store.tables import MailRow
from support.club import rewritten
from support.command import until
from support.forking import judging
from support.promises import assert_fought_once, assert_nothing_lost, rows, to_the_brink


def test_the_running_judge_comes_back_after_each_hang_up(club, servers):
    club.tick_to_today()
    club.new()
    with judging(club.home.path):
        for seat in club.waiting:
            club.put(club.draft(seat, "declare war on Baden"))
            until(lambda seat=seat: club.collect() is not None and "Baden" in club.last(seat))
            servers.hang_up("imap")
    club.run()
    assert club.status["call"] == "land" and len(club.entries("closed")) == 1
    assert_nothing_lost(club)


def test_no_deadline_fires_while_the_server_stalls_and_grace_follows(club, servers, monkeypatch):
    club.new(deadline="1h", grace="1h", late="fallback")
    club.put(club.draft("prussia", "declare war on Baden"))
    club.tick(hours=3)
    with monkeypatch.context() as patch:
        patch.setattr(home, "open_inbox", partial(open_inbox, timeout=0.3))
        servers.stall("imap")
        (error,) = club.daemon.once().errors
    assert "timed out" in error and not club.entries("FellBack")
    servers.stall("imap", stalled=False)
    club.run()
    assert club.waiting == ["russia", "britain"]
    club.wait(minutes=61)
    assert club.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Baden"]
    assert_nothing_lost(club)


def test_a_renumbered_mailbox_is_read_again_and_nothing_is_judged_twice(club, servers):
    club.new()
    chits = to_the_brink(club)
    club.post(club.draft("britain", "press to Russia: courage"))
    club.post(chits[0])
    servers.change_uidvalidity()
    assert club.run() == []
    club.post(chits[1])
    assert_fought_once(club)
    assert len(rows(club, MailRow)) == 6
    assert_nothing_lost(club)


@pytest.mark.parametrize("filter_adds", [{}, {"X_Spam_Flag": "no"}])
def test_mail_in_the_junk_folder_counts_and_only_once_when_it_is_moved_out(club, servers, filter_adds):
    club.new(deadline="1h", grace="0s", late="fallback")
    mail = club.draft("prussia", "declare war on Baden\nroll 2d6 for luck")
    club.put(mail, servers.junk)
    club.wait(minutes=61)
    assert club.entries("Revealed")[0]["data"]["orders"]["prussia"] == ["declare war on Baden"]
    servers.owner.select_folder(servers.junk)
    servers.owner.delete_messages(servers.owner.search())
    servers.owner.expunge()
    assert club.post(rewritten(mail, **filter_adds)) == [] and len(club.entries("roll")) == 1
    assert_nothing_lost(club)
