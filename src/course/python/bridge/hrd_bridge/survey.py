"""What can be learnt of a file as a whole: its edition of the course, and which of its functions to audit."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import inspect
from typing import Any

from .fitting import verified_way
from .grids import GridFinder, attributes_of
from .guessed_ways import readers
from .program import Program
from .recipes import Making, Reading
from .request import Refusal, Request
from .watching import CALLS_TAPED, Watch
from .ways import Target, Way
from .workplace import Workplace

CALLS_SURVEYED = 3000
MOST_CANDIDATES = 8


def edition_of(request: Request, workplace: Workplace) -> str:
    """The request has a start and a goal in symbols. A file is for the goal-board edition if it reads both."""
    start = request.watched[0]
    module = Program(request, workplace, is_main=False)
    module.run(request.input_text(start))
    if b"Cost of the solution" in module.sources():
        return "digits"
    forms = readers(module)
    if not forms and not isinstance(module.error, KeyboardInterrupt):
        watch = Watch(request, workplace, start, lambda _: False)
        watch.most_calls = CALLS_TAPED
        watch.run(request.input_text(start))
        forms = watch.tape.forms()
    for form in forms:
        for reading in (each for each in form.walk() if isinstance(each, Reading)):
            with contextlib.suppress(Exception):
                making = Making(start)
                if has_goal([making.value_of(form), making.value_of(reading)], request):
                    return "goal-board"
    with contextlib.suppress(SyntaxError, ValueError):
        texts = [node.value for node in ast.walk(ast.parse(module.sources())) if isinstance(node, ast.Constant)]
        has_symbols = any(text in ("<", "^", "<>", ".") for text in texts if isinstance(text, str))
        if not has_symbols and (7 in texts or "7" in texts):
            return "digits"
    return "symbols"


def has_goal(products: list[Any], request: Request) -> bool:
    goal = request.samples[0]
    finder = GridFinder(goal)
    for product in products:
        is_pair = isinstance(product, (tuple, list)) and len(product) == 2
        if is_pair and type(product[0]) is type(product[1]) and finder.cells(product) is None:
            return not isinstance(product[0], (int, str))
        parts = product if isinstance(product, (tuple, list)) else attributes_of(product).values()
        if any(finder.shows(part, goal) for part in parts):
            return True
    return False


def functions_to_audit(request: Request, workplace: Workplace) -> dict[str, str]:
    """For each role, a function that the program calls and that has a verified way. The outermost comes first."""
    watch = Watch(request, workplace, request.watched[0], lambda name: not name.startswith("__"))
    watch.most_calls = CALLS_SURVEYED
    watch.most_sightings = None
    watch.run(request.input_text(request.watched[0]))
    seen = []
    for name in watch.program.function_names():
        watch.program.request = dataclasses.replace(request, name=name)
        code = Target(watch.program).code
        if code in watch.sightings and len(watch.sightings[code].calls) > 1:
            seen.append((name, code, watch.sightings[code]))
    seen.sort(key=lambda each: each[2].depth)

    found = {}
    for role in ("heuristic", "successors"):
        names = []
        for name, code, sightings in seen:
            gives_numbers = all(hasattr(kind, "__float__") and kind is not bool for kind in sightings.results)
            is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
            if (gives_numbers and not is_generator) == (role == "heuristic"):
                names.append(name)
        for name in names[:MOST_CANDIDATES]:
            with contextlib.suppress(Refusal):
                if plays_role(verified_way(dataclasses.replace(request, name=name, role=role), workplace)):
                    found[role] = name
                    break
    return found


def plays_role(way: Way) -> bool:
    """A hash also varies, and a function for one direction also gives moves."""
    request = way.program.request
    answers = [way.answer(Making(board)) for board in request.samples]
    if request.role == "heuristic":
        values = [float(answer) for answer in answers]
        return values[0] == 0 and min(values) == 0 and max(values) < 1000
    return 4 * sum(map(bool, answers)) > 3 * len(answers) and any(" " in answer for answer in answers)
