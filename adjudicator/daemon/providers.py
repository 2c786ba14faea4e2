"""What `init` knows of the large mail providers."""

from dataclasses import dataclass, replace
from urllib.parse import quote

from ..engine import Refused


@dataclass(frozen=True)
class Provider:
    """One provider's servers, limits and way of logging in, and what to tell its hosts."""

    title: str
    domains: tuple[str, ...]
    imap: str
    smtp: str
    per_minute: int
    per_day: int
    password_advice: str = ""
    """Empty if it takes no password."""
    oauth: dict[str, str] | None = None
    oauth_advice: str = ""
    """How to register an app, for a provider that takes only OAuth2."""
    caution: str = ""
    """What may stop the judge, and cannot be seen from outside."""
    has_one_plan: bool = True
    """Whether every address at its domains has the same limits."""
    authenticator: str = ""
    """The value of `trust_authentication` that fits its servers."""

    def url(self, protocol: str, address: str) -> str:
        return (self.imap if protocol == "imap" else self.smtp).replace("://", f"://{quote(address)}@")

    def reads_at(self, host: str) -> bool:
        return self.imap.endswith(f"://{host}")


_GMAIL = Provider(
    "Gmail",
    ("gmail.com", "googlemail.com"),
    "imaps://imap.gmail.com",
    "smtps://smtp.gmail.com",
    per_minute=20,
    per_day=500,
    password_advice="Gmail wants an app password: turn on 2-Step Verification for the account, "
    "then make one at https://myaccount.google.com/apppasswords.",
    authenticator="mx.google.com",
    oauth={
        "authorize_url": "https://accounts.google.com/o/oauth2/v2/auth?access_type=offline&prompt=consent",
        "token_url": "https://oauth2.googleapis.com/token",
        "scope": "https://mail.google.com/",
    },
)
_MICROSOFT = Provider(
    "Microsoft 365",
    (),
    "imaps://outlook.office365.com",
    "smtp+starttls://smtp.office365.com",
    per_minute=30,
    per_day=10_000,
    oauth={
        "authorize_url": "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
        "token_url": "https://login.microsoftonline.com/common/oauth2/v2.0/token",
        "scope": "offline_access https://outlook.office.com/IMAP.AccessAsUser.All "
        "https://outlook.office.com/SMTP.Send",
    },
    oauth_advice="At https://entra.microsoft.com, register an app for accounts in any directory and personal "
    'accounts, with the "Mobile and desktop" redirect http://localhost. The mailbox must allow IMAP and '
    "authenticated SMTP.",
    authenticator="unnamed",
)
_ONMICROSOFT = replace(
    _MICROSOFT,
    title="an onmicrosoft.com address",
    domains=("onmicrosoft.com",),
    per_day=100,
    caution="An onmicrosoft.com address may send 100 letters a day. With a domain of your own, Microsoft "
    "allows 10,000.",
)
PROVIDERS = {
    "gmail": _GMAIL,
    "google-workspace": replace(_GMAIL, title="Google Workspace", domains=(), per_day=2000),
    "fastmail": Provider(
        "Fastmail",
        ("fastmail.com", "fastmail.fm"),
        "imaps://imap.fastmail.com",
        "smtps://smtp.fastmail.com",
        per_minute=30,
        per_day=2000,
        password_advice="Fastmail wants an app password with IMAP and SMTP access: make one in Settings, "
        "under Privacy & Security. The plan must include other mail programs.",
        caution="A Fastmail trial allows only 120 letters a day. While it lasts, set per_day = 120 in "
        "config.toml.",
        has_one_plan=False,
        authenticator="*.messagingengine.com",
    ),
    "microsoft365": _MICROSOFT,
    "outlook": replace(
        _MICROSOFT,
        title="Outlook.com",
        domains=("outlook.com", "hotmail.com", "live.com"),
        smtp="smtp+starttls://smtp-mail.outlook.com",
        per_day=300,
        oauth_advice=f"{_MICROSOFT.oauth_advice} A personal account can register an app only once it has a "
        "directory, which comes with an Azure account.",
        caution="Some new Outlook.com accounts have SMTP switched off, and cannot host a judge.",
        has_one_plan=False,
    ),
}
_SPELLINGS = {"google": "gmail", "microsoft": "microsoft365", "office365": "microsoft365"}


def named(typed: str) -> Provider:
    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    for name, provider in PROVIDERS.items():
        if plain(name) == _SPELLINGS.get(plain(typed), plain(typed)):
            return provider
    raise Refused(
        f'--provider is one of {", ".join(PROVIDERS)}, not "{typed}". Others need --imap and --smtp.'
    )


def of_address(address: str) -> Provider | None:
    domain, known = "." + address.rpartition("@")[2], (*PROVIDERS.values(), _ONMICROSOFT)
    return next((each for each in known if domain.endswith(tuple(f".{d}" for d in each.domains))), None)


def of_server(host: str) -> Provider | None:
    """Of two that share an SMTP server, the one with the lower limits."""
    return next((each for each in PROVIDERS.values() if each.smtp.endswith(f"://{host}")), None)


def limiting(address: str, host: str, chosen: Provider | None = None) -> Provider | None:
    """Whose limits hold for this address when it sends through this server."""
    return _ONMICROSOFT if of_address(address) is _ONMICROSOFT else chosen or of_server(host)
