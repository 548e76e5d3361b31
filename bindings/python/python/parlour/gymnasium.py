"""One seat against Parlour's opponents, as a Gymnasium environment. Importing this registers `parlour/Table-v0`."""

import operator
import warnings
from collections.abc import Iterable
from typing import Any, ClassVar, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._lineup import Lineup, SingleTable
from .errors import BadRequest, IllegalAction, OutOfTurn
from .types import AnyGame, Ending, HostOptions

try:
    import gymnasium
    from gymnasium.utils import EzPickle
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: `pip install gymnasium` to use parlour.gymnasium", name=error.name) from None

__all__ = ["ParlourEnv", "env"]

Observation = NDArray[np.float32]


class ParlourEnv(gymnasium.Env[Observation, SupportsIndex], EzPickle):
    """An episode is one game against `opponents`: one spec, or one for each other seat.

    The learner sits at random, or in `seat`. An `answerer` answers trivia questions for it. `info` has the
    `action_mask`, the `seat` and the `ending`. An illegal action forfeits the game with the lowest reward and a
    warning; with `on_illegal="raise"` it raises `parlour.IllegalAction` and changes nothing. A copy or a pickle has
    the same settings and no game in progress.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi", "human"], "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self,
        game: AnyGame,
        opponents: str | Iterable[str],
        *,
        seat: int | None = None,
        answerer: str | None = None,
        on_illegal: Literal["forfeit", "raise"] = "forfeit",
        render_mode: str | None = None,
        host: HostOptions | None = None,
    ) -> None:
        specs = [opponents] if isinstance(opponents, str) else list(opponents)
        if not specs:
            raise BadRequest("this environment needs opponents; parlour.pettingzoo is for self-play")
        if on_illegal not in ("forfeit", "raise"):
            raise BadRequest(f"`on_illegal` is `forfeit` or `raise`, not `{on_illegal}`")
        EzPickle.__init__(
            self, game, specs, seat=seat, answerer=answerer, on_illegal=on_illegal, render_mode=render_mode, host=host
        )
        lineup = Lineup(game, specs, seat, answerer, host)
        self._table = SingleTable(lineup, render_mode)
        self._on_illegal = on_illegal
        self._is_in_play = False
        self.layout = lineup.layout
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(-1, 1, (self.layout.size,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(self.layout.choices))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else operator.index(seed))
        self._table.reset(int.from_bytes(self.np_random.bytes(16), "little"))
        return self._look(None)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_in_play:
            raise OutOfTurn("no game is in progress; call reset()")
        try:
            self._table.step(action)
            ending, reward = self._table.ending, self._table.rewards[0]
        except IllegalAction:
            if self._on_illegal == "raise":
                raise
            warnings.warn("an illegal action forfeits the game; see action_masks()", RuntimeWarning, stacklevel=2)
            ending, reward = "forfeited", -self.layout.largest_reward
        observation, info = self._look(ending)
        return observation, reward, ending in ("finished", "forfeited"), ending == "truncated", info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that masking learners look for."""
        return (self._table.observe(0)[1] * self._is_in_play).astype(np.bool_)

    def events(self) -> list[dict[str, Any]]:
        """All that the learner has observed in this game, with the words that no tensor holds."""
        return self._table.events(0)

    def render(self) -> Any:
        """The game as the learner has seen it."""
        return self._table.render(0, self.render_mode)

    def _look(self, ending: Ending | None) -> tuple[Observation, dict[str, Any]]:
        self._is_in_play = ending is None
        if self.render_mode == "human":
            self.render()
        observation, mask = self._table.observe(0)
        return observation, {
            "action_mask": mask * (ending is None),
            "seat": self._table.native.seat(0),
            "ending": ending,
        }


env = ParlourEnv

gymnasium.register("parlour/Table-v0", entry_point=f"{__name__}:ParlourEnv")
