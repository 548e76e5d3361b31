import json

import parlour
import pyspiel
import pytest
from open_spiel.python import policy as spiel_policy


def test_a_solved_policy_reads_back_and_plays(tmp_path):
    found = parlour.solve("kuhn", 1e-7, tmp_path)
    assert found["value"] == pytest.approx(-1 / 18, abs=1e-6)
    policy = parlour.Policy(tmp_path)
    assert (len(policy.states), policy.exploitability) == (12, found["exploitability"])
    # Seat 1's part of the equilibrium is unique: with the queen it calls a bet one time in three.
    events = [{"card": 1, "seat": 1, "type": "dealt"}, {"type": "bet", "seat": 0}]
    assert policy.probabilities(1, events) == pytest.approx({0: 2 / 3, 1: 1 / 3}, abs=1e-4)
    assert parlour.match("kuhn", [f"nash:policy={tmp_path}", "random"], games=20)["forfeited"] == 0


@pytest.mark.parametrize(
    "name", ["kuhn_poker", "leduc_poker", "liars_dice(dice_sides=3)", "goofspiel(num_cards=3,imp_info=true)"]
)
def test_openspiel_confirms_the_exploitability(name, tmp_path):
    game = parlour.openspiel.game(name)
    found = parlour.solve(game, 1e-3, tmp_path)
    table = spiel_policy.TabularPolicy(game.spiel)
    states = parlour.Policy(tmp_path).states
    assert len(states) == len(table.state_lookup)
    for state in states:
        row = table.policy_for_key(state.lines[-1])
        row[:] = [state.probabilities.get(action, 0) for action in range(len(row))]
    theirs = pyspiel.exploitability(game.spiel, spiel_policy.python_policy_to_pyspiel_policy(table))
    assert theirs == pytest.approx(found["exploitability"], abs=1e-9)
    assert theirs <= 1e-3


def test_nash_plays_a_game_that_is_written_in_python():
    report = parlour.match(parlour.openspiel.game("kuhn_poker"), ["nash", "random"], games=2000, seed=1)
    assert next(agent for agent in report["agents"] if agent["name"] == "nash")["score_low"] > 0


def test_an_interruption_is_raised_once_the_run_is_saved(tmp_path):
    def progress(iterations, exploitability):
        if iterations > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        parlour.solve("leduc", 0, tmp_path, progress=progress)
    assert parlour.solve("leduc", 10, tmp_path)["resumed_from"] > 0


def test_what_cannot_be_solved_or_read_is_refused_with_the_cause(tmp_path):
    for game, cause in [("hat", "does not list its chance"), (parlour.openspiel.game("liars_dice_ir"), "recall")]:
        with pytest.raises(parlour.BadRequest, match=cause):
            parlour.solve(game)
    (tmp_path / "policy.json").write_text(json.dumps({"format": "parlour policy", "version": 2}))
    with pytest.raises(parlour.BadSave, match="version 2"):
        parlour.Policy(tmp_path)
