"""Founding a game, looking at it, and moderating it."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .app import (
    ForSeat,
    Game,
    Json,
    Sets,
    complain,
    open_file,
    open_home,
    open_to_read,
    pairs,
    print_json,
    print_table,
)

commands = typer.Typer()


@commands.command(rich_help_panel="Games")
def new(
    context: typer.Context,
    name: Game,
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help='One of those that "rulesets" lists.')],
    moderator: Annotated[
        list[str], typer.Option(metavar="ADDR", help="Who settles disputes; may be repeated.")
    ],
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=ADDR", help='ADDR may be several, with commas, or "computer".'),
    ] = None,
    list_address: Annotated[
        str, typer.Option("--list", metavar="ADDR", help="The group's mailing list.")
    ] = "",
    sets: Sets = None,
    host_seat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SEAT",
            help='Your own seat if you play, or the address that you will play from, or "none". '
            "Without it, you are asked at a terminal.",
        ),
    ] = None,
) -> None:
    """Start a game, and queue each seat's first call."""
    from ..judge import api
    from ..judge.api import Founding

    players = []
    for typed in player or ():
        seat, equals, who = typed.partition("=")
        players.append((seat.strip(), who) if equals and "@" not in seat else ("", typed))
    wish = Founding(name, ruleset, moderator, players, list_address, pairs(sets))
    host = open_home(context, to_change=True).host
    wish.host_seats = host_seat or ([] if host.policy.plays_as else _ask_for_host_seat())
    name = api.new_game(host, wish, open_file)
    print(f'{name} is created. "adjudicator run" sends its first letters.')
    with api.view(host, name) as (game, _):
        if game.record.phase == "lobby":
            print(
                f'It has not begun, since seats are free. "adjudicator status {name}" says what it waits for.'
            )
        if beacon := game.record.log.beacon:
            print(
                f'Its dice wait for {beacon.name}. "adjudicator doctor" checks that this machine reaches it.'
            )


def _ask_for_host_seat() -> list[str]:
    """A script has nobody to ask."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return []
    print("If you, the host, play too, your seat answers first and the dice wait for a public beacon.")
    question = "Your seat, or the address that you will play from"
    answer = typer.prompt(question, default="none").strip()
    while answer.lower() in ("y", "yes"):
        answer = typer.prompt(question, default="none").strip()
    return [answer]


@commands.command(rich_help_panel="Games")
def status(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Without it, all games.")] = None,
    as_json: Json = False,
) -> None:
    """Where a game stands and who is awaited. Shows nothing that is sealed."""
    from ..judge import api
    from ..store.vault import Damaged

    host = open_to_read(context).host
    if name and not as_json:
        print(api.ask(host, name, "status"), end="")
        return
    games, damaged = [], []
    for each in [name] if name else api.game_names(host):
        try:
            games.append(api.status(host, each))
        except Damaged:
            if name:
                raise
            damaged.append(each)
            complain(f'The game {each} is damaged. "adjudicator health" says what to do.')
    if as_json:
        print_json(games[0] if name else games)
    elif not games and not damaged:
        print('There are no games yet. "adjudicator new" starts one.')
    else:
        print_table(("Game", "Ruleset", "Turn", "Call", "Waiting for"), map(_status_row, games))


def _status_row(game: dict[str, Any]) -> tuple[str, ...]:
    call, awaited = game["call"] or "not begun", ", ".join(game["waiting_for"])
    if game["beacon"]:
        call = "waits for dice"
    elif game["finished"] or game["paused"]:
        call = "finished" if game["finished"] else "paused"
    elif game["call"] and not awaited:
        awaited = "nobody: all are in"
    return game["name"], game["ruleset"], game["turn"], call, awaited


@commands.command(rich_help_panel="Games")
def export(
    context: typer.Context,
    name: Game,
    seat: ForSeat = None,
    files: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also write the files that the log names to this folder."),
    ] = None,
) -> None:
    """Write a game's signed log to standard output."""
    from ..judge import api

    host = open_to_read(context).host
    sys.stdout.buffer.write(api.export(host, name, seat).encode())
    if files:
        count = api.export_files(host, name, seat, files.expanduser())
        print(f"Files written to {files}: {count}.", file=sys.stderr)


@commands.command(rich_help_panel="Games", context_settings={"ignore_unknown_options": True})
def moderate(
    context: typer.Context,
    name: Game,
    words: Annotated[
        list[str], typer.Argument(metavar="COMMAND", help='As by mail: extend 2d because "..."; or help.')
    ],
    reason: Annotated[str, typer.Option(help='In place of "because ...".')] = "",
    lines: Annotated[
        Path | None, typer.Option(metavar="FILE", help='The lines for "amend" or "orders for".')
    ] = None,
) -> None:
    """Give a moderator's command. It is published and logged, just as by mail."""
    from ..judge import api

    host = open_home(context, to_change=words != ["help"]).host
    line = " ".join(words) + (f" because {reason}" if reason else "")
    if words == ["help"]:
        print(api.ask(host, name, "help moderator"), end="")
    else:
        block = open_file(str(lines)).text.splitlines() if lines else []
        print(api.moderate(host, name, [line, *block]), end="")
