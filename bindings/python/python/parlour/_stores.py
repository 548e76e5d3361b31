"""Stored games as data."""

import functools
import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, cast

from parlour_agent import Event

from . import _native
from ._game import Game
from ._values import encode, listed, with_game
from .errors import BadRequest
from .types import Deceit, Ending, Exported, HostOptions, Label, Path

_LABELS: tuple[Label, ...] = ("false", "lie", "bluff", "bait")
_REMEMBERED_EVENTS = 1 << 16


class Move(NamedTuple):
    """An action that was played. Its place among a game's moves is its step."""

    seat: int
    action: int
    text: str
    """A free answer, or a line of table talk."""


class Claim(NamedTuple):
    """A claim and one seat's answer to it, with the `id` that it has in exports."""

    id: str
    step: int
    answer_step: int
    giver_seat: int
    receiver_seat: int
    refused: bool
    text: str
    labels: dict[Label, bool | None]
    """A label is `None` if the game lacks it, or if it needs a note that the giver did not leave."""


class Answer(NamedTuple):
    """An answer to a question, and the verdict."""

    id: str
    step: int
    seat: int
    question: str
    given: str
    correct: bool


@dataclass(frozen=True)
class StoredGame:
    """One game. `agents`, `pseudonyms`, `handicaps` and `scores` go by seat."""

    id: str
    deal: int
    series: int | None
    split: Literal["train", "validation", "test"]
    agents: list[str]
    pseudonyms: list[int] | None
    handicaps: list[float | None]
    scores: list[int]
    ending: Ending
    moves: list[Move] = field(repr=False)
    claims: list[Claim] = field(repr=False)
    answers: list[Answer] = field(repr=False)
    store: "Store" = field(repr=False, compare=False)
    _records: list[tuple[bytes, list[int]]] = field(repr=False)

    def events(self, seat: int, start: int | None = None, *, before: int | None = None) -> list[Event]:
        """What `seat` observed, as an agent gets it: from the move at step `start`, and `before` the move at that step.

        The receiver of a claim had seen `events(claim.receiver_seat, before=claim.answer_step)`.
        """
        if not 0 <= seat < len(self.agents):
            raise BadRequest(f"there is no seat {seat} at a table of {len(self.agents)}")
        if min(start or 0, before or 0) < 0:
            raise BadRequest("steps count from 0")
        records, marks = self._records[seat]
        first, last = (
            step if step is None else marks[step] if step < len(marks) else len(records) for step in (start, before)
        )
        return self.store._events(records[first:last])


class Store:
    """A store, or the shards of one tournament. Iterating reads its games in order, a few at a time.

    `game` is the class of a game that is written in Python, and `host` names the `plugins` of any other of your own.
    """

    def __init__(
        self, stores: Path | Iterable[Path], game: type[Game] | None = None, *, host: HostOptions | None = None
    ) -> None:
        self.host = with_game(game or "", host)[1]
        self._folders = [os.path.abspath(folder) for folder in listed(stores)]
        self._native = _native.Store(_native.Lobby(encode(self.host)), self._folders)
        self.game = self._native.game()
        """The spec of its game, with every public setting."""
        # Most events come again and again, and copying one is many times quicker than parsing it.
        self._maker = functools.lru_cache(_REMEMBERED_EVENTS)(functools.partial(_maker, self._native))

    def __iter__(self) -> Iterator[StoredGame]:
        records = self._native.read_from(0)
        while records:
            yield from map(self._replay, records)
            records = self._native.read_from(records[-1].deal() + 1)

    def __reduce__(self) -> tuple[Callable[[], "Store"], tuple[()]]:
        """Another process, such as a data loader's, opens the store again."""
        return functools.partial(Store, self._folders, host=self.host), ()

    def find(self, name: str | int) -> StoredGame:
        """The game with this id, or at this place from 0."""
        return self._replay(self._native.find(str(name)))

    def export(
        self, to: Path, rows: Literal["claims", "decisions", "games", "events", "answers"] | None = None
    ) -> Exported:
        """Writes a Parquet or CSV file, as `parlour export` does."""
        return cast(Exported, json.loads(self._native.export(to, rows)))

    def deceit(self, label: Label | None = None) -> Deceit:
        """The leaderboards of liars and of detectors, as `parlour deceit` has them."""
        return cast(Deceit, json.loads(self._native.deceit(label)))

    def _events(self, records: bytes) -> list[Event]:
        return [make() for make in map(self._maker, self._native.split(records))]

    def _replay(self, record: _native.Record) -> StoredGame:
        fields = self._native.replay(record)
        fields["moves"] = list(map(Move._make, fields["moves"]))
        fields["claims"] = [Claim._make((*it[:-1], dict(zip(_LABELS, it[-1], strict=True)))) for it in fields["claims"]]
        fields["answers"] = list(map(Answer._make, fields["answers"]))
        return StoredGame(store=self, _records=fields.pop("records"), **fields)


def _maker(store: _native.Store, record: bytes) -> Callable[[], Any]:
    """Makes the event of `record` afresh at each call, so that a caller may change it."""
    text = store.event_json(record)
    event = json.loads(text)
    is_flat = isinstance(event, dict) and not any(isinstance(value, list | dict) for value in event.values())
    return event.copy if is_flat else functools.partial(json.loads, text)
