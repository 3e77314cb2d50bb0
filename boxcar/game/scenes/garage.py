"""Design a car by hand, with a test drive after every change."""

from functools import partial

from pygame import FRect

from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.scenes.live_run import LiveRun
from boxcar.game.ui.car_editor import CarEditor
from boxcar.game.ui.dialogs import Naming
from boxcar.game.ui.layout import ROW, cut_bottom, cut_right, grid, padded
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car import edits
from boxcar.model.car.genome import MAX_SLOTS, SPOKES
from boxcar.model.champion import Champion, Origin
from boxcar.model.colour import Colour, from_hsv
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.rules import Rules
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics.replays import recorded
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, NOTE, Canvas
from boxcar.render.car_appearance import appearance_of
from boxcar.render.result_card import verdict
from boxcar.render.shown_drive import ShownDrive

SIDE, DESK = 540, 330
SWATCHES = [*(from_hsv(hue / 12, 0.72, 1) for hue in range(12)), theme.TEXT, theme.LINE]


class Garage(Scene):
    help = (
        "Drag a white dot to shape the body. Drag a wheel to another corner, its blue hub to turn "
        "the axle, and its gold dot to resize it. Click a panel or a wheel, then a colour. "
        "Every change is test-driven at once. An unsaved design is saved when you leave."
    )

    def __init__(self, app: App, car: Champion | None) -> None:
        super().__init__(app)
        car = car or Champion("My car", DriveSpec(edits.starter(), generate(Recipe())))
        self.car_name, self.track, self.rules = car.name, car.track, car.rules
        self.genome = Undoable(car.genome.fitted_to(edits.ROOMY))
        self.car_editor = CarEditor(self.genome)
        self.replay_view = ReplayView(car.track, zoom=1.15)
        self._kept = self.genome.value
        by = "design" if car.origin.by == "player" else car.origin.by
        self._arrived = self._kept.code, Origin(by, generation=car.origin.generation)
        self._tested: Champion | None = None
        self._testing = False

    @property
    def car(self) -> Champion:
        """Paint alone does not make it a design of the player's."""
        genome, (code, origin) = self.genome.value, self._arrived
        origin = origin if genome.code == code else Origin()
        return Champion(
            self.car_name, DriveSpec(edits.compact(genome), self.track, self.rules), origin=origin
        )

    def update(self, elapsed: float) -> None:
        self.replay_view.update(elapsed)
        if self.replay_view.playback.over:
            self.replay_view.playback.seek(0)
        if not self._testing and (car := self.car) != self._tested:
            self._tested, self._testing = car, True
            self.app.task_pool.submit(recorded, car, then=self._show_drive, otherwise=self._failed)

    def leave(self) -> None:
        if self.genome.value != self._kept:
            self._save(self.car_name)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app = self.app
        run = next((scene for scene in app.scenes if isinstance(scene, LiveRun)), None)
        buttons = [
            Button("Undo", self.genome.undo if self.genome.can_undo else None, "ctrl+z"),
            Button(
                "Save",
                lambda: app.show_dialog(Naming("Save this design", self.car_name, self._save)),
                "s",
            ),
            Button("Copy code", lambda: sharing.copy_code(app, self.car), "c"),
            Button("Drive it", lambda: app.go.race(self.car), "d"),
            Button("Add to run", partial(self._add_to, run), "v", "primary")
            if run
            else Button("Evolve it", lambda: app.go.evolve_from([self.car]), "v", "primary"),
        ]
        car_editor, side = cut_right(
            self.top_bar(canvas, ui, "Garage", self.car_name, buttons), SIDE
        )
        self.car_editor.draw(canvas, ui, car_editor)
        preview, desk = cut_bottom(side, DESK)
        self.replay_view.draw(canvas, preview)
        if (followed := self.replay_view.followed) and followed.outcome:
            style = BODY.tinted(theme.ENDINGS[followed.outcome.ending])
            canvas.chip(
                f"Test drive: {verdict(followed.outcome).lower()}",
                padded(preview, 12).topleft,
                style,
                "topleft",
            )
        canvas.fill(desk, theme.PANEL)
        self._draw_desk(canvas, ui, padded(desk, 18))

    def _draw_desk(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        genome, slot = self.genome.value, self.car_editor.selected_slot
        design, rows = appearance_of(genome).design, list(grid(area, 1, 7, gap=4))
        sliders = (
            ("Springs", f"{design.spring_frequency:.1f} Hz"),
            ("Weight", f"{design.mass:.0f} kg"),
            ("Gearing", f"{3.6 * design.top_speed:.0f} km/h"),
        )
        for index, (row, (label, value)) in enumerate(zip(rows, sliders, strict=False)):
            gene = genome.plan.tuning_start + index
            canvas.text(label, row.midleft)
            track = FRect(row.x + 90, row.centery - 8, row.w - 190, 16)
            ui.slider(label, track, float(genome.values[gene]), partial(self._tune, gene))
            canvas.text(value, row.midright, FIGURE, "midright")
        canvas.text("Paint", rows[3].midleft)
        palette = FRect(rows[3].x + 90, rows[3].y, rows[3].w - 90, rows[3].h)
        for index, (colour, cell) in enumerate(
            zip(SWATCHES, grid(palette, len(SWATCHES), 1, 0), strict=True)
        ):
            pointed = ui.zone(f"Colour {index}", cell, partial(self._paint, colour))
            canvas.dot(cell.center, 14 if pointed else 11.5, colour)
        target = "the whole body" if self.car_editor.selected is None else "the selected part"
        canvas.text(f"Colours go on {target}.", (palette.x + 4, rows[4].y + 10), NOTE)
        canvas.text("Test on", rows[5].midleft)
        place = FRect(rows[5].right - 110, rows[5].centery - 16, 110, 32)
        canvas.text(
            f"{self.track.title}, {self.rules}",
            (palette.x, place.centery),
            NOTE,
            width=place.x - palette.x - 8,
        )
        ui.button(
            place,
            Button("Track", lambda: self.app.go.pick_track(self.track, self.rules, self._use), "t"),
        )
        wheels = [
            Button("Add a wheel", self._add_wheel if len(design.wheels) < MAX_SLOTS else None, "a"),
            Button(
                "Remove this wheel", None if slot is None else partial(self._remove, slot), "delete"
            ),
        ]
        ui.row(FRect(rows[6].x, rows[6].bottom - ROW, rows[6].w, ROW), wheels)

    def _tune(self, gene: int, share: float) -> None:
        self.genome.set(edits.with_gene(self.genome.value, gene, share), self.app.ui.presses)

    def _paint(self, colour: Colour, _at: object) -> None:
        part = self.car_editor.selected
        parts = range(SPOKES) if part is None else range(part, part + 1)
        self.genome.set(edits.with_colour(self.genome.value, parts, colour))

    def _add_wheel(self) -> None:
        genome, slot = edits.with_new_wheel(self.genome.value)
        self.genome.set(genome)
        self.car_editor.selected = SPOKES + slot

    def _remove(self, slot: int) -> None:
        self.genome.set(edits.without_part(self.genome.value, slot))
        self.car_editor.selected = None

    def _use(self, track: Track, rules: Rules) -> None:
        self.track, self.rules = track, rules

    def _show_drive(self, car: Champion) -> None:
        self._testing = False
        self.replay_view.show(car.track, [ShownDrive.of(car)])

    def _failed(self, message: str) -> None:
        self._testing = False
        self.app.complain(message)

    def _save(self, name: str) -> None:
        self.car_name = name
        sharing.save_now(self.app, self.car)
        self._kept = self.genome.value

    def _add_to(self, run: LiveRun) -> None:
        run.admit(self.car.genome)
        while self.app.scene is not run:
            self.app.back()
        self.app.say(f"{self.car_name} joins the next generation")
