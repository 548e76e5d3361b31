"""The base class of a Parlour agent in Python: protocol 1, one file, no dependencies. MIT OR Apache-2.0.

    from parlour_agent import Agent, Turn

    class Mine(Agent):
        def act(self, turn: Turn) -> int:
            return self.random.choice(turn.legal)

    Mine.run()

Whatever the agent prints goes to its log.
"""

from __future__ import annotations

import io
import json
import os
import random
import sys
from collections.abc import Mapping
from typing import Any, BinaryIO, ClassVar, NamedTuple, TypedDict

PROTOCOL = 1

MAX_LINE_CHARS = 200
"""The longest line of table talk."""

Event = dict[str, Any]
"""Something that this seat observed. Its "type" says what."""


class Setup(NamedTuple):
    """What stays the same from game to game."""

    game: str
    seats: int
    rules: dict[str, Any]
    """The game's public parameters."""
    params: dict[str, str]
    """The agent's own, with defaults filled in."""
    actions: list[str | None]
    """Each action in words, by its number."""
    bank: list[dict[str, Any]] | None
    """The questions, if the operator opened the book."""

    @property
    def has_talk(self) -> bool:
        """Whether an action that takes no text may have a line of table talk as its `text`."""
        return self.rules.get("talk") == "on"


class Series(TypedDict):
    """Where a game stands in a series, and who sits where."""

    game: int
    """From 0."""
    games: int
    players: list[int]
    """By seat, a pseudonym that stays with a player for the whole series."""


class Turn(NamedTuple):
    """A decision to make."""

    legal: list[int]
    free_text: bool
    """Whether the action carries text."""


class Action(NamedTuple):
    """An action with text or a line of table talk, or with a private note that no seat sees."""

    action: int
    text: str = ""
    policy: Mapping[int, float] | None = None
    """How likely the agent was to take each action."""
    belief: Mapping[int, float] | None = None
    """What it believed. Each game says over what."""
    reasons: str = ""
    """Why it chose the action."""


class Unavailable(Exception):
    """A service that the agent needs is down. The game is played again later, not forfeited."""


class Agent:
    """Plays one game: each gets a new instance. An exception forfeits that game only."""

    games: ClassVar[Mapping[str, int] | None] = None
    """The games that it plays, with their versions, such as {"hat": 1}. None means every game."""

    params: ClassVar[Mapping[str, str]] = {}
    """The parameters that its spec may set, with their defaults."""

    def __init__(self, setup: Setup, seat: int, seed: int) -> None:
        self.setup = setup
        self.seat = seat
        self.random = random.Random(seed)
        """Results can be reproduced only if this is the agent's one source of chance."""

    @classmethod
    def load(cls, setup: Setup) -> None:
        """Loads what is costly, such as weights, once for the process. An exception refuses the agent."""

    def begin(self) -> None:
        """Starts the game."""

    def begin_in_series(self, series: Series, last: Any) -> None:
        """Called after `begin` in a series. `last` is the instance that played the game before, from which to take what
        it learnt. It is None in the first game, and after a fault."""

    def observe(self, event: Event) -> None:
        """Takes in one of this seat's events."""

    def hear_line(self, seat: int, line: str) -> None:
        """Hears a line of table talk, its own included, just before the events of the move that it went with."""

    def act(self, turn: Turn) -> int | Action:
        """Chooses one of the legal actions."""
        raise NotImplementedError("an agent must define act()")

    def end(self, scores: list[int], ending: str) -> None:
        """Hears the scores, by seat, and whether the game was "finished", "truncated" or "forfeited"."""

    @classmethod
    def run(cls) -> None:
        """Plays on the standard streams until the input ends."""
        if _STREAMS is None and sys.stdin.isatty():
            sys.exit(f'This is an agent. Try: parlour plugin check "exec:python3 {sys.argv[0]}"')
        requests, replies = _STREAMS or _take_streams()
        session = _Session(cls)
        for line in requests:
            try:
                reply = _encode(session.answer(json.loads(line.decode())))
            except Exception as error:
                reply = _encode(_explain(error))
            sys.stderr.flush()
            replies.write(reply.encode() + b"\n")
            replies.flush()


class _Session:
    setup: Setup
    agent: Agent

    def __init__(self, kind: type[Agent]) -> None:
        self.kind = kind

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        events, told = request.get("events", ()), 0
        for line in request.get("heard", ()):
            for event in events[told : line["after"]]:
                self.agent.observe(event)
            told = line["after"]
            self.agent.hear_line(line["seat"], line["text"])
        for event in events[told:]:
            self.agent.observe(event)
        if request["type"] == "act":
            return _describe(self.agent.act(Turn(request["legal"], request["free_text"])))
        if request["type"] == "hello":
            return self.greet(request)
        if request["type"] == "begin":
            series = request.get("series")
            last = getattr(self, "agent", None) if series and series["game"] else None
            self.agent = self.kind(self.setup, request["seat"], int(request["seed"]))
            self.agent.begin()
            if series:
                self.agent.begin_in_series(series, last)
        elif request["type"] == "end":
            self.agent.end(request["scores"], request["ending"])
        return {"type": "ok"}

    def greet(self, hello: dict[str, Any]) -> dict[str, Any]:
        games = None if self.kind.games is None else dict(self.kind.games)
        params = {**self.kind.params, **hello["params"]}
        self.setup = Setup(hello["game"], hello["seats"], hello["rules"], params, hello["actions"], hello["bank"])
        if games is None or games.get(hello["game"]) == hello["game_version"]:
            self.kind.load(self.setup)
        return {"type": "ready", "protocol": PROTOCOL, "games": games, "params": list(self.kind.params)}


def _describe(choice: int | Action) -> dict[str, Any]:
    if not isinstance(choice, Action):
        return {"type": "action", "action": _number(choice)}
    reply: dict[str, Any] = {"type": "action", "action": _number(choice.action), "text": choice.text}
    for name, weights in (("policy", choice.policy), ("belief", choice.belief)):
        reply[name] = [(int(index), float(weight)) for index, weight in (weights or {}).items()]
    if choice.reasons:
        reply["reasons"] = str(choice.reasons)
    return reply


def _number(action: int) -> int:
    """Accepts NumPy's integers too, which JSON does not."""
    if not hasattr(action, "__index__"):
        raise TypeError(f"act() must return an action's number, not {action!r}")
    return action.__index__()


def _explain(error: Exception) -> dict[str, Any]:
    if isinstance(error, Unavailable):
        return {"type": "error", "kind": "unavailable", "cause": str(error)}
    sys.excepthook(type(error), error, error.__traceback__)
    kind = "memory" if isinstance(error, MemoryError) else "panic"
    return {"type": "error", "kind": kind, "cause": f"{type(error).__name__}: {error}"[:1000]}


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol off the standard streams, so that not even C code or a child process can disturb it."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    return streams


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode

# Under an arena this happens on import, before the agent's own imports can print. A test or a notebook is left alone.
_STREAMS = _take_streams() if os.environ.pop("PARLOUR_PROTOCOL", None) else None
