"""What the screens of an expedition may see of its live run, and ask of it."""

from collections.abc import Callable

from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.model.expedition.levels import Level, level_of
from boxcar.model.expedition.progress import ExpeditionProgress
from boxcar.storage.level_files import players_finish_path, stars_of
from boxcar.storage.lookup import find_car
from boxcar.training.expedition import Expedition
from boxcar.training.run_record import RunRecord


class ExpeditionHandle:
    def __init__(self, app: App, training: TrainingThread, run_record: RunRecord) -> None:
        self._app, self._training, self._run_record = app, training, run_record
        self.path = run_record.folder.path

    @property
    def progress(self) -> ExpeditionProgress:
        assert self._run_record.expedition
        return self._run_record.expedition

    def level(self, number: int) -> Level:
        return level_of(self.progress.word, number)

    def stars(self, level: int) -> tuple[bool, bool, bool]:
        return stars_of(self.path, self.progress, level)

    def steer(self, action: Callable[[Expedition], object]) -> None:
        """Carried out on the training thread, between generations."""
        self._training.request(lambda run: run.steer(action))

    def replay(self, level: int) -> None:
        self._app.go.replay([self.progress.champion_of(self.progress.winners[level])])

    def race(self, number: int) -> None:
        """In its winner, or else in the latest one. A finish earns the third star."""
        progress, level = self.progress, self.level(number)
        winner = progress.winners.get(number) or next(iter(progress.team), None)
        car = progress.champion_of(winner) if winner else find_car("classic")
        self._app.go.race(
            car.moved_to(level.track, level.rules), players_finish_path(self.path, number)
        )
