"""Python's values on their way to the native half."""

import json
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, cast

from . import _native
from ._game import Game, GameSpec, Link, name_of
from .errors import BadRequest
from .types import AnyGame, HostOptions, Path

_PLUGINS: dict[type[Game], str] = {}


def encode(value: object) -> str:
    """As JSON, with paths, NumPy's numbers and any mapping or collection made plain."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError as error:
        raise BadRequest(str(error)) from None


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, type) and issubclass(value, Game):
        return _plugin(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"Parlour cannot take a value of type {type(value).__name__}")


def _plugin(game: type[Game]) -> str:
    """The name by which a host finds `game`, as it would find a library by its path."""
    if game not in _PLUGINS:
        name = f"python:{game.__name__}:{id(game):x}"
        _native.embed_games(name, Link([game]))
        _PLUGINS[game] = name
    return _PLUGINS[game]


def with_game(game: AnyGame, host: HostOptions | None) -> tuple[str, HostOptions]:
    """The spec of `game`, and the options of a host that knows it."""
    options = cast(HostOptions, dict(host or {}))
    if isinstance(game, str):
        return game, options
    kind, settings = game if isinstance(game, GameSpec) else (game, {})
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise TypeError(f"a game is a spec or a subclass of `parlour.Game`, not {kind!r}")
    options["game_plugins"] = [*options.get("game_plugins", ()), kind]
    return spec_of(name_of(kind), settings), options


def spec_of(game: str, settings: Mapping[str, object]) -> str:
    quoted = ",".join(name + '="' + str(value).replace('"', '""') + '"' for name, value in settings.items())
    return f"{game}:{quoted}"


def listed(stores: Path | Iterable[Path]) -> list[Path]:
    return [stores] if isinstance(stores, str | os.PathLike) else list(stores)


def whole(number: int, name: str, bits: int = 32) -> int:
    if not 0 <= operator.index(number) < 1 << bits:
        raise BadRequest(f"`{name}` must be from 0 to 2**{bits} - 1, not {number}")
    return operator.index(number)


def whole_or_none(number: int | None, name: str, bits: int = 32) -> int | None:
    return None if number is None else whole(number, name, bits)


def seed_text(seed: int | str | None) -> str | None:
    """Seeds have 128 bits, so in JSON they are strings."""
    return seed if seed is None or isinstance(seed, str) else str(whole(seed, "seed", 128))


def refuse_text(values: object, name: str) -> None:
    """A string would pass for a sequence of its letters."""
    if isinstance(values, str | os.PathLike):
        raise TypeError(f"`{name}` must be a list, not {values!r} alone")
