"""Giving each line of a section a first reading, sentence by sentence where it has several."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..grammar.english import NATION_KINDS
from ..grammar.parsing import LONGEST_ORDER
from ..grammar.vocabulary import hedges, spelt_out
from ..grammar.words import bare, unbulleted
from ..orders import Standing
from ..regex import regex
from ..steps import Ask
from . import courtesy, cues, labels
from .call_words import CallWords
from .choices import chosen_by, contradicts, offered, weigh_choice
from .colour import ANNOUNCES, BECAUSE, Colour, mark_remarks, note_manner
from .corrections import Corrector
from .everyone import for_everyone, speaks_of_all, stays_still
from .keywords import keyword, misspelt_keyword, quoted, wordless
from .lines import Fate, Line, cue_line
from .listings import spelt_as_orders, under_a_label
from .passes import read_pass
from .sections import BREAK
from .thinning import thinned
from .wrapping import Joiner

_CANCEL = regex(r"cancel +(?:(?:my |the )?standing(?: orders?)?:? *)?(.*)", re.I)
_STANDING = regex(r"cancel (?:(?:my|the|all) )*(?:standing|always|never)\b.*|cancel (?:# )?\d+")
_SENTENCES = regex(
    r"(?<=[^\s.]{2}[.!?])(?<!\b(?:St|Mt|Ft|Mr|vs|pt)\.)(?<!\b(?:Gen|esc|Esc)\.) +|(?<=[ \d][\dIVX][.!?]) +"
)
_CLAUSES = regex(
    r"[,;] +(?:(?:and|so|but|then|plus|except(?: that)?) )?| +[-–—] +| +(?:and|so) +(?=no\b|nothing\b|pass\b)"
    r"| +and +(?=(?:leave |keep |have )?(?:every(?:one|body|thing)|the rest|all the others)\b)"
    r"| +and +(?=[a-z]+(?: in)? (?:both|all) )"
    r"| +(?:but|and) +(?=(?:keep|leave) )|(?<=\bmove) +but +"
    r"|(?:(?<=layout)|(?<=default)|(?<=fine)) (?:but|except)(?: that)? "
)
_JOINTS = regex(
    r"[,;:] +(?:(?:and so|and then|and|so|but) )?| +[-–—] +| +(?:and(?: so| therefore)?|so|but) +"
    r"| \((?=[^()]+\)[.!]*$)"
)
_PRONOUN = regex(
    r"(?<=[a-z] )(?<! as )(?<! where )(?:it|him|them)\b"
    r"|^(?:[Ii]t|[Hh]e|[Tt]hey)(?= (?:should|will|can|[a-z]{3,}s)\b)"
)
_CONFIRMS = regex(
    r"(?:(?:yes|yep|ok|okay|perfect|great|good|thanks) )*(?:(?P<go>(?:please )?(?:go ahead|proceed))"
    r"|(?:that|this|it) (?:s|is) (?:all )?(?:right|correct|fine|perfect"
    r"|(?:exactly )?what i (?:want|wanted|meant)))"
    r"(?: now| please| thanks)?"
)
_ACTOR = regex(
    r"(They(?= (?:then )?[a-z]+ )"
    r"|(?!Some|Any|Nob|Wh)[A-Z][a-z]+(?= (?:then |will )[a-z]| [a-z]+s )) (?:then |will )?"
)
"""Among the seat's own moves, whoever acts is its own: "Kutuzov attacks the Turks at Jassy"."""
_ALSO = regex(r"(?:\S+ ){1,3}also ", re.I)
_UNREAD = (Fate.PROSE, Fate.QUESTION)
_MOST_PIECES = 12
_MOST_JOINTS = 4
_MOST_DEPTH = 2


class Sentences:
    """Reads the lines of one section in order, since a correction speaks of what stands above it."""

    def __init__(self, words: CallWords, asks: Sequence[Ask], corrector: Corrector) -> None:
        self.words, self.asks, self.corrector = words, asks, corrector

    def read(self, texts: Sequence[str]) -> list[Line]:
        lines: list[Line] = []
        paragraph = stretch = 0
        for row, text in enumerate(spelt_as_orders(Joiner(self.words).joined(texts), self.words)):
            paragraph, stretch = paragraph + (not text), stretch + (text == BREAK)
            for line in [] if wordless(text) else self._pieces(text):
                line.row, line.paragraph, line.stretch = row, paragraph, stretch
                self._note_increase(line)
                self.corrector.correct(line, lines)
                lines.append(line)
        self._mark_title(lines)
        for_everyone(lines, self.words, self.corrector.standing)
        weigh_choice(lines, self.words)
        mark_remarks(lines, self.words, self.corrector.standing)
        return lines

    def _mark_title(self, lines: Sequence[Line]) -> None:
        """Only the first line after a greeting can be the title of what follows."""
        first, *rest = [line for line in lines if line.fate is not Fate.COURTESY] or [Line("", Fate.COURTESY)]
        follows = any(line.row > first.row for line in rest)
        if first.fate is Fate.PROSE and follows and labels.is_title(first.text, self.words.label_words):
            first.fate = Fate.COURTESY

    def _note_increase(self, line: Line) -> None:
        """ "One more ship" adds to the ships that stand, where "one ship" would replace them."""
        if line.orders and line.manner in ("", "also") and self.corrector.standing:
            said = cues.manner_of(line.text)[1]
            if cues.increases(said, " ".join(map(self.words.echo, line.orders))):
                line.manner, line.inferred = "as well", True

    def _pieces(self, text: str) -> list[Line]:
        """A line is read whole if it can be. Free text is cut up only if no part of it is left as text."""
        if self.words.text and quoted(text):
            return [Line(text)]
        if self.words.text and '"' in text and (cued := cues.manner_of(text))[0] and quoted(cued[1]):
            return [Line(text, Fate.TAKEN, orders=[self.words.text(text=quoted(cued[1]))], manner=cued[0])]
        if cued_text := self._cued_text(text):
            return cued_text
        if whole := self._definite(text):
            return [whole]
        if misspelt_keyword(text, among_text=bool(self.words.text)):
            return [Line(text)]
        sentences = _SENTENCES.split(text) if len(text) <= LONGEST_ORDER else [text]
        if len(sentences) > _MOST_PIECES:
            return [Line(text)]
        sentences[1:] = map(self._referring, sentences[1:], sentences[:-1])
        pieces = [piece for sentence in sentences for piece in self._sentence(sentence)]
        passes = any(
            piece.passes or piece.keyword == "pass" or stays_still(piece.text, self.words) for piece in pieces
        )
        if self.words.text and not all(
            piece.fate is not Fate.PROSE
            or courtesy.small_talk(piece.text)
            or (passes and (speaks_of_all(piece.text) or self._is_nameless(piece, pieces)))
            for piece in pieces
        ):
            return [Line(text)]
        return pieces if len(pieces) > 1 else [replace(pieces[0], text=text)]

    def _cued_text(self, text: str) -> list[Line]:
        """In "as well: 1 C at Metz => Nancy", the cue is no part of the text."""
        cue, _, move = text.partition(": ")
        if not (self.words.text and self.corrector.standing and self.words.text.evident(move)):
            return []
        manner, rest = cues.manner_of(cue)
        return (
            [Line(f"{cue}:", Fate.TAKEN, manner=manner), *self._pieces(move)] if manner and not rest else []
        )

    def _is_nameless(self, piece: Line, pieces: Sequence[Line]) -> bool:
        """Beside a pass, "Too hot to march" is no move to publish."""
        later = [each for each in pieces[pieces.index(piece) :] if each.answers]
        leads_up = later and Colour(self.words, later, self.corrector.standing).leads_up(piece.text)
        return not courtesy.may_name(piece.text) and bool(leads_up or not self.words.mentions(piece.text))

    def _sentence(self, text: str, depth: int = 0) -> list[Line]:
        """Clauses lean on each other, so an order is taken from one only if every other is plain too."""
        if whole := self._definite(text):
            return [whole]
        if self.corrector.replaces(text) or self.corrector.adds(text):
            return [Line(text)]
        parts = [part for part in _CLAUSES.split(text, _MOST_PIECES) if part.strip()]
        clauses = (
            [self._definite(part) or self._loose_clause(part) for part in parts] if len(parts) > 1 else []
        )
        unread = [each for each in clauses if each.fate is Fate.PROSE]
        is_taken = any(each.fate is Fate.TAKEN for each in clauses)
        if is_taken and not unread:
            return clauses
        manner, said = cues.manner_of(text)
        if orders := thinned(said, self.words) or under_a_label(said, self.words):
            return [Line(text, Fate.TAKEN, orders=orders, manner=manner, inferred=True)]
        if depth < _MOST_DEPTH and (coloured := self._with_colour(text, depth)):
            return coloured
        is_part = any(each.orders or (each.passes and each.passes.only) for each in clauses)
        return clauses if is_taken and not is_part else [Line(text)]

    def _with_colour(self, text: str, depth: int) -> list[Line]:
        """ "We have lost patience and declare war on Egypt": an order, and a clause that only colours it."""
        if announced := ANNOUNCES.match(spelt_out(text)):
            return self._acting(spelt_out(text)[announced.end() :], depth)[0]
        if (because := BECAUSE.search(text)) and (explained := self._explained(text, because, depth)):
            return explained
        is_move = self.words.text and self.words.text.evident(text)
        for joint in list(_JOINTS.finditer(text))[:_MOST_JOINTS]:
            if is_move and "(" in joint[0]:  # As in "Ulm => Munich (F/4)".
                continue
            first, second = text[: joint.start()], text[joint.end() :]
            second = second.rstrip(".!").removesuffix(")") if "(" in joint[0] else second
            carried = f"we {second}" if re.match(r"(?:am|are) ", second) else second
            lines, colour = self._acting(self._referring(carried, first), depth)
            is_reason = "so" in joint[0].split()
            if lines and (said := self._sentence(first, _MOST_DEPTH)) and self._is_read(said):
                return [*said, *lines]
            if lines and (colour.is_reason(first) if is_reason else colour.is_preamble(first, joint[0])):
                note_manner(first, lines if self.corrector.standing else ())
                return [Line(first, Fate.REMARK), *lines]
            lines, colour = self._acting(first, depth)
            if lines and (said := self._sentence(second, _MOST_DEPTH)) and self._is_read(said):
                return [*lines, *said]
            if lines and "but" not in joint[0].split() and colour.trails(second):
                return [*lines, Line(second, Fate.REMARK)]
        return []

    def _explained(self, text: str, because: re.Match[str], depth: int) -> list[Line]:
        lines, colour = self._acting(text[: because.start()], depth)
        reason = text[because.start() :].lstrip(", ")
        return [*lines, Line(reason, Fate.REMARK)] if lines and colour.explains(text[because.end() :]) else []

    def _acting(self, text: str, depth: int) -> tuple[list[Line], Colour]:
        """Their lines, if they answer or correct with nothing unread, and the judge of what colours them."""
        lines = self._sentence(text, depth + 1)
        tried = [self.corrector.tried(line) for line in lines]
        acts = any(each.answers or each.cancels or each.keyword == "clear" for each in tried)
        is_read = acts and all(each.fate not in _UNREAD for each in tried)
        is_safe = not self.words.text or all(not each.orders for each in tried)
        return lines if is_read and is_safe else [], Colour(self.words, tried, self.corrector.standing)

    def _is_read(self, lines: Sequence[Line]) -> bool:
        return all(self.corrector.tried(line).fate not in _UNREAD for line in lines)

    def _referring(self, text: str, earlier: str) -> str:
        """ "US1 is weak, so buy infantry for it": the pronoun is the one thing that was named."""
        named = self.words.typed_names(earlier) if _PRONOUN.search(text) else []
        if len(named) != 1 or self.words.orders(text):
            return text
        return _PRONOUN.sub(lambda _: named[0], text, count=1)

    def _loose_clause(self, text: str) -> Line:
        """A clause that is read later, against the orders around it."""
        return Line(text, Fate.TAKEN if self.corrector.reads(text) else Fate.PROSE)

    def _definite(self, text: str) -> Line | None:
        words = self.words
        if word := keyword(text):
            return Line(text, Fate.TAKEN, keyword=word)
        if self.corrector.standing and (whole := cues.on_the_whole(text)):
            return cue_line(text, whole)
        if (cancelled := self._cancels_standing(text)) is not None:
            return Line(text, Fate.TAKEN, cancels_standing=cancelled)
        if words.exact(text) and (orders := words.orders(text)):
            return Line(
                text, Fate.TAKEN, orders=orders, manner="also" if cues.manner_of(text)[0] == "also" else ""
            )
        if words.is_own_name(text) or (courtesy.polite(text) and not self._names_a_piece(text)):
            return Line(text, Fate.COURTESY)
        if len(text) > LONGEST_ORDER or (words.text and words.text.evident(text) and not words.orders(text)):
            return None
        if labels.is_covering_note(text, words.label_words) and not words.names_in(text):
            return Line(text, Fate.COURTESY)
        if self.corrector.standing and labels.announces_a_change(text, words.label_words):
            return Line(text, Fate.TAKEN, manner="change", inferred=True)
        said = courtesy.postscript(text) or text
        if passes := read_pass(said, words, self.asks):
            return Line(text, Fate.TAKEN, passes=passes)
        return self._in_plain_words(text, said)

    def _names_a_piece(self, text: str) -> bool:
        """A greeting may name a seat, and a sign-off its writer, but neither has a verb or a number."""
        found = self.words.mentions(text)
        worded = bool(found.words) and not courtesy.formula(text)
        return worded or any(re.search(r"\d", name) for _, name in found.names)

    def _in_plain_words(self, text: str, said: str) -> Line | None:
        words = self.words
        manner, rest = cues.manner_of(said)
        manner = manner or ("also" if said != text or _ALSO.match(said) else "")
        if choice := chosen_by(said, words):
            return Line(text, Fate.TAKEN, orders=[choice], inferred=len(bare(said).split()) > 3)
        if self.corrector.standing and not offered(words) and (confirmed := _CONFIRMS.fullmatch(bare(said))):
            return Line(text, Fate.TAKEN, keyword="ready") if confirmed["go"] else Line(text, Fate.COURTESY)
        denies = bare(said).startswith("no ") and not re.match(r"no(?:\W{2}|\W+wait)", said, re.I)
        if orders := words.orders(said if denies else rest):
            return None if contradicts(said, orders) else Line(text, Fate.TAKEN, orders=orders, manner=manner)
        if words.text and (actor := _ACTOR.match(said)) and not (hedges(said) or self._is_nation(actor[1])):
            orders = words.orders(said[actor.end() :])
            if orders and all(type(order) in words.asked for order in orders):
                return Line(text, Fate.TAKEN, orders=orders, inferred=True)
        if manner and not rest and (manner != "change" or text.endswith(":")):
            return Line(text, Fate.TAKEN, manner=manner)
        return None

    def _is_nation(self, word: str) -> bool:
        return any(kind in NATION_KINDS for kind, _ in self.words.mentions(word).names)

    def _cancels_standing(self, text: str) -> str | None:
        if not (cancel := _CANCEL.fullmatch(unbulleted(text).strip("*_"))):
            return None
        named = self.words.exact(cancel[1])
        return (
            cancel[1]
            if _STANDING.fullmatch(bare(text)) or (named and isinstance(named[0], Standing))
            else None
        )
