"""The tables. A column called `sealed` is encrypted; no other holds anything that a player wrote."""

from datetime import datetime

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    """The base of every table. Rows are never validated, so pydantic need not prepare for that."""

    model_config = {"defer_build": True}
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class GameRow(Row, table=True):
    """A game, or a log of dice or escrows. `sealed` is the judge's record of it."""

    __tablename__ = "games"
    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    ruleset: str
    sealed: bytes = b""
    due: datetime | None = Field(default=None, index=True)
    """When the clock next needs to look at this game."""
    attempts: int = 0


class AgendaRow(Row, table=True):
    """The save of a game's own agenda, or of one of its escrows or its auction."""

    __tablename__ = "agendas"
    game: int = Field(foreign_key="games.id", primary_key=True)
    number: int = Field(primary_key=True)
    sealed: bytes


class CheckpointRow(Row, table=True):
    """The save just before a call closed. A turn's first is kept for good, for the casebook's maps."""

    __tablename__ = "checkpoints"
    __table_args__ = (Index(None, "game", "kept", "call"),)
    game: int = Field(foreign_key="games.id", primary_key=True)
    call: int = Field(primary_key=True)
    length: int
    kept: bool
    sealed: bytes


class EntryRow(Row, table=True):
    """An entry of a game's log: its public line, its private text, or both."""

    __tablename__ = "entries"
    game: int = Field(foreign_key="games.id", primary_key=True)
    number: int = Field(primary_key=True)
    line: str
    sealed: bytes | None = None


class SealRow(Row, table=True):
    """What opens one seal: its salt and its order."""

    __tablename__ = "seals"
    game: int = Field(foreign_key="games.id", primary_key=True)
    seal: str = Field(primary_key=True)
    sealed: bytes


class FileRow(Row, table=True):
    """A file that a player has sent. `tag` is a keyed digest of its bytes, so each is stored once."""

    __tablename__ = "files"
    game: int = Field(foreign_key="games.id", primary_key=True)
    tag: str = Field(primary_key=True)
    size: int
    sealed: bytes


class AddressRow(Row, table=True):
    """Which games know an address, as a member's or as their list's."""

    __tablename__ = "addresses"
    address: str = Field(primary_key=True)
    game: int = Field(foreign_key="games.id", primary_key=True, index=True)


class MailRow(Row, table=True):
    """A mail that has been stored, and what became of it."""

    __tablename__ = "mails"
    __table_args__ = (Index(None, "state", "id"), Index(None, "game", "id"))
    id: int = Field(default=None, primary_key=True)
    digest: str = Field(unique=True)
    arrived: datetime
    state: str = "new"
    """`new`, `judged`, `held` for confirmation, `waiting` for the beacon, or `aside` after failing."""
    attempts: int = 0
    fingerprint: str | None = Field(default=None, index=True)
    code: str | None = Field(default=None, index=True)
    message: str | None = Field(default=None, index=True)
    game: int | None = Field(default=None, foreign_key="games.id")
    member: int | None = None
    seat: str | None = None
    agenda: int = 0
    call: int = 0
    authentication: str = ""
    fate: str = ""
    """In our words only, so that anyone in the game may see it."""
    private_fate: str = ""
    """What only the mail's author may learn of it."""
    lane: int = 0
    """The game that its address names, where workers share a database."""
    error: str = ""
    """The kind and the place of its last fault."""


class BodyRow(Row, table=True):
    """Apart from its mail, so that noting a mail's fate does not rewrite its photos."""

    __tablename__ = "bodies"
    mail: int = Field(foreign_key="mails.id", primary_key=True)
    sealed: bytes


class LetterRow(Row, table=True):
    """A letter's envelope, and how far it has got."""

    __tablename__ = "letters"
    __table_args__ = (
        Index(None, "state", "priority", "id"),
        Index(None, "game", "member", "id"),
        Index(None, "game", "member", "call", "id"),
    )
    id: int = Field(default=None, primary_key=True)
    message_id: str = Field(index=True)
    recipient: str
    game: int | None = Field(default=None, foreign_key="games.id")
    member: int | None = None
    agenda: int = 0
    call: int = 0
    priority: int
    """Reports and calls are 0, and go before receipts."""
    state: str = "queued"
    """`queued`, `sent`, `failed` or `void`."""
    attempts: int = 0
    next_try: datetime
    queued: datetime
    sent: datetime | None = Field(default=None, index=True)
    """When a server last took it. A queued letter has this only if it came back."""
    error: str = ""
    blame: str = ""
    """`account` or `unknown`, while it waits after a refusal that was not plainly about its recipient."""


class PaperRow(Row, table=True):
    """A letter's bytes until a week after it is sent, and its words, to know them when they come back."""

    __tablename__ = "papers"
    letter: int = Field(foreign_key="letters.id", primary_key=True)
    sealed_words: bytes
    sealed: bytes


class SketchRow(Row, table=True):
    """The pictures that a queued letter still lacks. It is not sent while it has this row."""

    __tablename__ = "sketches"
    letter: int = Field(foreign_key="letters.id", primary_key=True)
    sealed: bytes


class PostRow(Row, table=True):
    """The page of a letter to a list, kept for the seats until it is known to have got there."""

    __tablename__ = "posts"
    letter: int = Field(foreign_key="letters.id", primary_key=True)
    due: datetime = Field(index=True)
    """When to look at it again."""
    sealed: bytes


class SignInRow(Row, table=True):
    """A browser that is signed in to the hosted page, or a link that would sign one in."""

    __tablename__ = "sign_ins"
    digest: str = Field(primary_key=True)
    address: str = Field(index=True)
    is_link: bool
    began: datetime


class PressRow(Row, table=True):
    """One member's copy of private press, which the log never holds, for the hosted page to show."""

    __tablename__ = "press"
    game: int = Field(foreign_key="games.id", primary_key=True)
    member: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    sealed: bytes


class ChangeRow(Row, table=True):
    """A row of another table that has changed since the journal's last page."""

    __tablename__ = "changes"
    id: int = Field(
        default=None, sa_column=Column(BigInteger().with_variant(Integer(), "sqlite"), primary_key=True)
    )
    name: str
    key: str
    """The row's primary key, as a JSON array."""


class PartRow(Row, table=True):
    """A part of the journal's last page, until the mailbox has it."""

    __tablename__ = "parts"
    label: str = Field(primary_key=True)
    sealed: bytes


class NoteRow(Row, table=True):
    """The host's own small facts: mailbox cursors, the last fetch, reply counts."""

    __tablename__ = "notes"
    key: str = Field(primary_key=True)
    value: str
