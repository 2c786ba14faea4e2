"""What each seat reads, and what it must never read."""

import re
from pathlib import Path

import pytest

from adjudicator.board import png
from adjudicator.engine import Chance, Event
from adjudicator.engine.testing import Play, read_cases
from adjudicator.games.homeland import RULESET, events
from adjudicator.games.homeland.pieces import Unit, Work
from support.reading import report


def at_war(seed=0):
    play = Play(RULESET, seats=("red", "blue", "yellow"), seed=seed)
    play.skip()
    play.state.number = 5
    return play


def words(play, seat):
    return " ".join(report(play, seat).split())


def test_every_event_is_told_within_72_columns(caplog):
    """A template that fails is only logged, so the log must stay empty."""
    untold = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    for case in read_cases(Path(__file__).parent / "cases"):
        if not any(f"expect event {kind.__name__}" in line for kind in untold for _, line in case.statements):
            continue
        play = case.run(RULESET)
        for seat in play.state.nations:
            if kinds := untold & {type(event) for event in play.events(seat)}:
                assert max(map(len, report(play, seat).splitlines())) <= 72, case
                untold -= kinds
    assert (untold, caplog.messages) == (set(), [])


def test_a_battle_is_told_to_those_who_fought_it():
    """E9, HOM-31: with the dice, and to nobody else."""
    play = at_war()
    play.state.nations["red"].units = [Unit(at="H5") for _ in range(3)]
    play.state.nations["blue"].units = [Unit(at="I5") for _ in range(2)]
    play.load_dice(5, 2, 4, 4, 3, 1, 3, 2, 4, 4, 3)
    assert play.send("red", "H5 -> I5") == []
    play.skip()
    for seat in ("red", "blue"):
        text = words(play, seat)
        assert "Red 3 infantry 5+ Blue, holding 2 infantry 4+ (+1 forest)" in text
        assert "Red loses 1 infantry. Blue loses 1 infantry. Red must go back, and Blue holds I5." in text
        assert "5 2 4" in text
    for seat in ("yellow", None):
        assert "Battle" not in words(play, seat) and not play.rolls(seat)


def test_dry_ships_are_told_apart():
    play = at_war()
    play.state.nations["red"].units = [Unit(kind="small", at="G1", number=1)]
    play.state.nations["blue"].units = [Unit(kind="small", at="H1", number=n, dry=n == 1) for n in (1, 2)]
    play.send("red", "ship 1 -> H1")
    play.skip()
    assert "Blue, holding 2 small ships 5+, dry ships 6+" in words(play, "red")


@pytest.mark.parametrize("seat", ["red", "blue", None])
def test_factory_timers_are_public_and_on_the_map(seat):
    """HOM-11, HOM-31: an unconnected factory shows 4, and then 3."""
    play = at_war()
    play.state.works["G6"] = Work(kind="factory")
    for timers, shown, gone in (("D5:2 G6:4", ">4<", ">3<"), ("D5:1 G6:3", ">3<", ">4<")):
        (figure,) = RULESET.figures(play.state.view(seat), seat)
        assert f"Red D4 36 {timers}" in words(play, seat)
        # The rows are numbered on both edges, so a timer shows as one more of its digit.
        assert figure.svg.count(shown) > figure.svg.count(gone)
        play.skip()
    assert png(figure.svg).startswith(b"\x89PNG")


def test_sight():
    """HOM-31: one's own tiles, and two steps from units and buildings but not from roads."""
    play = at_war()
    play.state.nations["red"].units.append(Unit(at="J7"))
    play.state.nations["blue"].units = [Unit(at=tile) for tile in ("G7", "H3", "H4", "D8", "D9", "J9", "K9")]
    play.state.nations["blue"].units += [Unit(kind="small", at="D1", number=7), Unit(at="D1", aboard=7)]
    seen = play.state.view("red").nations["blue"].units
    assert [unit.at for unit in seen] == ["D1", "H3", "G7", "D8", "J9"]
    assert "Blue seen 1 small ship at D1 1 infantry at H3" in words(play, "red")
    assert not any(nation.units for nation in play.state.view(None).nations.values())


def all_known_to(play, seat):
    view, ask = play.state.view(seat), play.asks.get(seat)
    return [
        view.model_dump_json(),
        play.events(seat),
        play.rolls(seat),
        RULESET.figures(view, seat),
        ask,
        ask and [list(bot(view.view(seat), seat, ask, Chance(1))) for bot in RULESET.bots.values()],
        seat and play.send(seat, ["M7 -> M6", "ship 7 -> N2", "ship 30 -> N2", "hold"]),
        report(play, seat),
    ]


def test_a_layout_is_sealed_until_all_are_in():
    """HOM-28: with its queue and its standing orders."""
    plain, secretive = [Play(RULESET, seats=("red", "blue")) for _ in range(2)]
    assert plain.send("blue", "pass") == []
    layout = ["capital M13", "mine L11", "camp K12", "factory K10", "well M8", "farms J10, K9", "port L13"]
    assert secretive.send("blue", [*layout, "queue port at M9", "always rally -> H9"]) == []
    for seat in ("red", None):
        assert all_known_to(plain, seat) == all_known_to(secretive, seat)
    secretive.send("red", ["clear", "pass", "ready"])
    assert "capital M13" in words(secretive, "red")
    assert "M9" not in words(secretive, "red") and "port at M9" in words(secretive, "blue")


def test_nothing_hidden_leaks():
    """HOM-31: two games that differ only in what is secret look the same to Red and to the public."""
    plain, secretive = at_war(1), at_war(2)
    plain.state.nations["blue"].units = [Unit(kind="small", at="D1", number=1), Unit(at="H3")]
    blue = secretive.state.nations["blue"]
    blue.units = [Unit(at="H3"), Unit(at="M8"), Unit(at="K11")]
    blue.units += [Unit(kind="small", at="D1", number=30, dry=True), Unit(at="D1", aboard=30)]
    blue.hungry, blue.bp, blue.minerals, blue.lumber = True, 1.75, 7777, 50
    secretive.state.works["L11"].progress = 1
    secretive.state.nations["yellow"].units += [Unit(at="M7") for _ in range(9)]
    secretive.state.nations["yellow"].food = 99
    secretive.load_dice(1, *[6] * 9)
    orders = ["M8 -> M7", "K11 -> M12", "ship 30 -> N9", "build large ship at L13", "queue port at M9"]
    assert (
        secretive.send("blue", [*orders, "give Yellow 5 lumber", "always rally -> H9", "demolish K11"]) == []
    )
    assert plain.send("blue", "pass") == []
    for seat in ("red", None):
        assert all_known_to(plain, seat) == all_known_to(secretive, seat)
    plain.skip()
    secretive.skip()
    for seat in ("red", None):
        assert all_known_to(plain, seat) == all_known_to(secretive, seat)
    assert "Blue seen 1 small ship at D1" in words(secretive, "red")
    assert "Battle at M7" in words(secretive, "blue") and "7775 minerals" in words(secretive, "blue")


def test_a_lone_road_is_drawn_across_its_tile():
    play = at_war()
    play.state.works = {tile: work for tile, work in play.state.works.items() if work.kind == "capital"}
    play.state.works["G6"] = Work(kind="road")
    (figure,) = RULESET.figures(play.state.view("red"), "red")
    road, _legend = re.findall(r'<path d="([^"]*)" fill="none" stroke="#6b4f2a"', figure.svg)
    left, _, right, _ = map(float, re.findall(r"[\d.]+", road))
    assert right - left > 20
