"""Filling a game's seats: invitations, free seats, and beginning once there are enough players."""

from ...engine import Refused, Seat, Setup
from ...engine.agenda.agenda import begin
from ..updates import Invitation
from . import play, sharing
from .hosted import HostedGame
from .record import Member, Record


def inviter(record: Record, moderator: Member | None = None) -> str:
    """A stranger who is invited must be able to tell by whom, unless the game is anonymous."""
    moderator = moderator or next(iter(record.with_role("moderator")), None)
    if record.terms.anonymous or not (moderator and moderator.confirmed):
        return "the moderator"
    return f"the moderator ({moderator.confirmed[0]})"


def invite(game: HostedGame, member: Member, address: str, by: str) -> None:
    """An address that was added by mail gets this one letter, and no other until it replies."""
    invited = game.record.invited
    if address in invited and not any(each.address == address for each in game.updates.invitations):
        raise Refused(
            f'{address} has had its invitation, and gets no other until it writes "join {game.name}".'
        )
    invited.append(address)
    game.updates.invitations.append(Invitation(member.id, address, by))


def vacant(game: HostedGame) -> list[Seat]:
    record = game.record
    return [seat for seat in record.seats if not record.holder(seat) and seat not in record.computers]


def lobby_facts(game: HostedGame, reader: Member | None) -> dict[str, object]:
    """Only a moderator is told who has yet to accept. `reader` is `None` at the command line."""
    record = game.record
    players, moderates = record.with_role("player"), not reader or reader.role == "moderator"
    shown = record.members if moderates and not record.terms.anonymous else []
    return {
        "moderates": moderates,
        "invited": [(each.addresses[0].address, each.seat) for each in shown if not each.confirmed],
        "game": game.name,
        "title": game.ruleset.title if game.ruleset else "",
        "free": vacant(game),
        "seating": record.terms.seating,
        "joined": sum(bool(member.confirmed) for member in players) + len(record.computers),
        "seats": len(record.seats),
    }


def start_if_full(game: HostedGame) -> None:
    record = game.record
    players = [member for member in record.with_role("player") if member.confirmed]
    if record.phase != "lobby" or record.waits or len(players) + len(record.computers) < len(record.seats):
        return
    if record.terms.seating == "bid":
        sharing.open_auction(game)
    else:
        start_as_it_is(game)


def start_as_it_is(game: HostedGame) -> None:
    """Begin with those who are there. Players who have no seat share out the first that are free."""
    record = game.record
    if not (count := sum(not member.seat for member in record.with_role("player"))):
        play.start(game)
        return
    assert game.ruleset
    free = vacant(game)
    in_play = tuple(seat for seat in record.seats if seat not in free[count:])
    begin(game.ruleset, play.game_settings(game), Setup(in_play))
    sharing.open_lottery(game, free[:count])
