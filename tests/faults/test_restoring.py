"""The journal on a real IMAP server."""

import shutil
from contextlib import closing

import pytest

from adjudicator.daemon import backups, pages
from adjudicator.mail.transport import TransportError
from support.command import until
from support.forking import exit_code, judging
from support.inprocess import cli
from support.wired import WiredClub


def test_a_running_judge_hands_over_to_its_restored_backup(club, tmp_path, new_database, passphrase):
    club.tick_to_today()
    club.new()
    backups.back_up(club.home, tmp_path / "backup", passphrase)
    backups.restore(tmp_path / "backup", tmp_path / "new", lambda: passphrase, new_database())
    with judging(club.home.path) as old:
        club.put(club.draft("prussia", "roll 6d6 for luck"))
        until(lambda: club.collect() is not None and "luck" in club.last("britain"))
        until(lambda: '"state"' not in cli(club.home.path, "queue", "--json"))
        cli(tmp_path / "new", "run", "--once")
        club.put(club.draft("russia", "roll 6d6 for a second opinion"))
        assert exit_code(old) == 1
    assert len(club.entries("roll")) == 1 and not any("second opinion" in each for each in club.collect())


@pytest.mark.parametrize("post", ["pymap", "dovecot"], indirect=True)
def test_pages_in_parts_come_back_once_the_server_can_be_reached(
    post, tmp_path, new_database, passphrase, monkeypatch
):
    monkeypatch.setattr(pages, "PART_BYTES", 10_000)
    club = WiredClub(tmp_path / "club", post, database=new_database())
    backups.back_up(club.home, tmp_path / "backup", passphrase)
    club.new()
    post.hang_up("imap")
    assert not club.daemon.deliver(club.draft("prussia", "roll 6d6 for luck")).errors
    rolls = club.entries("roll")
    club.home.close()
    shutil.rmtree(club.home.path)
    backups.restore(
        tmp_path / "backup", club.folder / "home", lambda: passphrase, new_database(), lambda: club.now
    )
    club.password_file.write_text("wrong")
    club.open()
    with closing(club.home), pytest.raises(TransportError):
        club.run()
    club.password_file.write_text(post.password)
    club.open()
    with closing(club.home):
        club.run()
        assert club.entries("roll") == rolls and len(rolls) == 1
