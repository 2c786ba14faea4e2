"""Making a home. `init` connects to no mail server, so it can be given real providers' names."""

import os
import pty
import socket
import subprocess

import pytest

from support.certificates import LOOPBACK
from support.command import PROGRAM, environment
from support.inprocess import cli
from support.settings import edit, open_to_others, settings_of


def maildirs(home):
    boxes = "--imap", f"maildir://{home.parent}/in", "--smtp", f"maildir://{home.parent}/out"
    return "--address", "judge@example.org", *boxes


@pytest.mark.parametrize(
    ("words", "smtp", "per_day"),
    [
        ("--address Judge@GMail.com", "smtps://judge%40gmail.com@smtp.gmail.com", 500),
        ("--address j@club.org --provider google-workspace", "smtps://j%40club.org@smtp.gmail.com", 2000),
        ("--address j@fastmail.com", "smtps://j%40fastmail.com@smtp.fastmail.com", 2000),
        ("--address j@club.org --provider FastMail", "smtps://j%40club.org@smtp.fastmail.com", 2000),
        (
            "--address j@club.org --imap imaps://j@a.org --smtp smtps://j@smtp.gmail.com",
            "smtp.gmail.com",
            500,
        ),
        ("--address j@gmail.com --smtp smtps://j@relay.example.org", "relay.example.org", None),
        ("--address j@club.org --imap imaps://j@a.org --smtp smtps://j@a.org", "a.org", None),
    ],
)
def test_a_known_providers_server_brings_its_limits_and_no_other_has_any(home, words, smtp, per_day):
    said = cli(home, "init", *words.split())
    settings = settings_of(home)
    assert settings["smtp"]["url"].endswith(smtp) and settings["smtp"].get("per_day") == per_day
    assert ("per_minute" in settings["smtp"]) == bool(per_day) and "oauth" not in settings
    assert "ADJUDICATOR_IMAP_PASSWORD and ADJUDICATOR_SMTP_PASSWORD" in said
    assert "app password" in said or not per_day


def test_microsoft_takes_no_password_so_an_app_is_asked_for(home):
    words = "init", "--address", "j@club.org", "--provider", "Microsoft 365"
    assert "--oauth-client-id is missing" in cli(home, *words, code=1) and not home.exists()
    said = cli(home, *words, typed=["my-app"])
    assert "adjudicator login" in said and "PASSWORD" not in said
    settings = settings_of(home)
    assert settings["oauth"]["client_id"] == "my-app" and "offline_access" in settings["oauth"]["scope"]
    assert settings["imap"]["url"] == "imaps://j%40club.org@outlook.office365.com"
    assert (settings["smtp"]["per_minute"], settings["smtp"]["per_day"]) == (30, 10_000)


@pytest.mark.parametrize(
    ("words", "per_day", "told"),
    [
        ("--address j@club.onmicrosoft.com", 100, ["a domain of your own"]),
        ("--address j@club.onmicrosoft.com --provider microsoft365", 100, ["100 a day"]),
        ("--address j@fastmail.com", 2000, ["trial allows only 120"]),
        ("--address j@outlook.com", 300, ["Azure", "SMTP switched off"]),
    ],
)
def test_what_a_provider_allows_only_some_accounts_is_said(home, words, per_day, told):
    said = cli(home, "init", *words.split(), typed=["my-app"])
    assert settings_of(home)["smtp"]["per_day"] == per_day and all(each in said for each in told)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--address judge", "not a mail address"),
        ("--address j@club.org", "--provider"),
        ("--address j@club.org --provider aol", "gmail, google-workspace"),
        ("--address j@fastmail.com --oauth-client-id x", "Gmail and Microsoft"),
        ("--address j@gmail.com --imap imap://j@mail.example.org", "not encrypted"),
        ("--address j@gmail.com --smtp smtp://j@mail.example.org", "not encrypted"),
        ("--address j@gmail.com --imap imaps://j:hunter2@mail.example.org", "does not belong"),
        (f"--address j@gmail.com --database mysql://{LOOPBACK}/judge", "postgresql://USER@HOST/NAME"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing_behind(home, words, cause):
    said = cli(home, "init", *words.split(), code=1)
    assert cause in said and "hunter2" not in said and not home.exists()


@pytest.mark.parametrize("post", ["pymap"], indirect=True)
def test_a_password_typed_at_a_terminal_is_not_shown_and_is_kept_for_its_owner_alone(home, post):
    screen, terminal = pty.openpty()
    words = "init", "--imap", post.imap_url, "--smtp", post.smtp_url, "--ca-file", post.ca_file
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    init = subprocess.Popen(
        [*PROGRAM, *words], env=environment(home), umask=0, start_new_session=True, **streams
    )
    os.close(terminal)
    shown = b""
    for cue, answer in (
        (b"address: ", post.address),
        (b"later): ", post.password),
        (b"same): ", ""),
        (b"Next", ""),
    ):
        while cue not in shown:
            shown += os.read(screen, 1000)
        os.write(screen, answer.encode() + b"\n")
    assert init.wait() == 0 and post.password.encode() not in shown
    os.close(screen)
    assert "FAIL" not in cli(home, "doctor")
    cli(home, "run", "--once")
    assert not open_to_others(home) and post.password not in (home / "config.toml").read_text()


def test_a_second_worker_needs_the_first_ones_key(home, tmp_path, postgres_server, new_game):
    words = "init", *maildirs(home), "--database", postgres_server.new_database("template0")
    cli(home, *words)
    new_game()
    assert {path.name for path in home.iterdir()} - {"cache"} == {"config.toml", "secret.key"}
    other = tmp_path / "other"
    assert "does not open this database" in cli(other, *words, code=1) and not any(other.iterdir())
    (other / "secret.key").write_bytes((home / "secret.key").read_bytes())
    cli(other, *words)
    assert "Letters sent: 4" in cli(other, "run", "--once")


def test_a_database_that_the_judge_does_not_own_is_explained(home, postgres_server):
    postgres_server.execute("CREATE ROLE guest LOGIN")
    url = postgres_server.new_database("template0")
    words = "init", *maildirs(home), "--database", url.replace("judge@", "guest@")
    if int(postgres_server.execute("SHOW server_version_num")[0][0]) >= 150_000:
        assert "createdb -O" in cli(home, *words, code=1)
    postgres_server.execute(f"ALTER DATABASE {url.rpartition('/')[2]} OWNER TO guest")
    cli(home, *words)


def test_init_can_be_run_again_when_the_database_was_not_reached(home):
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        place = f"{LOOPBACK}:{deaf.getsockname()[1]}/judge"
        said = cli(home, "init", *maildirs(home), "--database", f"postgresql://j:hunter2@{place}", code=1)
        assert "ADJUDICATOR_DATABASE_PASSWORD" in said and "hunter2" not in said
        said = cli(home, "init", *maildirs(home), "--database", f"postgresql://j@{place}", code=1)
    assert "cannot be opened" in said and not any(home.iterdir())
    cli(home, "init", *maildirs(home))
    assert "already" in cli(home, "init", code=1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"smtp": {"poll": "5s"}}, "poll belongs at the top"),
        ({"imap": {"password": "hunter2"}}, "password_file"),
        ({"imap": {"password_command": "pass 'judge"}}, "closing quotation"),
        ({"smtp": {"per_day": -1}}, "smtp.per_day"),
        ({"smtp": {"per_day": 2.000}}, "with no point"),
        ({"plays_as": ["*@example.org"]}, "addresses in full"),
        ({"creators": ["example.org"]}, "neither an address nor a pattern"),
        ({"oauth": {"token_url": f"http://{LOOPBACK}/token"}}, "must be an https:// address"),
    ],
)
def test_a_mistake_in_the_settings_is_named_with_its_line(home, change, cause):
    cli(home, "init", *maildirs(home))
    edit(home, **change)
    said = cli(home, "status", code=1)
    assert cause in said and "config.toml, line" in said and "hunter2" not in said


def test_people_may_be_listed_in_one_string(make_club):
    assert make_club(users="A@b.org, *@c.org; ").home.config.users == ("a@b.org", "*@c.org")


@pytest.mark.parametrize("line", ["password = hunter2", "url = imaps://j:hunter2@a.org", "hunter2"])
def test_a_line_that_cannot_be_read_is_not_quoted_as_it_may_hold_a_password(home, line):
    home.mkdir()
    (home / "config.toml").write_text(f'address = "j@club.org"\n[imap]\n{line}\n')
    said = cli(home, "deliver", code=75)
    assert "config.toml, line 3" in said and "hunter2" not in said
