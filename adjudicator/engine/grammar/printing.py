"""Printing an order in its first fitting form, and a form as a line of help."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..model import Refused
from .patterns import Either, Fixed, Form, Holds, Named, Number, Several, Slot, Text, forms
from .phrase import Names, Phrase, Words

_OWN = ("echo", "seal")


def _value(holds: Holds, value: Any, names: Names, choose: Callable[[Sequence[str]], str]) -> str:
    match holds:
        case Number():
            return f"{value:+d}" if holds.signed else str(value)
        case Named():
            if str(value) not in (known := names(holds.kind)):
                raise Refused(f'There is no {holds.kind} "{value}" now.')
            return choose(known[str(value)])
        case Words():
            return choose(holds.spellings[value])
        case Text():
            return str(value)
        case Several():
            return holds.by.join(_value(holds.item, item, names, choose) for item in value)
    return write(value, names)


def _form(form: Form, phrase: Phrase, names: Names, needed: set[str]) -> tuple[str, set[str]] | None:
    """The form filled in and the fields that it shows, or `None` if one of its slots is empty."""
    text, shown = "", set[str]()
    for part in form:
        if isinstance(part, Fixed):
            text += part.text
        elif isinstance(part, Slot):
            value = getattr(phrase, part.field)
            if value in (None, (), "") or (
                isinstance(part.holds, Words) and value not in part.holds.spellings
            ):
                return None
            text += _value(part.holds, value, names, partial(phrase.spelling, part.field))
            shown.add(part.field)
        else:
            filled = [each for option in part.options if (each := _form(option, phrase, names, needed))]
            best = max(filled, key=lambda each: len(each[1] & needed), default=None)
            if best and (not part.optional or best[1] & needed):
                text += best[0]
                shown |= best[1]
            elif not part.optional:
                return None
    return text, shown


def _spaced(text: str) -> str:
    return re.sub(r" ([,;:](?: |$))", r"\1", " ".join(text.split()))


def write(phrase: Phrase, names: Names) -> str:
    fields = type(phrase).model_fields
    needed = {name for name, value in phrase if name not in _OWN and value != fields[name].default}
    for form in forms(type(phrase)):
        filled = _form(form, phrase, names, needed)
        if filled and needed <= filled[1]:
            return _spaced(filled[0])
    raise TypeError(f"no form of {type(phrase).__name__} shows all of {sorted(needed)}")


def _outline(form: Form) -> str:
    text = ""
    for part in form:
        if isinstance(part, Fixed):
            text += part.text
        elif isinstance(part, Either):
            inner = _outline(part.options[0])
            if not part.optional:
                text += inner
            elif _has_slot(part.options[0]):
                text += inner.replace(inner.strip(), f"[{inner.strip()}]", 1)
        elif isinstance(part.holds, Words) and len(part.holds.spellings) <= 3:
            text += "|".join(spellings[0] for spellings in part.holds.spellings.values())
        else:
            text += part.field.upper().replace("_", "-")
    return text


def _has_slot(form: Form) -> bool:
    return any(
        isinstance(part, Slot) or (isinstance(part, Either) and _has_slot(part.options[0])) for part in form
    )


def usage(kind: type[Phrase]) -> str:
    """The first form with its slots in capitals: `declare war on TARGET`."""
    return _spaced(_outline(forms(kind)[0]))
