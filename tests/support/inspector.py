"""Checks a trace against geometry and energy alone, sharing no code with the physics."""

import math

import numpy as np

from boxcar.model.car.design import POWER, TRAVEL
from boxcar.model.car.mass import chassis_properties, wheel_properties
from boxcar.model.trace import FRAME_RATE, BodyKind

DEEPEST_CORNER = 0.25  # m that a crash may press a corner of the chassis into the ground
LOOSEST_JOINT = 0.4  # m between a wheel and its axle; one step of a head-on crash
ENERGY_SLACK = 0.5  # m of height, for speeds that are estimated from poses


def problems(measured):
    """What is physically wrong with a drive: a list of words, empty if nothing."""
    limits = {
        "nan": not np.isfinite(list(measured.values())).all(),
        "tunnelling": measured["centre_depth"] > 0 or measured["corner_depth"] > DEEPEST_CORNER,
        "torn joint": measured["joint_gap"] > LOOSEST_JOINT,
        "explosion": measured["unearned_height"] > ENERGY_SLACK,
    }
    return [word for word, broken in limits.items() if broken]


def measurements(design, track, rules, trace):
    # Once a part is torn off, the design no longer describes the car.
    poses = trace.poses[: min(trace.breaks.values(), default=len(trace.poses))]
    wheels = trace.positions(BodyKind.WHEEL)
    corners = _to_world(poses[:, 0], np.array([(0, 0), *design.vertices]))
    lines = [track.surface()[0], *track.roof_outlines()]
    return {
        "furthest_pose": np.abs(trace.poses[..., :2]).max(),
        "centre_depth": _depth(poses[:, wheels, :2].reshape(-1, 2), lines),
        "corner_depth": _depth(corners.reshape(-1, 2), lines),
        "joint_gap": _joint_gap(design, poses[:, [0, *wheels]]),
        "unearned_height": _unearned_height(design, rules, poses[:, [0, *wheels]]),
    }


def energy(design, rules, poses):
    """Kinetic and potential energy between each pair of frames, and the car's weight."""
    chassis = chassis_properties(design)
    parts = [chassis, *(wheel_properties(wheel, chassis.mass) for wheel in design.wheels)]
    poses = poses[:, : len(parts)].copy()
    poses[:, 0, :2] = _to_world(poses[:, 0], np.array([[chassis.x, chassis.y]]))[:, 0]
    masses = np.array([properties.mass for properties in parts])
    inertia = np.array(
        [[properties.mass, properties.mass, properties.moment] for properties in parts]
    )
    kinetic = (inertia * (np.diff(poses, axis=0) * FRAME_RATE) ** 2).sum(axis=(1, 2)) / 2
    heights = (poses[1:, :, 1] + poses[:-1, :, 1]) / 2
    return kinetic + rules.gravity * heights @ masses, rules.gravity * masses.sum()


def _unearned_height(design, rules, poses):
    """The most energy gained over any stretch of time beyond the motors' work, as a height."""
    if len(poses) < 4:
        return 0.0
    total, weight = energy(design, rules, poses)
    surplus = total - POWER * np.arange(len(total)) / FRAME_RATE
    springs = (
        chassis_properties(design).mass * (math.tau * design.spring_frequency * TRAVEL) ** 2 / 2
    )
    # A car that bounces between two frames seems slow for that one interval, so a low point
    # counts only if it lasts for two.
    lows = np.minimum.accumulate(np.maximum(surplus[:-1], surplus[1:]))
    gained = (surplus[1:] - lows).max() - springs
    return gained / weight * rules.gravity / 9.81


def _to_world(poses, points):
    spin = np.exp(1j * poses[:, 2:3]) * (points[:, 0] + 1j * points[:, 1])
    return np.stack([spin.real, spin.imag], axis=-1) + poses[:, None, :2]


def _joint_gap(design, poses):
    if not design.wheels:
        return 0.0
    mounts = _to_world(poses[:, 0], np.array([design.vertices[w.vertex] for w in design.wheels]))
    rests = _to_world(poses[:, 0], np.array([wheel.centre for wheel in design.wheels]))
    return _to_segment(poses[:, 1 : 1 + len(design.wheels), :2], mounts, rests).max()


def _to_segment(points, starts, ends):
    along = ends - starts
    share = (((points - starts) * along).sum(axis=-1) / (along**2).sum(axis=-1)).clip(0, 1)
    return np.linalg.norm(points - starts - share[..., None] * along, axis=-1)


def _depth(points, lines):
    """How far the deepest of the points is inside the ground, by casting rays upwards."""
    starts = np.concatenate([line[:-1] for line in lines])
    ends = np.concatenate([line[1:] for line in lines])
    points = points[np.argsort(points[:, 0])]
    spans = np.searchsorted(points[:, 0], np.sort([starts[:, 0], ends[:, 0]], axis=0))
    winding = np.zeros(len(points))
    for index in np.flatnonzero(spans[1] > spans[0]):
        (x0, y0), (x1, y1), under = starts[index], ends[index], slice(*spans[:, index])
        above = y0 + (y1 - y0) * (points[under, 0] - x0) / (x1 - x0) > points[under, 1]
        winding[under] += above * np.sign(x1 - x0)
    buried = points[winding > 0]
    return max((_to_segment(point, starts, ends).min() for point in buried), default=0.0)
