"""Still pictures of tracks, for choosing one."""

from functools import lru_cache

import numpy as np
from pygame import Surface

from boxcar.model.track.track import Track
from boxcar.render.terrain import terrain_for
from boxcar.render.view import View
from boxcar.render.world import draw_world

METRES_ACROSS = 26


@lru_cache(maxsize=40)
def track_picture(track: Track, size: tuple[int, int]) -> Surface:
    """A stretch from its harder half, with a gap or an obstacle if there is one."""
    late = 0.7 * track.likely_distance
    sights = [thing.x for thing in track.obstacles] or [pit.left for pit in track.pits] or [late]
    x = min(sights, key=lambda sight: abs(sight - late))
    ground = float(terrain_for(track).road_height(x + np.linspace(-10, 10, 21)).mean())
    picture = Surface(size, depth=32)
    draw_world(
        picture, View(x, ground + 1.5, min(size[0] / METRES_ACROSS, size[1] / 8), *size), track
    )
    return picture
