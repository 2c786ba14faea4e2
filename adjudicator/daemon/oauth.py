"""OAuth2 for a mailbox: the host's first consent (RFC 6749 4.1, RFC 7636), and fresh tokens ever after."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.common.security import generate_token
from authlib.integrations.httpx_client import OAuth2Client
from pydantic import BaseModel

from ..engine import Refused
from ..judge.api import Host
from ..mail.transport import TransportError
from ..mail.transport.network import tls_context
from ..store.database import read_note, write_note
from .config import OAuth

REDIRECT = "http://localhost:8765"
"""Nothing listens there: the host copies the address from a browser, which may be on another machine."""
_NOTE = "oauth"
_MARGIN, _LONGEST_LIFE = timedelta(minutes=2), timedelta(hours=1)
_TOKEN = re.compile(r"[!-~]+")  # It goes into IMAP and SMTP commands.
_AGAIN = 'Run "adjudicator login".'


class Grant(BaseModel):
    """The secrets with which the judge gets into its mailbox."""

    client_secret: str = ""
    refresh: str = ""
    access: str = ""
    expires: datetime | None = None


class Consent:
    """One visit to the provider's consent page."""

    def __init__(self, settings: OAuth, address: str) -> None:
        self.verifier = generate_token(64)
        with OAuth2Client(
            settings.client_id,
            scope=settings.scope,
            redirect_uri=REDIRECT,
            code_challenge_method="S256",
            trust_env=False,
        ) as client:
            self.url, self._state = client.create_authorization_url(
                settings.authorize_url, code_verifier=self.verifier, login_hint=address
            )

    def code_in(self, pasted: str) -> str:
        answer = dict(parse_qsl(pasted.strip(" \t\r\n\"'<>").partition("?")[2].partition("#")[0]))
        if "error" in answer:
            raise Refused(f"The provider gave no consent ({_word(answer['error'])}). {_AGAIN}")
        if "code" not in answer:
            raise Refused(f"That address holds no code. Copy all of it, from {REDIRECT} on. {_AGAIN}")
        if answer.get("state") != self._state:
            raise Refused(f"That address belongs to another login. {_AGAIN}")
        return answer["code"]


class StoredTokens:
    """The judge's tokens, sealed in the database so that all workers share them and each renewal."""

    def __init__(
        self,
        host: Host,
        settings: OAuth,
        ca_file: Path | None,
        lock: Callable[[], AbstractContextManager[bool]],
    ) -> None:
        self._host, self._settings, self._ca_file, self._lock = host, settings, ca_file, lock
        self._unsaved: Grant | None = None

    def consent(self, address: str) -> Consent:
        return Consent(self._settings, address)

    def begin(self, consent: Consent, pasted: str, client_secret: str) -> None:
        form = {"code": consent.code_in(pasted), "redirect_uri": REDIRECT, "code_verifier": consent.verifier}
        grant = self._ask(Grant(client_secret=client_secret), grant_type="authorization_code", **form)
        if not grant.refresh:
            raise Refused("The provider gave no refresh token. The scope must ask for offline access.")
        with self._lock():
            self._save(grant)

    def current(self, refused: str = "") -> str:
        with self._lock() as mine:  # A refresh token may be good for one use only.
            if not mine:
                raise TransportError("Another process has been renewing the OAuth2 token for too long.")
            if self._unsaved:
                self._save(self._unsaved)
            grant, now = self._load(), self._host.clock()
            left = grant.expires - now if grant.expires else timedelta()
            if grant.access == refused or not _MARGIN < left <= _LONGEST_LIFE:
                grant = self._ask(grant, grant_type="refresh_token", refresh_token=grant.refresh)
                self._save(grant)
            return grant.access

    def _load(self) -> Grant:
        with self._host.database.reading() as db:
            sealed = read_note(db, _NOTE)
        if not sealed:
            raise TransportError(f"The judge has not yet been let into its mailbox. {_AGAIN}")
        return Grant.model_validate_json(self._host.vault.open(bytes.fromhex(sealed), _NOTE))

    def _save(self, grant: Grant) -> None:
        self._unsaved = grant  # The stored token may be spent, so this one must outlive a full disk.
        with self._host.database.writing(anyway=True) as db:  # A restored judge logs in before it catches up.
            write_note(db, _NOTE, self._host.vault.seal(grant.model_dump_json(), _NOTE).hex())
        self._unsaved = None

    def _ask(self, grant: Grant, **form: str) -> Grant:
        with OAuth2Client(
            self._settings.client_id,
            grant.client_secret,
            token_endpoint_auth_method="client_secret_post" if grant.client_secret else "none",
            verify=tls_context(self._ca_file),
            timeout=30,
            # With no redirect and no proxy, the form goes nowhere else.
            follow_redirects=False,
            trust_env=False,
        ) as client:
            answer = _fetch_token(client, self._settings.token_url, form)
        life = str(answer.get("expires_in", ""))
        lasts = timedelta(seconds=int(life)) if re.fullmatch(r"[0-9]{1,9}", life) else _LONGEST_LIFE
        return Grant(
            client_secret=grant.client_secret,
            refresh=str(answer.get("refresh_token") or grant.refresh),
            access=answer["access_token"],
            expires=self._host.clock() + min(lasts, _LONGEST_LIFE),
        )


def _word(code: object) -> str:
    """A provider's error code. Its longer descriptions can quote a token."""
    return code if isinstance(code, str) and re.fullmatch(r"[a-z_]{1,40}", code) else "no reason given"


def _fetch_token(client: OAuth2Client, url: str, form: dict[str, Any]) -> dict[str, Any]:
    """The provider's answer, or an error that quotes nothing of it."""
    server = f"The OAuth2 server {urlsplit(url).hostname}"
    responses: list[httpx2.Response] = []
    client.event_hooks["response"].append(responses.append)
    answer: dict[str, Any] = {}
    try:
        answer = client.fetch_token(url, **form)
    except (httpx2.RequestError, httpx2.InvalidURL) as error:
        cause = error if isinstance(error, httpx2.ConnectError) else type(error).__name__
        raise TransportError(f"{server} cannot be reached: {cause}.") from None
    except AuthlibBaseError as error:
        answer = {"error": error.error}
    except (httpx2.HTTPStatusError, ValueError, TypeError):
        pass  # Its status says enough.
    status = responses[-1].status_code
    if status == 200 and isinstance(token := answer.get("access_token"), str) and _TOKEN.fullmatch(token):
        return answer
    if status in (400, 401):
        raise TransportError(f"{server} refused the judge ({_word(answer.get('error'))}). {_AGAIN}")
    raise TransportError(f"{server} gave no token (HTTP {status}).")
