"""One seat's events as the tensors of exports and environments."""

import functools
import json
import operator
from collections.abc import Iterable, Mapping
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray
from parlour_agent import Setup, Turn

from . import _native
from ._lineup import Layout, read_layout
from ._stores import StoredGame
from ._values import encode, spec_of, whole, with_game
from .errors import BadRequest, IllegalAction
from .types import AnyGame, HostOptions


class Encoder:
    """Follows one seat through one game. Making one is cheap, since the game is loaded only the first time.

    `game` is an agent's `setup` or a `StoredGame`, either of which knows the seat's own fog; or else a spec or a `Game`
    class, with `fog` if the seat has its own. A `setup` only names its game, so for one of your own give `host` its
    library or class, as in `{"game_plugins": [Mine]}`.
    """

    layout: Layout
    columns: tuple[str, ...]
    """The name that each number of the tensor has in an export."""

    def __init__(
        self,
        game: Setup | StoredGame | AnyGame,
        seat: int,
        *,
        fog: float | None = None,
        host: HostOptions | None = None,
    ) -> None:
        seat = whole(seat, "seat")
        if isinstance(game, Setup):
            game = spec_of(game.game, game.rules)
        elif isinstance(game, StoredGame):
            own_fog = game.handicaps[seat] if seat < len(game.handicaps) else None
            fog, host = own_fog if fog is None else fog, host or game.store.host
            game = game.store.game
        spec, options = with_game(game, host)
        loaded, self.layout, self.columns = _load(spec, fog, encode(options))
        self._native = loaded.copy(seat)

    def observe(self, *events: Mapping[str, Any]) -> None:
        """Takes in the seat's next events."""
        for event in events:
            self._native.observe(encode(event))

    def tensor(self) -> NDArray[np.float32]:
        """What the seat knows now."""
        return np.frombuffer(self._native.tensor(), np.float32).copy()

    def mask(self, legal: Turn | Iterable[int]) -> NDArray[np.bool_]:
        """For each choice, whether it now stands for one of the `legal` actions."""
        actions = [whole(action, "action") for action in (legal.legal if isinstance(legal, Turn) else legal)]
        return np.frombuffer(self._native.mask(actions), np.bool_).copy()

    def action(self, choice: SupportsIndex) -> int:
        """The action that `choice` stands for now."""
        index, choices = operator.index(choice), len(self.layout.choices)
        if not 0 <= index < choices:
            raise BadRequest(f"a choice is a number from 0 to {choices - 1}, not {index}")
        action = self._native.action(index)
        if action is None:
            raise IllegalAction(f"choice {index} ({self.layout.choices[index]}) stands for no action now")
        return action

    def choice(self, action: int) -> int | None:
        """The choice that stands for `action` now, if one does."""
        return self._native.choice(whole(action, "action"))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy(None))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()


@functools.lru_cache(64)
def _load(spec: str, fog: float | None, host: str) -> tuple[_native.Encoder, Layout, tuple[str, ...]]:
    encoder = _native.Encoder(_native.Lobby(host), spec, fog)
    about = json.loads(encoder.describe())
    return encoder, read_layout(about), tuple(about["columns"])
