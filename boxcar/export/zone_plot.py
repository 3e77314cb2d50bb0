"""Water and wind on a plot of a track's ground."""

import numpy as np
from matplotlib.axes import Axes

from boxcar.model.track.track import Track
from boxcar.render import theme
from boxcar.render.terrain import terrain_for

MOST_LABELS = 10  # more zones of wind than this leave no room for their speeds


def plot_zones(axes: Axes, track: Track, length: float, bottom: float) -> None:
    """Along the first `length` metres. Water in a gap is filled down to the height `bottom`."""
    terrain = terrain_for(track)
    for pool in terrain.pools_between(0, length):
        xs = np.linspace(pool.left, min(pool.right, length), 60)
        bed = terrain.height(xs).clip(min(bottom, pool.level - 1), pool.level)
        axes.fill_between(xs, bed, pool.level, color=theme.css(theme.WATER), linewidth=0)

    colour = theme.css(theme.ICE)
    winds = [wind for wind in terrain.winds_between(0, length) if wind.speed]
    for wind in winds:
        left = max(wind.left, 0)
        right = min(wind.right, length)
        axes.axvspan(left, right, 0.84, 1, facecolor=colour, edgecolor="none", alpha=0.2)
        arrow = "→" if wind.speed > 0 else "←"
        label = f"{arrow} {abs(wind.speed):.0f} m/s" if len(winds) <= MOST_LABELS else arrow
        middle = (left + right) / 2
        place = axes.get_xaxis_transform()
        axes.text(middle, 0.89, label, transform=place, color=colour, ha="center", size=7)
    if winds:
        low, high = axes.get_ylim()
        axes.set_ylim(low, high + 0.25 * (high - low))  # room for their band
