"""Serving the hosted page in a thread beside the daemon. Only a judge with a `page_url` imports this."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn

from ..by_mail.from_page import hear_page
from ..by_mail.letters.links import send_link
from ..engine import Figure
from ..web.hosted.app import hosted_app
from ..web.hosted.site import Site
from .config import LOOPBACK
from .drawing import Illustrator
from .home import Home
from .page_probe import mark_of

log = logging.getLogger(__name__)
_LAST_REQUESTS, _LONGEST_WAIT, _DRAWER_IDLE = 10, 60, 20
"""In seconds."""
_MOST_CONNECTIONS = 500


class _Maps:
    """Has the casebook's maps drawn by another process, which ends when nobody has wanted one for a while."""

    def __init__(self, home: Home, stop: threading.Event) -> None:
        self._illustrator = Illustrator(home.host, home.cache, stop.is_set)
        self._lock, self._idle = threading.Lock(), threading.Timer(_DRAWER_IDLE, self.close)

    def draw(self, figure: Figure) -> bytes:
        with self._lock:
            self._idle.cancel()
            try:
                return self._illustrator.picture(figure)
            finally:
                self._idle = threading.Timer(_DRAWER_IDLE, self.close)
                self._idle.daemon = True
                self._idle.start()

    def close(self) -> None:
        with self._lock:
            self._idle.cancel()
            self._illustrator.close()


def _listen(home: Home, stop: threading.Event) -> socket.socket | None:
    """Mail is judged all the while. PostgreSQL's workers on one machine share the port."""
    port, shared, wait = home.config.listens_on, not home.host.database.is_sqlite, 0
    while not stop.wait(wait):
        try:
            return socket.create_server((LOOPBACK, port), reuse_port=shared)
        except OSError as error:
            wait = min(wait * 2 or 1, _LONGEST_WAIT)
            advice = "Set another page_port if this lasts."
            log.warning(
                "the page cannot have port %d, trying again in %d s: %s. %s", port, wait, error, advice
            )
    return None


@contextmanager
def serving(home: Home, wake: Callable[[], None]) -> Iterator[None]:
    stop = threading.Event()
    maps = _Maps(home, stop)
    config = uvicorn.Config(
        hosted_app(Site(home.host, send_link, hear_page, wake, maps.draw, mark_of(home.host))),
        # Its log would hold sign-in links, and the words of errors.
        access_log=False,
        log_config=None,
        log_level="critical",
        server_header=False,
        ws="none",
        forwarded_allow_ips=LOOPBACK,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=_LAST_REQUESTS,
    )
    server = uvicorn.Server(config)

    def serve() -> None:
        if listener := _listen(home, stop):
            with listener:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                log.info("serving %s on %s:%d", home.config.page_url, LOOPBACK, home.config.listens_on)
                server.run([listener])

    (thread := threading.Thread(target=serve, daemon=True)).start()
    try:
        yield
    finally:
        stop.set()
        server.should_exit = True
        thread.join(_LAST_REQUESTS + 1)
        maps.close()
