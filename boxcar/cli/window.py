"""`boxcar`, `boxcar play` and `boxcar replay`."""

from pathlib import Path
from typing import Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, progress_bar, progress_if_slow, say

MOST_RACERS = 50


def open_game(ctx: click.Context) -> None:
    from boxcar.game.display import has_display

    if has_display():
        from boxcar.game.launch import open_title

        open_title()
    else:
        from boxcar.cli.train import train

        note("There is no display for the game's window, so cars will evolve in the terminal.")
        ctx.exit(ctx.invoke(train))


@click.command()
@options.limit_options
@options.run_options
def play(config: Path | None, out: Path | None, resume: Path | None, **flags: Any) -> None:
    """Watch cars evolve in a window. Closing it keeps the run."""
    from boxcar.game.display import require_display

    require_display("play", "use boxcar train")
    from boxcar.game.launch import open_evolution
    from boxcar.runs.config_file import with_config
    from boxcar.shell import command_on

    path = open_evolution(with_config(flags, config), out, resume)
    say(f"The run is kept. Take it up again with: {command_on('play --resume', path)}")


@click.command()
@click.argument("specs", metavar="[CAR... | RUN]", nargs=-1)
@click.option("--track", metavar="T", help=f"{options.TRACK_HELP} [the first car's own]")
@click.option("--export", type=options.PATH, metavar="FILE", help="Write a .gif, .mp4 or .png.")
@options.force
def replay(specs: tuple[str, ...], track: str | None, export: Path | None, force: bool) -> None:
    """Watch a champion, race several, or step through a run. Exporting needs no display.

    CAR is a champion file, a shipped champion's name, a code, or a text file holding a code.
    With none, open the gallery.
    """
    from boxcar.cli.cars import move_car, open_car
    from boxcar.errors import BoxCarError
    from boxcar.game.display import require_display
    from boxcar.physics.replays import on_same_track
    from boxcar.storage.lookup import find_track
    from boxcar.storage.run_folder import is_run

    if len(specs) > MOST_RACERS:
        raise BoxCarError(f"at most {MOST_RACERS} cars can race at once")
    run = Path(specs[0]) if len(specs) == 1 and not track and is_run(specs[0]) else None
    if not specs and (export or track):
        specs = ("classic",)
    cars = [] if run else [open_car(spec) for spec in specs]
    if track:
        cars[0] = move_car(cars[0], find_track(track), cars[0].rules)
    cars = [move_car(car, cars[0].track, cars[0].rules) for car in cars]
    if export:
        from boxcar.export.film import film_of_cars, film_of_run
        from boxcar.export.film_writers import export_film, require_format
        from boxcar.runs.opening import read_run
        from boxcar.storage.files import require_writable

        require_format(export)
        require_writable(export, force)
        run_record = read_run(run) if run else None
        with progress_if_slow() as show:
            cars = on_same_track(cars, lambda share: show(share, "driving"))
        film = film_of_run(run_record) if run_record else film_of_cars(cars)
        caveats = [drive.caveat for shot in film for drive in shot.drives if drive.caveat]
        warnings = run_record.folder.warnings if run_record else []
        for warning in (*warnings, *caveats[:1]):
            note(f"Note: {warning}.")
        with progress_bar() as show:
            export_film(film, export, lambda share: show(share, "drawing frames"))
        say(f"Written to {export}")
        return
    require_display("replay", "add --export FILE.gif")
    from boxcar.game.launch import open_replay, open_run_replay

    if run:
        open_run_replay(run)
    else:
        open_replay(cars)
