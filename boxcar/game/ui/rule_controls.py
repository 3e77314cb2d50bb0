"""A control for each rule."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boxcar.game.ui.settings_panel import Control
from boxcar.model.cargo import LOADS
from boxcar.model.rules import PLANETS, Rules

NO_CARGO = "no cargo"
TIME_LIMITS = (0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)


def rule_controls(rules: Rules, change: Callable[[Rules], object]) -> list[Control]:
    def setter(name: str, value_of: Callable[[Any], Any]) -> Callable[[Any], object]:
        return lambda choice: change(replace(rules, **{name: value_of(choice)}))

    limit = rules.time_limit
    return [
        Control(
            "Gravity",
            rules.planet or "custom",
            list(PLANETS),
            setter("gravity", lambda planet: PLANETS.get(planet, rules.gravity)),
            f"{rules.gravity:g} m/s²",
        ),
        Control(
            "Cargo",
            rules.cargo or NO_CARGO,
            [NO_CARGO, *LOADS],
            setter("cargo", lambda name: None if name == NO_CARGO else name),
            LOADS[rules.cargo].about if rules.cargo else "A loose load that the car has to deliver",
        ),
        Control(
            "Parts",
            "breakable" if rules.breakable else "unbreakable",
            ["unbreakable", "breakable"],
            setter("breakable", "breakable".__eq__),
            "Whether hard hits tear off wheels and panels",
        ),
        Control(
            "Time limit",
            limit or 0,
            TIME_LIMITS,
            setter("time_limit", lambda seconds: float(seconds) or None),
            "How long a drive may last. Auto fits it to the track",
            shown=f"{limit:g} s" if limit else "auto",
        ),
    ]
