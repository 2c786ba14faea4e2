"""What the browser sends. It holds the draft, so any worker can answer any request."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from ...judge.updates import Attachment

MOST_LINES = 400
MOST_STEPS = 2_000_000
"""The most work that reading may take in one request, in which a draft is read several times."""
Text = Annotated[str, Field(max_length=2000)]
Lines = Annotated[
    list[Annotated[str, Field(max_length=2000, pattern=r"^[^\n\r\f]*$")]], Field(max_length=MOST_LINES)
]
Count = Annotated[int, Field(ge=0, le=2**31 - 1)]


class Sheet(BaseModel):
    """Which call a draft is for: an agenda's open one, or the coming one that is named."""

    model_config = ConfigDict(frozen=True)
    agenda: Count = 0
    name: Text = ""
    about: Text = ""


class Look(BaseModel):
    """Where the visitor is, and the draft so far."""

    who: Text = ""
    """The `Sitting.who` that the browser was last shown."""
    sheet: Sheet | None = None
    moment: Text = ""
    """The `moment` that the draft was begun at. Lines of another moment are not read."""
    lines: Lines | None = None
    """`None` is whatever has been sent."""
    stage: Text = ""
    map: Count = 0
    sandbox: Annotated[dict[Text, Lines], Field(max_length=40)] | None = None
    """In the sandbox, each seat's lines."""
    acting: Text = ""
    """In the sandbox, the seat that is being ordered."""


class Click(Look):
    """A piece, a place or a panel, and the options that were taken from there; or else typed lines."""

    path: Annotated[list[Text], Field(max_length=60)] = []
    values: dict[Text, Annotated[str, Field(max_length=40_000)] | bool] | None = None
    """The fields of the form at the end of the path."""
    typed: Lines = []


class Send(Look):
    """A draft to send, or typed commands."""

    once: Annotated[str, Field(pattern=r"^\w{8,64}$")]
    """A random mark. A second message with the same one is not taken."""
    stamp: Text = ""
    """Of what stood for the seat when its player last looked."""
    typed: Lines = []


class Attach(Send):
    """Files for the answer to a call; or the label of one to take back; or word that they are all of it."""

    without: Text = ""
    is_whole_move: bool = False
    files: SkipValidation[Sequence[Attachment]] = Field((), exclude=True)
    """They come beside the JSON, in a form."""


class MapWanted(Look):
    """One of the present maps; or of those before a call closed, or after the sandbox is resolved."""

    before: Count = 0
    resolved: bool = False


class StoryWanted(Look):
    """A stretch of the log."""

    after: Count | None = None
    """`None` is the start of the present turn."""
    until: Count = 0
