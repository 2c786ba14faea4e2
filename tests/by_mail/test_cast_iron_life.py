"""Cast Iron Life through real mail."""

from support.club import LIST


def test_cast_iron_life_is_played_by_mail_to_its_end(club):
    club.new("cast-iron-life", ["usa", "csa"], list_address=LIST, last_turn="3")
    call = club.last("usa")
    assert "Briefing: North America, 1860" in call and "US1 stays # army at J3" in call
    assert "federal arsenals" in club.last("csa") and "federal arsenals" not in call
    assert call.parts("image/png")[0].startswith(b"\x89PNG") and 'src="cid:' in call.html

    trial = club.send("usa", "Buy 3 infantry for US1\nUS2 -> Nashville\nhold", style="outlook")
    assert "Would be SKIPPED" in trial and "15 PP would be left" in trial and club.waiting == ["usa"]
    club.send("usa", "US2 → D4\nready")
    assert "buy 3" not in club.last("csa") and "US2 D4 now unknown" in club.last("csa")
    club.send("csa", "always CS2: retreat at 90%\nbuild depot at E8\nbuy 4 infantry for CS1")

    club.send("usa", "spy on Richmond\nsupply army 2 to 200\nUS2 attacks Nashville: assault, 1 day")
    for seat in ("usa", "csa"):
        assert "The battle of Nashville (D5)" in club.last(seat)
        assert max(map(len, club.last(seat).text.splitlines())) <= 72
    assert "Spy on Richmond" in club.last("usa") and "Spy on" not in club.last("csa")
    assert not any("US2" in letter or "E8" in letter for letter in club.to("list"))
    assert not any(roll["rule"] == "CIL-44" for roll in club.entries("roll", "usa"))
    assert club.entries("DepotChanged", "csa") and not club.entries("DepotChanged", "usa")

    club.send("moderator", "replace usa with computer:random because the player has had enough")
    club.send("moderator", "replace csa with computer because so has the other")
    assert club.status["finished"] and club.entries("end")
    assert any(roll["rule"] == "CIL-44" for roll in club.entries("roll"))
