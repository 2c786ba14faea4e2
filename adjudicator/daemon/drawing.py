"""Drawing the pictures of queued letters, outside any transaction, in a process of its own."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing import Pipe
from pathlib import Path

from ..board.raster import apology, edition
from ..by_mail.damaged import give_up_damaged
from ..by_mail.letters.pictures import Undrawn, paste, undrawn, waiting
from ..by_mail.letters.posts import hold_to_limit
from ..engine import Figure
from ..judge.api import Host, transaction
from ..store.cache import Cache
from ..store.vault import Damaged

log = logging.getLogger(__name__)
TIME_LIMIT = 120.0
COMMAND = (sys.executable, "-P", "-m", "adjudicator.daemon.drawer")
_TRIES = 2
"""A process may be killed for no fault of its picture."""
_PNG = b"\x89PNG"


def cache_name(kind: str, source: str) -> str:
    return f"{kind} {edition()} {source}"


class _Stopping(Exception):
    """The judge is stopping, and the letter stays undrawn."""


class _Drawer:
    """A running `drawer`. It ends by itself if the judge dies."""

    def __init__(self, cache: Cache) -> None:
        with ExitStack() as theirs:
            (inward, self._requests), (self._answers, outward) = Pipe(duplex=False), Pipe(duplex=False)
            self._process = subprocess.Popen(
                COMMAND,
                stdin=theirs.enter_context(inward).fileno(),
                stdout=theirs.enter_context(outward).fileno(),
                stderr=subprocess.DEVNULL,
                env={
                    **os.environ,
                    "PYTHONPATH": os.pathsep.join(str(Path(each).absolute()) for each in sys.path),
                },
            )
        self._greeting = [bytes(cache.folder), cache.key]

    def ask(self, picture: Undrawn, stopping: Callable[[], bool]) -> bytes:
        for message in (*self._greeting, picture.kind.encode(), picture.source.encode(errors="replace")):
            self._requests.send_bytes(message)
        self._greeting, end = [], time.monotonic() + TIME_LIMIT
        while not self._answers.poll(0.2):
            if stopping():
                raise _Stopping
            if time.monotonic() > end:
                raise TimeoutError
        return self._answers.recv_bytes()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.close()
        self._answers.close()


class Illustrator:
    """Finishes the letters that wait for their pictures. `close` ends its process until it is next needed."""

    def __init__(self, host: Host, cache: Cache, stopping: Callable[[], bool]) -> None:
        self._host, self._cache, self._stopping = host, cache, stopping
        self._drawer: _Drawer | None = None
        self._last: dict[Undrawn, bytes] = {}
        """The last letter's pictures, which the next often shares. The cache may be on a full disk."""

    def waiting(self) -> list[int]:
        with self._host.database.reading() as db:
            return waiting(db)

    def finish(self, letter: int) -> None:
        try:
            self._finish(letter)
        except Damaged:
            give_up_damaged(self._host, letter)

    def _finish(self, letter: int) -> None:
        host = self._host
        with host.database.reading() as db:
            pictures = undrawn(host, db, letter)
        try:
            images = {
                each.content_id: self._image(f"letter {letter}", each._replace(content_id=""))
                for each in pictures
            }
        except _Stopping:
            self.close()
            return
        self._last = {each._replace(content_id=""): images[each.content_id] for each in pictures}
        with transaction(host) as opened:
            paste(host, opened.db, letter, images)
            hold_to_limit(opened, letter)

    def picture(self, figure: Figure) -> bytes:
        """A map for the hosted page, which belongs to no letter."""
        drawing = figure.drawing
        kind, source = ("svg", drawing) if isinstance(drawing, str) else ("sketch", drawing.source)
        try:
            return self._image("the page", Undrawn("", kind, source))
        except _Stopping:
            self.close()
            return apology()

    def _image(self, owner: str, picture: Undrawn) -> bytes:
        name = cache_name(picture.kind, picture.source)
        if known := self._last.get(picture) or self._cache.get(name):
            return known
        if (answer := self._draw(picture)).startswith(_PNG):
            self._cache.put(name, answer)
            return answer
        log.error("a picture of %s could not be drawn: %s", owner, answer.decode())
        return apology()

    def _draw(self, picture: Undrawn) -> bytes:
        """A PNG, or why there is none."""
        for _ in range(_TRIES):
            if self._stopping():
                raise _Stopping
            try:
                self._drawer = self._drawer or _Drawer(self._cache)
                return self._drawer.ask(picture, self._stopping)
            except TimeoutError:
                self.close()
                return b"it took too long"
            except (OSError, EOFError):
                self.close()
        return b"the drawing process died"

    def close(self) -> None:
        if self._drawer:
            self._drawer.close()
        self._drawer, self._last = None, {}
