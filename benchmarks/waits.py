"""How many waits a month of Empires in Arms takes, when players send ahead all that they can.

A wait is a round in which the game needs a new mail from someone. Run: python benchmarks/waits.py
"""

from dataclasses import dataclass, field
from itertools import product
from statistics import mean

from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET

PLAN = "plan: lose militia first; withdraw at nightfall; pursue; retreat to the rear; drive them to the rear"
ARMY = "force: Marshal 3.3.3; I 12i 3m 2c; II 9i 1c"
FLEETS = "fleets: I 25; II 20"
CARD = "\n".join(
    ["[display.boxes]", *(f'{box} = "6 0 0"' for box in range(40)), "[gold]", f'money = "{"20 " * 11}"']
)
"""Made-up figures, in the form in which a moderator would give the real ones."""
GAMES = 20
BOARDS = ("own", "europe-1805")
QUIET = ("May 1805", "September 1805")
"""The second has an economic phase."""


@dataclass
class Month:
    wars: list[str] = field(default_factory=list)
    orders: dict[str, dict[str, str]] = field(default_factory=dict)
    """What a seat writes under a heading, where that is not `pass`."""


def attack(enemy: str, place: str) -> str:
    moves = f"2 I at home => {place} (F/4)\nattack {enemy} at {place}, clear\ndone"
    return f"{moves}\ntactics at {place}: assault\n{ARMY}\n{PLAN}"


MONTHS = {
    "a month with one battle": Month(["France v Austria"], {"france": {"land": attack("Austria", "Ulm")}}),
    "a month of general war": Month(
        ["France v Britain", "France v Austria", "France v Russia", "Spain v Britain", "Turkey v Russia"],
        {
            "prussia": {"war": "declare war on France"},
            "russia": {"land": attack("Turkey", "Jassy")},
            "austria": {"land": attack("France", "Milan")},
            "britain": {"naval": f"attack Spain at Cadiz\nsea battle at Cadiz:\n{FLEETS}\nusual plan"},
            "france": {
                "land": "breach Austria at Mantua, 1 fleche, garrison 4i, offer honours\n"
                f"attack Prussia at Jena, clear\n{attack('Russia', 'Eylau')}\n"
                f"tactics at Jena: echelon\n{ARMY}\n{PLAN}"
            },
        },
    ),
}


def mail(play: Play, month: Month, seat: str) -> str:
    """The answer to the open call, then every routine call that is still to come."""
    ask, orders = play.asks[seat], month.orders.get(seat, {})
    force = {"tactics": ARMY, "sea battle": FLEETS}.get(ask.name)
    answer = "\n".join([*ask.form, force]) if force else orders.get(ask.name, "pass")
    lines = ["always accept honours", f"{ask.heading}:", answer]
    for coming in RULESET.ahead(play.state.view(seat), seat):
        if coming.listed:
            lines += [f"{coming.heading}:", orders.get(coming.name, "pass")]
    return "\n".join(lines)


def send_all(play: Play, mails: dict[str, str]) -> None:
    for seat, text in mails.items():
        if problems := play.send(seat, text):
            raise RuntimeError(f"{seat}: {problems}")


def waits(month: Month, seed: int) -> int:
    files = {"position": f"wars = {month.wars}", "rules": CARD}
    play = Play(RULESET, {name: name for name in files}, files=files, seed=seed)
    play.run()
    count = 0
    while play.state.turn == "January 1805":
        count += 1
        send_all(play, {seat: mail(play, month, seat) for seat in play.asks})
    return count


def quiet_waits(board: str, month: str, seed: int) -> int:
    """Each seat that is asked writes only that it passes on everything."""
    files = {"position": f'month = "{month}"', "rules": CARD}
    play = Play(RULESET, {"board": board, **{name: name for name in files}}, files=files, seed=seed)
    play.run()
    count = 0
    while play.state.turn == month:
        count += 1
        send_all(play, dict.fromkeys(play.asks, "pass on everything this month"))
    return count


def battle_waits(board: str, seed: int) -> int:
    """From the attack on, when each side sends its form back as it came, with its force on the own board."""
    position = 'phase = "land"\nwars = "France v Austria"'
    play = Play(RULESET, {"board": board, "position": "file"}, files={"file": position}, seed=seed)
    if europe := play.state.europe:
        europe.corps["austria_i"] = europe.corps["austria_i"].model_copy(update={"at": "karlsruhe"})
    play.run()
    while "france" not in play.asks:
        play.skip()
    play.send("france", "V -> Karlsruhe\nVI -> Karlsruhe" if europe else "attack Austria at Karlsruhe, clear")
    force, count = [] if europe else [f"{ARMY}; Guard 5g"], 0
    while play.state.fight:
        count += 1
        send_all(play, {seat: "\n".join([*ask.form, *force]) for seat, ask in play.asks.items()})
    return count


def show(name: str, counts: list[int]) -> None:
    print(f"{name:44} mean {mean(counts):.1f}, from {min(counts)} to {max(counts)}")


if __name__ == "__main__":
    print(f"Waits with default settings and the card's tables filled in, over {GAMES} seeds")
    for board, quiet in product(BOARDS, QUIET):
        show(f"a quiet {quiet}, board={board}", [quiet_waits(board, quiet, seed) for seed in range(GAMES)])
    for name, month in MONTHS.items():
        show(name, [waits(month, seed) for seed in range(GAMES)])
    for board in BOARDS:
        show(f"a day of battle, board={board}", [battle_waits(board, seed) for seed in range(GAMES)])
