"""Design a car by hand, with a test drive after every change."""

from functools import partial

from pygame import FRect

from boxcar.game import routes, sharing
from boxcar.game.app import App
from boxcar.game.dialogs import Naming
from boxcar.game.scene import ROW, Scene, cut_bottom, cut_right, grid, padded
from boxcar.game.scenes.evolution import Evolution
from boxcar.game.theatre import Theatre
from boxcar.game.undo import Undoable
from boxcar.game.widgets import Button, Widgets
from boxcar.game.workbench import Workbench
from boxcar.model import garage
from boxcar.model.champion import Champion
from boxcar.model.genome import MAX_SLOTS, SPOKES, Colour
from boxcar.model.mass import total_mass
from boxcar.model.paint import from_hsv
from boxcar.model.recipe import Recipe, generate
from boxcar.model.terrain import FAMILIES
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, NOTE, Canvas
from boxcar.render.hud import verdict
from boxcar.render.look import look_of
from boxcar.render.stage import Actor
from boxcar.training.jobs import recorded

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
        car = car or Champion("My car", garage.starter(), generate(Recipe()))
        self.name, self.track, self.rules = car.name, car.track, car.rules
        self.genome = Undoable(car.genome.fitted_to(garage.ROOMY))
        self.bench = Workbench(self.genome)
        self.theatre = Theatre(car.track, zoom=1.15)
        self._kept = self.genome.value
        self._tested: Champion | None = None
        self._testing = False

    @property
    def car(self) -> Champion:
        return Champion(self.name, garage.compact(self.genome.value), self.track, self.rules)

    def update(self, elapsed: float) -> None:
        self.theatre.update(elapsed)
        if self.theatre.playback.over:
            self.theatre.playback.seek(0)
        if not self._testing and (car := self.car) != self._tested:
            self._tested, self._testing = car, True
            self.app.studio.ask(recorded, car, then=self._show_drive, otherwise=self._failed)

    def leave(self) -> None:
        if self.genome.value != self._kept:
            self._save(self.name)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app = self.app
        run = next((scene for scene in app.scenes if isinstance(scene, Evolution)), None)
        buttons = [
            Button("Undo", self.genome.undo if self.genome.can_undo else None, "ctrl+z"),
            Button(
                "Save",
                lambda: app.show_dialog(Naming(app, "Save this design", self.name, self._save)),
                "s",
            ),
            Button("Copy code", lambda: sharing.copy_code(app, self.car), "c"),
            Button("Drive it", lambda: routes.race(app, self.car), "d"),
            Button("Add to run", partial(self._add_to, run), "v", "primary")
            if run
            else Button("Evolve it", lambda: routes.evolve_from(app, [self.car]), "v", "primary"),
        ]
        bench, side = cut_right(self.top_bar(canvas, ui, "Garage", self.name, buttons), SIDE)
        self.bench.draw(canvas, ui, bench)
        preview, desk = cut_bottom(side, DESK)
        self.theatre.draw(canvas, preview)
        if (hero := self.theatre.hero) and hero.outcome:
            style = BODY.tinted(theme.ENDINGS[hero.outcome.ending])
            canvas.chip(
                f"Test drive: {verdict(hero.outcome).lower()}",
                padded(preview, 12).topleft,
                style,
                "topleft",
            )
        canvas.fill(desk, theme.PANEL)
        self._draw_desk(canvas, ui, padded(desk, 18))

    def _draw_desk(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        genome, slot = self.genome.value, self.bench.selected_slot
        design, rows = look_of(genome).design, list(grid(area, 1, 7, gap=4))
        sliders = (
            ("Springs", f"{design.spring_frequency:.1f} Hz"),
            ("Weight", f"{total_mass(design):.0f} kg"),
            ("Gearing", f"{3.6 * design.top_speed:.0f} km/h"),
        )
        for index, (row, (label, value)) in enumerate(zip(rows, sliders, strict=False)):
            gene = genome.plan.tuning_start + index
            canvas.text(label, row.midleft)
            track = FRect(row.x + 90, row.centery - 8, row.w - 190, 16)
            ui.slider(label, track, float(genome.genes[gene]), partial(self._tune, gene))
            canvas.text(value, row.midright, FIGURE, "midright")
        canvas.text("Paint", rows[3].midleft)
        palette = FRect(rows[3].x + 90, rows[3].y, rows[3].w - 90, rows[3].h)
        for index, (colour, cell) in enumerate(
            zip(SWATCHES, grid(palette, len(SWATCHES), 1, 0), strict=True)
        ):
            pointed = ui.zone(f"Colour {index}", cell, partial(self._paint, colour))
            canvas.dot(cell.center, 14 if pointed else 11.5, colour)
        target = "the whole body" if self.bench.selected is None else "the selected part"
        canvas.text(f"Colours go on {target}.", (palette.x + 4, rows[4].y + 10), NOTE)
        canvas.text("Test on", rows[5].midleft)
        name = self.track.family or "your own"
        place = FRect(palette.x, rows[5].centery - 15, 190, 30)
        ui.choice("Track", place, list(FAMILIES), name, self._set_track)
        wheels = [
            Button("Add a wheel", self._add_wheel if len(design.wheels) < MAX_SLOTS else None, "a"),
            Button(
                "Remove this wheel", None if slot is None else partial(self._remove, slot), "delete"
            ),
        ]
        ui.row(FRect(rows[6].x, rows[6].bottom - ROW, rows[6].w, ROW), wheels)

    def _tune(self, gene: int, share: float) -> None:
        self.genome.set(garage.with_gene(self.genome.value, gene, share), self.app.ui.presses)

    def _paint(self, colour: Colour, _at: object) -> None:
        part = self.bench.selected
        parts = range(SPOKES) if part is None else range(part, part + 1)
        self.genome.set(garage.with_colour(self.genome.value, parts, colour))

    def _add_wheel(self) -> None:
        genome, slot = garage.with_new_wheel(self.genome.value)
        self.genome.set(genome)
        self.bench.selected = SPOKES + slot

    def _remove(self, slot: int) -> None:
        self.genome.set(garage.without_wheel(self.genome.value, slot))
        self.bench.selected = None

    def _set_track(self, family: str) -> None:
        if family in FAMILIES:
            self.track = generate(Recipe(family))

    def _show_drive(self, car: Champion) -> None:
        self._testing = False
        self.theatre.show(car.track, [Actor.of(car)])

    def _failed(self, message: str) -> None:
        self._testing = False
        self.app.complain(message)

    def _save(self, name: str) -> None:
        self.name = name
        sharing.save_now(self.app, self.car)
        self._kept = self.genome.value

    def _add_to(self, run: Evolution) -> None:
        run.admit(self.car.genome)
        while self.app.scene is not run:
            self.app.back()
        self.app.say(f"{self.name} joins the next generation")
