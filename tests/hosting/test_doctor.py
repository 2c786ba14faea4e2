"""`doctor` against real servers, sound and broken."""

import re
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from aiosmtpd.smtp import AuthResult
from packaging.requirements import Requirement

from adjudicator.daemon.findings import of_provider
from adjudicator.daemon.home import read_config
from support.inprocess import cli
from support.settings import edit

one_server = pytest.mark.parametrize("post", ["pymap"], indirect=True)


def faults(home, password, wait=120):
    said = cli(home, "doctor", "--wait", wait, password=password, code=1)
    assert not password or password not in said
    return dict(re.findall(r"^FAIL +([^:]+): (.*)", said, re.M))


def test_a_sound_account_passes_and_the_judge_neither_misses_mail_nor_answers_the_tests(hosted, post):
    post.put(b"From: a@example.org\nAuto-Submitted: auto-replied\n\nAway")
    said = cli(hosted, "doctor", password=post.password)
    assert re.findall(r"^ok +([^:]+)", said, re.M) == [
        "home",
        "reading",
        "sending",
        "journal",
        "round trip",
        "plus addressing",
    ]
    assert said.count("over TLS") == 2
    assert "Mails judged: 3. Letters sent: 0." in cli(hosted, "run", "--once", password=post.password)
    assert not any(post.password.encode() in wire.sent for wire in post.wires.values())


@one_server
@pytest.mark.parametrize(("password", "fix"), [("wrong-word", "app password"), ("", "Set ADJUDICATOR_")])
def test_a_wrong_or_missing_password(hosted, password, fix):
    found = faults(hosted, password)
    assert list(found) == ["reading", "sending"] and all(fix in text for text in found.values())


@one_server
def test_a_password_from_a_file_that_windows_saved_or_from_a_command(hosted, post):
    (hosted / "word").write_text(post.password + "\r\n", "utf-8-sig")
    edit(hosted, imap={"password_file": "word"}, smtp={"password_command": f"echo {post.password}"})
    (hosted / "word").chmod(0o644)
    assert faults(hosted, "") == {"home": f"Other users can get at secrets. Run: chmod go-rwx {hosted}/word"}
    (hosted / "word").write_text(post.password + " \n")
    assert "ends with a space" in faults(hosted, "")["reading"]
    (hosted / "word").write_text("\n" + post.password)
    assert "word is empty" in faults(hosted, "")["reading"]
    (hosted / "word").unlink()
    edit(hosted, smtp={"password_command": "false hunter2"})
    found = faults(hosted, "")
    assert "could not be read" in found["reading"]
    assert "password_command" in found["sending"] and "hunter2" not in found["sending"]


@one_server
def test_an_unknown_certificate(home, post):
    cli(home, "init", "--address", post.address, "--imap", post.imap_url, "--smtp", post.smtp_url)
    found = faults(home, post.password)
    assert all("not trusted" in found[each] and "ca_file" in found[each] for each in ("reading", "sending"))


@one_server
def test_a_server_without_starttls_never_sees_the_password(hosted, post):
    edit(hosted, smtp={"url": post.url("smtp").replace("smtp:", "smtp+starttls:")})
    assert "smtps://" in faults(hosted, post.password)["sending"]
    assert b"EHLO" in post.wires["smtp"].sent and b"AUTH" not in post.wires["smtp"].sent


@one_server
@pytest.mark.parametrize("way", ["refused", "lost", "stripped", "bounced"])
def test_a_server_without_plus_addressing(hosted, post, way):
    def deliver(sender, recipient, raw):
        if "+" in recipient and way == "bounced":
            raw = (
                f"From: mailer-daemon@example.org\r\nX-Failed-Recipients: {recipient}\r\n\r\n".encode() + raw
            )
        if "+" not in recipient or way != "lost":
            post.put(raw.replace(recipient.encode(), post.address.encode()) if way == "stripped" else raw)

    post.smtp._deliver = deliver
    post.smtp.faults["RCPT"].extend([None, "550 5.1.1 No such user"] * (way == "refused"))
    found = faults(hosted, post.password, wait=0)
    assert list(found) == ["plus addressing"] and "plus_addressing = false" in found["plus addressing"]
    edit(hosted, plus_addressing=False)
    assert "plus" not in cli(hosted, "doctor", password=post.password)


@one_server
def test_an_address_that_leads_to_another_mailbox(hosted, post):
    edit(hosted, address="someone-else@example.org")
    assert list(faults(hosted, post.password, wait=0)) == ["round trip"]


@one_server
def test_the_junk_folder_is_mentioned_and_a_wrong_clock_is_a_fault(hosted, post):
    post.smtp._deliver = lambda _, __, raw: post.put_in_junk(raw, datetime.now(UTC) - timedelta(hours=1))
    said = cli(hosted, "doctor", password=post.password, code=1)
    assert "It went to Junk" in said and re.findall(r"^FAIL +(\w+)", said, re.M) == ["clock"]


def test_maildirs_are_only_opened(club):
    assert "none was tried" in cli(club.home.path, "doctor") and not club.run()


@one_server
def test_the_tag_that_is_tried_is_as_long_as_a_key_can_grow(hosted, post):
    (tag,) = re.findall(r"\+(\w+)@", cli(hosted, "doctor", password=post.password))
    assert len(tag) >= 37


@one_server
def test_a_limit_above_the_providers_is_a_fault(hosted, post):
    edit(hosted, address="judge@club.onmicrosoft.com", smtp={"per_day": 10_000})
    assert "per_day = 100" in faults(hosted, post.password, wait=0)["provider"]
    edit(hosted, smtp={"per_day": 100})
    assert "provider" not in faults(hosted, post.password, wait=0)


@pytest.mark.parametrize(
    ("change", "passed", "said"),
    [
        ({"imap": {"url": "imaps://j@outlook.office365.com"}}, False, "only OAuth2"),
        ({"smtp": {"url": "smtps://j@smtp.fastmail.com", "per_day": 2000}}, True, "trial allows only 120"),
        ({"smtp": {"url": "smtps://j@smtp.gmail.com"}, "address": "j@gmail.com"}, False, "per_day = 500"),
        (
            {"imap": {"url": "imaps://j@outlook.office365.com"}, "trust_authentication": "a.org"},
            False,
            "unnamed",
        ),
        ({"address": f"{'j' * 40}@example.org"}, True, "in the subject"),
    ],
)
def test_what_cannot_work_with_a_provider_is_known_from_the_settings(club, change, passed, said):
    edit(club.home.path, **change)
    found = of_provider(read_config(club.home.path))
    assert [each.passed for each in found if said in each.text] == [passed]


@one_server
def test_a_trusted_name_that_the_server_does_not_use(hosted, post):
    post.smtp._deliver = lambda _, __, raw: post.put(b"Authentication-Results: spf=pass; dkim=none\r\n" + raw)
    edit(hosted, trust_authentication="mx.example.org")
    assert '"unnamed"' in faults(hosted, post.password)["authentication"]
    edit(hosted, trust_authentication="unnamed")
    cli(hosted, "doctor", password=post.password)


@one_server
def test_a_mailbox_whose_smtp_is_switched_off(hosted, post):
    refusal = "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled for the Mailbox."
    post.smtp._authenticate = lambda *_: AuthResult(success=False, handled=False, message=refusal)
    assert "Authenticated SMTP" in faults(hosted, post.password)["sending"]


def test_the_smtp_library_that_we_ask_for_can_log_in_by_oauth():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (asked,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "aiosmtplib")
    assert "5.0.0" not in asked.specifier
