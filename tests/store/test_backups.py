"""`backup` and `restore`, on either database."""

import io
import json
import os
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pyrage
import pytest

from adjudicator.daemon import backups
from adjudicator.store.tables import GameRow
from support.command import environment
from support.inprocess import cli
from support.settings import edit, open_to_others, settings_of


def to_the_battle(club):
    club.all_send("pass")
    club.send("prussia", "attack Russia at Ulm, clear")


def test_without_the_journal_mail_gets_the_same_rolls_and_then_new_dice_are_pinned(game, file, restore):
    game.send("prussia", "declare war on Bavaria")
    cli(game.home.path, "backup", file)
    to_the_battle(game)
    game.all_send("probe")
    game.send("russia", "attack Britain at Jena, clear\nroll 20d6 for luck")
    rolls = [entry["faces"] for entry in game.entries("roll")]

    game.lose_journal()
    assert "Games in play: 1" in restore(game)
    letters = game.run()
    assert [entry["faces"] for entry in game.entries("roll")] == rolls and len(rolls) == 2
    assert game.status["call"] == "tactics" and not open_to_others(game.home.path)
    for reader in ("prussia", "russia", "britain", "moderator"):
        assert "The host has restored a backup" in game.to(reader, letters)[0]
    assert any("declare war on Bavaria" in letter for letter in game.to("britain", letters))
    game.tick_to_today()
    game.all_send("probe")
    (start,), (chain,) = game.entries("start"), game.entries("chain")
    assert chain["dice"] != start["dice"] and len(game.entries("Won")) == 2
    assert any("pins a new dice chain" in letter for letter in game.to("prussia"))


def test_an_answer_to_a_letter_that_the_mailbox_cannot_lead_to_pauses_the_game(game, file, restore):
    to_the_battle(game)
    cli(game.home.path, "backup", file)
    game.all_send("probe")
    game.inbox.clear()
    game.send("russia", "pass")
    game.lose_journal()
    restore(game)
    assert any("restored an older backup" in letter for letter in game.to("moderator", game.run()))
    assert game.status["paused"]
    cli(game.home.path, "moderate", "g", "resume because it is the newest")
    game.tick_to_today()
    game.run()
    game.all_send("probe")
    assert game.waiting == ["russia"] and game.entries("chain")


def test_a_backup_is_of_one_moment_though_the_judge_works_meanwhile(game, file, restore, monkeypatch):
    """The judge gets through a whole call after the games are copied, and before their logs are."""
    insert, length, worker = (
        backups.insert,
        len(game.entries()),
        threading.Thread(target=to_the_battle, args=[game]),
    )

    def insert_after_a_call(table):
        if not worker.ident:
            worker.start()
            worker.join()
        return insert(table)

    monkeypatch.setattr(backups, "insert", insert_after_a_call)
    cli(game.home.path, "backup", file)
    assert game.status["call"] == "tactics"
    restore(game)
    assert game.status["call"] == "war" and len(game.entries()) == length
    game.run()
    assert game.status["call"] == "tactics" and not game.status["paused"]


def test_time_lost_to_a_restore_makes_nobody_late(club, file, restore):
    club.new(deadline="1h", grace="30m", late="fallback")
    cli(club.home.path, "backup", file)
    club.tick(minutes=100)
    restore(club)
    club.run()
    assert club.status["call"] == "war"
    club.wait(minutes=31)
    assert club.status["call"] == "land"


def test_a_finished_games_log_is_left_as_it_was_and_so_is_its_archive(game, file, restore, tmp_path):
    def archived(home):
        return {path.relative_to(home): path.read_bytes() for path in home.glob("archive/**/*.*")}

    cli(game.home.path, "moderate", "g", "end game because nobody came")
    log = game.export()
    cli(game.home.path, "backup", file)
    assert "Games in play: 0" in restore(game) and game.export() == log

    game.run()
    assert "next backup will hold" in cli(game.home.path, "archive", "g")
    before = archived(game.home.path)
    restore(game)  # This backup is older than the archive, and the journal removes the game.
    game.run()
    assert archived(game.home.path) == before and "no games" in cli(game.home.path, "status")
    cli(game.home.path, "backup", file)
    restore(game)
    assert archived(game.home.path) == before and b'"kind":"end"' in before[Path("archive/g/g.jsonl")]
    (other := tmp_path / "other/archive/g").mkdir(parents=True)
    (other / "g.jsonl").write_text("another game of that name")
    assert "Move its folder away" in cli(tmp_path / "other", "restore", file, code=1)


def test_a_game_whose_ruleset_is_missing_holds_up_no_other_and_gets_new_dice_too(game, file, restore, caplog):
    def name_ruleset(name):
        with game.host.database.writing() as db:
            db.get_one(GameRow, 1).ruleset = name

    call = game.last("russia")
    game.new(name="h")
    name_ruleset("gone")
    cli(game.home.path, "backup", file)
    assert "Games in play: 2" in restore(game)
    assert {letter.subject[:3] for letter in game.run()} == {"[h]"}
    assert "log of g records the restore" in caplog.text and "gone" in caplog.text
    name_ruleset("skirmish")
    game.game = "g"
    game.tick_to_today()
    game.post(game.draft("russia", "roll 1d6 for luck", call))
    assert [each["kind"] for each in game.entries() if each["kind"] in ("chain", "roll")] == ["chain", "roll"]


def test_games_move_to_postgresql_and_back(game, file, restore, postgres_server):
    for seat, database in ("prussia", postgres_server.new_database("template0")), ("russia", "sqlite"):
        cli(game.home.path, "backup", file)
        restore(game, database)
        game.run()
        assert game.host.database.is_sqlite == (database == "sqlite") and game.send(seat, "pass")
    assert game.waiting == ["britain"]


def test_passwords_in_the_home_go_along_and_files_elsewhere_are_named(club, file, restore, tmp_path):
    (club.home.path / "word").write_text("hunter2\n")
    edit(club.home.path, imap={"password_file": "word"}, smtp={"password_file": str(tmp_path / "other")})
    assert f"{tmp_path}/other is not in the home" in cli(club.home.path, "backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert f"{tmp_path}/other, which is not on this machine" in restore(club)
    assert (club.home.path / "word").read_text() == "hunter2\n" and not open_to_others(club.home.path)


def test_nothing_but_an_older_backup_is_written_over(game, file, tmp_path):
    home = game.home.path
    assert "The judge needs" in cli(home, "backup", home / "secret.key", code=1)
    (tmp_path / "notes").write_text("my own")
    assert "left alone" in cli(home, "backup", tmp_path / "notes", code=1)
    assert "is a folder" in cli(home, "backup", tmp_path, code=1)
    assert "no folder" in cli(home, "backup", tmp_path / "none/judge.zip", code=1)
    cli(home, "backup", file)
    cli(home, "backup", file)
    assert "already" in cli(home, "restore", file, code=1)
    if settings_of(home)["database"]:
        assert "in use" in cli(tmp_path / "new", "restore", file, code=1)
    assert not game.run() and not list(tmp_path.glob(".*"))


def test_a_damaged_backup_restores_nothing(game, file, tmp_path, passphrase):
    cli(game.home.path, "backup", file)
    whole, bad, home = file.read_bytes(), tmp_path / "bad.zip", tmp_path / "new"
    assert "no file" in cli(home, "restore", bad, code=1)
    bad.write_bytes(clear := pyrage.passphrase.decrypt(whole, passphrase))
    with zipfile.ZipFile(bad, "a") as archive:
        archive.writestr("../escaped", "")
    cut = [form for each in (whole, clear) for form in (each[:-200], each[:500] + bytes(50) + each[550:])]
    for data in (bad.read_bytes(), b"", *cut):
        bad.write_bytes(data)
        assert "damaged" in cli(home, "restore", bad, "--database", "sqlite", code=1)
        assert not any(home.iterdir())
    assert "--database: " in cli(home, "restore", file, "--database", "judge", code=1)
    cli(home, "restore", file, "--database", "sqlite")
    warning, _, status = cli(home, "status", "g", "--json").partition("\n")
    assert "may be out of date" in warning and json.loads(status)["call"] == "war"


def test_a_backup_is_an_age_file_under_its_passphrase_and_shows_nothing(game, tmp_path):
    """The one test that pays for age's real stretching of the passphrase."""
    (words := tmp_path / "words").write_bytes("\ufeffgrüne Äpfel \r\nsecond line".encode())
    cli(game.home.path, "backup", tmp_path / "judge.age", "--passphrase-file", words)
    data = (tmp_path / "judge.age").read_bytes()
    assert data.startswith(b"age-encryption.org/v1\n-> scrypt ") and b"secret.key" not in data
    with zipfile.ZipFile(io.BytesIO(pyrage.passphrase.decrypt(data, "grüne Äpfel"))) as archive:
        assert archive.read("secret.key") == (game.home.path / "secret.key").read_bytes()


def test_without_the_passphrase_nothing_is_saved_replaced_or_restored(game, file, tmp_path, monkeypatch):
    cli(game.home.path, "backup", file)
    before, home = file.read_bytes(), tmp_path / "new"
    for typed, cause in ("", "Set ADJUDICATOR_BACKUP_PASSPHRASE"), ("guess", "passphrase does not open"):
        monkeypatch.setenv("ADJUDICATOR_BACKUP_PASSPHRASE", typed)
        assert cause in cli(game.home.path, "backup", file, code=1)
        assert cause in cli(home, "restore", file, code=1)
    assert file.read_bytes() == before and not any(home.iterdir())


def test_another_judges_backup_is_not_written_over(game, make_club, file):
    cli(game.home.path, "backup", file)
    assert "another judge's" in cli(make_club().home.path, "backup", file, code=1)


def test_a_backup_that_does_not_read_back_replaces_nothing(game, file, monkeypatch):
    cli(game.home.path, "backup", file)
    before, encrypt = file.read_bytes(), pyrage.passphrase.encrypt
    monkeypatch.setattr(pyrage.passphrase, "encrypt", lambda *given: encrypt(*given)[:-1])
    assert "did not read back" in cli(game.home.path, "backup", file, code=1)
    assert file.read_bytes() == before and not list(file.parent.glob(".*"))


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="elsewhere the next backup removes the draft")
def test_a_backup_that_is_killed_leaves_nothing_behind(game, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    script = (
        "import os, pyrage; from support.backups import Unstretched; from adjudicator.cli import main\n"
        "pyrage.passphrase, os.fsync = Unstretched(), lambda _: os.kill(os.getpid(), 9); main()"
    )
    settings = environment(game.home.path) | {"ADJUDICATOR_BACKUP_PASSPHRASE": "word", "TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, "-c", script, "backup", folder / "judge.zip"], env=settings)
    assert done.returncode == -9 and not any(folder.iterdir())
