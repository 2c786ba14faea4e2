"""What a file's name may be, and the little that the judge tells from it. It never looks inside."""

import re
import unicodedata
from typing import Literal

Kind = Literal["board", "picture", "document", "program", "other"]

_LONGEST = 80
_KINDS: dict[Kind, str] = {
    "board": "vsav vlog gam gmv gsn ztg opa adc mcf",  # VASSAL, Cyberboard, ZunTzu and their like
    "picture": "png jpg jpeg gif webp bmp heic heif tif tiff svg",
    "document": "doc docx odt rtf pages pdf",
    # Large mail providers refuse a letter that has one of these.
    "program": "ade adp apk appx appxbundle bat cab chm cmd com cpl diagcab diagcfg diagpkg dll dmg "
    "ex ex_ exe hta img ins iso isp jar jnlp js jse lib lnk mde mjs msc msi msix msixbundle msp mst "
    "nsh pif ps1 reg scr sct shb sys vb vbe vbs vhd vxd wsc wsf wsh xll",
}
_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "gif": "image/gif",
    "webp": "image/webp",
    "pdf": "application/pdf",
}
_MADE_UP_NAME = re.compile(r"(?:image|picture|img|att|unnamed|noname)[\d-]*\.\w+", re.I)
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)\d) *(?:\.|$)", re.I)


def ending_of(name: str) -> str:
    return name.rpartition(".")[2].lower() if "." in name else ""


def kind_of(name: str) -> Kind:
    return next((kind for kind, endings in _KINDS.items() if ending_of(name) in endings.split()), "other")


def may_be_a_logo(name: str) -> bool:
    """Mail programs give such names to a pasted screenshot and to a signature's picture alike."""
    return kind_of(name) == "picture" and bool(_MADE_UP_NAME.fullmatch(name))


def type_of(name: str) -> str:
    """No other type is given, since a browser would run what is in some."""
    return _TYPES.get(ending_of(name), "application/octet-stream")


def safe_name(name: str) -> str:
    """A name that any system can save as it is, and that can only mean a file in the present folder."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", " ".join(name[-1000:].split())))[-1]
    kept = (sign for sign in last if unicodedata.category(sign)[0] != "C")
    safe = "".join(c if unicodedata.category(c)[0] in "LNM" or c in " .-_()+,'" else "_" for c in kept)
    stem, dot, ending = re.sub(r"\.{2,}", ".", safe).rstrip(" .").rpartition(".")
    if not dot or len(ending) > 12:
        stem, dot, ending = stem + dot + ending, "", ""
    stem = stem.lstrip(" .-")[: _LONGEST - len(dot + ending)].encode()[:160].decode(errors="ignore") or "file"
    return f"{'_' if _DEVICE.match(stem) else ''}{stem}{dot}{ending}"
