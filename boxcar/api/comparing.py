"""Comparing searches from a script."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from boxcar.api.evolving import split_functions
from boxcar.api.notes import warn_of
from boxcar.contests.compare import (
    Entrant,
    budget_of,
    compare_entrants,
    entrant_for,
    require_comparable,
)
from boxcar.contests.comparison import Comparison
from boxcar.errors import BoxCarError, require_between
from boxcar.model.track.track import Track
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.storage.files import PathLike, require_writable
from boxcar.training.option_parsing import Options, listed
from boxcar.training.scoring import Fitness


def compare(
    entrants: Mapping[str, PathLike | Options] | Sequence[PathLike] = ("dependable", "classic"),
    track: Track | PathLike | Sequence[Track | PathLike] | None = None,
    *,
    seeds: int = 8,
    seed: int = 1,
    drives: int | None = None,
    simulated_seconds: float | None = None,
    fitness: Fitness | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
    **options: Any,
) -> Comparison:
    """Run each entrant on each of `seeds` seeds from `seed` on, with an equal budget.

    The budget is `drives` or `simulated_seconds`, and by default 1,000 drives.
    An entrant is a search, a config file, or a dict of what `evolve` takes, functions included.
    `options` hold for all of them. Champions are judged on fresh starts by `fitness`, if there is
    one. `out` is a folder for the plots and tables.
    """
    from boxcar.export.comparison import FILES, write_comparison

    require_between("seeds", seeds, 1, 10_000)
    named = entrants if isinstance(entrants, Mapping) else {str(e): e for e in listed(entrants)}
    shared = options | {"track": track, "fitness": fitness}
    field = {label: _entrant(source, shared) for label, source in named.items()}
    if not field:
        raise BoxCarError("there is nothing to compare; name some entrants")
    budget = budget_of(drives, simulated_seconds)
    require_comparable(field, budget)
    warn_of(*(entrant.request.notes for entrant in field.values()))
    if out:
        for name in FILES.values():
            require_writable(Path(out, name), overwrite, "pass overwrite=True")
    vary_tracks = all(isinstance(each, str) and ":" not in each for each in listed(track))
    with open_evaluator(workers, cluster) as evaluator:
        warn_of(evaluator.warnings)
        comparison = compare_entrants(
            field, range(seed, seed + seeds), budget, vary_tracks, evaluator, fitness
        )
    if out:
        write_comparison(comparison, Path(out))
    return comparison


def _entrant(source: PathLike | Options, shared: Options) -> Entrant:
    own = dict(source) if isinstance(source, Mapping) else {}
    plain, custom = split_functions({**shared, **own})
    if "founders" in plain:
        plain["from"] = tuple(plain.pop("founders"))
    return entrant_for(None if isinstance(source, Mapping) else Path(source), plain, custom)
