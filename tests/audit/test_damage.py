"""Without the key, no change to an export passes; and no file makes the verifier crash."""

import json
import re
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from adjudicator.audit.faults import Fault
from adjudicator.audit.letters import check_letter
from adjudicator.audit.verify import verify
from support.logs import Forgery, history

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
EXPORTS = ("running", "prussias", "ended")
exports = st.sampled_from(EXPORTS)
places = st.floats(0, 1, exclude_max=True)
ODD_VALUES = (None, True, -1, 0, 1.0, 2**70, "", "\ud800", "\x1b[2J\nOK.", [], [[]], [None], {}, {"a": 1})


def failure(text):
    with pytest.raises(Fault) as caught:
        verify(text if isinstance(text, str) else "\n".join(text))
    assert str(caught.value).isprintable()
    return str(caught.value)


def lines_of(export):
    return getattr(history(), export).splitlines()


@pytest.mark.parametrize("export", EXPORTS)
def test_an_honest_export_verifies_however_it_was_saved(export):
    text = getattr(history(), export)
    for saved in (text.rstrip(), "\n" + text.replace("\n", "\r\r\n"), "\ufeff" + text.replace("\n", "\r\n")):
        assert verify(saved).heads == verify(text).heads


def test_the_summary_says_what_was_checked_and_what_was_not():
    assert verify(history().running).summary()[1:3] == [
        "Checked: 7 opened seals, and 8 rolls with none skipped.",
        "Left for the game's end: any sealed orders, private entries and hidden rolls.",
    ]
    assert "all is open, with 4 hidden rolls" in verify(history().ended).summary()[2]
    old, new = (" ".join(verify(history(each).ended).summary()) for each in (1, 2))
    assert "whether the rules asked for their 2 rolls in format 1" in old and "format 1" not in new


@seeded
@given(exports, places, st.integers(0, 1), st.text('0a"{\\ ,é\n', max_size=1))
def test_any_edit_fails(export, place, removed, added):
    text = getattr(history(), export).rstrip()
    at = int(place * len(text))
    edited = text[:at] + added + text[at + removed :]
    assume(edited.replace("\n\n", "\n").strip("\n") != text)
    failure(edited)


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("field", ["at", "prev"])
def test_an_edited_entry_is_the_one_named(export, field):
    lines = lines_of(export)
    for at, line in enumerate(lines):
        if (edited := re.sub(rf'("{field}":"[^"]*)"', r'\1 "', line, count=1)) != line:
            fields = json.loads(line)
            named = failure([*lines[:at], edited, *lines[at + 1 :]])
            assert named.startswith(f"entry {fields['n']}:" if "prev" in fields else "the private entries:")


@pytest.mark.parametrize("export", EXPORTS)
def test_every_removal_fails_and_names_the_missing_entry(export):
    lines = lines_of(export)
    for at, line in enumerate(lines):
        named = failure(lines[:at] + lines[at + 1 :])
        assert "prev" not in json.loads(line) or named.startswith(f"entry {at + 1}:")


@seeded
@given(exports, places, places, st.booleans())
def test_any_line_moved_or_repeated_fails(export, source, target, repeated):
    lines = lines_of(export)
    at = int(source * len(lines))
    lines.insert(int(target * len(lines)), lines[at] if repeated else lines.pop(at))
    assume(lines != lines_of(export))
    failure(lines)


@seeded
@given(exports, places, st.booleans())
def test_any_truncation_fails(export, place, keep_last_line):
    *lines, last = lines_of(export)
    text = "\n".join(lines if keep_last_line else [*lines, last])
    failure(text[: int(place * len(text))] + f"\n{last}" * keep_last_line)


@pytest.mark.parametrize(
    "text",
    ["", "\n", "null", "[]", "{}", "\0", "\ud800", "[" * 100_000, '{"n":' + "9" * 9000 + "}", '{"opens":[]}',
     '{"signature":1}', '{"n":1,"prev":NaN}'],
    ids=lambda text: ascii(text[:12]),
)  # fmt: skip
def test_a_file_that_is_no_log_fails_at_its_start(text):
    assert failure(text).startswith(("line 1:", "entry 1:"))


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def test_a_signed_log_of_any_shape_is_judged_without_a_crash():
    random = Random(1)
    for _ in range(400):
        judge_with_one_odd_value(random, random.choice(ODD_VALUES), random.choice([1, 2]))


def judge_with_one_odd_value(random, odd, log_format):
    forgery = Forgery(history(log_format).ended)
    holder, key = random.choice([slot for entry in forgery.entries for slot in slots(entry)])
    holder[key] = odd
    try:
        log = verify(forgery.signed())
        said = [*log.summary(), *check_letter(log, *history(log_format).letters.values(), are_last=False)]
    except Fault as fault:
        said = [str(fault)]
    assert all(line.isprintable() for line in said)
