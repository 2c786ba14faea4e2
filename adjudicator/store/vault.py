"""The host's keys, all derived from one secret that is kept outside the database."""

import hmac
import os
import zlib

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from ..engine import Refused

_PLAIN, _DEFLATED = b"\x01", b"\x02"
_WORTH_DEFLATING = range(2_000, 1_000_000)


class WrongKey(Refused):
    """The key file belongs to some other database."""

    def __init__(self) -> None:
        super().__init__("The key file does not open this database. Restore the key that belongs with it.")


class Damaged(Refused):
    """A sealed value does not open, though the key is the right one."""

    def __init__(self, place: str) -> None:
        super().__init__(f'What is stored for "{place}" is damaged. "adjudicator health" says what to do.')


class Vault:
    """Encrypts what is stored, makes keyed digests, and holds the key that signs proofs."""

    def __init__(self, secret: bytes) -> None:
        def derive(purpose: bytes) -> bytes:
            return HKDF(SHA256(), 32, salt=None, info=b"adjudicator " + purpose).derive(secret)

        self._cipher = AESGCM(derive(b"storage"))
        self._mac = derive(b"tags")
        self.signing_key = Ed25519PrivateKey.from_private_bytes(derive(b"signing"))

    def seal(self, data: bytes | str, place: str, *, deflate: bool = False) -> bytes:
        """`place` names the row, so that one row's contents cannot be moved into another."""
        data = data.encode() if isinstance(data, str) else data
        form = _DEFLATED if deflate and len(data) in _WORTH_DEFLATING else _PLAIN
        nonce = os.urandom(12)
        body = zlib.compress(data, 1) if form == _DEFLATED else data
        return form + nonce + self._cipher.encrypt(nonce, body, form + place.encode())

    def open(self, sealed: bytes, place: str) -> bytes:
        form, nonce = sealed[:1], sealed[1:13]
        try:
            body = self._cipher.decrypt(nonce, sealed[13:], form + place.encode())
        except (InvalidTag, ValueError, TypeError):
            raise Damaged(place) from None
        return zlib.decompress(body) if form == _DEFLATED else body

    def tag(self, purpose: str, data: bytes | str) -> bytes:
        """A keyed digest: without the key nobody can make one, or test a guess at what it digests."""
        data = data.encode(errors="replace") if isinstance(data, str) else data
        return hmac.digest(self._mac, purpose.encode() + b"\0" + data, "sha256")
