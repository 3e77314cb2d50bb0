"""Checks a trace against geometry and energy alone, sharing no code with the physics."""

import math

import numpy as np

from boxcar.model.car.design import POWER
from boxcar.model.car.mass import MassProperties
from boxcar.model.car.parts.wheel import TRAVEL
from boxcar.model.cargo import LOADS
from boxcar.model.trace import FRAME_RATE, BodyKind
from boxcar.model.track.obstacle_bodies import assemblies

DEEPEST_CORNER = 0.25  # m that a crash may press a corner of the chassis into the ground
LOOSEST_JOINT = 0.4  # m between a wheel and its axle; one step of a head-on crash
WIDEST_HINGE = 0.28  # m between two planks, which is their thickness
ENERGY_SLACK = 0.5  # m of height, for speeds that are estimated from poses


def problems(measured):
    """What is physically wrong with a drive: a list of words, empty if nothing."""
    limits = {
        "nan": not np.isfinite(list(measured.values())).all(),
        "tunnelling": measured["centre_depth"] > 0 or measured["corner_depth"] > DEEPEST_CORNER,
        "torn joint": measured["joint_gap"] > LOOSEST_JOINT,
        "explosion": measured["unearned_height"] > ENERGY_SLACK,
        "load through the car": measured["load_depth"] > 0,
        "torn bridge": measured["hinge_gap"] > WIDEST_HINGE,
        "through an obstacle": measured["obstacle_depth"] > 0,
    }
    return [word for word, broken in limits.items() if broken]


def measurements(design, track, rules, trace):
    # Once a part is torn off, the design no longer describes the car.
    wheels = trace.positions(BodyKind.WHEEL)
    loads = trace.positions(BodyKind.LOAD)
    lost_mass = [*wheels, *trace.positions(BodyKind.PANEL)]
    torn = (frame for at, frame in trace.breaks.items() if at in lost_mass)
    poses = trace.poses[: min(torn, default=len(trace.poses))]
    moved = _obstacle_poses(track, trace, len(poses))
    loose = [path[:, :2] for assembly, paths in moved if not assembly.hinges for path in paths]
    centres = np.concatenate([poses[:, [*wheels, *loads], :2].reshape(-1, 2), *loose])
    corners = _to_world(poses[:, 0], np.array([(0, 0), *design.vertices]))
    corners = np.concatenate([corners.reshape(-1, 2), *_points_of_parts(design, trace, poses)])
    lines = [track.surface()[0], *track.roof_outlines()]
    return {
        "furthest_pose": np.abs(trace.poses[..., :2]).max(),
        "centre_depth": _depth(centres, lines),
        "corner_depth": _depth(corners, lines),
        "joint_gap": _joint_gap(design, poses[:, [0, *wheels]]),
        "unearned_height": _unearned_height(
            design, track, rules, poses[:, [0, *wheels, *loads]], moved
        ),
        "load_depth": max(
            (_depth_in(poses[:, at, :2], poses[:, 0], design.vertices) for at in loads), default=0.0
        ),
        "hinge_gap": max((_hinge_gap(*pair) for pair in moved), default=0.0),
        "obstacle_depth": max(
            (_obstacle_depth(poses[:, [0, *wheels]], *pair) for pair in moved), default=0.0
        ),
    }


def energy(design, rules, poses):
    """Kinetic and potential energy between each pair of frames, and the car's weight."""
    chassis = design.chassis_mass()
    parts = [chassis, *(wheel.moving_mass(chassis.mass) for wheel in design.wheels)]
    if load := LOADS.get(rules.cargo):
        parts.append(MassProperties(load.mass, 0, 0, load.moment))
    poses = poses[:, : len(parts)].copy()
    poses[:, 0, :2] = _to_world(poses[:, 0], np.array([[chassis.x, chassis.y]]))[:, 0]
    masses = np.array([properties.mass for properties in parts])
    inertia = np.array(
        [[properties.mass, properties.mass, properties.moment] for properties in parts]
    )
    kinetic = (inertia * (np.diff(poses, axis=0) * FRAME_RATE) ** 2).sum(axis=(1, 2)) / 2
    heights = (poses[1:, :, 1] + poses[:-1, :, 1]) / 2
    return kinetic + rules.gravity * heights @ masses, rules.gravity * masses.sum()


def _points_of_parts(design, trace, poses):
    """The centres of floats and the tips of wings, for as long as they are attached."""
    for at, part in enumerate(design.parts, start=1):
        if part.KIND in (BodyKind.FLOAT, BodyKind.WING):
            attached = poses[: trace.breaks.get(at), 0]
            yield _to_world(attached, np.array(part.tips)).reshape(-1, 2)


def work_of_air_and_water(design, track, rules, chassis_poses):
    """The most that they can have done by each frame: lift on all that rises, and wind."""
    waters = [zone for zone in track.zones if zone.KIND == "water"]
    lifts = [((0, 0), 0.25 * design.mass)] if waters else []
    drag = 1.2 * 5  # N per (m/s)², on the tallest chassis with its load
    for part in design.parts:
        if part.KIND is BodyKind.BALLOON:
            lifts.append((part.knot, 34 * part.size**2))
        elif part.KIND is BodyKind.FLOAT and waters:
            lifts.append((part.centre, 130 * math.pi * part.size**2))
        drag += {"wing": 11, "balloon": 5.4, "float": 0.6}.get(part.KIND, 0.3) * part.size
    work = np.zeros(len(chassis_poses) - 1)
    for point, kilograms in lifts:
        heights = _to_world(chassis_poses, np.array([point]))[:, 0, 1]
        work += kilograms * rules.gravity * np.diff(heights).clip(0)
    x = chassis_poses[:-1, 0]
    speeds = np.linalg.norm(np.diff(chassis_poses[:, :2], axis=0), axis=1) * FRAME_RATE
    for zone in track.zones:
        if zone.KIND == "wind":
            power = drag * abs(zone.speed) * (abs(zone.speed) + speeds) ** 2
            work += power * ((zone.left <= x) & (x < zone.right)) / FRAME_RATE
    return work.cumsum()


def _unearned_height(design, track, rules, poses, moved):
    """The most energy gained over any stretch of time beyond the motors' work, as a height."""
    if len(poses) < 4:
        return 0.0
    total, weight = energy(design, rules, poses)
    for assembly, paths in moved:
        for body, path in zip(assembly.bodies, paths, strict=True):
            centre = _to_world(path, np.array([body.centre_of_mass]))[:, 0]
            speeds = np.diff(centre, axis=0) * FRAME_RATE
            height = (centre[1:, 1] + centre[:-1, 1]) / 2
            spins = np.diff(path[:, 2]) * FRAME_RATE
            kinetic = (body.mass * (speeds**2).sum(axis=1) + body.moment * spins**2) / 2
            # Far from the car a body is paused, and keeps its speed for later.
            last_moving = np.maximum.accumulate(np.arange(len(kinetic)) * (kinetic > 0))
            total += kinetic[last_moving] + body.mass * rules.gravity * height
    surplus = total - POWER * np.arange(len(total)) / FRAME_RATE
    surplus -= work_of_air_and_water(design, track, rules, poses[:, 0])
    springs = design.chassis_mass().mass * (math.tau * design.spring_frequency * TRAVEL) ** 2 / 2
    # A car that bounces between two frames seems slow for that one interval, so a low point
    # counts only if it lasts for two.
    lows = np.minimum.accumulate(np.maximum(surplus[:-1], surplus[1:]))
    gained = (surplus[1:] - lows).max() - springs
    return gained / weight * rules.gravity / 9.81


def _obstacle_poses(track, trace, frames):
    """Each obstacle that came into play, with a pose for each of its bodies in every frame."""
    moved = []
    for assembly in assemblies(track):
        paths = {body.shape.part: np.tile(body.pose, (frames, 1)) for body in assembly.bodies}
        motions = [motion for motion in trace.motions if motion.part in paths]
        for part, first, poses in motions:
            paths[part][first:] = poses[np.arange(max(frames - first, 0)).clip(max=len(poses) - 1)]
        moved += [(assembly, list(paths.values()))] * bool(motions)
    return moved


def _plank_ends(assembly, paths):
    """Shape (frames, planks, 2, 2)."""
    pairs = zip(assembly.bodies, paths, strict=True)
    return np.stack([_to_world(path, np.array(body.shape.corners)) for body, path in pairs], axis=1)


def _hinge_gap(assembly, paths):
    if len(assembly.hinges) < 2:
        return 0.0
    ends = _plank_ends(assembly, paths)
    gaps = (
        ends[:, 1:, 0] - ends[:, :-1, 1],
        ends[:, 0, 0] - assembly.hinges[0],
        ends[:, -1, 1] - assembly.hinges[-1],
    )
    return max(np.linalg.norm(gap, axis=-1).max() for gap in gaps)


def _obstacle_depth(car, assembly, paths):
    """How far the hub or a wheel's centre is below a bridge, or inside a loose thing."""
    if len(assembly.hinges) > 1:
        ends = _plank_ends(assembly, paths)[:, None]
        x = car[:, :, None, 0]
        (x0, y0), (x1, y1) = np.moveaxis(ends, (-2, -1), (0, 1))
        deck = np.where((x0 <= x) & (x < x1), y0 + (y1 - y0) * (x - x0) / (x1 - x0), np.inf).min(
            axis=2
        )
        return np.where(np.isfinite(deck), deck - car[..., 1], 0).max()
    shape, [path] = assembly.bodies[0].shape, paths
    if not shape.corners:
        return shape.radius - np.linalg.norm(car[..., :2] - path[:, None, :2], axis=-1).min()
    return max(_depth_in(car[:, at, :2], path, shape.corners) for at in range(car.shape[1]))


def _depth_in(points, poses, corners):
    """How far inside a moving polygon a moving point gets."""
    starts = _to_world(poses, np.array(corners))
    ends, points = np.roll(starts, -1, axis=1), points[:, None]
    (x0, y0), (x1, y1), (x, y) = (np.moveaxis(a, -1, 0) for a in (starts, ends, points))
    with np.errstate(all="ignore"):
        crossings = ((x0 <= x) != (x1 <= x)) & (y0 + (y1 - y0) * (x - x0) / (x1 - x0) > y)
    return (_to_segment(points, starts, ends).min(axis=1) * (crossings.sum(axis=1) % 2)).max()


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
