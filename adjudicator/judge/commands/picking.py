"""Picking the commands out of a message, each with its own lines. The rest is left for the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ...engine.effort import spend
from ...engine.grammar.words import tidy
from . import blocks
from .asides import held_for_asides
from .base import Found, plain_line
from .blocks import Below
from .context import Context
from .hedges import hedges_above, hedges_below

Read = Callable[[str], Found | None]
_LONGEST = 50_000
_STEPS_A_COMMAND = 100
_ASKING = "It ends with a question mark, so you may only have been asking."


@dataclass
class Picked:
    """A message, parted into commands and the rest."""

    commands: list[Found]
    rest: list[str]
    """Each line keeps its index. A blank stands where a command was."""
    doubtful: list[str] = field(default_factory=list)
    """Orders that stood inside a command's text, and may be meant for the rules."""


def below(lines: Sequence[str], at: int, breaks: Sequence[int], read: Read, context: Context) -> Below:
    stop = min((each for each in breaks if each >= max(at, 1)), default=len(lines))
    return Below(lines[at:], min(stop, len(lines)) - at, read, context)


def tidied(lines: Sequence[str]) -> list[str]:
    return [tidy(line[:_LONGEST]) for line in lines]


def pick_out(typed: Sequence[str], breaks: Sequence[int], read: Read, context: Context) -> Picked:
    lines, picked = tidied(typed), Picked([], list(typed))
    spans: list[tuple[int, int]] = []
    sealed_until = _sealed_text(lines, context)
    at = 0
    while at < len(lines):
        start, at = at, at + 1
        heading, found = _after_heading(lines[start], read, context) if lines[start] else ("", None)
        if not found:
            continue
        spend(_STEPS_A_COMMAND + len(picked.commands))
        is_in_text = found.command.throws and start < sealed_until and any(picked.rest[:start])
        if is_in_text and not (found.stays or found.command.may_hide or heading):
            found, used = _with_its_lines(found, below(lines, at, breaks, read, context))
            found, at = replace(found, stays=True), at + used
        elif not found.stays:
            under = below(lines, at, breaks, read, context)
            under.under_heading = found.command.wordy and any(map(context.names_call, picked.rest[:start]))
            found, used = _with_its_lines(found, under)
            is_prose = found.command.wordy or found.command.reasoned
            if is_prose and not found.command.block and under.ends_at(used):
                used += 0 if any(picked.rest[:start]) else 1  # That `done` may close free text above.
            at += used
            picked.rest[start:at] = [heading, *[""] * (at - start - 1)]
        picked.commands.append(replace(held_for_asides(found, context), row=start))
        spans.append((start, at))
        picked.doubtful += filter(context.is_order, found.left_out)
    rest = tidied(picked.rest)
    picked.commands = [
        _hedged(found, lines, rest, span, context) for found, span in zip(picked.commands, spans, strict=True)
    ]
    return picked


def _after_heading(line: str, read: Read, context: Context) -> tuple[str, Found | None]:
    """A roll or a card may stand on its heading's own line. Gives that heading, if any, and the command."""
    heading, colon, rest = line.partition(": ")
    found = read(rest) if rest and context.has_heading(line) else None
    if found and found.command.throws and not found.stays:
        return heading + colon.strip(), found
    return "", read(line)


def _sealed_text(lines: Sequence[str], context: Context) -> int:
    """Where a text ends that the call seals. A roll inside it is published as a part of it."""
    return next((at for at, line in enumerate(lines) if blocks.is_end(line)), 0) if context.seals_text else 0


def _with_its_lines(found: Found, under: Below) -> tuple[Found, int]:
    command = found.command
    if command.block == "message":
        return blocks.message(found, under)
    if command.block == "secret":
        return blocks.secret(found, under)
    if command.block == "turn":
        return blocks.turn(found, under)
    if command.block:
        return blocks.to_done(found, under)
    if command.follows:
        used = command.follows(found.line, under.lines[: under.stretch])
        used = under.first(under.context.is_for_the_rules, 0, used)
        return replace(found, block=list(under.lines[:used])), used
    return blocks.words(found, under) if command.reasoned or command.wordy else (found, 0)


def _hedged(
    found: Found, lines: Sequence[str], rest: Sequence[str], span: tuple[int, int], context: Context
) -> Found:
    """A command is not carried out if the nearest line on either side is prose that puts it in doubt."""
    if found.command.reads or found.refusal or found.words is None:
        return found
    if plain_line(found.line).endswith("?") and not (found.command.wordy or found.stays):
        if found.command.before_orders:
            return replace(found, refusal=f"{_ASKING} If you do mean it, send it without one.")
        found = replace(found, doubt=_ASKING) if found.command.reasoned else found
    above = next((rest[at] for at in reversed(range(span[0])) if lines[at]), "")
    under = next((rest[at] for at in range(span[1], len(lines)) if lines[at]), "")
    hedge = above if hedges_below(above) else under if hedges_above(under) else ""
    if not hedge or context.is_for_the_rules(hedge):
        return found
    cause = f'"{hedge[:80]}" seems to take it back, or to make it depend on something.'
    if found.command.block == "message":
        return replace(found, doubt=cause)
    return replace(found, refusal=f"{cause} If you do mean it, send it by itself.")
