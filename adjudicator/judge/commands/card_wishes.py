"""Reading a line that asks for something to be done with single cards."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...engine import Refused, Seat, fold
from ...engine.cards import Place
from ...engine.catalog import find_seat
from ...engine.regex import regex
from ..game.decks import decks_of
from ..game.hosted import HostedGame
from .card_words import COUNT, Decks, Named, cards_like, count_in, deck_called, every_card, readings
from .contacts import names_in

_AT_RANDOM = regex(
    rf"(?:{COUNT} )?(?:random (?:cards?|chits?)|(?:(?:cards?|chits?) )?(?:at random|randomly))\b", re.I
)
_WHOLE_HAND = regex(r"(?:my |our )?(?:whole |entire )?hand\b|all (?:of )?my cards\b", re.I)
_PHRASE = regex(
    r",? ?(?:(?P<down>face ?down|secretly|in secret)|(?P<up>face up|openly)"
    r"|(?P<out>(?:and|then|and then) remove(?: it| them)?(?: from (?:the game|play))?|from (?:the game|play))"
    r"|(?P<word>from|of|to|into) (?P<what>.+?))"
    r"(?=$|,? (?:from|to|into|face|secretly|in secret|openly|(?:and|then|and then) remove"
    r"|for|as|on|at|against)\b| ?[:(]| [-–—] )",
    re.I,
)
_NOTE = regex(r",? ?(?:(?:for|as|on|at|against) .+|[:(].+|[-–—] .+)", re.I)
_PILE = regex(
    r"(?:the |my )?(?P<before>.*?) ?"
    r"(?:(?P<discards>discards|discard pile)|(?P<removed>removed(?: pile| cards)?))"
    r"(?: of (?P<after>.+))?"
)
_EVERYONE = ("all", "everyone", "everybody")
_AFTER_THE_NAME = regex(r",? (?:from|to|for|as|face ?down|face up|secretly|in secret|openly)\b", re.I)
_OPENLY = regex(r" (?:openly|face up)\b", re.I)
TAKES_A_SEAT = ("give", "show")


@dataclass
class Wish:
    """What a line asks to be done with which cards."""

    verb: str
    named: Named | None = None
    at_random: int = 0
    """With neither this nor `named`, it is the whole hand."""
    deck: str = ""
    source: Place | None = None
    giver: Seat | None = None
    """Another seat, from whose hand a random card comes."""
    to: tuple[Seat, ...] = ()
    to_everyone: bool = False
    face_down: bool = False
    removes: bool = False
    note: str = ""


def read_wish(game: HostedGame, seat: Seat | None, words: Mapping[str, str]) -> Wish | None:
    """`None` unless every word is accounted for."""
    decks, text = decks_of(game), words["rest"]
    if not decks:
        return None
    blank = Wish(words["verb"].lower(), removes=bool(words.get("remove")))
    starts = [(replace(blank, named=each), each.rest) for each in readings(text, decks)]
    if found := _AT_RANDOM.match(text):
        starts.append((replace(blank, at_random=count_in(found["count"] or "")), text[found.end() :]))
    if found := _WHOLE_HAND.match(text):
        starts.append((blank, text[found.end() :]))
    return next(
        (wish for wish, rest in starts if _fill(wish, rest.strip(), game, seat) and _fits(wish)), None
    )


def _fill(wish: Wish, rest: str, game: HostedGame, seat: Seat | None) -> bool:
    while rest and (found := _PHRASE.match(rest)):
        wish.face_down |= bool(found["down"])
        wish.removes |= bool(found["out"])
        if found["word"] and not _fill_place(wish, found["word"].lower(), found["what"], game, seat):
            return False
        rest = rest[found.end() :].strip()
    if rest and wish.verb in ("play", "discard", "remove") and _NOTE.fullmatch(rest):
        wish.note, rest = rest.lstrip(", ")[:200], ""
    return not rest


def _fill_place(wish: Wish, word: str, typed: str, game: HostedGame, seat: Seat | None) -> bool:
    """A deck may be named for its owner, so the verb says which of the two is meant."""
    decks, what = decks_of(game), fold(typed)
    if word in ("to", "into") and wish.verb != "return":
        wish.to_everyone = what in _EVERYONE
        wish.to = _seats(game, typed)
        return wish.to_everyone or bool(wish.to)
    whose = re.sub(r"(?:'s?)? hand$", "", what)
    is_a_hand = whose != what or (wish.verb == "take" and not wish.giver)
    if wish.at_random and is_a_hand and len(givers := _seats(game, whose)) == 1:
        wish.giver = givers[0]
    elif name := deck_called(what, decks, seat):
        wish.deck = name
    elif what in ("hand", "my hand"):
        wish.source = "hand"
    elif pile := _PILE.fullmatch(what):
        wish.source, name = "discards" if pile["discards"] else "removed", pile["before"] or pile["after"]
        wish.deck = (deck_called(name, decks, seat) or "") if name else wish.deck
        return word in ("from", "of") and bool(wish.deck or not name)
    elif wish.at_random and len(givers := _seats(game, whose)) == 1:
        wish.giver = givers[0]
    else:
        return what in ("deck", "the deck", "my deck")
    return True


def _seats(game: HostedGame, typed: str) -> tuple[Seat, ...]:
    try:
        return tuple(dict.fromkeys(find_seat(game.record.seats, name) for name in names_in([typed])))
    except Refused:
        return ()


def _fits(wish: Wish) -> bool:
    """Has it what its verb needs, and nothing that the verb has no use for?"""
    verb = wish.verb
    if (wish.to or wish.to_everyone) and verb not in TAKES_A_SEAT:
        return False
    if (wish.removes and verb not in ("play", "remove", "discard")) or (wish.removes and wish.face_down):
        return False
    if wish.face_down and verb not in ("discard", "return", *TAKES_A_SEAT):
        return False
    if wish.source in ("discards", "removed") and (
        verb not in ("remove", "return", "take") or not wish.named
    ):
        return False
    if verb == "give":
        return len(wish.to) == 1 and not wish.giver
    if verb == "show":
        return bool(wish.to or wish.to_everyone or wish.deck or wish.at_random) and not (
            wish.giver or (wish.face_down and not wish.to)
        )
    if verb == "take":
        return bool(wish.giver or (wish.named and (wish.deck or wish.source) and wish.source != "hand"))
    return not wish.giver or verb == "discard"


def first_words(text: str) -> str:
    """Those that stand where a card's name would."""
    return _AFTER_THE_NAME.split(text)[0]


def resembles_card(text: str, decks: Decks) -> bool:
    if any(not each.are_bare_numbers for each in readings(text, decks)) or _AT_RANDOM.match(text):
        return True
    return bool(cards_like(first_words(text), every_card(decks)))


def is_done_openly(words: Mapping[str, str]) -> bool:
    return bool(_OPENLY.search(words.get("rest", "")))


def is_at_random(words: Mapping[str, str]) -> bool:
    """Such a command names no card, and so its line is no secret."""
    return bool(_AT_RANDOM.match(words.get("rest", "")))
