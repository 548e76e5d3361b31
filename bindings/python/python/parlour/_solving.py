"""Solving a game, and reading its policy back."""

import json
import pathlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, cast

from . import _native
from ._game import GameSpec
from ._values import encode, seed_text, with_game
from .errors import BadRequest, BadSave
from .types import AnyGame, HostOptions, Path

Method = Literal["dcfr", "mccfr", "outcome"]


class Solution(TypedDict):
    """What `parlour solve --format json` prints."""

    release: str
    game: str
    method: Method
    exploitability: float | None
    nash_conv: float | None
    value: float
    values: list[float]
    value_margin: float | None
    information_states: int
    histories: int | None
    iterations: int
    resumed_from: int
    stopped: Literal["target", "iterations", "minutes", "memory"]
    caveats: list[str]
    policy: str | None
    settings: dict[str, Any]
    curve: list[dict[str, float | None]]


def solve(
    game: AnyGame,
    target: float = 0.001,
    out: Path | None = None,
    *,
    method: Method | None = None,
    iterations: int | None = None,
    minutes: float | None = None,
    memory: int = 4096,
    threads: int | None = None,
    seed: int | str | None = None,
    host: HostOptions | None = None,
    progress: Callable[[int, float | None], object] | None = None,
) -> Solution:
    """Finds an equilibrium of a game that lists its chance, to within the exploitability `target`.

    With `out`, the policy is kept for `Policy` and the agent `nash:policy=...`, and the same call again resumes.
    `progress` gets the iterations and the exploitability ten times a second. Ctrl-C saves the run.
    """
    spec, options = with_game(game, host)
    if not getattr(game.game if isinstance(game, GameSpec) else game, "perfect_recall", True):
        raise BadRequest(f"`{spec.rstrip(':')}` lacks perfect recall; solve the version of the game that has it")
    limits = {"target": target, "iterations": iterations, "minutes": minutes, "memory": memory, "threads": threads}
    settings = {**limits, "out": out, "method": method, "seed": seed_text(seed)}
    return cast(Solution, json.loads(_native.solve(spec, encode(options), encode(settings), progress)))


@dataclass(frozen=True)
class InformationState:
    """All that a seat knows when it must act, and what it then does."""

    seat: int
    events: list[dict[str, Any]]
    lines: list[str]
    """The events in words."""
    probabilities: dict[int, float]
    """For each legal action."""


class Policy:
    """The policy that `solve` left in a folder, or in its `policy.json`."""

    def __init__(self, path: Path) -> None:
        file = pathlib.Path(path, "policy.json") if pathlib.Path(path).is_dir() else pathlib.Path(path)
        try:
            self._read(json.loads(file.read_bytes()))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise BadSave(f"{file} is not a policy that this release reads: {error}") from None

    def _read(self, saved: Mapping[str, Any]) -> None:
        if (saved["format"], saved["version"]) != ("parlour policy", 1):
            raise ValueError(f"it is version {saved['version']} of `{saved['format']}`")
        self.game: str = saved["game"]
        self.exploitability: float | None = saved["exploitability"]
        self.action_names = {int(action): str(name) for action, name in saved["action_names"].items()}
        self.states: list[InformationState] = []
        self._by_events: dict[tuple[int, tuple[str, ...]], InformationState] = {}
        known, keys = saved["events"], [_key(entry["event"]) for entry in saved["events"]]
        for state in saved["states"]:
            seat, places = state["seat"], state["events"]
            events, lines = [known[at]["event"] for at in places], [known[at]["text"] for at in places]
            probabilities = dict(zip(state["actions"], state["probabilities"], strict=True))
            self.states.append(InformationState(seat, events, lines, probabilities))
            self._by_events[seat, tuple(keys[at] for at in places)] = self.states[-1]

    def probabilities(self, seat: int, events: Iterable[Mapping[str, Any]]) -> dict[int, float]:
        """How likely `seat` is to take each legal action after all its `events`. An unknown state is a `KeyError`."""
        return self._by_events[seat, tuple(map(_key, events))].probabilities


def _key(event: Mapping[str, Any]) -> str:
    return json.dumps(dict(event), sort_keys=True)
