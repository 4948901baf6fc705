from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._worlds import Observation, Options, Scenario, Worlds, info_of, observation_of, seed_for


class BandEnv(gymnasium.Env[Observation, NDArray[np.integer[Any]]]):
    """One band in one world, by default the scenario's first. An action has a code for each member."""

    def __init__(self, scenario: Scenario = "ambush", *, band: str | None = None, **options: Unpack[Options]) -> None:
        self._worlds = Worlds(scenario, 1, [0 if band is None else band], **options)
        self.band: str = self._worlds.bands[0]["name"]
        self.actions = self._worlds.actions
        """The name of each action code."""
        self.features = self._worlds.features
        """The name of each figure, for each part of an observation."""
        self.observation_space = self._worlds.observation_space()
        self.action_space = self._worlds.action_space()

    @property
    def pid(self) -> int:
        """Of the `steppe` process."""
        return self._worlds.processes[0].pid

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Options are ignored. `info["seed"]` is the world's."""
        super().reset(seed=None if seed is None else seed_for(seed, self.np_random))
        seed = seed_for(seed, self.np_random)
        record = self._worlds.reset([seed])[0, 0, ...]
        return observation_of(record), {**info_of(record), "seed": seed}

    def step(self, action: NDArray[np.integer[Any]]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """A masked action gives no order, and is counted in `info["ignored"]`."""
        record = self._worlds.step(self._worlds.codes_of(action, (self._worlds.slots,)))[0, 0, ...]
        ends = bool(record["terminated"]), bool(record["truncated"])
        return observation_of(record), float(record["reward"]), *ends, info_of(record)

    def save(self) -> bytes:
        """The whole state of the world, which any environment of the same scenario can restore."""
        return self._worlds.save(0)

    def restore(self, saved: bytes) -> tuple[Observation, dict[str, Any]]:
        """Raises `ValueError`, and changes nothing, if the bytes are damaged or are from another scenario."""
        record = self._worlds.restore(0, saved)[0, 0, ...]
        return observation_of(record), info_of(record)

    def hash(self) -> str:
        """Of the whole state, as `/api/world` gives it."""
        return self._worlds.hash(0)

    def orders_for(self, action: NDArray[np.integer[Any]]) -> list[dict[str, Any]]:
        """The orders that an action would give now, as `Client.order` takes them."""
        return self._worlds.orders_for(0, self._worlds.codes_of(action, (self._worlds.slots,)))[0]

    def close(self) -> None:
        self._worlds.close()
