"""The Verification page in Chromium: a second verifier, which must agree with the first."""

import re
from base64 import b64encode
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.reports.casebook.checker import log_script
from support import beacon_logs
from support.beacon import received
from support.chromium import PHONE
from support.damaged_logs import DAMAGED, EVERY_EXPORT, rebuilt
from support.damaged_logs.letters import with_an_mbox_of_two_keys
from support.kept_letters import JOURNEYS
from support.logs import Forgery, history
from support.replaced_answers import NO_LATER_MAIL, REPLACED

# The page's own script and elements, without the time that a round trip for each of many files would take.
_GIVE_EACH = """async ([texts, cases]) => {
  const said = [];
  for (const [log, letters] of cases) {
    document.getElementById("afresh").click();
    const files = new DataTransfer();
    files.items.add(new File([texts[log]], "g.jsonl"));
    for (const each of letters) files.items.add(new File([asBytes(atob(each))], "kept.eml"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: files, bubbles: true }));
    await queue;
    said.push(document.getElementById("verdict").textContent);
  }
  return said;
}"""


@pytest.fixture
def verdicts(new_tab, quarrel):
    """Drops each log on the page with its letters, and gives what the page then says."""
    tab = new_tab((quarrel.public / "verification.html").as_uri())

    def give(cases, *, are_last=True):
        tab.page.locator("#last").set_checked(are_last)
        texts = list(dict.fromkeys(log for log, _ in cases))
        encoded = [
            (texts.index(log), [b64encode(each).decode() for each in letters]) for log, letters in cases
        ]
        return tab.page.evaluate(_GIVE_EACH, [texts, encoded])

    return give


def test_the_page_blames_what_verify_blames_in_every_damaged_log(verdicts):
    cases = {str(each): each.case() for each in DAMAGED if each.check not in ("replay", "files", "secrets")}
    wanted = [(name, case.where) for name, case in cases.items()]
    given = [(case.text, [each.encode() for each in case.letters]) for case in cases.values()]
    for name in sorted(beacon_logs.OF_TIMING):
        text, where = beacon_logs.forged(name)
        wanted.append((name, where))
        given.append((text, []))
    rekeyed, mbox = with_an_mbox_of_two_keys()
    wanted.append(("an mbox of two keys", "the letter"))
    given.append((rekeyed, [mbox]))
    found = [re.search(r"✗.*fails at ([^:]+):|$", said, re.S)[1] for said in verdicts(given)]
    assert [(*each, blamed) for each, blamed in zip(wanted, found, strict=True) if blamed != each[1]] == []
    (pasted,) = verdicts(
        [(rekeyed, [f"{history().report.text}\n{mbox.decode().rpartition('Subject: log')[2]}".encode()])]
    )
    assert "✓" not in pasted and "a letter could not be checked" in pasted


def test_the_page_tells_a_replaced_answer_from_a_dropped_one(verdicts):
    cases = list(REPLACED.values())
    said = verdicts(
        [(case.text, [each.encode() for each in case.letters]) for case in (make() for make, _ in cases)],
        are_last=False,
    )
    for each, (_, words) in zip(said, cases, strict=True):
        assert words in each and ("✗" in each) == (words == NO_LATER_MAIL) != ("Unsettled" in each)


def test_honest_logs_and_the_manuals_vectors_pass_with_their_letters(verdicts):
    manual = (Path(__file__).parents[2] / "docs/log-format.md").read_text("utf-8")
    vectors = zip(
        re.findall(r"```jsonl\n(.*?)```", manual, re.S),
        re.findall(r"Proof for vector:[^`]*", manual),
        strict=True,
    )
    cases = [(log, [proof.encode()]) for log, proof in vectors]
    cases += [
        (getattr(game, export), [text.encode() for text in game.letters.values()])
        for game in (history(1), history(2))
        for export in EVERY_EXPORT
    ]
    cases.append(("\ufeff" + history().ended.replace("\n", "\r\n") + "\r\n", [history().report.raw]))
    said = verdicts(cases)
    assert all("✓ The log verifies, and agrees with your letters" in each for each in said), said
    assert len(said) == 9 and "was opened: declare war on Württemberg" in said[-2]


def test_a_letter_is_read_whatever_it_has_been_through(verdicts):
    letters = [journey(history().report) for name, journey in JOURNEYS.items() if name != "outlook-winmail"]
    (together,) = verdicts([(history().running, letters)])
    assert "✓" in together and together.count("It is genuine") == len(letters)
    (together,) = verdicts([(rebuilt(Forgery(history().ended)).signed(), letters)])
    assert "✗" in together and together.count("the log was rewritten") == len(letters)


def test_runs_are_witnessed_or_late_and_the_beacons_signature_is_said_to_be_unchecked(verdicts):
    game, second = beacon_logs.played(), timedelta(seconds=1)
    (first, first_out), (last, last_out) = game.announcements
    mails = received(first, first_out - second), received(last, last_out)
    (said,) = verdicts(
        [(game.ended, [b"".join(b"From judge Mon Mar  1 12:00:00 2021\n" + each for each in mails)])]
    )
    assert "with cautions" in said and "Runs: 1 witnessed, 1 late, 0 unchecked." in said
    assert "TEST BEACON" in said and "The beacon's own signatures" in said.partition("Not checked here")[2]


def test_a_reader_checks_the_casebooks_own_log_on_a_phone(new_tab, quarrel, tmp_path):
    tab = new_tab((quarrel.prussias / "verification.html").as_uri(), PHONE)
    assert tab.text("#title") == "✓ The log verifies" and "Hidden rolls" in tab.text("#unchecked")
    assert "Whether your own orders counted" in tab.text("#unchecked")
    (holiday := tmp_path / "<img src=x onerror=alert(1)>.png").write_bytes(bytes(range(256)))
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_text("Choose letters or a log").tap()
    chooser.value.set_files(holiday)
    tab.page.get_by_text("holds no whole proof").wait_for()
    assert holiday.name in tab.text("#findings") and not tab.page.locator("main img").count()
    assert not tab.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert tab.press("Start again").text("#title") == "✓ The log verifies"
    tab.page.get_by_label("Or paste a letter here").fill(history().report.text)
    tab.page.get_by_text("the pasted text fails at the letter").wait_for()


def test_the_page_does_not_take_the_hosts_word(new_tab, quarrel, tmp_path):
    for name in ("verification.html", "assets/verify.js"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((quarrel.public / name).read_bytes())
    (tmp_path / "assets/log.js").write_text(
        log_script((quarrel.public / "g.jsonl").read_text().replace("storms", "gales"))
    )
    tab = new_tab((tmp_path / "verification.html").as_uri())
    assert tab.text("#title") == "✗ The log fails" and "the log verifies" in tab.text()
