import contextlib
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import ClassVar

import parlour
import pytest
import ray

FIELD = ["random", "random:first=0.5"]
PATIENCE = 300


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def is_running(process):
    with contextlib.suppress(FileNotFoundError):
        return "zombie" not in Path(f"/proc/{process}/status").read_text()
    return False


def in_a_task():
    return ray.get_runtime_context().get_task_id()


class Witness(parlour.Agent):
    """Notes each task that loads it. On the doomed node it stops in its third game, to be killed there."""

    params: ClassVar = {"notes": "", "doomed": ""}

    @classmethod
    def load(cls, setup):
        cls.node, cls.task, cls.games_begun = ray.get_runtime_context().get_node_id(), in_a_task(), 0
        if cls.task:
            Path(setup.params["notes"], f"began {cls.task} {cls.node}").touch()

    def begin(self):
        type(self).games_begun += 1
        if self.node == self.setup.params["doomed"] and self.games_begun == 3:
            Path(self.setup.params["notes"], f"waiting {self.task} {os.getpid()}").touch()
            time.sleep(PATIENCE)

    def act(self, turn):
        return self.random.choice(turn.legal)


class Fragile(parlour.Agent):
    """Ends its worker's process, once for each file in the folder `fuses`."""

    params: ClassVar = {"fuses": ""}

    @classmethod
    def load(cls, setup):
        for fuse in Path(setup.params["fuses"]).iterdir() if in_a_task() else ():
            fuse.unlink()
            os._exit(1)

    def act(self, turn):
        return 1


class Dawdler(parlour.Agent):
    """Takes a second for each move, in every task but the first."""

    params: ClassVar = {"notes": ""}

    @classmethod
    def load(cls, setup):
        cls.notes = Path(setup.params["notes"])
        cls.is_late = (cls.notes / "first").exists()
        if in_a_task():
            (cls.notes / "first").touch()

    def act(self, turn):
        if self.is_late:
            (self.notes / "dawdling").touch()
            time.sleep(1)
        return 1


def test_nothing_starts_without_a_cluster(tmp_path):
    with pytest.raises(parlour.BadRequest, match=r"call ray\.init"):
        parlour.ray.tournament("leduc", FIELD, out=tmp_path / "cup", shards=2)
    with pytest.raises(parlour.BadRequest, match="`retries` must be from 0"):
        parlour.ray.tournament("leduc", FIELD, out=tmp_path / "cup", shards=2, retries=-1)
    with pytest.raises(TypeError, match="`files` must be a list"):
        parlour.ray.tournament("leduc", FIELD, out=tmp_path / "cup", shards=2, files="weights")
    assert not ray.is_initialized() and not (tmp_path / "cup").exists()


def test_the_report_is_one_machine_s_although_a_node_is_killed_in_a_shard(loopback, workshop, tmp_path):
    node, notes = loopback.add_node(), tmp_path / "notes"
    notes.mkdir()
    game, agents = workshop.specs(workshop.folder)
    agents.append(parlour.Entrant(Witness, label="witness", params={"notes": notes, "doomed": node.node_id}))
    alone = parlour.tournament(game, agents, games=120, seed=1)
    assert [(peer["Alive"], peer["NodeManagerAddress"]) for peer in ray.nodes()] == [(True, "127.0.0.1")] * 2

    def noted(kind):
        return [note.name.split()[1:] for note in notes.glob(f"{kind} *")]

    def kill_in_mid_game():
        [(task, process)] = wait_for(lambda: noted("waiting"))
        assert is_running(process)
        loopback.kill(node)
        wait_for(lambda: not is_running(process))
        return task

    def play(progress):
        return parlour.ray.tournament(
            game, agents, games=120, seed=1, out=tmp_path / "cup", shards=4, progress=progress
        )

    with ThreadPoolExecutor() as threads, contextlib.ExitStack() as stack:
        killer = threads.submit(kill_in_mid_game)
        report = play(lambda done, total: done or stack.enter_context(workshop.out_of_reach()))
    lost, began = killer.result(), noted("began")
    assert {place for task, place in began if task == lost} == {node.node_id, loopback.cluster.head_node.node_id}
    assert len(began) == 5
    # Ray may retry a task before its health checks have declared the node dead.
    wait_for(lambda: [peer["NodeID"] for peer in ray.nodes() if not peer["Alive"]] == [node.node_id])
    assert report == alone
    assert (report["games"], report["forfeited"], report["missing"]) == (120, 0, 0)

    counts = []
    assert play(lambda *count: counts.append(count)) == alone
    assert (counts, len(noted("began"))) == ([(4, 4)], 5)


def test_a_shard_that_keeps_failing_costs_no_other_and_is_played_by_the_next_run(loopback, tmp_path):
    fuses = tmp_path / "fuses"
    fuses.mkdir()
    (fuses / "one").touch()
    agents, counts = [parlour.Entrant(Fragile, label="fragile", params={"fuses": fuses}), "random"], []

    def play(**settings):
        return parlour.ray.match("leduc", agents, games=100, seed=1, out=tmp_path / "cup", shards=2, **settings)

    with pytest.raises(parlour.Error, match=r"1 of 2 shards failed.*WorkerCrashedError"):
        play(retries=0)
    assert play(progress=lambda *count: counts.append(count)) == parlour.match("leduc", agents, games=100, seed=1)
    assert counts == [(1, 2), (2, 2)]


def test_an_interrupted_run_keeps_what_has_arrived_and_stops_its_workers(loopback, tmp_path):
    notes, scratch = tmp_path / "notes", Path(os.environ["TMPDIR"])
    notes.mkdir()
    left_by_the_killed = set(scratch.glob("parlour-*"))

    def interrupt(done, total):
        if done:
            wait_for((notes / "dawdling").exists)
            raise KeyboardInterrupt

    agents = [parlour.Entrant(Dawdler, label="dawdler", params={"notes": notes}), "random"]
    with pytest.raises(KeyboardInterrupt):
        parlour.ray.match("leduc", agents, games=10_000, seed=1, out=tmp_path / "cup", shards=3, progress=interrupt)
    assert ray.get(ray.remote(lambda: "the only CPU is free").remote(), timeout=PATIENCE)
    assert set(scratch.glob("parlour-*")) == left_by_the_killed
    assert 3000 < parlour.report((tmp_path / "cup").iterdir())["games"] < 4000


def test_a_night_of_a_season_is_played_on_the_cluster(loopback, tmp_path):
    (tmp_path / "inbox").mkdir()
    (tmp_path / "season.toml").write_text(f'game = "leduc"\ntitle = "Cup"\nagents = {FIELD}')
    board = parlour.ray.season(tmp_path, games=30, shards=2)
    assert (board["night"], board["games"], len(board["agents"])) == (1, 30, 2)
    assert (tmp_path / "nights/0001/round-1/shard-2-of-2").is_dir() and (tmp_path / "site/index.html").exists()


def test_the_manual_s_example_runs(loopback, tmp_path):
    manual = (Path(__file__).parents[4] / "docs/cluster.md").read_text(encoding="utf-8")
    [example] = re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    (tmp_path / "cup.py").write_text(example, encoding="utf-8")
    printed = subprocess.run([sys.executable, "cup.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True)
    assert "bayes" in printed.stdout
