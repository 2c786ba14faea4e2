"""Reads HTML as its author saw it: lines and quote depth, without hidden or struck-through text.

We walk it ourselves, since html2text and inscriptis keep words that a style strikes through.
"""

import html
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from . import limits
from .lines import SIGNATURE, Line, split, tidy

# html.parser takes quadratic time over unclosed tags. Every branch here consumes what it scans.
_TOKEN = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))
      | <(?P<raw>style|script|title|xml)\b[^>]*+(?<!/)>?(?P<code>.*?)(?:</(?P=raw)\s*+>|(?=<body\b)|\Z)
      | <(?P<close>/?)(?P<tag>[a-z][a-z0-9:_-]*+)(?=[\s/>]|\Z)
        (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)>?
      | <[!?][^>]*+>?
      | (?P<text>[^<]++|<)""",
    re.I | re.S | re.X,
)
_ATTRIBUTE = re.compile(r"""([^\s=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_CLASS_RULE = re.compile(r"(?:^|(?<=[}>]))\s*+\w*+\.([\w-]++)\s*+\{([^{}]*+)")
_LONG_NUMBER = re.compile(r"&#[0-9]{12,}")
_WHITE = re.compile(r"[ \t\r\n\f]+")
_BLANKS = re.compile(r"[ \t\r\n\f\v\u2028\u2029]+")
_HIDDEN = re.compile(r";(?:display:none|visibility:hidden|mso-hide:all|opacity:0(?![.\d]))")
_FONT_SIZE = re.compile(r";font-size:([\d.]*+)")
_PRESERVED = re.compile(r";white-space:(?:pre|break-spaces)")
_NO_BORDER = re.compile(r";border:(?:none|0|medium;)")
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl"),
    *("dt", "fieldset", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"),
    *("li", "main", "ol", "p", "pre", "section", "summary", "table", "tr", "ul"),
}
# Tags whose end may be left out, with the open tags that each one closes.
_CLOSES = {"li": ("p", "li"), "td": ("p", "td", "th"), "th": ("p", "td", "th"), "tr": ("p", "td", "th", "tr")}
_WINGDINGS = str.maketrans("àèðJ§Øü", "→→→☺•••")
_SIGNATURE_MARK = re.compile(r"(?<!beginningof)signature(?!_prefix)|mailautosig|^sig$", re.I)
_LOOKS_KEPT = 200
_WIDTH = re.compile(r"(?:^|;)width:(\d{1,5})(?:\.\d+)?px")


@dataclass(frozen=True)
class Shown:
    """How the HTML shows a picture that is a part of its mail."""

    content_id: str
    alt: str
    width: int
    """0 if it is not given."""
    is_link: bool
    is_in_signature: bool


class _Look(NamedTuple):
    """How an element's text is shown. The elements inside it inherit this."""

    depth: int = 0
    cited: bool = False
    gone: bool = False
    hidden: bool = False
    tiny: bool = False
    preserved: bool = False
    wingdings: bool = False


@dataclass(slots=True)
class _Element:
    """A tag that is still open. `items` counts its cells, or the items of its list."""

    tag: str
    look: _Look
    link: bool = False
    signature: bool = False
    items: int = 0


def from_html(source: str, mark: Callable[[Shown], str] | None = None) -> list[Line]:
    """With `mark`, each of the mail's own pictures becomes a line of the text that this gives."""
    if source.count("<") > limits.MAX_TAGS:
        raise limits.PastLimit(limits.TOO_MANY_TAGS)
    page = _Page(mark)
    for token in _TOKEN.finditer(source):
        _, code, closes, tag, attributes, text = token.groups()
        if text:
            page.write(_unescape(text))
        elif closes:
            page.close(tag.lower())
        elif tag:
            page.open(tag.lower(), attributes[:20_000])
        elif code:
            page.rules.update(_CLASS_RULE.findall(code.replace("<!--", "")))
            page.looks.clear()
    page.end_line()
    return tidy(page.lines)


def _unescape(text: str) -> str:
    return html.unescape(_LONG_NUMBER.sub("\ufffd", text)) if "&" in text else text


def _named(attributes: str) -> dict[str, str]:
    return {key.lower(): a or b or c for key, a, b, c in _ATTRIBUTE.findall(attributes)}


def _look(tag: str, named: dict[str, str], outer: _Look, rules: dict[str, str]) -> _Look:
    depth, cited, gone, hidden, tiny, preserved, wingdings = outer
    classes = named.get("class", "").split()[:20]
    styles = ["", *(rules.get(name, "")[:1000] for name in classes), named.get("style", "")]
    style = _WHITE.sub("", ";".join(styles)).lower()
    hidden |= "hidden" in named or tag == "template" or bool(_HIDDEN.search(style))
    gone |= hidden or tag in ("s", "strike", "del") or "line-through" in style
    preserved |= tag in ("pre", "textarea") or bool(_PRESERVED.search(style))
    if size := _FONT_SIZE.search(style):
        tiny = bool(size[1]) and not size[1].strip("0.")
    if "font-family" in style or "face" in named:
        wingdings = "wingdings" in style + named.get("face", "").lower()
    if tag == "blockquote":
        # The indent button of Gmail and Apple Mail makes a blockquote with no bar.
        cites = named.get("type") == "cite" or any("quote" in name.split("_") for name in classes)
        depth += cites or "border-left" in style or not _NO_BORDER.search(style)
        cited |= cites
    return _Look(depth, cited, gone, hidden, tiny, preserved, wingdings)


class _Page:
    """The lines so far, and the elements that are open."""

    def __init__(self, mark: Callable[[Shown], str] | None) -> None:
        self.mark = mark
        self.lines: list[Line] = []
        self.rules: dict[str, str] = {}
        self.looks: dict[tuple[str, str, _Look], _Look] = {}
        """A table repeats a few tags many times, and their styles are slow to read."""
        self.stack = [_Element("", _Look())]
        self.opened: defaultdict[str, int] = defaultdict(int)
        self.pieces: list[str] = []
        self.depth = 0
        self.cited = False
        self.bullet = ""
        # A block's edge breaks the line only once more text comes, so that a row's cells can undo it.
        self.broken = False
        self.new_cell = False

    def open(self, tag: str, attributes: str) -> None:
        for implied in _CLOSES.get(tag, ("p",) if tag in _BLOCKS else ()):
            if self.stack[-1].tag == implied:
                self.close(implied)
        parent = self.stack[-1]
        element = self._element(tag, attributes, parent)
        if tag not in _VOID:
            self.stack.append(element)
            self.opened[tag] += 1
        if element.look.hidden:
            return
        if self.mark:
            self._note_picture(self.mark, element, _named(attributes))
        if tag == "br":
            self._break()
        elif tag in ("td", "th"):
            if parent.items:
                self.broken, self.new_cell = False, True
                self.pieces += [" "] if self.pieces else []
            parent.items += 1
        elif tag in _BLOCKS:
            self.new_cell &= tag != "tr"
            self.broken |= not self.new_cell
            if tag == "li":
                parent.items += 1
                self.bullet = f"{parent.items}. " if parent.tag == "ol" else "- "

    def _note_picture(self, mark: Callable[[Shown], str], element: _Element, named: dict[str, str]) -> None:
        marks = (named.get(key, "") for key in ("id", "class", "name", "data-smartmail"))
        element.signature |= element.tag != "img" and any(map(_SIGNATURE_MARK.search, marks))
        element.link |= element.tag == "a" and "href" in named
        if element.tag == "img" and (source := _unescape(named.get("src", ""))).lower().startswith("cid:"):
            styled = _WIDTH.search(_WHITE.sub("", named.get("style", "")))
            width = styled[1] if styled else named.get("width", "")
            pixels = int(width) if re.fullmatch("[0-9]{1,5}", width) else 0
            self.end_line()
            self._add(mark(Shown(source[4:], named.get("alt", ""), pixels, element.link, element.signature)))
            self.end_line()

    def _element(self, tag: str, attributes: str, parent: _Element) -> _Element:
        if not (look := self.looks.get(key := (tag, attributes, parent.look))):
            look = _look(tag, _named(attributes), parent.look, self.rules)
            if len(self.looks) < _LOOKS_KEPT:
                self.looks[key] = look
        element = _Element(tag, look, parent.link, parent.signature)
        if tag == "ol" and re.fullmatch("[0-9]{1,6}", start := _named(attributes).get("start", "")):
            element.items = int(start) - 1
        return element

    def close(self, tag: str) -> None:
        while self.opened[tag]:
            element = self.stack.pop()
            self.opened[element.tag] -= 1
            if element.tag in _BLOCKS and not element.look.hidden:
                self.new_cell &= element.tag not in ("tr", "table")
                self.broken |= not self.new_cell
            if element.tag == "li":
                self.bullet = ""
            if element.tag == tag:
                return

    def write(self, text: str) -> None:
        look = self.stack[-1].look
        if look.gone or look.tiny:
            if not look.hidden and look.preserved and "\n" in text:
                self.broken = True
            return
        if look.wingdings:
            text = text.translate(_WINGDINGS)
        if not look.preserved:
            text = _BLANKS.sub(" ", text)
            if self.broken or not self.pieces or self.pieces[-1].endswith(" "):
                text = text.lstrip(" ")
            self._add(text)
            return
        for number, row in enumerate(split(text)):
            if number:
                self._break()
            self._add(row)

    def _add(self, text: str) -> None:
        if not text:
            return
        look = self.stack[-1].look
        if self.broken or self.depth != look.depth:
            self.end_line()
        self.pieces.append(self.bullet + text)
        self.depth, self.cited = look.depth, look.cited
        self.bullet, self.new_cell = "", False

    def _break(self) -> None:
        if self.broken:
            self.end_line()
        if not self.pieces:
            self.pieces, self.depth = [""], self.stack[-1].look.depth
        self.broken = True

    def end_line(self) -> None:
        if self.pieces:
            text = "".join(self.pieces)
            indented = self.depth > 0 and not self.cited
            self.lines.append(Line(SIGNATURE if text.lstrip() == SIGNATURE else text, self.depth, indented))
            if len(self.lines) > limits.MAX_TEXT_LINES:
                raise limits.PastLimit(limits.TOO_MANY_LINES)
        self.pieces, self.broken = [], False
