import pickle
import shlex
import sys
import threading

import gymnasium
import numpy as np
import parlour
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

GAMES = ["hat:fog=0.5", "hat:players=3,max_passes=3", "trivia", "trivia:answers=open,max_turns=20", "leduc"]
GAMES += ["kuhn:players=3", "liars_dice", "cheat:ranks=4,max_plays=20"]


def at_random(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def run(env, steps, seed=1):
    """Copies of each step's arrays, stacked."""
    rng, step, history = np.random.default_rng(0), env.reset(seed), []
    for _ in range(steps):
        step = env.step(at_random(step.masks, rng))
        history.append([array.copy() for array in step])
    return parlour.Step(*map(np.stack, zip(*history, strict=True)))


# PettingZoo excuses only its own games for having a mask beside the observation.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_s_own_tests_pass(game):
    api_test(parlour.pettingzoo.env(game), num_cycles=200)
    seed_test(lambda: parlour.pettingzoo.env(game), num_cycles=100)
    render_test(lambda render_mode: parlour.pettingzoo.env(game, render_mode=render_mode))


@pytest.mark.filterwarnings("ignore:an illegal action forfeits")
@pytest.mark.parametrize(("game", "opponent"), [("hat:fog=0.5", "bayes"), ("trivia", "scholar"), ("leduc", "random")])
def test_gymnasium_s_own_checks_pass(game, opponent):
    check_env(gymnasium.make("parlour.gymnasium:parlour/Table-v0", game=game, opponents=opponent).unwrapped)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_gymnasium_s_vectors_deal_again_and_keep_the_masks(mode):
    settings = {"game": "leduc", "opponents": "random", "on_illegal": "raise"}
    envs = gymnasium.make_vec("parlour.gymnasium:parlour/Table-v0", 2, mode, **settings)
    rng, (_, info), games = np.random.default_rng(0), envs.reset(seed=1), 0
    for _ in range(50):
        _, rewards, terminated, _, info = envs.step(at_random(info["action_mask"], rng))
        assert not rewards[~terminated].any()
        games += terminated.sum()
    envs.close()
    assert games > 20


@pytest.mark.parametrize("game", GAMES)
def test_a_batch_plays_the_games_that_pettingzoo_does(game):
    batch, single = parlour.BatchedEnv(game, 3), parlour.pettingzoo.env(game)
    rng, step, games = np.random.default_rng(0), batch.reset(7), 0
    single.reset(7)
    while games < 3:
        seen = single.observe(single.agent_selection)
        assert single.agent_selection == f"player_{step.to_act[0]}"
        assert (seen["observation"] == step.observations[0]).all() and (seen["action_mask"] == step.masks[0]).all()
        actions = at_random(step.masks, rng)
        step = batch.step(actions)
        single.step(actions[0])
        assert list(single.rewards.values()) == step.rewards[0].tolist()
        assert (single.terminations["player_0"], single.truncations["player_0"]) == (
            step.terminated[0],
            step.truncated[0],
        )
        if step.truncated[0]:
            finals = [single.observe(agent)["observation"] for agent in single.agents]
            assert (np.array(finals) == step.final_observations[0]).all()
        if step.terminated[0] or step.truncated[0]:
            games += 1
            single.reset()


@pytest.mark.parametrize(("game", "is_capped"), [("hat:max_passes=2", True), ("leduc", False)])
def test_truncation_is_not_termination(game, is_capped):
    history = run(parlour.BatchedEnv(game, 4), 20)
    assert (history.terminated.any(), history.truncated.any()) == (not is_capped, is_capped)
    env = parlour.gymnasium.env(game, "random", on_illegal="raise")
    env.reset(seed=1)
    terminated = truncated = False
    while not (terminated or truncated):
        _, _, terminated, truncated, info = env.step(env.action_masks().argmax())
    assert (terminated, truncated, info["ending"]) == (
        not is_capped,
        is_capped,
        "truncated" if is_capped else "finished",
    )


def test_a_seed_decides_the_games_and_tables_differ():
    env = parlour.BatchedEnv("hat:fog=0.5", 4, ["bayes", "decay", "tracker:fog=0"])
    first, other, again = run(env, 30), run(env, 30, seed=2), run(env, 30)
    assert (first.observations == again.observations).all() and (first.rewards == again.rewards).all()
    assert (first.observations != other.observations).any()
    assert (first.observations[:, 0] != first.observations[:, 1]).any()


def test_games_that_end_before_the_learner_s_turn_still_count():
    history = run(parlour.BatchedEnv("hat:players=8,max_passes=1", 64, "random"), 300)
    assert history.rewards.sum() / history.truncated.sum() == pytest.approx(1 / 8, abs=0.005)
    assert (history.masks.sum(axis=-1) == 1).mean() > 0.5


def test_the_learner_sits_where_it_is_told_or_anywhere():
    def seats(**settings):
        env = parlour.gymnasium.env("hat", "tracker", **settings)
        return {env.reset(seed=seed)[1]["seat"] for seed in range(40)}

    assert (seats(seat=2), seats()) == ({2}, {0, 1, 2, 3})


def test_an_answerer_answers_for_the_learner():
    def win_share(**settings):
        history = run(parlour.BatchedEnv("trivia:players=2", 16, "novice", **settings), 600)
        return history.rewards.sum() / history.terminated.sum()

    assert win_share(answerer="expert") > 2 * win_share()


def test_an_illegal_action_moves_no_table():
    env = parlour.BatchedEnv("leduc", 3)
    with pytest.raises(parlour.OutOfTurn, match="reset"):
        env.step([1, 1, 1])
    step = env.reset(1)
    for wrong in [0, 3, -1, 2**32 + 1]:
        with pytest.raises(parlour.IllegalAction, match=f"action {wrong} is not legal now at table 2"):
            env.step([1, 1, wrong])
    step.masks[:] = True
    with pytest.raises(parlour.IllegalAction, match="at table 2"):
        env.step([1, 1, 0])
    for misshapen in [1, [1, 1], [1.0, 1.0, 1.0], [[1, 1, 1]]]:
        with pytest.raises(parlour.BadRequest, match="integers of shape"):
            env.step(misshapen)
    assert env.step(np.ones(6, np.uint8)[::2]).to_act.tolist() == [1, 1, 1]


def test_an_illegal_action_in_gymnasium_is_shown_and_is_never_worth_it():
    env = parlour.gymnasium.env("leduc", "random", seat=0)
    env.reset()
    with pytest.warns(RuntimeWarning, match="illegal"):
        _, reward, terminated, truncated, info = env.step(0)
    assert (reward, terminated, truncated, info["ending"]) == (-13, True, False, "forfeited")
    with pytest.raises(parlour.OutOfTurn):
        env.step(1)


def test_an_opponent_s_fault_is_an_error_and_not_a_win(tmp_path):
    script = tmp_path / "shaky.py"
    script.write_text("from parlour_agent import Agent\nAgent.run()\n")
    env = parlour.BatchedEnv("leduc", 1, f'exec:cmd="{shlex.join([sys.executable, str(script)])}"', seat=0)
    for _ in range(2):
        env.reset()
        with pytest.raises(parlour.AgentFault, match="must define act"):
            env.step([1])
        with pytest.raises(parlour.OutOfTurn, match="reset"):
            env.step([1])


def test_bad_setups_are_refused():
    for words, arguments, settings in [
        ("1 to 1048576 tables", ("leduc", 0), {}),
        ("give 3 opponents", ("hat", 1, ["random", "random"]), {}),
        ("no seat 2", ("leduc", 1, "random"), {"seat": 2}),
        ("needs opponents", ("leduc", 1), {"seat": 0}),
        ("no questions", ("hat", 1), {"answerer": "random"}),
        ("does not play", ("leduc", 1, "tracker"), {}),
    ]:
        with pytest.raises(parlour.BadRequest, match=words):
            parlour.BatchedEnv(*arguments, **settings)


def test_a_step_releases_the_gil():
    env, has_run = parlour.BatchedEnv("leduc", 2000), threading.Event()
    # NumPy releases the GIL too, so the loop makes the native call alone.
    env.reset()
    env.step(np.ones(2000, int))
    gate, interval = threading.Lock(), sys.getswitchinterval()
    gate.acquire()
    waiter = threading.Thread(target=lambda: gate.acquire() and has_run.set())
    sys.setswitchinterval(1000)
    try:
        waiter.start()
        gate.release()
        assert any(env._native.step() or has_run.is_set() for _ in range(5000))
    finally:
        sys.setswitchinterval(interval)
        waiter.join()


def test_environments_pickle_and_show_one_seat_s_events():
    env = pickle.loads(pickle.dumps(parlour.pettingzoo.raw_env("leduc", render_mode="ansi")))
    env.reset(1)
    assert [(event["type"], event["seat"]) for event in env.events("player_1")] == [("dealt", 1)]
    assert len(env.render().splitlines()) == 1
    env = pickle.loads(pickle.dumps(parlour.gymnasium.env("leduc", iter(["random"]), seat=1)))
    assert env.reset()[0][env.layout.fields["seat"]].tolist() == [0, 1]
