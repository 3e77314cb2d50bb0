"""`boxcar tournament`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, note_changes, progress_bar, say, say_json, say_table
from boxcar.cli.window import MOST_RACERS
from boxcar.errors import BoxCarError

if TYPE_CHECKING:
    from boxcar.model.champion import Champion
    from boxcar.training.tournament import TournamentPlace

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
    from boxcar.model.champion import Champion
    from boxcar.model.rules import Rules
    from boxcar.parallel.open_evaluator import open_evaluator
    from boxcar.storage.files import free_path
    from boxcar.storage.lookup import find_track
    from boxcar.storage.saves_folder import EXPORTS
    from boxcar.training.option_parsing import changed_rules
    from boxcar.training.tournament import hold_tournament

    rules, out = changed_rules(rule_flags, Rules()), out or free_path(EXPORTS, "tournament", ".csv")
    tracks = [find_track(spec, length, difficulty) for spec in track or ["classic"]]
    _require_outputs(out, export, show, force)
    note_changes(tracks)
    cars, bad = _entries(specs)
    if len(cars) * len(tracks) * starts > MOST_DRIVES:
        raise BoxCarError(f"a tournament takes at most {MOST_DRIVES:,} drives; lower --starts")
    with open_evaluator(workers, cluster) as evaluator, progress_bar() as progress:
        for warning in evaluator.warnings:
            note(f"Note: {warning}.")
        places = hold_tournament(
            cars, tracks, rules, starts, seed, evaluator, lambda share: progress(share, "driving")
        )
    names = [each.name for each in tracks]
    if as_json:
        listed = {"ranking": list(map(_json, places)), "bad_entries": bad, "csv": str(out)}
        say_json(listed | {"tracks": names, "rules": asdict(rules), "starts": starts})
    else:
        say_table(["#", "Name", "Score", "Finishes", *names], map(_row, places))
        say(f"Under {rules}. A score is in track lengths, plus up to 0.25 for finishing fast.")
    _write(out, places, names, bad)
    note(f"Written to {out}")
    racers = [Champion(p.car.name, p.car.genome, tracks[0], rules) for p in places[:MOST_RACERS]]
    _race(racers, export, show)


def _require_outputs(out: Path, export: Path | None, show: bool, force: bool) -> None:
    from boxcar.storage.files import require_writable

    for path in filter(None, (out, export)):
        require_writable(path, force)
    if export:
        from boxcar.export.film_writers import require_format

        require_format(export)
    if show:
        from boxcar.game.display import require_display

        require_display("--show", "use --export FILE.gif")


def _entries(specs: tuple[str, ...]) -> tuple[list["Champion"], list[dict[str, str]]]:
    from boxcar.model.text import made_unique
    from boxcar.storage.entry_list import read_entries

    cars, bad = read_entries(specs)
    if not cars:
        raise BoxCarError(f"no entry can be driven; {bad[0].entry}: {bad[0].cause}")
    for entry, cause in bad:
        note(f"Left out: {entry}: {cause}")
    names = made_unique(car.name for car in cars)
    return [replace(car, name=name) for car, name in zip(cars, names, strict=True)], [
        each._asdict() for each in bad
    ]


def _row(place: "TournamentPlace") -> list[str]:
    figures = (
        f"{place.score:.3f}",
        f"{place.finish_rate:.0%}",
        *(f"{s:.3f}" for s in place.track_scores),
    )
    return [str(place.rank), place.car.name, *figures]


def _json(place: "TournamentPlace") -> dict[str, Any]:
    figures = {
        "score": place.score,
        "finish_rate": place.finish_rate,
        "track_scores": place.track_scores,
    }
    return {"rank": place.rank, "name": place.car.name} | figures


def _write(
    out: Path, places: list["TournamentPlace"], tracks: list[str], bad: list[dict[str, str]]
) -> None:
    from boxcar.storage.tables import write_table

    rows: list[list[object]] = [
        [p.rank, p.car.name, *(round(x, 5) for x in (p.score, p.finish_rate, *p.track_scores)), ""]
        for p in places
    ]
    rows += [["", each["entry"], *[""] * (2 + len(tracks)), each["cause"]] for each in bad]
    write_table(out, ["rank", "name", "score", "finish_rate", *tracks, "problem"], rows)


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
