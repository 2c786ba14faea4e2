"""The host's own machine misbehaves: its disk, its clock, or its administrator."""

import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import DBAPIError, OperationalError

from adjudicator.daemon import backups
from support.backups import PASSPHRASE
from support.command import running, until
from support.forking import judging
from support.inprocess import cli
from support.promises import assert_fought_once, assert_nothing_lost, to_the_brink

_DISK_FULL = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE TRIGGER full_disk BEFORE {} FOR EACH STATEMENT EXECUTE FUNCTION full_disk()"""


@contextmanager
def refusing(database, writes):
    """PostgreSQL has no room for these writes. SQLite has none for a new page, or for any change at all."""
    if not database.is_sqlite:
        with database.engine.begin() as connection:
            connection.execute(text(_DISK_FULL.format(writes)))
        yield
        with database.engine.begin() as connection:
            connection.execute(text("DROP FUNCTION full_disk CASCADE"))
        return

    def limit(connection, *_):
        connection.execute("PRAGMA max_page_count=1" if "INSERT" in writes else "PRAGMA query_only=1")

    event.listen(database.engine, "checkout", limit)
    yield
    event.remove(database.engine, "checkout", limit)
    database.engine.dispose()


def no_room_to_grow(database):
    """Small changes still fit, such as counting an attempt."""
    return refusing(database, "INSERT ON papers")


def fails_again_and_again(club):
    for _ in range(6):
        with pytest.raises(OperationalError, match="full"):
            club.daemon.once()


def test_a_full_disk_costs_no_mail_its_attempts(club):
    club.new()
    for mail in to_the_brink(club):
        club.put(mail)
    club.daemon.stop()  # so that it stores the mail, and judges none
    club.daemon.once()
    club.home.close()
    club.open()
    with no_room_to_grow(club.host.database):
        fails_again_and_again(club)
    club.run()
    assert_fought_once(club)
    assert_nothing_lost(club)


def test_a_full_disk_at_a_deadline_does_not_pause_the_game(club):
    club.new(deadline="1h", grace="0s", late="fallback")
    club.tick(minutes=61)
    with no_room_to_grow(club.host.database):
        fails_again_and_again(club)
    club.run()
    assert (club.status["call"], club.status["paused"]) == ("land", False)
    assert_nothing_lost(club)


def test_a_letter_whose_sending_cannot_be_noted_is_not_sent_over_and_over(club, servers):
    club.new()
    servers.refuse(451)
    assert club.post(club.draft("prussia", "pass")) == []
    full = refusing(club.host.database, "UPDATE ON letters")
    with full, club.home.lock("send"), closing(club.home.outbox()) as outbox:
        for _ in range(3):
            with pytest.raises(DBAPIError):
                club.daemon.sender.send(outbox, everything=True)
    assert len(club.run()) == 1
    assert_nothing_lost(club)


def test_the_running_judge_outlasts_a_full_disk(club, tmp_path):
    resource = pytest.importorskip("resource")
    if not club.host.database.is_sqlite or not hasattr(resource, "prlimit"):
        pytest.skip("this limits the size of the judge's own files, on Linux")
    club.tick_to_today()
    club.new()
    chits = to_the_brink(club)
    with running(club.home.path, log=subprocess.PIPE) as daemon:
        until(lambda: b"reading the mailbox" in daemon.stderr.readline())
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        for mail in chits:
            club.put(mail)
        until(lambda: b"trying again" in daemon.stderr.readline())
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        until(lambda: club.entries("Won"))
        daemon.terminate()
        assert daemon.wait(60) == 0
    club.run()
    assert_fought_once(club)
    assert_nothing_lost(club)


def test_a_second_judge_in_one_home_is_turned_away(club):
    """On PostgreSQL a second `run` is a second worker, but a single round still needs the mailbox."""
    club.tick_to_today()
    club.new()
    club.put(club.draft("prussia", "roll 2d6 for luck"))
    with judging(club.home.path):
        until(lambda: club.entries("roll"))
        assert "Another judge is already running" in cli(club.home.path, "run", "--once", code=1)
    club.run()
    assert len(club.entries("roll")) == 1
    assert_nothing_lost(club)


def test_a_clock_that_jumps_ahead_leaves_the_players_their_grace(club):
    club.new(deadline="3d", grace="1h", late="fallback")
    club.tick(days=400)
    club.run()
    assert club.waiting == ["prussia", "russia", "britain"] and "overdue" in club.last("russia").subject
    club.wait(minutes=61)
    assert len(club.entries("closed")) == 1
    assert_nothing_lost(club)


def test_a_clock_that_is_put_back_repeats_nothing(club):
    club.new(deadline="1h", grace="3h", late="fallback")
    assert len(club.wait(minutes=90)) == 3
    club.tick(minutes=-60)
    assert club.run() == club.wait(minutes=90) == []
    assert_nothing_lost(club)


def test_a_call_opened_by_a_clock_a_year_fast_gets_a_true_deadline(club):
    club.tick(days=365)
    club.new(deadline="1h", grace="0s", late="fallback")
    club.tick(days=-365)
    club.run()
    club.wait(minutes=50)
    assert club.status["call"] == "war"
    club.wait(minutes=15)
    assert club.status["call"] == "land"
    assert_nothing_lost(club)


def faces(club):
    return [(roll["number"], roll["faces"]) for roll in club.entries("roll")]


def restored(club, backup, new_database):
    """With the journal lost too, so that the mail must be judged again."""
    club.lose_journal()
    club.home.close()
    shutil.rmtree(club.home.path)
    backups.restore(backup, club.home.path, lambda: PASSPHRASE, new_database(), lambda: club.now)
    club.open()


def test_an_older_backup_catches_up_with_the_same_rolls_and_then_pins_new_dice(
    club, tmp_path, new_database, passphrase
):
    club.new()
    chits = to_the_brink(club)
    backups.back_up(club.home, tmp_path / "backup", passphrase)
    for mail in (*chits, club.draft("britain", "roll 20d20 for luck")):
        club.post(mail)
    club.send("russia", "pass")
    numbers = [entry["n"] for entry in club.entries("roll")]
    rolls, spied = faces(club), club.entries("Spied", "prussia")[0]["data"]
    restored(club, tmp_path / "backup", new_database)
    assert "restored a backup" in club.to("russia", club.run())[0]
    assert faces(club) == rolls and club.entries("Spied", "prussia")[0]["data"] == spied
    assert [entry["n"] for entry in club.entries("roll")] == numbers, "a dispute may cite these"
    assert club.waiting == ["britain"] and not club.status["paused"]
    assert [entry["kind"] for entry in club.entries()[-2:]] == ["chain", "shut"]
    club.send("britain", "pass")
    assert club.status["turn"] == "Month 2"


@pytest.mark.parametrize("when", ["after the restore", "after a deadline that the backup has lost"])
def test_a_player_who_has_seen_the_lost_dice_cannot_use_them(club, tmp_path, new_database, passphrase, when):
    club.new(deadline="1h", grace="0s", late="fallback")
    first, second = to_the_brink(club)
    club.post(first)
    backups.back_up(club.home, tmp_path / "backup", passphrase)
    if "deadline" in when:
        club.wait(minutes=61)
        assert club.entries("roll")
        club.put(second)
    restored(club, tmp_path / "backup", new_database)
    if "deadline" not in when:
        club.put(second)
    club.run()
    assert club.entries("chain")[0]["n"] < club.entries("roll")[0]["n"]


def test_an_answer_to_a_letter_that_cannot_be_caught_up_with_stops_the_game(
    club, tmp_path, new_database, passphrase
):
    club.new(deadline="1h", grace="0s", late="fallback")
    backups.back_up(club.home, tmp_path / "backup", passphrase)
    club.wait(minutes=61)
    club.send("prussia", "pass")
    restored(club, tmp_path / "backup", new_database)
    club.run()
    assert club.status["paused"] and any("Ask for a newer one" in each for each in club.to("moderator"))
    club.send("moderator", "resume because there is no newer backup")
    club.wait(minutes=50)
    club.all_send("pass")
    assert club.status["call"] == "land" and not club.entries("FellBack")
