"""A tournament cut into shards, for any means of running them elsewhere. `parlour.ray` is one."""

import contextlib
import fcntl
import json
import os
import pickle
import re
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from parlour_agent import Agent

from . import _native, types
from ._parcel import Parcel, below
from ._tournaments import Request, report
from .errors import BadRequest, Error

MOST_SHARDS = 500
"""A report has every store open at once, and many systems allow a process 1,024 open files."""

_DATABASE = "games.sqlite"


@dataclass(frozen=True)
class Shard:
    """One part of a tournament, and the store in which the driver keeps it."""

    name: str
    store: Path

    def read(self) -> dict[str, bytes]:
        """What is stored so far. While a report is reading, some of that may be in SQLite's log."""
        paths = (self.store / _DATABASE, self.store / f"{_DATABASE}-wal")
        return {path.name: path.read_bytes() for path in paths if path.exists()}

    def keep(self, database: bytes) -> None:
        """Takes what a worker sent back in place of what was stored. An interruption leaves one or the other."""
        arriving = self.store / "arriving"
        try:
            with open(arriving, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(database)
                file.flush()
                os.fsync(file.fileno())
            for log in self.store.glob(f"{_DATABASE}-*"):
                log.unlink()
            arriving.replace(self.store / _DATABASE)
        except OSError as error:
            arriving.unlink(missing_ok=True)
            raise Error(f"cannot keep shard {self.name} in `{self.store}`: {error.strerror}") from None


@dataclass(frozen=True)
class Job:
    """All that a worker needs, whichever shard it plays."""

    version: str
    parcel: Parcel
    folder: Path
    module_path: list[Path]
    request: bytes
    """It is pickled, since its classes can be imported only once the parcel is unpacked."""
    portable: str

    def play(self, shard: str, stored: dict[str, bytes]) -> bytes:
        """Finishes a shard, and gives its database. It changes folder and imports, so give it a process of its own."""
        if self.version != _native.VERSION:
            raise Error(f"this node has version {_native.VERSION} of Parlour, and the driver has {self.version}")
        with tempfile.TemporaryDirectory(prefix="parlour-") as scratch:
            root, store = Path(scratch, "files"), Path(scratch, "store")
            self.parcel.unpack(root)
            store.mkdir()
            for name, content in stored.items():
                (store / name).write_bytes(content)
            sys.path[:0] = [str(below(root, folder)) for folder in self.module_path]
            with contextlib.chdir(below(root, self.folder)):
                _native.play_shard(pickle.loads(self.request), self.portable, shard, store)
            if any(log.stat().st_size for log in store.glob(f"{_DATABASE}-wal")):
                raise Error("the shard's last games could not be written to its store, as on a full disk")
            return (store / _DATABASE).read_bytes()


class Split:
    """The driver's side. Making one checks the request and packs its files, and changes nothing."""

    def __init__(
        self,
        request: Request,
        out: types.Path,
        count: int,
        files: Iterable[types.Path],
        dumps: Callable[[object], bytes],
    ) -> None:
        self._out = Path(out)
        self.shards = _shards_in(self._out, count)
        try:
            # Before the classes load, since what they load need not be fit to travel.
            pickled = dumps(request)
        except Exception as error:
            raise BadRequest(f"an agent's class cannot be sent to a worker: {error}") from error
        self._native = _native.Split(request, self.shards[0].store, [*files, *_sources(request)])
        about = json.loads(self._native.describe())
        self.threads: int = about["threads"]
        self._prior: float = about["prior"]
        portable = about["portable"]
        entries = {entry[part] for entry in portable["entries"] for part in ("folder", "handed_in")}
        parcel = _pack(portable["files"], entries, self._out)
        module_path = [Path(folder).resolve() for folder in sys.path]
        self.job = Job(_native.VERSION, parcel, Path.cwd(), module_path, pickled, json.dumps(portable))

    @contextlib.contextmanager
    def sole_driver(self) -> Iterator[None]:
        """Keeps other drivers out of the folder. The system lets them in again however this process ends."""
        with contextlib.ExitStack() as stack:
            try:
                self._out.mkdir(parents=True, exist_ok=True)
                folder = os.open(self._out, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise BadRequest(f"another driver is playing the tournament in `{self._out}`") from None
            except OSError as error:
                raise Error(f"cannot keep shards in `{self._out}`: {error.strerror}") from None
            yield

    def open(self) -> list[Shard]:
        """Begins or checks each shard's store, and gives the shards that lack games."""
        return [shard for shard in self.shards if self._native.open(shard.name, shard.store)]

    def report(self) -> types.Report:
        return report([shard.store for shard in self.shards], prior=self._prior)


def run_night(folder: types.Path, games: int | None, play: Callable[[Request, Path], object]) -> types.Leaderboard:
    """Runs a night of the season in `folder`. `play` is given each round, and the folder for its shards."""

    def play_round(text: str) -> None:
        settings = json.loads(text)
        game, agents, out = settings.pop("game"), settings.pop("agents"), settings.pop("out")
        play(Request(False, game, agents, settings), Path(out))

    return cast(types.Leaderboard, json.loads(_native.run_night(folder, games, play_round)))


def _shards_in(out: Path, count: int) -> list[Shard]:
    """Those that have begun come first: they know the seed, and refuse a change before any store is added."""
    if not 1 <= count <= MOST_SHARDS:
        raise BadRequest(f"`shards` must be from 1 to {MOST_SHARDS}, not {count}")
    if out.is_file() or (out / _DATABASE).exists():
        raise BadRequest(f"`{out}` is a file or a whole store, and shards need a folder of their own")
    for store in out.glob("shard-*"):
        if (begun := re.fullmatch(r"shard-\d+-of-(\d+)", store.name)) and int(begun[1]) != count:
            raise BadRequest(f"the tournament in `{out}` has {begun[1]} shards, not {count}")
    shards = [Shard(f"{number}/{count}", out / f"shard-{number}-of-{count}") for number in range(1, count + 1)]
    return sorted(shards, key=lambda shard: not (shard.store / _DATABASE).exists())


def _sources(request: Request) -> Iterator[str]:
    """The modules and packages that define the agents' classes, unless they are installed."""
    installed = [Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")]
    classes = {ancestor for driver in request.drivers for ancestor in driver.entrant.agent.__mro__}
    for name in {kind.__module__.partition(".")[0] for kind in classes - set(Agent.__mro__)}:
        module = sys.modules.get(name)
        for source in getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""]:
            if os.path.exists(source) and not any(map(Path(source).resolve().is_relative_to, installed)):
                yield source


def _pack(files: list[str], entries: set[str], out: Path) -> Parcel:
    parcel = Parcel(secret=out)
    for path in map(Path, files):
        parcel.add(path)
        # A script may import its neighbours.
        for neighbour in path.parent.glob("*.py") if path.suffix == ".py" else ():
            if neighbour.is_file():
                parcel.add(neighbour)
    for entry in entries:
        parcel.add(Path(entry), is_entry=True)
    return parcel
