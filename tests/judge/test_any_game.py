"""Escrows, dice and cards for games that the judge has no rules for, inside a game and outside one."""

import pytest

from adjudicator.audit.verify import verify
from support.club import LIST, SKIRMISH
from support.prepared import prepared

A, B, C = (f"{name}@club.example.org" for name in "abc")
OLD_REQUEST = f"""Hello server,
escrow
# declarations for May
address {A}
address {B}
mailto {C}
subject May 1806 declarations
some line it does not know
"""


game = prepared(lambda club: club.new(list_address=LIST))


@pytest.fixture
def host(make_club):
    return make_club(users=["*@club.example.org"])


def test_the_old_escrow_request_works_with_no_game_and_its_log_verifies(host):
    host.confirmed(A, OLD_REQUEST)
    assert "[escrow] May 1806 declarations" in host.last(B).subject
    host.send(A, "War on walnut\ndone")
    host.send(A, "Instead:\nWar on Spain\ndone")
    assert "War on Spain" in host.send(A, "status") and "Spain" not in host.send(B, "status")
    host.send(B, "Peace\ndone")
    release = host.last(C)
    assert f"{A} War on Spain {B} Peace" in release and "reply key" not in release
    log = release.parts("application/x-ndjson")[0].decode()
    assert (
        sorted(verify(log).claims.seals.opened.values()) == ["Peace", "War on Spain"] and "walnut" not in log
    )


@pytest.mark.parametrize(
    "request_",
    [
        f"escrow\naddress {A}\naddress victim@example.net",
        f"escrow\naddress {A}\nmailto victim@example.net",
        "#P victim@example.net\n#S 6",
        "witness victim@example.net\nroll 2d6",
    ],
)
def test_nobody_can_make_the_judge_write_to_a_stranger(make_club, request_):
    host = make_club(users=["*"], strangers=True)
    (refusal,) = host.confirmed(A, request_)
    assert "does not write to strangers" in refusal and " rolls " not in refusal
    assert not host.to("victim@example.net")


def test_several_escrows_run_beside_the_games_own_call(game):
    war = game.last("russia")
    game.send("prussia", "escrow\naddress Russia\naddress britain@example.org\nsubject Treaty")
    treaty = game.last("russia")
    game.send("britain", "escrow\naddress Russia, Britain\nmailto Russia\nsubject Secret terms")
    terms = game.last("russia")
    game.send("russia", "I sign\ndone", treaty)
    game.send("russia", "walnut\ndone", terms)
    game.send("britain", "hazel\ndone")
    assert "Russia walnut Britain hazel" in game.last("russia")
    assert (
        not any("walnut" in each for each in game.to("list") + game.to("prussia"))
        and "walnut" not in game.export()
    )
    game.send(
        "britain", "So do I\ndone", next(each for each in game.to("britain") if "Treaty" in each.subject)
    )
    assert "Russia I sign Britain So do I" in game.last("list")
    assert "has closed" in game.send("russia", "pass", treaty)
    assert game.waiting == list(SKIRMISH)
    game.send("russia", "pass", war)
    assert "russia" not in game.waiting and game.entries("opened", "britain")


def test_an_escrow_has_its_own_deadline_and_reminders(game):
    game.send(
        "prussia", "escrow\naddress Prussia\naddress Russia\ndeadline 6h\nremind 2h\ngrace 0s\nlate fallback"
    )
    game.send("prussia", "Yes\ndone")
    assert "Reminder" in game.to("russia", game.wait(hours=5))[0].subject
    game.wait(hours=2)
    assert "Prussia Yes Russia pass" in game.last("list") and game.status["call"] == "war"


def test_only_its_opener_or_the_moderator_cancels_an_escrow(game):
    game.send("prussia", "escrow\naddress Prussia\naddress Russia")
    game.send("prussia", "walnut\ndone")
    assert "Only whoever opened" in game.send("russia", "cancel escrow")
    game.send("prussia", "cancel escrow 1")
    game.send("moderator", "end game because that is all")
    assert game.entries("EscrowCancelled") and "walnut" not in game.export()


@pytest.mark.parametrize(
    ("line", "shapes", "total"),
    [
        ("roll 2d6 for the gold convoy", [(2, 6)], sum),
        ("Roll 3D6+1: morale", [(3, 6)], lambda faces: sum(faces) + 1),
        ("roll 6x2d6 for forage", [(2, 6)] * 6, sum),
        ("!roll d20x5", [(1, 20)] * 5, sum),
        ("roll 4d6 keep best 3 for strength", [(4, 6)], lambda faces: sum(faces) - min(faces)),
        ("roll 4(3)d6", [(4, 6)], lambda faces: sum(faces) - min(faces)),
        ("roll 2d20kl1 - 2", [(2, 20)], lambda faces: min(faces) - 2),
        ("roll d% for Kutuzov", [(1, 100)], sum),
        ("roll 1d6 for Ney\n2d10 for Soult\nroll d8 for Murat", [(1, 6), (2, 10), (1, 8)], sum),
        (
            "#P russia@example.org\n#S 10\n#D 2\n#R 3\n#L 2\n#C Paris, 28 = strength\n#T Battle",
            [(2, 10)] * 3,
            sum,
        ),
    ],
)
def test_rolls_are_numbered_published_and_verified(game, line, shapes, total):
    game.send("prussia", line)
    rolls = game.entries("roll")
    assert [(len(roll["faces"]), roll["sides"]) for roll in rolls] == shapes
    assert [roll["number"] for roll in rolls] == list(range(1, len(shapes) + 1))
    totals = [
        each
        for event in game.entries("Rolled")
        for _, rows in event["data"]["results"]
        for row in rows
        for each in row
    ]
    assert totals == [total(roll["faces"]) for roll in rolls]
    assert "Prussia rolls" in game.last("list") and "prussia" in game.waiting


@pytest.mark.parametrize(
    "line",
    [
        "roll 2d6+1d4",
        "roll 2000d6",
        "roll d1",
        "roll 2d6 keep best 3",
        "roll 2 dice",
        "roll 1000x1000d6",
        "roll 2d6 and 1d6",
        "#S six",
    ],
)
def test_a_doubtful_roll_is_refused_whole(game, line):
    assert "NOT DONE" in game.send("prussia", line) and not game.entries("roll")


def test_rolls_outside_a_game_go_to_their_witnesses_and_are_numbered_on(host):
    host.confirmed(A, "roll 2d6 for Borodino", Cc=f"{B}, victim@example.net")
    host.confirmed(A, "roll 2d6 for practice")
    host.confirmed(A, f"#P {B}\n#S 6\n#D 2\n#T Borodino again")
    first, second = host.to(B)
    assert (
        f"1 {A}: Borodino" in first
        and f"3 {A}: Borodino again" in second
        and not host.to("victim@example.net")
    )
    log = host.send(A, "log").parts("application/x-ndjson")[0].decode()
    assert len(verify(log).claims.rolls.open) == 3


def test_an_open_shuffle_is_a_permutation(game):
    game.send("prussia", "shuffle Austria, Spain, Turkey, 1-3")
    assert sorted(game.entries("Ordered")[0]["data"]["order"]) == [
        "1",
        "2",
        "3",
        "Austria",
        "Spain",
        "Turkey",
    ]


def test_moves_that_resemble_commands_are_moves(game):
    game.all_send("pass")
    moves = [
        "draw 2 from garrison",
        "return Davout to Paris",
        "join Davout",
        "help Russia",
        "roll up the flank",
        "create depot at Lyon",
        "watch Ulm",
    ]
    game.send("prussia", "\n".join([*moves, "done"]))
    assert game.entries("Revealed")[1]["data"]["orders"]["prussia"] == moves


def test_one_mail_makes_a_deck_and_draws_from_it(game):
    assert "You drew" in game.send("prussia", "shuffle tin: A, B, C\ndraw 1 from tin")
