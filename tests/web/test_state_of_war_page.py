"""State of War, played by clicks alone."""

from support.chromium import PHONE

FIRST_BLOOD = """
[units.infantry]
health = 60
[armies.red]
infantry = ["C2"]
tank = ["C1"]
artillery = []
[armies.blue]
infantry = ["E1"]
tank = []
artillery = []
"""


def test_a_game_from_the_opening_screen_to_its_end(at_home, new_tab, tmp_path):
    (rules := tmp_path / "first blood.toml").write_text(FIRST_BLOOD)
    tab = new_tab(at_home.address, PHONE).press("State of War")
    tab.page.get_by_text("More settings").click()
    tab.page.get_by_label("Rules").set_input_files(rules)
    tab.fill(**{"seat-blue": "person", "set-weather": "off"}).press("Start the game", "I am Red")
    assert "Round 1" in tab.text("#when") and tab.text("#awaited") == "Your move"

    for _ in range(6):
        tab.piece("RT1").press("Attack")
        assert "Hits the infantry for 34" in tab.text("#menu")
        tab.piece("BI1")
        assert tab.orders[-1] == "RT1 attacks BI1"
        if tab.send().is_over:
            break
        tab.press("Hand over to Blue", "I am Blue").go_on()
        assert "RT1 hits BI1 at E1 for 34" in tab.text("#news")
        tab.press("Pass").send().press("Hand over to Red", "I am Red").go_on()

    assert "Red wins" in tab.text(".ending")
    assert "Red, Blue · finished" in tab.press("Games").text(".saved")
