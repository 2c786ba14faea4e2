"""The form of a backup: a zip archive, encrypted whole with age. The first release left it unencrypted."""

import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import pyrage

from ..engine import Refused

_MARK = b"adjudicator backup 1"
_AGE = b"age-encryption.org/"
_ZIP_FAULTS = BadZipFile, EOFError, zlib.error, ValueError, RuntimeError


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = _MARK
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and name == str(path) and not path.is_absolute() and ".." not in path.parts


def _unpacked(file: Path, data: bytes, passphrase: Callable[[], str]) -> dict[str, bytes]:
    if data.startswith(_AGE):
        try:
            data = pyrage.passphrase.decrypt(data, passphrase())
        except pyrage.DecryptError as error:
            raise Refused(f"The passphrase does not open {file}, or the file is damaged ({error}).") from None
    with suppress(*_ZIP_FAULTS), ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        if archive.comment == _MARK and all(map(_stays_inside, names)):
            return {name: archive.read(name) for name in names}
    raise Refused(f"{file} is damaged, or is not a backup of a judge.")


def read(file: Path, passphrase: Callable[[], str]) -> dict[str, bytes]:
    """The files in a backup, by name. The passphrase is asked for only if it is needed."""
    if not file.is_file():
        raise Refused(f"There is no file {file}.")
    return _unpacked(file, file.read_bytes(), passphrase)


def _open_draft(draft: Path) -> int:
    """Where the system allows it the draft has no name yet, so it vanishes if the process is killed."""
    draft.unlink(missing_ok=True)
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, 0o600)
    return os.open(draft, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)


def write(file: Path, files: Mapping[str, bytes], passphrase: str, keep_last_as: Path | None) -> None:
    """Nothing unencrypted touches the disk, and `file` is replaced only by what has been read back whole."""
    draft, folder = file.with_name(f".{file.name}.new"), os.open(file.parent, os.O_RDONLY)
    try:
        with os.fdopen(_open_draft(draft), "r+b") as written:
            written.write(pyrage.passphrase.encrypt(_zipped(files), passphrase))
            written.flush()
            os.fsync(written.fileno())
            written.seek(0)
            try:
                is_whole = _unpacked(file, written.read(), lambda: passphrase) == files
            except Refused:
                is_whole = False
            if not is_whole:
                raise Refused(f"The new backup did not read back as written, so {file} is left as it was.")
            if not draft.exists():
                os.link(f"/proc/self/fd/{written.fileno()}", draft.name, dst_dir_fd=folder)
        if keep_last_as:
            file.replace(keep_last_as)
        draft.replace(file)
        os.fsync(folder)
    finally:
        draft.unlink(missing_ok=True)
        os.close(folder)
