"""Matches, tournaments and seasons on a Ray cluster. Its nodes need this package, and no shared disk."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Unpack

from ._shards import Job, Shard, Split, run_night
from ._tournaments import AnyAgent, Request
from ._values import refuse_text, whole, whole_or_none
from .errors import BadRequest, Error
from .types import Leaderboard, MatchOptions, Path, Report, TournamentOptions

try:
    import ray
    import ray.cloudpickle
    from ray.exceptions import RayError, RayTaskError
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: `pip install ray` to use parlour.ray", name=error.name) from None

__all__ = ["match", "season", "tournament"]


def match(
    game: str | None,
    agents: Iterable[AnyAgent],
    *,
    out: Path,
    shards: int,
    files: Iterable[Path] = (),
    retries: int = 3,
    **settings: Unpack[MatchOptions],
) -> Report:
    """`parlour.match` on the cluster. See `tournament` for the other arguments."""
    return _run(Request(True, game, agents, settings), out, shards, files, retries, settings)


def tournament(
    game: str | None = None,
    agents: Iterable[AnyAgent] = (),
    *,
    out: Path,
    shards: int,
    files: Iterable[Path] = (),
    retries: int = 3,
    **settings: Unpack[TournamentOptions],
) -> Report:
    """`parlour.tournament`, as so many `shards`, on the cluster that `ray.init` has connected to.

    The files that the settings name are sent to the workers, with any other `files`. A shard whose worker is lost is
    played again, up to `retries` times. Each store is kept in `out` as it arrives, and the same call again resumes.
    `threads` is for each shard, and `progress` counts shards.
    """
    return _run(Request(False, game, agents, settings), out, shards, files, retries, settings)


def season(folder: Path, *, shards: int, games: int | None = None, retries: int = 3) -> Leaderboard:
    """`parlour season run`, with each round played as so many `shards`. Entries are built on the driver."""
    games = whole_or_none(games, "games")
    return run_night(folder, games, lambda request, out: _run(request, out, shards, (), retries, {}))


def _run(
    request: Request, out: Path, shards: int, files: Iterable[Path], retries: int, settings: Mapping[str, Any]
) -> Report:
    refuse_text(files, "files")
    retries = whole(retries, "retries", 16)
    split = Split(request, out, whole(shards, "shards"), files, ray.cloudpickle.dumps)
    # Ray would start a cluster of this machine alone, which is not what anyone who forgot it wants.
    if not ray.is_initialized():
        raise BadRequest("call ray.init() first, to say which cluster is to play")
    with split.sole_driver():
        failures = _play(split, split.open(), retries, settings.get("progress") or (lambda done, total: None))
    if failures:
        shard, cause = next(iter(failures.items()))
        why = cause.cause if isinstance(cause, RayTaskError) else cause
        raise Error(
            f"{len(failures)} of {shards} shards failed; the others are kept, and the same call plays the rest. "
            f"Shard {shard.name}: {type(why).__name__}: {why}"
        ) from cause
    return split.report()


def _play(
    split: Split, unfinished: list[Shard], retries: int, progress: Callable[[int, int], object]
) -> dict[Shard, RayError]:
    # Ray retries a task whose process or node has died, and not one that raised. One call to a process gives each shard
    # a fresh one, which matters since a plugin is never unloaded.
    task = ray.remote(num_cpus=split.threads, max_retries=retries, max_calls=1)(_play_shard)
    job, total = ray.put(split.job), len(split.shards)
    running: dict[Any, Shard] = {}
    failures: dict[Shard, RayError] = {}
    progress(total - len(unfinished), total)
    try:
        for shard in unfinished:
            running[task.remote(job, shard.name, shard.read())] = shard
        while running:
            [finished], _ = ray.wait(list(running), fetch_local=False)
            shard = running.pop(finished)
            try:
                shard.keep(ray.get(finished))
            except RayError as error:
                failures[shard] = error
            progress(total - len(running) - len(failures), total)
    finally:
        for abandoned in running:
            ray.cancel(abandoned)
    return failures


def _play_shard(job: Job, shard: str, stored: dict[str, bytes]) -> bytes:
    return job.play(shard, stored)
