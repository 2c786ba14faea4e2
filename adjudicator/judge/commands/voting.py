"""Voting for a draw or a concession, in plain words or in njudge's."""

import re
from collections.abc import Mapping

from ...engine import Refused, Seat, fold, listing
from ..game import ballot
from ..game.events import Voted
from ..game.hosted import HostedGame
from ..game.record import Ballot
from ..game.seat_lists import seats_in
from .base import Command, Found, Request, Unclear, plain_line
from .context import Context

_WHO = (
    r"(?:(?:i|we|(?P<who>[^\W\d]+))(?: hereby| also| now| too|(?: would like|['’]d like| want| wish) to)? )?"
)
_A = r"(?:(?:a|the|my|our) )?"
_MANY = r"(?:(?P<ways>\d|two|three|four|five|six|seven)[- ]way )?"
_AMONG = r"(?::? (?:(?:between|among|amongst|of|with) )?(?P<seats>[\w ,&/+'-]+))??"
_THIS_TURN = r"(?:,? (?:now|too|as well|this (?:turn|phase|season)))?"
_VOTES = r"(?:votes?|(?:am |are |is )?voting)"
_FOR = rf"{_VOTES}:?(?: yes)?(?: (?:for|to|on|in favou?r of))?|accepts?|agrees? (?:to|on)|offers?|proposes?"
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_MENTION = re.compile(
    r"\b(?:vot(?:e|es|ing)|accept|agree|offer|propose|happy|settle|call it)\b.{0,40}\b(?:draw|concession)\b"
    r"(?! \d| an? card| from| up| back)|\bdraw vote\b|^set (?:no ?)?(?:draw|conce)",
    re.I,
)


_BARE_VOTE = re.compile(r"(?:(?:i )?vote:? (?:yes|no)|draw)\W*", re.I)
_OF_A_VOTE = re.compile(r"\b(?:vot(?:e|es|ed|ing)|draw|conce(?:de|ssion)|(?:play|fight)(?:ing)? on)\b", re.I)
_GOES_BACK = re.compile(
    r"\b(?:no|not|never|withdraw\w*|retract\w*|cancel\w*|remove|undo|revoke|rescind|reject|ignore|forget"
    r"|disregard|scrap|scratch|drop|delete|back|mind|mistake|against|off)\b|n['’]t\b"
    r"|\b(?:play|fight)(?:ing)? on\W*$",
    re.I,
)


def _voter(request: Request) -> Seat:
    """A moderator who also plays may have replied to either of two letters."""
    me = request.me()
    seats = request.game.record.same_person(me, "player") if me.role == "moderator" else []
    return seats[0].seat if len(seats) == 1 and seats[0].seat else request.my_seat()


def _open_ballot(request: Request) -> tuple[Seat, Ballot]:
    game, seat = request.game, _voter(request)
    if game.record.phase != "playing" or not game.agenda():
        raise Refused("The game is not in play.")
    if game.record.terms.votes == "none":
        raise Refused("This game has no votes. It is played to its end, unless the moderator ends it.")
    if seat not in ballot.survivors(game):
        raise Refused(f"{game.record.name(seat)} is out of the game, and has no vote.")
    if request.words.get("who") and request.seat_named(request.words["who"]) != seat:
        raise Refused(f'You can vote only for {game.record.name(seat)}. To do so, begin with "vote".')
    return seat, ballot.current(game)


def _survivors_named(request: Request, typed: str) -> list[Seat]:
    record, own = request.game.record, _voter(request)
    named = seats_in(re.sub(r"\b(?:me|myself|us)\b", record.name(own), fold(typed)), record.seats)
    if out := [record.name(seat) for seat in named if seat not in ballot.survivors(request.game)]:
        raise Refused(f"{listing(out)} {'is' if len(out) == 1 else 'are'} out of the game.")
    return named


def _cast(request: Request, seat: Seat, votes: Ballot, winners: list[Seat]) -> None:
    game = request.game
    accepted = votes.votes.setdefault(seat, [])
    accepted += [] if winners in accepted else [winners]
    game.record.ballot, missing = votes, ballot.missing(game, votes, winners)
    if not missing:
        ballot.carry(game, votes, winners)
        request.say("acknowledged")
        return
    if game.record.terms.votes == "open":
        game.log.announce(Voted(seat=seat, outcome=ballot.outcome_of(game, winners), missing=missing))
    _say_what_stands(request, accepted)


def _say_what_stands(request: Request, accepted: list[list[Seat]]) -> None:
    game = request.game
    outcomes = [ballot.outcome_of(game, winners) for winners in accepted]
    request.update.unsay("your_votes")
    request.say(
        "your_votes", outcomes=outcomes, turn=game.record.turn, secret=game.record.terms.votes != "open"
    )


def vote_draw(request: Request) -> None:
    game, words = request.game, request.words
    (seat, votes), everyone = _open_ballot(request), ballot.survivors(game)
    is_all = not words["seats"] or re.fullmatch(
        r"all(?: survivors| of us)?|everyone|dias", words["seats"], re.I
    )
    winners = everyone if is_all else _survivors_named(request, words["seats"])
    if not is_all and re.search(r"\bwith\b", request.line, re.I):
        winners = [each for each in everyone if each in (seat, *winners)]
    ways = _NUMBERS.get(words["ways"].lower()) or int(words["ways"] or len(winners))
    if (ways != len(everyone) or winners != everyone) and game.record.terms.draws == "survivors":
        names = listing([game.record.name(each) for each in everyone])
        raise Unclear(f"A draw in this game includes every seat that is still in: {names}.", ["vote draw"])
    if len(winners) < 2 or ways != len(winners):
        raise Refused('Name all who would share the draw, as in "vote draw between SEAT and SEAT".')
    _cast(request, seat, votes, winners)


def concede(request: Request) -> None:
    game = request.game
    seat, votes = _open_ballot(request)
    others = [game.record.name(each) for each in ballot.survivors(game) if each != seat]
    winners = _survivors_named(request, request.words["winner"])
    if len(winners) != 1:
        raise Unclear("A concession names one winner.", [f"concede to {name}" for name in others])
    if winners == [seat]:
        own = game.record.name(seat)
        raise Refused(f'Your own win needs no vote of yours. Each other player writes "concede to {own}".')
    _cast(request, seat, votes, winners)


def withdraw(request: Request) -> None:
    """njudge's `SET NODRAW` and `SET NOCONCEDE` each take back only their own kind."""
    game, what = request.game, fold(plain_line(request.line))
    seat, votes = _open_ballot(request)
    is_njudge = what.startswith("set ")
    keeps_draws, keeps_wins = is_njudge and "conce" in what, is_njudge and "draw" in what
    before = votes.votes.pop(seat, [])
    if kept := [winners for winners in before if (keeps_wins if len(winners) == 1 else keeps_draws)]:
        votes.votes[seat] = kept
    game.record.ballot = votes if votes.votes else None
    if game.record.terms.votes == "open" and not kept:
        game.log.announce(Voted(seat=seat, outcome="", missing=[]))
    _say_what_stands(request, kept)


def standing_votes(game: HostedGame, seat: Seat | None) -> list[str]:
    """What this seat has voted for, and nothing of any other."""
    votes = game.record.ballot.votes.get(seat or "", []) if game.record.ballot else []
    return [ballot.outcome_of(game, winners) for winners in votes]


def remind_of_votes(request: Request) -> None:
    """A mail that says nothing else may be meant to take a vote back."""
    if request.me().role == "player" and (outcomes := standing_votes(request.game, request.seat)):
        request.say("votes_stand", outcomes=outcomes)


def _is_a_vote(game: HostedGame, words: Mapping[str, str]) -> bool:
    """`Davout concedes to Charles` and `accept the draw of the cards` are for the rules."""
    try:
        seats_in(words.get("who", ""), game.record.seats)
        if not re.search(r"\b(?:all|everyone|dias|me|myself|us)\b", words.get("seats", ""), re.I):
            seats_in(words.get("seats", ""), game.record.seats)
    except Refused:
        return False
    return True


DRAW = Command(
    "vote draw",
    'End the game in a draw, if all who are still in vote so this turn. "vote no draw" takes it back.',
    rf"(?:set |{_WHO}(?:{_FOR}) {_A}|yes to {_A}){_MANY}draw(?:\W{{1,2}}yes)?{_AMONG}{_THIS_TURN}",
    vote_draw,
    when=_is_a_vote,
    before_orders=True,
)
NO_DRAW = Command(
    "vote no draw",
    "Take back your votes for a draw or a concession.",
    rf"set no ?(?:draw|concede|concession)|no ?draw|(?:set|vote) draw\W{{1,2}}(?:no|off)|{_WHO}(?:"
    rf"{_VOTES}:? (?:(?:for )?no ?|no (?:to|on) {_A}|against {_A})(?:draw|concede|concession)"
    rf"|{_VOTES} to (?:play on|continue)|(?:rejects?|declines?|refuses?|vetoe?s?) {_A}draw"
    rf"|(?:withdraws?|cancels?|retracts?|takes? back) {_A}(?:(?:draw |concession )?votes?"
    rf"(?: for {_A}(?:draw|concession))?|draw(?: offer)?|concession)){_THIS_TURN}",
    withdraw,
    when=_is_a_vote,
    before_orders=True,
)
COMMANDS = (
    NO_DRAW,
    DRAW,
    Command(
        "concede to SEAT",
        "Let that seat win, if all the others who are still in vote so this turn.",
        rf"(?:set conce(?:de|ssion)(?: to)?|{_WHO}(?:(?:{_VOTES} (?:to )?)?concedes?(?: the game)?(?: to|$)"
        rf"|{_VOTES} (?:for )?{_A}(?:(?:win|victory|solo) (?:for|by)|concession to)))"
        r" ?(?P<winner>(?<= ).+|)",
        concede,
        when=_is_a_vote,
        before_orders=True,
    ),
)


def mentioned_in(line: str, context: Context) -> Found | None:
    """Talk of a draw is no vote, and its author is told so. It may be press or a move, so it stays.

    Talk that may go back on a vote does take it back: a vote can be cast again, but a game ends only once.
    """
    game, text = context.game, plain_line(line)
    if not (game and context.seat):
        return None
    has_voted = context.holds_seat and standing_votes(game, context.seat)
    goes_back = has_voted and _OF_A_VOTE.search(text) and _GOES_BACK.search(text)
    is_bare = _BARE_VOTE.fullmatch(text) and not context.takes_text
    if not (goes_back or is_bare or _MENTION.search(text)) or context.is_order(line):
        return None
    if goes_back:
        return Found(NO_DRAW, line, {}, stays=True)
    cause = 'This was not taken as a vote. A vote needs a line to itself: "vote draw", "vote no draw" or '
    return Found(DRAW, line, None, refusal=f'{cause}"concede to SEAT".', stays=True)
