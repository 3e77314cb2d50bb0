"""Sends the player's changes to a live run, and moves the viewer on to where they take effect."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui.part_controls import Parts, parts_after
from boxcar.model.car.description import parts_in_words
from boxcar.model.car.genome import Genome
from boxcar.model.car.parts.catalogue import parts_text
from boxcar.model.rules import Rules
from boxcar.model.track.track import Track
from boxcar.training.option_parsing import changed_settings
from boxcar.training.run import Run
from boxcar.training.stage import Stage

SETTLE_SECONDS = 0.4  # a slider has to rest this long before the run takes its value up


class Steering:
    def __init__(
        self, app: App, training: TrainingThread, viewer: GenerationViewer, stage: Stage
    ) -> None:
        self._app = app
        self._training = training
        self._viewer = viewer
        self.stage = stage  # with the player's latest changes
        self._unsent_for: float | None = None  # s since the last change, until it is sent

    def update(self, elapsed: float) -> None:
        """Call it on each frame, before anything reads which generation the viewer wants."""
        self._send_changes(elapsed)
        self._training.deliver(self._app.complain)

    def close(self) -> None:
        """The run takes up any last change, is saved and stops."""
        self._send_changes(math.inf)
        self._training.close()

    def change_settings(self, changes: dict[str, Any]) -> None:
        settings = changed_settings(changes, self.stage.settings)
        self.stage = Stage(settings, self.stage.tracks)
        self._unsent_for = 0

    def change_parts(self, parts: Parts) -> None:
        self.change_settings({"parts": parts_text(parts)})

    def change_track(self, track: Track, rules: Rules, parts: Parts | None = None) -> None:
        """Without `parts`, the run keeps its own and gains those that the track needs."""
        before = self.stage
        tracks = before.tracks if track == before.home else (track,)
        settings = replace(before.settings, rules=rules)
        if parts is None:
            parts = parts_after(settings.part_names, before.home, track, keeps_all=True)
        self.stage = Stage(replace(settings, parts="none").with_parts(parts), tracks)
        if self.stage != before:
            self._unsent_for = SETTLE_SECONDS
        if gained := self.stage.settings.part_names - settings.part_names:
            self._app.say(f"From the next generation on, cars may have {parts_in_words(gained)}")

    def admit(self, genome: Genome) -> Parts:
        """Drop a car into the next generation, and return the kinds of part that the run gains.

        Raises BoxCarError if it does not fit the run.
        """
        settings = self.stage.settings.with_parts(genome.extra_kinds)
        try:
            fitted = settings.fit(genome)
        except BoxCarError:
            plan = settings.plan
            kind = f"up to {plan.slots} wheels" if plan.tuned else "the classic genes only"
            raise BoxCarError(f"this run's cars have {kind}, so this design cannot join") from None
        if gained := settings.part_names - self.stage.settings.part_names:
            self.change_parts(settings.part_names)
        self._send_changes(math.inf)  # first, since the car is fitted to them
        self.act_and_skip(lambda run: run.admit(fitted))
        return gained

    def act_and_skip(self, action: Callable[[Run], object]) -> None:
        """Act on the training thread, then show the first generation that it bears on."""

        def act(run: Run) -> int:
            action(run)
            return run.trainer.generation

        self._training.request(act, then=self._viewer.go_to)

    def _send_changes(self, elapsed: float) -> None:
        if self._unsent_for is None:
            return
        self._unsent_for += elapsed
        if self._unsent_for >= SETTLE_SECONDS:
            self._unsent_for = None
            stage = self.stage  # as it is at this moment, not when the request is carried out
            self.act_and_skip(lambda run: run.change(stage))
