"""What `doctor` can tell of a provider from the settings, and from the headers of its test mail."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ..by_mail.senders.keys import SHORTEST_KEY, room_for_key
from ..mail.incoming import Mail, verdicts
from . import providers
from .config import Config
from .home import CONFIG


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report."""

    subject: str
    passed: bool
    text: str


def of_provider(config: Config) -> Iterator[Finding]:
    source, sink = config.imap.endpoint, config.smtp.endpoint
    reader = next((each for each in providers.PROVIDERS.values() if each.reads_at(source.host)), None)
    sender = providers.limiting(config.address, sink.host)
    if sender:
        # Only its domain shows that an account has no larger plan.
        is_certain = sender is providers.of_address(config.address) and sender.has_one_plan
        if is_certain and not 0 < config.smtp.per_day <= sender.per_day:
            text = f"With {sender.title}, only {sender.per_day} letters a day go out."
            yield Finding(
                "provider", False, f"{text} Set per_day = {sender.per_day} under [smtp] in {CONFIG}."
            )
        elif sender.caution:
            yield Finding("provider", True, sender.caution)
    if reader and not reader.password_advice and not config.oauth:
        yield Finding(
            "provider", False, f"{reader.title} takes no password, only OAuth2. {reader.oauth_advice}"
        )
    trusted = config.trust_authentication.strip().lower()
    if trusted and reader and trusted != reader.authenticator:
        yield _wrong_name(reader.authenticator)
    if config.plus_addressing and room_for_key(config.address) < SHORTEST_KEY:
        text = "The address is too long to take a reply key, so keys go in the subject."
        yield Finding("plus addressing", True, text)


def of_verdicts(config: Config, mail: Mail) -> Iterator[Finding]:
    """A mail to oneself may go unchecked, so only another name is a fault."""
    trusted, names = config.trust_authentication.strip().lower(), [name for name, _ in verdicts(mail)]
    if trusted and names and not any(fnmatchcase(name, trusted) for name in names):
        yield _wrong_name(names[0])


def _wrong_name(right: str) -> Finding:
    text = f'trust_authentication does not match this server, whose verdicts go by "{right[:100]}".'
    return Finding("authentication", False, text)
