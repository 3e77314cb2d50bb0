"""Keeps training and the viewer in step, and chooses which cars of a live run are shown."""

import math

from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scenes.run_panels.viewer import DriveToShow, GenerationViewer
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual

TURBO_GLIMPSE = 4.0  # s that a champion stays on show before a newer one may cut in


class LiveFeed:
    """Training waits for the viewer, except in turbo, where the viewer jumps to keep up.

    On each frame, call `update` and then `load_wanted`, in place of the viewer's own.
    """

    def __init__(self, training: TrainingThread, viewer: GenerationViewer) -> None:
        self._training = training
        self._viewer = viewer
        self._run_record = viewer.run_record
        self.turbo = False
        self.racing = True  # whether the whole generation is shown

    def update(self, elapsed: float, train_ahead: bool) -> None:
        """With `train_ahead`, the generation after the wanted one is driven as well."""
        viewer = self._viewer
        if self.turbo:
            if self._has_newer_champion():
                viewer.wanted = viewer.latest
            viewer.revealed = len(self._run_record.history)
            self._training.wanted = math.inf
        else:
            last_needed = viewer.wanted + 1 if train_ahead else viewer.wanted
            self._training.wanted = last_needed + 1
        viewer.update(elapsed)

    def load_wanted(self) -> None:
        # The log has a generation a moment before its cars have been handed over.
        ready = max(self._training.fields) + 1
        self._viewer.load_wanted(ready, self._drives_of)

    def advance(self) -> None:
        """To the next generation. Once training has stopped, the last one plays again."""
        viewer = self._viewer
        if self.turbo:
            viewer.wanted = viewer.latest
            viewer.reload()
        elif self._training.reached_limit or self._training.error:
            viewer.advance()
            viewer.reload()
        else:
            viewer.wanted = min(viewer.wanted + 1, len(self._run_record.history) + 1)

    def go_to(self, number: int) -> None:
        """This ends turbo, which would jump away again."""
        if self.turbo:
            self.turbo = False
            self.racing = True
        self._viewer.go_to(number)

    def switch_turbo(self) -> None:
        self.turbo = not self.turbo
        self.racing = not self.turbo
        self._show_afresh()

    def switch_racing(self) -> None:
        self.racing = not self.racing
        self._show_afresh()

    def waiting(self) -> str:
        """Why nothing new can be shown, or else nothing."""
        if self._training.error:
            return f"Training has stopped: {self._training.error}"
        count = len(self._run_record.history)
        if self._viewer.wanted < count:
            return ""
        if self._training.reached_limit:
            return "The run has reached its limit"
        return f"Driving generation {count:,}…"

    def relatives(self) -> list[Individual]:
        """The parents of the latest generations' cars."""
        entries = [entry for field in self._training.fields.values() for entry in field]
        return [entry.parent for entry in entries if entry.parent]

    def _drives_of(self, generation: Generation) -> list[DriveToShow]:
        field = self._training.fields.get(generation.number)
        if self.racing and field:
            rules = self._run_record.stage_in(generation.number).settings.rules
            return [
                DriveToShow(entry.car, entry.start.spec(entry.car.genome, rules)) for entry in field
            ]
        if self.turbo:
            return [self._viewer.champion_drive(generation)]
        return self._viewer.best_and_champion(generation)

    def _show_afresh(self) -> None:
        """Only the latest generations are held whole, so a race may have to move on to one."""
        viewer = self._viewer
        fields = self._training.fields
        if self.turbo or (self.racing and not fields.get(viewer.wanted)):
            count = len(self._run_record.history)
            viewer.wanted = count - 1 if fields.get(count - 1) else count
        viewer.reload()

    def _has_newer_champion(self) -> bool:
        shown = self._viewer.shown
        playback = self._viewer.replay_view.playback
        if shown is None or self.racing or playback.paused:
            return False
        if playback.time < TURBO_GLIMPSE * playback.speed:
            return False
        return self._run_record.latest().champion_id != shown.champion_id
