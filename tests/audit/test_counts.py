"""Two games that differ only in one seat's secrets look alike to everyone else, in letters and in the log."""

import re
import shutil
from copy import copy
from datetime import timedelta

import pytest

from adjudicator.audit.roots import Tree, root_by
from adjudicator.judge import api
from support.club import LIST, Club

QUESTIONS = "search log e\nsearch log kind=roll\nmails\nluck\nstatus\nwhy {entry}"

# Each move is a seat and its mails: in the quiet game, and then, if they differ, in the busy one.
GAMES = {
    "skirmish": (
        {"seats": ["prussia", "russia", "britain"]},
        [
            (
                "russia",
                ["pass\nalways probe"],
                ["pass", "dow Baden", "clear\npass", "tactics at Jena:\nprobe", "always probe"],
            ),
            ("britain", ["pass"]),
            ("prussia", ["dow Bavaria"]),
            ("prussia", ["attack Russia at Ulm, forest\ndone"]),
            ("prussia", ["assault"]),
        ],
    ),
    "civil-war-strategy": (
        {"seats": ["union", "rebel"]},
        [
            (
                "rebel",
                ["pass"],
                ["drill 22", "drill 21\ndrill 24", "clear\npass", "always retreat to Atlanta"],
            ),
            ("union", ["pass"]),
        ],
    ),
    "cast-iron-life": (
        {"seats": ["usa", "csa"]},
        [
            ("usa", ["pass"]),
            (
                "csa",
                ["pass\nhold"],
                ["spy on Washington\nhold", "spy on US1", "always retreat at 90%"],
            ),
            ("csa", ["ready"]),
            ("usa", ["spy on Richmond"]),
        ],
    ),
    "empires-in-arms": (
        {
            "seats": ["austria", "france", "britain", "russia", "prussia", "spain", "turkey"],
            "board": "europe-1805",
        },
        [
            (
                "france",
                ["pass"],
                ["pass", "transfer 4i from III to IV", "always join battles"],
            ),
            *((seat, ["pass"]) for seat in ("britain", "russia", "prussia", "spain", "turkey", "austria")),
        ],
    ),
}


def masked(text):
    """Digests, keys and signatures are as good as random. Their lengths are kept."""
    text = re.sub(r"(reply key: )\S+", r"\1", text)
    text = re.sub(r" +Seal\b", " Seal", text)  # A seal of digits alone is set to the right, as a number is.
    return re.sub(r"\b(?:[0-9a-f]{8})+\b", lambda found: "#" * len(found[0]), text)


def twins(folder, ruleset):
    """One new game, twice over. The second is ready once the first has been closed."""
    club = Club(folder / "club")
    club.new(ruleset, list_address=LIST, seed="twins", **GAMES[ruleset][0])
    club.home.close()
    shutil.copytree(club.folder, kept := folder / "kept")
    for _ in range(2):
        twin = copy(club)
        twin.letters, twin._seen = list(club.letters), set(club._seen)
        shutil.rmtree(club.folder)
        shutil.copytree(kept, club.folder)
        twin.open()
        yield twin


def seen(club, ruleset, *, busy):
    """All that the first seat and the public are shown."""
    options, moves = GAMES[ruleset]
    onlooker, began = options["seats"][0], club.now
    for hours, (seat, quiet, *other) in enumerate(moves, 1):
        club.now = began + timedelta(hours=hours)
        for number, text in enumerate(other[0] if busy and other else quiet):
            answer = club.send(seat, text, Message_ID=f"<{hours}.{number}@example.org>")
            assert answer is None or "QUESTION" not in answer, answer
    club.now = began + timedelta(hours=len(moves) + 1)
    assert club.status["number"] > 1
    club.send(onlooker, QUESTIONS.format(entry=club.entries("closed")[-1]["n"]))
    shown = [club.export(), club.export(onlooker), str(club.status), api.ask(club.host, "g", "history")]
    shown += [f"{letter.subject}\n{letter.text}" for who in (onlooker, "list") for letter in club.to(who)]
    secrets = club.export(next(seat for seat, _, *other in moves if other))
    club.home.close()
    return [masked(text).splitlines() for text in shown], len(secrets.splitlines())


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_seats_secrets_change_nothing_that_others_can_count(tmp_path, ruleset, no_maps):
    clubs = twins(tmp_path, ruleset)
    quiet, few = seen(next(clubs), ruleset, busy=False)
    busy, many = seen(next(clubs), ruleset, busy=True)
    assert many > few and len(quiet) == len(busy)
    for one, other in zip(quiet, busy, strict=True):
        assert one == other


@pytest.mark.parametrize(("count", "depth"), [(1, 8), (40, 8), (256, 8), (257, 9)])
def test_each_seal_has_a_path_of_the_same_length_to_its_root(count, depth):
    seals = [f"{number:064x}" for number in range(count)]
    tree = Tree("secret", seals)
    assert {(root_by(seal, tree.path(seal)), len(tree.path(seal))) for seal in seals} == {(tree.root, depth)}


def test_a_private_entry_is_cited_by_a_number_that_only_its_readers_can_use(club):
    club.new()
    club.all_send("pass")
    club.send("prussia", "attack Russia at Ulm, clear\ndone")
    club.all_send("assault")
    (spied,) = club.entries("Spied", "prussia")
    assert str(spied["n"]) in club.send("prussia", "search log spied")
    assert "Spy" in club.send("prussia", f"why {spied['n']}") and "Spy" in club.send("prussia", "why roll H1")
    assert "There is no entry" in club.send("russia", f"why {spied['n']}")
    assert "Your dispute is number" in club.send("prussia", f"dispute {spied['n']}: too low")
