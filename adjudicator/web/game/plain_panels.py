"""The panels that every ruleset gets with no code of its own: choices, cards, its form and its orders."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

from pydantic import ValidationError

from ...engine import Action, Ask, Condition, FreeText, Order, Refused, Ruleset, Seat, Standing, State, Words
from ...engine.grammar import patterns
from ...engine.grammar.printing import usage
from ...engine.model import complaint
from ...engine.page import Field, Form, Line, Number, Option, Panel, Select, Text, Tick

ALL_ORDERS = "All orders"
_NONE = {"": "(none)"}


def choices_panel(choices: Sequence[Order], echo: Callable[[Order], str]) -> Panel:
    return Panel("Choose one", options=[Option(echo(choice), [choice]) for choice in choices])


def cards_panels(view: State, seat: Seat) -> list[Panel]:
    """One for each deck of which the seat holds cards."""
    return [
        Panel(
            f"Your cards from {name}",
            options=[
                Option(
                    card,
                    cost=f"×{count}" if count > 1 else "",
                    then=partial(_card_panel, view, seat, name, card),
                )
                for card, count in Counter(hand).items()
            ],
        )
        for name, deck in view.card_decks.items()
        if (hand := deck.hand(seat))
    ]


def _card_panel(view: State, seat: Seat, deck: str, card: str) -> Panel:
    named = f"{card} from {deck}"
    lines = {
        "Play": f"play {named}",
        "Play and remove": f"play and remove {named}",
        "Discard": f"discard {named}",
        "Discard face down": f"discard {named} face down",
    }
    lines |= {
        f"Give to {names[0]}": f"give {named} to {names[0]}"
        for each, names in view.seats.items()
        if each != seat
    }
    return Panel(card, options=[Option(label, [line]) for label, line in lines.items()])


def form_panel(ask: Ask) -> Panel | None:
    """As in a quoted letter, a line counts only if it is changed, or stands below `Ask.STANDS`."""
    form = list(ask.form)
    if not form and not ask.text:
        return None
    idle = {line.strip() for line in (form[: form.index(Ask.STANDS)] if Ask.STANDS in form else form)}

    def write(values: Mapping[str, Any]) -> list[Line]:
        lines = [line.strip() for line in values["form"].splitlines()]
        if not (written := [line for line in lines if line and line not in idle and line[0] != "#"]):
            raise Refused("Nothing is filled in yet. Write or change a line first.")
        return list(written)

    label = "Change the lines that you want" if form else "Write it here, one thing to a line"
    return Panel("Your answer", form=Form([Text("form", label, "\n".join(form), long=True)], write))


def orders_panel(ruleset: Ruleset[Any], view: State, seat: Seat, ask: Ask | None) -> Panel | None:
    early = bool(ask and ask.early)
    anytime = (Standing, Condition) if early else (Standing, Action)
    kinds = [*(ask.orders if ask else ()), *(k for k in ruleset.orders_in(view) if issubclass(k, anytime))]
    options = [
        Option(usage(kind), note=kind.help, then=partial(_order_form, kind, view, seat))
        for kind in dict.fromkeys(kinds)
        if kind.help and not issubclass(kind, FreeText) and _slots(kind) is not None
    ]
    return Panel(ALL_ORDERS, options=options) if options else None


def _parts(form: patterns.Form) -> Iterator[patterns.Slot]:
    for part in form:
        if isinstance(part, patterns.Slot):
            yield part
        elif isinstance(part, patterns.Either):
            yield from _parts(part.options[0])


def _single(slot: patterns.Slot) -> patterns.Holds:
    return slot.holds.item if isinstance(slot.holds, patterns.Several) else slot.holds


@cache
def _slots(kind: type[Order]) -> Sequence[patterns.Slot] | None:
    """Those of its first form that a field can fill; `None` if the order needs another."""
    slots = {slot.field: slot for slot in _parts(patterns.forms(kind)[0])}
    simple = {name: slot for name, slot in slots.items() if not isinstance(_single(slot), patterns.Nested)}
    needed = {name for name, field in kind.model_fields.items() if field.is_required()}
    return list(simple.values()) if needed <= simple.keys() else None


def _field(kind: type[Order], slot: patterns.Slot, view: State, seat: Seat) -> Field:
    declared, label = kind.model_fields[slot.field], slot.field.replace("_", " ").capitalize()
    blank = {} if declared.is_required() else _NONE
    match holds := _single(slot):
        case patterns.Named():
            names = view.names(holds.kind)
            ids = dict.fromkeys([*view.owned(holds.kind, seat), *names])
            return Select(slot.field, label, blank | {each: names[each][0] for each in ids if each in names})
        case Words() if list(holds.spellings) == [True]:
            return Tick(slot.field, holds.spellings[True][0].capitalize())
        case Words():
            return Select(slot.field, label, blank | {said[0]: said[0] for said in holds.spellings.values()})
        case patterns.Number() if isinstance(declared.default, int) or declared.is_required():
            value = None if declared.is_required() else declared.default
            return Number(slot.field, label, -999_999 if holds.signed else 0, 999_999, value)
    return Text(slot.field, label)


def _order_form(kind: type[Order], view: State, seat: Seat) -> Panel:
    slots = _slots(kind) or ()

    def write(values: Mapping[str, Any]) -> list[Line]:
        fields: dict[str, object] = {}
        for slot in (each for each in slots if values[each.field] != ""):
            value, holds = values[slot.field], _single(slot)
            if isinstance(holds, Words) and isinstance(value, str):
                value = next(meant for meant, said in holds.spellings.items() if said[0] == value)
            fields[slot.field] = value if holds is slot.holds else (value,)
        try:
            return [kind.model_validate(fields)]
        except ValidationError as error:
            first = error.errors()[0]
            raise Refused(
                f"{str(next(iter(first['loc']), 'The order')).capitalize()}: {complaint(first)}"
            ) from None

    return Panel(usage(kind), kind.help, form=Form([_field(kind, slot, view, seat) for slot in slots], write))
