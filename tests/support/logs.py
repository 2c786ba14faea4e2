"""A real game's log with all kinds of entry, and a dishonest host who has the key and signs it again."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from adjudicator.audit import chain, dice, private, proofs
from adjudicator.audit.roots import Tree
from adjudicator.judge import api
from support.club import Club

FORMAT_1 = Path(__file__).parents[1] / "audit" / "format-1"
"""The game of `_played`, as release 0.1.0 logged it."""


@dataclass
class History:
    running: str
    """The public export, before the end."""
    prussias: str
    ended: str
    key: object
    seed: str
    letters: dict
    """Each one's text. `receipt` is for Prussia's declaration of war, which took the place of `replaced`.
    `ahead` is Russia's, with an order that lapses, `only_ahead` is Britain's, and `report` is of the battle.
    """
    report: object = None
    """That letter whole, in format 2."""

    @property
    def secret(self):
        return next(line["secret"] for line in lines_of(self.ended) if line.get("kind") == "end")


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()]


def history(log_format=2):
    return _history(log_format)


@cache
def _history(log_format):
    if log_format == 1:
        secrets = json.loads((FORMAT_1 / "secrets.json").read_text())
        exports = [(FORMAT_1 / f"{name}.jsonl").read_text() for name in ("running", "prussias", "ended")]
        letters = {file.stem: file.read_text("utf-8") for file in FORMAT_1.glob("*.txt")}
        key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(secrets["key"]))
        return History(*exports, key, secrets["seed"], letters)
    with TemporaryDirectory() as folder:
        club = Club(Path(folder))
        try:
            return _played(club)
        finally:
            club.home.close()


def _played(club):
    club.new(months=1)
    letters = {"replaced": club.send("prussia", "declare war on Bavaria")}
    club.send("prussia", "clear")
    letters["receipt"] = club.send("prussia", "declare war on Württemberg\ndeclare war on Baden")
    letters["ahead"] = club.send("russia", "declare war on Bavaria\n\ntactics at Jena:\nassault")
    club.send("britain", "pass")
    club.send("britain", "roll 2d6+1 for storms\nroll d20 for gold")
    club.send("russia", "shuffle events: Rain, Snow, Calm, Fog, Gale")
    club.send("russia", "draw 1 from events openly")
    club.send("prussia", "draw 2 from events")
    letters["only_ahead"] = club.send("britain", "tactics at Jena:\ncordon")
    club.send("prussia", "attack Russia at Ulm, clear\ndone")
    letters["tactics"] = club.send("prussia", "assault\nplan: hold the ridge")
    letters["report"] = club.send("russia", "cordon")
    club.send("moderator", "redo 3 with terrain = forest because Ulm is wooded")
    club.send("britain", "shuffle North, South, North, East")
    letters["passes_ahead"] = club.send("britain", "land:\npass")
    club.tick(days=1)
    club.send("britain", "roll 3d6 for spies")
    running, prussias = club.export(), club.export("prussia")
    while not club.status["finished"]:
        club.all_send("pass")
    with api.view(club.host, club.game) as (game, _):
        seed = game.record.log.seed
    texts = {name: letter.text for name, letter in letters.items()}
    return History(
        running, prussias, club.export(), club.host.vault.signing_key, seed, texts, letters["report"]
    )


class Forgery:
    """An export taken apart. Change `entries` at will, and `signed` makes a whole log of them."""

    def __init__(self, text, key=None, secret=""):
        lines = lines_of(text)[:-1]
        self.game, self.format = lines[0]["game"], lines[0]["format"]
        self.key, self.secret = key or history(self.format).key, secret or history(self.format).secret
        self.reader = next((line for line in lines if "reader" in line), None)
        self.has_ended = any(line.get("kind") == "end" for line in lines)
        self.mends_digests = True
        """A host who alters a private entry would make its `shut` entries agree."""
        openings = {line["opens"]: line for line in lines if "opens" in line}
        places = [((line["n"], 0), openings.get(line["n"], line)) for line in lines if "prev" in line]
        places += [((line["after"], at), line) for at, line in enumerate(lines, 1) if "after" in line]
        self.entries = [entry for _, entry in sorted(places, key=lambda each: each[0])]
        self._series = {tuple(line["to"]): line["n"] // private.SERIES for line in lines if "after" in line}

    def all(self, kind, **fields):
        return [
            entry
            for entry in self.entries
            if kind in (entry.get("kind"), entry.get("event")) and fields.items() <= entry.items()
        ]

    def one(self, kind, **fields):
        return self.all(kind, **fields)[0]

    def place(self, entry):
        return next(at for at, each in enumerate(self.entries) if each is entry)

    def drop(self, *entries):
        for entry in entries:
            del self.entries[self.place(entry)]

    def insert(self, before, entry, to=None):
        """A new entry, in the transaction of the one that it goes before."""
        entry = {"at": before.get("at"), **{key: value for key, value in entry.items() if key != "n"}}
        if to is not None:
            entry |= {"to": to, **({"opens": 0, "salt": "5" * 64} if self.format == 1 else {"after": 0})}
        self.entries.insert(self.place(before), entry)
        return entry

    def number(self, entry):
        return self._numbers()[self.place(entry)]

    def _numbers(self):
        counts, numbers = Counter(), []
        for entry in self.entries:
            series = (
                self._series.setdefault(_audience(entry), 90 + len(self._series)) if "after" in entry else 0
            )
            counts[series] += 1
            numbers.append(series * private.SERIES + counts[series])
        return numbers

    def recount(self, closed, seat, change):
        """Change a seat's answer to a call, with all that shows it. `change` edits a list of openings."""
        openings = {order["seal"]: order for entry in self.all("opened") for order in entry["orders"]}
        counted = None if self.format == 1 else self.one("counted", closed=closed["n"], seat=seat)
        old = closed["seals"][seat] if self.format == 1 else counted["seals"]
        orders = [openings[seal] for seal in old]
        (opened,) = (each for each in self.all("opened") if orders[0] in each["orders"])
        change(orders)
        for order in orders:
            order["seal"] = chain.seal_of(order["salt"], self.game, order["call"], seat, order["text"])
        old[:] = [order["seal"] for order in orders]
        opened["orders"] = [*orders, *(order for order in opened["orders"] if order["seat"] != seat)]
        self.entries[self.place(opened) + 1]["data"]["orders"][seat] = [order["text"] for order in orders]
        if counted:
            tree = Tree("any", old)
            closed["roots"][seat] = tree.root
            for order in orders:
                order["path"] = tree.path(order["seal"])
        return old

    def throw_again(self):
        """Give every roll the number and the faces that its place calls for."""
        start, link, counts, first_thrown = dice.FIRST_START, "", Counter(), {}
        for entry in self.entries:
            if entry.get("kind") in ("entropy", "chain"):
                start = dice.stirred(start, entry.get("digest") or entry["dice"])
            elif entry.get("kind") == "link":
                link = entry["secret"]
            elif entry.get("kind") == "roll" and not entry.get("again"):
                secret, count = (self.secret, "hidden") if entry["hidden"] else (link, "open")
                if "after" in entry:
                    secret, count = dice.hidden_secret(secret, entry["to"]), _audience(entry)
                counts[count] += 1
                thrown = dice.faces(
                    secret, self.game, counts[count], start, len(entry["faces"]), entry["sides"]
                )
                first_thrown[entry["purpose"]] = {"number": counts[count], "faces": list(thrown)}
            if entry.get("kind") == "roll":
                entry |= first_thrown[entry["purpose"]]

    def signed(self, key=None):
        numbers = self._numbers()
        moved = {e["n"]: n for e, n in zip(self.entries, numbers, strict=True) if type(e.get("n")) is int}
        lines, openings, shut, trails = [], [], [], {}
        for number, entry in zip(numbers, self.entries, strict=True):
            fields = _renumbered({k: v for k, v in entry.items() if k not in ("n", "prev", "after")}, moved)
            if "after" in entry:
                shut.append(chain.encode({"n": number, "after": len(lines), **fields}))
                private.follow(trails, _audience(entry), shut[-1])
                continue
            if "opens" in entry:
                openings.append(chain.encode(fields | {"opens": number}))
                fields = {"private": chain.sha256(openings[-1])}
            elif fields.get("kind") == "shut" and self.mends_digests:
                fields |= self._digests(fields, number, trails)
            lines.append(
                chain.public_line(number, chain.sha256(lines[-1]) if lines else chain.ORIGIN, fields)
            )
        rest = [*openings, *([chain.encode(self.reader)] if self.reader else []), *shut]
        return "\n".join(proofs.export(key or self.key, self.game, lines, rest)) + "\n"

    def _digests(self, entry, number, trails):
        """Only those for which the export has every private entry."""
        try:
            old = dict(entry["seats"])
            new = private.shut_entry(self.secret, number, old, trails)
        except (KeyError, TypeError, ValueError):
            return {}
        if self.has_ended:
            return new
        reader = self.reader and self.reader["reader"]
        return {"seats": [[seat, digest if seat == reader else old[seat]] for seat, digest in new["seats"]]}


def _audience(entry):
    return tuple(map(str, entry["to"])) if isinstance(entry.get("to"), list) else ()


def _renumbered(fields, moved):
    """With each mention of a `closed` entry by the number that it now has."""
    if type(fields.get("closed")) is int:
        fields = fields | {"closed": moved.get(fields["closed"], fields["closed"])}
    if fields.get("kind") == "opened" and isinstance(orders := fields.get("orders"), list):
        fields |= {
            "orders": [_renumbered(each, moved) if isinstance(each, dict) else each for each in orders]
        }
    return fields
