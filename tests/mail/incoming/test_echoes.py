"""Our own words never count when they come back; the same words typed by the player do."""

import pytest

from adjudicator.mail.incoming import FORM_END, FORM_START, LETTER_END, Own
from support.clients import marked, wrapped
from support.letters_back import BLOCK, CALL, RECEIPT, WROTE, Letter, own, said

WAR = "declare war on Bavaria"
HEADINGS = ["war:", "political:", "reinforcement at sea:", "tactics at Ulm:", "land:", "economic:"]


def heard(body, **options):
    return said(own(body, RECEIPT, CALL, **options))


@pytest.mark.parametrize("letter", [CALL, RECEIPT], ids=["call", "receipt"])
@pytest.mark.parametrize("typed", ["pass", WAR, "resign", "declare war on Württemberg"])
@pytest.mark.parametrize("width", [80, 60])
def test_a_line_typed_anywhere_among_quoted_lines_is_heard(letter, typed, width):
    quoted = [wrapped(line, width) for line in marked(letter.plain).split("\n")]
    for at in range(len(quoted) + 1):
        found = heard("\n".join([*quoted[:at], typed, *quoted[at:]]))
        assert [line for line in found if line not in HEADINGS] == [typed], at


@pytest.mark.parametrize("letter", [CALL, RECEIPT], ids=["call", "receipt"])
@pytest.mark.parametrize("typed", ["pass", WAR, "resign"])
def test_a_line_typed_where_he_cut_the_quote_is_heard(letter, typed):
    quoted = marked(letter.plain).split("\n")
    for at in range(len(quoted)):
        for body in ([*quoted[:at], typed], [typed, *quoted[at:]]):
            assert [line for line in heard("\n".join(body)) if line not in HEADINGS] == [typed], at


def test_a_line_typed_inside_an_unmarked_copy_is_heard():
    assert heard(CALL.plain.replace("Write\n", "Write\npass\n")) == ["pass"]
    assert heard(CALL.plain.replace("game write\n", "game write\nally with Spain\n")) == ["ally with Spain"]


@pytest.mark.parametrize("letters", [(), (CALL,)], ids=["by shape", "against another letter"])
@pytest.mark.parametrize("end", [LETTER_END, "End of the\njudge's letter."])
def test_an_unmarked_copy_of_an_unknown_letter_is_set_aside(letters, end):
    found = own(f"pass\n\nYour orders were:\n{WAR}\nProof for g: 77ab 90cd.\n\n{end}\nready", *letters)
    assert found.lines == ("ready",)
    assert {"pass", WAR, LETTER_END} <= set(found.dropped)


@pytest.mark.parametrize("order", [WAR, "2 I at Reims => Paris\n3 I at Lille => Paris"])
def test_orders_typed_at_the_edge_of_an_unmarked_piece_of_a_letter_are_set_aside(order):
    above, below = "You might for instance send us this:", "That would be all for this month."
    letter = Letter(f"A call has opened.\n{above}\n`{order}`\n{below}\nNothing more is asked.")
    for body in (f"{above}\n{order}", f"{order}\n{below}"):
        assert own(body, letter) == Own((), (), tuple(order.split("\n")))
    assert own(f"{above}\n{order}\n{below}", letter) == Own((), ())


def test_echoed_orders_may_be_pasted_back():
    orders = [line for line in RECEIPT.plain.split("\n") if line.startswith("declare")]
    assert heard("\n".join(orders)) == orders
    assert heard(orders[2]) == orders[2:]


def test_headings_are_not_taken_for_a_receipts_table():
    typed = ["political: pass", "reinforcement at sea: pass", "naval: pass", "land: pass", "economic: pass"]
    assert heard("\n".join(typed)) == typed


@pytest.mark.parametrize("mark", ["", ": ", "JD: ", "judge> ", "» ", "\t"])
def test_a_copy_is_ours_whatever_marks_it(mark):
    for letter in (CALL, RECEIPT):
        assert heard(marked(wrapped(letter.plain.upper(), 45), mark)) == []


def test_a_copy_with_mangled_accents_is_ours():
    assert heard(RECEIPT.plain.replace("ü", "Ã¼")) == heard(RECEIPT.plain.replace("ü", "?")) == []


def test_one_sentence_of_ours_alone_is_ours():
    assert heard(f"Nobody sees an order before its turn.\n{WAR}") == [WAR]


def test_a_tail_at_the_end_of_a_cut_quote_is_ours():
    letter = Letter("If you would rather leave this game for good, you need only write resign\nand no more.")
    assert said(own(wrapped(marked(letter.plain.split("\n")[0]), 70), letter)) == []


def test_the_whole_report_may_be_mailed_back():
    report = Letter("March 1806: the moves of France were these.\n" + "`2 I at Reims => Paris`\n" * 300)
    assert said(own(f"{report.plain}\n2 I at Linz => Ulm", report)) == ["2 I at Linz => Ulm"]


@pytest.mark.parametrize("typed", [WAR, "pass", "ally with Spain"])
@pytest.mark.parametrize("where", ["Austria, your", "You may also", "To leave"])
def test_a_line_typed_inside_the_quote_outside_the_form_is_doubtful(typed, where):
    edited = CALL.plain.replace(where, f"{typed}\n{where}")
    for body in (f"{WROTE}\n{marked(edited)}", f"{BLOCK}\n\n{edited}"):
        assert own(body, CALL) == Own((), (typed,))


def test_orders_below_a_frame_whose_letter_he_deleted_are_doubtful():
    assert own(f"{WROTE}\n\nally with Spain", CALL) == Own((), ("ally with Spain",))


def test_a_quote_of_someone_elses_mail_is_not_doubtful():
    assert own(f"{WROTE}\n> ally with Spain\nNo.", CALL) == Own(("No.",), ())


FILLED = CALL.plain.replace("is none\n", "is none\npass\n").replace(
    "land:\n", "land: 2 I to Ulm\nforce: 9i\n"
)
READ = ["war:", "pass", *HEADINGS[1:4], "land: 2 I to Ulm", "force: 9i", "economic:"]


@pytest.mark.parametrize(
    "body", [marked(FILLED), f"{BLOCK}\n\n{FILLED}", FILLED], ids=["marked", "block", "pasted"]
)
def test_the_form_is_read_in_place(body):
    assert own(f"Hello\n{body}\nBye", CALL).doubtful == ()
    assert heard(f"Hello\n{body}\nBye") == ["Hello", *READ, "Bye"]


def test_the_form_is_read_by_shape_alone():
    form = f"{FORM_START}\nwar: pass\n# or declare war\nland:\n{FORM_END}"
    assert said(own(marked(f"resign\n{form}"))) == ["war: pass", "land:"]
    assert said(own(marked(form.replace(" pass", "")))) == []


def test_an_example_freed_of_its_comment_mark_counts():
    assert "2 I w/Charles at Linz => Munich (F/4)" in heard(marked(CALL.plain.replace("# 2 I", "2 I")))


def test_deleting_lines_of_the_form_is_not_filling_it_in():
    assert heard(marked(CALL.plain.replace("war:\n", "").replace("tactics at Ulm:\nland:\n", ""))) == []


@pytest.mark.parametrize(
    "body",
    [
        marked(marked(FILLED)),
        marked(f"{CALL.plain}\n{FILLED}"),
        f"{BLOCK}\n\n{RECEIPT.plain}\n\n{BLOCK}\n\n{FILLED}",
        marked(f"Thanks\n\n{BLOCK}\n\n{FILLED}"),
        f"---------- Forwarded message ---------\n{BLOCK}\n\n{FILLED}",
        marked(f"Begin forwarded message:\n\n{BLOCK}\n\n{FILLED}"),
    ],
    ids=["deeper", "second", "older block", "block in a quote", "forwarded", "forwarded in a quote"],
)
def test_an_older_or_forwarded_form_is_not_read(body):
    assert heard(body) == []


def test_the_quoted_form_can_be_left_unread():
    assert own(marked(FILLED), CALL, read_form=False) == Own((), ())


def test_a_form_that_lost_a_marker_is_doubtful():
    assert "land: 2 I to Ulm" in own(marked(FILLED.replace(FORM_END, "")), CALL).doubtful


def test_a_quoted_heading_above_his_lines_is_kept():
    body = "> war:\n> land:\n> # 2 I w/Charles at Linz => Munich (F/4)\n\n2 I to Munich\n> economic:"
    assert heard(body) == said(own(body)) == ["land:", "2 I to Munich"]


def test_a_quoted_sentence_is_no_heading():
    assert heard("> for you are these:\npass") == ["pass"]


def test_his_own_bare_headings_are_kept():
    assert heard("\n".join(HEADINGS)) == HEADINGS


def test_a_heading_below_a_dated_line_is_no_attribution():
    away = "political: I shall be away from 3 January 2027 at 18:00, for a week or so"
    assert away in heard(marked(CALL.plain.replace("political:", away)))
