"""The judge in a process of its own, forked from a warm server, which saves each two seconds of imports."""

import multiprocessing
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from adjudicator.cli import main


def start(work, *arguments):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["support.crashing", "support.warm", "adjudicator.cli.hosting"])
    process = context.Process(target=work, args=arguments)
    with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parents[1]), SSL_CERT_FILE=os.devnull):
        process.start()
    return process


def exit_code(process):
    """Waits for it. `None` if it is still running after a minute."""
    process.join(60)
    return process.exitcode


def _run(home, log):
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    sys.argv = ["adjudicator", "--home", str(home), "run"]
    main()


@contextmanager
def judging(home, log=Path(os.devnull)):
    """`adjudicator run`, which is killed outright at the end."""
    if not log.exists():
        log.touch()
    process = start(_run, home, log)
    try:
        yield process
    finally:
        process.kill()
        process.join()
