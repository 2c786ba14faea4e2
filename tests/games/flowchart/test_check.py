"""`adjudicator check` prints a sound flowchart, and names the line of each mistake."""

import re
from importlib.resources import files
from xml.etree import ElementTree

import pytest

from adjudicator.engine import File, Refused
from adjudicator.games.flowchart import RULESET

HOME = files("adjudicator.games.flowchart")
TEXT = (HOME / "data" / "coalitions.toml").read_text("utf-8")


def check(text):
    return RULESET.check_file(File(name="ours.toml", text=text))


def test_the_sequence_is_printed():
    printed = " ".join(check(TEXT).split())
    assert "Turns: from Spring 1805 to Winter 1807." in printed
    assert "3. naval: open; in turn: Russia, France, Britain; Britain first chooses its place" in printed
    assert "1. tactics: sealed; from each party; one of assault, outflank, defend or withdraw" in printed


def test_the_manuals_flowchart_prints_as_it_shows():
    manual = (HOME / "MANUAL.md").read_text("utf-8")
    assert check(re.search(r"```toml\n(.*?)```", manual, re.S)[1]) in manual


@pytest.mark.parametrize("text", ['date = "March 1806"\n[status]\nfrance = 3', "", "[combat\n"])
def test_another_games_file_is_left_alone(text):
    assert check(text) is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name = "naval"', "name = naval", "Text needs quotes"),
        ('name = "naval"', 'name = "naval: fleets"', "cannot be a heading"),
        ('name = "naval"', 'name = "vote"', "its own commands"),
        ('name = "naval"', 'name = "England"', "is a seat"),
        ('name = "budget"', 'name = "Lands"', 'told from the heading "land"'),
        ('name = "budget"', 'name = "naval place"', "told from the heading"),
        ('chooses_place = "Britain"', 'choses_place = "Britain"', "no such key"),
        ('chooses_place = "Britain"', 'chooses_place = "Austria"', "list this seat"),
        ('chooses_place = "Britain"', "sealed = true", "Leave out sealed or in_turn"),
        ('"Russia", "France", "Britain"]', '"Rusia", "France", "Britain"]', '"Rusia" is not a seat'),
        ('"Russia", "France", "Britain"]', '"Russia", "GB", "Britain"]', "given twice"),
        ('Britain = ["GB", "England"]', 'Britain = ["france"]', "given twice"),
        ('Britain = ["GB", "England"]', 'Spain = ["Madrid"]', "not a seat"),
        ('last = "Winter 1807"', 'last = "Winter"', "and then a number"),
        ('last = "Winter 1807"', 'last = "Winter 1804"', "before the first"),
        ('only_in = ["Winter"]', 'only_in = ["December"]', "not a turn"),
        ('only_in = ["Autumn", "Winter"]', 'ask = "Well?"', "either asks or rolls"),
        ('roll = "d6"', 'roll = "six"', "not a roll"),
        ('table = "weather"', 'table = "fire"', "no row for 1"),
        ('table = "weather"', 'table = "wether"', "Write weather or fire"),
        ("4-5 =", "3-5 =", "for 3 as well"),
        ("4-5 =", "mud =", "start a row with its totals"),
        ('"withdraw"]', '"hold"]', "its own commands"),
        ('"withdraw"]', '"land"]', "heading of a step"),
        ('"withdraw"]', '"-1"]', "plain words"),
        ('if_late = "defend"', 'if_late = "flee"', "not one of the step's choices"),
        ('if_late = "defend"', "every = 2", "not those of a procedure"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, cause):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    with pytest.raises(Refused, match=f"ours.toml, line {line}: .*{cause}"):
        check(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("pretenders", 'repeat = "until all pass"', 'repeat = "often"', "a number of rounds"),
        ("pretenders", 'repeat = "until all pass"', "repeat = 500", "from 1 to 100 times"),
        ("pretenders", 'repeat = "until all pass"', 'back_to = "new hands"', "say how often"),
        ("pretenders", 'repeat = "until all pass"', 'back_to = "taxes"\nrepeat = 2', "not an earlier step"),
        ("pretenders", "only_in = [2]", 'repeat = "until all pass"', "nobody can pass"),
        ("pretenders", "only_in = [2]", 'deck = "intrigues"', "not a deck"),
        ("pretenders", "only_in = [2]", "hidden = true", "for a roll"),
        ("pretenders", "in_turn = true", "hidden = true\nin_turn = true", "a hidden answer is sealed"),
        ("pretenders", "only_in = [2]", "in_turn = true", "either asks or moves cards"),
        ("pretenders", "only_in = [2]", "change = 1", "does one thing"),
        ("pretenders", '"up to 3"', '"down to 3"', "to fill each hand"),
        ("pretenders", '"down to 1"', '"some"', "2 at random"),
        ("pretenders", '"3x Levy 1"', '"1-9999"', "1,000 cards"),
        ("pretenders", "start = 3", "start = -3", "off the track"),
        ("pretenders", "start = 3", "start = { Lyon = 3 }", "not a seat"),
        ("pretenders", "private = true", "private = true\nshared = true", "Leave out private or shared"),
        ("pretenders", "[tracks.crowns]", "[tracks.harvest]\n[tracks.crowns]", "read as a step"),
        ("pretenders", 'track = "gold"', 'track = "crowns"', "give the hidden roll away"),
        ("pretenders", 'track = "crowns"', 'track = "glory"', "not a track"),
        ("pretenders", 'ties = "Stag"', 'ties = "Hart"', "not a seat"),
        ("mill-ridge", '["AE",  "AR",  "EX",  "DR",  "DR"]', '["AE"]', "5 columns, and this row has 1"),
        ("mill-ridge", '"1:2", "1:1"', '"1:1", "1:1"', "different columns"),
        ("mill-ridge", '1-3 = "Not ready"', '1-3 = ["a", "b"]', "need the table's columns"),
        ("mill-ridge", 'modifiers = ["others"]', 'modifiers = ["Green"]', "not a seat"),
        ("mill-ridge", '{ 3 = "Blue" }', '{ 4 = "Blue" }', "never gets there"),
        ("mill-ridge", 'sudden = { 3 = "Blue" }', "at = 3", "wins by sudden and final"),
    ],
)
def test_a_mistake_in_loops_cards_tracks_or_columns_is_named_with_its_line(name, old, new, cause):
    text = (HOME / "data" / f"{name}.toml").read_text("utf-8")
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(Refused, match=f"ours.toml, line {line}: .*{cause}"):
        check(text.replace(old, new))


def test_the_picture_has_each_step_and_loop_and_keeps_names_as_text():
    text = (HOME / "data" / "pretenders.toml").read_text("utf-8").replace('"Pretenders"', '"<Kings> & Co"')
    picture = ElementTree.fromstring(RULESET.draw_file(File(name="ours.toml", text=text)).svg)
    words = {each.text for each in picture.iter()}
    assert {"<Kings> & Co", "New hands", "Action", "until all pass", "Clash"} <= words


def test_a_chart_of_rolls_alone_is_refused():
    with pytest.raises(Refused, match="play itself"):
        check('seats = ["A", "B"]\n[[step]]\nname = "luck"\nroll = "d6"')
