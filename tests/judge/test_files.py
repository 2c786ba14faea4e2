"""Files with answers, press, broadcasts and escrows, by mail."""

import hashlib
import os

import pytest

from adjudicator.audit.faults import Fault
from adjudicator.audit.files import check_file
from adjudicator.audit.verify import verify
from adjudicator.engine import Refused
from adjudicator.judge import api
from adjudicator.judge.game.file_names import safe_name
from adjudicator.judge.replay.replaying import replay
from support.attaching import VSAV, files_of, files_to, png, send, with_files
from support.charts import start_chart
from support.club import LIST, SKIRMISH

OLD, NEW = VSAV + b"old walnut", VSAV + b"new walnut"


@pytest.fixture
def game(club):
    return start_chart(club)


def ended(game):
    game.send("moderator", "end game because that is all")
    log = verify(game.export())
    assert not replay(log).unjudged
    return log


@pytest.mark.parametrize("style", ["gmail", "outlook-winmail"])
def test_a_file_is_sealed_with_its_answer_and_goes_out_with_the_reveal(game, style):
    send(game, "north", "2 infantry at Cairo\ndone", {"first.vsav": OLD}, style=style)
    receipt = send(game, "north", "", {"Zug 1 (ä).vlog": NEW}, style=style)
    assert "replaces first.vsav" in receipt and game.waiting == ["south"]
    digest = hashlib.sha256(NEW).hexdigest()
    assert digest not in game.export("south") and "No board file" in game.send("south", "board")
    assert not any(b"walnut" in file.read_bytes() for file in (game.folder / "home").glob("*.db*"))
    game.send("south", "pass")
    assert files_to(game, "south") == files_to(game, "moderator") == {"Zug 1 (ä).vlog": NEW}
    assert files_of(game.send("south", "board")) == {"Zug 1 (ä).vlog": NEW}
    entries = ended(game).entries
    assert "from North" in check_file(entries, "kept.vlog", NEW)
    with pytest.raises(Fault):
        check_file(entries, "kept.vsav", OLD)


def test_a_file_with_no_words_waits_and_can_be_the_whole_move(game):
    assert "you are not yet in" in send(game, "north", "", {"turn.vlog": NEW}).subject
    assert game.waiting == ["north", "south"]
    game.send("north", "builds: done")
    send(game, "south", "done", {"south.vlog": OLD})
    assert game.entries("Revealed")[0]["data"]["orders"]["north"] == ["See the attached file."]
    assert files_of(game.send("north", "board")) == {"turn.vlog": NEW, "south.vlog": OLD}


def test_a_file_with_no_call_to_go_with_is_offered_to_everyone(game):
    game.all_send("pass")
    assert "gone to nobody" in send(game, "south", "", {"late.vsav": NEW}) and not files_to(game, "north")
    game.send("south", "send it")
    assert files_to(game, "north") == {"late.vsav": NEW}
    send(game, "moderator", "board", {"mended.vsav": OLD})
    send(game, "south", "broadcast: What a view.", {"view.png": png(9, 9)})
    assert files_of(game.send("north", "board")) == {"mended.vsav": OLD}
    assert "view.png" in game.send("north", "files") and files_of(game.send("north", "file late.vsav"))


def test_a_board_goes_with_the_last_move_of_its_mail_and_can_be_cancelled(game):
    send(game, "south", "builds: pass\nmovement:\nA -> B\ndone\nready", {"s.vsav": NEW, "s.png": png(9, 9)})
    assert "Removed from your orders for movement: s.png" in game.send("south", "cancel s.png")
    game.send("north", "pass")
    assert not files_to(game, "north")
    game.send("north", "C -> D")
    assert files_to(game, "north") == {"s.vsav": NEW}


def test_a_file_goes_with_press_and_its_reply_and_to_nobody_else(club):
    club.new(list_address=LIST)
    send(
        club,
        "prussia",
        "press to Russia\nHere is my plan.\ndone",
        {"plan.png": OLD, "notes.txt": b"Dear Tsar"},
    )
    send(club, "russia", "", {"answer.vsav": NEW})
    assert files_to(club, "russia") == {"plan.png": OLD, "notes.txt": b"Dear Tsar"}
    assert files_to(club, "prussia") == {"answer.vsav": NEW}
    assert not files_to(club, "britain") and not files_to(club, "list") and club.waiting == list(SKIRMISH)
    assert check_file(club.entries(seat="russia"), "plan.png", OLD)
    ended(club)
    assert "plan.png" not in club.export() and "No file" in club.send("britain", "files")


def test_a_file_beside_orders_and_press_stays_sealed(game):
    receipt = send(game, "north", "A -> B\ndone\npress to South: My move is attached.", {"n.vsav": NEW})
    assert "please check" in receipt.subject and not files_to(game, "south")


def test_a_text_file_with_orders_is_read_and_does_not_travel(game):
    send(game, "north", "", {"orders.txt": b"A -> B\r\ndone\r\n"})
    game.send("south", "pass")
    assert "North A -> B" in game.last("south") and not files_to(game, "south")


def test_a_file_in_a_private_escrow_goes_only_to_its_readers(club):
    club.new()
    club.send("prussia", "escrow\naddress Prussia\nmailto Russia")
    send(club, "prussia", "Our terms\nroll 2d6 for walnut\ndone", {"terms.vsav": NEW})
    assert files_to(club, "russia") == {"terms.vsav": NEW} and "Prussia rolls" in club.last("russia")
    assert not files_to(club, "britain") and "walnut" not in club.export("britain")
    with api.view(club.host, "g") as (hosted, _), pytest.raises(Refused):
        api.open_file(hosted, "britain", hashlib.sha256(NEW).hexdigest())
    assert ended(club)


def test_a_file_travels_in_an_escrow_outside_any_game(make_club):
    host = make_club(users=["*@example.org"])
    host.confirmed("a", "escrow\naddress a@example.org\naddress b@example.org\nmailto c@example.org")
    send(host, "a", "done", {"a.vsav": OLD})
    host.send("b", "Mine\nroll 1d6 for luck\ndone")
    assert files_to(host, "b") == files_to(host, "c") == {"a.vsav": OLD}
    assert len(verify(host.last("b").parts("application/x-ndjson")[0].decode()).claims.rolls.open) == 1


def test_with_orders_that_stay_secret_a_file_goes_to_nobody_and_a_roll_is_thrown_when_they_count(club):
    club.new()
    club.all_send("pass")
    club.send("prussia", "attack Russia at Ulm, clear\ndone")
    send(club, "prussia", "assault\nplan: hold the ridge\nroll 1d6 for luck", {"plan.png": NEW})
    assert not club.entries("Rolled")
    club.send("russia", "cordon")
    assert not files_to(club, "russia") and "plan.png" not in club.export("russia")
    assert "plan.png went to nobody" in club.last("prussia") and club.entries("Rolled") and ended(club)


def test_a_file_too_big_for_the_list_goes_to_the_seats_in_mails_that_servers_take(club, monkeypatch):
    monkeypatch.setattr(api, "MOST_BYTES", 70_000)
    game = start_chart(club, list_address=LIST)
    large = {f"{seat}.vsav": os.urandom(50_000) for seat in ("north", "south")}
    send(game, "north", "pass", {"north.vsav": large["north.vsav"], "small.png": OLD})
    send(game, "south", "pass", {"south.vsav": large["south.vsav"]})
    assert files_to(game, "list") == {"small.png": OLD} and "north.vsav is too large" in game.last("list")
    assert files_to(game, "south") == {**large, "small.png": OLD}
    assert max(len(letter.raw) for letter in game.letters) < 100_000


def test_a_refused_file_is_named_and_keeps_the_call_open(club):
    game = start_chart(club, file_space="20kB")
    game.send("south", "pass")
    receipt = send(game, "north", "pass", {"big.vsav": bytes(7_000_001), "x.exe": NEW, "empty.vlog": b""})
    assert all(words in receipt for words in ("the limit is 7 MB", "It is a program", "It is empty"))
    assert game.status["call"] == "builds"
    for fill in b"abc":  # A file that was replaced gives its room back.
        assert "NOT TAKEN" not in send(game, "north", "hold", {"n.vsav": bytes([fill]) * 9000})
    assert "set file_space" in send(game, "north", "hold", {"n.png": b"d" * 12_000})


def test_a_file_in_an_unproved_mail_counts_once_it_is_confirmed(game):
    raw = game.draft(
        "north", "", To="judge@example.org", In_Reply_To=None, References=None, Subject="Re: mine"
    )
    (asked,) = game.post(
        with_files(
            raw.split(b"\n\n")[0].replace(b"multipart/alternative", b"text/plain") + b"\n\n", {"n.vsav": NEW}
        )
    )
    assert "n.vsav" in asked and "n.vsav" in game.send("north", asked.code)


def test_files_are_exported_and_archived(game, tmp_path):
    send(game, "north", "broadcast\ndone", {"page.html.svg": OLD, "n.vsav": NEW})
    assert api.export_files(game.host, "g", None, tmp_path / "out2") == 2
    ended(game)
    api.archive(game.host, "g", book := tmp_path / "book")
    for folder in (tmp_path / "out2", book / "files"):
        assert {file.read_bytes() for file in folder.rglob("*") if file.is_file()} == {OLD, NEW}
    assert not list(book.glob("files/*/*.svg")) and "/n.vsav" in (book / "turns/1.html").read_text()


@pytest.mark.parametrize(
    ("given", "safe"),
    [
        ("../../etc/passwd", "passwd"),
        ("C:\\Games\\turn 3.vlog", "turn 3.vlog"),
        (".bashrc", "file.bashrc"),
        ("..", "file"),
        ("CON.vsav", "_CON.vsav"),
        ("a\u202egnp.exe. ", "agnp.exe"),
        ('<b>"x"\r\n{{y}}.png', "_b__x_ __y__.png"),
        ("x" * 300 + ".vsav", "x" * 75 + ".vsav"),
    ],
)
def test_a_name_is_made_safe(given, safe):
    assert safe_name(given) == safe


def test_the_author_of_a_document_or_of_what_may_be_a_logo_has_time_to_see_the_receipt(game):
    assert "please check" in send(game, "south", "pass", {"image.png": png(500, 300)}).subject
    game.send("south", "ready")
    assert "passes moves.docx on unread" in send(game, "north", "A -> B", {"moves.docx": NEW})
    assert game.status["call"] == "builds"


def test_a_file_is_not_dropped_with_its_orders_unseen(game):
    send(game, "north", "A -> B", {"n.vsav": NEW})
    receipt = game.send("north", "clear\nA -> C")
    assert "Removed from your orders for builds: n.vsav" in receipt and "please check" in receipt.subject
