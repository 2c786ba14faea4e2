"""The command line, spelt as scripts rely on it."""

import json
import mailbox
from pathlib import Path

import pytest

from support.clients import reply
from support.club import SKIRMISH, Letter
from support.command import adjudicator
from support.inprocess import cli

GAMES = Path(__file__).parents[2] / "games"
PLAYERS = [f"--player={seat}={seat}@example.org" for seat in SKIRMISH]


@pytest.fixture
def home(tmp_path):
    boxes = ("--imap", f"maildir://{tmp_path}/in", "--smtp", f"maildir://{tmp_path}/out")
    cli(tmp_path / "home", "init", "--address", "judge@example.org", *boxes)
    return tmp_path / "home"


def test_a_game_by_pipe_and_maildir_is_judged_explained_moderated_and_verified(home, tmp_path):
    cli(home, "new", "g", "skirmish", *PLAYERS, "--moderator", "m@example.org", "--set", "deadline=2d")
    assert "Letters sent: 4" in cli(home, "run", "--once")
    calls = {
        letter.to: letter
        for letter in (Letter(file.read_bytes()) for file in (tmp_path / "out/new").iterdir())
    }

    def mail(seat, text):
        return reply(calls[f"{seat}@example.org"].raw, text, "gmail", sender=f"{seat}@example.org")

    adjudicator("deliver", home=home, stdin=mail("prussia", "pass"))
    mailbox.Maildir(tmp_path / "in").add(mail("prussia", "roll 2d6 for Jena"))
    cli(home, "deliver", piped=b"\xff\x00 not a mail")
    mailbox.Maildir(tmp_path / "in").add(mail("russia", "pass"))
    cli(home, "run", "--once")
    status = json.loads(cli(home, "status", "g", "--json"))
    assert [status[key] for key in ("turn", "call", "waiting_for", "finished")] == [
        "Month 1",
        "war",
        ["britain"],
        False,
    ]
    assert "Jena" in cli(home, "search", "g", "--kind", "roll", "--seat", "Prussia")
    assert "Jena" in cli(home, "why", "g", "roll", "1")
    assert "in for call 1" in cli(home, "mails", "g", "--seat", "russia")
    assert "closes call 1" in cli(home, "moderate", "g", "force", "1", "--reason", "it is time")
    assert "land" in cli(home, "status")

    log = cli(home, "export", "g", "--for", "Prussia")
    assert cli(home, "verify", "-", piped=log.encode()).startswith("OK")
    assert "FAILED at entry" in cli(home, "verify", "-", piped=log.replace("Jena", "Ulm").encode(), code=1)


def test_mistakes_are_explained_without_a_traceback(home, tmp_path):
    assert "adjudicator init" in cli(tmp_path / "none", "status", code=1)
    assert "already" in cli(
        home, "init", "--address", "a@b.org", "--imap", "maildir:///a", "--smtp", "maildir:///b", code=1
    )
    assert "imaps" in cli(
        tmp_path / "x",
        "init",
        "--address",
        "a@b.org",
        "--imap",
        "imap://mail.example.org",
        "--smtp",
        "maildir:///b",
        code=1,
    )
    assert "empires-in-arms" in cli(home, "new", "g", "empires", "--moderator", "m@example.org", code=1)
    (home / "config.toml").write_text('pol = "5s"\n' + (home / "config.toml").read_text())
    assert "line 1: pol" in cli(home, "status", code=1)
    assert "not stored" in cli(home, "deliver", piped=b"x", code=75)


def test_the_home_may_be_named_after_the_command_and_help_is_a_command(home, tmp_path):
    cli(tmp_path / "none", "new", "g", "skirmish", *PLAYERS, "--moderator=m@example.org", f"--home={home}")
    said = cli(tmp_path / "none", "moderate", "g", "pause", "because", "rain", "--home", home)
    assert "rain" in said and "--home" not in said
    assert "requires an argument" in cli(home, "status", "--home", code=2)
    assert "--passphrase-file" in cli(home, "help", "backup") and "restore" in cli(home, "help")


def test_new_says_when_a_game_has_not_begun(home):
    words = "skirmish", "--moderator=m@example.org"
    assert "has not begun" in cli(home, "new", "g", *words, "--set", "seating=open")
    assert "has not begun" not in cli(home, "new", "h", *words, *PLAYERS)


def test_status_says_when_nobody_is_awaited(club):
    club.new(settle="1h")
    club.all_send("pass")
    assert "nobody: all are in" in cli(club.home.path, "status")


def test_read_shows_the_authors_own_lines(tmp_path):
    mail = b"From: a@example.org\n\npass\n\nOn Mon, 1 Mar 2021 at 10:00, <j@example.org> wrote:\n> resign\n"
    seen = json.loads(cli(tmp_path, "read", "-", "--json", piped=mail))
    assert (seen["automatic"], seen["text"]) == (False, "pass")


def test_check_prints_a_flowcharts_sequence_and_names_the_line_of_a_mistake(tmp_path):
    example = GAMES / "flowchart/data/river-crossing.toml"
    assert "sealed" in cli(tmp_path, "check", example)
    (tmp_path / "position.toml").write_text('month = "March 1806"\n\n[status]\nFrance = 99\n')
    assert "position.toml, line 4" in cli(tmp_path, "check", tmp_path / "position.toml", code=1)


def test_the_demo_leaves_its_mails_and_a_log_that_verifies(tmp_path):
    (tmp_path / "mine.txt").write_text("kept")
    commentary = cli(tmp_path, "demo", "--out", tmp_path)
    assert "Battle at Ulm" in commentary and "February 1805" in commentary
    named = [word for word in commentary.split() if word.startswith(f"{tmp_path}/")]
    assert len(named) == 5 and all(Path(each).is_file() for each in named)
    assert len(list(tmp_path.glob("*.eml"))) > 30 and (tmp_path / "mine.txt").exists()
    assert cli(tmp_path, "verify", tmp_path / "eia.jsonl").startswith("OK")


def test_names_are_printed_in_a_terminal_that_lacks_their_letters(tmp_path, monkeypatch):
    (tmp_path / "mail.eml").write_text("From: a@example.org\n\nattack Württemberg\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert r"attack W\xfcrttemberg" in adjudicator("read", tmp_path / "mail.eml")


def test_check_draws_a_flowchart_and_says_what_it_cannot_draw(tmp_path):
    example = GAMES / "flowchart/data/pretenders.toml"
    assert "until all pass" in " ".join(cli(tmp_path, "check", example, "--draw", tmp_path / "a.png").split())
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert ".png or .svg" in cli(tmp_path, "check", example, "--draw", example, code=1)
    assert "cannot be written" in cli(tmp_path, "check", example, "--draw", tmp_path / "no/a.svg", code=1)
