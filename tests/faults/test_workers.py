"""Several judges on one PostgreSQL, each in a home of its own as if on another machine."""

import random
import re
import shutil
from contextlib import ExitStack, closing

import pytest

from adjudicator.store.tables import MailRow
from support.club import SKIRMISH
from support.command import until
from support.forking import exit_code, judging
from support.promises import assert_fought_once, assert_nothing_lost, copies, rows, to_the_brink
from support.wired import WiredClub


@pytest.fixture
def club(tmp_path, servers, postgres_server, new_database):
    if not new_database():
        pytest.skip("set ADJUDICATOR_TEST_DATABASE=postgresql")
    club = WiredClub(tmp_path / "club", servers, database=new_database())
    club.tick_to_today()
    with closing(club.home):
        yield club


def start_workers(club, stack, count):
    """Gives each worker's process and its log, once one of them reads the mailbox."""
    workers = []
    for number in range(count):
        home = shutil.copytree(club.home.path, club.folder / f"worker{number}")
        log = club.folder / f"worker{number}.log"
        workers.append((stack.enter_context(judging(home, log)), log))
    until(lambda: all("judging mail" in log.read_text() for _, log in workers) and reader_among(workers))
    return workers


def reader_among(workers):
    return next((process for process, log in workers if "reading the mailbox" in log.read_text()), None)


def all_judged(club, count):
    return sum(row.state == "judged" for row in rows(club, MailRow)) == count


def test_workers_share_the_games_and_one_takes_over_from_a_killed_reader(club, servers):
    games, mails = [f"g{n}" for n in range(4)], []
    for game in games:
        club.new(name=game)
        mails.append(club.draft("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics: assault"))
        mails += [club.draft(seat, "pass\ntactics: probe") for seat in SKIRMISH[1:]]
        mails += [club.draft(seat, f"roll 2d6 for luck {n}") for seat in SKIRMISH for n in range(4)]
    random.Random(1815).shuffle(mails)
    with ExitStack() as stack:
        workers = start_workers(club, stack, 3)
        for mail in mails[:40]:
            servers.put(mail)
        until(lambda: sum(row.state == "judged" for row in rows(club, MailRow)) > 30)
        reader_among(workers).kill()
        for mail in mails[40:]:
            servers.put(mail)
        until(lambda: all_judged(club, len(mails)))
        for process, _ in workers:
            process.terminate()
        assert sorted(exit_code(process) for process, _ in workers) == [-9, 0, 0]
    club.tick_to_today()
    club.run()
    assert sum(bool(re.search(r"mail \d+: ", log.read_text())) for _, log in workers) > 1
    assert sum(len(each) - 1 for each in copies(club.letters).values()) <= 1
    for club.game in games:
        assert_nothing_lost(club)
        assert [roll["number"] for roll in club.entries("roll")] == list(range(1, 14))


def test_workers_outlast_a_restart_of_the_database(club, postgres_server):
    club.new()
    chits = to_the_brink(club)
    with ExitStack() as stack:
        workers = start_workers(club, stack, 2)
        postgres_server.stop()
        try:
            for mail in chits:
                club.put(mail)
            until(lambda: all("trying again" in log.read_text() for _, log in workers))
        finally:
            postgres_server.start()
        until(lambda: club.collect() is not None and "Battle at Ulm" in club.last("britain"))
        assert [process.exitcode for process, _ in workers] == [None, None]
    club.tick_to_today()
    club.run()
    assert_fought_once(club)
    assert_nothing_lost(club)
