"""OpenSpiel's games, as Parlour's: `parlour.tournament(parlour.openspiel.game("goofspiel(num_cards=4)"))`."""

import functools
import math
import random
import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any, ClassVar, Self

import pyspiel  # type: ignore[import-not-found, unused-ignore]

from ._game import MAX_ACTIONS, Game
from .errors import BadRequest

__all__ = ["game"]

_MAX_SEATS = 8
_TRIAL_GAMES = 20
_Kind = pyspiel.GameType


class _Adapter(Game):
    """A seat is told its own moves, and what OpenSpiel lets it know whenever it must act and at the end."""

    spiel: ClassVar[Any]
    scale: ClassVar[int]
    is_open: ClassVar[bool]
    """Whether every move is public."""
    perfect_recall: ClassVar[bool]
    """False where OpenSpiel's players forget. A seat here would not, so its equilibrium would be of another game."""

    def __init__(self) -> None:
        self.state = self.spiel.new_initial_state()
        self._inform()

    def chance(self) -> list[float] | None:
        return [probability for _, probability in self.state.chance_outcomes()] if self.state.is_chance_node() else None

    def draw(self, outcome: int) -> None:
        self._play(self.state.chance_outcomes()[outcome][0], None)

    def turn(self) -> int | None:
        return None if self.state.is_terminal() else int(self.state.current_player())

    def legal(self) -> Iterable[int]:
        return list(self.state.legal_actions())

    def apply(self, action: int) -> None:
        self._play(action, self.state.current_player())

    def scores(self) -> list[float]:
        returns = self.state.returns()
        return returns if self.scale == 1 else [round(value * self.scale) for value in returns]

    def known(self, seat: int) -> object:
        if self.is_open or self.state.is_chance_node():
            return self.state.history() if self.is_open else "chance"
        return self._seen(seat), self.state.is_terminal() or self.state.current_player() == seat

    def show(self) -> str:
        return str(self.state)

    def copy(self) -> Self:
        twin = Game.__new__(type(self))
        twin.state = self.state.clone()
        return twin

    @classmethod
    def fingerprint(cls) -> str:
        return f"{cls.spiel} {cls.scale} {version('open_spiel')}"

    def _play(self, action: int, seat: int | None) -> None:
        words = self.state.action_to_string(action)
        text = f"chance brings {words}" if seat is None else f"seat {seat} plays {words}"
        if self.is_open:
            self.announce(text, type="move", seat=seat, action=action)
        elif seat is not None:
            self.tell(seat, text, type="move", seat=seat, action=action)
        self.state.apply_action(action)
        self._inform()

    def _inform(self) -> None:
        if self.state.is_chance_node():
            return
        for seat in range(self.seats) if self.state.is_terminal() else [self.state.current_player()]:
            self.tell(seat, self._seen(seat), type="state")

    def _seen(self, seat: int) -> str:
        kind = self.spiel.get_type()
        if kind.provides_information_state_string and not self.is_open:
            return str(self.state.information_state_string(seat))
        return str(self.state.observation_string(seat) if kind.provides_observation_string else self.state)


@functools.cache
def game(name: str, *, scale: int = 1) -> type[Game]:
    """The OpenSpiel game that `name` loads. Where all move at once, they move in turn and in secret.

    Scores are whole numbers, so a game whose returns are not needs a `scale` to multiply them by before rounding.
    """
    if name.partition("(")[0] not in pyspiel.registered_names():
        raise BadRequest(f"OpenSpiel has no game `{name}`; `pyspiel.registered_names()` lists those that it has")
    try:
        spiel = pyspiel.load_game(name)
        if spiel.get_type().dynamics == _Kind.Dynamics.SIMULTANEOUS:
            spiel = pyspiel.convert_to_turn_based(spiel)
        if reason := _obstacle(spiel, scale):
            raise BadRequest(f"cannot play OpenSpiel's `{name}`: {reason}")
        actions, returns = _try(spiel)
    except pyspiel.SpielError as error:
        raise BadRequest(f"OpenSpiel cannot play `{name}`: {error}") from None
    if scale == 1 and (fraction := next((value for value in returns if value != int(value)), None)) is not None:
        raise BadRequest(f"`{name}` returns {fraction}, and a score is a whole number; give a `scale`, such as 100")
    kind = spiel.get_type()
    members = {
        "__doc__": f"OpenSpiel's {name}",
        "name": "openspiel." + re.sub(r"\W+", "-", name).strip("-"),
        "spiel": spiel,
        "scale": scale,
        "is_open": kind.information == _Kind.Information.PERFECT_INFORMATION,
        "perfect_recall": not kind.short_name.endswith("_ir"),
        "actions": actions,
        "seats": spiel.num_players(),
        "score_range": (math.floor(spiel.min_utility() * scale), math.ceil(spiel.max_utility() * scale)),
        "longest": max(Game.longest, spiel.max_game_length()),
    }
    return type(kind.short_name, (_Adapter,), members)


def _obstacle(spiel: Any, scale: int) -> str | None:
    kind, actions, seats = spiel.get_type(), spiel.num_distinct_actions(), spiel.num_players()
    is_open = kind.information == _Kind.Information.PERFECT_INFORMATION
    obstacles = {
        "a `scale` is a whole number from 1": not isinstance(scale, int) or scale < 1,
        "it is a mean-field game, which has no turns": kind.dynamics != _Kind.Dynamics.SEQUENTIAL,
        "it draws its own chance, so its games could not be replayed": (
            kind.chance_mode == _Kind.ChanceMode.SAMPLED_STOCHASTIC
        ),
        f"it has {actions} actions, and the limit is {MAX_ACTIONS}": actions > MAX_ACTIONS,
        f"it has {seats} players, and the limit is {_MAX_SEATS}": seats > _MAX_SEATS,
        "it does not say what a player observes": not (
            is_open or kind.provides_information_state_string or kind.provides_observation_string
        ),
        "its returns have no bound": not all(abs(bound) < 1e9 for bound in (spiel.min_utility(), spiel.max_utility())),
    }
    return next((reason for reason, applies in obstacles.items() if applies), None)


def _try(spiel: Any) -> tuple[list[str], list[float]]:
    """Each action's name, where it has the same one throughout some random games, and those games' returns."""
    choose, returns = random.Random(0), []
    seen: list[set[str]] = [set() for _ in range(spiel.num_distinct_actions())]
    for _ in range(_TRIAL_GAMES):
        state = spiel.new_initial_state()
        while not state.is_terminal():
            for action in [] if state.is_chance_node() else state.legal_actions():
                seen[action].add(state.action_to_string(action))
            state.apply_action(choose.choice(state.legal_actions()))
        returns.extend(state.returns())
    names = [next(iter(words)) if len(words) == 1 else "" for words in seen]
    return [name if name and names.count(name) == 1 else f"action {at}" for at, name in enumerate(names)], returns
