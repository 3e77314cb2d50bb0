"""Water and wind on a plot of a track's ground."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from boxcar.model.track.track import Track
from boxcar.model.track.zones import Wind
from boxcar.render import theme
from boxcar.render.terrain import terrain_for

MOST_LABELS = 10  # more zones of wind than this leave no room for their speeds
MOST_ARROWS = 60  # likewise, for their directions
BAND = (0.84, 0.16)  # the bottom and the height of the winds' band, as shares of the plot


def plot_zones(axes: Axes, track: Track, length: float, bottom: float) -> None:
    """Along the first `length` metres. Water in a gap is filled down to the height `bottom`."""
    terrain = terrain_for(track)
    outlines = []
    for pool in terrain.pools_between(0, length):
        xs = np.linspace(pool.left, min(pool.right, length), 60)
        bed = terrain.height(xs).clip(min(bottom, pool.level - 1), pool.level)
        surface = [(xs[-1], pool.level), (xs[0], pool.level)]
        outlines.append(np.concatenate([np.column_stack([xs, bed]), surface]))
    axes.add_collection(PolyCollection(outlines, facecolor=theme.css(theme.WATER), linewidth=0))
    axes.autoscale_view()
    winds = [wind for wind in terrain.winds_between(0, length) if wind.speed]
    if winds:
        _plot_winds(axes, winds, length)


def _plot_winds(axes: Axes, winds: list[Wind], length: float) -> None:
    low, high = axes.get_ylim()
    axes.set_ylim(low, high + 0.25 * (high - low))  # room for their band
    colour = theme.css(theme.ICE)
    place = axes.get_xaxis_transform()
    lefts = np.clip([wind.left for wind in winds], 0, length)
    widths = np.clip([wind.right for wind in winds], 0, length) - lefts
    spans = list(zip(lefts, widths, strict=True))
    axes.broken_barh(spans, BAND, transform=place, facecolor=colour, alpha=0.2)
    if len(winds) > MOST_ARROWS:
        return
    for wind, middle in zip(winds, lefts + widths / 2, strict=True):
        arrow = "→" if wind.speed > 0 else "←"
        label = f"{arrow} {abs(wind.speed):.0f} m/s" if len(winds) <= MOST_LABELS else arrow
        axes.text(middle, 0.89, label, transform=place, color=colour, ha="center", size=7)
