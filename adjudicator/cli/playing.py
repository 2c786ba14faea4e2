"""Commands that need a ruleset and no mail."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

import typer

from ..engine import File, Refused, Ruleset, Seat, Settings
from ..engine.catalog import find_seat, read_settings, setting_name, shipped
from .app import Json, Sets, open_file, pairs, print_json
from .rulesets import load, print_reference, print_rulesets

commands = typer.Typer()
_PANEL = "Rulesets"
RulesetName = Annotated[str, typer.Argument(metavar="RULESET", help='One of those that "rulesets" lists.')]
Seats = Annotated[
    list[str] | None,
    typer.Option("--seat", metavar="SEAT", help="A seat to put in play, where a game may leave some out."),
]


@commands.command(rich_help_panel=_PANEL)
def rulesets(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Only this one, with its calls and orders.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the installed rulesets, with their seats and settings."""
    if name:
        print_reference(load(name), as_json)
    else:
        print_rulesets(as_json)


def _settings(ruleset: Ruleset[Any], sets: list[str] | None) -> Settings:
    return read_settings(ruleset.settings, pairs(sets), shipped(ruleset, open_file))


def _each(typed: list[str] | None) -> list[str]:
    return [part.strip() for option in typed or () for part in option.split(",") if part.strip()]


@commands.command(rich_help_panel=_PANEL)
def selfplay(
    name: RulesetName,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 10,
    seed: Annotated[int, typer.Option(metavar="S", help="The first game's seed; the next has S + 1.")] = 1,
    sets: Sets = None,
    seats: Seats = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="[SEAT=]NAME", help='Who plays that seat, or the others. Default: "random".'),
    ] = None,
    as_json: Json = False,
) -> None:
    """Let the computer play whole games, to find errors and dead ends. Exits 1 if there are any."""
    from .selfplay import play_games, print_tally, tally

    ruleset = load(name)
    settings = _settings(ruleset, sets)
    offered = ruleset.seats_for(settings)
    everyone = [each for each in _each(bot) if "=" not in each] or ["random"]
    bots = dict.fromkeys([find_seat(offered, each) for each in _each(seats)] or offered, everyone[-1])
    for typed, player in pairs([each for each in _each(bot) if "=" in each], "SEAT=NAME").items():
        bots[find_seat({seat: offered[seat] for seat in bots}, typed)] = player
    found = tally(play_games(ruleset, settings, bots, range(seed, seed + games)), bots)
    (print_json if as_json else print_tally)(found)
    if found["errors"]:
        raise typer.Exit(1)


@commands.command(rich_help_panel=_PANEL)
def play(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULESET]", help='One of those that "rulesets" lists. The page offers them all.'
        ),
    ] = None,
    computer: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT[=NAME]", help="A seat that the computer plays; may be repeated."),
    ] = None,
    seats: Seats = None,
    sets: Sets = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game here, and go on from it if it exists.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Makes the dice repeatable.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play by clicking, in your browser.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="With --web: the port on 127.0.0.1.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="With --web: only print the address.")
    ] = False,
) -> None:
    """Play in the terminal or the browser, taking turns at the keyboard or against the computer."""
    from ..local import judge as local

    save = save and save.expanduser()
    if save and not save.parent.is_dir():
        raise Refused(f"There is no folder {save.parent} to save the game in.")
    if web:
        from ..local.saves import usual_folder
        from ..web.home.app import Wishes
        from ..web.home.serving import serve
        from ..web.home.shelf import Shelf

        if not name and (computer or seats or sets):
            raise Refused("Seats and settings belong to one game. Name it: play RULESET --web.")
        wishes = Wishes(seed=seed)
        if name:
            wishes.ruleset = load(name)
            wishes.form, wishes.uploads = _opening_form(wishes.ruleset, computer, seats, sets)
        serve(Shelf(usual_folder(), save), wishes, port, browser=not no_browser)
        return
    if not name or port is not None or no_browser:
        raise Refused('Write "play RULESET" for the terminal, or "play --web" for the browser.')
    from ..terminal.playing import Terminal

    ruleset = load(name)
    if save and save.exists():
        with local.resume(ruleset, save) as judge:
            print(f"Going on with the game in {save}, with its own seats and settings.")
            Terminal(judge).run()
        return
    with local.begin(
        ruleset, local.Choice(*_seating(ruleset, computer, seats, sets), pairs(sets), seed), save, open_file
    ) as judge:
        Terminal(judge).run()


def _own_settings(ruleset: Ruleset[Any], sets: list[str] | None) -> Settings:
    """The ruleset's own settings. `review` and `last_turn` are the judge's, and are left out."""
    terms = ("review", "last_turn")
    return _settings(
        ruleset, [each for each in sets or () if setting_name(each.partition("=")[0]) not in terms]
    )


def _as_in_form(value: object, typed: str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else typed


def _opening_form(
    ruleset: Ruleset[Any], computer: list[str] | None, seats: list[str] | None, sets: list[str] | None
) -> tuple[dict[str, str], dict[str, File]]:
    """The page's opening screen as the options fill it in, and the files that they name."""
    from ..web.opening import NOBODY, PERSON

    settings = _own_settings(ruleset, sets)
    form, files = {}, {}
    for typed, value in pairs(sets).items():
        if isinstance(found := getattr(settings, key := setting_name(typed), value), File):
            files[key] = found
        else:
            form[f"set-{key}"] = _as_in_form(found, value)
    if computer or seats:
        seated, computers = _seating(ruleset, computer, seats, sets)
        for seat in ruleset.seats_for(settings):
            form[f"seat-{seat}"] = computers.get(
                seat, PERSON if seat in seated or not ruleset.fewest_seats else NOBODY
            )
    return form, files


def _seating(
    ruleset: Ruleset[Any], computer: list[str] | None, seats: list[str] | None, sets: list[str] | None
) -> tuple[list[Seat], dict[Seat, str]]:
    """The seats in play, and the computer's among them."""
    offered = ruleset.seats_for(_own_settings(ruleset, sets))
    strongest = "computer" if "computer" in ruleset.bots else "random"
    computers = {
        find_seat(offered, typed): player.strip() or strongest
        for typed, _, player in (each.partition("=") for each in _each(computer))
    }
    chosen = [find_seat(offered, each) for each in _each(seats)]
    if chosen and not ruleset.fewest_seats and "computer" in ruleset.bots:  # No seat may be left out.
        computers = {seat: strongest for seat in offered if seat not in chosen} | computers
    return _seated(ruleset, offered, chosen, computers), computers


def _seated(
    ruleset: Ruleset[Any], offered: Collection[Seat], chosen: list[Seat], computers: dict[Seat, str]
) -> list[Seat]:
    """The seats that were named. If only computers were, add enough people's seats to make a game."""
    others = [seat for seat in offered if seat not in computers]
    needed = max((ruleset.fewest_seats or len(offered)) - len(computers), 1)
    return [*(chosen or others[:needed]), *computers]
