"""How cars, tracks, drives, runs and comparisons show themselves in a notebook."""

import tempfile
from dataclasses import replace
from functools import singledispatch
from html import escape
from pathlib import Path

from boxcar.contests.comparison import Comparison, spent_by
from boxcar.export import plots
from boxcar.export.comparison import comparison_figure
from boxcar.export.data_urls import data_url, embedded
from boxcar.export.film import film_of_cars
from boxcar.export.film_writers import export_film
from boxcar.export.progress_plot import progress_plot
from boxcar.model.car.description import traits
from boxcar.model.car.design import Design
from boxcar.model.car.edits import starter
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Champion
from boxcar.model.evolution import Evolution
from boxcar.model.telemetry import Telemetry
from boxcar.model.text import counted
from boxcar.model.track.track import Track
from boxcar.render.car import portrait_of
from boxcar.render.car_appearance import CarAppearance, appearance_of
from boxcar.render.track_pictures import track_picture

CAR_SIZE = 360, 240
LONGEST_ANIMATION = 10.0  # s; a longer drive is sped up, to keep the notebook small
MOST_GENERATIONS = 400


@singledispatch
def html_of(thing: object) -> str:
    return escape(repr(thing))


@html_of.register
def _design(design: Design) -> str:
    return _car(CarAppearance(design, starter().colours))


@html_of.register
def _genome(genome: Genome) -> str:
    return _car(appearance_of(genome))


@html_of.register
def _champion(car: Champion) -> str:
    if car.trace is None:
        return _car(appearance_of(car.genome), f"{car.name}. ")
    [shot] = film_of_cars([car])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "drive.gif")
        export_film([replace(shot, longest=LONGEST_ANIMATION)], path)
        animation = data_url(path.read_bytes(), "gif")
    check = f" From other starts it {car.nudged}." if car.nudged else ""
    return _figure(animation, f"{car.name} {car.outcome} on {car.track.name} ({car.rules}).{check}")


@html_of.register
def _track(track: Track) -> str:
    figure = plots.new_figure(8, 1.8)
    axes, (xs, ys) = figure.subplots(), track.points[:: 1 + len(track.points) // 4000].T
    axes.fill_between(xs, ys, ys.min() - 1, color=plots.GAME.labels, linewidth=0)
    for pit in track.open_pits:
        axes.axvspan(pit.left, pit.right, color=plots.GAME.background, linewidth=0)
    for roof in track.roofs:
        axes.plot(*roof.T, color=plots.GAME.text)
    plots.style(axes, "Distance (m)", "Height (m)")
    view = f'<img src="{embedded(track_picture(track, (640, 200)))}" alt="" style="max-width:100%">'
    return view + _figure(data_url(plots.png(figure)), f"{track.name}, {track.length:,.0f} m", 640)


@html_of.register
def _telemetry(drive: Telemetry) -> str:
    figure = plots.new_figure(8, 4)
    curves = {
        "Speed (m/s)": drive["speed"],
        "Pitch (rad)": drive["pitch"],
        "Energy (kJ)": drive["energy"] / 1000,
    }
    panels = figure.subplots(len(curves), 1, sharex=True)
    for axes, (label, values), colour in zip(
        panels, curves.items(), plots.GAME.series, strict=False
    ):
        axes.plot(drive["time"], values, color=colour)
        plots.style(axes, "Time (s)" * (axes is panels[-1]), label)
    used = f"It used {drive.energy / 1000:.1f} kJ. Its hardest jolt: {drive.hardest_jolt:.1f} m/s."
    return _figure(data_url(plots.png(figure)), f"{str(drive.outcome).capitalize()}. {used}", 640)


@html_of.register
def _evolution(run: Evolution) -> str:
    plot = progress_plot(run.history[:: -(-len(run.history) // MOST_GENERATIONS)])
    totals = f"{counted(len(run.history), 'generation')} and {run.drives:,} drives"
    return _figure(data_url(plot), totals, 720) + _champion(run.champion)


@html_of.register
def _comparison(comparison: Comparison) -> str:
    final = {difference.label: difference for difference in comparison.differences}.values()
    verdicts = (
        f"At {spent_by(d)}, {d.label} scored {d.mean:+.3g} against {d.against}"
        + ("." if d.low is None else f" (95% interval {d.low:+.3g} to {d.high:+.3g}).")
        for d in final
    )
    return _figure(
        data_url(plots.png(comparison_figure(comparison, plots.PAPER))), " ".join(verdicts), 860
    )


def _car(appearance: CarAppearance, name: str = "") -> str:
    facts = "; ".join(f"{trait}: {value}" for trait, value in traits(appearance.design))
    return _figure(embedded(portrait_of(appearance, CAR_SIZE)), name + facts)


def _figure(url: str, caption: str, width: int | None = None) -> str:
    size = f' width="{width}"' * bool(width)
    image = f'<img src="{url}" alt=""{size} style="max-width:100%">'
    return f'<figure style="margin:0">{image}<figcaption>{escape(caption)}</figcaption></figure>'
