"""`parlour solve` beside OpenSpiel's CFR+ and LiteEFG's DCFR, on one core. Prints the table of ratios.

Usage: python benchmarks/solving.py RELEASE_FOLDER
"""

import contextlib
import importlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ours import Release

# They have no type information.
pyspiel, lite_efg, dcfr = map(importlib.import_module, ["pyspiel", "LiteEFG", "LiteEFG.baselines.DCFR"])

TARGET = 1e-3
RUNS = 5
# Our spec, OpenSpiel's name, the game's value, and the ratio aimed at.
GAMES = [("leduc", "leduc_poker", -0.085606424, 100), ("liars_dice", "liars_dice", -0.027131783, 200)]

# One iteration, and the exploitability so far.
Solver = tuple[Callable[[], object], Callable[[], float]]


def open_spiel_cfr_plus(game: Any) -> Solver:
    solver = pyspiel.CFRPlusSolver(game)
    return solver.evaluate_and_update_policy, lambda: pyspiel.exploitability(game, solver.average_policy())


def lite_efg_dcfr(game: Any) -> Solver:
    with contextlib.redirect_stdout(sys.stderr):
        graph, env = dcfr.graph(1.5, 0, 2), lite_efg.OpenSpielEnv(game, traverse_type="Enumerate", regenerate=False)
    env.set_graph(graph)
    average = graph.current_strategy("average-iterate")

    def exploitability() -> float:
        env.update_strategy(average)
        return statistics.fmean(env.exploitability(average, "last-iterate"))

    return lambda: graph.update_graph(env), exploitability


def peer_seconds(solver: Solver) -> float:
    """Only its iterations are timed: neither building its tree nor measuring it."""
    (iterate, exploitability), seconds, done = solver, 0.0, 0
    while done == 0 or exploitability() > TARGET:
        more, start = 1 + done // 16, time.process_time()
        for _ in range(more):
            iterate()
        seconds, done = seconds + time.process_time() - start, done + more
    return seconds


def peak_megabytes(release: Release, spec: str) -> float:
    """A child's peak starts at its parent's size, so the command is run by a process that holds no peer."""
    cost = f"ours.Release({str(release.folder.resolve())!r}).solve({spec!r}, {TARGET})"
    script = f"import ours; print({cost}.peak_megabytes)"
    return float(subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parent))


def row(release: Release, spec: str, name: str, value: float, aim: int) -> str:
    costs, peers = [], []
    # A machine's speed drifts, so our runs lie on both sides of each peer's.
    for solver in (open_spiel_cfr_plus, lite_efg_dcfr):
        costs += [release.solve(spec, TARGET) for _ in range(RUNS)]
        peers.append(peer_seconds(solver(pyspiel.load_game(name))))
    costs += [release.solve(spec, TARGET) for _ in range(RUNS)]
    if any(cost.report["exploitability"] > TARGET or abs(cost.report["value"] - value) > 2 * TARGET for cost in costs):
        raise RuntimeError(f"{spec} was not solved")
    ours, memory = statistics.median(cost.cpu_seconds for cost in costs), peak_megabytes(release, spec)
    figures = f"{ours:.3f} | {memory:.0f} | {peers[0]:.1f} | {peers[1]:.1f} | **{min(peers) / ours:.0f}** | {aim}"
    return f"| `{spec}` | {figures} |"


def main() -> None:
    release = Release(sys.argv[1])
    print("| game | Parlour, s | peak MB | OpenSpiel's CFR+, s | LiteEFG's DCFR, s | ratio | target |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for game in GAMES:
        print(row(release, *game), flush=True)


if __name__ == "__main__":
    main()
