"""The bridge between `hrd audit` and a function of a student's Python file.

`hrd` runs it as `bridge.py TASK FILE NAME ROLE GOAL WAY` and writes a board on each line of its input, with `/`
between the rows. It answers with a line for each line that it reads. There are three tasks:

- `edition` reads one board in symbols, and answers with the edition of the course that the file is for.
- `find` reads some boards on one line, between `|`, of which the first is a goal. It tries every way to call the
  function on them, and answers with the number of the best way and its description.
- `answer` calls the function in the way whose number is WAY, on each board.

ROLE is `heuristic` or `successors`. GOAL is the goal board, or `-` where the 2x2 must reach the exit.
"""

from __future__ import annotations

import _thread
import argparse
import ast
import builtins
import contextlib
import inspect
import io
import itertools
import math
import os
import re
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

if TYPE_CHECKING:
    Maker = Callable[[str], Any]

INPUT_FILE = "bridge_input.txt"
SECONDS_TO_LOAD = 10
SECONDS_PER_WAY = 2
SECONDS_BETWEEN_FLUSHES = 0.05
MOST_CLASSES = 6
# Where an object keeps its board, and where a method may leave the successors that it does not return.
BOARD_ATTRIBUTES = ("grid", "board", "state", "config", "matrix", "puzzle", "layout", "cells", "data", "tiles")
SUCCESSOR_ATTRIBUTES = ("successors", "children", "neighbors", "neighbours")

# What a parameter is for, going by its name. The first pattern that matches decides.
PARAMETER_KINDS = (
    ("goal", r"goal|target|final|^end|dest"),
    ("nothing", r"parent|prev|^last|^move$|^action$"),
    ("board", r"board|grid|matrix|config|layout|puzzle|tiles"),
    ("state", r"state|node"),
    ("collection", r"visit|explor|closed|seen|frontier|heap|stack|queue|open|succ|result|path"),
    ("arguments", r"^args$"),
    ("algorithm", r"algo|mode|method|search|strategy"),
    ("function", r"^hfn$|func|_fn$|^heuristic$"),
    ("number", r"^[fgh]($|_)|depth|cost|count|steps|moves|value|^id$"),
)


class Refusal(Exception):
    """Nothing can be audited, for a reason that the student can mend."""


# Loading the student's file.


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises KeyboardInterrupt in code that takes longer."""
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def input_text(board: str, goal: str | None) -> str:
    """The input file of the course for a board."""
    boards = board if goal is None else f"{board}//{goal}"
    return boards.replace("/", "\n") + "\n"


class Program:
    """A student's file, once it has run.

    It gets the course's arguments and a solved board. So a main program that has no guard ends at once, and one
    that is run on purpose leaves its global variables, such as `args`, for the functions that read them.
    """

    def __init__(self, file: Path, is_main: bool, solved: str, goal: str | None) -> None:
        self.is_main = is_main
        self.source = file.read_bytes()
        self.module = types.ModuleType("__main__" if is_main else file.stem)
        self.module.__file__ = str(file)
        self.error: BaseException | None = None
        Path(INPUT_FILE).write_text(input_text(solved, goal))
        if b"--inputfile" in self.source:
            sys.argv = [str(file), "--algo", "astar", "--inputfile", INPUT_FILE, "--outputfile", "out.txt"]
        else:
            sys.argv = [str(file), INPUT_FILE, "dfs.txt", "astar.txt"]
        sys.modules[self.module.__name__] = self.module
        try:
            with time_limit(SECONDS_TO_LOAD):
                exec(compile(self.source, str(file), "exec"), vars(self.module))
        except BaseException as error:  # What the file defined before this can still be called.
            self.error = error

    def own(self, is_wanted: Callable[[Any], bool]) -> dict[str, Any]:
        """What the file defines, or imports from another file of its folder."""
        folder = Path(self.module.__file__ or "").parent

        def is_own(value: Any) -> bool:
            home = getattr(sys.modules.get(value.__module__), "__file__", None)
            return value.__module__ == self.module.__name__ or (home is not None and Path(home).parent == folder)

        return {name: value for name, value in vars(self.module).items() if is_wanted(value) and is_own(value)}

    def readers(self) -> list[Callable[..., Any]]:
        """The functions that may read an input file, with the starter's first."""
        functions = self.own(inspect.isfunction)
        names = [name for name in functions if re.search(r"read|load|parse|input|file", name, re.IGNORECASE)]
        names = [name for name in names if not re.search(r"write|out|save|print", name, re.IGNORECASE)]
        names.sort(key=lambda name: name != "read_from_file")
        return [functions[name] for name in names if len(required_parameters(functions[name])) == 1]

    def function_names(self) -> list[str]:
        names = list(self.own(inspect.isfunction))
        for owner, members in self.own(inspect.isclass).items():
            for name, member in vars(members).items():
                if isinstance(member, (types.FunctionType, staticmethod, classmethod, property)) and name[:2] != "__":
                    names.append(f"{owner}.{name}")
        return names


def required_parameters(function: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    positional = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    return [each.name for each in positional if each.default is each.empty]


# Making a board as the student's code wants it.


class FileInMemory:
    """Gives a reader the input file without a disk, which would take most of an audit's time."""

    def __init__(self) -> None:
        self.text: str | None = None
        self.real_open = builtins.open
        for module in (builtins, io):
            vars(module)["open"] = self.open

    def open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if self.text is None or "b" in mode or str(file) != INPUT_FILE:
            return self.real_open(file, mode, *arguments, **keywords)
        text, self.text = self.text, None
        return io.StringIO(text)

    def read_with(self, reader: Callable[..., Any], text: str) -> Any:
        self.text = text
        result = reader(INPUT_FILE)
        if self.text is None:
            return result
        # The reader opens files in some other way, so it has read an old board.
        self.text = None
        Path(INPUT_FILE).write_text(text)
        return reader(INPUT_FILE)


def is_pair_of_boards(value: Any) -> bool:
    is_pair = isinstance(value, (tuple, list)) and len(value) == 2
    return is_pair and type(value[0]) is type(value[1]) and not isinstance(value[0], (int, str))


def reading_maker(reader: Callable[..., Any], goal: str | None, file: FileInMemory) -> Maker:
    def make(board: str) -> Any:
        result = file.read_with(reader, input_text(board, goal))
        return result[0] if goal is not None and is_pair_of_boards(result) else result

    return make


def plain_makers(sample: str) -> dict[str, Maker]:
    """The forms of a board that need none of the student's code."""
    is_tiles = " " in sample

    def numbers(board: str) -> list[list[int]]:
        return [list(map(int, row.split() if is_tiles else row)) for row in board.split("/")]

    makers: dict[str, Maker] = {}
    if re.fullmatch(r"[0-9 /]+", sample):
        makers["a list of rows of numbers"] = numbers
        makers["a flat list of numbers"] = lambda board: list(itertools.chain(*numbers(board)))
        makers["a tuple of rows of numbers"] = lambda board: tuple(map(tuple, numbers(board)))
        makers["a flat tuple of numbers"] = lambda board: tuple(itertools.chain(*numbers(board)))
    if not is_tiles:
        makers["a list of rows of characters"] = lambda board: list(map(list, board.split("/")))
        makers["a list of strings"] = lambda board: board.split("/")
        makers["a tuple of rows of characters"] = lambda board: tuple(map(tuple, board.split("/")))
        makers["one string"] = lambda board: board.replace("/", "")
    return makers


# Calling the function.


@dataclass(frozen=True)
class Guesses:
    """What to pass where a parameter's name does not settle it."""

    collection: type[Any]
    # The kind of a parameter whose name says nothing.
    unknown: str
    # Whether what is called a state or a goal is the wrapped board, or the board itself.
    is_state_wrapped: bool
    is_goal_wrapped: bool


def kinds_of(function: Callable[..., Any], has_self: bool, unknown: str) -> tuple[str, ...]:
    """What each required parameter is for. Unless `self` is the board, the first that says nothing else is."""
    kinds = []
    for name in required_parameters(function):
        matches = (kind for kind, pattern in PARAMETER_KINDS if re.search(pattern, name, re.IGNORECASE))
        kinds.append(next(matches, "unknown"))
    if not has_self and "unknown" in kinds and "board" not in kinds and "state" not in kinds:
        kinds[kinds.index("unknown")] = "state"
    elif not has_self and kinds and "board" not in kinds and "state" not in kinds:
        kinds[0] = "state"
    return tuple(unknown if kind == "unknown" else kind for kind in kinds)


def values_of(kinds: Sequence[str], board: Any, state: Any, goal: Any, collection: type[Any]) -> list[Any]:
    values = {"board": board, "state": state, "goal": goal, **CONSTANTS}
    return [collection() if kind == "collection" else values[kind] for kind in kinds]


CONSTANTS: dict[str, Any] = {
    "nothing": None,
    "number": 0,
    "algorithm": "astar",
    "arguments": argparse.Namespace(algo="astar"),
    "function": lambda *_: 0,
}


class Way:
    """One way to call the function: a form of the board, the classes that wrap it, and the other arguments."""

    def __init__(
        self, program: Program, name: str, form: tuple[str, Maker], wrappers: Sequence[type[Any]], guesses: Guesses
    ) -> None:
        self.make_board = form[1]
        self.guesses = guesses
        self.wrappers = [(wrapper, kinds_of(wrapper, False, "number")) for wrapper in wrappers]
        self.goal_board: Any = None
        self.goal: Any = None
        # A function that leaves out the boards in a global closed set must find it empty each time.
        self.closed_sets = [
            value
            for variable, value in vars(program.module).items()
            if isinstance(value, (set, dict, list)) and re.search("visit|explor|closed|seen", variable, re.IGNORECASE)
        ]

        owner_name, _, self.member = name.rpartition(".")
        module: Any = program.module
        self.owner: Any = getattr(module, owner_name) if owner_name else module
        member: Any = inspect.getattr_static(self.owner, self.member, None)
        self.is_method = bool(owner_name) and not isinstance(member, (staticmethod, classmethod))
        self.kinds: tuple[str, ...] = ()
        if not self.is_method:
            self.kinds = kinds_of(getattr(self.owner, self.member), False, guesses.unknown)
        elif inspect.isfunction(member):
            self.kinds = kinds_of(types.MethodType(member, self), self.owner in wrappers, guesses.unknown)
        # A method of a class that is no board, such as a solver, needs an object of that class too.
        self.owner_kinds = kinds_of(self.owner, True, "state") if self.is_method else ()

        subject = form[0]
        for wrapper in wrappers:
            subject = f"a {wrapper.__name__} of {subject}"
        self.description = f"{name}({', '.join(self.kinds)}), with {subject}"
        if program.is_main:
            self.description += ", once the main program has run"

    def identity(self) -> tuple[Any, ...]:
        """Ways that have the same one do the same."""
        return (
            self.description,
            "collection" in self.kinds and self.guesses.collection,
            bool(self.wrappers) and self.guesses.is_state_wrapped,
            bool(self.wrappers) and "goal" in self.kinds and self.guesses.is_goal_wrapped,
        )

    def wrapped(self, board: Any) -> Any:
        for wrapper, kinds in self.wrappers:
            board = wrapper(*values_of(kinds, board, board, self.goal_board, list))
        return board

    def aim_at(self, goal: str | None) -> None:
        if goal is not None:
            self.goal_board = self.make_board(goal)
            self.goal = self.wrapped(self.make_board(goal)) if self.guesses.is_goal_wrapped else self.goal_board

    def call(self, text: str) -> tuple[Any, list[Any]]:
        """The result, and the objects in which the function may have left it instead."""
        for closed_set in self.closed_sets:
            closed_set.clear()
        board = self.make_board(text)
        state = self.wrapped(board)
        is_state_beside_board = self.guesses.is_state_wrapped or "state" in self.kinds
        arguments = values_of(
            self.kinds, board if is_state_beside_board else state, state, self.goal, self.guesses.collection
        )
        owner = self.owner
        if self.is_method:
            objects = [each for each in (state, board) if isinstance(each, owner)]
            owner = objects[0] if objects else owner(*values_of(self.owner_kinds, board, state, self.goal, list))
        member = getattr(owner, self.member)
        result = member(*arguments) if callable(member) else member
        if result is not None:
            return result, []
        return None, [state, *(each for kind, each in zip(self.kinds, arguments) if kind == "collection")]


def ways(program: Program, name: str, sample: str, goal: str | None, file: FileInMemory) -> Iterator[Way]:
    """From the most usual to the least."""
    forms = {f"what {reader.__name__} returns": reading_maker(reader, goal, file) for reader in program.readers()}
    if " " in sample:
        forms = {}
    forms.update(plain_makers(sample))
    classes = [each for each in program.own(inspect.isclass).values() if has_board_parameter(each)]
    classes.sort(key=lambda each: not re.search("state|node", each.__name__, re.IGNORECASE))
    classes = classes[:MOST_CLASSES]
    chains: list[Sequence[type[Any]]] = [(), *((each,) for each in classes), *itertools.permutations(classes, 2)]
    choices = itertools.product((set, list, dict), ("goal", "number", "nothing"), (True, False), (False, True))
    all_guesses = [Guesses(*choice) for choice in choices]
    seen = set()
    for form, wrappers, guesses in itertools.product(forms.items(), chains, all_guesses):
        way = Way(program, name, form, wrappers, guesses)
        if way.identity() not in seen:
            seen.add(way.identity())
            yield way


def has_board_parameter(wrapper: type[Any]) -> bool:
    try:
        return bool(required_parameters(wrapper))
    except ValueError:  # A class that only extends a built-in one has no signature.
        return False


# Reading the function's result.


def as_number(result: Any) -> str:
    if not hasattr(result, "__float__") or math.isnan(result):
        raise TypeError(f"the function returned {result!r:.60}, which is no number")
    return str(float(result))


class BoardFinder:
    """Finds the board in a successor, which may be a grid, a board, a state, or a tuple that holds one."""

    def __init__(self, sample: str) -> None:
        self.rows = sample.count("/") + 1
        self.columns = sample.index("/") if "/" in sample else len(sample)

    def text_of(self, value: Any, depth: int = 0) -> str | None:
        has_rows = isinstance(value, (list, tuple)) and len(value) == self.rows
        if has_rows and isinstance(value[0], (list, tuple, str)) and len(value[0]) == self.columns:
            try:
                return "/".join(map("".join, value))
            except TypeError:  # Its cells are numbers.
                return "/".join("".join(map(str, row)) for row in value)
        if hasattr(value, "tolist"):
            return self.text_of(value.tolist(), depth)
        if isinstance(value, (list, tuple, str)):
            cells = "".join(map(str, value)).replace("\n", "")
            if len(cells) == self.rows * self.columns and not any(map(str.isalpha, cells.replace("v", ""))):
                return "/".join(cells[at : at + self.columns] for at in range(0, len(cells), self.columns))
        if depth < 3:
            for part in self.parts_of(value):
                text = self.text_of(part, depth + 1)
                if text is not None:
                    return text
        return None

    @staticmethod
    def parts_of(value: Any) -> Iterator[Any]:
        if isinstance(value, (list, tuple)):
            yield from value
            return
        for name in BOARD_ATTRIBUTES:
            if hasattr(value, name):
                yield getattr(value, name)
        for name, part in getattr(value, "__dict__", {}).items():
            if not re.search("parent|prev|goal", name):
                yield part

    def boards_of(self, result: Any, holders: list[Any]) -> str:
        if result is None:
            state, *collections = holders
            lists = [*(getattr(state, name, None) for name in SUCCESSOR_ATTRIBUTES), *collections]
            result = next((each for each in lists if each and isinstance(each, (list, set))), [])
        boards = []
        for successor in result.items() if isinstance(result, dict) else result:
            text = self.text_of(successor)
            if text is not None:
                boards.append(text)
            elif successor is not None:
                raise TypeError(f"there is no board in the successor {successor!r:.60}")
        return " ".join(boards)


def answerer(way: Way, role: str, sample: str) -> Callable[[str], str]:
    if role == "heuristic":
        return lambda board: as_number(way.call(board)[0])
    finder = BoardFinder(sample)
    return lambda board: finder.boards_of(*way.call(board))


# The tasks.


def merit(role: str, samples: list[str], answers: list[str]) -> int:
    """From 0 to 2. A function may run on a board of the wrong form, but then its answers make little sense."""
    if role == "heuristic":
        varies = len(set(answers)) > 1
        return int(varies) + int(varies and float(answers[0]) == 0)
    moved = [set(answers[index].split()) - {sample} for index, sample in enumerate(samples)]
    return int(any(moved)) + int(all(moved))


class Bridge:
    def __init__(self, file: Path, name: str, role: str, goal: str | None) -> None:
        self.file = file
        self.name = name
        self.role = role
        self.goal = goal
        self.input_file = FileInMemory()

    def edition(self, solved: str) -> str:
        program = Program(self.file, False, solved, None)
        if b"Cost of the solution" in program.source:
            return "digits"
        for reader in program.readers()[:1]:
            with contextlib.suppress(Exception):
                if is_pair_of_boards(self.input_file.read_with(reader, input_text(solved, solved))):
                    return "goal-board"
        with contextlib.suppress(SyntaxError):
            texts = [node.value for node in ast.walk(ast.parse(program.source)) if isinstance(node, ast.Constant)]
            has_symbols = any(text in ("<", "^", "<>", ".") for text in texts if isinstance(text, str))
            if not has_symbols and (7 in texts or "7" in texts):
                return "digits"
        return "symbols"

    def all_ways(self, solved: str) -> Iterator[Way]:
        """The main program is run only if no way serves without it."""
        for is_main in (False, True):
            program = Program(self.file, is_main, solved, self.goal)
            self.check_name(program)
            yield from ways(program, self.name, solved, self.goal, self.input_file)

    def check_name(self, program: Program) -> None:
        owner, _, member = self.name.rpartition(".")
        # A method's name may also be that of a value which the constructor computes.
        is_attribute = hasattr(program.module, owner) and f"self.{member} ".encode() in program.source
        if self.name in program.function_names() or callable(getattr(program.module, self.name, None)) or is_attribute:
            return
        if program.error is not None and not isinstance(program.error, SystemExit):
            raise Refusal(f"{self.file.name} fails before it defines {self.name}:\n{traceback_of(program.error)}")
        names = ", ".join(program.function_names()) or "none"
        raise Refusal(f"{self.file.name} has no function {self.name}; its functions are: {names}")

    def find(self, samples: list[str]) -> str:
        best: tuple[int, str] | None = None
        farthest: tuple[tuple[int, bool], str] | None = None
        for number, way in enumerate(self.all_ways(samples[0])):
            answers: list[str] = []
            try:
                with time_limit(SECONDS_PER_WAY):
                    way.aim_at(self.goal)
                    answers.extend(map(answerer(way, self.role, samples[0]), samples))
            except BaseException as error:  # The student's code may exit, or be interrupted.
                # A wrong form of the board fails for want of an attribute, so any other error is more likely theirs.
                progress = (len(answers), not isinstance(error, (AttributeError, TypeError)) and number < 20)
                if farthest is None or progress > farthest[0]:
                    failure = f"{way.description}, on {samples[len(answers)]}:\n{traceback_of(error)}"
                    farthest = (progress, failure)
                continue
            score = merit(self.role, samples, answers)
            if best is None or score > best[0]:
                best = (score, f"{number} {way.description}")
            if score == 2:
                break
        # Answers that make no sense are the function's own only if no other way got as far as to fail in it.
        if best is None or (best[0] == 0 and farthest is not None and farthest[0][0] > 0):
            failure = "" if farthest is None else f" The nearest was {farthest[1]}"
            raise Refusal(f"no way to call {self.name} works.{failure}")
        return best[1]

    def answer(self, number: int, solved: str, boards: TextIO, out: TextIO) -> None:
        way = next(itertools.islice(self.all_ways(solved), number, None))
        way.aim_at(self.goal)
        answer_of = answerer(way, self.role, solved)
        flushed = time.monotonic()
        for line in boards:
            board = line.rstrip("\n")
            try:
                out.write(answer_of(board) + "\n")
            except Exception as error:
                raise Refusal(f"{self.name} fails on the board {board}:\n{traceback_of(error)}") from None
            # If the time runs out, only the answers that were sent count.
            if time.monotonic() > flushed + SECONDS_BETWEEN_FLUSHES:
                out.flush()
                flushed = time.monotonic()


def traceback_of(error: BaseException) -> str:
    """Without the bridge's own frames."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    return "".join(traceback.format_list(frames) + traceback.format_exception_only(type(error), error)).rstrip()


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
    task, file, name, role, goal, way = sys.argv[1:]
    boards, out, errors = take_streams()
    bridge = Bridge(Path(file).resolve(), name, role, None if goal == "-" else goal)
    sys.path.insert(0, str(bridge.file.parent))
    sys.dont_write_bytecode = True
    # What the student's code writes lands in a folder that `hrd` deletes.
    folder = Path(__file__).parent / str(os.getpid())
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    status = 0
    try:
        if task == "edition":
            print(bridge.edition(boards.readline().strip()), file=out)
        elif task == "find":
            print(bridge.find(boards.readline().strip().split("|")), file=out)
        else:
            number, solved = way.split(" ", 1)
            bridge.answer(int(number), solved, boards, out)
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


if __name__ == "__main__":
    main()
