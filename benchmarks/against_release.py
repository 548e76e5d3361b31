"""The present build beside that of the last release, in pairs of runs.

Usage: python benchmarks/against_release.py RELEASE_FOLDER LAST_RELEASE_FOLDER
"""

import statistics
import sys
from collections.abc import Callable

from ours import FOG, Cost, Release

AIM = 3
# Each piece of work, with how many pairs it is run in.
WORK: list[tuple[str, int, Callable[[Release], Cost]]] = [
    ("`match` of `bayes`", 5, lambda build: build.play("match", FOG, ["bayes"] * 4, 20_000)),
    ("`train` against `trusting`", 1, lambda build: build.train(FOG, ["trusting"], 1_000_000)),
    ("`train` by self-play", 1, lambda build: build.train(FOG, [], 1_000_000)),
]


def main() -> None:
    now, then = map(Release, sys.argv[1:3])
    print("| work | decisions a CPU-second | in the last release | ratio | aim |\n|---|--:|--:|--:|--:|")
    for name, pairs, work in WORK:
        speeds = [[work(build).decisions_a_cpu_second for build in (now, then)] for _ in range(pairs)]
        ours, theirs = (f"{round(statistics.median(side), -3):,.0f}" for side in zip(*speeds, strict=True))
        ratio = statistics.median(new / old for new, old in speeds)
        print(f"| {name} | {ours} | {theirs} | **{ratio:.1f}** | {AIM} |", flush=True)


if __name__ == "__main__":
    main()
