"""The player drives, on the same physics, against ghosts of evolution's best."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Event, FRect

from boxcar.errors import BoxCarError
from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.scene import Scene
from boxcar.game.ui.cargo_menu import cargo_menu
from boxcar.game.ui.layout import PAD, cut_bottom, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.champion import Champion, Origin
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE, Pedal
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.physics.controllers import HeldPedal
from boxcar.physics.driving import advance_frame, has_played_out
from boxcar.physics.engine import THIS_ENGINE
from boxcar.physics.recorder import Recorder
from boxcar.physics.simulation import start
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.canvas import HEADING, NOTE, Canvas
from boxcar.render.hud import draw_hud
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.world import draw_world
from boxcar.storage.champion_file import load_champion, save_champion
from boxcar.storage.lookup import find_car
from boxcar.storage.saves_folder import saved, shipped

PEDALS = {
    Pedal.REVERSE: ("← Reverse", (pygame.K_LEFT, pygame.K_a)),
    Pedal.BRAKE: ("↓ Brake", (pygame.K_DOWN, pygame.K_SPACE)),
    Pedal.THROTTLE: ("Throttle →", (pygame.K_RIGHT, pygame.K_UP, pygame.K_d)),
}
DOCK = 76
LONGEST_LABEL = 20
SAVED_CARS_OFFERED = 6


class Race(Scene):
    help = (
        "Hold → to drive, ↓ to brake and ← to reverse, or hold the pedals with the mouse. In the "
        "air, the throttle lifts the nose and the brake drops it. The ghosts are evolved "
        "champions, which only ever hold the throttle. Your fastest finish is saved when you leave."
    )

    def __init__(self, app: App, car: Champion | None, keep_as: Path | None = None) -> None:
        super().__init__(app)
        self.car = car or find_car(shipped()["classic"])
        self.track, self.rules = self.car.track, self.car.rules
        recent = {}
        with suppress(BoxCarError):  # the gallery says why saved cars cannot be listed
            recent = {f"saved: {p.stem[:LONGEST_LABEL]}": p for p in saved()[:SAVED_CARS_OFFERED]}
        self._garage = {f"{name} champion": path for name, path in shipped().items()} | recent
        self._chosen = self.car.name[:LONGEST_LABEL] if car else "classic champion"
        self._given, self._keep_as = self.car, keep_as
        self._best: Champion | None = None
        self._best_is_saved = False
        self._keys: set[int] = set()
        self._stack = ExitStack()
        self.ghosts: list[ShownDrive] = []
        self._line_up()

    @property
    def pedal(self) -> Pedal:
        held = self.app.ui.held
        for pedal, (label, keys) in PEDALS.items():
            if self._keys.intersection(keys) or (held and held.name == label):
                return pedal
        return Pedal.COAST

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._keys.add(event.key)
        elif event.type == pygame.KEYUP:
            self._keys.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys.clear()

    def update(self, elapsed: float) -> None:
        simulation, self._player.pedal, self._elapsed = self.simulation, self.pedal, elapsed
        if not simulation.frame and self._player.pedal is Pedal.COAST:
            return
        self.time += elapsed
        while not has_played_out(simulation) and simulation.frame <= self.time * FRAME_RATE:
            was_driving = simulation.outcome is None
            advance_frame(simulation, self._player, self._recorder)
            if was_driving and simulation.outcome and simulation.outcome.finished:
                self._earn_star()

    def leave(self) -> None:
        self._note_finish()
        if self._best and not self._best_is_saved:
            sharing.save_now(self.app, self._best)
        self._best = None
        self._stack.close()

    def result(self) -> Champion:
        """The drive so far, which ends here if it has not yet."""
        outcome, car = self.simulation.give_up(), self.car
        driven = Champion(
            car.name,
            car.genome,
            self.track,
            self.rules,
            outcome,
            THIS_ENGINE,
            self._recorder.trace(),
        )
        return replace(driven, origin=Origin("player"), pedals=bytes(self._player.pedals))

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        started = self.simulation.frame > 0
        buttons = [
            Button("Restart", self._restart, "r"),
            Button(
                "Replay",
                (lambda: self.app.go.replay([self.result()])) if started else None,
                "p",
            ),
            Button("Save result", self._save if started else None, "s", "primary"),
        ]
        area, dock = cut_bottom(self.top_bar(canvas, ui, "Race", self._standing(), buttons), DOCK)
        stage = canvas.inside(area)
        followed = ShownDrive(
            "You", self.car.genome, self._recorder.trace(), self.simulation.outcome
        )
        view = self._camera.follow(
            followed.trace, self.time, stage.surface.get_size(), self._elapsed
        )
        draw_world(stage.surface, view, self.track, self.time, followed, self.ghosts)
        draw_hud(stage, self.track, followed, self.time, self.ghosts)
        if not started:
            stage.chip(
                "Hold → or the throttle to start",
                (stage.area.centerx, stage.area.h - 16),
                HEADING,
                "midbottom",
            )
        canvas.fill(dock, theme.PANEL)
        self._draw_dock(canvas, ui, padded(dock))

    def _draw_dock(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        track = self.track.family or "your own"
        menus = (
            ("Car", list(self._garage), self._chosen, self._set_car),
            ("Track", list(FAMILIES), track, self._set_track),
        )
        for index, (name, options, value, pick) in enumerate(menus):
            caption = canvas.text(name, (area.x + 4 + 280 * index, area.centery), NOTE)
            place = FRect(caption.right + 10, area.centery - 17, 225 - 85 * index, 34)
            ui.choice(name, place, options, value, pick)
        cargo_menu(ui, FRect(place.right + 14, place.y, 140, 34), self.rules, self._set_rules)
        cells = grid(FRect(area.right - 540, area.y, 540, area.h), 3, 1, PAD)
        for cell, (pedal, (label, _)) in zip(cells, PEDALS.items(), strict=True):
            pointed, down = ui.zone(label, cell, lambda _: None), self.pedal is pedal
            canvas.panel(cell, theme.GOLD if down else theme.LINE if pointed else theme.RAISED)
            canvas.text(
                label, cell.center, HEADING.tinted(theme.INK if down else theme.TEXT), "center"
            )

    def _standing(self) -> str:
        mine, best = self.simulation.outcome, self.ghosts[0].outcome if self.ghosts else None
        if mine and best and mine.finished and best.finished:
            margin = best.time - mine.time
            return f"You {'beat' if margin > 0 else 'trail'} the best ghost by {abs(margin):.2f} s"
        return f"The best ghost {best}" if best else ""

    def _line_up(self) -> None:
        self.ghosts = []
        self.app.task_pool.submit(
            tasks.best_rivals, self._given, self.track, self.rules, then=self._show_ghosts
        )
        self._begin()

    def _show_ghosts(self, rivals: list[Champion]) -> None:
        self.ghosts = [
            ShownDrive.of(car, ghost=True)
            for car in rivals
            if (car.track, car.rules) == (self.track, self.rules)
        ] or self.ghosts

    def _begin(self) -> None:
        self.simulation = self._stack.enter_context(
            start(self.car.design, self.track, self.rules, steered=True)
        )
        self._player, self._recorder = (
            HeldPedal(),
            Recorder(self.simulation, self.car.genome.colours),
        )
        self.time = self._elapsed = 0.0
        self._camera, self._saved = Camera(), False

    def _note_finish(self) -> None:
        """Only the fastest finish is saved unasked, or practice would flood the gallery."""
        outcome, best = self.simulation.outcome, self._best.outcome if self._best else None
        if outcome and outcome.finished and (best is None or outcome.time < best.time):
            self._best, self._best_is_saved = self.result(), self._saved

    def _earn_star(self) -> None:
        """At once, so that no way of quitting can lose it."""
        given, path, result = self._given, self._keep_as, self.result()
        if path is None or (self.track, self.rules) != (given.track, given.rules):
            return
        before = None
        with suppress(BoxCarError):
            before = load_champion(path).outcome
        if before is None or (result.outcome and result.outcome.time < before.time):
            save_champion(result, path)
        self._saved = True
        self.app.say("A star for driving it yourself!", theme.GOLD)

    def _restart(self) -> None:
        self._note_finish()
        self._stack.close()
        self._begin()

    def _set_car(self, name: str) -> None:
        car = find_car(self._garage[name]) if name in self._garage else self._given
        self.leave()
        self.car, self._chosen = car, name
        self._begin()

    def _set_track(self, family: str) -> None:
        if family in FAMILIES:
            self.leave()
            self.track = generate(Recipe(family))
            self._line_up()

    def _set_rules(self, rules: Rules) -> None:
        self.leave()
        self.rules = rules
        self._line_up()

    def _save(self) -> None:
        sharing.save_now(self.app, self.result())
        self._saved = True
