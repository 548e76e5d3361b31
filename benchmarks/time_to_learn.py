"""The CPU time that `parlour train` and sb3-contrib's MaskablePPO take to a win share of 0.55 against `trusting`.

Usage: python benchmarks/time_to_learn.py RELEASE_FOLDER [MOST_SECONDS]
"""

import importlib
import sys
import time
from functools import partial
from typing import Any

import numpy as np
from ours import FOG, Release
from parlour.gymnasium import ParlourEnv

# They are not among what mypy reads.
sb3_contrib, vec_env, torch = map(importlib.import_module, ["sb3_contrib", "stable_baselines3.common.vec_env", "torch"])

WIN_SHARE = 0.55
GAMES = 2000
TABLES = 128
BATCH = 8192
# Both sides are scored after so many decisions, and after each further such number.
STRIDE = 4 * BATCH

# The seconds and decisions that it took, or that were spent in vain, and the win share then.
Result = tuple[float, int, float]


def ours(release: Release, most_seconds: float) -> Result:
    """Its schedule follows its budget, so each budget is a run of its own. The whole of the last one is charged."""
    decisions = 0
    while True:
        decisions += STRIDE
        cost = release.train(FOG, ["trusting"], decisions, games=GAMES // 5)
        share = cost.report["agents"][0]["win_share"]["value"]
        if share >= WIN_SHARE or cost.cpu_seconds > most_seconds:
            return cost.cpu_seconds, cost.report["decisions"], share


def tables(seed: int) -> Any:
    batch = vec_env.DummyVecEnv([partial(ParlourEnv, FOG, "trusting")] * TABLES)
    batch.seed(seed)
    return batch


def win_share(model: Any) -> float:
    """Every table plays equally many games, or short ones would count for more."""
    batch, left = tables(1_000_000), np.full(TABLES, -(-GAMES // TABLES))
    seen, won, games = batch.reset(), 0.0, int(left.sum())
    while left.any():
        choices, _ = model.predict(seen, action_masks=np.stack(batch.env_method("action_masks")))
        seen, rewards, ended, _ = batch.step(choices)
        won += float(rewards[left > 0].sum())
        left -= ended & (left > 0)
    return won / games


def maskable_ppo(most_seconds: float) -> Result:
    """It has our learner's settings, which suit this game. Neither its start nor its scoring is charged."""
    torch.set_num_threads(1)
    settings = {"n_steps": BATCH // TABLES, "batch_size": 1024, "n_epochs": 2, "learning_rate": 0.002}
    loss = {"gamma": 1.0, "gae_lambda": 0.7, "ent_coef": 0.01, "vf_coef": 2.0, "max_grad_norm": 1.0}
    network = {"net_arch": [64, 64], "activation_fn": torch.nn.ReLU}
    model = sb3_contrib.MaskablePPO("MlpPolicy", tables(1), policy_kwargs=network, seed=1, **settings, **loss)
    seconds = 0.0
    while True:
        start = time.process_time()
        model.learn(STRIDE, reset_num_timesteps=False)
        seconds += time.process_time() - start
        share = win_share(model)
        if share >= WIN_SHARE or seconds > most_seconds:
            return seconds, model.num_timesteps, share


def row(name: str, result: Result) -> str:
    seconds, decisions, share = result
    took = f"{seconds:.1f}" if share >= WIN_SHARE else f"not reached in {seconds:.0f}"
    return f"| {name} | {took} | {decisions:,} | {share:.3f} |"


def main() -> None:
    most_seconds = float(sys.argv[2]) if sys.argv[2:] else 60
    print("| learner | CPU-seconds | decisions | win share |\n|---|--:|--:|--:|")
    print(row("`parlour train`", ours(Release(sys.argv[1]), most_seconds)), flush=True)
    print(row("MaskablePPO", maskable_ppo(most_seconds)))


if __name__ == "__main__":
    main()
