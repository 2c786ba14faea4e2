"""Starts `PROGRAM play --web`, and fetches its first screen and every file that this names."""

import os
import re
import subprocess
import sys
import tempfile
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


def main(program: str) -> None:
    command = [
        program,
        "play",
        "state-of-war",
        "--seat",
        "red",
        "--computer",
        "blue",
        "--web",
        "--no-browser",
    ]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"HOME": home}
        ) as server,
    ):
        try:
            assert server.stdout
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
            page = browser.open(address, timeout=60)
            files = re.findall(r"""(?:src|href)="([^"#:]+\.(?:js|css)[^"]*)""", html := page.read().decode())
            assert files and "State of War" in html, html
            for file in files:
                assert browser.open(urljoin(page.url, file), timeout=60).read(), file
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
