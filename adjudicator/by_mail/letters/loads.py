"""Sharing a letter's files out among as few mails as servers will take."""

from ...judge import api
from ...judge.updates import Attachment, Update


def in_loads(game: api.HostedGame, member: api.Member, update: Update) -> list[list[Attachment]]:
    """The files for the letter itself, and then those for each mail that follows it.

    A reader gets the news's files in a separate mail: its address may be a list's, with a size limit.
    """
    sent = [api.load_file(game, file) for file in api.files_in(update.news)]
    loads: list[list[Attachment]] = [[], []] if member.role == "reader" and sent else [[]]
    for file in dict.fromkeys([*update.attachments, *sent]):
        if loads[-1] and sum(len(each.data) for each in (*loads[-1], file)) > api.MOST_BYTES:
            loads.append([])
        loads[-1].append(file)
    return loads
