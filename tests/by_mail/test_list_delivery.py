"""Public letters fit a list, and reach the seats by themselves when the list fails."""

import random

import pytest

from adjudicator.by_mail.letters.fitting import split
from adjudicator.by_mail.letters.queue import Letter, composed
from adjudicator.engine import Refused
from adjudicator.reports.blocks import Diagram, Grid, Heading, Lines, Paragraph
from adjudicator.reports.plain import passages
from adjudicator.store.tables import PostRow
from support.club import JUDGE, LIST, MODERATOR, SKIRMISH, address, rewritten
from support.notices import notice, report, through_outlook

EVERYONE = sorted([*map(address, SKIRMISH), MODERATOR])
LIST_ID = "<wars.lists.example.org>"


def copy_of(letter):
    return rewritten(letter.raw, List_Id=LIST_ID, From_=f"Adjudicator via wars <{LIST}>")


def speak(club, words="Peace in our time."):
    club.send("prussia", f"broadcast\n{words}\ndone")
    return club.last("list")


def test_only_the_lists_letters_lack_the_mark_that_sympa_discards(club):
    club.new(list_address=LIST)
    assert "Auto-Submitted" not in club.last("list").message
    assert club.last("prussia").message["Auto-Submitted"] == "auto-generated"


@pytest.mark.parametrize(("limit", "fits"), [("38kB", False), ("120", False), ("1 MB", True), ("none", True)])
def test_a_map_goes_to_the_list_if_it_fits_and_otherwise_to_every_seat(club, limit, fits):
    club.new("cast-iron-life", ["usa", "csa"], list_address=LIST, list_limit=limit)
    public = club.last("list")
    assert bool(public.parts("image/png")) == fits != ("too large for the list" in public)
    assert fits or len(public.raw) < 38_000
    assert all(
        len([each for each in club.to(seat) if each.parts("image/png")]) == 1 for seat in ("usa", "csa")
    )


@pytest.mark.parametrize("limit", ["38kB", "70kB"])
def test_a_seat_that_is_not_asked_still_gets_the_map(club, limit):
    club.new("state-of-war", ["red", "blue"], list_address=LIST, list_limit=limit, review="0s")
    for _ in range(2):
        letters = club.post(club.draft(club.waiting[0], club.advice(club.waiting[0])))
        if any("too large for the list" in each for each in club.to("list", letters)):
            assert all(
                any(each.parts("image/png") for each in club.to(seat, letters)) for seat in ("red", "blue")
            )
    assert len(club.to("list")) > 1 and not any(each.parts("image/png") for each in club.to("list"))


def test_a_final_log_that_does_not_fit_goes_to_the_seats(club):
    club.new(list_address=LIST, list_limit="10kB")
    speak(club, "\n".join(["We shall fight on the beaches."] * 200))
    club.post(club.draft("moderator", "end game because we are tired"))
    assert all(len(each.raw) < 10_000 for each in club.to("list")) and "g.jsonl is too large" in club.last(
        "list"
    )
    assert all(club.last(seat).parts("application/x-ndjson") for seat in SKIRMISH)


@pytest.mark.parametrize("size", ["4kB", "big", "-5", "1e9"])
def test_a_size_that_cannot_be_meant_is_refused(club, size):
    with pytest.raises(Refused, match="kB"):
        club.new(list_address=LIST, list_limit=size)


@pytest.mark.parametrize("seed", range(4))
def test_any_page_is_split_within_the_limit_and_loses_no_word(club, seed):
    chance = random.Random(seed)

    def text(most):
        return " ".join(
            chance.choice(["Ulm", "Württemberg", "<&>", "拿破仑"]) for _ in range(chance.randint(1, most))
        )

    blocks = [
        Heading(text(5)),
        Paragraph(text(3000)),
        Lines((text(2000), *(text(9) for _ in range(100)))),
        Diagram(tuple(text(6) for _ in range(200))),
        Grid(tuple((text(3), text(9)) for _ in range(90))),
        Grid((("Prussia", "\n".join(text(6) for _ in range(200))),)),
        Paragraph("x" * 9000),
    ]
    chance.shuffle(blocks)
    closing = [Paragraph("Proof"), Paragraph("End")]

    def fits(letter):
        return len(composed(club.host, letter, "<a@example.org>")[0]) < 12_000

    def letters_of(page):
        return "".join("".join(text for text, _ in passages(page)).split())

    parts = split(Letter(LIST, "[g] News", [*blocks, *closing]), fits)
    assert all(fits(each) and each.blocks[-2:] == closing for each in parts)
    assert "".join(letters_of(each.blocks[:-2]) for each in parts) == letters_of(blocks)
    assert parts[1].subject == f"[g] News (part 2 of {len(parts)})"


def test_a_judge_that_is_not_subscribed_expects_no_copies_and_forgets_its_posts(club):
    club.new(list_address=LIST, deadline="none", digest="off")
    assert club.wait(hours=4) == []
    club.tick(days=7)
    assert club.run() == []
    with club.host.database.reading() as db:
        assert not db.get(PostRow, 1)


@pytest.mark.parametrize("sign", ["copy", "copy by Outlook", "post", "welcome", "setting"])
def test_a_subscribed_judge_that_gets_no_copy_writes_to_the_seats(club, sign):
    if sign == "welcome":
        club.fresh("wars-request@lists.example.org", "Welcome!", 'Welcome to the "Wars" mailing list')
    club.new(list_address=LIST, **({"subscribed": "yes"} if sign == "setting" else {}))
    if sign == "post":
        club.fresh("lurker@example.net", "Good luck, all.", To=LIST, List_Id=LIST_ID)
    elif sign.startswith("copy"):
        club.post(copy_of(through_outlook(club.last("list")) if "Outlook" in sign else club.last("list")))
        assert club.wait(hours=2) == []
    speak(club)
    assert club.wait(minutes=58) == []
    direct = club.wait(minutes=3)
    assert sorted(each.to for each in direct) == EVERYONE and all(
        "Peace in our time." in each for each in direct
    )
    assert "has not sent the judge its copy" in club.last("moderator") and club.wait(hours=4) == []
    club.send("russia", "pass")
    assert "russia" not in club.waiting


def test_the_advice_for_a_list_that_returns_no_copies_works(club):
    club.new(list_address=LIST, subscribed="yes")
    club.wait(hours=2)
    advice = "set subscribed = no because the judge gets no copies"
    assert advice in club.last("moderator")
    club.send("moderator", advice)
    assert club.wait(hours=4) == []


@pytest.mark.parametrize(
    ("judge", "verdict"), [("judge@gmail.com", None), ("judge@example.org", "mx.google.com; spf=pass")]
)
def test_gmail_never_shows_a_judge_its_own_posts_so_none_is_missed(make_club, judge, verdict):
    club = make_club(address=judge)
    club.new(list_address=LIST)
    club.fresh("lurker@example.net", "Good luck.", To=LIST, List_Id=LIST_ID, Authentication_Results=verdict)
    assert club.wait(hours=2) == []


def test_a_copy_that_waited_out_an_outage_counts(club):
    club.new(list_address=LIST, subscribed="yes")
    club.put(copy_of(club.last("list")))
    club.tick(hours=5)
    assert club.run() == []


def test_the_seats_copy_holds_nothing_private_and_nothing_private_goes_to_the_list(club):
    club.new(list_address=LIST, subscribed="yes", list_limit="10kB")
    club.send("prussia", "declare war on Baden")
    speak(club, "\n".join(["We shall fight on the beaches."] * 200))
    direct = club.wait(hours=2)
    assert not club.to("list", direct) and not any("declare war on Baden" in each for each in direct)
    assert not any("reply key:" in each or "Reply-To" in each.message for each in club.to("list"))


SYMPA = f"From: SYMPA <sympa@lists.example.org>\nTo: {JUDGE}\nAuto-Submitted: auto-replied\n"
GROUPS = f"The group you tried to contact ({LIST}) may not exist, or you may not have permission to post."


@pytest.mark.parametrize("way", ["sympa", "google", "no such list"])
def test_other_lists_refusals(club, way):
    club.new(list_address=LIST)
    letter = club.last("list")
    raw = {
        "sympa": f"{SYMPA}In-Reply-To: {letter.message['Message-ID']}\n\nOnly subscribers may post.".encode(),
        "google": notice(GROUPS, letter),
        "no such list": report(letter, "5.1.1"),
    }[way]
    assert sorted(each.to for each in club.post(raw)) == EVERYONE
    assert LIST in club.last("moderator") and club.post(b"X-Again: yes\n" + raw) == []


def test_a_refusal_in_unknown_words_keeps_the_lists_letter_and_the_seats_do_not_wait_for_it(club):
    club.new(list_address=LIST)
    letter = club.last("list")
    club.post(report(letter, "5.7.1"))
    assert sorted(each.to for each in club.wait(hours=2)) == sorted([*EVERYONE, LIST])
    assert club.last("list").raw == letter.raw and "5.7.1" in club.last("moderator")


def test_a_subscribers_bounce_and_an_acknowledgement_are_no_rejection(club):
    club.new(list_address=LIST)
    letter = club.last("list")
    assert (
        club.post(report(letter, "5.1.1").replace(f"rfc822; {LIST}".encode(), b"rfc822; a@example.net")) == []
    )
    thanks = f"Your message entitled {letter.subject} was successfully received by the Wars mailing list."
    assert club.fresh("wars-bounces@lists.example.org", thanks, List_Id=LIST_ID) == []
