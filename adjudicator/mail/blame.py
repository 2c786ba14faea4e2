"""Whom a mail server's refusal is about, whether it came at once or in a later notice.

No list of phrases is complete, so only the recipient's faults must be recognised: any other refusal
keeps its letter. The account's faults are listed to name them, and to overrule a recipient's code.
"""

import re

from ..engine.regex import regex

_ADDRESS = regex(r"(?<![\w.+'=-])[\w.+'=-]{1,100}+@[\w.-]{1,255}+")
_STATUS = regex(r"(?<![\w.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")  # RFC 3463
_ACCOUNT_FAULTS = {
    "the server is closing the connection": r"^421",
    "it wants a valid login": r"^53[0458]|\b[45]\.7\.[89]\b|authentication (is )?required",
    "the account's sending quota or rate limit is reached": (
        r"\b[45]\.(4\.5|1\.90|7\.23\d)\b|(sending|submission|daily|hourly|rate|relay).?(limit|quota)"
        r"|limit for sending|too many (messages|e?mails)|submission\.exception:\w{0,40}quota"
    ),
    "the provider has blocked the account": r"outbound.?spam|\b5\.7\.70[58]\b",
    "it does not accept the sender": (
        r"\b[45]\.(1\.[78]|7\.60)\b|send ?as ?denied|sender (address )?(rejected|refused|verify)"
    ),
    "it does not relay for this account": r"relay(ing)? (access )?(denied|not)|unable to relay|client host",
}
_DOUBT = regex(
    r"storedrv\.submission|\bspam|bl[oa]ck ?list|\bblocked|\bbanned|reputation|\b(dmarc|spf|dkim)\b"
    r"|your (account|mailbox|quota|ip)\b|\bsender('s)? (address|account|mailbox|domain|quota|unknown)"
    r"|(unknown|invalid) sender|\bmail from ?:"
)
_NO_SUCH_STATUS = regex(r"[45]\.(1\.(1|2|3|6|10)|2\.1|4\.[47])")
_WHO = r"(user|recipient|mailbox|address|account|domain|host)"
_NO_SUCH = regex(
    rf"(unknown|invalid|no such|no valid|non-?existent|unroute?able|bad destination) (e-?mail )?{_WHO}"
    rf"|{_WHO}( name)? (is |was |has been )?(unknown|not (found|known|recogni[sz]ed)|does ?n.t exist"
    r"|(could|was) ?n.t (be )?found|no longer)|(mailbox|recipient) (is )?(unavailable|disabled|inactive)"
    r"|no mailbox here|user doesn.t have a|you tried to reach (does not exist|is disabled)|gr[ae]ylist"
    r"|5\.4\.1 recipient address rejected|retry time(out)? exceeded"
    r"|group you tried to contact|permission to post|not (a member of|subscribed to) th"
)
_FULL = regex(
    r"\b[45]\.2\.2\b|(mailbox|mailfolder|inbox) (is )?full"
    r"|(user|recipient|mailbox|you tried to reach) is over (disk )?quota"
)


def _plain(reply: str) -> str:
    """An address may spell anything."""
    return " ".join(_ADDRESS.sub("", reply).lower().split())


def status_in(reply: str) -> str:
    """As in "5.1.1"; empty if it gives none."""
    return found[0] if (found := _STATUS.search(reply)) else ""


def account_fault(reply: str) -> str:
    """What is wrong with the judge's own account, if the reply is one that is known to say so."""
    words = _plain(reply)
    return next((fault for fault, pattern in _ACCOUNT_FAULTS.items() if re.search(pattern, words)), "")


def is_about_recipient(reply: str, *, may_be_our_mailbox: bool = False) -> bool:
    """Does it plainly say that this one address takes no mail?

    A provider that keeps a copy of what is sent may mean the judge's own mailbox by "mailbox full".
    """
    words = _plain(reply)
    if account_fault(reply) or _DOUBT.search(words):
        return False
    if any(map(_NO_SUCH_STATUS.fullmatch, _STATUS.findall(words))) or _NO_SUCH.search(words):
        return True
    return not may_be_our_mailbox and bool(_FULL.search(words))
