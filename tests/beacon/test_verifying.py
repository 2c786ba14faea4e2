"""What `verify` makes of a log with a beacon, and of the letters that announced its dice."""

from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.audit.beacon import QUICKNET
from adjudicator.audit.faults import Fault
from adjudicator.audit.verify import verify
from adjudicator.judge import api
from adjudicator.judge.replay.replaying import replay
from support.beacon import received, to_the_round
from support.beacon_logs import CHEATS, forged, played
from support.inprocess import cli

SECOND = timedelta(seconds=1)


@pytest.mark.parametrize("name", CHEATS)
def test_a_host_who_misuses_the_beacon_is_caught(name):
    text, where = forged(name)
    with pytest.raises(Fault, match=f"^{where}: .*{CHEATS[name][1]}"):
        verify(text)


def test_a_beacon_that_is_not_quicknet_is_named_in_the_first_line():
    assert "TEST BEACON" in verify(played().ended).verdict
    log = played().forgery("running")
    log.one("start")["beacon"] = asdict(QUICKNET)
    del log.entries[log.place(log.one("shut")) + 1 :]
    assert verify(log.signed()).verdict == "OK." and "drand's quicknet" in " ".join(
        verify(log.signed()).summary()
    )


def test_a_casebook_gives_no_plain_tick_to_a_log_with_a_caveat(frozen):
    with api.view(frozen.host, "g") as (game, _):
        assert b"a test beacon." in api.casebook_file(game, None, "verification.html").data
        front = api.casebook_file(game, None, "index.html").data.decode()
    assert "Read the cautions" in front and "Verified" not in front


def test_a_round_that_is_logged_and_not_used_is_told_of():
    log = played().forgery("running")
    del log.entries[log.place(log.all("round")[-1]) + 1 : log.place(log.all("spent")[-1])]
    assert "a re-roll" in verify(log.signed()).summary()[-1]


def test_the_manual_gives_quicknet_as_the_verifier_has_it():
    manual = (Path(__file__).parents[2] / "docs/log-format.md").read_text("utf-8")
    block = dict(
        line.split() for line in manual[manual.index("chain      ") :].partition("```")[0].splitlines()
    )
    assert all(block[key] == str(getattr(QUICKNET, key)) for key in ("chain", "key", "genesis", "period"))
    assert QUICKNET.signed(int(block["round"]), block["signature"])


@pytest.fixture
def said_of(tmp_path):
    def run(*letters):
        (tmp_path / "g.jsonl").write_text(played().ended)
        for number, letter in enumerate(letters):
            (tmp_path / str(number)).write_bytes(letter)
        options = [word for number in range(len(letters)) for word in ("--letter", tmp_path / str(number))]
        return cli(tmp_path, "verify", tmp_path / "g.jsonl", *options)

    return run


def test_each_run_is_witnessed_late_or_unchecked(said_of):
    (first, first_out), (second, second_out) = played().announcements
    in_time, late = received(first, first_out - SECOND), received(second, second_out)
    assert "Runs: 0 witnessed, 0 late, 2 unchecked." in said_of()
    assert "Runs: 1 witnessed, 0 late, 1 unchecked." in (said := said_of(in_time, second.raw))
    assert "HAD A CHOICE" not in said
    assert "Runs: 1 witnessed, 1 late, 0 unchecked." in (said := said_of(in_time, late))
    assert "THE HOST COULD HAVE HAD A CHOICE" in said.splitlines()[0]
    assert "Runs: 1 witnessed, 0 late, 1 unchecked." in said_of(late, received(second, second_out - SECOND))


def test_only_a_letters_own_topmost_received_counts(said_of):
    (first, first_out), (second, second_out) = played().announcements
    forged_by_host = b"Received: by mx.example.net; Mon, 1 Mar 2021 00:00:00 +0000\r\n"
    late = received(second, second_out + SECOND).replace(second.raw, forged_by_host + second.raw)
    mbox = b"".join(
        b"From judge Mon Mar  1 12:00:00 2021\n" + each + b"\n"
        for each in (received(first, first_out - SECOND), late)
    )
    assert "Runs: 1 witnessed, 1 late, 0 unchecked." in said_of(mbox)


def test_a_roll_that_came_with_an_answer_cannot_be_multiplied_in_silence():
    assert not verify(played().ended).claims.rounds.notes
    log = played().forgery()
    enclosed = log.all("frozen", seat="prussia")[-1]["enclosed"]
    assert list(enclosed.values()) == [1]
    enclosed |= dict.fromkeys(enclosed, 0)
    assert "makes other rolls than were frozen" in verify(log.signed()).summary()[-1]


def with_the_omens_held_back(export, *, for_good):
    """The host's roll goes to the end of its run, or is not thrown at all."""
    log = played().forgery(export)
    roll = log.one("roll", purpose="Prussia: omens")
    moved = log.entries[log.place(roll) - 2 : log.place(roll) + 1]
    log.drop(*moved)
    if for_good:
        orders = [{k: v for k, v in moved[0]["orders"][0].items() if k not in ("closed", "path")}]
        log.insert(log.one("end"), {"kind": "opened", "orders": orders, "printed": False})
    else:
        spent = log.place(log.all("spent")[-1])
        log.entries[spent:spent] = moved
    return verify(log.signed())


@pytest.mark.parametrize("for_good", [False, True])
def test_a_roll_that_came_with_an_answer_cannot_be_held_back(for_good):
    log = with_the_omens_held_back("ended", for_good=for_good)
    assert "THE HOST COULD HAVE HAD A CHOICE" in log.verdict
    assert "came with prussia's answer" in log.summary()[-1] and "was held back" in log.summary()[-1]
    with pytest.raises(Fault, match=r'"roll d6 for omens", sealed with prussia.* should be carried out'):
        replay(log)


def test_the_public_is_told_of_a_late_roll_before_the_end_and_not_of_a_timely_one():
    assert "came later than" in with_the_omens_held_back("running", for_good=False).summary()[-1]
    for export in (played().running, played().ended):
        rounds = verify(export).claims.rounds
        assert not rounds.notes and not rounds.unchecked
    assert not replay(verify(played().ended)).unjudged


def test_a_roll_that_waits_for_a_secret_order_accuses_nobody(club):
    club.new(host_seat="prussia")
    club.send("prussia", "pass\n\nland:\nattack Britain at Ulm, clear\ndone")
    for seat in ("russia", "britain"):
        club.send(seat, "pass\n\nland:\npass")
    club.send("prussia", "assault\nplan: hold the ridge\nroll d6 for omens")
    club.send("britain", "cordon\nroll d8 for luck")
    to_the_round(club)
    assert len(club.entries("Rolled")) == 2
    api.moderate(club.host, "g", ["end game because it is late"])
    log = verify(club.export())
    assert not log.claims.rounds.notes and not replay(log).unjudged
