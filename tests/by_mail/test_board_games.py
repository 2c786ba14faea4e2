"""The flowcharts that come as example games, played to their ends by mail with board files."""

import json
import re
from importlib.resources import files
from pathlib import Path

from adjudicator.audit.files import check_file
from adjudicator.audit.verify import verify
from adjudicator.judge.replay.replaying import replay
from support.attaching import VSAV, files_of, files_to, send
from support.charts import start_chart


def start(club, name, seats):
    text = (files("adjudicator.games.flowchart") / "data" / f"{name}.toml").read_text("utf-8")
    club.new("flowchart", seats, files={"ours.toml": text}, flowchart="ours.toml")


def hand(club, seat):
    return club.state("card_decks.intrigue.hands").get(seat, [])


def assert_it_verifies(club, boards):
    log = verify(club.export())
    assert log.verdict.startswith("OK") and replay(log).unjudged == []
    assert all(name in check_file(log.entries, name, data) for name, data in boards.items())


def test_pretenders_is_played_with_cards_to_a_winner(club):
    start(club, "pretenders", ["lion", "stag"])
    boards = {f"year{year}.vlog": VSAV + bytes([year]) for year in (1, 2, 3)}

    club.send("lion", "play Levy 1, Levy 1, Levy 1, Tolls 2\ndone")
    letter = club.send("lion", f"play {hand(club, 'lion')[0].rstrip('123')}for the event, gold +2\ndone")
    assert "a line of its own" in letter and club.waiting == ["lion"]
    # A card and "done" are a move, and a card beside "pass" keeps the loop going.
    club.send("lion", f"play {hand(club, 'lion')[0]} for the event\nTo Weir\ndone\nhold")
    club.send("lion", "To Ashby\ndone")
    letter = club.send("lion", "instead\nready")
    assert "Lion plays" in letter and "still goes with them" not in letter
    club.send("stag", f"play {hand(club, 'stag')[0]}\npass")
    assert "when you are asked" in club.send("lion", f"pass\nhand limit: discard {hand(club, 'lion')[0]}")
    assert (club.waiting, club.status["call"]) == (["stag"], "action")
    # A question that the mail with the card settles stays settled.
    assert "QUESTION" in club.send("stag", "Tolls give me 2 gold\ndone")
    assert "QUESTION" not in club.send("stag", f"play {hand(club, 'stag')[0]}\n+2 gold\ndone\nhold")
    club.send("stag", "clear\npass\nready")
    kept = {seat: hand(club, seat)[1:] for seat in ("lion", "stag")}
    club.send("lion", f"I keep {kept['lion'][0]}\ndone")
    assert not any("I keep" in each for each in club.to("stag")) and "lion" in club.waiting
    club.send("lion", f"harvest: crowns +1\ndiscard {hand(club, 'lion')[0]}")
    letter = club.send("lion", f"hand limit:\ndiscard {hand(club, 'lion')[0]}\n\nharvest: crowns +1")
    assert "not yet in" not in letter.subject and "nothing yet" not in letter
    assert "with them: discard" not in letter  # It would have taken a second card of that name.
    club.send("lion", "harvest: clear")
    club.send("stag", f"discard {hand(club, 'stag')[0]}\ndone")
    assert kept == {seat: hand(club, seat) for seat in kept} and club.status["call"] == "harvest"
    send(club, "lion", "gold -3 for walnuts\ndone", {"year1.vlog": boards["year1.vlog"]})
    club.send("stag", "crowns +1 for Southport\ndone")

    for year in (2, 3):
        assert club.status["turn"] == f"Year {year}" and len(hand(club, "lion")) == 3
        move = f"play {hand(club, 'lion')[0]} for marches\n1st -> Weir\ngold -1\nbattle with Stag at Weir"
        send(
            club,
            "lion",
            f"{move}\ndone\nclash: +2 for armies, +1 for bribes\nready",
            {f"year{year}.vlog": boards[f"year{year}.vlog"]},
        )
        club.send("stag", "+1 for my army")
        while club.status["call"] != "harvest":
            club.send(club.waiting[0], "pass")
        assert "walnuts" not in club.export("stag") and not any("walnuts" in each for each in club.to("stag"))
        club.send("lion", "crowns +4\ndone")
        club.send("stag", "crowns +1\ndone")

    assert club.status["winners"] == ["lion"] and "Crowns Lion 8, Stag 3" in club.last("stag")
    assert files_to(club, "stag") == boards and "+2 for armies" in club.export()
    assert_it_verifies(club, boards)


def test_mill_ridge_is_played_from_a_hidden_set_up_to_a_winner(club):
    start(club, "mill-ridge", ["blue", "red"])
    boards = {f"{turn}.vlog": VSAV + turn.encode() for turn in ("dawn", "noon")}
    club.send("red", "secret setup\nAlder in C3\nBirch in C5\ndone\nCedar in D5\ndone")
    assert "Cedar" not in club.export("blue") and "What Red answered stays hidden" in club.last("blue")

    for line, (name, place, gain) in enumerate([("dawn.vlog", "C3", 1), ("noon.vlog", "C5", 2)], 1):
        move = f"1st -> next to {place}\nstart assault against Red at {place}\ndone"
        send(club, "blue", f"{move}\ncombat:\nodds 12:3\n+1 for artillery\nready", {name: boards[name]})
        assert "NOT DONE" not in club.last("blue")
        assert not any("Birch" in each or "Cedar" in each for each in club.to("blue"))
        club.send("red", f"reveal line {line} of setup\nshift 1 left for the woods")
        assert "d6+1 on 3:1 gives" in club.last("blue") and f"in {place}" in club.last("blue")
        club.send("blue", f"1st -> {place}\nridge +{gain}\ndone")
        club.send("red", "pass")
        assert files_of(club.send("red", "board")) == {name: boards[name]}
        assert not any("eady" in json.dumps(each) for each in club.entries("Rolled", "red"))
        club.send("red", "pass")

    assert (club.status["turn"], club.status["winners"]) == ("Noon", ["blue"])
    assert "Cedar in D5" in club.export()
    assert_it_verifies(club, boards)


def test_the_page_for_vassal_groups_gets_through_its_first_turn(club):
    page = (Path(__file__).parents[2] / "docs/vassal.md").read_text("utf-8")
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page, re.S | re.M)
    chart, board, secret, north, south = (text for language, text in blocks if language != "sh")
    start_chart(club, chart)
    send(club, "north", board, {"start.vsav": VSAV})
    club.send("south", secret, club.to("south")[0])
    card = club.state("card_decks.events.hands.north")[0]
    send(club, "north", north.replace("Offensive", card), {"north1.vlog": VSAV + b"1"})
    assert f"North plays {card}" in club.last("south") and "d6+1 on 1:1 gives" in club.last("south")
    send(club, "south", south, {"south1.vlog": VSAV + b"2"})
    letter = club.last("north")
    assert "Guns in 0412" in letter and "Mines" not in letter and "North 0, South 1" in letter
    assert "action in round 2" in letter and list(files_of(letter)) == ["south1.vlog"]


def test_a_private_change_looks_like_a_pass_in_the_others_log_and_lets_a_roll_go_out(club):
    start_chart(club, 'seats = ["North", "South"]\n[tracks.gold]\nprivate = true\n[[step]]\nname = "builds"')
    club.send("north", "gold +77\nroll d6 for luck\npass")
    club.send("south", "pass")
    opened = [order for entry in club.entries("opened") for order in entry["orders"]]
    assert sorted(order["text"] for order in opened) == ["pass", "pass", "roll d6 for luck"]
    assert "North rolls" in club.last("south") and "gold +77" not in club.export("south")
    assert "North 77" in club.last("north") and "North 77" not in club.send("moderator", "status")
    club.send("moderator", "end game because the summer is over")
    assert "North 77" in club.last("south")
    assert_it_verifies(club, {})
