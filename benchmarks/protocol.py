"""What it costs to run agents apart, in the CPU time of the arena and all its children together.

Usage: python3 benchmarks/protocol.py target/release
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TRIVIAL = """
from parlour_agent import Agent
class Trivial(Agent):
    def act(self, turn): return turn.legal[-1]
Trivial.run()
"""


def cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(parlour: str, name: str, game: str, agents: list[str], games: int, *flags: str) -> None:
    command = [parlour, "match", "--game", game, "--games", str(games), "--seed", "1", "--threads", "1", *flags]
    command += ["--format", "json", *(word for agent in agents for word in ("--agent", agent))]
    start = cpu_seconds()
    results = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    seconds = max(cpu_seconds() - start, 0.01)
    if results["forfeited"]:
        sys.exit(f"{name}: {results['forfeited']} games were forfeited")
    rate, cost = results["decisions"] / seconds, 1000 * seconds / results["games"]
    print(f"{name:28} {game:12} {rate:8.0f} decisions a CPU-second {cost:8.2f} ms a game")


def main(parlour: str) -> None:
    many, few = 5000, 100
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).parents[1] / "plugins/python/parlour_agent.py", folder)
        (script := Path(folder, "trivial.py")).write_text(TRIVIAL)
        python = "exec:" + shlex.join([os.path.realpath(sys.executable), str(script)])
        measure(parlour, "trivial Python", "leduc", [python] * 2, 4 * many)
        measure(parlour, "trivial Python", "hat:fog=0.5", [python] * 4, many)
        measure(parlour, "tracker, isolated", "hat:fog=0.5", ["tracker"] * 4, many, "--isolate")
        measure(parlour, "random, sandboxed", "leduc", ["random"] * 2, few, "--sandbox")
        measure(parlour, "trivial Python, sandboxed", "leduc", [python] * 2, few, "--sandbox")


if __name__ == "__main__":
    main(str(Path(sys.argv[1], "parlour")))
