"""What someone may ask of the host from outside a game: to create one, join one, or have a dice log."""

import re
from collections.abc import Mapping, Sequence

from ...engine import File, Refused
from ...engine.catalog import find_ruleset, find_seat
from ...engine.grammar.words import tidy
from ...engine.reading.courtesy import farewell
from ...store.tables import GameRow
from ..game import seating
from ..game.founding import Founding, found, no_files
from ..game.hosted import HostedGame
from ..game.record import NO_RULES, Member, Record
from ..game.terms import Terms
from ..game.transaction import Transaction, games_knowing
from ..host import among, split_names

CREATE = r"create (?:game )?\??(?P<name>\S+) (?:of |with |playing )?(?P<ruleset>[\w -]+)"
MOST_INVITED = 40
_LINE = re.compile(r"(player|invite|list|set|file):? (.+)", re.I)


def is_ruleset(name: str) -> bool:
    try:
        find_ruleset(name)
    except Refused:
        return False
    return True


def create(transaction: Transaction, asker: str, words: Mapping[str, str], lines: Sequence[str]) -> str:
    if not among(asker, transaction.host.policy.creators):
        raise Refused('This judge\'s host has not put you among its "creators".')
    players: list[tuple[str, str]] = []
    settings, files, list_address = {"seating": "open"}, dict[str, str](), ""
    remaining, is_signed = iter(lines), False
    for line in remaining:
        if not (match := _LINE.fullmatch(tidy(line))):
            is_signed = is_signed or bool(farewell(line))
            if not is_signed:
                _refuse_if_meant(tidy(line), asker)
            continue
        word, value = match[1].lower(), match[2]
        if word == "list":
            list_address = value
        elif word == "file":  # Its text follows, since a mail cannot name a file on the host.
            settings[value] = value
            files[value] = "\n".join(iter(lambda: next(remaining, "end file").rstrip(), "end file"))
        elif word == "set":
            key, value = (*re.split(r" ?= ?| ", value, maxsplit=1), "")[:2]
            settings[key.lower()] = value
        elif seated := re.fullmatch(r"([^@=]+?) ?= ?(.+)", value):
            players.append((seated[1], seated[2]))
        else:
            who, _, seat = value.partition(" as ")
            people = split_names(who) if word == "invite" and not seat else [who]
            players += [(seat, each) for each in people]
    if len(players) > MOST_INVITED:
        raise Refused(f"A game may invite up to {MOST_INVITED} people at once.")
    wish = Founding(words["name"], words["ruleset"], [asker], players, list_address, settings, invites=True)
    game = found(
        transaction, wish, lambda name: File(name=name, text=files[name]) if name in files else no_files(name)
    )
    return game.name


def _refuse_if_meant(line: str, asker: str) -> None:
    """Talk is passed over, but a game must not be created without a player or a setting that was meant."""
    if re.match(r"[\w -]+=", line) or re.search(r"\w@\w", line.lower().replace(asker, "")):
        raise Refused(
            f'No game was created, since the judge cannot read "{line[:80]}". Send it all again, with lines '
            'such as "player SEAT=ADDRESS", "invite ADDRESS", "list ADDRESS" and "set KEY=VALUE".'
        )


def _admitted(transaction: Transaction, asker: str, name: str) -> tuple[HostedGame, Member]:
    """One refusal serves for a game that is closed and one that does not exist."""
    game = transaction.named(name) if transaction.number_of(name) else None
    if game and game.ruleset:
        record = game.record
        mine = sorted(
            (m for m in record.members if m.find(asker)),
            key=lambda m: (bool(m.confirmed), m.role != "watcher"),
        )
        if mine:
            return game, mine[0]
        if (record.terms.joining == "anyone" or asker in record.invited) and asker != record.list_address:
            return game, record.add("watcher", [asker], confirmed=False)
    raise Refused(f'No game called "{name[:50]}" is open to you. Its moderator can invite you.')


def join(transaction: Transaction, asker: str, name: str, typed: str) -> None:
    game, member = _admitted(transaction, asker, name)
    seat = find_seat(game.record.seats, typed) if typed else None
    if member.role in ("player", "deputy") and member.confirmed:
        raise Refused(f"You are in {game.name} already.")
    if member.role == "watcher":
        member.addresses[0].confirmed = True
        game.record.invited = [each for each in game.record.invited if each != asker]
    if member.confirmed:
        seating.take_seat(game, member, seat)
    else:
        seating.confirm_address(game, member, asker)


def watch(transaction: Transaction, asker: str, name: str) -> None:
    game, member = _admitted(transaction, asker, name)
    if member.confirmed or member.role != "watcher":
        raise Refused(f"You are in {game.name} already, or are invited to a seat.")
    seating.confirm_address(game, member, asker)


def dice_log(transaction: Transaction, asker: str) -> tuple[HostedGame, Member]:
    """One log for all of a person's rolls outside games, so a witness sees any gap in their numbers."""
    for number in reversed(games_knowing(transaction.db, asker, logs=True)):
        name = transaction.db.get_one(GameRow, number).name
        game = transaction.open(number) if name.startswith("dice-") else None
        if game and game.record.phase == "playing" and (member := game.record.holder(asker)):
            return game, member
    record = Record(terms=Terms(digest=False), phase="playing", seats={asker: (asker,)})
    member = record.add("player", [asker], asker)
    return transaction.create("dice", NO_RULES, record), member
