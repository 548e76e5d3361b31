import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import parlour
import pytest
from parlour import types

LOBBY = parlour.Lobby()


def has_shape(value, shape):
    return shape.__required_keys__ <= value.keys() <= shape.__annotations__.keys()


@pytest.mark.parametrize(
    ("game", "others"), [("hat", ["bluffer:fog=0.5", "decay"]), ("trivia", ["expert"]), ("leduc", ["random"])]
)
def test_an_opponent_plays_a_hosted_seat_to_the_end_through_restarts(game, others):
    table = LOBBY.table(game, [{"name": "Zoë"}, *others], seed=2**100)
    opponent = LOBBY.opponent(table.view(0)["game"], "random", 0, seed=np.int64(1))
    while True:
        view = table.view(0, since=opponent.status()["next"])
        status = opponent.observe(view["events"])
        assert status["to_act"] == view["to_act"] == table.to_act
        if table.is_over:
            break
        table.act(0, opponent.act(), view["turn"])
        assert has_shape(opponent.manner(), types.Manner)
        table.advance()
        table, opponent = LOBBY.restore_table(table.save()), LOBBY.restore_opponent(opponent.save())
    assert status["outcome"] == view["outcome"]
    assert view["outcome"]["ending"] == "finished"
    assert has_shape(view, types.View) and has_shape(view["outcome"], types.Outcome)
    assert has_shape(status, types.Status) and has_shape(table.review(0)[0], types.Remark)


def test_an_adaptive_opponent_goes_easier_on_one_who_loses():
    table = LOBBY.table("kuhn", ["adaptive", {}], adaptive={"win_rate": 0.6, "level": 2})
    table.advance()
    table.resign(1)
    view = table.view(1)
    assert has_shape(view["manners"][0], types.MoveManner)
    assert view["adaptive"]["level"] < 2 and view["adaptive"]["games"] == 1
    assert LOBBY.opponent("kuhn", "adaptive", 0, adaptive=view["adaptive"]).status()["adaptive"] == view["adaptive"]


def test_a_capped_game_is_truncated_and_a_resignation_is_a_forfeit():
    table = LOBBY.table("hat:max_passes=2", [{}, "tracker", "tracker"], seed=1)
    while not table.is_over:
        table.act(0, random.Random(1).choice(table.view(0)["legal"]))
        table.advance()
    assert table.view(0)["outcome"]["ending"] == "truncated"
    table = LOBBY.table("leduc", [{}, "random"])
    table.resign(0)
    assert table.view(0)["outcome"]["ending"] == "forfeited"


def test_a_refusal_has_its_own_class_and_changes_nothing():
    table, opponent = LOBBY.table("leduc", [{}, {}]), LOBBY.opponent("leduc", "random", 0)
    before = table.save(), opponent.save()
    for error, words, call in [
        (parlour.BadRequest, "choose from", lambda: LOBBY.table("chess", [])),
        (parlour.BadRequest, "unknown field `nmae`", lambda: LOBBY.table("leduc", [{"nmae": "Ada"}, {}])),
        (parlour.BadRequest, "`seed` must be", lambda: LOBBY.table("leduc", [{}, {}], seed=-1)),
        (parlour.BadRequest, "`seat` must be", lambda: table.view(-1)),
        (parlour.BadRequest, "no/such.so", lambda: parlour.Lobby(plugins=[Path("no/such.so")])),
        (TypeError, "must be a list", lambda: LOBBY.table("leduc", "random")),
        (parlour.OutOfTurn, "seat 0's turn", lambda: table.act(1, "call")),
        (parlour.IllegalAction, "not legal", lambda: table.act(0, {"type": "fold"})),
        (parlour.ImpossibleEvent, "event 0", lambda: opponent.observe([{"type": "board", "card": 1}])),
        (parlour.BadSave, None, lambda: LOBBY.restore_table(opponent.save())),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert (table.save(), opponent.save()) == before


def test_games_and_agents_are_listed():
    assert {game["name"] for game in parlour.games()} >= {"hat", "trivia", "leduc"}
    assert {agent["name"]: agent["game"] for agent in LOBBY.agents()}["tracker"] == "hat"
    assert has_shape(parlour.games()[0], types.GameInfo) and has_shape(LOBBY.agents()[0], types.AgentInfo)


def test_the_chat_bot_keeps_each_channel_s_game_across_a_restart(tmp_path):
    def chat(*lines):
        command = [sys.executable, Path(__file__).parents[1] / "examples/chat_bot.py", tmp_path]
        return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=True).stdout

    said = chat("den ada !play poker", "../hall bob !play hat", "den ada !play exec:sh")
    assert "[den] Your bet" in said and "[../hall] bob is dealt" in said and "one of: hat" in said
    assert "[den] The game is finished" in chat("den ada juggle", *["den ada call"] * 6)
    assert [file.name for file in tmp_path.iterdir()] == ["..%2Fhall.json"]


def test_a_chat_bot_gets_a_public_view_of_a_strict_table_in_its_own_names():
    names = (f"rune {number}" for number in range(55))
    table = LOBBY.table("hat:decks=1", [{"name": "Ada"}, "easy", "hard"], strict=True, names=names)
    with pytest.raises(parlour.errors.IllegalAction):
        table.act(0, "rume 7")
    table.act(0, "rune 7")
    view = table.public_view()
    assert has_shape(view, types.PublicView)
    assert view["events"][-1]["object"] == "rune 7"
