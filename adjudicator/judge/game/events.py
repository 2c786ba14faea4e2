"""What the judge itself reports, beside a ruleset's events."""

from ...engine import Event, Frozen, Seat


class GameBegan(Event):
    """The game has begun, on these terms."""

    title: str
    seats: dict[Seat, str]
    """Each seat, and whether a player or the computer has it."""
    settings: dict[str, str]


class Paused(Event):
    """The game waits until it is resumed."""

    cause: str


class SeatChanged(Event):
    """A seat has changed hands."""

    seat: Seat | None
    change: str
    """`joined`, `resigned`, `taken over` or `computer`."""


class Away(Event):
    """A seat's player is away, or is back."""

    seat: Seat
    until: str
    deputy: bool


class AbsenceBooked(Event):
    """A seat will be away later. With no `start`, that absence is called off."""

    seat: Seat
    start: str
    until: str
    """Both are empty if the seat has called off what it had booked."""


class Deputised(Event):
    """A seat has named a deputy, or dropped one."""

    seat: Seat
    deputy: bool


class Late(Event):
    """These seats have missed a call's deadline."""

    seats: list[Seat]
    call: str


class Voted(Event):
    """A seat has voted for an end to the game."""

    seat: Seat
    outcome: str
    missing: list[Seat]


class VotePassed(Event):
    """Every seat that has a vote has accepted the same ending."""

    outcome: str
    voters: list[Seat]


class VotesLapsed(Event):
    """The open votes that stood no longer do."""


class FinalScores(Event):
    """Each seat's share of 100 points."""

    scoring: str
    unit: str
    rows: list[tuple[Seat, int | None, str]]
    """The seat, its size if the game has sizes, and its score."""


class SeatsDrawn(Event):
    """The seats have been shared out by preference lists and dice."""

    awards: list[tuple[str, str, int]]
    """The seat's name, the player's name, and its place in that player's list or 0."""


class Broadcast(Event):
    """A member's words to everyone."""

    by: str
    lines: list[str]


class NamedFile(Frozen):
    """A file as the log knows it."""

    name: str
    size: int
    sha256: str


class FileSent(Event):
    """A file went out, with a broadcast or with a seat's answer to a `call`."""

    by: str
    file: NamedFile
    seat: Seat | None = None
    call: int = 0
    heading: str = ""
    """Of that call, if it was the game's own."""
    seal: str = ""
    is_withheld: bool = False
    """The rules did not publish the answer, so only its own seat may have the file until the game ends."""


class FilesPassed(Event):
    """Files went with press. The log has their hashes, and nothing else of it."""

    files: list[dict[str, str]]


class SecretKept(Event):
    """A seat has committed to a secret."""

    by: str
    seat: Seat
    name: str
    digest: str


class SecretHeld(Event):
    """The whole of a secret, for its own seat."""

    seat: Seat
    name: str
    seed: str
    lines: list[str]
    files: list[NamedFile]


class SecretRevealed(SecretHeld):
    """A whole secret with its `seed`, or else some of its lines and files with a proof for each."""

    by: str
    proofs: list[list[str]] = []
    repeats: bool = False
    """One of these lines has been revealed before, so it is no second line with the same words."""


class SecretShown(Event):
    """A secret was revealed to some seats only."""

    by: str
    name: str
    seen_by: list[Seat]
    is_whole: bool


class Rolled(Event):
    """Dice that a member asked for."""

    by: str
    subject: str
    comments: list[str]
    results: list[tuple[str, list[list[int]]]]
    """Each purpose with its totals, in lines."""


class Ordered(Event):
    """Things were shuffled in public."""

    by: str
    things: list[str]
    """As they were listed."""
    order: list[str]


class CardsPutBack(Event):
    """A rewind has put these decks back as they were when that call closed."""

    rule = "cards"
    call: int
    decks: list[str]


class EscrowOpened(Event):
    """These seats are asked for a sealed contribution."""

    number: int
    subject: str
    by: str
    seats: list[Seat]


class EscrowCancelled(Event):
    """An escrow was called off, and stays sealed."""

    number: int
    subject: str
    by: str


class SeatsAwarded(Event):
    """The result of the auction."""

    rule = "auction"
    awards: list[tuple[str, str, int]]
    """The seat's name, the bidder's name and the bid."""


class Disputed(Event):
    """A member has disputed an entry of the log."""

    by: str
    number: int
    entry: int
    complaint: str


class Proposed(Event):
    """A moderator's command waits for agreement."""

    number: int
    command: str
    detail: list[str]


class ProposalWithdrawn(Event):
    """A proposal was taken back."""

    number: int


class NotRepeated(Event):
    """A redo could not make this adjustment or amendment again, so it is undone."""

    text: str


class Moderated(Event):
    """A moderator's command was carried out, for this reason."""

    command: str
    what: str
    reason: str
    detail: list[str] = []
    agreed: str = ""
    dispute: int | None = None
    disputed_entry: int | None = None


class HostSeats(Event):
    """These seats, and no others, are now the host's."""

    seats: list[Seat]


class BeaconPinned(Event):
    """From now on the dice wait for a beacon."""

    name: str
    is_quicknet: bool


class BeaconVoted(Event):
    """A seat has voted on leaving the beacon."""

    seat: Seat
    leaves: bool
    missing: list[Seat]


class BeaconLeft(Event):
    """These seats have agreed that the dice wait for no beacon."""

    agreed: list[Seat]
