"""Each game as a PettingZoo AEC environment."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._lineup import Lineup, SingleTable
from .types import AnyGame, HostOptions

try:
    from gymnasium import spaces
    from gymnasium.utils import EzPickle
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: `pip install pettingzoo` to use parlour.pettingzoo", name=error.name) from None

__all__ = ["ParlourEnv", "env", "raw_env"]

Observation = dict[str, NDArray[Any]]


class ParlourEnv(AECEnv[str, Observation, SupportsIndex | None], EzPickle):  # type: ignore[misc]
    """Seat N is the agent `player_N`. An observation has an `observation` and an `action_mask`.

    An illegal action raises `parlour.IllegalAction` and changes nothing. A copy or a pickle has the same settings and
    no game in progress.
    """

    def __init__(
        self,
        game: AnyGame,
        *,
        answerer: str | None = None,
        render_mode: str | None = None,
        host: HostOptions | None = None,
    ) -> None:
        EzPickle.__init__(self, game, answerer=answerer, render_mode=render_mode, host=host)
        lineup = Lineup(game, (), None, answerer, host)
        self._table = SingleTable(lineup, render_mode)
        self.layout = lineup.layout
        self.render_mode = render_mode
        self.metadata = {
            "name": f"parlour_{self.layout.game}_v{self.layout.version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(lineup.learners)]
        choices = len(self.layout.choices)
        self.action_spaces = {agent: spaces.Discrete(choices) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (self.layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (choices,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._table.reset(seed)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._settle()

    def step(self, action: SupportsIndex | None) -> None:
        if self._table.ending is not None:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError(f"{self.agent_selection} is to act, so its action cannot be None")
        else:
            self._table.step(action)
            self._settle()

    def observe(self, agent: str) -> Observation:
        tensor, mask = self._table.observe(self.possible_agents.index(agent))
        return {"observation": tensor, "action_mask": mask}

    def events(self, agent: str) -> list[dict[str, Any]]:
        """All that `agent` has observed in this game, with the words that no tensor holds."""
        return self._table.events(self.possible_agents.index(agent))

    def render(self) -> str | None:
        """The game as the selected agent has seen it."""
        return self._table.render(self.possible_agents.index(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _settle(self) -> None:
        table = self._table
        self.agent_selection = self.agents[table.to_act or 0]
        self.rewards = dict(zip(self.agents, table.rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, table.ending == "finished")
        self.truncations = dict.fromkeys(self.agents, table.ending == "truncated")
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


raw_env = ParlourEnv


def env(
    game: AnyGame, *, answerer: str | None = None, render_mode: str | None = None, host: HostOptions | None = None
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """The game of a spec, such as `hat:fog=0.5`. An `answerer` answers trivia questions for every seat."""
    return OrderEnforcingWrapper(ParlourEnv(game, answerer=answerer, render_mode=render_mode, host=host))
