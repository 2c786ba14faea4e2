"""Set-aside mail, the queue and the health check, from the command line."""

import json
import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from support.inprocess import cli
from support.skirmish import Declare

one_server = pytest.mark.parametrize("post", ["pymap"], indirect=True)


def listed(home, what):
    return json.loads(cli(home, what, "--json"))


@pytest.mark.faulty
def test_set_aside_mail_is_listed_without_its_words_and_counts_once_retried(club, monkeypatch):
    club.tick_to_today()
    club.new()
    home = club.home.path
    assert "No mail" in cli(home, "aside") and "Healthy" in cli(home, "health")
    with monkeypatch.context() as patch:
        patch.setattr(Declare, "check", lambda order, *_: {}[order.target])
        for seat in ("prussia", "russia"):
            assert "The judge failed on your mail" in club.send(seat, "declare war on Bavaria")
    assert [(mail["id"], mail["game"]) for mail in listed(home, "aside")] == [(1, "g"), (2, "g")]
    said = cli(home, "aside") + cli(home, "aside", "--json") + cli(home, "health", code=1)
    assert "KeyError at" in said and "set aside: 2" in said and "bavaria" not in said.lower()

    assert "Mail 9 is not set aside" in cli(home, "aside", "retry", 1, 9, code=1)
    cli(home, "aside", "drop", code=2)
    assert "given up: 1" in cli(home, "aside", "drop", 2)
    assert "again: 1" in cli(home, "aside", "retry")
    (receipt,) = club.run()
    assert "declare war on Bavaria" in receipt and club.waiting == ["russia", "britain"]
    assert "Healthy" in cli(home, "health")


@one_server
def test_refused_letters_are_listed_with_the_cause_and_can_be_retried_or_dropped(hosted, post, new_game):
    new_game()
    post.refuse(550, text="5.1.1 No such user")
    post.refuse(451, times=2, text="4.7.1 Greylisted")
    cli(hosted, "run", "--once", password=post.password)
    failed, first, second = listed(hosted, "queue")
    assert [each["state"] for each in (failed, first, second)] == ["failed", "queued", "queued"]
    said = cli(hosted, "queue")
    assert "No such user" in said and "Greylisted" in said and "war" not in said

    assert "again: 2" in cli(hosted, "queue", "retry")
    assert listed(hosted, "queue")[1]["next_try"] < first["next_try"]
    assert "Letter 99 is not" in cli(hosted, "queue", "drop", first["id"], 99, code=1)
    cli(hosted, "queue", "drop", second["id"])
    cli(hosted, "queue", "retry", failed["id"])
    cli(hosted, "run", "--once", password=post.password)
    assert [len(post.received(each["to"])) for each in (failed, first, second)] == [1, 1, 0]
    assert second["to"].encode() in post.received("moderator@example.org")[-1]


def test_a_failed_letter_is_not_sent_after_a_later_one(club):
    club.tick_to_today()
    club.new()
    club.put(club.draft("russia", "declare war on Baden"))
    shutil.rmtree(club.folder / "out")
    (club.folder / "out").touch()
    assert club.daemon.once().errors
    (receipt,) = listed(club.home.path, "queue")
    assert "Baden" not in cli(club.home.path, "queue") + str(receipt)
    cli(club.home.path, "queue", "drop", receipt["id"])
    (club.folder / "out").unlink()
    assert club.send("russia", "clear")
    assert "out of date" in cli(club.home.path, "queue", "retry", receipt["id"], code=1)


def test_health_notices_a_judge_that_has_stopped_and_secrets_that_others_can_read(club):
    home = club.home.path
    assert "never been read" in cli(home, "health", code=1)
    club.now = datetime.now(UTC) - timedelta(hours=1)
    club.new()
    assert 'Is "adjudicator run" running?' in cli(home, "health", code=1)
    cli(home, "run", "--once")
    assert listed(home, "health")["healthy"]
    (home / "secret.key").chmod(0o640)
    assert f"chmod go-rwx {home}/secret.key" in cli(home, "health", code=1)


@one_server
def test_health_names_a_refused_login_on_either_side(make_club, post):
    login = {"password_command": "echo wrong"}
    servers = {"imap": {"url": post.imap_url, **login}, "smtp": {"url": post.smtp_url, **login}}
    club = make_club(ca_file=str(post.ca_file), **servers)
    with pytest.raises(AssertionError):
        club.new()
    reading, sending = json.loads(cli(club.home.path, "health", "--json", code=1))["causes"]
    assert "refused by the IMAP server" in reading and "refused by the SMTP server" in sending


@pytest.mark.skipif(os.getuid() != 0, reason="only root can give a file away")
def test_files_of_another_user_are_named_and_never_left_out_of_a_backup(club, passphrase, monkeypatch):
    home = club.home.path
    (folder := home / "archive/g").mkdir(parents=True)
    os.chown(folder, 1, 1)
    assert f"chown -R 0 {folder}" in cli(home, "health", code=1)
    monkeypatch.setattr(os, "access", lambda path, _: path != folder)  # Root itself may read anything.
    assert f"{folder} cannot be read" in cli(home, "backup", home.parent / "judge.zip", code=1)
