"""Fuzzes the hand-written parsers: pip install atheris; python benchmarks/fuzz_parsers.py [TARGET...]

Each target gets 40 CPU-seconds, or FUZZ_SECONDS. The seeds are the manuals' examples and the shipped files.
Any error but a refusal is a crash, and each different one is printed with its input.
"""

import gc
import os
import random
import re
import sys
import time
import traceback
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from types import FunctionType

import atheris

from adjudicator.engine import Refused

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
GAMES = sorted(manual.parent.name for manual in ROOT.glob("games/*/MANUAL.md"))
SECONDS = float(os.environ.get("FUZZ_SECONDS", "40"))
MOST_SEEDS = 40
"""With more, a slow target would spend all its time on them. Changes take their words from every example."""
WORD = re.compile(rb"[\w.]+|[^\w\s]")
ODD = "|0|-1|1.5|1e999|nan|99999999999999999999|9999|true|null|[]|{}|[[]]|x|²".encode().split(b"|")


def examples(*patterns):
    """What some pages show in backticks or in a fenced block."""
    pages = [page.read_text("utf-8") for pattern in patterns for page in sorted(ROOT.glob(pattern))]
    found = (
        block or span for page in pages for block, span in re.findall(r"(?s)```\w*\n(.*?)```|`(.*?)`", page)
    )
    return [each for each in dict.fromkeys(found) if len(each) < 200]


def seated(folder, game):
    """The host of a new game with a player in every seat."""
    from adjudicator.engine.catalog import find_ruleset
    from support.club import Club

    club, name = Club(folder), game.replace("_", "-")
    if game == "flowchart":
        chart = (ROOT / "games/flowchart/data/mill-ridge.toml").read_text("utf-8")
        club.new(name, ["blue", "red"], flowchart="ours.toml", files={"ours.toml": chart})
    else:
        club.new(name, list(find_ruleset(name).seats))
    return club.host


def orders(game, folder):
    from adjudicator.judge import api

    host = seated(folder, game)

    def read(text):
        with api.view(host, "g") as (opened, _):
            api.read(api.Author(opened, opened.record.with_role("player")[0], call=1), text.split("\n"))

    return read, examples(f"games/{game}/*.md")


def submit(host, role, lines):
    """The message is judged and its letters are written, and then all is undone."""
    from adjudicator.judge import api

    with host.database.writing() as db:
        with api.transaction(host, db) as transaction:
            game = transaction.named("g")
            author = api.Author(game, game.record.with_role(role)[0], call=1)
            api.submit(transaction, author, api.Message(lines, datetime(2021, 3, 1, 13, tzinfo=UTC)))
        db.rollback()


def commands(role, pages, folder):
    host = seated(folder, "state_of_war")
    ending = " because of a storm" if role == "moderator" else ""
    return lambda text: submit(host, role, text.split("\n")), [each + ending for each in examples(*pages)]


def njudge(folder):
    from adjudicator.by_mail.signon import unwrapped
    from adjudicator.mail.incoming import own_lines, read
    from adjudicator.mail.incoming.passwords import Wiper

    host, wiper = seated(folder, "diplomacy"), Wiper("g".__eq__, "diplomacy".__eq__)

    def judge(text):
        mail = read(wiper.wiped(b"From: a@example.org\n\n" + text.encode()))
        submit(host, "player", unwrapped(own_lines(mail)).lines)

    return judge, [f"SIGNON Ag secret\n{each}\nSIGNOFF" for each in examples("games/diplomacy/MANUAL.md")]


def dice(_):
    from adjudicator.judge.commands.throws import dice_in, read_throw

    return lambda text: read_throw(dice_in(text) or text), examples("docs/dice-and-escrows.md")


def dates(_):
    from adjudicator.judge.game import dates, lengths, zones

    def read(text):
        moment = partial(dates.moment_named, today=date(2024, 2, 29), clock=UTC, hour=datetime.min.time())
        for reader in (moment, lambda x: lengths.in_words(lengths.span(x)), zones.zone_named):
            with suppress(ValueError):
                reader(text)

    typed = "2027-01-15|15 Jan at 9 p.m.|Friday noon|3/4/25|1 day 12 hours|72h|a week|UTC+5:30|Europe/Paris"
    return read, typed.split("|")


def files(patterns, _):
    """A file goes to every ruleset, as it does in `adjudicator check`."""
    from adjudicator.engine import File
    from adjudicator.engine.catalog import find_ruleset

    def check(text):
        (file := File(name="ours.toml", text=text)).toml()
        for game in GAMES:
            with suppress(Refused):
                find_ruleset(game.replace("_", "-")).check_file(file)

    return check, [path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern)]


def log(_):
    """An input takes the place of the entry with its number, and the host signs the log again."""
    import json

    from adjudicator.audit.faults import Fault
    from adjudicator.audit.letters import check_letter
    from adjudicator.audit.verify import verify
    from adjudicator.judge.replay.replaying import replay
    from support.logs import Forgery, history

    games = [history(1), history(2)]

    def check(text):
        game, forged = games[len(text) % 2], text
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            forgery, entry = Forgery(game.ended), json.loads(text)
            places = {each.get("opens", each.get("n")): at for at, each in enumerate(forgery.entries)}
            forgery.entries[places[entry.get("opens", entry.get("n"))]] = entry
            forged = forgery.signed()
        with suppress(Fault):
            (verified := verify(forged)).summary()
            replay(verified).lines()
            check_letter(verified, *game.letters.values())

    return check, [
        line + " " * extra for game in games for line in game.ended.splitlines() for extra in (0, 1)
    ]


PLAYERS = ("docs/players.md", "docs/dice-and-escrows.md", "docs/files-and-secrets.md")
RULES = ("games/*/data/rules.toml", "games/civil_war_strategy/data/[mns]*.toml", "tests/games/*/islands.toml")
TARGETS = {
    **{game: (partial(orders, game), ["engine.reading", f"games.{game}"]) for game in GAMES},
    "commands": (partial(commands, "player", PLAYERS), ["judge.commands"]),
    "rulings": (partial(commands, "moderator", ["docs/moderators.md"]), ["judge.commands"]),
    "njudge": (njudge, ["judge.commands", "by_mail.signon", "games.diplomacy"]),
    "dice": (dice, ["judge.commands.throws"]),
    "dates": (dates, ["judge.game"]),
    "charts": (partial(files, ["games/flowchart/data/*.toml"]), ["games.flowchart"]),
    "positions": (partial(files, ["games/*/examples/*.toml"]), ["games.empires_in_arms"]),
    "maps": (partial(files, ["games/diplomacy/data/baltic.toml", *RULES]), ["games", "board.grids"]),
    "log": (log, ["audit", "judge.replay"]),
}
"""Each target's maker, and the modules whose branches guide the fuzzer."""


def mutated(words, data, most, seed):
    """A changed byte seldom gets past a grammar, so most changes put one word in the place of another."""
    chance, found = random.Random(seed), list(WORD.finditer(data))
    if not found or chance.random() < 0.3:
        return atheris.Mutate(data, most)
    old, new = chance.choice(found), chance.choice(chance.choice([words, words, ODD]))
    return (data[: old.start()] + chance.choice([new, new, new + b" " + old[0]]) + data[old.end() :])[:most]


def watch(modules):
    """Atheris's own import hook takes only whole packages, and watching all of ours is many times slower."""
    prefixes = tuple(f"adjudicator.{module}" for module in modules)
    for each in gc.get_objects():
        if type(each) is FunctionType and each.__globals__.get("__name__", "").startswith(prefixes):
            atheris.instrument_func(each)


def fuzz(name, parse, seeds, corpus):
    """libFuzzer never returns, so this ends its process."""
    crashes, inputs, end = set(), 0, time.process_time() + SECONDS

    def try_one(data):
        nonlocal inputs
        inputs += 1
        try:
            with suppress(Refused):
                parse(text := data.decode(errors="replace"))
        except Exception as error:
            if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in crashes:
                crashes.add(place)
                print(f"CRASH on {text!r}\n{traceback.format_exc(-4)}", flush=True)
        if time.process_time() > end:
            print(f"{name}: {inputs} inputs, {len(crashes)} crashes", flush=True)
            os._exit(1 if crashes else 0)

    corpus.mkdir()
    for number, seed in enumerate(random.sample(seeds, min(len(seeds), MOST_SEEDS))):
        (corpus / str(number)).write_text(seed, "utf-8")
    words = sorted(set(WORD.findall(" ".join(seeds).encode())))
    options = [sys.argv[0], "-verbosity=0", f"-max_len={2 * max(map(len, seeds))}", str(corpus)]
    atheris.Setup(options, try_one, custom_mutator=partial(mutated, words))
    atheris.Fuzz()


def has_crashed(name, folder):
    parse, seeds = TARGETS[name][0](folder)
    for seed in random.sample(seeds, min(len(seeds), 12)):  # Only what has been imported is watched.
        with suppress(Exception):
            parse(seed)
    if not (child := os.fork()):
        watch(TARGETS[name][1])
        fuzz(name, parse, seeds, folder / "corpus")
    return os.waitpid(child, 0)[1] != 0


if __name__ == "__main__":
    names = sys.argv[1:] or list(TARGETS)
    if not TARGETS.keys() >= set(names):
        sys.exit(f"The targets are: {', '.join(TARGETS)}.")
    with TemporaryDirectory() as scratch:
        crashed = [name for name in names if has_crashed(name, Path(mkdtemp(dir=scratch)))]
    sys.exit(f"Crashed: {', '.join(crashed)}." if crashed else 0)
