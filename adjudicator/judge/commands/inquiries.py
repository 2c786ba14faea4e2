"""Questions that the rules answer from the asker's view: a game's own inquiries, and `odds`."""

import re
from collections.abc import Sequence
from typing import TypeVar

from ...engine import Figure, FreeText, Order, Refused, State
from ...engine.grammar.parsing import exactly
from ...engine.grammar.resembling import anywhere, as_a_whole
from ...engine.grammar.understanding import understand
from ..game.hosted import HostedGame
from .base import Command, Found, Request, plain_line

O = TypeVar("O", bound=Order)  # noqa: E741
_ODDS = re.compile(r"(?:what are (?:the|my|our) )?odds(?:(?: of| for| on| if)?:? (?P<order>.+))?", re.I)


def _question(line: str) -> str:
    return plain_line(line).rstrip("?.! ")


def _orders(text: str, kinds: Sequence[type[O]], view: State, prefix: str = "") -> list[O]:
    found = understand(text, kinds, view.names)
    if isinstance(found, list):
        return found
    examples = [kind.example for kind in ([found.kind] if found.kind else kinds) if kind.example]
    offered = " or ".join(f'"{prefix}{line}"' for line in (found.fixes or examples)[:3])
    advice = f"{'Did you mean' if found.fixes else 'Can you put it like'} {offered}?" if offered else ""
    raise Refused(f"{found.cause or 'The judge cannot read that.'} {advice}".strip())


def inquire(request: Request) -> None:
    agenda = request.game.main()
    view, text = agenda.view(request.seat), _question(request.line)
    for inquiry in _orders(text, agenda.ruleset.inquiries, view):
        parts = list(inquiry.answer(view, request.seat))
        request.budget.spend("pictures", sum(isinstance(part, Figure) for part in parts))
        request.say("answer", question=text, parts=parts)


def odds(request: Request) -> None:
    agenda, seat = request.game.main(), request.seat
    rules, view = agenda.ruleset, agenda.view(seat)
    if not rules.battles:
        raise Refused(f"The judge works out no odds in {rules.title}.")
    if not seat:
        raise Refused("Odds are reckoned from a seat's view, and you hold none.")
    for typed in _orders(request.words["order"], rules.battles, view, "odds "):
        meant = typed.meant(view, seat)
        # Several pieces that one line sends into a battle fight it together.
        for order in meant if len(meant) < 2 else [typed]:
            if isinstance(order, tuple(rules.battles)):
                request.say("answer", question=_question(request.line), parts=rules.odds(view, seat, order))
    request.say("only_odds")


INQUIRY = Command(
    "a question", "One of the game's own questions.", r"(?!)", inquire, reads=True, before_orders=True
)
ODDS = Command(
    "odds ORDER",
    "How a battle would go, as far as you can tell. It orders nothing, and nobody else is told.",
    r"(?!)",
    odds,
    reads=True,
    before_orders=True,
)


def inquiry_in(game: HostedGame, seat: str | None, line: str) -> Found | None:
    """The question in a line. A line that is one of the game's orders is never a question."""
    if not (agenda := game.agenda()):
        return None
    rules, text = agenda.ruleset, _question(line)
    asks_odds = _ODDS.fullmatch(text)
    view = agenda.view(seat)
    inquiries = rules.inquiries_in(view)
    if not (asks_odds or inquiries):
        return None
    names = view.names
    typed = [kind for kind in rules.orders_in(view) if not issubclass(kind, FreeText)]
    if asks_odds:
        order = asks_odds["order"] or ""
        kinds = [*rules.battles, *typed]
        may_be_text = bool(order) and all(
            find(order, kinds, names).evidence < 2 for find in (anywhere, as_a_whole)
        )
        found: Found | None = Found(ODDS, line, {"order": order}, stays=may_be_text)
    else:
        near_inquiry = exactly(text, inquiries, names)
        begun = isinstance(near_inquiry, list) or near_inquiry.evidence
        resembles = begun and as_a_whole(text, inquiries, names).evidence >= 2
        found = Found(INQUIRY, line, {}) if resembles else None
    return None if not found or isinstance(exactly(line, typed, names), list) else found
