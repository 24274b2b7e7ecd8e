"""A copy of the student's folder, in which their code finds its data files and may write what it likes."""

from __future__ import annotations

import builtins
import io
import os
import shutil
import sys
import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

MOST_FILES = 2000
MOST_BYTES = 256 << 20
WRITING = os.O_WRONLY | os.O_RDWR
CHANGES = ("os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.link", "os.symlink", "os.truncate")
# The folder that `hrd` has made for the bridge, and will delete.
TEMPORARY = Path(__file__).resolve().parent.parent


class Workplace:
    def __init__(self, file: Path) -> None:
        self.home = file.resolve().parent
        self.copy = TEMPORARY / "copy"
        self.file = self.copy / file.resolve().name
        if not self.copy.exists():
            self.copy.mkdir()
            shutil.copy(file, self.file)
            self.copy_folder()
        os.chdir(self.copy)
        sys.path[:0] = [str(self.copy), str(self.home)]
        sys.dont_write_bytecode = True

        self.input_name = f"bridge_input_{os.getpid()}.txt"
        self.on_input_opened: Callable[[], None] = lambda: None
        # A reader gets the input from here, since a disk would take most of an audit's time.
        self.text_in_memory: str | None = None
        self.needs_disk = False
        self.real_open = builtins.open
        for module in (builtins, io):
            vars(module)["open"] = self.open
        sys.addaudithook(self.notice)

    def copy_folder(self) -> None:
        """The nearest files come first, since the folder may be a whole disk's worth."""
        folders = deque([self.home])
        files = 0
        size = 0
        while folders:
            try:
                paths = sorted(folders.popleft().iterdir(), key=lambda path: path.suffix != ".py")
            except OSError:
                continue
            for path in paths:
                files += 1
                if files > MOST_FILES:
                    return
                target = self.copy / path.relative_to(self.home)
                try:
                    if self.is_worth_entering(path):
                        target.mkdir()
                        folders.append(path)
                    elif path.is_file() and size + path.stat().st_size <= MOST_BYTES:
                        size += path.stat().st_size
                        shutil.copyfile(path, target)
                except OSError:  # The student's code could not read it either.
                    continue

    @staticmethod
    def is_worth_entering(path: Path) -> bool:
        if not path.is_dir() or path.is_symlink() or path == TEMPORARY:
            return False
        return not path.name.startswith((".", "__pycache__")) and not (path / "pyvenv.cfg").exists()

    def owns(self, filename: str | None) -> bool:
        """Whether some code is the student's."""
        if filename is None or "site-packages" in filename:
            return False
        return filename.startswith(str(self.copy)) or Path(filename).parent == self.home

    def open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if self.text_in_memory is not None and "b" not in mode and str(file) == self.input_name:
            return io.StringIO(self.text_in_memory)
        return self.real_open(file, mode, *arguments, **keywords)

    def notice(self, event: str, details: tuple[Any, ...]) -> None:
        """Python calls it before any file is opened or changed."""
        if event == "open" and not details[2] & WRITING:
            if str(details[0]).endswith(self.input_name):
                self.needs_disk = self.needs_disk or self.text_in_memory is not None
                self.on_input_opened()
        elif event == "open" or event in CHANGES:
            for name in details[:1] if event == "open" else details[:2]:
                if isinstance(name, (str, os.PathLike)):
                    self.check_may_change(Path(os.path.abspath(name)))

    def check_may_change(self, path: Path) -> None:
        if self.home in path.parents and TEMPORARY not in path.parents and path != Path(os.devnull):
            raise PermissionError(f"an audit does not change your folder, so it cannot write {path}")

    def write_input(self, text: str) -> None:
        with self.real_open(self.copy / self.input_name, "w", encoding="utf-8") as file:
            file.write(text)

    def with_input(self, text: str, read: Callable[[], Any]) -> Any:
        """The result of some code that reads the input file, when the file holds this text."""
        if not self.needs_disk:
            self.text_in_memory = text
            try:
                result = read()
            finally:
                self.text_in_memory = None
            if not self.needs_disk:
                return result
        self.write_input(text)
        return read()

    def traceback_of(self, error: BaseException) -> str:
        """Without the bridge's own frames, and with the student's own paths."""
        package = str(Path(__file__).parent)
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if package not in frame.filename]
        lines = traceback.format_list(frames[-8:]) + traceback.format_exception_only(type(error), error)
        return "".join(lines).replace(str(self.copy), str(self.home)).rstrip()
