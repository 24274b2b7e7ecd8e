"""The recipes of the values that a watched program has made from its board."""

from __future__ import annotations

import io
import itertools
from collections.abc import Sequence
from typing import Any

from .forms import array_like, forms_of_file, open_file, plain_forms
from .grids import CONTAINERS, GridFinder, attributes_of, cells_of_text, shape_of
from .recipes import Item, Reading, Recipe, assigned, attribute
from .request import Request

# Python shares these among all their users, so the identity of one says nothing of where it came from.
SCALARS = (int, float, bool, type(None))
MOST_PARTS = 4


class Tape:
    def __init__(self, request: Request, board: str) -> None:
        self.request = request
        self.board = board
        self.finder = GridFinder(board)
        self.plain = [(form, form.convert(board)) for form in plain_forms(request) + forms_of_file(request)]
        # By identity: each value, and its recipes from the oldest. Holding the value keeps its identity from reuse.
        self.known: dict[int, tuple[Any, list[Recipe]]] = {}
        # Each recipe that uses the board, with its value's signature and identity.
        self.made: list[tuple[Any, int, Recipe]] = []

    def add(self, value: Any, recipe: Recipe, sources: Sequence[Any] = (), depth: int = 0) -> None:
        """Notes a value, and the parts of it that a program may pass on. It was made from the `sources`."""
        if isinstance(value, SCALARS) or (isinstance(value, (str, tuple)) and len(value) < 2):
            return
        if depth > 0 and self.is_made_from_board(value):
            return
        # A board that is made from another is most often its successor.
        signature = self.finder.signature(value)
        if signature in map(self.finder.signature, sources) and not self.finder.shows(value, self.board):
            return
        self.known.setdefault(id(value), (value, []))[1].append(recipe)
        if not recipe.uses_board:
            return
        self.made.append((signature, id(value), recipe))
        if depth == 2 or self.finder.own_cells(value) is not None:
            return
        # A place in a list of pieces or of boards means something else on each board.
        is_record = isinstance(value, tuple) and len({type(part) for part in value}) > 1
        is_start_and_goal = isinstance(recipe, Reading) and isinstance(value, (tuple, list)) and len(value) == 2
        if (is_record or is_start_and_goal) and len(value) <= MOST_PARTS:
            for index, part in enumerate(value):
                self.add(part, Item(recipe, index), sources, depth + 1)
        for name, part in attributes_of(value).items():
            self.add(part, attribute(recipe, name), sources, depth + 1)

    def is_among_first(self, value: Any, count: int) -> bool:
        return id(value) in itertools.islice(self.known, count)

    def is_made_from_board(self, value: Any) -> bool:
        return id(value) in self.known and self.known[id(value)][1][-1].uses_board

    def recipe_of(self, value: Any) -> Recipe | None:
        """That of this very value, if it has one."""
        if isinstance(value, SCALARS):
            return None
        if id(value) not in self.known:
            return self.plain_form_of(value)
        recipe = self.known[id(value)][1][-1]
        if recipe.uses_board or isinstance(value, CONTAINERS):
            return recipe
        # An empty object may have been filled in by assignments, which are not seen.
        for name, part in attributes_of(value).items():
            form = self.known[id(part)][1][-1] if id(part) in self.known else self.plain_form_of(part)
            if form is not None and form.uses_board:
                recipe = assigned(recipe, name, form)
        if recipe.uses_board:
            self.add(value, recipe)
        return recipe

    def plain_form_of(self, value: Any) -> Recipe | None:
        if isinstance(value, io.TextIOBase) and str(getattr(value, "name", "")).startswith("bridge_input"):
            return open_file(self.request)
        if hasattr(value, "dtype"):
            is_the_board = self.finder.own_cells(value) == cells_of_text(self.board)
            return array_like(value, self.plain[0][0].convert) if is_the_board else None
        for form, sample in self.plain:
            if shape_of(value) == shape_of(sample) and value == sample:
                return form
        return None

    def forms(self) -> list[Recipe]:
        """Those of all values, in the order in which they were first made. Of one value, the newest comes first."""
        by_value: dict[int, list[Recipe]] = {}
        for _, identity, recipe in self.made:
            by_value.setdefault(identity, []).insert(0, recipe)
        return [recipe for recipes in by_value.values() for recipe in recipes]

    def has_one_value_like(self, signature: Any) -> bool:
        texts = {repr(self.known[identity][0]) for own, identity, _ in self.made if own == signature}
        return len(texts) == 1

    def forms_like(self, value: Any, signature: Any) -> list[Recipe]:
        """The forms that could have given some other board of the search."""
        alike = {id(recipe) for own, _, recipe in self.made if own == signature}
        forms = [form for form in self.forms() if id(form) in alike]
        forms += [form for form, sample in self.plain if self.finder.signature(sample) == signature]
        if hasattr(value, "dtype") and signature[1] == frozenset(cells_of_text(self.board)):
            forms.append(array_like(value, self.plain[0][0].convert))
        return forms
