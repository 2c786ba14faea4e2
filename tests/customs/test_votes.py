"""Votes for a draw or a concession, the last turn, and the scores."""

import pytest

from adjudicator.audit.verify import verify
from adjudicator.engine import Refused, Setup
from adjudicator.engine.agenda.agenda import Agenda, begin
from adjudicator.engine.catalog import find_ruleset
from adjudicator.engine.dice import Chance
from adjudicator.engine.runner import Runner
from adjudicator.judge import api
from adjudicator.judge.commands.context import Context
from adjudicator.judge.commands.finding import commands_in
from adjudicator.judge.game.customs import fitted
from adjudicator.judge.game.scores import shares
from adjudicator.judge.replay.replaying import replay
from support.club import LIST, SKIRMISH, address
from support.prepared import prepared

game = prepared(lambda club: club.new())


def play_month(club):
    turn = club.status["turn"]
    while club.status["turn"] == turn and not club.status["finished"]:
        club.all_send("pass")


def test_a_secret_vote_shows_nowhere_until_it_passes(club):
    club.new(moderator=address("britain"), list_address=LIST, scoring="draw-size")
    club.all_send("status")
    log, sent = club.export("britain"), len(club.letters)
    receipt = club.send("prussia", "SET DRAW")
    assert "You vote for a draw" in receipt and "Votes lapse when Month 1 ends" in receipt
    assert (
        club.send("russia", "I accept the draw.").text.split("Your private")[0]
        == receipt.text.split("Your private")[0]
    )
    assert [each.to for each in club.letters[sent:]] == [address("prussia"), address("russia")]
    assert club.export("britain") == log
    assert "vote" not in club.send("britain", "status\nmails\nhistory\nshow state").words.replace(
        "votes=", ""
    )
    assert "You have voted for a draw" in club.send("russia", "status")

    club.send("prussia", "SET NODRAW")
    club.send("britain", "vote draw")
    assert not club.status["finished"]
    club.send("prussia", "Prussia votes for a draw")
    assert club.status["winners"] == list(SKIRMISH) and club.entries("end")
    assert "Prussia, Russia and Britain voted for a draw" in club.last(
        "list"
    ) and "Russia 0 33.33" in club.last("list")


def test_votes_lapse_with_the_turn_but_count_before_the_orders_that_end_it(game):
    game.send("prussia", "vote draw")
    game.send("russia", "vote draw")
    play_month(game)
    assert "has lapsed" in game.last("prussia") and "lapsed" not in game.last("britain")
    game.send("britain", "vote draw")
    game.send("prussia", "pass\nland: pass\nvote draw")
    game.send("britain", "pass\nland: pass")
    assert not game.status["finished"]
    game.send("russia", "pass\nland: pass\nSET DRAW")
    assert game.status["finished"] and game.status["turn"] == "Month 2"


@pytest.mark.parametrize("words", ["Actually I withdraw my vote", "pass\nI no longer want a draw"])
def test_a_vote_is_taken_back_in_any_words(game, words):
    game.send("prussia", "vote draw")
    assert "no vote of yours stands" in game.send("prussia", words)


def test_talk_against_a_draw_in_press_leaves_a_vote_standing(game):
    game.send("prussia", "vote draw")
    assert "gone to Russia" in game.send(
        "prussia", "press to Russia\nThere will be no draw, my friend.\ndone"
    )
    assert "Your vote for a draw still stands" in game.send("prussia", "Forget what I said")


def test_votes_lapse_when_a_seat_changes_hands(game):
    game.send("prussia", "vote draw")
    game.send("moderator", game.send("moderator", "eject Britain because he has gone").code)
    assert "has lapsed" in game.last("prussia")
    game.send("russia", "vote draw")
    assert not game.status["finished"]
    game.send("prussia", "vote draw")
    assert game.status["winners"] == list(SKIRMISH)


def test_votes_lapse_when_a_ruling_takes_the_game_back(game):
    game.all_send("pass")
    game.send("russia", "vote draw")
    game.send("moderator", "rewind to 1 because a letter was lost")
    assert "has lapsed" in game.last("russia")


def test_a_vote_that_release_0_1_0_kept_still_counts(game):
    with api.transaction(game.host) as opened:
        for seat in ("prussia", "britain"):
            opened.named("g").record.holder(seat).vote = "a draw"
    game.send("russia", "vote draw")
    assert game.status["winners"] == list(SKIRMISH)


def test_a_seat_that_is_out_has_no_vote_and_no_share(club):
    club.new(scoring="sum of squares")
    for seat, change in zip(SKIRMISH, ("+3", "+4", "-10"), strict=True):
        club.send(seat, f"points {change} for the war")
    assert "out of the game" in club.send("britain", "vote draw")
    assert "out of the game" in club.send("russia", "concede to Britain")
    club.send("prussia", "vote draw")
    club.send("russia", "SET DRAW PR")
    assert club.status["winners"] == ["prussia", "russia"]
    assert "Russia 4 64.00 Prussia 3 36.00 Britain -10 0.00" in club.last("britain")


def test_a_concession_needs_everyone_but_the_winner(club):
    club.new(scoring="sum-of-squares")
    assert "needs no vote of yours" in club.send("russia", "vote win for Russia")
    assert "concede to Russia" in club.send("prussia", "I concede")
    assert "a draw or a win for Russia" in club.send("prussia", "SET DRAW\nSET CONCEDE R")
    assert "You vote for a win for Russia." in club.send("prussia", "SET NODRAW")
    club.send("britain", "We concede the game to the Tsar.")
    assert club.status["winners"] == ["russia"] and "Russia 0 100.00" in club.last("prussia")


def test_a_draw_leaves_out_a_survivor_only_where_the_game_allows_it(club):
    club.new(votes="open", list_address=LIST)
    assert "includes every seat" in club.send("prussia", "vote draw between Prussia and Russia")
    assert "includes every seat" in club.send("prussia", "I vote for a two-way draw")
    club.send("moderator", "set draws = NoDIAS because we agreed")
    club.send("prussia", "I vote for a draw with Russia")
    assert (
        "Prussia votes for a draw between Prussia and Russia. It still needs Russia and Britain"
        in club.last("list")
    )
    club.send("russia", "SET DRAW RP")
    club.send("britain", "vote draw")
    assert not club.status["finished"]
    club.send("britain", "vote draw: Prussia, Russia")
    assert club.status["winners"] == ["prussia", "russia"]


WORDS = {
    "vote draw": [
        "vote draw",
        "Vote: draw",
        "I vote for a draw",
        "Please set draw",
        "We agree to a draw!",
        "I'd like to vote for a draw",
        "I propose a three-way draw",
        "vote draw yes",
        "Yes to the draw",
        "I also vote for the draw this turn",
        "I vote yes on the draw",
    ],
    "vote no draw": [
        "SET NODRAW",
        "set no draw",
        "No draw",
        "vote no draw",
        "I vote against the draw",
        "I withdraw my draw vote",
        "cancel my vote",
        "SET NOCONCEDE",
        "We reject the draw",
        "vote draw no",
        "I vote to play on",
        "I vote no to a draw",
    ],
    "concede to": [
        "concede to Russia",
        "SET CONCEDE R",
        "vote win for Russia",
        "I vote to concede to Russia",
    ],
    None: [
        "Shall we vote for a draw?",
        "I will not vote for a draw",
        "I might accept a draw",
        "If Russia holds, I vote draw",
        "I vote for a draw if Britain does",
        "I would never concede to Russia",
        "don't vote draw",
        "draw",
        "I vote draw next turn",
    ],
}


def test_only_plain_words_are_a_vote(club):
    club.new()
    with api.view(club.host, "g") as (game, _):
        context = Context(game, game.record.holder("prussia"))
        for name, lines in WORDS.items():
            for line in lines:
                found = [each.command.name for each in commands_in(context, [line]).commands if each.is_exact]
                assert found == ([name] if name else []), line
    assert "not taken as a vote" in club.send("prussia", "I think I would be happy with a draw")
    assert "only for Prussia" in club.send("prussia", "Russia votes for a draw")


def test_talk_of_a_draw_in_press_is_no_vote(game):
    game.send("prussia", "press to Russia\nWe accept a draw.\ndone")
    assert "We accept a draw" in game.last("russia")
    game.send("russia", "I vote for a draw.")
    assert "I vote for a draw" in game.last("prussia")
    assert not any("You have voted" in game.send(seat, "status", game.to(seat)[0]) for seat in SKIRMISH)


def test_a_game_without_votes(club):
    club.new(votes="none")
    assert "has no votes" in club.send("prussia", "SET DRAW")


def test_the_game_ends_with_its_last_turn(club):
    club.new(last_turn=2)
    play_month(club)
    assert "Month 2 is the last turn" in club.last("prussia")
    assert "Month 1 is over" in club.send("moderator", "set last turn = 1 because we tire")
    assert "no turn of this game" in club.send("moderator", "set last_year = 1907 because we tire")
    play_month(club)
    assert club.status["finished"] and club.status["turn"] == "Month 2" and club.entries("end")
    assert not replay(verify(club.export())).unjudged


@pytest.mark.parametrize(
    ("name", "typed", "last"),
    [
        ("state-of-war", "2", "Round 2"),
        ("homeland", "turn 1", "Turn 1"),
        ("civil-war-strategy", "sept 1861", "September 1861"),
        ("cast-iron-life", "1", "Winter 1860-61"),
        ("empires-in-arms", "Feb 1805", "February 1805"),
        ("flowchart", "1", "Spring 1805"),
    ],
)
def test_every_game_stops_after_the_last_turn_and_has_its_sizes(name, typed, last):
    ruleset = find_ruleset(name)
    agenda = Agenda(ruleset, begin(ruleset, ruleset.settings(), Setup(tuple(ruleset.seats))))
    state, runner = agenda.save.state, Runner(agenda, Chance(1))
    runner.last_turn = fitted(api.Terms(last_turn=typed), ruleset, state).last_turn
    runner.advance()
    while not agenda.save.ending:
        runner.escrow.fall_back(agenda.awaited())
        runner.advance()
    assert state.turn == runner.last_turn == last
    assert set(ruleset.sizes(state)) == (set(state.seats) if ruleset.size_unit else set())
    assert set(agenda.save.ending.winners) <= set(ruleset.survivors(state.view(None)))


def test_a_year_means_its_last_turn_and_what_does_not_fit_is_refused(club):
    ruleset = find_ruleset("cast-iron-life")
    state = begin(ruleset, ruleset.settings(), Setup(tuple(ruleset.seats))).state
    for typed, last in {
        "1861": "Winter 1861-62",
        "Autumn 1861": "1861",
        "end of 1860": "Winter 1860-61",
    }.items():
        assert fitted(api.Terms(last_turn=typed), ruleset, state).last_turn.endswith(last)
    with pytest.raises(Refused, match="more than one turn"):
        fitted(api.Terms(last_turn="Spring"), ruleset, state)
    with pytest.raises(Refused, match="does not measure its sides"):
        club.new("flowchart", (), scoring="sum-of-squares", seating="open")


def test_shares():
    sizes = {"a": 12, "b": 12, "c": 6, "d": 4}
    assert [round(each, 2) for each in shares("sum-of-squares", "abcd", sizes).values()] == [
        42.35,
        42.35,
        10.59,
        4.71,
    ]
    assert shares("draw-size", "abcd", sizes) == dict.fromkeys("abcd", 25)
    assert shares("sum-of-squares", "a", sizes) == {"a": 100}
