"""Scenes name their controls as they draw; this keeps pygame_gui widgets to match."""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import pygame
import pygame_gui
from pygame import Event, FRect
from pygame_gui.core import ObjectID, UIElement
from pygame_gui.elements import UIButton, UIDropDownMenu

from boxcar.game.ui.text_entry import TextEntry
from boxcar.game.ui.widget_theme import widget_theme
from boxcar.model.geometry import Point
from boxcar.render import theme
from boxcar.render.canvas import Canvas

W = TypeVar("W", bound=UIElement)
Action = Callable[[], object]
BUILD_SECONDS = 0.012  # in one frame; widgets that miss it appear in the next
DOUBLE_CLICK_SECONDS = 0.4
SAME_KEYS = {"enter": "return", "backspace": "delete"}  # a Mac's delete key is Backspace


class Button(NamedTuple):
    label: str
    action: Action | None  # None disables it
    key: str = ""  # as pygame names it, perhaps after ctrl+
    look: str = ""  # primary, on, danger, menu or hero
    hint: str = ""


class Zone(NamedTuple):
    name: str
    area: FRect
    press: Callable[[Point], object]
    drag: Callable[[Point], object] | None = None


@dataclass
class Controls:
    """What one frame offered."""

    handlers: dict[UIElement, Callable[..., object]] = field(default_factory=dict)
    widgets: dict[Hashable, UIElement] = field(default_factory=dict)
    buttons: list[Button] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    places: dict[str, FRect] = field(default_factory=dict)
    complete: bool = True


class _Manager(pygame_gui.UIManager):
    """Takes the pointer from the same events as the rest of the game, rather than polling it."""

    def _update_mouse_position(self) -> None:
        pass


class Widgets:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.size = canvas.surface.get_size()
        self._manager: pygame_gui.UIManager = _Manager(
            self.size, widget_theme(canvas.scale), enable_live_theme_updates=False
        )
        self.shown = Controls()
        self._next = Controls()  # of the frame that is being drawn
        self.pointer: Point = (-1.0, -1.0)
        self.held: Zone | None = None
        self.presses = 0  # tells one drag from the next
        self.is_double_click = False
        self.last_press = (-math.inf, self.pointer)  # when, and where
        self._build_time = 0.0

    @property
    def focused_entry(self) -> TextEntry | None:
        """The box that is being typed in."""
        entries = (widget for widget in self.shown.handlers if isinstance(widget, TextEntry))
        return next((entry for entry in entries if entry.is_focused), None)

    def begin(self) -> None:
        self._build_time = 0.0

    def end(self, elapsed: float) -> None:
        for key, widget in self.shown.widgets.items():
            if key not in self._next.widgets:
                widget.kill()
        self.shown = self._next
        self._next = Controls()
        self._manager.update(elapsed)
        self._manager.draw_ui(self.canvas.surface)
        for widget in self.shown.handlers:
            if isinstance(widget, TextEntry):
                widget.draw_over(self.canvas)

    def resize(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.size = canvas.surface.get_size()
        self.shown = Controls()
        self._manager.clear_and_reset()
        self._manager.set_window_resolution(self.size)
        self._manager.get_theme().load_theme(widget_theme(canvas.scale))

    def button(self, area: FRect, button: Button) -> None:
        self.shortcut(button)
        look = ObjectID(None, f"@{button.look}") if button.look else None

        def make(place: pygame.Rect) -> UIButton:
            return UIButton(place, button.label, self._manager, object_id=look)

        widget = self._widget(button.label, area, button.look, make, button.action)
        if widget and widget.is_enabled != bool(button.action):
            if button.action:
                widget.enable()
            else:
                widget.disable()

    def row(self, area: FRect, buttons: Sequence[Button], gap: float = 8) -> None:
        width = (area.w + gap) / len(buttons) - gap
        for index, button in enumerate(buttons):
            self.button(FRect(area.x + index * (width + gap), area.y, width, area.h), button)

    def shortcut(self, button: Button) -> None:
        self._next.buttons.append(button)

    def choice(
        self,
        name: str,
        area: FRect,
        options: Sequence[str],
        value: str,
        pick: Callable[[str], object],
    ) -> None:
        """The current value is always on the menu."""

        def make(place: pygame.Rect) -> UIDropDownMenu:
            is_low = area.y > self.canvas.area.h * 0.7
            opening = ObjectID(None, "@upward" if is_low else None)
            menu = dict.fromkeys([*options, value])  # each only once
            return UIDropDownMenu(list(menu), value, place, self._manager, object_id=opening)

        self._widget(name, area, (*options, value), make, pick)

    def slider(
        self, name: str, area: FRect, share: float, slide: Callable[[float], object]
    ) -> None:
        def move_to(point: Point) -> None:
            slide(min(max((point[0] - area.x) / area.w, 0.0), 1.0))

        pointed = self.zone(name, area.inflate(16, 12), press=move_to, drag=move_to)
        canvas = self.canvas
        groove = FRect(area.x, area.centery - 4, area.w, 8)
        canvas.panel(groove, theme.LINE)
        canvas.dot((groove.x + 4, groove.centery), 4, theme.GOLD)
        filled = FRect(groove.x + 4, groove.y, max(share * groove.w - 4, 0), groove.h)
        canvas.fill(filled, theme.GOLD)
        canvas.dot((groove.x + share * groove.w, groove.centery), 10 if pointed else 8, theme.TEXT)

    def entry(
        self, name: str, area: FRect, text: str, edit: Callable[[str], object], focus: bool = False
    ) -> None:
        def make(place: pygame.Rect) -> TextEntry:
            line = TextEntry(place, self._manager, initial_text=text)
            if focus:
                self._manager.set_focus_set(line)
                line.select_range = [0, len(text)]
            return line

        widget = self._widget(name, area, None, make, edit)
        if widget and not widget.is_focused and widget.get_text() != text:
            widget.set_text(text)

    def zone(
        self,
        name: str,
        area: FRect,
        press: Callable[[Point], object],
        drag: Callable[[Point], object] | None = None,
    ) -> bool:
        """A clickable part of a drawing, above earlier ones. Returns whether it is pointed at."""
        self._next.zones.append(Zone(name, area, press, drag))
        self._next.places[name] = area
        return area.collidepoint(self.pointer)

    def handle(self, event: Event) -> bool:
        """Returns whether a control took the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = event.pos[0] / self.canvas.scale, event.pos[1] / self.canvas.scale
            self._manager.mouse_position = event.pos
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._note_press()
        elif event.type == pygame.MOUSEBUTTONUP:
            self.held = None
        elif event.type == pygame.KEYDOWN and self.focused_entry and self.focused_entry.composing:
            return True  # Enter, Esc and Backspace are meant for the input method
        consumed = self._manager.process_events(event)
        source: Any = getattr(event, "ui_element", None)
        handler = self.shown.handlers.get(source)
        if handler:
            _dispatch(event, handler)
        elif event.type == pygame.KEYDOWN:
            return self._press_key(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and not consumed:
            self.held = self._zone_under_pointer()
            if self.held:
                self.held.press(self.pointer)
        elif event.type == pygame.MOUSEMOTION and self.held and self.held.drag:
            self.held.drag(self.pointer)
        return bool(consumed)

    def _zone_under_pointer(self) -> Zone | None:
        for zone in reversed(self.shown.zones):
            if zone.area.collidepoint(self.pointer):
                return zone
        return None

    def _note_press(self) -> None:
        before, place = self.last_press
        now = time.monotonic()
        is_near = math.dist(place, self.pointer) < 6
        self.is_double_click = is_near and now - before < DOUBLE_CLICK_SECONDS
        self.presses += 1
        self.last_press = (now, self.pointer)

    def _close_open_list(self) -> bool:
        menus = [widget for widget in self.shown.handlers if isinstance(widget, UIDropDownMenu)]
        for menu in menus:
            expanded = menu.menu_states["expanded"]
            if menu.current_state is expanded:
                expanded.should_transition = True
                return True
        return False

    def _press_key(self, event: Event) -> bool:
        name = pygame.key.name(event.key)
        name = SAME_KEYS.get(name, name)
        if name == "escape" and self._close_open_list():
            return True
        if self.focused_entry and name not in ("return", "escape"):
            return True
        if not name:
            return False  # it would match every button that has no shortcut
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            name = f"ctrl+{name}"
        for button in self.shown.buttons:
            if button.key == name and button.action:
                button.action()
                return True
        return False

    def _widget(
        self,
        name: str,
        area: FRect,
        state: Hashable,
        make: Callable[[pygame.Rect], W],
        handler: Callable[..., object] | None,
    ) -> W | None:
        """The last frame's widget, or a new one if its name, place or `state` has changed.

        It is None if this frame has no time left to make it.
        """
        key = (name, tuple(area), state)
        widget: Any = self.shown.widgets.get(key)
        if widget is None:
            if self._build_time > BUILD_SECONDS:
                self._next.complete = False
                return None
            began = time.perf_counter()
            widget = make(self.canvas.pixels(area))
            self._build_time += time.perf_counter() - began
        self._next.widgets[key] = widget
        self._next.places[name] = area
        if handler:
            self._next.handlers[widget] = handler
        return widget  # type: ignore[no-any-return]


def _dispatch(event: Event, handler: Callable[..., object]) -> None:
    if event.type == pygame_gui.UI_BUTTON_PRESSED:
        handler()
    elif event.type in (pygame_gui.UI_DROP_DOWN_MENU_CHANGED, pygame_gui.UI_TEXT_ENTRY_CHANGED):
        handler(event.text)
