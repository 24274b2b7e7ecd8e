"""Finding the grid in a value, which may be a grid, a board, a state, or a tuple that holds one."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

DEEPEST = 3
# Where an object has several grids, these are its own.
BOARD_ATTRIBUTES = ("grid", "board", "state", "config", "matrix", "puzzle", "layout", "cells", "data", "tiles")
OTHER_BOARDS = re.compile("parent|prev|goal|target|child|succ")
CONTAINERS = (list, set, dict, deque)
# No grid is in a longer list.
MOST_PARTS = 8


def attributes_of(value: Any) -> dict[str, Any]:
    if hasattr(value, "__dict__"):
        return vars(value) if not isinstance(value, type) and not callable(value) else {}
    slots = getattr(type(value), "__slots__", ())
    return {name: getattr(value, name) for name in slots if hasattr(value, name)}


def shape_of(value: Any) -> Any:
    """The types of a value and of what is first in it."""
    if hasattr(value, "dtype"):
        return type(value), str(value.dtype), value.shape
    if type(value) is tuple and 0 < len(value) < 4:
        return tuple, *map(shape_of, value)
    if type(value) in (list, tuple) and value:
        return type(value), shape_of(value[0])
    return type(value)


def mark_of(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


class GridFinder:
    def __init__(self, sample: str) -> None:
        self.rows = sample.count("/") + 1
        self.columns = len(cells_of_text(sample)) // self.rows

    def own_cells(self, value: Any) -> list[str] | None:
        """The marks of a value that is itself a grid, flat or in rows."""
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, str):
            value = "".join(value.split()).replace("/", "")
        elif not isinstance(value, (list, tuple)) or not value:
            return None
        elif len(value) == self.rows and (isinstance(value[0], (list, tuple, str)) or hasattr(value[0], "tolist")):
            if not all(hasattr(row, "__len__") and len(row) == self.columns for row in value):
                return None
            value = [cell for row in value for cell in (row.tolist() if hasattr(row, "tolist") else row)]
        if len(value) != self.rows * self.columns or not isinstance(value[0], (str, int, float)):
            return None
        return list(value) if isinstance(value, str) else [mark_of(cell) for cell in value]

    def cells(self, value: Any, depth: int = 0) -> list[str] | None:
        found = self.own_cells(value)
        if found is None and depth < DEEPEST:
            for part in self.parts_of(value):
                found = self.cells(part, depth + 1)
                if found is not None:
                    break
        return found

    @staticmethod
    def parts_of(value: Any) -> Iterator[Any]:
        if isinstance(value, (list, tuple)):
            yield from value[:MOST_PARTS]
            return
        for name in BOARD_ATTRIBUTES:
            part = getattr(value, name, None)
            if part is not None:
                yield part
        for name, part in attributes_of(value).items():
            if name not in BOARD_ATTRIBUTES and not OTHER_BOARDS.search(name):
                yield part

    def text_of(self, value: Any) -> str | None:
        # Most successors are of this kind, and there are millions of them.
        rows = getattr(getattr(value, "board", value), "grid", value)
        if type(rows) is list and len(rows) == self.rows and type(rows[0]) is list and len(rows[0]) == self.columns:
            if type(rows[0][0]) is str:
                return "/".join(map("".join, rows))
        cells = self.cells(value)
        if cells is None:
            return None
        return "/".join("".join(cells[at : at + self.columns]) for at in range(0, len(cells), self.columns))

    def signature(self, value: Any) -> Any:
        """It is the same for two boards of one search, and differs for a board that is written another way."""
        cells = self.cells(value)
        return shape_of(value), None if cells is None else frozenset(cells)

    def shows(self, value: Any, board: str) -> bool | None:
        """Whether a value's grid has its empty cells where a board has them. It is None if there is no grid."""
        cells = self.cells(value)
        if cells is None:
            return None
        is_empty = [mark in (".", "0") for mark in cells_of_text(board)]
        if not any(is_empty):
            return None
        empty = cells[is_empty.index(True)]
        return [cell == empty for cell in cells] == is_empty


def cells_of_text(board: str) -> list[str]:
    return board.replace("/", " ").split() if " " in board else list(board.replace("/", ""))
