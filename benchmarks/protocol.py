"""What it costs to run agents apart, in the CPU time of the arena and all its children together.

Usage: python3 benchmarks/protocol.py target/release
"""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from ours import FOG, Release

TRIVIAL = """
from parlour_agent import Agent
class Trivial(Agent):
    def act(self, turn): return turn.legal[-1]
Trivial.run()
"""


def measure(release: Release, name: str, game: str, agents: list[str], games: int, *flags: str) -> None:
    cost = release.play("match", game, agents, games, *flags)
    rate, milliseconds = cost.decisions_a_cpu_second, 1000 * cost.cpu_seconds / cost.report["games"]
    print(f"{name:28} {game:12} {rate:8.0f} decisions a CPU-second {milliseconds:8.2f} ms a game")


def main(release: Release) -> None:
    many, few = 5000, 100
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).parents[1] / "plugins/python/parlour_agent.py", folder)
        (script := Path(folder, "trivial.py")).write_text(TRIVIAL)
        python = "exec:" + shlex.join([os.path.realpath(sys.executable), str(script)])
        measure(release, "trivial Python", "leduc", [python] * 2, 4 * many)
        measure(release, "trivial Python", FOG, [python] * 4, many)
        measure(release, "tracker, isolated", FOG, ["tracker"] * 4, many, "--isolate")
        measure(release, "random, sandboxed", "leduc", ["random"] * 2, few, "--sandbox")
        measure(release, "trivial Python, sandboxed", "leduc", [python] * 2, few, "--sandbox")


if __name__ == "__main__":
    main(Release(sys.argv[1]))
