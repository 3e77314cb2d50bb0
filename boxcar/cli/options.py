"""Flags that several commands share, most of them made from the settings' own fields."""

from collections.abc import Callable, Iterable
from dataclasses import Field, fields
from pathlib import Path
from typing import Any, TypeVar

import click

from boxcar.model.rules import Rules
from boxcar.search.options import SearchOptions
from boxcar.training.settings import Limits, Settings

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
TRACK_HELP = "A family, family:seed or a track file."

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
force = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
workers = click.option("--workers", type=int, metavar="N", help="Processes. [all cores]")
cluster = click.option("--cluster", metavar="ADDRESS", help="An existing Dask scheduler to use.")


def stacked(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def flags_for(specs: Iterable[Field[Any]]) -> Callable[[F], F]:
    """Values stay text here, and are checked in the same place as those of a config file."""
    return stacked(*map(_flag, specs))


def _flag(spec: Field[Any]) -> Callable[[F], F]:
    name = spec.name.replace("_", "-")
    about = spec.metadata["about"]
    if spec.type is bool:
        return click.option(f"--{name}/--no-{name}", default=None, help=f"{about}.")
    default = "" if spec.default is None or name in ("seed", "parts") else f" [{spec.default}]"
    choices = spec.metadata["choices"] or {}
    lines = "".join(f"\n{choice}: {meaning}" for choice, meaning in choices.items())
    explanation = f"\b\n{about}.{default}{lines}" if choices else f"{about}.{default}"
    metavar = "NAME" if choices or spec.type is str else "N"
    return click.option(f"--{name}", metavar=metavar, help=explanation)


def _own_fields_of_settings() -> list[Field[Any]]:
    """Without the search's options and the rules, which have their own flags."""
    others = {spec.name for spec in fields(SearchOptions)} | {"rules"}
    return [spec for spec in fields(Settings) if spec.name not in others]


track_shape = stacked(
    click.option("--length", type=float, metavar="N", help="Of a generated track, in metres."),
    click.option("--difficulty", type=float, metavar="N", help="Of a generated track, 0 to 2. [1]"),
)
rule_options = flags_for(fields(Rules))
expedition = click.option(
    "--expedition", metavar="WORD", help="A word, or today: evolve through its levels."
)
parts = flags_for(spec for spec in fields(Settings) if spec.name == "parts")
search_options = flags_for(fields(SearchOptions))
limit_options = flags_for(fields(Limits))
run_options = stacked(
    click.option("--track", multiple=True, metavar="T", help=f"{TRACK_HELP} May be repeated."),
    track_shape,
    click.option("--from", "from_", multiple=True, metavar="CAR", help="Begin with a saved car."),
    click.option("--config", type=PATH, metavar="FILE.toml", help="Options; a flag beats them."),
    workers,
    click.option("--out", type=PATH, metavar="DIR", help="The run's folder. [in replays/runs]"),
    click.option("--resume", type=PATH, metavar="DIR", help="Continue the run in this folder."),
    flags_for(_own_fields_of_settings()),
    expedition,
    rule_options,
    search_options,
)
