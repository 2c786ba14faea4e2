"""Free text is published as written, once closed, and never with a secret or a signature in it."""

import pytest

from support.match import land, questions, war

MOVE = "I corps => Ulm"


@pytest.mark.parametrize(
    ("typed", "published"),
    [
        (f"{MOVE}\ndone", [MOVE]),
        (f"Hi all,\n{MOVE}\n{MOVE}\nDone.\nCheers\nBob", [MOVE, MOVE]),
        (f"{MOVE}\n#end", [MOVE]),
        (f"{MOVE}\ntactics: probe", [MOVE]),
        (f"{MOVE}\nThanks,\nBob\ntactics: probe", [MOVE]),
        (f"land: {MOVE}", [MOVE]),
        (f"land: {MOVE}\n\nBob Smith", [MOVE]),
        (f"Sorry I am late.\nland:\n{MOVE}\ndone", [MOVE]),
        ("Hi, all my corps stay put\ndone", ["Hi, all my corps stay put"]),
        ("#2 corps stays\ndone", ["#2 corps stays"]),
        (f"Depots:\nnone\n{MOVE}\ndone", ["Depots:", "none", MOVE]),
        ("I corps [leaves 1\npt. garrison] →\nUlm\ndone", ["I corps [leaves 1 pt. garrison] → Ulm"]),
        ("I corps will probe the line\ndone", ["I corps will probe the line"]),
        ("Cancel the siege, never mind why\ndone", ["Cancel the siege, never mind why"]),
        ('"We may declare war on Baden"\n"war: what is it good for"\ndone', None),
        ("attack Russia at Ulm, clear\nBob", ["attack Russia at Ulm, clear"]),
        ("pass\nSee you on Friday.\nBob", []),
    ],
)
def test_what_is_published(typed, published):
    match = land()
    assert questions(match.send(typed)) == []
    quoted = ["We may declare war on Baden", "war: what is it good for"]
    assert match.revealed("Land moves") == [quoted if published is None else published]


@pytest.mark.parametrize(
    "line",
    [
        "assault",
        "asault",
        "my chit: assault",
        "force: I 10i",
        "plan: feint left",
        "dow Baden",
        "Prussia declares war on Baden",
        "hold\nII corps stays",
        "tactics: probe\nII corps => Linz",
        "Next month I shall declare war on Baden.",
        '"Soon" I shall declare war on Baden',
        "Whatever happens always cordon for me",
        "The army rests here over the winter, and in the spring we shall declare\nwar on Baden as agreed.",
        "The army rests. " * 80 + "Then we declare war on Baden.",
        "x" * 5000,
        *(f"{head}\nfeint left" for head in ("tatcics:", "actics:", "Secret tactics:")),
        "War:\nII corps => Linz",
        "done\nII corps stays",
    ],
    ids=lambda line: line[:40],
)
def test_a_line_like_a_secret_or_a_heading_holds_the_text_back(line):
    match = land()
    assert questions(match.send(f"{MOVE}\n{line}\ndone"))
    assert match.waiting == {"prussia": "land"}
    assert not any(word in echo for echo in match.stands() for word in ("Baden", "sault", "feint", "cordon"))


@pytest.mark.parametrize(
    "typed",
    [f"{MOVE}\ndone\nII corps => Linz", f"{MOVE}\nland:\nII corps => Linz\ndone", f"{MOVE}\npass\ndone"],
)
def test_no_move_is_dropped(typed):
    match = land()
    assert questions(match.send(typed))
    assert match.waiting == {"prussia": "land"}


@pytest.mark.parametrize("note", ["In case I am attacked:", "Sorry for the delay!", "Moves to follow."])
def test_a_note_above_advance_orders_is_no_move(note):
    match = land()
    match.send(f"{note}\ntactics: probe")
    assert match.waiting == {"prussia": "land"}


@pytest.mark.parametrize("between", ["", "Sorry, what do you mean?", "hold"])
def test_unclosed_text_waits_for_done(between):
    match = land()
    (question,) = questions(match.send(f"{MOVE}\nII corps stays\n\nBob"))
    assert question.fixes == ("done",)
    match.send(between)
    match.send("ready\ndone")
    assert match.revealed("Land moves") == [[MOVE, "II corps stays"]]


def test_unclosed_text_outlives_a_correction_to_another_order():
    match = land()
    match.send(f"attack Russia at Ulm, clear\n{MOVE}\nII corps stays")
    assert questions(match.send("attack Russia at Ulm, forest"))
    match.send("done")
    assert match.revealed("Land moves") == [["attack Russia at Ulm, forest", MOVE, "II corps stays"]]


@pytest.mark.parametrize("closing", ["done", "land: done", "yes", "Done.\n\nBob"])
def test_unclosed_advance_text_is_closed_as_the_receipt_says(closing):
    match = war()
    assert questions(match.send(f"pass\nland:\n{MOVE}\nII corps stays"))
    assert questions(match.send(closing)) == []
    assert match.passes("russia", "britain").revealed("Land moves") == [[MOVE, "II corps stays"]]


@pytest.mark.parametrize("between", ["Ask bob@example.org for the route", "Cheers", "Ring tel 555 0100"])
def test_a_move_below_an_address_or_a_sign_off_is_never_lost_in_silence(between):
    match = land()
    taken = match.send(f"the first corps to Ulm\n{between}\nthe second corps to Linz\ndone")
    named = [
        *taken.passed_over,
        *(each.line for each in questions(taken)),
        *(each.new for each in taken.changes),
    ]
    assert "the second corps to Linz" in named
    assert between not in [each.new for each in taken.changes]
