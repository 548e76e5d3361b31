"""Many tables, stepped together in NumPy arrays."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._lineup import Lineup
from ._values import whole, whole_or_none
from .errors import BadRequest
from .types import AnyGame, HostOptions


class Step(NamedTuple):
    """A batch after a step, a row for each table. The next step overwrites these arrays, so copy what you keep."""

    observations: NDArray[np.float32]
    """(tables, size): what the learner who is to act knows."""
    masks: NDArray[np.bool_]
    """(tables, choices): its legal actions."""
    to_act: NDArray[np.int64]
    """(tables,): which learner that is."""
    rewards: NDArray[np.float32]
    """(tables, learners): what a game that has just ended was worth to each, or else 0."""
    terminated: NDArray[np.bool_]
    """(tables,): a game has just ended by its rules, and the observation is of the next."""
    truncated: NDArray[np.bool_]
    """(tables,): a game has just stopped at its cap, and the observation is of the next."""
    final_observations: NDArray[np.float32]
    """(tables, learners, size): where `truncated`, each learner's last observation, to bootstrap its value from."""


class BatchedEnv:
    """Steps many tables in one call, with the GIL released. A game that ends is dealt again in the same step.

    Without `opponents`, every seat is a learner, numbered as its seat. With one spec, or one for each other seat,
    there is one learner, who sits at random or in `seat`. An `answerer` answers trivia questions for a learner.
    """

    def __init__(
        self,
        game: AnyGame,
        tables: int,
        opponents: str | Iterable[str] = (),
        *,
        seat: int | None = None,
        answerer: str | None = None,
        host: HostOptions | None = None,
    ) -> None:
        lineup = Lineup(game, opponents, seat, answerer, host)
        arrays: dict[str, NDArray[Any]] = {}

        def zeros(name: str, shape: list[int], dtype: str) -> NDArray[Any]:
            array = arrays[name] = np.zeros(shape, dtype)
            return array.view(np.uint8 if dtype == "bool" else dtype)

        self.tables = whole(tables, "tables")
        self.learners = lineup.learners
        self.layout = lineup.layout
        self._native = _native.Batch(lineup.native, self.tables, zeros)
        self._actions = arrays.pop("actions")
        self._step = Step(**arrays)

    def reset(self, seed: int | None = None) -> Step:
        """Deals at every table: the first games of `seed`, or else the next ones."""
        self._native.reset(whole_or_none(seed, "seed", 128))
        return self._step

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action at each table. If any is illegal, it raises `IllegalAction` and no table moves."""
        given = np.asarray(actions)
        if given.shape != self._actions.shape or given.dtype.kind not in "iu":
            raise BadRequest(f"actions must be integers of shape ({self.tables},), not {given.dtype} of {given.shape}")
        self._actions[:] = given
        self._native.step()
        return self._step
