"""The window: its loop, its stack of scenes, and what all scenes share."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import pygame
from pygame import Event, Surface

from boxcar.errors import BoxCarError, as_one_line
from boxcar.game.background.task_pool import TaskPool
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.navigation import Navigator
from boxcar.game.ui.dialogs import Dialog, Help
from boxcar.game.ui.keyboard import with_latin_key
from boxcar.game.ui.layout import BAR
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.edits import starter
from boxcar.model.text import one_line
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEIGHT, WIDTH, Canvas
from boxcar.render.car import portrait

SMALLEST = 960, 540
FRAME_RATE = 60
LONGEST_FRAME = 0.1  # s; after a hitch, play goes on from where it was
NOTICE_SECONDS = 5.0


class Screen(Protocol):
    """What the window needs of a scene. `Scene` explains each member."""

    name: str
    help: str

    def draw(self, canvas: Canvas, ui: Widgets) -> None: ...
    def update(self, elapsed: float) -> None: ...
    def handle(self, event: Event) -> None: ...
    def take_file(self, path: Path) -> bool: ...
    def resume(self) -> None: ...
    def leave(self) -> None: ...


class App:
    def __init__(
        self,
        make_navigator: Callable[["App"], Navigator],
        size: tuple[int, int] = (WIDTH, HEIGHT),
    ) -> None:
        pygame.display.init()
        pygame.font.init()
        if pygame.display.get_driver() == "x11":
            # X11 shares memory with the window; SDL's detour through OpenGL costs 5 ms with no GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        sys.setswitchinterval(0.002)  # so that the training thread never holds up a frame
        self.window = pygame.Window("BoxCar", size, resizable=True)
        self.window.minimum_size = SMALLEST
        self.window.set_icon(portrait(starter(), (64, 64)))
        self.ui = Widgets(Canvas(self.window.get_surface()))
        self.task_pool = TaskPool(self.complain)
        self.scenes: list[Screen] = []
        self.training_threads: list[TrainingThread] = []
        self.dialog: Dialog | None = None
        self.notice, self._notice_colour, self._notice_until = "", theme.TEXT, 0.0
        # Describes a long task, and is shown while there is no notice.
        self.status = ""
        self.running = True
        self.go = make_navigator(self)
        self._frozen: Surface | None = None
        self._fullscreen = self._warned = False

    @property
    def scene(self) -> Screen:
        return self.scenes[-1]

    def open(self, scene: Screen) -> None:
        self.scenes.append(scene)
        self.ui.shown.handlers.clear()
        self._warned = False

    def back(self) -> None:
        try:
            self.scene.leave()
        except BoxCarError as error:
            if not self._warned:
                self._warned = True
                raise BoxCarError(f"{error}. Leave again to discard your work") from None
        self._warned = False
        if len(self.scenes) == 1:
            self.running = False
        else:
            self.scenes.pop()
            self.scene.resume()
            self.ui.shown.handlers.clear()

    def back_to_title(self) -> None:
        while len(self.scenes) > 1:
            self.back()

    def quit(self) -> None:
        self.back_to_title()
        self.back()

    def say(self, text: str, colour: tuple[int, int, int] = theme.GREEN) -> None:
        self.notice, self._notice_colour = one_line(text), colour
        self._notice_until = time.monotonic() + NOTICE_SECONDS

    def complain(self, text: str) -> None:
        self.say(text, theme.RED)

    def show_dialog(self, dialog: Dialog | None) -> None:
        self.dialog, self._frozen = dialog, None

    def show_help(self) -> None:
        self.show_dialog(Help(self.scene.help, self.ui.shown.buttons))

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        self.window.set_fullscreen(desktop=True) if self._fullscreen else self.window.set_windowed()

    def paste(self) -> None:
        self.go.open_item(pygame.scrap.get_text())

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running:
            self.frame(min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME))

    def frame(self, elapsed: float) -> None:
        for event in pygame.event.get():
            self._guarded(lambda: self._handle(with_latin_key(event)))  # noqa: B023
        if not self.running:
            return
        self._guarded(self.task_pool.deliver)
        self._guarded(self.collect_finished_training)
        if not self.dialog:
            self._guarded(lambda: self.scene.update(elapsed))
        for training in self.training_threads:
            training.between_frames.clear()
        self._draw(elapsed)
        for training in self.training_threads:
            training.between_frames.set()

    def collect_finished_training(self) -> None:
        """A run is still being saved after its scene has gone, so its failure is raised here."""
        for training in [training for training in self.training_threads if not training.alive]:
            self.training_threads = [
                other for other in self.training_threads if other is not training
            ]
            if training.error:
                raise training.error

    def close(self) -> None:
        """Keep everything, however the loop ended."""
        try:
            for scene in reversed(self.scenes if self.running else []):
                with suppress(BoxCarError):
                    scene.leave()
        finally:
            self.window.destroy()
            for training in self.training_threads:
                training.join()
            self.task_pool.close()

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (BoxCarError, OSError) as error:
            self.complain(str(as_one_line(error)))

    def _handle(self, event: Event) -> None:
        if not self.running:
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.show_dialog(None)
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.show_dialog(None)
            if not self.scene.take_file(Path(event.file)):
                self.go.open_item(Path(event.file))
        elif (not self.ui.handle(event) and not self.dialog) or event.type == pygame.KEYUP:
            self.scene.handle(event)

    def _draw(self, elapsed: float) -> None:
        canvas = Canvas(self.window.get_surface())
        if canvas.surface.get_size() != self.ui.size:
            self.ui.resize(canvas)
            self._frozen = None
        ui = self.ui
        ui.canvas = canvas
        ui.begin()
        if self._frozen is None:
            self.scene.draw(canvas, ui)
            ui.shortcut(Button("Full screen", self.toggle_fullscreen, "f11"))
            ui.shortcut(Button("Paste a code", self.paste, "ctrl+v"))
        if self.dialog:
            self._draw_dialog(self.dialog, canvas)
        ui.end(elapsed)
        at = canvas.area.centerx, BAR + 96
        if time.monotonic() < self._notice_until:
            canvas.chip(self.notice, at, BODY.tinted(self._notice_colour))
        elif self.status:
            canvas.chip(self.status, at)
        if self.window.title != (title := f"BoxCar: {self.scene.name}"):
            self.window.title = title
        self.window.flip()

    def _draw_dialog(self, dialog: Dialog, canvas: Canvas) -> None:
        if self._frozen is None:
            self.ui.end(0)
            canvas.surface.fill((90, 95, 110), special_flags=pygame.BLEND_RGB_MULT)
            self._frozen = canvas.surface.copy()
            self.ui.begin()
        canvas.surface.blit(self._frozen, (0, 0))
        dialog.draw(canvas, self.ui, close=lambda: self.show_dialog(None))
