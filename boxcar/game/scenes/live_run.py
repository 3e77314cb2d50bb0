"""A run that is replayed while it trains in the background, and that the player can steer."""

from pygame import Event, FRect

from boxcar.game.app import App
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.scene import Scene
from boxcar.game.scenes.run_panels import buttons
from boxcar.game.scenes.run_panels.captions import detail_of, title_of
from boxcar.game.scenes.run_panels.dock import DOCK_HEIGHT, RunDock
from boxcar.game.scenes.run_panels.live_feed import LiveFeed
from boxcar.game.scenes.run_panels.steering import Steering
from boxcar.game.scenes.run_panels.viewer import GenerationViewer
from boxcar.game.ui import replay_view, settings_panel
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, cut_right
from boxcar.game.ui.part_controls import parts_control
from boxcar.game.ui.settings_panel import SettingsPanel, search_controls
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.track.generator import harder
from boxcar.render.canvas import Canvas
from boxcar.training.run import Run

BEATEN = 0.9  # the finish rate of a champion that has no more to learn on its track


class LiveRun(Scene):
    name = "Evolution"
    help = (
        "Every generation is driven in the background and replayed, following its best car. Turbo "
        "trains flat out and shows each new champion. Click the chart to revisit a generation, and "
        "turn the wheel to zoom. How you watch never changes a result, and the run is always kept."
    )

    def __init__(self, app: App, training: TrainingThread, run: Run) -> None:
        super().__init__(app)
        self.training = training
        self.run_record = run.run_record
        self.viewer = GenerationViewer(app, run.run_record)
        self.feed = LiveFeed(training, self.viewer)
        self.steering = Steering(app, training, self.viewer, run.trainer.stage)
        self.dock = RunDock(app, self.viewer, go_to=self.feed.go_to, skip=self.feed.advance)
        self._settings = SettingsPanel()
        self._shows_settings = False

        latest = self.viewer.latest
        is_damaged = latest in run.run_record.history.lost
        self.viewer.go_to(latest + 1 if is_damaged else latest)
        self.viewer.replay_view.track = self.steering.stage.home

    def update(self, elapsed: float) -> None:
        self.steering.update(elapsed)
        self.feed.update(elapsed, train_ahead=True)
        if self.viewer.has_played_out:
            self.feed.advance()
        self.feed.load_wanted()

    def handle(self, event: Event) -> None:
        self.viewer.handle(event)

    def leave(self) -> None:
        self.steering.close()
        self.app.say("The run is kept. Press Continue on the title screen to go on with it")

    def close_panel(self) -> bool:
        was_open = self._shows_settings
        self._shows_settings = False
        return was_open

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        detail = detail_of(self.viewer, in_turbo=self.feed.turbo)
        below = self.top_bar(canvas, ui, title_of(self.viewer), detail, self._bar_buttons())
        area, dock = cut_bottom(below, DOCK_HEIGHT)
        area = self._draw_side(canvas, ui, area)
        self.viewer.draw(canvas, ui, area, self.feed.waiting())
        if self._is_beaten():
            offer = Button("Beaten! Try a harder track", self._go_harder, "b", look="primary")
            ui.button(FRect(area.right - 234, area.bottom - ROW - PAD, 220, ROW), offer)
        self.dock.draw(canvas, ui, dock, self._dock_buttons())

    def _draw_side(self, canvas: Canvas, ui: Widgets, area: FRect) -> FRect:
        """The settings or the standings, if either is due. Returns what is left of the area."""
        view = self.viewer.replay_view
        if self._shows_settings:
            area, side = cut_right(area, settings_panel.WIDTH)
            settings = self.steering.stage.settings
            controls = search_controls(settings, self.steering.change_settings)
            if settings.plan.tuned:
                controls.append(parts_control(settings.part_names, self.steering.change_parts))
            self._settings.draw(canvas, ui, side, "From the next generation on", controls)
        elif len(view.drives) > 2:
            area, side = cut_right(area, replay_view.LIST_WIDTH)
            view.draw_ranking(canvas, ui, side)
        return area

    def _bar_buttons(self) -> list[Button]:
        return [
            *buttons.kinds_buttons(self.app, self.training, self.steering.stage),
            buttons.export_button(self.app, self.viewer),
        ]

    def _dock_buttons(self) -> list[Button]:
        racing = "on" if self.feed.racing else ""
        settings = "on" if self._shows_settings else ""
        return [
            buttons.turbo_button(self.feed),
            Button("Race all", self.feed.switch_racing, "r", racing, hint="The whole generation"),
            Button("Settings", self._switch_settings, "o", settings, hint="How cars are bred"),
            Button("Track", self._pick_track, "g", hint="Track and rules"),
            buttons.inspect_button(self.app, self.viewer, self.feed.relatives),
            *buttons.sharing_buttons(self.app, self.viewer),
        ]

    def _is_beaten(self) -> bool:
        check = self.dock.leaders.check
        is_current = self.viewer.replay_view.track == self.steering.stage.home
        return is_current and check is not None and check.finish_rate >= BEATEN

    def _switch_settings(self) -> None:
        self._shows_settings = not self._shows_settings

    def _pick_track(self) -> None:
        home = self.steering.stage.home
        settings = self.steering.stage.settings
        change = self.steering.change_track
        if settings.plan.tuned:
            self.app.go.pick_track_and_parts(
                home, settings.rules, settings.part_names, then=change, keeps_parts=True
            )
        else:  # the classic car has only wheels
            self.app.go.pick_track(home, settings.rules, then=change)

    def _go_harder(self) -> None:
        stage = self.steering.stage
        track = harder(stage.home)
        self.steering.change_track(track, stage.settings.rules)
        self.app.say(f"Your cars move on to {track.title}")
