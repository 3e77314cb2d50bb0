"""Design a car by hand, with a test drive after every change."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui.car_editor import CarEditor
from boxcar.game.ui.dialogs import Naming
from boxcar.game.ui.layout import ROW, cut_bottom, cut_right, grid, padded
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car import edits
from boxcar.model.car.body_plan import EXTRA_SLOTS, MAX_SLOTS, SPOKES
from boxcar.model.car.description import parts_in_words
from boxcar.model.car.new_parts import with_added_part
from boxcar.model.car.parts.catalogue import PART_KINDS
from boxcar.model.car.parts.part import Part
from boxcar.model.car.parts.wheel import Wheel
from boxcar.model.champion import Champion, Origin
from boxcar.model.colour import Colour, from_hsv
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.rules import Rules
from boxcar.model.track.generator import generate
from boxcar.model.track.needs import parts_needed
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics.replays import recorded
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, NOTE, Canvas
from boxcar.render.car_appearance import appearance_of
from boxcar.render.result_card import verdict
from boxcar.render.shown_drive import ShownDrive

SIDE_WIDTH = 540
DESK_HEIGHT = 288
PARTS_HEIGHT = 104
PART_KEYS = {"wheel": "a", "float": "f", "propeller": "p", "wing": "w", "balloon": "b"}
LABEL_WIDTH = 90
SWATCHES = [*(from_hsv(hue / 12, 0.72, 1) for hue in range(12)), theme.TEXT, theme.LINE]


class Garage(Scene):
    help = (
        "Drag a white dot to shape the body. Drag a part to another corner, its blue dot to turn "
        "it, and its gold dot to resize it. Click a panel or a part, then a colour. "
        "Every change is test-driven at once. An unsaved design is saved when you leave."
    )

    def __init__(
        self,
        app: App,
        car: Champion | None,
        add_to_run: Callable[[Champion], object] | None = None,
    ) -> None:
        """With `add_to_run`, the design is offered to that in place of beginning a new run."""
        super().__init__(app)
        car = car or Champion("My car", DriveSpec(edits.starter(), generate(Recipe())))
        self._add_to_run = add_to_run
        self.car_name = car.name
        self.track = car.track
        self.rules = car.rules
        self.genome = Undoable(car.genome.fitted_to(edits.ROOMY))
        self.car_editor = CarEditor(self.genome)
        self.replay_view = ReplayView(car.track, zoom=1.15)
        self._kept = self.genome.value
        by = "design" if car.origin.by == "player" else car.origin.by
        self._first_code = self._kept.code
        self._first_origin = Origin(by, generation=car.origin.generation)
        self._tested: Champion | None = None
        self._testing = False

    @property
    def car(self) -> Champion:
        """Paint alone does not make it a design of the player's."""
        genome = self.genome.value
        origin = self._first_origin if genome.code == self._first_code else Origin()
        spec = DriveSpec(edits.compact(genome), self.track, self.rules)
        return Champion(self.car_name, spec, origin=origin)

    def update(self, elapsed: float) -> None:
        self.replay_view.update(elapsed)
        if self.replay_view.playback.over:
            self.replay_view.playback.seek(0)
        if self._testing:
            return
        car = self.car
        if car != self._tested:
            self._tested = car
            self._testing = True
            self.app.task_pool.submit(recorded, car, then=self._show_drive, otherwise=self._failed)

    def leave(self) -> None:
        if self.genome.value != self._kept:
            self._save(self.car_name)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        below = self.top_bar(canvas, ui, "Garage", self.car_name, self._bar_buttons())
        board, side = cut_right(below, SIDE_WIDTH)
        board, parts = cut_bottom(board, PARTS_HEIGHT)
        self.car_editor.draw(canvas, ui, board)
        canvas.fill(parts, theme.INK)
        self._draw_parts(canvas, ui, padded(parts, 12))
        preview, desk = cut_bottom(side, DESK_HEIGHT)
        self._draw_test_drive(canvas, preview)
        canvas.fill(desk, theme.PANEL)
        rows = list(grid(padded(desk, 18), columns=1, rows=6, gap=4))
        self._draw_sliders(canvas, ui, rows[:3])
        self._draw_palette(canvas, ui, rows[3], note_row=rows[4])
        self._draw_track_choice(canvas, ui, rows[5])

    def _bar_buttons(self) -> list[Button]:
        app = self.app
        add_to_run = self._add_to_run
        if add_to_run:
            onward = Button("Add to run", lambda: add_to_run(self.car), "v", look="primary")
        else:
            onward = Button(
                "Evolve it", lambda: app.go.evolve_from([self.car]), "v", look="primary"
            )
        return [
            Button("Undo", self.genome.undo if self.genome.can_undo else None, "ctrl+z"),
            Button("Save", self._ask_name, "s"),
            Button("Copy code", lambda: sharing.copy_code(app, self.car), "c"),
            Button("Drive it", lambda: app.go.race(self.car), "d"),
            onward,
        ]

    def _draw_test_drive(self, canvas: Canvas, area: FRect) -> None:
        self.replay_view.draw(canvas, area)
        drive = self.replay_view.followed
        if drive and drive.outcome:
            text = f"Test drive: {verdict(drive.outcome).lower()}"
            style = BODY.tinted(theme.ENDINGS[drive.outcome.ending])
            canvas.chip(text, padded(area, 12).topleft, style, "topleft")

    def _draw_sliders(self, canvas: Canvas, ui: Widgets, rows: list[FRect]) -> None:
        genome = self.genome.value
        design = appearance_of(genome).design
        sliders = (
            ("Springs", f"{design.spring_frequency:.1f} Hz"),
            ("Weight", f"{design.mass:.0f} kg"),
            ("Gearing", f"{3.6 * design.top_speed:.0f} km/h" if design.wheels else "no wheels"),
        )
        for index, (label, value) in enumerate(sliders):
            row = rows[index]
            gene = genome.plan.tuning_start + index
            canvas.text(label, row.midleft)
            groove = FRect(row.x + LABEL_WIDTH, row.centery - 8, row.w - 190, 16)
            ui.slider(label, groove, float(genome.values[gene]), partial(self._tune, gene))
            canvas.text(value, row.midright, FIGURE, "midright")

    def _draw_palette(self, canvas: Canvas, ui: Widgets, row: FRect, note_row: FRect) -> None:
        canvas.text("Paint", row.midleft)
        palette = FRect(row.x + LABEL_WIDTH, row.y, row.w - LABEL_WIDTH, row.h)
        for index, cell in enumerate(grid(palette, columns=len(SWATCHES), rows=1, gap=0)):
            colour = SWATCHES[index]
            pointed = ui.zone(f"Colour {index}", cell, partial(self._paint, colour))
            canvas.dot(cell.center, 14 if pointed else 11.5, colour)
        target = "the whole body" if self.car_editor.selected is None else "the selected part"
        canvas.text(f"Colours go on {target}.", (palette.x + 4, note_row.y + 10), NOTE)

    def _draw_track_choice(self, canvas: Canvas, ui: Widgets, row: FRect) -> None:
        canvas.text("Test on", row.midleft)
        button = FRect(row.right - 110, row.centery - 16, 110, 32)
        x = row.x + LABEL_WIDTH
        text = f"{self.track.title}, {self.rules}"
        canvas.text(text, (x, button.centery), NOTE, width=button.x - x - 8)
        ui.button(button, Button("Track", self._pick_track, "t"))

    def _draw_parts(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        """A button to add each kind, and a line on the kind that is pointed at or selected."""
        selected = self.car_editor.selected_part
        about = _about(type(selected)) if selected else self._advice()
        cells = grid(FRect(area.topleft, (area.w, ROW)), columns=len(PART_KINDS), rows=1, gap=8)
        for kind, cell in zip(PART_KINDS, cells, strict=True):
            has_room = edits.free_slot(self.genome.value, kind) is not None
            add = partial(self._add, kind) if has_room else None
            ui.button(cell, Button(f"Add a {kind.KIND}", add, PART_KEYS.get(kind.KIND, "")))
            if cell.collidepoint(ui.pointer):
                about = _about(kind) if has_room else _why_no_room(kind)
        words, button = cut_right(FRect(area.x, area.bottom - ROW, area.w, ROW), 100)
        canvas.text(about, words.midleft, NOTE.tinted(theme.GOLD), width=words.w - 8)
        remove = partial(self._remove, selected.slot) if selected else None
        ui.button(button, Button("Remove", remove, "delete"))

    def _advice(self) -> str:
        if needed := parts_needed([self.track]):
            return f"On this track, evolution builds with {parts_in_words(needed)}."
        return "Point at a button to see what a part gives and costs."

    def _tune(self, gene: int, share: float) -> None:
        tuned = edits.with_gene(self.genome.value, gene, share)
        self.genome.set(tuned, gesture=self.app.ui.presses)

    def _paint(self, colour: Colour, _at: object) -> None:
        part = self.car_editor.selected
        parts = range(SPOKES) if part is None else range(part, part + 1)
        self.genome.set(edits.with_colour(self.genome.value, parts, colour))

    def _add(self, kind: type[Part]) -> None:
        genome, slot = with_added_part(self.genome.value, kind)
        self.genome.set(genome)
        self.car_editor.selected = SPOKES + slot

    def _remove(self, slot: int) -> None:
        self.genome.set(edits.without_part(self.genome.value, slot))
        self.car_editor.selected = None

    def _pick_track(self) -> None:
        self.app.go.pick_track(self.track, self.rules, then=self._use)

    def _use(self, track: Track, rules: Rules) -> None:
        self.track = track
        self.rules = rules

    def _show_drive(self, car: Champion) -> None:
        self._testing = False
        self.replay_view.show(car.track, [ShownDrive.of(car)])

    def _failed(self, message: str) -> None:
        self._testing = False
        self.app.complain(message)

    def _ask_name(self) -> None:
        self.app.show_dialog(Naming("Save this design", self.car_name, self._save))

    def _save(self, name: str) -> None:
        self.car_name = name
        sharing.save_now(self.app, self.car)
        self._kept = self.genome.value


def _about(kind: type[Part]) -> str:
    return f"{kind.KIND.title()}: {kind.ABOUT[0].lower()}{kind.ABOUT[1:]}."


def _why_no_room(kind: type[Part]) -> str:
    if kind is Wheel:
        return f"A car has at most {MAX_SLOTS} wheels."
    return f"A car has at most {EXTRA_SLOTS} parts besides its wheels; remove one first."
