"""One sender cannot stop the rest: the budget of one mail, shares of the day's letters, and robots."""

import resource
import subprocess
import sys

import pytest

from adjudicator.by_mail.senders import caps
from adjudicator.engine import effort
from adjudicator.engine.catalog import find_ruleset
from adjudicator.judge import api
from adjudicator.judge.commands import asking
from support.club import SKIRMISH
from support.prepared import prepared

game = prepared(lambda club: club.new())


def limited(make_club, per_day):
    club = make_club()
    config = club.home.path / "config.toml"
    config.write_text(config.read_text().replace("[smtp]", f"[smtp]\nper_day = {per_day}"))
    club.home.close()
    club.open()
    return club


def test_a_question_asked_a_hundred_times_is_answered_once(game, monkeypatch):
    asked = []
    monkeypatch.setattr(asking, "awaited_rows", lambda game: asked.append(1) or [])
    assert "NOT DONE" not in game.send("prussia", "status\nmap\n" * 100).words.replace('NOT DONE: "map"', "")
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("roll 1000x1d6 for luck\n" * 10, "200 rolls"),
        ("roll 20x1000d6 for luck", "10,000 dice"),
        ("shuffle 1-999\n" * 100, "200 rolls"),
        ("".join(f"shuffle cup{n}: 999x {'card ' * 8}\n" for n in range(50)), "60,000 characters"),
        ("".join(f"search log word{n}\n" for n in range(100)), "a look-up counts as 5"),
        (("broadcast\n" + "Hear me, all of you, and tremble.\n" * 450 + "done\n") * 6, "60,000 characters"),
    ],
    ids=["rolls", "dice", "shuffles", "decks", "searches", "broadcasts"],
)
def test_a_mail_past_its_budget_is_told_the_limit_and_writes_little(game, text, limit):
    letters = game.post(game.draft("prussia", f"pass\n{text}", style="mutt"))
    assert limit in game.to("prussia", letters)[0] and "prussia" not in game.waiting
    assert max(len(each.raw) for each in letters) < 300_000 and len(game.export()) < 100_000


@pytest.fixture
def routes(club, monkeypatch):
    """A game whose orders are costly to read, with the steps that each reading has taken."""
    monkeypatch.setattr(type(find_ruleset("cast-iron-life")), "figures", lambda *_: ())
    monkeypatch.setattr("adjudicator.judge.messages.read.__defaults__", (None, 40_000))
    club.new("cast-iron-life", ("usa", "csa"))
    club.allowances, make = [], effort._Allowance
    monkeypatch.setattr(effort, "_Allowance", lambda left: club.allowances.append(left) or make(left))
    return club


ROUTES = "".join(f"US1 -> {' -> '.join(f'C{j % 9 + 1}' for j in range(n, n + 60))}\n" for n in range(40))
PROSE = "".join(f"The weather here was rather poor on day {n}, we think.\n" for n in range(2990))


@pytest.mark.parametrize("text", [ROUTES, PROSE], ids=["routes", "prose"])
def test_a_mail_that_is_too_much_work_counts_for_nothing(routes, text):
    told = routes.send("usa", f"roll d6 for luck\n{text}", style="mutt")
    assert "limit of 300,000 steps" in told and routes.waiting == ["usa"] and not routes.entries("roll")


def test_a_mail_without_a_key_gets_only_a_glance(routes):
    (asked,) = routes.fresh("usa", ROUTES)
    assert asked.code and api.GLANCE in routes.allowances and 40_000 not in routes.allowances


def test_the_call_waits_for_a_seat_whose_correction_was_too_long_to_read(game, monkeypatch):
    monkeypatch.setattr("adjudicator.judge.messages.read.__defaults__", (None, 5000))
    game.send("prussia", "declare war on Baden")
    told = game.send("prussia", "Bavaria instead\n" + "and so on\n" * 400, style="mutt")
    assert "declare war on Baden" in told and "prussia" in game.waiting
    game.send("prussia", "ready")
    assert "prussia" not in game.waiting


def test_broadcasts_spend_only_their_writers_share_of_the_day(make_club):
    club = limited(make_club, 100)
    club.new()
    call = club.last("prussia")
    for n in range(20):
        club.put(club.draft("prussia", f"broadcast\nNews {n}\ndone", call))
    letters = club.run()
    assert len(letters) == 20 + caps.CHAT_A_DAY and "one person's share" in club.last("prussia")
    assert "Prussia is in" in club.send("prussia", "pass").subject
    assert "rolls" in club.send("russia", "roll d6 for luck")
    club.tick(days=1)
    club.send("prussia", "broadcast\nGood morning\ndone")
    assert "Good morning" in club.last("britain")


def test_a_game_or_a_reader_that_floods_leaves_letters_for_the_others(make_club):
    club = limited(make_club, 60)
    club.new(name="quiet", seats={seat: f"{seat}@quiet.example.org" for seat in SKIRMISH})
    club.new()
    for n in range(25):
        api.moderate(club.host, "g", [f"ruling: number {n}"])
    assert 20 < len(club.run()) < 40
    assert "Russia is in" in club.send("russia@quiet.example.org", "pass").subject
    club.wait(days=4)
    assert "Number 24" in club.to("britain")[25]


@pytest.mark.parametrize("footer", ["Help", "Ticket {n}\n\nStatus", "pass"])
def test_a_robot_whose_footer_holds_a_command_is_left_unanswered(game, monkeypatch, footer):
    monkeypatch.setattr(caps, "IDLE_IN_A_ROW", 6)
    answers = []
    while not answers or answers[-1]:
        game.tick(minutes=30)
        answers.append(game.send("prussia", footer.format(n=len(answers))))
        assert len(answers) < 10
    assert "may come from a robot" in answers[-2]
    assert "Baden" in game.send("prussia", "declare war on Baden")
    assert game.send("prussia", "help")


def test_the_last_reply_to_idle_talk_says_that_it_is_the_last(game, monkeypatch):
    monkeypatch.setattr(caps, "CHAT_A_DAY", 2)
    first, second, third = (game.send("prussia", f"Lovely weather, day {n}") for n in "abc")
    assert "get no reply" not in first and "get no reply" in second and third is None


def test_spam_uses_up_no_reply_that_a_player_needs(make_club, monkeypatch):
    monkeypatch.setattr(caps, "CHAT_AN_HOUR_IN_ALL", 2)
    club = make_club(strangers=True)
    club.new()
    for n in range(caps.CHAT_A_DAY + 1):
        club.fresh(f"spam{n}@example.net", "Buy now")
        club.post(club.draft(f"spam{n}@example.net", "Help", club.last("prussia")))
    assert "no orders found" in club.send("prussia", "Hello").subject
    club.confirmed("prussia", "pass")
    assert "prussia" not in club.waiting


def deliver_under_a_cap(club, **source):
    """Runs `deliver` with 500 MB of memory and 20 seconds of CPU. Past either, the system kills it."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    command = [sys.executable, "-m", "adjudicator", "--home", str(club.home.path), "deliver"]
    return subprocess.run(command, capture_output=True, preexec_fn=cap, **source)


def test_deliver_refuses_an_endless_mail_within_a_cap_on_memory_and_time(club):
    with open("/dev/zero", "rb") as endless:
        done = deliver_under_a_cap(club, stdin=endless)
    assert done.returncode == 65 and b"limit of 50 MB" in done.stderr


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("map\n" * 100 + "roll 1000x1d6 for luck\n" * 10 + "shuffle 1-999\n" * 300, "200 rolls"),
        (PROSE, "limit of 300,000 steps"),
    ],
    ids=["commands", "prose"],
)
def test_a_flood_is_refused_within_a_cap_on_memory_and_time(club, text, told):
    club.tick_to_today()
    club.new("state-of-war", ("red", "blue"))
    assert deliver_under_a_cap(club, input=club.draft("red", text, style="mutt")).returncode == 0
    club.tick(minutes=1)
    club.run()
    assert told in club.last("red")
