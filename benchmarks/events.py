"""What it costs to get each seat's events out of a store of the default tournament. It needs Linux.

Usage: python benchmarks/events.py RELEASE_FOLDER export|read [GAMES]

`export` writes them as Parquet. `read` makes a dictionary of each, and needs the Python package.
"""

import sys
import tempfile
from pathlib import Path

from ours import FOG, Cost, Release, cost_of

READER = """
import json, sys, parlour
games = parlour.Store(sys.argv[1])
print(json.dumps({"rows": sum(len(game.events(seat)) for game in games for seat in range(len(game.agents)))}))
"""


def measure(release: Release, way: str, games: int) -> Cost:
    with tempfile.TemporaryDirectory() as store:
        release.play("tournament", FOG, [], games, f"--out={store}")
        if way == "read":
            return cost_of(Path(sys.executable), "-c", READER, store)
        flags = ["--rows=events", f"--to={store}/events.parquet", "--format=json"]
        return cost_of(release.folder / "parlour", "export", store, *flags)


def main(folder: str, way: str, games: str = "100000") -> None:
    release, sizes = Release(folder), (int(games) // 10, int(games))
    small, large = costs = [measure(release, way, size) for size in sizes]
    print(f"| games to {way} | events | CPU-seconds | peak MB |\n|--:|--:|--:|--:|")
    for size, cost in zip(sizes, costs, strict=True):
        print(f"| {size:,} | {cost.report['rows']:,} | {cost.cpu_seconds:.1f} | {cost.peak_megabytes:.0f} |")
    time, memory = large.cpu_seconds / small.cpu_seconds, large.peak_megabytes / small.peak_megabytes
    print(f"Ten times the games take {time:.1f} times the CPU time and {memory:.2f} times the memory.")


if __name__ == "__main__":
    main(*sys.argv[1:])
