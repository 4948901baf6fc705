from collections.abc import Sequence
from typing import Any, Self, Unpack

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._worlds import Observation, Options, Records, Scenario, Worlds, observation_of, seed_for

Array = NDArray[Any]


class VectorBandEnv(VectorEnv[Observation, Array, Array]):
    """Many `BandEnv`s that step together. A world whose episode has ended is reset by the next step."""

    def __init__(
        self,
        scenario: Scenario = "ambush",
        num_envs: int = 1,
        *,
        band: str | None = None,
        processes: int = 1,
        **options: Unpack[Options],
    ) -> None:
        # Gymnasium closes an environment when it is collected, even one that failed to open.
        self.closed = True
        self._worlds = Worlds(scenario, num_envs, [0 if band is None else band], processes, **options)
        self.closed = False
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = self._worlds.count
        self.actions = self._worlds.actions
        self.features = self._worlds.features
        self.single_observation_space = self._worlds.observation_space()
        self.single_action_space = self._worlds.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._has_ended = np.zeros(self.num_envs, np.bool_)

    @property
    def pids(self) -> list[int]:
        """Of the `steppe` processes."""
        return [process.pid for process in self._worlds.processes]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """One seed stands for it and those that follow. The only option is Gymnasium's `reset_mask`."""
        if seed is None:
            seeds: list[int | None] = [None] * self.num_envs
        elif isinstance(seed, Sequence | np.ndarray):
            seeds = list(seed)
        else:
            seeds = [seed_for(seed, self.np_random) + world for world in range(self.num_envs)]
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        if len(seeds) != self.num_envs or len(chosen) != self.num_envs:
            raise ValueError(f"A list of seeds, or a reset_mask, needs one for each of the {self.num_envs} worlds.")
        if seeds[0] is not None:
            super().reset(seed=seed_for(seeds[0], self.np_random))
        drawn = [seed_for(one, self.np_random) if resets else None for one, resets in zip(seeds, chosen, strict=True)]
        return self._observe(self._worlds.reset(drawn)[:, 0])

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        codes = self._worlds.codes_of(actions, (self.num_envs, self._worlds.slots))
        seeds = None
        if self._has_ended.any():
            seeds = [seed_for(None, self.np_random) if has_ended else None for has_ended in self._has_ended]
        records = self._worlds.step(codes, seeds)[:, 0]
        observation, info = self._observe(records)
        return observation, records["reward"].copy(), records["terminated"] == 1, records["truncated"] == 1, info

    def save(self, world: int) -> bytes:
        return self._worlds.save(world)

    def restore(self, world: int, saved: bytes) -> tuple[Observation, dict[str, Any]]:
        """Returns the observations of all the worlds."""
        return self._observe(self._worlds.restore(world, saved)[:, 0])

    def hash(self, world: int) -> str:
        return self._worlds.hash(world)

    def close_extras(self, **_: Any) -> None:
        self._worlds.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _observe(self, records: Records) -> tuple[Observation, dict[str, Any]]:
        self._has_ended = (records["terminated"] | records["truncated"]) == 1
        info = {
            "tick": records["tick"].astype(np.int64),
            "won": records["won"] == 1,
            "ignored": records["ignored"].astype(np.int64),
            "member_ids": records["memberIds"].astype(np.int64),
            "creature_ids": records["creatureIds"].astype(np.int64),
        }
        # Gymnasium's way to say that every world has that key.
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return {name: array.copy() for name, array in observation_of(records).items()}, info


def vector(
    scenario: Scenario, num_envs: int, *, band: str | None = None, processes: int = 1, **options: Unpack[Options]
) -> VectorBandEnv:
    """So many worlds of a scenario, shared out over `processes`, each of which uses one core."""
    return VectorBandEnv(scenario, num_envs, band=band, processes=processes, **options)
