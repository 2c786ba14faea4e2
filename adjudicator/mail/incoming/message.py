"""One mail as the judge sees it."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from email.message import Message

from ..aliases import ids_behind
from . import automatic, headers, mime
from .automatic import Bounce
from .limits import PastLimit
from .lines import SEAM, Line, visible
from .parts import Contents, File
from .passwords import WIPED

_LIST_HEADERS = ("list-id", "list-post", "mailing-list", "x-mailing-list", "x-beenthere", "x-ml-name")
_FOLDED_IN = re.compile(r"(.+)=(?:40)?([\w-]+(?:\.[\w-]+)+)@[^@]+|(.+)@(.+)\.invalid")
"""An author's address inside a list's: `ann=example.org@groups.io`, or `ann@example.org.invalid`."""


@dataclass(frozen=True)
class Mail:
    """A mail's headers, text and files, decoded."""

    sender: str
    """From's bare address in lower case; empty unless exactly one can be read."""
    recipients: tuple[str, ...]
    delivered_to: tuple[str, ...]
    """Where the servers delivered it: plus tags survive here."""
    reply_to: tuple[str, ...]
    """Only for finding the author of a post whose From a list rewrote."""
    original_senders: tuple[str, ...]
    """Whom a list says that it had the post from. That is no proof."""
    subject: str
    message_id: str
    references: tuple[str, ...]
    """In-Reply-To first, then References, newest first."""
    date: datetime | None
    automatic: bool
    """It has some sign of coming from a machine."""
    only_suspected: bool
    """Its only signs are ones that a person's mail can have too: a subject, or a forwarder's mark."""
    ours: bool
    bounce: Bounce | None
    returned: tuple[str, ...]
    """If it is from a list or a machine, the ids of the mail that it attaches, quotes or replies to."""
    list_id: str
    authentication: tuple[str, ...]
    full_text: str = field(default="", repr=False)
    """All of its text, quotes included."""
    unread: tuple[str, ...] = ()
    """A sentence for each part that may hold orders and could not be read."""
    refusal: str = ""
    """If it is past a limit: which, and what to do. It then has headers and no text."""
    texts: tuple[tuple[Line, ...], ...] = field(default=(), repr=False)
    """The body, then each text file attached."""
    files: tuple[File, ...] = ()
    """What its author attached or pasted in, other than text files."""
    text_files: tuple[File, ...] = ()
    has_small_picture: bool = False
    """A picture was left out that is probably a logo, but may not be."""
    had_password: bool = False
    """A password for another judge was taken out before it was stored."""

    def with_texts_as_files(self) -> "Mail":
        return replace(self, texts=self.texts[:1], files=(*self.files, *self.text_files), text_files=())


def read(raw: bytes) -> Mail:
    """Reads any bytes as a mail. Never raises."""
    try:
        outer = mime.parse(raw)
        post = _wrapped_post(outer) or outer
        contents = Contents(post)
    except PastLimit as limit:
        return replace(_envelope(mime.parse_headers(raw), ""), refusal=str(limit))
    texts = (tuple(contents.body), *map(tuple, contents.files))
    shown = [">" * min(line.depth, 9) + line.text for text in texts for line in text if line != SEAM]
    mail = _envelope(outer, "\n".join(shown + contents.other_text))
    if post is not outer:
        inner = _envelope(post, mail.full_text)
        mail = replace(
            inner,
            recipients=tuple(dict.fromkeys(inner.recipients + mail.recipients)),
            automatic=mail.automatic or inner.automatic,
            only_suspected=inner.only_suspected and (mail.only_suspected or not mail.automatic),
            ours=mail.ours or inner.ours,
            list_id=mail.list_id,
            # Only the outer headers passed through the host's server.
            delivered_to=mail.delivered_to,
            authentication=mail.authentication,
        )
    return replace(
        mail,
        texts=texts,
        unread=tuple(contents.unread),
        files=tuple(contents.attached),
        text_files=tuple(contents.text_files),
        has_small_picture=contents.has_small_picture,
        had_password=WIPED in outer,
    )


def _envelope(message: Message, text: str) -> Mail:
    senders = headers.addresses(message, "from")
    message_id, parents = _ids(message)
    ours, list_id = "x-adjudicator" in message, _list_id(message)
    proved, suspected = ours or automatic.is_proved(message), automatic.is_suspected(message)
    return Mail(
        sender=senders[0] if len(senders) == 1 else "",
        recipients=headers.addresses(message, "to", "cc"),
        delivered_to=headers.addresses(message, "delivered-to", "x-original-to", "envelope-to"),
        reply_to=headers.addresses(message, "reply-to"),
        original_senders=_original_senders(message, senders),
        subject=visible(headers.words(headers.first(message, "subject"))),
        message_id=message_id,
        references=parents,
        date=headers.date(message),
        automatic=proved or suspected,
        only_suspected=suspected and not proved,
        ours=ours,
        bounce=automatic.bounce(message, text),
        returned=automatic.returned_ids(message, text) if list_id or proved else (),
        list_id=list_id,
        authentication=tuple(headers.values(message, "authentication-results")),
        full_text=text,
    )


def _ids(message: Message) -> tuple[str, tuple[str, ...]]:
    """Its own id and its ancestors', with a letter of ours under the id that we gave it."""
    written = headers.first(message, "message-id")
    own = next(iter(headers.message_ids(written)), written[:900])
    chain = headers.message_ids(" ".join(headers.values(message, "references")))
    parents = list(dict.fromkeys([*headers.message_ids(headers.first(message, "in-reply-to")), *chain[::-1]]))
    if "x-adjudicator" in message:
        own = next(iter(ids_behind("".join(chain[-1:]))), own)
    else:
        parents[:0] = ids_behind("".join(parents[1:2]))  # A letter's alias comes just before its id.
    return own, tuple(each for each in dict.fromkeys(parents) if not ids_behind(each))


def _original_senders(message: Message, senders: tuple[str, ...]) -> tuple[str, ...]:
    folded = (found for sender in senders[:1] if (found := _FOLDED_IN.fullmatch(sender)))
    named = headers.addresses(message, "x-original-from", "x-original-sender")
    return (*("@".join(filter(None, found.groups())) for found in folded), *named)


def _list_id(message: Message) -> str:
    value = next(filter(None, headers.values(message, *_LIST_HEADERS)), "")
    return (value.rpartition("<")[2].partition(">")[0].removeprefix("mailto:") or value).lower()


def _wrapped_post(outer: Message) -> Message | None:
    """The post inside Mailman's DMARC wrapper: from the list, with the author in Reply-To or Cc."""
    if not _list_id(outer):
        return None
    parts = mime.children(outer) if outer.get_content_type() == "multipart/mixed" else [outer]
    posts = [
        post for part in parts if part.get_content_type() == "message/rfc822" for post in mime.children(part)
    ]
    if len(posts) != 1:
        return None
    # A member who forwards a mail to the list has his own From, or is the one in Reply-To.
    posting = headers.first(outer, "list-post").lower()
    own = {*headers.addresses(outer, "to", "x-beenthere"), posting.partition("mailto:")[2].partition(">")[0]}
    authors = set(headers.addresses(posts[0], "from"))
    from_list = own.intersection(headers.addresses(outer, "from"))
    return (
        posts[0] if from_list and authors.intersection(headers.addresses(outer, "reply-to", "cc")) else None
    )
