"""A tile's creatures in the units of the wire, and the packed records that change them. See docs/protocol.md."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._tables import Table

Tile = NDArray[Any]

# In the order of the schema's `Tile`, after its index.
_COLUMNS = {
    "id": "<f8",
    "x": "<u2",
    "z": "<u2",
    "y": "<i4",
    "lift": "<u2",
    "heading": "u1",
    "species": "u1",
    "role": "u1",
    "band": "<i2",
    "action": "u1",
    "sneak": "u1",
    "alive": "u1",
    "health": "u1",
    "fatigue": "u1",
    "pace_x": "<i2",
    "pace_z": "<i2",
    "marks": "u1",
}
SLOT = np.dtype(list(_COLUMNS.items()))
_TRAITS = ("action", "health", "alive", "lift", "fatigue", "sneak", "role", "band", "species", "marks")
_NEAR_MISS, _FAR_MISS, _CLIMBED, _TURNED = 3, 7, 0x40, 0x80
_MAX_PACE = 0x7FFF


def read_tile(table: Table) -> Tile:
    tile = np.empty(len(table.vector(1, _COLUMNS["id"])), SLOT)
    for field, (name, dtype) in enumerate(_COLUMNS.items(), start=1):
        tile[name] = table.vector(field, dtype)
    return tile


def merge_tiles(first: Tile, second: Tile) -> Tile:
    both = np.concatenate((first, second))
    return both[np.argsort(both["id"])]


class DeltaReader:
    def __init__(self, records: bytes, elapsed: int) -> None:
        self._records = records
        self._elapsed = elapsed
        self._at = 0

    def apply(self, held: dict[int, Tile]) -> dict[int, Tile]:
        """Returns the tiles that the records name, as they are now."""
        tiles = {}
        while self._at < len(self._records):
            index = self._unsigned()
            tiles[index] = tile = np.delete(held[index], self._leavers())
            self._move(tile)
            self._change_traits(tile)
        return tiles

    def _byte(self) -> int:
        self._at += 1
        return self._records[self._at - 1]

    def _unsigned(self) -> int:
        value = shift = 0
        while (byte := self._byte()) >= 0x80:
            value |= (byte & 0x7F) << shift
            shift += 7
        return value | byte << shift

    def _signed(self) -> int:
        zigzag = self._unsigned()
        return (zigzag >> 1) ^ -(zigzag & 1)

    def _leavers(self) -> list[int]:
        slots, slot = [], -1
        while gap := self._unsigned():
            slot += gap
            slots.append(slot)
        return slots

    def _miss(self, code: int) -> int:
        return self._signed() if code == _FAR_MISS else code - _NEAR_MISS

    def _move(self, tile: Tile) -> None:
        mask = np.frombuffer(self._records, np.uint8, (len(tile) + 7) // 8, self._at)
        self._at += len(mask)
        movers = np.flatnonzero(np.unpackbits(mask, bitorder="little"))
        y, heading = tile["y"], tile["heading"]
        misses: dict[str, list[int]] = {"x": [], "z": []}
        for slot in movers.tolist():
            motion = self._byte()
            misses["x"].append(self._miss(motion & _FAR_MISS))
            misses["z"].append(self._miss(motion >> 3 & _FAR_MISS))
            if motion & _CLIMBED:
                y[slot] += self._signed()
            if motion & _TURNED:
                heading[slot] = self._byte()
        for axis, missed in misses.items():
            place, pace = tile[axis], tile[f"pace_{axis}"]
            # Whole-number forms of floor(v + 0.5).
            moves = (pace[movers].astype(np.int64) * self._elapsed + 2) // 4 + np.array(missed, np.int64)
            place[movers] = place[movers] + moves
            pace[:] = 0
            pace[movers] = np.clip((8 * moves + self._elapsed) // (2 * self._elapsed), -_MAX_PACE, _MAX_PACE)

    def _change_traits(self, tile: Tile) -> None:
        place = -1
        while gap := self._unsigned():
            place += gap
            value = self._signed()
            trait, slot = divmod(place, len(tile))
            if trait < len(_TRAITS):
                tile[_TRAITS[trait]][slot] = value
