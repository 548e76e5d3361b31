"""Live play: Parlour runs the game at a `Table`, or lends an `Opponent` to a game of your own."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Unpack, cast

from . import _native
from ._values import encode, refuse_text, seed_text, whole, whole_or_none, with_game
from .types import Adaptive, AgentInfo, AnyGame, GameInfo, HostOptions, Manner, PublicView, Remark, Seat, Status, View


def games() -> list[GameInfo]:
    """The games, with their parameters."""
    return Lobby().games()


class Table:
    """A game that Parlour runs. A `Lobby` makes it. Any thread may use it, and calls take turns."""

    def __init__(self, native: _native.Table) -> None:
        self._native = native

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, unless the game is over."""
        return self._native.to_act()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.to_act is None

    def view(self, seat: int, since: int = 0) -> View:
        """What a client's `seat` may know, with its events from number `since` on."""
        return cast(View, json.loads(self._native.view(whole(seat, "seat"), whole(since, "since"))))

    def public_view(self, since: int = 0) -> PublicView:
        """What all seats know, with its events from number `since` on. It is fit for spectators."""
        return cast(PublicView, json.loads(self._native.public_view(whole(since, "since"))))

    def act(self, seat: int, action: Mapping[str, Any] | str, turn: int | None = None) -> None:
        """Plays one of the view's `legal` actions, or words as a person typed them. No agent moves.

        With the view's `turn`, a repeat of a request that was played does nothing.
        """
        self._native.act(whole(seat, "seat"), encode(action), whole_or_none(turn, "turn"))

    def step(self) -> bool:
        """Has one agent move, and says whether it was an agent's turn. An agent's fault forfeits the game."""
        return self._native.step()

    def advance(self) -> None:
        """Has the agents move until it is a client's turn or the game is over."""
        while self.step():
            pass

    def resign(self, seat: int) -> None:
        """Ends the game, with a client's `seat` last."""
        self._native.resign(whole(seat, "seat"))

    def rename(self, seat: int, name: str) -> None:
        """Changes what a client's `seat` is called."""
        self._native.rename(whole(seat, "seat"), name)

    def review(self, seat: int) -> list[Remark]:
        """Each move of a finished game, with the agents' beliefs and bluffs, for a client's `seat`."""
        return cast(list[Remark], json.loads(self._native.review(whole(seat, "seat"))))

    def save(self) -> str:
        """The table as text. It gives the cards away and may name programs, so keep it from the players."""
        return self._native.save()


class Opponent:
    """One agent in a game that you run. A `Lobby` makes it. Any thread may use it, and calls take turns."""

    def __init__(self, native: _native.Opponent) -> None:
        self._native = native

    def observe(self, events: Iterable[Mapping[str, Any]], start: int | None = None) -> Status:
        """Takes all of its seat's `events`, or none if one cannot have happened.

        With `start`, the number of the first, events that were taken before are passed over.
        """
        return cast(Status, json.loads(self._native.observe(encode(events), whole_or_none(start, "start"))))

    def act(self) -> dict[str, Any]:
        """The agent's action. It changes nothing: play it, then send the events that follow."""
        return cast(dict[str, Any], json.loads(self._native.act()))

    def manner(self) -> Manner:
        """How long the agent seems to think over that action, and what it says."""
        return cast(Manner, json.loads(self._native.manner()))

    def status(self) -> Status:
        """Where the game stands."""
        return cast(Status, json.loads(self._native.status()))

    def save(self) -> str:
        """The opponent as text. It holds its seat's secrets and may name programs, so keep it from the players."""
        return self._native.save()


class Lobby:
    """Opens tables and opponents, which share its banks and agents. Keep one."""

    def __init__(self, **host: Unpack[HostOptions]) -> None:
        self._host = host
        self._native = _native.Lobby(encode(host))
        self._by_class: dict[str, _native.Lobby] = {}

    def _find(self, game: AnyGame) -> tuple[str, _native.Lobby]:
        """A class has a lobby of its own, so that its name hides no other game."""
        if isinstance(game, str):
            return game, self._native
        spec, host = with_game(game, self._host)
        if (options := encode(host)) not in self._by_class:
            self._by_class[options] = _native.Lobby(options)
        return spec, self._by_class[options]

    def games(self) -> list[GameInfo]:
        """The games on offer, with their parameters."""
        return cast(list[GameInfo], json.loads(self._native.games()))

    def agents(self) -> list[AgentInfo]:
        """The agents on offer, with their parameters."""
        return cast(list[AgentInfo], json.loads(self._native.agents()))

    def table(
        self,
        game: AnyGame,
        seats: Iterable[str | Seat],
        *,
        seed: int | str | None = None,
        strict: bool = False,
        names: Iterable[str] = (),
        questions: Iterable[Mapping[str, Any]] = (),
        adaptive: Adaptive | None = None,
    ) -> Table:
        """Deals a game. A seat is an agent's spec, or `{"name": ...}` for a client. No agent moves yet.

        If it is `strict`, a typed move must name its action in full. `names` and `questions` are your own. The agent
        `adaptive` starts from the `adaptive` with which the last game ended.
        """
        refuse_text(seats, "seats")
        described = [{"agent": seat} if isinstance(seat, str) else seat for seat in seats]
        spec, lobby = self._find(game)
        setup = {"game": spec, "seats": described, "seed": seed_text(seed), "strict": strict}
        return Table(lobby.table(encode({**setup, "names": names, "questions": questions, "adaptive": adaptive})))

    def opponent(
        self,
        game: AnyGame,
        agent: str,
        seat: int,
        *,
        seed: int | str | None = None,
        names: Iterable[str] = (),
        questions: Iterable[Mapping[str, Any]] = (),
        adaptive: Adaptive | None = None,
    ) -> Opponent:
        """Seats `agent` in a game of your own, which may have its own object `names` or `questions`."""
        spec, lobby = self._find(game)
        setup = {"game": spec, "agent": agent, "seat": whole(seat, "seat"), "seed": seed_text(seed)}
        return Opponent(lobby.opponent(encode({**setup, "names": names, "questions": questions, "adaptive": adaptive})))

    def restore_table(self, saved: str, game: AnyGame = "") -> Table:
        """The table that `Table.save` wrote. If its `game` is a class, give that too."""
        return Table(self._find(game)[1].restore_table(saved))

    def restore_opponent(self, saved: str, game: AnyGame = "") -> Opponent:
        """The opponent that `Opponent.save` wrote. If its `game` is a class, give that too."""
        return Opponent(self._find(game)[1].restore_opponent(saved))
