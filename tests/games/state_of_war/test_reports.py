"""What each seat reads, and what it must never read."""

from adjudicator.board import png
from adjudicator.engine import Chance, Event
from adjudicator.engine.testing import Play
from adjudicator.games.state_of_war import RULESET, events
from adjudicator.reports.writer import Writer
from support.reading import report


def test_a_report_shows_the_whole_position():
    """SOW-31: the map, units with their health, stocks, weather and whose turn it is."""
    play = Play(RULESET, seats=("red", "blue"))
    play.state.units["BT1"].at = "D3"
    play.send("red", "RI2 -> C3, attacks BT1")
    text = " ".join(report(play, "blue").split())
    for words in (
        "RI2 hits BT1 at D3 for 14: 186 left (attack 20, defence 30%)",
        "Round 1, clear: Blue to move",
        "3 o . RI2o BT1 . f",
        "Red 450 60 2 1 5",
        "BT1 D3 186/200 tank",
        "Short of a win Tiles or gold or kills",
        "Red 14 1550 4",
        "It is your turn, Blue.",
    ):
        assert words in text
    (figure,) = RULESET.figures(play.state.view("blue"), "blue")
    for label in ("RI2", "BT1", "HQ", "Oil", "Forest", "Move", "Attack", "Battle", "Blue to move"):
        assert f">{label}<" in figure.svg
    assert png(figure.svg).startswith(b"\x89PNG")


def test_every_event_renders_within_72_columns():
    play = Play(RULESET, seed=3)
    play.state.units["BI1"].at = "D2"
    play.send("red", ["RI1 -> J10", "build bunker at B3", "offer Blue 1 oil for 5 gold", "ally with Blue"])
    play.send("blue", ["accept alliance from Red", "upgrade BT1 attack", "give Red 1 oil"])
    play.send("yellow", "pass")
    play.skip()
    play.send("red", ["betray Blue", "RI2 -> B4"])
    play.send("blue", "BI1 -> B3")
    for name in list(play.state.army("purple"))[1:]:
        del play.state.units[name]
    play.state.units["PI1"].at, play.state.units["PI1"].health = "G2", 1
    play.send("yellow", "YI1 attacks PI1")
    play.state.round = play.state.rules.victory.rounds - 2
    while play.winners is None:
        play.skip("quick")
    kinds = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    assert kinds - {type(event) for event in play.events("red")} == set()
    assert all(Writer(RULESET.package, {}).has(kind.__name__) and kind.rule for kind in kinds)
    text = report(play, "red")
    assert max(map(len, text.splitlines())) <= 72
    assert "The game is over" in text


def all_known_to(play, seat):
    view = play.state.view(seat)
    ask = play.asks.get(seat)
    bot = RULESET.bots["quick"]
    refusals = play.send(seat, "orders: accept trade from Red") if seat else []
    return [
        view,
        play.events(seat),
        play.rolls(seat),
        RULESET.figures(view, seat),
        RULESET.ahead(view, seat) if seat else None,
        ask,
        ask and bot(view, seat, ask, Chance(1)),
        refusals,
        report(play, seat),
    ]


def test_nothing_hidden_leaks():
    """SOW-35: two games that differ only in what is secret look the same to everyone else."""
    games = open_game, secretive = Play(RULESET, seed=1), Play(RULESET, seed=2)
    assert open_game.send("red", "pass") == []
    assert secretive.send("purple", ["always fortify", "orders:", "PI1 -> C7", "build tank"]) == []
    assert secretive.send("red", ["offer Blue 7777 gold for 1 oil", "ally with Blue", "always attack"]) == []
    assert "7777" in report(secretive, "red")
    assert "7777" in report(secretive, "blue")
    assert secretive.state.view("blue").standing == {}
    for seat in ("yellow", None):
        assert all_known_to(games[0], seat) == all_known_to(games[1], seat)
    assert open_game.send("blue", "pass") == []
    assert secretive.send("blue", "accept trade from Red") == []
    assert "Red cannot pay 7777 gold" in " ".join(report(secretive, "blue").split())
    for seat in ("yellow", None):
        assert all_known_to(games[0], seat) == all_known_to(games[1], seat)
