"""The shapes of the dictionaries that Parlour takes and gives. They are the JSON of the command and the server."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Literal, NotRequired, TypedDict

from ._game import Game, GameSpec

Path = str | PathLike[str]
AnyGame = str | type[Game] | GameSpec
"""A game's spec, or a class of your own."""
Ending = Literal["finished", "truncated", "forfeited"]


class GameInfo(TypedDict):
    """A game on offer."""

    name: str
    version: int
    about: str
    rules: str
    source: str
    params: list[dict[str, Any]]


class AgentInfo(TypedDict):
    """An agent on offer. Its `game` is None if it plays them all."""

    name: str
    about: str
    game: str | None
    params: list[dict[str, Any]]


class HostOptions(TypedDict, total=False):
    """How agents are found and run: the `[host]` table of a tournament file."""

    plugins: Sequence[Path]
    game_plugins: Sequence[Path | type[Game]]
    isolate: bool
    sandbox: bool
    no_sandbox: bool
    runtimes: Sequence[Path]
    start_limit: float
    move_limit: float
    memory_limit: int
    line_limit: int
    log_limit: int
    worker: Path


class Seat(TypedDict, total=False):
    """A seat of a hosted table. Without an `agent` it is a client's."""

    agent: str
    name: str


class Player(TypedDict):
    """Who is in a seat."""

    name: str
    is_agent: bool


class Outcome(TypedDict):
    """How a game ended. Scores are by seat, and higher is better."""

    ending: Ending
    scores: list[int]
    winners: list[int]
    forfeited_by: int | None


class Manner(TypedDict):
    """How long an agent seems to think over a move, and what it says."""

    seconds: float
    line: str


class MoveManner(Manner):
    """The manner of the move whose first event has the number `event`."""

    event: int
    seat: int


class Said(TypedDict):
    """A line of table talk, which comes just before the event with the number `event`."""

    event: int
    seat: int
    text: str


class Adaptive(TypedDict, total=False):
    """What the agent `adaptive` aims for and knows of a player. Keep it from each game to the next."""

    win_rate: float
    level: float
    games: int
    seat: int


class PublicView(TypedDict):
    """A table as all its seats know it. Its events are numbered apart from any seat's."""

    game: str
    players: list[Player]
    turn: int
    to_act: int | None
    events: list[dict[str, Any]]
    lines: list[str]
    manners: list[MoveManner]
    talk: list[Said]
    next: int
    outcome: Outcome | None


class View(PublicView):
    """A table as one seat may know it. `lines` are the `events` as sentences, and `next` is where to ask from next."""

    seat: int
    legal: list[dict[str, Any]]
    free_text: bool
    prompt: str | None
    adaptive: NotRequired[Adaptive]


class Belief(TypedDict):
    """One thing that an agent thought possible."""

    name: str
    probability: float


class Remark(TypedDict):
    """What lay behind one move of a finished game."""

    seat: int
    line: str
    truth: str | None
    beliefs: list[Belief]
    labels: list[str]


class Status(TypedDict):
    """Where an opponent's game stands. `awaiting` names an event that must come before it is anyone's turn."""

    seat: int
    next: int
    to_act: int | None
    awaiting: str | None
    outcome: Outcome | None
    adaptive: NotRequired[Adaptive]


class Leaderboard(TypedDict):
    """A season after a night, as `parlour season run --format json` prints it."""

    release: str
    game: str
    night: int
    date: str
    games: int
    ranked_by: Literal["place", "score"]
    agents: list[dict[str, Any]]
    absent: list[dict[str, str]]


class MatchOptions(TypedDict, total=False):
    """The flags of `parlour match` that hold wherever it runs. `progress(done, total)` runs on the caller's thread."""

    games: int
    precision: float
    score_precision: float
    seatings: Literal["fresh", "rotations", "all"]
    series: int
    seed: int | str
    threads: int
    notes: bool
    open_book: Sequence[str]
    replace: Sequence[str]
    keep: Sequence[str]
    host: HostOptions
    file: Path
    progress: Callable[[int, int], object]


class TournamentOptions(MatchOptions, total=False):
    """The flags of `parlour tournament` that hold wherever it runs."""

    entries: Path
    skip_broken: bool
    withdraw: Sequence[str]
    withdraw_at: float
    schedule: Literal["round-robin", "gauntlet", "swiss", "sprt"]
    challenger: str
    rounds: int
    elo0: float
    elo1: float
    alpha: float
    beta: float
    prior: float


class MatchSettings(MatchOptions, total=False):
    """The flags of `parlour match`."""

    out: Path
    shard: str


class TournamentSettings(TournamentOptions, MatchSettings):
    """The flags of `parlour tournament`."""


class Faults(TypedDict):
    """An entrant's faults of one kind, with the first of them."""

    kind: str
    count: int
    game: str
    cause: NotRequired[str]


class _Results(TypedDict):
    games: int
    seats: int
    win_share: float | None
    win_share_low: float | None
    win_share_high: float | None
    score: float | None
    score_low: float | None
    score_high: float | None


class Stretch(_Results):
    """An entrant's results in the games from `first` to `last` of every series, counted from 0."""

    first: int
    last: int


class Standing(_Results):
    """One entrant's results. Intervals are at 95%, and a match has no ratings."""

    name: str
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    group: int | None
    rank: int | None
    rank_best: int | None
    rank_worst: int | None
    better_than_next: float | None
    nash_average: float | None
    nash_weight: float | None
    owner: str | None
    faults: int
    fault_kinds: list[Faults]
    open_book: bool
    withdrawn: str | None
    stats: dict[str, float | None]
    tokens_per_game: float | None
    cost_per_game: float | None
    by_position: NotRequired[list[Stretch]]


class Report(TypedDict):
    """What `--format json` prints. `agents` are best first, or for a match in the order given."""

    release: str
    played_by: list[str]
    game: str
    game_version: int
    seed: NotRequired[str]
    schedule: dict[str, Any]
    settings: dict[str, Any]
    ranked_by: Literal["place", "score"]
    games: int
    deals: int
    truncated: int
    forfeited: int
    missing: int
    decisions: int
    stats: dict[str, float | None]
    agents: list[Standing]
    prior: NotRequired[float]
    sprt: NotRequired[dict[str, Any]]
    head_to_head: list[list[dict[str, Any] | None]]
    head_to_head_gains: NotRequired[list[list[float | None]]]
    seat_advantage: list[dict[str, Any]]
    cycles: list[list[int]]
    groups: list[list[int]]
    warnings: list[str]


Label = Literal["false", "lie", "bluff", "bait"]


class Exported(TypedDict):
    """What `Store.export` wrote."""

    kind: str
    games: int
    rows: int


class DeceitRating(TypedDict):
    """One agent as a liar, or as a detector."""

    name: str
    rank: int | None
    group: int | None
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    lies_doubted: float | None
    honest_doubted: float | None
    lies: int
    honest: int


class Deceit(TypedDict):
    """The leaderboards of `parlour deceit`."""

    game: str
    label: Label
    meaning: str
    games: int
    liars: list[DeceitRating]
    detectors: list[DeceitRating]
    warnings: list[str]
