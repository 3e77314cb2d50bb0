"""Takes a receiver's errors out of the heights along an unbroken stretch of a route.

Everywhere, `along` is the distance of each point in metres, and rises from one to the next.
"""

from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats, Mask
from boxcar.model.track.route_series import excursions, nearby_quantile

LOWEST_LAND = -500.0  # m
HIGHEST_LAND = 9000.0  # m
STEEPEST_GROUND = 1.5  # rise over run
LEAST_ERROR = 3.0  # m; a smaller one is left to the smoothing
NOISE_MARGIN = 12.0  # times the median unevenness nearby, which noise alone hardly ever reaches
# How much steeper than the ground around it a step must be, as rise over run, to be an error.
ZERO_SLOPE = 0.3  # to or from a height of exactly 0, which receivers write for "unknown"
SPIKE_SLOPE = 0.5  # if the height soon comes back
JUMP_SLOPE = 1.0  # if it does not
MOUNTAINSIDE = 500.0  # m of ground, at least as steep as MOUNTAIN_SLOPE
MOUNTAIN_SLOPE = 0.15
LEAST_REACH = 5.0  # m either side of a point that smoothing averages over
MOST_REACH = 30.0  # m
SLOPE_NOISE = 0.02  # rise over run that smoothing aims to bring the noise down to
LONELY = 50.0  # m; a point this far from both its neighbours makes no wall, and is left alone
LEAST_SMOOTHING = 0.25  # m; heights that smoothing would move by less are clean already
FEWEST_FOR_NOISE = 12  # points; among fewer, noise cannot be told from hills


class Mended(NamedTuple):
    heights: Floats
    wrong: int = 0  # heights that were replaced
    jumps: int = 0  # sudden changes of level that were taken out
    is_smoothed: bool = False


def is_on_land(heights: Floats) -> Mask:
    return (heights >= LOWEST_LAND) & (heights <= HIGHEST_LAND)


def filled_in(along: Floats, heights: Floats, known: Mask) -> Floats:
    """With the unknown heights interpolated. Level, if none is known."""
    if not known.any():
        return np.zeros(len(along))
    return np.interp(along, along[known], heights[known])


def mended(along: Floats, heights: Floats) -> Mended:
    """Without impossible heights, spikes, jumps and noise. NaN stands for a missing height."""
    known = is_on_land(heights)
    for find_errors in (_false_zeros, _spikes):
        if known.sum() > 2:
            is_error = find_errors(along[known], heights[known])
            known[np.flatnonzero(known)[is_error]] = False
    wrong = int((np.isfinite(heights) & ~known).sum())
    if known.sum() < 2:
        return Mended(filled_in(along, heights, known), wrong)

    levelled = heights.copy()
    jumps = _jumps(along[known], heights[known])
    levelled[known] -= np.append(0, np.cumsum(jumps))
    levelled = filled_in(along, levelled, known)

    smooth = _smoothed(along, levelled)
    is_noisy = bool(np.abs(smooth - levelled).max() > LEAST_SMOOTHING)
    return Mended(
        heights=smooth if is_noisy else levelled,
        wrong=wrong,
        jumps=int(np.count_nonzero(jumps)),
        is_smoothed=is_noisy,
    )


def _surprises(along: Floats, heights: Floats, least_slope: float) -> tuple[Floats, Mask]:
    """How much more each step rises than the ground around it, and whether that is an error."""
    runs = np.diff(along)
    rises = np.diff(heights)
    slopes = rises / runs
    possible_slopes = np.where(np.abs(slopes) <= STEEPEST_GROUND, slopes, 0)
    trend = nearby_quantile(possible_slopes, 0.5, reach=5) if len(runs) > 1 else 0.0
    surprises = rises - runs * trend
    # A step within the usual noise is no error, however steep.
    noise = nearby_quantile(np.abs(surprises), 0.5, reach=40) if len(runs) > 8 else 0.0
    least_error = np.maximum(LEAST_ERROR, NOISE_MARGIN * noise)
    return surprises, np.abs(surprises) > np.maximum(least_error, least_slope * runs)


def _jumps(along: Floats, heights: Floats) -> Floats:
    """For each step, the metres of its rise that are a sudden change of level and no ground."""
    surprises, is_sudden = _surprises(along, heights, JUMP_SLOPE)
    # On a mountainside, a sudden change is more likely a real climb that was recorded late.
    levelled = heights - np.append(0, np.cumsum(np.where(is_sudden, surprises, 0)))
    behind = np.interp(along[1:] - MOUNTAINSIDE / 2, along, levelled)
    ahead = np.interp(along[1:] + MOUNTAINSIDE / 2, along, levelled)
    climb = np.abs(ahead - levelled[1:]) + np.abs(levelled[1:] - behind)
    is_real = (climb > MOUNTAIN_SLOPE * MOUNTAINSIDE) & (np.abs(surprises) < 2 * climb)
    return np.where(is_sudden & ~is_real, surprises, 0)


def _false_zeros(along: Floats, heights: Floats) -> Mask:
    """Runs of zeros, however long, that a cliff parts from the other heights."""
    is_zero = heights == 0
    is_edge = is_zero[:-1] != is_zero[1:]
    is_cliff = np.abs(np.diff(heights)) > 10 + ZERO_SLOPE * np.diff(along)
    run_of_point = np.cumsum(np.append(0, is_edge))
    cliffs = np.flatnonzero(is_edge & is_cliff)
    runs_at_cliffs = np.union1d(run_of_point[cliffs], run_of_point[cliffs + 1])
    is_false: Mask = is_zero & np.isin(run_of_point, runs_at_cliffs)
    return is_false


def _spikes(along: Floats, heights: Floats) -> Mask:
    surprises, is_sudden = _surprises(along, heights, SPIKE_SLOPE)
    offsets = np.cumsum([0, *surprises]).tolist()

    def comes_back(away: int, back: int) -> bool:
        # A real hill has two steep sides as well, but a top that is wide for its height.
        width = along[back] - along[away + 1]
        if abs(surprises[away]) < JUMP_SLOPE * (along[away + 1] - along[away]) and width > 0:
            return False
        return bool(abs(offsets[back + 1] - offsets[away]) < abs(surprises[away]) / 2)

    return excursions(is_sudden, comes_back)


def _smoothed(along: Floats, heights: Floats) -> Floats:
    """An even slope stays as it is, however steep."""
    reach = _smoothing_reach(along, heights)
    runs = np.diff(along)
    to_next = np.append(runs, np.inf)
    to_previous = np.append(np.inf, runs)
    is_lonely = np.minimum(to_next, to_previous) > LONELY
    smooth = heights.copy()
    smooth[0] = _fitted_end(along - along[0], heights, 3 * reach[0])
    smooth[-1] = _fitted_end(along[-1] - along[::-1], heights[::-1], 3 * reach[-1])
    # Three plain averages in a row weigh the neighbours much as a bell curve does.
    for _ in range(3):
        smooth = np.where(is_lonely, heights, _averaged(along, smooth, reach))
    return smooth


def _smoothing_reach(along: Floats, heights: Floats) -> Floats:
    """Wider where the heights are noisier."""
    if len(along) < FEWEST_FOR_NOISE:
        return np.full(len(along), LEAST_REACH)
    # Taken twice, this leaves little of a rounded hill, and all of a zigzag.
    bulges = _bulges(along[1:-1], _bulges(along, heights))
    noise = nearby_quantile(np.pad(np.abs(bulges), 2, mode="edge"), 0.7, reach=30)
    spacing = nearby_quantile(np.gradient(along), 0.5, reach=30)
    # A bell curve of width w leaves slopes with a variance of noise² × spacing / (7 w³).
    reach = np.cbrt(noise**2 * spacing / (7 * SLOPE_NOISE**2))
    rises = np.abs(np.diff(heights))
    walls = np.append(np.where(rises > JUMP_SLOPE * np.diff(along), rises, 0), 0)
    reach = np.maximum(reach, 4 * nearby_quantile(walls, 1, reach=10))
    reach = reach.clip(LEAST_REACH, MOST_REACH)
    return _averaged(along, reach, np.full(len(along), 2 * MOST_REACH))


def _bulges(along: Floats, values: Floats) -> Floats:
    """How far each inner value is above the line between its neighbours."""
    share = (along[1:-1] - along[:-2]) / (along[2:] - along[:-2])
    return values[1:-1] - values[:-2] - share * (values[2:] - values[:-2])


def _fitted_end(from_end: Floats, heights: Floats, reach: float) -> float:
    """The height at one end of a straight line through the ground near it."""
    samples = np.linspace(0, min(reach, from_end[-1]), 50)
    ground = np.interp(samples, from_end, heights)
    _slope, height = np.polyfit(samples, ground, deg=1)
    return float(height)


def _averaged(along: Floats, values: Floats, reach: Floats) -> Floats:
    """The mean of the line through the values, within `reach` metres of each point."""
    # Turned about its ends, the line goes on at the slope that it had.
    xs = np.pad(along, 100, mode="reflect", reflect_type="odd")
    ys = np.pad(values, 100, mode="reflect", reflect_type="odd")
    areas = np.append(0, np.cumsum(np.diff(xs) * (ys[:-1] + ys[1:]) / 2))

    def area_up_to(x: Floats) -> Floats:
        before = (xs.searchsorted(x) - 1).clip(0)
        area: Floats = areas[before] + (x - xs[before]) * (ys[before] + np.interp(x, xs, ys)) / 2
        return area

    return (area_up_to(along + reach) - area_up_to(along - reach)) / (2 * reach)
