"""Confetti where a record falls, worked out from the trace so that a replay can be scrubbed."""

import numpy as np
import pygame
from pygame import Surface

from boxcar.model.generation import Record
from boxcar.model.trace import FRAME_RATE
from boxcar.render import theme
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.terrain import noise
from boxcar.render.view import View

PIECES = 90
LIFE = 2.4  # s
DRAG = 1.6  # for each second
COLOURS = (theme.GOLD, theme.WHITE, theme.GREEN, theme.RED, theme.BLUE, theme.VIOLET)


def record_moments(drive: ShownDrive, record: Record | None) -> list[float]:
    """The times at which the drive passes the record's flag, and finishes in a record time."""
    outcome = drive.outcome
    if record is None or (outcome and not record.gain(outcome)):
        return []
    moments = []
    if record.time is None:
        is_beyond = drive.trace.poses[:, 0, 0] > record.distance
        if is_beyond.any():
            first_frame = int(is_beyond.argmax())
            moments.append(first_frame / FRAME_RATE)
    if outcome and outcome.finished:
        moments.append(outcome.time)
    return moments


def draw_confetti(
    surface: Surface, view: View, drive: ShownDrive, began: float, time: float
) -> None:
    age = time - began
    has_stopped = time >= drive.trace.duration and drive.outcome is not None
    if has_stopped or not 0 <= age < LIFE:
        return
    origin = drive.trace.at(began)[0, :2]
    cars_speed = (origin[0] - drive.trace.at(began - 0.2)[0, 0]) / 0.2
    pieces = np.arange(PIECES, dtype=float)
    angles = 0.3 + 2.5 * noise(pieces, 1)
    speeds = 3 + 8 * noise(pieces, 2)
    velocities = np.column_stack([np.cos(angles), np.sin(angles)]) * speeds[:, None]
    velocities[:, 0] += 1.3 * cars_speed
    flown = velocities * (1 - np.exp(-DRAG * age)) / DRAG
    lift = 1 - 0.55 * age**2  # they begin above the car, and sink
    places = origin + flown + (0, lift)

    size = 0.13 * view.scale * min(3 * (LIFE - age) / LIFE, 1)
    spins = 6 + 9 * noise(pieces, 3)
    flutter = abs(np.sin(age * spins + pieces)).tolist()
    for piece, (x, y) in enumerate(view.points(places).tolist()):
        colour = COLOURS[piece % len(COLOURS)]
        pygame.draw.rect(surface, colour, (x, y, 1 + size, 1 + size * flutter[piece]))
