"""A roll or a card that comes with orders waits until those orders are published."""

import pytest

from adjudicator.audit.letters import check_letter
from adjudicator.audit.verify import verify
from adjudicator.judge.replay.replaying import replay
from support.attaching import VSAV, send
from support.charts import CHART, start_chart


@pytest.fixture
def game(club):
    start_chart(club).all_send("pass")
    return club


def purposes(game):
    return [roll["purpose"].partition(": ")[2] for roll in game.entries("roll")]


def events(game):
    told = ("Revealed", "Rolled", "CardsMoved", "Finished")
    return [entry["event"] for entry in game.entries("event") if entry["event"] in told]


def test_a_roll_in_advance_orders_is_thrown_after_they_are_published(game):
    receipt = game.send("south", "movement:\nA -> B\nroll 2d6 for walnut\ndone")
    assert "with them: roll 2d6 for walnut" in receipt and "walnut" not in game.export("north")
    game.send("north", "roll 1d6 for the weather")
    game.send("north", "C -> D\nroll 1d6 for hazel")
    assert purposes(game) == ["the weather", "hazel", "walnut"]
    assert events(game)[1:] == ["Rolled", "Revealed", "Rolled", "Revealed", "Rolled"]


def test_a_held_move_can_be_changed_but_its_die_is_not_seen_first(game):
    game.send("north", "A -> B\nroll 2d6 for B\nhold")
    assert not purposes(game)
    assert "Replaced by that, and not carried out: roll 2d6 for B" in game.send(
        "north", "A -> C\nroll 2d6 for C"
    )
    game.send("north", "roll 1d6 for a peek")
    assert not purposes(game)
    game.send("north", "ready")
    assert purposes(game) == ["C", "a peek"]


@pytest.mark.parametrize(
    ("later", "thrown"),
    [
        ("as well:\nE -> F\nroll 1d6 for F", ["B", "F"]),
        ("movement:\nroll 1d8 for B", ["B"]),
        ("cancel roll 2d6 for B", []),
        ("pass", []),
    ],
)
def test_a_later_mail_adds_replaces_or_drops_a_roll(game, later, thrown):
    game.send("north", "A -> B\nroll 2d6 for B\nhold")
    game.send("north", f"{later}\nready")
    assert purposes(game) == thrown and game.waiting == ["south"]


def test_a_changed_move_keeps_its_roll_only_after_its_author_has_seen_that(game):
    game.send("south", "movement: A -> B\nroll 2d6 for B")
    receipt = game.send("south", "movement: A -> C")
    assert "this still goes with them: roll 2d6 for B" in receipt and "please check" in receipt.subject


def test_orders_that_are_withdrawn_or_too_late_throw_nothing(game):
    call = game.last("north")
    game.send("south", "movement: unless North moves\nA -> B\nroll 2d6 for B\ndone")
    game.send("north", "C -> D")
    assert "must be sent again if it is wanted: roll 2d6 for B" in game.last("south")
    assert "orders that were not taken" in game.send("north", "E -> F\nroll 1d6 for F", call)
    assert not purposes(game)


def test_a_roll_in_sealed_text_is_published_in_it_and_goes_if_its_line_does(club):
    game = start_chart(club)
    game.send("north", "Raid on Cairo\nroll 1d6 for Cairo\nRaid on Memphis\nroll 1d6 for Memphis\ndone")
    game.send("north", "cancel roll 1d6 for Memphis\nready")
    assert not purposes(game)
    game.send("south", "pass")
    assert "Raid on Cairo roll 1d6 for Cairo Raid on Memphis" in game.last("south") and purposes(game) == [
        "Cairo"
    ]


def test_cards_with_sealed_orders_wait_and_a_secret_gift_stays_secret(club):
    game = start_chart(club)
    game.send(
        "north", "shuffle my deck: Walnut, Hazel, Beech, Oak\ntake Walnut from north\ntake Hazel from north"
    )
    seen = len(game.to("south"))
    receipt = game.send(
        "north", "Raid on Cairo\nplay Walnut\ndiscard Hazel face down\ndraw 2 cards\nplay Oak\ndone"
    )
    assert 'You hold no "Oak"' in receipt and "You drew" not in receipt and len(game.to("south")) == seen
    game.send("north", "ready")
    game.send("south", "pass")
    assert "North plays Walnut" in game.last("south") and "Hazel" not in game.last("south")
    assert "you hold Beech and Oak" in game.last("north") and "discard Hazel" not in game.export("south")
    assert replay(verify(game.export())).agreed
    game.send("moderator", "end game because that is all")
    assert not replay(log := verify(game.export())).unjudged and check_letter(log, receipt.text)


def test_the_last_moves_roll_is_thrown_before_the_game_ends(club):
    game = start_chart(club, CHART + '[calendar]\nlast = "Turn 1"\n')
    game.all_send("pass")
    game.send("north", "pass")
    game.send("south", "A -> B\nroll 2d6 for B")
    assert events(game)[-3:] == ["Revealed", "Rolled", "Finished"] and verify(game.export()).claims.disclosed


def test_a_redo_does_not_throw_it_again(game):
    game.send("north", "A -> B\nroll 2d6 for B")
    game.send("moderator", "redo 2 because of a slip")
    assert purposes(game) == ["B"] and game.entries("Moderated")
    game.send("moderator", "end game because that is all")
    assert not replay(verify(game.export())).unjudged


def test_a_seat_that_is_not_asked_may_roll_with_a_remark_but_not_with_a_move(game):
    game.send("south", "Infantry attacks Sedan\nroll 2d6 for Sedan\ndone")
    game.send("south", "A morale check for the squad in H5, North:\nroll 2d6 for morale")
    assert purposes(game) == ["morale"]


CARD_CHART = """title = "Salt and Iron"
seats = ["North", "South"]
decks.north = { owner = "North", cards = ["1 Walnut Grove (3 ops)", "2 Hazel", "3 Beech"] }
tracks.points = {}
step = [
    { name = "draw", deal = 3, seats = ["North"] },
    { name = "headline" },
    { name = "action", in_turn = true, repeat = 2 },
]
procedure = [{ name = "battle", step = [{ name = "combat cards" }] }]
"""


def played(game):
    moves = (entry["data"] for entry in game.entries("CardsMoved"))
    return [card for move in moves if move["verb"] == "play" for card in move["cards"]]


def test_a_lone_card_for_a_sealed_call_is_sealed_and_can_be_changed(club):
    game = start_chart(club, CARD_CHART)
    assert "Your card is sealed" in game.send("north", "play Hazel").subject
    assert "Replaced by that, and not carried out: play Hazel" in game.send(
        "north", "play Walnut Grove\ndone"
    )
    game.send("north", "play Beech openly\nready")
    assert played(game) == ["3 Beech"]
    game.send("south", "pass")
    assert played(game) == ["3 Beech", "1 Walnut Grove (3 ops)"]


def test_a_card_may_stand_beside_its_heading_and_the_file_waits_for_the_last_move(club):
    game = start_chart(club, CARD_CHART)
    mail = "action: play Hazel\nstart battle with South\nA -> B\ndone\nheadline: play Beech\n"
    send(game, "north", f"{mail}combat cards: play #1\nready", {"n.vlog": VSAV})
    game.send("south", "pass\ncombat cards: pass")
    log = game.entries()
    assert played(game) == ["3 Beech", "2 Hazel", "1 Walnut Grove (3 ops)"]
    assert [each["data"]["heading"] for each in log if each.get("event") == "FileSent"] == [
        "action in round 1"
    ]


def test_what_cannot_go_with_a_move_is_reported_and_neither_done_nor_published(club):
    game = start_chart(club, CARD_CHART)
    secret = ["show Walnut to South", "discard Hazle face down", "discard the big one face down"]
    public = ["AR1: Beech for ops", "play Hazle", "roll for weather", "A -> B, roll d6"]
    receipt = game.send("north", "\n".join([*secret, *public, "done"]))
    assert all(f'NOT DONE: "{line}"' in receipt for line in (*secret, *public))
    assert "please check" in receipt.subject
    assert all(each not in receipt.words.partition("This is all that stands")[2] for each in secret)
    game.send("north", "ready")
    game.send("south", "pass")
    late = game.send("south", "headline:\nA -> B\npoints +2\nstart battle with North\ndone")
    early = game.send("south", "points +3\naction:\nC -> D\ndone")
    assert 'NOT DONE: "points +2"' in late and 'NOT DONE: "points +3"' in early
    game.send("south", "points +4")
    assert game.state("tracks.points.south") == 4 and not game.state("started")
