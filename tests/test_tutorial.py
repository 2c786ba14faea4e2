"""The ruleset authors' pages, today's and those of release 0.1.0, hold programs that run as they stand.

`docs-0.1.0` has that release's tutorial and the examples of its other two pages. It is never edited.
"""

import json
import os
import re
import subprocess
import sys
import tomllib
import typing
from pathlib import Path

import pytest

from adjudicator import board, engine
from adjudicator.engine import testing
from adjudicator.engine.grammar.parsing import exactly
from adjudicator.engine.grammar.printing import write
from support.skirmish import RULESET as SKIRMISH

TESTS = Path(__file__).parent
FIRST_RELEASE = TESTS / "docs-0.1.0"
TUTORIALS = {"today": TESTS.parent / "docs" / "tutorial.md", "0.1.0": FIRST_RELEASE / "tutorial.txt"}
PUBLIC_IN_FIRST_RELEASE = {
    engine: "Action AnyOrder AnyStep Ask Attacked Auction Call Chance Condition Event Figure File FreeText"
    " Frozen Game Illegal Joined Model Moves Name Order Orders Phrase Prose Refused Roll Ruleset Seat"
    " Settings Setup Signed Standing State Step Words fold listing plain",
    board: "SIDES Board Chart Grid HexGrid LinkedMap Picture Route SquareGrid png",
    testing: "Case Play Played read_cases self_play",
}
FOLLOW_THE_PAGE = """
import contextlib, io, json, sys

import pytest

from adjudicator.cli import main
from adjudicator.engine.catalog import find_ruleset
from adjudicator.engine.testing import Play
from support.reading import report

printed = {}


@contextlib.contextmanager
def noting(name):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        yield
    printed[name] = output.getvalue()


for words in map(str.split, sys.argv[1:]):
    sys.argv = words
    with noting(words[1]):
        try:
            main()
        except SystemExit as stop:
            assert not stop.code, words
with noting("report"):
    play = Play(find_ruleset("lots"))
    play.load_dice(5, 2)
    print(*play.send("red", "bdi 4"))
    for seat, line in (("red", "bid 4"), ("green", "bid 7"), ("blue", "pass")):
        play.send(seat, line)
    print(report(play, "red"))
with noting("pytest"):
    pytest.main(["-q"])
print(json.dumps(printed))
"""


def files_of(page):
    return dict(re.findall(r"^`([\w./]+)`\n\n```\w+\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))


def examples_of(page, language="python"):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [text for named, text in blocks if named == language]


def install(files, home):
    """Writes the files, and the metadata that an editable install would leave."""
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    project = tomllib.loads(files["pyproject.toml"])["project"]
    info = home / "src" / f"{project['name']}-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (info / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{name} = {target}\n"
            for group, points in project["entry-points"].items()
            for name, target in points.items()
        )
    )


@pytest.fixture(scope="module", params=TUTORIALS)
def printed(request, tmp_path_factory):
    """What each of the tutorial's commands prints, when one process runs them in the tutorial's folder."""
    home, page = tmp_path_factory.mktemp("lots"), TUTORIALS[request.param]
    install(files_of(page), home)
    commands = re.findall(r"^adjudicator .*", page.read_text("utf-8"), re.M)
    done = subprocess.run(
        [sys.executable, "-c", FOLLOW_THE_PAGE, *commands],
        cwd=home,
        input="bid 1\n\n" + "pass\n" * 20,
        env=os.environ
        | {
            "PYTHONPATH": os.pathsep.join([str(home / "src"), str(TESTS)]),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        },
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def test_the_game_is_under_80_lines():
    assert len(files_of(TUTORIALS["today"])["src/lots/__init__.py"].splitlines()) < 80


def test_its_cases_and_self_play_pass(printed):
    assert re.search(r"^23 passed in", printed["pytest"], re.M)


def test_it_is_found_by_entry_point_and_reports_through_its_template(printed):
    assert "This looks misspelt. bid 4" in printed["report"]
    assert "Green pays 7 coins for a lot worth 5." in printed["report"]
    assert re.search(r"Lot 2 of 5 is worth 2\..*Green +13 +5", printed["report"], re.S)


def test_rulesets_lists_it(printed):
    assert re.search(r"^lots: .*\nSeats.*: red, green, blue", printed["rulesets"], re.M)


def test_selfplay_finishes_its_games(printed):
    assert "Games: 20. Finished: 20. Errors: 0" in printed["selfplay"]


def test_it_plays_in_the_terminal(printed):
    assert "Red pays 1 coin" in printed["play"]
    assert "The game is over: Red wins" in printed["play"]


def test_every_name_that_the_first_release_made_public_still_is():
    for package, names in PUBLIC_IN_FIRST_RELEASE.items():
        assert set(names.split()) - set(package.__all__) == set()


def test_the_first_releases_board_example_draws_its_map():
    (example,) = examples_of(FIRST_RELEASE / "board.txt")
    exec(example, made := {})
    assert made["image"].startswith(b"\x89PNG") and "T1" in made["plain"]


def test_the_first_releases_engine_examples_read_an_order_and_play_a_case(tmp_path):
    page = FIRST_RELEASE / "engine.txt"
    (declaration, test), (cases,) = examples_of(page), examples_of(page, "")
    made = {**vars(typing), **vars(engine), **vars(testing), "pytest": pytest, "Path": Path}
    made |= {"__name__": "first_release", "__file__": str(tmp_path / "test.py"), "RULESET": SKIRMISH}
    exec(declaration, made)
    names = testing.Play(SKIRMISH).state.view("prussia").names
    for line in (made["Attack"].example, "attack Russia at Ulm, forest, across a river"):
        (order,) = exactly(line, [made["Attack"]], names)
        assert write(order, names) == line

    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / "battle.txt").write_text(cases, "utf-8")
    exec(test, made)
    (case,) = testing.read_cases(tmp_path / "cases")
    made["test_case"](case)
