"""Environments to train bots in. docs/training.md describes their observations, actions and rewards."""

import gymnasium

from .band_env import BandEnv
from .parallel import ParallelBandEnv, parallel_env
from .vector_env import VectorBandEnv, vector

__all__ = ["BandEnv", "ParallelBandEnv", "VectorBandEnv", "parallel_env", "vector"]

gymnasium.register("steppe/Band-v0", "steppe.envs:BandEnv", vector_entry_point="steppe.envs:VectorBandEnv")
