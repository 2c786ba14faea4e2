"""People coming and going: vacating a seat, taking one, and confirming an invited address."""

from ...engine import Refused, Seat
from ..updates import Farewell
from . import host_seats, play
from .events import Deputised, SeatChanged
from .hosted import HostedGame
from .lobby import lobby_facts, start_if_full, vacant
from .record import Member
from .transaction import Transaction


def dismiss(game: HostedGame, member: Member) -> None:
    """The member's keys die with the membership, and unsent letters are never sent."""
    game.record.members.remove(member)
    game.updates.members.pop(member.id, None)
    game.updates.invitations = [each for each in game.updates.invitations if each.member != member.id]
    game.updates.dismissed.append(member.id)


def vacate(game: HostedGame, seat: Seat) -> None:
    record = game.record
    for member in [member for member in record.members if member.seat == seat]:
        dismiss(game, member)
        played = record.name(seat) if member.role == "player" else ""
        game.updates.farewells += [Farewell(address, played) for address in member.reachable[:1]]
    set_computer(game, seat, "")
    for agenda_id, _ in game.open_agendas():
        game.escrow(agenda_id).forget(seat)


def set_computer(game: HostedGame, seat: Seat, bot: str) -> None:
    """Without a `bot`, the computer gives the seat up."""
    agenda = game.agenda()
    if agenda and agenda.save.computers.get(seat, "") != bot:
        game.log.ruled("computer", seat=seat, text=bot)
    for computers in (game.record.computers, agenda.save.computers if agenda else {}):
        computers.pop(seat, None)
        computers.update({seat: bot} if bot else {})


def welcome(game: HostedGame, member: Member) -> None:
    """Tell a member who has just arrived, or has just taken a seat, how things stand."""
    record, update = game.record, game.update(member)
    if member.role == "player" and member.seat and record.phase == "playing":
        game.log.announce(SeatChanged(seat=member.seat, change="taken over"))
        _fresh_start(game, member)
    elif member.role == "player":
        game.log.announce(SeatChanged(seat=member.seat, change="joined"))
    elif member.role == "deputy" and member.seat:
        game.log.announce(Deputised(seat=member.seat, deputy=True))
    host_seats.recognise(Transaction(game.host, game.db), record, member.confirmed)
    host_seats.take_note(game)
    # One mail may both accept an invitation and take a seat.
    update.unsay("you_are_in", "lobby")
    update.say("you_are_in", game=game.name, role=member.role, seat=member.seat, free=vacant(game))
    update.position = member.role != "deputy"
    start_if_full(game)
    if record.phase == "lobby" and not record.waits:
        update.say("lobby", **lobby_facts(game, member))
    play.put_open_calls(game, member)


def _fresh_start(game: HostedGame, member: Member) -> None:
    """A newcomer gets the whole time to answer, but only once for each call, so rejoining buys no time."""
    record = game.record
    if not set(member.confirmed) & set(record.fresh_starts):
        record.fresh_starts += member.confirmed
        for agenda_id, agenda in game.open_agendas():
            if member.seat in agenda.awaited():
                wait = record.waits[agenda_id]
                promised = wait.deadline
                play.restart_clock(game, agenda_id)
                if promised and wait.deadline:  # The moderator may have extended it further still.
                    wait.deadline = max(promised, wait.deadline)


def confirm_address(game: HostedGame, member: Member, address: str) -> None:
    """A mail with the member's key has come from this address of theirs."""
    entry, newcomer = member.find(address), not member.confirmed
    if entry is None:
        return
    entry.bounced = False
    if entry.confirmed:
        return
    entry.confirmed = True
    game.record.invited = [each for each in game.record.invited if each != address]
    if entry.replaces:
        member.addresses, entry.replaces = [entry], False
        member.change_keys()
    if newcomer:
        welcome(game, member)
    else:
        game.update(member).say("addresses", addresses=member.confirmed)


def take_seat(game: HostedGame, member: Member, seat: Seat | None) -> None:
    """A watcher, or someone who was invited, becomes a player."""
    record, free = game.record, vacant(game)
    if record.phase == "finished":
        raise Refused("The game is over.")
    preferences = None
    if record.phase == "lobby" and record.terms.seats_come_later:
        if record.waits or len(record.with_role("player")) + len(record.computers) >= len(record.seats):
            raise Refused("The game is full.")
        if seat and record.terms.seating != "preference":
            raise Refused('Seats here are shared out when the game is full. Write just "join".')
        seat, preferences = None, [[seat]] if seat else None
    elif not free or (seat and seat not in free):
        names = ", ".join(map(record.name, free)) or "none"
        raise Refused(f"{record.name(seat) or 'Every seat'} is taken. Free seats: {names}.")
    else:
        seat = seat or free[0]
    if member.role != "watcher":
        member = record.add("watcher", member.confirmed)
    member.role, member.seat, member.preferences = "player", seat, preferences
    welcome(game, member)
