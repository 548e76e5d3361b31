"""All of `parlour.ray` that needs no cluster. A plain process stands in for a worker."""

import dataclasses
import importlib
import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import parlour
import pytest
from parlour import _parcel
from parlour._shards import Split, run_night
from parlour._tournaments import Request

WORKER = """
import pickle, sys
job, *shard = pickle.load(sys.stdin.buffer)
sys.stdout.buffer.write(job.play(*shard))
"""
FIELD = ["random", "random:first=0.5"]


def split(game, agents, out, shards=2, files=(), is_match=False, **settings):
    return Split(Request(is_match, game, agents, settings), out, shards, files, pickle.dumps)


def work(job, shard):
    task = pickle.dumps((job, shard.name, shard.read()))
    return subprocess.run([sys.executable, "-c", WORKER], input=task, capture_output=True, cwd="/")


def finish(whole, shards=None):
    for shard in whole.open() if shards is None else shards:
        done = work(whole.job, shard)
        assert done.returncode == 0, done.stderr.decode()
        shard.keep(done.stdout)
    return whole.report()


@pytest.mark.parametrize(("folder", "base"), [(".", None), ("workshop", "."), ("workshop/bots", "../library/..")])
def test_a_worker_gets_every_file_however_it_is_named(workshop, tmp_path, monkeypatch, folder, base):
    monkeypatch.chdir(tmp_path / folder)
    game, agents = workshop.specs(base or workshop.folder)
    alone = parlour.tournament(game, agents, games=24, seed=1)
    whole = split(game, agents, tmp_path / "cup", games=24, seed=1)
    shards = whole.open()
    with workshop.out_of_reach():
        assert finish(whole, shards) == alone
    assert (alone["games"], alone["forfeited"], len(shards)) == (24, 0, 2)


# An entry that is no program would need the `parlour` command to run it, which the package lacks.
PROGRAM = """from parlour_agent import Agent
class Bot(Agent):
    def act(self, turn):
        return turn.legal[-1]
Bot.run()
"""


def hand_in_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("bo/agent.py", PROGRAM)


def test_a_file_of_settings_brings_its_plugins_and_entries(workshop, tmp_path):
    file = workshop.folder / "cup.toml"
    file.write_text(
        """game = 'trivia:players=2,max_turns=9,bank="my, bank.csv"'
        agents = ["mine", "scholar", "novice", "neural:model=/nowhere"]
        entries = "entries"
        skip_broken = true
        withdraw = ["novice"]
        prior = 3
        host = { plugins = ["mine.so"], no_sandbox = true }"""
    )
    (workshop.folder / "entries/empty").mkdir()
    (workshop.folder / "entries/ada/elsewhere").symlink_to(file)
    hand_in_zip(workshop.folder / "entries/bo.zip")
    alone = parlour.tournament(file=file, games=12, seed=1)
    whole = split(None, [], tmp_path / "cup", file=file, games=12, seed=1)
    shards = whole.open()
    with workshop.out_of_reach():
        assert finish(whole, shards) == alone
    assert sorted(agent["name"] for agent in alone["agents"] if agent["games"]) == ["ada", "bo", "mine", "scholar"]


def test_a_class_travels_with_its_module_and_further_files(workshop, tmp_path, monkeypatch):
    (workshop.folder / "bots/travelling.py").write_text(
        "import parlour, pathlib, taste, threading\n"
        "class Picky(parlour.Agent):\n"
        "    @classmethod\n"
        "    def load(cls, setup): cls.lock, cls.size = threading.Lock(), len(pathlib.Path('mine.so').read_bytes())\n"
        "    def act(self, turn): return taste.pick(turn.legal)\n"
    )
    monkeypatch.syspath_prepend(workshop.folder / "bots")
    monkeypatch.chdir(workshop.folder)
    agents = [importlib.import_module("travelling").Picky] * 2 + ["random"]
    game, settings = "hat:players=3,max_passes=4", {"games": 12, "seed": 1}
    alone = parlour.match(game, agents, **settings)
    whole = split(game, agents, tmp_path / "cup", files=["mine.so"], is_match=True, **settings)
    forgetful = split(game, agents, tmp_path / "cup", is_match=True, **settings)
    shards = whole.open()
    with workshop.out_of_reach():
        assert b"`Picky` cannot start: FileNotFoundError" in work(forgetful.job, shards[0]).stderr
        assert finish(whole, shards) == alone


def test_a_second_run_plays_only_what_is_missing_under_the_first_seed(tmp_path):
    def again(agents=FIELD, games=100, **settings):
        return split("leduc", agents, tmp_path, 3, games=games, **settings)

    first = again()
    partial = finish(first, first.open()[1:])
    assert partial["missing"] > 0
    (tmp_path / "shard-1-of-3/games.sqlite").unlink()
    assert [shard.name for shard in again().open()] == ["1/3"]
    assert finish(again()) == parlour.tournament("leduc", FIELD, games=100, seed=partial["seed"])
    assert again().open() == []
    assert finish(again(games=200)) == parlour.tournament("leduc", FIELD, games=200, seed=partial["seed"])
    assert {store.stat().st_mode & 0o777 for store in tmp_path.glob("*/games.sqlite")} == {0o600}

    changed = ["random", 'random:first=0.9,label="random:first=0.5"']
    for words, arguments in [("has changed", {"agents": changed}), ("another seed", {"seed": 1})]:
        with pytest.raises(parlour.BadRequest, match=words):
            again(games=200, **arguments).open()
    with pytest.raises(parlour.BadRequest, match="has 3 shards, not 2"):
        split("leduc", FIELD, tmp_path, 2)
    replaced = finish(again(changed, 200, replace=["random:first=0.5"]))
    on_the_known_deals = parlour.tournament("leduc", changed, games=200, seed=partial["seed"])
    assert (replaced["games"], replaced["missing"], replaced["settings"]) == (200, 0, on_the_known_deals["settings"])
    assert replaced["agents"] != on_the_known_deals["agents"]


def test_a_worker_refuses_what_is_not_the_driver_s(workshop, tmp_path):
    model = workshop.folder / "model.safetensors"
    whole = split("trivia", [f"librarian:library={model.with_name('library')}", "novice"], tmp_path / "cup", games=8)
    shard = whole.open()[0]
    assert b"and the driver has 0.0.0" in work(dataclasses.replace(whole.job, version="0.0.0"), shard).stderr
    (workshop.folder / "library/more.txt").write_text("One and one is two.")
    whole.job.parcel.add(workshop.folder / "library")
    assert b"the content of its program or files differs" in work(whole.job, shard).stderr


def test_bad_input_is_refused_and_leaves_no_store(workshop, tmp_path, monkeypatch):
    class Local(parlour.Agent):
        pass

    monkeypatch.chdir(workshop.folder)
    os.mkfifo("pipe")
    Path("library/outside").symlink_to("../mine.so")
    with open("huge", "wb") as huge:
        huge.truncate(_parcel.LIMIT + 1)
    parlour.match("leduc", FIELD, games=2, out="whole")
    deep = workshop.folder / ("long" * 50)
    deep.symlink_to("mine.so")
    for words, changes in [
        ("from 1 to 500, not 0", {"shards": 0}),
        ("from 1 to 500, not 501", {"shards": 501}),
        ("`shards` plays them all", {"shard": "1/2"}),
        ("cannot be sharded", {"schedule": "swiss"}),
        ("unknown agent `nobody`", {"agents": ["nobody", "random"]}),
        ("unknown field `gmaes`", {"gmaes": 5}),
        ("cannot be sent to a worker", {"agents": [Local, "random"]}),
        ("a `label` for a cluster", {"agents": [f"mine:plugin={deep}", "random"]}),
        ("absent`: No such file", {"files": ["absent"]}),
        ("/no/where`: No such file", {"files": ["/no/where"]}),
        ("pipe`: it is not a plain file", {"files": ["pipe"]}),
        ("outside`: it must be relative, and stay in its folder", {"files": ["library"]}),
        ("more than 2 GiB", {"files": ["huge"]}),
        ("a folder of their own", {"out": "whole"}),
        ("a folder of their own", {"out": "mine.so"}),
    ]:
        with pytest.raises(parlour.BadRequest, match=words):
            split(**{"game": "leduc", "agents": FIELD, "out": tmp_path / "cup", **changes}).open()
        assert not list(tmp_path.rglob("shard-*")), words


def test_one_driver_at_a_time_has_a_folder(tmp_path):
    first, second = (split("leduc", FIELD, tmp_path / "cup") for _ in range(2))
    with first.sole_driver(), pytest.raises(parlour.BadRequest, match="another driver"), second.sole_driver():
        pass
    with second.sole_driver():
        assert len(second.open()) == 2


def test_the_stores_are_not_sent_with_the_folder_that_holds_them(tmp_path):
    (tmp_path / "project/cup").mkdir(parents=True)
    for name in ("notes.txt", "cup/games.sqlite"):
        (tmp_path / "project" / name).touch()
    parcel = _parcel.Parcel(secret=tmp_path / "project/cup")
    parcel.add(tmp_path / "project")
    parcel.unpack(tmp_path / "root")
    assert [path.name for path in (tmp_path / "root").rglob("*") if path.is_file()] == ["notes.txt"]


def test_a_season_s_rounds_are_played_in_shards_and_one_that_failed_is_gone_on_with(tmp_path):
    season = tmp_path / "season"
    (season / "inbox/ada").mkdir(parents=True)
    (season / "season.toml").write_text('game = "leduc"\ntitle = "Cup"\nagents = ["random"]\n[host]\nno_sandbox = true')
    (season / "inbox/ada/entry.toml").write_text('label = "other"\ncommand = "python3 agent.py"')
    (season / "inbox/ada/agent.py").write_text(PROGRAM)
    hand_in_zip(season / "inbox/bo.zip")

    def fail(request, out):
        whole = Split(request, out, 2, (), pickle.dumps)
        finish(whole, whole.open()[:1])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_night(season, 60, fail)
    board = run_night(season, 60, lambda request, out: finish(Split(request, out, 2, (), pickle.dumps)))
    assert (board["night"], board["games"]) == (1, 60)
    assert sorted(agent["name"] for agent in board["agents"]) == ["ada", "bo", "random"]
    assert (season / "nights/0001/round-2/shard-2-of-2/games.sqlite").exists()
    assert "with version 1 in seat" in (season / "feedback/bo/night-0001/games.txt").read_text()
