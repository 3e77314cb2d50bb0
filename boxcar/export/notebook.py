"""How cars, tracks, drives, runs and comparisons show themselves in a notebook."""

import math
import tempfile
from dataclasses import replace
from functools import singledispatch
from html import escape
from pathlib import Path

from boxcar.contests.comparison import Comparison, Difference, spent_by
from boxcar.export import plots
from boxcar.export.comparison import comparison_figure
from boxcar.export.data_urls import data_url, embedded
from boxcar.export.film import film_of_cars
from boxcar.export.film_writers import export_film
from boxcar.export.progress_plot import progress_plot
from boxcar.export.zone_plot import plot_zones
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
MOST_POINTS = 4000  # of a track's profile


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
    axes = figure.subplots()
    stride = 1 + len(track.points) // MOST_POINTS
    xs, ys = track.points[::stride].T
    axes.fill_between(xs, ys, ys.min() - 1, color=plots.GAME.labels, linewidth=0)
    for pit in track.open_pits:
        axes.axvspan(pit.left, pit.right, color=plots.GAME.background, linewidth=0)
    for roof in track.roofs:
        axes.plot(*roof.T, color=plots.GAME.text)
    plot_zones(axes, track, track.length, bottom=ys.min() - 1)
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
        plots.style(axes, "Time (s)" if axes is panels[-1] else "", label)
    used = f"It used {drive.energy / 1000:.1f} kJ. Its hardest jolt: {drive.hardest_jolt:.1f} m/s."
    return _figure(data_url(plots.png(figure)), f"{str(drive.outcome).capitalize()}. {used}", 640)


@html_of.register
def _evolution(run: Evolution) -> str:
    stride = math.ceil(len(run.history) / MOST_GENERATIONS)
    plot = progress_plot(run.history[::stride])
    totals = f"{counted(len(run.history), 'generation')} and {run.drives:,} drives"
    return _figure(data_url(plot), totals, 720) + _champion(run.champion)


@html_of.register
def _comparison(comparison: Comparison) -> str:
    # Each entrant's later differences replace its earlier ones.
    final = {difference.label: difference for difference in comparison.differences}
    verdicts = " ".join(_verdict(difference) for difference in final.values())
    plot = plots.png(comparison_figure(comparison, plots.PAPER))
    return _figure(data_url(plot), verdicts, width=860)


def _verdict(difference: Difference) -> str:
    verdict = (
        f"At {spent_by(difference)}, {difference.label} scored {difference.mean:+.3g} "
        f"against {difference.against}"
    )
    if difference.low is None:
        return f"{verdict}."
    return f"{verdict} (95% interval {difference.low:+.3g} to {difference.high:+.3g})."


def _car(appearance: CarAppearance, name: str = "") -> str:
    facts = "; ".join(f"{trait}: {value}" for trait, value in traits(appearance.design))
    return _figure(embedded(portrait_of(appearance, CAR_SIZE)), name + facts)


def _figure(url: str, caption: str, width: int | None = None) -> str:
    size = f' width="{width}"' if width else ""
    image = f'<img src="{url}" alt=""{size} style="max-width:100%">'
    return f'<figure style="margin:0">{image}<figcaption>{escape(caption)}</figcaption></figure>'
