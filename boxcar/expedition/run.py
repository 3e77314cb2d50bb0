"""An expedition as a run, stored or live."""

from dataclasses import dataclass, replace
from typing import Any

from boxcar.expedition.choices import Action
from boxcar.expedition.expedition import Expedition
from boxcar.expedition.files import WinnerFiles
from boxcar.expedition.progress import ExpeditionProgress
from boxcar.model.generation import Generation
from boxcar.model.rules import Rules
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.training.repeat_command import repeat_command
from boxcar.training.run import Run
from boxcar.training.run_record import RunRecord
from boxcar.training.settings import Limits
from boxcar.training.stage import Stage
from boxcar.training.trainer import Trainer


@dataclass
class ExpeditionRecord(RunRecord):
    expedition: Expedition

    def command(self) -> str | None:
        if not self.is_repeatable:
            return None
        settings = replace(self.stage_in(0).settings, rules=Rules())
        place = ["--expedition", self.expedition.progress.word]
        return repeat_command(settings, place, self.founders, len(self.history))


def progress_of(run_record: RunRecord) -> ExpeditionProgress | None:
    """None unless the run is an expedition."""
    return run_record.expedition.progress if isinstance(run_record, ExpeditionRecord) else None


class ExpeditionRun(Run):
    def __init__(self, run_record: ExpeditionRecord, trainer: Trainer, limits: Limits) -> None:
        super().__init__(run_record, trainer, limits)
        self.expedition = run_record.expedition
        self._winner_files = WinnerFiles(self.path)

    def choose(self, action: Action, level: int) -> None:
        self.expedition.choose(action, level)
        self.run_record.is_repeatable = False

    def change(self, stage: Stage) -> None:
        """Only its settings are taken: the level keeps its track and rules."""
        current = self.trainer.stage
        settings = replace(stage.settings, rules=current.settings.rules)
        super().change(replace(current, settings=settings))

    def step(self, evaluator: Evaluator, on_progress: OnProgress = ignore_progress) -> Generation:
        generation = super().step(evaluator, on_progress)
        if generation.cleared:
            self.save_in_passing()
        return generation

    def save(self) -> None:
        self._winner_files.keep(self.expedition.progress)
        super().save()

    def _drive_generation(self, evaluator: Evaluator, on_progress: OnProgress) -> Generation:
        return self.expedition.step(self.trainer, evaluator, on_progress)

    def _game_state(self) -> dict[str, Any]:
        return self.expedition.model_dump(mode="json")
