"""A control for each rule."""

from collections.abc import Callable
from dataclasses import replace

from boxcar.game.ui.settings_panel import Control
from boxcar.model.cargo import LOADS
from boxcar.model.rules import PLANETS, Rules

NO_CARGO = "no cargo"
TIME_LIMITS = (0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)  # s, or 0 for automatic


def rule_controls(rules: Rules, change: Callable[[Rules], object]) -> list[Control]:
    def set_gravity(planet: str) -> None:
        change(replace(rules, gravity=PLANETS.get(planet, rules.gravity)))

    def set_cargo(name: str) -> None:
        change(replace(rules, cargo=None if name == NO_CARGO else name))

    def set_breakable(choice: str) -> None:
        change(replace(rules, breakable=choice == "breakable"))

    def set_time_limit(seconds: float) -> None:
        change(replace(rules, time_limit=float(seconds) or None))

    limit = rules.time_limit
    about_cargo = "A loose load that the car has to deliver"
    return [
        Control(
            label="Gravity",
            value=rules.planet or "custom",
            stops=list(PLANETS),
            set=set_gravity,
            explanation=f"{rules.gravity:g} m/s²",
        ),
        Control(
            label="Cargo",
            value=rules.cargo or NO_CARGO,
            stops=[NO_CARGO, *LOADS],
            set=set_cargo,
            explanation=LOADS[rules.cargo].about if rules.cargo else about_cargo,
        ),
        Control(
            label="Cars",
            value="breakable" if rules.breakable else "unbreakable",
            stops=["unbreakable", "breakable"],
            set=set_breakable,
            explanation="Whether hard hits tear off parts and panels",
        ),
        Control(
            label="Time limit",
            value=limit or 0,
            stops=TIME_LIMITS,
            set=set_time_limit,
            explanation="How long a drive may last. Auto fits it to the track",
            shown=f"{limit:g} s" if limit else "auto",
        ),
    ]
