"""The bridge's conversation with `hrd`, which runs it with a task and a request in JSON as its two arguments.

- `edition`, `find` and `suggest` each read one line, and answer with one object of JSON. It has either a `refusal`, or
  the `edition` of the file, the verified `call` in words, or the function to audit for each role.
- `answer` reads a board on each line, and writes the function's answer on each line.
"""

from __future__ import annotations

import json
import os
import sys
import time
import traceback
from pathlib import Path
from typing import NoReturn, TextIO

from .fitting import Fitting, verified_way
from .recipes import Making
from .request import Refusal, Request
from .survey import edition_of, functions_to_audit
from .workplace import Workplace

SECONDS_BETWEEN_FLUSHES = 0.05


def reply_to(task: str, request: Request, workplace: Workplace) -> dict[str, str]:
    try:
        if task == "edition":
            return {"edition": edition_of(request, workplace)}
        if task == "suggest":
            return functions_to_audit(request, workplace)
        return {"call": verified_way(request, workplace).description}
    except Refusal as refusal:
        return {"refusal": str(refusal)}


def answer(request: Request, workplace: Workplace, boards: TextIO, out: TextIO) -> None:
    """A way cannot be handed from one process to another, so it is found again."""
    way = Fitting(request, workplace, request.watched[0]).best_fit().way
    flushed = time.monotonic()
    for line in boards:
        board = line.rstrip("\n")
        try:
            out.write(way.answer(Making(board)) + "\n")
        except (Exception, SystemExit) as error:
            raise Refusal(f"{request.name} fails on the board {board}:\n{workplace.traceback_of(error)}") from None
        # If the time runs out, only the answers that were sent count.
        if time.monotonic() > flushed + SECONDS_BETWEEN_FLUSHES:
            out.flush()
            flushed = time.monotonic()


def take_streams() -> tuple[TextIO, TextIO, TextIO]:
    """Keeps the three standard streams for the bridge, so that the student's code may read and print freely."""
    boards = os.fdopen(os.dup(0), encoding="utf-8")
    out = os.fdopen(os.dup(1), "w", encoding="utf-8")
    errors = os.fdopen(os.dup(2), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    return boards, out, errors


def main() -> NoReturn:
    task = sys.argv[1]
    request = Request(**json.loads(sys.argv[2]))
    boards, out, errors = take_streams()
    status = 0
    try:
        workplace = Workplace(Path(request.file))
        if task == "answer":
            answer(request, workplace, boards, out)
        else:
            boards.readline()
            print(json.dumps(reply_to(task, request, workplace)), file=out)
    except Refusal as refusal:
        print(refusal, file=errors)
        status = 1
    except BaseException:  # Python would print it to the stream that was taken.
        traceback.print_exc(file=errors)
        status = 1
    out.flush()
    errors.flush()
    # A thread that the student's code started must not keep the process alive.
    os._exit(status)
