"""Mail that came through a game's list. Discussion is ignored, and the list is never answered."""

from collections.abc import Sequence

from ..judge import api
from ..mail.incoming import Mail, own_lines
from ..store.tables import MailRow
from .fate import HELD, Fate
from .letters.queue import latest, words_of
from .senders.caps import may_chat
from .senders.holding import hold
from .senders.keys import is_current, keys_of


def games_of_list(transaction: api.Transaction, mail: Mail) -> list[api.HostedGame]:
    """The games whose list this mail came through, whether or not the list marks its mail."""
    if not mail.list_id and any(map(transaction.host.policy.is_ours, mail.recipients)):
        return []
    addresses = {*mail.recipients[:20], mail.sender, mail.list_id.replace(".", "@", 1), mail.list_id}
    known = {number for address in addresses for number in api.games_knowing(transaction.db, address)}
    listed = [
        game.row.id
        for game in transaction.peek_at_sound(sorted(known))
        if game.record.list_address in addresses
    ]
    return list(filter(None, map(transaction.open, listed)))


def withdraw_exposed_keys(transaction: api.Transaction, mail: Mail) -> None:
    for key in set(keys_of(transaction.host.vault, mail)):
        game = transaction.open(key.game)
        if game and (member := game.record.member(key.member)) and is_current(game, key, member):
            member.change_keys()
            game.update(member).say("key_exposed")


def hear_post(games: Sequence[api.HostedGame], row: MailRow, mail: Mail) -> Fate:
    tagged = [game for game in games if f"[{game.name}]" in mail.subject.lower()]
    for game in tagged or games:
        record, db = game.record, game.db
        for member in record.with_role("player"):
            if not _authors(mail, record.list_address) & set(member.confirmed):
                continue
            letters = latest(db, game.row.id, 0, 3) + latest(db, game.row.id, member.id, 3)
            lines = own_lines(mail, words_of(game.host, db, letters)).lines
            author = api.Author(game, member, api.MAIN, game.calls(api.MAIN))
            if fate := _weigh(author, row, lines):
                row.game, row.member, row.seat, row.call = game.row.id, member.id, member.seat, author.call
                row.authentication = "list post"
                return fate
    return Fate("list discussion")


def _authors(mail: Mail, list_address: str) -> set[str]:
    """A list that rewrites From moves the author. That is no proof, but neither is From."""
    if mail.original_senders:
        return {mail.sender, *mail.original_senders}
    return {*mail.reply_to, *mail.recipients} if mail.sender == list_address else {mail.sender}


def _weigh(author: api.Author, row: MailRow, lines: Sequence[str]) -> Fate | None:
    """The judge answers a post only if it has whole orders. A line that merely resembles one is talk."""
    game, member, contents = author.game, author.member, api.read(author, lines, steps=10 * api.GLANCE)
    answered = contents.calls_newly_answered
    wanted = answered or contents.has_actions or api.requests_in(lines).asks_for_dice_or_escrow
    if not wanted or not may_chat(member, row.arrived, "list"):
        return None
    if any(ask.sealed for ask in answered):
        game.update(member).say("sealed_on_list")
        return Fate("refused: sealed orders on the list")
    game.update(member).say("held", doubt="list", code=hold(game.host, row), text=lines, sender="")
    return HELD
