"""AI opponents, tournaments and learning environments for games of hidden information.

- Live play: `Lobby`, `Table`, `Opponent`.
- Ratings: `match`, `tournament`, `report`, `report_page`, with an `Agent` class of your own if you like.
- Data: `Store` reads and exports stored games, and `Encoder` turns events into tensors.
- Equilibria: `solve`, and `Policy` to read what it wrote.
- Clusters: `parlour.ray.match` and `parlour.ray.tournament`.
- Learning: `BatchedEnv`, `parlour.pettingzoo.env` and `parlour.gymnasium.env`.
- Games: a `Game` class of your own, or `parlour.openspiel.game`, goes wherever a spec does.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from parlour_agent import Action, Agent, Event, Setup, Turn, Unavailable

from ._batched import BatchedEnv, Step
from ._driver import Entrant
from ._encoder import Encoder
from ._game import Game
from ._lineup import Layout
from ._live import Lobby, Opponent, Table, games
from ._native import VERSION
from ._solving import InformationState, Policy, Solution, solve
from ._stores import Answer, Claim, Move, Store, StoredGame
from ._tournaments import match, report, report_page, tournament
from .errors import (
    AgentFault,
    AgentUnavailable,
    BadRequest,
    BadSave,
    BrokenGame,
    Error,
    IllegalAction,
    ImpossibleEvent,
    OutOfTurn,
)

__version__ = VERSION

__all__ = [
    "Action",
    "Agent",
    "AgentFault",
    "AgentUnavailable",
    "Answer",
    "BadRequest",
    "BadSave",
    "BatchedEnv",
    "BrokenGame",
    "Claim",
    "Encoder",
    "Entrant",
    "Error",
    "Event",
    "Game",
    "IllegalAction",
    "ImpossibleEvent",
    "InformationState",
    "Layout",
    "Lobby",
    "Move",
    "Opponent",
    "OutOfTurn",
    "Policy",
    "Setup",
    "Solution",
    "Step",
    "Store",
    "StoredGame",
    "Table",
    "Turn",
    "Unavailable",
    "games",
    "match",
    "report",
    "report_page",
    "solve",
    "tournament",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import openspiel as openspiel
    from . import pettingzoo as pettingzoo
    from . import ray as ray
else:

    def __getattr__(name: str) -> ModuleType:
        """Each adapter needs its own library, so it is imported when it is first used."""
        if name not in ("gymnasium", "openspiel", "pettingzoo", "ray"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f".{name}", __name__)
