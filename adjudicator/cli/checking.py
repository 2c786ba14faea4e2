"""Commands that examine a file and need no home: a mail, or a group's own file."""

from pathlib import Path
from typing import Annotated

import typer

from ..engine import Figure, Refused
from ..engine.catalog import find_ruleset, installed
from .app import Json, open_file, print_json, read_bytes

commands = typer.Typer()
Source = Annotated[Path, typer.Argument(metavar="FILE", help="The file, or - for standard input.")]


@commands.command(rich_help_panel="Hosting")
def read(file: Source, as_json: Json = False) -> None:
    """Show what the judge sees in a mail: whether it is automatic, and its author's own lines."""
    from ..mail import incoming

    mail = incoming.read(read_bytes(file))
    own = incoming.own_lines(mail)
    text = "\n".join(own.lines)
    unread = [each for each in (mail.refusal, *mail.unread) if each]
    if as_json:
        print_json(
            {
                "automatic": mail.automatic,
                "text": text,
                "from": mail.sender,
                "list": mail.list_id,
                "unread": unread,
                "files": [file.name for file in mail.files],
            }
        )
        return
    print(f"From {mail.sender or 'nobody'}{f', through the list {mail.list_id}' if mail.list_id else ''}.")
    if mail.only_suspected:
        print("This looks automatic, and counts only if it is a member's reply with a key.")
    elif mail.automatic:
        print("This is automatic mail, which is neither answered nor obeyed.")
    print(
        *(f"Not read: {each}" for each in unread),
        *(f"A file to pass on: {file.name!r}" for file in mail.files),
        "The author's own lines:" if text else "It has no lines of its own.",
        sep="\n",
    )
    if own.dropped:
        text += "\n".join(["\n\nLeft out, and asked about if they read as orders:", *own.dropped])
    print("".join(letter if letter.isprintable() or letter in "\n\t" else " " for letter in text))


def _write_picture(figure: Figure | None, path: Path) -> None:
    from ..board import png

    if not figure:
        raise Refused("This kind of file cannot be drawn. Leave out --draw.")
    try:
        path.write_bytes(png(figure.svg) if path.suffix.lower() == ".png" else figure.svg.encode())
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None


@commands.command(rich_help_panel="Rulesets")
def check(
    file: Source,
    ruleset: Annotated[str, typer.Option(help="The ruleset that the file is for.")] = "",
    draw: Annotated[
        Path | None, typer.Option(metavar="PICTURE", help="Draw a flowchart into this .png or .svg file.")
    ] = None,
) -> None:
    """Explain the mistakes in a flowchart, house-rules, position or map file, or say what it holds."""
    if draw and draw.suffix.lower() not in (".png", ".svg"):
        raise Refused(
            f"The picture's name must end in .png or .svg, as in --draw {draw.stem or 'chart'}.png."
        )
    text = open_file(str(file))
    text.toml()
    refusals = []
    for name in [ruleset] if ruleset else installed():
        try:
            rules = find_ruleset(name)
        except Refused:
            if ruleset:
                raise
            continue
        try:
            if (found := rules.check_file(text)) is not None:
                if draw:
                    _write_picture(rules.draw_file(text), draw)
                print(found.rstrip("\n"))
                return
        except Refused as refusal:
            refusals.append((name, str(refusal)))
    if len(refusals) > 1:
        raise Refused("\n\n".join(f"As a file for {name}:\n{refusal}" for name, refusal in refusals))
    raise Refused(
        refusals[0][1] if refusals else f"{text.name} is not a file for {ruleset or 'any installed ruleset'}."
    )
