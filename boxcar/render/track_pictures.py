"""Still pictures of tracks, for choosing one."""

from functools import lru_cache

import numpy as np
from pygame import Surface

from boxcar.model.track.track import Track
from boxcar.render.terrain import terrain_for
from boxcar.render.view import View
from boxcar.render.world import draw_world

METRES_ACROSS = 26  # at least
SHORE_INSET = 4  # m out on the water, for the middle of a picture
METRES_HIGH = 8  # at least


@lru_cache(maxsize=40)
def track_picture(track: Track, size: tuple[int, int]) -> Surface:
    """A stretch from its harder half, with an obstacle, water, a gap or wind if there is any."""
    late = 0.7 * track.likely_distance
    obstacles = [obstacle.x for obstacle in track.obstacles]
    gaps = [pit.left for pit in track.pits]
    terrain = terrain_for(track)
    shores = [pool.left + SHORE_INSET for pool in terrain.pools]
    windsocks = [wind.left for wind in terrain.winds_between(0, track.length)]
    sights = obstacles or shores or gaps or windsocks
    x = min(sights, key=lambda sight: abs(sight - late), default=late)
    nearby = x + np.linspace(-10, 10, 21)
    heights = np.maximum(terrain.road_height(nearby), terrain.water_level(nearby) - 1)
    ground = float(heights.mean())
    width, height = size
    scale = min(width / METRES_ACROSS, height / METRES_HIGH)
    picture = Surface(size, depth=32)
    draw_world(picture, View(x, ground + 1.5, scale, width, height), track)
    return picture
