"""Answering a call by mail: receipts, corrections, keywords and the one reveal."""

from itertools import cycle

import pytest

from support.clients import STYLES
from support.club import LIST, SKIRMISH
from support.prepared import prepared

game = prepared(lambda club: club.new(list_address=LIST))


def declared(club):
    return club.entries("Revealed")[0]["data"]["orders"]


def test_each_seat_gets_a_keyed_call_and_the_list_gets_only_one_report_when_the_last_is_in(game):
    keys = {str(game.last(seat).message["Reply-To"]) for seat in SKIRMISH}
    assert len(keys) == 3 and all(key.startswith("judge+k") for key in keys)
    assert "--- your orders ---\nwar:\n\nland:\n\n--- end of form ---" in game.last("russia").text.replace(
        "\r", ""
    )
    assert game.last("list").message["Reply-To"] is None
    assert "reply key" not in game.last("list")
    game.send("prussia", "declare war on Bavaria")
    game.send("russia", "pass")
    assert len(game.to("list")) == 1 and game.waiting == ["britain"]
    letters = game.post(game.draft("britain", "dow baden"))
    assert sorted(each.to.split("@")[0] for each in letters) == ["britain", "prussia", "wars"]
    assert "Prussia declare war on Bavaria Russia pass Britain declare war on Baden" in game.last("list")


def test_without_a_list_every_seat_gets_the_report(club):
    club.new()
    club.all_send("pass")
    assert all("Declarations of war" in club.last(who) for who in (*SKIRMISH, "moderator"))


def test_a_receipt_echoes_the_meaning_and_signs_the_seal_that_is_later_opened(game):
    receipt = game.send("prussia", "DOW wurttemberg!")
    assert "declare war on Württemberg" in receipt and "Prussia is in" in receipt.subject
    game.all_send("pass")
    (order,) = [each for each in game.entries("opened")[0]["orders"] if each["seat"] == "prussia"]
    assert order["text"] == "declare war on Württemberg"
    assert f"seals {order['seal'][:16]}" in receipt


def test_a_correction_replaces_its_subject_and_leaves_the_rest(game):
    game.send("prussia", "declare war on Bavaria\nland: pass")
    assert "instead of" in game.send("prussia", "declare war on Baden") and "prussia" in game.waiting
    receipt = game.send("prussia", "instead")
    assert receipt.words.startswith("Changed war declare war on Baden was declare war on Bavaria This is all")
    assert "land pass" in receipt
    game.all_send("pass")
    assert declared(game)["prussia"] == ["declare war on Baden"]


def test_a_question_keeps_the_seat_out_and_offers_the_fix(game):
    receipt = game.send("britain", "declare war on Baden\ndeclare war on Orussia")
    assert "not yet in; 1 question" in receipt.subject
    assert "1. declare war on Prussia 2. declare war on Russia" in receipt
    assert "britain" in game.waiting
    game.send("britain", "declare war on Russia")
    assert "britain" not in game.waiting


def test_small_talk_from_the_last_seat_opens_nothing(game):
    game.send("prussia", "pass")
    game.send("russia", "pass")
    assert "found no order" in game.send("britain", "Thanks, will send tonight")
    assert game.waiting == ["britain"] and not game.entries("Revealed")


def test_clear_takes_a_seat_out_again_and_hold_keeps_the_call_open_until_ready(game):
    game.send("prussia", "declare war on Bavaria")
    assert game.send("prussia", "clear").words.startswith("Removed war declare war on Bavaria")
    assert "prussia" in game.waiting
    game.send("prussia", "declare war on Bavaria\nhold")
    game.send("russia", "pass")
    game.send("britain", "pass")
    assert game.status["call"] == "war"
    game.send("prussia", "ready")
    assert declared(game)["prussia"] == ["declare war on Bavaria"]


def test_an_answer_to_a_closed_call_goes_to_no_other(game):
    first = game.last("prussia")
    game.all_send("pass")
    receipt = game.send("prussia", "pass", first)
    assert "NOT TAKEN" in receipt and "your call: land" in receipt
    assert (game.status["call"], game.waiting) == ("land", ["prussia"])


def test_last_months_prompt_answered_this_month_counts_for_nothing(game):
    old = game.last("prussia")
    game.all_send("pass\nland: pass")
    assert game.status["turn"] == "Month 2"
    receipt = game.send("prussia", "declare war on Russia\nland: pass", old)
    assert "NOT TAKEN" in receipt and "prussia" in game.waiting


def test_free_text_waits_for_done_and_a_signature_is_never_published(game):
    game.all_send("pass")
    assert '"done"' in game.send("prussia", "2 I at Ulm => Munich\nThe rest stay put.\n\nCheers,\nFritz")
    assert game.waiting == ["prussia"]
    game.send("prussia", "done")
    assert game.entries("Revealed")[1]["data"]["orders"] == {
        "prussia": ["2 I at Ulm => Munich", "The rest stay put."]
    }


def test_status_shows_ones_own_orders_and_nobody_elses(game):
    game.send("prussia", "declare war on Bavaria\nalways cordon")
    game.send("russia", "declare war on Baden")
    status = game.send("prussia", "status")
    assert "declare war on Bavaria" in status and "always cordon" in status and "Britain war" in status
    assert "Baden" not in status


def test_help_explains_and_a_command_may_stand_in_the_subject_of_an_empty_mail(game):
    everything = game.send("russia", "help")
    assert "declare war on TARGET" in everything and "roll DICE" in everything and "rewind" not in everything
    one = game.send("russia", "help attack")
    assert "Start a battle" in one and "roll DICE" not in one
    assert "rewind" in game.send("moderator", "help")
    assert 'Did you mean "status"' in game.send("russia", "help stattus")
    to = str(game.last("russia").message["Reply-To"])
    (answer,) = game.fresh("russia", "", subject="[g] status", To=to)
    assert "Awaited" in answer


def test_the_receipt_of_a_command_carries_the_key_of_the_open_call(game):
    old = game.last("prussia")
    game.all_send("pass")
    game.send("prussia", "roll d6 for weather", old)
    game.send("prussia", "pass")
    assert game.waiting == ["russia"]


def in_groups(styles, size):
    """One game serves several mail programs, a seat each."""
    return [styles[at : at + size] for at in range(0, len(styles), size)]


@pytest.mark.parametrize("styles", in_groups(list(STYLES), 2), ids="+".join)
def test_every_client_is_heard_and_no_quoted_letter_is(game, styles):
    writers = dict(zip(SKIRMISH, styles, strict=False))
    for seat, style in writers.items():
        game.send(seat, "help\nstatus")
        game.send(seat, "Thanks.", style=style)
        assert seat in game.waiting
        game.send(seat, "declare war on Baden\nland: pass", style=style)
        game.send(seat, "declare war on Bavaria instead", style=style)
        game.send(seat, "Thanks again.", style=style)
    game.all_send("pass")
    orders = declared(game)
    assert all(orders[seat] == ["declare war on Bavaria"] for seat in writers) and not game.entries("roll")
    assert game.waiting == [SKIRMISH[len(writers)]]


@pytest.mark.parametrize("styles", in_groups(sorted(set(STYLES) - {"notepad-attachment"}), 3), ids="+".join)
def test_the_form_may_be_filled_in_inside_the_quote(game, styles):
    for seat, style in zip(SKIRMISH, cycle(styles)):
        game.send(seat, "See below.", style=style, form={"war:": "declare war on Baden", "land:": "pass"})
    assert declared(game) == {seat: ["declare war on Baden"] for seat in SKIRMISH}
    assert game.status["turn"] == "Month 2"


def test_letters_thread_and_fit_72_columns(game):
    call = game.last("prussia")
    mail = game.draft(
        "prussia",
        "declare war on Bavaria\nland:\n" + "a very long move => " * 12 + "Ulm\ndone",
        Message_ID="<a@b>",
    )
    (receipt,) = game.post(mail)
    assert (
        receipt.message["In-Reply-To"] == "<a@b>"
        and call.message["Message-ID"] in receipt.message["References"]
    )
    game.send("prussia", "help")
    game.all_send("pass")
    first, report = game.to("list")
    assert report.message["In-Reply-To"] == first.message["Message-ID"]
    assert max(len(line) for letter in game.letters for line in letter.text.splitlines()) <= 72


def test_a_players_text_stays_text_in_html_and_templates(game):
    game.all_send("pass")
    game.send("prussia", "<script>alert(1)</script> {{ 7 * 7 }} => Ulm\ndone")
    report = game.last("list")
    assert "<script>" not in report.html and "&lt;script&gt;" in report.html
    assert "{{ 7 * 7 }}" in report.text


def test_advance_orders_cost_no_wait_and_an_attack_withdraws_them(game):
    game.send("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics: assault")
    game.send("russia", "pass\nalways cordon\nland:\n1 I at Riga => Vilna\ndone")
    game.send("britain", "pass\nland: pass")
    assert (game.status["call"], game.waiting) == ("land", ["russia"])
    assert "Your advance orders were not used" in game.last("russia")
    assert "Riga" not in game.export()


def test_the_end_opens_every_seal_and_sends_the_log(club):
    club.new(months=1)
    club.send("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics: assault\nplan: walnut")
    club.all_send("pass\nland: pass\ntactics: probe")
    assert club.status["finished"] and "Prussia wins" in club.last("russia").subject
    assert "plan: walnut" in club.export() and club.entries("Spied")
    assert club.last("russia").parts("application/x-ndjson")[0].decode() == club.export()
    assert "The game is over" in club.send("russia", "declare war on Baden")
