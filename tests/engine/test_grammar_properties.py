"""Seeded properties of plain English, over the orders that computer players give in every game."""

import cProfile
import pstats
import random
from functools import cache

import pytest

from adjudicator.engine import Chance, FreeText
from adjudicator.engine.catalog import find_ruleset
from adjudicator.engine.grammar.matching import Matcher
from adjudicator.engine.grammar.parsing import Doubt, exactly
from adjudicator.engine.grammar.patterns import Nested, Text, leaves
from adjudicator.engine.grammar.printing import write
from adjudicator.engine.grammar.sieve import opening
from adjudicator.engine.grammar.understanding import understand
from support.wordings import SCENES, speaker, started

GAMES = ("grid", "civil", "iron", "layout", "chart", "war", "europe")
HEDGED = (
    *(
        "I won't {}",
        "We will not {}",
        "don't {}",
        "I decided against it: {}",
        "{}, or not",
        "{}. Just kidding",
    ),
    *("if I can, {}", "{} if he moves", "{}, unless you object", "{} provided all is well", "{} when ready"),
    *("{} next turn", "Next month: {}", "{} later", "{} in April", "{} tomorrow", "Last turn: {}"),
    *("maybe {}", "I might {}", "Should I {}?", "{} perhaps", "He said {}", "~{}~", "~~{}~~"),
)
COURTEOUS = ("{}, thanks", "Alas, {}.", "{} this turn", "Also, {}, please")


@cache
def played(scene):
    """Up to three orders of each kind, each with the kinds that it was read among, its view and its seat."""
    play = started(*SCENES[scene][:3])
    bot, found = find_ruleset(SCENES[scene][0]).bots["random"], {}
    for number in range(25):
        for seat, ask in play.asks.items():
            view = play.state.view(seat)
            kinds = [kind for kind in ask.kinds if not issubclass(kind, FreeText)]
            for order in bot(view, seat, ask, Chance((number, seat))):
                if type(order) in kinds and len(found.setdefault(type(order), {})) < 3:
                    found[type(order)].setdefault(order, (kinds, view, seat))
        if not play.asks or (number > 8 and len(found) > 6):
            break
        play.skip("random")
    return [(order, *among) for orders in found.values() for order, among in orders.items()]


@cache
def given(scene):
    """Each of those orders with its kinds, the names that it was read among, and its seat's own."""
    return [(order, kinds, cache(view.names), view.seats[seat]) for order, kinds, view, seat in played(scene)]


def meaning(orders, view, seat):
    """A looser wording may be a kind of order of its own, which means the exact one."""
    assert isinstance(orders, list), orders
    return [each for order in orders for each in order.meant(view, seat)]


def has_prose(order):
    return any(isinstance(leaf, Text) and leaf.prose for leaf in leaves(Nested((type(order),)), set()))


def inverts(found, order):
    """ "We will not pursue" is an order in its own right: the other choice."""
    return isinstance(found, list) and len(found) == 1 and found != [order] and not given_names(found[0])


def given_names(order):
    return any(isinstance(value, str | tuple) and value for _, value in order)


@pytest.mark.parametrize("scene", GAMES)
def test_a_printed_order_is_understood_alone_and_among_courtesies(scene):
    chance = random.Random(scene)
    assert given(scene)
    for (order, kinds, names, own), (*_, view, seat) in zip(given(scene), played(scene), strict=True):
        line = write(order, names)
        assert understand(line, kinds, names, own) == [order], line
        if not has_prose(order):
            found = understand(line := chance.choice(COURTEOUS).format(line), kinds, names, own)
            assert found == [order] or meaning(found, view, seat) == meaning([order], view, seat), line


@pytest.mark.parametrize("scene", GAMES)
def test_a_kind_that_the_first_word_rules_out_would_have_found_nothing(scene):
    chance, ruled_out = random.Random(scene), 0
    kinds = [kind for kind in find_ruleset(SCENES[scene][0]).orders if not issubclass(kind, FreeText)]
    for order, _, names, _ in chance.choices(given(scene), k=6):
        words = [chance.choice([word, word[:3], word[:-1]]) for word in write(order, names).split()]
        matcher = Matcher(" ".join(words[:6]), names, guess=chance.random() < 0.3, told=True)
        for start in range(len(matcher.words)):
            for kind in set(kinds) - set(opening(kinds, matcher, start)):
                chart, miss = matcher.phrase(kind, start)
                assert not chart and miss.evidence <= 0, (matcher.line, start, kind)
                ruled_out += 1
    assert ruled_out


@pytest.mark.parametrize("scene", GAMES)
def test_a_hedged_order_is_neither_taken_nor_offered(scene):
    chance = random.Random(scene)
    for order, kinds, names, own in given(scene):
        # Prose at an order's end is published as written, whatever it says.
        hedged = [each for each in HEDGED if each.endswith("{}") or not has_prose(order)]
        for wrapping in chance.sample(hedged, 6):
            line = wrapping.format(write(order, names))
            found = understand(line, kinds, names, own)
            if not (wrapping in HEDGED[:3] and inverts(found, order)):
                assert isinstance(found, Doubt), line
                assert not found.fixes, line


@pytest.mark.parametrize("scene", SCENES)
def test_no_jumble_of_words_crashes_and_every_fix_reads_back(scene):
    seat, chance = speaker(scene), random.Random(scene)
    words = [word for kind in seat.kinds for word in kind.example.split()] * 3
    words += [
        "we",
        "I",
        "the",
        "a",
        "and",
        ",",
        ";",
        "to",
        "it",
        "x2",
        "will",
        "is",
        "?",
        "'s",
        "(",
        "²",
        "¤",
    ]
    for _ in range(40):
        line = " ".join(chance.choices(words, k=chance.randint(0, 7)))
        seat.mentions(line)
        if isinstance(found := seat.read(line), Doubt):
            assert found.cause.endswith("."), line
            assert [seat.printed(fix) for fix in found.fixes] == list(found.fixes), line


def work(read, line):
    """Function calls, which unlike seconds are the same on every machine."""
    read(line)
    with cProfile.Profile() as profile:
        read(line)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("size", [130, 390, 100_000])
@pytest.mark.parametrize(
    ("scene", "piece"),
    [
        ("grid", "RI1 and "),
        ("grid", "we will walk RI1 to E2, "),
        ("grid", "please the a "),
        ("home", "D4 to "),
        ("tactics", "I corps 1i "),
        ("europe", "IV moves to the Ulm and "),
        ("war", "so, now thanks "),
    ],
)
def test_work_on_one_line_is_bounded(scene, piece, size):
    assert work(speaker(scene).read, piece * (size // len(piece)) + "zzz") < 3_000_000


def test_an_exact_line_costs_little_more_than_reading_it_exactly():
    seat, line = speaker("grid"), "RI1 -> E2 -> E3, attacks BI1"
    assert work(seat.read, line) < 1.1 * work(lambda line: exactly(line, seat.kinds, seat.names), line)
