"""A systemd unit for one home."""

import pwd
from collections.abc import Sequence

from ..engine import Refused
from .home import Home

_UNIT = """\
[Unit]
Description=Adjudicator, a play-by-email referee
Wants=network-online.target
After=network-online.target time-sync.target
StartLimitIntervalSec=0

[Service]
User={user}
ExecStart={command}
Restart=always
RestartSec=10
# Time to finish the mail in hand, even with a server that has stalled.
TimeoutStopSec=120
SyslogIdentifier=adjudicator
UMask=0077
# A core dump would hold the key.
LimitCORE=0
NoNewPrivileges=yes
PrivateDevices=yes
PrivateTmp=yes
ProtectSystem=strict
ReadWritePaths={paths}

[Install]
WantedBy=multi-user.target
"""


def _words(words: Sequence[str]) -> str:
    if not all(map(str.isprintable, words)):
        raise Refused("A unit cannot name a path that holds a control character.")
    escaped = (word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") for word in words)
    return " ".join(f'"{word}"' for word in escaped)


def unit(home: Home, program: Sequence[str]) -> str:
    """It runs as the home's owner, and may write only there and in its Maildirs."""
    owner = home.path.stat().st_uid
    try:
        user = pwd.getpwuid(owner).pw_name
    except KeyError:
        user = str(owner)
    endpoints = home.config.imap.endpoint, home.config.smtp.endpoint
    paths = [str(home.path), *(each.path for each in endpoints if each.protocol == "maildir")]
    command = _words([*program, "--home", str(home.path).replace("$", "$$"), "run"])
    return _UNIT.format(user=user, command=command, paths=_words(paths))
