"""Loops, cards, hidden rolls, combat tables, tracks and the winner, each in a small flowchart."""

from importlib.resources import files

import pytest

from adjudicator.engine import File, FreeText, Orders, Refused
from adjudicator.engine.testing import Play
from adjudicator.games.flowchart import RULESET
from adjudicator.games.flowchart.procedures import Start
from adjudicator.games.flowchart.tables import Table
from support.reading import report

RIDGE = (files("adjudicator.games.flowchart") / "data/mill-ridge.toml").read_text("utf-8")
MOVES = '[[step]]\nname = "moves"\nin_turn = true\n'
TRACKS = (
    '[tracks.gold]\nstart = { Red = 700, Blue = 5 }\nprivate = true\n[tracks.points]\nnicknames = ["VP"]\n'
)


def playing(text, seats='seats = ["Red", "Blue"]\n'):
    play = Play(RULESET, {"flowchart": "ours.toml"}, files={"ours.toml": seats + text})
    play.run()
    return play


def awaited(play):
    return [f"{seat}: {ask.heading}" for seat, ask in play.asks.items()]


def test_loops_nest_and_count_their_rounds():
    play = playing(
        f'[[step]]\nname = "plot"\nseats = "Red"\n{MOVES}seats = "Blue"\nrepeat = 2\n'
        '[[step]]\nname = "luck"\nroll = "d6"\nback_to = "plot"\nrepeat = 2'
    )
    seen = []
    while play.state.turn == "Turn 1":
        seen += awaited(play)
        play.skip()
    moves = ["blue: moves in round 1", "blue: moves in round 2"]
    assert seen == ["red: plot in round 1", *moves, "red: plot in round 2", *moves]
    assert [roll.purpose for roll in play.rolls()] == ["Luck, round 1", "Luck, round 2"]


def test_until_all_pass_ends_when_each_seat_has_passed_in_a_row():
    play = playing(f'{MOVES}repeat = "until all pass"')
    for seat, text in [("red", "pass"), ("blue", "A -> B"), ("red", "C -> D"), ("blue", "pass")]:
        assert play.send(seat, text) == []
    assert awaited(play) == ["red: moves in round 3"]
    play.send("red", "pass")
    assert (play.state.turn, awaited(play)) == ("Turn 2", ["red: moves in round 1"])


def test_a_loop_of_a_procedure_ends_with_a_round_of_passes():
    play = playing(
        f'{MOVES}[[procedure]]\nname = "auction"\n[[procedure.step]]\nname = "bid"\nrepeat = "until all pass"'
    )
    play.send("blue", "start auction with Red")
    play.send("red", "3 ducats\ndone")
    play.send("blue", "pass")
    assert awaited(play) == ["blue: bid", "red: bid"]
    play.skip()
    assert awaited(play) == ["red: moves"]


def test_a_later_round_is_answered_in_advance():
    play = playing(f"{MOVES}repeat = 3")
    assert play.send("blue", "moves in round 2: E -> F\nmoves in round 1: C -> D") == []
    play.send("red", "A -> B")
    play.send("red", "pass")
    assert awaited(play) == ["red: moves in round 3"]
    said = {
        event.title: event.orders["blue"] for event in play.events() if "blue" in getattr(event, "orders", ())
    }
    assert said == {"Moves, round 1": ["C -> D"], "Moves, round 2": ["E -> F"]}


def test_each_seat_draws_from_its_own_deck_whose_discards_come_back_when_it_runs_out():
    decks = '[decks.red]\nowner = "Red"\ncards = "1-5"\n'
    decks += '[decks."blue cards"]\nowner = "Blue"\ncards = ["2x Ace"]\n'
    play = playing(
        f'{decks}[[step]]\nname = "draw"\ndeal = 3\n{MOVES}[[step]]\nname = "end"\ndiscard = "all"'
    )
    first = set(play.state.card_decks["red"].hand("red"))
    assert len(first) == 3 and play.state.card_decks["blue cards"].hands == {"blue": ["Ace", "Ace"]}
    play.skip()
    play.skip()
    deck = play.state.card_decks["red"]
    assert set("12345") - first < set(deck.hand("red")) and (deck.left, deck.discards) == (2, [])


def test_a_late_seat_discards_at_random_and_one_within_the_limit_is_not_asked():
    steps = (
        '[[step]]\nname = "draw"\ndeal = 4\nseats = "Red"\n[[step]]\nname = "limit"\ndiscard = "down to 1"\n'
    )
    play = playing(f'[decks.events]\ncards = "1-9"\n{steps}{MOVES}')
    assert awaited(play) == ["red: limit"]
    play.skip()
    deck = play.state.card_decks["events"]
    assert (len(deck.hand("red")), len(deck.discards), awaited(play)) == (1, 3, ["red: moves"])


@pytest.mark.parametrize(
    ("move", "is_warned"),
    [
        ("A and B assault C3", True),
        ("A -> C2, assaulting the woods", True),
        ("A -> C2, against C3 at 8:3", True),
        ("A and B fight for C3", True),
        ("A -> C2", False),
        ("A -> C2 for the assault\nstart assault with Red at C3", False),
    ],
)
def test_a_move_that_tells_of_a_procedure_and_does_not_start_it_is_warned(move, is_warned):
    play = playing(RIDGE, "")
    play.skip()
    view = play.state.view("blue")
    *told, last = move.splitlines()
    end = Start(procedure="assault", others=("red",)) if told else FreeText(text=last)
    orders = Orders([*(FreeText(text=line) for line in told), end])
    notes = RULESET.forecast(view, "blue", play.asks["blue"], orders)
    assert any('"start assault with Red"' in note for note in notes) == is_warned


def test_a_hidden_roll_shows_only_to_its_seat():
    play = playing(RIDGE, "")
    play.load_dice(6)
    play.skip()
    assert [roll.outcome for roll in play.rolls("blue")] == ["Ready"] and "Ready" in report(play, "blue")
    assert play.rolls("red") == [] and "Ready" not in report(play, "red")
    assert "Only Blue sees its roll" in report(play, "red")


@pytest.mark.parametrize(
    ("columns", "typed", "column"),
    [
        ("1:2 1:1 3:2 2:1", "7:4", "3:2"),
        ("1:2 1:1 3:2 2:1", "30 to 2", "2:1"),
        ("1:2 1:1 3:2 2:1", "2:5", None),
        ("1:2 1:1 3:2 2:1", "2:0", None),
        ("1-2 1-1 2-1 3-1+", "9/2", "3-1+"),
        ("1-2 3-4 5+", "4", "3-4"),
        ("1 2 4 6 8 12", "11.5", "8"),
        ("-1 0 +1 +3", "+2", "+1"),
        ("clear woods", "Woods", "woods"),
        ("clear woods", "3", None),
    ],
)
def test_odds_and_strengths_are_rounded_down_to_a_column(columns, typed, column):
    table = Table({"columns": columns.split()})
    assert table.column(typed) == (column and table.columns.index(column))


def assault(die):
    play = playing(RIDGE, "")
    play.send("blue", "start assault against Red at C3")
    play.load_dice(die)
    return play


@pytest.mark.parametrize(
    ("blue", "red", "dice", "total", "result"),
    [
        ("column 3:1", "pass", "d6 on 3:1", 2, "DR"),
        ("- 3:1\n- +1 for smoke", "pass", "d6+1 on 3:1", 3, "DR"),
        ("3-1", "pass", "d6 on 3:1", 2, "DR"),
        ("14:5, +1 leader -2 river", "pass", "d6-1 on 2:1", 1, "AR"),
        (
            "odds 2 to 1\nleader +1\nshift 1 right for armour",
            "2L woods\n+1 for smoke",
            "d6+2 on 1:1",
            4,
            "EX",
        ),
        ("3:1, one left for the woods and +1 for guns", "woods: 1 left", "d6+1 on 2:1", 3, "DR"),
        ("3:1, 1L woods", "river 1L", "d6 on 1:1", 2, "AR"),
        ("4:1\nshift right 3\nDRM +9", "pass", "d6+9 on 4:1", 11, "DE"),
        ("1:1\n−3 for mud", "shift two columns to the left", "d6-3 on 1:2", -1, "AE"),
    ],
)
def test_a_combat_table_is_read_with_both_sides_figures(blue, red, dice, total, result):
    play = assault(2)
    assert play.send("blue", blue) == [] and play.rolls() == []
    assert play.send("red", red) == []
    (rolled,) = (event for event in play.events() if type(event).__name__ == "Rolled")
    assert (rolled.dice, rolled.total, rolled.result[:2]) == (dice, total, result)


@pytest.mark.parametrize(
    "text",
    [
        "+1 for the leader",
        "1:3",
        "column 9",
        "2:1\n3:1",
        "2:1, +1 if the leader lives",
        "2:1\n+1 column",
        "2:1, one left for the woods and plus one for my guns",
        "2:1\n+1 for guns and 2 for the leader",
        "2:1\n+1 each for guns and leader",
        "2:1\n- 1 for mud",
        "2:1\nminus 1 for mud",
        "2:1\nshifted once by the woods",
    ],
)
def test_no_die_is_thrown_on_figures_that_are_in_doubt(text):
    play = assault(2)
    play.send("red", "pass")
    assert play.send("blue", text) and play.rolls() == []


def test_a_pass_that_was_sent_ahead_does_not_call_off_the_seats_own_attack():
    play = playing(
        f'{MOVES}[[procedure]]\nname = "battle"\n[[procedure.step]]\nname = "combat"\nroll = "d6"\n'
        'table = "t"\nmodifiers = ["others"]\n[tables.t]\ncolumns = ["1:1", "2:1"]\n1-6 = ["AR", "DR"]'
    )
    play.send("blue", "combat: pass")
    play.send("red", "A -> B\nstart battle with Blue\ndone\ncombat: 2:1")
    play.send("blue", "C -> D\nstart battle with Red\ndone")
    assert len(play.rolls()) == 1 and awaited(play) == ["blue: combat", "red: combat"]
    play.send("red", "pass")
    play.send("blue", "1:1")
    assert [roll.outcome for roll in play.rolls()] == ["DR", "AR"]


def test_a_pass_makes_no_roll_and_the_odds_are_given_for_each_column():
    play = assault(2)
    play.skip()
    assert play.rolls() == [] and "Blue named no column" in report(play)
    odds = RULESET.odds(play.state.view("blue"), "blue", Start(procedure="assault"))
    assert len(odds) == 5 and odds[4].startswith("Combat, d6 on 4:1") and "DE (66.7%)" in odds[4]


@pytest.mark.parametrize(
    "line",
    [
        "gold -41",
        "-41 gold",
        "* gold -41",
        "Gold: -41",
        "I spend 41 gold on walnuts.",
        "gold -40\ngold -1 for walnuts",
        "gold -39\nspend two gold on walnuts",
    ],
)
def test_a_private_track_moves_with_its_answer_and_shows_to_nobody_else(line):
    play = playing(f'{TRACKS}[[step]]\nname = "builds"')
    assert play.send("red", f"A -> B\n{line}\n+2 VP\ndone") == []
    assert play.state.tracks["points"]["red"] == 0
    play.send("blue", "pass")
    assert play.state.tracks == {"gold": {"red": 659, "blue": 5}, "points": {"red": 2, "blue": 0}}
    assert "659" in report(play, "red")
    for seat in ("blue", None):
        seen = repr([play.state.view(seat).tracks, play.events(seat), report(play, seat)])
        assert "points +2" in seen and not any(secret in seen for secret in ("659", "-4", "walnuts"))


@pytest.mark.parametrize(
    "line",
    [
        "A fleet costs me 41 gold",
        "gold 41",
        "A fleet costs me two gold",
        "Ulm falls, so my points go up",
        "points up by 2",
        "gold -41 if Blue attacks",
        "gold -701",
        "points +2 in private",
        "gold +3 to Blue",
    ],
)
def test_a_doubtful_line_about_a_track_is_neither_published_nor_carried_out(line):
    play = playing(TRACKS + MOVES)
    assert play.send("red", f"A -> B\n{line}\ndone")
    assert awaited(play) == ["red: moves"] and play.state.tracks["gold"]["red"] == 700


@pytest.mark.parametrize(
    ("line", "reply", "dice", "gold"),
    [
        ("+1 army, +2 gold", "1", "d6+3", 700),
        ("gold -2", "2\n+1 army", "d6+1", 698),
        ("I spend 2 gold for another +2", "ignore 1\nspend 2 gold\n+2 for gold", "d6+2", 698),
    ],
)
def test_a_track_among_a_rolls_modifiers_is_asked_about(line, reply, dice, gold):
    play = playing(
        f'{TRACKS}[[step]]\nname = "clash"\nroll = "d6"\nseats = ["Red"]\nmodifiers = true\n{MOVES}'
    )
    assert play.send("red", line) and play.rolls() == [] and play.state.tracks["gold"]["red"] == 700
    assert play.send("red", reply) == []
    assert f"{dice} gives" in report(play) and play.state.tracks["gold"]["red"] == gold


def test_a_procedure_in_which_all_roll_does_not_start_with_one_seat():
    play = playing(
        f'{MOVES}[[procedure]]\nname = "duel"\n[[procedure.step]]\nname = "shot"\n'
        'roll = "d6"\nseats = ["all"]'
    )
    assert "start duel with Blue at Ulm" in str(play.send("red", "start duel at Ulm")) and play.rolls() == []


def test_a_payment_is_told_to_its_two_seats_without_the_others_balance():
    play = playing(TRACKS + MOVES, 'seats = ["Green", "Red", "Blue"]\n')
    assert play.send("red", "pay 41 gold to Blue for peace") == []
    assert play.state.tracks["gold"] == {"green": 0, "red": 659, "blue": 46}
    assert "+41 for peace, from Red, now 46" in report(play, "blue") and "659" not in report(play, "blue")
    assert "41" not in report(play, "green")


def test_a_chart_without_tracks_or_columns_publishes_such_words_as_written():
    play = playing(MOVES)
    lines = ["Column advances to Ulm", "spend 3 gold on infantry", "gold -3", "shift 1 left"]
    assert play.send("red", [*lines, "done"]) == []
    assert play.events()[-1].orders == {"red": lines}


@pytest.mark.parametrize(
    ("winner", "red", "blue", "turn", "winners"),
    [
        ("", 1, 2, "Turn 2", ["blue"]),
        ("", 1, 1, "Turn 2", ["red", "blue"]),
        ('ties = "Blue"', 1, 1, "Turn 2", ["blue"]),
        ("at = 3", 3, 2, "Turn 1", ["red"]),
    ],
)
def test_the_highest_track_wins_as_a_turn_ends(winner, red, blue, turn, winners):
    play = playing(f'calendar.last = 2\n{TRACKS}[winner]\ntrack = "points"\n{winner}\n{MOVES}')
    play.send("red", f"points +{red}")
    play.send("blue", f"points +{blue}")
    while play.winners is None:
        play.skip()
    assert (play.state.turn, play.winners) == (turn, winners) and "Red 700, Blue 5" in report(play)


def test_an_amendment_adds_tracks_and_keeps_those_in_play_private():
    income = '[[step]]\nname = "income"\ntrack = "gold"\nchange = 2\n'
    play = playing(TRACKS + income + MOVES)
    amended = f'seats = ["Red", "Blue"]\n{TRACKS}[tracks.fame]\nstart = 4\n{income}{MOVES}'
    with pytest.raises(Refused, match="stays as private"):
        RULESET.amend(play.state, File(name="new.toml", text=amended.replace("private = true", "")))
    RULESET.amend(play.state, File(name="new.toml", text=amended))
    play.skip()
    play.skip()
    assert (play.state.tracks["gold"]["blue"], play.state.tracks["fame"]["blue"]) == (9, 4)
