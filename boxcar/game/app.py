"""The window: its loop, its stack of scenes, and what all scenes share."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Surface

from boxcar.errors import BoxCarError, as_one_line
from boxcar.game.background.task_pool import TaskPool
from boxcar.game.background.training_thread import TrainingThread
from boxcar.game.export_queue import ExportQueue
from boxcar.game.navigation import Navigator
from boxcar.game.screen import Screen
from boxcar.game.sound.speaker import Speaker
from boxcar.game.ui import clipboard
from boxcar.game.ui.dialogs import Dialog, Help
from boxcar.game.ui.input_method import InputMethod
from boxcar.game.ui.keyboard import with_latin_key
from boxcar.game.ui.notices import Notices
from boxcar.game.ui.sound_controls import SoundDialog
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.game.window import in_pixels, in_points, open_window
from boxcar.model.colour import Colour
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.storage.preferences import load_preferences

FRAME_RATE = 60
LONGEST_FRAME = 0.1  # s; after a hitch, play goes on from where it was


class App:
    def __init__(
        self,
        make_navigator: Callable[["App"], Navigator],
        size: tuple[int, int] | None = None,
    ) -> None:
        sys.setswitchinterval(0.002)  # so that the training thread never holds up a frame
        self.window = open_window(size)
        self.ui = Widgets(Canvas(self.window.get_surface()))
        self.speaker = Speaker(load_preferences())
        self.notices = Notices()
        self.task_pool = TaskPool(self.complain)
        self.exports = ExportQueue(self.task_pool, self.notices)
        self.scenes: list[Screen] = []
        self.training_threads: list[TrainingThread] = []
        self.dialog: Dialog | None = None
        self.running = True
        self.go = make_navigator(self)
        self._input_method = InputMethod()
        self._frozen: Surface | None = None  # the dimmed scene behind a dialog
        self._fullscreen = False
        self._warned = False  # that leaving this scene would lose work
        self._quits_when_idle = False

    @property
    def scene(self) -> Screen:
        return self.scenes[-1]

    def open(self, scene: Screen) -> None:
        self.scenes.append(scene)
        self.ui.shown.handlers.clear()
        self._warned = False

    def replace(self, scene: Screen) -> None:
        """The top scene hands its work over to this one, so it is not told to `leave`."""
        self.scenes[-1] = scene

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

    def back_to(self, scene: Screen) -> None:
        """Leave every scene above this one."""
        while self.scene is not scene:
            self.back()

    def back_to_title(self) -> None:
        self.back_to(self.scenes[0])

    def quit(self) -> None:
        """An export that is under way is neither lost nor left running unseen without asking."""
        status = self.exports.status
        if status:
            buttons = [
                Button("Quit now", self._quit_now, look="danger"),
                Button("When it is done", self._quit_when_idle, key="return", look="primary"),
            ]
            self.show_dialog(Dialog("Quit before the export is done?", f"{status}.", buttons))
        else:
            self._quit_now()

    def say(self, text: str, colour: Colour = theme.GREEN) -> None:
        self.notices.show(text, colour)

    def complain(self, text: str) -> None:
        self.say(text, theme.RED)

    def show_dialog(self, dialog: Dialog | None) -> None:
        self.dialog = dialog
        self._frozen = None

    def show_sound(self) -> None:
        self.show_dialog(SoundDialog(self.speaker))

    def show_help(self) -> None:
        self.show_dialog(Help(self.scene.help, self.ui.shown.buttons))

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def paste(self) -> None:
        self.go.open_item(clipboard.read_text())

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running:
            elapsed = clock.tick(FRAME_RATE) / 1000
            self.frame(min(elapsed, LONGEST_FRAME))

    def frame(self, elapsed: float) -> None:
        density = self.window.get_surface().width / self.window.size[0]
        for event in pygame.event.get():
            event = in_pixels(with_latin_key(event), density)
            self._guarded(partial(self._handle, event))
        if self._quits_when_idle and not self.exports.status:
            self._quits_when_idle = False
            self._guarded(self._quit_now)
        if not self.running:
            return
        self._guarded(self.task_pool.deliver)
        self._guarded(self.collect_finished_training)
        if not self.dialog:
            self._guarded(lambda: self.scene.update(elapsed))
        for training in self.training_threads:
            training.between_frames.clear()
        self._draw(elapsed)
        entry = self.ui.focused_entry
        self._input_method.follow(in_points(entry.rect, density) if entry else None)
        for training in self.training_threads:
            training.between_frames.set()

    def collect_finished_training(self) -> None:
        """A run is still being saved after its scene has gone, so its failure is raised here."""
        finished = [training for training in self.training_threads if not training.alive]
        for training in finished:
            self.training_threads = [
                other for other in self.training_threads if other is not training
            ]
            if training.error:
                raise training.error

    def close(self) -> None:
        """Keep everything, however the loop ended."""
        try:
            if self.running:
                for scene in reversed(self.scenes):
                    with suppress(BoxCarError):
                        scene.leave()
        finally:
            self.window.destroy()
            self.speaker.close()
            self.exports.drop_waiting()
            for training in self.training_threads:
                training.join()
            self.task_pool.close()

    def _quit_when_idle(self) -> None:
        self._quits_when_idle = True

    def _quit_now(self) -> None:
        self.back_to_title()
        self.back()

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
        else:
            is_taken = self.ui.handle(event) or self.dialog is not None
            # A scene hears of every key that is let go, or it would think that it is still held.
            if not is_taken or event.type == pygame.KEYUP:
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
            ui.shortcut(Button("Full screen", self.toggle_fullscreen, "ctrl+f"))  # macOS takes F11
            ui.shortcut(Button("Paste a code", self.paste, "ctrl+v"))
        if self.dialog:
            self._draw_dialog(self.dialog, canvas)
        self.notices.draw(canvas, ui, self.exports.status)
        ui.end(elapsed)
        title = f"BoxCar: {self.scene.name}"
        if self.window.title != title:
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
