"""The ways that call the function as the student's own program was seen to."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from .recipes import Call, Recipe
from .watching import Argument, Observed, Watch
from .ways import Target, Way, description_of

MOST_FORMS = 6
MOST_WAYS = 60


def calls_of(watch: Watch, target: Target) -> list[list[Argument]]:
    sightings = watch.sightings.get(target.code) if target.code else None
    calls = [] if sightings is None else sightings.calls
    if target.owner is not None:
        calls = [call for call in calls if isinstance(call[0].value, target.owner)]
    return [call[1:] for call in calls] if target.is_class_method else calls


def watched_ways(watch: Watch, target: Target) -> Iterator[Way]:
    calls = calls_of(watch, target)
    code = target.code
    if not calls or code is None:
        return
    first = calls[0]
    choices = [
        recipes_for(watch, argument, Observed(argument, watch.histories[code, argument.name])) for argument in first
    ]
    keywords = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
    names = [argument.name for argument in first]
    if target.owner is not None:
        names = names[1:]
    for arguments in itertools.islice(itertools.product(*choices), MOST_WAYS):
        if has_one_source(arguments, first):
            description = description_of(target.name, names, arguments) + ", as your program calls it"
            way = Way(watch.program, Call("", target.function, arguments, keywords), description)
            way.caller = watch.sightings[code].caller
            if watch.program.request.role == "successors":
                way.lasting = watch.changed_collections()
            else:
                way.answers_seen = answers_seen(watch, target, arguments)
            yield way


def answers_seen(watch: Watch, target: Target, recipes: tuple[Recipe, ...]) -> list[tuple[Recipe, str, float]]:
    """Each number that the function gave the program, after the form and the grid of the board that it was for."""
    seen = []
    for arguments, result in watch.sightings[target.code].answers if target.code else []:
        for recipe, argument in zip(recipes, arguments[1:] if target.is_class_method else arguments):
            if recipe.uses_board and argument.text is not None and hasattr(result, "__float__"):
                seen.append((recipe, argument.text, float(result)))
                break
    return seen


def recipes_for(watch: Watch, argument: Argument, observed: Observed) -> list[Recipe]:
    """From the likeliest. What is the same in all calls is given as it was, unless the tape can make it."""
    observed.settle(watch.program.request.role)
    recipes = [] if argument.recipe is None else [argument.recipe]
    is_search_list = argument.signature[1] is None and observed.history.has_been_empty
    if observed.history.varies and argument.value is not None and not is_search_list:
        forms = watch.tape.forms_like(argument.value, argument.signature)
        # Two lists of one shape, such as the empty cells and a piece's cells, cannot be told apart.
        if argument.signature[1] is None and isinstance(argument.value, (list, tuple)):
            forms = forms if watch.tape.has_one_value_like(argument.signature) else []
        recipes += [form for form in forms if form is not argument.recipe][:MOST_FORMS]
    return [*recipes, observed]


def has_one_source(arguments: tuple[Recipe, ...], seen: list[Argument]) -> bool:
    """Two arguments that were different boards may not both be made from the one that is asked about."""
    stand_ins = [
        argument.signature
        for recipe, argument in zip(arguments, seen)
        if recipe.uses_board and recipe is not argument.recipe and argument.signature[1] is not None
    ]
    return any(recipe.uses_board for recipe in arguments) and len(set(stand_ins)) == len(stand_ins)
