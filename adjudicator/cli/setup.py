"""Setting a judge up: its home, its login, and its place among the machine's services."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..engine import Refused
from ..mail.transport import Endpoint
from .app import complain, open_home

if TYPE_CHECKING:
    from ..daemon.home import Home
    from ..daemon.providers import Provider

commands = typer.Typer()
_PANEL = "Hosting"


def _typed(question: str, *, secret: bool = False) -> str:
    try:
        hidden = secret and sys.stdin.isatty()
        return str(typer.prompt(question, "", hide_input=hidden, show_default=False))
    except typer.Abort:
        raise Refused("\nNo answer was given, so nothing was done.") from None


def _asked(given: str | None, option: str, question: str) -> str:
    try:
        return (given or typer.prompt(question)).strip()
    except typer.Abort:
        raise Refused(f"\n{option} is missing.") from None


def _endpoint(url: str, protocol: str) -> Endpoint:
    try:
        return Endpoint.parse(url, "in" if protocol == "imap" else "out")
    except ValueError as error:
        raise Refused(f"--{protocol}: {error}") from None


def _oauth(provider: "Provider | None", client_id: str | None) -> dict[str, str]:
    if not provider or not provider.oauth:
        raise Refused(
            "--oauth-client-id goes with Gmail and Microsoft: name one with --provider. "
            "For another server, write an [oauth] table in config.toml."
        )
    if not client_id:
        print(f"{provider.title} takes no password, only OAuth2. {provider.oauth_advice}")
    return {"client_id": _asked(client_id, "--oauth-client-id", "The app's client ID"), **provider.oauth}


def _ask_passwords(settings: dict[str, Any], provider: "Provider | None") -> dict[str, str]:
    """Gives them by file name, and names those files in `settings`."""
    from ..store.postgres import PASSWORD_VARIABLE

    passwords: dict[str, str] = {}
    for protocol in () if "oauth" in settings else ("imap", "smtp"):
        endpoint = _endpoint(settings[protocol]["url"], protocol)
        if not endpoint.user or endpoint.password_variable in os.environ:
            continue
        if provider and protocol == "imap":
            print(provider.password_advice)
        otherwise = "if it is the same" if passwords else "to give it later"
        if typed := _typed(f"{protocol.upper()} password (empty {otherwise})", secret=True):
            passwords[f"{protocol}.password"] = typed
        if passwords:
            settings[protocol]["password_file"] = list(passwords)[-1]
    asks = "database" in settings and PASSWORD_VARIABLE not in os.environ
    if asks and (typed := _typed("Database password (empty if it needs none)", secret=True)):
        settings["database_password_file"] = "database.password"
        passwords["database.password"] = typed
    return passwords


@commands.command(rich_help_panel=_PANEL)
def init(
    context: typer.Context,
    address: Annotated[str | None, typer.Option(metavar="ADDR", help="The judge's own mail address.")] = None,
    provider: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="For its servers: gmail, google-workspace, fastmail, microsoft365 or outlook.",
        ),
    ] = None,
    imap: Annotated[
        str | None, typer.Option(metavar="URL", help="imaps://USER@HOST or maildir:///DIR")
    ] = None,
    smtp: Annotated[
        str | None, typer.Option(metavar="URL", help="smtps://USER@HOST or maildir:///DIR")
    ] = None,
    oauth_client_id: Annotated[
        str | None, typer.Option(metavar="ID", help="Log in by OAuth2, as this app of yours.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="postgresql://USER@HOST/NAME, in place of SQLite.")
    ] = None,
    page_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Serve the page, which is reached at https://HOST.")
    ] = None,
    ca_file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Also trust this certificate.")
    ] = None,
) -> None:
    """Make a judge's home: its configuration, key and database. Asks only for what is missing."""
    from ..by_mail.inbox import note_beginning
    from ..daemon import providers
    from ..daemon.home import Home, require_vacant
    from ..judge.api import address_in

    require_vacant(context.obj)
    known = providers.named(provider) if provider else None
    address = address_in(_asked(address, "--address", "The judge's mail address"))
    known = known or (None if imap and smtp else providers.of_address(address))
    if known:
        imap, smtp = imap or known.url("imap", address), smtp or known.url("smtp", address)
    imap = _asked(imap, "--imap (or --provider)", "Where mail is read (imaps://USER@HOST)")
    source = _endpoint(imap, "imap")
    smtp = _asked(smtp, "--smtp", "Where mail is sent (smtps://USER@HOST)")
    sink = _endpoint(smtp, "smtp")
    limited = providers.limiting(address, sink.host, known if provider else None)
    known = known or limited

    settings: dict[str, Any] = {"address": address, "imap": {"url": imap}, "smtp": {"url": smtp}}
    if limited:
        settings["smtp"] |= {"per_minute": limited.per_minute, "per_day": limited.per_day}
    if database:
        settings["database"] = database
    if page_url:
        settings["page_url"] = page_url
    if ca_file:
        settings["ca_file"] = str(ca_file.absolute())
    if oauth_client_id or (known and not known.password_advice and known.reads_at(source.host)):
        settings["oauth"] = _oauth(known, oauth_client_id)
    home = Home.create(context.obj, settings, _ask_passwords(settings, known) if sys.stdin.isatty() else {})
    context.call_on_close(home.close)
    note_beginning(home.host)
    for endpoint, opener in ((source, home.inbox), (sink, home.outbox)):
        if endpoint.protocol == "maildir":
            opener().close()
    _say_what_is_next(home, known, limited)


def _say_what_is_next(home: "Home", known: "Provider | None", limited: "Provider | None") -> None:
    from ..daemon.home import CONFIG, KEY

    print(f"The judge's home is {home.path}. Its settings are in {CONFIG}.")
    print(f'Nothing opens without {KEY}: "adjudicator backup" saves it with the games.')
    if limited:
        print(f"Limits for {limited.title}: {limited.per_minute} letters a minute, {limited.per_day} a day.")
    if limited and limited.caution:
        print(limited.caution)
    if unset := [name for name in home.config.password_variables() if name not in os.environ]:
        advice = f" {known.password_advice}" if known and known.password_advice else ""
        print(f"Before it runs, set {' and '.join(unset)}, or password_file in {CONFIG}.{advice}")
    if home.config.oauth:
        print('Next: "adjudicator login" lets it into the mailbox.')
    else:
        print('Next: "adjudicator doctor" tests the account, "new" starts a game, and "run" judges the mail.')


@commands.command(rich_help_panel=_PANEL)
def login(context: typer.Context) -> None:
    """Let the judge into its mailbox by OAuth2. It renews the login itself from then on."""
    from ..daemon.oauth import REDIRECT

    # Without it, a terminal cuts a pasted line short: at 1,024 characters on macOS.
    with suppress(ImportError):
        import readline  # noqa: F401

    home = open_home(context)
    consent = home.tokens.consent(home.config.address)
    client_secret = _typed("The app's client secret (empty if it has none)", secret=True).strip()
    print(f"\nOpen this in any browser, and sign in as {home.config.address}:\n\n{consent.url}\n")
    print(f"The browser ends at {REDIRECT}, on a page that fails to load. That is as it should be.")
    home.tokens.begin(consent, _asked(None, "The address", "That page's whole address"), client_secret)
    print('The judge is logged in. "adjudicator doctor" tests the account.')


@commands.command(rich_help_panel=_PANEL)
def systemd(context: typer.Context) -> None:
    """Print a systemd unit that keeps this judge running."""
    from ..daemon.systemd import unit

    home = open_home(context)
    print(unit(home, [sys.executable, "-m", "adjudicator"]), end="")
    if variables := home.config.password_variables():
        complain(
            f"A service will not see {' or '.join(variables)}. Set password_file in config.toml instead."
        )
