"""Empires in Arms on the group's own board, through real mail."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from adjudicator.demo.script import SEATS
from adjudicator.judge.api import write_casebook
from support.club import LIST

POSITION = (Path(__file__).parents[2] / "games/empires_in_arms/examples/position.toml").read_text()
QUIET = "war: pass\npolitical: pass\nreinforcement: pass\nnaval: pass\nland: pass\n"
ATTACK = """war: pass
political: pass
reinforcement: pass
naval: pass
economic: pass
land:
2 I w/Davout at Reims => Paris ($2)
attack Britain and Russia at Paris, clear
done
tactics: escalated assault
force: Davout 4.5.2; I 10i 4m 2c; III 8i 3m 1c
plan: lose militia first; withdraw at nightfall; pursue; retreat to Walnutgrove; drive them to Hazelcopse
"""
DEFENCE = """tactics: outflank with British II, Russian IV
force: Wellington 5.5.3; British I 9i; British II 3i 2c
force: Russian IV 6i
plan: lose infantry first; withdraw at nightfall; pursue; retreat to Calais; drive them to Reims
"""


def move_in(club, **settings):
    files = {"position.toml": POSITION}
    club.new(
        "empires-in-arms",
        SEATS,
        list_address=LIST,
        files=files,
        position="position.toml",
        stand_ins="use",
        **settings,
    )


def quiet(club):
    """What a player sends who passes under every heading of the form."""
    return QUIET + "economic: pass" * club.status["turn"].startswith(
        ("March", "June", "September", "December")
    )


@pytest.fixture
def paris(club):
    move_in(club)
    club.send("france", ATTACK)
    club.all_send(quiet(club))
    return club


def test_the_first_letter_shows_the_position_that_was_moved_in(club):
    move_in(club)
    assert "March 1806" in club.last("austria").subject and "Austria 17 21/330" in club.last("austria")


def test_a_quiet_month_takes_one_mail_from_each_power(club):
    move_in(club)
    club.all_send(quiet(club))
    assert (club.status["turn"], club.status["call"]) == ("April 1806", "war")
    assert len(club.to("list")) == 2


def test_a_day_of_battle_takes_one_more_wait_and_no_plan_is_ever_shown(paris):
    assert paris.waiting == ["britain"] and "need not reply" in paris.last("russia")
    assert "scalated" not in paris.export("britain") + paris.last("britain").text.partition("your call")[0]
    paris.send("britain", DEFENCE)
    assert paris.status["turn"] == "April 1806" and "Battle at Paris" in paris.last("list")
    others = [each for each in paris.letters if each.to != "france@example.org"]
    assert not any(
        "lose militia first; withdraw at nightfall; pursue; retreat to W" in each for each in others
    )
    assert "lose militia first" not in paris.export() + paris.export("britain")


def test_the_three_dialects_get_their_forage_rolled_and_their_costs_added(club):
    move_in(club)
    moves = {
        "russia": "New depot at Riga. ($1)\n1 I corps at Vilna => Kovno [absorbs 1\npt. "
        "garrison] => E of Grodno. (F/4)",
        "turkey": "Create depot at Sofia ($1)\n3 I at Nish (w/ the Vizier) --> Belgrade (F 4-)\n"
        "1 I at Varna holds (F 7-)",
        "prussia": "Depots Created- Thorn $1\nI corps in Posen moves to north of Lodz   f/a\n"
        "I corps in Kalisz beseiges the city   $2",
    }
    for seat in SEATS:
        club.send(
            seat,
            quiet(club).replace(
                "land: pass", f"land:\n{moves[seat]}\ndone" if seat in moves else "land: pass"
            ),
            style="thunderbird-below",
        )
    forage = [roll["seat"] for roll in club.entries("roll") if "orage" in roll["purpose"]]
    assert forage == ["russia", "turkey", "turkey", "turkey"] and "$3" in club.last("list")


def test_dispute_wrong_terrain_after_the_dice(paris):
    call = paris.status["number"]
    paris.send("britain", DEFENCE)
    first = paris.entries("Fired")[0]
    paris.send("britain", f"dispute {first['n']}: Paris is forest on our map")
    why = paris.send("moderator", f"why {first['n']}")
    assert f"call {call}, tactics at Paris" in why and "Round 1, Firing France, Table 3-3" in why
    assert "terrain clear" in paris.send("moderator", f"show state fight at call {call}")
    number = paris.entries("Disputed")[0]["n"]
    paris.send("moderator", f"redo {call} with fight.terrain = forest because dispute {number} is right")
    again = next(each for each in paris.entries("Fired") if each["n"] > number)
    dice = [[shot["die"] for shot in each["data"]["shots"]] for each in (first, again)]
    assert dice[0] == dice[1] and [shot["table"] for shot in again["data"]["shots"]] == ["2-3", "2-1"]
    assert f"closes dispute {number}" in paris.last("list") and paris.status["turn"] == "April 1806"


def test_dispute_an_order_said_to_be_on_time(club):
    move_in(club, deadline="4h", grace="0s", late="fallback")
    call = club.last("austria")
    for seat in set(SEATS) - {"austria"}:
        club.send(seat, "pass")
    club.fresh("austria", "declare war on Bavaria")
    club.wait(hours=5)
    club.send("austria", f"dispute {club.entries('FellBack')[0]['n']}: I sent it in time", call)
    record = club.send("moderator", "mails from Austria")
    assert "12:00:14" in record and "no key held for" in record and "16:00:00" in record
    number = club.entries("Disputed")[0]["n"]
    club.send("moderator", f"rewind to 1 because the mail in dispute {number} did come in time")
    club.send("austria", "declare war on Bavaria")
    club.all_send("pass")
    assert "Austria declare war on Bavaria" in club.last("list")


def test_dispute_a_point_credited_to_the_wrong_power(club):
    move_in(club)
    club.send("prussia", "status Prussia +1 for the storming of Danzig")
    found = club.send("russia", "search log Danzig")
    entry = found.text.partition("What")[2].split()[0]
    club.send("russia", f"dispute {entry}: Russian troops took it")
    number = club.entries("Disputed")[0]["n"]
    club.send("moderator", f"adjust status.prussia = 29; status.russia = 27 because of dispute {number}")
    assert (club.state("status.prussia"), club.state("status.russia")) == (29, 27)
    assert f"Ruling on dispute {number}" in club.last("list").subject
    assert f"Reason: dispute {number}." in club.last("list")


def test_house_rules_are_amended_by_mail(club):
    move_in(club)
    rules = (Path(__file__).parents[2] / "games/empires_in_arms/examples/house-rules.toml").read_text()
    before = club.state("tables")
    assert "line 1" in club.send("moderator", "amend because we voted\n[no such table]\ndone")
    club.send("moderator", f"amend because we voted\n{rules}\ndone", style="mutt")
    assert club.state("tables") != before and "amends the house rules" in club.last("list")


@pytest.mark.thorough
def test_a_year_with_a_late_player_an_absence_a_replacement_and_summer_time(club):
    move_in(club, zone="Europe/London", hour="21:00", deadline="3d", grace="6h", late="fallback")
    who = {seat: seat for seat in SEATS}
    hours = set()

    def month(but=()):
        turn = club.status["turn"]
        for seat in SEATS:
            if seat not in but:
                club.send(who[seat], quiet(club))
        return turn

    for number in range(12):
        hours.add(datetime.fromisoformat(club.status["deadline"]).astimezone(UTC).hour)
        assert "21:00" in club.last("france")
        if number == 2:
            turn = month(but=["spain"])
            club.wait(days=2)
            assert any("Spain sent no answer in time" in each for each in club.to("list"))
            assert any("overdue" in each.subject for each in club.to("spain"))
            club.send("spain", quiet(club).replace("war: pass", ""))
        elif number == 4:
            club.send("turkey", "away for 6d")
            turn = month(but=["turkey"])
            club.wait(days=5)
            assert (club.status["call"], club.waiting) == ("war", ["turkey"])
            club.send("turkey", quiet(club))
        else:
            if number == 6:
                asked = club.send("moderator", "replace Prussia with heir@example.net because he has moved")
                club.send("moderator", asked.code)
                who["prussia"] = "heir@example.net"
                club.send(who["prussia"], "Gladly")
            turn = month()
        assert club.status["turn"] != turn
        club.now = max(club.now, datetime.fromisoformat(club.status["deadline"]) - timedelta(days=1, hours=1))
    assert club.status["turn"] == "March 1807" and hours == {20, 21}
    assert len(club.entries("FellBack")) == 1


def test_a_redo_may_name_an_entry_and_a_bare_field(paris):
    paris.send("britain", DEFENCE)
    entry = paris.entries("roll")[-1]["n"]
    asked = paris.send("moderator", f"redo {entry} with terrain = forest because Paris is wooded")
    assert "would leave those results as they are" in asked and not paris.entries("Moderated")
    paris.send("moderator", asked.text.partition("send it:")[2].strip().splitlines()[0])
    assert "fight.terrain = forest" in paris.last("list") and "2-3" in paris.last("list")


def test_accept_gives_up_a_city(club):
    move_in(club)
    club.send("moderator", "adjust tables.siege.breach = 0 because the walls are old")
    club.all_send(quiet(club).replace("land: pass", "land: ask me"))
    while club.waiting != ["france"]:
        club.all_send("pass")
    club.send("france", "breach Britain at Antwerp, 1 fleche, garrison 4, offer honours\ndone")
    assert club.status["call"] == "capitulation", club.last("france")
    club.send("britain", "accept")
    assert club.entries("SummonsAnswered")[-1]["data"]["accepted"]


def test_a_corps_strength_is_in_nobody_elses_letters_log_or_casebook(paris):
    paris.send("britain", DEFENCE)
    assert not write_casebook(paris.host, paris.game, None, paris.folder / "site")
    pages = [each for each in (paris.folder / "site").rglob("*") if each.suffix in (".html", ".js", ".json")]
    theirs = [each.text for each in paris.letters if each.to != "france@example.org"]
    seen = " ".join([paris.export(), paris.export("britain"), *theirs, *(page.read_text() for page in pages)])
    assert pages and "8i 3m" not in seen and "French III" not in seen
    assert "French III" in paris.last("france") and "French III" in paris.export("france")


def test_two_defenders_are_asked_at_once_and_the_log_verifies(club):
    move_in(club)
    attacks = "attack Britain at Paris, clear\nattack Russia at Metz, clear\ndone\ntactics at Metz: probe\n"
    attacks += "force: V 9i\nusual plan\ntactics at Paris:"
    club.send("france", ATTACK.replace("attack Britain and Russia at Paris, clear\ndone\ntactics:", attacks))
    club.all_send(quiet(club))
    assert club.waiting == ["britain", "russia"] and "tactics at Metz" in club.last("russia").subject
    club.all_send("cordon\nforce: I 9i\nusual plan")
    assert club.status["turn"] == "April 1806" and len(club.entries("FightOver")) == 2


def test_the_moderator_fills_in_the_card_from_the_blank_form(club):
    club.new("empires-in-arms", SEATS)
    form = (Path(__file__).parents[2] / "games/empires_in_arms/examples/card.toml").read_text()
    filled = form.replace('"? ? 0"', '"6 0 0"')
    club.send("moderator", f"amend because these are from our card\n{filled}\ndone")
    for _ in range(3):
        club.all_send(quiet(club))
    assert club.status["turn"] == "April 1805" and club.state("points.turkey") == 6


def test_the_plan_in_a_form_counts_though_only_the_tactic_is_typed_into_it(paris):
    paris.send("britain", "force: I 9i 2c; Russian IV 6i", form={"tactics at Paris:": "cordon"})
    assert paris.status["turn"] == "April 1806"
    assert paris.entries("Deployed")[0]["data"]["sides"][1]["tactic"] == "cordon"


def test_the_tactics_call_does_not_offer_a_pass(paris):
    assert "Write orders such as these" in paris.last("britain")
    assert 'Write "pass"' not in paris.last("britain")
