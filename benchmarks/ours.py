"""Runs Parlour's programs as a user does, and says what they cost. Start-up counts against them."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FOG = "hat:fog=0.5"


@dataclass(frozen=True)
class Cost:
    report: dict[str, Any]
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float

    @property
    def decisions_a_cpu_second(self) -> float:
        return float(self.report["decisions"]) / self.cpu_seconds


class Release:
    """The folder that `cargo build --release` fills."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        agents = cost_of(self.folder / "parlour", "agents", "--format=json").report["agents"]
        if any(agent["source"] == "built-in" for agent in agents):
            raise RuntimeError(f"the plugin libraries are not in {folder}")

    def play(self, command: str, game: str, agents: list[str], games: int, *flags: str, threads: int = 1) -> Cost:
        line = [command, f"--game={game}", f"--games={games}", f"--threads={threads}", "--seed=1", "--format=json"]
        cost = cost_of(self.folder / "parlour", *line, *flags, *(f"--agent={agent}" for agent in agents))
        if cost.report["games"] < games or cost.report["forfeited"]:
            raise RuntimeError(f"the games of {line} were not all played out")
        return cost

    def train(self, game: str, agents: list[str], decisions: int, games: int = 20) -> Cost:
        budget = [f"--decisions={decisions}", f"--games={games}"]
        line = ["train", f"--game={game}", *budget, "--seed=1", "--format=json"]
        with tempfile.TemporaryDirectory() as folder:
            return cost_of(self.folder / "parlour", *line, f"--out={folder}", *(f"--agent={agent}" for agent in agents))

    def solve(self, game: str, target: float) -> Cost:
        line = ["solve", f"--game={game}", f"--target={target}", "--format=json"]
        with tempfile.TemporaryDirectory() as folder:
            return cost_of(self.folder / "parlour", *line, f"--out={folder}")

    def report(self, store: Path) -> Cost:
        return cost_of(self.folder / "parlour", "report", str(store), "--format=json")

    def measure(self, *piece: str) -> dict[str, Any]:
        """The figures of one piece of the crate beside this script."""
        return cost_of(self.folder / "parlour-benchmarks", *piece).report


def cost_of(program: Path, *arguments: str) -> Cost:
    start = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+") as progress,
        subprocess.Popen([program, *arguments], stdout=subprocess.PIPE, stderr=progress) as child,
    ):
        printed = child.stdout.read() if child.stdout else b""
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            progress.seek(0)
            raise RuntimeError(f"{program.name} {' '.join(arguments)} failed:\n{progress.read()}")
    return Cost(
        json.loads(printed), usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1e3
    )
