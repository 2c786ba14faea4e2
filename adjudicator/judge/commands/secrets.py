"""Secrets: committing to a text or a file now, and revealing it, or some lines of it, later."""

import re
import secrets
from collections.abc import Iterator, Mapping, Sequence

from ...audit.secrets import Tree, texts_of
from ...engine import Refused, Seat, fold, listing
from ...engine.events import Audience
from ...engine.grammar.words import slip, suggest
from ..game.events import SecretHeld, SecretKept, SecretRevealed, SecretShown
from ..game.hosted import HostedGame
from .base import Command, Found, Request, Unclear, plain_line
from .cards import acting_seat
from .contacts import names_in
from .context import Context

MOST_LINES, MOST_SECRETS = 500, 200
"""The lines of one secret, and the secrets of one seat."""

_NAME = r"(?P<name>\w[\w'-]{0,29}(?: [\w'-]{1,29}){0,2}?)"
_NUMBERS = r"\d{1,4}(?:(?: ?[-–,] ?|,? and | to (?=\d))\d{1,4})*"
_OF = r"(?:my |the )?(?:secret )?"
_MENTION = re.compile(r"(?:(?:i|we) )?reveal(?:ing)?:? (?P<what>.+)", re.I)
_SMALL_WORDS = {"a", "the", "my", "our", "at", "in", "on"}


def _held(game: HostedGame, seat: Seat | None) -> Iterator[SecretHeld]:
    """The seat's own, and after the game's end everyone's."""
    for entry in game.ledger.entries(seat):
        if entry.get("event") == "SecretHeld" and not entry.get("step"):
            yield SecretHeld(**entry["data"])


def _tree(secret: SecretHeld) -> Tree:
    return Tree(secret.seed, texts_of(secret.lines, [file.model_dump() for file in secret.files]))


def _refuse_if_among_moves(request: Request, name: str, lines: Sequence[str]) -> None:
    """A secret cannot be withdrawn, so it must not swallow a move that stands below it."""
    agenda = request.game.agenda(request.agenda_id)
    seat = acting_seat(request)
    if agenda and any(ask and ask.text for ask in (agenda.asks().get(seat), *agenda.coming(seat))):
        raise Unclear(
            "The lines below it may be more of the secret, or your move, so none of them was taken.",
            [
                "\n".join([f"secret {name}", *lines, "done"]),
                "\n".join([f"secret {name}", lines[0], "done", *lines[1:], "done"]),
            ],
        )


def commit(request: Request) -> None:
    game, seat = request.game, acting_seat(request)
    request.require_unfinished()
    names = game.record.secrets.setdefault(seat, [])
    name = fold(request.words["name"]) or f"secret {len(names) + 1}"
    lines = [line for line in (request.words["text"], *request.block) if line]
    if request.words["text"] and not request.words["name"]:
        raise Unclear(
            "A secret needs a name, so nothing was kept.", [f"secret note: {request.words['text']}"]
        )
    if request.words["text"] and any(request.block):
        _refuse_if_among_moves(request, name, lines)
    if name in names:
        raise Refused(
            f'You have a secret called "{name}", and it cannot be changed. To commit to another, begin with '
            f'"secret {name.split()[0]} {len(names) + 1}".'
        )
    if not (lines or request.files) or len(lines) > MOST_LINES:
        raise Refused(
            f'A secret is a file, or 1 to {MOST_LINES} lines below the command and a last line "done".'
        )
    if len(names) == MOST_SECRETS:
        raise Refused(f"A seat may commit to {MOST_SECRETS} secrets in a game.")
    names.append(name)
    held = SecretHeld(seat=seat, name=name, seed=secrets.token_hex(32), lines=lines, files=request.files)
    game.log.announce(SecretKept(by=request.by, seat=seat, name=name, digest=_tree(held).digest))
    game.log.announce(held, (seat,))
    request.say("acknowledged")


def _named(request: Request, seat: Seat) -> SecretHeld:
    own = {each.name: each for each in _held(request.game, seat) if each.seat == seat}
    typed = fold(request.words["name"])
    if typed in ("", "secret", "all") and typed not in own and len(own) == 1:
        return next(iter(own.values()))
    if secret := own.get(typed) or own.get(f"secret {typed}"):
        return secret
    cause = f'You have no secret called "{typed}".' if typed not in ("", "secret") else "Say which secret."
    raise Refused(f"{cause} {suggest(typed, list(own))}")


def _numbered(typed: str, secret: SecretHeld) -> list[int]:
    count, places = len(secret.lines) + len(secret.files), list[int]()
    for first, last in re.findall(r"(\d+)(?:(?: ?[-–] ?| to )(\d+))?", typed):
        if not 1 <= int(first) <= int(last or first) <= count:
            raise Refused(f'"{secret.name}" has lines 1 to {count}. "secrets" lists them.')
        places += range(int(first) - 1, int(last or first))
    return sorted(set(places))


def _matching(request: Request, typed: str, secret: SecretHeld) -> list[int]:
    """A whole line is revealed, so a part of one is only offered."""
    texts, wanted = [fold(text) for text in (*secret.lines, *(f.name for f in secret.files))], fold(typed)
    if exact := [
        at for at, text in enumerate(texts) if text.rstrip(".! ") == wanted.strip('"').rstrip(".! ")
    ]:
        return exact[:1]
    to = f" to {request.words['to']}" if request.words["to"] else ""
    near = [at for at, text in enumerate(texts) if wanted in text][:5]
    shown = "; ".join(f'line {at + 1} is "{texts[at][:80]}"' for at in near)
    raise Unclear(
        f"No line of {secret.name} is just that, so nothing was revealed. "
        + (f"But {shown}." if near else '"secrets" lists its lines.'),
        [f"reveal line {at + 1} of {secret.name}{to}" for at in near],
    )


def _audience(request: Request, seat: Seat) -> Audience:
    if fold(request.words["to"]) in ("", "all", "everyone"):
        return None
    if request.game.record.terms.press in ("none", "anonymous"):
        raise Refused("That would be private press in your own name, which this game does not allow.")
    return tuple(dict.fromkeys([seat, *map(request.seat_named, names_in([request.words["to"]]))]))


def _part(secret: SecretHeld, places: Sequence[int]) -> dict[str, object]:
    tree, count = _tree(secret), len(secret.lines)
    return {
        "lines": [secret.lines[at] for at in places if at < count],
        "files": [secret.files[at - count] for at in places if at >= count],
        "proofs": [tree.proof(at) for at in places],
        "seed": "",
    }


def _repeats(game: HostedGame, event: SecretRevealed, to: Audience) -> bool:
    """Have all its readers been shown one of these lines before? A line's salt is its own."""
    salts = {proof[0] for proof in event.proofs}
    return any(
        proof[0] in salts
        for entry in (game.ledger.entries(event.seat) if salts else ())
        if entry.get("event") == "SecretRevealed" and not entry.get("step")
        if "to" not in entry or (to is not None and set(to) <= set(entry["to"]))
        for proof in entry["data"]["proofs"]
    )


def reveal(request: Request) -> None:
    game, seat, words = request.game, acting_seat(request), request.words
    request.require_unfinished()
    secret, to = _named(request, seat), _audience(request, seat)
    shown = secret.model_dump()
    if numbers := words["lines"] or words["after"]:
        shown |= _part(secret, _numbered(numbers, secret))
    elif words["text"]:
        shown |= _part(secret, _matching(request, words["text"], secret))
    event = SecretRevealed.model_validate({**shown, "by": request.by})
    event = event.model_copy(update={"repeats": _repeats(game, event, to)})
    request.budget.spend("text", sum(map(len, event.lines)) + 100 * len(event.proofs))
    if to is not None:
        others = [each for each in to if each != seat]
        game.log.announce(
            SecretShown(by=request.by, name=secret.name, seen_by=others, is_whole=bool(event.seed))
        )
    game.log.announce(event, to)
    request.say("acknowledged")


def list_secrets(request: Request) -> None:
    game = request.game
    request.say(
        "secret_list", own=list(_held(game, request.seat)), names=game.record.secrets, seat=request.seat
    )


def _names_a_secret(game: HostedGame, words: Mapping[str, str]) -> bool:
    """`reveal 4-6-7 in H5` among a player's moves is no command, but a misspelt secret is."""
    typed, names = fold(words["name"]), [name for each in game.record.secrets.values() for name in each]
    is_plain = words["lines"] or words["after"] or typed == "secret"
    return bool(is_plain or any(slip(typed, name.removeprefix("secret ")) is not None for name in names))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text))) - _SMALL_WORDS


def mentioned_in(line: str, context: Context) -> Found | None:
    """A line that only repeats words of a secret proves nothing, and its author is told so."""
    game, seat = context.game, context.seat
    if not (game and seat and game.record.secrets.get(seat)):
        return None
    if not ((found := _MENTION.fullmatch(plain_line(line)[:1000])) and (said := _words(found["what"]))):
        return None
    offers = [
        f'"reveal line {number} of {secret.name}" for "{text[:80]}"'
        for secret in _held(game, seat)
        if secret.seat == seat
        for number, text in enumerate(secret.lines, 1)
        if said <= _words(text)
    ]
    if not offers or context.is_typed_order(line):
        return None
    cause = f"This names no secret, so none was revealed. Send the line {listing(offers[:5], 'or')}."
    return Found(REVEAL, line, None, refusal=cause, stays=True)


SECRET = Command(
    "secret NAME",
    'Commit to the lines below, up to "done", or to an attached file. Others see only its name.',
    rf"(?:commit(?: to)?(?: an?| my)? )?secret(?: {_NAME})?(?: ?:(?P<text>.*))?",
    commit,
    trigger=r"(?:my |our )?(?:secret\b[^:]*:$|secret set-? ?up)|commit(?: to)?(?: an?| my)? secret",
    block="secret",
)
REVEAL = Command(
    "reveal [line NUMBER of] NAME [to SEAT]",
    "Publish one of your secrets, or some lines of it, with the proof that it is unchanged.",
    rf"(?:i )?reveal(?: lines? (?P<lines>{_NUMBERS})(?: (?:of|from|in)(?= ))?)?(?: {_OF}(?!to ){_NAME})?"
    rf"(?:,? lines? (?P<after>{_NUMBERS}))?(?: to (?P<to>[^:]+?))?(?: ?: ?(?P<text>.+))?",
    reveal,
    trigger=r"reveal (?:lines? \d|(?:my |the )?secret\b)",
    when=_names_a_secret,
    throws=True,
    may_hide=True,
)
COMMANDS = (
    Command(
        "secrets",
        "Your secrets with their lines numbered, and the names of everyone's.",
        r"(?:list |show )?(?:my )?secrets\??",
        list_secrets,
        reads=True,
    ),
    SECRET,
    REVEAL,
)
