"""The command that checks a log, and holds kept letters and files against it."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..engine import File
from .app import read_bytes

if TYPE_CHECKING:
    from ..audit.verify import Verified

commands = typer.Typer()
_MARKUP = re.compile(r"<[^<>]*>|\\[a-z]+-?\d*|\\'[0-9a-f]{2}")
"""Tags and rich text's control words, which get into a letter that is saved from a browser or an editor."""
_NO_LETTER = "Not checked without --letter: whether the host has signed another log as well."
_PROSE = "Only a letter's proof is signed. Where its other words differ from the log, the log is the record."
_NOT_REPLAYED = (
    "Not checked without --replay: whether the rules asked for these rolls and give these results."
)


@commands.command(rich_help_panel="Settling disputes")
def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The log, or - for standard input.")],
    more_letters: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[MAIL]...", help="The same as --letter.", show_default=False),
    ] = None,
    letters: Annotated[
        list[Path] | None,
        typer.Option("--letter", metavar="MAIL", help="A kept letter, an mbox or a folder of letters."),
    ] = None,
    last: Annotated[
        bool, typer.Option("--last", help="You sent no answer after these receipts, so fail if one counted.")
    ] = False,
    files: Annotated[
        list[Path] | None,
        typer.Option("--file", metavar="FILE", help="A board file or a picture to find in the log."),
    ] = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Run the rules again, and name the first event that differs.")
    ] = False,
) -> None:
    """Check an exported log: its chain, its signature, every opened seal and every roll."""
    from ..audit.faults import Fault
    from ..audit.files import check_file
    from ..audit.letters import Unjudged
    from ..audit.standing import Unsettled
    from ..audit.verify import verdict_of, verify
    from ..audit.witnessing import Late

    try:
        log = verify(File.decode(file.name, read_bytes(file)).text)
        lines = log.summary() + _check_letters(log, [*(letters or ()), *(more_letters or ())], are_last=last)
        verdict = verdict_of(log.caveats(is_late=any(isinstance(line, Late) for line in lines)))
        lines += [check_file(log.entries, path.name, read_bytes(path)) for path in files or ()]
        is_partial = any(isinstance(line, Unjudged) for line in lines)
        if replay:
            from ..judge.replay.replaying import replay as run_again

            found = run_again(log)
            lines += found.lines()
            is_partial = is_partial or bool(found.unjudged)
        elif log.claims.format > 1 and any(entry.get("step") for entry in log.entries):
            lines.append(_NOT_REPLAYED)
    except Fault as fault:
        print(f"FAILED at {fault}.", fault.advice, sep="\n")
        raise typer.Exit(1) from None
    if is_partial:
        verdict = verdict.replace("OK", "PARTLY JUDGED", 1)
    if doubts := [line for line in lines if isinstance(line, Unsettled)]:
        print("UNSETTLED. The answer on a receipt is NOT the one that counted.", *doubts, sep="\n")
        verdict = f"\nThe rest is {verdict}"
    print(verdict, "\n".join(line for line in lines if line not in doubts))


def _check_letters(log: "Verified", paths: Sequence[Path], *, are_last: bool) -> list[str]:
    from ..audit.letters import check_letter, check_signer, lengths_signed
    from ..audit.witnessing import mails_in, sightings, verdicts

    seen, kept = [], []
    for path in paths:
        texts = []
        for saved in _files_at(path):
            for mail in mails_in(read_bytes(saved)):
                texts.append(text := _text_of(mail))
                check_signer(log, text, saved.name)
                seen += sightings(mail, lengths_signed(log, text))
        kept.append("\n".join(texts))
    lines = check_letter(log, *kept, names=[path.name for path in paths], are_last=are_last)
    return [*lines, _PROSE if paths else _NO_LETTER, *verdicts(log.claims.rounds.runs, seen)]


def _files_at(path: Path) -> Iterator[Path]:
    folder = path.expanduser()
    yield from sorted(filter(Path.is_file, folder.rglob("*"))) if folder.is_dir() else [path]


def _text_of(raw: bytes) -> str:
    """Every way of reading a saved letter, since it may be a mail, a forward, a web page or plain text."""
    from ..mail.incoming import read

    saved = File.decode("", raw).text
    texts = [read(mail).full_text for mail in (raw, *_attached_as_files(raw))]
    return "\n".join([*texts, saved, html.unescape(_MARKUP.sub(" ", saved))])


def _attached_as_files(raw: bytes) -> Iterator[bytes]:
    from ..mail.incoming import mime
    from ..mail.incoming.limits import PastLimit

    with suppress(PastLimit):
        for part in mime.parse(raw).walk():
            if part.get_content_maintype() == "application" and isinstance(
                data := part.get_payload(decode=True), bytes
            ):
                yield data
