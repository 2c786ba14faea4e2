"""The judge as a subscriber of the group's list."""

import pytest

from adjudicator.audit.letters import check_letter
from adjudicator.audit.verify import verify
from adjudicator.mail.incoming import read
from support.club import LIST, SKIRMISH, rewritten
from support.prepared import prepared

FOOTER = "\n_______________________________________________\nwars mailing list\nwars@lists.example.org\n"


game = prepared(lambda club: club.new(list_address=LIST))


def post(club, who, text, **headers):
    return club.fresh(
        who, text + FOOTER, "[wars] Re: [g] news", To=LIST, List_Id="<wars.lists.example.org>", **headers
    )


def test_discussion_and_the_judges_own_posts_are_ignored(game):
    assert post(game, "prussia", "I might declare war on someone. Help!\nstatus") == []
    assert post(game, "lurker@example.net", "pass") == []
    own = rewritten(
        game.last("list").raw, From_=f"Adjudicator via wars <{LIST}>", List_Id="<wars.lists.example.org>"
    )
    assert game.post(own) == []
    assert game.waiting == list(SKIRMISH)


def test_sealed_orders_on_the_list_are_refused_with_a_private_warning(game):
    (warning,) = post(game, "prussia", "declare war on Baden")
    assert warning.to == "prussia@example.org" and "They do not count" in warning
    assert "prussia" in game.waiting


def test_open_orders_on_the_list_count_once_confirmed_though_from_is_rewritten(game):
    game.all_send("pass")
    via = {"From_": f"Someone via wars <{LIST}>"}
    assert post(game, "russia", "1 I at Riga => Vilna\ndone", Reply_To="lurker@example.net", **via) == []
    (asked,) = post(game, "prussia", "2 I at Ulm => Munich\ndone", Reply_To="prussia@example.org", **via)
    assert asked.to == "prussia@example.org" and game.waiting == ["prussia"]
    game.send("prussia", asked.code)
    assert "Prussia 2 I at Ulm => Munich" in game.last("list") and "mailing list" not in game.last("list")


def test_a_private_letter_quoted_on_the_list_loses_its_key(game):
    call = game.last("prussia")
    (warning,) = game.post(game.draft("prussia", "Look at this", To=LIST, List_Id="<wars.lists.example.org>"))
    assert "has been replaced" in warning
    game.send("prussia", "pass", call)
    assert "prussia" in game.waiting


def test_a_mail_to_both_judge_and_list_is_judged_once(game):
    direct = game.draft("prussia", "roll 2d6 for luck", Cc=LIST)
    assert game.post(rewritten(direct, List_Id="<wars.lists.example.org>")) == []
    game.post(direct)
    assert len(game.entries("roll")) == 1


def test_a_public_letter_still_proves_the_log_after_the_list_has_had_it(game):
    game.all_send("pass")
    mangled = (
        f"From: Adjudicator via wars <{LIST}>\nSubject: [wars] [g] news\n\n{game.last('list').words}{FOOTER}"
    )
    assert "genuine" in check_letter(verify(game.export()), read(mangled.encode()).full_text)[0]


@pytest.mark.parametrize(
    "headers",
    [
        {"From_": f"Prussia (via wars Mailing List) <{LIST}>", "X_Original_From": "P <prussia@example.org>"},
        {
            "From_": f"'Prussia' via wars <{LIST}>",
            "X_Original_Sender": "prussia@example.org",
            "Reply_To": LIST,
        },
        {"From_": LIST, "X_Original_From": "prussia@example.org", "Cc": "russia@example.org"},
        {"From_": "Prussia via groups.io <prussia=example.org@groups.io>"},
        {"From_": "prussia@example.org.INVALID"},
    ],
)
def test_the_author_is_found_behind_each_lists_rewriting(game, headers):
    (warning,) = post(game, "prussia", "declare war on Baden", **headers)
    assert warning.to == "prussia@example.org" and "They do not count" in warning


def test_a_seat_that_is_not_asked_first_gets_a_letter_to_reply_to(club):
    club.new("state-of-war", ("red", "blue"), list_address=LIST)
    assert len(club.waiting) == 1 and [len(club.to(seat)) for seat in ("red", "blue")] == [1, 1]
    idle = "blue" if club.waiting == ["red"] else "red"
    assert "Status" in club.send(idle, "status").subject


def test_news_that_offers_no_subject_is_named_by_its_opening_words(club):
    club.new(
        "empires-in-arms",
        ("france", "britain", "russia", "austria", "prussia", "spain", "turkey"),
        list_address=LIST,
    )
    club.send("turkey", "Egypt goes to Turkey because I bought it")
    assert "Egypt goes to Turkey" in club.last("list").subject
