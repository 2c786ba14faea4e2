"""The commands that need no home: rulesets, selfplay and play."""

import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from adjudicator.audit.verify import verify
from adjudicator.cli import program
from adjudicator.engine import Refused
from support import skirmish

TESTS = Path(__file__).parents[1]
BATTLE = "pass\npass\npass\nattack Russia at Ulm, clear\ndone\nassault\nplan: walnut\n\ncordon\n\n"


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def run(line, typed="", code=0):
    done = CliRunner().invoke(
        program(), line.split() if isinstance(line, str) else line, typed, catch_exceptions=False
    )
    assert done.exit_code == code, done.output
    return done


def words(text):
    return " ".join(text.split())


def test_rulesets_lists_seats_and_settings_with_their_help():
    listed = words(run("rulesets").stdout)
    assert "skirmish: Skirmish Seats: prussia, russia, britain" in listed
    assert "months=12 How many months the game lasts." in listed
    assert "deadline=3d" in listed
    war = next(each for each in json.loads(run("rulesets --json").stdout) if each["name"] == "state-of-war")
    assert war["fewest_seats"] == 2
    assert next(each for each in war["settings"] if each["name"] == "grid")["choices"] == ["hex", "square"]


def test_one_ruleset_comes_with_its_orders():
    assert "declare war on TARGET Go to war. Example: declare war on Bavaria" in words(
        run("rulesets skirmish").stdout
    )
    assert json.loads(run("rulesets skirmish --json").stdout)["calls"]["land"] == "Your moves."
    with pytest.raises(Refused, match='Did you mean "skirmish"'):
        run("rulesets skirmsh")


def test_a_broken_entry_point_hides_no_other(tmp_path, monkeypatch):
    (info := tmp_path / "broken-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 0\n")
    (info / "entry_points.txt").write_text(
        "[adjudicator.games]\nabsent = no_such_game:RULESET\nodd = json:loads\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    done = run("rulesets")
    assert "skirmish: Skirmish" in done.stdout
    assert "No module named 'no_such_game'" in done.stderr
    assert "json:loads is not an instance" in done.stderr
    assert {"absent", "odd"} <= {e["name"] for e in json.loads(run("rulesets --json").stdout) if "error" in e}


def test_selfplay_prints_json_alone_and_repeats_by_seed():
    line = "selfplay flowchart --games 2 --seed 5 --set flowchart=river-crossing --json"
    done = run(line)
    found = json.loads(done.stdout)
    assert (found["games"], found["finished"], found["errors"]) == (2, 2, 0)
    assert sum(found["wins"].values()) + found["draws"] == 2
    assert "2/2" in done.stderr
    assert run(line).stdout == done.stdout


def test_selfplay_takes_seats_and_bots():
    line = "selfplay state-of-war --games 1 --seat red,Blue --bot red=quick --json"
    found = json.loads(run(line).stdout)
    assert (found["bots"], found["wins"]) == ({"red": "quick", "blue": "random"}, {"red": 1, "blue": 0})


def test_selfplay_names_the_seeds_of_errors_and_dead_ends(monkeypatch):
    def month(self, game):
        print("a stray print")
        face = game.roll("fate", sides=3).natural
        if face == 1:
            raise KeyError("ulm")
        if face == 2:
            game.finish(["russia"], "luck")

    monkeypatch.setattr(skirmish.Month, "run", month)
    found = json.loads(run("selfplay skirmish --games 12 --seed 100 --json", code=1).stdout)
    assert 0 < found["dead_ends"] < found["errors"] == 12 - found["finished"] == 12 - found["wins"]["russia"]
    seed = next(each["seed"] for each in found["failures"] if not each["dead_end"])
    again = run(f"selfplay skirmish --games 1 --seed {seed}", code=1).stdout
    assert f"Seed {seed} met an error" in again and "KeyError: 'ulm'" in again


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("selfplay skirmish --set month=3", 'Did you mean "months"'),
        ("selfplay skirmish --bot genius", 'no computer player "genius"'),
        ("selfplay skirmish --seat russia", "needs 3 players"),
        ("play skirmish --computer spain", 'no seat "spain"'),
        ("play skirmish --save no/such/folder/game.json", "no folder"),
    ],
)
def test_a_mistaken_option_is_explained(line, cause):
    with pytest.raises(Refused, match=cause):
        run(line)


def test_a_whole_game_from_a_pipe():
    shown = words(run("play skirmish --set months=1", BATTLE + "pass\npass\n").stdout)
    assert "Russia, your call: tactics at Ulm" in shown
    assert shown.endswith("The game is over: Prussia wins " + "=" * 30 + " Time is up.")


def test_a_mistake_gets_the_letters_receipt_and_the_seat_is_asked_still():
    typed = "help\ndeclare war on Bavria\n\nstatus\ndow Baden"
    shown = words(run("play skirmish --computer russia --computer britain", typed).stdout)
    assert "Form: declare war on TARGET" in shown
    assert 'QUESTION 1. "declare war on Bavria"' in shown
    assert "Prussia war today no deadline" in shown
    assert "Prussia declare war on Baden" in shown
    assert shown.endswith("Stopped. To keep a game, start it with --save FILE.")


def test_a_saved_game_goes_on_as_if_never_stopped(tmp_path):
    whole, parts = tmp_path / "whole.json", tmp_path / "parts.json"
    unbroken = run(["play", "skirmish", "--seed", "3", "--save", str(whole)], BATTLE).stdout
    run(["play", "skirmish", "--seed", "3", "--save", str(parts)], BATTLE.replace("cordon", "quit"))
    shown = run(["play", "skirmish", "--save", str(parts)], "cordon\n").stdout
    assert "Battle at Ulm" in shown and "walnut" not in shown and "Spied" not in shown
    rolls = [re.findall(r"(?m)^.*Battle at Ulm.*$", each)[0] for each in (unbroken, shown)]
    assert rolls[0] == rolls[1]
    with pytest.raises(Refused, match="holds a game of skirmish"):
        run(["play", "flowchart", "--save", str(parts)])


@pytest.mark.parametrize("text", ["", "my notes", "[]", "7", '{"save": {}}', "SQLite format 3\0 and no more"])
def test_another_file_is_never_saved_over(tmp_path, text):
    (file := tmp_path / "notes.txt").write_text(text)
    with pytest.raises(Refused, match="not a saved game"):
        run(["play", "skirmish", "--save", str(file)], "pass\n")
    assert file.read_text() == text


def test_a_file_saved_by_the_first_release_goes_on_with_its_pending_orders(tmp_path):
    file = Path(shutil.copy(TESTS / "releases" / "0.1.0-play.json", tmp_path))
    shown = words(run(["play", "state-of-war", "--save", str(file)], "ready\n").stdout)
    assert "So far you have" in shown and "build infantry" in shown and "Round 2 begins" in shown
    shown = run(["play", "state-of-war", "--save", str(file)], "log\n").stdout
    log = verify(Path(re.findall(r"^File: (.*)", shown, re.M)[0]).read_text())
    assert "build infantry" in str(log.entries)


def test_commands_work_at_the_keyboard():
    typed = [
        "roll 2d6 for the weather\n",
        "press to Russia\nStay out of Baden.\ndone",
        "dow Baden\nhistory\n",
        "search log weather",
        "adjust points.russia = 7 because we agreed on a handicap",
        "show state points",
        "deputy someone@example.org",
        "escrow\naddress Britain\ndone",
        "Ten thalers\ndone",
    ]
    shown = words(run("play skirmish", "\n".join(typed)).stdout)
    prussias, _, later = shown.partition("Russia, your call")
    assert re.search(r"Prussia rolls \d+ for the weather", prussias) and "no order in your mail" not in shown
    assert "Press from Prussia to Russia" in prussias.partition("declare war on Baden")[2]
    assert "entries found" in later and "points.russia 7" in later and "That is for a game by mail" in later
    assert "[escrow] Escrow 1" in later and "Britain Ten thalers" in later


def test_questions_and_held_text_work_at_the_keyboard():
    typed = [
        "how is Russia doing?",
        "odds attack Russia at Ulm, forest",
        "help cordon",
        "roll 2d6 1d10\n",
        "broadcast\nPeace to all.\ndow Baden\ndone",
        "send it",
        "fall back for Russia because he has gone home",
        "orders for Britain because so has he\npass\nland: pass\ndone",
        "clear\npass\n",
    ]
    shown = words(run("play skirmish", "\n".join(typed)).stdout)
    assert "It has 0 points" in shown and "You would lose at Ulm" in shown and "line of outposts" in shown
    assert "roll 2d6 roll 1d10" in shown and "Broadcast from Prussia" in shown
    assert "answers call 1 and land for Britain" in shown and "Prussia, your call: land" in shown


def test_one_script_gives_the_same_events_by_mail_and_at_the_keyboard(club):
    script = [
        ("prussia", "dow Baden\nalways assault"),
        ("russia", "dow Bavria"),
        ("russia", "dow Bavaria\nland: pass"),
        ("britain", "points +2 for trade\nbroadcast\nPeace to all.\ndone"),
        ("britain", "land: pass\nwar: pass"),
        ("prussia", "I corps => Ulm\nattack Russia at Ulm, forest\ndone"),
        ("russia", "cordon\nforce: I 4i"),
    ]
    club.new(months=2)
    for seat, text in script:
        club.send(seat, text)
    typed = "".join(f"{text}\n\n" for _, text in script) + "log\n"
    shown = run("play skirmish --set months=2", typed).stdout
    logs = club.entries(), verify(Path(re.findall(r"^File: (.*)", shown, re.M)[0]).read_text()).entries
    mailed, keyed = (
        [
            (each["event"], each["data"])
            for each in log
            if each.get("event") not in (None, "GameBegan", "Spied")
        ]
        for log in logs
    )
    assert mailed == keyed and ("Won", {"seat": "russia", "place": "Ulm"}) in mailed


def test_against_the_computer_with_a_board_and_a_map():
    shown = run("play state-of-war --computer blue=quick", "build infantry\n\n").stdout
    assert "Blue's turn in round 1" in shown and "Round 2 begins" in shown
    assert "f forest, r river" in shown
    assert shown.count("orders such as these") == shown.count('"help" lists them') == 1
    assert Path(re.findall(r"^Map: (.*)", shown, re.M)[-1]).read_bytes().startswith(b"\x89PNG")


def test_at_a_real_terminal_the_screen_is_wiped_between_seats_and_quitting_keeps_the_game(tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()
    game = subprocess.Popen(
        [sys.executable, "-c", "from adjudicator.cli import main; main()", "play", "skirmish"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"PYTHONPATH": str(TESTS), "TERM": "xterm", "XDG_DATA_HOME": str(tmp_path)},
    )
    os.close(theirs)
    screen = b""

    def answer(prompt, typed):
        nonlocal screen
        seen = len(screen)
        while prompt not in screen[seen:]:
            assert select.select([ours], [], [], 60)[0], screen
            screen += os.read(ours, 4096)
        if typed:
            os.write(ours, typed)

    try:
        answer(b"keyboard to Prussia", b"\n")
        answer(b"Prussia> ", b"dow Baden\n")
        answer(b"...> ", b"\n")
        answer(b"clear the screen", b"\n")
        answer(b"keyboard to Russia", b"\n")
        answer(b"Russia> ", b"\x1b[Astatus\n")
        answer(b"nothing yet", b"quit\n")
        answer(b"Stopped", b"")
        assert game.wait(60) == 0
    finally:
        game.kill()
        os.close(ours)
    before, after = screen.split(b"\x1b[2J\x1b[3J")
    assert b"declare war on Baden" in before and b"Baden" not in after
    saved = tmp_path / "adjudicator" / "games" / "skirmish-1.game"
    assert "Russia> " in run(["play", "skirmish", "--save", str(saved)]).stdout


def test_selfplay_finds_a_map_or_template_that_fails(monkeypatch):
    monkeypatch.setattr(skirmish.Skirmish, "figures", lambda *_: {}["the map"])
    found = json.loads(run("selfplay skirmish --games 1 --json", code=1).stdout)
    assert "KeyError: 'the map'" in found["failures"][0]["error"]


def test_at_the_keyboard_an_answer_under_review_is_confirmed_by_enter():
    line = "play skirmish --computer russia --computer britain"
    unconfirmed = words(run(line, "dow Baden\nLovely weather.\n\nquit\n").stdout)
    assert "Press Enter if it is right" in unconfirmed and "Declarations of war" not in unconfirmed
    assert "Declarations of war" in run(line, "dow Baden\nLovely weather.\n\n\n").stdout
    assert "Declarations of war" in run(f"{line} --set review=0s", "dow Baden\nLovely weather.\n\n").stdout
