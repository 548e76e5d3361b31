"""What the three kinds of environment share."""

import json
import logging
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._values import encode, whole_or_none, with_game
from .errors import BadRequest, IllegalAction
from .types import AnyGame, Ending, HostOptions


@dataclass(frozen=True)
class Layout:
    """What an encoding's numbers are. A model plays only under the `version` that it learnt."""

    game: str
    version: int
    size: int
    """The length of an observation, each of whose numbers is from -1 to 1."""
    fields: Mapping[str, slice]
    """Where each field lies in an observation."""
    choices: tuple[str, ...]
    """The name of each action."""
    largest_reward: float
    """No reward is further from zero."""


def read_layout(about: Mapping[str, Any]) -> Layout:
    fields = {name: slice(*place) for name, place in about["fields"].items()}
    return Layout(
        about["game"], about["version"], about["size"], fields, tuple(about["choices"]), about["largest_reward"]
    )


class Lineup:
    """A loaded game and its started agents."""

    def __init__(
        self,
        game: AnyGame,
        opponents: str | Iterable[str],
        seat: int | None,
        answerer: str | None,
        host: HostOptions | None,
    ) -> None:
        specs = [opponents] if isinstance(opponents, str) else list(opponents)
        game, host = with_game(game, host)
        lobby = _native.Lobby(encode(host))
        self.native = _native.Lineup(lobby, game, specs, whole_or_none(seat, "seat"), answerer)
        about = json.loads(self.native.describe())
        self.learners: int = about["learners"]
        self.layout = read_layout(about)
        for notice in about["notices"]:
            logging.getLogger("parlour").warning("%s", notice)


class SingleTable:
    """One table of a line-up, and where its game stands."""

    def __init__(self, lineup: Lineup, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise BadRequest(f"unknown render mode `{render_mode}`; choose from: ansi, human")
        self.native = _native.Env(lineup.native)
        self.to_act: int | None = None
        self.ending: Ending | None = None
        self.rewards: list[float] = []
        self._choices = len(lineup.layout.choices)
        self._printed = [0] * lineup.learners

    def reset(self, seed: int | None) -> None:
        self._printed = [0] * len(self._printed)
        self.to_act, self.ending, self.rewards = self.native.reset(whole_or_none(seed, "seed", 128))

    def step(self, action: SupportsIndex) -> None:
        if not 0 <= operator.index(action) < self._choices:
            raise IllegalAction(f"an action is a number from 0 to {self._choices - 1}, not {action}")
        self.to_act, self.ending, self.rewards = self.native.step(operator.index(action))

    def observe(self, learner: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        tensor, mask = self.native.observe(learner)
        return np.frombuffer(tensor, np.float32).copy(), np.frombuffer(mask, np.int8).copy()

    def events(self, learner: int) -> list[dict[str, Any]]:
        return cast(list[dict[str, Any]], json.loads(self.native.events(learner)))

    def render(self, learner: int, mode: str | None) -> str | None:
        """The game as `learner` has seen it: all of it as text, or what is new on the screen."""
        lines = self.native.lines(learner)
        if mode == "human":
            print("".join(f"{line}\n" for line in lines[self._printed[learner] :]), end="")
            self._printed[learner] = len(lines)
        return "\n".join(lines) if mode == "ansi" else None
