"""As much of FlatBuffers as a snapshot needs. Fields are given by their place in proto/snapshot.fbs."""

from struct import unpack_from
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


class Table:
    def __init__(self, data: bytes, start: int) -> None:
        self._data = data
        self._start = start
        vtable = start - self._read("<i", start)
        self._offsets = unpack_from(f"<{self._read('<H', vtable) // 2 - 2}H", data, vtable + 4)

    @classmethod
    def at(cls, data: bytes, pointer: int) -> Self:
        return cls(data, pointer + unpack_from("<I", data, pointer)[0])

    def number(self, field: int, form: str = "<I") -> int:
        place = self._place_of(field)
        return self._read(form, place) if place else 0

    def vector(self, field: int, dtype: str) -> NDArray[Any]:
        start, length = self._extent_of(field)
        return np.frombuffer(self._data, dtype, length, start)

    def table(self, field: int) -> Self | None:
        place = self._place_of(field)
        return self.at(self._data, place) if place else None

    def tables(self, field: int) -> list[Self]:
        start, length = self._extent_of(field)
        return [self.at(self._data, start + 4 * index) for index in range(length)]

    def _read(self, form: str, place: int) -> int:
        return int(unpack_from(form, self._data, place)[0])

    def _place_of(self, field: int) -> int:
        """0 for a field that was left out."""
        offset = self._offsets[field] if field < len(self._offsets) else 0
        return offset and self._start + offset

    def _extent_of(self, field: int) -> tuple[int, int]:
        place = self._place_of(field)
        if not place:
            return 0, 0
        start = place + self._read("<I", place)
        return start + 4, self._read("<I", start)
