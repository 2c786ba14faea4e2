"""No letter of ours, quoted in any style, yields an order or a command."""

import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlmodel import select

from adjudicator.by_mail.letters.queue import words_of
from adjudicator.demo import script
from adjudicator.judge import api
from adjudicator.mail.incoming import own_lines, read
from adjudicator.store.tables import LetterRow
from support.clients import STYLES, reply
from support.club import LIST, Club


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    """Calls, receipts, reports, help, press and a request to confirm, with France's land call open."""
    club = Club(tmp_path_factory.mktemp("month"))
    club.new("empires-in-arms", script.SEATS, list_address=LIST, stand_ins="use")
    club.send("france", script.MONTH[0].text)
    club.send("france", "declare war on Baden\nland: ask me\nalways plan: pursue\nhelp\nstatus")
    club.send("france", "roll 2d6 for luck")
    club.fresh("france", "declare war on Spain\nresign g")
    club.send("spain", "press to France\nresign g\npass\ndone")
    club.all_send(
        "pass\npolitical: pass\nreinforcement: pass\nnaval: pass\nland:\n1 I at Ulm => Linz (F/4)\ndone"
    )
    club.send("france", "history\nsearch log Ulm\nwhy roll 1")
    yield club
    club.home.close()


def heard(club, letter, raw):
    with club.host.database.reading() as db:
        row = db.exec(select(LetterRow).where(LetterRow.message_id == letter.message["Message-ID"])).one()
        lines = own_lines(read(raw), words_of(club.host, db, [row.id])).lines
        game = api.Transaction(club.host, db).named("g", peek=True)
        contents = api.read(api.Author(game, game.record.holder("france"), call=game.calls(api.MAIN)), lines)
    return lines if contents.says_something or any(line.startswith("confirm") for line in lines) else None


@pytest.mark.parametrize("style", STYLES)
def test_in_every_client(month, style):
    letters = month.to("france") + month.to("list")
    assert month.waiting == ["france"] and len(letters) > 8
    for letter in letters:
        assert heard(month, letter, reply(letter.raw, "Thanks", style, sender="france@example.org")) is None
    assert heard(month, letters[0], reply(letters[0].raw, "pass", style, sender="france@example.org"))


def test_an_old_letter_pasted_without_marks_moves_nothing_and_its_author_is_told(month):
    old = next(each for each in month.to("france") if "declare war on Baden" in each.text)
    month.send("france", f"press to Spain\nHave a look.\n\n{old.text}")
    assert month.waiting == ["france"]
    assert "unmarked copy of an old letter" in " ".join(month.to("france")[-1].text.split())
    assert not any("Have a look" in each.text for each in month.to("spain"))


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    st.data(),
    st.sampled_from(["", "> ", "| ", "AB> ", "\t", ": "]),
    st.integers(30, 120),
    st.booleans(),
    st.booleans(),
)
def test_marked_or_not_and_rewrapped_to_any_width(month, data, mark, width, refill, tails):
    letter = data.draw(st.sampled_from(month.to("france") + month.to("list")))
    pieces = letter.text.replace("\r", "").split("\n\n" if refill else "\n")
    options = {"initial_indent": mark, "subsequent_indent": "" if tails else mark, "break_long_words": False}
    mail = EmailMessage()
    mail.set_content("Thanks\n\n" + "\n".join(textwrap.fill(piece, width, **options) for piece in pieces))
    assert heard(month, letter, mail.as_bytes()) is None
