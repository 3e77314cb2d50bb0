"""Exports, written one after another while the game goes on."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from boxcar.game.background import tasks
from boxcar.game.background.task_pool import TaskPool
from boxcar.game.ui.notices import Notices
from boxcar.model.champion import Champion
from boxcar.render import theme
from boxcar.storage.files import free_path
from boxcar.storage.saves_folder import EXPORTS


class Export(NamedTuple):
    subject: Sequence[Champion] | Path  # some cars, or a run
    name: str
    suffix: str

    @property
    def what(self) -> str:
        return "report" if self.suffix == ".html" else self.suffix[1:].upper()


class ExportQueue:
    def __init__(self, task_pool: TaskPool, notices: Notices) -> None:
        self._task_pool = task_pool
        self._notices = notices
        self._waiting: deque[Export] = deque()  # the first is under way
        self._percent = 0

    @property
    def status(self) -> str:
        """Empty when there is nothing to do."""
        if not self._waiting:
            return ""
        status = f"Making the {self._waiting[0].what}: {self._percent}%"
        more = len(self._waiting) - 1
        return f"{status}, with {more} more to come" if more else status

    def add(self, export: Export) -> None:
        self._waiting.append(export)
        if len(self._waiting) == 1:
            self._begin()

    def drop_waiting(self) -> None:
        while len(self._waiting) > 1:
            self._waiting.pop()

    def _begin(self) -> None:
        subject, name, suffix = self._waiting[0]
        self._percent = 0
        self._task_pool.submit(
            tasks.export,
            subject,
            free_path(EXPORTS, name, suffix),
            then=self._end,
            otherwise=self._end,
            essential=True,
            show_percent=self._note_percent,
        )

    def _note_percent(self, percent: int) -> None:
        self._percent = percent

    def _end(self, result: Path | str) -> None:
        export = self._waiting.popleft()
        if isinstance(result, Path):
            self._notices.show(f"Your {export.what} is ready", file=result)
        else:
            self._notices.show(result, theme.RED)
        if self._waiting:
            self._begin()
