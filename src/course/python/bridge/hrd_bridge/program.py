"""Running a student's file, as a module or as the main program."""

from __future__ import annotations

import _thread
import argparse
import contextlib
import inspect
import re
import signal
import sys
import threading
import types
from collections.abc import Callable, Iterator
from typing import Any

from .request import Refusal, Request
from .workplace import Workplace

PARSE_KNOWN_ARGS = argparse.ArgumentParser.parse_known_args


class Enough(BaseException):
    """Ends a program that has been watched for long enough."""


def time_out(*_: Any) -> None:
    raise KeyboardInterrupt


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises KeyboardInterrupt in code that takes longer. Only a signal also ends a sleep."""
    if sys.platform == "win32":
        timer = threading.Timer(seconds, _thread.interrupt_main)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    else:
        signal.signal(signal.SIGALRM, time_out)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def past_limit(what: str, seconds: float) -> str:
    return f"{what} took over {seconds:g} seconds, which is the limit; a larger --time-limit gives it longer"


def arguments_for(parser: argparse.ArgumentParser, input_name: str) -> list[str]:
    """A command line that a parser accepts. The first file that is no output is the input."""
    words: list[str] = []
    for action in parser._actions:
        name = action.dest.lower()
        is_input = "out" not in name and input_name not in words
        if action.nargs == 0:
            continue
        if action.choices is not None:
            value = "astar" if "astar" in action.choices else str(next(iter(action.choices)))
        elif "alg" in name:
            value = "astar"
        elif action.type in (int, float) or (action.default is not None and "in" not in name and "out" not in name):
            if not action.required:
                continue
            value = "1"
        else:
            value = input_name if is_input else f"bridge_{name}.txt"
        words += [*action.option_strings[:1], value]
    return words


def required_parameters(function: Callable[..., Any]) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # A class that only extends a built-in one has no signature.
        return []
    positional = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    return [each.name for each in positional if each.default is each.empty]


class Program:
    """It gets the arguments that it asks for, and a board as its input. What it defined before any error stays."""

    def __init__(self, request: Request, workplace: Workplace, is_main: bool) -> None:
        self.request = request
        self.workplace = workplace
        self.is_main = is_main
        self.source = workplace.file.read_bytes()
        self.module = types.ModuleType("__main__" if is_main else workplace.file.stem)
        self.module.__file__ = str(workplace.file)
        self.modules = [self.module]
        self.error: BaseException | None = None

    def run(self, input_text: str, watcher: Callable[[types.FrameType, str, Any], None] | None = None) -> None:
        workplace = self.workplace
        workplace.write_input(input_text)
        self.set_arguments()
        for name in [name for name, module in sys.modules.items() if self.is_own_module(module)]:
            del sys.modules[name]
        sys.modules[self.module.__name__] = self.module
        try:
            # Without `dont_inherit` the file would get this module's `from __future__`.
            code = compile(self.source, str(workplace.file), "exec", dont_inherit=True)
            with time_limit(self.request.seconds_to_load):
                sys.setprofile(watcher)
                try:
                    exec(code, vars(self.module))
                finally:
                    sys.setprofile(None)
        except Enough:
            pass
        except BaseException as error:
            self.error = error
        self.modules += [each for each in sys.modules.values() if self.is_own_module(each) and each is not self.module]

    def set_arguments(self) -> None:
        input_name = self.workplace.input_name
        words = [input_name, "bridge_dfs.txt", "bridge_astar.txt"]
        if b"--inputfile" in self.source:
            words = ["--algo", "astar", "--inputfile", input_name, "--outputfile", "bridge_output.txt"]
        sys.argv = [str(self.workplace.file), *words]

        def parse(parser: argparse.ArgumentParser, args: Any = None, namespace: Any = None) -> Any:
            is_command_line = args is None or args == words
            return PARSE_KNOWN_ARGS(parser, arguments_for(parser, input_name) if is_command_line else args, namespace)

        setattr(argparse.ArgumentParser, "parse_known_args", parse)  # noqa: B010

    def is_own_module(self, module: Any) -> bool:
        return self.workplace.owns(getattr(module, "__dict__", {}).get("__file__"))

    def own(self, is_wanted: Callable[[Any], bool]) -> dict[str, Any]:
        """The functions or the classes that the student's files define, by name. Those of this file come first."""
        names = {module.__name__ for module in self.modules}
        found: dict[str, Any] = {}
        for module in self.modules:
            for name, value in vars(module).items():
                if is_wanted(value) and value.__module__ in names:
                    found.setdefault(name, value)
        return found

    def function_names(self) -> list[str]:
        """Those that an audit can name."""
        in_this_file = vars(self.module)
        names = [name for name in self.own(inspect.isfunction) if name in in_this_file]
        for owner_name, owner in self.own(inspect.isclass).items():
            for name in dir(owner) if owner_name in in_this_file else []:
                member = inspect.getattr_static(owner, name, None)
                if isinstance(member, (types.FunctionType, staticmethod, classmethod, property)) and name[:2] != "__":
                    names.append(f"{owner_name}.{name}")
        return names

    def sources(self) -> bytes:
        texts = [self.source]
        for module in self.modules[1:]:
            with contextlib.suppress(OSError), open(module.__file__ or "", "rb") as file:
                texts.append(file.read())
        return b"\n".join(texts)

    def defines(self, name: str) -> bool:
        owner, _, member = name.rpartition(".")
        if not owner:
            return callable(getattr(self.module, name, None))
        # A method's name may also be that of a value which the constructor computes.
        is_attribute = hasattr(self.module, owner) and bool(
            re.search(rf"self\.{re.escape(member)}\b".encode(), self.sources())
        )
        return hasattr(getattr(self.module, owner, None), member) or is_attribute

    def refusal_of(self, name: str) -> Refusal:
        """Why it does not define a name."""
        file = self.workplace.file.name
        error = self.error
        if isinstance(error, ModuleNotFoundError):
            return Refusal(
                f"{file} imports {error.name}, which is not beside it and not installed for {sys.executable}; "
                "install it, or put a Python that has it first on your PATH"
            )
        if isinstance(error, KeyboardInterrupt):
            return Refusal(past_limit(f"running {file} as far as {name}", self.request.seconds_to_load))
        if error is not None and not (isinstance(error, SystemExit) and not error.code):
            return Refusal(f"{file} fails before it defines {name}:\n{self.workplace.traceback_of(error)}")
        return Refusal(
            f"{file} has no function {name}; its functions are: {', '.join(self.function_names()) or 'none'}"
        )
