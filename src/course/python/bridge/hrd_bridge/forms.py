"""The forms of a board that need none of the student's code."""

from __future__ import annotations

import io
import itertools
import re
import sys
from collections.abc import Callable
from typing import Any

from .recipes import Plain
from .request import Request

STRINGS = Plain("a list of strings", lambda board: board.split("/"))


def plain_forms(request: Request) -> list[Plain]:
    """From the most usual to the least."""

    def numbers(board: str) -> list[list[int]]:
        return [list(map(int, row.split() if request.is_of_tiles else row)) for row in board.split("/")]

    forms = []
    if re.fullmatch(r"[0-9 /]+", request.samples[0]):
        forms += [
            Plain("a list of rows of numbers", numbers),
            Plain("a flat list of numbers", lambda board: list(itertools.chain(*numbers(board)))),
            Plain("a tuple of rows of numbers", lambda board: tuple(map(tuple, numbers(board)))),
            Plain("a flat tuple of numbers", lambda board: tuple(itertools.chain(*numbers(board)))),
        ]
    if not request.is_of_tiles:
        forms += [
            Plain("a list of rows of characters", lambda board: list(map(list, board.split("/")))),
            STRINGS,
            Plain("a tuple of rows of characters", lambda board: tuple(map(tuple, board.split("/")))),
            Plain("one string", lambda board: board.replace("/", "")),
            Plain("a tuple of strings", lambda board: tuple(board.split("/"))),
            Plain("a flat list of characters", lambda board: list(board.replace("/", ""))),
            Plain("a flat tuple of characters", lambda board: tuple(board.replace("/", ""))),
        ]
    return forms


def forms_of_file(request: Request) -> list[Plain]:
    """What a program may pass on, once it has read the file itself."""
    return [
        Plain("the file's text", request.input_text),
        Plain("the file's lines", lambda board: request.input_text(board).splitlines(keepends=True)),
        Plain("the file's lines", lambda board: request.input_text(board).splitlines()),
    ]


def open_file(request: Request) -> Plain:
    return Plain("the open file", lambda board: io.StringIO(request.input_text(board)))


def array_like(model: Any, rows: Callable[[str], Any]) -> Plain:
    """A numpy array of the model's type and shape, from a list of rows."""
    numpy = sys.modules["numpy"]
    kind = model.dtype
    shape = model.shape
    return Plain(f"an array of {kind}", lambda board: numpy.array(rows(board)).astype(kind).reshape(shape))
