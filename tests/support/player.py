"""Plays the game through real input events, on whatever video driver is in use."""

import math
import time

import pygame

from boxcar.game.launch import new_app
from boxcar.model.track.families import FAMILIES

PATIENCE = 60.0


class Player:
    def __init__(self, size=(1280, 720)):
        self.app = new_app(size=size)
        self.frames()

    @property
    def scene(self):
        return self.app.scene

    @property
    def offered(self):
        return self.app.ui.shown.places

    def frames(self, count=2, elapsed=1 / 60):
        for _ in range(count):
            self.app.frame(elapsed)
        while self.app.running and not self.app.ui.shown.complete:
            self.app.frame(0)

    def until(self, condition, elapsed=1 / 60):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, (
                f"still waiting; the notice is {self.app.notices.text!r}"
            )
            self.frames(1, elapsed)
            time.sleep(0.01)
        self.frames(1, 0)

    def until_in(self, scene):
        self.until(lambda: self.scene.name == scene)
        return self.scene

    def until_idle(self):
        self.frames()
        self.until(lambda: not self.app.task_pool.busy, 0)

    def spot(self, target, across=0.5):
        if not isinstance(target, str):
            return target
        area = self.offered[target]
        return area.x + across * area.w, area.centery

    def move(self, target):
        self._mouse(pygame.MOUSEMOTION, target, rel=(0, 0), buttons=(0, 0, 0))

    def press(self, target):
        self.move(target)
        self._mouse(pygame.MOUSEBUTTONDOWN, target, button=1)

    def release(self, target):
        self._mouse(pygame.MOUSEBUTTONUP, target, button=1)
        self.frames()

    def double_click(self, target):
        at = self.spot(target)
        for _ in range(2):
            self.press(at)
            self.release(at)

    def pick_track(self, *cards, button="Track", **menus):
        self.click(button)
        self.frames(len(FAMILIES))
        for card in cards:
            self.click(card)
        for menu, option in menus.items():
            self.choose(menu, option)
        self.click("Use this track")

    def click(self, target, across=0.5):
        at = self.spot(target, across)
        self.app.ui.last_press = -math.inf, at  # so that two clicks in a row are no double click
        self.press(at)
        self.release(at)

    def drag(self, *targets):
        spots = [self.spot(target) for target in targets]
        self.press(spots[0])
        for spot in spots[1:]:
            self.move(spot)
        self.release(spots[-1])

    def choose(self, menu, option):
        self.click(menu)
        widget = next(w for key, w in self.app.ui.shown.widgets.items() if key[0] == menu)
        items = widget.current_state.options_selection_list.item_list
        x, y = next(item["button_element"] for item in items if item["text"] == option).rect.center
        self.click((x / self.app.ui.canvas.scale, y / self.app.ui.canvas.scale))

    def key(self, name, up=True):
        modifier = pygame.KMOD_LCTRL if name.startswith("ctrl+") else 0
        code = pygame.key.key_code(name.removeprefix("ctrl+"))
        self.post(pygame.KEYDOWN, key=code, mod=modifier, unicode="")
        if up:
            self.post(pygame.KEYUP, key=code, mod=modifier)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))
        self.frames()

    def screenshot(self, path):
        self.frames()
        pygame.image.save(self.app.window.get_surface(), str(path))

    def _mouse(self, kind, target, **attributes):
        x, y = self.app.ui.canvas.pixel(self.spot(target))
        pygame.event.post(pygame.Event(kind, pos=(round(x), round(y)), **attributes))
        self.frames(1)
