"""A way to call the audited function, and the answer that it gives for a board."""

from __future__ import annotations

import inspect
import math
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .grids import CONTAINERS, GridFinder, attributes_of
from .program import Program
from .recipes import Call, MadeUp, Making, Recipe
from .watching import collections_in


class Target:
    """The audited function, as something to call with all its arguments. That of a method has `self` first."""

    def __init__(self, program: Program) -> None:
        self.name = program.request.name
        owner_name, _, member_name = self.name.rpartition(".")
        owner: Any = getattr(program.module, owner_name) if owner_name else program.module
        member = inspect.getattr_static(owner, member_name, None)
        # The class whose object it needs, if it does.
        self.owner: Any = None
        self.is_class_method = isinstance(member, classmethod)
        self.function: Callable[..., Any]
        if not isinstance(owner, type) or isinstance(member, (staticmethod, classmethod)):
            self.function = getattr(owner, member_name)
        elif callable(member):
            self.owner = owner
            self.function = member
        else:
            self.owner = owner
            self.function = lambda self: getattr(self, member_name)
        inner = member.fget if isinstance(member, property) else self.function
        self.code: types.CodeType | None = getattr(inspect.unwrap(inner or self.function), "__code__", None)


class Way:
    def __init__(self, program: Program, call: Call, description: str, caller: str = "") -> None:
        self.program = program
        self.call = call
        self.description = description
        # The function that the program called it from, if that was seen.
        self.caller = caller
        self.finder = GridFinder(program.request.samples[0])
        # Closed sets and frontiers that outlive a call. Each call must find them empty.
        self.lasting: list[Any] = []
        # What the watched program was told, each with the form and the grid of its board.
        self.answers_seen: list[tuple[Recipe, str, float]] = []
        # Where a move generator leaves the successors that it does not return.
        self.place: tuple[Any, ...] | None = None

    def made_up(self) -> list[MadeUp]:
        recipes = dict.fromkeys(self.call.walk())
        return [recipe for recipe in recipes if isinstance(recipe, MadeUp) and len(recipe.values) > 1]

    def run(self, making: Making) -> Any:
        for collection in self.lasting:
            collection.clear()
        return making.value_of(self.call)

    def answer(self, making: Making) -> str:
        result = self.run(making)
        if self.program.request.role == "heuristic":
            return as_number(result)
        if self.place is None:
            return " ".join(sorted(self.boards_in(result)))
        use_up(result)
        boards = self.boards_in(dict(self.places(making)).get(self.place))
        return " ".join(sorted(set(boards) - {making.board}))

    def boards_in(self, successors: Any) -> list[str]:
        boards = []
        for successor in successors.items() if isinstance(successors, dict) else successors or ():
            text = self.finder.text_of(successor)
            if text is not None:
                boards.append(text)
            elif successor is not None:
                raise TypeError(f"there is no board in the successor {successor!r:.60}")
        return boards

    def places(self, making: Making) -> Iterator[tuple[tuple[Any, ...], Any]]:
        """Each collection that a call could add to, with a key that finds it again in another call."""
        for index, recipe in enumerate(self.call.parts):
            yield from collections_below((index,), making.value_of(recipe), 2)
        for index, collection in enumerate(self.lasting):
            yield ("lasting", index), collection

    def find_lasting(self, boards: Sequence[str]) -> None:
        """Adds the collections that grow at each of some calls, though no call makes them anew."""
        namespaces = [vars(module) for module in self.program.modules]
        given = [Making(boards[0]).value_of(recipe) for recipe in self.call.parts if not recipe.uses_board]
        given += getattr(self.call.function, "__defaults__", None) or ()
        candidates = collections_in([*namespaces, {str(index): value for index, value in enumerate(given)}])
        use_up(Making(boards[0]).value_of(self.call))
        sizes = [len(each) for each in candidates]
        for board in boards[1:]:
            use_up(Making(board).value_of(self.call))
        for collection, size in zip(candidates, sizes):
            if len(collection) > size and not any(collection is each for each in self.lasting):
                self.lasting.append(collection)


def collections_below(key: tuple[Any, ...], value: Any, depth: int) -> Iterator[tuple[tuple[Any, ...], Any]]:
    if isinstance(value, CONTAINERS):
        yield key, value
    elif depth > 0:
        for name, part in attributes_of(value).items():
            yield from collections_below((*key, name), part, depth - 1)


def use_up(result: Any) -> None:
    """A generator does nothing until it is asked for its values."""
    if isinstance(result, types.GeneratorType):
        for _ in result:
            pass


def as_number(result: Any) -> str:
    if not hasattr(result, "__float__") or math.isnan(result):
        raise ValueError(f"the function returned {result!r:.60}, which is no number")
    return str(float(result))


def description_of(name: str, parameters: Sequence[str], arguments: Sequence[Recipe]) -> str:
    forms = [argument.description for argument in arguments if argument.uses_board]
    return f"{name}({', '.join(parameters)}), with {forms[0] if forms else 'no board'}"
