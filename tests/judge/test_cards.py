"""Decks, hands and piles, by mail."""

from collections import Counter

import pytest

from adjudicator.audit.verify import verify
from adjudicator.engine import Chance, Dealer, Game, State
from adjudicator.judge import api
from adjudicator.judge.replay.replaying import replay
from support.club import LIST

CARDS = "1 Guns of August, 2 Race to the Sea, 3 Landwehr, 4 Rape of Belgium, 5 Hunger and Cold"


@pytest.fixture
def game(club):
    club.new(list_address=LIST)
    return club


def deck(game, name):
    with api.view(game.host, game.game) as (hosted, _):
        return hosted.main().save.state.card_decks[name]


def ended(game):
    game.send("moderator", "end game because that is all")
    log = verify(game.export())
    assert not replay(log).unjudged
    return log


def heard(game, who, word):
    """Has the word reached them since the letter that listed the whole deck?"""
    letters = [each for each in game.to(who) if "which belongs to" not in each and "is shared" not in each]
    return any(word in each for each in letters)


def test_an_owned_deck_is_played_through_and_verifies(game):
    assert "You drew" in game.send("prussia", f"shuffle my cp: {CARDS}\ndraw 5 from cp")
    letter = game.send("prussia", "draw 1\ndraw two more\nI draw up to 7 openly\ndraw another card")
    assert all(f"draw {each} from cp" in letter for each in ("1", "2", "up to 7")) and "has 0 left" in letter
    assert "belongs to Prussia" in game.send("russia", "draw 1 from cp")
    game.send("prussia", "I play Guns of August for 3 ops.\nplay and remove #4\ndiscard Landwehr face down")
    assert "Prussia plays 1 Guns of August (cp) for 3 ops." in game.last("list")
    game.send("prussia", "give Race to the Sea to Russia\nshow Hunger and Cold to Britain")
    assert heard(game, "russia", "Race to the Sea") and not heard(game, "russia", "Hunger")
    assert heard(game, "britain", "Hunger") and not heard(game, "britain", "Race")
    assert not any(heard(game, "list", word) for word in ("Race", "Hunger", "Landwehr"))
    table = game.send("russia", "hand")
    assert "Your hand: 2 Race to the Sea" in table and "Prussia's hand 1" in table
    assert "1 Guns of August, 1 face down" in table and "Removed 1 4 Rape of Belgium" in table
    game.send("prussia", "add to cp: 6 Tsar\nshuffle discards into cp")
    cp = deck(game, "cp")
    assert sorted(cp.pile) == ["1 Guns of August", "3 Landwehr", "6 Tsar"]
    assert cp.hands == {"prussia": ["5 Hunger and Cold"], "russia": ["2 Race to the Sea"]}
    game.send("russia", "take a random card from Prussia\ndiscard a random card")
    assert len(deck(game, "cp").hand("russia")) == 1 and not deck(game, "cp").hand("prussia")
    assert verify(game.export("prussia")) and verify(game.export("russia")) and ended(game).claims.disclosed


def test_a_shuffle_takes_no_secret_card_from_another_seat(game):
    game.send("prussia", "shuffle events: Walnut, Hazel, 2x Beech")
    game.send("russia", "draw 3 from events")
    hand = deck(game, "events").hand("russia")
    for line in ("shuffle events", "shuffle events: A, B"):
        assert "shuffle discards into events" in game.send("prussia", line)
    assert "has 1 left" in game.send("britain", "draw 2 from events")
    assert "You hold no" in game.send("britain", f"show {hand[0]} from events")
    assert deck(game, "events").hand("russia") == hand
    game.send("russia", f"return {hand[0]} to events\nshow {hand[1]} from events\ndiscard my hand")
    game.send("britain", "draw 2 from the events openly")
    game.send("prussia", "shuffle events")
    assert deck(game, "events").left == 4 and ended(game).claims.disclosed


def test_no_roll_tells_which_cards_another_seat_holds(game):
    game.send("prussia", "shuffle cup: 1-20\ndraw 3 from cup")
    game.send("russia", "draw 2 from cup\ndraw 1 from cup openly")
    assert len(game.entries("roll", "prussia")) == 3 and not game.entries("roll", "russia")
    assert "NOT DONE" in game.send("russia", f"take {deck(game, 'cup').pile[0]} from cup")
    assert len(ended(game).claims.rolls.hidden) == 6


def test_the_cards_that_were_looked_at_are_drawn_next(game):
    game.send("prussia", "shuffle cup: 1-50\nlook at the top 2 cards of cup\nlook at top 3 of cup")
    first, second = (each["data"]["cards"] for each in game.entries("CardsSeen", "prussia"))
    game.send("russia", "draw 4 cards")
    assert second[:2] == first and deck(game, "cup").hand("russia")[:3] == second
    assert "looks at the top 3 cards of cup." in game.to("list")[-2] and ended(game)


def test_a_doubtful_line_moves_no_card_and_gives_no_secret_away(game):
    cards = "shuffle a: Storm, Calm, 3\nshuffle b: Storm, Frost, Levy 1, Levy 3, Forced March 2"
    game.send("prussia", f"{cards}\ndraw 3 from a\ndraw 5 from b")
    game.all_send("pass")
    before = deck(game, "a"), deck(game, "b")
    for line, said in [
        ("play Storm", "play Storm from b"),
        ("give 3 to Russia", "give 3 from a to Russia"),
        ("discard 3", "discard 3 from a"),
        ("play Calm for the event if he attacks", "depend on something"),
        ("If he attacks:\nplay Calm", "depend on something"),
        ("give Frots to Russia", 'Did you mean "Frost"?'),
        ("show Frost to Rushia please now", "No card was moved"),
        ("discard a random card", "discard a random card from b"),
        ("play one Levy", "play Levy 3 from b"),
        ("play Calm for the event, and roll d6", "play Calm for the event roll d6"),
        ("By a forced march we reach Ulm", 'send the line "play Forced March 2"'),
        ("Maybe I should play Calm here", 'send the line "play Calm"'),
    ]:
        letter = game.send("prussia", line)
        assert "NOT DONE" in letter and said in letter, line
    assert (deck(game, "a"), deck(game, "b")) == before
    moves = [
        "remove Davout from Paris",
        "take Ulm",
        "add 2 infantry to Paris",
        "show force",
    ]
    game.send("prussia", "\n".join(["clear", *moves, "done", "ready"]))
    assert game.entries("Revealed")[1]["data"]["orders"]["prussia"] == moves


def test_the_moderator_makes_and_deals_and_a_rewind_puts_the_cards_back(game):
    game.send("moderator", "new deck orders for Russia:\nMarch\nRest\nForage\n\ndeal 2 from orders to Russia")
    before = deck(game, "orders")
    assert before.owner == "russia" and len(before.hand("russia")) == 2
    game.all_send("pass")
    game.send("russia", "discard my hand\ndraw 1 from my deck")
    after = deck(game, "orders")
    game.send("moderator", "redo 1 because of a slip")
    assert deck(game, "orders") == after
    game.send("moderator", "rewind to call 2 because of a slip")
    game.all_send("pass")
    game.send("russia", "discard my hand")
    game.send("moderator", f"rewind to call {game.entries('closed')[-1]['call']} because of a slip")
    assert deck(game, "orders") == after
    game.send("russia", "play a random card")
    assert game.entries("CardsPutBack") and ended(game).claims.disclosed


def test_the_rules_deal_from_the_same_decks_and_a_view_hides_other_hands():
    state = State()
    dealer = Dealer(Game(state, Chance(1)))
    dealer.make("Events", list("ABCDEF"))
    hand = dealer.deal("events", "north", 3)
    dealer.play("events", "north", hand[:1], remove=True)
    dealer.discard("events", "north", hand[1:2], face_down=True)
    dealer.deal("events", "south", 2)
    dealer.discard_at_random("events", "south")
    seen = state.card_decks["events"].known_to("north")
    assert (seen.hand("north"), seen.hand("south"), seen.pile) == (hand[2:], ["?"], ["?"])
    dealer.reshuffle("events", hands=True)
    assert Counter(dealer.deck("events").pile) == Counter("ABCDEF") - Counter(hand[:1])


def test_a_deck_works_outside_any_game(make_club):
    host = make_club(users=["*@example.org"])
    (letter,) = host.confirmed("ann", "shuffle cup: Rain, Snow\ndraw 2 from cup")
    assert "you hold Rain and Snow" in letter and "plays Rain" in host.send("ann", "play Rain")
