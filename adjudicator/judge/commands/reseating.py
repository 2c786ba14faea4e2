"""The moderator and the seats: inviting, replacing, letting one fall back, and starting short-handed."""

from collections.abc import Mapping

from ...engine import Refused, Seat, listing
from ...engine.runner import find_bot
from ..game import seating
from ..game.founding import computer_named
from ..game.hosted import HostedGame
from ..game.lobby import invite, inviter, start_as_it_is, vacant
from ..game.record import Member
from .base import Command, Request
from .contacts import names_in
from .context import Context
from .rulings import in_play, publish, ruled
from .standing_in import orders_for


def replace(request: Request) -> None:
    game, record, who = request.game, request.game.record, request.words["who"]
    request.require_unfinished()
    seat, bot = request.seat_named(request.words["seat"]), computer_named(who)
    if bot and game.ruleset:
        find_bot(game.ruleset, bot)
    address = request.private_address(who) if who and not bot else ""
    seating.vacate(game, seat)
    name = record.name(seat)
    publish(
        request, f"gives {name} to {'the computer' if bot else 'a new player'}" if who else f"vacates {name}"
    )
    if bot:
        seating.set_computer(game, seat, bot)
    elif address:
        member = record.add("player", [address], seat, confirmed=request.member is None)
        if member.confirmed:
            seating.welcome(game, member)
        else:
            invite(game, member, address, inviter(record, request.member))


def _seats_named(request: Request, typed: str) -> list[Seat]:
    """One seat's own name may have an "and" in it."""
    if seat := Context(request.game).seat_named(typed):
        return [seat]
    return list(dict.fromkeys(request.seat_named(name) for name in names_in([typed]) or [typed]))


def fall_back(request: Request) -> None:
    game, record = request.game, request.game.record
    in_play(request)
    seats = _seats_named(request, request.words["seat"] or request.words["let"])
    if not {each.seat for each in record.with_role("player")} - {*seats, *record.falling_back}:
        raise Refused('No player would be left to wait for. Use "pause" or "end game".')
    record.falling_back = list(dict.fromkeys([*record.falling_back, *seats]))
    names, each = listing([record.name(seat) for seat in seats]), "each " if len(seats) > 1 else ""
    publish(request, f"lets {names} fall back in every call, {each}until its player writes again")
    for holder in filter(None, map(record.holder, seats)):
        game.update(holder).say("you_fall_back")


def wait_for(request: Request) -> None:
    record, seat = request.game.record, request.seat_named(request.words["seat"])
    if seat not in record.falling_back:
        raise Refused(f"{record.name(seat)} is waited for already.")
    record.falling_back.remove(seat)
    publish(request, f"waits for {record.name(seat)} again")


def invite_member(request: Request) -> None:
    game, record, typed = request.game, request.game.record, request.words["seat"]
    addresses = [request.private_address(each) for each in names_in([request.words["address"]])]
    seat = request.seat_named(typed) if typed else None
    if seat and len(addresses) > 1:
        raise Refused(f"Invite one address to {record.name(seat)}. Its player can add others later.")
    if seat:
        _make_room(request, seat, addresses[0])
    for address in dict.fromkeys(addresses):
        member = record.add("player" if seat else "watcher", [address], seat, confirmed=False)
        invite(game, member, address, inviter(record, request.member))
    request.say("done", text=f"An invitation has gone to {listing(addresses)}.")


def _make_room(request: Request, seat: Seat, address: str) -> None:
    """An invitation to the seat that nobody has accepted gives way to the new one."""
    game, record = request.game, request.game.record
    if record.terms.seating == "bid" and record.phase == "lobby":
        raise Refused(f'The seats here are auctioned. Write just "invite {address}".')
    if (holder := record.holder(seat)) and not holder.confirmed:
        seating.dismiss(game, holder)
    if seat not in vacant(game):
        name = record.name(seat)
        raise Refused(
            f'{name} is not free. To change its player, write "replace {name} with {address} because REASON".'
        )


def _may_fill_a_seat(game: HostedGame, member: Member, words: Mapping[str, str]) -> bool:
    """Once the game has begun a seat has secrets, and a watcher may take over one that is vacant."""
    return game.record.phase == "playing" and bool(words["seat"] or vacant(game))


def appoint(request: Request) -> None:
    game = request.game
    address = request.private_address(request.words["address"])
    member = game.record.add("moderator", [address], confirmed=False)
    invite(game, member, address, inviter(game.record, request.member))
    publish(request, "appoints another moderator")


def start(request: Request) -> None:
    game, record = request.game, request.game.record
    if record.phase != "lobby":
        raise Refused("The game has begun.")
    if record.waits:
        raise Refused("The seats are being shared out, and the game begins as soon as that is done.")
    if record.terms.seating == "bid":
        raise Refused("The auction opens when the game is full.")
    for member in [member for member in record.with_role("player") if not member.confirmed]:
        seating.dismiss(game, member)
    start_as_it_is(game)


COMMANDS = (
    ruled(
        "replace SEAT with ADDRESS",
        'Give a seat to a new player or to "computer". "eject SEAT" leaves it free.',
        r"(?:replace|eject) (?P<seat>.+?)(?: (?:with|by) (?P<who>.+?))?",
        replace,
        moves_seat=lambda game, member, words: not computer_named(words["who"]),
    ),
    ruled(
        "orders for SEAT",
        'Answer for a seat, in the lines below up to "done". Headings answer later calls of the turn.',
        r"orders for (?P<seat>.+?)",
        orders_for,
        "turn",
    ),
    ruled(
        "fall back for SEAT",
        "Let the rules' default stand in for an absent seat, with no wait, until its player writes again.",
        r"(?:fall ?back|let) (?:(?<=back )(?:for )?(?P<seat>.+?)|(?P<let>.+?) fall ?back)(?: until .+?)?",
        fall_back,
    ),
    ruled(
        "wait for SEAT",
        'Undo "fall back for SEAT".',
        r"wait for (?P<seat>.+?)",
        wait_for,
        when=lambda game, words: bool(game.record.falling_back),
    ),
    Command(
        "invite ADDRESS [as SEAT]",
        "Invite someone to a free seat, or to choose between joining and watching.",
        r"invite (?P<address>.*@\S*)(?: as (?P<seat>.+))?",
        invite_member,
        moderator=True,
        moves_seat=_may_fill_a_seat,
    ),
    ruled(
        "appoint ADDRESS",
        "Invite another moderator.",
        r"appoint (?P<address>\S*@\S*)",
        appoint,
        moves_seat=lambda game, member, words: True,
    ),
    Command(
        "start game",
        "Begin with the seats that are filled, if the rules allow so few.",
        r"start(?: the)? game",
        start,
        moderator=True,
    ),
)
