"""Lines that are not for the call under whose heading they stand, or that stand under no call's."""

import re

from ..agenda.save import Question
from ..orders import FreeText, Order
from ..regex import regex
from . import cues
from .forwarding import clear_ahead, forward
from .gathering import Gathering
from .lines import Fate, Line
from .passes import read_pass
from .routing import Target
from .section_reader import read_section
from .sections import Section
from .submission import TooLate

_BETWEEN_CALLS = regex(r"[,;]? (?:and|but|then)(?: also| then)? |[,;] ")
_NAMES_CALL = (
    r"(?:^|,? )(?:(?:in|for|during|as for|on) (?:the |my )?{0}\w*(?: (?:step|phase|call|front))?"
    r"|{0}\w*ly)\b[,:]?"
)
_MOST_JOINTS = 4


def redirect(gathering: Gathering, line: Line, section: Section, target: Target | None) -> bool:
    """Send a pass to the calls that it names, and an unheaded order to the only call that takes it.

    A heading reaches as far as its `pass` or `done`.
    """
    has_notation = gathering.words(target).notation is not None
    if has_notation and forward(gathering, line, section, target):
        return True
    if gathering.router.is_stale:
        return False
    if line.keyword == "clear" and not section.name:
        clear_ahead(gathering, line)
    if line.passes and line.passes.calls:
        chooses = target and target.call and target.ask.choices and line.passes.calls == (target.ask.name,)
        for each in [target] if target and chooses else gathering.router.named(line.passes.calls):
            gathering.in_general.add(each)
            gathering.add(each, line)
        return True
    if not section.name and target and _cancels_elsewhere(gathering, line, target):
        return True
    return not (has_notation and gathering.words(target).noted(line.text)) and _to_its_only_call(
        gathering, line, section, target
    )


def _to_its_only_call(gathering: Gathering, line: Line, section: Section, target: Target | None) -> bool:
    if not line.question or line.question.kind != "line":
        return False
    ended = target and any(each.keyword in ("done", "pass") for each in gathering.said.get(target, ()))
    if section.name and not ended:
        return False
    if target and (gathering.words(target).orders(line.text) or (target.ask.text and not ended)):
        return False
    homes = _homes(gathering, line.text, target)
    if not homes and target:
        return _to_two_calls(gathering, line, target)
    if homes and all(each.ask.dated and each.ask.name == homes[0][0].ask.name for each, _ in homes):
        homes = [home for home in homes if home[0] in gathering.router.named([homes[0][0].ask.name])]
    if homes and all(order.incidental for order in homes[0][1]):
        homes = [home for home in homes if _is_answered(gathering, home[0])][:1]
    if len(homes) == 1:
        gathering.add(homes[0][0], Line(line.text, Fate.TAKEN, orders=homes[0][1], manner=line.manner))
        gathering.submission.inferred |= bool(section.name)
    return len(homes) == 1


def _homes(gathering: Gathering, text: str, than: Target | None) -> list[tuple[Target, list[Order]]]:
    """The other calls that can take these words, with their orders. The words may name their call."""
    found = []
    for target in gathering.router.others(than):
        words, name = gathering.words(target), re.escape(target.ask.name.removesuffix("al"))
        said = re.sub(_NAMES_CALL.format(name), "", text, count=1, flags=re.I).strip()
        orders = words.orders(said)
        is_guess = not target.call and any(_lacks_its_label(said, words.echo(order)) for order in orders)
        if orders and not is_guess and all(type(order) in target.ask.kinds for order in orders):
            found.append((target, orders))
    return found


def _lacks_its_label(text: str, echo: str) -> bool:
    """A label such as `force:` is supplied for an open call, but sends no line to a later one."""
    label = re.match(r"([a-z]+): ", echo)
    return bool(label and label[1] not in text.lower())


def _to_two_calls(gathering: Gathering, line: Line, target: Target) -> bool:
    """ "We declare war on Hesse and offer Turkey an alliance": each half has a call of its own."""
    for joint in list(_BETWEEN_CALLS.finditer(line.text))[:_MOST_JOINTS]:
        first, second = line.text[: joint.start()], line.text[joint.end() :]
        orders = gathering.words(target).orders(first)
        passes = None if orders else read_pass(first, gathering.words(target), [target.ask])
        homes = _homes(gathering, second, target) if orders or passes else []
        if len(homes) == 1 and all(type(order) in target.ask.kinds for order in orders):
            gathering.add(target, Line(first, Fate.TAKEN, orders=orders, passes=passes, manner=line.manner))
            gathering.add(homes[0][0], Line(second, Fate.TAKEN, orders=homes[0][1], manner=line.manner))
            gathering.submission.inferred = True
            return True
    return False


def _cancels_elsewhere(gathering: Gathering, line: Line, than: Target) -> bool:
    """A cancellation that fits nothing here may fit the orders of just one other call."""
    if not line.question or line.question.fixes:
        return False
    found = [(target, _read_for(gathering, line, target)) for target in gathering.router.others(than)]
    found = [(target, lines) for target, lines in found if any(each.cancels or each.keeps for each in lines)]
    standing = gathering.standing(than)
    if len(found) != 1 or (standing and standing.orders and not gathering.words(than).names_in(line.text)):
        return False
    gathering.said.setdefault(found[0][0], []).extend(each for each in found[0][1] if each.speaks)
    gathering.submission.inferred = True
    return True


def ask_if_taken_back(gathering: Gathering) -> None:
    """A mail that says only "cancel that" may mean orders that were sent for a later call."""
    said = next(filter(cues.takes_back, gathering.submission.passed_over), None)
    if not said or gathering.said or gathering.submission.counts:
        return
    fixes = [
        f"{target.ask.heading}: cancel {order.echo}"
        for target in gathering.router.targets()
        if (answer := gathering.standing(target))
        for order in answer.orders
    ]
    if fixes:
        gathering.submission.passed_over.remove(said)
        cause = "This seems to take an order back, but it is not plain which."
        gathering.ask(None, Question(line=said, cause=cause, fixes=tuple(fixes[:9]), kind="doubt"))


def _read_for(gathering: Gathering, line: Line, target: Target) -> list[Line]:
    """The line as read against another call's orders; nothing if that has none."""
    if not ((answer := gathering.standing(target)) and answer.orders):
        return []
    return read_section(Section(lines=[line.text]), gathering.words(target), gathering.router.asks, answer)


def _is_answered(gathering: Gathering, target: Target) -> bool:
    """An incidental order must not become, unasked, the whole answer to a call."""
    answer = gathering.standing(target)
    return bool(answer and answer.is_in) or any(line.answers for line in gathering.said.get(target, ()))


def held_up_by(gathering: Gathering, question: Question, target: Target, above: Target | None) -> Target:
    """An order for an open call must not miss it, nor a move the text `above` that a heading cut short."""
    if above and not target.ask.text and FreeText.evident(question.line) and not question.resembles:
        return above
    for home in gathering.router.open.values():
        if question.resembles in (kind.__name__ for kind in home.ask.kinds if kind not in target.ask.kinds):
            return home
    return target


def read_homeless(gathering: Gathering, section: Section, why: Question, above: Target | None) -> None:
    """A section that no call takes. If it has no heading after all, the free text `above` was cut short."""
    if why.fixes:
        meant = next((each for each in gathering.router.open.values() if each.ask.name == section.name), None)
        gathering.ask(above or meant, why.model_copy(update={"lines": tuple(section.lines)}))
        return
    lines = [
        line for line in gathering.lines_of(section, None) if not _has_another_home(gathering, line, section)
    ]
    left = [
        line for line in lines if line.fate is Fate.PROSE or line.answers or line.question or line.keyword
    ]
    if above and left:
        cause = f'{why.cause} If the text above ends there, reply "done"; if not, put this line in quotes.'
        gathering.ask(above, Question(line=section.typed, cause=cause))
    if (section.name and left) or any(
        line.fate is not Fate.PROSE and line.keyword not in ("done", "ready") for line in left
    ):
        gathering.submission.too_late.append(TooLate(why.cause, [line.text for line in left]))
    else:
        gathering.submission.passed_over += [line.text for line in left if not line.keyword]


def _has_another_home(gathering: Gathering, line: Line, section: Section) -> bool:
    """Without a call of its own, a line may still correct an advance answer or be a standing order."""
    if redirect(gathering, line, section, None):
        return True
    router = gathering.router
    if section.name or router.is_stale or line.fate is Fate.COURTESY:
        return False
    for target in router.others(None) if line.fate is not Fate.TAKEN or line.keyword == "clear" else ():
        lines = _read_for(gathering, line, target)
        if any(
            each.cancels or each.keyword or each.orders or (each.question and each.question.doubts)
            for each in lines
        ):
            for each in lines:
                each.manner = each.manner or line.manner
            gathering.said.setdefault(target, []).extend(
                each for each in lines if each.fate is not Fate.PROSE
            )
            return True
    anytime = [kind.__name__ for kind in gathering.words(None).kinds]
    if line.question and (line.question.resembles in anytime or line.cancels_standing is not None):
        gathering.add(None, line)
        return True
    return False
