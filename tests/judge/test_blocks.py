"""Press, broadcasts, disputes and reasons fail closed, and the open call comes before any command."""

import pytest

from adjudicator.judge import api
from support.club import LIST
from support.prepared import prepared

SIGNATURE = "Ann Test\n12 Quince Lane, tel 555 0100"


game = prepared(lambda club: club.new(list_address=LIST))


@prepared
def moving(club):
    """Prussia's call for free text is open."""
    club.new(list_address=LIST)
    club.all_send("pass")


def heard(club, word, *readers):
    return any(word in letter for who in readers or ("list", "russia", "britain") for letter in club.to(who))


@pytest.mark.parametrize(
    "mail",
    [
        "BROADCAST\nPeace to all.\nENDBROADCAST\nPRESS TO Russia\nI stab Britain.\nENDPRESS",
        "broadcast\nPeace to all.\npress to Russia\nI stab Britain.\ndone",
        "broadcast: Peace to all.\nMessage to Russia: I stab Britain.",
        "press Russia\nI stab Britain.\nend of press\nbroadcast\nPeace to all.\nstatus",
    ],
)
def test_two_messages_stay_two(game, mail):
    game.send("prussia", mail)
    assert [each["data"]["lines"] for each in game.entries("Broadcast")] == [["Peace to all."]]
    assert heard(game, "stab", "russia") and not heard(game, "stab", "list", "britain")


def test_a_heading_ends_a_message(moving):
    moving.send("prussia", "press to Russia\nI stab Britain.\nland:\nI -> Ulm\ndone")
    assert heard(moving, "stab", "russia") and "I -> Ulm" in moving.export() and "stab" not in moving.export()


@pytest.mark.parametrize(
    "opening",
    [
        "press Russia",
        "Press the Tsar:",
        "press Rusia",
        "pres to Russia",
        "Private to Russia:",
        "press: Russia",
    ],
)
def test_press_among_moves_is_never_a_move(moving, opening):
    moving.send("prussia", f"land:\nI -> Ulm\n{opening}\nI stab Britain in March.\ndone")
    moving.send("prussia", "done")
    assert "I -> Ulm" in moving.export() and not heard(moving, "stab", "list", "britain")


def test_to_press_on_is_a_move(moving):
    moving.send("prussia", "I -> Ulm\npress on to Linz\ndone")
    assert "press on to Linz" in moving.export()


@pytest.mark.parametrize("inner", ["status", "roll 2d6 for Ulm", "Land: we should talk", "vote draw"])
def test_words_below_a_command_inside_press_are_not_published(moving, inner):
    answer = moving.send("prussia", f"press to Russia\nDear friend,\n{inner}\nI stab Britain.\ndone")
    assert "Nothing was sent" in answer and not heard(moving, "friend") and not moving.entries("roll")
    moving.send("prussia", "send all")
    assert heard(moving, "stab", "russia") and "stab" not in moving.export()


@pytest.mark.parametrize(
    ("opening", "word"),
    [
        ("broadcast\n", "yes"),
        ("broadcast\n", "That's fine, thanks"),
        ("dispute 2: ", "done"),
        ("dispute 2: ", "send it"),
        ("press to Russia\n", "Yes please\n\nAnn"),
        ("press to Russia\n", "Yes please, send it."),
    ],
)
def test_a_signed_text_waits_and_goes_without_its_signature(game, opening, word):
    answer = game.send("prussia", f"{opening}the start is wrong\n{SIGNATURE}")
    assert "exactly what would go out" in answer and not heard(game, "start is wrong")
    game.send("prussia", word)
    assert heard(game, "start is wrong") and not heard(game, "Quince") and not heard(game, "Ann")


@pytest.mark.parametrize("word", ["no", "cancel", "drop it", "No, don't"])
def test_a_text_that_waits_can_be_dropped(game, word):
    game.send("prussia", f"broadcast\nPeace to all.\n{SIGNATURE}")
    assert "still waits" in game.send("prussia", "status")
    assert "dropped" in game.send("prussia", word)
    game.send("prussia", "send it")
    assert not heard(game, "Peace")


def test_a_text_sent_again_replaces_the_one_that_waits(game):
    game.send("prussia", f"broadcast\nPeace to all.\n{SIGNATURE}")
    assert "waits" not in game.send("prussia", "broadcast\nWar to all.\ndone")
    game.send("prussia", "yes")
    assert len(game.entries("Broadcast")) == 1


def test_a_yes_above_a_new_text_sends_both_and_a_word_inside_one_settles_nothing(game):
    game.send("prussia", f"broadcast\nPeace to all.\n{SIGNATURE}")
    game.send("prussia", "press to Russia\nAs for the gold,\nsend it\ndone")
    assert "send it" in game.last("russia") and not game.entries("Broadcast")
    game.send("prussia", "yes\nbroadcast\nAnd plenty.\ndone")
    assert len(game.entries("Broadcast")) == 2


def test_an_open_question_keeps_the_word_yes(game):
    answer = game.send("prussia", f"declare war on Bavria\nbroadcast\nPeace to all.\n{SIGNATURE}")
    assert "send it Sends it as shown" in answer
    game.send("prussia", "yes")
    assert not heard(game, "Peace")
    game.send("prussia", "send it")
    assert heard(game, "Peace", "list")


def test_an_order_that_may_be_in_a_message_keeps_the_call_open(game):
    game.send("prussia", "declare war on Baden\npress to Russia\nAll is well.\ndeclare war on Bavaria\ndone")
    assert "prussia" in game.waiting and not heard(game, "All is well")


def test_no_message_runs_across_a_quote(moving):
    quote = "> " + moving.last("prussia").text.strip().replace("\n", "\n> ")
    mail = f"press to Russia\nAll is well.\n\n{quote}\n\nI stab Britain.\ndone"
    assert "both sides of a quote" in moving.send("prussia", mail, style="mutt")
    assert not heard(moving, "stab") and moving.waiting == ["prussia"]


@pytest.mark.parametrize(("below", "waits"), [("Regards,\nAnn Test", False), (SIGNATURE, True)])
def test_a_long_reason_does_not_take_the_signature(game, below, waits):
    game.send("moderator", f"extend 2d because Britain's player wrote to say that he is ill\n{below}")
    assert bool(game.entries("Moderated")) != waits
    game.send("moderator", "yes")
    assert [each["data"]["reason"][-9:] for each in game.entries("Moderated")] == ["he is ill"]


def test_a_dispute_of_two_paragraphs_ends_at_done(game):
    game.send("prussia", f"dispute 2:\nThe start is wrong.\n\nWe voted for 2d.\ndone\n{SIGNATURE}")
    assert game.entries("Disputed")[0]["data"]["complaint"] == "The start is wrong. We voted for 2d."


def test_a_list_of_cards_does_not_take_the_signature(game):
    game.send("prussia", f"shuffle cup: red, blue\nRegards,\n{SIGNATURE}")
    assert game.entries("DeckMade")[0]["data"]["cards"] == ["red", "blue"]


@pytest.fixture
def press(game):
    game.send("russia", "press to Prussia and Britain\nShall we ally?\ndone")
    return game.last("prussia")


@pytest.mark.parametrize("text", ["Sure, count me in", "Yes", "I agree", "accept", "Hi Tsar,\n\nWhy not."])
def test_a_reply_to_press_goes_to_its_writer_alone(game, press, text):
    assert "goes as press to Russia alone" in press
    assert "gone to Russia" in game.send("prussia", text, press)
    assert text.split("\n")[-1] in game.last("russia") and "Press from Prussia" in game.last("russia")
    assert not heard(game, "Press from Prussia", "list", "britain")


@pytest.mark.parametrize(
    "text", ["declare war on Russia", "Fine.\ndeclare war on Rusia", "pass", f"Fine by me.\n\n{SIGNATURE}"]
)
def test_a_reply_to_press_that_may_hold_an_order_or_a_signature_waits(game, press, text):
    assert "Nothing was sent" in game.send("prussia", text, press)
    assert not heard(game, "Press from Prussia") and "prussia" in game.waiting


def test_a_vote_or_an_absence_that_went_as_press_is_said_not_to_count(game, press):
    for text in ("I accept a draw", "I will be away until Friday"):
        answer = game.send("prussia", text, press)
        assert "gone to Russia" in answer and f'NOT DONE: "{text}"' in answer and text in game.last("russia")
    assert "You vote for a draw" in game.send("prussia", "I accept a draw", answer)


def test_orders_sent_in_reply_to_press_can_be_taken_as_orders(game, press):
    game.send("prussia", "declare war on Russia", press)
    assert "waits" not in game.send("prussia", "as orders")
    assert "prussia" not in game.waiting and not heard(game, "war on Russia")


def test_commands_in_reply_to_press_are_commands(game, press):
    assert "Awaited" in game.send("prussia", "status\n\nAnn", press)
    game.send("prussia", "press to Britain\nHe wants an alliance.\ndone", press)
    assert not heard(game, "Press from Prussia", "russia")


def test_press_has_a_letter_apart_from_the_call_that_came_with_it(game):
    game.send("prussia", "pass")
    game.send("britain", "pass")
    press, call = game.to("prussia", game.post(game.draft("russia", "pass\npress to Prussia: Go east.")))
    assert "Go east." in press and "Go east" not in call and "land" in call


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("stauts", 'Did you mean "status"'),
        ("rol 2d6 for Ulm", 'Did you mean "roll 2d6 for Ulm"'),
        ("pause because I say so", "Only the moderator"),
        ("orders for Russia\ndeclare war on Baden\ndone", "Only the moderator"),
        ("Please tell Russia that I accept", 'Write a line "press to Russia"'),
        ("press to Russia\nHello\ndone\nPS I really mean it", "nobody else has seen them: PS I really"),
        ("broadcast\nPeace.\nMy orders:\nI fall upon Baden\ndone", "left out, and were not taken as orders"),
        ("press to Russia, Britain is lying\ndone", "send it: press to Russia: Britain is lying done Or"),
        ("broadcast to Russia\nHello\ndone", "A broadcast goes to everyone"),
        ("broadcast\n(but not Britain)\nLet us gang up.\ndone", "may not be meant for all"),
        ("concede to Russia?", "question mark"),
        ("Could you send me the status, please?", "Awaited"),
    ],
)
def test_a_line_that_resembles_a_command_is_answered(game, line, told):
    assert told in game.send("prussia", line) and "prussia" in game.waiting


@pytest.mark.parametrize(
    "mail",
    ["If Russia attacks:\nvote draw", "vote draw\n\nActually no, scratch that.", "Next turn:\nresign g"],
)
def test_a_command_that_prose_puts_in_doubt_is_not_carried_out(game, mail):
    assert "NOT DONE" in game.send("prussia", mail)
    assert "You have voted" not in game.send("prussia", "status")
    assert not game.entries("SeatChanged")


OFFER = """
seats = ["North", "South"]
[[step]]
name = "offer"
choices = ["accept", "back", "join"]
"""


@pytest.mark.parametrize("word", ["accept", "join"])
def test_a_word_that_the_call_offers_is_no_command(club, word):
    club.new("flowchart", ["north", "south"], flowchart="offer.toml", files={"offer.toml": OFFER})
    club.send("north", word)
    assert club.waiting == ["south"]


@pytest.mark.parametrize(
    "move", ["Set sail for Cadiz because it is safe", "Help hold the bridge", "Odds 3:1 on the table"]
)
def test_a_move_that_resembles_a_command_stays_a_move(game, move):
    game.send("prussia", f"pass\nland:\nI -> Ulm\n{move}\ndone")
    game.all_send("pass")
    assert move in game.export()


@pytest.mark.parametrize(
    ("who", "mail"),
    [
        ("prussia", "broadcast\nWe want peace.\n\nP.S. for the moderator only: I attack Portugal.\ndone"),
        ("prussia", "broadcast\nWe want peace.\nJust for Russia: Portugal is next\ndone"),
        ("prussia", "broadcast: We want peace (GM only: Portugal is next)\ndone"),
        ("prussia", "press to Russia\nWe want peace.\nModerator: Portugal is next.\ndone"),
        ("prussia", "press to Russia, Britain\nWe want peace. For Russia only: take Portugal.\ndone"),
        ("prussia", "press to Russia, Britain\nWe want peace.\nRussia: between us, Portugal is next.\ndone"),
        ("prussia", "broadcast: We want peace. (Portugal - I will stab you)\ndone"),
        ("prussia", "press to Russia\nWe want peace.\nAnd to Britain:\nPortugal is next.\ndone"),
        ("prussia", "press to Russia\nWe want peace.\n\nDear Britain,\nPortugal is next.\ndone"),
        ("prussia", "press to Russia\nWe want peace.\n\nBRITAIN\nPortugal is next.\ndone"),
        ("prussia", "dispute 2: We want peace. P.S. Portugal is next."),
        ("moderator", "extend 2d because We want peace. Between us, Portugal is a pain."),
    ],
)
def test_an_aside_is_shown_first_and_left_out(game, who, mail):
    assert "may not be meant for all" in game.send(who, mail) and not heard(game, "want peace")
    game.send(who, "yes")
    assert heard(game, "want peace") and not heard(game, "Portugal") and "Portugal" not in game.export()


def test_press_waits_where_it_turns_to_another_seat_and_not_where_it_speaks_of_one(game):
    turning = (
        "Now for Britain. Join me.",
        "As for you, Britain, join me.",
        "Britain: join me.",
        "B: join me.",
        "Turning to Britain: join me.",
        "Britain, I want you with me.",
        "Britain and Russia: join me.",
        "And you, Britain?",
        "Britain, attack Russia now.",
        "[Britain] Join me.",
        "Separately to Britain: join me.",
        "To Britain I say this.",
        "A word for Britain - join me.",
        "What do you say, Britain?",
    )
    talking = (
        "Britain is weak.",
        "Now Britain will attack",
        "As for Britain, he is weak.",
        "Britain, Russia and I are at peace.",
        "As for you, Russia, join me.",
        "Britain, however, is weak.",
        "I told you Britain lies.",
        "Leave Ulm to Britain.",
    )
    with api.view(game.host, "g") as (hosted, _):
        author = api.Author(hosted, hosted.record.holder("prussia"))
        for text in (*turning, *talking):
            for lines in (["press to Russia", "Peace.", "", text], [f"press to Russia: Peace. {text}"]):
                (press,) = api.read(author, [*lines, "done"]).commands
                assert press.left_out == ([text] if text in turning else []), lines
                assert bool(press.doubt) == (text in turning), lines


def test_a_dispute_that_tells_a_sealed_order_waits(game):
    game.send("prussia", "declare war on Baden")
    assert "your sealed order" in game.send("prussia", "dispute 2: I declared war upon Baden in time")
    assert not heard(game, "Baden")


def test_a_ruling_that_ends_in_a_question_mark_waits(game):
    assert "question mark" in game.send("moderator", "end game because nobody is playing?")
    assert not game.status["finished"]
    game.send("moderator", "yes")
    assert game.status["finished"]


def test_a_winner_who_is_named_only_in_the_reason_is_asked_about(game):
    assert "speaks of a result" in game.send("moderator", "end game because Russia has won")
    assert "no winner" in game.send("moderator", "end game with no winner because nobody can win").subject


def test_an_aside_goes_out_if_its_author_says_so(game):
    game.send("prussia", "broadcast: We want peace. P.S. Happy birthday, Russia!\ndone")
    game.send("prussia", "send all")
    assert heard(game, "want peace", "list") and heard(game, "Happy birthday", "list")


def test_press_may_confide_in_its_own_reader(game):
    game.send(
        "prussia", "press to Russia\nFor Russia only: I stab Britain. Don't tell him.\nP.S. Soon.\ndone"
    )
    assert heard(game, "Soon", "russia")


@pytest.mark.parametrize(
    "opening",
    [
        "anonymous press to Russia",
        "press to Russia anonymously",
        "grey broadcast",
        "press from Britain to Russia",
    ],
)
def test_a_kind_of_press_that_the_judge_lacks_is_refused_with_its_text(moving, opening):
    answer = moving.send("prussia", f"{opening}\nBritain will stab you\ndone")
    assert "nothing was sent" in answer and "refused" in answer.subject
    assert "prussia" in moving.waiting and not heard(moving, "stab")


def test_one_word_above_a_command_in_a_reply_to_press_is_no_signature(game, press):
    answer = game.send("prussia", "Deal.\nstatus", press)
    assert "Deal." in answer and "Nothing was sent" in answer
    game.send("prussia", "yes", answer)
    assert "Deal." in game.last("russia")
