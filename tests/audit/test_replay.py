"""`verify --replay` gives an honest game again, catches a false result, and says what it cannot judge."""

import pytest
from typer.testing import CliRunner

from adjudicator.audit.faults import Fault
from adjudicator.audit.verify import verify
from adjudicator.cli import program
from adjudicator.engine.catalog import find_ruleset, installed
from adjudicator.judge import api
from adjudicator.judge.game import beginnings
from adjudicator.judge.replay.replaying import replay
from support.club import MODERATOR
from support.damaged_logs import DAMAGED
from support.logs import Forgery, history


def replayed(text):
    return replay(verify(text))


def ended(club):
    if not club.status["finished"]:
        api.moderate(club.host, club.game, ["end game because it is time"])
    return club.export()


def forgery(club, text):
    with api.view(club.host, club.game) as (game, _):
        return Forgery(text, club.host.vault.signing_key, game.record.log.hidden_secret)


def battle(club):
    club.all_send("pass")
    club.send("prussia", "attack Russia at Ulm, clear\ndone")
    club.all_send("assault")


def command(tmp_path, text):
    (tmp_path / "g.jsonl").write_text(text)
    done = CliRunner().invoke(program(), ["verify", str(tmp_path / "g.jsonl"), "--replay"])
    return done.exit_code, done.stdout


def test_the_verdict_is_sound_false_or_partly_judged(tmp_path):
    status, said = command(tmp_path, history().ended)
    assert (status, said[:3]) == (0, "OK.") and "came out the same" in said and "NOT JUDGED" not in said
    status, said = command(tmp_path, history().running)
    assert status == 0 and said.startswith("PARTLY JUDGED.") and "the rules make a hidden roll" in said
    status, said = command(tmp_path, history(1).ended)
    assert status == 0 and said.startswith("PARTLY JUDGED.") and "a release that wrote format 1" in said
    case = next(damage.case() for damage in DAMAGED if damage.check == "replay")
    status, said = command(tmp_path, case.text)
    assert status == 1 and said.startswith(f"FAILED at {case.where}")


@pytest.mark.parametrize("damage", [each for each in DAMAGED if each.check == "replay"], ids=str)
def test_a_log_that_is_sound_in_itself_is_caught_at_its_first_false_entry(damage):
    case = damage.case()
    log = verify(case.text)
    with pytest.raises(Fault, match=rf"^{case.where}: .*{damage.cause}"):
        replay(log)


def test_a_difference_that_a_secret_may_explain_is_not_called_false():
    log = Forgery(history().running)
    log.one("TurnBegan")["data"]["turn"] = "Month 9"
    (said,) = replayed(log.signed()).unjudged
    assert f"from entry {log.one('TurnBegan')['n']} on, which does not follow" in said and "Month 9" in said


@pytest.mark.parametrize("name", installed())
def test_every_ruleset_replays_with_a_player_a_fallback_and_the_computer(club, name, no_maps):
    ruleset = find_ruleset(name)
    first, *others = ruleset.seats_for(ruleset.settings())
    club.new(name, {first: f"{first}@example.org", **dict.fromkeys(others, "computer:random")}, seed="replay")
    for number in range(3):  # The first Message-ID stirs the dice, and some dice end a game at once.
        if club.waiting:
            text = club.advice(first) if "random" in ruleset.bots else "pass"
            club.post(club.draft(first, text, Message_ID=f"<{number}@example.org>"))
    api.moderate(club.host, club.game, [f"force {club.status['number']} because it is late"])
    replayed(club.export(first))
    found = replayed(ended(club))
    assert found.agreed > 8 and not found.unjudged


def test_rulings_actions_and_standing_orders_replay(club):
    club.new(months=3)
    club.send("russia", "always cordon\npoints +2 for luck")
    battle(club)
    for line in (
        "adjust points.britain = 7",
        "redo 2 with points.russia = 1",
        "pause",
        "resume",
        "rewind to 2",
        "set last turn to Month 1",
        "replace britain with computer:random",
    ):
        assert "NOT" not in club.send(MODERATOR, f"{line} because it is right"), line
    club.send(MODERATOR, "orders for prussia because he is ill\npass\ndone")
    club.send("russia", "escrow\nsubject Terms\naddress Russia\naddress Prussia")
    for seat in ("russia", "prussia"):
        club.send(seat, "Peace\ndone", next(each for each in club.to(seat) if "Escrow 1" in each))
    assert club.entries("closed")[-1]["agenda"] == 1
    found = replayed(ended(club))
    acts = {entry["act"] for entry in club.entries("ruled")}
    assert acts >= {"adjust", "redo", "rewind", "last turn", "computer"} and not found.unjudged


def test_an_order_outside_a_call_is_doubted_if_the_rules_or_the_computer_would_not_give_it(club):
    club.new(
        seats={"prussia": "prussia@example.org", "russia": "russia@example.org", "britain": "computer:random"}
    )
    club.send("russia", "always cordon")
    log = forgery(club, ended(club))
    given = log.one("given")
    log.insert(given, given | {"seat": "britain"}, ["britain"])
    given["standing"] = [given["standing"][0] | {"tactic": "probe"}]
    computers, players = replayed(log.signed()).unjudged
    assert (
        "the computer is not seen to choose it" in computers and "another order runs in its place" in players
    )


def test_seats_that_were_drawn_by_preference_replay_and_cannot_be_misreported(club):
    wish = api.Founding("g", "skirmish", [MODERATOR], [("", f"{who}@example.org") for who in "abc"])
    wish.settings = {"seating": "preference"}
    club.game = api.new_game(club.host, wish, None)
    club.run()
    for who in "abc":
        club.send(who, "prefer Russia, Prussia")
    log = forgery(club, ended(club))
    assert not replayed(log.signed()).unjudged
    log.one("SeatsDrawn")["data"]["awards"].reverse()
    with pytest.raises(Fault, match="not the seats that were won"):
        replayed(log.signed())


def test_a_game_that_is_ended_by_a_vote_replays(club):
    club.new()
    battle(club)
    for seat in ("prussia", "russia", "britain"):
        club.send(seat, "vote draw")
    found = replayed(club.export())
    assert club.status["finished"] and not found.unjudged and "all players voted" in found.notes[0]


def test_a_file_is_replayed_from_the_log_and_kept_shut_until_the_end(club):
    position = 'month = "March 1806"\nphase = "economic"\n'
    seats = find_ruleset("empires-in-arms").seats
    players = dict.fromkeys(seats, "computer:random") | {"france": "france@example.org"}
    club.new("empires-in-arms", players, files={"ours.toml": position}, position="ours.toml")
    assert "economic" not in str(club.entries("setup", "france")) and not club.entries("data", "france")
    assert "the file ours.toml may hold secrets" in replayed(club.export()).unjudged[0]
    log = forgery(club, ended(club))
    assert not replayed(log.signed()).unjudged
    log.one("data")["text"] = position.replace("1806", "1807")
    with pytest.raises(Fault, match="1807"):
        replayed(log.signed())


def test_diplomacy_replays_as_far_as_it_is_open_and_is_judged_at_its_end(club, no_maps):
    seats = find_ruleset("diplomacy").seats
    club.new("diplomacy", dict.fromkeys(seats, "computer:random") | {"france": "france@example.org"})
    club.send("france", "F 1901 M:\nA Bur - Mun\n\nS 1901 M:\nA Par - Bur\nA Mar - Spa\nF Bre - Mid\nready")
    assert replayed(club.export()).unjudged[0].startswith("any secrets of the game")
    log = forgery(club, ended(club))
    assert not replayed(log.signed()).unjudged
    log.one("OrderResult")["data"]["order"] = "Army Paris -> Berlin"
    with pytest.raises(Fault, match=f"entry {log.one('OrderResult')['n']}: in the event OrderResult"):
        replayed(log.signed())


def test_the_part_that_another_release_ran_is_not_judged_and_the_rest_is(club, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(beginnings, "release_of", lambda name: "adjudicator 0.0.9")
        club.new()
        battle(club)
    club.send(MODERATOR, "redo 3 with terrain = forest because Ulm is wooded")
    log = forgery(club, ended(club))
    first, second = log.all("Won")
    first["data"]["seat"] = "britain"
    other, *trusted = replayed(log.signed()).unjudged
    assert "were run by adjudicator 0.0.9" in other and all("taken on trust" in each for each in trusted)
    second["data"]["seat"] = "britain"
    with pytest.raises(Fault, match=f"entry {second['n']}: in the event Won"):
        replayed(log.signed())
