"""Letters as the standard library's parser reads them back."""

import re
from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from adjudicator.mail.compose import compose

LETTER = {
    "sender": "judge@example.org",
    "sender_name": "The Judge",
    "to": "austria@example.org",
    "subject": "[eia] March 1806: Austria, your declarations of war",
    "text": "2 I w/Charles at Linz => Munich (F/4)\n",
    "html": "<p>Linz</p>\n",
    "message_id": "<eia.17@example.org>",
    "date": datetime(2026, 3, 1, 18, tzinfo=UTC),
}
HEADERS = {"From", "To", "Subject", "Date", "Message-ID", "MIME-Version", "Content-Type"}
HEADERS |= {"Auto-Submitted", "X-Adjudicator", "X-Auto-Response-Suppress"}

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
AWKWARD = [
    "\r\n",
    "\n",
    "\r",
    "\nBcc: x@example.org",
    "=?utf-8?q?=0A?=",
    "\n--=_alternative--\n",
    "\0",
    "\x85",
]
AWKWARD += ["<", ">", '"', "\\", " ", "\t", ",", "é", "😀" * 90, "\u2028", "a" * 990, "a@b", "=", "\n.\n"]
awkward = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=6).map("".join)


def write(**changes):
    raw = compose(**LETTER | changes)
    assert raw.endswith(b"\r\n")
    assert all(re.fullmatch(rb"[\t -~]{0,998}", line) for line in raw.split(b"\r\n"))
    return raw


def read(**changes):
    return message_from_bytes(write(**changes).replace(b"\r\n", b"\n"), policy=policy.default)


def test_a_call():
    letter = read(reply_to="judge+k7f2q9@example.org")
    assert set(letter) == HEADERS | {"Reply-To"}
    assert letter["From"] == "The Judge <judge@example.org>"
    assert letter["Reply-To"] == "judge+k7f2q9@example.org"
    assert letter["Subject"] == LETTER["subject"]
    assert letter["Date"].datetime == LETTER["date"]
    assert (letter["Auto-Submitted"], letter["X-Adjudicator"]) == ("auto-generated", "letter")
    assert [part.get_content() for part in letter.iter_parts()] == [LETTER["text"], LETTER["html"]]
    assert not any(part.defects for part in letter.walk())


def test_the_plain_part_is_readable_in_the_raw_mail():
    assert b"Linz => Munich (F/4)\r\n" in write()
    assert b"declare war on W=C3=BCrttemberg\r\npass\r\n" in write(text="declare war on Württemberg\npass")


def test_no_line_opens_as_a_mailbox_would_escape_it():
    text = f"From cities   240\n{'x' * 75}From here\nFrom Ulm\n"
    assert b"\nFrom " not in write(text=text, html=text)
    assert [part.get_content() for part in read(text=text, html=text).iter_parts()] == [text, text]


def test_a_reply_threads_even_on_a_long_id():
    long_id = f"<{'x' * 300}@example.org>"
    raw = write(references=["root@example.org", f"\r\n {long_id} (a comment)"], is_reply=True)
    assert f"In-Reply-To: {long_id}\r\nReferences: <root@example.org>\r\n {long_id}\r\n".encode() in raw
    assert b"Auto-Submitted: auto-replied\r\n" in raw


def test_a_long_thread_keeps_its_root_and_its_end():
    ids = [f"<{n}@example.org>" for n in range(100)]
    assert str(read(references=ids)["References"]).split() == ids[:1] + ids[-19:]


@pytest.mark.parametrize("bad", ["", "<>", "<a b@c>", "<é@example.org>", f"<{'x' * 1000}@a>", "a\r\nBcc: b"])
def test_an_unusable_id_is_left_out(bad):
    assert read(references=["<root@example.org>", bad])["In-Reply-To"] == "<root@example.org>"
    assert set(read(references=[bad])) == HEADERS


def test_images_and_attachments():
    png, log = bytes(range(256)) * 20, b'{"seq": 1}\n'
    letter = read(images=[("map", png)], attachments=[("Württemberg.jsonl", "application/jsonl", log)])
    assert [part.get_content_type() for part in letter.walk()] == [
        "multipart/mixed",
        "multipart/alternative",
        "text/plain",
        "multipart/related",
        "text/html",
        "image/png",
        "application/jsonl",
    ]
    *_, image, attachment = letter.walk()
    assert (image["Content-ID"], image.get_content_disposition()) == ("<map>", "inline")
    assert image.get_content() == png
    assert (attachment.get_filename(), attachment.get_content()) == ("Württemberg.jsonl", log)


def test_without_html_the_letter_is_plain():
    assert read(html="").get_content() == LETTER["text"]


@pytest.mark.parametrize("words", ["Württemberg – März", 'a "b" \\ c, d', "=?utf-8?q?x?=", "😀" * 10])
def test_subjects_and_names_come_back_as_written(words):
    letter = read(subject=" ".join([words] * 12), sender_name=words)
    assert letter["Subject"] == " ".join([words] * 12)
    assert letter["From"].addresses[0].display_name == words


def test_an_endless_subject_keeps_both_ends():
    subject = read(subject=f"[eia] {'Re: ' * 5000}[k7f2q9]")["Subject"]
    assert subject.startswith("[eia]") and subject.endswith("[k7f2q9]") and len(subject) == 600


def test_international_addresses():
    assert read(to="austria@Straße.example")["To"] == "austria@xn--strae-oqa.example"
    assert read(to="jürgen@example.org")["To"].groups[0].display_name == "jürgen@example.org"


@seeded
@given(awkward)
@example("\ud800")
@example("\\" * 2000)
def test_no_text_can_add_a_header_or_a_part(text):
    fields = dict.fromkeys(["subject", "sender_name", "to", "reply_to", "text", "html"], text or "x")
    raw = write(**fields, references=["<a@b>", text], attachments=[(text, text, b"data")])
    letter = message_from_bytes(raw)
    assert sorted(letter) == sorted(HEADERS | {"Reply-To", "In-Reply-To", "References"})
    parts = [part for part in letter.walk() if not part.is_multipart()]
    assert [len(part) for part in parts] == [2, 2, 3]
    assert parts[-1].get_payload(decode=True) == b"data"


@seeded
@given(awkward)
def test_any_text_comes_back_as_written(text):
    expected = re.sub(r"\r\n?", "\n", text).removesuffix("\n") + "\n"
    assert read(text=text).get_body(["plain"]).get_content() == expected
