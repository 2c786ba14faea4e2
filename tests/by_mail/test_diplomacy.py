"""Diplomacy through real mail: a game to its end, what must not leak, and mails written for njudge."""

import base64
import logging

import pytest
from sqlmodel import select

from adjudicator.by_mail.stored import raw_mail
from adjudicator.games.diplomacy.ruleset import RULESET
from adjudicator.judge import api
from adjudicator.store.tables import MailRow
from support.club import LIST, address

SEATS = list(RULESET.seats)
PASSWORD = "walnut77andchestnut"
SPRING = {
    "austria": "A(Vie)-Gal, A(Bud)-Ser\nF(Tri) stands",
    "england": "Please move London to the North Sea.\nFleet Edinburgh -> Norwegian Sea\nLiv-Yor",
    "germany": "A Mun-Bur, F Kie-Den, A Ber-Kie",
    "italy": "a ven-tyr; a rom-ven; f nap-ion",
    "russia": "A War-Gal\nA Mos-Ukr\nF Sev-Bla\nF StP-GoB",
    "turkey": "A Con-Bul\nthe rest hold",
}
FALL = {
    "austria": "A Vie H, A Ser-Gre, F Tri H (retreat: Alb, Adr)",
    "england": "F Nth C Yor-Nwy, F Nwg-Bar, A Yor-Nth-Nwy",
    "germany": "A Mun H, F Den H, A Kie-Hol",
    "italy": "A Ven-Tri, A Tyr S A Ven-Tri, F Ion-Tun",
    "russia": "A War-Gal, A Ukr-Rum, F Bla S Ukr-Rum, F Bot-Swe",
    "turkey": "pass",
}


def stored_mail(club):
    with club.host.database.reading() as db:
        return [raw_mail(club.host, db, number) for number in db.exec(select(MailRow.id))]


def kept_anywhere(club, secret):
    """In the stored mail once it is decrypted, in a letter, or in any file of the home or the journal."""
    forms = [secret.encode(), *(base64.b64encode(b"x" * n + secret.encode())[4:-4] for n in range(3))]
    folders = (club.home.path, club.folder / "in/.adjudicator-journal")
    files = [file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file()]
    letters = [f"{each.subject} {each.text} {each.html}".encode() for each in club.letters]
    texts = [raw.replace(b"\n", b"").replace(b"\r", b"") for raw in (*stored_mail(club), *files, *letters)]
    return any(form in text for text in texts for form in forms)


def seen_by_others(club, words, *, but):
    """Who or what shows these words, among all that is not for those seats."""
    theirs = [each for each in club.letters if each.to not in map(address, but)]
    found = [each.to for each in theirs if words in each or words in " ".join(each.html.split())]
    found += [seat for seat in (None, *SEATS) if seat not in but and words in club.export(seat)]
    asked = ("status", "history", "search log", "mails", "show state")
    return found + [
        each for each in asked if words in " ".join(api.ask(club.host, "vienna", each, "turkey").split())
    ]


def test_a_game_is_played_to_its_last_year_and_nothing_leaks(club, caplog):
    caplog.set_level(logging.DEBUG)
    club.new("diplomacy", SEATS, name="vienna", list_address=LIST, last_year=1901, scoring="sos", review="0s")
    first = club.last("france")
    assert "Own 18 of the 34 supply centres" in first and "-Bur" in first and first.parts("image/png")

    receipt = club.send(
        "france",
        f"SIGNON Fvienna {PASSWORD}\nA Par-Bur\nA Mar S A Par-Bur\nF Bre-Nth\nSET WAIT\n"
        "PRESS TO GE\nThe hazelcopse plan:\nA Mun-Tyr\nENDPRESS\n"
        "PHASE Fall 1901 Movement\nIF French Army Burgundy\nBur-Bel\nELSE\nPar-Gas\nENDIF\nMar-Spa\nBre-Mid\n"
        "SIGNOFF\nJean Dupont, Paris",
    )
    assert "Your press has gone to Germany and England" in receipt and "Brest does not border" in receipt
    assert "The hazelcopse plan: A Mun-Tyr" in club.last("germany")
    assert "No password is needed" in receipt and "No password" not in club.send("france", "yes")
    for seat, text in SPRING.items():
        club.send(seat, f"SIGNON {seat[0]}vienna {PASSWORD}\n{text}\nSIGNOFF", style="outlook")
    club.send("turkey", "status\nhistory\nlog")
    assert club.waiting == ["france"]
    for words, seats in (
        ("Army Paris -> Burgundy", ["france"]),
        ("hazelcopse", ["france", "germany", "england"]),
    ):
        assert seen_by_others(club, words, but=seats) == []

    club.send("france", "SET NOWAIT")
    report = club.last("list")
    assert "France: Fleet Brest -> North Sea. (*impossible*)" in report and "anyway" not in club.export()
    assert "Germany: Army Munich -> Burgundy. (*bounce*)" in report
    assert len(club.last("germany").parts("image/png")) == 2 and "france" not in club.waiting
    answer = club.send("germany", "why did A Mun-Bur fail?")
    assert "strength 1, against the French army in Paris with strength 2 (supported by Marseilles)" in answer
    for words in ("Burgundy -> Belgium", "-> Gascony", "French Army is"):
        assert seen_by_others(club, words, but=["france"]) == []

    for seat, text in FALL.items():
        club.send(seat, text)
    last = club.last("list")
    assert club.status["finished"] and "France: Army Burgundy -> Belgium." in last
    assert "Austria: Fleet Trieste -> Albania." in last and "Italy takes Trieste (from Austria)" in last
    assert max(len(line) for each in club.letters for line in each.text.splitlines()) <= 72
    assert club.entries("end") and "French Army is in" in club.export() and "-> Gascony" not in club.export()
    assert "hazelcopse" not in club.export() and "Dupont" not in club.export()
    assert not kept_anywhere(club, PASSWORD) and PASSWORD not in caplog.text


@pytest.fixture
def table(club):
    """The rules play no part in what follows, and these draw no maps."""
    club.new("flowchart", ["france", "britain", "austria", "russia"], name="vienna")
    return club


def test_a_password_is_kept_from_no_kind_of_mail(table):
    table.send("france", f"SIGNON Fvienna {PASSWORD}\nSET PASSWORD {PASSWORD}", style="outlook")
    assert "no passwords here" in table.last("france")
    table.send(
        "france", f"press to Russia\nI wrote SIGNON Fvienna {PASSWORD} and\n> signon Fold {PASSWORD}\ndone"
    )
    (held,) = table.fresh("france", f"sign on Fvienna {PASSWORD}\nSET WAIT\nSIGNOFF")
    assert held.code
    table.fresh("stranger@example.net", f"OBSERVE vienna {PASSWORD}", subject=f"SIGNON ?vienna {PASSWORD} é")
    assert not kept_anywhere(table, PASSWORD) and kept_anywhere(table, "OBSERVE vienna")


@pytest.mark.parametrize(
    ("line", "readers"),
    [
        ("PRESS TO R", "Russia"),
        ("press to ra", "Russia and Austria"),
        ("PRESS WHITE TO A M", "Austria and the moderator"),
        ("PRESS TO ALL BUT RA", "everyone but Russia and Austria"),
        ("PRESS TO RUS", "Russia"),
    ],
)
def test_press_goes_by_initials(table, line, readers):
    assert f"Your press has gone to {readers}." in table.send("france", f"{line}\nHello.\nENDPRESS")


def test_press_whose_initials_spell_a_name_or_a_word_goes_to_nobody(table):
    for line, cause in (("PRESS TO FRA", "as France alone"), ("press to me", 'no seat "me"')):
        (answer,) = table.post(table.draft("russia", f"{line}\nHello.\nENDPRESS"))
        assert cause in answer
        table.send("russia", "drop it")


def test_the_rest_of_the_vocabulary_gets_a_useful_answer(table):
    answers = {
        "LIST vienna": "Waiting for",
        "WHOGAME": "Waiting for",
        "LIST other": "another game",
        "GET press": "press to SEAT",
        "WHOIS ann@example.org": "nobody's address",
        "DIARY RECORD\nSecret thoughts\nENDDIARY": "no diary",
        "POSTAL PRESS\nHello all\nENDPRESS": "broadcast",
        "GREY PRESS TO R\nBoo\nENDPRESS": "always names its writer",
        "REGISTER\nName: Jean\nEND": "Nobody needs to register",
        "RESIGN Fvienna": "confirm",
        "SET DRAW": "draw",
        "PREDICT": "sealed",
        "BECOME Russia": 'the moderator writes "orders for SEAT because REASON"',
    }
    for text, words in answers.items():
        table.tick(hours=1)
        assert words in table.send("france", text), text
    assert not any("Secret thoughts" in each or "Boo" in each for each in table.to("russia"))
    for text, words in (
        ("PROCESS", '"force 1 because'),
        ("SET NMR", "late = fallback"),
        ("ROLLBACK 2", "rewind"),
    ):
        assert words in table.send("moderator", text)


def test_signon_decides_which_game_a_mail_is_for_and_may_ask_to_join_one(make_club):
    club = make_club()
    club.new("flowchart", ["france", "britain", "austria", "russia"], name="vienna")
    old = club.last("france")
    club.new("flowchart", ["france", "britain", "austria", "russia"], name="berlin")
    held = club.send("france", "SIGNON Fberlin x\nBROADCAST\nHello.\nENDBROADCAST\nSIGNOFF", old)
    club.send("france", held.code, held)
    assert club.last("russia").subject.startswith("[berlin]") and "Hello." in club.last("russia")

    both = "SIGNON Fvienna x\nSIGNOFF\nSIGNON Fberlin y\nBROADCAST\nFor Berlin.\nENDPRESS"
    assert 'All from "SIGNON Fberlin" on was left out' in club.send("france", both, old)
    assert not any("For Berlin" in each for each in club.to("russia"))

    club.new(
        "flowchart", ["france", "britain", "austria", "russia"], name="paris", moderator=address("france")
    )
    as_player = next(
        each for each in club.to("france") if each.subject.startswith("[paris]") and "your call" in each
    )
    held = club.send("france", "SIGNON Mparis x\nBROADCAST\nOrder, order.\nENDPRESS", as_player)
    club.send("france", held.code, held)
    assert "from the moderator" in club.last("russia").subject

    club.new("flowchart", [], name="rome", seating="open", joining="anyone")
    club.confirmed("france", "SIGNON ?rome x\nSIGNOFF")
    assert club.last("france").subject.startswith("[rome]")
