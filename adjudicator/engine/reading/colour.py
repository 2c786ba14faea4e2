"""Words that only colour the order beside them: a reason, a preamble, or an afterthought.

They are passed over and listed, which puts the answer under review. Each must share its line with that order.
"""

import re
from collections.abc import Sequence

from ..grammar import english
from ..grammar.vocabulary import any_of, hedges, is_among, past_stems, spelt_out, stems, vocabulary
from ..grammar.words import fold, name_key, tokens
from ..orders import Order
from ..regex import regex
from . import courtesy, cues, labels
from .call_words import CallWords
from .lines import Fate, Line
from .remarks import ADDS, is_remark, speaks_to_a_nation

_LONGEST = 160
_IDIOMS = regex(
    r"\b(?:now or never|for the last time|for (?:some|a long) time|sooner or later|long enough|far too long"
    r"|(?:has|have) had|just now|right now|nothing personal|no hard feelings|no offen[cs]e|at last"
    r"|on reflection"
    r"|now (?:that )?i look at it(?: again)?)\b"
)
_STATES = (
    r"(?:am|are|is|was|were|has|have|had|'s|needs?|looks?|seems?|feels?|deserves?|knows?|loves?|likes?"
    r"|favou?rs?"
    r"|can ?not afford|can afford|do(?:es)? not (?:like|need|trust|fancy|see|want)|forgot|heard|lost|got"
    r"|ran|saw"
    r"|misread|misunderstood|overlooked|made|left|[a-z]{3,}ed)"
)
_STATEMENT = regex(rf"(?:^|\b(?=')|(?<= )){_STATES}\b")
_WILLED = regex(r"\b(?:will|shall|going to|gonna|wants?|would like|should|must|please|is to|are to)\b")
_PREAMBLE = regex(
    r"(?:as (?:we |i |you )?(?:all )?(?:\w+ed|know|can see|say)\b|as per\b|in (?:view|light|the spirit) of\b"
    r"|with (?!.*(?:consent|permission|approval|leave|luck|agreement|support|help|money|gold))"
    r"|following (?:our|the|your)\b|further to\b|(?:since|because|now that|seeing|having|despite"
    r"|in spite of|owing to|thanks to|much to|much as"
    r"|being)\b"
    r"|to (?:nobody's|no one's|my|our|keep|get|start|make)\b|by (?:order|decree|the grace)\b|in the name of\b"
    r"|for (?:the sake|the glory|the good|the honou?r|what it is worth)\b"
    r"|after (?:\w+ ){0,3}(?:debate|talks|thought|consideration|deliberation|reflection|discussion"
    r"|sleeping)\w*\b)"
)
ANNOUNCES = regex(
    r"(?:it is with (?:\w+ ){1,4}that|(?:i|we) (?:(?:regret|wish|want|have|must|hereby|would like|(?:am"
    r"|are) \w+)"
    r"(?: to)? )?(?:announce|inform (?:\w+ ){1,3}?|tell you ?|report|confirm|proclaim|say|decree) ?that"
    r"|(?:please )?(?:note|be advised|be informed|take notice|let the record show|let it be known) that) ",
    re.I,
)
"""What follows these words is the order itself."""
BECAUSE = regex(
    r",? (?:because|'?cause|cos|(?:since|as|seeing as|given that)(?= (?:i|we|it|he|she|they|there)\b)"
    r"|while(?= (?:i|we) (?:still )?(?:can|have)\b)) ",
    re.I,
)
_GOES_ON = regex(r"[,;:?(]|\b(?:and|but|so|then|also|too\W*$|as well|if|unless|until|or)\b")
_CONCEDES = regex(
    r"(?:i|we) (?:(?:was|were|am|are) tempted|know|realise|realize|admit|may regret|will regret|hate to)\b"
    r"|(?:it is |very |most )?(?:tempting|risky|a gamble|a long shot)$"
)
_APPROVES = regex(
    r"(?:it|that|this) (?:(?:has |always )?work(?:s|ed)\b|can ?not hurt|(?:is|seems|looks) (?:(?:about"
    r"|high) time"
    r"|(?:well )?worth|in the way|overdue|needed|cheap|free|safe|the (?:only|best|safest) (?:way|chance"
    r"|bet|hope)))"
)
_MOOD = regex(
    r"(?:an? |another )?(?:quiet|quick|short|simple|easy|busy|big|slow|dull|boring|modest) (?:turn|month"
    r"|round|one)(?: (?:from|for) (?:me|us))?"
    r"|no (?:\w+ ){1,2}(?:here|today)"
)
_POINTS = regex(r"^(?:\w+ly )?(?:this|that|these|those|here|it|the (?:following|above|next))\b")
_UNREAL = regex(any_of(english.UNREAL))
_AGAINST = regex(r"\b(?:not|no|too|off|out|bad|wrong|risky|silly|stupid|mad|\w+ed)\b")
_CHEERS = regex(r"whe+|woo+(?:hoo+)?|yay|hur+ah|huzzah|gulp|eek|yikes|sigh|ugh|tally ?ho|y'?all|lads|chaps")
_WANTS = regex(r"(?:i|we) (?:need|want) (?:the|that|those|him|them) ")
_TOO_HARD = regex(r"(?:it is |(?:i am|we are) )?(?:far |much )?too \w+ (?:to|for)\b")
_OF_ANOTHER = regex(r"\b(?:he|his|him|she|her|they|their|you|your|what|enemy|opponent)\b|'s\b")
_CHANGED_MIND = regex(r"(?:(?:i|we) (?:have )?)?changed (?:my|our) minds?\b")
_CANNOT_AFFORD = regex(r"(?:(?:i|we) )?can ?not afford\b")
_NEEDLESS = regex(r"(?:i|we) (?:do not|no longer) (?:need|want) (?:it|them)(?: any ?more)?")
_FRIVOLOUS = (*english.MOVING, *english.STAYING)


def _text(clause: str) -> str:
    text = re.sub(r"\b(?:has|have) had enough\b", "is weary", fold(spelt_out(clause)))
    return _IDIOMS.sub(" ", text).strip(" .!,:;")


def _is_unreal(text: str) -> bool:
    roots = " ".join(" ".join(stems(each.word) | past_stems(each.word)) for each in tokens(text))
    return bool(_UNREAL.search(f"{text} {roots}"))


class Colour:
    """Judges the prose beside some lines that were taken. `standing` are the orders of earlier mails."""

    def __init__(self, words: CallWords, taken: Sequence[Line], standing: Sequence[Order]) -> None:
        self.words, self.standing = words, standing
        self.given = [order for line in taken for order in line.orders]
        self.dropped = [order for line in taken for order in line.cancels]
        self.passes = any(line.passes or line.keyword in ("pass", "clear") for line in taken)
        self.dropped += standing if self.passes else ()
        self.corrects = bool(standing)

    def is_reason(self, clause: str) -> bool:
        """What stands before "so" is why, whatever it names, unless it may be an order itself."""
        text = _text(clause)
        if self._is_weighty(clause, text, allowed=("denial", "time", "hearsay")):
            return False
        if re.search(r"\b(?:am|are|is) (?:\w+ )?\w+ing\b", text) and not self._names_no_more(clause):
            return False
        if _WANTS.match(text) and not self.words.mentions(clause).verbs:
            return self._names_no_more(clause)
        return self._is_idle(clause) or (self._is_statement(text) and not self._wants_more(clause, text))

    def explains(self, clause: str) -> bool:
        """One clause after "because" is why the order is given, whatever it names or denies."""
        text = _text(clause)
        return len(clause) <= _LONGEST and not (
            _GOES_ON.search(text) or cues.takes_back(text) or self.words.orders(clause) or _is_unreal(text)
        )

    def is_preamble(self, clause: str, joint: str) -> bool:
        """Before a colon only a remark about the writer will do, since a label may say what follows is."""
        text = _text(clause)
        if ":" in joint and labels.is_plain(clause, self.words.label_words):
            return not self.words.mentions(clause).verbs or bool(re.search(r"\bmoves?\b", text))
        is_own = self._owns_up(clause) or re.match(r"(?:i|we|one thing i)\b", text)
        if ":" in joint and not (is_own or self._is_a_saying(clause, text)):
            return False
        if "but" in joint.split() and _CONCEDES.match(text):
            return not re.search(r"\d", text) and self._names_no_more(clause)
        if opened := _PREAMBLE.match(text):
            is_weighty = self._is_weighty(clause, f"- {text[opened.end() :]}", allowed=())
            return not is_weighty and self._is_idle(clause, seats=True)
        is_remark = self._is_statement(text) or self._owns_up(clause) or courtesy.polite(clause)
        return (is_remark or ":" in joint or bool(_MOOD.fullmatch(text))) and self.leads_up(clause)

    def _is_a_saying(self, clause: str, text: str) -> bool:
        """ "Discretion is the better part of valour:" before a chit, of which there can be only one."""
        is_one = len(self.given) == 1 and self.given[0].single and self.given[0].secret
        is_plain = len(text.split()) > 3 and not (hedges(text) or _OF_ANOTHER.search(text))
        return is_one and is_plain and not courtesy.may_name(clause)

    def leads_up(self, clause: str) -> bool:
        """It comes before the order, which has the last word on whatever both name."""
        text = _text(clause)
        if _CHANGED_MIND.match(text) and not self.words.mentions(clause) and not _GOES_ON.search(text):
            return True
        if self._is_weighty(clause, text, allowed=("denial", "time")) or not self._names_no_more(clause):
            return False
        if _POINTS.match(text) and not (self._owns_up(clause) or self.words.mentions(clause)):
            return False
        if self._is_exclaimed(clause) or (self.passes and _TOO_HARD.match(text)):
            return True
        return (
            self._owns_up(clause)
            or self._is_idle(clause, named=True)
            or (self._is_statement(text) and not self._wants_more(clause, text))
        )

    def trails(self, clause: str) -> bool:
        """It comes after the order, so it may speak against only what was dropped or declined."""
        text = _text(clause)
        declines = self.passes or any(order.agrees() is False for order in self.given)
        undoes = (declines or self.dropped) and all(order.agrees() is False for order in self.given)
        needless = bool(_NEEDLESS.fullmatch(text)) and all(map(self._undoes, self.given))
        if needless or self._is_weighty(clause, text, allowed=("denial",) if undoes else ()):
            return needless
        if undoes and _CANNOT_AFFORD.match(text):
            return not (self.words.names_in(clause) or _GOES_ON.search(text))
        if undoes:
            found = self.words.mentions(clause)
            acts = any(not is_among(verb, _FRIVOLOUS) for verb in found.verbs)
            wants = re.search(r"\b(?:rather|prefer|wants?|like|an?|another)\b", text) and found.words
            stays = re.match(r"(?:it|he|they) (?:can |will )?(?:stay|remain)", text)
            return bool(stays or self._names_no_more(clause, self.dropped)) and not acts and not wants
        if courtesy.small_talk(clause) and not self.words.mentions(clause):
            return not _AGAINST.search(text)
        if _APPROVES.match(text) or _CHEERS.fullmatch(text):
            return not self.words.names_in(clause)
        if wish := _WANTS.match(text):
            return self._is_idle(clause) and not self.words.mentions(text[wish.end() :]).verbs
        if _POINTS.match(text) or _AGAINST.search(text) or cues.points_at_an_order(clause):
            return False
        return self._is_statement(text) and not self.words.names_in(clause) and self._is_idle(clause)

    def _is_exclaimed(self, clause: str) -> bool:
        """ "Full speed ahead!" has a word of the game, but neither a deed nor anything to buy."""
        found = self.words.mentions(clause)
        deeds = {
            word
            for word in found.words
            for each in self.words.kinds_with(word)
            if each not in map(type, self.given)
        }
        return clause.endswith("!") and not (found.names or deeds or re.search(r"\d", clause))

    def _undoes(self, order: Order) -> bool:
        return self.words.echo(order).partition(" ")[0] in english.UNDOING

    def _owns_up(self, clause: str) -> bool:
        return self.corrects and cues.owns_up(clause)

    def _is_weighty(self, clause: str, text: str, allowed: Sequence[str]) -> bool:
        """May it ask, add, condition, defer or take back?"""
        unreal = _is_unreal(text) and not self._owns_up(clause)
        if len(clause) > _LONGEST or "?" in clause or ADDS.search(text) or unreal:
            return True
        if cues.puts_off(text) or cues.is_condition(text) or self.words.orders(clause):
            return True
        if self._owns_up(clause):
            return False
        return cues.takes_back(text) or any(
            hedge.kind not in allowed and hedge.words not in ("but", "only") for hedge in hedges(text)
        )

    def _is_statement(self, text: str) -> bool:
        doing = (each.word for each in tokens(text) if each.word.endswith("ing"))
        verbs = vocabulary(tuple(self.words.kinds)).verbs
        return bool(_STATEMENT.search(text)) and not (
            _WILLED.search(text) or any(is_among(word, verbs) for word in doing)
        )

    def _is_idle(self, clause: str, *, seats: bool = False, named: bool = False) -> bool:
        """It has no number, deed, thing or name. To move or to stay is no deed where nothing is named."""
        found, known = self.words.mentions(clause), vocabulary(tuple(self.words.kinds))
        names = set(self.words.names_in(clause))
        names -= {name for kind, name in found.names if kind == "seat" and seats}
        telling = [word for word in found.words if known.is_deed_or_thing(word)]
        if names and not (named and not found.words and not _WILLED.search(_text(clause))):
            return False
        return not re.search(r"\d", clause) and all(is_among(word, _FRIVOLOUS) for word in telling)

    def _wants_more(self, clause: str, text: str) -> bool:
        """ "I need a bunker" is a wish of its own, unless the order is for one."""
        if not re.search(r"\b(?:needs?|is (?:what|my|for)|are (?:what|my|for))\b", text):
            return False
        said = " ".join(name_key(self.words.echo(order)) for order in self.given).split()
        known = vocabulary(tuple(self.words.kinds))
        wished = (word for word in self.words.mentions(clause).words if known.is_deed_or_thing(word))
        return any(known.meanings(word).isdisjoint(said) for word in wished)

    def _names_no_more(self, clause: str, orders: Sequence[Order] = ()) -> bool:
        orders = orders or [*self.given, *self.dropped]
        if self._owns_up(clause) and cues.forgot(clause) and self.given:
            return True
        echoes = " ".join(map(self.words.echo, orders))
        if set(re.findall(r"\d+", clause)) - set(re.findall(r"\d+", echoes)):
            return False
        return self.words.names_only(clause, orders) or (
            speaks_to_a_nation(clause) and is_remark(clause, self.words, orders)
        )


def mark_remarks(lines: Sequence[Line], words: CallWords, standing: Sequence[Order]) -> None:
    """Pass over each sentence that only colours an answer in its own line."""
    for at, line in enumerate(lines):
        if line.fate is not Fate.PROSE or line.withheld:
            continue
        row = (
            lines
            if standing and cues.owns_up(line.text)
            else [each for each in lines if each.row == line.row]
        )
        taken = [each for each in row if each.answers or each.cancels or each.keyword == "clear"]
        later = [each for each in taken if each in lines[at:]]
        if not taken:
            continue
        if (
            Colour(words, later, standing).leads_up(line.text)
            if later
            else Colour(words, taken, standing).trails(line.text)
        ):
            line.fate = Fate.REMARK
            note_manner(line.text, later if standing else ())


def note_manner(remark: str, lines: Sequence[Line]) -> None:
    """After "I misread the map" an order changes one, and after "I forgot" it adds one."""
    for line in lines if cues.owns_up(remark) else ():
        line.manner = line.manner or ("also" if cues.forgot(remark) else "change" if line.orders else "")
