"""Choosing among the ways. One is taken only if the board changes its answers, and nothing that was made up does."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass

from .adapter import adapter_for
from .grids import GridFinder
from .guessed_ways import guessed_ways, readers, takes_rows, way_with_rows
from .program import Program, past_limit, time_limit
from .recipes import Making, Recipe, is_whole_reading
from .request import Refusal, Request
from .watched_ways import calls_of, watched_ways
from .watching import Watch
from .ways import Target, Way, use_up
from .workplace import Workplace

MOST_FORMS = 6
MOST_TIMEOUTS = 3


class Flaw(enum.IntEnum):
    """Why a way is not taken. The greatest that any way has is the one to tell of."""

    ANOTHER_BOARD = 0
    WRONG_FORM = 1
    NEVER_VARIES = 2
    FAILS = 3
    TOO_SLOW = 4
    NEEDS_MORE = 5
    FAILS_ON_SOME = 6


@dataclass
class Unfit(Exception):
    flaw: Flaw
    sentence: str
    traceback: str = ""


@dataclass
class Fit:
    way: Way
    answers: list[str]
    # A function may run on a board of the wrong form, but then its answers make less sense.
    is_convincing: bool


class Fitting:
    """Finds the way for one of the two boards that the program is watched on."""

    def __init__(self, request: Request, workplace: Workplace, watched: str) -> None:
        self.request = request
        self.workplace = workplace
        self.watched = watched
        self.finder = GridFinder(request.samples[0])
        self.nearest: Unfit | None = None
        self.timeouts = 0

    def best_fit(self) -> Fit:
        request = self.request
        module = Program(request, self.workplace, is_main=False)
        module.run(request.input_text(request.samples[0]))
        has_name = module.defines(request.name)
        if has_name and takes_rows(Target(module)):
            return Fit(way_with_rows(module, Target(module)), [], is_convincing=True)
        if isinstance(module.error, (KeyboardInterrupt, ModuleNotFoundError)) and not has_name:
            raise module.refusal_of(request.name)

        member = request.name.rpartition(".")[2]
        watch = Watch(request, self.workplace, self.watched, lambda name: name == member)
        # No course has one format for the file of a puzzle of tiles.
        if not request.is_of_tiles:
            watch.run(request.input_text(self.watched))
        programs = [program for program in (module, watch.program) if program.defines(request.name)]
        if not programs:
            raise module.refusal_of(request.name)
        # What the program was seen to do settles it. A guess could only be a call that the program never makes.
        if watch.program in programs and calls_of(watch, Target(watch.program)):
            fit = self.best_of(watched_ways(watch, Target(watch.program)))
            if fit is not None:
                return fit
            if self.nearest is not None and self.nearest.flaw >= Flaw.NEEDS_MORE:
                raise self.refusal(watch.program)
        fit = self.best_of(self.guesses(programs, watch))
        if fit is None:
            raise self.refusal(programs[0])
        return fit

    def guesses(self, programs: list[Program], watch: Watch) -> Iterator[Way]:
        """A main program may set what a heuristic reads. But its closed set gets in a generator's way."""
        if self.request.role == "heuristic" and watch.has_read:
            programs = programs[::-1]
        for program in programs:
            forms: list[Recipe] = []
            if not self.request.is_of_tiles:
                forms = (watch.tape.forms() if program.is_main else []) or readers(program)
            forms = [form for form in forms if self.could_be_board(form)][:MOST_FORMS]
            if forms or not watch.tape.made or program.is_main:
                yield from guessed_ways(program, Target(program), forms)

    def could_be_board(self, form: Recipe) -> bool:
        try:
            with time_limit(self.request.seconds_per_way):
                shows = self.finder.shows(Making(self.watched).value_of(form), self.watched)
            # Without a grid to look at, only what a reader gives is sure to be the whole board.
            return is_whole_reading(form) if shows is None else shows
        except BaseException:  # The student's code may exit, or be interrupted.
            return False

    def best_of(self, ways: Iterator[Way]) -> Fit | None:
        best = None
        for way in ways:
            try:
                fit = self.fit_of(way)
            except Unfit as unfit:
                others = [each.description for each in way.made_up() if each in way.call.parts]
                if way.caller and others and unfit.flaw != Flaw.NEEDS_MORE:
                    unfit.sentence += f". Perhaps {self.needs_more(way, others[0])}"
                if self.nearest is None or unfit.flaw > self.nearest.flaw:
                    self.nearest = unfit
                if unfit.flaw == Flaw.TOO_SLOW:
                    self.timeouts += 1
                if self.timeouts == MOST_TIMEOUTS:
                    break
                continue
            if fit.is_convincing:
                return fit
            best = best or fit
        # Strange answers are the function's own mistake, unless another way got far enough to show a better form.
        return None if self.nearest is not None and self.nearest.flaw >= Flaw.NEEDS_MORE else best

    def fit_of(self, way: Way) -> Fit:
        samples = self.request.samples
        answers: list[str] = []
        try:
            with time_limit(self.request.seconds_per_way):
                self.check_has_the_board(way)
                if self.request.role == "successors":
                    self.find_successors(way)
                answers.extend(way.answer(Making(board)) for board in samples)
            is_convincing = self.check_varies(way, answers)
            self.check_nothing_made_up_matters(way, answers)
            self.check_agrees_with_program(way)
        except Unfit:
            raise
        except KeyboardInterrupt:
            what = f"trying {way.description} on {len(samples)} boards"
            raise Unfit(Flaw.TOO_SLOW, past_limit(what, self.request.seconds_per_way)) from None
        except BaseException as error:  # The student's code may exit.
            # A wrong form of the board fails for want of an attribute, so any other error is more likely theirs.
            flaw = Flaw.WRONG_FORM if isinstance(error, (AttributeError, TypeError)) else Flaw.FAILS
            sentence = f"the nearest was {way.description}, which failed on {samples[len(answers) % len(samples)]}"
            if isinstance(error, ModuleNotFoundError):
                sentence = f"it imports {error.name}, which is not installed"
            raise Unfit(Flaw.FAILS_ON_SOME if answers else flaw, sentence, self.workplace.traceback_of(error)) from None
        return Fit(way, answers, is_convincing)

    def check_has_the_board(self, way: Way) -> None:
        """A form that the tape has made may be that of a board after some move, or of the goal."""
        forms = [recipe for recipe in way.call.parts if recipe.uses_board]
        for board in [self.watched, *self.request.samples]:
            making = Making(board)
            verdicts = [self.finder.shows(making.value_of(form), board) for form in forms]
            if True not in verdicts and False in verdicts:
                raise Unfit(Flaw.ANOTHER_BOARD, "no form of the board that it takes could be made")

    def find_successors(self, way: Way) -> None:
        """Learns whether the function returns them, or adds them to some collection."""
        boards = self.request.samples[1:]
        way.find_lasting(boards)
        counts: dict[tuple[object, ...], int] = {}
        for board in boards:
            making = Making(board)
            result = way.run(making)
            if result is not None and not isinstance(result, (int, float)) and self.has_boards(way, result, board):
                return
            use_up(result)
            for key, collection in way.places(making):
                if self.has_boards(way, collection, board):
                    counts[key] = counts.get(key, 0) + 1
        if counts:
            way.place = max(counts, key=counts.__getitem__)

    @staticmethod
    def has_boards(way: Way, collection: object, board: str) -> bool:
        try:
            return bool(set(way.boards_in(collection)) - {board})
        except TypeError:
            return False

    def check_varies(self, way: Way, answers: list[str]) -> bool:
        """Returns whether the answers are convincing."""
        if self.request.role == "heuristic":
            if len(set(answers)) == 1:
                sentence = f"called as {way.description}, it gives {answers[0]} for every board, so that shows nothing"
                raise Unfit(Flaw.NEVER_VARIES, sentence)
            return float(answers[0]) == 0
        moved = [set(answer.split()) - {board} for answer, board in zip(answers, self.request.samples)]
        if not any(moved):
            self.check_nothing_made_up_matters(way, answers)
            raise Unfit(Flaw.NEVER_VARIES, f"called as {way.description}, it gives no move on any board")
        # A move keeps the number of cells that have each mark.
        return all(
            any(sorted(successor) == sorted(board) for successor in successors)
            for successors, board in zip(moved, self.request.samples)
        )

    def check_nothing_made_up_matters(self, way: Way, answers: list[str]) -> None:
        for made_up in way.made_up():
            for variant in range(1, len(made_up.values)):
                try:
                    with time_limit(self.request.seconds_per_way):
                        others = [way.answer(Making(board, made_up, variant)) for board in self.request.samples]
                except Exception:
                    others = []
                if others != answers:
                    raise Unfit(Flaw.NEEDS_MORE, self.needs_more(way, made_up.description))

    def check_agrees_with_program(self, way: Way) -> None:
        """The program may give its boards something that no call shows, such as an attribute that it assigns."""
        for form, board, seen in way.answers_seen:
            try:
                is_that_board = self.finder.text_of(Making(board).value_of(form)) == board
            except Exception:  # The grid is in marks of the student's own, which their reader does not take.
                is_that_board = False
            if is_that_board and float(way.answer(Making(board))) != seen:
                sentence = f"it gave your program {seen:g} for {board}, and gives another answer for that board alone"
                raise Unfit(Flaw.NEEDS_MORE, sentence)

    def needs_more(self, way: Way, parameter: str) -> str:
        sentence = f"its answers depend on `{parameter}`, which the board alone does not give"
        if self.request.role == "successors":
            caller = f"; your program calls it from {way.caller}" if way.caller.isidentifier() else ""
            sentence += f". If it gives only some moves, name the function that collects them all{caller}"
        return sentence

    def refusal(self, program: Program) -> Refusal:
        nearest = self.nearest or Unfit(Flaw.WRONG_FORM, "it takes no board")
        return no_fit(program, nearest.sentence, nearest.traceback)


def no_fit(program: Program, sentence: str, traceback: str = "") -> Refusal:
    text = f"no way to call {program.request.name} could be verified: {sentence}.\n{adapter_for(program)}"
    return Refusal(f"{text}\nThe traceback:\n{traceback}" if traceback else text)


def verified_way(request: Request, workplace: Workplace) -> Way:
    """The board that the program was run on is made up too, so a run on another must give the same answers."""
    fit = Fitting(request, workplace, request.watched[0]).best_fit()
    if fit.answers and Fitting(request, workplace, request.watched[1]).best_fit().answers != fit.answers:
        raise no_fit(fit.way.program, "its answers depend on the board that your program was started on, or on chance")
    return fit.way
