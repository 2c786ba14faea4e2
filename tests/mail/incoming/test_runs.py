"""A short mail is compared with our letters in one way and a long one in another, with the same results."""

import random

from adjudicator.mail.incoming.runs import Automaton, Run, Scan, index


def test_a_run_is_as_long_as_it_can_be_and_lies_at_its_first_place():
    assert list(Scan("xabcab").runs("ab?bcabc")) == [Run(0, 2, 1), Run(3, 7, -1), Run(5, 8, -4)]


def test_both_ways_find_the_same_runs():
    chance = random.Random(1)
    for _ in range(500):
        ours, theirs = (chance.choices(signs, k=chance.randrange(30)) for signs in ("abc", "aabbccd"))
        scan, automaton = Scan(ours), Automaton(ours)
        assert list(scan.runs(theirs)) == list(automaton.runs(theirs)), (ours, theirs)
        assert scan.holds(theirs[:3]) == automaton.holds(theirs[:3])


def test_a_long_mail_is_not_scanned():
    assert isinstance(index(["word"] * 2000, 5_000), Scan)
    assert isinstance(index(["word"] * 2000, 5_000_000), Automaton)
