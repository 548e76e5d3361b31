import runpy
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

import numpy as np
import parlour
import pytest
from parlour import Agent, Entrant, types

EXAMPLE = Path(__file__).parents[3] / "plugins/examples/python/agent.py"


class Caller(Agent):
    def act(self, turn):
        return np.int64(1)


def test_a_class_plays_exactly_as_it_does_as_a_program():
    def play(agent):
        return parlour.match("hat:fog=0.5", [agent, "bayes", "tracker", "decay"], games=48, seed=1)

    mine = runpy.run_path(str(EXAMPLE))["Mine"]
    inside = play(Entrant(mine, label="mine", params={"trust": 0.3}, fog=0.2))
    apart = play(f'exec:cmd="{shlex.join([sys.executable, str(EXAMPLE)])}",label=mine,trust=0.3,fog=0.2')
    assert {**inside, "settings": None} == {**apart, "settings": None}
    assert (inside["games"], inside["forfeited"]) == (48, 0)


def test_a_report_has_the_declared_shape():
    report = parlour.tournament("leduc", [Caller, "random"], games=40, schedule="sprt", series=2)
    assert types.Report.__annotations__.keys() == report.keys()
    assert types.Standing.__annotations__.keys() == report["agents"][0].keys()
    assert types.Stretch.__annotations__.keys() == report["agents"][0]["by_position"][0].keys()


def test_a_class_talks_listens_and_remembers_a_series():
    ends = []

    class Companion(Agent):
        def begin_in_series(self, series, last):
            self.remembered, self.told = last.remembered + 1 if last else 0, []
            assert self.remembered == series["game"]

        def observe(self, event):
            self.told.append(event["type"])

        def hear_line(self, seat, line):
            self.told.append((seat, line))

        def act(self, turn):
            return parlour.Action(1, f"hand\n{self.remembered}" * self.setup.has_talk, reasons="it is cheap")

        def end(self, scores, ending):
            ends.append(self.told[:5])

    report = parlour.match("leduc:talk=on", [Companion, Companion], games=6, series=3, threads=1)
    assert (report["games"], report["forfeited"], report["settings"]["series"]) == (6, 0, 3)
    hands = [f"hand {game}" for game in (0, 0, 1, 1, 2, 2)] * 2
    assert ends == [["dealt", (0, hand), "bet", (1, hand), "bet"] for hand in hands]


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (lambda: 1 / 0, "panic", "ZeroDivisionError"),
        (sys.exit, "panic", "SystemExit"),
        (lambda: sys.exit("a\x1bb\u202ec"), "panic", "a b c"),
        (lambda: "call", "panic", "must return an action's number"),
        (lambda: parlour.Action(1, belief={0: float("nan")}), "panic", "must be finite"),
        (lambda: 7, "illegal_action", "action 7"),
        (lambda: -1, "illegal_action", "action -1"),
    ],
)
def test_a_mistake_forfeits_that_game_only(mistake, kind, words, caplog):
    class Shaky(Agent):
        def act(self, turn):
            return mistake() if self.seat == 0 else 1

    report = parlour.match("leduc", [Shaky, Caller], games=20, seed=1)
    shaky, caller = report["agents"]
    assert (report["games"], shaky["faults"], caller["faults"]) == (20, 10, 0)
    assert [faults["kind"] for faults in shaky["fault_kinds"]] == [kind]
    assert words in shaky["fault_kinds"][0]["cause"]
    assert caplog.text.count("`Shaky` forfeits") == 1
    assert ("Traceback" in caplog.text) == (kind == "panic")


def test_an_unavailable_service_puts_the_game_off():
    outages = [parlour.Unavailable("no signal")]

    class Remote(Agent):
        def act(self, turn):
            if outages:
                raise outages.pop()
            return 1

    report = parlour.match("leduc", [Remote, "random"], games=10)
    assert (report["games"], report["forfeited"], report["missing"], outages) == (10, 0, 0, [])


def test_each_entrant_loads_for_itself_and_gets_the_bank_only_if_told():
    seen = set()

    class Reader(Agent):
        params: ClassVar = {"shelf": "low"}

        @classmethod
        def load(cls, setup):
            cls.shelf = setup.params["shelf"]

        def act(self, turn):
            return turn.legal[0]

        def end(self, scores, ending):
            seen.add((self.shelf, self.setup.bank is not None, "bank" in self.setup.rules, ending))

    awkward = Entrant(Reader, label=' a,"b" ', params={"shelf": "high"})
    parlour.match("trivia:players=2,max_turns=2", [Reader, awkward], games=2, open_book=["Reader"])
    assert seen == {("low", True, False, "truncated"), ("high", False, False, "truncated")}


def test_what_cannot_play_is_refused_before_the_first_game():
    class HatOnly(Caller):
        games: ClassVar = {"hat": 1}

    class Broken(Caller):
        @classmethod
        def load(cls, setup):
            raise OSError("no weights")

    for error, words, agents, settings in [
        (parlour.BadRequest, "does not play", [HatOnly, "random"], {}),
        (parlour.AgentFault, "no weights", [Broken, "random"], {}),
        (TypeError, "subclass of parlour.Agent", [object(), "random"], {}),
        (parlour.BadRequest, "unknown parameter `depth`", [Entrant(Caller, params={"depth": 1}), "random"], {}),
        (parlour.BadRequest, "unknown parameter `fog`", [Entrant(Caller, fog=0.5), "random"], {}),
        (parlour.BadRequest, "labelled `Caller`", [Caller, Entrant(Broken, label="Caller")], {}),
        (parlour.BadRequest, "labelled `random`", [Entrant(Caller, label="random"), "random"], {}),
        (parlour.BadRequest, "labelled `Caller`", [Caller, "random:label=Caller"], {}),
        (parlour.BadRequest, "unknown field `gmaes`", [Caller, "random"], {"gmaes": 5}),
        (parlour.BadRequest, "games: invalid value", [Caller, "random"], {"games": -5}),
        (parlour.BadRequest, "run it apart", [Caller, "random"], {"host": {"sandbox": True}}),
    ]:
        with pytest.raises(error, match=words):
            parlour.match("leduc", agents, **settings)


def test_a_class_that_cannot_load_can_be_skipped_like_any_other_entrant():
    class Broken(Caller):
        @classmethod
        def load(cls, setup):
            raise OSError("no weights")

    report = parlour.tournament("leduc", [Broken, Caller, "random"], games=10, skip_broken=True)
    assert {agent["name"]: agent["games"] for agent in report["agents"]} == {"Broken": 0, "Caller": 10, "random": 10}


def test_shards_merge_into_the_report_of_the_whole(tmp_path):
    def play(**settings):
        return parlour.tournament("leduc", [Caller, "random", "random:first=0.5"], games=300, seed=5, **settings)

    stores = [tmp_path / "one", tmp_path / "two"]
    parts = [play(out=store, shard=f"{number}/2") for number, store in enumerate(stores, 1)]
    assert all(0 < part["games"] < 300 for part in parts)
    assert parlour.report(stores) == play(threads=2)
    assert "seed" not in parlour.report(stores, public=True)
    assert "shards are not here" in " ".join(parlour.report(stores[0])["warnings"])
    assert "Cup &amp; saucer" in parlour.report_page(stores, title="Cup & saucer")
    with pytest.raises(parlour.BadRequest, match="nowhere"):
        parlour.report(tmp_path / "nowhere")


def test_a_store_notices_a_changed_class(tmp_path):
    def play(agent, **settings):
        return parlour.match("leduc", [agent, "random"], games=10, out=tmp_path, **settings)

    assert play(Caller) == play(Caller)
    edited = type("Caller", (Agent,), {"__module__": "builtins", "act": lambda self, turn: turn.legal[-1]})
    for changed in [edited, Entrant(Caller, version="2")]:
        with pytest.raises(parlour.BadRequest, match="differs"):
            play(changed)
    assert play(edited, replace=["Caller"])["games"] == 10


def test_an_interrupted_run_stores_no_forfeit_and_resumes(tmp_path):
    begun = []

    class Counted(Caller):
        def begin(self):
            begun.append(self)
            if len(begun) == 50:
                raise KeyboardInterrupt

    def play(**settings):
        return parlour.match("leduc", [Counted, "random"], games=200, seed=3, **settings)

    with pytest.raises(KeyboardInterrupt):
        play(out=tmp_path)
    stored = parlour.report(tmp_path)
    assert (stored["games"], stored["forfeited"]) == (49, 0)
    progress = []
    resumed = play(out=tmp_path, progress=lambda *counts: progress.append(counts))
    assert (len(begun), progress[-1]) == (201, (200, 200))
    assert resumed == play()


ENDLESS = """
import logging, parlour, signal, sys, threading
logging.basicConfig(stream=sys.stdout)
signal.signal(signal.SIGINT, signal.default_int_handler)
class Stuck(parlour.Agent):
    def act(self, turn):
        print("stuck", flush=True)
        threading.Event().wait()
def progress(done, total):
    if done:
        print(flush=True)
try:
    parlour.match("leduc", [{agent}, "random"], games=10**9, threads=1, progress=progress)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
@pytest.mark.parametrize("agent", ["'random'", "Stuck"])
def test_ctrl_c_stops_a_run_and_a_second_one_leaves_a_stuck_agent(agent):
    run = subprocess.Popen([sys.executable, "-c", ENDLESS.format(agent=agent)], stdout=subprocess.PIPE, text=True)
    try:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        if agent == "Stuck":
            assert any("Ctrl-C again" in line for line in run.stdout)
            run.send_signal(signal.SIGINT)
        assert run.communicate(timeout=120)[0].endswith("stopped\n")
        assert run.returncode == 0
    finally:
        run.kill()
