"""A move, press and history on the hosted page, beside players who use mail."""

import hashlib
import re

from sqlmodel import select

from adjudicator.board.raster import apology
from adjudicator.daemon.discarding import forget
from adjudicator.judge import api
from adjudicator.store.tables import LetterRow, PressRow
from support.club import SKIRMISH
from support.promises import rows

MARKUP = '<img src=x onerror="alert(1)"> {{ 7 * 7 }} &amp;'


def test_a_move_on_the_page_counts_once_and_is_answered_as_a_mail_is(club):
    club.new()
    club.send("prussia", "pass")
    club.send("britain", "pass")
    guest = club.signed_in("russia")
    assert "Your move War" in guest
    board = guest.board().type("declare war on Baden")
    for _ in range(2):
        assert "refused" not in board.try_to_send(once="a_mark_of_the_browser")
    queued = [row.recipient.partition("@")[0] for row in rows(club, LetterRow) if row.state == "queued"]
    assert sorted(queued) == sorted([*SKIRMISH, "moderator"]) and club.is_woken

    letters = club.run()
    assert all("declare war on Baden" in letter for letter in letters) and "Added: 1 order" in club.last(
        "russia"
    )
    (stirred,) = (each["digest"] for each in club.entries("entropy") if each["seat"] == "russia")
    assert stirred == hashlib.sha256(b"<a_mark_of_the_browser@page.invalid>").hexdigest()
    assert club.send("moderator", "mails from Russia").words.count("sign-in on") == 1


def test_a_mail_that_was_written_before_a_move_on_the_page_does_not_replace_it(club):
    club.new()
    slow = club.draft("russia", "clear\ndeclare war on Bavaria")
    club.tick(minutes=1)
    club.signed_in("russia").board().type("declare war on Baden").send()
    club.run()
    assert "may have crossed" in club.post(slow)[0]


def test_a_browser_cannot_give_a_seat_away(club):
    club.new()
    board = club.signed_in("russia").board()
    for line in ("change address to thief@example.org", "resign g"):
        assert "in reply to one of your letters" in board.ask("say", typed=[line], once=line[:6] * 2)["html"]
    assert {letter.to for letter in club.run()} == {"russia@example.org"}


def test_press_goes_as_it_was_typed_between_page_and_mail(club):
    club.new()
    russia, britain, moderator = map(club.signed_in, ("russia", "britain", "moderator"))
    assert (
        "Choose who is to get it" in russia.follow("Press").submit("Send", text=MARKUP) and MARKUP in russia
    )
    text = f"{MARKUP}\r\ndone\r\ndeclare war on Baden\r\n\r\nThe Tsar"
    assert "Your press is sent" in russia.submit("Send", to=["prussia", "britain"], text=text)
    assert "counts once" in russia.send_again()
    (letter,) = club.to("prussia", club.run())
    assert "done declare war on Baden The Tsar" in letter and club.waiting == list(SKIRMISH)

    club.send("prussia", "We shall think it over.", letter)
    assert "Prussia to Russia" in russia.follow("Press") and "We shall think it over." in russia
    assert MARKUP in britain.follow("Press") and not britain.soup("img") and "think it over" not in britain
    britain.follow("Reply to Russia").submit("Send", text="Agreed.")
    britain.submit("Send", to="everyone", text="Peace in our time.")
    assert "Agreed." in russia.follow("Press") and "Britain to everyone" in russia
    assert "Peace in our time." in moderator.follow("Press") and "Agreed." not in moderator


def test_press_leaves_with_its_reader_and_with_an_address_that_is_forgotten(club):
    club.new()
    club.send("prussia", "press to Russia\nthis is for your eyes only\ndone")
    club.send("prussia", "press to Britain\nmy cousin is at cousin@example.org\ndone")
    api.moderate(club.host, "g", ["replace Russia with heir@example.org because the Tsar has died"])
    forget(club.host, "cousin@example.org")
    club.run()
    assert "There is no press yet" in club.signed_in("heir").follow("Press")
    with club.host.database.reading() as db:
        assert [(row.member, b"eyes" in row.sealed) for row in db.exec(select(PressRow))] == [(1, False)]


def test_the_tables_customs_hold_on_the_page(club):
    club.new(press="either", anonymous="on")
    russia, britain = club.signed_in("russia").follow("Press"), club.signed_in("britain")
    russia.submit("Send", to="britain", text="Write to russia@example.org.", unsigned="yes")
    assert "You to Britain without your name" in russia
    assert "Someone to Britain" in britain.follow("Press") and "Reply to" not in britain
    for guest in (britain, club.signed_in("moderator").follow("Moderate")):
        for page in [each["href"] for each in guest.soup.select(".tabs a")]:
            assert "russia@" not in guest.open(page).response.text

    api.moderate(club.host, "g", ["set press = none because it is a gunboat game"])
    assert russia.submit("Send", to="britain", text="Psst.").status == 400
    assert [each["value"] for each in russia.soup.select("[name=to]")] == ["moderator"]


def test_the_casebooks_maps_are_drawn_outside_the_daemon_and_only_for_their_reader(club, monkeypatch):
    club.new("state-of-war", ["red", "blue"])
    monkeypatch.delattr("adjudicator.reports.casebook.site._drawn")
    monkeypatch.setattr("adjudicator.board.sketch.Sketch.page", None)
    red = club.signed_in("red")
    name = re.search(r"maps/[\w-]+\.png", red.open("/games/g/1/casebook/").response.text)[0]
    picture = red.client.get(f"/games/g/1/casebook/{name}").content
    assert picture.startswith(b"\x89PNG") and picture != apology()
    assert club.guest().open(f"/games/g/1/casebook/{name}").status == 403
    assert red.open(f"/games/g/1/casebook/maps/0-{'0' * 20}.png").status == 404


def test_the_casebook_is_for_members_until_the_game_opens_it(club):
    club.new()
    club.send("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics:\nassault\nplan: hold the ridge")
    club.send("russia", "pass\ntactics: probe")
    club.send("britain", "pass")
    stranger, prussia, moderator = club.guest(), club.signed_in("prussia"), club.signed_in("moderator")
    assert stranger.open("/games/g/casebook/").status == 403
    assert "hold the ridge" in prussia.follow("g", "History", "Month 1")
    assert "Ulm" in moderator.follow("g", "History", "Month 1") and "hold the ridge" not in moderator

    club.send("prussia", "always cordon")
    for page in ("", "press", "files", "disputes", "moderate", "entries/20", "casebook/assets/entries.js"):
        seen = moderator.open(f"/games/g/4/{page}").response.text
        assert moderator.status == 200 and not any(
            each in seen for each in ("the ridge", "always cordon", "Spied")
        )

    moderator.open("/games/g/4/moderate").submit("Change it", readers="anyone", reason="we have fans")
    assert "Ulm" in stranger.open("/games/g").follow("Read the casebook", "Month 1")
    assert "hold the ridge" not in stranger and stranger.open("/games/g/1/casebook/").status == 403
    assert stranger.open("/games/g/casebook/g.jsonl").response.text == club.export()
    assert stranger.open("/games/g/casebook/..%2Fconfig.toml").status == 404
