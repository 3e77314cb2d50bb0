"""The panel of search and rule controls, shared by evolution and the lessons."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from boxcar.game.ui.layout import padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import BODY, FIGURE, HEADING, NOTE, Canvas
from boxcar.search.options import OPERATOR_OPTIONS, OPTIONS_USED, SearchOptions

WIDTH = 340
ROW_HEIGHT = 37
LABEL_WIDTH = 112
EXPLANATION_HEIGHT = 58
OPTIONS = {spec.name: spec.metadata for spec in fields(SearchOptions)}
COUNTS = (2, 4, 8, 12, 20, 32, 50, 100, 200, 500, 1000, 2000)
SHARES = (0, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 0.12, 0.15, 0.2, 0.3, 0.5, 0.75, 0.9, 1)
STOPS = {
    "population": COUNTS,
    "mutation_rate": SHARES,
    "mutation_size": SHARES,
    "elites": range(11),
}
EVERYTHING = (
    "search",
    "population",
    "selection",
    "crossover",
    "mutation",
    "mutation_rate",
    "mutation_size",
    "elites",
)


class Control(NamedTuple):
    """A menu if its value is a word, a switch for each stop if a frozenset, or else a slider."""

    label: str
    value: Any
    stops: Sequence[Any]
    set: Callable[[Any], object]
    explanation: str
    idle: bool = False  # the current search ignores it
    shown: str = ""  # in place of a slider's number

    @property
    def rows(self) -> float:
        """Switches stand below their label."""
        return 1.8 if isinstance(self.value, frozenset) else 1


def search_controls(
    options: SearchOptions,
    change: Callable[[dict[str, Any]], object],
    names: Sequence[str] = EVERYTHING,
) -> list[Control]:
    def set_option(name: str, value: Any) -> None:
        changes = {name: value}
        if name == "elites":
            changes[name] = min(value, options.population - 1)
        elif name == "population" and options.search in ("ga", "classic"):
            changes["elites"] = min(options.elites, value - 1)
        change(changes)

    controls = []
    for name in names:
        value = getattr(options, name)
        choices = OPTIONS[name]["choices"]
        explanation = choices[value] if choices else OPTIONS[name]["about"]
        idle = name in OPERATOR_OPTIONS and name not in OPTIONS_USED.get(options.search, ())
        if idle:
            explanation += ". Changing it switches to the ga search"
        control = Control(
            label=name.replace("_", " ").capitalize(),
            value=value,
            stops=list(choices or STOPS[name]),
            set=partial(set_option, name),
            explanation=explanation,
            idle=idle,
        )
        controls.append(control)
    return controls


class SettingsPanel:
    def __init__(self) -> None:
        self._explained = ""

    def draw(
        self, canvas: Canvas, ui: Widgets, area: FRect, title: str, controls: Sequence[Control]
    ) -> None:
        canvas.fill(area, theme.INK)
        inner = padded(area)
        canvas.text(title, (inner.x, inner.y + 10), HEADING)
        rows = sum(control.rows for control in controls)
        height = min(ROW_HEIGHT, (inner.h - 30 - EXPLANATION_HEIGHT) / rows)
        last_pointed_at = [control for control in controls if control.label == self._explained]
        explained = last_pointed_at[0] if last_pointed_at else controls[0]
        top = inner.y + 30
        for control in controls:
            row = FRect(inner.x, top, inner.w, control.rows * height)
            top = row.bottom
            if row.collidepoint(ui.pointer):
                self._explained = control.label
            _draw_control(canvas, ui, row, control, lit=control is explained)
        at = (inner.x, top + 10)
        canvas.paragraph(f"{explained.explanation}.", at, inner.w, NOTE.tinted(theme.GOLD))


def _draw_switches(ui: Widgets, area: FRect, control: Control) -> None:
    switches = []
    for name in control.stops:
        flip = partial(control.set, control.value ^ {name})
        switches.append(Button(name.title(), flip, look="on" if name in control.value else ""))
    ui.row(area, switches, gap=2)


def _draw_control(canvas: Canvas, ui: Widgets, row: FRect, control: Control, lit: bool) -> None:
    if lit:
        colour = theme.GOLD
    elif control.idle:
        colour = theme.MUTED
    else:
        colour = theme.TEXT
    if isinstance(control.value, frozenset):
        canvas.text(control.label, (row.x, row.y + 15), BODY.tinted(colour))
        _draw_switches(ui, FRect(row.x, row.bottom - 32, row.w, 30), control)
        return
    canvas.text(control.label, row.midleft, BODY.tinted(colour))
    area = FRect(row.x + LABEL_WIDTH, row.centery - 14, row.w - LABEL_WIDTH, 28)
    stops = control.stops
    if isinstance(control.value, str):
        ui.choice(control.label, area, stops, control.value, control.set)
        return
    nearest = min(range(len(stops)), key=lambda index: abs(stops[index] - control.value))

    def slide(share: float) -> None:
        value = stops[round(share * (len(stops) - 1))]
        if value != control.value:
            control.set(value)

    track = FRect(area.x, area.centery - 8, area.w - 72, 16)
    ui.slider(control.label, track, nearest / (len(stops) - 1), slide)
    canvas.text(control.shown or f"{control.value:g}", area.midright, FIGURE, "midright")
