"""The pedals, worked by keyboard, mouse or gamepad."""

from contextlib import suppress

import pygame
from pygame import Event, FRect
from pygame._sdl2 import controller

from boxcar.game.ui.layout import PAD, grid
from boxcar.game.ui.widgets import Widgets
from boxcar.model.pedals import Pedal, pedal_for
from boxcar.render import theme
from boxcar.render.canvas import HEADING, Canvas

PEDALS = {
    Pedal.REVERSE: ("← Reverse", (pygame.K_LEFT, pygame.K_a), pygame.CONTROLLER_BUTTON_X),
    Pedal.BRAKE: ("↓ Brake", (pygame.K_DOWN, pygame.K_SPACE), pygame.CONTROLLER_BUTTON_B),
    Pedal.THROTTLE: (
        "Throttle →",
        (pygame.K_RIGHT, pygame.K_UP, pygame.K_d),
        pygame.CONTROLLER_BUTTON_A,
    ),
}
FULL_TRAVEL, DEAD_ZONE = 32767, 0.08  # of a trigger


class DriverControls:
    def __init__(self, ui: Widgets) -> None:
        self._ui, self._keys = ui, set[int]()
        controller.init()
        self._pads: list[controller.Controller] = []

    def find_gamepads(self) -> None:
        """Call it on every frame: the events that announce a pad may go to a dialog instead."""
        indices = [at for at in range(controller.get_count()) if controller.is_controller(at)]
        if len(indices) == len(self._pads) and all(pad.attached() for pad in self._pads):
            return
        self._pads = []
        for index in indices:
            with suppress(RuntimeError):  # pygame's errors; it has just been unplugged
                self._pads.append(controller.Controller(index))

    @property
    def pedal(self) -> int:
        """The triggers give part of the throttle, forwards and backwards."""
        held = self._ui.held
        for pedal, (label, keys, button) in PEDALS.items():
            is_pressed = self._keys.intersection(keys) or any(
                pad.get_button(button) for pad in self._pads
            )
            if is_pressed or (held and held.name == label):
                return pedal
        pull = sum(
            pad.get_axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
            - pad.get_axis(pygame.CONTROLLER_AXIS_TRIGGERLEFT)
            for pad in self._pads
        )
        # In tenths, so that a trembling finger does not make a challenge's code long.
        return (
            pedal_for(round(pull / FULL_TRAVEL, 1))
            if abs(pull) > DEAD_ZONE * FULL_TRAVEL
            else Pedal.COAST
        )

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._keys.add(event.key)
        elif event.type == pygame.KEYUP:
            self._keys.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.release()

    def release(self) -> None:
        self._keys.clear()

    def draw(self, canvas: Canvas, area: FRect) -> None:
        pressed = self.pedal
        for cell, (pedal, (label, *_)) in zip(grid(area, 3, 1, PAD), PEDALS.items(), strict=True):
            pointed, down = self._ui.zone(label, cell, lambda _: None), pressed == pedal
            canvas.panel(cell, theme.GOLD if down else theme.LINE if pointed else theme.RAISED)
            canvas.text(
                label, cell.center, HEADING.tinted(theme.INK if down else theme.TEXT), "center"
            )
