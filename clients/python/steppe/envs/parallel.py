from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

import numpy as np
from gymnasium import spaces

from ._worlds import Observation, Options, Records, Scenario, Worlds, info_of, observation_of, seed_for

if TYPE_CHECKING:
    ParallelEnv = object
else:
    # PettingZoo is not needed, but its wrappers ask for its base class.
    try:
        from pettingzoo import ParallelEnv
    except ImportError:
        ParallelEnv = object

Infos = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class _Agent:
    band: int
    """A place among the played bands."""
    slot: int | None = None
    """None for a whole band."""
    id: int = 0


class ParallelBandEnv(ParallelEnv):
    """Several agents in one world, with PettingZoo's parallel API. Each is a band, or each is a member of one."""

    def __init__(
        self,
        scenario: Scenario = "friends",
        *,
        agents: Literal["bands", "members"] = "bands",
        bands: Sequence[str] | None = None,
        **options: Unpack[Options],
    ) -> None:
        if agents not in ("bands", "members"):
            raise ValueError(f"agents is 'bands' or 'members', not {agents!r}.")
        self._worlds = worlds = Worlds(scenario, 1, bands, **options)
        self._agents: dict[str, _Agent] = {}
        for place, band in enumerate(worlds.bands):
            if agents == "bands":
                self._agents[band["name"]] = _Agent(place)
            for slot, member in enumerate(band["members"] if agents == "members" else []):
                self._agents[f"{band['name']}/{member['name'] or member['id']}"] = _Agent(place, slot, member["id"])
        self._random = np.random.default_rng()
        self.metadata = {"name": "steppe_v0", "render_modes": [], "is_parallelizable": True}
        self.render_mode = None
        self.actions = worlds.actions
        self.features = worlds.features
        self.possible_agents = list(self._agents)
        self.agents: list[str] = []
        both = {name: self._make_spaces(agent) for name, agent in self._agents.items()}
        self.observation_spaces = {name: observed for name, (observed, _) in both.items()}
        self.action_spaces = {name: acted for name, (_, acted) in both.items()}

    @property
    def unwrapped(self) -> Self:
        return self

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Options are ignored."""
        if seed is not None:
            self._random = np.random.default_rng(seed_for(seed, self._random))
        return self._begin(self._worlds.reset([seed_for(seed, self._random)]))

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is left out carries on. An action for one that has finished is ignored."""
        records = self._worlds.step(self._codes_of(actions))
        own = {name: records[0, self._agents[name].band, ...] for name in self.agents}
        terminated = {name: self._is_terminated(name, record) for name, record in own.items()}
        truncated = {name: bool(record["truncated"]) and not terminated[name] for name, record in own.items()}
        self.agents = [name for name in own if not terminated[name] and not truncated[name]]
        return (
            {name: self._observe(name, record) for name, record in own.items()},
            {name: float(record["reward"]) for name, record in own.items()},
            terminated,
            truncated,
            {name: info_of(record) for name, record in own.items()},
        )

    def save(self) -> bytes:
        return self._worlds.save(0)

    def restore(self, saved: bytes) -> tuple[dict[str, Observation], Infos]:
        """`agents` becomes those that had not finished when it was saved."""
        return self._begin(self._worlds.restore(0, saved))

    def hash(self) -> str:
        return self._worlds.hash(0)

    def render(self) -> None:
        """There is no render mode."""

    def close(self) -> None:
        self._worlds.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _make_spaces(self, agent: _Agent) -> tuple[spaces.Dict, spaces.Space[Any]]:
        if agent.slot is None:
            return self._worlds.observation_space(), self._worlds.action_space()
        own_row = spaces.Box(-1, 1, (len(self.features["members"]),), np.float32)
        observed = self._worlds.observation_space(own=own_row, action_mask=spaces.MultiBinary(len(self.actions)))
        return observed, spaces.Discrete(len(self.actions))

    def _codes_of(self, actions: Mapping[str, Any]) -> bytes:
        if not isinstance(actions, Mapping):
            raise ValueError("Give the actions as a dict, by agent.")
        slots = self._worlds.slots
        codes = bytearray(len(self._worlds.bands) * slots)
        for name, action in actions.items():
            if name not in self._agents:
                raise ValueError(f"There is no agent {name!r}. There are: {', '.join(self.possible_agents)}.")
            if name in self.agents:
                agent = self._agents[name]
                own = self._worlds.codes_of(action, (slots,) if agent.slot is None else ())
                start = agent.band * slots + (agent.slot or 0)
                codes[start : start + len(own)] = own
        return bytes(codes)

    def _begin(self, records: Records) -> tuple[dict[str, Observation], Infos]:
        own = {name: records[0, agent.band, ...] for name, agent in self._agents.items()}
        self.agents = [name for name in own if not self._is_terminated(name, own[name]) and not own[name]["truncated"]]
        observations = {name: self._observe(name, own[name]) for name in self.agents}
        return observations, {name: info_of(own[name]) for name in self.agents}

    def _is_terminated(self, name: str, record: Records) -> bool:
        agent = self._agents[name]
        return bool(record["terminated"] or (agent.slot is not None and record["memberIds"][agent.slot] != agent.id))

    def _observe(self, name: str, record: Records) -> Observation:
        slot = self._agents[name].slot
        if slot is None:
            return observation_of(record)
        return {**observation_of(record), "own": record["members"][slot], "action_mask": record["mask"][slot]}


def parallel_env(
    scenario: Scenario = "friends",
    *,
    agents: Literal["bands", "members"] = "bands",
    bands: Sequence[str] | None = None,
    **options: Unpack[Options],
) -> ParallelBandEnv:
    """`bands` are those that are played, by default all. The others get no orders."""
    return ParallelBandEnv(scenario, agents=agents, bands=bands, **options)
