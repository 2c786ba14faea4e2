"""The SMTP outbox: one connection kept between letters, and one envelope for each recipient."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

from aiosmtplib import SMTP, SMTPAuthenticationError, SMTPException, SMTPResponseException

from ..compose import with_ascii_domain
from .contract import Rejected, Secret, Tokens, TransportError
from .endpoint import Endpoint
from .network import (
    connection_failed,
    login_refused,
    no_starttls,
    require_password,
    tls_context,
    token_refused,
)
from .refusals import codes, refusal

_ADDRESS = re.compile(r'(?:[^\s<>()\[\]\\,;:"@]+|"[^"\\<>]+")@(?:[^\s<>()\[\]\\,;:"@]+|\[[\w.:]+\])')
_PATIENCE_WITH_DATA = 10
"""Ten minutes, as RFC 5321 4.5.3.2.6 asks: giving up on a slow server would send the letter twice."""


class SmtpOutbox:
    """An outbox that connects at its first letter, and again after any fault."""

    def __init__(self, endpoint: Endpoint, password: Secret, ca_file: Path | None, timeout: float) -> None:
        self._endpoint = endpoint
        self._secret = password
        self._password = password if isinstance(password, str) else ""  # to blot out of error messages
        self._ca_file = ca_file
        self._timeout = timeout
        self._loop: asyncio.AbstractEventLoop | None = None
        self._client: SMTP | None = None

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        if not _is_address(sender):
            raise TransportError(f"The sender {sender!r} is not a mail address.")
        if not _is_address(recipient):
            raise Rejected(f"The recipient {recipient!r} is not a mail address.", permanent=True)
        self._loop = self._loop or asyncio.new_event_loop()
        self._loop.run_until_complete(
            self._send(with_ascii_domain(sender), with_ascii_domain(recipient), raw)
        )

    async def _send(self, sender: str, recipient: str, raw: bytes) -> None:
        try:
            client = await self._begin(sender, recipient, raw)
            await self._hand_over(client, sender, recipient, raw)
        except Rejected:
            await self._reset()
            raise
        except (TransportError, SMTPException, OSError) as error:
            await self._drop()
            if isinstance(error, TransportError):
                raise
            if isinstance(error, SMTPResponseException):
                raise refusal(self._endpoint, "the connection", error, self._password, sender) from None
            raise connection_failed(self._endpoint, error) from None

    async def _begin(self, sender: str, recipient: str, raw: bytes) -> SMTP:
        """Open an envelope. Only here is it safe to try again, as nothing can have been delivered."""
        if self._client:
            try:
                await self._mail_from(self._client, sender, recipient, raw)
                return self._client
            except (SMTPException, OSError):
                await self._drop()  # servers close idle connections and limit the letters on each
        client = await self._connect(sender.rpartition("@")[2])
        try:
            await self._mail_from(client, sender, recipient, raw)
        except SMTPResponseException as error:
            raise refusal(self._endpoint, f"the sender {sender}", error, self._password, sender) from None
        return client

    async def _connect(self, domain: str) -> SMTP:
        endpoint = self._endpoint
        require_password(endpoint, self._secret)
        client = self._client = SMTP(
            hostname=endpoint.host,
            port=endpoint.port,
            use_tls=endpoint.security == "tls",
            start_tls=False,  # the default would go on in clear when the server offers no STARTTLS
            tls_context=None if endpoint.security == "none" else tls_context(self._ca_file),
            # The default asks DNS and tells players the machine's name, and Google refuses [127.0.0.1].
            local_hostname=domain,
            timeout=self._timeout,
        )
        await client.connect()
        await client.ehlo()
        if endpoint.security == "starttls":
            if not client.supports_extension("starttls"):
                raise no_starttls(endpoint)
            await client.starttls()
            await client.ehlo()
        if endpoint.user and not isinstance(self._secret, str):
            await self._login_by_token(client, self._secret)
        elif endpoint.user:
            if not client.supported_auth_methods:
                raise TransportError(
                    f"No password login is offered by {endpoint}. "
                    "It may want TLS first, or a URL without a user name."
                )
            try:
                await client.login(endpoint.user, self._password)
            except SMTPAuthenticationError as error:
                raise login_refused(endpoint, codes(error)) from None
        return client

    async def _login_by_token(self, client: SMTP, tokens: Tokens) -> None:
        token = code = ""
        for _ in range(2):  # a token may be withdrawn before its time
            token = self._password = tokens.current(refused=token)
            try:
                await client.auth_xoauth2(self._endpoint.user, token)
                return
            except SMTPAuthenticationError as error:
                code = codes(error)
        raise token_refused(self._endpoint, code)

    async def _mail_from(self, client: SMTP, sender: str, recipient: str, raw: bytes) -> None:
        options = []
        if not (sender + recipient).isascii():
            if not client.supports_extension("smtputf8"):
                reason = f"Addresses outside ASCII are not taken by {self._endpoint} (no SMTPUTF8)."
                raise Rejected(reason, permanent=True) if sender.isascii() else TransportError(reason)
            options.append("SMTPUTF8")
        if not raw.isascii() and client.supports_extension("8bitmime"):
            options.append("BODY=8BITMIME")
        # Some servers hang up on an oversized letter, which would pause the queue for good.
        limit = client.esmtp_extensions.get("size", "").strip()
        if limit.isdecimal() and 0 < int(limit) < len(raw):
            reason = f"The letter has {len(raw)} bytes, and {self._endpoint} takes at most {limit}."
            raise Rejected(reason, permanent=True)
        await client.mail(sender, options=options, encoding="utf-8")

    async def _hand_over(self, client: SMTP, sender: str, recipient: str, raw: bytes) -> None:
        try:
            await client.rcpt(recipient, encoding="utf-8")
        except SMTPResponseException as error:
            raise refusal(
                self._endpoint, f"the recipient {recipient}", error, self._password, sender
            ) from None
        try:
            await client.data(raw, timeout=self._timeout * _PATIENCE_WITH_DATA)
        except SMTPResponseException as error:
            raise refusal(self._endpoint, f"a letter to {recipient}", error, self._password, sender) from None
        except (SMTPException, OSError) as error:
            cause = connection_failed(self._endpoint, error)
            raise TransportError(f"{cause} The letter to {recipient} may or may not have gone.") from None

    async def _reset(self) -> None:
        if self._client:
            try:
                await self._client.rset()
            except (SMTPException, OSError):
                await self._drop()

    async def _drop(self) -> None:
        client, self._client = self._client, None
        if client:
            if isinstance(client.transport, asyncio.WriteTransport):
                client.transport.abort()  # a polite TLS close would wait for a stalled server
            client.close()
            await asyncio.sleep(0.001)  # the loop needs a few turns to close the socket

    async def _quit(self) -> None:
        if self._client:
            with suppress(SMTPException, OSError):
                await self._client.execute_command(b"QUIT", timeout=0.5)
        await self._drop()

    def close(self) -> None:
        loop, self._loop = self._loop, None
        if loop:
            loop.run_until_complete(self._quit())
            loop.close()


def _is_address(address: str) -> bool:
    return address.isprintable() and bool(_ADDRESS.fullmatch(address))
