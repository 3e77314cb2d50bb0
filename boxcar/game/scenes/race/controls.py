"""The pedals, worked by keyboard, mouse or gamepad."""

from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame import Event, FRect
from pygame._sdl2 import controller

from boxcar.game.ui.highlight import highlight
from boxcar.game.ui.layout import PAD, grid
from boxcar.game.ui.widgets import Widgets
from boxcar.model.pedals import Pedal, pedal_for
from boxcar.render import theme
from boxcar.render.canvas import HEADING, Canvas


class Binding(NamedTuple):
    label: str
    keys: tuple[int, ...]
    pad_button: int


PEDALS = {
    Pedal.REVERSE: Binding(
        label="← Reverse", keys=(pygame.K_LEFT, pygame.K_a), pad_button=pygame.CONTROLLER_BUTTON_X
    ),
    Pedal.BRAKE: Binding(
        label="↓ Brake", keys=(pygame.K_DOWN, pygame.K_SPACE), pad_button=pygame.CONTROLLER_BUTTON_B
    ),
    Pedal.THROTTLE: Binding(
        label="Throttle →",
        keys=(pygame.K_RIGHT, pygame.K_UP, pygame.K_d),
        pad_button=pygame.CONTROLLER_BUTTON_A,
    ),
}
FULL_TRAVEL = 32767  # of a trigger
DEAD_ZONE = 0.08  # of its travel


class DriverControls:
    def __init__(self, ui: Widgets) -> None:
        self._ui = ui
        self._keys: set[int] = set()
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
        for pedal, binding in PEDALS.items():
            if self._is_pressed(binding):
                return pedal
        pull = sum(
            pad.get_axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
            - pad.get_axis(pygame.CONTROLLER_AXIS_TRIGGERLEFT)
            for pad in self._pads
        )
        if abs(pull) <= DEAD_ZONE * FULL_TRAVEL:
            return Pedal.COAST
        # In tenths, so that a trembling finger does not make a challenge's code long.
        return pedal_for(round(pull / FULL_TRAVEL, 1))

    def _is_pressed(self, binding: Binding) -> bool:
        held = self._ui.held
        by_mouse = held is not None and held.name == binding.label
        by_key = any(key in self._keys for key in binding.keys)
        by_pad = any(pad.get_button(binding.pad_button) for pad in self._pads)
        return by_mouse or by_key or by_pad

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
        for cell, pedal in zip(grid(area, columns=3, rows=1, gap=PAD), PEDALS, strict=True):
            label = PEDALS[pedal].label
            pointed = self._ui.zone(label, cell, lambda _: None)
            is_down = pressed == pedal
            canvas.panel(cell, highlight(is_down, pointed, plain=theme.RAISED, pointed=theme.LINE))
            style = HEADING.tinted(theme.INK if is_down else theme.TEXT)
            canvas.text(label, cell.center, style, "center")
