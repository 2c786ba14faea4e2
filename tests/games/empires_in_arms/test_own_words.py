"""Orders in players' own words: each line gives exactly these orders, or is asked about with this advice."""

from functools import cache
from pathlib import Path

import pytest

from adjudicator.engine.reading.reader import read
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET

WAR = 'month = "March 1806"\nwars = ["France v Austria", "France v Britain"]\n'
AT_MUNICH = ("france", "attack Austria at Munich, clear")
SCENES = {
    "political": ("political", "austria", "political", []),
    "war": ("political", "prussia", "war", []),
    "land": ("land", "france", "land", []),
    "britain": ("reinforcement", "britain", "reinforcement", []),
    "naval": ("naval", "france", "naval", []),
    "economic": ("economic", "britain", "economic", []),
    "card": ("economic", "russia", "card", []),
    "sea": ("naval", "britain", "sea battle", [("france", "attack Britain at Cadiz")]),
    "attack": ("land", "france", "tactics", [AT_MUNICH]),
    "defence": ("land", "austria", "tactics", [AT_MUNICH]),
    "guard": (
        "land",
        "france",
        "commitment",
        [AT_MUNICH, ("france", "probe\nforce: Guard 9g"), ("austria", "defend\nforce: I 9i")],
    ),
    "casualties": (
        "land",
        "france",
        "casualties",
        [
            AT_MUNICH,
            ("france", "assault\nforce: I 20i 3c"),
            ("austria", "defend\nforce: I 25i; II 25i; III 25i"),
        ],
    ),
    "retreat": (
        "naval",
        "france",
        "retreat",
        [
            ("france", "attack Britain at Cadiz"),
            ("france", "fleets: I 30"),
            ("britain", "fleets: I 30; II 30; III 30"),
        ],
    ),
    "peace": ("political", "france", "peace terms", [("austria", "political: sue France for peace")]),
}
MAP_SCENES = {"march": ("land", "france", "land", []), "sail": ("naval", "france", "naval", [])}


@cache
def scene(name):
    """A game at the scene's call, and the seat that answers it. Reading a mail changes neither."""
    phase, seat, call, mails = (SCENES | MAP_SCENES)[name]
    settings = {"position": "p", "board": "europe-1805" if name in MAP_SCENES else "own"}
    play = Play(RULESET, settings, files={"p": f'{WAR}phase = "{phase}"'}, seed=1)
    play.run()
    for sender, text in mails:
        while sender not in play.asks:
            play.skip()
        assert play.send(sender, text) == []
    while seat not in play.asks or play.asks[seat].name != call:
        assert play.state.turn == "March 1806"
        play.skip()
    return play, seat


def reading(name, text):
    play, seat = scene(name)
    lines = [text, "done"] if play.asks[seat].text else [text]
    (revision,) = read(play._agenda, seat, lines).revisions
    answer = revision.answer
    assert answer.name == play.asks[seat].name
    return " | ".join(order.echo for order in answer.orders), " ".join(q.cause for q in answer.questions)


def rows(name):
    lines = (Path(__file__).parent / "own_words" / name).read_text("utf-8").splitlines()[1:]
    return [tuple(cell.strip() for cell in line.split(" | ", 2)) for line in lines]


@pytest.mark.parametrize(("name", "line", "orders"), rows("taken.txt"))
def test_a_plain_line_is_taken(name, line, orders):
    taken, asked = reading(name, line)
    assert (taken, asked) == (orders, "")


@pytest.mark.parametrize(("name", "line", "advice"), rows("asked.txt"))
def test_a_line_that_would_not_do_what_it_says_is_asked_about(name, line, advice):
    taken, asked = reading(name, line)
    assert not taken and advice in asked


@pytest.mark.parametrize("stand_ins", ["card", "use"])
def test_a_leader_without_ratings_has_the_judges_only_if_they_decide_or_he_confirms_them(stand_ins):
    play = Play(RULESET, {"position": "p", "stand_ins": stand_ins}, files={"p": f'{WAR}phase = "land"'})
    play.send("france", "land: attack Austria at Munich, clear")
    while "france" not in play.asks:
        play.skip()
    asked = play.send("france", "probe\nDavout has I corps with 20 infantry and 3 cavalry")
    if stand_ins == "card":
        assert "force: Davout 4.5.2" in asked[0]
        asked = play.send("france", "yes")
    assert asked == play.send("austria", "defend\nforce: I 9i 1c") == []
    (array,) = [event.sides[0] for event in play.events() if type(event).__name__ == "Deployed"]
    assert (array.leader, array.tactical, array.factors) == ("Davout", 5, {"infantry": 20, "cavalry": 3})


def test_a_second_battle_in_free_text_is_not_only_published():
    play = Play(RULESET, {"position": "p"}, files={"p": 'phase = "land"\nwars = "Russia v Turkey"'})
    first = "attack Turkey at Jassy, clear\nI corps Kiev -> Jassy, to fight them at Jassy"
    (problem,) = play.send("russia", f"{first}\nIV corps to Varna and fights them in Varna\ndone")
    assert "Varna" in problem and "attack Turkey at PLACE" in problem
