"""Tells bounces and auto-replies from human mail, and finds what a bounce is about."""

import re
from dataclasses import dataclass, field
from email.message import Message

from ...engine.regex import regex
from ..aliases import ids_behind
from . import headers, mime
from .charsets import decode


@dataclass(frozen=True)
class Bounce:
    """A server's notice that a mail did not arrive, or has not yet."""

    failed: tuple[str, ...]
    message_ids: tuple[str, ...]
    permanent: bool
    """The server has given up."""
    reason: str = field(default="", compare=False, repr=False)
    """The status and the server's words, which may quote the mail."""


_DAEMON = regex(r"(?:^|[<\s\"])(?:mail(?:er)?[-_. ]?daemon|post[-_]?master)(?:[@>]|$)", re.I)
_NO_REPLY = regex(r"(?:do[-_.]?not|no)[-_.]?reply@")
_FAILURE_SUBJECT = regex(
    r"undeliver(?:able|ed)\b|returned mail\b|failure notice"
    r"|(?:mail )?delivery (?:status|fail|has failed)",
    re.I,
)
_AWAY_SUBJECT = regex(r"out of (?:the )?office[\w ]{0,12} ?:", re.I)
# No person opens a subject with "Automatic reply:", or puts "Out of office:" before our own [subject].
_RESPONDER_SUBJECT = regex(
    r"(?:out of (?:the )?office )?auto(?:matic|mated)?[- ]?(?:reply|response) ?:"
    rf"|{_AWAY_SUBJECT.pattern}.*\[",
    re.I,
)
_FORWARDERS = ("resent-from", "resent-sender", "resent-to", "x-forwarded-to", "x-sieve-redirected-from")
_MARKS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-mail-autoreply")
_DELAY = regex(
    r"\bdelay|will (?:be )?retr|(?:keep|continue|still) (?:trying|to try|being retried)"
    r"|warning (?:message )?only|not yet been delivered",
    re.I,
)
_ADDRESS = regex(r"(?<![\w.+'=-])[\w.+'=-]{1,100}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,10}")
_RETURNED = regex(r"^[> \t]*+(?:received|return-path|message-id|from|dkim-signature):", re.I | re.M)
_RETURNED_ID = regex(r"^[> \t]*+message-id:\s{0,20}+(<[^<>\s]{1,900}>)", re.I | re.M)
_ENOUGH = 100_000
_LONGEST_REASON = 4000


def is_proved(message: Message) -> bool:
    """RFC 3834 and its common stand-ins. Precedence: bulk and X-Auto-Response-Suppress are no signs."""
    return (
        (_is_submitted(message) and (not _was_forwarded(message) or _has_machines_subject(message)))
        or message.get_content_type() == "multipart/report"
        or any(value.lower() not in ("no", "false") for value in headers.values(message, *_MARKS))
        or any(
            value.lower() == "auto_reply" for value in headers.values(message, "precedence", "x-precedence")
        )
        or any(not value.strip("<> ") for value in headers.values(message, "return-path")[:1])
        or bool(_RESPONDER_SUBJECT.match(_subject(message)))
        or bool(_NO_REPLY.match("".join(headers.addresses(message, "from")[:1])))
        or _is_from_a_server(message)
    )


def is_suspected(message: Message) -> bool:
    """Whether it has a sign that a person's mail can have too: a subject, or a forwarder's mark."""
    return _is_submitted(message) or _has_machines_subject(message)


def _submitted(message: Message) -> str:
    value = headers.without_comments(headers.first(message, "auto-submitted"))
    return value.partition(";")[0].strip().lower()


def _is_submitted(message: Message) -> bool:
    return _submitted(message) not in ("", "no")


def _was_forwarded(message: Message) -> bool:
    """Whether Auto-Submitted may be a forwarding rule's. No rule says "auto-replied"."""
    passed_on = any(name in message for name in _FORWARDERS)
    return _submitted(message) == "auto-forwarded" or (passed_on and _submitted(message) == "auto-generated")


def _has_machines_subject(message: Message) -> bool:
    subject = _subject(message)
    return bool(_AWAY_SUBJECT.match(subject) or _FAILURE_SUBJECT.match(subject))


def _is_from_a_server(message: Message) -> bool:
    senders = [headers.first(message, "from"), headers.first(message, "return-path")]
    return "x-failed-recipients" in message or any(_DAEMON.search(sender) for sender in senders)


def _subject(message: Message) -> str:
    return headers.words(headers.first(message, "subject"))


def _is_bounce(message: Message) -> bool:
    if message.get_content_type() == "multipart/report":
        return mime.parameter(message, "report-type").lower() not in (
            "feedback-report",
            "disposition-notification",
        )
    return _is_from_a_server(message) or bool(_FAILURE_SUBJECT.match(_subject(message)))


def returned_ids(message: Message, text: str) -> tuple[str, ...]:
    """The ids of the mail that a notice is about: attached, quoted in its `text`, or replied to."""
    ids: list[str] = []
    quoted = [text[:_ENOUGH]]
    for part in message.walk():
        kind = part.get_content_type()
        if kind in ("message/rfc822", "message/global", "message/global-headers"):
            for child in mime.children(part):
                ids += [headers.first(child, "message-id"), *ids_behind(headers.first(child, "references"))]
        elif kind == "text/rfc822-headers":
            quoted.append(decode(mime.content(part)[:_ENOUGH]))
    ids += [found for each in quoted for found in (*_RETURNED_ID.findall(each), *ids_behind(each))]
    ids += [headers.first(message, "in-reply-to"), *ids_behind(headers.first(message, "references"))[-1:]]
    return tuple(dict.fromkeys(found for value in ids for found in headers.message_ids(value)))


def _reports(message: Message) -> dict[str, Message]:
    """What a delivery report (RFC 3464) says of each address."""
    parts = (part for part in message.walk() if part.get_content_type() == "message/delivery-status")
    return {
        address: block
        for part in parts
        for block in mime.children(part)
        # The original is the address that we wrote to; the final one may be where it forwards.
        for address in _ADDRESS.findall(
            headers.first(block, "original-recipient", "final-recipient").lower()
        )[:1]
    }


def bounce(message: Message, text: str) -> Bounce | None:
    """What failed and why, by the delivery report or else by the notice's `text`."""
    if not _is_bounce(message):
        return None
    message_ids = returned_ids(message, text)
    # The returned letter below the notice names other addresses, and may speak of delays.
    notice = _RETURNED.split(text[:_ENOUGH], maxsplit=1)[0]
    if reports := _reports(message):
        actions = {
            each: headers.first(block, "action").lower() or "failed" for each, block in reports.items()
        }
        failed = tuple(address for address, action in actions.items() if action.startswith("fail"))
        delayed = tuple(address for address, action in actions.items() if action.startswith("delay"))
        if not (named := failed or delayed):
            return None
        status, words = (headers.first(reports[named[0]], name) for name in ("status", "diagnostic-code"))
        return Bounce(
            named, message_ids, bool(failed), f"Status {status} {words or notice}"[:_LONGEST_REASON]
        )
    others = {
        *headers.addresses(message, "from", "to"),
        *(found.strip("<>").lower() for found in message_ids),
    }
    named_in_text = (address for address in _ADDRESS.findall(notice.lower()) if address not in others)
    failed = headers.addresses(message, "x-failed-recipients") or tuple(
        dict.fromkeys(address for address in named_in_text if not _DAEMON.search(address))
    )
    permanent = not _DELAY.search(f"{_subject(message)}\n{notice[:2000]}")
    return Bounce(failed, message_ids, permanent, notice[:_LONGEST_REASON])
