"""Measures the environments on `ambush`, with steps of 15 ticks, and prints one JSON value.

python benchmark.py [--steps 6000] [--worlds 16]
"""

import argparse
import json
import os
import statistics
import subprocess
import time
from typing import Any

import numpy as np

from steppe.envs import BandEnv, VectorBandEnv, vector


def megabytes_of(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def steps_a_second(env: BandEnv | VectorBandEnv, steps: int, is_random: bool) -> float:
    """Resets at the ends of episodes are included."""
    worlds = env.num_envs if isinstance(env, VectorBandEnv) else 1
    shape = (max(1, steps // worlds), *(env.action_space.shape or ()))
    actions = np.random.default_rng(0).integers(len(env.actions) if is_random else 1, size=shape)
    env.reset(seed=0)
    began = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if worlds == 1 and (terminated or truncated):
            env.reset()
    return len(actions) * worlds / (time.perf_counter() - began)


def rates_of(env: BandEnv | VectorBandEnv, steps: int) -> dict[str, float]:
    """The first round warms the process up. Random orders stampede the herd, and no orders leave it calm."""
    rounds = {"warmUp": True, "random": True, "idle": False}
    return {name: steps_a_second(env, steps, is_random) for name, is_random in rounds.items()}


def milliseconds_of(call: Any, times: int) -> float:
    spent = []
    for _ in range(times):
        began = time.perf_counter()
        call()
        spent.append(time.perf_counter() - began)
    return 1000 * statistics.median(spent)


def measure(steps: int, worlds: int) -> dict[str, Any]:
    began = time.perf_counter()
    with BandEnv("ambush") as env:
        start, single = time.perf_counter() - began, rates_of(env, steps)
        saved = env.save()
        calls = {"reset": env.reset, "save": env.save, "restore": lambda: env.restore(saved)}
        times = {f"{name}Ms": milliseconds_of(call, 1 + steps // 100) for name, call in calls.items()}
        first, members = megabytes_of(env.pid), len(env.action_space.sample())
    with vector("ambush", worlds) as many:
        together = rates_of(many, steps)
        further = (megabytes_of(many.pids[0]) - first) / (worlds - 1)
    sizes = {"firstWorldMb": first, "furtherWorldMb": further, "savedBytes": len(saved)}
    return (
        {"worlds": worlds, "members": members, "startSeconds": start, "single": single, "vector": together}
        | times
        | sizes
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=6000, help="in each round")
    parser.add_argument("--worlds", type=int, default=16, help="in the vector environment, at least 2")
    options = parser.parse_args()
    # Python and the process that it starts then share one core.
    can_pin = hasattr(os, "sched_setaffinity")
    if can_pin:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(json.dumps({"isOneCore": can_pin, **measure(options.steps, max(2, options.worlds))}))
