"""Reads a run's options from a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from boxcar.errors import BoxCarError
from boxcar.runs.requests import RUN_KEYS
from boxcar.search.options import OPERATOR_OPTIONS, OPTIONS_USED
from boxcar.storage.documents import require_known_format
from boxcar.storage.files import about, as_typed, is_present, read_text
from boxcar.training.option_parsing import Options, is_given, known_options, listed

CONFIG_FORMAT = 1
MAX_CONFIG_BYTES = 1_000_000


def read_config(path: Path) -> dict[str, Any]:
    """Keys may stand at the top or under any [heading]. Paths are relative to the file."""
    text = as_typed(read_text(path, MAX_CONFIG_BYTES))
    with about(path):
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise BoxCarError(f"this is not valid TOML: {error}") from None
        require_known_format(table.pop("format", CONFIG_FORMAT), CONFIG_FORMAT)
        config: dict[str, Any] = {}
        for key, value in table.items():
            section = value if isinstance(value, dict) else {key: value}
            for name, setting in known_options(section, RUN_KEYS).items():
                if name in config:
                    raise BoxCarError(f"{name} is set twice; keep one")
                config[name] = setting
    for key in {"track", "from"} & set(config):
        config[key] = [_beside(path, spec) for spec in listed(config[key])]
    return config


def _beside(config: Path, spec: Any) -> Any:
    path = config.parent / str(spec)
    return path if isinstance(spec, str) and "." in spec and is_present(path) else spec


def with_config(flags: Options, config: Path | None) -> dict[str, Any]:
    """A flag beats the config file; so a flag's search also beats operators that it cannot use."""
    given = {key: value for key, value in flags.items() if is_given(value)}
    stored = read_config(config) if config else {}
    if "search" in given:
        unused = set(OPERATOR_OPTIONS) - set(OPTIONS_USED.get(given["search"].lower(), ()))
        stored = {key: value for key, value in stored.items() if key not in unused}
    return stored | given
