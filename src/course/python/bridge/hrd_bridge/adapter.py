"""The function that a student can add to their file, when no way to call their own has been verified."""

from __future__ import annotations

import inspect
import shlex

from .program import Program, required_parameters
from .ways import Target

MOST_CLASSES = 4


def adapter_for(program: Program) -> str:
    request = program.request
    target = Target(program)
    parameters = required_parameters(target.function)
    call = f"{target.name}({', '.join(parameters)})"
    if target.owner is not None:
        parameters = [target.owner.__name__.lower(), *parameters[1:]]
        member = target.name.rpartition(".")[2]
        is_method = callable(inspect.getattr_static(target.owner, member, None))
        call = f"{parameters[0]}.{member}" + (f"({', '.join(parameters[1:])})" if is_method else "")
    classes = list(program.own(inspect.isclass).items())[:MOST_CLASSES]
    constructors = ", ".join(f"{name}({', '.join(required_parameters(each))})" for name, each in classes)

    is_heuristic = request.role == "heuristic"
    lines = ['def audited(rows: "list[str]"):', f"    # rows is like {request.watched[0].split('/')}"]
    if request.goal is not None:
        lines.append(f"    goal_rows = {request.goal.split('/')}")
    if constructors:
        lines.append(f"    # Your classes are {constructors}.")
    lines.append(f"    # It must return {'a number' if is_heuristic else 'a list of all the boards that follow'}.")
    lines.append(f"    return {call}  # FILL IN: make {' and '.join(parameters) or 'its board'} from rows")
    return (
        f"Paste this into {request.file}, above its main program, and complete the marked line:\n\n"
        + "\n".join(lines)
        + f"\n\nThen run the same audit with --python {shlex.quote(request.file + ':audited')}"
    )
