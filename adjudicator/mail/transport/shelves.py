"""A folder of the mailbox in which the judge keeps files of its own, each as a mail with a label."""

import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.utils import formatdate
from pathlib import Path

from .contract import Shelved
from .maildir_files import create, explaining, names

FOLDER = "adjudicator-journal"
_LINE = 76


def as_mail(label: str, data: bytes) -> bytes:
    """Written directly, since the standard generator copies a file line by line."""
    headers = (
        "From: Adjudicator <journal@invalid>",
        f"Subject: {label}",
        f"Date: {formatdate()}",
        "MIME-Version: 1.0",
        "Content-Type: application/octet-stream",
        "Content-Transfer-Encoding: base64",
        'Content-Disposition: attachment; filename="journal.bin"',
    )
    text = b64encode(data)
    lines = [text[start : start + _LINE] for start in range(0, len(text), _LINE)]
    return b"\r\n".join([*map(str.encode, headers), b"", *lines, b""])


def data_in(raw: bytes) -> bytes:
    """A server may have wrapped the file in a multipart of its own."""
    parts = (part for part in message_from_bytes(raw).walk() if part.get_content_maintype() == "application")
    return next((data for part in parts if isinstance(data := part.get_payload(decode=True), bytes)), b"")


class MaildirShelf:
    """A file's name is its label. The newest stays in new/, so looking for later ones is quick."""

    def __init__(self, maildir: Path) -> None:
        self._root = maildir / f".{FOLDER}"

    def _files(self, part: str) -> Iterator[Shelved]:
        for name in names(self._root / part) if (self._root / part).is_dir() else ():
            yield Shelved(name.partition(":")[0].partition(",")[0], f"{part}/{name}")

    def labels(self, cursor: str = "") -> tuple[list[Shelved], str]:
        with explaining(self._root):
            newest = list(self._files("new"))
            return newest if cursor and newest else [*newest, *self._files("cur")], "new"

    def read(self, file: Shelved) -> bytes:
        with explaining(self._root):
            return data_in((self._root / file.place).read_bytes())

    def add(self, label: str, data: bytes) -> None:
        with explaining(self._root):
            create(self._root)
            earlier, draft = names(self._root / "new"), self._root / "tmp" / label
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(as_mail(label, data))
                file.flush()
                os.fsync(file.fileno())
            for name in earlier:
                with suppress(FileNotFoundError):
                    (self._root / "new" / name).rename(self._root / "cur" / f"{name}:2,S")
            draft.rename(self._root / "new" / label)
            folder = os.open(self._root / "new", os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def close(self) -> None:
        """Nothing is held open."""
