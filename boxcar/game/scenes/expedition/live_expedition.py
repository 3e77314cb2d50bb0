"""An expedition as it is played: each generation's best among its rivals, level after level."""

from functools import partial

from pygame import Event

from boxcar.expedition.choices import Action
from boxcar.expedition.progress import Visit
from boxcar.expedition.run import ExpeditionRun
from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scene import Scene
from boxcar.game.scenes.expedition.expedition_map import ExpeditionMap
from boxcar.game.scenes.expedition.handle import ExpeditionHandle
from boxcar.game.scenes.expedition.level_card import LevelCard
from boxcar.game.scenes.expedition.level_notes import draw_level_notes
from boxcar.game.scenes.expedition.team import Team
from boxcar.game.scenes.run_panels import buttons
from boxcar.game.scenes.run_panels.captions import detail_of, title_of
from boxcar.game.scenes.run_panels.dock import DOCK_HEIGHT, RunDock
from boxcar.game.scenes.run_panels.live_feed import LiveFeed
from boxcar.game.scenes.run_panels.steering import Steering
from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui.layout import cut_bottom
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render.canvas import Canvas
from boxcar.render.shown_drive import ShownDrive

TRAIN_AHEAD = 1.0  # s before the end of a replay; until then, what the player does still counts
MUTATIONS = {"normal": 1.0, "wild": 2.5, "gentle": 0.4}


class LiveExpedition(Scene):
    name = "Expedition"
    help = (
        "One family of cars travels from level to level. A level is cleared when a car finishes "
        "9 times in 10, and its winner joins your team. You need do nothing. If you like, "
        "click a car to give it more children, send in a design, or choose your team."
    )

    def __init__(self, app: App, training: TrainingThread, run: ExpeditionRun) -> None:
        super().__init__(app)
        self.training = training
        self.run_record = run.run_record
        self.expedition = ExpeditionHandle(app, training, run)
        self.viewer = GenerationViewer(app, run.run_record)
        self.feed = LiveFeed(training, self.viewer)
        self.steering = Steering(app, training, self.viewer, run.trainer.stage)
        self.dock = RunDock(app, self.viewer, go_to=self.feed.go_to, skip=self._advance)
        self._run = run
        self._favoured: set[int] = set()  # the ids of cars
        self._winners_told = len(self.expedition.progress.winners)

        self.viewer.go_to(len(run.run_record.history))
        self.viewer.replay_view.track = self.expedition.progress.level.track
        self.viewer.replay_view.on_pick = self._favour

    def update(self, elapsed: float) -> None:
        self._tell_of_wins()
        self.steering.update(elapsed)
        self.feed.update(elapsed, train_ahead=self._may_train_ahead())
        if self.viewer.has_played_out:
            self._advance()
        self.feed.load_wanted()

    def handle(self, event: Event) -> None:
        self.viewer.handle(event)

    def leave(self) -> None:
        self.steering.close()
        self.app.say("Your expedition is kept. Press Expedition to go on with it")

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        viewer = self.viewer
        detail = detail_of(viewer, in_turbo=self.feed.turbo)
        below = self.top_bar(canvas, ui, title_of(viewer), detail, self._bar_buttons())
        area, dock = cut_bottom(below, DOCK_HEIGHT)
        viewer.draw(canvas, ui, area, self.feed.waiting())
        if viewer.shown and not self.feed.turbo:
            time = viewer.replay_view.playback.time
            draw_level_notes(canvas, area, self.expedition.progress, viewer.shown, time)
        self.dock.draw(canvas, ui, dock, self._dock_buttons())

    def _bar_buttons(self) -> list[Button]:
        return [
            Button("Map", self._open_map, "m"),
            Button("Team", self._open_team, "a"),
            *buttons.kinds_buttons(self.app, self.training, self.steering.stage),
            buttons.export_button(self.app, self.viewer),
        ]

    def _dock_buttons(self) -> list[Button]:
        car = self.viewer.followed_car()
        return [
            buttons.turbo_button(self.feed),
            Button(f"Mutation: {self._mutation()}", self._change_mutation, "u"),
            Button("Send a design", partial(self.app.go.garage, car) if car else None, "g"),
            Button("Leave this level", self._leave_level, "l"),
            buttons.inspect_button(self.app, self.viewer, self.feed.relatives),
        ]

    def _tell_of_wins(self) -> None:
        """In turbo, which shows no cards."""
        winners = self.expedition.progress.winners
        if self.feed.turbo and len(winners) > self._winners_told:
            self.app.say(f"{self.expedition.level(max(winners))} is cleared")
        self._winners_told = len(winners)

    def _may_train_ahead(self) -> bool:
        """Never into the next level, whose team the player may still choose."""
        playback = self.viewer.replay_view.playback
        is_ending = playback.duration - playback.time < TRAIN_AHEAD * playback.speed
        return self.viewer.shows_wanted and is_ending and self._visit_that_ends() is None

    def _advance(self) -> None:
        """Outside turbo no generation is passed unseen, and a level's last leads to its card."""
        if self.feed.turbo:
            self.feed.advance()
        elif self.viewer.shows_wanted:
            visit = self._visit_that_ends()
            self.feed.advance()
            if visit:
                self.app.open(LevelCard(self.app, self.expedition, visit))

    def _visit_that_ends(self) -> Visit | None:
        """The visit whose last generation is on show, if there is one."""
        progress = self.expedition.progress
        visit = progress.visit_in(self.viewer.number)
        is_over = visit is not progress.visits[-1]
        return visit if is_over and self.viewer.number == visit.span.stop - 1 else None

    def _open_map(self) -> None:
        return_to = partial(self._choose_and_skip, Action.RETURN)
        self.app.open(ExpeditionMap(self.app, self.expedition, evolve_on=return_to))

    def _open_team(self) -> None:
        self.app.open(Team(self.app, self.expedition))

    def _mutation(self) -> str:
        """The name that is nearest to the run's setting."""
        boldness = self.steering.stage.settings.boldness
        return min(MUTATIONS, key=lambda name: abs(MUTATIONS[name] - boldness))

    def _change_mutation(self) -> None:
        names = list(MUTATIONS)
        following = names[(names.index(self._mutation()) + 1) % len(names)]
        self.steering.change_settings({"boldness": MUTATIONS[following]})

    def _favour(self, drive: ShownDrive) -> None:
        car = self.viewer.individuals.get(drive)
        if car and car.id not in self._favoured:
            self._favoured.add(car.id)
            self.training.request(lambda run: run.favour(car))
            self.app.say(f"{drive.name} will have more children")

    def _leave_level(self) -> None:
        """Training may have left the level on show already, and then the viewer only catches up."""
        visit = self.expedition.progress.visit_in(self.viewer.number)
        self._choose_and_skip(Action.LEAVE, visit.level)

    def _choose_and_skip(self, action: Action, level: int) -> None:
        self.steering.act_and_skip(lambda _: self._run.choose(action, level))
