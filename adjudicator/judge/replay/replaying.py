"""Replaying a whole log: each agenda, through the parts that this release ran."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ...audit.faults import Entry, agenda_of, blaming, own_event
from ...audit.verify import Verified
from ...engine import Refused, Ruleset
from ...engine.catalog import find_ruleset, release_of
from ..game.agendas import SIDE_RULES
from ..game.record import MAIN, NO_RULES
from . import announcements
from .cards import is_card_command
from .evidence import Differs, Evidence, Replayed, StillShut
from .outputs import is_compared
from .rerun import INPUTS, Rerun

_FIRST_RELEASE = "a release that wrote format 1"


def replay(log: Verified) -> Replayed:
    """Raises `Fault` at the first entry that the rules do not give."""
    evidence, name = Evidence(log), str(log.entries[0].get("ruleset"))
    faults: list[Differs] = []
    begun: set[int] = set()
    for release, entries in _parts(evidence.entries):
        with blaming(entries[0]["n"]):
            by_agenda = _by_agenda(evidence, entries)
            if release == release_of(name) and _is_installed(name):
                faults += _replay_part(evidence, name, entries, by_agenda, begun)
            elif ran := [entry["n"] for entry in entries if entry.get("step") and "prev" in entry]:
                here = release_of(name) if _is_installed(name) else f"no ruleset {name}"
                evidence.found.unjudged.append(
                    f"entries {ran[0]} to {ran[-1]}. They were run by {release}, and here there is {here}."
                )
            begun |= {number for number, own in by_agenda.items() if not all(map(is_card_command, own))}
    if faults:
        raise min(faults, key=lambda fault: evidence.places[fault.entry["n"]])
    return evidence.found


def _is_installed(name: str) -> bool:
    try:
        return name == NO_RULES or bool(find_ruleset(name))
    except Refused:
        return False


def _parts(entries: Sequence[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    release, part = _FIRST_RELEASE, list[Entry]()
    for entry in entries:
        if entry["kind"] == "release":
            if entry.get("release") == release or "to" in entry:
                raise Differs(entry, "this is no public change of release")
            yield release, part
            release, part = str(entry.get("release")), []
        elif entry.get("step") and release == _FIRST_RELEASE and entries[0]["format"] > 1:
            raise Differs(entry, "no release has been named for these rules")
        part.append(entry)
    yield release, part


def _by_agenda(evidence: Evidence, entries: Sequence[Entry]) -> dict[int, list[Entry]]:
    """All that the rules were given, and all that they gave."""
    by_agenda = defaultdict[int, list[Entry]](list)
    for entry in entries:
        is_output = entry.get("step") or entry["kind"] in ("asked", "closed")
        is_input = entry["kind"] in INPUTS or is_card_command(entry)
        if is_input or (is_output and is_compared(entry, is_whole=evidence.is_whole)):
            by_agenda[agenda_of(entry)].append(entry)
    return by_agenda


def _replay_part(
    evidence: Evidence,
    name: str,
    entries: Sequence[Entry],
    by_agenda: dict[int, list[Entry]],
    begun: set[int],
) -> Iterator[Differs]:
    for number, own in by_agenda.items():
        if all(map(is_card_command, own)):
            continue
        first = next((entry for entry in own if entry["kind"] in ("setup", "position")), None)
        ruleset = _rules_of(number, name, first)
        if not ruleset and evidence.is_whole:
            yield Differs(own[0], "no rules have been set up for this")
        elif not ruleset:
            evidence.found.unjudged.append(f"the escrow at entry {own[0]['n']}, which is still shut.")
        else:
            try:
                _rerun(evidence, ruleset, number, own, from_position=number in begun)
            except Differs as fault:
                yield fault
    try:
        _check_announcements(evidence, name, entries)
    except Differs as fault:
        yield fault


def _rules_of(number: int, name: str, first: Entry | None) -> Ruleset[Any] | None:
    if number == MAIN:
        return None if name == NO_RULES else find_ruleset(name)
    return SIDE_RULES.get(first["ruleset"]) if first else None


def _rerun(
    evidence: Evidence, ruleset: Ruleset[Any], number: int, entries: list[Entry], *, from_position: bool
) -> None:
    rerun, unjudged = Rerun(evidence, ruleset, number, entries), evidence.found.unjudged
    what = "the game" if number == MAIN else f"{ruleset.name} {number}"
    try:
        rerun.run(from_position=from_position)
        save = rerun.agenda.save
    except StillShut as shut:
        unjudged.append(f"{what} from entry {rerun.entry['n']} on, since {shut}.")
        return
    except Differs as fault:
        if evidence.is_whole:
            raise
        unjudged.append(
            f"{what} from entry {fault.entry['n']} on, which does not follow from the open orders alone. "
            "That is usual where a secret order counts, and is settled when the game ends. "
            f"Without the secret orders, {fault.cause}."
        )
        return
    if number != MAIN and save.ending and hasattr(save.state, "awards"):
        announcements.check_awards(evidence.entries, save.state)
    if not (evidence.is_whole or save.ending):
        unjudged.append(f"any secrets of {what}, and all that came of them, until they are opened.")


def _check_announcements(evidence: Evidence, name: str, entries: Sequence[Entry]) -> None:
    everything = evidence.entries
    announcements.check_rulings(everything)
    if name != NO_RULES:
        has_begun = any(own_event(entry) == "GameBegan" for entry in everything)
        announcements.check_own_events(find_ruleset(name), entries, has_begun)
    for entry in entries:
        if entry["kind"] == "setup" and not agenda_of(entry):
            announcements.check_setup(everything, entry)
