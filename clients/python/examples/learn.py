"""Learns the ambush with the cross-entropy method, and compares the result with random play on unseen seeds.

python learn.py [--generations 15] [--seed 0] [--games 48]
"""

import argparse
import time
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steppe.envs import VectorBandEnv, vector

Array = NDArray[Any]
Policy = Callable[[dict[str, Array]], Array]

POPULATION, ELITES = 96, 10
TRAINING_STEPS = 120
LEARNING_RATE, EXPLORATION = 0.5, 0.03
# Training draws its worlds' seeds from above this, and the test takes those below.
HELD_OUT = 1000
RANGES = (30, 100)  # feet
SITUATIONS = list(product(("upright", "sneaking"), ("in the open", "in cover"), ("close", "near", "far or unseen")))


def figure(env: VectorBandEnv, observation: dict[str, Array], name: str) -> Array:
    """By world and member."""
    return observation["members"][..., env.features["members"].index(name)]


def foe_range(env: VectorBandEnv, observation: dict[str, Array]) -> Array:
    return 300 * np.where(figure(env, observation, "foe") > 0, figure(env, observation, "foe-distance"), 1)


def situations(env: VectorBandEnv, observation: dict[str, Array]) -> Array:
    """Each member's place in SITUATIONS."""
    stance = 2 * figure(env, observation, "sneaking") + figure(env, observation, "concealed")
    return 3 * stance.astype(int) + np.digitize(foe_range(env, observation), RANGES)


def try_tables(env: VectorBandEnv, tables: Array, seed: int) -> tuple[Array, Array, Array]:
    """Plays one table of actions in each world, on the seeds from `seed`.

    Returns their fitness, who won, and the situations that each met.
    """
    observation, _ = env.reset(seed=seed)
    worlds = np.arange(env.num_envs)[:, None]
    met = np.zeros(tables.shape, bool)
    score, hurt, closest = np.zeros(env.num_envs), np.zeros(env.num_envs), np.full(env.num_envs, 300.0)
    playing = np.ones(env.num_envs, bool)
    for _ in range(TRAINING_STEPS):
        now = situations(env, observation)
        met[worlds[playing], now[playing]] = True
        observation, reward, terminated, truncated, _ = env.step(tables[worlds, now])
        score += reward * playing
        wounds = figure(env, observation, "foe") * (1 - figure(env, observation, "foe-health"))
        hurt = np.maximum(hurt, wounds.max(axis=1) * playing)
        closest = np.where(playing, np.minimum(closest, foe_range(env, observation).min(axis=1)), closest)
        playing &= ~(terminated | truncated)
    # A kill is too rare to learn from at first, so wounding a horse and getting close to one count too.
    return 2 * score + hurt + (1 - closest / 300), score > 0, met


def train(generations: int, random: np.random.Generator) -> Array:
    """Returns an action for each situation, which every member goes by."""
    with vector("ambush", POPULATION) as env:
        choices = env.actions.index("attack-0")
        chances = np.full((len(SITUATIONS), choices), 1 / choices)
        for generation in range(generations):
            explored = (1 - EXPLORATION) * chances + EXPLORATION / choices
            tables = np.stack([random.choice(choices, POPULATION, p=row) for row in explored], axis=1)
            fitness, won, met = try_tables(env, tables, int(random.integers(HELD_OUT, 2**31)))
            elites = np.argsort(-fitness, kind="stable")[:ELITES]
            # An elite votes only on the situations that it was in.
            votes = (np.eye(choices)[tables[elites]] * met[elites, :, None]).sum(axis=0) / ELITES
            chances += LEARNING_RATE * (votes - votes.sum(axis=1, keepdims=True) * chances)
            print(f"generation {generation + 1}: fitness {fitness.mean():.2f}, {won.mean():.0%} won", flush=True)
    return chances.argmax(axis=1)


def count_wins(env: VectorBandEnv, policy: Policy) -> int:
    """One whole episode in each world, on the seeds from 0."""
    observation, _ = env.reset(seed=0)
    playing, wins = np.ones(env.num_envs, bool), 0
    while playing.any():
        observation, _, terminated, truncated, info = env.step(policy(observation))
        wins += int((info["won"] & playing).sum())
        playing &= ~(terminated | truncated)
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=48, help="held-out seeds to test on")
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    began = time.monotonic()
    table = train(options.generations, random)
    print(
        f"Trained for {options.generations * POPULATION * TRAINING_STEPS:,} steps in {time.monotonic() - began:.0f} s."
    )
    with vector("ambush", min(options.games, HELD_OUT)) as env:
        for situation, code in zip(SITUATIONS, table, strict=True):
            print(f"  {', '.join(situation)}: {env.actions[code]}")
        learned = count_wins(env, lambda observation: table[situations(env, observation)])
        by_chance = count_wins(env, lambda seen: (random.random(seen["mask"].shape) * seen["mask"]).argmax(axis=-1))
        print(f"Of {env.num_envs} held-out seeds, the learned policy won {learned} and a random one {by_chance}.")


if __name__ == "__main__":
    main()
