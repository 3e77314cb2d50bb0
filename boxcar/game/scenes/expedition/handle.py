"""What the screens of an expedition may see of its live run, and ask of it."""

from boxcar.expedition.choices import Action
from boxcar.expedition.files import players_finish_path, stars_of
from boxcar.expedition.levels import Level
from boxcar.expedition.progress import ExpeditionProgress
from boxcar.expedition.run import ExpeditionRun
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.storage.lookup import find_car


class ExpeditionHandle:
    def __init__(self, app: App, training: TrainingThread, run: ExpeditionRun) -> None:
        self._app = app
        self._training = training
        self._run = run
        self.path = run.path

    @property
    def progress(self) -> ExpeditionProgress:
        return self._run.expedition.progress

    def level(self, number: int) -> Level:
        return self.progress.levels[number]

    def stars(self, level: int) -> tuple[bool, bool, bool]:
        return stars_of(self.path, self.progress, level)

    def choose(self, action: Action, level: int) -> None:
        """Carried out on the training thread, between generations."""
        self._training.request(lambda _: self._run.choose(action, level))

    def replay(self, level: int) -> None:
        self._app.go.replay([self.progress.champion_of(self.progress.winners[level])])

    def race(self, number: int) -> None:
        """In its winner, or else in the latest one. A finish earns the third star."""
        progress = self.progress
        level = self.level(number)
        winner = progress.winners.get(number) or next(iter(progress.team), None)
        car = progress.champion_of(winner) if winner else find_car("classic")
        on_level = car.moved_to(level.track, level.rules)
        self._app.go.race(on_level, keep_as=players_finish_path(self.path, number))
