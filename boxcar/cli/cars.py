"""`boxcar drive`, `boxcar code` and `boxcar champions`."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, note_changes, progress_if_slow, say, say_json, say_table

if TYPE_CHECKING:
    from boxcar.contests.leaderboard import Board
    from boxcar.model.champion import Champion, Check
    from boxcar.model.outcome import Outcome
    from boxcar.model.rules import Rules
    from boxcar.model.track.track import Track

WORTH_WORKERS = 60  # drives; fewer are done before workers could start


def open_car(spec: str) -> "Champion":
    from boxcar.storage.lookup import find_car

    car = find_car(spec)
    for remark in car.notes:
        note(f"Note: {remark}.")
    return car


def move_car(car: "Champion", track: "Track", rules: "Rules") -> "Champion":
    """Says so if that leaves its driver behind."""
    there = car.moved_to(track, rules)
    if car.spec.pedals is not None and there.spec.pedals is None:
        note(f"Note: the pedals of {car.name} are for another drive, so it has full throttle here.")
    return there


@click.command()
@click.argument("spec", metavar="CAR")
@click.option("--track", metavar="T", help=f"{options.TRACK_HELP} [the car's own]")
@options.track_shape
@options.rule_options
@click.option("--starts", type=click.IntRange(1, 100_000), help="Also try this many nudged starts.")
@click.option("--save", type=options.PATH, metavar="FILE.json", help="Keep it as a champion file.")
@click.option(
    "--telemetry", type=options.PATH, metavar="FILE.csv", help="Write a row for each frame."
)
@options.force
@options.as_json
def drive(
    spec: str,
    track: str | None,
    length: float | None,
    difficulty: float | None,
    starts: int | None,
    save: Path | None,
    telemetry: Path | None,
    force: bool,
    as_json: bool,
    **rule_flags: Any,
) -> None:
    """Drive a car again, on its own track or another.

    CAR is a champion file, a shipped champion's name, a code, or a text file holding a code.
    """
    from boxcar.physics.engine import THIS_ENGINE
    from boxcar.storage.files import require_outputs
    from boxcar.training.option_parsing import changed_rules
    from boxcar.training.run_request import as_track

    saved = open_car(spec)
    rules = changed_rules(rule_flags, saved.rules)
    ground = as_track(track or saved.track, length, difficulty)
    car = saved.under(rules) if ground == saved.track else move_car(saved, ground, rules)
    note_changes([car.track])
    require_outputs({"--save": save, "--telemetry": telemetry}, force)
    with progress_if_slow() as show:
        check = _check(car, starts, lambda share: show(share, "nudged starts")) if starts else None
        outcome = _drive(car, save, check, lambda share: show(share, "driving"))
        measured = _measure(car, telemetry) if telemetry else {}
    stored = car.stored_result
    reproduced = None if stored is None else outcome.repeats(stored.outcome)
    differences = stored.engine.differences(THIS_ENGINE) if stored and stored.engine else []
    if as_json:
        result = {
            "distance": outcome.distance,
            "time": outcome.time,
            "finished": outcome.finished,
            "track_length": car.track.length,
            "wheels": len(car.design.wheels),
            "parts": car.design.part_counts,
            "outcome": outcome.ending,
            "reproduced": reproduced,
            "differences": differences,
        }
        say_json(result | measured | (asdict(check) if check else {}))
        return
    say(f"{car.name} {outcome} on {car.track.name} ({car.track.length:.0f} m, {car.rules}).")
    if measured:
        used = measured["energy"] / 1000
        jolt = measured["hardest_jolt"]
        say(f"It used {used:.1f} kJ, and its hardest jolt was {jolt:.1f} m/s. See {telemetry}")
    if check:
        median = f"median {check.median_distance:.1f} m"
        say(f"It finishes {check.finish_rate:.0%} of {check.starts} nudged starts ({median}).")
    if reproduced:
        say("This reproduces the saved result exactly.")
    elif stored:
        now = outcome.told_apart(stored.outcome)
        then = stored.outcome.told_apart(outcome)
        contrast = f"here it {now}, but the saved one {then}"
        say(f"This is not the saved result: {contrast}. {_why_not(car, outcome, differences)}")


def _drive(
    car: "Champion", save: Path | None, check: "Check | None", show: Callable[[float], None]
) -> "Outcome":
    from boxcar.physics import driving
    from boxcar.physics.replays import recorded
    from boxcar.storage.champion_file import save_champion

    if save is None:
        return driving.drive(car.spec, show)
    driven = recorded(car, show)
    save_champion(driven.with_checks(check or driven.nudged, driven.unseen), save)
    assert driven.outcome
    return driven.outcome


def _measure(car: "Champion", path: Path) -> dict[str, float]:
    from boxcar.physics.telemetry import measure
    from boxcar.storage.tables import write_table

    telemetry = measure(car.spec)
    columns = [column.round(4).tolist() for column in telemetry.values()]
    write_table(path, headings=telemetry.keys(), rows=zip(*columns, strict=True))
    return {"energy": telemetry.energy, "hardest_jolt": telemetry.hardest_jolt}


def _check(car: "Champion", starts: int, show: Callable[[float], None]) -> "Check | None":
    from boxcar.parallel.open_evaluator import open_evaluator
    from boxcar.training.champion_checks import summarise
    from boxcar.training.starts import fresh_starts

    specs = [car.spec.varied(car.rules, nudge) for _, nudge in fresh_starts((car.track,), starts)]
    done: dict[int, Outcome] = {}
    with open_evaluator(None if starts > WORTH_WORKERS else 1) as evaluator:
        return summarise(evaluator.drive(specs, lambda: show(len(done) / starts), done))


def _why_not(car: "Champion", now: "Outcome", differences: list[str]) -> str:
    from boxcar.model.outcome import Ending

    if differences:
        return f"What differs: {'; '.join(differences)}."
    if car.claim:
        return "The file was edited."
    then = car.outcome
    if then and (then.ending, then.time) == (now.ending, now.time) and now.ending is Ending.DROPPED:
        return "The drive is the same, but BoxCar 2.0.0 counted only up to where the load fell."
    if car.measured and not car.measured.engine.maths:
        return "It may come from a processor that rounds differently, which it does not record."
    return "Nothing that was recorded differs, so the result may not be the car's own."


@click.command()
@click.argument("spec", metavar="CAR")
def code(spec: str) -> None:
    """Print a car's share code, which any command takes in place of a file."""
    from boxcar.storage.share_code import encode_car

    say(encode_car(open_car(spec)))


@click.command()
@click.option("--track", metavar="T", help=f"Only this track. {options.TRACK_HELP}")
@options.as_json
def champions(track: str | None, as_json: bool) -> None:
    """Print the leaderboards: one for each track and set of rules.

    They hold the shipped champions and those under ./replays, each driven again here.
    """
    from boxcar.contests.leaderboard import Placing, batches, boards, place
    from boxcar.parallel.open_evaluator import open_evaluator
    from boxcar.storage.lookup import find_track
    from boxcar.storage.saves_folder import all_champion_files

    wanted = find_track(track).digest if track else None
    paths = all_champion_files()
    work = batches(paths)
    results: list[Placing | str] = []
    with (
        open_evaluator(None if len(paths) > WORTH_WORKERS else 1) as pool,
        progress_if_slow() as show,
    ):
        for done, (_, batch) in enumerate(pool.each(partial(place, only=wanted), work), start=1):
            results += batch
            show(done / len(work), "driving the champions again")
    for complaint in sorted(result for result in results if isinstance(result, str)):
        note(f"Left out: {complaint}")
    found = boards(result for result in results if isinstance(result, Placing))
    if as_json:
        say_json({"boards": [_board_json(board) for board in found]})
        return
    if not found:
        say(f"No champion has been saved on {track} yet; make one with boxcar train --track.")
    for board in found:
        say(f"\n{board.track} ({board.rules})")
        rows = [
            [str(rank), placing.name, str(placing.outcome), placing.by, _shown(placing.path)]
            for rank, placing in enumerate(board.placings, start=1)
        ]
        say_table(["#", "Car", "Result", "By", "Replay with"], rows)


def _shown(path: Path) -> str:
    from boxcar.model.text import one_line
    from boxcar.storage.saves_folder import is_shipped

    return path.stem if is_shipped(path) else one_line(str(path))


def _board_json(board: "Board") -> dict[str, Any]:
    entries = [
        {
            "name": placing.name,
            "file": str(placing.path),
            "by": placing.by,
            "finished": placing.outcome.finished,
            "distance": placing.outcome.distance,
            "time": placing.outcome.time,
        }
        for placing in board.placings
    ]
    return {"track": board.track, "rules": asdict(board.rules), "champions": entries}
