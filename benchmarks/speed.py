"""The daemon's speed and size. Run `python benchmarks/speed.py [PART ...]`; the parts are at the end.

`drain`, `idle` and `maps` need Dovecot. The servers run on loopback, from the tests' own fixtures.
"""

import os
import resource
import signal
import smtplib
import sqlite3
import ssl
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from imapclient import IMAPClient
from sqlmodel import select

from adjudicator.by_mail import clock, inbox
from adjudicator.by_mail.letters.queue import paper
from adjudicator.daemon import drawing
from adjudicator.daemon.home import Home
from adjudicator.daemon.running import Daemon
from adjudicator.demo import script
from adjudicator.judge import api
from adjudicator.judge.api import Founding, no_files
from adjudicator.store.tables import GameRow, LetterRow
from support.background import Background
from support.certificates import LOOPBACK, Certificates
from support.clients import reply
from support.club import Club
from support.command import running, until
from support.dovecot_server import Dovecot
from support.servers import PASSWORD, Post
from support.wired import WiredClub

ORDERS = """declare war on {}
political: ally with {}
reinforcement: pass
naval: pass
land:
2 I w/Charles at Linz => Munich (F/4)
done
"""
QUIET = "pass\npolitical: pass\nreinforcement: pass\nnaval: pass\nland: pass\n"
MINORS = ("Bavaria", "Saxony", "Baden", "Hesse", "Naples")
EUROPE = {"board": "europe-1805"}
MAPPED = (
    (script.RULESET, script.SEATS, EUROPE),
    ("state-of-war", ("red", "blue"), {}),
    ("homeland", ("red", "blue"), {}),
    ("cast-iron-life", ("usa", "csa"), {}),
    ("civil-war-strategy", ("union", "rebel"), {}),
)
Letters = Callable[[int, str], bytes]


def address(game: int, seat: str) -> str:
    return f"{seat}{game}@example.org"


def found(home: Home, count: int, first: int = 0) -> None:
    for number in range(first, first + count):
        players = [(seat, address(number, seat)) for seat in script.SEATS]
        wish = Founding(f"g{number}", script.RULESET, [script.MODERATOR], players, script.LIST)
        api.new_game(home.host, wish, no_files)


def latest_letter(home: Home, game: int, seat: str) -> bytes:
    """It must not have been sent yet."""
    with home.host.database.reading() as db:
        row = db.exec(select(GameRow.id).where(GameRow.name == f"g{game}")).one()
        mine = LetterRow.game == row, LetterRow.recipient == address(game, seat)
        return paper(home.host, db, max(db.exec(select(LetterRow.id).where(*mine))))


def answer(letter: Letters, game: int, seat: str, text: str) -> bytes:
    """A Gmail reply, quote and all, to the seat's latest letter."""
    return reply(letter(game, seat), text, "gmail", sender=address(game, seat))


def orders(letter: Letters, games: range, rounds: int) -> list[bytes]:
    """Six of each game's seven seats write, so that no call closes."""
    return [
        answer(letter, game, seat, ORDERS.format(MINORS[round_ % len(MINORS)], script.SEATS[-1]))
        for round_ in range(rounds)
        for game in games
        for seat in script.SEATS[:-1]
    ]


def queued(home: Home) -> Letters:
    return partial(latest_letter, home)


def received(post: Any) -> Letters:
    return lambda game, seat: post.received(address(game, seat))[-1]


def judge(home: Home, mails: list[bytes]) -> float:
    """CPU seconds a mail, stored and judged one at a time."""
    began = time.process_time()
    for raw in mails:
        with home.host.database.writing() as db:
            inbox.store(home.host, db, raw, home.host.clock())
        inbox.judge_next(home.host)
    return (time.process_time() - began) / len(mails)


def maildir_home(folder: Path) -> Home:
    urls = {"imap": {"url": f"maildir://{folder}/in"}, "smtp": {"url": f"maildir://{folder}/out"}}
    return Home.create(folder / "home", {"address": "judge@example.org", **urls})


@contextmanager
def servers(folder: Path) -> Iterator[tuple[Any, Home]]:
    with ExitStack() as stack:
        background, certificates = stack.enter_context(closing(Background())), Certificates(folder)
        dovecot = stack.enter_context(closing(Dovecot(certificates, PASSWORD)))
        post = stack.enter_context(closing(Post(background, certificates, dovecot)))
        os.environ["ADJUDICATOR_IMAP_PASSWORD"] = os.environ["ADJUDICATOR_SMTP_PASSWORD"] = PASSWORD
        accounts = {"imap": {"url": post.imap_url}, "smtp": {"url": post.smtp_url}}
        settings = {"address": post.address, "ca_file": str(post.ca_file), **accounts}
        yield post, stack.enter_context(closing(Home.create(folder / "home", settings)))


def relay(account: str, ports: tuple[int, int], folder: Path, ca_file: Path, skip: int, parse: bool) -> float:
    """Seconds to fetch each mail, commit it durably, and either parse it and send a line or forward it."""
    tls = ssl.create_default_context(cafile=ca_file)
    with (
        closing(sqlite3.connect(folder / "relay.db")) as database,
        IMAPClient(LOOPBACK, ports[0], ssl_context=tls) as imap,
        smtplib.SMTP_SSL(LOOPBACK, ports[1], "relay", context=tls) as smtp,
    ):
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
        database.execute("CREATE TABLE IF NOT EXISTS mails (raw)")
        imap.login(account, PASSWORD)
        smtp.login(account, PASSWORD)
        began = time.perf_counter()
        imap.select_folder("INBOX")
        for fetched in imap.fetch(imap.search()[skip:], ["BODY.PEEK[]"]).values():
            with database:
                database.execute("INSERT INTO mails VALUES (?)", [raw := fetched[b"BODY[]"]])
            if not parse:
                smtp.sendmail(account, "sink@example.org", raw)
                continue
            mail, back = message_from_bytes(raw, policy=policy.default), EmailMessage()
            body = mail.get_body(("plain",))
            assert body
            back["From"], back["To"], back["Subject"] = account, "sink@example.org", mail["Subject"]
            back.set_content(body.get_content()[:200])
            smtp.send_message(back)
        return time.perf_counter() - began


def seconds_until_sent(post: Any, letters: int) -> float:
    began, goal = time.perf_counter(), len(post.delivered) + letters
    until(lambda: len(post.delivered) >= goal, 600)
    return time.perf_counter() - began


def drain(folder: Path) -> None:
    """The judge and the relays each have a process to themselves, and take turns on the same mail."""
    with servers(folder) as (post, home), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        found(home, 25)
        ports, ratios, seen = (post.wires["imaps"].port, post.wires["smtps"].port), [], 0
        with running(home.path, PASSWORD) as daemon:
            until(lambda: post.received(address(24, script.SEATS[-1])))
            for _ in range(5):
                time.sleep(1)
                daemon.send_signal(signal.SIGSTOP)
                for raw in (mails := orders(received(post), range(25), 2)):
                    post.put(raw)
                parsing, bare = (
                    pool.submit(relay, post.address, ports, folder, post.ca_file, seen, parse).result()
                    for parse in (True, False)
                )
                before = _cpu(daemon.pid)
                daemon.send_signal(signal.SIGCONT)
                ours, count = seconds_until_sent(post, len(mails)), len(mails)
                seen += count
                ratios.append((ours / parsing, ours / bare))
                spans = ours, _cpu(daemon.pid) - before, parsing, bare
                report = "  {} mails: judge {:.1f} ms each ({:.1f} of CPU), relays {:.1f} and {:.1f}"
                print(report.format(count, *(1000 * seconds / count for seconds in spans)))
        parsing, bare = (statistics.median(each) for each in zip(*ratios, strict=True))
        print(f"drain: {parsing:.1f} times the parsing relay (aim 3), {bare:.1f} the other (aim 10)")


def compare(name: str, small: Home, large: Home, games: range) -> None:
    """The two are measured in turns, so that a busy machine slows both alike."""
    costs = [[judge(home, orders(queued(home), games, 1)) for home in (small, large)] for _ in range(21)][1:]
    first, second = (statistics.median(each) for each in zip(*costs, strict=True))
    print(
        f"{name}: {first * 1000:.1f} ms a mail against {second * 1000:.1f} "
        f"ms, {second / first:.2f} times (limit 1.2)"
    )


def age(folder: Path) -> None:
    young, old = maildir_home(folder / "young"), maildir_home(folder / "old")
    for home, months in ((young, 3), (old, 111)):
        found(home, 1)
        for month in range(months):
            text = QUIET + "economic: pass" * (month % 3 == 2)
            judge(home, [answer(queued(home), 0, seat, text) for seat in script.SEATS])
        print(f"  played to {api.status(home.host, 'g0')['turn']}")
    compare("first year against tenth", young, old, range(1))


def games(folder: Path) -> None:
    few, many = maildir_home(folder / "few"), maildir_home(folder / "many")
    found(few, 10)
    found(many, 1000)
    compare("10 games against 1,000", few, many, range(3))


def _cpu(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def idle(folder: Path) -> None:
    with servers(folder) as (post, home):
        found(home, 1000)
        with running(home.path, PASSWORD) as daemon:
            until(lambda: post.received("turkey999@example.org"), 600)
            time.sleep(1)
            waits = []
            for game in range(0, 1000, 50):
                time.sleep(0.7)
                post.put(answer(received(post), game, "spain", ORDERS.format("Baden", "Turkey")))
                waits.append(seconds_until_sent(post, 1))
            time.sleep(3)
            before = _cpu(daemon.pid)
            time.sleep(65)
            share = (_cpu(daemon.pid) - before) / 65
            peak = _peak_megabytes(daemon.pid)
        print("  receipts:", *(f"{each:.2f}" for each in waits))
        print(f"1,000 games: peak memory {peak:.0f} MB (limit 150), idle {share:.2%} of a core (limit 1%)")
        print(
            f"mail stored to receipt sent: median {statistics.median(waits):.2f} s, "
            f"worst {max(waits):.2f} s (limit 1)"
        )


def _spent() -> float:
    """CPU seconds of this process and of those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _cost(*words: str, given: bytes = b"") -> float:
    """CPU seconds of a fresh Python. As in any installation, its modules are compiled already."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    began = _spent()
    subprocess.run([sys.executable, *words], input=given, env=environment, check=True, capture_output=True)
    return _spent() - began


def deliver(folder: Path) -> None:
    with closing(maildir_home(folder)) as home:
        found(home, 1)
        mails = orders(queued(home), range(1), 2)
    command = "-m", "adjudicator", "--home", str(home.path), "deliver"
    costs = [
        (_cost(*command, given=raw), _cost("-c", "import sqlmodel, jinja2, cryptography")) for raw in mails
    ]
    ours, imports = (statistics.median(each) for each in zip(*costs[1:], strict=True))
    print(f"deliver: {ours:.2f} s against {imports:.2f} s of imports, {ours / imports:.1f} times (aim 2)")
    print(f"  the first in a new home: {costs[0][0]:.2f} s")


def _first_letters(home: Home, name: str, settings: dict[str, str]) -> float:
    players, began = [(seat, address(0, seat)) for seat in script.SEATS], _spent()
    api.new_game(
        home.host, Founding(name, script.RULESET, [script.MODERATOR], players, settings=settings), no_files
    )
    assert Daemon(home).once().sent > len(players)
    return _spent() - began


def _cold(folder: Path, *settings: str) -> float:
    """`new` and then `run --once`, in a home that has nothing in its cache."""
    with closing(maildir_home(folder)) as home:
        program = "-m", "adjudicator", "--home", str(home.path)
    players = [word for seat in script.SEATS for word in ("--player", f"{seat}={address(0, seat)}")]
    founding = "new", "g", script.RULESET, "--moderator", script.MODERATOR, *players, *settings
    return _cost(*program, *founding) + _cost(*program, "run", "--once")


def europe(folder: Path) -> None:
    """CPU for the letters of the refereed board, the drawing process's included."""
    costs = [
        (_cold(folder / f"with{n}", "--set", "board=europe-1805"), _cold(folder / f"without{n}"))
        for n in range(3)
    ]
    mapped, plain = (statistics.median(each) for each in zip(*costs, strict=True))
    print(f"europe, cold: {mapped:.1f} s against {plain:.1f} s, {mapped / plain:.1f} times (aim 2.5)")
    with closing((club := Club(folder / "club")).home) as home:
        _first_letters(home, "first", EUROPE)
        same = statistics.median(_first_letters(home, f"same{n}", EUROPE) for n in range(3))
        costs = []
        for number in range(3):  # No finished picture is found again, as if every piece had moved.
            with patch.object(drawing, "edition", lambda number=number: str(number)):
                costs.append(_first_letters(home, f"other{number}", EUROPE))
        print(f"europe, warm: {statistics.median(costs):.2f} s (aim 2); {same:.2f} s if drawn before")
        club.new(script.RULESET, script.SEATS, **EUROPE)
        reports = []
        for _ in range(60):
            mail = club.draft(seat := club.waiting[0], club.advice(seat, "computer"))
            began, letters = _spent(), club.post(mail)
            cost = _spent() - began
            if sum(bool(letter.parts("image/png")) for letter in letters) >= len(script.SEATS):
                reports.append(cost)
        print(
            f"  {len(reports)} reports: median {statistics.median(reports):.2f} s, most {max(reports):.2f} s"
        )


def _drawers_peak(pid: int) -> float:
    peaks = [0.0]
    with suppress(OSError, IndexError):  # It may end meanwhile.
        for task in Path(f"/proc/{pid}/task").iterdir():
            peaks += [_peak_megabytes(int(child)) for child in (task / "children").read_text().split()]
    return max(peaks)


def maps(folder: Path) -> None:
    """One judge takes up each game in turn, and another game's player writes while its maps are drawn."""
    with servers(folder) as (post, _home), closing((club := WiredClub(folder / "club", post)).home):
        club.tick_to_today()
        found(club.home, 1)
        with running(club.home.path) as daemon:
            until(lambda: post.received(address(0, "spain")))

            def receipt() -> float:
                had, began = len(post.received(address(0, "spain"))), time.perf_counter()
                post.put(
                    answer(received(post), 0, "spain", ORDERS.format(MINORS[had % len(MINORS)], "Turkey"))
                )
                until(lambda: len(post.received(address(0, "spain"))) > had)
                return time.perf_counter() - began

            print(f"a receipt with nothing to draw: {statistics.median(receipt() for _ in range(5)):.2f} s")
            for ruleset, seats, settings in MAPPED:
                players = [(seat, f"{seat}@example.org") for seat in seats]
                wish = Founding(ruleset, ruleset, [script.MODERATOR], players, settings=settings)
                club.game, waits, drawer = api.new_game(club.host, wish, no_files), [], 0.0
                for _ in range(3 * len(seats)):
                    until(lambda: not clock.outlook(club.host)[0])
                    drawer = max(drawer, _drawers_peak(daemon.pid))
                    club.collect()
                    club.tick_to_today()
                    post.put(club.draft(seat := club.waiting[0], club.advice(seat, "computer")))
                    waits.append(receipt())
                print(
                    f"{ruleset}: another game's receipt after {statistics.median(waits):.2f} s, "
                    f"worst {max(waits):.2f} s; "
                    f"peak so far {_peak_megabytes(daemon.pid):.0f} MB, and {drawer:.0f} MB for drawing"
                )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (drain, deliver, age, games, idle, europe, maps)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
