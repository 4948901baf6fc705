"""Some worlds of one scenario, spread over `steppe env` processes. All three kinds of environment are built on this."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._process import Process

Scenario = str | os.PathLike[str] | Mapping[str, Any]
Observation = dict[str, NDArray[Any]]
# One for each world and each played band. The process gives their layout.
Records = NDArray[Any]

OBSERVED = ("band", "creatures", "ground", "mask", "members")
# The largest that JSON carries exactly.
_SEEDS = 2**53
_STEP = b'{"do":"step"}'


class Options(TypedDict, total=False):
    ticks: int
    """In a step. By default 15, which is a second."""
    max_steps: int | None
    """By default as many as the goal's time limit, or as 10 minutes if it has none."""
    changes: Mapping[str, Any] | None
    """Keys of a scenario, such as `goal`, that take the place of its own."""
    timeout: float
    """For how many seconds to wait for the process. By default 30, and one more for each world."""
    render_mode: None


def _encode(request: Mapping[str, Any]) -> bytes:
    def plain(value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.path.abspath(value)
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, np.generic | np.ndarray):
            return value.tolist()
        raise ValueError(f"{value!r} cannot be part of a scenario or an option.")

    given = {key: value for key, value in request.items() if value is not None}
    return json.dumps(given, default=plain, allow_nan=False).encode()


def seed_for(seed: int | None, random: np.random.Generator) -> int:
    """A world's seed: the one given, as `steppe serve --seed` takes it, or else one drawn at random."""
    if seed is None:
        return int(random.integers(_SEEDS))
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"A seed is a whole number from 0, not {seed!r}.")
    return int(seed) % _SEEDS


class Worlds:
    def __init__(
        self,
        scenario: Scenario,
        count: int,
        bands: Sequence[str | int] | None,
        processes: int = 1,
        **options: Unpack[Options],
    ) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"There is no option {min(unknown)!r}. There are: {', '.join(Options.__annotations__)}.")
        if options.get("render_mode") is not None:
            raise ValueError("There is no render mode. To watch a policy, give its orders to a served world.")
        if not (isinstance(count, int | np.integer) and isinstance(processes, int) and 1 <= processes <= count):
            raise ValueError(f"Give at least one world for each process, not {count!r} for {processes!r}.")
        self.count = int(count)
        self._has_begun = False
        self._shares = [range(count * one // processes, count * (one + 1) // processes) for one in range(processes)]
        self.processes: list[Process] = []
        request = {"scenario": scenario, "bands": bands, "ticks": options.get("ticks", 15)}
        request |= {"max_steps": options.get("max_steps"), "changes": options.get("changes")}
        try:
            for share in self._shares:
                self.processes.append(Process(options.get("timeout", 30 + len(share))))
                self.processes[-1].send(_encode({**request, "worlds": len(share)}))
            self._take_description([process.receive()[0] for process in self.processes].pop())
        except BaseException:
            self.close()
            raise

    def observation_space(self, **more: spaces.Space[Any]) -> spaces.Dict:
        boxes = {name: spaces.Box(-1, 1, self._record[name].shape, np.float32) for name in OBSERVED if name != "mask"}
        return spaces.Dict({**boxes, "mask": spaces.MultiBinary(self._record["mask"].shape), **more})

    def action_space(self) -> spaces.MultiDiscrete:
        return spaces.MultiDiscrete([len(self.actions)] * self.slots)

    def codes_of(self, action: Any, shape: tuple[int, ...]) -> bytes:
        """Raises `ValueError` for an action outside its space."""
        try:
            array = np.asarray(action)
            if array.shape == shape and array.dtype.kind in "iu":
                codes = bytes(array.ravel().tolist())
                if max(codes) < len(self.actions):
                    return codes
        except ValueError:
            pass
        wanted = f"an array of shape {shape} of whole numbers" if shape else "a whole number"
        raise ValueError(
            f"The action {action!r} is outside its space: give {wanted} from 0 to {len(self.actions) - 1}."
        )

    def reset(self, seeds: Sequence[int | None]) -> Records:
        """A world whose seed is None is left as it is."""
        for process, share in zip(self.processes, self._shares, strict=True):
            process.send(_encode({"do": "reset", "seeds": seeds[share.start : share.stop]}))
        self._has_begun = True
        return self._gather()

    def step(self, codes: bytes, seeds: Sequence[int | None] | None = None) -> Records:
        """A world that has a seed is reset instead."""
        if not self._has_begun:
            raise ResetNeeded("Call reset() before step().")
        each = len(codes) // self.count
        for process, share in zip(self.processes, self._shares, strict=True):
            request = _STEP if seeds is None else _encode({"do": "step", "seeds": seeds[share.start : share.stop]})
            process.send(request, codes[share.start * each : share.stop * each])
        return self._gather()

    def save(self, world: int) -> bytes:
        return bytes(self._ask("save", world)[1])

    def restore(self, world: int, saved: bytes) -> Records:
        if not isinstance(saved, bytes | bytearray | memoryview):
            raise ValueError(f"A saved state is the bytes that save() returned, not {type(saved).__name__}.")
        self._ask("restore", world, bytes(saved))
        return self.reset([None] * self.count)

    def hash(self, world: int) -> str:
        return str(self._ask("hash", world)[0])

    def orders_for(self, world: int, codes: bytes) -> list[list[dict[str, Any]]]:
        return list(self._ask("orders", world, codes)[0])

    def close(self) -> None:
        for process in self.processes:
            process.close()

    def _take_description(self, described: dict[str, Any]) -> None:
        self.bands: list[dict[str, Any]] = described["bands"]
        self.actions: tuple[str, ...] = tuple(described["actions"])
        self.features = {name: tuple(names) for name, names in described["features"].items()}
        fields = described["layout"]["fields"]
        self._record = np.dtype(
            {
                "names": [field["name"] for field in fields],
                "formats": [np.dtype((field["type"], tuple(field["shape"]))) for field in fields],
                "offsets": [field["offset"] for field in fields],
                "itemsize": described["layout"]["bytes"],
            }
        )
        self.slots: int = self._record["mask"].shape[0]
        for warning in described["warnings"]:
            warnings.warn(warning, stacklevel=4)

    def _ask(self, verb: str, world: int, data: bytes = b"") -> tuple[Any, bytearray]:
        for process, share in zip(self.processes, self._shares, strict=True):
            if world in share:
                process.send(_encode({"do": verb, "world": world - share.start}), data)
                return process.receive()
        raise ValueError(f"There is no world {world!r}. Give one from 0 to {self.count - 1}.")

    def _gather(self) -> Records:
        data = self.processes[0].receive()[1]
        for process in self.processes[1:]:
            data += process.receive()[1]
        return np.ndarray((self.count, len(self.bands)), self._record, data)


def observation_of(record: Records) -> Observation:
    """Views of bytes that no later step writes to."""
    return {name: record[name] for name in OBSERVED}


def info_of(record: Records) -> dict[str, Any]:
    return {
        "tick": int(record["tick"]),
        "won": bool(record["won"]),
        "ignored": int(record["ignored"]),
        "member_ids": record["memberIds"].astype(np.int64),
        "creature_ids": record["creatureIds"].astype(np.int64),
    }
