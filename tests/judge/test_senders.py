"""Who sent it: keys, codes, addresses, duplicates, loops and bounces."""

from datetime import timedelta

import pytest

from adjudicator.by_mail.senders import caps
from support.club import JUDGE, LIST, SKIRMISH, rewritten
from support.prepared import prepared

VOUCHED = "mx.example.org; dmarc=pass header.from=example.org"


game = prepared(lambda club: club.new(list_address=LIST))


def test_a_forged_from_line_moves_nothing_until_the_real_player_confirms(game):
    (asked,) = game.fresh("prussia", "declare war on Russia", Reply_To="forger@example.net")
    assert asked.to == "prussia@example.org" and "Nothing in this mail counts yet" in asked
    assert "prussia" in game.waiting
    receipt = game.send("prussia", asked.code)
    assert "declare war on Russia" in receipt and "prussia" not in game.waiting


def test_a_code_counts_only_typed_once_and_from_the_seats_own_address(game):
    (asked,) = game.fresh("prussia", "declare war on Russia")
    game.send("prussia", "What is this?")
    game.send("russia", asked.code)
    game.fresh("forger@example.net", asked.code)
    assert "prussia" in game.waiting
    game.fresh("prussia", asked.code)
    assert "prussia" not in game.waiting
    assert "No mail is waiting" in game.send("prussia", asked.code)


def test_a_code_expires(game):
    (asked,) = game.fresh("prussia", "pass")
    game.now += timedelta(days=8)
    game.run()
    game.send("prussia", asked.code, asked)
    assert "prussia" in game.waiting


def test_another_seats_key_does_not_speak_for_either_seat(game):
    letters = game.post(game.draft("russia", "declare war on Baden", game.last("prussia")))
    assert game.waiting == list(SKIRMISH)
    assert [each.to for each in letters] == [
        "prussia@example.org"
    ] and "not one of your addresses" in letters[0]


def test_a_tampered_key_is_no_key(game):
    local, _, domain = str(game.last("prussia").message["Reply-To"]).partition("@")
    wrong = local[:9] + ("a" if local[9] != "a" else "b") + local[10:]
    (asked,) = game.fresh("prussia", "pass", To=f"{wrong}@{domain}")
    assert "confirm" in asked and "prussia" in game.waiting


def test_a_key_of_two_turns_ago_needs_confirming(game):
    old = game.last("prussia")
    game.all_send("pass\nland: pass")
    assert "rolls" in game.send("prussia", "roll d6 for luck", old)
    game.all_send("pass\nland: pass")
    assert "key has expired" in game.send("prussia", "roll d6 for luck", old)
    assert len(game.entries("roll")) == 1


def test_without_plus_addressing_the_key_travels_in_the_subject(make_club):
    club = make_club(plus_addressing=False)
    club.new()
    call = club.last("prussia")
    assert str(call.message["Reply-To"]) == JUDGE
    club.fresh("prussia", "pass", subject=f"AW: {call.subject}")
    assert "prussia" not in club.waiting


def test_a_client_that_ignores_reply_to_is_known_by_the_quoted_key(game):
    game.send("prussia", "pass", To=JUDGE)
    assert "prussia" not in game.waiting


def test_the_hosts_own_server_is_trusted_only_if_the_host_says_so(make_club):
    for trusted, header, counts in [
        ("", VOUCHED, False),
        ("mx.example.org", VOUCHED, True),
        ("mx.example.org", VOUCHED.replace("mx.", "evil."), False),
        ("mx.example.org", VOUCHED.replace("pass", "fail"), False),
    ]:
        club = make_club(trust_authentication=trusted)
        club.new()
        club.fresh("prussia", "pass", Authentication_Results=header)
        assert ("prussia" not in club.waiting) == counts


def test_a_player_may_write_from_any_registered_address(club):
    club.new(
        seats={
            "prussia": "home@example.org,Work@Example.org",
            "russia": "r@example.org",
            "britain": "b@example.org",
        }
    )
    receipt = club.send("work@example.org", "pass", club.last("home@example.org"))
    assert "Prussia is in" in receipt.subject


def test_an_added_address_gets_one_invitation_and_counts_once_it_replies(game):
    game.confirmed("prussia", "add address phone@example.net")
    game.confirmed("prussia", "add address phone@example.net")
    game.send("prussia", "remove address phone@example.net")
    assert "has had its invitation" in game.send("prussia", "add address phone@example.net")
    assert len(game.to("phone@example.net")) == 1

    game.confirmed("russia", "iamalso tsar@example.net")
    game.send("tsar@example.net", "Yes, that's me")
    game.send("tsar@example.net", "pass")
    assert "russia" not in game.waiting


def test_changing_address_cuts_the_old_one_off(game):
    old = game.send("prussia", game.send("prussia", "change address to new@example.net").code)
    game.send("new@example.net", "ok")
    assert game.send("prussia", "declare war on Baden", old) is None
    assert "prussia" in game.waiting


def test_one_person_in_two_seats_and_two_games_is_told_apart(club):
    seats = {"prussia": "both@example.org", "russia": "both@example.org", "britain": "b@example.org"}
    club.new(seats=seats, name="other")
    _, russia = club.to("both@example.org", club.new(seats=seats))
    club.send("both@example.org", "pass", russia)
    assert club.waiting == ["prussia", "britain"]
    (which,) = club.fresh("both@example.org", "pass")
    assert "game g as prussia" in which and "game other as russia" in which
    club.confirmed("both@example.org", "game g as Prussia\npass")
    assert club.waiting == ["britain"]


def test_njudges_signon_names_the_game(game):
    game.confirmed("prussia", "SIGNON Pg secret\ndeclare war on Baden\nSIGNOFF")
    assert "prussia" not in game.waiting


def test_a_keyed_mail_copied_to_others_counts_and_its_key_is_replaced(game):
    call = game.last("prussia")
    assert "has been replaced" in game.send("prussia", "declare war on Baden", Cc="russia@example.org")
    assert "prussia" not in game.waiting
    assert "counts yet" in game.send("prussia", "declare war on Russia", call)


def test_a_mail_dated_before_the_last_needs_confirming(game):
    call = game.last("prussia")
    game.send("prussia", "declare war on Baden")
    asked = game.send("prussia", "declare war on Bavaria", call, Date=game.now - timedelta(hours=1))
    assert "may have crossed" in asked
    assert "declare war on Bavaria" in game.send("prussia", asked.code)


def test_a_reused_message_id_is_no_duplicate(game):
    call, when = game.last("prussia"), game.now
    game.send("prussia", "declare war on Baden", call, Message_ID="<same@x>", Date=when)
    assert "Bavaria" in game.send("prussia", "declare war on Bavaria", call, Message_ID="<same@x>", Date=when)


def test_a_mail_with_no_id_that_comes_again_does_not_undo_its_correction(game):
    first = game.draft("prussia", "declare war on Baden", Message_ID=None)
    game.post(first)
    game.send("prussia", "declare war on Bavaria instead", Message_ID=None)
    assert game.post(b"Received: by another way\r\n" + first) == []
    assert "Baden" not in game.send("prussia", "status")


@pytest.mark.parametrize(
    "headers",
    [
        {"Message_ID": "<[ab12=@example.org]>"},
        {"X_Auto_Response_Suppress": "All"},
        {"Date": "yesterday"},
        {"From_": "=?utf-8?q?Zo=C3=AB?= <prussia@example.org>"},
    ],
)
def test_an_odd_header_does_not_stop_good_orders(game, headers):
    game.send("prussia", "pass", **headers)
    assert "prussia" not in game.waiting


def test_an_unknown_charset_stops_neither_that_mail_nor_the_next(game):
    to = str(game.last("prussia").message["Reply-To"])
    game.post(
        f"From: prussia@example.org\nTo: {to}\nContent-Type: text/plain; charset=windows-874\n\npass".encode()
    )
    game.post(b"From: <zo\xc3\xab@x.test>\n\n\xff\xfe")
    game.send("russia", "pass")
    assert game.waiting == ["britain"]


def test_a_mail_cut_short_is_answered_with_what_is_wrong(game):
    assert "stops short" in game.send("prussia", "declare war on")


def test_automatic_mail_is_neither_answered_nor_obeyed(game):
    assert game.post(game.draft("prussia", "pass", Auto_Submitted="auto-replied")) == []
    assert game.post(game.last("prussia").raw) == []
    assert game.post(rewritten(game.last("russia").raw, X_Adjudicator=None, Auto_Submitted=None)) == []
    assert game.waiting == list(SKIRMISH)


def test_strangers_get_no_service(game):
    assert game.fresh("who@example.net", "help\nroll 2d6\njoin g") == []


def test_a_responder_without_marks_is_stopped_by_the_cap(game):
    answers = [game.send("prussia", "I am out of the office.") for _ in range(caps.CHAT_A_DAY + 3)]
    assert [bool(each) for each in answers] == [True] * caps.CHAT_A_DAY + [False] * 3
    assert ["get no reply" in each for each in answers if each][-2:] == [False, True]
    assert "Prussia is in" in game.send("prussia", "pass").subject


def test_a_responder_that_changes_address_is_stopped_too(make_club, monkeypatch):
    monkeypatch.setattr(caps, "CHAT_AN_HOUR_IN_ALL", 4)
    club = make_club(strangers=True)
    assert sum(len(club.fresh(f"away{n}@example.net", "I am away.")) for n in range(9)) == 4
    club.new()
    keyed = [club.draft(f"gone{n}@example.net", "Help", club.last("prussia")) for n in range(9)]
    assert sum(len(club.post(mail)) for mail in keyed) == caps.CHAT_A_DAY


def test_a_responder_whose_text_holds_a_command_is_stopped(game, monkeypatch):
    monkeypatch.setattr("adjudicator.by_mail.hearing.MAILS_AN_HOUR", 3)
    answers = [game.send("prussia", "help") for _ in range(4 + caps.CHAT_A_DAY)]
    assert "Too many mails" in answers[3].subject and answers[-1] is None
    assert "Prussia is in" in game.send("prussia", "pass").subject


def test_a_mail_past_a_limit_is_refused_in_clear_words(game):
    assert "limit of 3,000 lines" in game.send("prussia", "pass\n" + "and so on\n" * 3000, style="mutt")
    assert "prussia" in game.waiting


def bounce_of(letter):
    return (
        b"From: MAILER-DAEMON@example.org\nReturn-Path: <>\nContent-Type: multipart/report; "
        b'report-type=delivery-status; boundary="b"\n\n'
        b"--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        + f"Final-Recipient: rfc822; {letter.to}\nAction: failed\nStatus: 5.1.1\n\n".encode()
        + b"--b\nContent-Type: message/rfc822\n\n"
        + letter.raw
        + b"\n--b--\n"
    )


def test_a_bouncing_player_is_reported_once_and_never_falls_back(club):
    club.new(late="fallback", deadline="4h", grace="0s")
    (told,) = club.post(bounce_of(club.last("prussia")))
    assert told.to == "moderator@example.org" and "prussia@example.org could not be delivered" in told
    assert club.post(b"X-Again: yes\n" + bounce_of(club.last("prussia"))) == []
    club.wait(hours=6)
    assert (club.status["call"], club.waiting) == ("war", ["prussia"])
