"""The choice of cargo, as every scene offers it."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from boxcar.game.ui.settings_panel import Control
from boxcar.game.ui.widgets import Widgets
from boxcar.model.cargo import LOADS
from boxcar.model.rules import Rules

NO_CARGO = "no cargo"
CARGO_CHOICES = [NO_CARGO, *LOADS]


def with_cargo(rules: Rules, choice: str) -> Rules:
    return replace(rules, cargo=None if choice == NO_CARGO else choice)


def cargo_menu(ui: Widgets, area: FRect, rules: Rules, change: Callable[[Rules], object]) -> None:
    def pick(choice: str) -> None:
        change(with_cargo(rules, choice))

    ui.choice("Cargo", area, CARGO_CHOICES, rules.cargo or NO_CARGO, pick)


def cargo_control(rules: Rules, change: Callable[[Rules], object]) -> Control:
    """For a settings panel."""
    about = LOADS[rules.cargo].about if rules.cargo else "A loose load that the car has to deliver"
    value = rules.cargo or NO_CARGO
    return Control(
        "Cargo", value, CARGO_CHOICES, lambda name: change(with_cargo(rules, name)), about
    )
