"""The base class of a game in Python, and its side of the link to the engine.

It imports nothing of Parlour's, since the command carries a copy with which it plays `--plugin game.py`.
"""

from __future__ import annotations

import copy
import hashlib
import inspect
import json
import operator
import random
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

MAX_ACTIONS = 512
LARGEST_NUMBER = 10**9
LABELS = ("false", "lie", "bluff", "bait")

Json = dict[str, Any]


class Game:
    """One game in progress. A subclass writes the rules, and its docstring tells them to players.

    It needs `actions`, `turn`, `legal`, `apply` and `scores`, and for chance either `chance` and `draw`, or `deal`.
    A seat learns only what `tell` and `announce` give it.
    """

    name: ClassVar[str]
    """Its name in results. The default is the name of the class, in lower case."""
    version: ClassVar[int] = 1
    """Raise it whenever a seed and a list of actions would play differently."""
    params: ClassVar[Mapping[str, int | float | str | Mapping[str, Any]]] = {}
    """Each setting with its default, or with a mapping of its "default" and any of "min", "max" and "about".

    `__init__` gets them as keywords, each of its default's type.
    """
    actions: ClassVar[Sequence[str]]
    """The name of each action, by its number."""
    default_field: ClassVar[Sequence[str]] = ("random", "random:first=0.5")
    """Who plays a tournament that names no agents. With rules in Python, `search` would take hours over one."""
    labels: ClassVar[Mapping[str, str]] = {}
    """Which of false, lie, bluff and bait its claims have, each with what it means here."""
    offers_talk: ClassVar[bool | None] = None
    """Whether it has the setting `talk`, for table talk. With None, it has if it has `labels`."""
    lines: ClassVar[Sequence[tuple[str, str]]] = ()
    """What an opponent may say with a move in live play, each after its occasion, such as "unsure raise"."""
    picture: ClassVar[Mapping[str, str]] = {}
    """Its page at the web table, as the content of each file by name."""

    seats: int = 2
    score_range: tuple[int, int] | None = None
    """The lowest and highest score, if it is played for a score. With None, only places count."""
    repeats_deals: bool = False
    """Whether luck belongs to a seat, so that playing each deal again in rotated seats cancels it."""
    longest: int = 100_000
    """No game has more actions than this, nor more draws. One that has is stopped as endless."""
    truncated: bool = False
    """Set it if the game has stopped at a cap, and not by its rules."""

    _told: list[tuple[int | None, Json]]

    def __new__(cls, *_arguments: object, **_settings: object) -> Self:
        game = super().__new__(cls)
        game._told = []
        return game

    def turn(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        raise NotImplementedError("a game needs `turn`")

    def legal(self) -> Iterable[int]:
        """What that seat may do, which must follow from what it was told. By default, every action."""
        return range(len(self.actions))

    def apply(self, action: int) -> None:
        """Plays a legal action."""
        raise NotImplementedError("a game needs `apply`")

    def scores(self) -> Iterable[float]:
        """A whole number for each seat, once the game is over. Higher is better."""
        raise NotImplementedError("a game needs `scores`")

    def chance(self) -> int | Iterable[float] | None:
        """If a draw comes next, the weight of each outcome, or the number of outcomes if all are as likely."""
        return None

    def draw(self, outcome: int) -> None:
        """Has one outcome of that draw come."""
        raise NotImplementedError("a game that has `chance` needs `draw`")

    def deal(self, random: random.Random) -> None:
        """Starts a game that does not list its chance, and so cannot be solved. Keep `random` for later draws."""

    def known(self, seat: int) -> object:
        """All that `seat` may know of the position and of the step that led to it, for the leak test."""
        return None

    def claim(self, action: int) -> Mapping[str, Any] | None:
        """If the action is a claim, the seats that it is made "to" and its labels: `{"to": [1], "lie": True}`."""
        return None

    def doubts(self, action: int) -> bool | None:
        """If the action answers the last claim, whether it doubts that."""
        return None

    def show(self) -> str:
        """The position in words, with everything shown. It is for the operator, never for a seat."""
        return ", ".join(f"{name}={value!r}" for name, value in vars(self).items() if not name.startswith("_"))

    def copy(self) -> Self:
        """A game that plays on by itself from here."""
        return copy.deepcopy(self)

    def tell(self, seat: int, text: str, /, **fields: object) -> None:
        """Tells one seat alone. `text` is for people, and calls a player "seat N"; `fields` are for programs."""
        self._told.append((_whole(seat, "the seat for `tell`", self.seats), _event(text, fields)))

    def announce(self, text: str, /, **fields: object) -> None:
        """Tells every seat."""
        self._told.append((None, _event(text, fields)))

    @classmethod
    def using(cls, **settings: float | str) -> GameSpec:
        """This game under other settings than its defaults."""
        return GameSpec(cls, settings)

    @classmethod
    def fingerprint(cls) -> str:
        """What a store knows its code by: the source of each of its classes."""
        return "\n".join(_source(ancestor) for ancestor in cls.__mro__ if ancestor not in Game.__mro__)


class GameSpec(NamedTuple):
    """A game with its settings."""

    game: type[Game]
    settings: Mapping[str, float | str]


class Misuse(ValueError):
    """The game gave what it may not. The message names the member, which is not in the traceback."""


def name_of(game: type[Game]) -> str:
    return str(vars(game).get("name", game.__name__.lower()))


def _source(game: type) -> str:
    try:
        return inspect.getsource(game)
    except (OSError, TypeError):
        # A class that was typed at a prompt has no source.
        members = [(name, getattr(value, "__code__", value)) for name, value in vars(game).items()]
        plain = (int, float, str, list, tuple, dict)
        return repr([(name, getattr(it, "co_code", None) or (isinstance(it, plain) and it)) for name, it in members])


def _event(text: str, fields: Mapping[str, object]) -> Json:
    """A copy, since the game may go on to change a list that it has told of."""
    event: Json = json.loads(
        json.dumps({"type": "event", **fields, "text": str(text)}, allow_nan=False, default=_plain)
    )
    return event


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays. A set is refused, since its order may differ from one run to the next."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"an event cannot hold a {type(value).__name__}")
    return value.tolist()


def _whole(number: Any, what: str, count: int) -> int:
    if not hasattr(number, "__index__") or not 0 <= operator.index(number) < count:
        raise Misuse(f"{what} is a whole number from 0 to {count - 1}, not {number!r}")
    return operator.index(number)


def _score(score: Any, member: str) -> int:
    if not (hasattr(score, "__float__") and abs(score) <= LARGEST_NUMBER and score == int(score)):
        raise Misuse(f"in `{member}`, a score is a whole number of at most {LARGEST_NUMBER} either way, not {score!r}")
    return int(score)


def _check_keys(given: Iterable[str], allowed: Sequence[str], where: str) -> None:
    for key in given:
        if key not in allowed:
            raise Misuse(f"{where} cannot have `{key}`; choose from: {', '.join(allowed)}")


def _default(declared: Any) -> Any:
    return declared["default"] if isinstance(declared, Mapping) else declared


def _param(name: str, declared: Any) -> Json:
    details = declared if isinstance(declared, Mapping) else {"default": declared}
    _check_keys(details, ("default", "min", "max", "about"), f"the setting `{name}` in `params`")
    if "default" not in details:
        raise Misuse(f"the setting `{name}` in `params` needs a `default`")
    default = details["default"]
    param = {"name": name, "about": details.get("about", name), "default": str(default)}
    if isinstance(default, bool):
        return {**param, "kind": "word", "words": ["True", "False"]}
    if isinstance(default, str):
        return {**param, "kind": "text"}
    kind = "integer" if isinstance(default, int) else "number"
    bounds = {"min": details.get("min", -LARGEST_NUMBER), "max": details.get("max", LARGEST_NUMBER)}
    return {**param, "kind": kind, **bounds}


class Link:
    """Answers the engine's requests about some games. Each method here is one kind of request."""

    def __init__(self, games: Sequence[type[Game]]) -> None:
        self._games = games
        self._tables: dict[int, Game] = {}

    def __call__(self, line: str) -> str:
        request = json.loads(line)
        for table in request.pop("free"):
            self._tables.pop(table, None)
        try:
            return json.dumps({"Ok": getattr(self, request.pop("call"))(**request)}, allow_nan=False)
        except (Exception, SystemExit) as error:
            return json.dumps({"Err": explain(error)})

    def describe(self) -> list[Json]:
        return [self._describe(game) for game in self._games]

    def load(self, game: int, settings: Mapping[str, str]) -> Json:
        probe = self._new(game, settings)
        bounds = [_score(bound, "score_range") for bound in probe.score_range or ()]
        return {
            "seats": _whole(probe.seats, "`seats`", LARGEST_NUMBER),
            "played_for": {"score": {"lowest": bounds[0], "highest": bounds[1]}} if bounds else "places",
            "repeats_deals": bool(probe.repeats_deals),
            "lists_chance": type(probe).deal is Game.deal,
            "longest": _whole(probe.longest, "`longest`", 1 << 63),
        }

    def deal(self, table: int, game: int, settings: Mapping[str, str], seed: str) -> Json:
        dealt = self._tables[table] = self._new(game, settings)
        if type(dealt).deal is not Game.deal:
            dealt.deal(random.Random(int(seed)))
        return self._minutes(dealt)

    def apply(self, table: int, action: int) -> Json:
        self._tables[table].apply(action)
        return self._minutes(self._tables[table])

    def draw(self, table: int, outcome: int) -> Json:
        self._tables[table].draw(outcome)
        return self._minutes(self._tables[table])

    def copy(self, table: int, to: int) -> None:
        self._tables[to] = self._tables[table].copy()

    def show(self, table: int) -> str:
        return str(self._tables[table].show())

    def known(self, table: int, seat: int) -> str | None:
        known = self._tables[table].known(seat)
        return None if known is None else str(known)

    def speech(self, table: int, action: int) -> Json:
        game = self._tables[table]
        labels, doubts = dict(game.claim(action) or {}), game.doubts(action)
        if labels and "to" not in labels:
            raise Misuse('what `claim` returns needs "to", the seats that it is made to')
        _check_keys(labels, ("to", *LABELS), "what `claim` returns")
        hearers = [_whole(seat, "a seat from `claim`", game.seats) for seat in labels.pop("to", ())]
        told = {label: bool(applies) for label, applies in labels.items() if applies is not None}
        return {"hearers": hearers, "labels": list(told.items()), "doubts": None if doubts is None else bool(doubts)}

    def _new(self, game: int, settings: Mapping[str, str]) -> Game:
        kind = self._games[game]
        types = {name: type(_default(declared)) for name, declared in kind.params.items()}
        readers = {name: "True".__eq__ if it is bool else it for name, it in types.items()}
        return kind(**{name: read(settings.get(name, "")) for name, read in readers.items()})

    @staticmethod
    def _describe(game: type[Game]) -> Json:
        if not 0 < len(getattr(game, "actions", ())) <= MAX_ACTIONS:
            raise Misuse(f"`{game.__name__}.actions` must name from 1 to {MAX_ACTIONS} actions")
        _check_keys(game.labels, LABELS, f"`{game.__name__}.labels`")
        rules = inspect.cleandoc(game.__doc__ or name_of(game))
        return {
            "name": name_of(game),
            "version": game.version,
            "about": rules.partition("\n")[0],
            "rules": rules,
            "params": [_param(name, declared) for name, declared in game.params.items()],
            "default_field": list(game.default_field),
            "labels": list(game.labels.items()),
            "offers_talk": game.offers_talk,
            "lines": list(game.lines),
            "picture": list(game.picture.items()),
            "actions": [str(action) for action in game.actions],
            "hash": hashlib.sha256(game.fingerprint().encode()).hexdigest(),
        }

    @staticmethod
    def _minutes(game: Game) -> Json:
        odds = game.chance()
        following: Json
        if isinstance(odds, Iterable):
            following = {"weighted": [float(weight) for weight in odds]}
        elif odds is not None:
            following = {"even": _whole(odds, "the number of outcomes from `chance`", LARGEST_NUMBER)}
        elif (seat := game.turn()) is None:
            following = {"finish": [[_score(score, "scores") for score in game.scores()], bool(game.truncated)]}
        else:
            legal = [_whole(action, "an action from `legal`", len(game.actions)) for action in game.legal()]
            following = {"ask": [_whole(seat, "the seat from `turn`", game.seats), legal]}
        told, game._told = game._told, []
        return {"told": told, "next": following}


def explain(error: BaseException) -> str:
    """An exception in one line, with the last place in the game's own code."""
    own = Link.__call__.__code__.co_filename
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != own]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames and frames[-1].filename[0] != "<" else ""
    what = "" if isinstance(error, Misuse) else f"it raised {type(error).__name__}: "
    return f"{what}{error}{place}"


def is_game(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Game) and hasattr(value, "actions")


def serve(path: str) -> None:
    """Answers the command, on the standard streams, about the games in the file at `path`."""
    import importlib.util
    import os
    import signal
    import types

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a game prints must not be taken for a reply.
    requests, replies = open(os.dup(0), encoding="utf-8"), open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.path[0:1] = [os.path.dirname(path)]
    sys.dont_write_bytecode = True
    try:
        if not getattr(importlib.util.find_spec("parlour"), "origin", None):
            sys.modules["parlour"] = types.ModuleType("parlour")
            vars(sys.modules["parlour"]).update(Game=Game)
        source = importlib.util.spec_from_file_location("parlour_plugin", path)
        assert source and source.loader
        module = sys.modules[source.name] = importlib.util.module_from_spec(source)
        source.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        requests.readline()
        print(json.dumps({"Err": explain(error)}), file=replies, flush=True)
        return
    link = Link(list(dict.fromkeys(filter(is_game, vars(module).values()))))
    for line in requests:
        print(link(line), file=replies, flush=True)
