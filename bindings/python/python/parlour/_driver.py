"""An `Agent` class as an entrant. It gets the calls that it would get as a program.

An agent may have an older `parlour_agent.py` beside it, whose classes lack what table talk and series added.
"""

import contextlib
import hashlib
import inspect
import json
import math
import operator
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import cast

from parlour_agent import Action, Agent, Setup, Turn

from .errors import AgentFault, BadRequest

Weights = list[tuple[int, float]]
Choice = tuple[int, str, Weights, Weights, str]


@dataclass(frozen=True)
class Entrant:
    """An `Agent` class with settings."""

    agent: type[Agent]
    _: KW_ONLY
    label: str | None = None
    """Its name in results; by default the class's, with any settings."""
    params: Mapping[str, object] = field(default_factory=dict)
    """Values for the `params` that the class declares. It gets them as strings."""
    fog: float | None = None
    """Its own fog, in a game that has it."""
    version: str = ""
    """A store notices a change in the class's source. Change this when its weights or helpers change."""


class Driver:
    """Makes every call on one entrant's class and its instances, for the native half."""

    _setup: Setup
    _class: type[Agent]

    def __init__(self, entrant: Entrant, number: int) -> None:
        agent = entrant.agent
        if not (isinstance(agent, type) and issubclass(agent, Agent)):
            raise TypeError(f"an agent is a spec, a subclass of parlour.Agent or an Entrant, not {agent!r}")
        for name in entrant.params.keys() - agent.params.keys():
            valid = ", ".join(agent.params) or "none"
            raise BadRequest(f"{agent.__name__}: unknown parameter `{name}`; it has: {valid}")
        given = {name: str(value) for name, value in entrant.params.items()}
        fog = {} if entrant.fog is None else {"fog": str(entrant.fog)}
        self.entrant = entrant
        self.label = _spec(agent.__name__, given | fog) if entrant.label is None else entrant.label
        self.spec = _spec("python", {"class": str(number), "label": self.label, **fog})
        self._params = {**agent.params, **given}
        # A store knows it by these. They are worked out here, since a cluster's workers may not have its source.
        self.identity = self.label, _spec("python", {"class": agent.__name__, **self._params}), _code_hash(entrant)

    def load(self, greeting: str) -> None:
        hello, agent = json.loads(greeting), self.entrant.agent
        game, version, plays = hello["game"], hello["game_version"], agent.games
        if plays is not None and plays.get(game) != version:
            raise BadRequest(f"`{self.label}` does not play version {version} of {game}; its `games` are {dict(plays)}")
        self._setup = Setup(game, hello["seats"], hello["rules"], self._params, hello["actions"], hello["bank"])
        # What `load` keeps on its class must not reach another entrant of that class.
        self._class = cast(type[Agent], type(agent.__name__, (agent,), {"__module__": agent.__module__}))
        try:
            self._class.load(self._setup)
        except Exception as error:
            raise AgentFault(f"the agent `{self.label}` cannot start: {type(error).__name__}: {error}") from error

    def begin(self, seat: int, seed: int) -> Agent:
        agent = self._class(self._setup, seat, seed)
        agent.begin()
        return agent

    def begin_in_series(self, seat: int, seed: int, series: str, last: Agent | None) -> Agent:
        agent = self.begin(seat, seed)
        if hasattr(agent, "begin_in_series"):
            agent.begin_in_series(json.loads(series), last)
        return agent

    def act(self, agent: Agent, events: str, legal: list[int], free_text: bool) -> Choice:
        _tell(agent, events)
        choice = agent.act(Turn(legal, free_text))
        action = choice if isinstance(choice, Action) else Action(choice)
        if not hasattr(action.action, "__index__"):
            raise TypeError(f"act() must return an action's number, not {action.action!r}")
        note = _weights(action.policy), _weights(action.belief), str(getattr(action, "reasons", "") or "")
        return operator.index(action.action), action.text or "", *note

    def end(self, agent: Agent, events: str, scores: list[int], ending: str) -> None:
        _tell(agent, events)
        agent.end(scores, ending)


def _code_hash(entrant: Entrant) -> str:
    code = hashlib.sha256(entrant.version.encode())
    for ancestor in entrant.agent.__mro__:
        # A class typed at a prompt has no source.
        with contextlib.suppress(OSError, TypeError):
            code.update(b"" if ancestor is Agent else inspect.getsource(ancestor).encode())
    return code.hexdigest()


def _tell(agent: Agent, events: str) -> None:
    """Each item is an event by itself, or a line of table talk after its seat."""
    for item in json.loads(events):
        if len(item) == 1:
            agent.observe(*item)
        elif hasattr(agent, "hear_line"):
            agent.hear_line(*item)


def _weights(weights: Mapping[int, float] | None) -> Weights:
    pairs = [(int(index), float(weight)) for index, weight in (weights or {}).items()]
    if not all(math.isfinite(weight) for _, weight in pairs):
        raise ValueError(f"a policy or a belief must be finite, not {weights!r}")
    return pairs


def _spec(name: str, settings: Mapping[str, str]) -> str:
    def quoted(value: str) -> str:
        is_plain = value == value.strip() and not any(mark in value for mark in ",\"'")
        return value if is_plain else '"' + value.replace('"', '""') + '"'

    written = ",".join(f"{key}={quoted(value)}" for key, value in settings.items())
    return f"{name}:{written}" if written else name
