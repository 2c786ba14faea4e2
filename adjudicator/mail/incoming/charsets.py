"""Turns a mail's bytes into text, by Beautiful Soup."""

import codecs
import logging
import re

# Labels that mail programs write and Python does not know.
_LABELS = {"windows-874": "cp874", "windows-31j": "cp932", "iso-8859-8-i": "iso8859-8"}
# Programs name the narrow charset and then use the wider one's characters.
_WIDER = {
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso2022_jp": "iso2022_jp_ext",
}
# The first two are what programs write when they do not know. The rest are Python's own, and no charsets.
_MEANINGLESS = ("iso8859-1", "cp1252", "unicode-escape", "raw-unicode-escape", "punycode", "idna", "charmap")
_SURROGATE = re.compile("[\ud800-\udfff]")

# It warns of every empty part.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, charset: str = "", *, html: bool = False) -> str:
    """The text of `data`, whose `charset` may be right, wrong, unknown or missing. Never raises."""
    if data.isascii() and (charset or not html) and _codec(charset) in ("utf-8", "ascii"):
        return data.decode("ascii")  # Most mail leaves nothing to decide, and the library is slow to import.

    from bs4.dammit import EncodingDetector, UnicodeDammit

    if data in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""  # An empty file of Notepad's, which the library takes for two letters.
    if html and not charset:
        charset = EncodingDetector.find_declared_encoding(data[:2000], is_html=True) or ""
    likely = [_codec(charset), "utf-8", "cp1252"]
    text = UnicodeDammit(data, user_encodings=likely).unicode_markup
    return _SURROGATE.sub("\ufffd", text or "")


def _codec(charset: str) -> str:
    """Python's name for the charset."""
    label = charset[:40].strip("\"' ").lower().removeprefix("x-")
    try:
        name = codecs.lookup(_LABELS.get(label, label) or "utf-8").name
    except (LookupError, ValueError):
        return "utf-8"
    return "utf-8" if name in _MEANINGLESS else _WIDER.get(name, name)
