"""Nobody gets into a seat: invitations, changes of address, and mail that looks forged."""

import pytest

from support.club import SKIRMISH
from support.prepared import prepared

NEW = "new@example.net"
PASS = "mx.example.org; spf=pass smtp.mailfrom=example.org; dkim=pass header.d=example.org"
DMARC = f"{PASS}; dmarc=pass header.from=example.org"


game = prepared(lambda club: club.new())


def invite(game, line=f"add address {NEW}"):
    game.send("prussia", game.send("prussia", line).code)
    return game.last(NEW)


@pytest.mark.parametrize("line", [f"add address {NEW}", f"change address to {NEW}", f"deputy {NEW}"])
def test_a_forwarded_letter_cannot_move_a_seat(game, line):
    asked = game.send("prussia", f"declare war on Baden\n{line}")
    assert "Please confirm this change" in asked.subject and NEW in asked
    assert "prussia" not in game.waiting and not game.to(NEW)
    game.send("prussia", "confirm 12345678")
    assert not game.to(NEW)

    game.send("prussia", "declare war on Bavaria instead")
    game.send("prussia", asked.code)
    assert "An invitation" in game.last(NEW).subject
    assert "Baden" not in game.send("prussia", "status"), "the code repeats no orders"


def test_an_address_in_use_is_removed_only_with_a_code(club):
    club.new(seats={"prussia": f"prussia@example.org,{NEW}", "russia": "r@x.org", "britain": "b@x.org"})
    asked = club.send("prussia", f"remove address {NEW}")
    assert "Prussia is in" in club.send(NEW, "pass", asked).subject
    assert "You may write from prussia@example.org." in club.send("prussia", asked.code)


def test_a_mail_that_took_a_code_already_needs_no_second(game):
    game.confirmed("prussia", f"add address {NEW}")
    assert game.to(NEW)


def test_an_invitations_key_plays_no_seat(game):
    invitation = invite(game)
    assert "counts yet" in game.send("prussia", "declare war on Russia", invitation)
    game.send(NEW, "declare war on Russia", invitation)
    assert game.waiting == list(SKIRMISH)

    assert "can do no more" in game.send(NEW, "yes\ndeclare war on Russia", invitation)
    assert "counts yet" in game.send(NEW, "status", invitation)
    assert game.waiting == list(SKIRMISH)
    assert "Prussia is in" in game.send(NEW, "pass").subject


@pytest.mark.parametrize("line", [f"add address {NEW}", f"deputy {NEW}"])
@pytest.mark.parametrize("reply", ["Who is this?", "status", "Yes? I don't want this."])
def test_a_mistyped_address_that_replies_gets_nothing(game, line, reply):
    invitation = invite(game, line)
    again = game.send(NEW, reply, invitation)
    assert "did not read as a yes" in again and "has not joined" in game.last("prussia")
    game.send(NEW, "pass", again)
    assert game.waiting == list(SKIRMISH)


def test_a_mail_that_fails_dmarc_is_held_whatever_else_it_claims(game):
    mail = game.draft("prussia", "pass", Authentication_Results="mx.example.org; dmarc=fail (p=none)")
    (asked,) = game.post(f"Authentication-Results: {DMARC}\n".encode() + mail)
    assert "could not tell that it came from you" in asked and "prussia" in game.waiting
    game.send("prussia", asked.code, Authentication_Results="mx.example.org; dmarc=fail")
    assert "prussia" not in game.waiting


@pytest.mark.parametrize(
    ("usual", "headers", "held"),
    [
        (DMARC, [], True),
        (DMARC, [PASS], True),
        (DMARC, ["mx.example.org; dmarc=none", DMARC], True),
        (DMARC, [DMARC.replace("mx.example.org", "mx.example.net")], True),
        (PASS, [PASS.replace("=example.org", "=example.net")], True),
        (DMARC, ["mx2.example.org; spf=fail; dmarc=pass header.from=example.org"], False),
        (PASS, [DMARC], False),
        (None, [], False),
    ],
)
def test_a_mail_without_its_senders_usual_pass_is_held(game, usual, headers, held):
    game.send("prussia", "status", Authentication_Results=usual)
    above = "".join(f"Authentication-Results: {each}\n" for each in headers)
    game.post(above.encode() + game.draft("prussia", "pass"))
    assert ("prussia" in game.waiting) == held


def test_a_sender_whose_passes_change_confirms_once(game):
    game.send("prussia", "status", Authentication_Results=DMARC)
    game.send("prussia", game.send("prussia", "status").code)
    assert "Prussia is in" in game.send("prussia", "pass").subject


def test_a_refused_command_may_be_sent_again_word_for_word(game):
    for _ in range(2):
        assert "NOT DONE" in game.send("moderator", "adjust terrain = swamp because it has rained all week")
