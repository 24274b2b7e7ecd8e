"""What `hrd` asks for, and the answer that nothing can be audited."""

from __future__ import annotations

from dataclasses import dataclass


class Refusal(Exception):
    """Nothing can be audited, for a reason that the student can mend."""


@dataclass(frozen=True)
class Request:
    """A board is its rows, with `/` between them."""

    file: str
    name: str
    # `heuristic` or `successors`.
    role: str
    # It is None where the 2x2 must reach the exit.
    goal: str | None
    # The boards that a way is tried on. The first is a goal.
    samples: list[str]
    # Two boards near the goal, on which the program is watched.
    watched: list[str]
    seconds_to_load: float
    seconds_per_way: float

    @property
    def is_of_tiles(self) -> bool:
        return " " in self.samples[0]

    def input_text(self, board: str) -> str:
        """The input file of the course for a board."""
        boards = board if self.goal is None else f"{board}//{self.goal}"
        return boards.replace("/", "\n") + "\n"
