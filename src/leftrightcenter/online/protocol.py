"""Every message on the wire. docs/protocol.md explains them.

A `moment` is the number of the log entry that last changed what can be done next. On the wire it is `turn`.
"""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, field

from leftrightcenter.engine.events import Transfer
from leftrightcenter.engine.game import Phase
from leftrightcenter.engine.rules import Rules
from leftrightcenter.narration.answers import Question
from leftrightcenter.narration.evening import Award, Rank
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.table import settings
from leftrightcenter.table.pace import Pace
from leftrightcenter.table.steps import First, Plan, SplitKind

VERSION = 1
PASSING = ("rate", "busy", "storage", "claimed")  # After these refusals of a hello, a client tries again.

Hex = Annotated[str, Meta(pattern=r"^(?:[0-9a-f]{2}){16,32}\Z")]
# A look is the index of a picture. The page has one list for people and one for bots.
Look = Annotated[int, Meta(ge=0, lt=1000)]
Emoji = Literal["👏", "😂", "😮", "😭", "🔥", "🤞"]
# Whether a seat plays the next game or, if it does not, why.
NextGame = Literal["in", "undecided", "away", "out"]
Languages = Annotated[tuple[str, ...], Meta(max_length=20)]
# These go as plain data, because the stored types refuse an unknown field and a client must ignore one.
PlanData = Annotated[dict[str, Any], Meta(extra={"shape": Plan})]
RulesData = Annotated[dict[str, Any], Meta(extra={"shape": Rules})]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


class Message(Struct, frozen=True, tag=_snake_case):
    pass


# From a device


class Hello(Message, frozen=True):
    """The first message. With no `code` it opens a new table, with `name` as its host.
    At a locked table, `name` claims that seat.

    A `screen` only shows the table, so it does not count as its device being there.
    On a server with a password, opening a table takes that `password`, or the `permit` that it earned before.
    `operator` is the key that the server gives to the page that it opens on its own computer.
    `utc_offset` is in minutes, and dates an evening that this device begins. With `heard`, the id of the last line
    that the device has had, the history also has the news that it missed in earlier evenings.
    """

    version: int
    token: Hex
    code: str = ""
    name: str = ""
    languages: Languages = ()
    look: Look | None = None
    screen: bool = False
    password: str = ""
    permit: str = ""
    operator: str = ""
    utc_offset: Annotated[int, Meta(ge=-1440, le=1440)] = 0
    heard: int | None = None


class Ping(Message, frozen=True):
    pass


class Speak(Message, frozen=True):
    languages: Languages


class Join(Message, frozen=True):
    """`look` is the preferred picture. If somebody else has that picture, the seat gets a free one.

    With the table's `ante_key` as `key`, the player also agrees to the stake.
    """

    name: str
    look: Look | None = None
    key: str = ""


class Ante(Message, frozen=True):
    """Play the next games, by the terms that `key` names if they have a stake. With `on` false, sit them out."""

    name: str
    on: bool
    key: str = ""


class SetAvatar(Message, frozen=True, tag="dress"):
    """Change a seat's picture to one that nobody else has."""

    name: str
    look: Look


class React(Message, frozen=True):
    name: str
    emoji: Emoji


class Claim(Message, frozen=True):
    """Ask the host for a seat that another device holds."""

    name: str


class Rename(Message, frozen=True):
    name: str
    to: str


class Remove(Message, frozen=True):
    name: str


class AutoRoll(Message, frozen=True):
    name: str
    on: bool


class Untimed(Message, frozen=True):
    """Lift the turn timer for a seat."""

    name: str
    on: bool


class Nudge(Message, frozen=True):
    moment: int = field(name="turn")


class Mark(Message, frozen=True):
    """Say that the debts with these keys are paid, or take that back."""

    keys: tuple[str, ...]
    paid: bool = True


class Cover(Message, frozen=True):
    """Offer that `name` pays for another player. `keys` are those of all that player's unpaid debts."""

    name: str
    keys: tuple[str, ...]


class Bank(Message, frozen=True):
    """Offer that everybody settles with `name`, or with `on` false end that."""

    name: str
    on: bool = True


class Chat(Message, frozen=True):
    """`name` is which of this device's players speaks. With a `key` of its own, a message is safe to send again."""

    text: str
    name: str = ""
    key: Annotated[str, Meta(max_length=32)] = ""


class Roll(Message, frozen=True):
    """`faces` or `pips` tell what real dice showed; otherwise the server throws."""

    moment: int = field(name="turn")
    faces: str | None = None
    pips: int | None = None


class Take(Message, frozen=True):
    moment: int = field(name="turn")
    source: int


class Undo(Message, frozen=True):
    moment: int = field(name="turn")


class Propose(Message, frozen=True):
    moment: int = field(name="turn")
    kind: SplitKind


class Answer(Message, frozen=True):
    moment: int = field(name="turn")
    seat: int
    agree: bool


class Ask(Message, frozen=True):
    question: Question | Literal["odds", "chart", "length", "split"]


class Recall(Message, frozen=True):
    """Ask for the evenings before the one in the table's view, without the latest `skip`."""

    skip: Annotated[int, Meta(ge=0)] = 0


# From the host's or the owner's device


class AddBot(Message, frozen=True):
    named: bool = False  # with a name of its own, in place of a number


class Reseat(Message, frozen=True, tag="move"):
    name: str
    to: int


class Arrange(Message, frozen=True):
    """The seats at these indexes come first, in this order. With no `order` they are all shuffled."""

    order: tuple[int, ...] | None = None


class RollFor(Message, frozen=True):
    """Make the move of a player whose seat's `patience` has passed. For the host, any seated device may."""

    moment: int = field(name="turn")


class _Configure(Message, frozen=True):
    """Change the settings that are given. `variation` replaces all the rules, and `rules` only those that it names.

    With `ask_first`, a change that would drop a match's score is refused with the error "sure".
    """

    variation: str | UnsetType = UNSET
    rules: dict[str, Any] | UnsetType = UNSET
    first: First | UnsetType = UNSET
    starter: str | UnsetType = UNSET
    ask_first: bool = False


def _wire_type(setting: settings.Setting) -> Any:  # noqa: ANN401
    match setting.kind:
        case settings.Choice(labels):
            return Literal[tuple(labels)]
        case settings.Count(off):
            return int | None if off is None else int
        case kind:
            return bool if isinstance(kind, settings.Switch) else str


if TYPE_CHECKING:

    class Configure(_Configure, frozen=True):
        """At run time it also has an optional field for each declared setting."""

else:
    Configure = defstruct(
        "Configure",
        [(name, _wire_type(setting) | UnsetType, UNSET) for name, setting in settings.SETTINGS.items()],
        bases=(_Configure,),
        module=__name__,
    )


class Start(Message, frozen=True):
    moment: int = field(name="turn")


class Declare(Message, frozen=True):
    """Name the winner of a game with real dice."""

    moment: int = field(name="turn")
    seat: int


class Finish(Message, frozen=True):
    """Finish the evening, or with `on` false take that back."""

    moment: int = field(name="turn")
    on: bool = True


class CallOff(Message, frozen=True):
    moment: int = field(name="turn")


class Clear(Message, frozen=True):
    moment: int = field(name="turn")


class HandOver(Message, frozen=True):
    """Grant or refuse a device's claim."""

    device: str
    allow: bool


class MakeHost(Message, frozen=True):
    """Pass on the sender's role: the owner hands over the table, and a stand-in only the running of it."""

    name: str


class MakeOwner(Message, frozen=True):
    """From whoever runs the server: give the table to the device that holds this seat."""

    name: str


class Delete(Message, frozen=True):
    pass


SeatCommand = Join | SetAvatar | Rename | Remove | AutoRoll | Untimed | AddBot | Reseat
PlayCommand = Roll | Take | Declare | Undo | Answer | CallOff | Clear
Decided = (
    Start
    | SeatCommand
    | Ante
    | MakeHost
    | MakeOwner
    | Claim
    | HandOver
    | Configure
    | Chat
    | React
    | Arrange
    | Mark
    | Cover
    | Bank
    | Nudge
    | RollFor
)
Request = Hello | Ping | Speak | Ask | Recall | Propose | Finish | Delete | PlayCommand | Decided


# From the server


class Welcome(Message, frozen=True):
    """`invitation` is None when other devices cannot reach this server. `build` changes with an upgrade.

    A `permit` comes when a table was opened with the password. The device keeps it in place of the password.
    `operator` says that the hello had the server's key.
    """

    version: int
    code: str
    device: str
    invitation: str | None
    build: str = ""
    permit: str = ""
    operator: bool = False


class Tunnel(Message, frozen=True):
    """How a server's tunnel is doing. It comes after the welcome, and again with each change.

    `link` is the table's address through the tunnel, while that is open. `invitation` replaces the welcome's.
    """

    state: Literal["opening", "open", "down"]
    link: str | None
    invitation: str | None


class Pong(Message, frozen=True):
    pass


class Error(Message, frozen=True):
    """After an error that is `final` the connection is closed, and trying again is no use."""

    code: str
    text: str
    request: str = ""
    final: bool = False


class ThrownDie(Struct, frozen=True, gc=False, omit_defaults=True):
    """A die as it fell, and the chip that it moved, if any. The face of a plain die is its pips."""

    face: str
    flight: Transfer | None = None


class Line(Struct, frozen=True, gc=False, omit_defaults=True):
    """One event, as data and as sentences. Within a table, a later line has a higher `id`.

    In a history, `news` marks a line that must be announced to a player who missed it.
    """

    id: int
    event: Any
    phrases: list[Phrase]
    news: bool = False
    dice: tuple[ThrownDie, ...] = ()


class Throw(Struct, frozen=True, gc=False):
    seat: int
    pips: int


class GameView(Struct, frozen=True, gc=False, omit_defaults=True):
    """The parts of a table that change with every roll. Seats index `SetupView.names`.

    `movers` are the devices that may make the move that is due, and `undoers` those that may take back the last.
    """

    phase: Phase
    actor: int | None
    dice: int
    chips: tuple[int, ...]
    pot: int
    reserve: int
    faces: tuple[int, ...]
    prompt: list[Phrase]
    movers: tuple[str, ...]
    out: tuple[int, ...] = ()  # the seats that are out for good
    targets: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    offer: list[Phrase] | None = None
    grace: float | None = None
    can_undo: bool = False
    undoers: tuple[str, ...] = ()
    voices: tuple[str, ...] = ()  # during an offer, the device that answers for each seat
    binding: bool = False  # whether the game can no longer be called off
    worth: str = ""  # the pot in the stake's money or things
    round: int = 0  # with a round limit
    can_end: bool = False  # whether the roll that is due can decide the game
    tense: bool = False  # whether it is likely to
    tempo: float = 1  # the factor on the pace's times, which is lower while only bots hold chips
    throws: tuple[Throw, ...] = ()  # the plain dice so far, in a roll-off or a throw for who starts
    amounts: tuple[str, ...] = ()  # during an offer, what each seat would gain or lose by that split
    margin: str = ""  # a sentence that says by how much those may be off, if they are estimated
    upcoming: tuple[int, ...] = ()  # at a large table, who moves next as the chips now stand
    waited: float = 0  # seconds for which the move has been due
    timer: float | None = None  # seconds until the turn timer rolls


class SeatView(Struct, frozen=True):
    name: str
    device: str
    bot: bool
    auto: bool
    present: bool
    look: int
    team: int = 0
    host: bool = False  # of several seats on the host's device, only the first
    untimed: bool = False
    patience: float = 0  # seconds for which its move must have been due before `RollFor` is allowed
    next_game: NextGame = "in"


class SetupView(Struct, frozen=True):
    """What holds for the whole of the current or last game."""

    number: int
    names: tuple[str, ...]
    rules: RulesData
    real_dice: bool
    staked: bool
    teams: tuple[int, ...] = ()  # by seat: 1 or 2, or 0 without teams
    fingerprint: str = ""  # once the game is over
    # By seat: the seats whose roll can bring it back, unless it is `out`.
    rescuers: tuple[tuple[int, ...], ...] = ()
    # Only of a game that was stored with one. A page that was open at the upgrade checks it until it reloads.
    commitment: str | UnsetType = UNSET
    declarable: bool = False  # whether the host may end it by naming the winner


class Standing(Struct, frozen=True):
    name: str
    played: int
    wins: int
    match_wins: int | None
    net: str


class DebtView(Struct, frozen=True, omit_defaults=True):
    key: str
    payer: str
    payee: str
    amount: str
    paid: bool = False
    earlier: bool = False  # whether it was paid before the last game ended
    by: str = ""  # who marked it as paid
    markers: tuple[str, ...] = ()  # the devices that may mark it, or take that back
    cover: bool = False  # whether this is no payment, but the payee's offer to pay that much for the payer


class Due(Struct, frozen=True, omit_defaults=True):
    """The sums of one player's unpaid debts."""

    pays: str = ""
    gets: str = ""


class Gain(Struct, frozen=True):
    name: str
    text: str  # "up $3.00", "down 2 sweets" or "even"
    sign: int


class Winnings(Struct, frozen=True):
    """What the winner of a stake collects. `phrase` says who, and has `amount` in it.

    `headline` is the result's without the pot's chips, and `buy_in` says what everybody paid in.
    """

    amount: str
    phrase: Phrase
    headline: list[Phrase]
    buy_in: str


class ResultView(Struct, frozen=True):
    """How the last game ended: won, split, called off or void. The trophy goes to `champions`.

    At the end of a match they are its winners, and `headline` tells of the match first. `gains` has the best first.
    """

    headline: list[Phrase]
    champions: tuple[str, ...]
    gains: list[Gain]
    coming: str  # in a match, which game is next
    highlights: list[Phrase] = []  # what is special about the win, such as a streak
    winnings: Winnings | None = None


class PastEvening(Struct, frozen=True):
    """`title` is the date in words. Games from before schema version 4 have no `date`, and a title that says so."""

    date: str
    title: str
    games: int
    ranks: list[Rank]
    places: list[Rank]  # those on the podium


class EveningView(PastEvening, frozen=True):
    """The latest evening. It is `past` after a pause so long that the next game begins another.

    `podium` has a sentence for each of the `places`. Both are empty while the evening goes on, as are `awards`
    and the `mention` of everybody else. Players who come back get a `greeting`.
    """

    finished: bool
    past: bool
    podium: list[str]
    awards: list[Award]
    mention: list[Phrase]
    greeting: list[Phrase]


class Term(Struct, frozen=True, omit_defaults=True):
    """A short label for the stake or prize, the variation or the match. It is `changed` since the last game began."""

    text: str
    changed: bool = False


class TableView(Struct, frozen=True):
    """The parts of a table that seldom change. `seats` and `plan` are for the next game."""

    host: str
    locked: bool
    pace: Pace
    show_odds: bool
    seats: list[SeatView]
    claims: dict[str, str]
    plan: PlanData
    variation: str
    stake: str
    how_to_play: list[str]
    terms: list[str]
    warnings: list[str]
    standings: list[Standing]
    setup: SetupView | None
    result: ResultView | None = None  # between games
    deciders: dict[str, list[str]] = {}  # for each of `claims`, the devices that may answer it
    debts: list[DebtView] = []  # those that are unpaid, and the last that were paid
    timer: int = 0
    grace: float = 0  # seconds after which the host may roll for a player
    roll_seconds: float = 0  # about how long one roll takes here
    settings: dict[str, Any] = {}  # the value of each setting that has no field here or in `plan`
    term_labels: list[Term] = []
    fewest_players: int = 2  # with fewer seats, the next game cannot start
    owner: str = ""  # a device, as `host` is
    owner_seat: str = ""
    ante_key: str = ""  # names the next game's terms, if they have a stake
    ante_terms: list[str] = []  # what a player agrees to with that key
    left_out: str = ""  # a sentence that names those who would miss the next game without having chosen to
    stake_shown: str = ""  # `stake` as this language writes it, if that reads back the same
    evening: EveningView | None = None  # once it has a finished game
    all_time: list[Standing] = []  # if there are earlier evenings
    banker: str = ""  # whoever has offered that everybody settle with them
    dues: dict[str, Due] = {}
    carried: str = ""  # a sentence, if the unpaid debts go back to earlier evenings


class Update(Message, frozen=True, gc=False, omit_defaults=True):
    """`table` is left out when unchanged. With `history`, the lines are past and not to be announced."""

    moment: int = field(name="turn")
    lines: list[Line]
    game: GameView | None
    table: TableView | None = None
    history: bool = False


class Reply(Message, frozen=True, omit_defaults=True):
    """The answer to an `Ask`, as things stood at `moment`. A table that shows its odds gets "chances" unasked."""

    question: str
    moment: int = field(name="turn")
    phrases: list[Phrase]
    win: list[tuple[float, ...]] = []
    rolls: list[int] = []
    labels: list[str] = []
    comeback: Phrase | None = None  # with a chart, if the winner had fallen far behind
    long: bool = False  # with a length, whether that is worth a warning


class Evenings(Message, frozen=True):
    """The answer to `Recall`, the latest first. `more` says that there are earlier ones."""

    skip: int
    evenings: list[PastEvening]
    more: bool


class Reaction(Message, frozen=True):
    """A reaction is shown once. It is not a line, so it is not in any history."""

    name: str
    emoji: str


class Nudged(Message, frozen=True):
    """Somebody has nudged the player `name`. Like a reaction, this is shown once."""

    name: str
    phrases: list[Phrase]


Response = Welcome | Tunnel | Pong | Error | Update | Reply | Evenings | Reaction | Nudged
