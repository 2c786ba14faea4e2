"""One kept letter catches a host who rebuilds the log, whatever the letter has been through."""

import re

import pytest
from typer.testing import CliRunner

from adjudicator.cli import program
from support.damaged_logs import EVERY_EXPORT, rebuilt
from support.damaged_logs.letters import letter_at, with_an_mbox_of_two_keys
from support.kept_letters import JOURNEYS, mail
from support.logs import Forgery, history
from support.replaced_answers import NO_LATER_MAIL, REPLACED


@pytest.fixture
def verify(tmp_path):
    def run(log, *letters, options=()):
        (tmp_path / "g.jsonl").write_text(log)
        line = ["verify", str(tmp_path / "g.jsonl"), *options]
        for number, letter in enumerate(letters):
            (tmp_path / f"{number}.eml").write_bytes(letter)
            line += ["--letter", str(tmp_path / f"{number}.eml")]
        done = CliRunner().invoke(program(), line, catch_exceptions=False)
        assert done.exit_code == done.stdout.startswith("FAILED")
        return done.stdout

    return run


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_rebuilt_log_is_caught_and_the_true_one_is_not(verify, journey):
    letter = JOURNEYS[journey](history().report)
    assert (said := verify(history().running, letter)).startswith("OK") and "The letter is genuine" in said
    assert "the log was rewritten" in verify(rebuilt(Forgery(history().ended)).signed(), letter)


@pytest.mark.parametrize("log_format", [1, 2])
@pytest.mark.parametrize("export", EVERY_EXPORT)
def test_honest_letters_pass_alone_and_together(verify, log_format, export):
    log, letters = getattr(history(log_format), export), history(log_format).letters
    for name in letters.keys() - {"replaced"}:
        assert verify(log, letters[name].encode()).startswith("OK"), name
    said = verify(log, *(text.encode() for text in letters.values()))
    assert said.startswith("OK") and "was opened: declare war on Württemberg" in said


@pytest.mark.parametrize("name", REPLACED)
def test_an_answer_that_did_not_count_fails_unless_an_honest_host_could_have_logged_it(verify, name):
    make, words = REPLACED[name]
    case = make()
    said = verify(case.text, *(each.encode() for each in case.letters))
    assert said.startswith("FAILED" if words == NO_LATER_MAIL else "UNSETTLED") and words in said


@pytest.mark.parametrize("log_format", [1, 2])
def test_a_later_receipt_or_the_players_word_settles_it(verify, log_format):
    log, letters = history(log_format).running, history(log_format).letters
    assert verify(log, letters["receipt"].encode(), letters["replaced"].encode()).startswith("OK")
    said = verify(log, letters["replaced"].encode(), options=["--last"])
    assert said.startswith("FAILED") and "ask the host" in said


def test_letters_may_come_in_a_folder_or_after_the_logs_name(verify, tmp_path):
    (folder := tmp_path / "kept/2021").mkdir(parents=True)
    for name, text in {**history().letters, "my own mail": "pass"}.items():
        (folder / name).write_text(text, "utf-8")
    assert "kept: The 7 proofs are genuine" in verify(
        history().running, options=["--letter", str(folder.parent)]
    )
    said = verify(history().running, options=[str(folder / "replaced"), str(folder / "receipt")])
    assert said.startswith("OK") and "replaced: The letter is genuine" in said


def test_a_spoilt_or_mistaken_file_accuses_nobody(verify):
    log, letter = history().running, history().report.text
    for said, cause in (
        (verify(letter), "this is not a game's log"),
        (verify(log.replace("storms", "gales")), "has been changed"),
        (verify(log[:5000]), "cut short"),
        (verify(log, letter.encode(), b"pass"), "the letter 1.eml: it holds no whole proof"),
    ):
        assert cause in said and "says nothing against the host" in said


def test_a_log_that_is_older_than_a_letter_sends_for_a_fresh_one(verify):
    ended = Forgery(history().ended)
    _, (later,) = letter_at(ended, ended.all("shut")[-1])
    said = verify(history().running, later.encode())
    assert said.startswith("FAILED") and 'Write "log" to the judge for a fresh log' in said


def test_a_fresh_letter_does_not_cover_for_those_of_another_key(verify):
    log, mbox = with_an_mbox_of_two_keys()
    assert verify(log, mbox).startswith("FAILED at the letter 0.eml: this log's key did not sign it")
    of_another_game = re.sub(rb"Proof\s+for\s+g:", b"Proof for gg:", mbox)
    old, fresh = history().report.text, mbox.rpartition(b"Subject: log")[2]
    clipped = old[: old.rindex("signed")]
    for kept in (of_another_game, old.encode() + fresh, clipped.encode() + fresh):
        assert (said := verify(log, kept)).startswith("PARTLY JUDGED") and "NOT JUDGED: the letter 0" in said


def test_a_check_without_a_receipt_says_that_no_order_was_checked(verify):
    log, unchecked = history().running, "for want of a receipt: whether your own orders counted"
    _, (no_receipt,) = letter_at(parts := Forgery(log), parts.one("shut"))
    assert unchecked in verify(log, no_receipt.encode())
    assert unchecked in (said := verify(log, options=["--last"])) and "without --letter" in said
    assert unchecked not in verify(log, history().letters["receipt"].encode())


def test_a_receipt_shows_that_a_secret_order_counted_and_which_answers_have_no_receipt(verify):
    said = verify(history().running, history().letters["tactics"].encode())
    assert "was opened: assault" in said and "counted, and is still shut" in said
    assert "Not checked, for want of a receipt: prussia's answers at entries" in said
    said = verify(history().running, history().letters["ahead"].encode())
    assert "Only its seat's own log shows" in said and "has not counted" not in said


def test_a_mock_proof_in_a_letter_frames_no_host(verify):
    mock = f"log length 3, head {'a' * 64}, signed {'b' * 128}.\n\n"
    said = verify(history().running, mail(mock + history().report.text).as_bytes())
    assert said.startswith("PARTLY JUDGED") and "a player's imitation" in said


def test_a_doctored_or_clipped_letter_proves_nothing(verify):
    text = history().report.text
    doctored = re.sub(r"log\s+length\s+\d+", "log length 2", text)
    assert "not genuine" in verify(history().running, doctored.encode())
    assert "no whole proof" in verify(history().running, text[: text.rindex("signed") + 40].encode())
