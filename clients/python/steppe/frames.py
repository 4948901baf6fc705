"""Binary frames, decoded into numpy columns."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._tables import Table
from ._tiles import SLOT, DeltaReader, Tile, merge_tiles, read_tile

Floats = NDArray[np.float64]
Codes = NDArray[np.uint8]

_TILE_FEET = 4096
_TICK, _ELAPSED, _TILES_EAST, _KEYFRAMES, _DELTAS, _ENTERED, _DENSITY, _DETAILS = range(8)


@dataclass(frozen=True, eq=False)
class Frame:
    """Every creature in view, as columns in id order. Lengths are in feet, with x east and z south."""

    tick: int
    id: NDArray[np.int64]
    x: Floats
    y: Floats
    z: Floats
    lift: Floats
    heading: Floats
    """In degrees clockwise from north."""
    species: Codes
    """This and the next four are places in the welcome's tables. A band of -1 is none."""
    role: Codes
    band: NDArray[np.int16]
    action: Codes
    sneak: Codes
    marks: Codes
    alive: NDArray[np.bool_]
    health: Floats
    fatigue: Floats
    velocity: Floats
    """A row of east and south for each, in feet a tick. Without details, this and the next two are zeros."""
    meat: Floats
    threat: NDArray[np.int64]
    """An id, or 0 if there is none or it is not told."""

    def __len__(self) -> int:
        return len(self.id)


@dataclass(frozen=True, eq=False)
class Overview:
    """Counts of the living on a grid, which come in place of a frame for a crowded view. Each is rows by columns."""

    tick: int
    origin: tuple[int, int]
    cell_size: int
    grazers: NDArray[np.uint32]
    predators: NDArray[np.uint32]
    people: NDArray[np.uint32]


def _overview_of(tick: int, density: Table) -> Overview:
    columns, rows = density.number(3, "<H"), density.number(4, "<H")
    grids = np.zeros((3, rows * columns), np.uint32)
    grids[:, density.vector(5, "<u4")] = [density.vector(field, "<u4") for field in (6, 7, 8)]
    return Overview(tick, (density.number(0), density.number(1)), density.number(2), *grids.reshape(3, rows, columns))


def _frame_of(snapshot: Table, tiles: dict[int, Tile]) -> Frame:
    slots = np.concatenate([np.empty(0, SLOT), *tiles.values()])
    sizes = np.array([len(tile) for tile in tiles.values()], np.int64)
    north, west = np.divmod(np.repeat(np.array(list(tiles), np.int64), sizes), snapshot.number(_TILES_EAST, "<H"))
    starts = dict(zip(tiles, np.cumsum(sizes) - sizes, strict=True))
    velocity, meat, threat = np.zeros((len(slots), 2)), np.zeros(len(slots)), np.zeros(len(slots), np.int64)
    for details in snapshot.tables(_DETAILS):
        index = details.number(0)
        start = starts[index]
        velocity[start : start + len(tiles[index])].T[:] = details.vector(1, "<i2"), details.vector(2, "<i2")
        meat[start + details.vector(3, "<u4")] = details.vector(4, "<u4")
        threat[start + details.vector(5, "<u4")] = details.vector(6, "<f8")
    order = np.argsort(slots["id"])
    slots = slots[order]
    return Frame(
        tick=snapshot.number(_TICK),
        id=slots["id"].astype(np.int64),
        x=west[order] * _TILE_FEET + slots["x"] / 16,
        y=slots["y"] / 4,
        z=north[order] * _TILE_FEET + slots["z"] / 16,
        lift=slots["lift"] / 4,
        heading=slots["heading"] * (360 / 256),
        alive=slots["alive"] == 1,
        health=slots["health"] / 255,
        fatigue=slots["fatigue"] / 255,
        velocity=velocity[order] / 256,
        meat=meat[order] / 100,
        threat=threat[order],
        **{name: slots[name].copy() for name in ("species", "role", "band", "action", "sneak", "marks")},
    )


class FrameDecoder:
    """Follows one connection's binary frames. It must be given every one, in order."""

    def __init__(self) -> None:
        self._tiles: dict[int, Tile] = {}

    def decode(self, data: bytes) -> Frame | Overview:
        if data[4:8] != b"STEP":
            raise ValueError("This is not a Steppe snapshot.")
        try:
            return self._apply(Table.at(data, 0))
        except KeyError as error:
            raise ValueError(f"Tile {error} has had no keyframe. Was a frame left out?") from error
        except (struct.error, IndexError, ValueError) as error:
            raise ValueError("This snapshot is damaged or cut short.") from error

    def _apply(self, snapshot: Table) -> Frame | Overview:
        if density := snapshot.table(_DENSITY):
            self._tiles = {}
            return _overview_of(snapshot.number(_TICK), density)
        tiles = DeltaReader(snapshot.vector(_DELTAS, "u1").tobytes(), snapshot.number(_ELAPSED)).apply(self._tiles)
        for table in snapshot.tables(_ENTERED):
            tiles[table.number(0)] = merge_tiles(tiles[table.number(0)], read_tile(table))
        for table in snapshot.tables(_KEYFRAMES):
            tiles[table.number(0)] = read_tile(table)
        self._tiles = tiles
        return _frame_of(snapshot, tiles)
