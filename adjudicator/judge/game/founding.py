"""Creating a game from its players and settings, as they were typed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...engine import File, Refused, Ruleset, Seat, Settings, Setup
from ...engine.agenda.agenda import begin
from ...engine.agenda.save import Answer, Save
from ...engine.catalog import find_ruleset, find_seat, read_settings, setting_name, shipped
from ...engine.grammar.words import suggest
from ...engine.runner import Runner, find_bot
from ..host import Policy, split_names
from . import host_seats, play
from .beginnings import log_adoption
from .customs import fitted
from .hosted import HostedGame
from .lobby import invite, inviter, lobby_facts, start_if_full
from .record import MAIN, Address, Log, Member, Record, Wait
from .terms import Terms, term_name
from .transaction import Transaction

_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,39}")
_RESERVED = re.compile(r"none|(?:escrow|dice)(?:-.*)?")


@dataclass
class Founding:
    """What is wanted of a new game, as it was typed."""

    name: str
    ruleset: str
    moderators: Sequence[str]
    players: Sequence[tuple[str, str]] = ()
    """A seat as typed (or nothing) with `ADDRESS[,ADDRESS]`, `computer` or `computer:NAME`."""
    list_address: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)
    invites: bool = False
    """The players are then invited, and count only once they reply."""
    seed: str = ""
    """If given, all the game's dice follow from it."""
    host_seats: Sequence[str] = ()
    """The host's seats, or the addresses that it plays from, or `none`."""


def no_files(name: str) -> File:
    raise Refused(f'There is no file "{name}" here.')


def found(transaction: Transaction, wish: Founding, open_file: Callable[[str], File]) -> HostedGame:
    """Start a game. Everything is checked before anything is written."""
    name = wish.name.lower()
    if not _NAME.fullmatch(name) or _RESERVED.fullmatch(name):
        raise Refused(
            f'"{wish.name[:50]}" cannot name a game. Use up to 40 letters, digits, dots and dashes, '
            'and not "none", "escrow" or "dice".'
        )
    if transaction.number_of(name):
        raise Refused(f'There is already a game called "{name}".')
    ruleset = find_ruleset(wish.ruleset)
    terms, settings = _settings(ruleset, wish, open_file)
    if terms.seating == "bid" and not ruleset.auction:
        raise Refused(f"{ruleset.title} has no auction of seats. Use seating=open.")
    seats = {seat: tuple(names) for seat, names in ruleset.seats_for(settings).items()}
    record = Record(terms=terms, settings=settings.model_dump(mode="json"), seats=seats)
    _seat_players(record, ruleset, wish, transaction.host.policy)
    _add_readers(record, wish, transaction.host.policy)
    for address in sorted(record.addresses - {record.list_address}):
        transaction.refuse_a_list(address)
    if len(record.with_role("player")) + len(record.computers) > len(seats):
        raise Refused(f"{ruleset.title} has only {len(seats)} seats.")
    held = tuple(seat for seat in seats if record.holder(seat) or seat in record.computers)
    at_once = terms.seating == "assigned" and not wish.invites
    record.terms = fitted(
        terms, ruleset, begin(ruleset, settings, Setup(held if at_once else tuple(seats))).state
    )
    if wish.seed:
        record.log = Log.from_seed(wish.seed)
    _mark_host(transaction, record, wish)
    return _open_game(transaction.create(name, ruleset.name, record), wish)


def adopt(transaction: Transaction, wish: Founding, save: Save) -> HostedGame:
    """Take on a game that is under way and has no log. Its open call is put again, with its answers."""
    ruleset = find_ruleset(wish.ruleset)
    record = Record(terms=_settings(ruleset, wish, no_files)[0], seats=save.state.seats, turn=save.state.turn)
    _seat_players(record, ruleset, wish, transaction.host.policy)
    _add_readers(record, wish, transaction.host.policy)
    record.phase, record.waits, record.log = "playing", {MAIN: Wait()}, Log.from_seed(wish.seed)
    game = transaction.create(wish.name, ruleset.name, record)
    game.agendas.put(MAIN, save)
    for frame in save.agenda:
        frame.call = 0
    for answers in (*(frame.answers.items() for frame in save.agenda), _each_ahead(save)):
        for seat, answer in answers:
            game.escrow().seal(seat, answer)
    log_adoption(game, save)
    for seat in save.state.seats:
        game.log.note_answers(MAIN, seat)
    play.run(game, MAIN, Runner.advance)
    return game


def _each_ahead(save: Save) -> list[tuple[Seat, Answer]]:
    return [(seat, answer) for seat, answers in save.ahead.items() for answer in answers]


def _settings(
    ruleset: Ruleset[Any], wish: Founding, open_file: Callable[[str], File]
) -> tuple[Terms, Settings]:
    known = [*Terms.model_fields, *ruleset.settings.model_fields]
    for key in wish.settings:
        if setting_name(key) not in known and term_name(key) not in known:
            raise Refused(f'There is no setting "{key}". {suggest(key, known)}')
    own = ruleset.settings.model_fields
    theirs = {key: value for key, value in wish.settings.items() if setting_name(key) in own}
    ours = {term_name(key): value for key, value in wish.settings.items() if key not in theirs}
    terms = read_settings(Terms, ours, open_file)
    return terms, read_settings(ruleset.settings, theirs, shipped(ruleset, open_file))


def _seat_players(record: Record, ruleset: Ruleset[Any], wish: Founding, policy: Policy) -> None:
    terms, seats = record.terms, record.seats
    for typed, who in wish.players:
        seat = find_seat(seats, typed) if typed else None
        if seat and (record.holder(seat) or seat in record.computers):
            raise Refused(f"{record.name(seat)} is given to two players.")
        if seat and terms.seating == "bid":
            raise Refused("With seating=bid players have no seats yet. Give just their addresses.")
        if not seat and terms.seating == "assigned":
            raise Refused("Write SEAT=ADDRESS for each player, or set seating to preference, random or bid.")
        if seat and (bot := computer_named(who)):
            find_bot(ruleset, bot)
            record.computers[seat] = bot
        else:
            addresses = list(dict.fromkeys(policy.outsider(each) for each in split_names(who) or [who]))
            role = "player" if seat or terms.seats_come_later else "watcher"
            record.add(
                role, addresses, seat, confirmed=not wish.invites or set(addresses) <= set(wish.moderators)
            )


def _add_readers(record: Record, wish: Founding, policy: Policy) -> None:
    for moderator in (each for typed in wish.moderators for each in split_names(typed) or [typed]):
        record.add("moderator", [policy.outsider(moderator)])
    if wish.list_address:
        record.list_address = policy.outsider(wish.list_address)
        record.list_member = Member(id=0, role="reader", addresses=[Address(address=record.list_address)])
        if any(member.find(record.list_address) for member in record.members):
            raise Refused(
                "The list's address cannot be a member's too: private letters would go to the list."
            )


def _mark_host(transaction: Transaction, record: Record, wish: Founding) -> None:
    """If the host holds a seat from the start, the log's first entry pins the beacon."""
    host = transaction.host
    if host.is_local:
        if record.terms.beacon == "on":
            raise Refused("The beacon is for games by mail. Here everyone plays at one keyboard.")
        return
    if not wish.host_seats:
        host_seats.recognise(transaction, record, record.addresses)
    for typed in (each for text in wish.host_seats for each in split_names(text)):
        if "@" in typed:
            record.host_addresses.append(host.policy.outsider(typed))
        elif typed.lower() not in ("none", "no", "n"):
            if not (holder := record.holder(seat := find_seat(record.seats, typed))):
                raise Refused(f"Nobody holds {record.name(seat)}. Give the address that you will play from.")
            record.host_addresses += [each.address for each in holder.addresses]
    host_seats.mark_host(record, host.policy.plays_as)
    if host_seats.wants_beacon(record):
        record.log.beacon = host.beacon


def _open_game(game: HostedGame, wish: Founding) -> HostedGame:
    record = game.record
    for member in list(record.members):
        if not member.confirmed:
            invite(game, member, member.addresses[0].address, inviter(record))
    if record.terms.seating == "assigned" and not wish.invites:
        play.start(game)
    else:
        start_if_full(game)
    for member in (
        record.members if record.phase == "lobby" and not record.waits else record.with_role("moderator")
    ):
        if member.confirmed:
            _tell_of_founding(game, member)
    return game


def _tell_of_founding(game: HostedGame, member: Member) -> None:
    if game.record.phase == "lobby":
        game.update(member).say("lobby", **lobby_facts(game, member))
    else:
        game.update(member).say("you_moderate", game=game.name, title=game.ruleset and game.ruleset.title)


def computer_named(who: str) -> str:
    """The computer player in `computer` or `computer:random`; empty for anything else."""
    found = re.fullmatch(r"(?:the )?computer(?::([\w-]+))?", who.strip().lower())
    return (found[1] or "computer") if found else ""
