"""How to make one value for any board."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .request import Request
from .workplace import Workplace


class Making:
    """One making of a call's arguments. A recipe that two of them share gives both the same value."""

    def __init__(self, board: str, varied: MadeUp | None = None, variant: int = 0) -> None:
        self.board = board
        # This one takes another of its values.
        self.varied = varied
        self.variant = variant
        self.values: dict[Recipe, Any] = {}

    def value_of(self, recipe: Recipe) -> Any:
        if recipe not in self.values:
            self.values[recipe] = recipe.make(self)
        return self.values[recipe]


class Recipe:
    def __init__(self, description: str, parts: Sequence[Recipe] = ()) -> None:
        self.description = description
        self.parts = parts
        self.uses_board: bool = any(part.uses_board for part in parts)

    def make(self, making: Making) -> Any:
        raise NotImplementedError

    def walk(self) -> Iterator[Recipe]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Plain(Recipe):
    """The board in a form that needs none of the student's code."""

    def __init__(self, description: str, convert: Callable[[str], Any]) -> None:
        super().__init__(description)
        self.convert = convert
        self.uses_board = True

    def make(self, making: Making) -> Any:
        return self.convert(making.board)


class Given(Recipe):
    """A value that is the same for every board."""

    def __init__(self, value: Any) -> None:
        super().__init__("the same value always")
        self.value = value

    def make(self, making: Making) -> Any:
        return self.value


class MadeUp(Recipe):
    """An argument that the board does not decide. The first value is used, and the others must give the same."""

    def __init__(self, parameter: str, values: Sequence[Any]) -> None:
        super().__init__(parameter)
        self.values = values

    def make(self, making: Making) -> Any:
        value = self.values[making.variant if making.varied is self else 0]
        return making.value_of(value) if isinstance(value, Recipe) else value


class Empty(Recipe):
    """A new collection like this one."""

    def __init__(self, model: Any) -> None:
        super().__init__("an empty collection")
        self.model = None
        self.kind = type(model)
        if hasattr(model, "clear"):
            self.model = copy.copy(model)
            self.model.clear()

    def make(self, making: Making) -> Any:
        return self.kind() if self.model is None else copy.copy(self.model)


class OfBoard(Recipe):
    """What a form gives for one fixed board, such as the goal."""

    def __init__(self, form: Recipe, board: str) -> None:
        super().__init__("the goal")
        self.form = form
        self.board = board
        self.made: list[Any] = []

    def make(self, making: Making) -> Any:
        if not self.made:
            self.made.append(Making(self.board).value_of(self.form))
        return self.made[0]


class Call(Recipe):
    """The last of its arguments are passed by these keywords."""

    def __init__(
        self, description: str, function: Callable[..., Any], arguments: Sequence[Recipe], keywords: Sequence[str] = ()
    ) -> None:
        super().__init__(description, arguments)
        self.function = function
        self.keywords = keywords

    def make(self, making: Making) -> Any:
        values = [making.value_of(part) for part in self.parts]
        if not self.keywords:
            return self.function(*values)
        positional = len(values) - len(self.keywords)
        return self.function(*values[:positional], **dict(zip(self.keywords, values[positional:])))


class Reading(Recipe):
    """A call that reads the input file."""

    def __init__(self, call: Recipe, request: Request, workplace: Workplace) -> None:
        super().__init__(call.description, [call])
        self.request = request
        self.workplace = workplace
        self.uses_board = True

    def make(self, making: Making) -> Any:
        text = self.request.input_text(making.board)
        return self.workplace.with_input(text, lambda: self.parts[0].make(making))


class After(Recipe):
    """An object, once a call has changed it."""

    def __init__(self, subject: Recipe, step: Recipe, description: str) -> None:
        super().__init__(description, [subject, step])

    def make(self, making: Making) -> Any:
        subject = making.value_of(self.parts[0])
        making.value_of(self.parts[1])
        return subject


class Item(Call):
    def __init__(self, whole: Recipe, index: int) -> None:
        super().__init__(whole.description, lambda value: value[index], [whole])


def is_whole_reading(form: Recipe) -> bool:
    """Whether it is what a reader returns or fills in, or one board of the pair that it returns."""
    if isinstance(form, (Item, After)):
        return any(isinstance(part, Reading) for part in form.parts)
    return isinstance(form, Reading)


def attribute(whole: Recipe, name: str) -> Recipe:
    return Call(f"the {name} of {whole.description}", lambda value: getattr(value, name), [whole])


def assigned(whole: Recipe, name: str, value: Recipe) -> Recipe:
    step = Call(name, lambda target, new: setattr(target, name, new), [whole, value])
    return After(whole, step, f"{whole.description} whose {name} is {value.description}")
