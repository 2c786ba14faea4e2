"""What the hosted page needs from the judge that serves it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ...engine import Figure
from ...judge import api
from ...judge.updates import Outcome


@dataclass(frozen=True)
class Site:
    """The page knows no mail, so the daemon hands it whatever has to do with letters and pictures."""

    host: api.Host
    send_link: Callable[[api.Transaction, str], object]
    """Mails a sign-in link, if that address may have one."""
    hear: Callable[[api.Transaction, api.Author, api.Message], Outcome]
    """Submits a message within its author's limits."""
    wake: Callable[[], None]
    """Has the letters that were queued drawn and sent now."""
    draw: Callable[[Figure], bytes]
    """Gives a map as a PNG. It is drawn in another process, so that no mail waits for it."""
    mark: str
    """What /health says."""

    @contextmanager
    def changing(self) -> Iterator[api.Transaction]:
        with api.time_limit(), api.transaction(self.host) as transaction:
            yield transaction
        self.wake()
