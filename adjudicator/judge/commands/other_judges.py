"""The commands of njudge and DPjudge. Each is put into this judge's words, or answered with what to send."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...engine import Refused, fold, listing
from ...engine.grammar.vocabulary import COMMON
from ..game.record import MAIN
from ..host import split_names
from .asides import MODERATOR
from .base import Command, Found, Request, plain_line
from .context import Context

_PRESS = re.compile(
    r"(?P<lead>(?:\w+ )?press(?: \w+)? to (?:all but )?)"
    r"(?P<to>\w+(?:,? (?!gr[ae]y\b|anon)\w+|,\w+)*)(?P<rest>.*)",
    re.I,
)
_NAMED = re.compile(r"^white (?=press|broadcast)|(?<=press) white\b|(?<=broadcast) white\b| white$", re.I)
_FILES = {
    "syntax": "orders",
    "press": "press",
    "deadline": "deadline",
    "deadlines": "deadline",
    "absence": "away",
}
_MOST_SMALL_INITIALS = 3

_FOR_ANYONE = {
    r"set password": "There are no passwords here: each letter has a key, so just reply.",
    r"whois(?: \S+)?": 'The judge gives out nobody\'s address. To reach a player, write "press to SEAT".',
    r"(?-i:LIST|SUMMARY|WHOGAME|STATUS|MAP)(?: full)? [\w.-]+": (
        'To ask about another game, reply "status" to one of its letters.'
    ),
    r"diary (?:list|read|delete)\b.*": "The judge keeps no diary. Keep your notes in your own mail.",
    r"predict|preview": "Orders are sealed even from the moderator, so nothing can be foreseen.",
}
_WITH_TEXT = {
    r"register": 'Nobody needs to register. To write from a second address, send "add address ADDRESS".',
    r"diary(?: record)?": "The judge keeps no diary. Keep your notes in your own mail.",
    r"postal press": 'Press is not kept for a report. To publish it now, begin with "broadcast".',
    r"official(?: press)?": 'Begin with "broadcast". One from the moderator is marked as such.',
}
_FOR_THE_MODERATOR = {
    r"(?:process|rollforward)(?: [sfw]\d{4}[mrab])?": "force {call}",
    r"rollback(?: \d{1,2}| [sfw]\d{4}[mrab])?|unstart": "rewind to CALL-NUMBER",
    r"become \w+": "orders for SEAT",
    r"promote \S+": "appoint ADDRESS",
    r"dummy \w+": "fall back for SEAT",
    r"revive \w+": "wait for SEAT",
    r"set (?:deadline|start) [^=]*\d[^=]*": "extend until DATE",
    r"set grace [^=]+": "set grace = 24h",
    r"set nmr": "set late = fallback",
    r"set no ?nmr": "set late = wait",
    r"set (?:move|retreat|adjust|all)\w* (?:next|delay|grace|min|clock|days)\b.*": "set deadline = 48h",
    r"reveal": "end game",
    r"form|activate": "start game",
}


def _no_such_command(request: Request) -> None:
    raise Refused("That is another judge's command. \"help\" lists this one's.")


_LINE = Command("another judge", "", "(?!)", _no_such_command)
_BLOCK = replace(_LINE, block="message")


def _by_initials(word: str, seats: Mapping[str, Sequence[str]]) -> list[str]:
    """The readers that `G`, `FE` or `GM` stand for; nothing if it is another kind of word."""
    letters = fold(word)
    is_a_word = (
        len(word) > 1 and not word.isupper() and (len(word) > _MOST_SMALL_INITIALS or letters in COMMON)
    )
    if is_a_word or letters in MODERATOR or len(set(letters)) < len(letters):
        return []
    found = [[names[0] for names in seats.values() if fold(names[0])[0] == letter] for letter in letters]
    found = [
        each or (["moderator"] if letter == "m" else []) for letter, each in zip(letters, found, strict=True)
    ]
    return [each[0] for each in found] if all(len(each) == 1 for each in found) else []


def _readers(typed: str, context: Context) -> tuple[str, str]:
    """Their names in full, and any doubt. `GER` may be one seat or three, and is read as the one."""
    assert context.game
    names, doubt = [], ""
    for name in split_names(typed):
        runs = [_by_initials(word, context.game.record.seats) for word in name.split()]
        spelt = [reader for run in runs for reader in run] if all(runs) else []
        if len(spelt) > 1 and (seat := context.seat_named(name)) and name.isupper():
            names.append(one := context.game.record.name(seat))
            doubt = f'The judge read "{name}" as {one} alone, and not as {listing(spelt)}.'
        else:
            names += spelt if spelt and not context.seat_named(name) else [name]
    return (", ".join(names) if names != list(split_names(typed)) else typed), doubt


def in_our_words(line: str, context: Context) -> tuple[str, str]:
    """The line as this judge would have it, and any doubt about whom its press is for."""
    if not re.match(r"(?!get )(?:\w+ )?(?:press|broadcast)\b", plain_line(line), re.I):
        return _command_in_our_words(line, context), ""
    head, colon, message = line.strip().partition(":")
    head, doubt = _NAMED.sub("", head) if not context.seat_named("white") else head, ""
    if press := _PRESS.fullmatch(head):
        readers, doubt = _readers(press["to"], context)
        head = press["lead"] + readers + press["rest"]
    return head + colon + message, doubt


def _command_in_our_words(line: str, context: Context) -> str:
    assert context.game
    text, game = plain_line(line), re.escape(context.game.name)
    if not _may_be_a_command(text, context):
        return line
    if found := re.fullmatch(
        rf"(list|whogame|summary|status|history|map)(?: full)?(?: {game})?(?: full)?", text, re.I
    ):
        return found[1] if found[1].lower() in ("history", "map") else "status"
    if (found := re.fullmatch(r"get ([\w.]+)", text, re.I)) and (
        text.startswith("GET") or found[1].lower() in _FILES
    ):
        return f"help {_FILES.get(found[1].lower(), '')}".strip()
    if re.fullmatch(rf"resign (?:[a-z]|\w+@){game}", text, re.I):
        return f"resign {context.game.name}"
    return "cancel absence" if re.fullmatch(r"set no ?absence", text, re.I) else line


def _may_be_a_command(text: str, context: Context) -> bool:
    """Among free text, `promote Davout` is a move unless it is written in capitals."""
    return not context.takes_text or text.partition(" ")[0].isupper()


def answered(line: str, context: Context) -> Found | None:
    """A command that this judge has not got in that form."""
    game, text = context.game, plain_line(line).rstrip(".! ")
    if not game or not _may_be_a_command(text, context) or " because " in text:
        return None
    for table, command in ((_FOR_ANYONE, _LINE), (_WITH_TEXT, _BLOCK)):
        for pattern, answer in table.items():
            if re.fullmatch(pattern, text, re.I):
                return Found(command, line, None, refusal=answer)
    for pattern, ours in _FOR_THE_MODERATOR.items():
        is_loud = text.partition(" ")[0].isupper() or not context.seat
        if is_loud and re.fullmatch(pattern, text, re.I):
            usage = ours.format(call=game.calls(MAIN))
            who = "Here the moderator writes" if context.seat else "Here, write"
            return Found(
                _LINE, line, None, refusal=f'{who} "{usage} because REASON". The reason is published.'
            )
    return None
