"""The command line's own `main`, run in this process: starting Python for each command takes seconds."""

import io
import sys

import pytest

from adjudicator.cli import main


class _Keyboard(io.TextIOBase):
    def __init__(self, lines, piped):
        self._lines, self.buffer = iter(lines), io.BytesIO(piped)

    def readline(self):
        return next((f"{line}\n" for line in self._lines), "")


def cli(home, *words, password="", typed=(), piped=b"", code=0):
    """All that it printed, on both streams. A line is taken from `typed` only when it is asked for."""
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["adjudicator", "--home", *map(str, (home, *words))])
        patch.setattr(sys, "stdin", _Keyboard(typed, piped))
        patch.setattr(sys, "stdout", printed)
        patch.setattr(sys, "stderr", printed)
        patch.setattr(sys, "excepthook", sys.excepthook)
        for name in ("ADJUDICATOR_IMAP_PASSWORD", "ADJUDICATOR_SMTP_PASSWORD"):
            patch.setenv(name, password)
            if not password:
                patch.delenv(name)
        with pytest.raises(SystemExit) as stop:
            main()
    text = printed.buffer.getvalue().decode()
    assert stop.value.code == code, text
    return text
