"""`boxcar tournament`."""

from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, note_changes, progress_bar, say, say_json
from boxcar.cli.window import MOST_RACERS
from boxcar.errors import BoxCarError
from boxcar.model.drive_spec import DriveSpec

if TYPE_CHECKING:
    from boxcar.model.champion import Champion
    from boxcar.storage.entry_list import Entry

MOST_DRIVES = 5_000_000


@click.command()
@click.argument("specs", metavar="CAR...", nargs=-1, required=True)
@click.option(
    "--track", multiple=True, metavar="T", help=f"{options.TRACK_HELP} May be repeated. [classic]"
)
@options.track_shape
@options.rule_options
@click.option("--starts", type=click.IntRange(1, 1000), default=9, help="On each track. [9]")
@click.option("--seed", type=click.IntRange(0, 10**15), default=0, help="Of the starts. [0]")
@click.option(
    "--name-column",
    multiple=True,
    metavar="HEADING",
    help="The column of a table that holds the names. Give it twice to join two.",
)
@click.option("--out", type=options.PATH, metavar="FILE.csv", help="[in replays/exports]")
@click.option("--show", is_flag=True, help="Then watch the best race on the first track.")
@click.option(
    "--export", type=options.PATH, metavar="FILE", help="That race as .gif, .mp4 or .png."
)
@options.force
@options.workers
@options.cluster
@options.as_json
def tournament(
    specs: tuple[str, ...],
    track: tuple[str, ...],
    length: float | None,
    difficulty: float | None,
    starts: int,
    seed: int,
    name_column: tuple[str, ...],
    out: Path | None,
    show: bool,
    export: Path | None,
    force: bool,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
    **rule_flags: Any,
) -> None:
    """Rank cars on the same tracks, from the same starts and under one set of rules.

    CAR is a champion file, a code, a folder of those, or a table of names and codes.
    """
    from boxcar.cli.tournament_results import TournamentResults
    from boxcar.contests.tournament import hold_tournament
    from boxcar.model.champion import Champion
    from boxcar.model.rules import Rules
    from boxcar.parallel.open_evaluator import open_evaluator
    from boxcar.storage.files import free_path, new_file
    from boxcar.storage.lookup import find_track
    from boxcar.storage.saves_folder import EXPORTS
    from boxcar.training.option_parsing import changed_rules

    rules = changed_rules(rule_flags, Rules())
    tracks = [find_track(spec, length, difficulty) for spec in track or ["classic"]]
    _require_outputs(out or free_path(EXPORTS, "tournament", ".csv"), export, show, force)
    note_changes(tracks)
    driven, left_out = _entries(specs, name_column)
    cars = _named_cars(driven)
    if len(cars) * len(tracks) * starts > MOST_DRIVES:
        raise BoxCarError(f"a tournament takes at most {MOST_DRIVES:,} drives; lower --starts")
    with open_evaluator(workers, cluster) as evaluator, progress_bar() as progress:
        for warning in evaluator.warnings:
            note(f"Note: {warning}.")
        places = hold_tournament(
            cars, tracks, rules, starts, seed, evaluator, lambda share: progress(share, "driving")
        )
    names = [each.name for each in tracks]
    results = TournamentResults(places, driven, left_out, names)
    with nullcontext(out) if out else new_file(EXPORTS, "tournament", ".csv") as out:
        if as_json:
            settings = {"csv": str(out), "tracks": names, "rules": asdict(rules), "starts": starts}
            say_json(results.as_json() | settings)
        else:
            results.print_table()
            say(f"Under {rules}. A score is in track lengths, plus up to 0.25 for finishing fast.")
        results.write_csv(out)
    note(f"Written to {out}")
    racers = [
        Champion(place.car.name, DriveSpec(place.car.genome, tracks[0], rules))
        for place in places[:MOST_RACERS]
    ]
    _race(racers, export, show)


def _require_outputs(out: Path, export: Path | None, show: bool, force: bool) -> None:
    from boxcar.storage.files import require_outputs

    require_outputs({"--out": out, "--export": export}, force)
    if export:
        from boxcar.export.film_writers import require_format

        require_format(export)
    if show:
        from boxcar.game.display import require_display

        require_display("--show", "use --export FILE.gif")


def _entries(
    specs: tuple[str, ...], name_headings: tuple[str, ...]
) -> tuple[list["Entry"], list["Entry"]]:
    """Those with a car, and those without."""
    from boxcar.storage.entry_list import read_entries

    found = read_entries(specs, name_headings)
    driven = [entry for entry in found.entries if entry.car]
    left_out = [entry for entry in found.entries if not entry.car]
    if not driven:
        raise BoxCarError(f"no entry can be driven; {left_out[0].place}: {left_out[0].cause}")
    if name_headings and not any(entry.row for entry in found.entries):
        raise BoxCarError("--name-column chooses a column of a table, but no table was read")
    for remark in found.notes:
        note(f"Note: {remark}.")
    for entry in left_out:
        note(f"Left out: {entry.place}: {entry.cause}")
    return driven, left_out


def _named_cars(entries: list["Entry"]) -> list["Champion"]:
    from boxcar.model.text import made_unique

    names = made_unique(entry.name for entry in entries)
    pairs = zip(entries, names, strict=True)
    return [replace(entry.car, name=name) for entry, name in pairs if entry.car]


def _race(cars: list["Champion"], export: Path | None, show: bool) -> None:
    if export:
        from boxcar.export.film import film_of_cars
        from boxcar.export.film_writers import export_film

        with progress_bar() as progress:
            export_film(film_of_cars(cars), export, lambda share: progress(share, "drawing frames"))
        note(f"The race is in {export}")
    if show:
        from boxcar.game.launch import open_replay

        open_replay(cars)
