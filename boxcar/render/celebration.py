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

PIECES, LIFE = 90, 2.4  # s
DRAG = 1.6  # for each second
COLOURS = theme.GOLD, theme.WHITE, theme.GREEN, theme.RED, theme.BLUE, theme.VIOLET


def record_moments(drive: ShownDrive, record: Record | None) -> list[float]:
    """The times at which the drive passes the record's flag, and finishes in a record time."""
    outcome, moments = drive.outcome, []
    if record is None or (outcome and not record.gain(outcome)):
        return []
    if record.time is None and (beyond := drive.trace.poses[:, 0, 0] > record.distance).any():
        moments.append(int(beyond.argmax()) / FRAME_RATE)
    return [*moments, outcome.time] if outcome and outcome.finished else moments


def draw_confetti(
    surface: Surface, view: View, drive: ShownDrive, began: float, time: float
) -> None:
    age = time - began
    if not 0 <= age < LIFE or (time >= drive.trace.duration and drive.outcome):
        return
    origin = drive.trace.at(began)[0, :2]
    carried = (origin - drive.trace.at(began - 0.2)[0, :2]) / 0.2
    pieces = np.arange(PIECES, dtype=float)
    angles, speeds = 0.3 + 2.5 * noise(pieces, 1), 3 + 8 * noise(pieces, 2)
    thrown = np.column_stack([np.cos(angles), np.sin(angles)]) * speeds[:, None] + (
        1.3 * carried[0],
        0,
    )
    places = origin + thrown * (1 - np.exp(-DRAG * age)) / DRAG + (0, 1 - 0.55 * age**2)
    size = 0.13 * view.scale * min(3 * (LIFE - age) / LIFE, 1)
    flutter = abs(np.sin(age * (6 + 9 * noise(pieces, 3)) + pieces)).tolist()
    for piece, (x, y) in enumerate(view.points(places).tolist()):
        pygame.draw.rect(surface, COLOURS[piece % 6], (x, y, 1 + size, 1 + size * flutter[piece]))
