"""One self-contained web page about a run."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import jinja2
import numpy as np
from pygame import Surface

from boxcar.errors import BoxCarError
from boxcar.expedition.files import stars_of
from boxcar.expedition.progress import ExpeditionProgress
from boxcar.expedition.run import progress_of
from boxcar.export import plots
from boxcar.export.data_urls import data_url, embedded
from boxcar.export.progress_plot import progress_plot
from boxcar.model.car.description import mutations, traits
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Claim
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.generation import Generation
from boxcar.model.lineage import Individual, spread
from boxcar.model.outcome import Ending
from boxcar.model.text import counted
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator
from boxcar.physics.replays import recorded
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.car_pictures import car_picture
from boxcar.render.hud import shown_length
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.world import draw_world
from boxcar.runs.opening import read_run
from boxcar.storage.champion_file import load_champion
from boxcar.storage.files import write_atomic
from boxcar.storage.share_code import encode_car
from boxcar.training.champion_checks import checked
from boxcar.training.run_record import RunRecord

ANCESTORS = 12
SAMPLED_GENERATIONS = 400


def write_report(run: Path, out: Path) -> list[str]:
    """Every figure about the champion is measured again. Returns the page's warnings."""
    run_record = read_run(run)
    history = run_record.history
    last = run_record.latest()
    stage = run_record.stage_in(last.number)
    span = run_record.comparable_span(last.number)
    champion = checked(recorded(_champion(run_record, last)), stage, Evaluator())[0]
    warnings = list(run_record.folder.warnings)
    caveat = ShownDrive.of(champion).caveat
    if caveat:
        warnings.append(caveat)
    kept = list(history.kept(span))
    stride = math.ceil(len(kept) / SAMPLED_GENERATIONS)
    sample = [history[number] for number in kept[::stride]]
    records = run_record.records_before(last.number, including=True)
    line = history.so_far().family_lines(last.champion_id)[0]
    progress = progress_of(run_record)
    template = (files("boxcar_assets") / "report.html").read_text(encoding="utf-8")
    page = jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        warnings=warnings,
        expedition=progress,
        levels=_levels(run, progress) if progress else [],
        champion=champion,
        traits=traits(champion.design),
        picture=embedded(_champion_picture(champion)),
        last=last,
        span=span,
        stage=stage,
        faults=int(history.column("faults").sum()),
        progress=data_url(progress_plot(sample)),
        is_custom="fitness" in run_record.custom,
        scores=last.scores,
        fastest=records[-1] if records and records[-1].time else None,
        endings=data_url(_endings_plot(sample, stage.home)),
        tally=Counter(ending for generation in sample for _, ending in generation.ends),
        line_length=len(line),
        ancestors=[_ancestor(car, champion.track) for car in spread(line, ANCESTORS)],
        command=run_record.command(),
        code=encode_car(champion),
    )
    write_atomic(out, page.encode())
    return warnings


def _champion(run_record: RunRecord, last: Generation) -> Champion:
    """From the log. champion.json gives only its name, since anyone may have edited that file."""
    stage = run_record.stage_in(last.number)
    name = nickname(last.champion)
    with suppress(BoxCarError):
        saved = load_champion(run_record.folder.champion)
        if saved.genome == last.champion:
            name = saved.name
    spec = DriveSpec(last.champion, stage.home, stage.settings.rules)
    return Champion(name, spec, claim=Claim(last.champion_outcome, last.rules_version))


def _levels(run: Path, progress: ExpeditionProgress) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for number, generations in sorted(progress.generations_by_level().items()):
        if not generations:
            continue
        level = progress.levels[number]
        stars = stars_of(run, progress, number)
        row: dict[str, object] = {
            "level": level,
            "took": counted(generations, "generation"),
            "stars": "".join("★" if earned else "☆" for earned in stars),
            "picture": None,
            "change": "Unbeaten.",
        }
        winner = progress.winners.get(number)
        if winner:
            row["picture"] = embedded(car_picture(winner.genome, level.recipe.family, (320, 240)))
            row["change"] = progress.what_changed(winner)
        rows.append(row)
    return rows


def _champion_picture(champion: Champion) -> Surface:
    surface = Surface((1600, 560), depth=32)
    drive = ShownDrive.of(champion)
    time = 0.6 * drive.trace.duration
    view = Camera(zoom=1.4).follow(drive, champion.track, time, surface.get_size(), elapsed=0)
    draw_world(surface, view, champion.track, time, drive)
    return surface


def _ancestor(car: Individual, track: Track) -> dict[str, str | int]:
    changed = "; ".join(mutations(car.genome, car.mutated)) or "nothing"
    return {
        "picture": embedded(car_picture(car.genome, track.family, (320, 240))),
        "born": car.born,
        "change": "A founder" if car.parent is None else f"Mutated: {changed}",
    }


def _endings_plot(sample: Sequence[Generation], track: Track) -> bytes:
    figure = plots.new_figure(10, 4)
    counts, ground = figure.subplots(2, 1, sharex=True, height_ratios=(3, 1))
    ends = [end for generation in sample for end in generation.ends]
    failures = {how for _, how in ends} - {Ending.FINISHED}
    endings = [ending for ending in Ending if ending in failures]
    length = shown_length(track, max((distance for distance, _ in ends), default=0))
    if endings:
        counts.hist(
            [[distance for distance, how in ends if how is ending] for ending in endings],
            np.linspace(0, length, 81),
            stacked=True,
            color=[theme.css(theme.ENDINGS[ending]) for ending in endings],
            label=[str(ending) for ending in endings],
        )
        plots.add_legend(figure, counts)
    points = track.points[track.points[:, 0] <= length]
    xs, ys = points[:: 1 + len(points) // 4000].T
    ground.fill_between(xs, ys, ys.min() - 1, color=theme.css(theme.LINE))
    plots.style(counts, "", "Cars that ended here")
    plots.style(ground, "Distance (m)", "Height (m)")
    return plots.png(figure)
