"""Running a program on a small board, and noting what reads the board and what each function is given."""

from __future__ import annotations

import inspect
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .grids import CONTAINERS, attributes_of
from .program import Enough, Program
from .recipes import After, Call, Empty, MadeUp, Reading, Recipe
from .request import Request
from .tape import SCALARS, Tape
from .workplace import Workplace

# These count from when the input is opened. Counts end the watch, and not a clock, so that every watch sees the same.
CALLS_TAPED = 400
CALLS_WATCHED = 150_000
MOST_SIGHTINGS = 60
MOST_VALUES = 8


@dataclass
class Argument:
    """What a parameter was given in one call."""

    name: str
    value: Any
    recipe: Recipe | None
    signature: Any = None
    # Its grid at the time, if it has one.
    text: str | None = None


@dataclass
class History:
    """Some of the different values that a parameter has had, by a fingerprint of each."""

    values: dict[Any, Any] = field(default_factory=dict)
    has_been_empty: bool = False

    @property
    def varies(self) -> bool:
        return len(self.values) > 1


class Observed(MadeUp):
    """An argument that the tape cannot make. Its other values are known only once the watch has ended."""

    def __init__(self, argument: Argument, history: History) -> None:
        super().__init__(argument.name, [argument.value])
        self.history = history

    def settle(self, role: str) -> None:
        """A move generator may leave out the boards in a collection, or its parent. A heuristic may heed neither."""
        first = self.values[0]
        others = [value for value in self.history.values.values() if value is not first]
        if isinstance(first, CONTAINERS) or hasattr(first, "qsize"):
            if self.history.varies or self.history.has_been_empty:
                self.values = [Empty(first), first, *others] if role == "heuristic" else [Empty(first)]
        elif first is not None or role == "heuristic":
            self.values = [first, *others]


@dataclass
class Frame:
    """A call of the student's that has not yet returned."""

    code: types.CodeType
    function: Callable[..., Any] | None
    arguments: list[Argument]
    # The fingerprint of its first argument at the start.
    subject_before: Any
    # How many values the tape knew at the start.
    values_before: int
    reads_input: bool = False


@dataclass
class Sightings:
    """The first calls of one function."""

    calls: list[list[Argument]] = field(default_factory=list)
    caller: str = ""
    depth: int = 0
    results: set[type[Any]] = field(default_factory=set)
    # The arguments and the result of each call that has returned.
    answers: list[tuple[list[Argument], Any]] = field(default_factory=list)


def fingerprint(value: Any, depth: int = 3) -> Any:
    """It differs when the value has changed, unless the change is deep in a large one."""
    if isinstance(value, (str, *SCALARS)):
        return value
    if hasattr(value, "tobytes"):
        return value.tobytes()
    if depth == 0:
        return None
    if isinstance(value, (list, tuple)):
        return len(value), *(fingerprint(part, depth - 1) for part in value[:20])
    if isinstance(value, CONTAINERS):
        return len(value)
    parts = [fingerprint(part, depth - 1) for part in attributes_of(value).values()]
    return tuple(parts) or id(value)


def function_of(frame: types.FrameType, first: Any) -> Callable[..., Any] | None:
    """A frame holds only its function's code, so the function is looked for by its name."""
    name = frame.f_code.co_name
    classes = [*type(first).__mro__, *(value for value in frame.f_globals.values() if isinstance(value, type))]
    for found in [frame.f_globals.get(name), *(vars(each).get(name) for each in classes)]:
        function = getattr(found, "__func__", found)
        if getattr(function, "__code__", None) is frame.f_code:
            return function if callable(function) else None
    return None


class Watch:
    """`is_audited` is asked about the name of each function. Those that it accepts have their calls noted."""

    def __init__(self, request: Request, workplace: Workplace, board: str, is_audited: Callable[[str], bool]) -> None:
        self.workplace = workplace
        self.is_audited = is_audited
        self.tape = Tape(request, board)
        self.program = Program(request, workplace, is_main=True)
        self.sightings: dict[types.CodeType, Sightings] = {}
        self.histories: dict[tuple[types.CodeType, str], History] = {}
        self.observed: list[Observed] = []
        self.stack: list[tuple[types.FrameType, Frame]] = []
        self.generators: set[types.FrameType] = set()
        self.is_own: dict[types.CodeType, bool] = {}
        self.has_read = False
        self.calls = 0
        self.most_calls = CALLS_WATCHED
        self.most_sightings: int | None = MOST_SIGHTINGS
        # The sizes of the global collections when an audited function was first called.
        self.sizes: dict[int, int] | None = None

    def run(self, input_text: str) -> None:
        self.workplace.on_input_opened = self.note_reading
        try:
            self.program.run(input_text, self.note)
        finally:
            self.workplace.on_input_opened = lambda: None
        for observed in self.observed:
            observed.settle(self.program.request.role)

    def note_reading(self) -> None:
        self.has_read = True
        for _, frame in self.stack:
            frame.reads_input = True

    def note(self, frame: types.FrameType, event: str, result: Any) -> None:
        if event == "call" and self.is_students(frame):
            if self.has_read:
                self.calls += 1
            if self.calls > self.most_calls:
                raise Enough
            self.enter(frame)
        elif event == "return" and self.stack and self.stack[-1][0] is frame:
            self.leave(self.stack.pop()[1], result)

    def is_students(self, frame: types.FrameType) -> bool:
        code = frame.f_code
        if code not in self.is_own:
            is_function = bool(code.co_flags & inspect.CO_NEWLOCALS) and not code.co_name.startswith("<")
            # The constructor of a dataclass is in no file.
            is_generated = code.co_name == "__init__" and code.co_filename == "<string>"
            self.is_own[code] = is_function and (is_generated or self.workplace.owns(code.co_filename))
        return self.is_own[code]

    def enter(self, frame: types.FrameType) -> None:
        code = frame.f_code
        is_taped = self.calls <= CALLS_TAPED and (self.has_read or len(self.stack) < 4)
        sightings = self.sightings.get(code)
        is_wanted = self.has_read and self.is_audited(code.co_name)
        is_sighted = is_wanted and (sightings is None or len(sightings.calls) < MOST_SIGHTINGS)
        is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        if not (is_taped or is_sighted) or frame in self.generators:
            return
        if is_generator:
            self.generators.add(frame)

        variables = frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        is_constructor = code.co_name == "__init__"
        arguments = []
        for name in names:
            value = variables.get(name)
            is_unborn = is_constructor and name == names[0]
            arguments.append(Argument(name, value, None if is_unborn else self.tape.recipe_of(value)))
            history = self.histories.setdefault((code, name), History())
            if len(history.values) < MOST_VALUES and not is_unborn:
                history.values.setdefault(fingerprint(value, 5), value)
                history.has_been_empty |= isinstance(value, CONTAINERS) and not value
        if is_sighted:
            self.note_sighting(frame, arguments)
        first = arguments[0].value if arguments else None
        function = type(first) if is_constructor else function_of(frame, first)
        if is_generator or not is_taped:
            function = None
        before = fingerprint(first) if function else None
        self.stack.append((frame, Frame(code, function, arguments, before, len(self.tape.known))))

    def note_sighting(self, frame: types.FrameType, arguments: list[Argument]) -> None:
        if self.sizes is None:
            self.sizes = sizes_of_collections([frame.f_globals, vars(self.program.module)])
        caller = frame.f_back
        while caller is not None and caller.f_code.co_name.startswith("<") and caller.f_code.co_name != "<module>":
            caller = caller.f_back
        first = Sightings(caller=caller.f_code.co_name if caller else "", depth=len(self.stack))
        sightings = self.sightings.setdefault(frame.f_code, first)
        for argument in arguments:
            argument.signature = self.tape.finder.signature(argument.value)
            argument.text = self.tape.finder.text_of(argument.value)
        sightings.calls.append(arguments)
        if len(sightings.calls) == self.most_sightings:
            raise Enough

    def recipe_for(self, code: types.CodeType, argument: Argument) -> Recipe:
        if argument.recipe is not None:
            return argument.recipe
        self.observed.append(Observed(argument, self.histories[code, argument.name]))
        return self.observed[-1]

    def leave(self, frame: Frame, result: Any) -> None:
        code = frame.code
        if code in self.sightings:
            self.sightings[code].results.add(type(result))
            self.sightings[code].answers.append((frame.arguments, result))
        if frame.function is None or code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
            return
        is_constructor = isinstance(frame.function, type)
        arguments = frame.arguments[1:] if is_constructor else frame.arguments
        sources = [each.recipe for each in arguments if each.recipe is not None and each.recipe.uses_board]
        if not (is_constructor or frame.reads_input or sources):
            return

        name = frame.function.__name__
        source = f" of {sources[0].description}" if sources else ""
        description = f"a {name}{source}" if is_constructor else f"what {name} returns"
        recipes = [self.recipe_for(code, each) for each in arguments]
        keywords = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
        call: Recipe = Call(description, frame.function, recipes, keywords)
        if frame.reads_input:
            call = Reading(call, self.program.request, self.workplace)
        subject = frame.arguments[0] if frame.arguments else None
        if is_constructor and subject is not None:
            self.tape.add(subject.value, call)
            return
        if subject is not None and subject.recipe is not None and fingerprint(subject.value) != frame.subject_before:
            self.tape.add(subject.value, After(subject.recipe, call, f"{subject.recipe.description} after {name}"))
        # A value that was only handed back keeps the recipe that it has.
        if not self.tape.is_among_first(result, frame.values_before):
            self.tape.add(result, call, [each.value for each in arguments if each.recipe in sources])

    def changed_collections(self) -> list[Any]:
        """The global ones that the search has used, such as its closed set."""
        namespaces = [vars(module) for module in self.program.modules]
        before = self.sizes or {}
        return [each for each in collections_in(namespaces) if before.get(id(each), len(each)) != len(each)]


def collections_in(namespaces: list[dict[str, Any]]) -> list[Any]:
    """Those that are variables there, or attributes of such variables."""
    found = []
    for namespace in namespaces:
        for name, value in list(namespace.items()):
            if name.startswith("__") or isinstance(value, types.ModuleType):
                continue
            attributes = vars(value) if isinstance(value, type) else attributes_of(value)
            inner = [part for key, part in attributes.items() if not key.startswith("__")]
            found += [each for each in (value, *inner) if isinstance(each, CONTAINERS)]
    return found


def sizes_of_collections(namespaces: list[dict[str, Any]]) -> dict[int, int]:
    return {id(each): len(each) for each in collections_in(namespaces)}
