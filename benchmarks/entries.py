"""The games a CPU-second of a sandboxed NumPy entry, in a fresh process for each game and in processes that play on.

CPU time is that of the whole command with all its children, start-up included, once the entry has been installed.

Usage: python3 benchmarks/entries.py target/release
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET = 30
FRESH_GAMES = 24
GAMES = [("leduc", ["random"], 6000), ("hat:players=3,fog=0.5", ["tracker", "random"], 1800)]

AGENT = """
import numpy
from parlour_agent import Agent

WEIGHTS = numpy.random.default_rng(0).normal(size=(256, 64))

class Linear(Agent):
    def act(self, turn):
        values = WEIGHTS.take(turn.legal, axis=0, mode="wrap") @ numpy.full(64, self.random.uniform(-1, 1))
        return turn.legal[values.argmax()]

Linear.run()
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def games_a_second(command: list[str], games: int, *flags: str) -> float:
    start = cpu_seconds()
    results = json.loads(subprocess.check_output([*command, "--games", str(games), *flags]))
    if results["forfeited"]:
        sys.exit(f"{results['forfeited']} games were forfeited")
    return float(results["games"]) / (cpu_seconds() - start)


def main(release: Path) -> None:
    with tempfile.TemporaryDirectory() as entries:
        (home := Path(entries, "linear")).mkdir()
        (home / "agent.py").write_text(AGENT)
        (home / "requirements.txt").write_text("numpy==2.4.6")
        for game, opponents, games in GAMES:
            command = [str(release / "parlour"), "tournament", "--game", game, "--entries", entries, "--seed", "1"]
            command += ["--runtime", sys.base_prefix, "--threads", "1", "--format", "json"]
            command += [word for opponent in opponents for word in ("--agent", opponent)]
            games_a_second(command, 1, "--reuse-processes")
            fresh, reused = games_a_second(command, FRESH_GAMES), games_a_second(command, games, "--reuse-processes")
            ratio = reused / fresh
            verdict = "met" if ratio >= TARGET else "MISSED"
            print(
                f"{game:22} fresh {fresh:5.1f}  reused {reused:6.0f}  {ratio:4.0f} times (target {TARGET}: {verdict})"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
