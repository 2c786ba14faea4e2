"""Whom a request may name. An escrow or a roll can never make the judge write to a stranger."""

from collections.abc import Iterable

from ...engine import Refused
from ..game.hosted import HostedGame
from ..game.record import Member
from ..game.transaction import Transaction, games_knowing
from ..host import among, split_names
from .base import Request

MOST_NAMED = 40


def places_in_games(transaction: Transaction, address: str) -> list[tuple[HostedGame, Member]]:
    """Each member that this address can act as. The games are only for looking at."""
    games = transaction.peek_at_sound(games_knowing(transaction.db, address))
    return [(game, member) for game in games for member in game.record.members_at(address)]


def _contacts(transaction: Transaction, address: str) -> set[str]:
    """Everyone who is known to share a game with this address."""
    known: set[str] = set()
    for game in transaction.peek_at_sound(games_knowing(transaction.db, address)):
        record = game.record
        members = {each for member in record.members for each in member.confirmed}
        if address in members:
            known |= (
                {address, record.list_address} if record.terms.anonymous else {*members, record.list_address}
            )
    return known


def is_served(transaction: Transaction, address: str) -> bool:
    policy = transaction.host.policy
    listed = policy.strangers or among(address, (*policy.creators, *policy.users))
    return listed or bool(_contacts(transaction, address))


def names_in(lines: Iterable[str]) -> list[str]:
    names = [name for line in lines for name in split_names(line)]
    if len(names) > MOST_NAMED:
        raise Refused(f"A request may name up to {MOST_NAMED} people.")
    return names


def known_addresses(transaction: Transaction, asker: str, typed: Iterable[str]) -> list[str]:
    """Those whom the host lists, and those who share a game with the asker. A bare `*` lists nobody."""
    host = transaction.host
    patterns = [
        each
        for each in (*host.policy.creators, *host.policy.users)
        if "*" not in each.partition("@")[2] and "@" in each
    ]
    contacts = _contacts(transaction, asker) | {asker}
    addresses = list(dict.fromkeys(host.policy.outsider(each) for each in typed))
    for address in addresses:
        if address not in contacts and not among(address, patterns):
            raise Refused(
                f"The judge does not write to strangers, and {address} shares no game with you. "
                'Its host can add the address to "users".'
            )
    return addresses


def witnesses(request: Request, lines: Iterable[str]) -> None:
    """A game's rolls go to the whole game. Outside one, these become the log's only readers."""
    game, record, names = request.game, request.game.record, names_in(lines)
    if game.name.startswith("dice-") and request.me().role == "player":
        addresses = known_addresses(request.transaction, request.address, names)
        record.members = [m for m in record.members if m.role != "reader" or m.confirmed[0] in addresses]
        for address in addresses:
            if not any(member.find(address) for member in record.members):
                record.add("reader", [address])
        return
    if names and record.terms.anonymous:
        raise Refused("This game is anonymous, and its rolls go to everyone in it. Name no witnesses.")
    for address in map(game.host.policy.outsider, names):
        if address != record.list_address and not any(
            address in member.confirmed for member in record.members
        ):
            raise Refused(
                f'{address} is not in this game. To roll outside it, start a new mail with "game none".'
            )
