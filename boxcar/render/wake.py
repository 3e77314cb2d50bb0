"""What a car does to water, worked out from its trace so that a replay can be scrubbed."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from boxcar.arrays import Floats, Ints
from boxcar.model.trace import FRAME_RATE, BodyKind, Trace
from boxcar.render.particles import FADES, puff
from boxcar.render.terrain import Terrain, noise
from boxcar.render.theme import FOAM
from boxcar.render.view import View

LIFE = 1.6  # s, of foam and of bubbles
HULL_RADIUS = 0.4  # m; about how far the chassis reaches below its hub
SOFTEST_SPLASH = 0.9  # m/s downwards
SPLASH_DROPS = 26
GRAVITY = 9.0  # m/s², on drops
BUBBLE_RISE = 1.7  # m/s
WAKE_FRAMES_APART = 2
WETTED_KINDS = (BodyKind.CHASSIS, BodyKind.WHEEL, BodyKind.FLOAT, BodyKind.WING, BodyKind.LOAD)


class Splash(NamedTuple):
    frame: int
    x: float  # m
    level: float  # m
    speed: float  # m/s at which the body went down
    drift: float  # m/s forwards


class Wetting(NamedTuple):
    """Each array has a row for each of some frames, and a column for each of some bodies."""

    frames: Floats
    xs: Floats
    levels: Floats  # minus infinity away from water
    depths: Floats  # m of water over its centre
    radii: Floats
    speeds: Floats  # m/s forwards
    falls: Floats  # m/s downwards

    @classmethod
    def of(cls, terrain: Terrain, trace: Trace, frames: Ints, bodies: list[int]) -> "Wetting":
        places = trace.poses[frames][:, bodies, :2]
        velocities = (places - trace.poses[frames - 1][:, bodies, :2]) * FRAME_RATE
        xs = places[..., 0]
        levels = terrain.water_level(xs)
        radii = [trace.bodies[at].radius if at else HULL_RADIUS for at in bodies]
        return cls(
            frames=np.broadcast_to(frames[:, None].astype(float), xs.shape),
            xs=xs,
            levels=levels,
            depths=levels - places[..., 1],
            radii=np.broadcast_to(radii, xs.shape),
            speeds=velocities[..., 0],
            falls=-velocities[..., 1],
        )

    def where(self, chosen: np.typing.NDArray[np.bool_]) -> "Wetting":
        """With flat arrays."""
        return Wetting(*(values[chosen] for values in self))


def splashes_between(terrain: Terrain, trace: Trace, first: int, last: int) -> list[Splash]:
    """Each time that a body fell into water in these frames, both included."""
    wetting = Wetting.of(terrain, trace, _frames(trace, first, last), _wetted_bodies(trace))
    dipped = wetting.depths + wetting.radii  # m of its underside
    has_entered = (dipped > 0) & (dipped <= wetting.falls / FRAME_RATE)
    hit = wetting.where(has_entered & (wetting.falls > SOFTEST_SPLASH))
    rows = np.column_stack([hit.frames, hit.xs, hit.levels, hit.falls, hit.speeds]).tolist()
    return [Splash(int(frame), *rest) for frame, *rest in rows]


class Wake:
    """The waves, foam, spray and bubbles around one car at one time."""

    def __init__(self, terrain: Terrain, trace: Trace, time: float) -> None:
        self._terrain = terrain
        self._time = time
        first = int((time - LIFE) * FRAME_RATE) + 1
        last = int(time * FRAME_RATE)
        frames = _frames(trace, first, last)
        self._splashes = splashes_between(terrain, trace, first, last)

        wetting = Wetting.of(terrain, trace, frames, _wetted_bodies(trace))
        is_ploughing = (abs(wetting.depths) < wetting.radii) & (abs(wetting.speeds) > 0.6)
        is_sampled = wetting.frames % WAKE_FRAMES_APART == 0
        self._ploughing = wetting.where(is_ploughing & is_sampled)

        # An engine that is under water breathes out, and so does the wash of a propeller.
        propellers = [at for at in trace.positions(BodyKind.PROPELLER) if at not in trace.breaks]
        engine = Wetting.of(terrain, trace, frames, [0, *propellers])
        self._bubbling = engine.where(engine.depths > 0)

    def ripples(self, xs: Floats) -> Floats:
        """The metres by which it has raised the surface at each x."""
        ploughing = self._ploughing
        ages = self._ages(ploughing)[:, None]
        away = xs - (ploughing.xs + np.sign(ploughing.speeds) * ploughing.radii)[:, None]
        strengths = np.minimum(abs(ploughing.speeds), 6)[:, None] * (1 - ages / LIFE)
        bumps = 0.011 * strengths * np.cos(11 * ages) * np.exp(-((away / 0.45) ** 2))
        heights = bumps.sum(axis=0)
        for splash in self._splashes:
            age = self._time - splash.frame / FRAME_RATE
            from_ring = abs(xs - splash.x) - 2.2 * age
            strength = 0.04 * min(splash.speed, 5) * (1 - age / LIFE)
            heights -= strength * np.cos(4 * from_ring) * np.exp(-(from_ring**2))
        limited: Floats = 0.25 * np.tanh(heights / 0.25)
        return limited

    def draw(self, surface: Surface, view: View) -> None:
        self._draw_bubbles(surface, view)
        self._draw_foam(surface, view)
        self._draw_spray(surface, view)
        for splash in self._splashes:
            self._draw_splash(surface, view, splash)

    def _ages(self, wetting: Wetting) -> Floats:
        return self._time - wetting.frames / FRAME_RATE

    def _draw_foam(self, surface: Surface, view: View) -> None:
        ploughing = self._ploughing
        seeds = _seeds(ploughing)
        lived = self._ages(ploughing) / LIFE
        xs = ploughing.xs - np.sign(ploughing.speeds) * ploughing.radii * noise(seeds, 1)
        ys = ploughing.levels + 0.03 - 0.3 * lived * noise(seeds, 2)
        ys = np.maximum(ys, self._terrain.height(xs) + 0.08)
        radii = view.scale * (0.05 + 0.09 * noise(seeds, 3)) * (1 - 0.5 * lived)
        places = view.points(np.column_stack([xs, ys]))
        for x, y, size, share in np.column_stack([places, radii, lived]).tolist():
            radius = max(1, round(size))
            if 0 < x < view.width and 0 < y < view.height:
                surface.blit(puff(radius, FOAM, int(share * FADES)), (x - radius, y - radius))

    def _draw_spray(self, surface: Surface, view: View) -> None:
        """Thrown up from each bow."""
        ploughing = self._ploughing
        speeds = ploughing.speeds
        bows = ploughing.xs + np.sign(speeds) * ploughing.radii
        origins = np.column_stack([bows, ploughing.levels])
        for salt in (4, 7):
            seeds = _seeds(ploughing) + salt
            forwards = speeds * (0.3 + 0.9 * noise(seeds, 1))
            upwards = np.minimum(abs(speeds), 7) * (0.25 + 0.45 * noise(seeds, 2))
            velocities = np.column_stack([forwards, upwards])
            sizes = 0.02 + 0.035 * noise(seeds, 3)
            _draw_drops(surface, view, origins, velocities, self._ages(ploughing), sizes)

    def _draw_splash(self, surface: Surface, view: View, splash: Splash) -> None:
        seeds = np.arange(SPLASH_DROPS, dtype=float) + 31 * splash.frame
        sideways = 2 * noise(seeds, 1) - 1
        power = 2.2 + 0.7 * min(splash.speed + 0.3 * abs(splash.drift), 7)
        origins = np.column_stack([splash.x + 0.5 * sideways, np.full(SPLASH_DROPS, splash.level)])
        forwards = 0.45 * power * sideways + 0.4 * splash.drift
        velocities = np.column_stack([forwards, power * (0.35 + 0.75 * noise(seeds, 2))])
        ages = np.full(SPLASH_DROPS, self._time - splash.frame / FRAME_RATE)
        sizes = 0.03 + 0.07 * noise(seeds, 3) ** 2
        _draw_drops(surface, view, origins, velocities, ages, sizes)

    def _draw_bubbles(self, surface: Surface, view: View) -> None:
        bubbling = self._bubbling
        seeds = _seeds(bubbling)
        ages = self._ages(bubbling)
        depths = bubbling.depths - BUBBLE_RISE * ages * (0.7 + 0.8 * noise(seeds, 1))
        wobble = 0.08 * np.sin(8 * ages + seeds)
        xs = bubbling.xs + (noise(seeds, 2) - 0.5) * (0.3 + ages) + wobble
        places = view.points(np.column_stack([xs, bubbling.levels - depths]))
        radii = view.scale * (0.035 + 0.1 * noise(seeds, 3) ** 2)
        for x, y, radius in np.column_stack([places, radii])[depths > 0].tolist():
            if 0 < x < view.width and 0 < y < view.height:
                pygame.draw.aacircle(surface, FOAM, (x, y), max(radius, 1.5), 1)


def _draw_drops(
    surface: Surface, view: View, origins: Floats, velocities: Floats, ages: Floats, sizes: Floats
) -> None:
    """Each until it is back at the height that it came from. Sizes are radii in metres."""
    flown = velocities * ages[:, None] - np.outer(ages**2, (0, GRAVITY / 2))
    drops = np.column_stack([view.points(origins + flown), sizes * view.scale])
    for x, y, radius in drops[flown[:, 1] > 0].tolist():
        if 0 < x < view.width and 0 < y < view.height:
            drop = _drop(max(round(radius), 1))
            surface.blit(drop, (x - radius, y - radius))


@lru_cache(maxsize=32)
def _drop(radius: int) -> Surface:
    drop = puff(radius, FOAM, fade=0).copy()
    drop.set_alpha(235)
    return drop


def _frames(trace: Trace, first: int, last: int) -> Ints:
    """Those of them that the trace has, and that have a frame before them."""
    return np.arange(max(first, 1), min(last, len(trace.poses) - 1) + 1)


def _wetted_bodies(trace: Trace) -> list[int]:
    return [at for at, body in enumerate(trace.bodies) if body.kind in WETTED_KINDS]


def _seeds(wetting: Wetting) -> Floats:
    """For `noise`, so that a particle moves the same way in every picture."""
    return wetting.frames * 8 + wetting.xs
