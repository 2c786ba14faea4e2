"""Writing one member's letter: what needs an answer, and then the news, position, dice and proof."""

from collections.abc import Sequence
from textwrap import shorten

from ...audit.private import SERIES
from ...engine import Ask, Seat
from ...judge.api import MAIN, HostedGame, Member, deadline_of, in_words, new_writer, not_yet_asked, open_call
from ...judge.updates import Entry, Update
from ...mail.incoming import FORM_END, FORM_START, LETTER_END
from ...reports.blocks import Block, Heading, Headline, Paragraph
from ...reports.plain import passages
from ...reports.story import put_question, show_opening, show_position, tell
from ...reports.writer import Writer


def _moved(news: Sequence[Entry]) -> bool:
    """Did the game's own rules run? The judge's announcements belong to no step."""
    return any(entry.get("step") and not entry.get("agenda") for entry in news)


def write_letter(game: HostedGame, member: Member, update: Update, agenda_id: int, key: str) -> Writer:
    """`agenda_id` is the agenda whose key the letter carries."""
    seat, news, receipt = member.seat, update.news, update.receipt
    writer, agenda = new_writer(game, member), game.agenda(agenda_id)
    asked = bool(agenda and agenda_id in update.calls and seat in agenda.asks())
    for macro, values in update.notices:
        writer.write(macro, **values)
    spent = receipt and receipt.closed and not (receipt.questions or receipt.taken.too_late)
    if not spent:
        _receipt(writer, game, member, update)
    if asked and seat:
        _question(writer, game, agenda_id, seat, shown=bool(receipt and not receipt.closed))
    if spent:
        _receipt(writer, game, member, update)
    wants_position = update.position or _moved(news) or (asked and agenda_id == MAIN and not receipt)
    _news(writer, game, member, update, position=wants_position, after_call=asked)
    if agenda and (news or receipt or asked) and not game.ledger.is_frozen:
        wait, paused = game.record.waits[agenda_id], bool(game.record.paused)
        review = bool(agenda.under_review())
        later, asks, awaited = not_yet_asked(game, agenda_id), agenda.asks(), dict[str, list[Seat]]()
        for each in (each for each in agenda.awaited() if each not in later):
            awaited.setdefault(asks[each].heading, []).append(each)
        writer.write("waiting", awaited, agenda.call, wait.deadline, wait.settles, paused, review)
    if not member.welcomed:
        writer.write("welcome", game.name, bool(key), game.ledger.first_entry())
    page = game.host.policy.page_url
    if page and game.ruleset and (key or game.record.terms.casebook == "anyone"):
        writer.write("on_the_page", f"{page}/games/{game.name}")
    links = [entry for entry, _ in game.ledger.fresh if entry["kind"] == "link"] if news else []
    for entry in (entry for entry, _ in game.ledger.fresh if news and entry["kind"] == "round"):
        writer.write("round_used", entry)
    span = _span(news) if _moved(news) and member.welcomed else None
    proof = game.ledger.proof(seat, receipt, update.agenda_id or MAIN)
    writer.write("closing", game.name, links, str(proof), key, LETTER_END, span)
    return writer


def _span(news: Sequence[Entry]) -> tuple[int, int]:
    """Private entries are numbered apart, so they are named only where there is nothing else."""
    numbers = [entry["n"] for entry in news]
    public = [number for number in numbers if number < SERIES]
    return (public[0], public[-1]) if public else (numbers[-1], numbers[-1])


def _receipt(writer: Writer, game: HostedGame, member: Member, update: Update) -> None:
    if receipt := update.receipt:
        writer.turn = receipt.turn if update.agenda_id == MAIN else game.record.turn
        writer.write("receipt", receipt, member.seat, in_words(game.record.terms.review))
        writer.turn = game.record.turn
        for figure in receipt.figures:
            writer.add(figure)


def _news(
    writer: Writer, game: HostedGame, member: Member, update: Update, *, position: bool, after_call: bool
) -> None:
    """The news, the position and the dice. The subject of a call names the weightiest of the news too."""
    main, seat, page = game.agenda(), member.seat, writer.page
    begins = any(entry.get("event") == "GameBegan" for entry in update.news)
    if main and (begins or (member.role == "player" and not member.welcomed)):
        writer.guard("opening", lambda: show_opening(writer, main.view(seat), seat))
    call, bids, start = page.headline, len(page.headlines), len(page.blocks)

    def show() -> None:
        writer.turn = game.record.turn
        if main and position:
            writer.guard("position", lambda: show_position(writer, main.ruleset, main.view(seat), seat))

    tell(writer, [*update.retold, *update.news], show)
    if update.news and not page.headlines and (opening := _opening_words(page.blocks[start:])):
        page.headlines.append(Headline(0, opening, update.news[0].get("turn") or ""))
    if (after_call or update.receipt) and update.news and page.blocks[start:]:
        page.head_at(start, "The news")
    news = [each for each in page.headlines[bids:] if each.text not in (f"{each.turn} begins", call.text)]
    if (
        after_call
        and news
        and (best := max(reversed(news), key=lambda each: each.weight)).weight < call.weight
    ):
        then = "" if call.turn == best.turn or call.turn in call.text else f"{call.turn}: "
        page.headlines.append(Headline(call.weight, f"{best.text}; {then}{call.text}", best.turn))


def _opening_words(blocks: Sequence[Block]) -> str:
    """A subject for news that offers none: its first heading or sentence."""
    first = next((block.text for block in blocks if isinstance(block, Heading | Paragraph)), "")
    return shorten(first.partition(". ")[0].rstrip(".:"), 70, placeholder="...")


def _question(writer: Writer, game: HostedGame, agenda_id: int, seat: Seat, *, shown: bool) -> None:
    agenda = game.agendas[agenda_id]
    call, view = open_call(agenda, seat), agenda.view(seat)
    ask, stand, later = call.ask, call.stand, call.later
    side = "" if agenda_id == MAIN else agenda.ruleset.name
    writer.write("call_opens", seat, ask, side, view)
    if not side and view.turn == game.record.terms.last_turn != "":
        writer.write("last_turn", view.turn)
    start = len(writer.page.blocks)
    if not side:
        writer.guard("question", lambda: put_question(writer, agenda.ruleset, view, seat, ask))
    said = " ".join(text for text, _ in passages(writer.page.blocks[start:]))
    if (stand.answer or stand.unasked) and not shown:
        writer.write("already", stand)
    deadline = deadline_of(game, agenda_id, seat)
    writer.write(
        "how_to_answer",
        ask=ask,
        choices=call.choices,
        examples=[example for example in call.examples if example not in said],
        others=call.others,
        deadline=deadline if deadline and deadline > game.now else None,
        later=bool(later),
    )
    writer.write(
        "form", [FORM_START, *_form(ask), *(line for each in later for line in _form(each)), FORM_END]
    )


def _form(ask: Ask) -> list[str]:
    return [f"{ask.heading}:", *ask.form, ""]
