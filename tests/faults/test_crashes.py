"""The judge's process is killed, with no chance to tidy up."""

import random
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

import pytest

from adjudicator.store.tables import MailRow
from support import crashing
from support.club import SKIRMISH, rewritten
from support.command import until
from support.crashing import KILLED, round_with
from support.depth import sample
from support.forking import judging
from support.promises import assert_fought_once, assert_nothing_lost, rows, to_the_brink


def story(club):
    entries = club.entries(seat="prussia")
    return [(each.get("event") or each.get("kind"), each.get("faces")) for each in entries]


def crash_at_each_step(club, new_database, tmp_path):
    """Gives each recovered twin of the club. A run that is not thorough tries half of each kind of step."""
    with closing((unharmed := club.twin("unharmed", new_database)).home):
        assert round_with(unharmed, crashing.listing_steps, tmp_path / "steps") == 0
        expected = story(unharmed)
    counts = Counter((tmp_path / "steps").read_text().split())
    steps = [(kind, number) for kind, count in counts.items() for number in sample(range(count), 2)]
    for kind, number in steps:
        with closing((twin := club.twin(f"{kind}{number}", new_database)).home):
            assert round_with(twin, crashing.at_step, kind, number) == KILLED, (kind, number)
            twin.run()
            assert story(twin) == expected, (kind, number)
            assert_nothing_lost(twin)
            yield twin
    assert {kind for kind, _ in steps} == {"commit", "imap", "smtp"}


def test_a_crash_at_any_step_of_a_reveal_loses_nothing_and_rolls_the_same(club, new_database, tmp_path):
    club.new()
    for mail in to_the_brink(club):
        club.put(mail)
    for recovered in crash_at_each_step(club, new_database, tmp_path):
        assert_fought_once(recovered)


def test_a_crash_at_any_step_of_a_deadline_fires_it_once(club, new_database, tmp_path):
    club.new(moderator="prussia@example.org", deadline="1h", grace="0s", late="fallback")
    club.send("britain", "pass")
    club.send("russia", "pass")
    club.tick(minutes=61)
    for recovered in crash_at_each_step(club, new_database, tmp_path):
        assert recovered.status["call"] == "land" and len(recovered.entries("closed")) == 1


def test_sigkill_at_random_under_load(club, servers):
    club.now, chance, games = datetime.now(UTC), random.Random(1805), [f"g{n}" for n in range(4)]
    mails = []
    for game in games:
        club.new(name=game)
        mails.append(club.draft("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics: assault"))
        mails += [club.draft(seat, "pass\ntactics: probe") for seat in SKIRMISH[1:]]
        mails += [club.draft(seat, f"roll 2d6 for luck {n}") for seat in SKIRMISH for n in range(2)]
    chance.shuffle(mails)
    for mail in mails:
        servers.put(mail)

    def judged():
        return sum(row.state != "new" for row in rows(club, MailRow))

    kills = 0
    while (before := judged()) < len(mails):
        with judging(club.home.path):
            goal = min(before + chance.randint(3, 9), len(mails))
            until(lambda goal=goal: judged() >= goal)
            time.sleep(chance.random() / 20)
        kills += 1
    club.now = datetime.now(UTC)
    club.run()
    assert kills > 1
    for club.game in games:
        assert_nothing_lost(club)
        rolls = club.entries("roll")
        assert [roll["number"] for roll in rolls] == list(range(1, 8)) and len(club.entries("Won")) == 1


@pytest.mark.faulty
def test_a_mail_that_kills_the_reader_is_set_aside_and_the_rest_go_on(club):
    club.new()
    club.put(rewritten(club.draft("prussia", "declare war on Baden"), X_Poison="yes"))
    club.put(club.draft("russia", "declare war on Bavaria"))
    codes = [round_with(club, crashing.on_poison) for _ in range(5)]
    assert codes[0] == KILLED and codes[-1] == 0
    club.collect()
    assert [row.state for row in rows(club, MailRow)] == ["aside", "judged"]
    assert "declare war on Bavaria" in club.last("russia") and club.waiting == ["prussia", "britain"]
    assert "failed on your mail" in club.last("prussia") and "a mail from Prussia" in club.last("moderator")


@pytest.mark.faulty
def test_rules_that_kill_the_process_pause_their_game_and_keep_the_answers(club):
    club.new()
    for mail in to_the_brink(club):
        club.put(mail)
    codes = [round_with(club, crashing.in_battle) for _ in range(6)]
    assert codes[0] == KILLED and codes[-1] == 0
    club.collect()
    assert club.status["paused"] and not club.entries("roll")
    club.send("moderator", "resume because the rules are mended")
    assert_fought_once(club)
    assert_nothing_lost(club)
