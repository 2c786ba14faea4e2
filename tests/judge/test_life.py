"""A game's life by mail: creating, joining, bidding, press, leaving, and ending."""

from datetime import timedelta

import pytest

from adjudicator.engine import Auction, Refused
from support import skirmish
from support.club import LIST, MODERATOR, SKIRMISH
from support.prepared import prepared


@pytest.fixture
def host(make_club):
    club = make_club(creators=[MODERATOR], users=["*@club.example.org"])
    club.game = "g"
    return club


game = prepared(lambda club: club.new(list_address=LIST))


def test_a_game_is_created_by_mail_and_begins_when_its_seats_are_taken(host):
    host.confirmed(
        "moderator",
        "create g skirmish\nplayer prussia=prussia@example.org\ninvite russia@example.org\n"
        "set months=3\nset joining anyone",
    )
    assert "to play Prussia" in host.last("prussia")
    host.send("prussia", "Count me in")
    assert "Prussia is taken" in host.send("russia", "join as Prussia")
    host.send("russia", "join as Tsar")
    assert host.status["call"] is None and len(host.to("prussia")) >= 2
    host.confirmed("third@club.example.org", "join g")
    assert host.waiting == list(SKIRMISH) and host.state("months") == 3
    assert "Britain, your call: war" in host.last("third@club.example.org").subject


def test_one_mail_accepts_an_invitation_and_takes_a_seat(host):
    lines = "create g skirmish\ninvite russia@example.org, b@example.org\nplayer Prussia=gone@example.org"
    host.confirmed("moderator", lines + "\n\nThanks,\nBill (bill@work.example.com)")
    assert "accepted: russia@example.org b@example.org gone@example.org, as Prussia" in host.last("moderator")
    host.send("moderator", "invite prussia@example.org as Prussia")
    assert "You play Prussia" in host.send("prussia", "yes") and not host.send("gone", "yes")
    assert "You play Britain" in host.send("b", "I'll take Britain") and "russia@" not in host.last("b")
    host.send("moderator", "invite c@example.org and d@example.org")
    assert host.to("c") and host.to("d")
    welcome = host.send("russia", "join as Russia")
    assert "You play Russia" in welcome and "You watch" not in welcome
    assert host.to("b")[1].words.count("begins when") == 1


def test_a_game_with_empty_seats_is_not_resolved_by_the_clock(host):
    host.confirmed("moderator", "create g skirmish\nset deadline=1h\nset grace=0s\nset late=fallback")
    host.wait(hours=4)
    assert host.status["call"] is None and not host.entries("closed")


def test_only_the_hosts_creators_create_and_only_the_invited_join(host):
    assert "creators" in host.confirmed("x@club.example.org", "create g skirmish")[0]
    assert "no setting" in host.confirmed("moderator", "create g skirmish\nset monts=3")[0]
    assert 'cannot read "months=3"' in host.confirmed("moderator", "create g skirmish\nmonths=3")[0]
    host.confirmed("moderator", "create g skirmish")
    assert "is open to you" in host.confirmed("x@club.example.org", "join g")[0]


def test_a_mail_cannot_name_a_file_on_the_host(host):
    (refusal,) = host.confirmed("moderator", "create g empires-in-arms\nset rules=/etc/hostname")
    assert "no file" in refusal


def test_an_invited_address_hears_nothing_more_until_it_replies(host):
    host.confirmed(
        "moderator", "create g skirmish\nplayer prussia=prussia@example.org\nplayer russia=russia@example.org"
    )
    host.send("russia", "yes")
    host.send("russia", "broadcast: hello\ndone")
    assert len(host.to("prussia")) == 1


def test_seats_go_to_the_highest_sealed_bids(club, monkeypatch):
    monkeypatch.setattr(
        skirmish.RULESET, "auction", Auction(("britain", "russia", "prussia"), 30), raising=False
    )
    from adjudicator.judge import api
    from adjudicator.judge.api import Founding, no_files

    players = [("", f"{name}@example.org") for name in "abc"]
    club.game = api.new_game(
        club.host, Founding("g", "skirmish", [MODERATOR], players, LIST, {"seating": "bid"}), no_files
    )
    club.run()
    assert "highest bid allowed is 30" in club.send("a", "bid 31 for Britain")
    club.send("a", "bid 12 for Britain\nbid 9 for Russia")
    club.send("b", "GB 20\nRussia 25")
    assert "bid 12" not in club.last("b")
    club.send("c", "pass")
    assert "Britain Bidder 2 20 Russia Bidder 1 9 Prussia Bidder 3 0" in club.last("list")
    assert "Russia, your call: war" in club.last("a").subject
    club.send("a", "pass")
    assert club.waiting == ["prussia", "britain"]


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        (["prussia", "russia"], "Nobody has britain"),
        (["prussia", "russia", "brittain"], 'mean "britain"'),
        (["prussia", "russia", "tsar"], "two players"),
        ({"prussia": "nonsense"}, "not a mail address"),
        ({"prussia": "judge+x@example.org"}, "judge's own"),
    ],
)
def test_a_bad_founding_is_explained_and_leaves_no_game(club, seats, cause):
    with pytest.raises(Refused, match=cause):
        club.new(seats=seats)
    assert club.new()


def test_the_computer_takes_a_seat_and_is_never_waited_for(club):
    club.new(
        seats={"prussia": "prussia@example.org", "russia": "computer:random", "britain": "computer:random"}
    )
    club.send("prussia", "pass\nland: pass")
    assert (club.status["turn"], club.waiting) == ("Month 2", ["prussia"])


def test_a_watcher_gets_the_public_letters_only(club):
    club.new()
    club.send("moderator", "invite fan@example.net")
    club.send("fan@example.net", "watch")
    club.send("prussia", "pass\nland: attack Russia at Ulm, clear\ntactics: assault")
    club.all_send("pass\ntactics: probe")
    assert "Battle at Ulm" in club.last("fan@example.net") and "Spy" not in club.last("fan@example.net")
    assert "cannot" in club.send("fan@example.net", "roll d6")


def test_press_reaches_only_those_named_and_is_not_logged(game):
    letters = game.post(
        game.draft("prussia", 'press to the Tsar\nLet us split walnut.\n"declare war on Baden"\nendpress')
    )
    assert sorted(each.to for each in letters) == ["prussia@example.org", "russia@example.org"]
    assert "Let us split walnut." in game.last("russia") and "walnut" not in game.export("prussia")
    assert "prussia" in game.waiting
    game.send("russia", "Thanks", style="pasted")
    assert "russia" in game.waiting
    game.send("prussia", "press to all but Russia\nHe suspects nothing.\ndone")
    assert "suspects" in game.last("britain") and "suspects" not in game.last("russia")


def test_press_that_goes_wrong_is_never_published_as_moves(game):
    game.all_send("pass")
    assert "press Russia: walnut now done" in game.send("prussia", "press Russia walnut now")
    assert 'read "Rusia" as Russia' in game.send("prussia", "press to Rusia\nwalnut => Ulm\ndone")
    assert '"done"' in game.send("prussia", "press to Russia\nwalnut")
    assert game.waiting == ["prussia"] and not any(
        "walnut" in each for each in game.to("list") + game.to("russia")
    )


def test_a_broadcast_is_published_and_logged(game):
    game.send("russia", "broadcast\nPeace in our time.\ndone")
    assert "Peace in our time." in game.last("list") and game.entries("Broadcast")


def test_history_and_resend_make_up_for_a_lost_letter(game):
    game.send("prussia", "declare war on Baden\nland: pass")
    game.send("russia", "roll 2d6 for the weather")
    game.all_send("pass\nland: pass")
    again = game.send("britain", "resend")
    assert "declare war on Baden" in again and "the weather" in again and "your call: war" in again
    assert "Baden" not in game.send("britain", "history month 2")
    assert "no map" in game.send("britain", "map")


def test_resigning_voids_the_seats_orders_and_a_watcher_takes_over(game):
    game.send("prussia", "declare war on Baden\nalways probe")
    assert "resign g" in game.send("prussia", "I resign.")
    old = game.last("prussia")
    asked = game.send("prussia", "resign g")
    assert not game.entries("SeatChanged"), "a forwarded letter must not be enough"
    game.send("prussia", asked.code)
    assert "prussia" in game.waiting and "has resigned" in game.last("list")
    assert game.send("prussia", "pass", old) is None
    game.send("moderator", game.send("moderator", "invite new@example.net").code)
    call = game.send("new@example.net", "take over Prussia")
    assert "your call: war" in call.subject and "Baden" not in call
    game.send("new@example.net", "pass")
    game.all_send("pass")
    assert game.entries("Revealed")[0]["data"]["orders"]["prussia"] == []
    assert game.state("standing.prussia") == []


def test_leaving_and_rejoining_buys_time_only_once(make_club):
    club = make_club(users=["*@example.org"])
    club.new(joining="anyone", deadline="10h")
    deadlines = []
    for _ in range(3):
        club.now += timedelta(hours=1)
        keyed = [each for each in club.to("prussia") if "reply key" in each][-1]
        asked = club.send("prussia", "resign g", keyed)
        club.send("prussia", asked.code, asked)
        club.confirmed("prussia", "join g as Prussia")
        deadlines.append(club.status["deadline"])
    assert len(set(deadlines)) == 1 and len(club.entries("SeatChanged")) == 6


@pytest.mark.parametrize(
    "words", ["No thanks, I do not want to play.", "Sorry, I decline", "I'd like to watch"]
)
def test_a_refusal_does_not_accept_an_invitation(host, words):
    host.confirmed("moderator", "create g skirmish\nplayer russia=russia@example.org")
    assert "have not joined" in host.send("russia", words) and words in host.last("moderator")
    assert "You play Russia" in host.send("russia", "Yes after all, no problem")
