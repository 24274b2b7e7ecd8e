"""The ways to call a function that the program was not seen to call. They go by the names of its parameters."""

from __future__ import annotations

import argparse
import contextlib
import inspect
import itertools
import re
import typing
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .forms import STRINGS, plain_forms
from .program import Program, required_parameters, time_limit
from .recipes import Call, Empty, Given, Item, MadeUp, Making, OfBoard, Reading, Recipe
from .ways import Target, Way, description_of

MOST_CLASSES = 6

# What a parameter is for, going by its name. The first pattern that matches decides.
PARAMETER_KINDS = (
    ("goal", r"goal|target|final|^end|dest"),
    ("nothing", r"parent|prev|^last"),
    ("board", r"board|grid|matrix|config|layout|puzzle|tiles"),
    ("state", r"state|node"),
    ("collection", r"visit|explor|closed|seen|frontier|heap|stack|queue|open|succ|result|path"),
    ("arguments", r"^args$"),
    ("algorithm", r"algo|mode|method|search|strategy"),
    ("function", r"^hfn$|func|_fn$|^heuristic$"),
    ("number", r"^[fgh]($|_)|depth|cost|count|steps|moves|value|^id$"),
)


@dataclass(frozen=True)
class Guesses:
    """What to pass where a parameter's name does not settle it."""

    collection: type[Any]
    # The kind of a parameter whose name says nothing.
    unknown: str
    # Whether what is called a board or a goal is the wrapped board, or the board itself.
    is_board_wrapped: bool
    is_goal_wrapped: bool


def takes_rows(target: Target) -> bool:
    """Whether its one parameter is annotated `list[str]`, which leaves nothing to guess."""
    try:
        parameters = list(inspect.signature(target.function).parameters.values())
    except (TypeError, ValueError):
        return False
    if target.owner is not None or len(parameters) != 1:
        return False
    annotation = parameters[0].annotation
    if isinstance(annotation, str):
        return annotation.strip("'\"").replace("typing.", "").lower() == "list[str]"
    return typing.get_origin(annotation) is list and typing.get_args(annotation) == (str,)


def way_with_rows(program: Program, target: Target) -> Way:
    return Way(program, Call("", target.function, [STRINGS]), description_of(target.name, ["rows"], [STRINGS]))


def readers(program: Program) -> list[Recipe]:
    """What each function returns that opens the input file when it is given the file's name."""
    request = program.request
    workplace = program.workplace
    opened: list[bool] = []
    forms: list[Recipe] = []
    for name, function in program.own(inspect.isfunction).items():
        if len(required_parameters(function)) != 1:
            continue
        workplace.write_input(request.input_text(request.samples[0]))
        opened.clear()
        workplace.on_input_opened = lambda: opened.append(True)
        with contextlib.suppress(BaseException), time_limit(request.seconds_per_way):
            result = function(workplace.input_name)
            if opened and result is not None:
                form = Reading(
                    Call(f"what {name} returns", function, [Given(workplace.input_name)]), request, workplace
                )
                forms.append(Item(form, 0) if is_pair_of_boards(result) else form)
    workplace.on_input_opened = lambda: None
    return forms


def is_pair_of_boards(value: Any) -> bool:
    is_pair = isinstance(value, (tuple, list)) and len(value) == 2
    return is_pair and type(value[0]) is type(value[1]) and not isinstance(value[0], (int, str))


def kinds_of(parameters: Sequence[str], has_board: bool, unknown: str) -> list[str]:
    """Only one parameter gets the board, and none does if the call `has_board` already. Any other board is a goal."""
    kinds = []
    for name in parameters:
        matches = (kind for kind, pattern in PARAMETER_KINDS if re.search(pattern, name, re.IGNORECASE))
        kinds.append(next(matches, "unknown"))
    if kinds and not has_board and "board" not in kinds and "state" not in kinds:
        kinds[kinds.index("unknown") if "unknown" in kinds else 0] = "state"
    for index, kind in enumerate(kinds):
        if kind in ("board", "state"):
            kinds[index] = "goal" if has_board else kind
            has_board = True
    return [unknown if kind == "unknown" else kind for kind in kinds]


class Guessing:
    """Fills in the parameters of functions and constructors, for one form of the board and one set of guesses."""

    def __init__(self, program: Program, form: Recipe, guesses: Guesses) -> None:
        self.request = program.request
        self.form = form
        self.guesses = guesses
        self.state = form
        self.goal_form = form
        # The guesses that have mattered.
        self.used: set[Any] = set()

    def wrap(self, wrappers: Sequence[type[Any]]) -> None:
        for wrapper in wrappers:
            parameters = required_parameters(wrapper)
            kinds = ["state" if kind == "board" else kind for kind in kinds_of(parameters, False, "number")]
            arguments = self.arguments(parameters, kinds)
            self.state = Call(f"a {wrapper.__name__} of {self.state.description}", wrapper, arguments)
        if self.guesses.is_goal_wrapped:
            self.goal_form = self.state

    def arguments(self, parameters: Sequence[str], kinds: Sequence[str]) -> list[Recipe]:
        return [self.argument(name, kind) for name, kind in zip(parameters, kinds)]

    def varied(self, name: str, argument: Recipe) -> Recipe:
        """A heuristic must not heed an empty collection or a parent of None either."""
        if isinstance(argument, Empty):
            return MadeUp(name, [argument, argument.kind({(0, 0): 1, (1, 1): 1})])
        if isinstance(argument, Given) and argument.value is None:
            return MadeUp(name, [None, OfBoard(self.state, self.request.samples[1])])
        return argument

    def argument(self, name: str, kind: str) -> Recipe:
        if kind == "state":
            return self.state
        if kind == "board":
            return self.state if self.guesses.is_board_wrapped else self.form
        if kind == "goal":
            self.used.add(self.goal_form is self.form)
            if self.request.goal is not None:
                return OfBoard(self.goal_form, self.request.goal)
            # Any board with the 2x2 at the exit is a goal, so no one of them may matter.
            return MadeUp(name, [OfBoard(self.goal_form, board) for board in self.request.samples[:3]])
        if kind == "collection":
            self.used.add(self.guesses.collection)
            return Empty(self.guesses.collection())
        if kind == "number":
            return MadeUp(name, [0, 1, 2, 3])
        if kind == "function":
            return MadeUp(name, [lambda *_: 0, lambda *_: 1])
        return Given({"nothing": None, "algorithm": "astar", "arguments": argparse.Namespace(algo="astar")}[kind])


def guessed_ways(program: Program, target: Target, own_forms: Sequence[Recipe]) -> Iterator[Way]:
    """From the most usual to the least."""
    classes = [each for each in program.own(inspect.isclass).values() if required_parameters(each)]
    classes.sort(key=lambda each: not re.search("state|node", each.__name__, re.IGNORECASE))
    classes = classes[:MOST_CLASSES]
    chains: list[Sequence[type[Any]]] = [(), *((each,) for each in classes), *itertools.permutations(classes, 2)]
    choices = itertools.product((set, list, dict), ("goal", "number"), (False, True), (False, True))
    all_guesses = [Guesses(*choice) for choice in choices]
    for form, wrappers in itertools.product([*own_forms, *plain_forms(program.request)], chains):
        seen = set()
        for guesses in all_guesses:
            guessing = Guessing(program, form, guesses)
            guessing.wrap(wrappers)
            way = way_by(guessing, program, target)
            identity = (way.description, frozenset(guessing.used))
            if identity not in seen:
                seen.add(identity)
                yield way


def way_by(guessing: Guessing, program: Program, target: Target) -> Way:
    parameters = required_parameters(target.function)
    subject: list[Recipe] = []
    has_board = False
    if target.owner is not None:
        parameters = parameters[1:]
        has_board = gives_instance(guessing.state, target.owner, program)
        # A method of a class that is no board, such as a solver, needs an object of that class too.
        subject = [guessing.state if has_board else constructed(guessing, target.owner)]
    kinds = kinds_of(parameters, has_board, guessing.guesses.unknown)
    guessing.used.add(tuple(kinds))
    arguments = guessing.arguments(parameters, kinds)
    keywords = []
    if program.request.role == "heuristic":
        arguments = [guessing.varied(name, argument) for name, argument in zip(parameters, arguments)]
    else:
        # A number with a default may still choose one piece or one direction.
        for name, default in numbers_by_default(target.function):
            keywords.append(name)
            arguments.append(MadeUp(name, [default, default + 1]))
    description = description_of(target.name, parameters, arguments + subject)
    if program.is_main:
        description += ", once the main program has run"
    return Way(program, Call("", target.function, subject + arguments, keywords), description)


def numbers_by_default(function: Callable[..., Any]) -> list[tuple[str, int]]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [(each.name, each.default) for each in parameters if type(each.default) is int]


def gives_instance(form: Recipe, owner: type[Any], program: Program) -> bool:
    function: Callable[..., Any] | None = getattr(form, "function", None)
    if isinstance(function, type):
        return issubclass(function, owner)
    with contextlib.suppress(Exception):
        return isinstance(Making(program.request.samples[0]).value_of(form), owner)
    return False


def constructed(guessing: Guessing, owner: type[Any]) -> Recipe:
    parameters = required_parameters(owner)
    arguments = guessing.arguments(parameters, kinds_of(parameters, False, "number"))
    return Call(f"a {owner.__name__} of {guessing.state.description}", owner, arguments)
